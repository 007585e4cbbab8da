//! Number formats, and bit-exact arithmetic on one value at a time.
//!
//! A value is a bit pattern, zero-extended to a `u64` or a `u128`. An element type, [`Elem`], says
//! how to read it, and a [`Scalar`] is an operation on such values. This adds 1 to 2048 in f16:
//!
//! ```text
//! let [a, b] = [2048.0, 1.0].map(|value| Elem::F16.from_f64(value)); // 0x6800, 0x3C00
//! let sum = Scalar::Add.apply(Elem::F16, Elem::F16, [a, b, 0]);      // 0x6800
//! Elem::F16.to_f64(sum)                                              // 2048.0
//! ```
//!
//! The exact sum, 2049, is halfway between two f16 values, and rounds to the even one.

mod apply;
pub mod checked;
mod complex;
mod decimal;
mod double;
mod elem;
mod float;
mod format;
mod function;
mod gpu;
mod integer;
mod lanes;
mod mx;
mod random;
mod round;
mod scalar;
pub mod single;
mod special;
#[cfg(test)]
mod tests;
mod text;
mod tolerance;
mod wide;

pub use apply::Resolved;
pub use elem::{Elem, MxValue};
pub use format::{Float, Specials};
pub use gpu::{Gpu, Library, Split, TensorCore};
pub use integer::scale;
pub use lanes::Lanes;
pub use random::Random;
pub use scalar::{Compare, Function, NanRule, Rounding, Scalar, ToInt};
pub use tolerance::Tolerance;
