//! Branch-free fast paths for the functions that are otherwise computed by calling `libm`. Having
//! no branches lets the compiler vectorize a loop over them.
//!
//! Each function checks its own result. It returns either exactly the bits that
//! [`Scalar::apply`](crate::Scalar::apply) would, or NaN if it cannot guarantee them. The caller
//! recomputes the NaN results with the scalar code, which is rarely needed.
//!
//! An f32 function is estimated in f64 to 38 bits, which decides the rounding unless the estimate
//! is nearly halfway between two f32 values. An f64 function takes the same steps as the scalar
//! code.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, LOG2_E, PI};

use super::double::Double;
use super::function::expm1;
use super::single::ROUNDER;

/// The two parts of ln(2) in fdlibm. Multiples of the first are exact.
const LN_2_PARTS: [f64; 2] =
    [f64::from_bits(0x3FE6_2E42_FEE0_0000), f64::from_bits(0x3DEA_39EF_3579_3C76)];

#[inline(always)]
fn only_if(is_sure: bool, value: f64) -> f64 {
    if is_sure { value } else { f64::NAN }
}

/// Rounds an estimate to f32. Returns NaN if the estimate's error could change how it rounds.
#[inline(always)]
fn settle(estimate: f64) -> f32 {
    const MARGIN: f64 = 1.0 / (1u64 << 36) as f64;
    let (inner, outer) = ((estimate * (1.0 - MARGIN)) as f32, (estimate * (1.0 + MARGIN)) as f32);
    if inner == outer { inner } else { f32::NAN }
}

/// Evaluates a polynomial in `x`, whose coefficients go from the constant term up. The terms are
/// split among `CHAINS` independent chains of Horner's rule, which the processor can overlap.
#[inline(always)]
fn horner<const CHAINS: usize, const N: usize>(x: f64, coefficients: [f64; N]) -> f64 {
    let mut power = x;
    for _ in 1..CHAINS {
        power *= x;
    }
    let mut terms = coefficients;
    for at in (CHAINS..N).rev() {
        terms[at - CHAINS] += terms[at] * power;
    }
    for at in (1..CHAINS).rev() {
        terms[at - 1] += terms[at] * x;
    }
    terms[0]
}

/// Returns `2^n`, given `rounded = n + ROUNDER` (see [`ROUNDER`]). The result must be a normal f64.
#[inline(always)]
pub(super) fn two_to_the(rounded: f64) -> f64 {
    f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52)
}

/// `e^x`, by the method and coefficients of fdlibm, which `libm` also uses.
#[inline(always)]
pub fn exp(x: f64) -> f64 {
    const REMEZ: [f64; 5] = [
        f64::from_bits(0x3FC5_5555_5555_553E),
        f64::from_bits(0xBF66_C16C_16BE_BD93),
        f64::from_bits(0x3F11_566A_AF25_DE2C),
        f64::from_bits(0xBEBB_BD41_C5D2_6BF1),
        f64::from_bits(0x3E66_3769_72BE_A4D0),
    ];
    const TINY: f64 = f64::from_bits(0x3E30_0001 << 32);
    let rounded = x * LOG2_E + ROUNDER;
    let power = rounded - ROUNDER;
    let (high, low) = (x - power * LN_2_PARTS[0], power * LN_2_PARTS[1]);
    let rest = high - low;
    let bent = rest - rest * rest * horner::<1, _>(rest * rest, REMEZ);
    let grown = (1.0 + (rest * bent / (2.0 - bent) - low + high)) * two_to_the(rounded);
    // Halfway between two powers, `libm` may pick the other one.
    let grown = only_if((rest.abs() < 0.346_56) & (x.abs() < 700.0), grown);
    let grown = if x.abs() < TINY { 1.0 + x } else { grown };
    if x < -746.0 { 0.0 } else { grown }
}

