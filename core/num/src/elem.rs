//! Element types: the types of the single numbers that arithmetic works on.

use std::fmt;

use super::Float;

/// An element type, which says how to read the bits of one element.
///
/// Integers are stored zero-extended. For example, `0xFF` is -1 as an `Int(8)` and 255 as a
/// `UInt(8)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Elem {
    /// A two's complement integer of 1 to 64 bits.
    Int(u8),
    /// An unsigned integer of 1 to 64 bits. A boolean is `UInt(1)`.
    UInt(u8),
    /// A two's complement integer of 65 to 128 bits. It is a separate variant so that code which
    /// keeps an `Int` in 64 bits can never be given one.
    WideInt(u8),
    /// An unsigned integer of 65 to 128 bits.
    WideUInt(u8),
    Float(Float),
    /// An 8-bit two's complement integer with an implicit scale of 1/64.
    MxInt8,
    /// Two f32 or two f64, the real part in the low half.
    Complex(Float),
    /// An MX value in the low byte, and its block's f8E8M0FNU scale in the high byte.
    ///
    /// Each element carries a copy of its scale, so data movement needs no special case, and equal
    /// values under different scales can never be taken for a splat.
    Scaled(MxValue),
}

/// The format of the values in an MX block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MxValue {
    Float(Float),
    Int8,
}

impl MxValue {
    /// How many neighbours along the last axis share a scale.
    pub const BLOCK: usize = 32;

    pub const fn elem(self) -> Elem {
        match self {
            Self::Float(format) => Elem::Float(format),
            Self::Int8 => Elem::MxInt8,
        }
    }
}

impl Elem {
    pub const BOOL: Self = Self::UInt(1);
    pub const I8: Self = Self::Int(8);
    pub const I16: Self = Self::Int(16);
    pub const I32: Self = Self::Int(32);
    pub const I64: Self = Self::Int(64);
    pub const F16: Self = Self::Float(Float::F16);
    pub const BF16: Self = Self::Float(Float::Bf16);
    pub const F32: Self = Self::Float(Float::F32);
    pub const F64: Self = Self::Float(Float::F64);

    /// How many bits carry the value.
    #[inline]
    pub const fn bits(self) -> u32 {
        match self {
            Self::Int(bits) | Self::UInt(bits) | Self::WideInt(bits) | Self::WideUInt(bits) => {
                bits as u32
            }
            Self::Float(format) => format.bits(),
            Self::MxInt8 => 8,
            Self::Complex(format) => 2 * format.bits(),
            Self::Scaled(_) => 16,
        }
    }

    /// How many bytes an element takes in memory: 1, 2, 4, 8 or 16.
    #[inline]
    pub const fn width(self) -> usize {
        self.bits().div_ceil(8).next_power_of_two() as usize
    }

    /// Whether every bit that an element takes in memory is a part of its value, unlike in an `i4`.
    #[inline]
    pub fn fills_its_bytes(self) -> bool {
        self.bits() as usize == 8 * self.width()
    }

    /// Whether this is an integer of at most 64 bits.
    pub const fn is_int(self) -> bool {
        matches!(self, Self::Int(_) | Self::UInt(_))
    }

    /// Whether this is an integer of more than 64 bits.
    pub const fn is_wide_int(self) -> bool {
        matches!(self, Self::WideInt(_) | Self::WideUInt(_))
    }

    /// Whether this is an integer of any width.
    pub const fn is_any_int(self) -> bool {
        self.is_int() || self.is_wide_int()
    }

    /// Whether this is a real number of at most 64 bits. Complex numbers and wide integers need
    /// [`Scalar::apply_wide`](super::Scalar::apply_wide): the methods here that take or return a
    /// `u64` see only part of such a value.
    pub const fn fits_register(self) -> bool {
        !self.is_complex() && !self.is_wide_int()
    }

    /// Whether this type can represent every value of `other`, including infinities, NaN and -0.
    pub fn holds(self, other: Self) -> bool {
        match (other, self) {
            (Self::Float(from), Self::Float(to)) => {
                let (narrow, wide) = (from.spec(), to.spec());
                to.infinity(true).is_some()
                    && narrow.mantissa <= wide.mantissa
                    && from.min_exponent() >= to.min_exponent()
                    && from.to_f64(from.largest()) <= to.to_f64(to.largest())
            }
            (from, to) if from.is_int() && to.is_int() => {
                let ((least, greatest), (floor, ceiling)) = (from.int_range(), to.int_range());
                floor <= least && greatest <= ceiling
            }
            _ => false,
        }
    }

