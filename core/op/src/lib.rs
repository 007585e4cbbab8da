//! What an op is: its definition, and what its rule may ask and answer.
//!
//! An op is declared once, as an [`OpDef`]. Its rule sees the op through an [`OpView`], checks the
//! constraints, and gives a [`Semantics`]: the result types and the [`Action`] that computes them.
//! The verifier, shape inference, the folder and the evaluator all call that one rule.
//!
//! For example, this op has one operand and one result of the same type, and its action is a graph
//! of one kernel:
//!
//! ```text
//! op("tensor.negate")
//!     .operand("input", FLOAT_LIKE)
//!     .result("result", FLOAT_LIKE)
//!     .same_type(&["input", "result"])
//!     .format("$input attr-dict `:` type($input)")
//!     .rule(|_| Ok(Semantics::graph(|graph, inputs| Ok(graph.apply(Scalar::Neg, &[&inputs[0]])))))
//! ```
//!
//! `ARCHITECTURE.md` takes a longer example from its definition to its test.

mod actions;
mod alignment;
mod body;
mod boundary;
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
mod loops;
mod mixed;
mod parallel;
pub mod quantized;
mod reassociation;
mod registry;
mod rewrite;
mod runtime;
pub mod scalar_rows;
mod semantics;
pub mod shape;
pub mod steps;
mod strided;
mod symbols;
mod unread;
mod view;

pub use alignment::Aligned;
pub use body::Lookup;
pub use combiner::Combiner;
pub use composer::Composer;
pub use constraint::Constraint;
pub use coroutine::{RegionCaller, Request, Running};
pub use def::{Effects, OpDef, Traits, op};
pub use expect::Expectation;
pub use family::Family;
pub use mixed::{Mixed, Operands, Slice, as_shape};
pub use parallel::ParallelLoop;
pub use reassociation::Reassociation;
pub use registry::{Dialect, Registry};
pub use rewrite::{Edit, Rewrite, Term};
pub use runtime::{Host, Value, Watched};
pub use semantics::{Action, Cases, Code, Control, Effect, Semantics, SliceAccess, Start};
pub use strided::{Cells, Strided};
pub use symbols::Symbols;
pub use ulpwise_kernel::require_defined;
pub use view::{Env, OpView, Purpose};
