//! The tensor computations from which every dialect's ops are built.
//!
//! An op is described by a [`Graph`] of [`Kernel`]s. For example, a softmax over rows could be:
//!
//! ```text
//! t1 = reduce(t0)     the maximum of each row
//! t2 = map(t0, t1)    exp(x - maximum), with t1 broadcast by a view
//! t3 = reduce(t2)     the sum of each row
//! t4 = map(t2, t3)    x / sum
//! ```
//!
//! The `graph` module shows how to build one. A kernel accepts tensors of any layout, and makes a
//! result undefined if it depends on an undefined element.
//!
//! Each kernel that does arithmetic has a plain loop over single elements, which defines it and is
//! all that the reference [`Tier`] runs. The optimized tier vectorizes across independent outputs,
//! so no sum changes its order, and it gives the same bits on every instruction set.

mod context;
mod contract;
mod convert;
pub mod eager;
mod fault;
mod fft;
mod gather;
mod graph;
mod map;
mod memref;
mod movement;
mod mx;
mod parallel;
mod program;
mod race;
mod reduce;
mod simd;
mod sort;
mod summand;
mod triangular;
mod turn;
mod wide;
mod window;

pub use context::{Context, Interceptor, Isa, Limits, Tier, byte_size};
pub use contract::{Accumulator, Contraction, Memo};
pub use fault::{Fault, require_defined};
pub use fft::Fft;
pub use gather::{IndexPromises, Indexing, Landings, OutOfBounds, Update, check_scatter_promises};
pub use graph::{Fused, Fuser, Traced};
pub use graph::{Graph, GraphBuilder, Kernel, Node, OpaqueKernel, Recipe, Subview, Use, Var};
pub use map::plain::advance;
pub use map::{Operand, Prepared};
// The kernels call one another directly, past any interceptor.
use map::{convert, map};
pub use memref::{Contents, ElementAddress, MemRef, Memory, Stack};
pub use movement::Padding;
use movement::{bitcast, dense, element, reshape, set};
pub use program::{Inst, Program, Reg, Step, quote};
pub use race::{
    AccessKind, History, LoopRange, ParallelLoops, Race, RacingAccess, Tracking, describe_thread,
};
pub use reduce::{Combine, Reduce, Scan};
use reduce::{magnitude, reduce};
pub use triangular::Triangle;
pub use wide::{shadow_elem, shadow_of, stored_shadow_of};
pub use window::{Convolution, Window};
