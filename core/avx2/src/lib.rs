//! Turns straight-line vector arithmetic into an AVX2 loop, in a few dozen microseconds. The
//! first one takes half a millisecond more, while the encoder builds its tables.
//!
//! Cranelift's vectors have only 128 bits, and it takes a millisecond to start. An elementwise loop
//! needs little of a compiler, though: each operation here is one instruction, and there are no
//! branches. This loop subtracts a number from each row of a matrix:
//!
//! ```
//! use ulpwise_avx2::{Binary, Builder, Changes, Lines};
//!
//! let mut builder = Builder::new(4);
//! let x = builder.load(0, 4, Changes::EachLane);
//! let mean = builder.load(1, 4, Changes::EachRow);
//! let centred = builder.binary(Binary::Sub32, x, mean);
//! builder.store(0, 4, centred);
//! if let Some(code) = builder.finish() {
//!     let (x, means, mut out) = ([7; 2 * 128], [1, 1, 1, 1, 2, 2, 2, 2], [0; 2 * 128]);
//!     let sources = [Lines { bytes: &x, pitch: 128 }, Lines { bytes: &means, pitch: 4 }];
//!     assert!(code.run(2, 32, &sources, &mut [&mut out]));
//!     assert_eq!((out[0], out[128]), (6, 5));
//! }
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `builder` | The operations, as a graph in which nothing is computed twice |
//! | `unroll` | Puts the graph in order, for a block of four vectors |
//! | `registers` | Assigns the sixteen registers, and spills what does not fit |
//! | `encode` | Writes the instructions and the loops around them |
//! | `executable` | Checks that a run stays within its buffers, and calls the code |

#![cfg(target_arch = "x86_64")]

mod builder;
mod encode;
mod executable;
mod registers;
mod unroll;

pub use builder::{Binary, Builder, Changes, Predicate, Rounding, Unary, Value};
pub use executable::{Lines, Loop};

/// The bytes in a vector, and the vectors that one iteration computes of each value.
const VECTOR: usize = 32;
const COPIES: usize = 4;

/// The bytes of lanes in one iteration. A row must have at least that many.
pub const BLOCK: usize = COPIES * VECTOR;
