//! Arrays of elements in memory.
//!
//! A [`Tensor`] is an immutable strided view of a shared [`Buffer`]. Broadcasts, transposes, slices
//! and reversals only make a new [`Layout`], and a splat is a view whose strides are all zero.
//!
//! For example, these tensors all share the buffer `[1, 2, 3, 4, 5, 6]`:
//!
//! ```text
//!                     shape   strides  offset  elements
//! a matrix            [2, 3]  [3, 1]   0       [[1, 2, 3], [4, 5, 6]]
//! its transpose       [3, 2]  [1, 3]   0       [[1, 4], [2, 5], [3, 6]]
//! its last row twice  [2, 3]  [0, 1]   3       [[4, 5, 6], [4, 5, 6]]
//! ```
//!
//! A tensor may also carry a [`PoisonMask`], which says which elements are undefined and which op
//! is to blame, and in a shadow run a high-precision copy of its elements.

mod buffer;
mod layout;
mod linear;
mod view;

pub use buffer::{Buffer, Meter, SharedBytes};
pub use layout::{IndexMap, Layout, Point, Shape, element_count, unravel};
pub use linear::{Linear, LinearIndex};
pub use view::{Origin, PoisonMask, Tensor, merge_origins};
