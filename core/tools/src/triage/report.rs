//! The request and the report of a triage, as plain data. Every span counts in the request's text.

use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, Span};
use ulpwise_ir::Profile;
use ulpwise_values::Input;

use crate::job::Settings;
use crate::stated::Role;
use crate::summary::{Conclusion, Summary};

/// A bug report, and the user's corrections to how it is read. An empty field is taken from the text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Triage {
    pub text: String,
    pub entry: Option<String>,
    /// One for each argument of the entry.
    pub inputs: Vec<Input>,
    /// What the reporter's compiler gave: one for each output, with a blank to skip one.
    pub observed: Vec<Input>,
    /// What the reporter expected, in the same way.
    pub expected: Vec<Input>,
    /// The passes under suspicion, as `mlir-opt`'s flags.
    pub passes: Vec<String>,
    /// The dumps that the user's own compiler printed when it ran the passes on [`Understood::ir`].
    pub log: Option<ToolLog>,
    pub like: Option<Profile>,
    pub seed: u64,
    pub settings: Settings,
}

/// What the user's own compiler made of a report's program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ToolLog {
    /// The program, and then the dump after each pass.
    pub text: String,
    /// Why not every pass was run, if one was not.
    pub cut_short: Option<String>,
}

/// What a report comes to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ruling {
    /// The report's output, or its IR after a pass, is one that the program cannot give.
    Miscompile,
    /// The surprise is rounding.
    Rounding,
    /// The output is right, and the expectation is wrong.
    Correct,
    /// The program has undefined behaviour.
    Undefined,
    /// The program does not verify.
    Invalid,
    /// The program runs, and there is nothing to hold its answer against.
    Answer,
    /// The question cannot be settled, and the reply says what is missing.
    #[default]
    Unknown,
}

impl Ruling {
    pub fn name(self) -> &'static str {
        match self {
            Self::Miscompile => "miscompile",
            Self::Rounding => "rounding",
            Self::Correct => "correct",
            Self::Undefined => "undefined",
            Self::Invalid => "invalid",
            Self::Answer => "answer",
            Self::Unknown => "unknown",
        }
    }

    pub fn exit_status(self) -> u8 {
        match self {
            Self::Miscompile => 1,
            Self::Unknown => 3,
            _ => 0,
        }
    }
}

/// The verdict on a report, with its evidence.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Triaged {
    pub verdict: Ruling,
    /// The verdict in a few words, with no capital or full stop.
    pub headline: String,
    /// One paragraph that could be posted as the reply. Code and values are in backticks.
    pub reply: String,
    /// The right answer: each value that the program prints and returns, cut short if it is long.
    pub answer: Vec<String>,
    /// The ops at fault, and the other places that the verdict rests on.
    pub evidence: Vec<Evidence>,
    /// The pass at fault, if it is known.
    pub pass: Option<String>,
    /// A smaller program in which that pass shows the same fault.
    pub reproducer: Option<String>,
    /// The shell command whose output, pasted below the report, would show the pass at fault.
    pub command: Option<String>,
    pub understood: Understood,
    /// Notes on how the text was read.
    pub notes: Vec<Diagnostic>,
}

/// One fact behind a verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub message: String,
    pub span: Option<Span>,
}

/// How the report was read. The fields of [`Triage`] correct each piece.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Understood {
    /// The program that the verdict is about.
    pub program: Option<Span>,
    /// Its text, without what surrounded or damaged it.
    pub ir: String,
    /// The IR that the report shows after its passes.
    pub after: Vec<Span>,
    pub entry: Option<String>,
    /// The type of each argument of the entry.
    pub arguments: Vec<String>,
    /// As after `--input=`. It is empty if the inputs were generated, or there are no arguments.
    pub inputs: Vec<String>,
    /// The `--grid` and `--like` that the report's command gives.
    pub flags: Vec<String>,
    /// The flags of the pipeline under suspicion: one list for each run of `mlir-opt` or its kin.
    pub passes: Vec<Vec<String>>,
    /// The report's other pipelines, in the same form, and the passes that its sentences name.
    pub other_passes: Vec<Vec<Vec<String>>>,
    pub outputs: Vec<JudgedOutput>,
}

/// An output that the report shows or that the user gave, and how it compares with the right answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JudgedOutput {
    pub role: Role,
    /// `None` if the user gave it.
    pub span: Option<Span>,
    /// The text of each of its values.
    pub values: Vec<String>,
    /// A few words, such as "right" or "differs by rounding".
    pub finding: String,
}

impl Triaged {
    pub fn summary(&self) -> Summary {
        let conclusion = match self.verdict {
            Ruling::Miscompile | Ruling::Undefined | Ruling::Invalid => Conclusion::Failed,
            Ruling::Unknown => Conclusion::Incomplete,
            Ruling::Rounding | Ruling::Correct | Ruling::Answer => Conclusion::Passed,
        };
        let headline = format!("{}: {}", self.verdict.name(), self.headline);
        Summary { conclusion, headline, caveats: Vec::new() }
    }

    /// The verdict and the reply as lines of text, for a bug report.
    pub fn lines(&self) -> Vec<String> {
        vec![self.summary().headline, self.reply.clone()]
    }
}
