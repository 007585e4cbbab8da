//! The commonest elementary functions of an f32, accurate to 0.54 ULP, or 0.9 ULP for `exp`.
//!
//! They have no branches or tables and need no fused multiply-add, so the scalar code and the
//! vectorized loops share them and get the same bits on every host. All but `exp` work in f64 and
//! round once. The fitted coefficients minimize the greatest relative error, which is below 2^-28.

use std::f64::consts::{FRAC_1_PI, FRAC_1_SQRT_2, FRAC_2_SQRT_PI, LN_2, LOG2_E, LOG10_E};

use super::{Function, Lanes};

/// Adding this to an f64 of moderate size rounds it to an integer, and leaves that integer in the
/// low bits of the sum, in two's complement. Subtracting it again gives the integer as an f64.
pub(super) const ROUNDER: f64 = (3u64 << 51) as f64;

/// The largest magnitude for which [`sin`] and [`cos`] are accurate.
pub const WAVE_LIMIT: f32 = (1 << 19) as f32;

/// The magnitude beyond which the function's f32 result no longer changes. Callers must clamp the
/// argument to it before they call the function of this module.
pub const fn flat_beyond(function: Function) -> Option<f32> {
    match function {
        Function::Exp | Function::Expm1 | Function::Logistic => Some(105.0),
        Function::Exp2 => Some(152.0),
        Function::Tanh => Some(9.5),
        Function::Erf => Some(4.0),
        _ => None,
    }
}

impl Function {
    /// The function of an f32, to be rounded to f32.
    pub(super) fn of_f32(self, x: f32) -> f64 {
        let x = flat_beyond(self).map_or(x, |limit| x.clamp(-limit, limit));
        f64::from(match self {
            Self::Exp => exp::<1, false>(Lanes([x])).0[0],
            Self::Exp2 => exp2(x),
            Self::Expm1 => expm1(x),
            Self::Log => log(x, 1.0),
            Self::Log2 => log(x, LOG2_E),
            Self::Log10 => log(x, LOG10_E),
            Self::Log1p => log1p(x),
            Self::Tanh => tanh::<1, false>(Lanes([x])).0[0],
            Self::Logistic => logistic(x),
            Self::Erf => erf(x),
            Self::Sin if x.abs() <= WAVE_LIMIT => sin(x),
            Self::Cos if x.abs() <= WAVE_LIMIT => cos(x),
            _ => return self.of_narrow(x.into()),
        })
    }
}

/// Evaluates a polynomial whose coefficients go from the constant term up. The even and the odd
/// terms form two independent chains, which halves the latency.
#[inline(always)]
fn polynomial<const N: usize>(x: f64, coefficients: [f64; N]) -> f64 {
    let square = x * x;
    let mut chains = [coefficients[N - 1], coefficients[N - 2]];
    for at in 2..N {
        chains[at % 2] = chains[at % 2] * square + coefficients[N - 1 - at];
    }
    chains[(N - 1) % 2] + x * chains[N % 2]
}

#[inline(always)]
pub fn exp<const N: usize, const FUSED: bool>(x: Lanes<f32, N>) -> Lanes<f32, N> {
    // Adding this leaves `power + 2 * 127` in the low bits. That is later split into two exponent
    // fields, because `2^power` alone may be outside the normal range of f32.
    const BIAS: f32 = ((3 << 22) + 2 * 127) as f32;
    let biased = x * std::f32::consts::LOG2_E + BIAS;
    let power = biased - BIAS;
    // The first part of ln(2) has 9 bits, so `high` is exact, fused or not.
    let high = power.mul_add::<FUSED>(Lanes([-355.0 / 512.0; N]), x);
    let low = power * 2.121_944_4e-4;
    let rest = high + low;
    let square = rest * rest;
    let upper = rest * 8.368_71e-3 + 4.166_839e-2 + square * 1.381_461e-3;
    let tail = square * (rest * 0.166_665_21 + 0.499_999_94 + square * upper);
    let head = high + 1.0;
    let factor = head + (Lanes([1.0; N]) - head + high + low + tail);
    let (fields, scale) = (biased.map(f32::to_bits), |field: u32| f32::from_bits(field << 23));
    let half = fields.map(|fields| fields >> 1);
    factor * half.map(scale) * (fields - half).map(scale)
}

/// `2^power` as `whole * (1 + excess)`, for a power within f64's normal range.
#[inline(always)]
fn split_power(power: f64) -> (f64, f64) {
    const EXCESS: [f64; 7] = [
        6.931_471_807_045e-1,
        2.402_265_106_656e-1,
        5.550_410_365_989e-2,
        9.618_038_131_918e-3,
        1.333_393_505_728e-3,
        1.546_675_635_701e-4,
        1.519_615_618_97e-5,
    ];
    let biased = power + (ROUNDER + 1023.0);
    let fraction = power - (biased - (ROUNDER + 1023.0));
    (f64::from_bits(biased.to_bits() << 52), fraction * polynomial(fraction, EXCESS))
}

