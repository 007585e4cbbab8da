//! Converts runs of elements to and from f32, in which all narrower floats are computed.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Simd, f32x8, f32x16, prelude::*, u16x8, u16x16};
use ulpwise_num::{Elem, Float, Specials};

use super::Isa;
use super::simd::{HalfUnit, at_most, dispatch_wide, map1, pack, saturated};

const SIGN: u32 = 1 << 31;
const EXPONENT: u32 = 0xFF << 23;
const NAN: u32 = Float::F32.nan() as u32;
/// The factor between the top of f16's range and that of f32's.
const F16_TO_TOP: f32 = (1u128 << 112) as f32;

/// The constants for branch-free conversions between f32 and a signed format with fewer exponent
/// bits.
#[derive(Clone, Copy)]
pub(crate) struct Narrow {
    /// How many more mantissa bits f32 has.
    shift: u32,
    /// How far the sign lies below f32's.
    sign_shift: u32,
    /// The f32 bits of the smallest normal value.
    least_normal: u32,
    largest: u32,
    nan: u32,
    /// The f32 bits to set when decoding the pattern of -0. They make a NaN in the formats where
    /// that pattern is NaN, and are 0 otherwise.
    negative_zero: u32,
    /// Greater magnitudes are clamped to this before encoding.
    limit: f32,
    /// The f32 magnitude above which the result is NaN.
    nan_above: i32,
    /// The f32 magnitude above which the result has a sign.
    signed_above: i32,
}

impl Narrow {
    pub const F16: Self = Self::new(Float::F16, false);

    /// With `saturate`, too large a value is stored as the largest finite one.
    #[inline]
    pub const fn new(format: Float, saturate: bool) -> Self {
        let spec = format.spec();
        let shift = 23 - spec.mantissa;
        let least_normal = ((127 + format.min_exponent()) as u32) << 23;
        let largest = format.largest() as u32;
        let top = (largest << shift) + least_normal - (1 << 23);
        let unsigned_zero = matches!(spec.specials, Specials::NanNegativeZero);
        let (limit, nan_above) = match spec.specials {
            Specials::Ieee if !saturate => (top + (1 << shift), EXPONENT),
            // A tie goes to the even one of the largest value and its missing successor.
            _ if format.has_nan() && !saturate => (top, top + (1 << (shift - 1)) - (largest & 1)),
            _ => (top, EXPONENT),
        };
        let half_least = least_normal - ((spec.mantissa + 1) << 23);
        Self {
            shift,
            sign_shift: 32 - format.bits(),
            least_normal,
            largest,
            nan: format.nan() as u32,
            negative_zero: if unsigned_zero { NAN } else { 0 },
            limit: f32::from_bits(limit),
            nan_above: nan_above as i32,
            signed_above: if unsigned_zero { half_least as i32 } else { -1 },
        }
    }

    #[inline(always)]
    pub fn decode(self, bits: u32) -> f32 {
        let aligned = bits << self.sign_shift;
        let magnitude = bits & (!SIGN >> self.sign_shift);
        let normal = f32::from_bits((magnitude << self.shift) + (self.least_normal - (1 << 23)));
        // `2 * normal - least_normal` is the value of a subnormal, and is smaller than `normal`
        // only for a subnormal.
        let value = at_most(normal + normal - f32::from_bits(self.least_normal), normal);
        let special = if magnitude as i32 > self.largest as i32 { EXPONENT } else { 0 };
        let zero = if aligned == SIGN { self.negative_zero } else { 0 };
        f32::from_bits(value.to_bits() | special | zero | aligned & SIGN)
    }

    /// The power of two that rounds `magnitude` to this format when added to it, and the f32
    /// exponent bits of `magnitude`, raised to at least those of the smallest normal value.
    #[inline(always)]
    fn rounder(self, magnitude: f32) -> (f32, u32) {
        let binade = ((magnitude.to_bits() & EXPONENT) as i32).max(self.least_normal as i32) as u32;
        (f32::from_bits(binade + (self.shift << 23)), binade)
    }

