//! The operations that a [chain](super::chain) does in vector registers.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Simd, f32x16, prelude::*, u8x32};
use ulpwise_num::Float;

use super::packed::{self, Rounder, SIGNS};
use crate::convert::{round_f16, round_f16_with};
use crate::simd::HalfUnit;

/// The most bytes in an accumulator.
pub const MAX_BLOCK: usize = 1024;

/// The sign of a float or an integer, and the lane of a true boolean.
pub const TOP: u32 = 1 << 31;

/// One operation on the accumulator, and on up to two operands in memory.
///
/// The lanes are as `compile` describes them. A comparison gives a boolean, which its `bool`
/// negates. A float result that is NaN may be any NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// Leaves the accumulator as it is.
    Keep,
    /// Loads elements of one or two bytes, and shifts them left by so many bits.
    Widen8(u8),
    Widen16(u8),
    /// The reverse of widening. Like `Guard`, it keeps the accumulator.
    Narrow8(u8),
    Narrow16(u8),
    /// Load and store f16 as f32 lanes. Only a processor with a [`HalfUnit`] has these two.
    WidenF16,
    NarrowF16,
    /// Abandons the tile if any lane is nonzero.
    Guard,

    Add,
    Sub,
    /// The operand minus the accumulator.
    SubFrom,
    Mul,
    And,
    Or,
    Xor,
    ShiftLeft(u8),
    ShiftRight(u8),
    ShiftRightSigned(u8),
    RotateLeft(u8),
    Min,
    Max,
    MinUnsigned,
    MaxUnsigned,
    Less(bool),
    Greater(bool),
    Equal(bool),
    /// From i32 to f32.
    ToFloat,
    /// From f32 to i32, toward zero and clamped. NaN gives 0.
    ToInt,

    AddF,
    SubF,
    SubFromF,
    MulF,
    DivF,
    /// The operand divided by the accumulator.
    DivIntoF,
    Sqrt,
    MinF,
    MaxF,
    /// The operand, a constant, if that is greater than the accumulator, or less. A NaN stays.
    Raise,
    Lower,
    LessF(bool),
    GreaterF(bool),
    AtMostF(bool),
    AtLeastF(bool),
    EqualF(bool),
    Floor,
    Ceil,
    Trunc,
    RoundEven,
    /// Replaces every NaN with the canonical one.
    Canonical,
    /// The lower half of a NaN must be zero, as it is after arithmetic on bf16 values.
    RoundToBf16,
    RoundToF16,

    /// Of the condition and the two sides, the accumulator is the first, the second or the third.
    Select,
    KeepIf,
    KeepUnless,

    /// These work on [packed] bf16, and so are in chains of their own.
    AddPacked,
    SubPacked,
    SubFromPacked,
    MulPacked,
    NegPacked,
    AbsPacked,
    /// These three give the canonical NaN.
    MinPacked,
    MaxPacked,
    CanonicalPacked,
}

impl Link {
    /// The link that gives the same result when its argument number `at` is in the accumulator, and
    /// the others are operands in their order.
    pub fn accumulating(self, at: usize) -> Self {
        match (self, at) {
            (_, 0) => self,
            (Self::Select, 1) => Self::KeepIf,
            (Self::Select, _) => Self::KeepUnless,
            (Self::Sub, _) => Self::SubFrom,
            (Self::SubF, _) => Self::SubFromF,
            (Self::SubPacked, _) => Self::SubFromPacked,
            (Self::DivF, _) => Self::DivIntoF,
            (Self::Less(not), _) => Self::Greater(not),
            (Self::Greater(not), _) => Self::Less(not),
            (Self::LessF(not), _) => Self::GreaterF(not),
            (Self::GreaterF(not), _) => Self::LessF(not),
            (Self::AtMostF(not), _) => Self::AtLeastF(not),
            (Self::AtLeastF(not), _) => Self::AtMostF(not),
            _ => self,
        }
    }

    /// The bytes in a lane of the result.
    pub fn width(self) -> usize {
        match self {
            Self::Guard => 0,
            Self::Narrow8(_) => 1,
            Self::Narrow16(_) | Self::NarrowF16 => 2,
            _ => self.lane(),
        }
    }

    /// The bytes in a lane of the accumulator.
    pub fn lane(self) -> usize {
        use Link::*;
        match self {
            AddPacked | SubPacked | SubFromPacked | MulPacked | NegPacked | AbsPacked
            | MinPacked | MaxPacked | CanonicalPacked => 2,
            _ => 4,
        }
    }

