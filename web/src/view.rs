//! The tabs beside the editor.

use serde::{Deserialize, Serialize};
use ulpwise_core::api::Task;

/// Drafts store the name of the variant.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum View {
    Triage,
    #[default]
    Run,
    Verify,
    Canonicalize,
    Compare,
    Bisect,
    Reduce,
    Test,
}

impl View {
    pub const ALL: [Self; 8] = [
        Self::Triage,
        Self::Run,
        Self::Verify,
        Self::Canonicalize,
        Self::Compare,
        Self::Bisect,
        Self::Reduce,
        Self::Test,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Triage => "Triage",
            Self::Run => "Run",
            Self::Verify => "Verify",
            Self::Canonicalize => "Canonicalize",
            Self::Compare => "Compare",
            Self::Bisect => "Bisect",
            Self::Reduce => "Reduce",
            Self::Test => "Test",
        }
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Triage => "Read a whole bug report, and say whether it shows a bug",
            Self::Run => "Evaluate the program, and explain its error",
            Self::Verify => "Check the IR, run passes, or print it in another era's syntax",
            Self::Canonicalize => "See what folds, and whether the answer holds",
            Self::Compare => "Find an input on which two programs differ",
            Self::Bisect => "Find the pass that changes the answer, in a log of IR dumps",
            Self::Reduce => "Shrink the program while it keeps its fault",
            Self::Test => "Follow the file's RUN, CHECK and expected-error lines",
        }
    }

    /// The name in links, which must never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::Triage => "triage",
            Self::Run => "run",
            Self::Verify => "verify",
            Self::Canonicalize => "canonicalize",
            Self::Compare => "compare",
            Self::Bisect => "bisect",
            Self::Reduce => "reduce",
            Self::Test => "test",
        }
    }

    /// Whether it searches, and so makes many runs.
    pub fn is_tool(self) -> bool {
        matches!(self, Self::Triage | Self::Compare | Self::Bisect | Self::Reduce)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|view| view.name() == name)
    }

    /// The view for text that has just arrived.
    pub fn suiting(text: &str) -> Self {
        match Task::suiting(text) {
            Task::Run => Self::Run,
            Task::Opt(_) => Self::Verify,
            Task::Test => Self::Test,
            Task::Tool(name) => Self::named(name).unwrap_or_default(),
        }
    }
}
