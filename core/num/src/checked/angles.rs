//! The trigonometric functions of f64 and their inverses. They round at the same steps as fdlibm's
//! methods, with its coefficients, since `libm` defines them. Each computes the formulas of all its
//! ranges, and then chooses one. The exception is `atan2`, where `libm` is off by more than 1 ULP.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, FRAC_PI_4};

use super::{QUARTER_TURN, cut_short, horner, only_if, upper_word};
use crate::double::Double;
use crate::function::HALF_PI;
use crate::single::ROUNDER;

/// An angle as a number of quarter turns, and a rest of at most an eighth of a turn in two parts.
struct Reduced {
    quarters: u64,
    high: f64,
    low: f64,
    /// Whether the rest is the angle itself.
    is_small: bool,
}

/// The rest is NaN where more digits of π are needed, or where two counts of quarter turns are
/// about equally good.
#[inline(always)]
fn reduce(x: f64) -> Reduced {
    let rounded = x * FRAC_2_PI + ROUNDER;
    let (head, tail) =
        (x - (rounded - ROUNDER) * QUARTER_TURN[0], (rounded - ROUNDER) * QUARTER_TURN[1]);
    let high = head - tail;
    let is_sure = (high.abs() * 32768.0 >= x.abs()) & (high.abs() < FRAC_PI_4 - 1e-5);
    let (quarters, is_small) = (rounded.to_bits(), rounded == ROUNDER);
    Reduced { quarters, high: only_if(is_sure, high), low: head - high - tail, is_small }
}

/// The sine of `x` plus so many `quarters` of a turn.
#[inline(always)]
fn wave(x: f64, quarters: u64) -> f64 {
    const CUBIC: f64 = -0.16666666666666632;
    const SINE: ([f64; 3], [f64; 2]) = (
        [0.00833333333332249, -0.0001984126982985795, 2.7557313707070068e-06],
        [-2.5050760253406863e-08, 1.58969099521155e-10],
    );
    const COSINE: [[f64; 3]; 2] = [
        [0.0416666666666666, -0.001388888888887411, 2.480158728947673e-05],
        [-2.7557314351390663e-07, 2.087572321298175e-09, -1.1359647557788195e-11],
    ];
    let Reduced { quarters: own, high, low, is_small } = reduce(x);
    let square = high * high;
    let (cube, fourth) = (square * high, square * square);
    let tail = horner::<1, _>(square, SINE.0) + square * fourth * horner::<1, _>(square, SINE.1);
    let sine = match is_small {
        true => high + cube * (CUBIC + square * tail),
        false => high - (square * (0.5 * low - cube * tail) - low - cube * CUBIC),
    };
    let tail = square * horner::<1, _>(square, COSINE[0])
        + fourth * fourth * horner::<1, _>(square, COSINE[1]);
    let head = 1.0 - 0.5 * square;
    let cosine = head + (1.0 - head - 0.5 * square + (square * tail - high * low));
    let quarters = own.wrapping_add(quarters);
    let value = if quarters & 1 == 0 { sine } else { cosine };
    f64::from_bits(value.to_bits() ^ quarters >> 1 << 63)
}

#[inline(always)]
pub fn sin(x: f64) -> f64 {
    if upper_word(x) < 0x3E50_0000 { x } else { wave(x, 0) }
}

#[inline(always)]
pub fn cos(x: f64) -> f64 {
    wave(x, 1)
}

#[inline(always)]
pub fn tan(x: f64) -> f64 {
    const CUBIC: f64 = 0.3333333333333341;
    const ODD: [f64; 6] = [
        0.13333333333320124,
        0.021869488294859542,
        0.0035920791075913124,
        0.0005880412408202641,
        7.817944429395571e-05,
        -1.8558637485527546e-05,
    ];
    const EVEN: [f64; 6] = [
        0.05396825397622605,
        0.0088632398235993,
        0.0014562094543252903,
        0.0002464631348184699,
        7.140724913826082e-05,
        2.590730518636337e-05,
    ];
    let Reduced { quarters, high: rest, low, .. } = reduce(x);
    // Near an eighth of a turn, the series is taken of the distance from there.
    let (is_steep, sign) = (upper_word(rest) >= 0x3FE5_9428, 1f64.copysign(rest));
    let distance = FRAC_PI_4 - rest.abs() + (0.5 * HALF_PI.low - sign * low);
    let (high, low) = if is_steep { (distance, 0.0) } else { (rest, low) };
    let square = high * high;
    let (cube, fourth) = (square * high, square * square);
    let series = horner::<1, _>(fourth, ODD) + square * horner::<1, _>(fourth, EVEN);
    let tail = low + square * (cube * series + low) + cube * CUBIC;
    let (slope, is_even) = (high + tail, quarters & 1 == 0);
    let unit = if is_even { 1.0 } else { -1.0 };
    let quotient =
        if is_steep { slope * slope } else { -1.0 } / if is_steep { slope + unit } else { slope };
    let steep = sign * (unit - 2.0 * (high + (tail - quotient)));
    let (short_slope, short_inverse) = (cut_short(slope), cut_short(quotient));
    let error = 1.0 + short_inverse * short_slope + short_inverse * (tail - (short_slope - high));
    let gentle = if is_even { slope } else { short_inverse + quotient * error };
    let result = if is_steep { steep } else { gentle };
    if upper_word(x) < 0x3E40_0000 { x } else { result }
}

