//! Resizing along one axis at a time. Each new element is a weighted sum of a few old ones.

use ulpwise_num::{Elem, Rounding};

use crate::{Array, Result, require};

/// How much an element counts, by its distance from the place that is sampled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    /// Only the nearest element counts, and the one with the even index if two are as near.
    Nearest,
    Linear,
    /// Keys' cubic, with this slope at the distance 1. It is usually -0.75 or -0.5.
    Cubic(f64),
}

impl Filter {
    /// The distance from which the weight is 0.
    pub(crate) fn reach(self) -> i64 {
        if let Self::Cubic(_) = self { 2 } else { 1 }
    }

    /// The weight of an element at each of the `distances`, which are not negative.
    pub(crate) fn weights(self, distances: &Array) -> Array {
        let Self::Cubic(a) = self else { return (1.0 - distances).maximum(0) };
        let near = (distances * (a + 2.0) - (a + 3.0)) * distances.square() + 1;
        let far = (((distances - 5) * distances + 8) * distances - 4) * a;
        near.or_else(&distances.less(1), far.or_else(&distances.less(2), 0))
    }
}

/// How to resize one axis.
pub struct Resampling {
    /// For each new element, the float coordinate that it is sampled at. Old element `i` lies at `i`.
    pub coordinates: Array,
    pub filter: Filter,
    /// At least 1. A greater factor widens the filter, which antialiases.
    pub widening: f64,
    /// Whether places beyond the ends are left out, rather than read as the element at the end.
    pub excludes_outside: bool,
}

impl Array {
    /// Resizes `axis`. Unless the filter is `Nearest`, the elements must be floats.
    pub fn resample(&self, axis: usize, how: &Resampling) -> Result<Self> {
        require!(self.size(axis) > 0, "cannot resize the empty axis {axis} of {self}");
        let last = self.size(axis) as i64 - 1;
        if how.filter == Filter::Nearest {
            let nearest = how.coordinates.round(Rounding::NearestEven);
            return self.take(axis, &nearest.saturate(Elem::I64).clamp(0, last));
        }
        let reach =
            libm::ceil(how.filter.reach() as f64 * how.widening).min(i32::MAX.into()) as i64;
        let centers = how.coordinates.with_unit_axes(&[1]);
        let offsets = self.canvas().arange(2 * reach as u64) + (1 - reach);
        let places = centers.round(Rounding::Down) + offsets.cast(centers.elem());
        let mut weights = how.filter.weights(&((&places - centers).abs() / how.widening));
        let places = places.saturate(Elem::I64);
        if how.excludes_outside {
            weights = weights.or_else(&places.within(0, last), 0);
        }
        if how.excludes_outside || how.widening != 1.0 {
            let sums = weights.sum(&[1], true);
            weights = weights / sums.or_else(&!sums.equal(0), 1);
        }
        let trailing = Vec::from_iter(2..self.rank() - axis + 1);
        let weights = weights.cast(self.elem()).with_unit_axes(&trailing);
        Ok((self.take(axis, &places.clamp(0, last))? * weights).sum(&[axis + 1], false))
    }
}
