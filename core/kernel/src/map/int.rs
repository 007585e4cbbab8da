//! The vector loops on integers. Each integer is shifted to the top of its lane, with zeros below:
//! the i8 value 3 is the lane `0x0300_0000`.

use ulpwise_num::{Compare, Elem, Scalar, scale};

use super::code::{Kernel, binary, ternary, unary};
use crate::Isa;

/// A boolean's lane.
#[inline(always)]
fn flag(holds: bool) -> u32 {
    u32::from(holds) << 31
}

macro_rules! lanes {
    ($module:ident, $uint:ident, $int:ident, $product:ident) => {
        pub mod $module {
            use super::*;

            const TOP: $uint = 1 << ($uint::BITS - 1);

            /// How an integer type lies in a lane.
            #[derive(Clone, Copy)]
            pub struct Lane {
                /// The number of zero bits below it.
                pub pad: u32,
                mask: $uint,
                /// The top bit if it is signed. Flipping that gives the order of unsigned numbers.
                bias: $uint,
            }

            impl Lane {
                pub fn new(elem: Elem) -> Self {
                    let pad = $uint::BITS - elem.bits();
                    let bias = if matches!(elem, Elem::Int(_)) { TOP } else { 0 };
                    Self { pad, mask: $uint::MAX << pad, bias }
                }

                /// Shifts right, with copies of the sign if there is one.
                #[inline(always)]
                fn shift(self, a: $uint, amount: u32) -> $uint {
                    ((a ^ self.bias) >> amount).wrapping_sub(self.bias >> amount)
                }

                /// The number itself, extended to the lane's width.
                #[inline(always)]
                pub fn value(self, a: $uint) -> $uint {
                    self.shift(a, self.pad)
                }

                /// Maps a lane to a signed number with the same order, because vector instructions
                /// compare only signed numbers.
                #[inline(always)]
                fn key(self, a: $uint) -> $int {
                    (a ^ (self.bias ^ TOP)) as $int
                }

                /// Has its top bit set if `a + b` overflows.
                #[inline(always)]
                pub fn carry(self, a: $uint, b: $uint) -> $uint {
                    let sum = a.wrapping_add(b);
                    // A signed sum overflows if the carries into and out of the top bit differ.
                    (a & b | (a | b) & !sum) ^ (a ^ b ^ sum) & self.bias
                }

                #[inline(always)]
                fn borrow(self, a: $uint, b: $uint) -> $uint {
                    let difference = a.wrapping_sub(b);
                    (!a & b | (!a | b) & difference) ^ (a ^ b ^ difference) & self.bias
                }

                #[inline(always)]
                pub fn multiply(self, a: $uint, b: $uint) -> $uint {
                    a.wrapping_mul(b >> self.pad)
                }

                /// The upper half of the product whose lower half `multiply` gives. The padding
                /// bits are arbitrary.
                #[inline(always)]
                fn multiply_high(self, a: $uint, b: $uint) -> $uint {
                    let high = (($product::from(a) * $product::from(b)) >> $uint::BITS) as $uint;
                    let negative =
                        |x: $uint| ((x & self.bias) as $int >> ($uint::BITS - 1)) as $uint;
                    high.wrapping_sub(negative(a) & b).wrapping_sub(negative(b) & a)
                }
            }

            /// One of the four divisions, made from a quotient of magnitudes.
            #[derive(Clone, Copy)]
            pub struct Division {
                lane: Lane,
                is_rem: bool,
                /// What is added to an inexact quotient that is positive, and to one that is negative.
                steps: [$uint; 2],
            }

            impl Division {
                pub fn new(op: Scalar, elem: Elem) -> Self {
                    let steps = match op {
                        Scalar::FloorDiv => [0, $uint::MAX],
                        Scalar::CeilDiv => [1, 0],
                        _ => [0; 2],
                    };
                    Self { lane: Lane::new(elem), is_rem: op == Scalar::Rem, steps }
                }

                /// All ones if `a` is negative, and its magnitude.
                #[inline(always)]
                fn split(self, a: $uint) -> ($uint, $uint) {
                    let sign = ((a & self.lane.bias) as $int >> ($uint::BITS - 1)) as $uint;
                    (sign, (a ^ sign).wrapping_sub(sign))
                }

                /// Divides `a` by `b`, using `divide` for their magnitudes. Its result for a
                /// divisor of 0 is ignored.
                #[inline(always)]
                pub fn of(
                    self,
                    a: $uint,
                    b: $uint,
                    divide: impl Fn($uint, $uint) -> $uint,
                ) -> $uint {
                    let ((a_sign, a_size), (b_sign, b_size)) = (self.split(a), self.split(b));
                    let sign = a_sign ^ b_sign;
                    let quotient = (divide(a_size, b_size) ^ sign).wrapping_sub(sign);
                    let rest = a.wrapping_sub(quotient.wrapping_mul(b));
                    let step = !sign & self.steps[0] | sign & self.steps[1];
                    let quotient = quotient.wrapping_add(if rest == 0 { 0 } else { step });
                    let quotient = if b == 0 { $uint::MAX } else { quotient };
                    if self.is_rem { rest } else { quotient << self.lane.pad }
                }

                /// Divides by a constant, by multiplying with its reciprocal (Granlund and
                /// Montgomery's method). The divisor is in stored form, and is not 0.
                pub fn by_constant(self, isa: Isa, divisor: u64) -> Kernel {
                    let b = (divisor as $uint) << self.lane.pad;
                    let size = $product::from(self.split(b).1);
                    let bits = size.next_power_of_two().ilog2();
                    let reciprocal = ((((1 << bits) - size) << $uint::BITS) / size + 1) as $uint;
                    let shifts = (bits.min(1), bits.saturating_sub(1));
                    let divide = move |a: $uint, _| {
                        let product = $product::from(a) * $product::from(reciprocal);
                        let high = (product >> $uint::BITS) as $uint;
                        (high + ((a - high) >> shifts.0)) >> shifts.1
                    };
                    unary(
                        isa,
                        #[inline(always)]
                        move |a| self.of(a, b, divide),
                    )
                }
            }

            fn compare(isa: Isa, lane: Lane, predicate: Compare) -> Kernel {
                let Compare { less, equal, greater, .. } = predicate;
                let [base, less, greater] = [equal, less != equal, greater != equal].map(flag);
                binary(isa, move |a: $uint, b: $uint| {
                    let (a, b) = (lane.key(a), lane.key(b));
                    base ^ (if a < b { less } else { 0 }) ^ (if a > b { greater } else { 0 })
                })
            }

            /// A shift by a constant. The 128-bit instruction sets cannot shift each lane by its
            /// own amount.
            fn shift_by(isa: Isa, op: Scalar, lane: Lane, amount: u32) -> Kernel {
                match op {
                    Scalar::ShiftLeft => unary(isa, move |a: $uint| a << amount),
                    _ => unary(isa, move |a: $uint| lane.shift(a, amount) & lane.mask),
                }
            }

            pub fn apply(isa: Isa, op: Scalar, elem: Elem, second: Option<u64>) -> Option<Kernel> {
                let lane = Lane::new(elem);
                let Lane { pad, mask, bias } = lane;
                let last = $uint::from($uint::BITS - 1);
                let top = |a: $uint| flag(a & TOP != 0);
                Some(match op {
                    Scalar::Add => binary(isa, $uint::wrapping_add),
                    Scalar::Sub => binary(isa, $uint::wrapping_sub),
                    Scalar::Mul => binary(isa, move |a, b| lane.multiply(a, b)),
                    Scalar::MulHigh => binary(isa, move |a, b| lane.multiply_high(a, b) & mask),
                    Scalar::And => binary(isa, |a: $uint, b: $uint| a & b),
                    Scalar::Or => binary(isa, |a: $uint, b: $uint| a | b),
                    Scalar::Xor => binary(isa, |a: $uint, b: $uint| a ^ b),
                    Scalar::Not => unary(isa, move |a: $uint| a ^ mask),
                    Scalar::Neg => unary(isa, $uint::wrapping_neg),
                    Scalar::Abs if bias != 0 => unary(isa, $int::wrapping_abs),
                    Scalar::Sign if bias != 0 => unary(isa, move |a: $int| a.signum() << pad),
                    Scalar::Min(_) | Scalar::Max(_) => {
                        let flip = bias ^ if matches!(op, Scalar::Min(_)) { TOP } else { !TOP };
                        let flip = flip as $int;
                        binary(isa, move |a: $int, b: $int| (a ^ flip).min(b ^ flip) ^ flip)
                    }
                    Scalar::Compare(predicate) => compare(isa, lane, predicate),
                    Scalar::AddOverflows => binary(isa, move |a, b| top(lane.carry(a, b))),
                    Scalar::SubOverflows => binary(isa, move |a, b| top(lane.borrow(a, b))),
                    Scalar::MulOverflows => binary(isa, move |a, b| {
                        let sign = (lane.multiply(a, b) & bias) as $int >> last;
                        flag(lane.multiply_high(a, lane.value(b)) != sign as $uint)
                    }),
                    Scalar::ShiftLeft | Scalar::ShiftRight
                        if let Some(amount) = second.filter(|&by| by < elem.bits().into()) =>
                    {
                        shift_by(isa, op, lane, amount as u32)
                    }
                    Scalar::ShiftLeft => {
                        binary(
                            isa,
                            move |a: $uint, b: $uint| {
                                if b >> pad <= last { a << (b >> pad & last) } else { 0 }
                            },
                        )
                    }
                    Scalar::ShiftRight => binary(isa, move |a: $uint, b: $uint| {
                        let sign = ((a & bias) as $int >> last) as $uint;
                        let kept =
                            if b >> pad <= last { (a ^ sign) >> (b >> pad & last) } else { 0 };
                        (kept ^ sign) & mask
                    }),
                    Scalar::LeadingZeros => {
                        unary(isa, move |a: $uint| $uint::from((a | !mask).leading_zeros()) << pad)
                    }
                    Scalar::PopCount => {
                        unary(isa, move |a: $uint| $uint::from(a.count_ones()) << pad)
                    }
                    _ => return None,
                })
            }

            pub fn clamp(isa: Isa, input: Elem, least: i128, greatest: i128) -> Kernel {
                let lane = Lane::new(input);
                let [least, greatest] =
                    [least, greatest].map(|end| lane.key((end as $uint) << lane.pad));
                unary(isa, move |a: $uint| lane.key(lane.key(a).max(least).min(greatest) as $uint))
            }

            pub fn to_float(isa: Isa, input: Elem, width: usize) -> Kernel {
                let lane = Lane::new(input);
                match (lane.bias == 0 && lane.pad == 0, width) {
                    (true, 4) => unary(isa, |a: $uint| a as f32),
                    (true, _) => unary(isa, |a: $uint| a as f64),
                    (false, 4) => unary(isa, move |a| lane.value(a) as $int as f32),
                    (false, _) => unary(isa, move |a| lane.value(a) as $int as f64),
                }
            }
        }
    };
}
lanes!(short, u32, i32, u64);
lanes!(long, u64, i64, u128);

