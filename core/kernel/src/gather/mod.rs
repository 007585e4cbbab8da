//! Gather and scatter: reading and writing windows of a tensor at indices that another tensor
//! holds.
//!
//! Each index vector gives the start of one *window*, a box within the operand. To pick whole rows:
//!
//! ```text
//! operand  [[1, 2], [3, 4], [5, 6]]     windows of size [1, 2]
//! indices  [2, 0]                       indexing axis 0
//! gather   [[5, 6], [1, 2]]
//! ```
//!
//! Both kernels first turn the index vectors into start positions in the operand's buffer, and then
//! copy or combine one window at each.

mod elements;
mod promises;
mod scatter;
#[cfg(test)]
mod tests;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
pub use promises::IndexPromises;
pub use scatter::{Landings, Update, check_scatter_promises, scatter};

use ulpwise_num::Elem;
use ulpwise_tensor::{
    Buffer, IndexMap, Layout, Shape, Tensor, element_count, merge_origins, unravel,
};

use super::map::walk::{Data, Walk, by_width};
use super::movement::{Copier, copy_runs, count_undefined};
use super::simd::dispatch_wide;
use super::{Context, Fault, Isa, dense};

/// What to do with a window that is not entirely within the operand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OutOfBounds {
    /// Move it back until it fits, as StableHLO's gather does.
    Clamp,
    /// A scatter drops the updates that lie outside, as StableHLO's. A gather makes the whole
    /// window undefined.
    Skip,
    /// Stop, and name the index and its value.
    #[default]
    Fault,
}

/// StableHLO's dimension numbers, in the one form that serves both gather and scatter.
///
/// The *slices* are a gather's result or a scatter's updates. Their axes are the window axes and,
/// in order, those of the indices apart from the vector axis.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Indexing {
    /// The axes of the slices that run over a window, ascending: `offset_dims` or
    /// `update_window_dims`. They match the operand's axes that are not collapsed or batching.
    pub window_axes: Vec<usize>,
    /// The operand's axes along which a window has one element, and the slices have no axis.
    pub collapsed_axes: Vec<usize>,
    /// `(operand axis, indices axis)`: a window is at the same index along both.
    pub batching_axes: Vec<(usize, usize)>,
    /// The operand's axis for each component of an index vector.
    pub indexed_axes: Vec<usize>,
    /// The axis of the indices along which a vector lies, or their rank if each is a scalar.
    pub vector_axis: usize,
    pub out_of_bounds: OutOfBounds,
    pub promises: IndexPromises,
}

/// Stands for the start of a window that is out of bounds, or whose index is undefined.
const MISSING: i64 = -1;
/// How many windows are found at a time, so that their starts stay in the first-level cache.
const TILE: usize = 1024;

/// Where the windows of one call lie.
struct Windows<'a> {
    indexing: &'a Indexing,
    /// The indices with the vector axis last, and a dense copy with that axis first.
    original: Tensor,
    vectors: Tensor,
    /// The rank of the indices as they were given.
    index_rank: usize,
    /// The size of a window along each axis of the operand.
    sizes: Shape,
    /// The operand's axes that the slices have too.
    kept: Vec<usize>,
    /// The shape of the slices, and their axes that count the windows.
    shape: Shape,
    batch_axes: Vec<usize>,
}

impl Indexing {
    /// The axes of an operand of this rank that the slices have too.
    pub fn kept_axes(&self, rank: usize) -> Vec<usize> {
        let is_batching = |axis| self.batching_axes.iter().any(|pair| pair.0 == axis);
        (0..rank)
            .filter(|&axis| !self.collapsed_axes.contains(&axis) && !is_batching(axis))
            .collect()
    }

    /// A window's size along each of the slices' window axes, given those along the operand's axes.
    pub(crate) fn extents(&self, slice_sizes: &[u64]) -> Shape {
        self.kept_axes(slice_sizes.len()).iter().map(|&axis| slice_sizes[axis]).collect()
    }

