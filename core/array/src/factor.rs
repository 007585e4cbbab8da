//! Matrix factorizations, in LAPACK's storage. Each takes a batch of matrices, as an array of rank 3
//! with no empty axis, and computes in their own type.
//!
//! No step depends on the data other than through a `select`, so each is one graph for the batch.

use ulpwise_num::{Compare, Elem, Scalar};

use crate::{Array, Result, concat, limit};

const ROWS: usize = 1;
const COLUMNS: usize = 2;

/// The most columns for elimination, and for Jacobi's method, whose graph is some ten times longer.
const MAX_COLUMNS: u64 = 2048;
const MAX_JACOBI_COLUMNS: u64 = 512;

impl Array {
    /// `|re| + |im|`, by which LAPACK chooses a pivot.
    fn magnitude(&self) -> Self {
        let Elem::Complex(part) = self.elem() else { return self.abs() };
        let [real, imaginary] = [Scalar::Real, Scalar::Imag]
            .map(|it| Self::apply(it, &[self], Elem::Float(part)).abs());
        real + imaginary
    }

    /// It with 1 in place of 0, to divide by.
    fn or_one(&self) -> Self {
        self.or_else(&!self.magnitude().equal(0), 1)
    }

    fn diagonal(&self) -> Result<Self> {
        Ok(self.or_else(&self.diagonal_offsets()?.equal(0), 0).sum(&[ROWS], true))
    }

    /// For each matrix, the position from 1 of the first zero or NaN on its diagonal, or else 0.
    pub fn first_failed_pivot(&self, counts_nan: bool) -> Result<Self> {
        let diagonal = self.diagonal()?.narrow(COLUMNS, 0, self.steps()?)?.magnitude();
        let has_failed = if counts_nan { !diagonal.greater(0) } else { diagonal.equal(0) };
        let failed = has_failed.cast(Elem::I64);
        Ok((failed.arg_max(COLUMNS, true)? + 1) * failed.max(&[COLUMNS], true))
    }

    fn steps(&self) -> Result<u64> {
        limit(self.size(ROWS).min(self.size(COLUMNS)), MAX_COLUMNS, "columns").map(|it| it as u64)
    }

    /// Gaussian elimination with partial pivoting. Gives both factors in one matrix, without the
    /// lower one's diagonal of ones, and the row that each row changed places with.
    pub fn lu(&self) -> Result<[Self; 2]> {
        let (row, column) = (self.indices(ROWS), self.indices(COLUMNS));
        let (mut a, mut pivots) = (self.clone(), Vec::new());
        for step in 0..self.steps()? {
            let candidates = a.narrow(COLUMNS, step, 1)?.narrow(ROWS, step, a.size(ROWS) - step)?;
            let at = step as i64;
            let best = candidates.magnitude().arg_max(ROWS, true)? + at;
            let order = best.or_else(&row.equal(at), row.or_else(&!row.equal(&best), at));
            a = a.take_along(ROWS, &order.broadcast_to(a.shape())?)?;
            let top = a.narrow(ROWS, step, 1)?;
            let factors = a.narrow(COLUMNS, step, 1)? / top.narrow(COLUMNS, step, 1)?.or_one();
            let rest = (&a - &factors * top).or_else(&column.greater(at), &a);
            a = factors.or_else(&column.equal(at), rest).or_else(&row.greater(at), &a);
            pivots.push(best);
        }
        Ok([a, concat(&pivots, COLUMNS as i64)?])
    }

    /// The Euclidean norm of each column, with no overflow on the way.
    fn column_norms(&self) -> Self {
        let scale = self.abs().max(&[ROWS], true).or_one();
        (self / &scale).square().sum(&[ROWS], true).sqrt() * scale
    }

    /// `(1 - tau v vᵀ) self`.
    fn reflected(&self, v: &Self, tau: &Self) -> Self {
        self - v * ((v * self).sum(&[ROWS], true) * tau)
    }

