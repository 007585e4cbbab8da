//! A view whose start may be known only when the op runs.

use std::borrow::Cow;

use smallvec::SmallVec;
use ulpwise_tensor::{IndexMap, Layout, Tensor};

use crate::fault::require_defined;
use crate::movement::{check_map, insert, locate};
use crate::{Context, Fault, OutOfBounds};

/// The elements that a `View` reads or an `Insert` overwrites.
#[derive(Clone, Debug)]
pub struct Subview {
    pub map: IndexMap,
    /// The axes along which a scalar operand gives the start, in place of the map's own.
    pub dynamic_axes: SmallVec<[usize; 4]>,
    /// What happens if the subview does not fit. `Clamp` moves the start back until it does,
    /// assuming steps of 1. `Skip` makes the whole result undefined.
    pub out_of_bounds: OutOfBounds,
}

impl From<IndexMap> for Subview {
    fn from(map: IndexMap) -> Self {
        Self { map, dynamic_axes: SmallVec::new(), out_of_bounds: OutOfBounds::Fault }
    }
}

impl Subview {
    /// `map`, with an operand for the start along each of the first `count` axes.
    pub fn dynamic(map: IndexMap, count: usize, out_of_bounds: OutOfBounds) -> Self {
        Self { map, dynamic_axes: (0..count).collect(), out_of_bounds }
    }

    pub fn clamps(&self) -> bool {
        self.out_of_bounds == OutOfBounds::Clamp
    }

    pub(super) fn read(
        &self,
        cx: &Context,
        source: &Tensor,
        starts: &[Tensor],
    ) -> Result<Tensor, Fault> {
        Ok(match self.place(source.shape(), starts)? {
            Some(map) => source.view(&map),
            None => Tensor::undefined(source.elem(), &self.map.shape, cx.origin),
        })
    }

    pub(super) fn write(
        &self,
        cx: &mut Context,
        dest: Tensor,
        value: &Tensor,
        starts: &[Tensor],
    ) -> Result<Tensor, Fault> {
        match self.place(dest.shape(), starts)? {
            Some(map) => insert(cx, dest, &map, value),
            None => Ok(Tensor::undefined(dest.elem(), dest.shape(), cx.origin)),
        }
    }

    /// Where the subview lies in a tensor of the shape `whole`, or `None` if it is out of bounds and is to be skipped.
    pub fn place(
        &self,
        whole: &[u64],
        starts: &[Tensor],
    ) -> Result<Option<Cow<'_, IndexMap>>, Fault> {
        let mut map = Cow::Borrowed(&self.map);
        for (&axis, start) in self.dynamic_axes.iter().zip(starts) {
            require_defined(start, "starts at")?;
            let bits = start.bits().next().unwrap_or(0);
            let mut wanted = start.elem().to_i128(bits as u64);
            if self.clamps() {
                wanted = wanted.clamp(0, whole[axis].saturating_sub(map.shape[axis]).into());
            }
            map.to_mut().start[axis] = i64::try_from(wanted).unwrap_or(i64::MAX);
        }
        match check_map(&map, whole) {
            Ok(()) => Ok(Some(map)),
            Err(_) if self.out_of_bounds == OutOfBounds::Skip => Ok(None),
            // For a single element, prefer the fault that shows its whole index.
            Err(fault) if map.shape.is_empty() => {
                locate(&Layout::splat(whole), &map.start).and(Err(fault))
            }
            Err(fault) => Err(fault),
        }
    }
}
