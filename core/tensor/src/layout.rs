//! Where each index of a view lies in its buffer.

use smallvec::{SmallVec, smallvec};

/// Sizes are 64 bits on every host, so a splat that is too large to expand behaves alike on all.
pub type Shape = SmallVec<[u64; INLINE_RANK]>;

/// A signed number for each axis: an index that may be out of bounds, or strides.
pub type Point = SmallVec<[i64; INLINE_RANK]>;

/// The rank up to which a shape needs no allocation. With more, a `Tensor` would be so large that
/// moving it would call `memcpy`.
const INLINE_RANK: usize = 4;

/// Copies a slice. A short one is copied with a fixed number of moves, without a call or a loop.
#[inline]
fn copied<T: Copy + Default>(items: &[T]) -> SmallVec<[T; INLINE_RANK]> {
    if items.len() > INLINE_RANK {
        return SmallVec::from_slice(items);
    }
    let padded = std::array::from_fn(|at| items.get(at).copied().unwrap_or_default());
    SmallVec::from_buf_and_len(padded, items.len())
}

/// The number of elements in `shape`, saturated at `u64::MAX`.
pub fn element_count(shape: &[u64]) -> u64 {
    shape.iter().fold(1, |count, &size| count.saturating_mul(size))
}

/// The index of the element that comes at `position` in row-major order.
pub fn unravel(mut position: u64, shape: &[u64]) -> Shape {
    let mut index = Shape::from_slice(shape);
    for size in index.iter_mut().rev() {
        (position, *size) = (position / (*size).max(1), position % (*size).max(1));
    }
    index
}

/// An element lies at `offset + Σ index[d] * strides[d]`, counted in elements.
#[derive(Debug, PartialEq, Eq)]
pub struct Layout {
    pub shape: Shape,
    pub strides: Point,
    pub offset: i64,
}

impl Clone for Layout {
    fn clone(&self) -> Self {
        Self { shape: copied(&self.shape), strides: copied(&self.strides), offset: self.offset }
    }
}

/// A linear map from the indices of a new view to the indices of its source.
///
/// This one form covers transposes, broadcasts, slices, reversals, diagonals and sliding windows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IndexMap {
    /// The new view's shape.
    pub shape: Shape,
    /// The source index of the new view's first element.
    pub start: Point,
    /// Each entry `(new axis, source axis, step)` says that adding 1 to the index on the new axis
    /// adds `step` to the index on the source axis.
    pub steps: SmallVec<[(usize, usize, i64); 6]>,
}

impl IndexMap {
    /// The view that changes nothing.
    pub fn identity(source: &[u64]) -> Self {
        Self::reverse(source, &[])
    }

    /// New axis `d` is the source's axis `permutation[d]`.
    pub fn transpose(source: &[u64], permutation: &[usize]) -> Self {
        Self {
            shape: permutation.iter().map(|&axis| source[axis]).collect(),
            start: smallvec![0; source.len()],
            steps: permutation.iter().enumerate().map(|(new, &old)| (new, old, 1)).collect(),
        }
    }

    /// The source's axis `d` becomes axis `axes[d]` of `shape`, and is repeated if its size is 1.
    pub fn broadcast(source: &[u64], shape: &[u64], axes: &[usize]) -> Self {
        let steps =
            axes.iter().enumerate().map(|(old, &new)| (new, old, (source[old] != 1).into()));
        Self { shape: shape.into(), start: smallvec![0; source.len()], steps: steps.collect() }
    }

    pub fn slice(start: &[i64], sizes: &[u64], steps: &[i64]) -> Self {
        let steps = steps.iter().enumerate().map(|(axis, &step)| (axis, axis, step));
        Self { shape: sizes.into(), start: start.into(), steps: steps.collect() }
    }

    /// Fixes the index on `axis` to `at` and drops that axis, like `source[:, at, :]` in NumPy.
    pub fn layer(source: &[u64], axis: usize, at: u64) -> Self {
        let others = Vec::from_iter((0..source.len()).filter(|&other| other != axis));
        let mut map = Self::transpose(source, &others);
        map.start[axis] = at as i64;
        map
    }

    /// A block of the given shape that spans the last axes of a source of rank `rank`. It begins at
    /// `start`, which is padded with zeros.
    pub fn block(rank: usize, start: &[i64], shape: &[u64]) -> Self {
        let axes = (0..shape.len()).rev().zip((0..rank).rev());
        Self {
            shape: shape.into(),
            start: (0..rank).map(|axis| start.get(axis).copied().unwrap_or(0)).collect(),
            steps: axes.map(|(new, source)| (new, source, 1)).collect(),
        }
    }

    pub fn reverse(source: &[u64], axes: &[usize]) -> Self {
        let (mut start, mut steps) = (vec![0; source.len()], vec![1; source.len()]);
        for &axis in axes {
            (start[axis], steps[axis]) = (source[axis] as i64 - 1, -1);
        }
        Self::slice(&start, source, &steps)
    }

    /// The index in the source of the view's element at `index`.
    pub fn source_index(&self, index: &[u64]) -> Shape {
        let mut source = self.start.clone();
        for &(new, old, step) in &self.steps {
            source[old] += index[new] as i64 * step;
        }
        source.iter().map(|&at| at as u64).collect()
    }

