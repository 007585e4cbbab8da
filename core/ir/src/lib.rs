//! The IR: a module's ops, values, blocks and regions, and their types and attributes.
//!
//! A [`Module`] owns everything, and the parts refer to each other by typed ids. For example,
//!
//! ```text
//! %sum = arith.addi %a, %b : i32
//! ```
//!
//! is the [`Op`] `module[id]`, with two [`ValueId`]s as operands and one as its result, and
//! `module.ty(module[id].results[0])` is `i32`. [`Type`]s and [`Attr`]s are immutable and cheap to
//! clone. This crate does not know what any op means; `ulpwise_op` and the dialects add that.
//!
//! Nothing here needs text. Dialect types and attributes hold [`Param`]s, a [`Location`] is a tree,
//! and [`Resources`] holds bytes, so a reader of any format can make them from parts.

mod affine;
mod attr;
mod dim;
mod display;
mod draws;
mod edit;
mod fields;
mod iree;
mod literal;
mod llvm;
mod location;
mod module;
mod params;
mod profile;
mod resources;
mod source;
mod torch;
mod triton;
mod types;

pub use affine::{AffineExpr, AffineMap, AffineOp, IntegerSet};
pub use attr::{Attr, Attrs, Dense, Name};
pub use dim::{Dim, Dims};
pub use display::{Aliases, Writer, separated};
pub use draws::{CallPath, DrawNumbers, Draws};
pub use fields::Fields;
pub use iree::Assumption;
pub use literal::{print_literal, print_literal_cut};
pub use llvm::Llvm;
pub use location::{FilePosition, Location, LocationKind};
pub use module::{Block, BlockId, Module, Op, OpId, OpKind, Owner, RegionId, ValueId};
pub use params::{Body, Brackets, Param};
pub use profile::Profile;
pub use resources::{Blob, Resource, ResourceValue, Resources};
pub use source::Source;
pub use triton::{Grid, grid_of};
pub use types::{Container, Quantized, Shaped, Signedness, Type, TypeKind};
