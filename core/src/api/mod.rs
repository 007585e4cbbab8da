//! The one door of the engine: a plain-data [`Request`] in, a [`Response`] out.

mod engine;
mod message;
#[cfg(test)]
mod tests;
#[cfg(feature = "engine")]
mod wasm;
mod wire;

pub use engine::Engine;
pub use message::*;
pub use wire::{decode, encode};

#[doc(inline)]
pub use crate::{
    diag::{Diagnostic, Kind, Lines, Note, Span, counted, exit_status},
    dialect::validate::{Need, Smallest},
    explain::Explanation,
    inspect::{Listed, Query, Reply},
    job::{Settings, spell as spell_flags},
    kernel::{Isa, Limits, byte_size},
    link::{Shared, Task, is_link},
    lit::Verdict,
    passes::Fired,
    paste::{DUMP_MARK, MAX_TEXT},
    values::{Bytes, Data, Form, Input, Output, file_name},
};

/// What [`Request::Bisect`] takes and gives.
pub mod bisect {
    #[doc(inline)]
    pub use crate::bisect::{Bisect, Bisection, Culprit, Status, Step};
}

/// What [`Request::Compare`] takes and gives.
pub mod compare {
    #[doc(inline)]
    pub use crate::compare::{
        Compare, Comparison, Difference, Element, Mismatch, Nearer, Parting, Search, Subject,
        Tally, Tolerance,
    };
}

/// The parts of an [`Explanation`].
pub mod explain {
    #[doc(inline)]
    pub use crate::explain::{
        Agreement, Cause, Choices, Finding, Fix, Observed, OpReport, Order, Outcome, WhatIf,
    };
}

/// The parts of a [`Query`] and of its [`Reply`].
pub mod inspect {
    #[doc(inline)]
    pub use crate::inspect::{
        Bits, Definition, Field, HeatMap, Number, OpHelp, Role, Vocabulary, Window,
    };
}

/// What [`Request::Reduce`] takes and gives.
pub mod reduce {
    #[doc(inline)]
    pub use crate::reduce::{Goal, Progress, Reduce, Reduction};
}
