//! Integers that are linear in the loop counters, and the memory accesses that they index.

use ulpwise_ir::ValueId;
use ulpwise_tensor::{IndexMap, Point, Shape};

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
        let mut steps: Point = axes.map(|axis| sum(self.step(axis), other.step(axis))).collect();
        while steps.last() == Some(&0) {
            steps.pop();
        }
        Self { base: sum(self.base, other.base), steps }
    }

    fn follows_only(&self, axis: usize) -> bool {
        self.steps.len() == axis + 1 && self.steps[..axis].iter().all(|&step| step == 0)
    }
}

/// One load or store, over all the iterations of the loops around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Access {
    pub memory: ValueId,
    pub indices: Vec<Linear>,
}

impl Access {
    pub fn follows(&self, axis: usize) -> bool {
        self.indices.iter().any(|index| index.step(axis) != 0)
    }

    /// The view with one element for each iteration of loops with these trip counts.
    pub fn map(&self, trips: &[u64]) -> IndexMap {
        let steps = self.indices.iter().enumerate().flat_map(|(dim, index)| {
            index
                .steps
                .iter()
                .enumerate()
                .filter(|(_, step)| **step != 0)
                .map(move |(axis, &step)| (axis, dim, step))
        });
        let start = self.indices.iter().map(|index| index.base).collect();
        IndexMap { shape: Shape::from_slice(trips), start, steps: steps.collect() }
    }
}

/// Whether different iterations of the loop on `axis` touch different elements in these accesses of
/// one memref: all must index one of its dims alike, and by that loop alone.
pub fn separates(accesses: &[&Access], axis: usize) -> bool {
    accesses[0].indices.iter().enumerate().any(|(dim, index)| {
        index.follows_only(axis) && accesses.iter().all(|other| other.indices[dim] == *index)
    })
}
