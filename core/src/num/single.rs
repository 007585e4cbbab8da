//! The commonest elementary functions of an f32, within 0.54 ULP.
//!
//! They have no branches, tables or fused multiply-adds, so one source serves for a scalar and for
//! the lanes of a vector, with the same bits everywhere. Each works in f64 and rounds once. The
//! fitted coefficients minimize the greatest relative error, which is below 2^-28.

use std::f64::consts::{FRAC_1_PI, FRAC_2_SQRT_PI, LN_2, LOG2_E};

use super::Function;

/// Adding this rounds to a whole number, whose two's complement is then in the sum's lowest bits.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// The magnitude up to which [`sin`] and [`cos`] hold.
pub const WAVE_LIMIT: f32 = (1 << 19) as f32;

impl Function {
    /// The function of an f32, to be rounded to f32.
    pub(super) fn of_f32(self, x: f32) -> f64 {
        f64::from(match self {
            Self::Exp => exp(x),
            Self::Log => log(x),
            Self::Tanh => tanh(x),
            Self::Logistic => logistic(x),
            Self::Erf => erf(x),
            Self::Sin if x.abs() <= WAVE_LIMIT => sin(x),
            Self::Cos if x.abs() <= WAVE_LIMIT => cos(x),
            _ => return self.of_narrow(x.into()),
        })
    }
}

/// The coefficients go from the constant term up. Two chains halve the wait for the result.
#[inline(always)]
fn polynomial<const N: usize>(x: f64, coefficients: [f64; N]) -> f64 {
    let square = x * x;
    let mut chains = [coefficients[N - 1], coefficients[N - 2]];
    for at in 2..N {
        chains[at % 2] = chains[at % 2] * square + coefficients[N - 1 - at];
    }
    chains[(N - 1) % 2] + x * chains[N % 2]
}

/// Keeps a NaN, in two instructions.
#[inline(always)]
fn within(x: f32, limit: f32) -> f64 {
    let x = if limit < x { limit } else { x };
    f64::from(if x < -limit { -limit } else { x })
}

#[inline(always)]
fn wide_exp(x: f32) -> f64 {
    const TWO_TO_THE: [f64; 7] = [
        1.0,
        6.931_472_028_551e-1,
        2.402_264_791_363e-1,
        5.550_332_471_097e-2,
        9.618_437_357_856e-3,
        1.339_887_442_322e-3,
        1.535_336_188_148e-4,
    ];
    let power = within(x, 110.0) * LOG2_E;
    let biased = power + (ROUNDER + 1023.0);
    let fraction = power - (biased - (ROUNDER + 1023.0));
    polynomial(fraction, TWO_TO_THE) * f64::from_bits(biased.to_bits() << 52)
}

#[inline(always)]
pub fn exp(x: f32) -> f32 {
    wide_exp(x) as f32
}

#[inline(always)]
pub fn logistic(x: f32) -> f32 {
    (1.0 / (1.0 + wide_exp(-x))) as f32
}

#[inline(always)]
pub fn tanh(x: f32) -> f32 {
    const ABOVE: [f64; 5] = [
        1.0,
        1.376_378_394_061e-1,
        3.981_012_695_772e-3,
        3.099_214_821_444e-5,
        4.867_702_361_81e-8,
    ];
    const BELOW: [f64; 6] = [
        1.0,
        4.709_711_621_796e-1,
        2.763_808_665_541e-2,
        4.157_716_605_411e-4,
        1.571_311_783_451e-6,
        6.956_844_093_9e-10,
    ];
    let x = within(x, 9.5);
    (x * polynomial(x * x, ABOVE) / polynomial(x * x, BELOW)) as f32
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
    let x = within(x, 4.0);
    (FRAC_2_SQRT_PI * x * polynomial(x * x, ABOVE) / polynomial(x * x, BELOW)) as f32
}

#[inline(always)]
pub fn log(x: f32) -> f32 {
    const ATANH: [f64; 6] = [2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0, 2.0 / 9.0, 2.0 / 11.0];
    let (normal, scaled) = if x < f32::MIN_POSITIVE { (x * 8_388_608.0, 23) } else { (x, 0) };
    // Splits off the power of two that leaves a factor between the roots of 1/2 and 2.
    let bits = normal.to_bits() as i32;
    let power = bits.wrapping_sub(std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let factor = f64::from(f32::from_bits(bits.wrapping_sub(power << 23) as u32));
    let ratio = (factor - 1.0) / (factor + 1.0);
    let log = f64::from(power - scaled) * LN_2 + ratio * polynomial(ratio * ratio, ATANH);
    let special = if x < 0.0 { f32::NAN } else { x };
    let special = if x == 0.0 { f32::NEG_INFINITY } else { special };
    if (x > 0.0) & (x < f32::INFINITY) { log as f32 } else { special }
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
    use crate::num::Float;

    #[test]
    fn errors_are_within_the_bound() {
        let specials =
            [0.0, 1.0, f32::INFINITY, f32::MAX, f32::MIN_POSITIVE, 1e-45, super::WAVE_LIMIT];
        let spread = (0..u32::MAX).step_by(30_011).map(f32::from_bits);
        for x in spread.chain(specials).chain(specials.map(|x| -x)) {
            for function in [Exp, Log, Tanh, Logistic, Erf, Sin, Cos] {
                let (found, exact) = (function.of_f32(x) as f32, function.of_narrow(x.into()));
                let nearest = Float::F32.from_f64(found.into()) == Float::F32.from_f64(exact);
                let error = (f64::from(found) - exact).abs() / Float::F32.ulp(exact);
                assert!(nearest || exact != 0.0 && error < 0.54, "{function:?}({x:e}) = {found:e}");
            }
        }
    }
}
