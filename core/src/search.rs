//! The tools that search: for an input on which two programs differ, for the pass that changed an
//! answer, and for the smallest program that keeps a fault.

use std::fmt;

use ulpwise_tools::bisect::{self, Bisect, Bisection};
use ulpwise_tools::compare::{self, Compare, Comparison, Search, Subject};
use ulpwise_tools::reduce::{self, Goal, Progress, Reduce, ReducerChannel, Reduction};
use ulpwise_tools::tool::ToolOutput;

use crate::{Error, Job, Module, Passes, Result, SourceText};

impl SourceText {
    /// Looks for an input on which `other` gives another answer than this text, the reference.
    ///
    /// ```
    /// use ulpwise_core::SourceText;
    /// use ulpwise_core::compare::Search;
    ///
    /// let signed = SourceText::new("%0 = arith.maxsi %a, %b : i8");
    /// let unsigned = SourceText::new("%0 = arith.maxui %a, %b : i8");
    /// assert_eq!(signed.compare(&unsigned, &Search::default())?.differ(), Some(true));
    /// # Ok::<(), ulpwise_core::Error>(())
    /// ```
    pub fn compare(&self, other: &Self, search: &Search) -> Result<Comparison> {
        compare_texts([self, other], &Passes::default(), search)
    }

    /// Looks for an input on which `passes` change the answer.
    pub fn compare_passes(&self, passes: &Passes, search: &Search) -> Result<Comparison> {
        compare_texts([self, self], passes, search)
    }

    /// In a log from `--mlir-print-ir-after-all`, finds the first pass that made the answer wrong.
    pub fn bisect(&self, search: &Search) -> Result<Bisection> {
        let request = Bisect { text: self.as_str().into(), search: search.clone() };
        let bisection = Job::bisect(request).finish()?;
        let notes = bisection.notes.clone();
        self.diagnosed(bisection, notes).into_result()
    }

    /// Shrinks the program while it still shows `goal`. For a test of your own, see [`ReduceJob`].
    pub fn reduce(&self, goal: Goal, search: &Search) -> Result<Reduction> {
        if matches!(goal, Goal::Test | Goal::Tool(_)) {
            let message = "this goal needs another program to ask: use `ReduceJob`";
            return Err(Error::unlocated(ulpwise_diag::Diagnostic::usage(message)));
        }
        let (text, search) = (self.as_str().into(), search.clone());
        ReduceJob::new(Reduce { text, flags: Vec::new(), goal, search }).job.finish()
    }
}

impl Module {
    /// Like [`SourceText::compare`], on the modules as they are printed. So the spans in the report
    /// count in the text that `to_string` gives.
    pub fn compare(&self, other: &Self, search: &Search) -> Result<Comparison> {
        let search = &Search { like: search.like.or(Some(self.profile())), ..search.clone() };
        SourceText::new(self.to_string()).compare(&SourceText::new(other.to_string()), search)
    }
}

/// Runs `passes` on the second text. Any flags among them on how to parse apply to both.
fn compare_texts(
    sources: [&SourceText; 2],
    passes: &Passes,
    search: &Search,
) -> Result<Comparison> {
    let sides = [0, 1].map(|side| Subject {
        text: sources[side].as_str().into(),
        flags: passes.flags().into(),
        skips_passes: side == 0,
        which: None,
    });
    let comparison = Job::compare(Compare { sides, search: search.clone() }).finish()?;
    for (source, messages) in sources.iter().zip(&comparison.messages) {
        source.diagnosed((), messages.clone()).into_result()?;
    }
    Ok(comparison)
}

impl Job<Comparison> {
    /// Like [`SourceText::compare`], a slice at a time. It does not fail: an error in either text is
    /// among that side's [`Comparison::messages`].
    pub fn compare(request: Compare) -> Self {
        Self::new(async move |pace| Ok(compare::compare(&request, &pace).await))
    }
}

impl Job<Bisection> {
    /// Like [`SourceText::bisect`], a slice at a time. If no two dumps can be compared, it still
    /// gives the report, with the error among its [`Bisection::notes`].
    pub fn bisect(request: Bisect) -> Self {
        Self::new(async move |pace| {
            let bisection = bisect::bisect(&request, &pace).await;
            bisection.map_err(|error| SourceText::new(request.text).error(error))
        })
    }
}

/// A reduction in progress. Under [`Goal::Test`], the caller judges each candidate.
///
/// ```
/// use ulpwise_core::ReduceJob;
/// use ulpwise_core::reduce::{Goal, Reduce};
///
/// let text = "func.func @main(%x: f32) -> f32 {
///               %0 = math.exp %x : f32
///               %1 = math.sin %0 : f32
///               return %1 : f32
///             }";
/// let job = ReduceJob::new(Reduce { text: text.into(), goal: Goal::Test, ..Reduce::default() });
/// let reduction = job.finish(|candidate| candidate.contains("math.sin"))?;
/// assert!(!reduction.text.contains("math.exp"));
/// # Ok::<(), ulpwise_core::Error>(())
/// ```
#[must_use = "a job does nothing until it is resumed"]
pub struct ReduceJob {
    job: Job<Reduction>,
    channel: ReducerChannel,
}

impl ReduceJob {
    /// Prepares the reduction, and runs nothing yet.
    pub fn new(request: Reduce) -> Self {
        let channel = ReducerChannel::default();
        let job = Job::new({
            let channel = channel.clone();
            async move |pace| {
                let reduction = reduce::reduce(&request, &channel, &pace).await;
                reduction.map_err(|error| SourceText::new(request.text).error(error))
            }
        });
        Self { job, channel }
    }

    /// Does the next slice, and gives the outcome if that was the last. It gets no further while a
    /// [`Progress::candidate`] waits for its verdict.
    pub fn resume(&mut self) -> Result<Option<Reduction>> {
        self.job.resume()
    }

    /// How far it has got. Each new best program is given once.
    pub fn take_progress(&mut self) -> Progress {
        self.channel.progress()
    }

    /// Says whether the candidate that waits still shows the fault.
    pub fn give_verdict(&mut self, shows_fault: bool) -> Result<()> {
        self.channel.give_verdict(shows_fault).map_err(Error::unlocated)
    }

    /// Gives the output of the [`Progress::call`] that waits.
    pub fn give_output(&mut self, output: ToolOutput) -> Result<()> {
        self.channel.give_output(output).map_err(Error::unlocated)
    }

    /// Does all the work that is left, and asks `shows_fault` about each candidate.
    pub fn finish(mut self, mut shows_fault: impl FnMut(&str) -> bool) -> Result<Reduction> {
        loop {
            if let Some(reduction) = self.resume()? {
                return Ok(reduction);
            }
            let Progress { candidate, call, .. } = self.take_progress();
            if call.is_some() {
                let message = "`Goal::Tool` needs its calls made: use `resume` and `give_output`";
                return Err(Error::unlocated(ulpwise_diag::Diagnostic::usage(message)));
            }
            if let Some(candidate) = candidate {
                self.give_verdict(shows_fault(&candidate))?;
            }
        }
    }
}

impl fmt::Debug for ReduceJob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReduceJob").finish_non_exhaustive()
    }
}
