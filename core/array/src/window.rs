//! Convolution and pooling. The axes of an image are the batch, the channels, and then the spatial
//! ones, each of which has a [`Window`].

use ulpwise_kernel::{Convolution, Padding, Window};
use ulpwise_num::{Elem, Scalar};
use ulpwise_tensor::{Shape, element_count};

use crate::{Array, Combining, Result, checked_shape, require};

/// The windows of a pooling, which slide along the last axes of an array.
#[derive(Clone, Debug)]
pub struct Pool {
    pub windows: Vec<Window>,
    /// Whether a last window may reach past the padding, as long as it does not start in it.
    pub ceil_mode: bool,
}

impl Pool {
    /// The windows, with any padding that `ceil_mode` adds.
    fn windows_over(&self, sizes: &[u64]) -> Result<Vec<Window>> {
        let mut windows = self.windows.clone();
        for (window, &size) in windows.iter_mut().zip(sizes) {
            require!(window.size > 0, "needs a window of at least one element");
            let (count, stride) = (i128::from(window.count(size)?), i128::from(window.stride));
            let extent =
                Padding { interior: window.dilation - 1, ..Padding::default() }.padded(window.size);
            let room = window.padding.padded(size) - extent;
            let end = i128::from(size) + i128::from(window.padding.low);
            if self.ceil_mode && room > -stride {
                let mut last = (room + stride - 1) / stride;
                last -= i128::from(last * stride >= end);
                if last + 1 != count {
                    window.padding.high =
                        window.padding.high.saturating_add((last * stride - room) as i64);
                }
            }
        }
        Ok(windows)
    }

    /// The spatial axes of `array`, of which there is one for each window.
    fn spatial<'a>(&self, array: &'a Array) -> Result<&'a [u64]> {
        array.require_rank_at_least(self.windows.len())?;
        Ok(&array.shape()[array.rank() - self.windows.len()..])
    }
}

impl Array {
    /// The convolution with `filters`, whose axes are the filter, a group's channel and the spatial
    /// ones. The sums have the type `sums`.
    pub fn convolve(
        &self,
        filters: &Self,
        windows: Vec<Window>,
        groups: u64,
        sums: Elem,
    ) -> Result<Self> {
        self.convolve_by(
            filters,
            Convolution { feature_groups: groups, ..Convolution::new(windows) },
            sums,
        )
    }

    fn convolve_by(&self, filters: &Self, convolution: Convolution, sums: Elem) -> Result<Self> {
        let last = convolution.windows.len() + 1;
        let sizes = convolution.windows.iter().map(|window| &window.size);
        let fits = self.rank() == last + 1
            && filters.rank() == last + 1
            && sizes.eq(&filters.shape()[2..]);
        require!(fits && self.elem() == filters.elem(), "cannot convolve {self} with {filters}");
        require!(convolution.feature_groups > 0, "needs at least one group");
        let filters = filters.move_axis(1, last).var();
        let result = self.move_axis(1, last).try_kernel(|graph, input| {
            let sums = self.canvas().accumulator(sums, [input, &filters])?;
            graph.convolve([input, &filters], convolution, None, &sums)
        })?;
        Ok(result.move_axis(last, 1))
    }

    /// The transpose of [`Self::convolve`]. The axes of `filters` are the input's channel, a group's
    /// output channel and the spatial ones. A window's padding is cut from the result.
    pub fn convolve_transposed(
        &self,
        filters: &Self,
        windows: &[Window],
        groups: u64,
    ) -> Result<Self> {
        filters.require_rank_at_least(2)?;
        let filters = filters.split_axis(0, groups)?.move_axis(2, 1).flatten(0..2)?;
        let mut reversed = Vec::new();
        for &window in windows {
            require!(window.stride > 0, "needs strides of at least 1");
            let reach =
                i64::try_from(window.size.saturating_sub(1).saturating_mul(window.dilation));
            let [low, high] = [window.padding.low, window.padding.high]
                .map(|cut| reach.unwrap_or(i64::MAX).saturating_sub(cut));
            let padding = Padding { low, high, interior: window.stride - 1 };
            reversed.push(Window { stride: 1, padding, reversed: true, ..window });
        }
        let convolution = Convolution {
            feature_groups: groups,
            skips_padding: true,
            ..Convolution::new(reversed)
        };
        self.convolve_by(&filters, convolution, self.elem())
    }