    /// Householder's QR of real matrices. Gives R with the reflectors below it, and their factors.
    pub fn qr(&self) -> Result<[Self; 2]> {
        let (row, column) = (self.indices(ROWS), self.indices(COLUMNS));
        let (mut a, mut taus) = (self.clone(), Vec::new());
        for step in 0..self.steps()? {
            let (x, at) = (a.narrow(COLUMNS, step, 1)?, step as i64);
            let (alpha, tail) = (x.narrow(ROWS, step, 1)?, x.or_else(&row.greater(at), 0));
            let is_needed = !tail.abs().max(&[ROWS], true).equal(0);
            let norm = x.or_else(&!row.less(at), 0).column_norms();
            let beta = (-norm.binary(Scalar::CopySign, &alpha)).or_else(&is_needed, &alpha);
            let tau = (&beta - &alpha) / beta.or_one();
            let v = (tail / (alpha - &beta).or_one()).or_else(&!row.equal(at), 1);
            let stored = v.or_else(&row.greater(at), beta.or_else(&row.equal(at), &x));
            let rest = a.reflected(&v, &tau).or_else(&column.greater(at), &a);
            a = stored.or_else(&column.equal(at), rest);
            taus.push(tau);
        }
        Ok([a, concat(&taus, COLUMNS as i64)?])
    }

    /// The first `columns` of the product of the reflectors that [`Self::qr`] gave.
    pub fn reflector_product(&self, taus: &Self, columns: u64) -> Result<Self> {
        let (mut q, row) = (self.identity(self.size(ROWS), columns)?, self.indices(ROWS));
        limit(taus.size(COLUMNS), MAX_COLUMNS, "reflectors")?;
        for step in (0..taus.size(COLUMNS)).rev() {
            let tail = self.narrow(COLUMNS, step, 1)?.or_else(&row.greater(step as i64), 0);
            q = q.reflected(
                &tail.or_else(&!row.equal(step as i64), 1),
                &taus.narrow(COLUMNS, step, 1)?,
            );
        }
        Ok(q)
    }

    fn identity(&self, rows: u64, columns: u64) -> Result<Self> {
        let zeros = self.canvas().zeros(self.elem(), &[self.size(0), rows, columns])?;
        Ok(zeros.or_else(&!zeros.diagonal_offsets()?.equal(0), 1))
    }

    /// It divided by its greatest magnitude and padded with zeros to even sizes, and that divisor.
    fn prepared_for_jacobi(&self) -> Result<[Self; 2]> {
        limit(self.size(COLUMNS), MAX_JACOBI_COLUMNS, "columns")?;
        let scale = self.abs().max(&[ROWS, COLUMNS], true).or_one();
        let padding = [0, self.size(ROWS) % 2, self.size(COLUMNS) % 2].map(|it| [0, it as i64]);
        Ok([(self / &scale).pad(&padding, &self.canvas().int(self.elem(), 0))?, scale])
    }

    /// The number of Jacobi steps: whole sweeps, which leave the columns in their first order. The
    /// method converges quadratically, so the last sweeps find nothing to rotate.
    fn jacobi_steps(&self) -> u64 {
        let columns = self.size(COLUMNS);
        (u64::from(columns.ilog2() + self.elem().bits() / 16) + 5) * (columns - 1)
    }

    fn halves(&self, axis: usize) -> Result<[Self; 2]> {
        let half = self.size(axis) / 2;
        Ok([self.narrow(axis, 0, half)?, self.narrow(axis, half, half)?])
    }

    /// Rotates each column of the left half with its partner in the right, and then deals the
    /// columns to their next partners, as in a round-robin tournament.
    fn rotated(&self, [cosine, sine]: &[Self; 2]) -> Result<Self> {
        let [left, right] = self.halves(COLUMNS)?;
        let (left, right) = (cosine * &left - sine * &right, sine * left + cosine * right);
        let half = left.size(COLUMNS);
        if half == 1 {
            return concat(&[left, right], COLUMNS as i64);
        }
        let parts = [
            left.narrow(COLUMNS, 0, 1)?,
            right.narrow(COLUMNS, 0, 1)?,
            left.narrow(COLUMNS, 1, half - 2)?,
            right.narrow(COLUMNS, 1, half - 1)?,
            left.narrow(COLUMNS, half - 1, 1)?,
        ];
        concat(&parts, COLUMNS as i64)
    }

