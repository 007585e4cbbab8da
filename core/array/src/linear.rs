//! Matrix products and determinants.

use ulpwise_kernel::Contraction;
use ulpwise_num::Elem;

use crate::{Array, Result, broadcast_shapes, checked_shape, limit, require};

/// A determinant's graph has a few kernels for each row.
const MAX_ROWS: u64 = 1 << 12;

impl Array {
    /// NumPy's `matmul`: the axes before the last two broadcast, and a vector acts as one row on
    /// the left or one column on the right.
    pub fn matmul(&self, other: &Self) -> Result<Self> {
        self.matmul_in(other, self.elem())
    }

    /// Like [`Self::matmul`], with the products and the sums in the type `sums`.
    pub fn matmul_in(&self, other: &Self, sums: Elem) -> Result<Self> {
        let is_possible = self.elem() == other.elem() && self.rank() > 0 && other.rank() > 0;
        let inner = other.rank().saturating_sub(2);
        require!(
            is_possible && self.size(self.rank() - 1) == other.size(inner),
            "cannot multiply {self} by {other}"
        );
        let (mut left, mut right, mut axes) = (self.clone(), other.clone(), Contraction::default());
        if self.rank() > 1 && other.rank() > 2 {
            let (own, matrix) = self.shape().split_at(self.rank() - 2);
            let batch = broadcast_shapes(own, &other.shape()[..inner])?;
            left = self.broadcast_to(&[&batch, matrix].concat())?;
            right = other.broadcast_to(&[&batch, &other.shape()[inner..]].concat())?;
            axes.batch = (0..batch.len()).map(|axis| (axis, axis)).collect();
        }
        checked_shape(&[left.count(), right.size(right.rank() - 1)])?;
        axes.contracting.push((left.rank() - 1, right.rank().saturating_sub(2)));
        let right = right.var();
        left.try_kernel(|graph, left| {
            graph.contract(
                [left, &right],
                &axes,
                None,
                &self.canvas().accumulator(sums, [left, &right])?,
            )
        })
    }

    /// The determinant of each matrix, by Gaussian elimination with partial pivoting.
    pub fn determinant(&self) -> Result<Self> {
        self.require_rank_at_least(2)?;
        let (rows, columns) = (self.rank() - 2, self.rank() - 1);
        require!(self.size(rows) == self.size(columns), "needs square matrices, but got {self}");
        limit(self.size(rows), MAX_ROWS, "rows")?;
        let mut product = self
            .canvas()
            .int(self.elem(), 1)
            .broadcast_to(&[&self.shape()[..rows], &[1, 1]].concat())?;
        let mut rest = self.clone();
        for left in (0..self.size(rows)).rev() {
            // The row with the greatest first element changes places with the first row.
            let best = rest.narrow(columns, 0, 1)?.abs().arg_max(rows, true)?;
            let row = rest.indices(rows);
            let order = best.or_else(&row.equal(0), row.or_else(&!row.equal(&best), 0));
            let swapped = rest.take_along(rows, &order.broadcast_to(rest.shape())?)?;
            let (top, below) = (swapped.narrow(rows, 0, 1)?, swapped.narrow(rows, 1, left)?);
            let pivot = top.narrow(columns, 0, 1)?;
            product = product * pivot.or_else(&best.equal(0), -&pivot);
            let factors = (below.narrow(columns, 0, 1)? / &pivot).or_else(&!pivot.equal(0), 0);
            rest = below.narrow(columns, 1, left)? - factors * top.narrow(columns, 1, left)?;
        }
        product.squeeze(&[rows, columns])
    }

    /// `self @ keys.T * scale + mask`, where this array is the queries. The scale is by default one
    /// over the root of their length. A mask of booleans hides the keys for which it is false.
    pub fn attention_scores(
        &self,
        keys: &Self,
        scale: Option<f64>,
        mask: Option<&Self>,
    ) -> Result<Self> {
        require!(self.rank() > 1 && self.elem().float().is_some(), "cannot attend with {self}");
        let scale = scale.unwrap_or(1.0 / libm::sqrt(self.size(self.rank() - 1) as f64));
        let scores = self.matmul(&keys.transposed()?)? * scale;
        Ok(match mask {
            Some(mask) if mask.elem() == Elem::BOOL => scores.or_else(mask, f64::NEG_INFINITY),
            Some(mask) => mask.cast(scores.elem()) + scores,
            None => scores,
        })
    }
}
