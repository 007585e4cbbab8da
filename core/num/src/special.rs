//! The gamma function and its relatives, the inverse error function, and a Bessel function.
//!
//! They are computed in double-double arithmetic, so a result is within 1 ULP of f64. The exception
//! is an f64 argument within about 2^-40 of a zero of `digamma` or `zeta`, or of a negative zero of
//! `lgamma`. There, terms cancel, and the error is small only relative to those terms.

use std::f64::consts::{FRAC_2_SQRT_PI, LOG2_E, PI};

use super::double::Double;
use super::function::{HALF_PI, LN_TWO, TWO_OVER_ROOT_PI, erf_series};

/// The Bernoulli numbers B2, B4 and so on, as fractions.
const BERNOULLI: [(f64, f64); 12] = [
    (1.0, 6.0),
    (-1.0, 30.0),
    (1.0, 42.0),
    (-1.0, 30.0),
    (5.0, 66.0),
    (-691.0, 2730.0),
    (7.0, 6.0),
    (-3617.0, 510.0),
    (43867.0, 798.0),
    (-174611.0, 330.0),
    (854513.0, 138.0),
    (-236364091.0, 2730.0),
];
/// For arguments at least this large, the asymptotic series are accurate to 100 bits.
const ASYMPTOTIC: f64 = 24.0;
/// Beyond this size and below its reciprocal, the first term of each expansion is exact.
const HUGE: f64 = 1e100;
/// A power of two that moves a number away from the ends of the range, where products are inexact.
const SHIFT: f64 = (1u128 << 120) as f64;

/// The pairs `(n, Bn)` for n = 2, 4, 6 and so on.
fn bernoulli() -> impl DoubleEndedIterator<Item = (f64, Double)> {
    (BERNOULLI.iter().enumerate())
        .map(|(at, &(top, bottom))| (2.0 * (at + 1) as f64, Double::from(top) / bottom))
}

/// `e^x` as a factor near 1 and a power of two, to all 100 bits.
fn exp_parts(x: Double) -> (Double, i32) {
    const HALVINGS: i32 = 6;
    let power = libm::rint(x.high * LOG2_E);
    let small = (x - LN_TWO * power).scale(-HALVINGS);
    let series =
        (1..=11).rev().fold(Double::from(0.0), |sum, n| (sum + 1.0) * small / f64::from(n));
    ((0..HALVINGS).fold(series, |grown, _| grown * (grown + 2.0)) + 1.0, power as i32)
}

fn exp(x: Double) -> Double {
    if x.high.abs() > 800.0 {
        return libm::exp(x.high).into();
    }
    let (factor, power) = exp_parts(x);
    factor.scale(power)
}

/// The natural logarithm: the value from `libm`, refined by one step of Newton's method.
fn ln(x: Double) -> Double {
    let guess = libm::log(x.high);
    let (factor, power) = exp_parts((-guess).into());
    let error = x.scale(power) * factor - 1.0;
    error - 0.5 * error.high * error.high + guess
}

/// The sine and the cosine of `πx`, possibly both negated.
fn half_turns(x: f64) -> [Double; 2] {
    let angle = HALF_PI * (2.0 * (x - libm::rint(x)));
    let series = |first: f64| {
        let step = |sum: Double, n: f64| -sum * angle * angle / (n * (n + 1.0)) + 1.0;
        (0..17).rev().map(|n| first + f64::from(2 * n)).fold(1.0.into(), step)
    };
    [series(2.0) * angle, series(1.0)]
}

fn is_pole(x: f64) -> bool {
    x <= 0.0 && x == libm::floor(x)
}

pub fn lgamma(x: f64) -> f64 {
    let near_zero = [1.0, 2.0].iter().any(|zero| (x - zero).abs() < 1e-6);
    if !x.is_finite() || is_pole(x) || near_zero {
        libm::lgamma(x)
    } else if x > HUGE {
        ((ln(x.into()) - 1.0) * (x / SHIFT)).high * SHIFT
    } else if x.abs() < 1.0 / HUGE {
        -ln(x.abs().into()).high
    } else if x < 0.0 {
        let [sine, _] = half_turns(x);
        (ln(HALF_PI * 2.0 / (sine * sine.high.signum())) - stirling(Double::sum(1.0, -x))).high
    } else {
        stirling(x.into()).high
    }
}