    #[inline(always)]
    pub fn encode(self, value: f32) -> u32 {
        let size = value.abs().to_bits() as i32;
        let magnitude = at_most(value.abs(), self.limit);
        let (rounder, binade) = self.rounder(magnitude);
        // After the addition, the low bits hold the significand in ULPs of this format, plus
        // `rebias`, which converts the exponent's bias.
        let magnitudes = !SIGN >> self.sign_shift;
        let rebias = (self.least_normal >> self.shift).wrapping_neg() & magnitudes;
        let units = (magnitude + f32::from_bits(rounder.to_bits() + rebias)).to_bits();
        let bits = units.wrapping_add(binade >> self.shift) & magnitudes;
        let sign = if size > self.signed_above { value.to_bits() & SIGN } else { 0 };
        if size > self.nan_above { self.nan } else { bits | sign >> self.sign_shift }
    }

    /// Stores the f32 in `source` as a format of at most 8 bits.
    #[inline(never)]
    pub fn encode_all(self, isa: Isa, source: &[u8], out: &mut [u8]) {
        dispatch_wide!(isa, simd => self.encode_groups(simd, source, out));
    }

    #[inline(always)]
    fn encode_groups<S: Simd>(self, simd: S, source: &[u8], out: &mut [u8]) {
        const GROUP: usize = 256;
        for (out, source) in out.chunks_mut(GROUP).zip(source.chunks(4 * GROUP)) {
            if out.len() < GROUP || !self.encode_ordinary(simd, cast_slice(source), out) {
                pack::<_, u8>(simd, out, source, move |value| self.encode(value));
            }
        }
    }

    /// Like [`Self::encode`] on whole vectors of bytes, in fewer instructions. It returns false if any
    /// value is NaN or overflows.
    #[inline(always)]
    fn encode_ordinary<S: Simd>(self, simd: S, source: &[i32], out: &mut [u8]) -> bool {
        let (lanes, mut greatest) = (S::i32s::LEN, S::i32s::splat(simd, 0));
        let sign = 1u8 << (31 - self.sign_shift);
        for (out, source) in out.chunks_exact_mut(4 * lanes).zip(source.chunks_exact(4 * lanes)) {
            let (mut values, mut codes) = ([greatest; 4], [greatest; 4]);
            for at in 0..4 {
                values[at] = S::i32s::from_slice(simd, &source[at * lanes..][..lanes]);
                let size = values[at] & i32::MAX;
                greatest = greatest.max(size);
                let binade = (size & EXPONENT as i32).max(self.least_normal as i32);
                let rounder = binade + (self.shift << 23) as i32;
                let sum = size.bitcast::<S::f32s>() + rounder.bitcast::<S::f32s>();
                codes[at] = sum.bitcast::<S::i32s>() - rounder
                    + ((binade - self.least_normal as i32) >> self.shift);
            }
            let codes: S::u8s = saturated::<S>(codes).bitcast();
            // Saturation keeps each sign.
            let mut is_negative = saturated::<S>(values).simd_lt(0);
            if self.negative_zero != 0 {
                is_negative &= !codes.simd_eq(0);
            }
            (codes | is_negative.to_vector().bitcast::<S::u8s>() & sign).store_slice(out);
        }
        greatest.reduce_max() <= self.last_tie()
    }

    /// The f32 bits of the greatest magnitude that rounds to the largest value.
    #[inline(always)]
    fn last_tie(self) -> i32 {
        let top = (self.largest << self.shift) + self.least_normal - (1 << 23);
        (top + (1 << (self.shift - 1)) - (self.largest & 1)) as i32
    }
}

/// Converts sixteen f16 values to f32. A NaN stays a NaN, but not necessarily the canonical one.
#[inline(always)]
pub(crate) fn widen_f16<S: Simd>(halves: u16x16<S>) -> f32x16<S> {
    if let Some(unit) = HalfUnit::new(halves.simd) {
        return unit.widen(halves);
    }
    let (low, high) = halves.split();
    widen_by_fields(low).combine(widen_by_fields(high))
}

