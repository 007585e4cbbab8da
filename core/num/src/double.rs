//! Double-double arithmetic: about 100 bits, for the few places where f64 alone loses too much.
//!
//! It uses no fused multiply-add, which wasm would have to emulate. Products need operands below
//! 2^995. The operators are inlined into vector loops, except in wasm, where size counts for more.

use std::ops::{Add, Div, Mul, Neg, Sub};

/// The sum `high + low`, of which `high` is the nearest f64.
#[derive(Clone, Copy)]
pub(super) struct Double {
    pub high: f64,
    pub low: f64,
}

impl Double {
    /// The exact sum (Knuth's two-sum).
    #[inline(always)]
    pub fn sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let b_share = high - a;
        Self { high, low: (a - (high - b_share)) + (b - b_share) }
    }

    /// The exact product (Dekker's).
    #[inline(always)]
    pub fn product(a: f64, b: f64) -> Self {
        let halves = |value: f64| {
            let spread = value * 134_217_729.0;
            let upper = spread - (spread - value);
            (upper, value - upper)
        };
        let ((a1, a0), (b1, b0)) = (halves(a), halves(b));
        let high = a * b;
        Self { high, low: a1 * b1 - high + a1 * b0 + a0 * b1 + a0 * b0 }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn sqrt(self) -> Self {
        let root = self.high.sqrt();
        Self::sum(root, (self - Self::product(root, root)).high / (2.0 * root))
    }

    /// Multiplies by `2^exponent`.
    pub fn scale(self, exponent: i32) -> Self {
        Self { high: libm::scalbn(self.high, exponent), low: libm::scalbn(self.low, exponent) }
    }

    /// Returns the value if it is exactly an f64, and otherwise whichever of the two nearest f64
    /// values has an odd significand. This avoids double rounding: rounding the result to a format
    /// that is at least two bits narrower is the same as rounding the exact value.
    #[inline]
    pub fn round_to_odd(self) -> f64 {
        match self.high {
            high if self.low == 0.0 || !high.is_finite() || high.to_bits() & 1 == 1 => high,
            high if self.low > 0.0 => high.next_up(),
            high => high.next_down(),
        }
    }
}

impl From<f64> for Double {
    #[inline(always)]
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

impl Neg for Double {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl<T: Into<Self>> Add<T> for Double {
    type Output = Self;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add(self, other: T) -> Self {
        let other = other.into();
        let leading = Self::sum(self.high, other.high);
        Self::sum(leading.high, leading.low + (self.low + other.low))
    }
}

impl<T: Into<Self>> Sub<T> for Double {
    type Output = Self;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn sub(self, other: T) -> Self {
        self + -other.into()
    }
}

impl<T: Into<Self>> Mul<T> for Double {
    type Output = Self;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn mul(self, other: T) -> Self {
        let other = other.into();
        let leading = Self::product(self.high, other.high);
        Self::sum(leading.high, leading.low + (self.high * other.low + self.low * other.high))
    }
}

impl<T: Into<Self>> Div<T> for Double {
    type Output = Self;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn div(self, other: T) -> Self {
        let other = other.into();
        let quotient = self.high / other.high;
        Self::sum(quotient, (self - other * quotient).high / other.high)
    }
}
