//! The computations that every dialect's ops come down to.
//!
//! A kernel takes a [`Context`] and tensors of any layout. It carries undefined elements through
//! to the results that depend on them, and gives the same bits on every instruction set.

mod context;
mod contract;
mod convert;
mod fault;
mod fft;
mod gather;
mod map;
mod memref;
mod movement;
mod mx;
mod parallel;
mod program;
mod race;
mod reduce;
pub mod shadow;
mod simd;
mod sort;
mod summand;
mod triangular;
mod window;

pub use context::{Context, Isa, Limits, byte_size};
pub use contract::{Accumulator, Contraction, contract, sum_products};
pub use fault::Fault;
pub use fft::{Fft, fft};
pub use gather::{
    IndexPromises, Indexing, OutOfBounds, Update, check_scatter_promises, gather, scatter,
};
pub use map::{Operand, Prepared, apply, convert, map};
pub use memref::{MemRef, Memory, Stack, detached};
pub use movement::{
    Padding, bitcast, concat, dense, element, insert, insert_in_place, pad, pick, put, reshape,
    set, tile, view,
};
pub use mx::{join_mx, to_mx};
pub use program::{Inst, Program, Reg, Step, quote};
pub use race::{AccessKind, History, LoopRange, ParallelLoops, Race, RacingAccess, Tracking};
pub use reduce::{Combine, Reduce, arg_extreme, magnitude, prefixes, reduce, sum};
pub use sort::{sort, sort_first};
pub use triangular::{Triangle, cholesky, solve};
pub use window::{Convolution, Window, convolve, windows};
