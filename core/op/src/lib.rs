//! How ops are defined, and the helpers that several dialects share.
//!
//! An op is declared once, as an [`OpDef`]: its operands, attributes and results, its custom
//! syntax, and one function called its rule. The rule sees the op through an [`OpView`], checks its
//! constraints, and returns a [`Semantics`]: the result types and the [`Action`] that computes the
//! results. The verifier, shape inference, constant folding and the evaluator all call that one
//! rule, so they cannot disagree.
//!
//! For example, this defines an elementwise negation:
//!
//! ```text
//! op("my.neg")
//!     .operand("input", Constraint::TENSOR)
//!     .result("output", Constraint::TENSOR)
//!     .same_type(&["input", "output"])
//!     .format("$input attr-dict `:` type($output)")
//!     .rule(|op| op.elementwise(Scalar::Neg))
//! ```
//!
//! With it, `%y = my.neg %x : tensor<4xf32>` parses, prints, verifies, runs, and folds when `%x` is
//! a constant. Definitions are grouped into a [`Family`] for each file and a [`Dialect`] for each
//! prefix, and the [`Registry`] finds them by name.
//!
//! `ARCHITECTURE.md` takes a longer example from its definition to its test.

mod actions;
mod alignment;
mod body;
mod boundary;
mod branches;
pub mod casts;
mod cells;
mod chains;
mod combiner;
mod composer;
mod constraint;
mod coroutine;
mod def;
mod dma;
mod draws;
mod elements;
mod expect;
mod family;
mod functions;
mod lanes;
pub mod library;
mod loops;
mod mixed;
mod parallel;
pub mod pointers;
pub mod quantized;
mod reassociation;
mod registry;
mod rewrite;
mod runtime;
pub mod scalar_ops;
mod semantics;
pub mod shape;
pub mod steps;
mod strided;
mod symbols;
pub mod threads;
mod unread;
mod view;

pub use alignment::Aligned;
pub use body::Lookup;
pub use branches::{parse_switch, print_switch};
pub use cells::Cells;
pub use combiner::Combiner;
pub use composer::Composer;
pub use constraint::Constraint;
pub use coroutine::{Body, Parked, RegionCaller, Request, Running, Turn};
pub use def::{Effects, OpDef, Traits, op};
pub use expect::Expectation;
pub use family::Family;
pub use mixed::{Mixed, Operands, Slice, as_shape};
pub use parallel::ParallelLoop;
pub use pointers::{AddressSpace, Data, Descriptor};
pub use reassociation::Reassociation;
pub use registry::{Dialect, Registry};
pub use rewrite::{Edit, Rewrite, Term};
pub use runtime::{Host, Value, Watched};
pub use semantics::{
    Action, Cases, Code, Control, Effect, PointerAccess, Semantics, SliceAccess, Start,
};
pub use strided::Strided;
pub use symbols::Symbols;
pub use ulpwise_kernel::require_defined;
pub use view::{Env, OpView, Purpose};
