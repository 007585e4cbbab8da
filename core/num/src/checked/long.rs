//! Exponentials, logarithms and roots of f64. The first two round at the same steps as fdlibm's
//! methods, with its coefficients, since `libm` defines them. The roots are estimated to 90 bits.

use std::f64::consts::LOG2_E;

use super::{LN_2_PARTS, cut_short, horner, only_if, two_to_the, upper_word};
use crate::double::Double;
use crate::single::ROUNDER;

/// `e^x`.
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

#[inline(always)]
pub fn expm1(x: f64) -> f64 {
    const RATIONAL: [f64; 6] = [
        1.0,
        -0.03333333333333313,
        0.0015873015872548146,
        -7.93650757867488e-05,
        4.008217827329362e-06,
        -2.0109921818362437e-07,
    ];
    let rounded = x * LOG2_E + ROUNDER;
    let (power, scale) = (rounded - ROUNDER, two_to_the(rounded));
    let (high, low) = (x - power * LN_2_PARTS[0], power * LN_2_PARTS[1]);
    let rest = high - low;
    let (lost, half_square) = (high - rest - low, rest * (0.5 * rest));
    let series = horner::<1, _>(half_square, RATIONAL);
    let third = 3.0 - series * (0.5 * rest);
    let bend = half_square * ((series - third) / (6.0 - rest * third));
    // `e^rest - 1` is `rest - gap`. How that is scaled depends on which terms could cancel.
    let gap = rest * (bend - lost) - lost - half_square;
    let inverse = two_to_the(ROUNDER - power);
    let result = (rest - (gap + inverse) + 1.0) * scale;
    let result = if power < 20.0 { (rest - gap + (1.0 - inverse)) * scale } else { result };
    let result =
        if (power - 28.0).abs() > 28.0 { (rest - gap + 1.0) * scale - 1.0 } else { result };
    let doubled = if rest < -0.25 { -2.0 * (gap - (rest + 0.5)) } else { 1.0 + 2.0 * (rest - gap) };
    let result = if power == 1.0 { doubled } else { result };
    let result = if power == -1.0 { 0.5 * (rest - gap) - 0.5 } else { result };
    let result = if power == 0.0 { rest - gap } else { result };
    let result = only_if((rest.abs() < 0.346_56) & (x > -38.0) & (x < 700.0), result);
    if upper_word(x) < 0x3C90_0000 { x } else { result }
}

/// The parts of a logarithm, for `2^power * (1 + excess)`.
#[derive(Clone, Copy)]
struct Logarithm {
    power: f64,
    excess: f64,
}

impl Logarithm {
    /// Splits a positive normal number, leaving a factor between the roots of 1/2 and 2.
    #[inline(always)]
    fn of(x: f64) -> Self {
        const MIN_FACTOR: u64 = 0x3FE6_A09E << 32;
        let moved = x.to_bits().wrapping_add(1f64.to_bits() - MIN_FACTOR);
        Self {
            power: f64::from_bits(ROUNDER.to_bits() | moved >> 52) - (ROUNDER + 1023.0),
            excess: f64::from_bits((moved & ((1 << 52) - 1)) + MIN_FACTOR) - 1.0,
        }
    }

    /// The terms `a` and `b` of `log(1 + excess) = excess - a + b`.
    #[inline(always)]
    fn terms(self) -> (f64, f64) {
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
        let excess = self.excess;
        let (ratio, half_square) = (excess / (2.0 + excess), 0.5 * excess * excess);
        let square = ratio * ratio;
        let fourth = square * square;
        let tail = square * horner::<1, _>(fourth, ODD) + fourth * horner::<1, _>(fourth, EVEN);
        (half_square, ratio * (half_square + tail))
    }

    /// The natural logarithm, plus a tiny `correction`.
    #[inline(always)]
    fn natural(self, correction: f64) -> f64 {
        let (half_square, tail) = self.terms();
        let small = tail + (self.power * LN_2_PARTS[1] + correction) - half_square;
        small + self.excess + self.power * LN_2_PARTS[0]
    }

