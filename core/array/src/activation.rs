//! The activation functions of neural networks.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use ulpwise_num::Function;

use crate::{Array, Operand};

impl Array {
    pub fn relu(&self) -> Self {
        self.maximum(0)
    }

    /// `slope * x` where `x` is negative.
    pub fn leaky_relu(&self, slope: impl Operand) -> Self {
        (self * slope).or_else(&self.less(0), self)
    }

    /// `alpha * (exp(x) - 1)` where `x` is negative.
    pub fn elu(&self, alpha: f64) -> Self {
        (self.function(Function::Expm1) * alpha).or_else(&self.less(0), self)
    }

    pub fn sigmoid(&self) -> Self {
        self.function(Function::Logistic)
    }

    /// `slope * x + offset`, clamped to lie from 0 to 1.
    pub fn hard_sigmoid(&self, slope: f64, offset: f64) -> Self {
        (self * slope + offset).clamp(0, 1)
    }

    /// `log(1 + exp(x))`, in a form that does not overflow.
    pub fn softplus(&self) -> Self {
        self.relu() + (-self.abs()).exp().function(Function::Log1p)
    }

    pub fn softsign(&self) -> Self {
        self / (self.abs() + 1)
    }

    /// `x` times the normal distribution's cumulative function at `x`.
    pub fn gelu(&self) -> Self {
        self * 0.5 * ((self * FRAC_1_SQRT_2).function(Function::Erf) + 1)
    }

    /// The approximation of [`Self::gelu`] by a hyperbolic tangent.
    pub fn gelu_tanh(&self) -> Self {
        let inner = (self + self.square() * self * 0.044715) * (FRAC_2_SQRT_PI * FRAC_1_SQRT_2);
        self * 0.5 * (inner.tanh() + 1)
    }
}