    pub const fn is_complex(self) -> bool {
        matches!(self, Self::Complex(_))
    }

    pub const fn float(self) -> Option<Float> {
        match self {
            Self::Float(format) => Some(format),
            _ => None,
        }
    }

    /// The same integer width read as signed. Other types are unchanged.
    pub const fn signed(self) -> Self {
        match self {
            Self::UInt(bits) => Self::Int(bits),
            Self::WideUInt(bits) => Self::WideInt(bits),
            other => other,
        }
    }

    /// The same integer width read as unsigned. Other types are unchanged.
    pub const fn unsigned(self) -> Self {
        match self {
            Self::Int(bits) => Self::UInt(bits),
            Self::WideInt(bits) => Self::WideUInt(bits),
            other => other,
        }
    }

    /// The bits of `value` wrapped to this element's width.
    #[inline]
    pub const fn wrap(self, value: i64) -> u64 {
        value as u64 & (u64::MAX >> 64u32.saturating_sub(self.bits()))
    }

    /// The integer that `bits` stands for. An unsigned 64-bit value above `i64::MAX` wraps.
    #[inline]
    pub const fn to_i64(self, bits: u64) -> i64 {
        match self {
            Self::Int(width) => (bits as i64) << (64 - width) >> (64 - width),
            Self::MxInt8 => bits as i8 as i64,
            _ => bits as i64,
        }
    }

    /// The integer that `bits` stands for, whatever its sign and width.
    #[inline]
    pub const fn to_i128(self, bits: u64) -> i128 {
        match self {
            Self::UInt(_) => bits as i128,
            _ => self.to_i64(bits) as i128,
        }
    }

    /// The least and the greatest value of an integer type.
    #[inline]
    pub const fn int_range(self) -> (i128, i128) {
        let ones = self.wrap(-1);
        match self {
            Self::UInt(_) => (0, ones as i128),
            _ => (!((ones >> 1) as i128), (ones >> 1) as i128),
        }
    }

    /// The value, or a complex number's real part. Only an integer beyond 2^53 is rounded.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn to_f64(self, bits: u64) -> f64 {
        match self {
            Self::Int(_) => self.to_i64(bits) as f64,
            Self::UInt(_) | Self::WideInt(_) | Self::WideUInt(_) => bits as f64,
            Self::Float(format) | Self::Complex(format) => format.to_f64(bits),
            Self::MxInt8 => f64::from(bits as i8) / 64.0,
            Self::Scaled(mx) => mx.dequantize(bits as u8, (bits >> 8) as u8),
        }
    }

    /// The element for `value`. A float rounds to nearest even. An integer truncates and clamps,
    /// with 0 for NaN. A complex number is real, and an MX value saturates under a scale of 1.
    #[inline]
    pub fn from_f64(self, value: f64) -> u64 {
        match self {
            Self::Int(_) => {
                let (least, greatest) = self.int_range();
                self.wrap((value as i64).clamp(least as i64, greatest as i64))
            }
            Self::UInt(_) | Self::WideInt(_) | Self::WideUInt(_) => {
                (value as u64).min(self.wrap(-1))
            }
            Self::Float(format) | Self::Complex(format) => format.from_f64(value),
            Self::MxInt8 => u64::from(libm::rint(value * 64.0) as i8 as u8),
            Self::Scaled(mx) => {
                let one = Float::F8E8M0FNU.spec().bias as u8;
                u16::from_le_bytes([mx.quantize(value, one), one]).into()
            }
        }
    }
}

impl fmt::Display for Elem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BOOL => f.write_str("i1"),
            Self::Int(bits) | Self::WideInt(bits) => write!(f, "i{bits}"),
            Self::UInt(bits) | Self::WideUInt(bits) => write!(f, "ui{bits}"),
            Self::Float(format) => f.write_str(format.name()),
            Self::MxInt8 => f.write_str("!tosa.mxint8"),
            Self::Complex(format) => write!(f, "complex<{}>", format.name()),
            Self::Scaled(value) => {
                write!(f, "!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:{}>", value.elem())
            }
        }
    }
}
