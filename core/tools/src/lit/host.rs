//! What tests are run with: the settings, and perhaps the user's own compiler.

use std::cell::RefCell;

use ulpwise_diag::{Diagnostic, Kind, Result};

use crate::job::Settings;
use crate::tool::{self, ToolCall, ToolOutput, Transcript};

/// A test cannot wait for a process. So a line whose call is not in the transcript fails, and the
/// call is noted. The caller makes the noted calls and runs the tests again, until none is left.
pub struct Host<'a> {
    pub settings: Settings,
    /// The user's `--definitions=TEXT` flags, which every run of a program gets.
    pub definitions: &'a [String],
    transcript: Option<&'a Transcript>,
    unanswered: RefCell<Vec<ToolCall>>,
}

impl<'a> Host<'a> {
    pub fn new(settings: Settings, transcript: Option<&'a Transcript>) -> Self {
        Self { settings, definitions: &[], transcript, unanswered: RefCell::default() }
    }

    pub fn defining(self, definitions: &'a [String]) -> Self {
        Self { definitions, ..self }
    }

    /// The calls that the verdicts still depend on.
    pub fn unanswered(self) -> Vec<ToolCall> {
        self.unanswered.into_inner()
    }

    pub(super) fn has_tool(&self) -> bool {
        self.transcript.is_some()
    }

    /// What the user's compiler gives for the flags of a RUN line, or `None` if there is none.
    pub(super) fn call(&self, flags: &[String], input: &str) -> Option<Result<&'a ToolOutput>> {
        let Transcript { help, runs } = self.transcript?;
        Some(tool::vet(flags, input, help).and_then(|flags| {
            let call = ToolCall { flags, input: input.into() };
            if let Some((_, output)) = runs.iter().find(|(made, _)| *made == call) {
                return Ok(output);
            }
            self.unanswered.borrow_mut().push(call);
            Err(Diagnostic::new(Kind::Unsupported, None, "the tool has not been run yet"))
        }))
    }
}