#[inline(always)]
fn two_to_the(power: f64) -> f64 {
    let (whole, excess) = split_power(power);
    whole + whole * excess
}

#[inline(always)]
pub fn exp2(x: f32) -> f32 {
    two_to_the(x.into()) as f32
}

#[inline(always)]
pub fn expm1(x: f32) -> f32 {
    let (whole, excess) = split_power(f64::from(x) * LOG2_E);
    ((whole - 1.0 + whole * excess) as f32).copysign(x)
}

#[inline(always)]
pub fn logistic(x: f32) -> f32 {
    (1.0 / (1.0 + two_to_the(f64::from(x) * -LOG2_E))) as f32
}

/// Computes tanh as `x` times a ratio of factored polynomials in `x^2`. With these coefficients,
/// `FUSED` changes the result for no f32 argument. If you change them, check every argument again.
#[inline(always)]
pub fn tanh<const N: usize, const FUSED: bool>(x: Lanes<f32, N>) -> Lanes<f32, N> {
    let x = x.map(f64::from);
    let square = x * x;
    let quadratic = |linear: f64, constant: f64| {
        (square + linear).mul_add::<FUSED>(square, Lanes([constant; N]))
    };
    let above = quadratic(49.752_456_983_59, 393.637_768_774_3)
        * quadratic(586.937_009_849_7, 52_189.029_797_62);
    let below = quadratic(24.693_544_974_03, 54.840_833_168_22)
        * quadratic(269.299_966_142_5, 13_341.225_536_18);
    let last =
        square.mul_add::<FUSED>(Lanes([1.429_184_361_904e-2; N]), Lanes([28.078_649_426_65; N]));
    (x * above / (below * last)).map(|x| x as f32)
}

#[inline(always)]
pub fn erf(x: f32) -> f32 {
    const ABOVE: [f64; 7] = [
        1.0,
        2.846_981_249_811e-1,
        6.822_585_602_15e-2,
        9.417_141_315_276e-3,
        7.807_131_387_18e-4,
        5.288_945_318_716e-5,
        9.243_688_118_392e-7,
    ];
    const BELOW: [f64; 8] = [
        1.0,
        6.180_314_529_686e-1,
        1.742_363_943_644e-1,
        2.950_212_843_353e-2,
        3.276_858_111_634e-3,
        2.394_077_758_378e-4,
        1.044_631_296_284e-5,
        4.419_793_009_085e-8,
    ];
    let x = f64::from(x);
    (FRAC_2_SQRT_PI * x * polynomial(x * x, ABOVE) / polynomial(x * x, BELOW)) as f32
}

/// `2 atanh(x) / x`, as a polynomial in `x^2`.
pub(super) const ATANH: [f64; 7] =
    [2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0, 2.0 / 9.0, 2.0 / 11.0, 2.0 / 13.0];

/// The natural logarithm of an f64 that is not subnormal, to 39 bits.
#[inline(always)]
fn wide_log(x: f64) -> f64 {
    let (power, ratio) = split_log(x);
    power * LN_2 + ratio * polynomial(ratio * ratio, ATANH)
}

/// The `power` and the `ratio` for which `log(x)` is `power * log(2) + 2 atanh(ratio)`.
#[inline(always)]
pub(super) fn split_log(x: f64) -> (f64, f64) {
    // Splits off the power of two that leaves a factor between the roots of 1/2 and 2.
    let moved = x.to_bits().wrapping_add(1f64.to_bits() - FRAC_1_SQRT_2.to_bits());
    let power = f64::from_bits(ROUNDER.to_bits() | moved >> 52) - (ROUNDER + 1023.0);
    let factor = f64::from_bits((moved & ((1 << 52) - 1)) + FRAC_1_SQRT_2.to_bits());
    (power, (factor - 1.0) / (factor + 1.0))
}

/// Returns the computed `log` if `x` is positive and finite. Otherwise returns the logarithm's
/// special value: NaN, or an infinity.
#[inline(always)]
fn within_domain(x: f32, log: f64) -> f32 {
    let special = if x < 0.0 { f32::NAN } else { x };
    let special = if x == 0.0 { f32::NEG_INFINITY } else { special };
    if (x > 0.0) & (x < f32::INFINITY) { log as f32 } else { special }
}

/// The logarithm to some base `b`, where `log_e` is the logarithm of e to the base `b`.
#[inline(always)]
pub fn log(x: f32, log_e: f64) -> f32 {
    within_domain(x, wide_log(x.into()) * log_e)
}

