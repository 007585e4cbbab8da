//! Why a computation stopped.

use ulpwise_tensor::Tag;

use crate::Race;

/// Each message completes a sentence that starts with the op's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The program did what its dialect forbids, or an expectation in it failed.
    Invalid(String),
    /// The message involves a value that was made, or freed, at `origin`.
    Traced {
        message: String,
        origin: Tag,
    },
    /// Two iterations of a parallel loop access one element.
    Race(Box<Race>),
    Unsupported(String),
    Limit(String),
    /// The fault arose in the instruction with this origin, not in the op that ran the kernel.
    Within(Tag, Box<Fault>),
}
