//! The request and the report of a reduction, and the channel to its caller.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, Result, counted};
use ulpwise_ir::Profile;
use ulpwise_values::Input;

use crate::compare::{Class, Search};
use crate::job::Pace;
use crate::link::Shared;
use crate::summary::{Conclusion, Summary};
use crate::tool::{self, ToolCall, ToolOutput};

/// A program to shrink, and the fault that it must keep.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reduce {
    pub text: String,
    /// Passes to run on each candidate before it is judged, as `mlir-opt`'s flags.
    pub flags: Vec<String>,
    pub goal: Goal,
    /// The entry and the inputs. Its tolerance and its runs are for [`Goal::Differ`] and
    /// [`Goal::Tool`].
    pub search: Search,
}

/// What the smaller program must still do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    /// Give the same error if the original gives one, and else a NaN.
    #[default]
    Whatever,
    /// Give an error that contains this text. Without a text, give the original error, ignoring any
    /// numbers in it.
    Error(Option<String>),
    Nan,
    /// Give a result that differs from the one after these passes, in the class of the gravest
    /// difference that the original shows.
    Differ(Vec<String>),
    /// Get a verdict of `true` from the caller, who is shown each [`Progress::candidate`].
    Test,
    /// Show the same fault in the caller's own compiler: a change of the same class by the same
    /// pass, or else the same failure. The caller makes each [`Progress::call`] with these passes.
    Tool(Vec<String>),
}

impl Goal {
    pub fn of_link(shared: &Shared) -> Result<Self> {
        Ok(match shared.goal() {
            None => Self::Whatever,
            Some(("error", text)) => Self::Error(text.map(str::to_owned)),
            Some(("differ", passes)) => Self::differ(passes.unwrap_or_default())?,
            Some(_) => Self::Nan,
        })
    }

    /// `passes` is one line, quoted as in a shell.
    pub fn differ(passes: &str) -> Result<Self> {
        let unclosed = || Diagnostic::usage("--differ: a quote is not closed");
        shlex::split(passes).map(Self::Differ).ok_or_else(unclosed)
    }
}

/// The smallest program that was found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reduction {
    pub text: String,
    /// The inputs on which it shows the goal, if it needs any.
    pub inputs: Vec<Input>,
    /// The profile under which it shows the goal.
    pub profile: Profile,
    /// The size of the original, and the size now.
    pub sizes: [u64; 2],
    /// What `sizes` counts: "op", or "line" for text that cannot be read as IR.
    pub unit: String,
    /// What was kept, as the end of a sentence that starts "it still".
    pub kept: String,
    /// For [`Goal::Tool`], the pass whose change was kept.
    pub pass: Option<String>,
    /// The class of the difference that was kept, if one was.
    pub class: Option<Class>,
    /// The passes that were Ulpwise's own, in place of LLVM's of the same name.
    pub stand_ins: Vec<String>,
    /// How many candidates were judged.
    pub tests: u64,
}

impl Reduction {
    pub fn summary(&self) -> Summary {
        let Self { sizes: [before, after], unit, kept, tests, .. } = self;
        let (from, tests) = (counted(*before, unit), counted(*tests, "test"));
        // Inputs become constants at the end, so there may be more ops than at the start.
        let headline = if after < before {
            format!("reduced {from} to {after} in {tests}, and it still {kept}")
        } else {
            format!("found no program of fewer than {from} in {tests}, and this one still {kept}")
        };
        let caveats = Vec::from_iter(tool::stand_in_caveat(&self.stand_ins));
        Summary { conclusion: Conclusion::Passed, headline, caveats }
    }

    /// The whole report as lines of text, for a bug report.
    pub fn lines(&self) -> Vec<String> {
        let inputs = self.inputs.iter().map(|input| format!("input: {}", input.spec));
        let comments = self.summary().lines().into_iter().chain(inputs);
        comments
            .map(|line| format!("// {line}"))
            .chain(self.text.lines().map(str::to_owned))
            .collect()
    }
}

/// How far a reduction has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub tests: u64,
    /// The best so far, if it is new since the last slice.
    pub best: Option<Reduction>,
    /// A program that waits for the caller's verdict.
    pub candidate: Option<String>,
    /// A run of the caller's compiler that waits for its output.
    pub call: Option<ToolCall>,
}

/// Passes progress and candidates to the caller, and verdicts back, whenever the reduction pauses.
#[derive(Clone, Default)]
pub struct ReducerChannel(Rc<RefCell<(Progress, Replies)>>);

#[derive(Default)]
struct Replies {
    verdict: Option<bool>,
    output: Option<ToolOutput>,
}

impl ReducerChannel {
    pub fn progress(&self) -> Progress {
        let progress = &mut self.0.borrow_mut().0;
        Progress { best: progress.best.take(), ..progress.clone() }
    }

    pub fn give_verdict(&self, verdict: bool) -> Result<()> {
        let (progress, slot) = &mut *self.0.borrow_mut();
        progress
            .candidate
            .take()
            .ok_or_else(|| Diagnostic::usage("no candidate waits for a verdict"))?;
        slot.verdict = Some(verdict);
        Ok(())
    }

    pub fn give_output(&self, output: ToolOutput) -> Result<()> {
        let (progress, slot) = &mut *self.0.borrow_mut();
        progress.call.take().ok_or_else(|| Diagnostic::usage("no call waits for its output"))?;
        slot.output = Some(output);
        Ok(())
    }

    pub(super) fn post(&self, tests: u64, best: Option<&Reduction>) {
        let progress = &mut self.0.borrow_mut().0;
        progress.tests = tests;
        progress.best = best.cloned().or(progress.best.take());
    }

    pub(super) async fn ask(&self, candidate: &str, pace: &Pace) -> bool {
        self.0.borrow_mut().0.candidate = Some(candidate.into());
        self.reply(|replies| replies.verdict.take(), pace).await
    }

    pub(super) async fn call(&self, call: ToolCall, pace: &Pace) -> ToolOutput {
        self.0.borrow_mut().0.call = Some(call);
        self.reply(|replies| replies.output.take(), pace).await
    }

    async fn reply<T>(&self, take: fn(&mut Replies) -> Option<T>, pace: &Pace) -> T {
        loop {
            pace.pause(0).await;
            if let Some(reply) = take(&mut self.0.borrow_mut().1) {
                return reply;
            }
        }
    }
}