#[inline(always)]
pub fn log1p(x: f32) -> f32 {
    let log = within_domain(1.0 + x, wide_log(1.0 + f64::from(x)));
    // Below this the sum would lose digits, and the answer rounds to `x`.
    if x.abs() < f32::EPSILON / 4.0 { x } else { log }
}

/// The special cases are those of C's `powf`.
#[inline(always)]
pub fn pow(x: f32, y: f32) -> f32 {
    const WHOLE: f32 = (1 << 23) as f32;
    let is_whole = |size: f32| (size >= WHOLE) | (size + WHOLE - WHOLE == size);
    let (size, whole) = (x.abs(), is_whole(y.abs()));
    let ordinary = (size > 0.0) & (size < f32::INFINITY);
    let log = if ordinary { wide_log(size.into()) } else { within_domain(size, 0.0).into() };
    let power = two_to_the((f64::from(y) * LOG2_E * log).clamp(-200.0, 200.0)) as f32;
    let power = if (y == 0.0) | (size == 1.0) & (whole | (x > 0.0)) { 1.0 } else { power };
    let power = if whole & !is_whole(0.5 * y.abs()) { power.copysign(x) } else { power };
    if ordinary & (x < 0.0) & !whole { f32::NAN } else { power }
}

/// The sine of `x + phase * pi`.
#[inline(always)]
fn wave(x: f32, phase: f64) -> f32 {
    // The first part of pi has 33 bits, so its multiples are exact.
    const PI_PARTS: [f64; 2] = [f64::from_bits(0x4009_21FB_5440_0000), 1.215_420_101_301_238_4e-10];
    const SINE: [f64; 7] = [
        1.0,
        -1.0 / 6.0,
        1.0 / 120.0,
        -1.0 / 5_040.0,
        1.0 / 362_880.0,
        -1.0 / 39_916_800.0,
        1.0 / 6_227_020_800.0,
    ];
    let x = f64::from(x);
    let rounded = x * FRAC_1_PI + phase + ROUNDER;
    let half_turns = rounded - ROUNDER - phase;
    let rest = x - half_turns * PI_PARTS[0] - half_turns * PI_PARTS[1];
    let sine = rest * polynomial(rest * rest, SINE);
    f64::from_bits(sine.to_bits() ^ rounded.to_bits() << 63) as f32
}

#[inline(always)]
pub fn sin(x: f32) -> f32 {
    wave(x, 0.0)
}

#[inline(always)]
pub fn cos(x: f32) -> f32 {
    wave(x, 0.5)
}

#[cfg(test)]
mod tests {
    use super::Function::*;
    use crate::Float;

    fn is_within(bound: f64, found: f32, exact: f64) -> bool {
        Float::F32.from_f64(found.into()) == Float::F32.from_f64(exact)
            || exact != 0.0 && (f64::from(found) - exact).abs() < bound * Float::F32.ulp(exact)
    }

    fn specials() -> impl Iterator<Item = f32> {
        let edges =
            [f32::INFINITY, f32::NAN, f32::MAX, f32::MIN_POSITIVE, 1e-45, super::WAVE_LIMIT];
        let sizes = [0.0, 0.5, 1.0, 1.000_000_1, 2.0, 3.0, 8_388_607.5, 8_388_609.0, 16_777_218.0];
        edges.into_iter().chain(sizes).flat_map(|x| [x, -x])
    }

    #[test]
    fn errors_are_within_the_bound() {
        for x in (0..u32::MAX).step_by(60_013).map(f32::from_bits).chain(specials()) {
            for function in
                [Exp, Exp2, Expm1, Log, Log2, Log10, Log1p, Tanh, Logistic, Erf, Sin, Cos]
            {
                let (found, exact) = (function.of_f32(x) as f32, function.of_narrow(x.into()));
                let bound = if function == Exp { 0.9 } else { 0.54 };
                assert!(is_within(bound, found, exact), "{function:?}({x:e}) = {found:e}");
            }
        }
    }

    #[test]
    fn powers_are_within_the_bound() {
        let mut rng = fastrand::Rng::with_seed(1);
        let random = (0..50_000).map(|case| {
            let x = if case % 2 == 0 { f32::from_bits(rng.u32(..)) } else { 0.5 + rng.f32() };
            (x, (rng.f32() * 300.0 - 160.0) / libm::log2f(x.abs()))
        });
        for (x, y) in specials().flat_map(|x| specials().map(move |y| (x, y))).chain(random) {
            let found = super::pow(x, y);
            assert!(
                is_within(0.54, found, libm::pow(x.into(), y.into())),
                "{x:e}^{y:e} = {found:e}"
            );
        }
    }
}
