//! Axes, shapes, and the operations that only rearrange elements.

use std::ops::Range;

use ulpwise_tensor::{IndexMap, Shape, element_count};

use crate::{Array, Fault, Result, invalid, limit, require};

/// NumPy's limit.
const MAX_RANK: u64 = 64;
/// The graph has a kernel for each part that an array is split into.
const MAX_PARTS: u64 = 1 << 18;

/// `sizes` as a shape. None may be negative, and the elements must be few enough to count.
pub fn checked_shape<T: Copy + Into<i128>>(sizes: &[T]) -> Result<Shape> {
    limit(sizes.len() as u64, MAX_RANK, "axes")?;
    let mut count = 1i64;
    let size = |&size: &T| {
        let size: i128 = size.into();
        require!(size >= 0, "has the negative size {size}");
        count = (i64::try_from(size).ok().and_then(|size| count.checked_mul(size.max(1))))
            .ok_or_else(|| Fault::Limit("would give more than 2^63 - 1 elements".into()))?;
        Ok(size as u64)
    };
    sizes.iter().map(size).collect()
}

/// The shape to which arrays of both shapes broadcast.
pub fn broadcast_shapes(a: &[u64], b: &[u64]) -> Result<Shape> {
    let (long, short) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    let mut shape = Shape::from_slice(long);
    for (size, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        require!(*size == other || *size == 1 || other == 1, "cannot broadcast {a:?} with {b:?}");
        *size = if other == 1 { *size } else { other };
    }
    checked_shape(&shape)
}

/// `axis` as one of `rank` axes. A negative one counts from the end.
fn axis_of(axis: i64, rank: usize) -> Result<usize> {
    let count = rank as i64;
    require!((-count..count).contains(&axis), "has no axis {axis} in a tensor of rank {rank}");
    Ok(axis.rem_euclid(count) as usize)
}

fn axes_of(axes: &[i64], rank: usize) -> Result<Vec<usize>> {
    let mut found = Vec::new();
    for &axis in axes {
        let axis = axis_of(axis, rank)?;
        require!(!found.contains(&axis), "names axis {axis} twice");
        found.push(axis);
    }
    Ok(found)
}

/// The `parts`, which have one type and rank, joined along `axis`.
pub fn concat(parts: &[Array], axis: i64) -> Result<Array> {
    let first = parts.first().ok_or_else(|| invalid!("needs at least one tensor"))?;
    let axis = first.axis(axis)?;
    for part in parts {
        let is_alike = part.elem() == first.elem() && part.rank() == first.rank();
        require!(is_alike, "cannot join {first} and {part}");
    }
    let vars = Vec::from_iter(parts.iter().map(Array::var));
    first.try_kernel(|graph, _| graph.concat(&vars, axis))
}

/// The `parts`, which have one type and shape, joined along a new axis.
pub fn stack(parts: &[Array], axis: i64) -> Result<Array> {
    let parts = parts.iter().map(|part| part.unsqueeze(&[axis]));
    concat(&parts.collect::<Result<Vec<_>>>()?, axis)
}

impl Array {
    /// One of this array's axes. A negative one counts from the end.
    pub fn axis(&self, axis: i64) -> Result<usize> {
        axis_of(axis, self.rank())
    }

    /// Distinct axes of this array, in the order given.
    pub fn axes(&self, axes: &[i64]) -> Result<Vec<usize>> {
        axes_of(axes, self.rank())
    }

    /// The axes from `first` to the last.
    pub fn axes_from(&self, first: usize) -> Vec<usize> {
        (first..self.rank()).collect()
    }

    pub fn require_rank_at_least(&self, rank: usize) -> Result<()> {
        require!(self.rank() >= rank, "needs an operand of rank {rank} or more, but got {self}");
        Ok(())
    }

    pub fn require_shape(&self, shape: &[u64]) -> Result<()> {
        require!(self.shape() == shape, "needs an operand of sizes {shape:?}, but got {self}");
        Ok(())
    }

    /// Any transpose, broadcast, slice or diagonal.
    pub fn view(&self, map: IndexMap) -> Self {
        self.kernel(|graph, var| graph.view(var, map))
    }

    pub fn reshape(&self, shape: &[u64]) -> Result<Self> {
        let shape = checked_shape(shape)?;
        if *shape == *self.shape() {
            return Ok(self.clone());
        }
        self.try_kernel(|graph, var| graph.reshape(var, &shape))
    }

    /// Like [`Self::reshape`]. One size may be -1, which stands for whatever fits.
    pub fn reshape_inferring(&self, sizes: &[i64]) -> Result<Self> {
        let Some(open) = sizes.iter().position(|&size| size == -1) else {
            return self.reshape(&checked_shape(sizes)?);
        };
        let mut shape = checked_shape(&[&sizes[..open], &[1], &sizes[open + 1..]].concat())?;
        let others = element_count(&shape);
        let fits = others > 0 && self.count().is_multiple_of(others);
        require!(fits, "cannot reshape {self} to {sizes:?}");
        shape[open] = self.count() / others;
        self.reshape(&shape)
    }

