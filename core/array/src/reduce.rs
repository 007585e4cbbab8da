//! Reductions, running reductions and sorting. Sums are added in index order.
//!
//! With `keep`, each reduced axis stays, with the size 1.

use ulpwise_kernel::{Combine, Program, Reduce, Scan};
use ulpwise_num::{Compare, Elem, NanRule, Scalar};
use ulpwise_tensor::Tensor;

use crate::{Array, Fault, Operand, Result, require};

impl Array {
    /// Folds `axes` with `op`, starting from the scalar `start`.
    pub fn reduce(&self, op: Scalar, start: impl Operand, axes: &[usize], keep: bool) -> Self {
        self.require_support(op);
        let mut axes = axes.to_vec();
        axes.sort();
        let (start, reduce) =
            (start.beside(self).var(), Reduce { axes: axes.clone(), combine: Combine::Op(op) });
        let result = self.kernel(|graph, var| graph.reduce(reduce, var, &start));
        if keep { result.with_unit_axes(&axes) } else { result }
    }

    fn require_support(&self, op: Scalar) {
        if !op.supports(self.elem(), self.elem()) {
            self.canvas()
                .fail(Fault::Unsupported(format!("cannot be evaluated on {}", self.elem())));
        }
    }

    pub fn sum(&self, axes: &[usize], keep: bool) -> Self {
        self.reduce(Scalar::Add, 0, axes, keep)
    }

    pub fn product(&self, axes: &[usize], keep: bool) -> Self {
        self.reduce(Scalar::Mul, 1, axes, keep)
    }

    /// The greatest element, or NaN if there is one. With no elements, it is [`Self::lowest`].
    pub fn max(&self, axes: &[usize], keep: bool) -> Self {
        self.reduce(Scalar::Max(NanRule::Propagate), self.lowest(), axes, keep)
    }

    /// The least element, or NaN if there is one.
    pub fn min(&self, axes: &[usize], keep: bool) -> Self {
        self.reduce(Scalar::Min(NanRule::Propagate), self.highest(), axes, keep)
    }

    /// The least value of the element type, which is minus infinity if it has that.
    pub fn lowest(&self) -> Self {
        self.limit(-1.0)
    }

    /// The greatest value of the element type, which is infinity if it has that.
    pub fn highest(&self) -> Self {
        self.limit(1.0)
    }

    fn limit(&self, sign: f64) -> Self {
        let size = match self.elem().float() {
            Some(format) if format.infinity(true).is_none() => format.to_f64(format.largest()),
            _ => f64::INFINITY,
        };
        (sign * size).beside(self)
    }

    /// How many elements a reduction over `axes` takes in for each result.
    pub fn count_along(&self, axes: &[usize]) -> u64 {
        axes.iter().fold(1, |count, &axis| count.saturating_mul(self.size(axis)))
    }

    /// The sum, divided by the count.
    pub fn mean(&self, axes: &[usize], keep: bool) -> Self {
        self.sum(axes, keep) / (self.count_along(axes) as i64).beside(self).divisor()
    }

    /// The i64 index of the first greatest element along `axis`, or of the first NaN.
    pub fn arg_max(&self, axis: usize, keep: bool) -> Result<Self> {
        self.arg_extreme(Scalar::Max(NanRule::Propagate), axis, keep)
    }

    /// The i64 index of the first least element along `axis`, or of the first NaN.
    pub fn arg_min(&self, axis: usize, keep: bool) -> Result<Self> {
        self.arg_extreme(Scalar::Min(NanRule::Propagate), axis, keep)
    }

    fn arg_extreme(&self, extreme: Scalar, axis: usize, keep: bool) -> Result<Self> {
        self.require_real()?;
        require!(self.size(axis) > 0, "needs an element along axis {axis} of {self}");
        let result = self.kernel(|graph, var| graph.arg_extreme(var, axis, extreme, Elem::I64));
        Ok(if keep { result.with_unit_axes(&[axis]) } else { result })
    }

    fn require_real(&self) -> Result<()> {
        require!(self.elem().fits_register(), "needs real numbers, but got {self}");
        Ok(())
    }

    /// For each element, the fold with `op` of those up to it along `axis`. `identity` must change
    /// nothing, as 0 for a sum.
    pub fn cumulative(&self, op: Scalar, identity: impl Operand, axis: usize) -> Self {
        self.require_support(op);
        let step = Program::single(op, &[self.elem(); 2], self.elem());
        let start = identity.beside(self).var();
        self.kernel(|graph, var| graph.scan(Scan { step, axis, backward: false }, var, &start))
    }

    /// The first `count` elements along `axis` in sorted order, and their i64 indices. Equal
    /// elements keep their order, and NaN is greater than every number.
    pub fn sorted(&self, axis: usize, count: u64, descending: bool) -> Result<[Self; 2]> {
        self.require_real()?;
        require!(count <= self.size(axis), "cannot take {count} along axis {axis} of {self}");
        if self.count() == 0 || count == 0 {
            let values = self.narrow(axis, 0, count)?;
            let indices = self.canvas().constant(Tensor::splat(Elem::I64, values.shape(), 0));
            return Ok([values, indices]);
        }
        let mut order = Program::default();
        let [a, b] = [0, 1].map(|number| order.input(number, self.elem()));
        let (low, high) = if descending { (b, a) } else { (a, b) };
        let is_less = order.apply(Scalar::Compare(Compare::GE.negated()), &[low, high]);
        let is_number = order.apply(Scalar::Compare(Compare::EQ), &[low, low]);
        let is_before = order.apply(Scalar::And, &[is_less, is_number]);
        let inputs = [self.var(), self.indices(axis).broadcast_to(self.shape())?.var()];
        let order = order.returning(&[is_before]);
        let results = self.canvas().build(|graph| graph.sort(&inputs, axis, count, order, &[]));
        Ok([0, 1].map(|number| self.canvas().wrap(results[number].clone())))
    }
}
