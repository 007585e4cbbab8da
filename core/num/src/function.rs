//! The elementary functions of a real argument.
//!
//! The f64 routines of `libm` are accurate enough for every narrower format. For f64 results, some
//! of them are off by two or more ULPs, so those are computed here in double-double arithmetic.

use std::f64::consts::{FRAC_2_SQRT_PI, FRAC_PI_2, LN_2, LOG2_E};
use std::sync::LazyLock;

use super::checked::two_to_the;
use super::double::Double;
use super::single::ROUNDER;
use super::{Float, Function, checked, special};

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
        let size = x.abs();
        // Outside each range the result is exact, saturated or given by one accurate call.
        let below = |limit: f64| (1e-20..limit).contains(&size);
        let wide = Double::from(size);
        let odd = |magnitude: Double| magnitude.high.copysign(x);
        match self {
            Self::Sinh | Self::Cosh if below(711.0) => {
                let (grown, power) = exp(wide);
                let shrunk = (Double::from(1.0) / grown).scale(-2 * power);
                match self {
                    Self::Sinh => odd((grown - shrunk).scale(power - 1)),
                    _ => (grown + shrunk).scale(power - 1).high,
                }
            }
            Self::Tanh if below(20.0) => checked::tanh(x),
            Self::Asinh if below(1e100) => {
                let square = wide * size;
                odd(log1p(wide + square / ((square + 1.0).sqrt() + 1.0)))
            }
            Self::Acosh if x > 1.0 && below(1e100) => {
                log1p(wide - 1.0 + ((wide - 1.0) * (wide + 1.0)).sqrt()).high
            }
            Self::Atanh if below(1.0) => odd(log1p(wide * 2.0 / Double::sum(1.0, -size)) * 0.5),
            Self::Rsqrt if x > 0.0 && x.is_finite() => {
                let half = libm::ilogb(x) / 2;
                (Double::from(1.0) / wide.scale(-2 * half).sqrt()).scale(-half).high
            }
            Self::Logistic if below(40.0) => checked::logistic(x),
            Self::Erfc if x > 0.5 && below(28.0) => erfc(x),
            Self::ErfInv => special::erf_inv(x),
            Self::Lgamma => special::lgamma(x),
            _ => self.of_narrow(x),
        }
    }
}

/// `e^x` as a factor near 1 and a power of two.
fn exp(x: Double) -> (Double, i32) {
    let power = libm::rint(x.high * LOG2_E);
    (small_expm1(x - LN_TWO * power) + 1.0, power as i32)
}

/// `e^x - 1` for `|x| < 700`. It has no branches, so loops that call it can be vectorized.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn expm1(x: f64) -> Double {
    let is_small = x.abs() < LN_2 / 2.0;
    let rounded = if is_small { ROUNDER } else { x * LOG2_E + ROUNDER };
    let small = small_expm1(Double::from(x) - LN_TWO * (rounded - ROUNDER));
    let (factor, power) = (small + 1.0, two_to_the(rounded));
    let large = Double { high: factor.high * power, low: factor.low * power } - 1.0;
    if is_small { small } else { large }
}

/// Taylor's series for `|x| <= ln(2) / 2`. From the cube on, the terms are small enough for f64.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn small_expm1(x: Double) -> Double {
    let mut tail = 0.0;
    for n in (3..16).rev() {
        tail = (tail + 1.0) * (x.high * (1.0 / f64::from(n)));
    }
    x + x * x * Double::sum(0.5, 0.5 * tail)
}

/// `log(1 + x)`: the value from `libm`, refined by one step of Newton's method.
fn log1p(x: Double) -> Double {
    let guess = libm::log1p(x.high);
    Double::sum(guess, (x - expm1(guess)).high / (1.0 + x.high))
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
    let [rise, run] = [y, x].map(|value| libm::scalbn(value.abs(), -libm::ilogb(x)));
    let acute = if rise <= run {
        atan(Double::from(rise) / run)
    } else {
        HALF_PI - atan(Double::from(run) / rise)
    };
    (if x < 0.0 { HALF_PI * 2.0 - acute } else { acute }).high.copysign(y)
}

/// The arctangent of a slope of at most 1. It halves the angle twice, then sums Taylor's series.
fn atan(slope: Double) -> Double {
    let small = (0..2).fold(slope, |t, _| t / ((t * t + 1.0).sqrt() + 1.0));
    let square = small.high * small.high;
    let tail = (1..13).rev().fold(0.0, |sum, n| -square * (sum + 1.0 / f64::from(2 * n + 1)));
    (small + small.high * tail) * 4.0
}