    /// Checks the view against the shape `source`. Returns the first source axis on which it goes
    /// out of bounds, with the index that it reaches there.
    pub fn overrun(&self, source: &[u64]) -> Option<(usize, i128)> {
        if self.shape.contains(&0) {
            return None;
        }
        source.iter().enumerate().find_map(|(axis, &size)| {
            let start = i128::from(self.start[axis]);
            let (mut low, mut high) = (start, start);
            for &(new, _, step) in self.steps.iter().filter(|step| step.1 == axis) {
                let reach = i128::from(self.shape[new] - 1) * i128::from(step);
                let end = if reach < 0 { &mut low } else { &mut high };
                *end = end.saturating_add(reach);
            }
            [low, high]
                .into_iter()
                .find(|&end| end < 0 || end >= size.into())
                .map(|end| (axis, end))
        })
    }
}

impl Layout {
    /// Row-major order with no gaps.
    pub fn dense(shape: &[u64]) -> Self {
        let mut layout = Self::splat(shape);
        let mut stride = 1i64;
        for (slot, &size) in layout.strides.iter_mut().zip(shape).rev() {
            *slot = stride;
            stride = stride.wrapping_mul(size as i64);
        }
        layout
    }

    /// The layout in which every index refers to the buffer's first element.
    pub fn splat(shape: &[u64]) -> Self {
        let strides = match shape.len() {
            rank @ ..=INLINE_RANK => SmallVec::from_buf_and_len([0; INLINE_RANK], rank),
            rank => smallvec![0; rank],
        };
        Self { shape: copied(shape), strides, offset: 0 }
    }

    pub fn count(&self) -> u64 {
        element_count(&self.shape)
    }

    /// Whether the elements follow one another in row-major order, from the offset on.
    pub fn is_dense(&self) -> bool {
        let mut expected = 1i64;
        self.shape.contains(&0)
            || self.shape.iter().zip(&self.strides).rev().all(|(&size, &stride)| {
                let fits = size == 1 || stride == expected;
                expected = expected.wrapping_mul(size as i64);
                fits
            })
    }

    /// Whether the view is not empty and every index refers to the same element of the buffer.
    pub fn is_splat(&self) -> bool {
        self.shape
            .iter()
            .zip(&self.strides)
            .all(|(&size, &stride)| size == 1 || size > 1 && stride == 0)
    }

    /// Whether different indices are sure to be different elements of the buffer.
    pub fn is_one_to_one(&self) -> bool {
        let axes = self.strides.iter().map(|stride| stride.unsigned_abs()).zip(&self.shape);
        let mut axes: Vec<_> = axes.filter(|(_, size)| **size > 1).collect();
        axes.sort();
        let next = |reach: u64, &(stride, size): &(u64, &u64)| {
            (stride > reach).then(|| reach.saturating_add(stride.saturating_mul(size - 1)))
        };
        axes.iter().try_fold(0, next).is_some()
    }

    /// The position in the buffer of an index that is in bounds.
    #[inline]
    pub fn position(&self, index: &[u64]) -> usize {
        let steps =
            index.iter().zip(&self.strides).map(|(&at, stride)| stride.wrapping_mul(at as i64));
        steps.fold(self.offset, i64::wrapping_add) as usize
    }

    /// The position of every element, in row-major order.
    pub fn positions(&self) -> impl Iterator<Item = usize> + '_ {
        let mut index: Shape = smallvec![0; self.shape.len()];
        let mut position = self.offset;
        (0..self.count()).map(move |_| {
            let current = position as usize;
            for ((at, &size), &stride) in index.iter_mut().zip(&self.shape).zip(&self.strides).rev()
            {
                *at += 1;
                position = position.wrapping_add(stride);
                if *at < size {
                    break;
                }
                *at = 0;
                position = position.wrapping_sub(stride.wrapping_mul(size as i64));
            }
            current
        })
    }

    /// The layout of a view of this one. The caller knows that the map stays in bounds.
    pub fn view(&self, map: &IndexMap) -> Self {
        let mut layout = Self::splat(&map.shape);
        for &(new, old, step) in &map.steps {
            layout.strides[new] =
                layout.strides[new].wrapping_add(self.strides[old].wrapping_mul(step));
        }
        let starts =
            map.start.iter().zip(&self.strides).map(|(at, &stride)| at.wrapping_mul(stride));
        layout.offset = starts.fold(self.offset, i64::wrapping_add);
        layout
    }

    /// The layout of the same elements, in the same order, under a `shape` with as many elements.
    /// Returns `None` if no strides can express that, so that a reshape must copy.
    pub fn reshape(&self, shape: &[u64]) -> Option<Self> {
        if self.is_dense() {
            return Some(Self { offset: self.offset, ..Self::dense(shape) });
        }
        let mut layout = Self { offset: self.offset, ..Self::splat(shape) };
        let mut old = self.shape.iter().zip(&self.strides).rev().filter(|(size, _)| **size != 1);
        // Working from the last axis, `run` counts the source elements, `stride` apart, that have
        // not yet been assigned to a new axis.
        let (mut run, mut stride) = (1u64, 0i64);
        for (slot, &size) in layout.strides.iter_mut().zip(shape).rev() {
            while size != 0 && !run.is_multiple_of(size) {
                let (&next_size, &next_stride) = old.next()?;
                if run == 1 {
                    stride = next_stride;
                } else if next_stride != stride.wrapping_mul(run as i64) {
                    return None;
                }
                run = run.saturating_mul(next_size);
            }
            *slot = stride;
            (run, stride) = (run.checked_div(size)?, stride.wrapping_mul(size as i64));
        }
        Some(layout)
    }
}