/// The natural logarithm, by the method and coefficients of fdlibm, which `libm` also uses.
#[inline(always)]
pub fn log(x: f64) -> f64 {
    const ODD: [f64; 4] = [
        f64::from_bits(0x3FE5_5555_5555_5593),
        f64::from_bits(0x3FD2_4924_9422_9359),
        f64::from_bits(0x3FC7_4664_96CB_03DE),
        f64::from_bits(0x3FC2_F112_DF3E_5244),
    ];
    const EVEN: [f64; 3] = [
        f64::from_bits(0x3FD9_9999_9997_FA04),
        f64::from_bits(0x3FCC_71C5_1D8E_78AF),
        f64::from_bits(0x3FC3_9A09_D078_C69F),
    ];
    const MIN_FACTOR: u64 = 0x3FE6_A09E << 32;
    let moved = x.to_bits().wrapping_add(1f64.to_bits() - MIN_FACTOR);
    let power = f64::from_bits(ROUNDER.to_bits() | moved >> 52) - (ROUNDER + 1023.0);
    let excess = f64::from_bits((moved & ((1 << 52) - 1)) + MIN_FACTOR) - 1.0;
    let (ratio, half_square) = (excess / (2.0 + excess), 0.5 * excess * excess);
    let square = ratio * ratio;
    let fourth = square * square;
    let tail = square * horner::<1, _>(fourth, ODD) + fourth * horner::<1, _>(fourth, EVEN);
    let small = ratio * (half_square + tail) + power * LN_2_PARTS[1] - half_square;
    only_if((f64::MIN_POSITIVE..f64::INFINITY).contains(&x), small + excess + power * LN_2_PARTS[0])
}

/// `tanh(x)` for `1e-20 <= |x| < 20`, and NaN elsewhere. The scalar code calls this too.
#[inline(always)]
pub fn tanh(x: f64) -> f64 {
    let grown = expm1(2.0 * x.abs());
    only_if((1e-20..20.0).contains(&x.abs()), (grown / (grown + 2.0)).high.copysign(x))
}

/// The logistic function for `1e-20 <= |x| < 40`, and NaN elsewhere. The scalar code calls this
/// too.
#[inline(always)]
pub fn logistic(x: f64) -> f64 {
    only_if((1e-20..40.0).contains(&x.abs()), (Double::from(1.0) / (expm1(-x) + 2.0)).high)
}

#[inline(always)]
pub fn fma(a: f32, b: f32, c: f32) -> f32 {
    settle(f64::from(a) * f64::from(b) + f64::from(c))
}

#[inline(always)]
pub fn sinh(x: f32) -> f32 {
    let (x, grown) = (f64::from(x), exp(x.into()));
    settle(if x.abs() < 1e-3 { x + x * x * x * (1.0 / 6.0) } else { 0.5 * grown - 0.5 / grown })
}

#[inline(always)]
pub fn cosh(x: f32) -> f32 {
    let grown = exp(x.into());
    settle(0.5 * grown + 0.5 / grown)
}

#[inline(always)]
pub fn asinh(x: f32) -> f32 {
    let size = f64::from(x.abs());
    let small = size - size * size * size * (1.0 / 6.0);
    settle(if size < 1e-3 { small } else { log(size + (size * size + 1.0).sqrt()) }).copysign(x)
}

#[inline(always)]
pub fn acosh(x: f32) -> f32 {
    settle(only_if(x > 1.0, log(f64::from(x) + (-complement(x)).sqrt())))
}

#[inline(always)]
pub fn atanh(x: f32) -> f32 {
    let x = f64::from(x);
    let small = x + x * x * x * (1.0 / 3.0);
    settle(if x.abs() < 5e-4 { small } else { 0.5 * log((1.0 + x) / (1.0 - x)) })
}

#[inline(always)]
pub fn modulus([real, imag]: [f32; 2]) -> f32 {
    let (real, imag) = (f64::from(real), f64::from(imag));
    settle((real * real + imag * imag).sqrt())
}

/// The complex quotient `z / w`. Products of f32 values are exact in f64, so each sum of two
/// products is rounded only once.
#[inline(always)]
pub fn quotient(z: [f32; 2], w: [f32; 2]) -> [f32; 2] {
    let (a, b, c, d) = (f64::from(z[0]), f64::from(z[1]), f64::from(w[0]), f64::from(w[1]));
    let inverse = 1.0 / (c * c + d * d);
    let inverse = only_if((inverse > 0.0) & (a.abs() + b.abs() < f64::INFINITY), inverse);
    [settle((a * c + b * d) * inverse), settle((b * c - a * d) * inverse)]
}

/// By a convergent of Lambert's continued fraction.
#[inline(always)]
pub fn tan(x: f32) -> f32 {
    // The first part has 33 bits, so its multiples are exact.
    const QUARTER: [f64; 2] = [f64::from_bits(0x3FF9_21FB_5440_0000), 6.077_100_506_506_192e-11];
    let x = f64::from(x);
    let rounded = x * FRAC_2_PI + ROUNDER;
    let rest = x - (rounded - ROUNDER) * QUARTER[0] - (rounded - ROUNDER) * QUARTER[1];
    let rise = rest * horner::<1, _>(rest * rest, [135_135.0, -17_325.0, 378.0, -1.0]);
    let run = horner::<1, _>(rest * rest, [135_135.0, -62_370.0, 3_150.0, -28.0]);
    let (rise, run) = if rounded.to_bits() & 1 == 0 { (rise, run) } else { (-run, rise) };
    settle(only_if(x.abs() < 4096.0, rise / run))
}

