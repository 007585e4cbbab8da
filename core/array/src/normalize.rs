//! Softmax, moments and norms.

use crate::Array;

impl Array {
    pub fn softmax(&self, axes: &[usize]) -> Self {
        let powers = (self - self.max(axes, true)).exp();
        let sums = powers.sum(axes, true);
        powers / sums
    }

    /// A softmax that gives zeros, and not NaN, where every score is minus infinity.
    pub fn safe_softmax(&self, axes: &[usize]) -> Self {
        self.softmax(axes).or_else(&!self.max(axes, true).equal(f64::NEG_INFINITY), 0)
    }

    pub fn log_softmax(&self, axes: &[usize]) -> Self {
        let shifted = self - self.max(axes, true);
        &shifted - shifted.exp().sum(axes, true).log()
    }

    /// `log(sum(exp(x)))`, in a form that does not overflow. The reduced axes stay, with the size 1.
    pub fn log_sum_exp(&self, axes: &[usize]) -> Self {
        let greatest = self.max(axes, true);
        let shift = greatest.or_else(&greatest.abs().less(f64::INFINITY), 0);
        (self - &shift).exp().sum(axes, true).log() + shift
    }

    /// The mean, and the mean of the squared distances from it. The reduced axes stay.
    pub fn moments(&self, axes: &[usize]) -> [Self; 2] {
        let mean = self.mean(axes, true);
        let variance = (self - &mean).square().mean(axes, true);
        [mean, variance]
    }

    /// `(x - mean) / sqrt(variance + epsilon)`, which is the heart of layer, group, instance and
    /// batch normalization.
    pub fn standardize(&self, [mean, variance]: &[Self; 2], epsilon: f64) -> Self {
        (self - mean) / (variance + epsilon).sqrt()
    }

    /// `sqrt(mean(x²) + epsilon)`. The reduced axes stay.
    pub fn root_mean_square(&self, axes: &[usize], epsilon: f64) -> Self {
        (self.square().mean(axes, true) + epsilon).sqrt()
    }

    /// `sum(|x|^p)^(1/p)`, where `sum` may also be a pooling.
    pub fn norm_by<E>(&self, p: f64, sum: impl FnOnce(Self) -> Result<Self, E>) -> Result<Self, E> {
        Ok(match p {
            1.0 => sum(self.abs())?,
            2.0 => sum(self.abs().square())?.sqrt(),
            _ => sum(self.abs().pow(p))?.pow(1.0 / p),
        })
    }
}
