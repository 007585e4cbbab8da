//! The one door of the engine: a plain-data [`Request`] in, a [`Response`] out.

mod engine;
mod message;
#[cfg(test)]
mod tests;
mod wire;

pub use engine::Engine;
pub use message::*;
pub use wire::{decode, encode};

pub use ulpwise_diag::{Diagnostic, Kind, Lines, Note, Span, counted, exit_status};
pub use ulpwise_dialects::validate::{Need, Smallest};
pub use ulpwise_kernel::{Isa, Limits, byte_size};
pub use ulpwise_passes::Fired;
pub use ulpwise_tools::explain::Explanation;
pub use ulpwise_tools::inspect::{Listed, Query, Reply};
pub use ulpwise_tools::job::{Settings, spell as spell_flags};
pub use ulpwise_tools::link::{Shared, Task, is_link, is_report};
pub use ulpwise_tools::lit::{Verdict, summary as test_summary};
pub use ulpwise_tools::paste::{DUMP_MARK, MAX_TEXT};
pub use ulpwise_tools::summary::{Conclusion, Summary};
pub use ulpwise_values::{Bytes, Data, Form, Input, Output, file_name};

/// What [`Request::Bisect`] takes and gives.
pub mod bisect {
    pub use ulpwise_tools::bisect::{Bisect, Bisection, Culprit, SIDES, Status, Step};
}

/// What [`Request::Compare`] takes and gives.
pub mod compare {
    pub use ulpwise_tools::compare::{
        Compare, Compared, Comparison, Difference, Element, Likeness, Mismatch, Nearer, Parting,
        SIDES, Scope, Search, Subject, Tally, Tolerance,
    };
}

/// The parts of an [`Explanation`].
pub mod explain {
    pub use ulpwise_tools::explain::{
        Agreement, Cause, Choices, Finding, Fix, Observed, OpReport, Order, Outcome, WhatIf,
    };
}

/// The parts of a [`Query`] and of its [`Reply`].
pub mod inspect {
    pub use ulpwise_tools::inspect::{
        Bits, Definition, Field, HeatMap, Number, OpHelp, Role, Vocabulary, Window,
    };
}

/// What [`Request::Reduce`] takes and gives.
pub mod reduce {
    pub use ulpwise_tools::reduce::{Goal, Progress, Reduce, Reduction};
}
