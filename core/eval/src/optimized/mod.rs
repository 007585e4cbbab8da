//! The optimized tier: a virtual machine for functions that are compiled on their first call.
//!
//! A function becomes a flat list of instructions. Scalars live unboxed in registers, structured
//! control flow becomes jumps, and any other op is one task that runs its action on boxed values.
//! `runner run --print-code` shows the result. A loop that adds up a memref compiles to:
//!
//! ```text
//!  1  try the loop as kernels, and if that works go to 7
//!  2  r5 = r4
//!  3  for r6 = r1 to r2 step r3, else go to 7
//!  4  r8 = load o0[r6]
//!  5  r5 = Add.f32 r5 r8
//!  6  next r6, go to 4
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `plan` | Fuses neighbouring maps, folds views of constants, and finds each value's last use, where it is moved so that kernels can update it in place |
//! | `fusion` | Finds stretches of ops on large tensors, through calls, that run as one graph of fewer kernels |
//! | `compile`, `control`, `inline` | Emit the instructions of `code`, and copy short callees into loops |
//! | `execute`, `scalar`, `task`, `observe` | Run them, on frames that are on the heap, so that a run can stop after any one |
//! | `nest` | Runs a nest of scalar loops as kernels, where that is sure to give the same bits |
//! | `hot` | Compiles the other loops to machine code, once they have run for long enough |
//! | `repeated` | Keeps the vector code of a map that is interpreted again and again |

mod code;
mod compile;
mod control;
mod execute;
mod frame;
mod fusion;
mod hot;
mod inline;
mod nest;
mod observe;
mod plan;
mod print;
mod repeated;
mod scalar;
mod storage;
mod task;
#[cfg(test)]
mod tests;
mod threads;
mod vm;

pub use hot::{Profiler, install_host};
pub use vm::Vm;
