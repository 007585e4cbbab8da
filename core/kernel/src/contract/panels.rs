//! Cuts a contraction with a large, narrow factor into panels, so that only one panel of that factor
//! is widened at a time. A layer's bf16 weights then need no f32 copy, and stay in the cache.
//!
//! The cut is across the factor's outermost axis in memory. If the result has that axis, each panel
//! gives some of the sums. If it is the first summed axis, each panel goes on from the sums of the one
//! before, so the terms keep their order.

use ulpwise_tensor::{IndexMap, Layout, Tensor};

use super::Accumulator;
use super::operand::{distinct, span};
use crate::movement::copy;
use crate::{Context, Fault};

/// The fewest elements of the large factor in a panel.
const MIN_ELEMENTS: u64 = 1 << 18;

/// A panel has at least this many times the elements that are handled anew for each panel.
const MIN_GAIN: u64 = 4;

pub struct Panels {
    axis: usize,
    /// The size of a panel along `axis`.
    size: u64,
}

impl Panels {
    /// `None` if the contraction is best done whole.
    pub fn choose(factors: &[Tensor; 2], init: &Tensor, accumulator: &Accumulator) -> Option<Self> {
        let sizes = factors.each_ref().map(|factor| distinct(factor.layout()));
        let large = usize::from(sizes[1] > sizes[0]);
        let (layout, width) = (factors[large].layout(), factors[large].elem().width());
        let is_widened = width < accumulator.elem.width().max(size_of::<f32>());
        let is_window = sizes[large] > span(layout).1;
        let has_blocks = accumulator.by_blocks || accumulator.cores.is_some();
        if !is_widened || is_window || accumulator.checked || has_blocks {
            return None;
        }
        let axes = || (0..layout.shape.len()).filter(|&axis| layout.shape[axis] > 1);
        let axis = axes().max_by_key(|&axis| layout.strides[axis].unsigned_abs())?;
        let repeated = match axes().find(|&axis| axis >= init.rank()) {
            _ if axis < init.rank() => sizes[1 - large],
            Some(first) if first == axis => init.count(),
            _ => return None,
        };
        let elements = MIN_ELEMENTS.max(repeated.saturating_mul(MIN_GAIN));
        let count = (sizes[large] / elements).min(layout.shape[axis]);
        (count > 1).then(|| Self { axis, size: layout.shape[axis].div_ceil(count) })
    }

    /// `compute` gives the sums of one panel, from its factors and its initial values.
    pub fn run(
        &self,
        cx: &mut Context,
        factors: &[Tensor; 2],
        init: &Tensor,
        compute: impl Fn(&mut Context, [Tensor; 2], &Tensor) -> Result<Tensor, Fault>,
    ) -> Result<Tensor, Fault> {
        let starts = (0..factors[0].shape()[self.axis]).step_by(self.size as usize);
        let cut = |start| factors.each_ref().map(|it| it.view(&self.panel(it.shape(), start)));
        if self.axis >= init.rank() {
            let mut sums = init.clone();
            for start in starts {
                sums = compute(cx, cut(start), &sums)?;
            }
            return Ok(sums);
        }
        let (elem, shape) = (init.elem(), init.shape());
        let mut all = cx.allocate_unfilled(elem, shape)?;
        for start in starts {
            let panel = self.panel(shape, start);
            let sums = compute(cx, cut(start), &init.view(&panel))?;
            let place = Layout::dense(shape).view(&panel);
            copy(elem.width(), (sums.buffer(), sums.layout()), (&mut all, &place));
        }
        Ok(Tensor::new(elem, shape, all))
    }

    fn panel(&self, shape: &[u64], start: u64) -> IndexMap {
        let (mut first, mut sizes) = (vec![0; shape.len()], shape.to_vec());
        first[self.axis] = start as i64;
        sizes[self.axis] = self.size.min(shape[self.axis] - start);
        IndexMap::block(shape.len(), &first, &sizes)
    }
}
