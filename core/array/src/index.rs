//! Reading and writing elements at indices that another array holds.
//!
//! Indices are integers of any type, and a negative one counts from the end. It is a fault for one
//! to be out of bounds.

use ulpwise_kernel::{Indexing, Program, Update};
use ulpwise_num::{Elem, Scalar};
use ulpwise_tensor::{IndexMap, Shape, unravel};

use crate::{Array, Fault, Operand, Result, broadcast_shapes, checked_shape, require};

/// What a scatter does to an element that an update lands on. Updates apply in row-major order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combining {
    Replace,
    /// An operation on the element and the update, such as `Add`.
    With(Scalar),
}

impl Combining {
    /// Adds, which for booleans is their `or`.
    pub fn adding(elem: Elem) -> Self {
        Self::With(if elem == Elem::BOOL { Scalar::Or } else { Scalar::Add })
    }
}

impl Array {
    /// The row-major positions at which the [value](Self::value) is not zero.
    pub fn nonzero_positions(&self) -> Result<Vec<i64>> {
        let found = (0..).zip(self.to_floats()?).filter(|&(_, value)| value != 0.0);
        Ok(found.map(|(position, _)| position).collect())
    }

    /// The indices at which the [value](Self::value) is not zero, with a row for each axis.
    pub fn nonzero(&self) -> Result<Self> {
        let positions = self.nonzero_positions()?;
        let count = positions.len() as u64;
        self.canvas().table(Elem::I64, &[self.rank() as u64, count], &|at| {
            unravel(positions[(at % count) as usize] as u64, self.shape())[(at / count) as usize]
                as f64
        })
    }

    /// The elements, in one row, at which the [value](Self::value) of `mask` is not zero. The two
    /// arrays broadcast.
    pub fn masked(&self, mask: &Self) -> Result<Self> {
        let shape = broadcast_shapes(self.shape(), mask.shape())?;
        let axes = Vec::from_iter(shape.len() - mask.rank()..shape.len());
        let spread = mask.value()?.view(&IndexMap::broadcast(mask.shape(), &shape, &axes));
        let positions = self.canvas().constant(spread).nonzero_positions()?;
        self.broadcast_to(&shape)?.ravel()?.take(0, &self.canvas().ints(&positions))
    }

    /// These indices as i64, with `sizes` added to the negative ones that are in bounds.
    pub fn unsigned_indices(&self, sizes: impl Operand) -> Result<Self> {
        require!(self.elem().is_int(), "needs integers as indices, but got {self}");
        let indices = self.cast(Elem::I64);
        let sizes = sizes.beside(&indices);
        Ok((&indices + &sizes).or_else(&indices.within(-&sizes, -1), &indices))
    }

    /// NumPy's `take`: the axes of `indices` replace `axis`.
    pub fn take(&self, axis: usize, indices: &Self) -> Result<Self> {
        let indexing = Indexing {
            window_axes: (0..axis)
                .chain((axis..self.rank() - 1).map(|it| it + indices.rank()))
                .collect(),
            collapsed_axes: vec![axis],
            indexed_axes: vec![axis],
            vector_axis: indices.rank(),
            ..Indexing::default()
        };
        let shape = [&self.shape()[..axis], indices.shape(), &self.shape()[axis + 1..]].concat();
        self.gather(&indices.unsigned_indices(self.size(axis) as i64)?, &indexing, &shape)
    }

    /// For each of `indices`, which has this array's rank, the element whose index along `axis` it
    /// is, and whose other indices are its own. This is PyTorch's `gather`.
    pub fn take_along(&self, axis: usize, indices: &Self) -> Result<Self> {
        let (part, indexing) = self.elementwise_indexing(axis, indices)?;
        part.gather(&indices.unsigned_indices(self.size(axis) as i64)?, &indexing, indices.shape())
    }

    /// The reverse of [`Self::take_along`]: writes `updates`, which has the shape of `indices`.
    pub fn put_along(
        &self,
        axis: usize,
        indices: &Self,
        updates: &Self,
        how: Combining,
    ) -> Result<Self> {
        let (part, indexing) = self.elementwise_indexing(axis, indices)?;
        updates.require_shape(indices.shape())?;
        let indices = indices.unsigned_indices(self.size(axis) as i64)?;
        let written = part.scatter(&indices, &indexing, updates, how)?;
        if part.shape() == self.shape() {
            return Ok(written);
        }
        let (map, written) = (IndexMap::identity(part.shape()), written.var());
        Ok(self.kernel(|graph, whole| graph.insert(whole, map, &written)))
    }