#[inline(always)]
fn angle(y: f64, x: f64) -> f32 {
    /// `atan(t) / t`, around `t^2 = 1/2`.
    const RATIO: [f64; 15] = [
        0.8704197513671033,
        -0.2037530847063994,
        0.08340740483217059,
        -0.0402469083938758,
        0.02104937463818875,
        -0.01155146490436027,
        0.006545723765969846,
        -0.003794487460921422,
        0.002238254980945461,
        -0.001345288517768495,
        0.000813132637980137,
        -0.0004583242970208331,
        0.0002810520430405932,
        -0.0002734430134296417,
        0.0001703967650731405,
    ];
    let is_steep = y.abs() > x.abs();
    let (rise, run) = if is_steep { (x, y) } else { (y, x) };
    let slope = (rise / run).abs();
    let small = slope * horner::<3, _>(slope * slope - 0.5, RATIO);
    let acute = if is_steep { FRAC_PI_2 - small } else { small };
    settle((if x.is_sign_negative() { PI - acute } else { acute }).copysign(y))
}

#[inline(always)]
pub fn atan2(y: f32, x: f32) -> f32 {
    angle(y.into(), x.into())
}

#[inline(always)]
pub fn atan(x: f32) -> f32 {
    angle(x.into(), 1.0)
}

/// `1 - x^2`, with no cancellation.
#[inline(always)]
fn complement(x: f32) -> f64 {
    (1.0 - f64::from(x)) * (1.0 + f64::from(x))
}

#[inline(always)]
pub fn asin(x: f32) -> f32 {
    angle(x.into(), complement(x).sqrt())
}

#[inline(always)]
pub fn acos(x: f32) -> f32 {
    angle(complement(x).sqrt(), x.into())
}

#[inline(always)]
pub fn erfc(x: f32) -> f32 {
    /// The coefficients of `(x + 3) e^(x^2) erfc(x)` as a polynomial in `(x - 3) / (x + 3)`. They
    /// hold up to `x = 11`, beyond which `erfc(x)` rounds to zero.
    const SCALED: [f64; 16] = [
        1.074006907088371,
        -0.8833944531719762,
        0.590228357098076,
        -0.310467261743139,
        0.1195277615319005,
        -0.02682723801220666,
        -0.001212421223011225,
        0.003034093497981435,
        -0.0005482641009855016,
        -0.0002769205264816207,
        0.0001073186471259457,
        3.069728329167509e-05,
        -1.679390223800547e-05,
        -4.911697974717403e-06,
        1.875969061950357e-06,
        7.354789793810522e-07,
    ];
    let size = f64::from(if x.abs() > 11.0 { 11.0 } else { x.abs() });
    let inverse = 1.0 / (size + 3.0);
    let tail = exp(-size * size) * inverse * horner::<3, _>((size - 3.0) * inverse, SCALED);
    settle(if x < 0.0 { 2.0 - tail } else { tail })
}

#[inline(always)]
pub fn erf_inv(x: f32) -> f32 {
    /// The coefficients of `erf_inv(x) / x` as a polynomial in `t = -log(1 - x^2) - 3`. They hold
    /// for `t < 3`, which leaves out about one argument in 800.
    const RATIO: [f64; 18] = [
        1.623542006464565,
        0.2416304041661637,
        -0.005738135216232609,
        -0.0008361817769810321,
        0.0001950613101975648,
        -1.271642242906594e-05,
        -1.747985721612764e-06,
        4.49985171218895e-07,
        -2.369823051328275e-08,
        -5.467015721793069e-09,
        1.113922741463078e-09,
        -3.14878327255586e-11,
        -1.794068754434223e-11,
        2.713889374790469e-12,
        7.790782067432506e-14,
        -5.521917501800948e-14,
        1.532715665971753e-15,
        4.959809700518308e-16,
    ];
    let spread = -log(complement(x)) - 3.0;
    settle(only_if(spread < 3.0, f64::from(x) * horner::<3, _>(spread, RATIO)))
}