pub fn is_long(elem: Elem) -> bool {
    elem.bits() > 32
}

/// The number of zero bits below the integer, unless it fills its lane.
fn padding(elem: Elem) -> Option<u32> {
    Some(elem.bits().wrapping_neg() % 32).filter(|&pad| pad != 0)
}

pub fn load(isa: Isa, elem: Elem) -> Option<Kernel> {
    let pad = padding(elem)?;
    Some(match elem.width() {
        1 => unary(isa, move |a: u8| u32::from(a) << pad),
        2 => unary(isa, move |a: u16| u32::from(a) << pad),
        4 => unary(isa, move |a: u32| a << pad),
        _ => unary(isa, move |a: u64| a << pad),
    })
}

pub fn store(isa: Isa, elem: Elem) -> Option<Kernel> {
    let pad = padding(elem)?;
    Some(match elem.width() {
        1 => unary(isa, move |a: u32| (a >> pad) as u8),
        2 => unary(isa, move |a: u32| (a >> pad) as u16),
        4 => unary(isa, move |a: u32| a >> pad),
        _ => unary(isa, move |a: u64| a >> pad),
    })
}

/// `op` on lanes of `elem`. `second` is the second operand, if that is a constant.
pub fn apply(isa: Isa, op: Scalar, elem: Elem, second: Option<u64>) -> Option<Kernel> {
    match op {
        Scalar::Div | Scalar::Rem | Scalar::FloorDiv | Scalar::CeilDiv => {
            Some(divide(isa, op, elem, second.filter(|&divisor| divisor != 0)))
        }
        _ if is_long(elem) => long::apply(isa, op, elem, second),
        _ => short::apply(isa, op, elem, second),
    }
}