#[inline(always)]
pub fn atan(x: f64) -> f64 {
    const EVEN: [f64; 6] = [
        0.3333333333333293,
        0.14285714272503466,
        0.09090887133436507,
        0.06661073137387531,
        0.049768779946159324,
        0.016285820115365782,
    ];
    const ODD: [f64; 5] = [
        -0.19999999999876483,
        -0.11111110405462356,
        -0.0769187620504483,
        -0.058335701337905735,
        -0.036531572744216916,
    ];
    /// The arctangents of 1/2 and 3/2, in two parts.
    const KNOWN: [[f64; 2]; 2] =
        [[0.4636476090008061, 2.2698777452961687e-17], [0.982793723247329, 1.3903311031230998e-17]];
    let size = x.abs();
    // The slope beyond the nearest known angle, as a fraction, and that angle.
    let range = (-1.0, size, [HALF_PI.high, HALF_PI.low]);
    let range = if size < 2.4375 { (size - 1.5, 1.0 + 1.5 * size, KNOWN[1]) } else { range };
    let range = if size < 1.1875 {
        (size - 1.0, size + 1.0, [FRAC_PI_4, 0.5 * HALF_PI.low])
    } else {
        range
    };
    let range = if size < 0.6875 { (2.0 * size - 1.0, 2.0 + size, KNOWN[0]) } else { range };
    let (rise, run, [high, low]) = if size < 0.4375 { (size, 1.0, [0.0; 2]) } else { range };
    let slope = rise / run;
    let square = slope * slope;
    let fourth = square * square;
    let series = square * horner::<1, _>(fourth, EVEN) + fourth * horner::<1, _>(fourth, ODD);
    (high - (slope * series - low - slope)).copysign(x)
}

/// What the arcsine and the arccosine share. Beyond 1/2, both use the arcsine of the root of
/// `(1 - |x|) / 2`.
struct Arc {
    /// `asin(t) / t - 1`, where `t` is `x` or that root.
    excess: f64,
    root: f64,
    /// The root in two parts.
    high: f64,
    low: f64,
}

#[inline(always)]
fn arc(x: f64) -> Arc {
    const ABOVE: [f64; 6] = [
        0.16666666666666666,
        -0.3255658186224009,
        0.20121253213486293,
        -0.04005553450067941,
        0.0007915349942898145,
        3.479331075960212e-05,
    ];
    const BELOW: [f64; 5] =
        [1.0, -2.403394911734414, 2.0209457602335057, -0.6882839716054533, 0.07703815055590194];
    let square = if x.abs() < 0.5 { x * x } else { (1.0 - x.abs()) * 0.5 };
    let excess = square * horner::<1, _>(square, ABOVE) / horner::<1, _>(square, BELOW);
    let (root, high) = (square.sqrt(), cut_short(square.sqrt()));
    Arc { excess, root, high, low: (square - high * high) / (root + high) }
}

#[inline(always)]
pub fn asin(x: f64) -> f64 {
    let Arc { excess, root, high, low } = arc(x);
    let outer = FRAC_PI_2 - (2.0 * (root + root * excess) - HALF_PI.low);
    let middle =
        FRAC_PI_4 - (2.0 * root * excess - (HALF_PI.low - 2.0 * low) - (FRAC_PI_4 - 2.0 * high));
    let large = if upper_word(x) >= 0x3FEF_3333 { outer } else { middle };
    if x.abs() < 0.5 { x + x * excess } else { only_if(x.abs() < 1.0, large.copysign(x)) }
}

#[inline(always)]
pub fn acos(x: f64) -> f64 {
    let Arc { excess, root, high, low } = arc(x);
    let obtuse = FRAC_PI_2 - (root + (excess * root - HALF_PI.low));
    let large =
        only_if(x.abs() < 1.0, 2.0 * if x < 0.0 { obtuse } else { high + (excess * root + low) });
    if x.abs() < 0.5 { FRAC_PI_2 - (x - (HALF_PI.low - x * excess)) } else { large }
}

#[inline(always)]
pub fn atan2(y: f64, x: f64) -> f64 {
    let (slope, run) = ((y / x).abs(), x.abs());
    only_if((slope > 1e-20) & (slope < 1e20) & (run > 1e-100) & (run < 1e100), moderate_angle(y, x))
}

/// The angle of a point whose coordinates are far from overflow and underflow. It halves the angle
/// to the nearer axis twice, and then sums Taylor's series.
#[inline(always)]
pub(crate) fn moderate_angle(y: f64, x: f64) -> f64 {
    let is_steep = y.abs() > x.abs();
    let (rise, run) = if is_steep { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
    let small = halved(halved(Double::from(rise) / run));
    let (square, mut tail) = (small.high * small.high, 0.0);
    for n in (1..13).rev() {
        tail = -square * (tail + 1.0 / f64::from(2 * n + 1));
    }
    let nearer = (small + small.high * tail) * 4.0;
    let acute = if is_steep { HALF_PI - nearer } else { nearer };
    (if x < 0.0 { HALF_PI * 2.0 - acute } else { acute }).high.copysign(y)
}

/// The slope of half the angle.
#[inline(always)]
fn halved(slope: Double) -> Double {
    slope / ((slope * slope + 1.0).sqrt() + 1.0)
}