/// The logarithm of the gamma function, of a positive number of moderate size.
fn stirling(mut x: Double) -> Double {
    let mut skipped = Double::from(1.0);
    while x.high < ASYMPTOTIC {
        (skipped, x) = (skipped * x, x + 1.0);
    }
    let series = bernoulli()
        .rev()
        .fold(Double::from(0.0), |sum, (n, number)| sum / (x * x) + number / (n * (n - 1.0)));
    (x - 0.5) * ln(x) - x + ln((HALF_PI * 4.0).sqrt() / skipped) + series / x
}

/// At a pole it is NaN, as in XLA.
pub fn digamma(x: f64) -> f64 {
    if x.is_nan() || is_pole(x) {
        return f64::NAN;
    } else if x > HUGE {
        return libm::log(x);
    } else if x.abs() < 1.0 / HUGE {
        return -1.0 / x;
    }
    let (mut sum, mut at) = (Double::from(0.0), Double::from(x));
    if x < 0.0 {
        let [sine, cosine] = half_turns(x);
        (sum, at) = (HALF_PI * -2.0 * cosine / sine, Double::sum(1.0, -x));
    }
    while at.high < ASYMPTOTIC {
        (sum, at) = (sum - Double::from(1.0) / at, at + 1.0);
    }
    let series = bernoulli()
        .rev()
        .fold(Double::from(0.0), |sum, (n, number)| (sum + number / n) / (at * at));
    (sum + ln(at) - Double::from(0.5) / at - series).high
}

/// The `n`th derivative of `digamma`, or NaN if `n` is not a natural number.
pub fn polygamma(n: f64, x: f64) -> f64 {
    if n == 0.0 {
        return digamma(x);
    } else if !(1.0..(1u64 << 53) as f64).contains(&n) || n != libm::floor(n) {
        return f64::NAN;
    }
    let size = scaled_zeta(n + 1.0, x, stirling((n + 1.0).into()));
    if n % 2.0 == 0.0 { -size } else { size }
}

/// Hurwitz's zeta function: the sum of `(q + k)^-s` over the natural numbers `k`.
pub fn zeta(s: f64, q: f64) -> f64 {
    scaled_zeta(s, q, 0.0.into())
}

/// `e^scale * zeta(s, q)`, which may be finite although a factor is not.
fn scaled_zeta(s: f64, q: f64, scale: Double) -> f64 {
    let is_even = s % 2.0 == 0.0;
    if s == 1.0 || is_pole(q) && is_even && s > 1.0 {
        return f64::INFINITY;
    } else if s.is_nan() || s < 1.0 || q.is_nan() || is_pole(q) || q < 0.0 && s != libm::floor(s) {
        return f64::NAN;
    } else if q == f64::INFINITY {
        return 0.0;
    }
    let sum = |q: Double| euler_maclaurin(s.min(HUGE), q, scale);
    if q > 0.0 {
        return sum(q.into()).high;
    }
    // The negative terms are the difference of two more such sums, however many they are.
    let (fraction, sign) = (Double::sum(q, -libm::floor(q)), if is_even { 1.0 } else { -1.0 });
    let signed = |sum: Double| Double { high: sum.high * sign, low: sum.low * sign };
    let (above, below) = (sum(fraction), signed(sum(-fraction + 1.0)));
    if !(above.high + below.high).is_finite() {
        return above.high + below.high;
    }
    (above + below - signed(sum(Double::sum(1.0, -q)))).high
}

