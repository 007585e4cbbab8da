//! Decoding a float's bits, and rounding a value to them once.

use super::format::Specials;
use super::{Float, Rounding};

/// `2^exponent`, for an exponent in f64's normal range.
#[inline]
pub(super) const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// The magnitude of a finite `value`, as `significand * 2^exponent`.
#[inline]
pub(super) fn decompose(value: f64) -> (u64, i32) {
    let fraction = value.to_bits() & ((1 << 52) - 1);
    match (value.to_bits() >> 52 & 0x7FF) as i32 {
        0 => (fraction, -1074),
        field => (fraction | 1 << 52, field - 1075),
    }
}

/// Drops at least one low bit, rounding to nearest even.
#[inline]
pub(super) const fn shift_to_nearest_even(bits: u64, dropped: u32) -> u64 {
    (bits + (1 << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped
}

impl Float {
    /// The mask of the sign bit, or 0 if the format is unsigned.
    #[inline]
    pub const fn sign_bit(self) -> u64 {
        (self.spec().signed as u64) << (self.bits() - 1)
    }

    #[inline]
    const fn magnitude_mask(self) -> u64 {
        (1 << (self.spec().exponent + self.spec().mantissa)) - 1
    }

    /// The exponent of the smallest normal value.
    #[inline]
    pub const fn min_exponent(self) -> i32 {
        self.has_zero() as i32 - self.spec().bias
    }

    /// Whether the lowest exponent holds zero and the subnormals. Only f8E8M0FNU lacks them.
    #[inline]
    pub const fn has_zero(self) -> bool {
        self.spec().mantissa > 0
    }

    /// The largest finite value.
    #[inline]
    pub const fn largest(self) -> u64 {
        self.magnitude_mask()
            - match self.spec().specials {
                Specials::Ieee => 1 << self.spec().mantissa,
                Specials::NanAllOnes => 1,
                Specials::NanNegativeZero | Specials::None => 0,
            }
    }

    /// The canonical NaN: quiet, and positive where there is a choice. A format with no NaN gives
    /// zero, which is what a NaN converts to there.
    #[inline]
    pub const fn nan(self) -> u64 {
        match self.spec().specials {
            Specials::Ieee => (self.largest() + 1) | 1 << (self.spec().mantissa - 1),
            Specials::NanAllOnes | Specials::NanNegativeZero => self.largest() + 1,
            Specials::None => 0,
        }
    }

    pub const fn has_nan(self) -> bool {
        !matches!(self.spec().specials, Specials::None)
    }

    #[inline]
    pub const fn infinity(self, negative: bool) -> Option<u64> {
        match self.spec().specials {
            Specials::Ieee => Some(self.with_sign(self.largest() + 1, negative)),
            _ => None,
        }
    }

    #[inline]
    pub const fn is_nan(self, bits: u64) -> bool {
        let magnitude = bits & self.magnitude_mask();
        match self.spec().specials {
            Specials::Ieee => magnitude > self.largest() + 1,
            Specials::NanAllOnes => magnitude > self.largest(),
            Specials::NanNegativeZero => bits == self.sign_bit(),
            Specials::None => false,
        }
    }

    #[inline]
    pub const fn is_finite(self, bits: u64) -> bool {
        bits & self.magnitude_mask() <= self.largest() && !self.is_nan(bits)
    }

    /// Whether the sign bit is set, as it is in -0 and in some NaNs.
    #[inline]
    pub const fn is_negative(self, bits: u64) -> bool {
        bits & self.sign_bit() != 0
    }

    /// `bits` with the given sign. Where the pattern of -0 is NaN, zero and NaN stay as they are.
    #[inline]
    pub const fn with_sign(self, bits: u64, negative: bool) -> u64 {
        let magnitude = bits & self.magnitude_mask();
        if magnitude == 0 && matches!(self.spec().specials, Specials::NanNegativeZero) {
            return bits;
        }
        magnitude | (negative as u64 * self.sign_bit())
    }

    /// The exact value. The sign and payload of a NaN are not to be relied on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn to_f64(self, bits: u64) -> f64 {
        match self {
            Self::F64 => return f64::from_bits(bits),
            Self::F32 => return f32::from_bits(bits as u32).into(),
            _ => {}
        }
        let spec = self.spec();
        let magnitude = bits & self.magnitude_mask();
        let value = if !self.is_finite(bits) {
            if self.is_nan(bits) { f64::NAN } else { f64::INFINITY }
        } else if magnitude >> spec.mantissa == 0 && self.has_zero() {
            f64::from(magnitude as u32) * power_of_two(self.min_exponent() - spec.mantissa as i32)
        } else {
            f64::from_bits((magnitude << (52 - spec.mantissa)) + self.rebias())
        };
        f64::from_bits(value.to_bits() | u64::from(self.is_negative(bits)) << 63)
    }

    /// The amount to add to this format's exponent field, once it is shifted to f64's position, to
    /// give it f64's bias.
    #[inline]
    const fn rebias(self) -> u64 {
        ((1023 - self.spec().bias) as u64) << 52
    }

    /// Rounds to nearest even, as [`Self::round`] does, with a short path for the normal range.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn from_f64(self, value: f64) -> u64 {
        match self {
            Self::F64 if !value.is_nan() => value.to_bits(),
            Self::F32 if !value.is_nan() => (value as f32).to_bits().into(),
            _ if self.spec().signed && self.in_normal_range(value.abs()) => {
                let bits = value.abs().to_bits() - self.rebias();
                shift_to_nearest_even(bits, 52 - self.spec().mantissa)
                    | (u64::from(value < 0.0) * self.sign_bit())
            }
            _ if value.to_bits() == 0 => 0,
            _ => self.round(value, Rounding::NearestEven),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn in_normal_range(self, magnitude: f64) -> bool {
        (power_of_two(self.min_exponent())..=self.to_f64(self.largest())).contains(&magnitude)
    }

    /// Rounds once. Overflow gives infinity, or NaN where there is none, or else the largest value.
    pub fn round(self, value: f64, rounding: Rounding) -> u64 {
        if value.is_nan() {
            self.nan()
        } else if value.is_infinite() {
            self.overflow(value < 0.0)
        } else {
            let (significand, exponent) = decompose(value);
            self.round_scaled(value.is_sign_negative(), significand.into(), exponent, rounding)
        }
    }

    /// Rounds an integer once.
    pub fn round_int(self, value: i128, rounding: Rounding) -> u64 {
        self.round_scaled(value < 0, value.unsigned_abs(), 0, rounding)
    }

    /// Rounds to nearest even, but too large a value, infinity too, gives the largest finite one.
    #[inline]
    pub fn saturate(self, value: f64) -> u64 {
        let largest = self.to_f64(self.largest());
        self.from_f64(value.clamp(-largest, largest))
    }

    /// Rounds `significand * 2^exponent` once.
    pub fn round_scaled(
        self,
        negative: bool,
        significand: u128,
        exponent: i32,
        rounding: Rounding,
    ) -> u64 {
        let spec = self.spec();
        if significand == 0 {
            return self.with_sign(0, negative);
        }
        if negative && !spec.signed {
            return self.nan();
        }
        let zeros = significand.leading_zeros();
        let normalized = significand << zeros;
        let binade = i64::from(exponent) + i64::from(127 - zeros) - i64::from(self.min_exponent());
        let dropped = i64::from(127 - spec.mantissa) - binade.min(0);
        // The dropped bits are aligned at the top of `rest`, so that a tie is `HALF`.
        const HALF: u128 = 1 << 127;
        let (kept, rest) = match dropped {
            ..128 => ((normalized >> dropped) as u64, normalized << (128 - dropped)),
            128 => (0, normalized),
            _ => (0, 1),
        };
        let outward = rounding == if negative { Rounding::Down } else { Rounding::Up };
        let (increment, unbounded) = match rounding {
            Rounding::NearestEven => (rest > HALF || rest == HALF && kept & 1 == 1, true),
            Rounding::NearestAway => (rest >= HALF, true),
            _ => (outward && rest != 0, outward),
        };
        // The leading bit of `kept` carries into the exponent field, past the subnormals' binade.
        let field = binade.clamp(0, 1 << spec.exponent) as u64;
        let magnitude = ((field << spec.mantissa) + kept + u64::from(increment))
            .saturating_sub(u64::from(!self.has_zero()));
        if magnitude > self.largest() && unbounded {
            return self.overflow(negative);
        }
        self.with_sign(magnitude.min(self.largest()), negative)
    }

    pub(super) fn overflow(self, negative: bool) -> u64 {
        match self.infinity(negative) {
            Some(infinity) => infinity,
            None if self.has_nan() => self.nan(),
            None => self.with_sign(self.largest(), negative),
        }
    }

    /// Numbers the format's values in order: both zeros are 0, the next value up is 1, the next
    /// value down is -1, and so on.
    #[inline]
    pub const fn ordinal(self, bits: u64) -> i64 {
        let magnitude = (bits & self.magnitude_mask()) as i64;
        if self.is_negative(bits) { -magnitude } else { magnitude }
    }

    /// A key that sorts by IEEE 754's totalOrder. A format's only NaN sorts last.
    #[inline]
    pub const fn total_key(self, bits: u64) -> i64 {
        if matches!(self.spec().specials, Specials::NanNegativeZero) && self.is_nan(bits) {
            return i64::MAX;
        }
        self.ordinal(bits) - self.is_negative(bits) as i64
    }

    /// How many steps lead from one value to the other, or `None` if either is NaN.
    pub fn ulp_distance(self, a: u64, b: u64) -> Option<u64> {
        (!self.is_nan(a) && !self.is_nan(b)).then(|| self.ordinal(a).abs_diff(self.ordinal(b)))
    }

    /// The gap between neighbouring values around the finite `value`.
    #[inline]
    pub fn ulp(self, value: f64) -> f64 {
        let (least, mantissa) = (self.min_exponent(), self.spec().mantissa as i32);
        if value.is_finite() && self != Self::F64 {
            // The gap is a normal f64, so exponent fields do. This runs for each element of an output.
            let field = ((value.abs().to_bits() >> 52) as i32).max(least + 1023) - mantissa;
            return f64::from_bits((field as u64) << 52);
        }
        libm::scalbn(1.0, libm::ilogb(value).max(least) - mantissa)
    }

    /// The next value above. NaN and the top of the range stay as they are.
    pub fn next_up(self, bits: u64) -> u64 {
        self.step(bits, 1)
    }

    /// The next value below. NaN and the bottom of the range stay as they are.
    pub fn next_down(self, bits: u64) -> u64 {
        self.step(bits, -1)
    }

    fn step(self, bits: u64, by: i64) -> u64 {
        if self.is_nan(bits) {
            return bits;
        }
        let top = self.infinity(false).unwrap_or(self.largest()) as i64;
        let place = (self.ordinal(bits) + by).clamp(if self.spec().signed { -top } else { 0 }, top);
        self.with_sign(place.unsigned_abs(), place < 0 || place == 0 && by > 0)
    }
}
