//! Integers that are linear in the loop counters, and the accesses that they index.

use crate::{IndexMap, Point, Shape};

/// `base + Σ steps[axis] * i[axis]`, where `i` counts the iterations of each enclosing loop from 0.
/// With no steps it is a constant, and `base` may then hold the bits of any element type.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    pub base: i64,
    /// Trailing zeros are left out, so that equal expressions compare equal.
    pub steps: Point,
}

impl Linear {
    pub fn constant(base: i64) -> Self {
        Self { base, steps: Point::new() }
    }

    pub fn new(base: i64, steps: impl IntoIterator<Item = i64>) -> Self {
        let mut steps = Point::from_iter(steps);
        while steps.last() == Some(&0) {
            steps.pop();
        }
        Self { base, steps }
    }

    pub fn counter(axis: usize, base: i64, step: i64) -> Self {
        Self { base, steps: (0..=axis).map(|at| if at == axis { step } else { 0 }).collect() }
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.steps.is_empty().then_some(self.base)
    }

    pub fn step(&self, axis: usize) -> i64 {
        self.steps.get(axis).copied().unwrap_or(0)
    }

    /// `self + factor * other`, wrapping as 64-bit arithmetic does.
    pub fn plus(&self, factor: i64, other: &Self) -> Self {
        let sum = |a: i64, b: i64| a.wrapping_add(factor.wrapping_mul(b));
        let axes = 0..self.steps.len().max(other.steps.len());
        Self::new(
            sum(self.base, other.base),
            axes.map(|axis| sum(self.step(axis), other.step(axis))),
        )
    }

    fn follows_only(&self, axis: usize) -> bool {
        self.steps.len() == axis + 1 && self.steps[..axis].iter().all(|&step| step == 0)
    }
}

/// The index of the element that an access touches in each iteration of a nest of loops: one
/// [`Linear`] for each axis of the tensor or the memref.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LinearIndex(pub Vec<Linear>);

impl LinearIndex {
    /// Whether the index depends on the loop on `axis`.
    pub fn follows(&self, axis: usize) -> bool {
        self.0.iter().any(|index| index.step(axis) != 0)
    }

    /// The view with one element for each iteration of loops with these trip counts.
    pub fn map(&self, trips: &[u64]) -> IndexMap {
        let steps = self.0.iter().enumerate().flat_map(|(dim, index)| {
            let moving = index.steps.iter().enumerate().filter(|(_, step)| **step != 0);
            moving.map(move |(axis, &step)| (axis, dim, step))
        });
        let start = self.0.iter().map(|index| index.base).collect();
        IndexMap { shape: Shape::from_slice(trips), start, steps: steps.collect() }
    }

    /// Tests whether the iterations of the loop on `axis` are independent, given their accesses to
    /// one tensor or memref. They are if some dimension has the same index in all the accesses, and
    /// that index depends on this loop alone. Returns the first such dimension.
    ///
    /// For example, dimension 0 separates `a[i, j]` and `a[i, 0]` for the loop on `i`, but no
    /// dimension separates `a[i]` and `a[i + 1]`.
    pub fn separating_axis(accesses: &[&Self], axis: usize) -> Option<usize> {
        accesses[0].0.iter().enumerate().position(|(dim, index)| {
            index.follows_only(axis) && accesses.iter().all(|other| other.0[dim] == *index)
        })
    }
}