/// [`Scalar::Scale`] to lanes of `output`.
pub fn scaled(isa: Isa, twice: bool, output: Elem) -> Kernel {
    match is_long(output) {
        true => ternary(isa, move |a, b, c| scale(a, b, c, twice)),
        false => ternary(isa, move |a, b, c| scale(a, b, c, twice) as i32),
    }
}

fn divide(isa: Isa, op: Scalar, elem: Elem, divisor: Option<u64>) -> Kernel {
    if is_long(elem) {
        let division = long::Division::new(op, elem);
        // wasm has no wide product, so there the division itself is quicker.
        return match divisor {
            Some(divisor) if !cfg!(target_family = "wasm") => division.by_constant(isa, divisor),
            _ => binary(isa, move |a, b| division.of(a, b, |a, b| a / b.max(1))),
        };
    }
    let division = short::Division::new(op, elem);
    match divisor {
        Some(divisor) => division.by_constant(isa, divisor),
        None => binary(
            isa,
            #[inline(always)]
            move |a, b| division.of(a, b, quotient),
        ),
    }
}

/// Vectors cannot divide integers, but the whole part of a quotient in f64 is exact for 32 bits.
#[inline(always)]
fn quotient(a: u32, b: u32) -> u32 {
    const WHOLE: f64 = (1u64 << 52) as f64;
    let ratio = f64::from(a) / f64::from(b);
    // The sum holds the nearest whole number in its lowest bits.
    let near = ratio + WHOLE;
    (near.to_bits() as u32).wrapping_sub(u32::from(near - WHOLE > ratio))
}

