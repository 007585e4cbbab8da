//! Arrays of elements in memory.
//!
//! A [`Tensor`] is an immutable strided view of a shared [`Buffer`]. Broadcasts, transposes, slices
//! and reversals only make a new [`Layout`], and a splat is a view whose strides are all zero.

mod buffer;
mod layout;
mod linear;
mod view;

pub use buffer::{Buffer, Meter, SharedBytes};
pub use layout::{IndexMap, Layout, Point, Shape, element_count, unravel};
pub use linear::{Linear, LinearIndex};
pub use view::{Origin, PoisonMask, Tensor, merge_origins};
