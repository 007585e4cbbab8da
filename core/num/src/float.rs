//! Scalar operations on real floats.
//!
//! Most are computed in f64 and then rounded to the format. For `+ - * /` and the square root,
//! rounding twice in this way gives the correctly rounded result. That holds whenever the wider
//! format has at least `2p + 2` digits for the narrower one's `p`, as f64 has for every format
//! here.

use std::cmp::Ordering;

use super::double::Double;
use super::round::{decompose, shift_to_nearest_even};
use super::{Float, NanRule, Rounding, Scalar, function, single, special};

/// Applies an operation whose result has the operands' `format`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn apply(op: Scalar, format: Float, [a, b, c]: [u64; 3]) -> u64 {
    let (x, y) = (format.to_f64(a), format.to_f64(b));
    format.from_f64(match op {
        Scalar::Add => x + y,
        Scalar::Sub => x - y,
        Scalar::Mul => x * y,
        Scalar::Div => x / y,
        Scalar::Rem => libm::fmod(x, y),
        Scalar::Fma if format == Float::F64 => libm::fma(x, y, format.to_f64(c)),
        Scalar::Fma => Double::sum(x * y, format.to_f64(c)).round_to_odd(),
        Scalar::AddRounded(rounding) => return add_rounded(format, x, y, rounding),
        Scalar::SubRounded(rounding) => return add_rounded(format, x, -y, rounding),
        Scalar::MulRounded(rounding) => return multiply_rounded(format, x, y, rounding),
        Scalar::DivRounded(rounding) => return divide_rounded(format, x, y, rounding),
        Scalar::FmaRounded(rounding) => {
            return fma_rounded(format, [x, y, format.to_f64(c)], rounding);
        }
        Scalar::Neg if format.sign_bit() == 0 => -x,
        Scalar::Neg => return format.with_sign(a, !format.is_negative(a)),
        Scalar::Abs => return format.with_sign(a, false),
        Scalar::CopySign => return format.with_sign(a, format.is_negative(b)),
        Scalar::Sign if x == 0.0 || x.is_nan() => x,
        Scalar::Sign => 1f64.copysign(x),
        Scalar::Min(rule) | Scalar::Max(rule) => {
            let below = format.total_key(a) < format.total_key(b);
            return match (format.is_nan(a), format.is_nan(b), rule) {
                (false, false, _) if below == matches!(op, Scalar::Min(_)) => a,
                (false, false, _) | (true, false, NanRule::Ignore) => b,
                (false, true, NanRule::Ignore) => a,
                _ => format.nan(),
            };
        }
        Scalar::Round(rounding) => integral(x, rounding),
        Scalar::Sqrt => libm::sqrt(x),
        Scalar::Pow if format == Float::F32 => single::pow(x as f32, y as f32).into(),
        Scalar::Pow => libm::pow(x, y),
        Scalar::Atan2 => function::atan2(format, x, y),
        Scalar::NextAfter => {
            return match x.partial_cmp(&y) {
                Some(Ordering::Less) => format.next_up(a),
                Some(Ordering::Equal) => b,
                Some(Ordering::Greater) => format.next_down(a),
                None => format.nan(),
            };
        }
        Scalar::Polygamma => special::polygamma(x, y),
        Scalar::Zeta => special::zeta(x, y),
        Scalar::Function(function) if format == Float::F64 => function.of_f64(x),
        Scalar::Function(function) if format == Float::F32 => {
            function.of_f32(f32::from_bits(a as u32))
        }
        Scalar::Function(function) => function.of_narrow(x),
        Scalar::ReducePrecision { exponent, mantissa } => {
            return reduce_precision(format, a, exponent.into(), mantissa.into());
        }
        Scalar::Real => return a,
        _ => 0.0,
    })
}

/// Rounds to a whole number.
#[inline]
pub(super) fn integral(value: f64, rounding: Rounding) -> f64 {
    match rounding {
        Rounding::NearestEven => libm::rint(value),
        Rounding::NearestAway => libm::round(value),
        Rounding::TowardZero => libm::trunc(value),
        Rounding::Down => libm::floor(value),
        Rounding::Up => libm::ceil(value),
    }
}

/// Splits two operands into significand and exponent, with each significand's leading one at bit
/// 63. Returns `None` if an operand is zero, infinite or NaN, since plain f64 arithmetic is then
/// exact.
fn unpack(x: f64, y: f64) -> Option<[(u128, i32); 2]> {
    [x, y].iter().all(|value| value.is_finite() && *value != 0.0).then(|| {
        [x, y].map(decompose).map(|(significand, exponent)| {
            let zeros = significand.leading_zeros();
            (u128::from(significand << zeros), exponent - zeros as i32)
        })
    })
}