    /// The shape of the slices, for indices of this shape.
    pub(crate) fn slices_shape(&self, indices: &[u64], extents: &[u64]) -> Shape {
        let mut shape = Shape::from_slice(indices);
        if self.vector_axis < indices.len() {
            shape.remove(self.vector_axis);
        }
        for (&place, &size) in self.window_axes.iter().zip(extents) {
            shape.insert(place, size);
        }
        shape
    }
}

impl<'a> Windows<'a> {
    /// Locates the windows of one call. `extents` is a window's size along each of the slices'
    /// window axes.
    fn new(
        cx: &mut Context,
        operand: &[u64],
        indices: &Tensor,
        indexing: &'a Indexing,
        extents: &[u64],
    ) -> Result<Self, Fault> {
        let mut map = IndexMap::identity(indices.shape());
        if indexing.vector_axis < indices.rank() {
            let others = (0..indices.rank()).filter(|&axis| axis != indexing.vector_axis);
            map = IndexMap::transpose(
                indices.shape(),
                &Vec::from_iter(others.chain([indexing.vector_axis])),
            );
        } else {
            map.shape.push(1);
        }
        let (original, kept) = (indices.view(&map), indexing.kept_axes(operand.len()));
        let (shape, components) =
            (indexing.slices_shape(indices.shape(), extents), map.shape.pop());
        let mut sizes: Shape = operand.iter().map(|_| 1).collect();
        for (&axis, &size) in kept.iter().zip(extents) {
            sizes[axis] = size;
        }
        let fits = components == Some(indexing.indexed_axes.len() as u64)
            && indexing
                .batching_axes
                .iter()
                .all(|&(own, other)| operand[own] == indices.shape()[other])
            && kept.iter().all(|&axis| sizes[axis] <= operand[axis]);
        if !fits {
            return Err(Fault::Invalid(format!(
                "cannot place windows of sizes {sizes:?} by indices of sizes {:?} \
                 in an operand of sizes {operand:?}",
                indices.shape()
            )));
        }
        let last = original.rank() - 1;
        let order = Vec::from_iter([last].into_iter().chain(0..last));
        let vectors = original.view(&IndexMap::transpose(original.shape(), &order));
        let batch_axes =
            (0..shape.len()).filter(|axis| !indexing.window_axes.contains(axis)).collect();
        Ok(Self {
            indexing,
            original,
            vectors: dense(cx, &vectors)?,
            index_rank: indices.rank(),
            sizes,
            kept,
            shape,
            batch_axes,
        })
    }

    /// The shape of the grid of windows, which is that of the indices without the vector axis.
    fn batch(&self) -> &[u64] {
        &self.original.shape()[..self.batch_axes.len()]
    }

    /// The buffer position of one component of a window's index vector. `vectors` is `self.vectors`
    /// or its poison mask.
    fn place(&self, vectors: &Tensor, window: usize, component: usize) -> usize {
        (vectors.layout().offset + component as i64 * vectors.layout().strides[0]) as usize + window
    }

    /// One component of a window's index vector. An unsigned value above `i64::MAX` is clamped.
    fn index(&self, window: usize, component: usize) -> i64 {
        let (elem, place) = (self.vectors.elem(), self.place(&self.vectors, window, component));
        let index = elem.to_i64(self.vectors.buffer().load(elem.width(), place));
        if index < 0 && matches!(elem, Elem::UInt(_)) { i64::MAX } else { index }
    }

    /// The layout of the window that starts at position 0 in the operand, and in the slices.
    fn layouts(&self, operand: &Layout, slices: &Layout) -> [Layout; 2] {
        [(operand, &self.kept), (slices, &self.indexing.window_axes)].map(|(layout, axes)| Layout {
            shape: self.kept.iter().map(|&axis| self.sizes[axis]).collect(),
            strides: axes.iter().map(|&axis| layout.strides[axis]).collect(),
            offset: 0,
        })
    }

    /// Where each window starts in the slices, in order.
    fn places(&self, slices: &Layout) -> Layout {
        let strides = self.batch_axes.iter().map(|&axis| slices.strides[axis]).collect();
        Layout { shape: self.batch().into(), strides, offset: slices.offset }
    }