/// Brings lanes of `input` within the range of `output`.
pub fn clamp(isa: Isa, input: Elem, output: Elem) -> Kernel {
    let (from, to) = (input.int_range(), output.int_range());
    let clamp = if is_long(input) { long::clamp } else { short::clamp };
    clamp(isa, input, from.0.max(to.0), from.1.min(to.1))
}

/// From lanes of `input` to lanes of `output`, which wraps.
pub fn resize(isa: Isa, input: Elem, output: Elem) -> Kernel {
    let pad = padding(output).unwrap_or(0);
    if is_long(input) {
        let lane = long::Lane::new(input);
        return match is_long(output) {
            true => unary(isa, move |a| lane.value(a) << pad),
            false => unary(isa, move |a| (lane.value(a) as u32) << pad),
        };
    }
    let (lane, widened) = (short::Lane::new(input), long::Lane::new(input));
    match is_long(output) {
        true => unary(isa, move |a: u32| widened.value(u64::from(a) << 32) << pad),
        false => unary(isa, move |a| lane.value(a) << pad),
    }
}

/// From lanes of `input` to float lanes of `width` bytes, rounded to nearest even.
pub fn to_float(isa: Isa, input: Elem, width: usize) -> Kernel {
    (if is_long(input) { long::to_float } else { short::to_float })(isa, input, width)
}