    pub fn is_narrowing(self) -> bool {
        matches!(self, Self::Narrow8(_) | Self::Narrow16(_) | Self::NarrowF16)
    }

    /// Whether its argument comes from memory, and never from the accumulator.
    pub fn is_widening(self) -> bool {
        matches!(self, Self::Widen8(_) | Self::Widen16(_) | Self::WidenF16)
    }
}

/// The memory that a link works on: one block of lanes of each of its operands.
pub trait Operands {
    /// The first `len` bytes of the operand with this number.
    fn read(&self, number: usize, len: usize) -> &[u8];
    /// The first `len` bytes of where the link stores.
    fn write(&mut self, len: usize) -> &mut [u8];
    /// How many lanes of the block hold elements.
    fn live(&self) -> usize;
}

#[inline(always)]
pub fn load<S: Simd, const VECTORS: usize>(simd: S, held: &mut [S::u32s; VECTORS], bytes: &[u8]) {
    let size = S::u8s::LEN;
    for at in 0..VECTORS {
        held[at] = S::u8s::from_slice(simd, &bytes[at * size..][..size]).bitcast();
    }
}

#[inline(always)]
pub fn store<S: Simd, const VECTORS: usize>(held: &[S::u32s; VECTORS], out: &mut [u8]) {
    let size = S::u8s::LEN;
    for at in 0..VECTORS {
        held[at].to_bytes().store_slice(&mut out[at * size..][..size]);
    }
}