    /// The part of the array that `indices` can reach, and the indexing of single elements in it.
    fn elementwise_indexing(&self, axis: usize, indices: &Self) -> Result<(Self, Indexing)> {
        require!(indices.rank() == self.rank(), "cannot index {self} with {indices}");
        let others = (0..self.rank()).filter(|&other| other != axis);
        let mut part = self.clone();
        for other in others.clone().filter(|&other| indices.size(other) != self.size(other)) {
            part = part.narrow(other, 0, indices.size(other))?;
        }
        let indexing = Indexing {
            collapsed_axes: vec![axis],
            batching_axes: others.map(|other| (other, other)).collect(),
            indexed_axes: vec![axis],
            vector_axis: self.rank(),
            ..Indexing::default()
        };
        Ok((part, indexing))
    }

    /// The slices that the index vectors along the last axis of `vectors` select. The first `batch`
    /// axes of both arrays correspond, and a vector indexes the axes after those.
    pub fn take_slices(&self, vectors: &Self, batch: usize) -> Result<Self> {
        let (vectors, indexing, shape) = self.slice_indexing(vectors, batch)?;
        self.gather(&vectors, &indexing, &shape)
    }

    /// The reverse of [`Self::take_slices`], with no batch axes.
    pub fn put_slices(&self, vectors: &Self, updates: &Self, how: Combining) -> Result<Self> {
        let (vectors, indexing, shape) = self.slice_indexing(vectors, 0)?;
        updates.require_shape(&shape)?;
        self.scatter(&vectors, &indexing, updates, how)
    }

    /// The vectors with no negative index, their indexing, and the shape of the slices.
    fn slice_indexing(&self, vectors: &Self, batch: usize) -> Result<(Self, Indexing, Vec<u64>)> {
        let last = vectors.axis(-1)?;
        let end = (batch as u64).saturating_add(vectors.size(last));
        let fits = batch <= last && end <= self.rank() as u64;
        require!(
            fits && self.shape()[..batch] == vectors.shape()[..batch],
            "cannot index {self} with the vectors in {vectors}"
        );
        let indexed = batch..end as usize;
        let sizes = Vec::from_iter(indexed.clone().map(|axis| self.size(axis) as i64));
        let shape = [&vectors.shape()[..last], &self.shape()[indexed.end..]].concat();
        let indexing = Indexing {
            window_axes: (last..shape.len()).collect(),
            collapsed_axes: indexed.clone().collect(),
            batching_axes: (0..batch).map(|axis| (axis, axis)).collect(),
            indexed_axes: indexed.collect(),
            vector_axis: last,
            ..Indexing::default()
        };
        Ok((vectors.unsigned_indices(self.canvas().ints(&sizes))?, indexing, shape))
    }

    fn gather(&self, indices: &Self, indexing: &Indexing, shape: &[u64]) -> Result<Self> {
        if checked_shape(shape)?.contains(&0) {
            return self.canvas().zeros(self.elem(), shape);
        }
        require!(self.count() > 0, "cannot take elements of the empty {self}");
        let mut sizes = Shape::from_elem(1, self.rank());
        indexing.kept_axes(self.rank()).into_iter().for_each(|axis| sizes[axis] = self.size(axis));
        let indices = indices.var();
        Ok(self.kernel(|graph, var| graph.gather(var, &indices, indexing, &sizes)))
    }

    fn scatter(
        &self,
        indices: &Self,
        indexing: &Indexing,
        updates: &Self,
        how: Combining,
    ) -> Result<Self> {
        require!(updates.elem() == self.elem(), "cannot write {updates} into {self}");
        if updates.count() == 0 {
            return Ok(self.clone());
        }
        require!(self.count() > 0, "cannot write into the empty {self}");
        let mut program = Program::default();
        let [old, new] = [0, 1].map(|number| program.input(number, self.elem()));
        let result = match how {
            Combining::Replace => new,
            Combining::With(op) => program.apply(op, &[old, new]),
        };
        if program.first_unsupported().is_some() {
            return Err(Fault::Unsupported(format!("cannot be evaluated on {}", self.elem())));
        }
        let update = Update::With(program.returning(&[result]));
        let (indices, updates) = (indices.var(), [updates.var()]);
        Ok(self.kernel(|graph, var| {
            graph
                .scatter([std::slice::from_ref(var), &updates], &indices, indexing, update, &[])
                .remove(0)
        }))
    }
}
