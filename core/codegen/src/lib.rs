//! Writes arithmetic on numbers and small tensors as WebAssembly, for a [`Host`] to compile.
//!
//! The core cannot make machine code itself. Every host already has a compiler for wasm, though:
//! `runner` has Cranelift, and the page has the browser's. So one lowering serves them all.
//!
//! An [`Assembler`] writes a module with one function. That function exchanges values with its
//! caller through a block of bytes, the *state*, and works in place on buffers that it is *lent*.
//! This one squares eight floats:
//!
//! ```text
//! let mut asm = Assembler::new(host.target(), &[]);
//! let at = asm.reserve(32);
//! let x = asm.load_state(at, Elem::F32, 8);                 // two v128.load
//! let square = asm.binary(Scalar::Mul, Elem::F32, &x, &x);  // two f32x4.mul
//! asm.store_state(at, Elem::F32, 8, &square);               // with any NaN made canonical
//! let mut module = asm.finish();
//! let mut callback = |number, state| module.helpers.call(number, state);
//! host.compile(&module.wasm)?.run(&mut state, &mut [], &mut callback);
//! ```
//!
//! The code gives the bits of [`Scalar::apply`](ulpwise_num::Scalar::apply), and handles only the
//! case in which nothing faults and nothing is undefined. In any other it *bails out*: it leaves by
//! an exit that the caller chose, before the op has changed anything.
//!
//! | Module | Job |
//! |---|---|
//! | `assembler`, `value` | The module, its control flow, and the values in its locals |
//! | `apply` | Chooses how to compute an operation: by `scalar` or `vector` instructions, as an `expansion` into simpler ones, or by calling a `helper` |
//! | `interval` | Bounds on integers, which prove many checks needless |
//! | `memory`, `array`, `kernel` | Elements in memory, views of small tensors, and unrolled kernels on those |

mod apply;
mod array;
mod assembler;
mod expansion;
mod helper;
mod host;
#[cfg(feature = "interpreter")]
mod interpreter;
mod interval;
mod kernel;
mod memory;
mod scalar;
#[cfg(test)]
mod tests;
mod value;
mod vector;

pub use array::{Array, Bounds, Slice, is_small};
pub use assembler::{Assembler, Label, Module};
pub use helper::Helpers;
pub use host::{Callback, Executable, Failure, Host, Loan, Target};
#[cfg(feature = "interpreter")]
pub use interpreter::Interpreter;
pub use memory::{LastStore, Mask, Pointer, Stored};
pub use value::{Value, has_payload};
