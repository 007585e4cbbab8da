//! NumPy-style arrays, for defining the ops of a framework in a few lines each.
//!
//! An [`Array`] has a type and a shape but no elements. Computing with it draws kernels on a
//! [`Canvas`], which is the op's graph. This is a softmax:
//!
//! ```text
//! let powers = (x - x.max(&[axis], true)).exp();
//! Ok(&powers / powers.sum(&[axis], true))
//! ```
//!
//! - Elementwise operations broadcast. Their operands must have one element type, which a plain
//!   number takes from the other operand. A chain of them becomes one map kernel.
//! - They return no `Result`. The canvas keeps the first fault, and the op reports it.
//! - An axis is a `usize` that the caller has checked, as with [`Array::axis`]. Sizes are checked here.
//! - Everything is computed in the array's own type. To compute narrow floats in f32, as the
//!   frameworks do on a CPU, start from [`Array::widened`] and cast the result back.

mod activation;
mod array;
mod canvas;
mod complex;
mod einsum;
mod elementwise;
mod factor;
mod index;
mod linear;
mod loss;
mod normalize;
mod operators;
mod pad;
mod promote;
mod quantize;
mod reduce;
mod resize;
mod sample;
mod shape;
mod window;

pub use array::Array;
pub use canvas::Canvas;
pub use einsum::einsum;
pub use elementwise::Operand;
pub use index::Combining;
pub use pad::Border;
pub use promote::{Priority, category, promote, result_elem};
pub use quantize::Granularity;
pub use resize::{Filter, Resampling};
pub use sample::{GridSampling, Tap};
pub use shape::{broadcast_shapes, checked_shape, concat, stack};
pub use ulpwise_kernel::Fault;
pub use window::Pool;

pub type Result<T> = std::result::Result<T, Fault>;

/// The most elements that an op may read, or work out one by one, while its graph is drawn.
pub const MAX_TABLE: u64 = 1 << 24;

/// A [`Fault::Invalid`], given as for `format!`. The message follows the op's name.
#[macro_export]
macro_rules! invalid {
    ($($message:tt)+) => { $crate::Fault::Invalid(format!($($message)+)) };
}

/// Returns an [`invalid!`] fault unless the condition holds.
#[macro_export]
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($crate::invalid!($($message)+));
        }
    }};
}

/// Refuses more than `most` of something that is handled one by one while a graph is drawn.
pub fn limit(count: u64, most: u64, what: &str) -> Result<usize> {
    if count > most {
        return Err(Fault::Limit(format!("needs {count} {what}, past the limit of {most}")));
    }
    Ok(count as usize)
}
