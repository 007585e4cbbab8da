//! Parses, verifies, canonicalizes and evaluates MLIR bit-exactly, and says why a number is wrong.
//!
//! A [`Module`] is parsed from text, and has [`Function`]s, which take and give [`Tensor`]s:
//!
//! ```
#![doc = include_str!("../examples/sum.rs")]
//! ```
//!
//! | To | Start from |
//! |---|---|
//! | Set limits, threads, the tier or what-if choices | [`Function::call`] and [`RunOptions`] |
//! | Show progress, or stop early | [`Run`] and [`Job`] |
//! | Run passes and print | [`Module::transform`] and [`Module::print`] |
//! | Find the op that lost the accuracy | [`Function::explain`] |
//! | Get the verdict on a whole bug report | [`SourceText::triage`] |
//! | Compare, bisect, reduce or test, or read text with several modules | [`SourceText`] |
//! | Make or open a link | [`link`] |
//! | Tell errors apart | [`Error::code`] |
//! | Drive the engine with serializable messages | [`api`] |
//!
//! The crate uses no files, clock or network. The `threads` feature lets large kernels use several
//! cores.

pub mod api;
mod element;
mod error;
mod function;
mod job;
pub mod link;
mod module;
mod options;
mod passes;
mod report;
mod run;
mod search;
mod source;
mod tensor;
mod value_store;

pub use element::{Element, ElementType};
pub use error::{Diagnosed, Error, Location, Result};
pub use function::{Call, ExplainOptions, Function};
pub use job::Job;
pub use module::Module;
pub use options::RunOptions;
pub use passes::{Passes, Syntax};
pub use run::{Run, RunOutput};
pub use search::ReduceJob;
pub use source::{FiredRules, SourceText, TosaTargets};
pub use tensor::Tensor;
pub use value_store::ValueStore;

pub use ulpwise_diag::{Diagnostic, ErrorCode, Kind, Lines, Note, Span};
pub use ulpwise_dialects::validate::{Need, Smallest};
pub use ulpwise_ir::Profile;
pub use ulpwise_kernel::{Isa, Limits, Tier};
pub use ulpwise_passes::Fired;
pub use ulpwise_tools::job::Settings;
pub use ulpwise_tools::lit::{Substitutes, Verdict, summary as test_summary};
pub use ulpwise_tools::summary::{Conclusion, Summary};
pub use ulpwise_values::{Bytes, Data, Form, Input, Lender, Output};

/// The docs' examples are tests too.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
#[doc = include_str!("../../ARCHITECTURE.md")]
struct Manual;

/// What [`SourceText::bisect`] takes and gives.
pub mod bisect {
    pub use ulpwise_tools::bisect::{Bisect, Bisection, Culprit, SIDES, Status, Step};
}

/// What [`SourceText::compare`] takes and gives.
pub mod compare {
    pub use ulpwise_tools::compare::{
        Class, Compare, Compared, Comparison, Difference, Element, Likeness, Mismatch, Nearer,
        Parting, SIDES, Scope, Search, Subject, Tally, Tolerance,
    };
}

/// What [`Function::explain`] gives.
pub mod explain {
    pub use ulpwise_tools::explain::{
        Accuracy, Agreement, Cause, Choices, Explanation, Finding, Fix, Layer, Observed, OnGpu,
        OpReport, Order, Outcome, Plan, Repeats, Source, TopClass, WhatIf, percent,
    };
}

/// What a [`ValueStore`] is asked, and what it answers.
pub mod inspect {
    pub use ulpwise_tools::inspect::{
        Bits, Definition, Field, HeatMap, Listed, Number, OpHelp, Query, Reply, Role, Vocabulary,
        Window, arguments_and_weights, has_many_arrays, names_weights, with_files,
    };
}

/// What to ask of your own compiler, such as `mlir-opt`, and how to read its answers.
pub mod tool {
    pub use ulpwise_tools::tool::{
        ToolCall, ToolOutput, Transcript, programs, run_line_passes, vet,
    };
}

/// What [`SourceText::triage`] takes and gives.
pub mod triage {
    pub use ulpwise_tools::stated::Call as StatedCall;
    pub use ulpwise_tools::triage::{
        Evidence, JudgedOutput, Role, Ruling, ToolLog, Triage, Triaged, Understood,
    };
}

/// What [`SourceText::reduce`] takes and gives.
pub mod reduce {
    pub use ulpwise_tools::reduce::{Goal, Progress, Reduce, Reduction};
}

/// Lets a program that embeds the library bring its own compiler for hot loops, in the place of the
/// feature `compiler`. The library writes wasm, and a [`Host`](host::Host) turns that into machine
/// code. With neither, loops are interpreted.
pub mod host {
    pub use ulpwise_codegen::{Callback, Executable, Failure, Host, Loan, Target};
    pub use ulpwise_eval::install_host as install;
}
