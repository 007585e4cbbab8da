//! Reads and writes windows of a tensor at indices that another tensor holds.

mod scatter;
#[cfg(test)]
mod tests;

use bytemuck::{Pod, cast_slice_mut};
pub use scatter::{Landings, Update, scatter};

use super::map::walk::{Data, Walk, by_width};
use super::movement::{Copier, count_undefined};
use super::{Context, Fault, convert, dense};
use crate::kernel::shadow;
use crate::num::Elem;
use crate::tensor::{Buffer, IndexMap, Layout, Shape, Tensor, element_count, unravel};

/// What to do with a window that does not lie within the operand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OutOfBounds {
    /// Move it until it does, as StableHLO's gather.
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
    /// `(operand axis, indices axis)`: the two are walked together.
    pub batching_axes: Vec<(usize, usize)>,
    /// The operand's axis for each component of an index vector.
    pub indexed_axes: Vec<usize>,
    /// The axis of the indices along which a vector lies, or their rank if each is a scalar.
    pub vector_axis: usize,
    pub out_of_bounds: OutOfBounds,
}

/// Stands for the start of a window that is out of bounds, or whose index is undefined.
const MISSING: i64 = -1;

/// Where the windows of one call lie.
struct Windows<'a> {
    indexing: &'a Indexing,
    /// The indices in their own kind, and as dense i64, both with the vector axis last.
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
}