    /// The logarithm to another base, given those of e and of 2, each in two parts.
    #[inline(always)]
    fn to_base(self, of_e: [f64; 2], of_two: [f64; 2]) -> f64 {
        let (half_square, tail) = self.terms();
        let high = cut_short(self.excess - half_square);
        let low = self.excess - high - half_square + tail;
        let small = self.power * of_two[1] + (low + high) * of_e[1] + low * of_e[0];
        let (whole, large) = (self.power * of_two[0], high * of_e[0]);
        let sum = whole + large;
        small + (whole - sum + large) + sum
    }
}

#[inline(always)]
fn if_normal(x: f64, value: f64) -> f64 {
    only_if((x >= f64::MIN_POSITIVE) & x.is_finite(), value)
}

#[inline(always)]
pub fn log(x: f64) -> f64 {
    if_normal(x, Logarithm::of(x).natural(0.0))
}

#[inline(always)]
pub fn log2(x: f64) -> f64 {
    if_normal(x, Logarithm::of(x).to_base([1.4426950407214463, 1.6751713164886512e-10], [1.0, 0.0]))
}

#[inline(always)]
pub fn log10(x: f64) -> f64 {
    const OF_E: [f64; 2] = [0.4342944818781689, 2.5082946711645275e-11];
    const OF_TWO: [f64; 2] = [0.30102999566361177, 3.694239077158931e-13];
    if_normal(x, Logarithm::of(x).to_base(OF_E, OF_TWO))
}

#[inline(always)]
pub fn log1p(x: f64) -> f64 {
    let sum = 1.0 + x;
    let parts = Logarithm::of(sum);
    let lost = if parts.power >= 2.0 { 1.0 - (sum - x) } else { x - (sum - 1.0) };
    let is_near_one = upper_word(x) < if x < 0.0 { 0x3FD2_BEC5 } else { 0x3FDA_827A };
    let parts = if is_near_one { Logarithm { power: 0.0, excess: x } } else { parts };
    let log = parts.natural(if is_near_one | (parts.power >= 54.0) { 0.0 } else { lost / sum });
    if upper_word(x) < 0x3CA0_0000 { x } else { if_normal(sum, log) }
}

/// `estimate + correction`, or NaN if an error of a millionth in the correction could change how
/// that rounds.
#[inline(always)]
fn settle(estimate: f64, correction: f64) -> f64 {
    let (inner, outer) = (estimate + correction * 0.999_999, estimate + correction * 1.000_001);
    only_if(inner == outer, inner)
}

/// Whether exact products can be formed with a few factors of this size.
#[inline(always)]
fn is_moderate(x: f64) -> bool {
    (x > 1e-200) & (x < 1e200)
}

#[inline(always)]
pub fn rsqrt(x: f64) -> f64 {
    let estimate = 1.0 / x.sqrt();
    let one = Double::product(estimate, estimate) * x;
    only_if(is_moderate(x), settle(estimate, (1.0 - one.high - one.low) * 0.5 * estimate))
}

/// The cube root of a positive normal number, to 50 bits.
#[inline(always)]
pub(super) fn rough_cbrt(x: f64) -> f64 {
    // A third of the bits is a third of the exponent, which gives the root to within 4 percent.
    let third = (x.to_bits() >> 32) as u32 / 3 + 0x2A9F_7893;
    let mut root = f64::from_bits(u64::from(third) << 32);
    // Each of Halley's steps triples the digits.
    for _ in 0..3 {
        let cube = root * root * root;
        root += root * ((x - cube) / (2.0 * cube + x));
    }
    root
}

#[inline(always)]
pub fn cbrt(x: f64) -> f64 {
    let (size, estimate) = (x.abs(), rough_cbrt(x.abs()));
    let cube = Double::product(estimate, estimate) * estimate;
    let correction = (size - cube.high - cube.low) / (3.0 * estimate * estimate);
    only_if(is_moderate(size), settle(estimate, correction).copysign(x))
}
