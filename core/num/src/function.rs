//! The elementary functions of a real argument.
//!
//! The f64 routines of `libm` are accurate enough for every narrower format. For f64 results, some
//! of them are off by two or more ULPs, so those are computed here in double-double arithmetic.

use std::f64::consts::{FRAC_2_SQRT_PI, FRAC_PI_2, LN_2};
use std::sync::LazyLock;

use super::checked::{angles, hyperbolic};
use super::double::Double;
use super::{Float, Function, Lanes, special};

pub(super) const LN_TWO: Double = Double { high: LN_2, low: 2.319_046_813_846_299_6e-17 };
pub(super) const HALF_PI: Double = Double { high: FRAC_PI_2, low: 6.123_233_995_736_766e-17 };
pub(super) const TWO_OVER_ROOT_PI: Double =
    Double { high: FRAC_2_SQRT_PI, low: 1.533_545_961_316_588e-17 };

impl Function {
    /// Whether the function is implemented only for real arguments.
    pub fn is_real_only(self) -> bool {
        use Function::*;
        matches!(self, Erf | Erfc | ErfInv | Lgamma | Digamma | BesselI1e)
    }

    /// The function to within a few f64 ULPs, to be rounded to a narrower format.
    pub fn of_narrow(self, x: f64) -> f64 {
        match self {
            Self::Exp => libm::exp(x),
            Self::Exp2 => libm::exp2(x),
            Self::Expm1 => libm::expm1(x),
            Self::Log => libm::log(x),
            Self::Log2 => libm::log2(x),
            Self::Log10 => libm::log10(x),
            Self::Log1p => libm::log1p(x),
            Self::Rsqrt => 1.0 / libm::sqrt(x),
            Self::Cbrt => libm::cbrt(x),
            Self::Sin => libm::sin(x),
            Self::Cos => libm::cos(x),
            Self::Tan => libm::tan(x),
            Self::Asin => libm::asin(x),
            Self::Acos => libm::acos(x),
            Self::Atan => libm::atan(x),
            Self::Sinh => libm::sinh(x),
            Self::Cosh => libm::cosh(x),
            Self::Tanh => libm::tanh(x),
            Self::Asinh => libm::asinh(x),
            // `libm` takes the argument's magnitude, so it does not refuse every negative one.
            Self::Acosh if x < 1.0 => f64::NAN,
            Self::Acosh => libm::acosh(x),
            Self::Atanh => libm::atanh(x),
            Self::Logistic if x < -40.0 => libm::exp(x),
            Self::Logistic => 1.0 / (1.0 + libm::exp(-x)),
            Self::Erf => libm::erf(x),
            Self::Erfc => libm::erfc(x),
            Self::ErfInv => special::rough_erf_inv(x),
            Self::Lgamma if x > 0.0 => libm::lgamma(x),
            Self::Lgamma => special::lgamma(x),
            Self::Digamma => special::digamma(x),
            Self::BesselI1e => special::bessel_i1e(x),
        }
    }

    /// The function to within 1 ULP of f64.
    pub fn of_f64(self, x: f64) -> f64 {
        let found = match self {
            Self::Sinh => hyperbolic::sinh(x),
            Self::Cosh => hyperbolic::cosh(x),
            Self::Tanh => hyperbolic::tanh::<1, false>(Lanes([x])).0[0],
            Self::Asinh => hyperbolic::asinh(x),
            Self::Acosh => hyperbolic::acosh(x),
            Self::Atanh => hyperbolic::atanh(x),
            Self::Logistic => hyperbolic::logistic::<1, false>(Lanes([x])).0[0],
            _ => f64::NAN,
        };
        // Outside the ranges of those, the result is exact, saturated or given by one accurate call.
        match self {
            _ if !found.is_nan() => found,
            Self::Sinh | Self::Cosh if x.abs() < 711.0 => {
                let (grown, power) = exp(x.abs().into());
                grown.scale(power - 1).high.copysign(if self == Self::Sinh { x } else { 1.0 })
            }
            Self::Rsqrt if x > 0.0 && x.is_finite() => {
                let half = libm::ilogb(x) / 2;
                (Double::from(1.0) / Double::from(x).scale(-2 * half).sqrt()).scale(-half).high
            }
            Self::Erfc if x > 0.5 && x < 28.0 => erfc(x),
            Self::ErfInv => special::erf_inv(x),
            Self::Lgamma => special::lgamma(x),
            _ => self.of_narrow(x),
        }
    }
}

/// `e^x` as a factor near 1 and a power of two.
fn exp(x: Double) -> (Double, i32) {
    let (factor, power) = hyperbolic::exp_parts(x.high);
    (factor + factor.high * x.low, power as i32)
}

/// Taylor's series of erf for `|x| < 2.5`, whose cancellation the extra digits absorb.
pub(super) fn erf_series(x: f64) -> Double {
    /// The coefficient of `x^(2n + 1)` is `(-1)^n / (n! * (2n + 1))`.
    static COEFFICIENTS: LazyLock<[Double; 48]> = LazyLock::new(|| {
        let mut term = Double::from(1.0);
        std::array::from_fn(|n| {
            let coefficient = term / (2 * n + 1) as f64;
            term = term / -((n + 1) as f64);
            coefficient
        })
    });
    // This many terms leave out less than 1e-23.
    let count = COEFFICIENTS.len().min(14 + (14.0 * x.abs()) as usize);
    let (square, terms) = (Double::product(x, x), COEFFICIENTS[..count].iter().rev());
    terms.fold(Double::from(0.0), |sum, &term| sum * square + term) * x * TWO_OVER_ROOT_PI
}

fn erfc(x: f64) -> f64 {
    if x < 2.5 {
        return (-erf_series(x) + 1.0).high;
    }
    // Laplace's continued fraction, with only the outermost level in double-double.
    let inner = (2..64).rev().fold(x, |rest, n| x + 0.5 * f64::from(n) / rest);
    let (factor, power) = exp(-Double::product(x, x));
    (factor * TWO_OVER_ROOT_PI / (Double::from(0.5) / inner + x)).scale(power - 1).high
}

/// The angle of the point `(x, y)`, to be rounded to `format`.
pub(super) fn atan2(format: Float, y: f64, x: f64) -> f64 {
    let (angle, slope) = (libm::atan2(y, x), y / x);
    if format != Float::F64 {
        // A tiny angle is slightly smaller than its slope, but equal to it in f64. The slope may be
        // exactly halfway between two subnormals of `format`, so nudge it toward zero.
        return if angle == slope { angle * (1.0 - f64::EPSILON) } else { angle };
    }
    if !(1e-20..1e20).contains(&slope.abs()) {
        return angle;
    }
    let [y, x] = [y, x].map(|value| libm::scalbn(value, -libm::ilogb(x)));
    angles::moderate_angle(y, x)
}
