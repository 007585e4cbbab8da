//! Number formats, and exact arithmetic on one value at a time.
//!
//! A value is its bit pattern, zero-extended, beside the [`Elem`] that gives it meaning.

mod apply;
pub mod checked;
mod complex;
mod decimal;
mod double;
mod elem;
mod float;
mod format;
mod function;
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
mod wide;

pub use apply::Resolved;
pub use elem::{Elem, MxValue};
pub use format::{Float, Specials};
pub use integer::scale;
pub use lanes::Lanes;
pub use random::Random;
pub use scalar::{Compare, Function, NanRule, Rounding, Scalar, ToInt};