    /// Where each window would start in the operand if its index vector were zero.
    fn origins(&self, operand: &Layout) -> Layout {
        let mut layout = Layout { offset: operand.offset, ..Layout::splat(self.batch()) };
        for &(own, other) in &self.indexing.batching_axes {
            layout.strides[other - usize::from(other > self.indexing.vector_axis)] =
                operand.strides[own];
        }
        layout
    }

    /// The position in the operand at which each window starts, or [`MISSING`], as i64.
    fn starts(&self, cx: &mut Context, operand: &Layout) -> Result<Buffer, Fault> {
        let mut buffer = cx.allocate_unfilled(Elem::I64, self.batch())?;
        self.locate(cx.isa, operand, &mut |first, starts| {
            buffer.as_mut_slice()[first..][..starts.len()].copy_from_slice(starts);
        })?;
        Ok(buffer)
    }

    /// Computes the start positions a tile at a time. `visit` gets the number of each tile's first
    /// window, and the tile's starts.
    fn locate(
        &self,
        isa: Isa,
        operand: &Layout,
        visit: &mut dyn FnMut(usize, &[i64]),
    ) -> Result<(), Fault> {
        let (batch, is_empty) = (self.batch(), operand.shape.contains(&0));
        if is_empty && self.indexing.out_of_bounds != OutOfBounds::Skip {
            return Err(Fault::Invalid("is out of bounds: the operand has no elements".into()));
        }
        let origins = Walk::new(&self.origins(operand), batch, 0..batch.len());
        let count = element_count(batch) as usize;
        let mut tile = vec![MISSING; count.min(TILE)];
        for first in (0..count).step_by(TILE) {
            let starts = &mut tile[..TILE.min(count - first)];
            if !is_empty && !self.set_starts(isa, operand, &origins, first, starts) {
                origins.gather_with(
                    isa,
                    Data::Positions,
                    operand.offset,
                    first as u64,
                    cast_slice_mut(starts),
                );
                self.move_starts(isa, operand, first, starts)?;
            }
            visit(first, starts);
        }
        Ok(())
    }

    /// The quick way to the starts from `first` on, where each index is one number and many windows
    /// have one origin. Returns false if that is not so, or if an index is undefined or out of bounds.
    fn set_starts(
        &self,
        isa: Isa,
        operand: &Layout,
        origins: &Walk,
        first: usize,
        starts: &mut [i64],
    ) -> bool {
        let has_one = self.indexing.indexed_axes.len() == 1 && self.vectors.poison().is_none();
        let mut is_done = has_one && origins.stride == 0 && origins.run >= 64;
        if is_done {
            origins.runs(first as u64, starts.len(), |offset, run| {
                let (place, origin) = ((first + run.start, 0), Some(operand.offset + offset));
                is_done &= self.advance(isa, operand, place, origin, &mut starts[run]);
            });
        }
        is_done
    }

    /// Calls [`advance`] for one component of the index vectors from `first` on.
    fn advance(
        &self,
        isa: Isa,
        operand: &Layout,
        (first, component): (usize, usize),
        origin: Option<i64>,
        starts: &mut [i64],
    ) -> bool {
        let (axis, elem) = (self.indexing.indexed_axes[component], self.vectors.elem());
        let advance = match elem.width() {
            1 => advance::<u8>,
            2 => advance::<u16>,
            4 => advance::<u32>,
            _ => advance::<u64>,
        };
        let greatest = (operand.shape[axis] - self.sizes[axis]).min(elem.int_range().1 as u64);
        let place = self.place(&self.vectors, first, component) * elem.width();
        advance(
            isa,
            &self.vectors.buffer().bytes()[place..],
            greatest,
            operand.strides[axis],
            origin,
            starts,
        )
    }

