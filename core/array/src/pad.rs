//! Padding.

use ulpwise_kernel::Padding;

use crate::{Array, Result, checked_shape, require};

/// What lies beyond the ends of an axis. The examples extend `a b c` to the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    /// `a a | a b c`
    Edge,
    /// `c b | a b c`
    Reflect,
    /// `b c | a b c`
    Wrap,
}

impl Border {
    /// For each of the i64 `indices`, the index that it stands for on an axis of `size` elements.
    pub fn fold(self, indices: &Array, size: u64) -> Array {
        let last = size as i64 - 1;
        match self {
            Self::Wrap => indices.modulo(size as i64),
            Self::Reflect if last > 0 => {
                -(indices.modulo(last.saturating_mul(2)) - last).abs() + last
            }
            _ => indices.clamp(0, last),
        }
    }
}

impl Array {
    /// Puts `[before, after]` copies of `value` at the ends of each axis. A negative count removes
    /// elements.
    pub fn pad(&self, counts: &[[i64; 2]], value: &Self) -> Result<Self> {
        require!(
            value.count() == 1 && value.elem() == self.elem(),
            "cannot pad {self} with {value}"
        );
        checked_shape(&self.padded_sizes(counts)?)?;
        if counts.iter().all(|&count| count == [0, 0]) {
            return Ok(self.clone());
        }
        let padding = counts.iter().map(|&[low, high]| Padding { low, high, interior: 0 });
        let (padding, value) = (Vec::from_iter(padding), value.var());
        self.try_kernel(|graph, var| graph.pad(var, &value, &padding))
    }

    /// Like [`Self::pad`], with elements of the array itself. Those that a negative count removes
    /// are removed first.
    pub fn extend(&self, counts: &[[i64; 2]], border: Border) -> Result<Self> {
        let shape = checked_shape(&self.padded_sizes(counts)?)?;
        let cuts = Vec::from_iter(counts.iter().map(|count| count.map(|count| count.min(0))));
        let mut result = self.pad(&cuts, &self.canvas().int(self.elem(), 0))?;
        for (axis, &[before, after]) in counts.iter().enumerate() {
            if before > 0 || after > 0 {
                require!(result.size(axis) > 0, "cannot extend the empty axis {axis}");
                let indices = self.canvas().arange(shape[axis]) - before.max(0);
                result = result.take(axis, &border.fold(&indices, result.size(axis)))?;
            }
        }
        Ok(result)
    }

    fn padded_sizes(&self, counts: &[[i64; 2]]) -> Result<Vec<i128>> {
        require!(counts.len() == self.rank(), "cannot pad {self} by {counts:?}");
        let size = |(&[low, high], &size): (&[i64; 2], &u64)| {
            Padding { low, high, interior: 0 }.padded(size)
        };
        Ok(counts.iter().zip(self.shape()).map(size).collect())
    }
}
