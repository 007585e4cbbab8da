//! Sliding windows: the view that pooling reduces, and convolution.
//!
//! A *tap* is one position within a window. With a size of 2, a stride of 2 and a dilation of 3:
//!
//! ```text
//! input      a b c d e f
//! window 0   a     d
//! window 1       c     f
//! ```

mod convolve;
#[cfg(test)]
mod tests;

pub use convolve::Convolution;
pub(crate) use convolve::{convolve, result_shape};

use super::movement::checked_size;
use super::{Fault, Padding};

/// How a window slides along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// The number of taps.
    pub size: u64,
    /// The distance between one window and the next.
    pub stride: u64,
    /// The distance between neighbouring taps.
    pub dilation: u64,
    /// Applied to the input first. An input dilation of `d` is an interior padding of `d - 1`.
    pub padding: Padding,
    /// Whether the taps run backward over the input.
    pub reversed: bool,
}

impl Window {
    /// Neighbouring taps that move one step at a time, with no padding.
    pub const fn new(size: u64) -> Self {
        let padding = Padding { low: 0, high: 0, interior: 0 };
        Self { size, stride: 1, dilation: 1, padding, reversed: false }
    }

    /// How many windows fit along an axis of `len` elements. It is a fault for the stride or the
    /// dilation to be 0, or for the padded axis to be longer than an `index` can count.
    pub fn count(&self, len: u64) -> Result<u64, Fault> {
        if self.stride == 0 || self.dilation == 0 {
            return Err(Fault::Invalid("needs strides and dilations of at least 1".into()));
        }
        let padded = checked_size(self.padding.padded(len).max(0))?;
        let extent = Padding { low: 0, high: 0, interior: self.dilation - 1 }.padded(self.size);
        let room = i128::from(padded) - extent;
        Ok(if padded == 0 || room < 0 { 0 } else { room as u64 / self.stride + 1 })
    }

    /// Where the first tap lies in a window, and the step to the next.
    pub(crate) fn taps(&self) -> (i64, i64) {
        let last = self.size.saturating_sub(1).wrapping_mul(self.dilation) as i64;
        if self.reversed {
            (last, (self.dilation as i64).wrapping_neg())
        } else {
            (0, self.dilation as i64)
        }
    }
}
