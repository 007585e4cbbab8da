//! Quantizing a block of values under one shared scale, as TOSA's casts to MX types do.

use super::round::power_of_two;
use super::{Elem, Float, MxValue};

const SCALE: Float = Float::F8E8M0FNU;

impl MxValue {
    /// The least magnitude that rounds past the largest value. It ignores that mxint8 reaches -2.
    pub fn overflow_threshold(self) -> f64 {
        let Self::Float(format) = self else { return 127.5 / 64.0 };
        let largest = format.to_f64(format.largest());
        let tie = largest + format.ulp(largest) / 2.0;
        // In f8E4M3FN the largest value is even, so the tie still rounds to it.
        if format.largest() & 1 == 0 { tie.next_up() } else { tie }
    }

    /// Chooses a block's scale from its `greatest` magnitude: returns the bits of the smallest
    /// f8E8M0FNU scale under which that value does not overflow. The scale is NaN if `greatest` is
    /// NaN or infinite.
    pub fn block_scale(self, greatest: f64) -> u8 {
        if !greatest.is_finite() {
            return SCALE.nan() as u8;
        }
        let threshold = self.overflow_threshold();
        let bias = SCALE.spec().bias;
        let power = libm::ilogb(greatest).saturating_sub(libm::ilogb(threshold)).clamp(-bias, bias);
        let overflows = greatest >= threshold * power_of_two(power);
        ((power + i32::from(overflows)).min(bias) + bias) as u8
    }

    /// The bits of `value / scale`, rounded to nearest even and saturating. A NaN scale gives NaN
    /// or, in a format that has no NaN, the bits that TOSA's reference model produces.
    pub fn quantize(self, value: f64, scale: u8) -> u8 {
        let scaled = value / SCALE.to_f64(scale.into());
        (match self {
            Self::Float(format) if scaled.is_nan() && !format.has_nan() => {
                format.largest() >> format.spec().mantissa << format.spec().mantissa
            }
            Self::Int8 if scaled.is_nan() => 0x7F,
            Self::Float(format) => format.saturate(scaled),
            Self::Int8 => Elem::MxInt8.from_f64(scaled),
        }) as u8
    }

    /// The exact product of a value and its scale.
    pub fn dequantize(self, value: u8, scale: u8) -> f64 {
        self.elem().to_f64(value.into()) * SCALE.to_f64(scale.into())
    }

    /// Quantizes one block of `values` into `out`, and gives its scale.
    pub fn quantize_block(self, values: &[f64], out: &mut [u8]) -> u8 {
        // Magnitudes are ordered as their bits are, with NaN on top.
        let greatest = values.iter().map(|value| value.abs().to_bits()).max().unwrap_or(0);
        let scale = self.block_scale(f64::from_bits(greatest));
        for (slot, &value) in out.iter_mut().zip(values) {
            *slot = self.quantize(value, scale);
        }
        scale
    }
}
