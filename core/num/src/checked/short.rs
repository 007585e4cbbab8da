//! Functions of f32, estimated in f64 to 38 bits. That decides the rounding, unless the estimate is
//! nearly halfway between two f32 values. Any other estimate that is as good gives the same bits, so
//! these may use fused multiply-adds where the processor has them.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, LN_2, LOG2_E, PI};

use super::long::{exp, log, rough_cbrt};
use super::{QUARTER_TURN, horner, only_if, two_to_the};
use crate::Lanes;
use crate::single::{ATANH, ROUNDER, split_log};

/// Rounds an estimate to f32. Returns NaN if the estimate's error could change how it rounds.
#[inline(always)]
fn settle(estimate: f64) -> f32 {
    const MARGIN: f64 = 1.0 / (1u64 << 36) as f64;
    let (inner, outer) = ((estimate * (1.0 - MARGIN)) as f32, (estimate * (1.0 + MARGIN)) as f32);
    if inner == outer { inner } else { f32::NAN }
}

#[inline(always)]
pub fn fma(a: f32, b: f32, c: f32) -> f32 {
    settle(f64::from(a) * f64::from(b) + f64::from(c))
}

#[inline(always)]
pub fn cbrt(x: f32) -> f32 {
    settle(only_if(x.is_finite() & (x != 0.0), rough_cbrt(x.abs().into()))).copysign(x)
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
    let x = f64::from(x);
    let rounded = x * FRAC_2_PI + ROUNDER;
    let rest = x - (rounded - ROUNDER) * QUARTER_TURN[0] - (rounded - ROUNDER) * QUARTER_TURN[1];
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
pub fn erfc<const N: usize, const FUSED: bool>(x: Lanes<f32, N>) -> Lanes<f32, N> {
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
    /// Taylor's series of `e^x`.
    const GROWTH: [f64; 11] = {
        let (mut terms, mut n) = ([1.0; 11], 1);
        while n < terms.len() {
            terms[n] = terms[n - 1] / n as f64;
            n += 1;
        }
        terms
    };
    let size = x.map(|x| if x.abs() > 11.0 { 11.0 } else { x.abs() }).map(f64::from);
    let (square, inverse) = (size * size, Lanes([1.0; N]) / (size + 3.0));
    let rounded = square.mul_add::<FUSED>(Lanes([-LOG2_E; N]), Lanes([ROUNDER; N]));
    let rest = (rounded - ROUNDER).mul_add::<FUSED>(Lanes([-LN_2; N]), square.map(|x| -x));
    let scaled = ((size - 3.0) * inverse).polynomial::<FUSED, _>(SCALED) * inverse;
    let tail = rest.polynomial::<FUSED, _>(GROWTH) * rounded.map(two_to_the) * scaled;
    tail.zip(x, |tail, x| settle(if x < 0.0 { 2.0 - tail } else { tail }))
}

#[inline(always)]
pub fn erf_inv<const N: usize, const FUSED: bool>(x: Lanes<f32, N>) -> Lanes<f32, N> {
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
    let parts = x.map(complement).map(split_log);
    let (power, ratio) = (parts.map(|parts| parts.0), parts.map(|parts| parts.1));
    let series = (ratio * ratio).polynomial::<FUSED, _>(ATANH);
    let spread = Lanes([-3.0; N]) - ratio.mul_add::<FUSED>(series, power * LN_2);
    let estimate = x.map(f64::from) * spread.polynomial::<FUSED, _>(RATIO);
    // The bound on `x` keeps `spread` below 3.
    estimate.zip(x, |estimate, x| if x.abs() < 0.9987 { settle(estimate) } else { f32::NAN })
}