    /// Adds the offsets that the indices give to `starts`, which belong to the windows from `first`
    /// on.
    fn move_starts(
        &self,
        isa: Isa,
        operand: &Layout,
        first: usize,
        starts: &mut [i64],
    ) -> Result<(), Fault> {
        let axes = &self.indexing.indexed_axes;
        let mut is_regular = self.vectors.poison().is_none();
        if let Some(poison) = self.vectors.poison() {
            for component in 0..axes.len() {
                let own =
                    &poison.buffer().as_slice::<u32>()[self.place(poison, first, component)..];
                let undefined = starts.iter_mut().zip(own).filter(|(_, origin)| **origin != 0);
                undefined.for_each(|(start, _)| *start = MISSING);
            }
        }
        for (component, &axis) in axes.iter().enumerate() {
            let (greatest, stride) =
                (operand.shape[axis] - self.sizes[axis], operand.strides[axis]);
            is_regular = is_regular && self.advance(isa, operand, (first, component), None, starts);
            if is_regular {
                continue;
            }
            for (at, start) in (first..).zip(&mut *starts).filter(|(_, start)| **start != MISSING) {
                *start = match (self.index(at, component), self.indexing.out_of_bounds) {
                    (index, _) if index as u64 <= greatest => *start + index * stride,
                    (index, OutOfBounds::Clamp) => {
                        *start + index.clamp(0, greatest as i64) * stride
                    }
                    (_, OutOfBounds::Skip) => MISSING,
                    (_, OutOfBounds::Fault) => {
                        let (place, value) = self.describe(at * axes.len() + component);
                        return Err(Fault::Invalid(format!(
                            "is out of bounds: the index at {place:?} is {value}, \
                             and must be from 0 to {greatest}"
                        )));
                    }
                };
            }
        }
        Ok(())
    }

    /// Where a component lies in the indices as they were given, and its value.
    fn describe(&self, component: usize) -> (Shape, i128) {
        let mut place = unravel(component as u64, self.original.shape());
        let value = self.original.elem().to_i128(self.original.get(&place) as u64);
        if let Some(within) = place.pop()
            && self.indexing.vector_axis < self.index_rank
        {
            place.insert(self.indexing.vector_axis, within);
        }
        (place, value)
    }

    /// Copies the windows of `operand` into dense slices. Missing ones stay zero.
    fn read(&self, cx: &mut Context, operand: &Tensor) -> Result<Buffer, Fault> {
        let (width, slices) = (operand.elem().width(), Layout::dense(&self.shape));
        let mut buffer = match self.may_miss() {
            true => cx.allocate(operand.elem(), &self.shape)?,
            false => cx.allocate_unfilled(operand.elem(), &self.shape)?,
        };
        let (source, dest) = (operand.buffer().bytes(), buffer.bytes_mut());
        let ([from, to], places) = (self.layouts(operand.layout(), &slices), self.places(&slices));
        let (len, copier) = (from.count() as usize * width, Copier::new(width, &from, &to));
        // If each window is contiguous on both sides, it is copied as one run of bytes.
        let is_run = from.is_dense() && to.is_dense();
        let mut places = places.positions();
        self.locate(cx.isa, operand.layout(), &mut |first, starts| {
            if len == width {
                by_width!(width, take(source, starts, &mut dest[first * width..]));
            } else if is_run {
                let found = (first..).zip(starts).filter(|(_, start)| **start != MISSING);
                let places = found.map(|(at, &start)| (start as usize * width, at * len));
                copy_runs(len, source, dest, places);
            } else {
                for (&start, place) in starts.iter().zip(&mut places) {
                    if start != MISSING {
                        copier.run(source, dest, (start, place as i64));
                    }
                }
            }
        })?;
        Ok(buffer)
    }

    fn has_single_elements(&self) -> bool {
        self.sizes.iter().all(|&size| size == 1)
    }

    /// Whether a window can be [`MISSING`].
    fn may_miss(&self) -> bool {
        self.original.poison().is_some() || self.indexing.out_of_bounds == OutOfBounds::Skip
    }

