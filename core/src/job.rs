//! A tool's work, which the caller resumes a slice at a time.

use std::fmt;

use ulpwise_diag::Diagnostic;
use ulpwise_tools::job::{Pace, Sliced};

use crate::{Error, Result};

/// Work that makes many runs, such as an explanation or a search, and gives a `T`.
///
/// Nothing happens until it is resumed, and dropping it stops it. Like a [`Run`](crate::Run), it
/// stays on the thread that started it.
///
/// ```
/// use ulpwise_core::{ExplainOptions, Module, RunOptions};
///
/// let function = Module::parse("%0 = arith.mulf %x, %x : f32")?.entry()?;
/// let call = function.call(&["3.0 : f32".parse()?], &RunOptions::default())?;
/// let mut job = call.start_explain(&ExplainOptions::default());
/// let explanation = loop {
///     match job.resume()? {
///         Some(explanation) => break explanation,
///         None => println!("{} steps so far", job.steps()),
///     }
/// };
/// assert!(explanation.findings.is_empty());
/// # Ok::<(), ulpwise_core::Error>(())
/// ```
#[must_use = "a job does nothing until it is resumed"]
pub struct Job<T> {
    /// `None` once it has ended.
    work: Option<Sliced<Result<T>>>,
    steps: u64,
}

impl<T: 'static> Job<T> {
    pub(crate) fn new(work: impl AsyncFnOnce(Pace) -> Result<T> + 'static) -> Self {
        Self { work: Some(Sliced::new(work)), steps: 0 }
    }

    /// The same job, whose outcome goes through `convert`.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U + 'static) -> Job<U> {
        let work = self.work.map(|work| work.map(|outcome| outcome.map(convert)));
        Job { work, steps: self.steps }
    }

    /// Does the next slice, and gives the outcome if that was the last.
    pub fn resume(&mut self) -> Result<Option<T>> {
        let Some(work) = &mut self.work else {
            return Err(Error::unlocated(Diagnostic::usage("this job has already ended")));
        };
        let outcome = work.resume();
        self.steps = work.steps();
        if outcome.is_some() {
            self.work = None;
        }
        outcome.transpose()
    }

    /// Does all the work that is left.
    pub fn finish(mut self) -> Result<T> {
        loop {
            if let Some(outcome) = self.resume()? {
                return Ok(outcome);
            }
        }
    }

    /// How many steps its runs have taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }
}

impl<T> fmt::Debug for Job<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").field("steps", &self.steps).finish_non_exhaustive()
    }
}