/// An exact number that is not zero: `significand * 2^exponent`, with a sign.
struct Term {
    exponent: i32,
    /// Its leading one is at bit 125, and it has at most 106 significant bits.
    significand: u128,
    negative: bool,
}

impl Term {
    /// The exact product, unless a factor is zero, infinite or NaN.
    fn product(x: f64, y: f64) -> Option<Self> {
        let [(a, a_exponent), (b, b_exponent)] = unpack(x, y)?;
        let excess = 2 - (a * b).leading_zeros() as i32;
        Some(Self {
            exponent: a_exponent + b_exponent + excess,
            significand: (a * b) >> excess,
            negative: (x < 0.0) != (y < 0.0),
        })
    }

    /// The sum of both, rounded once.
    fn add(self, other: Self, format: Float, rounding: Rounding) -> u64 {
        let is_smaller = (self.exponent, self.significand) < (other.exponent, other.significand);
        let (large, small) = if is_smaller { (other, self) } else { (self, other) };
        // The bits that are shifted out matter only by not being zero.
        let gap = large.exponent.abs_diff(small.exponent);
        let is_inexact = small.significand.trailing_zeros() < gap;
        let aligned = small.significand.unbounded_shr(gap) | u128::from(is_inexact);
        let sum = if large.negative == small.negative {
            large.significand + aligned
        } else {
            large.significand - aligned
        };
        let negative = if sum == 0 { rounding == Rounding::Down } else { large.negative };
        format.round_scaled(negative, sum, large.exponent, rounding)
    }
}

fn add_rounded(format: Float, x: f64, y: f64, rounding: Rounding) -> u64 {
    if let (Some(left), Some(right)) = (Term::product(x, 1.0), Term::product(y, 1.0)) {
        return left.add(right, format, rounding);
    }
    // Only when rounding down do zeros of opposite signs sum to -0.
    let sum = if rounding == Rounding::Down { -(-x - y) } else { x + y };
    format.round(sum, rounding)
}

fn fma_rounded(format: Float, [x, y, addend]: [f64; 3], rounding: Rounding) -> u64 {
    match (Term::product(x, y), Term::product(addend, 1.0)) {
        (Some(product), Some(addend)) => product.add(addend, format, rounding),
        (Some(_), None) if addend == 0.0 => multiply_rounded(format, x, y, rounding),
        (Some(_), None) => format.round(addend, rounding),
        (None, _) => add_rounded(format, x * y, addend, rounding),
    }
}

fn multiply_rounded(format: Float, x: f64, y: f64, rounding: Rounding) -> u64 {
    let Some([(a, a_exponent), (b, b_exponent)]) = unpack(x, y) else {
        return format.round(x * y, rounding);
    };
    format.round_scaled((x < 0.0) != (y < 0.0), a * b, a_exponent + b_exponent, rounding)
}

fn divide_rounded(format: Float, x: f64, y: f64, rounding: Rounding) -> u64 {
    let Some([(a, a_exponent), (b, b_exponent)]) = unpack(x, y) else {
        return format.round(x / y, rounding);
    };
    let quotient = ((a << 64) / b) | u128::from(!(a << 64).is_multiple_of(b));
    format.round_scaled((x < 0.0) != (y < 0.0), quotient, a_exponent - b_exponent - 64, rounding)
}

fn reduce_precision(format: Float, bits: u64, exponent: u32, mantissa: u32) -> u64 {
    if !format.is_finite(bits) {
        // With no mantissa there is no NaN, and XLA gives +infinity.
        let lost = mantissa == 0 && format.is_nan(bits);
        return if lost { format.infinity(false).unwrap_or(bits) } else { bits };
    }
    let spec = format.spec();
    let negative = format.is_negative(bits);
    let mut magnitude = format.with_sign(bits, false);
    if let dropped @ 1.. = spec.mantissa.saturating_sub(mantissa) {
        magnitude = shift_to_nearest_even(magnitude, dropped) << dropped;
    }
    let power = (magnitude >> spec.mantissa) as i32 - spec.bias;
    let bias = (exponent < spec.exponent).then(|| (1 << exponent.saturating_sub(1)) - 1);
    match bias {
        _ if magnitude > format.largest() => format.overflow(negative),
        Some(bias) if power > bias => format.overflow(negative),
        Some(bias) if power <= -bias => format.with_sign(0, negative),
        _ => format.with_sign(magnitude, negative),
    }
}