#[inline(always)]
fn widen_by_fields<S: Simd>(halves: u16x8<S>) -> f32x8<S> {
    // Move the fields to their f32 positions while the lanes are still 16 bits wide. The
    // multiplication then corrects the bias, and also normalizes subnormals.
    let special = (halves & 0x7C00).simd_eq(0x7C00).to_vector().cast_unsigned() & 0x7000;
    let upper = (halves.cast_signed() >> 3).cast_unsigned() & 0x8FFF | special;
    let (first, second) = (halves << 13).interleave(upper);
    first.combine(second).bitcast::<f32x8<S>>() * F16_TO_TOP
}

/// Rounds an f32 to the nearest f16 value. A NaN stays a NaN, but not necessarily the canonical
/// one.
#[inline(always)]
pub(crate) fn round_f16(value: f32) -> f32 {
    let (rounder, _) = Narrow::F16.rounder(at_most(value.abs(), Narrow::F16.limit));
    let rounded = overflow_f16(value.abs() + rounder - rounder);
    f32::from_bits(rounded.to_bits() | value.to_bits() & SIGN)
}

/// Rounds to f16 with the processor's conversions, or else with `round`.
#[inline(always)]
pub(crate) fn round_f16_with<S: Simd>(
    simd: S,
    mut values: S::f32s,
    round: impl Fn(f32) -> f32,
) -> S::f32s {
    let Some(unit) = HalfUnit::new(simd) else {
        return S::f32s::from_fn(
            simd,
            #[inline(always)]
            |lane| round(values[lane]),
        );
    };
    unit.round_all(values.as_mut_slice());
    values
}

/// The factor of Veltkamp's splitting to f16, times a scale that makes it overflow near 2^15.
pub(crate) const SPLITTER: f32 = 8193.0 * SCALE;
pub(crate) const SCALE: f32 = (1u128 << 100) as f32;

/// Like [`round_f16`] for a sum of two f16 values, which is exact if it is subnormal.
#[inline(always)]
pub(crate) fn round_f16_sum(sum: f32) -> f32 {
    overflow_f16(round_off(sum, 13))
}

/// Turns magnitudes of 2^16 and above into infinity, by scaling them until they overflow f32.
#[inline(always)]
fn overflow_f16(value: f32) -> f32 {
    value * F16_TO_TOP * (1.0 / F16_TO_TOP)
}

/// Rounds away the lowest `dropped` bits, to nearest even. In a NaN they must be zero already, as
/// they are in any result of arithmetic on values that were rounded so.
#[inline(always)]
pub(crate) fn round_off(value: f32, dropped: u32) -> f32 {
    let bits = value.to_bits();
    let carried = bits.wrapping_add((1 << (dropped - 1)) - 1).wrapping_add(bits >> dropped & 1);
    f32::from_bits(carried & u32::MAX << dropped)
}

#[inline(always)]
pub(crate) fn canonical(value: f32) -> f32 {
    f32::from_bits(if value.is_nan() { NAN } else { value.to_bits() })
}

#[inline(always)]
pub(crate) fn decode_bf16(bits: u16) -> f32 {
    f32::from_bits(u32::from(bits) << 16)
}

/// The value of an f8E8M0FNU scale.
#[inline(always)]
pub(crate) fn decode_scale(bits: u8) -> f32 {
    // Setting bit 22 turns the top exponent into NaN, and the bottom one into the subnormal 2^-127.
    let extreme = if bits == 0 || bits == u8::MAX { 1 << 22 } else { 0 };
    f32::from_bits(u32::from(bits) << 23 | extreme)
}

#[inline(always)]
fn encode_scale(value: f32) -> u8 {
    let nearest = value.to_bits().saturating_add(1 << 22) >> 23;
    if value == 0.0 || value.to_bits() < 3 << 21 { 0 } else { nearest.min(0xFF) as u8 }
}

#[inline(always)]
fn decode_mx_int8(bits: i8) -> f32 {
    f32::from(bits) / 64.0
}

/// Reads the elements in `source` as f32, which is exact for floats of up to 32 bits and integers
/// of up to 24. A NaN stays some NaN, and a complex number gives its real part.
pub(crate) fn to_f32(isa: Isa, elem: Elem, source: &[u8], values: &mut [f32]) {
    dispatch_wide!(isa, simd => decode(simd, elem, source, cast_slice_mut(values)));
}

