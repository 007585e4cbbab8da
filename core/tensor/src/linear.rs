//! Integers that are linear in the loop counters, and the accesses that they index.

use crate::{IndexMap, Point, Shape};

/// `base + Σ steps[axis] * i[axis]`, where `i` counts each open loop's iterations from 0. With no
/// steps it is a constant, and then may hold the bits of any kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    pub base: i64,
    /// With no zeros at its end.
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
    /// Whether the loop on `axis` moves the index.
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

    /// The one test of whether a loop's iterations are independent. Different iterations of the loop on
    /// `axis` touch different elements in these accesses of one tensor or memref, if all of them index
    /// one of its axes alike and by that loop alone. This gives the first such axis.
    pub fn separating_axis(accesses: &[&Self], axis: usize) -> Option<usize> {
        accesses[0].0.iter().enumerate().position(|(dim, index)| {
            index.follows_only(axis) && accesses.iter().all(|other| other.0[dim] == *index)
        })
    }
}