impl<'a> Windows<'a> {
    /// `extents` has a window's size along each of the slices' window axes.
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
        let mut shape = map.shape;
        let components = shape.pop();
        let mut sizes: Shape = operand.iter().map(|_| 1).collect();
        for ((&axis, &place), &size) in kept.iter().zip(&indexing.window_axes).zip(extents) {
            sizes[axis] = size;
            shape.insert(place, size);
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
        let vectors = convert(cx, &original.clone().with_tags(None), Elem::I64)?;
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

    /// The shape that counts the windows.
    fn batch(&self) -> &[u64] {
        &self.original.shape()[..self.batch_axes.len()]
    }

    /// The components of all index vectors, in order.
    fn components(&self) -> &[i64] {
        self.vectors.dense_bytes().map_or(&[], bytemuck::cast_slice)
    }

    /// The index that a component stands for. An unsigned one may be too great for an i64.
    fn index(&self, component: i64) -> i64 {
        if component < 0 && matches!(self.original.elem(), Elem::UInt(_)) {
            i64::MAX
        } else {
            component
        }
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
        let (batch, axes) = (self.batch(), &self.indexing.indexed_axes);
        let mut buffer = cx.allocate_unfilled(Elem::I64, batch)?;
        let origins = Walk::new(&self.origins(operand), batch, 0..batch.len());
        origins.gather(Data::Positions, operand.offset, 0, buffer.bytes_mut());
        let starts = buffer.as_mut_slice::<i64>();
        if let Some(tags) = self.original.tags() {
            let undefined = tags.bits().enumerate().filter(|&(_, tag)| tag != 0);
            undefined.for_each(|(at, _)| starts[at / axes.len()] = MISSING);
        }
        let policy = self.indexing.out_of_bounds;
        if operand.shape.contains(&0) {
            starts.fill(MISSING);
            return match policy {
                OutOfBounds::Skip => Ok(buffer),
                _ => Err(Fault::Invalid("is out of bounds: the operand has no elements".into())),
            };
        }
        for (component, &axis) in axes.iter().enumerate() {
            let greatest = (operand.shape[axis] - self.sizes[axis]) as i64;
            let (stride, values) = (operand.strides[axis], &self.components()[component..]);
            for (at, (start, values)) in
                starts.iter_mut().zip(values.chunks(axes.len())).enumerate()
            {
                *start = match (values[0], policy) {
                    _ if *start == MISSING => MISSING,
                    (index, _) if index as u64 <= greatest as u64 => *start + index * stride,
                    (index, OutOfBounds::Clamp) => {
                        *start + self.index(index).clamp(0, greatest) * stride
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
        Ok(buffer)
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
        let mut buffer = cx.allocate(operand.elem(), &self.shape)?;
        let starts = self.starts(cx, operand.layout())?;
        let [from, to] = self.layouts(operand.layout(), &slices);
        if from.count() == 1 {
            by_width!(width, take(operand.buffer().bytes(), starts.as_slice(), buffer.bytes_mut()));
            return Ok(buffer);
        }
        let copier = Copier::new(width, &from, &to);
        for (&start, place) in starts.as_slice::<i64>().iter().zip(self.places(&slices).positions())
        {
            if start != MISSING {
                copier.run(operand.buffer().bytes(), buffer.bytes_mut(), (start, place as i64));
            }
        }
        Ok(buffer)
    }

    /// The tags of the slices that [`Self::read`] gives.
    fn read_tags(&self, cx: &mut Context, operand: &Tensor) -> Result<Tensor, Fault> {
        let mut tags = match operand.tags() {
            Some(tags) => self.read(cx, tags)?,
            None => cx.allocate(Tensor::TAG, &self.shape)?,
        };
        let (starts, slices) = (self.starts(cx, operand.layout())?, Layout::dense(&self.shape));
        let [_, window] = self.layouts(operand.layout(), &slices);
        let mut index_tags = self.original.tags().into_iter().flat_map(Tensor::bits);
        for (&start, place) in starts.as_slice::<i64>().iter().zip(self.places(&slices).positions())
        {
            let own = index_tags.by_ref().take(self.indexing.indexed_axes.len()).max().unwrap_or(0);
            if start == MISSING {
                let tag = if own != 0 { own as u32 } else { cx.origin.get() };
                window.positions().for_each(|at| tags.as_mut_slice()[place + at] = tag);
            }
        }
        Ok(Tensor::new(Tensor::TAG, &self.shape, tags))
    }
}

/// Fills `out` with the elements of `source` at `positions`, but for those that are [`MISSING`].
pub(super) fn take<T: Pod>(source: &[u8], positions: &[i64], out: &mut [u8]) {
    let source: &[T] = bytemuck::cast_slice(source);
    for (slot, &position) in cast_slice_mut(out).iter_mut().zip(positions) {
        if let Some(&element) = source.get(position as usize) {
            *slot = element;
        }
    }
}

/// The windows of `operand` that start at the vectors in `indices`, as StableHLO's `gather`.
///
/// `slice_sizes` has a window's size along each axis of the operand. The indices are integers of any
/// kind, and a window is undefined if its index is. It is a fault if the sizes do not fit.
///
/// TOSA's `gather` of `[N, K, C]` by `[N, W]` has window axes `[2]`, collapsed and indexed axes
/// `[1]`, batching axes `[(0, 0)]`, vector axis 2 and slice sizes `[1, 1, C]`.
pub fn gather(
    cx: &mut Context,
    operand: &Tensor,
    indices: &Tensor,
    indexing: &Indexing,
    slice_sizes: &[u64],
) -> Result<Tensor, Fault> {
    if operand.twin().is_some() {
        return shadow::movement::alike(cx, operand, |cx, operand| {
            gather(cx, operand, indices, indexing, slice_sizes)
        });
    }
    let extents: Shape =
        indexing.kept_axes(operand.rank()).iter().map(|&axis| slice_sizes[axis]).collect();
    let windows = Windows::new(cx, operand.shape(), indices, indexing, &extents)?;
    if windows.shape.contains(&0) {
        return Ok(Tensor::splat(operand.elem(), &windows.shape, 0));
    }
    cx.charge(element_count(&windows.shape).saturating_add(indices.count().saturating_mul(8)))?;
    let values = Tensor::new(operand.elem(), &windows.shape, windows.read(cx, operand)?);
    let may_have_tags = operand.tags().is_some()
        || indices.tags().is_some()
        || indexing.out_of_bounds == OutOfBounds::Skip;
    let tags = may_have_tags.then(|| windows.read_tags(cx, operand)).transpose()?;
    Ok(values.with_tags(tags.filter(|tags| count_undefined(tags) != 0)))
}
