//! One step of a sum in each compute type, on vectors of any width.

use fearless_simd::Simd;
use fearless_simd::prelude::*;
use ulpwise_num::{Elem, Float, MxValue};

use crate::convert::{SCALE, SPLITTER, round_f16, round_f16_sum, round_f16_with, round_off};
pub use crate::simd::{Word, lanes, load, store};

/// How vector code forms and adds products.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    F32,
    /// f32 whose products are exact, so that an FMA may be used where there is one.
    Fused,
    /// f32 lanes that are rounded to the narrower format after every operation.
    F16,
    Bf16,
    /// Faster forms of `F16` and `Bf16`. They turn large values into NaN, so a result without NaN
    /// is correct, and any other must be recomputed. For bf16, the products must not underflow.
    SpeculativeF16,
    SpeculativeBf16,
    F64,
    /// `complex<f32>`, with each real product and sum rounded.
    Complex,
    I32,
    I64,
    /// Two i16 terms at a time, into i32.
    Pairs,
    /// MX blocks of f32 values.
    FloatBlocks,
    /// MX blocks stored as pairs of i16. A sum of their products is multiplied by `step` to get its
    /// value.
    IntBlocks {
        step: f32,
    },
}

impl Method {
    pub fn sum(self) -> Elem {
        match self {
            Self::F64 => Elem::F64,
            Self::Complex => Elem::Complex(Float::F32),
            Self::I32 | Self::Pairs => Elem::I32,
            Self::I64 => Elem::I64,
            _ => Elem::F32,
        }
    }

    /// The type of the operands' elements.
    pub fn item(self) -> Elem {
        if self == Self::Pairs { Elem::I16 } else { self.sum() }
    }

    /// How many words of an operand are consumed together.
    pub fn block(self) -> usize {
        match self {
            Self::FloatBlocks => MxValue::BLOCK + 1,
            Self::IntBlocks { .. } => MxValue::BLOCK / 2 + 1,
            _ => 1,
        }
    }
}

/// The multiply-and-add of one [`Method`].
pub trait MultiplyAdd {
    type Word: Word;

    /// `sum + a * b` in each lane.
    fn step<S: Simd>(simd: S, sum: S::u8s, a: S::u8s, b: S::u8s) -> S::u8s;

    /// The sums with any NaN made canonical.
    fn stored<S: Simd>(sums: S::u8s) -> S::u8s;
}

macro_rules! stored {
    (f32s, $sums:expr) => {
        stored!(f32s, u32s, Float::F32.nan() as u32, $sums)
    };
    (f64s, $sums:expr) => {
        stored!(f64s, u64s, Float::F64.nan(), $sums)
    };
    ($integers:ident, $sums:expr) => {
        $sums
    };
    ($floats:ident, $bits:ident, $nan:expr, $sums:expr) => {{
        let (sums, nan) = (S::$floats::from_bytes($sums), S::$bits::splat($sums.token(), $nan));
        sums.is_nan().select(nan, sums.to_bits()).to_bytes()
    }};
}

macro_rules! rules {
    ($($name:ident: $word:ty, $factor:ident => $total:ident,
        |$simd:pat_param, $sum:ident, $a:ident, $b:ident| $body:expr;)*) => {$(
        pub struct $name;

        impl MultiplyAdd for $name {
            type Word = $word;

            #[inline(always)]
            fn step<S: Simd>($simd: S, sum: S::u8s, a: S::u8s, b: S::u8s) -> S::u8s {
                let $sum = S::$total::from_bytes(sum);
                let ($a, $b) = (S::$factor::from_bytes(a), S::$factor::from_bytes(b));
                $body.to_bytes()
            }

            #[inline(always)]
            fn stored<S: Simd>(sums: S::u8s) -> S::u8s {
                stored!($total, sums)
            }
        }
    )*};
}

rules! {
    F32: u32, f32s => f32s, |_, sum, a, b| sum + a * b;
    Fused: u32, f32s => f32s, |_, sum, a, b| a.mul_add(b, sum);
    F16: u32, f32s => f32s, |simd, sum, a, b| round_f16_with(simd, sum + round_f16_with(simd, a * b, round_f16), round_f16_sum);
    Bf16: u32, f32s => f32s, |simd, sum, a, b| to_bf16(simd, sum + to_bf16(simd, a * b));
    SpeculativeF16: u32, f32s => f32s, |simd, sum, a, b| split_f16::<S>(sum + round_f16_with(simd, a * b, round_f16));
    SpeculativeBf16: u32, f32s => f32s, |_, sum, a, b| add_split_bf16::<S>(sum, a, b);
    F64: u64, f64s => f64s, |_, sum, a, b| sum + a * b;
    Complex: u64, u64s => f32s, |_, sum, a, b| sum + complex_product::<S>(a, b);
    I32: u32, i32s => i32s, |_, sum, a, b| sum + a * b;
    I64: u64, i64s => i64s, |_, sum, a, b| sum + a * b;
    Pairs: u32, i16s => i32s, |_, sum, a, b| sum + a.pairwise_dot_product(b);
}

/// Rounds a sum of two f16 values to f16, by Veltkamp's splitting. The factor is scaled so that a
/// sum of about 2^15 or more gives NaN.
#[inline(always)]
fn split_f16<S: Simd>(sum: S::f32s) -> S::f32s {
    // Undoing the scale is exact, so it does not matter whether these are fused.
    let spread = sum * SPLITTER;
    spread.mul_sub(1.0 / SCALE, spread.mul_sub(1.0 / SCALE, sum))
}

/// `sum + a * b`, with the product and the sum each rounded to bf16 by Veltkamp's splitting. A
/// value beyond 2^112 gives NaN.
#[inline(always)]
fn add_split_bf16<S: Simd>(sum: S::f32s, a: S::f32s, b: S::f32s) -> S::f32s {
    const FACTOR: f32 = 65537.0;
    // `b * FACTOR` and `a * b` are both exact, so fusing changes nothing.
    let spread = a * (b * FACTOR);
    let raw = sum + (spread - (-a).mul_add(b, spread));
    let spread = raw * FACTOR;
    spread - (spread - raw)
}

#[inline(always)]
fn complex_product<S: Simd>(a: S::u64s, b: S::u64s) -> S::f32s {
    let (real, imag) = (a << 32 >> 32, a >> 32);
    let by_real = S::f32s::from_bytes((real | real << 32).to_bytes());
    let by_imag = S::f32s::from_bytes((imag ^ 1 << 31 | imag << 32).to_bytes());
    let swapped = S::f32s::from_bytes((b >> 32 | b << 32).to_bytes());
    by_real * S::f32s::from_bytes(b.to_bytes()) + by_imag * swapped
}

#[inline(always)]
fn to_bf16<S: Simd>(simd: S, values: S::f32s) -> S::f32s {
    S::f32s::from_fn(
        simd,
        #[inline(always)]
        |lane| round_off(values[lane], 16),
    )
}
