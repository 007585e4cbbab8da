//! Sliding windows: the view that pooling reduces, and convolution.

mod convolve;
#[cfg(test)]
mod tests;

pub use convolve::{Convolution, convolve};

use ulpwise_tensor::{IndexMap, Shape, Tensor};

use super::movement::checked_size;
use super::{Context, Fault, Padding, pad};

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
    fn taps(&self) -> (i64, i64) {
        let last = self.size.saturating_sub(1).wrapping_mul(self.dilation) as i64;
        if self.reversed {
            (last, (self.dilation as i64).wrapping_neg())
        } else {
            (0, self.dilation as i64)
        }
    }
}

/// Every window of `input`, which is padded with the one element of `value`.
///
/// `windows` has an entry for each axis. The result is a view with twice as many: first those that
/// count the windows, then those within one. Pooling is a `reduce` over the second half.
pub fn windows(
    cx: &mut Context,
    input: &Tensor,
    value: &Tensor,
    windows: &[Window],
) -> Result<Tensor, Fault> {
    let counts = windows.iter().zip(input.shape()).map(|(window, &len)| window.count(len));
    let mut shape = counts.collect::<Result<Shape, _>>()?;
    shape.extend(windows.iter().map(|window| window.size));
    if shape.contains(&0) {
        return Ok(Tensor::splat(input.elem(), &shape, 0));
    }
    let padding: Vec<Padding> = windows.iter().map(|window| window.padding).collect();
    let steps = windows.iter().enumerate().flat_map(|(axis, window)| {
        [(axis, axis, window.stride as i64), (windows.len() + axis, axis, window.taps().1)]
    });
    let start = windows.iter().map(|window| window.taps().0).collect();
    Ok(pad(cx, input, value, &padding)?.view(&IndexMap { shape, start, steps: steps.collect() }))
}