#[inline(always)]
fn decode<S: Simd>(simd: S, elem: Elem, source: &[u8], out: &mut [u8]) {
    match elem {
        Elem::F32 => out.copy_from_slice(&source[..out.len()]),
        Elem::F16 => {
            let (vectors, rest) = cast_slice_mut(out).as_chunks_mut();
            let halves: &[u16] = cast_slice(source);
            for (out, &halves) in vectors.iter_mut().zip(halves.as_chunks().0) {
                *out = *widen_f16(u16x16::load_array(simd, halves));
            }
            for (out, &half) in rest.iter_mut().zip(&halves[16 * vectors.len()..]) {
                *out = Narrow::F16.decode(half.into());
            }
        }
        Elem::BF16 => map1(out, source, decode_bf16),
        Elem::Float(Float::Tf32) => map1(out, source, |bits: u32| bits << 13),
        Elem::Float(Float::F8E8M0FNU) => map1(out, source, decode_scale),
        Elem::Float(format) if format.bits() <= 8 && format.spec().signed => {
            let narrow = Narrow::new(format, false);
            map1(out, source, |bits: u8| narrow.decode(bits.into()));
        }
        Elem::MxInt8 => map1(out, source, decode_mx_int8),
        Elem::Scaled(value) => match value.elem().float() {
            Some(format) => {
                let narrow = Narrow::new(format, false);
                map1(out, source, |bits: u16| {
                    narrow.decode(u32::from(bits & 0xFF)) * decode_scale((bits >> 8) as u8)
                });
            }
            None => {
                map1(out, source, |x: u16| decode_mx_int8(x as i8) * decode_scale((x >> 8) as u8))
            }
        },
        Elem::I8 => map1(out, source, |bits: i8| f32::from(bits)),
        _ => decode_each(elem, source, cast_slice_mut(out)),
    }
}

fn decode_each(elem: Elem, source: &[u8], values: &mut [f32]) {
    for (value, bytes) in values.iter_mut().zip(source.chunks_exact(elem.width())) {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        *value = match elem {
            Elem::Float(format) | Elem::Complex(format) => format.to_f64(bits) as f32,
            Elem::Int(_) => elem.to_i64(bits) as f32,
            _ => bits as f32,
        };
    }
}

/// For a format of one byte that has no vector code.
fn encode_each(format: Float, values: &[f32], out: &mut [u8]) {
    for (byte, &value) in out.iter_mut().zip(values) {
        *byte = format.from_f64(value.into()) as u8;
    }
}

/// Rounds `values` to `format` as [`Float::from_f64`] does, and stores the elements in `out`.
pub(crate) fn from_f32(isa: Isa, format: Float, values: &[f32], out: &mut [u8]) {
    dispatch_wide!(isa, simd => encode(simd, isa, format, cast_slice(values), out));
}

#[inline(always)]
fn encode<S: Simd>(simd: S, isa: Isa, format: Float, source: &[u8], out: &mut [u8]) {
    match format {
        Float::F64 => map1(out, source, |value: f32| Float::F64.from_f64(value.into())),
        Float::F32 => map1(out, source, canonical),
        Float::Tf32 => map1(out, source, |x| round_off(canonical(x), 13).to_bits() >> 13),
        Float::Bf16 => {
            pack::<_, u16>(simd, out, source, |x| round_off(canonical(x), 16).to_bits() >> 16)
        }
        Float::F16 => {
            let mut done = 0;
            if let Some(unit) = HalfUnit::new(simd) {
                let vectors = cast_slice_mut(out).as_chunks_mut().0;
                let nan = f32x16::splat(simd, f32::from_bits(NAN));
                for (out, &values) in vectors.iter_mut().zip(cast_slice(source).as_chunks().0) {
                    let values = f32x16::load_array(simd, values);
                    *out = *unit.narrow(values.is_nan().select(nan, values));
                }
                done = 16 * vectors.len();
            }
            pack::<_, u16>(simd, &mut out[2 * done..], &source[4 * done..], |x| {
                Narrow::F16.encode(x)
            });
        }
        Float::F8E8M0FNU => map1(out, source, encode_scale),
        Float::F8E5M3FNU => encode_each(format, cast_slice(source), out),
        _ => Narrow::new(format, false).encode_all(isa, source, out),
    }
}
