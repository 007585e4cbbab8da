//! Integers of 65 to 128 bits, and the conversions between them and the other types.

use std::cmp::Ordering;

use super::{Elem, Rounding, Scalar, ToInt};

/// These take an integer type of any width, with its bits in a `u128`.
impl Elem {
    /// The bits of `value` wrapped to this element's width.
    #[inline]
    pub const fn wrap_wide(self, value: i128) -> u128 {
        value as u128 & u128::MAX >> (128 - self.bits())
    }

    /// The integer that `bits` stands for. An unsigned 128-bit value above `i128::MAX` wraps.
    pub const fn extend(self, bits: u128) -> i128 {
        let padding = if self.is_unsigned() { 0 } else { 128 - self.bits() };
        (bits << padding) as i128 >> padding
    }

    /// Whether the integer is negative, and its absolute value.
    pub const fn sign_and_magnitude(self, bits: u128) -> (bool, u128) {
        if self.is_unsigned() {
            return (false, bits);
        }
        (self.extend(bits) < 0, self.extend(bits).unsigned_abs())
    }

    /// The bits of the least and of the greatest value.
    pub const fn int_extremes(self) -> [u128; 2] {
        let ones = self.wrap_wide(-1);
        if self.is_unsigned() { [0, ones] } else { [ones ^ ones >> 1, ones >> 1] }
    }

    /// The bits of the integer with this sign and absolute value, if it is in range.
    pub const fn checked_int(self, negative: bool, magnitude: u128) -> Option<u128> {
        let [least, greatest] = self.int_extremes();
        match negative {
            true if magnitude <= least => Some(self.wrap_wide(magnitude.wrapping_neg() as i128)),
            false if magnitude <= greatest => Some(magnitude),
            _ => None,
        }
    }

    const fn is_unsigned(self) -> bool {
        matches!(self, Self::UInt(_) | Self::WideUInt(_))
    }
}

/// Applies an operation whose operands or whose result are wide integers.
pub(super) fn apply(op: Scalar, input: Elem, output: Elem, args: [u128; 3]) -> u128 {
    match op {
        Scalar::Convert(rounding) if input.is_any_int() => {
            convert(input, output, args[0], rounding)
        }
        Scalar::Convert(_) | Scalar::ToInt(ToInt::Truncate) => {
            truncate(input.to_f64(args[0] as u64), output)
        }
        Scalar::ToInt(ToInt::NearestEven) => {
            truncate(libm::rint(input.to_f64(args[0] as u64)), output)
        }
        _ => arithmetic(op, input, args),
    }
}

fn convert(input: Elem, output: Elem, bits: u128, rounding: Rounding) -> u128 {
    match output {
        Elem::Float(format) | Elem::Complex(format) => {
            let (negative, magnitude) = input.sign_and_magnitude(bits);
            format.round_scaled(negative, magnitude, 0, rounding).into()
        }
        _ => output.wrap_wide(input.extend(bits)),
    }
}

/// The integer part of `value`, clamped to the range of `type`. NaN gives 0.
fn truncate(value: f64, elem: Elem) -> u128 {
    let [least, greatest] = elem.int_extremes();
    let bound = if value < 0.0 { least } else { greatest };
    elem.checked_int(value < 0.0, value.abs() as u128).unwrap_or(bound)
}