fn euler_maclaurin(s: f64, mut q: Double, scale: Double) -> Double {
    let mut sum = Double::from(0.0);
    let add = |sum: Double, term: Double| match sum.high + term.high {
        f64::INFINITY => f64::INFINITY.into(),
        _ => sum + term,
    };
    while q.high < s + ASYMPTOTIC {
        let term = exp(scale - ln(q) * s);
        (sum, q) = (add(sum, term), q + 1.0);
        if term.high <= sum.high * 1e-32 || q.high > 1e30 {
            return sum;
        }
    }
    let (log, less) = (ln(q), Double::sum(s, -1.0));
    let inverse = exp(-log);
    let (mut series, mut factor) = (Double::from(0.5), inverse * s * 0.5);
    for (n, number) in bernoulli() {
        series = series + factor * number;
        factor = factor * (inverse * (less + n)) * (inverse * (less + n + 1.0))
            / ((n + 1.0) * (n + 2.0));
    }
    add(sum, exp(scale - log * less + ln(Double::from(1.0) / less + series * inverse)))
}

/// The inverse of `erf` to within a few f64 ULPs, by Halley's method from Winitzki's estimate.
pub fn rough_erf_inv(x: f64) -> f64 {
    const SHAPE: f64 = 0.147;
    let size = x.abs();
    if size >= 1.0 {
        return if size == 1.0 { x * f64::INFINITY } else { f64::NAN };
    }
    let log = libm::log((1.0 - size) * (1.0 + size));
    let middle = 2.0 / (PI * SHAPE) + log / 2.0;
    let mut y = match size < 0.05 {
        true => size / FRAC_2_SQRT_PI,
        false => libm::sqrt(libm::sqrt(middle * middle - log / SHAPE) - middle),
    };
    for _ in 0..if size < 0.99 { 2 } else { 3 } {
        let excess = if size < 0.5 { libm::erf(y) - size } else { 1.0 - size - libm::erfc(y) };
        let step = excess * libm::exp(y * y) / FRAC_2_SQRT_PI;
        y -= step / (1.0 + y * step);
    }
    y.copysign(x)
}

pub fn erf_inv(x: f64) -> f64 {
    let y = rough_erf_inv(x);
    if y.abs() < 1e-20 {
        (Double::from(x * SHIFT) / TWO_OVER_ROOT_PI).high.copysign(x) / SHIFT
    } else if y.abs() < 2.5 {
        y - (erf_series(y) - x).high * libm::exp(y * y) / FRAC_2_SQRT_PI
    } else {
        y
    }
}

/// `e^-|x|` times the modified Bessel function of the first kind and of order 1.
pub fn bessel_i1e(x: f64) -> f64 {
    let size = x.abs();
    if !x.is_finite() {
        return 1.0 / x;
    }
    let series = |terms: i32, ratio: &dyn Fn(f64) -> Double| {
        (1..terms).rev().fold(Double::from(1.0), |sum, k| sum * ratio(k.into()) + 1.0)
    };
    let magnitude = if size <= 30.0 {
        let square = Double::product(size, size) * 0.25;
        let sum = series(12 + (1.5 * size) as i32, &|k| square / (k * (k + 1.0)));
        sum * exp((-size).into()) * (0.5 * size)
    } else {
        let sum = series(30, &|k| (((2.0 * k - 3.0) * (2.0 * k + 1.0)) / (8.0 * k * size)).into());
        sum * exp((ln(size.into()) + ln(HALF_PI * 4.0)) * -0.5)
    };
    magnitude.high.copysign(x)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Exact values are in the tests of CHLO's ops. These identities cross every change of method.
    #[test]
    fn recurrences_and_inverses_hold() {
        let mut random = fastrand::Rng::with_seed(1);
        let near = |a: f64, b: f64, size: f64| (a - b).abs() <= 1e-14 * size.abs().max(b.abs());
        for _ in 0..300 {
            let x = f64::from(random.i32(-40 << 20..40 << 20) | 1) / f64::from(1 << 20);
            let (s, p) = (f64::from(random.u8(2..9)), random.f64());
            assert!(near(lgamma(x) + libm::log(x.abs()), lgamma(x + 1.0), 4.0), "{x}");
            assert!(near(digamma(x) + 1.0 / x, digamma(x + 1.0), 4.0 / x), "{x}");
            let term = libm::pow(x, -s);
            assert!(near(zeta(s, x + 1.0) + term, zeta(s, x), term), "{s} {x}");
            assert!(near(libm::erf(erf_inv(p)), p, 0.0), "{p}");
            assert!(near(rough_erf_inv(p), erf_inv(p), 0.0), "{p}");
        }
    }
}