    /// The columns in the order of their `keys`, and those keys.
    fn sorted_by(&self, keys: &Self, descending: bool) -> Result<[Self; 2]> {
        let [keys, order] = keys.sorted(COLUMNS, keys.size(COLUMNS), descending)?;
        Ok([self.take_along(COLUMNS, &order.broadcast_to(self.shape())?)?, keys])
    }

    /// The eigenvectors of real symmetric matrices as columns, and the eigenvalues in rising order.
    pub fn symmetric_eigen(&self) -> Result<[Self; 2]> {
        let ([mut a, scale], size) = (self.prepared_for_jacobi()?, self.size(ROWS));
        let mut vectors = a.identity(size, a.size(COLUMNS))?;
        for _ in 0..a.jacobi_steps() {
            let [top, bottom] = a.halves(ROWS)?;
            let ([alpha, gamma], [_, beta]) = (top.halves(COLUMNS)?, bottom.halves(COLUMNS)?);
            let rotation = rotation(&alpha.diagonal()?, &beta.diagonal()?, &gamma.diagonal()?);
            a = a.rotated(&rotation)?.transposed()?.rotated(&rotation)?;
            vectors = vectors.rotated(&rotation)?;
        }
        let values = a.diagonal()?.narrow(COLUMNS, 0, size)? * scale;
        vectors.narrow(COLUMNS, 0, size)?.sorted_by(&values, false)
    }

    /// `u`, the falling singular values, and `v`, where real `self` is `u s vᵀ`. With `is_full`, `u`
    /// and `v` are square.
    pub fn singular_values(&self, is_full: bool) -> Result<[Self; 3]> {
        let (rows, columns) = (self.size(ROWS), self.size(COLUMNS));
        if rows < columns {
            return self.transposed()?.singular_values(is_full).map(|[u, s, v]| [v, s, u]);
        }
        // The same rotations turn the columns into those of `u s`, and the identity below into `v`.
        let [a, scale] = self.prepared_for_jacobi()?;
        let parts = [a.narrow(ROWS, 0, rows)?, a.identity(columns, a.size(COLUMNS))?];
        let mut both = concat(&parts, ROWS as i64)?;
        for _ in 0..a.jacobi_steps() {
            let [left, right] = both.narrow(ROWS, 0, rows)?.halves(COLUMNS)?;
            let [alpha, beta, gamma] =
                [left.square(), right.square(), left * right].map(|it| it.sum(&[ROWS], true));
            both = both.rotated(&rotation(&alpha, &beta, &gamma))?;
        }
        let both = both.narrow(COLUMNS, 0, columns)?;
        let [both, values] = both.sorted_by(&both.narrow(ROWS, 0, rows)?.column_norms(), true)?;
        // Dividing by the values would fail for a zero. QR gives orthonormal columns in any case.
        let [r, taus] = both.narrow(ROWS, 0, rows)?.qr()?;
        let u = r.reflector_product(&taus, if is_full { rows } else { columns })?;
        let v = both.narrow(ROWS, rows, columns)?;
        Ok([u, values * scale, v.or_else(&!r.diagonal()?.less(0), -&v)])
    }
}

/// The cosine and the sine that make `[[alpha, gamma], [gamma, beta]]` diagonal. There is no
/// rotation where `gamma` is already below the rounding error.
fn rotation(alpha: &Array, beta: &Array, gamma: &Array) -> [Array; 2] {
    let epsilon = if alpha.elem() == Elem::F64 { f64::EPSILON } else { f32::EPSILON.into() };
    let noise = alpha.abs().sqrt() * beta.abs().sqrt() * (epsilon / 2.0);
    let (gap, twice) =
        (beta - alpha, (gamma * 2).or_else(&!gamma.abs().compare(Compare::LE, noise), 0));
    let scale = gap.abs().maximum(twice.abs()).or_one();
    let (gap, twice) = (gap / &scale, twice / scale);
    let root = (gap.square() + twice.square()).sqrt().binary(Scalar::CopySign, &gap);
    let tangent = twice / (gap + root).or_one();
    let secant = (tangent.square() + 1).sqrt();
    [alpha.canvas().int(alpha.elem(), 1) / &secant, tangent / secant]
}