fn arithmetic(op: Scalar, elem: Elem, [a, b, c]: [u128; 3]) -> u128 {
    let width = elem.bits();
    let [(a_negative, a_size), (b_negative, b_size)] =
        [a, b].map(|bits| elem.sign_and_magnitude(bits));
    let differ = a_negative != b_negative;
    let signed = |negative: bool, size: u128| if negative { size.wrapping_neg() } else { size };
    let overflows = |negative: bool, size: Option<u128>| {
        u128::from(size.and_then(|size| elem.checked_int(negative, size)).is_none())
    };
    let order = if elem.is_unsigned() { a.cmp(&b) } else { elem.extend(a).cmp(&elem.extend(b)) };
    let amount = b.min(128) as u32;
    let unwrapped = match op {
        Scalar::Add => a.wrapping_add(b),
        Scalar::Sub => a.wrapping_sub(b),
        Scalar::Mul => a.wrapping_mul(b),
        Scalar::Fma => a.wrapping_mul(b).wrapping_add(c),
        Scalar::Div | Scalar::FloorDiv | Scalar::CeilDiv if b == 0 => u128::MAX,
        Scalar::FloorDiv if differ => a_size.div_ceil(b_size).wrapping_neg(),
        Scalar::CeilDiv if !differ => a_size.div_ceil(b_size),
        Scalar::Div | Scalar::FloorDiv | Scalar::CeilDiv => signed(differ, a_size / b_size),
        Scalar::Rem => signed(a_negative, a_size.checked_rem(b_size).unwrap_or(a_size)),
        Scalar::MulHigh => {
            // Read as unsigned, a negative factor is too large by 2^width.
            let (low, high) = a.carrying_mul(b, 0);
            let upper = high << (128 - width) | low.unbounded_shr(width);
            upper.wrapping_sub(u128::from(a_negative) * b).wrapping_sub(u128::from(b_negative) * a)
        }
        Scalar::AddOverflows if differ => return 0,
        Scalar::AddOverflows => return overflows(a_negative, a_size.checked_add(b_size)),
        Scalar::SubOverflows if differ => return overflows(a_negative, a_size.checked_add(b_size)),
        Scalar::SubOverflows => return overflows(order.is_lt(), Some(a_size.abs_diff(b_size))),
        Scalar::MulOverflows => return overflows(differ, a_size.checked_mul(b_size)),
        Scalar::Compare(predicate) => return predicate.accepts(Some(order)).into(),
        Scalar::Neg => a.wrapping_neg(),
        Scalar::Abs => a_size,
        Scalar::Sign => signed(a_negative, (a != 0).into()),
        Scalar::Min(_) if order == Ordering::Less => a,
        Scalar::Max(_) if order == Ordering::Greater => a,
        Scalar::Min(_) | Scalar::Max(_) => b,
        Scalar::And => a & b,
        Scalar::Or => a | b,
        Scalar::Xor => a ^ b,
        Scalar::Not => !a,
        Scalar::ShiftLeft => a.unbounded_shl(amount),
        Scalar::ShiftRight if a_negative => elem.extend(a).unbounded_shr(amount) as u128,
        Scalar::ShiftRight => a.unbounded_shr(amount),
        Scalar::LeadingZeros => (a.leading_zeros() - (128 - width)).into(),
        Scalar::TrailingZeros => a.trailing_zeros().min(width).into(),
        Scalar::PopCount => a.count_ones().into(),
        Scalar::Pow if b_negative && a_size != 1 => 0,
        Scalar::Pow => (0..width).rev().fold(1, |power: u128, place| {
            power.wrapping_mul(power).wrapping_mul(if b >> place & 1 == 1 { a } else { 1 })
        }),
        _ => 0,
    };
    elem.wrap_wide(unwrapped as i128)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Compare, NanRule};

    fn edgy(rng: &mut fastrand::Rng, elem: Elem) -> u128 {
        let near = match rng.u8(..4) {
            0 => elem.int_extremes()[rng.usize(..2)],
            1 => rng.u128(..u128::from(elem.bits())),
            _ => rng.u128(..) >> rng.u32(..128),
        };
        elem.wrap_wide(near.wrapping_add_signed(rng.i128(-2..=2)) as i128)
    }

    /// The code here works at any width, so the separate code for 64 bits or fewer can check it.
    #[test]
    fn narrow_widths_match_the_narrow_code() {
        use Scalar::*;
        let rule = NanRule::Propagate;
        let ops = [
            Add,
            Sub,
            Mul,
            Fma,
            Div,
            FloorDiv,
            CeilDiv,
            Rem,
            MulHigh,
            AddOverflows,
            SubOverflows,
            MulOverflows,
            Neg,
            Abs,
            Sign,
            Min(rule),
            Max(rule),
            And,
            Or,
            Xor,
            Not,
            ShiftLeft,
            ShiftRight,
            LeadingZeros,
            TrailingZeros,
            PopCount,
            Pow,
        ];
        let mut rng = fastrand::Rng::with_seed(5);
        for elem in (1..=64).flat_map(|width| [Elem::Int(width), Elem::UInt(width)]) {
            for op in ops.into_iter().cycle().take(40 * ops.len()) {
                let args = [(); 3].map(|()| edgy(&mut rng, elem));
                let expected = op.apply(elem, elem, args.map(|bits| bits as u64));
                assert_eq!(arithmetic(op, elem, args), expected.into(), "{op:?} {elem} {args:?}");
            }
        }
    }

    #[test]
    fn full_width_matches_the_types_of_rust() {
        macro_rules! check {
            ($int:ty, $elem:expr) => {
                let (mut rng, elem) = (fastrand::Rng::with_seed(6), $elem);
                for _ in 0..3000 {
                    let args = [(); 3].map(|()| edgy(&mut rng, elem));
                    let [x, y, _] = args.map(|bits| bits as $int);
                    let run = |op, output| Scalar::apply_wide(op, elem, output, args);
                    let holds = |op| run(op, Elem::BOOL) == 1;
                    assert_eq!(holds(Scalar::AddOverflows), x.checked_add(y).is_none());
                    assert_eq!(holds(Scalar::SubOverflows), x.checked_sub(y).is_none());
                    assert_eq!(holds(Scalar::MulOverflows), x.checked_mul(y).is_none());
                    assert_eq!(holds(Scalar::Compare(Compare::LE)), x <= y);
                    if y != 0 {
                        assert_eq!(run(Scalar::Div, elem) as $int, x.wrapping_div(y));
                        assert_eq!(run(Scalar::Rem, elem) as $int, x.wrapping_rem(y));
                    }
                    let amount = args[1].min(128) as u32;
                    assert_eq!(run(Scalar::ShiftRight, elem) as $int, x.unbounded_shr(amount));
                    let convert = Scalar::Convert(Rounding::NearestEven);
                    assert_eq!(run(convert, Elem::F32), (x as f32).to_bits().into());
                    let real = x as f64 * (2.0 * rng.f64() - 0.5);
                    let back = convert.apply_wide(Elem::F64, elem, [real.to_bits().into(), 0, 0]);
                    assert_eq!(back as $int, real as $int);
                }
            };
        }
        check!(i128, Elem::WideInt(128));
        check!(u128, Elem::WideUInt(128));
    }
}
