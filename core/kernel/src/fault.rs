//! Why a computation stopped.

use ulpwise_tensor::{Origin, Tensor, unravel};

use crate::Race;

/// Each message completes a sentence that starts with the op's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The program did what its dialect forbids, or an expectation in it failed.
    Invalid(String),
    /// The message involves a value that was made, or freed, at `origin`.
    Traced {
        message: String,
        origin: Origin,
    },
    /// The op at `origin` has a part in the fault. `deed` completes the note "'name' … here".
    Involving {
        message: String,
        origin: Origin,
        deed: Box<str>,
    },
    /// Two iterations of a parallel loop access one element.
    Race(Box<Race>),
    Unsupported(String),
    /// A fixed limit was reached, or the system has no more memory.
    Limit(String),
    /// The run has used up [`Limits::steps`](crate::Limits::steps).
    StepLimit(String),
    /// The run would pass [`Limits::memory`](crate::Limits::memory).
    MemoryLimit(String),
    /// The fault arose in the instruction with this origin, not in the op that ran the kernel.
    Within(Origin, Box<Fault>),
}

/// Refuses a tensor with an undefined element. `verb` says what the op does with it: "prints".
pub fn require_defined(tensor: &Tensor, verb: &str) -> Result<(), Fault> {
    let Some((position, origin)) = tensor.first_undefined() else { return Ok(()) };
    let message = match tensor.rank() {
        0 => format!("{verb} an undefined value"),
        _ => format!(
            "{verb} a value whose element {:?} is undefined",
            unravel(position, tensor.shape())
        ),
    };
    Err(Fault::Traced { message, origin })
}