    /// Replaces a range of axes by axes of these sizes.
    pub fn reshape_axes(&self, axes: Range<usize>, sizes: &[u64]) -> Result<Self> {
        self.reshape(&[&self.shape()[..axes.start], sizes, &self.shape()[axes.end..]].concat())
    }

    /// Merges a range of axes into one. An empty range makes an axis of size 1.
    pub fn flatten(&self, axes: Range<usize>) -> Result<Self> {
        self.reshape_axes(axes.clone(), &[element_count(&self.shape()[axes])])
    }

    /// The elements in row-major order, with rank 1.
    pub fn ravel(&self) -> Result<Self> {
        self.flatten(0..self.rank())
    }

    /// Cuts an axis into two, the first of which has the size `parts`.
    pub fn split_axis(&self, axis: usize, parts: u64) -> Result<Self> {
        let size = self.size(axis);
        require!(parts > 0 && size.is_multiple_of(parts), "cannot cut {size} into {parts} groups");
        self.reshape_axes(axis..axis + 1, &[parts, size / parts])
    }

    /// Inserts axes of size 1, which are counted in the result.
    pub fn unsqueeze(&self, axes: &[i64]) -> Result<Self> {
        let rank = limit((self.rank() + axes.len()) as u64, MAX_RANK, "axes")?;
        Ok(self.with_unit_axes(&axes_of(axes, rank)?))
    }

    pub(crate) fn with_unit_axes(&self, axes: &[usize]) -> Self {
        let mut shape = Shape::from_elem(1, self.rank() + axes.len());
        let own = Vec::from_iter((0..shape.len()).filter(|axis| !axes.contains(axis)));
        own.iter().zip(self.shape()).for_each(|(&axis, &size)| shape[axis] = size);
        self.view(IndexMap::broadcast(self.shape(), &shape, &own))
    }

    /// Removes axes, which must have the size 1.
    pub fn squeeze(&self, axes: &[usize]) -> Result<Self> {
        require!(
            axes.iter().all(|&axis| self.size(axis) == 1),
            "cannot squeeze {axes:?} of {self}"
        );
        let kept = (0..self.rank()).filter(|axis| !axes.contains(axis));
        self.reshape(&Shape::from_iter(kept.map(|axis| self.size(axis))))
    }

    /// One value, or one for each index of `axis`, arranged to broadcast along that axis of `other`.
    pub fn along(&self, axis: usize, other: &Self) -> Result<Self> {
        if self.count() == 1 {
            return self.reshape(&[]);
        }
        self.require_shape(&[other.size(axis)])?;
        Ok(self.with_unit_axes(&Vec::from_iter(1..other.rank() - axis)))
    }

    /// The index along `axis` of each element, as an i64 array that broadcasts to this one's shape.
    pub fn indices(&self, axis: usize) -> Self {
        let indices = self.canvas().arange(self.size(axis));
        indices.with_unit_axes(&Vec::from_iter(1..self.rank() - axis))
    }

    pub fn broadcast_to(&self, shape: &[u64]) -> Result<Self> {
        if shape == self.shape() {
            return Ok(self.clone());
        }
        let fits = *broadcast_shapes(self.shape(), shape)? == *shape;
        require!(fits, "cannot broadcast {:?} to {shape:?}", self.shape());
        let axes = Vec::from_iter(shape.len() - self.rank()..shape.len());
        Ok(self.view(IndexMap::broadcast(self.shape(), shape, &axes)))
    }

    /// The array whose axis `d` is this one's axis `order[d]`. `order` names each axis once.
    pub fn permute(&self, order: &[usize]) -> Result<Self> {
        require!(order.len() == self.rank(), "cannot reorder the axes of {self} as {order:?}");
        Ok(self.view(IndexMap::transpose(self.shape(), order)))
    }

    /// Moves one axis, and keeps the order of the others.
    pub fn move_axis(&self, from: usize, to: usize) -> Self {
        let mut order = self.axes_from(0);
        order.remove(from);
        order.insert(to, from);
        self.view(IndexMap::transpose(self.shape(), &order))
    }

    /// Swaps the last two axes.
    pub fn transposed(&self) -> Result<Self> {
        self.require_rank_at_least(2)?;
        Ok(self.move_axis(self.rank() - 1, self.rank() - 2))
    }

    pub fn flip(&self, axes: &[usize]) -> Self {
        self.view(IndexMap::reverse(self.shape(), axes))
    }