    /// A view of every window, padded with the scalar `fill`. The last axes become ones that count
    /// the windows, and are followed by ones that run within a window.
    pub fn windows(&self, pool: &Pool, fill: &Self) -> Result<Self> {
        let spatial = pool.windows_over(pool.spatial(self)?)?;
        let leading = self.rank() - spatial.len();
        let (all, fill) = ([vec![Window::new(1); leading], spatial].concat(), fill.var());
        let windows = self.try_kernel(|graph, var| graph.windows(var, &fill, &all))?;
        windows.reshape_axes(self.rank()..self.rank() + leading, &[])
    }

    pub fn sum_pool(&self, pool: &Pool) -> Result<Self> {
        let windows = self.windows(pool, &self.canvas().int(self.elem(), 0))?;
        Ok(windows.sum(&windows.axes_from(self.rank()), false))
    }

    /// How many elements each window has, as an i64 array of the spatial axes. With
    /// `counts_padding`, the padding counts too. What `ceil_mode` adds never counts.
    pub fn window_counts(&self, pool: &Pool, counts_padding: bool) -> Result<Self> {
        let mut sizes = Shape::from_slice(pool.spatial(self)?);
        let mut windows = pool.windows_over(&sizes)?;
        if counts_padding {
            for ((size, window), stated) in sizes.iter_mut().zip(&mut windows).zip(&pool.windows) {
                *size = stated.padding.padded(*size).max(0) as u64;
                window.padding = Padding {
                    high: window.padding.high - stated.padding.high,
                    ..Padding::default()
                };
            }
        }
        let ones = self.canvas().int(Elem::I64, 1).broadcast_to(&sizes)?;
        ones.sum_pool(&Pool { windows, ceil_mode: false })
    }

    pub fn max_pool(&self, pool: &Pool) -> Result<Self> {
        let windows = self.windows(pool, &self.lowest())?;
        Ok(windows.max(&windows.axes_from(self.rank()), false))
    }

    /// Where each of the `greatest` elements, which [`Self::max_pool`] gave, first occurs in its
    /// window: an i64 position in row-major order of the spatial axes.
    pub fn max_pool_positions(&self, pool: &Pool, greatest: &Self) -> Result<Self> {
        let (canvas, spatial) = (self.canvas(), pool.spatial(self)?);
        let positions = canvas.arange(element_count(spatial)).reshape(spatial)?;
        let positions = positions.windows(pool, &canvas.int(Elem::I64, i64::MAX))?;
        let windows = self.windows(pool, &self.lowest())?;
        let taps = windows.axes_from(self.rank());
        let is_greatest = windows.equal(greatest.with_unit_axes(&taps)) | windows.is_nan();
        Ok(positions.or_else(&is_greatest, i64::MAX).min(&taps, false))
    }

    /// Adds up overlapping windows into an image of the spatial `sizes`, as PyTorch's `fold`. This
    /// array's axes are the batch, a channel with a place in the window, and the window.
    pub fn fold_windows(&self, sizes: &[u64], windows: Vec<Window>) -> Result<Self> {
        let [batch, rows, columns] = self.sizes()?;
        require!(sizes.len() == windows.len(), "has {} window sizes for {sizes:?}", windows.len());
        let (canvas, area) = (self.canvas(), element_count(&checked_shape(sizes)?));
        // The padding all lands on one spare element at the end.
        let positions = canvas.arange(area).reshape(sizes)?;
        let positions = positions
            .windows(&Pool { windows, ceil_mode: false }, &canvas.int(Elem::I64, area as i64))?;
        let positions =
            positions.flatten(0..sizes.len())?.flatten(1..sizes.len() + 1)?.transposed()?;
        let [taps, count] = positions.sizes()?;
        let fits = count == columns && rows.is_multiple_of(taps);
        require!(fits, "needs {count} windows of {taps} elements, but got {self}");
        let updates = self.reshape(&[batch, rows / taps, taps * count])?;
        let positions = positions.ravel()?.broadcast_to(updates.shape())?;
        let image = canvas.zeros(self.elem(), &[batch, rows / taps, area + 1])?;
        let image = image.put_along(2, &positions, &updates, Combining::With(Scalar::Add))?;
        image.narrow(2, 0, area)?.reshape_axes(2..3, sizes)
    }
}