/// Runs `$body` for each `$at` below the constant `$count`, which is at most 16. The compiler would not
/// unroll a long loop, and one variable index keeps the whole accumulator out of registers.
macro_rules! unrolled {
    ($at:ident in $count:expr => $body:block) => {{
        // Without optimization, so many copies would overflow the stack.
        let mut body = argument(#[cfg_attr(not(debug_assertions), inline(always))] |$at| $body);
        unrolled!(body, $count, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    }};
    ($body:ident, $count:expr, $($at:literal)*) => {
        $(if const { $at < $count } { $body($at) })*
    };
}

/// A closure can have attributes only as an argument.
#[inline(always)]
fn argument<F: FnMut(usize)>(closure: F) -> F {
    closure
}

/// Applies `link` to the accumulator `held`. Returns false if it is a guard that fails.
#[inline(always)]
pub fn apply<S: Simd, const VECTORS: usize>(
    simd: S,
    rounder: &Rounder<S>,
    link: Link,
    held: &mut [S::u32s; VECTORS],
    memory: &mut impl Operands,
) -> bool {
    let size = S::u8s::LEN;
    macro_rules! vector {
        ($bytes:ident, $at:expr) => {
            S::u8s::from_slice(simd, &$bytes[$at * size..][..size]).bitcast()
        };
    }
    // Sets each vector to `$result`, which reads the accumulator and the operands as `$lanes`.
    macro_rules! each {
        ($lanes:ident, |$own:pat_param $(, $operand:ident @ $number:literal)*| $result:expr) => {{
            $(let $operand = memory.read($number, VECTORS * size);)*
            unrolled!(at in VECTORS => {
                let $own: S::$lanes = held[at].bitcast();
                $(let $operand: S::$lanes = vector!($operand, at);)*
                held[at] = $result.bitcast();
            });
        }};
    }
    match link {
        Link::Keep => {}
        Link::Widen8(shift) => {
            let bytes = memory.read(0, VECTORS * size / 4);
            unrolled!(at in VECTORS / 4 => {
                let elements: S::u8s = vector!(bytes, at);
                let (low, high) = elements.widen();
                (held[4 * at], held[4 * at + 1]) = low.widen();
                (held[4 * at + 2], held[4 * at + 3]) = high.widen();
            });
            each!(u32s, |a| a << u32::from(shift));
        }
        Link::Widen16(shift) => {
            let bytes = memory.read(0, VECTORS * size / 2);
            unrolled!(at in VECTORS / 2 => {
                let elements: S::u16s = vector!(bytes, at);
                (held[2 * at], held[2 * at + 1]) = elements.widen();
            });
            each!(u32s, |a| a << u32::from(shift));
        }
        Link::Narrow8(shift) => {
            let out = memory.write(VECTORS * size / 4);
            unrolled!(at in VECTORS / 4 => {
                let low = halves::<S, VECTORS>(held, 4 * at, shift);
                let elements = low.relaxed_narrow(halves::<S, VECTORS>(held, 4 * at + 2, shift));
                elements.store_slice(&mut out[at * size..][..size]);
            });
        }
        Link::Narrow16(shift) => {
            let out = memory.write(VECTORS * size / 2);
            unrolled!(at in VECTORS / 2 => {
                let elements = halves::<S, VECTORS>(held, 2 * at, shift).to_bytes();
                elements.store_slice(&mut out[at * size..][..size]);
            });
        }
        Link::WidenF16 => {
            let (unit, bytes) = (half_unit(simd), memory.read(0, VECTORS * size / 2));
            unrolled!(at in VECTORS * S::f32s::LEN / 16 => {
                let lanes = unit.widen(u8x32::from_slice(simd, &bytes[32 * at..][..32]).bitcast());
                for (part, lanes) in lanes.as_slice().chunks_exact(S::f32s::LEN).enumerate() {
                    held[64 / size * at + part] = S::f32s::from_slice(simd, lanes).bitcast();
                }
            });
        }
        Link::NarrowF16 => {
            let (unit, out) = (half_unit(simd), memory.write(VECTORS * size / 2));
            unrolled!(at in VECTORS * S::f32s::LEN / 16 => {
                let mut lanes = [0.0; 16];
                for (part, lanes) in lanes.chunks_exact_mut(S::f32s::LEN).enumerate() {
                    held[64 / size * at + part].bitcast::<S::f32s>().store_slice(lanes);
                }
                let halves = unit.narrow(f32x16::load_array(simd, lanes));
                halves.to_bytes().store_slice(&mut out[32 * at..][..32]);
            });
        }
        Link::Guard => {
            let mut any = held[0];
            for &vector in &held[1..] {
                any |= vector;
            }
            if any.simd_eq(0).any_false() {
                let mut lanes = [0u32; MAX_BLOCK / 4];
                let bytes: &mut [u8] = cast_slice_mut(&mut lanes);
                store::<S, VECTORS>(held, bytes);
                return cast_slice::<u8, u32>(bytes)[..memory.live()].iter().all(|&lane| lane == 0);
            }
        }

        Link::Add => each!(u32s, |a, b @ 0| a + b),
        Link::Sub => each!(u32s, |a, b @ 0| a - b),
        Link::SubFrom => each!(u32s, |a, b @ 0| b - a),
        Link::Mul => each!(u32s, |a, b @ 0| a * b),
        Link::And => each!(u32s, |a, b @ 0| a & b),
        Link::Or => each!(u32s, |a, b @ 0| a | b),
        Link::Xor => each!(u32s, |a, b @ 0| a ^ b),
        Link::ShiftLeft(by) => each!(u32s, |a| a << u32::from(by)),
        Link::ShiftRight(by) => each!(u32s, |a| a >> u32::from(by)),
        Link::ShiftRightSigned(by) => each!(i32s, |a| a >> u32::from(by)),
        Link::RotateLeft(by) => each!(u32s, |a| a << u32::from(by) | a >> u32::from(32 - by)),
        Link::Min => each!(i32s, |a, b @ 0| a.min(b)),
        Link::Max => each!(i32s, |a, b @ 0| a.max(b)),
        Link::MinUnsigned => each!(u32s, |a, b @ 0| a.min(b)),
        Link::MaxUnsigned => each!(u32s, |a, b @ 0| a.max(b)),
        Link::Less(not) => each!(i32s, |a, b @ 0| boolean::<S>(a.simd_lt(b), not)),
        Link::Greater(not) => each!(i32s, |a, b @ 0| boolean::<S>(a.simd_gt(b), not)),
        Link::Equal(not) => each!(i32s, |a, b @ 0| boolean::<S>(a.simd_eq(b), not)),
        Link::ToFloat => each!(i32s, |a| S::f32s::float_from(a)),
        Link::ToInt => each!(f32s, |a| S::i32s::truncate_from_precise(a)),

        Link::AddF => each!(f32s, |a, b @ 0| a + b),
        Link::SubF => each!(f32s, |a, b @ 0| a - b),
        Link::SubFromF => each!(f32s, |a, b @ 0| b - a),
        Link::MulF => each!(f32s, |a, b @ 0| a * b),
        Link::DivF => each!(f32s, |a, b @ 0| a / b),
        Link::DivIntoF => each!(f32s, |a, b @ 0| b / a),
        Link::Sqrt => each!(f32s, |a| a.sqrt()),
        // The two orders differ only for zeros and NaN. Their OR is then -0 or a NaN.
        Link::MinF => each!(f32s, |a, b @ 0| lesser::<S>(a, b) | lesser::<S>(b, a)),
        Link::MaxF => each!(f32s, |a, b @ 0| {
            let (one, other) = (greater::<S>(a, b), greater::<S>(b, a));
            (one | other) ^ (one ^ other) & TOP
        }),
        Link::Raise => each!(f32s, |a, b @ 0| b.simd_gt(a).select(b, a)),
        Link::Lower => each!(f32s, |a, b @ 0| b.simd_lt(a).select(b, a)),
        Link::LessF(not) => each!(f32s, |a, b @ 0| boolean::<S>(a.simd_lt(b), not)),
        Link::GreaterF(not) => each!(f32s, |a, b @ 0| boolean::<S>(a.simd_gt(b), not)),
        Link::AtMostF(not) => each!(f32s, |a, b @ 0| boolean::<S>(a.simd_le(b), not)),
        Link::AtLeastF(not) => each!(f32s, |a, b @ 0| boolean::<S>(a.simd_ge(b), not)),
        Link::EqualF(not) => each!(f32s, |a, b @ 0| boolean::<S>(a.simd_eq(b), not)),
        Link::Floor => each!(f32s, |a| a.floor()),
        Link::Ceil => each!(f32s, |a| a.ceil()),
        Link::Trunc => each!(f32s, |a| a.trunc()),
        Link::RoundEven => each!(f32s, |a| a.round_ties_even()),
        Link::Canonical => {
            let nan = S::u32s::splat(simd, Float::F32.nan() as u32);
            each!(f32s, |a| a.is_nan().select(nan, a.to_bits()));
        }
        Link::RoundToBf16 => each!(u32s, |a| (a + 0x7FFF + (a >> 16 & 1)) & 0xFFFF_0000),
        Link::RoundToF16 => each!(f32s, |a| round_f16_with(simd, a, round_f16)),

        Link::Select => each!(i32s, |test, a @ 0, b @ 1| test.simd_lt(0).select(a, b)),
        Link::KeepIf => each!(i32s, |a, test @ 0, b @ 1| test.simd_lt(0).select(a, b)),
        Link::KeepUnless => each!(i32s, |b, test @ 0, a @ 1| test.simd_lt(0).select(a, b)),

        Link::AddPacked => each!(u32s, |a, b @ 0| rounder.apply::<'+'>(a, b)),
        Link::SubPacked => each!(u32s, |a, b @ 0| rounder.apply::<'-'>(a, b)),
        Link::SubFromPacked => each!(u32s, |a, b @ 0| rounder.apply::<'-'>(b, a)),
        Link::MulPacked => each!(u32s, |a, b @ 0| rounder.apply::<'*'>(a, b)),
        Link::NegPacked => each!(u32s, |a| a ^ SIGNS),
        Link::AbsPacked => each!(u32s, |a| a & !SIGNS),
        Link::MinPacked => {
            each!(i16s, |a, b @ 0| packed::or_nan(simd, a, b, packed::ordered::<S>(a, b)[0]))
        }
        Link::MaxPacked => {
            each!(i16s, |a, b @ 0| packed::or_nan(simd, a, b, packed::ordered::<S>(a, b)[1]))
        }
        Link::CanonicalPacked => each!(i16s, |a| packed::or_nan(simd, a, a, a)),
    }
    true
}

#[inline(always)]
fn half_unit<S: Simd>(simd: S) -> HalfUnit<S> {
    HalfUnit::new(simd).expect("no other processor is given the links for f16")
}

/// Two vectors of the accumulator from `first` on, shifted right, as one of 16-bit lanes.
#[inline(always)]
fn halves<S: Simd, const VECTORS: usize>(
    held: &[S::u32s; VECTORS],
    first: usize,
    shift: u8,
) -> S::u16s {
    (held[first] >> u32::from(shift)).relaxed_narrow(held[first + 1] >> u32::from(shift))
}

#[inline(always)]
fn boolean<S: Simd>(holds: S::mask32s, not: bool) -> S::i32s {
    holds.to_vector() & i32::MIN ^ i32::from(not) << 31
}

/// The bits of the lesser. For two zeros or with a NaN it is `b`, or else what IEEE 754's `minimum`
/// gives.
#[inline(always)]
fn lesser<S: Simd>(a: S::f32s, b: S::f32s) -> S::u32s {
    if a.token().level().is_fallback() { a.simd_lt(b).select(a, b) } else { a.min(b) }.to_bits()
}

#[inline(always)]
fn greater<S: Simd>(a: S::f32s, b: S::f32s) -> S::u32s {
    if a.token().level().is_fallback() { a.simd_gt(b).select(a, b) } else { a.max(b) }.to_bits()
}