    /// `count` indices of an axis, `step` apart, from `start` on. They must be in bounds.
    pub fn strided(&self, axis: usize, start: u64, count: u64, step: i64) -> Result<Self> {
        let mut map = IndexMap::identity(self.shape());
        (map.shape[axis], map.start[axis]) = (count, if count == 0 { 0 } else { start as i64 });
        map.steps[axis].2 = if count > 1 { step } else { 1 };
        let last = i128::from(start) + (i128::from(count) - 1) * i128::from(step);
        let fits = start < self.size(axis) && (0..self.size(axis).into()).contains(&last);
        require!(count == 0 || fits, "reaches index {last} along axis {axis} of {self}");
        Ok(self.view(map))
    }

    /// `count` neighbouring indices of an axis, which must be in bounds.
    pub fn narrow(&self, axis: usize, start: u64, count: u64) -> Result<Self> {
        self.strided(axis, start, count, 1)
    }

    /// Fixes the index along an axis, and drops that axis.
    pub fn pick(&self, axis: usize, index: u64) -> Result<Self> {
        require!(index < self.size(axis), "has no index {index} along axis {axis} of {self}");
        Ok(self.view(IndexMap::layer(self.shape(), axis, index)))
    }

    /// `start:end:step` along an axis. A negative bound counts from the end, and bounds are clamped.
    pub fn slice(&self, axis: usize, start: i64, end: i64, step: i64) -> Result<Self> {
        require!(step != 0, "needs a step that is not 0");
        let size = i128::from(self.size(axis));
        let [start, end] = [start, end].map(|at| i128::from(at) + if at < 0 { size } else { 0 });
        let (start, length) = if step > 0 {
            (start.clamp(0, size), end.clamp(0, size) - start.clamp(0, size))
        } else {
            let start = start.max(0).min(size - 1);
            (start, start - end.clamp(-1, size - 1))
        };
        let count = (length.max(0) as u64).div_ceil(step.unsigned_abs());
        self.strided(axis, start.max(0) as u64, count, step)
    }

    /// Cuts the array along `axis` into parts of these sizes.
    pub fn split(&self, axis: usize, sizes: &[i64]) -> Result<Vec<Self>> {
        limit(sizes.len() as u64, MAX_PARTS, "parts")?;
        let total: i128 = sizes.iter().map(|&size| i128::from(size)).sum();
        let fits = total == self.size(axis).into() && sizes.iter().all(|&size| size >= 0);
        require!(fits, "cannot split axis {axis} of {self} into {sizes:?}");
        let mut end = 0;
        let part = |&size: &i64| {
            end += size as u64;
            self.narrow(axis, end - size as u64, size as u64)
        };
        sizes.iter().map(part).collect()
    }

    /// The array repeated `repeats[d]` times along each axis `d`.
    pub fn tile(&self, repeats: &[u64]) -> Result<Self> {
        require!(repeats.len() == self.rank(), "cannot repeat {self} by {repeats:?}");
        checked_shape(&[element_count(repeats), self.count()])?;
        self.try_kernel(|graph, var| graph.tile(var, repeats))
    }

    /// For each element of the last two axes, its column less its row. This is 0 on the diagonal.
    pub fn diagonal_offsets(&self) -> Result<Self> {
        self.require_rank_at_least(2)?;
        Ok(self.indices(self.rank() - 1) - self.indices(self.rank() - 2))
    }

    /// Cuts the array along `axis` into parts of `size` indices. The last may have fewer.
    pub fn chunks(&self, axis: usize, size: u64) -> Result<Vec<Self>> {
        require!(size > 0, "needs parts of at least one element");
        let (whole, count) = (self.size(axis), self.size(axis).div_ceil(size));
        limit(count, MAX_PARTS, "parts")?;
        (0..count)
            .map(|part| self.narrow(axis, part * size, size.min(whole - part * size)))
            .collect()
    }

    /// The slice at each index of `axis`.
    pub fn unstack(&self, axis: usize) -> Result<Vec<Self>> {
        limit(self.size(axis), MAX_PARTS, "parts")?;
        (0..self.size(axis)).map(|index| self.pick(axis, index)).collect()
    }

    /// Each slice along `axis`, `count` times in a row.
    pub fn repeat_each(&self, axis: usize, count: u64) -> Result<Self> {
        let mut shape = Shape::from_slice(self.shape());
        shape.insert(axis + 1, count);
        self.with_unit_axes(&[axis + 1]).broadcast_to(&shape)?.flatten(axis..axis + 2)
    }

    /// The shape, for arithmetic.
    pub fn signed_sizes(&self) -> Vec<i64> {
        self.shape().iter().map(|&size| size as i64).collect()
    }

    /// The row-major position of each element, as an i64 array.
    pub fn positions(&self) -> Result<Self> {
        self.canvas().arange(self.count()).reshape(self.shape())
    }
}
