//! The codes by which a program tells errors apart without reading their messages.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Kind;

/// Which error a [`Diagnostic`](crate::Diagnostic) reports. Messages get reworded, and codes do not.
///
/// The first four stand for any error of their [`Kind`] that has no code of its own. A later
/// release may give such an error one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The program is wrong, or an expectation about it failed.
    Invalid,
    /// The request is wrong, as with a misspelled flag.
    Usage,
    /// The program needs an op, a type or a pass that Ulpwise lacks.
    Unsupported,
    /// A fixed limit was reached, such as that on nested calls.
    Limit,
    /// The text does not parse.
    Syntax,
    /// The module parses, but breaks a rule of one of its ops.
    Verification,
    /// The module breaks a rule that LLVM 19 did not have, and `--read-syntax=llvm19` lifts it.
    OlderRelease,
    /// A pass refused the module, as the TOSA validator does with an op that the target lacks.
    Pass,
    /// The run met undefined behaviour, or one of the program's own checks failed.
    Runtime,
    /// A flag is neither one of ours nor the name of a pass.
    UnknownFlag,
    /// The function to run does not exist, or none stands out as the entry.
    NoEntry,
    /// A value cannot be read, or does not fit the type that it is given for.
    Input,
    /// A result is not what the caller expected.
    UnexpectedResult,
    /// The run took more steps than its limit allows.
    StepLimit,
    /// The run needed more memory than its limit allows.
    MemoryLimit,
}

impl ErrorCode {
    /// The code for errors of `kind` that have none of their own. Notes and warnings have no code.
    pub fn general(kind: Kind) -> Option<Self> {
        match kind {
            Kind::Note | Kind::Warning | Kind::Dump => None,
            Kind::Invalid => Some(Self::Invalid),
            Kind::Usage => Some(Self::Usage),
            Kind::Unsupported => Some(Self::Unsupported),
            Kind::Limit => Some(Self::Limit),
        }
    }

    /// The kind of the errors that have this code.
    pub fn kind(self) -> Kind {
        match self {
            Self::Invalid
            | Self::Syntax
            | Self::Verification
            | Self::OlderRelease
            | Self::Pass
            | Self::Runtime
            | Self::UnexpectedResult => Kind::Invalid,
            Self::Usage | Self::UnknownFlag | Self::NoEntry | Self::Input => Kind::Usage,
            Self::Unsupported => Kind::Unsupported,
            Self::Limit | Self::StepLimit | Self::MemoryLimit => Kind::Limit,
        }
    }
}

/// Writes the name that the code has in JSON, such as `step-limit`.
impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
