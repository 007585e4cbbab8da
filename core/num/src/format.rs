//! The floating-point formats, as data.

/// A floating-point format of at most 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Float {
    F64,
    F32,
    Tf32,
    F16,
    Bf16,
    F8E5M2,
    F8E4M3,
    F8E4M3FN,
    F8E5M2FNUZ,
    F8E4M3FNUZ,
    F8E4M3B11FNUZ,
    F8E3M4,
    F8E8M0FNU,
    F6E2M3FN,
    F6E3M2FN,
    F4E2M1FN,
    F8E5M3FNU,
}

/// Which bit patterns of a format are not finite numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Specials {
    /// The top exponent holds the infinities and the NaNs.
    Ieee,
    /// No infinity. Exponent and mantissa all ones is NaN.
    NanAllOnes,
    /// No infinity. The pattern of -0 is the one NaN.
    NanNegativeZero,
    /// Every pattern is finite.
    None,
}

/// The fields of a format. The mantissa count leaves out the implicit bit.
#[derive(Clone, Copy, Debug)]
pub struct Spec {
    pub name: &'static str,
    pub signed: bool,
    pub exponent: u32,
    pub mantissa: u32,
    pub bias: i32,
    pub specials: Specials,
}

impl Float {
    pub const ALL: [Self; 17] = [
        Self::F64,
        Self::F32,
        Self::Tf32,
        Self::F16,
        Self::Bf16,
        Self::F8E5M2,
        Self::F8E4M3,
        Self::F8E4M3FN,
        Self::F8E5M2FNUZ,
        Self::F8E4M3FNUZ,
        Self::F8E4M3B11FNUZ,
        Self::F8E3M4,
        Self::F8E8M0FNU,
        Self::F6E2M3FN,
        Self::F6E3M2FN,
        Self::F4E2M1FN,
        Self::F8E5M3FNU,
    ];

    #[inline]
    pub const fn spec(self) -> Spec {
        use Specials::{Ieee, NanAllOnes, NanNegativeZero};
        let (name, exponent, mantissa, bias, specials) = match self {
            Self::F64 => ("f64", 11, 52, 1023, Ieee),
            Self::F32 => ("f32", 8, 23, 127, Ieee),
            Self::Tf32 => ("tf32", 8, 10, 127, Ieee),
            Self::F16 => ("f16", 5, 10, 15, Ieee),
            Self::Bf16 => ("bf16", 8, 7, 127, Ieee),
            Self::F8E5M2 => ("f8E5M2", 5, 2, 15, Ieee),
            Self::F8E4M3 => ("f8E4M3", 4, 3, 7, Ieee),
            Self::F8E4M3FN => ("f8E4M3FN", 4, 3, 7, NanAllOnes),
            Self::F8E5M2FNUZ => ("f8E5M2FNUZ", 5, 2, 16, NanNegativeZero),
            Self::F8E4M3FNUZ => ("f8E4M3FNUZ", 4, 3, 8, NanNegativeZero),
            Self::F8E4M3B11FNUZ => ("f8E4M3B11FNUZ", 4, 3, 11, NanNegativeZero),
            Self::F8E3M4 => ("f8E3M4", 3, 4, 3, Ieee),
            Self::F8E8M0FNU => ("f8E8M0FNU", 8, 0, 127, NanAllOnes),
            Self::F6E2M3FN => ("f6E2M3FN", 2, 3, 1, Specials::None),
            Self::F6E3M2FN => ("f6E3M2FN", 3, 2, 3, Specials::None),
            Self::F4E2M1FN => ("f4E2M1FN", 2, 1, 1, Specials::None),
            Self::F8E5M3FNU => ("f8E5M3FNU", 5, 3, 15, NanAllOnes),
        };
        let signed = !matches!(self, Self::F8E8M0FNU | Self::F8E5M3FNU);
        Spec { name, signed, exponent, mantissa, bias, specials }
    }

    /// The name of the format's MLIR type.
    pub const fn name(self) -> &'static str {
        self.spec().name
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }

    /// The bits of the least positive number that is not subnormal.
    pub const fn least_normal(self) -> u64 {
        (self.has_zero() as u64) << self.spec().mantissa
    }

    #[inline]
    pub const fn bits(self) -> u32 {
        let spec = self.spec();
        spec.signed as u32 + spec.exponent + spec.mantissa
    }

    /// The real and the imaginary part of a complex number of this format.
    #[inline]
    pub const fn split_complex(self, bits: u128) -> [u64; 2] {
        [bits as u64 & u64::MAX >> (64 - self.bits()), (bits >> self.bits()) as u64]
    }

    #[inline]
    pub const fn join_complex(self, [real, imaginary]: [u64; 2]) -> u128 {
        real as u128 | (imaginary as u128) << self.bits()
    }
}
