//! The computations that every dialect's ops come down to.
//!
//! A kernel takes a [`Context`] and tensors of any layout. It carries undefined elements through
//! to the results that depend on them, and gives the same bits on every instruction set.

mod context;
mod convert;
mod fault;
mod fft;
mod memref;
mod movement;
mod parallel;
mod program;
mod simd;

pub use context::{Context, Isa, Limits};
pub use fault::Fault;
pub use fft::{Fft, fft};
pub use memref::{MemRef, Memory};
pub use movement::{
    Padding, bitcast, concat, dense, element, insert, pad, reshape, set, tile, view,
};
pub use program::{Inst, Program, Reg, Step};
