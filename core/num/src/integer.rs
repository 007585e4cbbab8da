//! Scalar operations on integers of 1 to 64 bits.

use super::{Elem, Scalar};

/// Applies an operation whose result has its operands' integer type, or that tests for overflow.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn apply(op: Scalar, elem: Elem, [a, b, c]: [u64; 3]) -> u64 {
    let (x, y) = (elem.to_i128(a), elem.to_i128(b));
    let width = elem.bits();
    let (least, greatest) = elem.int_range();
    let overflows = |exact: i128| u64::from(exact < least || exact > greatest);
    let unwrapped = match op {
        Scalar::Add => a.wrapping_add(b),
        Scalar::Sub => a.wrapping_sub(b),
        Scalar::Mul => a.wrapping_mul(b),
        Scalar::Fma => a.wrapping_mul(b).wrapping_add(c),
        Scalar::Div => divide(elem, a, b).0,
        Scalar::Rem => divide(elem, a, b).1,
        Scalar::FloorDiv | Scalar::CeilDiv => {
            let (quotient, remainder) = divide(elem, a, b);
            match (op, (x < 0) != (y < 0)) {
                _ if remainder == 0 || b == 0 => quotient,
                (Scalar::FloorDiv, true) => quotient.wrapping_sub(1),
                (Scalar::CeilDiv, false) => quotient.wrapping_add(1),
                _ => quotient,
            }
        }
        Scalar::MulHigh => (x.wrapping_mul(y) >> width) as u64,
        Scalar::AddOverflows => return overflows(x + y),
        Scalar::SubOverflows => return overflows(x - y),
        // A product of two 64-bit unsigned values that wraps in i128 turns negative, so it counts.
        Scalar::MulOverflows => return overflows(x.wrapping_mul(y)),
        Scalar::Neg => a.wrapping_neg(),
        Scalar::Abs => x.unsigned_abs() as u64,
        Scalar::Sign => x.signum() as u64,
        Scalar::Min(_) => x.min(y) as u64,
        Scalar::Max(_) => x.max(y) as u64,
        Scalar::And => a & b,
        Scalar::Or => a | b,
        Scalar::Xor => a ^ b,
        Scalar::Not => !a,
        Scalar::ShiftLeft => a.unbounded_shl(b.min(64) as u32),
        Scalar::ShiftRight => (x >> b.min(64)) as u64,
        Scalar::LeadingZeros => a.leading_zeros().saturating_sub(64 - width).into(),
        Scalar::TrailingZeros => a.trailing_zeros().min(width).into(),
        Scalar::PopCount => a.count_ones().into(),
        Scalar::Pow if y < 0 && x.abs() != 1 => 0,
        Scalar::Pow => power(a, b),
        _ => 0,
    };
    elem.wrap(unwrapped as i64)
}

/// Computes [`Scalar::Scale`]. The scalar code and the vectorized loops both call this.
#[inline(always)]
pub fn scale(value: i32, multiplier: i32, shift: u32, twice: bool) -> i64 {
    let (value, shift) = (i64::from(value), u64::from(shift) % 64);
    let away = if value < 0 { -1 << 30 } else { 1 << 30 };
    let nudge = if twice & (shift > 31) { away } else { 0 };
    let half = (1u64 << shift >> 1) as i64;
    (value * i64::from(multiplier) + nudge).wrapping_add(half) >> shift
}

/// The quotient toward zero and the remainder, not yet wrapped.
#[inline]
fn divide(elem: Elem, a: u64, b: u64) -> (u64, u64) {
    let (x, y) = (elem.to_i64(a), elem.to_i64(b));
    match elem {
        _ if y == 0 => (u64::MAX, a),
        Elem::UInt(_) => (a / b, a % b),
        _ => (x.wrapping_div(y) as u64, x.wrapping_rem(y) as u64),
    }
}

fn power(mut base: u64, mut exponent: u64) -> u64 {
    let mut product = 1u64;
    while exponent != 0 {
        if exponent & 1 == 1 {
            product = product.wrapping_mul(base);
        }
        base = base.wrapping_mul(base);
        exponent >>= 1;
    }
    product
}