    /// The poison mask of the slices that [`Self::read`] gives.
    fn read_poison(&self, cx: &mut Context, operand: &Tensor) -> Result<Tensor, Fault> {
        let mut poison = match operand.poison() {
            Some(poison) => self.read(cx, poison)?,
            None => cx.allocate(Tensor::ORIGIN_ELEM, &self.shape)?,
        };
        let (starts, slices) = (self.starts(cx, operand.layout())?, Layout::dense(&self.shape));
        let [_, window] = self.layouts(operand.layout(), &slices);
        let mut index_poison = self.original.poison().into_iter().flat_map(Tensor::bits);
        for (&start, place) in starts.as_slice::<i64>().iter().zip(self.places(&slices).positions())
        {
            let own =
                index_poison.by_ref().take(self.indexing.indexed_axes.len()).fold(0, merge_origins);
            if start == MISSING {
                let origin = if own != 0 { own as u32 } else { cx.origin.get() };
                window.positions().for_each(|at| poison.as_mut_slice()[place + at] = origin);
            }
        }
        Ok(Tensor::new(Tensor::ORIGIN_ELEM, &self.shape, poison))
    }
}

/// Adds each index times `stride` to its start, or to `origin` if that is given. Returns false, and
/// changes nothing, if any index read as unsigned is above `greatest`.
fn advance<K: Pod + Ord + Into<u64>>(
    isa: Isa,
    indices: &[u8],
    greatest: u64,
    stride: i64,
    origin: Option<i64>,
    starts: &mut [i64],
) -> bool {
    // As arguments, the two slices are known not to overlap, and so the loops are vectorized.
    #[inline(always)]
    fn run<K: Pod + Ord + Into<u64>>(
        indices: &[K],
        greatest: u64,
        stride: i64,
        origin: Option<i64>,
        starts: &mut [i64],
    ) -> bool {
        let (indices, mut top) = (&indices[..starts.len()], K::zeroed());
        for &index in indices {
            top = top.max(index);
        }
        if top.into() > greatest {
            return false;
        }
        match (origin, stride) {
            (Some(origin), 1) => {
                (0..starts.len()).for_each(|at| starts[at] = origin + indices[at].into() as i64)
            }
            _ => {
                for at in 0..starts.len() {
                    let index = indices[at].into() as i64;
                    starts[at] = origin.unwrap_or(starts[at])
                        + if stride == 1 { index } else { index * stride };
                }
            }
        }
        true
    }
    dispatch_wide!(isa, _ => run::<K>(cast_slice(indices), greatest, stride, origin, starts))
}

/// Fills `out` with the elements of `source` at `positions`, but for those that are [`MISSING`].
pub(super) fn take<T: Pod>(source: &[u8], positions: &[i64], out: &mut [u8]) {
    let source: &[T] = cast_slice(source);
    let pick = |slot: &mut T, position: i64| {
        if let Some(&element) = source.get(position as usize) {
            *slot = element;
        }
    };
    // The compiler would not unroll a loop that has a branch.
    let (groups, rest) = cast_slice_mut(out)[..positions.len()].as_chunks_mut::<8>();
    let (whole, last) = positions.as_chunks::<8>();
    for (slots, positions) in groups.iter_mut().zip(whole) {
        (0..8).for_each(|at| pick(&mut slots[at], positions[at]));
    }
    rest.iter_mut().zip(last).for_each(|(slot, &position)| pick(slot, position));
}

/// Runs a [`Kernel::Gather`](crate::Kernel::Gather).
pub fn gather(
    cx: &mut Context,
    operand: &Tensor,
    indices: &Tensor,
    indexing: &Indexing,
    slice_sizes: &[u64],
) -> Result<Tensor, Fault> {
    let extents = indexing.extents(slice_sizes);
    let windows = Windows::new(cx, operand.shape(), indices, indexing, &extents)?;
    if windows.shape.contains(&0) {
        return Ok(Tensor::splat(operand.elem(), &windows.shape, 0));
    }
    cx.charge(element_count(&windows.shape).saturating_add(indices.count().saturating_mul(8)))?;
    windows.check_promises(cx, operand.shape())?;
    let values = Tensor::new(operand.elem(), &windows.shape, windows.read(cx, operand)?);
    let may_have_poison = operand.poison().is_some() || windows.may_miss();
    let poison = may_have_poison.then(|| windows.read_poison(cx, operand)).transpose()?;
    Ok(values.with_poison(poison.filter(|poison| count_undefined(poison) != 0)))
}
