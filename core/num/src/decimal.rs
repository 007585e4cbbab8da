//! Exact decimal digits: those of a binary float, and those of a literal.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::round::decompose;

/// The magnitude `d.ddd * 10^exponent`. Zero has no digits.
#[derive(Clone, Default)]
pub(super) struct Decimal {
    /// ASCII digits, of which neither the first nor the last is 0.
    pub digits: SmallVec<[u8; 96]>,
    pub exponent: i64,
}

/// A natural number in base 2^32, least significant limb first.
struct Natural(SmallVec<[u32; 16]>);

impl Natural {
    fn multiply(&mut self, factor: u32) {
        let mut carry = 0;
        for limb in &mut self.0 {
            carry += u64::from(*limb) * u64::from(factor);
            *limb = carry as u32;
            carry >>= 32;
        }
        if carry != 0 {
            self.0.push(carry as u32);
        }
    }

    /// Divides by 10^9, and gives the remainder.
    fn pop_nine_digits(&mut self) -> u32 {
        let mut rest = 0;
        for limb in self.0.iter_mut().rev() {
            rest = rest << 32 | u64::from(*limb);
            *limb = (rest / 1_000_000_000) as u32;
            rest %= 1_000_000_000;
        }
        self.trim();
        rest as u32
    }

    fn trim(&mut self) {
        if self.0.last() == Some(&0) {
            self.0.pop();
        }
    }
}

/// Every digit of a binary float.
pub(super) struct Expansion {
    pub decimal: Decimal,
    /// Write the value as `integer * 10^n`, where `n` is 0 or just negative enough to take in the
    /// whole fraction. These are the lengths of that integer in bits and in decimal digits.
    pub bits: usize,
    pub length: usize,
}

impl Expansion {
    pub fn of(value: f64) -> Self {
        let (significand, exponent) = decompose(value);
        if significand == 0 {
            return Self { decimal: Decimal::default(), bits: 0, length: 0 };
        }
        let odd = significand >> significand.trailing_zeros();
        let exponent = exponent + significand.trailing_zeros() as i32;
        let mut integer = Natural(SmallVec::from_slice(&[odd as u32, (odd >> 32) as u32]));
        integer.trim();
        // Dividing by 2^n is multiplying by 5^n and moving the point n places.
        let (base, stride) = if exponent < 0 { (5u32, 13) } else { (2, 31) };
        let mut count = exponent.unsigned_abs();
        while count > 0 {
            integer.multiply(base.pow(count.min(stride)));
            count = count.saturating_sub(stride);
        }
        let spare = integer.0.last().map_or(0, |top| top.leading_zeros() as usize);
        let bits = 32 * integer.0.len() - spare;

        let mut decimal = Decimal::default();
        while !integer.0.is_empty() {
            let mut group = integer.pop_nine_digits();
            decimal.digits.extend_from_slice(&std::array::from_fn::<u8, 9, _>(|_| {
                let digit = (group % 10) as u8;
                group /= 10;
                b'0' + digit
            }));
        }
        decimal.truncate(usize::MAX);
        decimal.digits.reverse();
        let length = decimal.digits.len();
        decimal.exponent = length as i64 - 1 + i64::from(exponent.min(0));
        decimal.truncate(length);
        Self { decimal, bits, length }
    }
}

impl Decimal {
    /// The magnitude of a finite literal that `f64::from_str` accepts.
    pub fn read(literal: &str) -> Self {
        let literal = literal.trim_start_matches(['+', '-']);
        let (mantissa, power) = literal.split_once(['e', 'E']).unwrap_or((literal, "0"));
        let digits = mantissa.bytes().filter(u8::is_ascii_digit);
        let zeros = digits.clone().take_while(|&digit| digit == b'0').count();
        let point = mantissa.find('.').unwrap_or(mantissa.len());
        let power = power.parse::<i64>().unwrap_or(0);
        let exponent = power.saturating_add(point as i64 - zeros as i64 - 1);
        let mut decimal = Self { digits: digits.skip(zeros).collect(), exponent };
        decimal.truncate(usize::MAX);
        decimal
    }

    /// Every digit of a finite binary float, if there are at most 19.
    pub fn exactly(value: f64) -> Option<Self> {
        let (significand, exponent) = decompose(value);
        if significand == 0 {
            return Some(Self::default());
        }
        let mut integer = significand >> significand.trailing_zeros();
        let mut twos = exponent + significand.trailing_zeros() as i32;
        let mut tens = twos.min(0);
        while twos > 0 && integer.is_multiple_of(5) {
            (integer, twos, tens) = (integer / 5, twos - 1, tens + 1);
        }
        // Most values can be rejected without multiplying: each factor of 5 adds over 2.3 bits.
        if integer.ilog2() as i32 * 10 - twos * 23 >= 640 {
            return None;
        }
        let base: u64 = if twos < 0 { 5 } else { 2 };
        integer = integer.checked_mul(base.checked_pow(twos.unsigned_abs())?)?;
        let length = integer.ilog10() as usize + 1;
        let mut digits = [0; 19];
        for digit in digits.get_mut(..length)?.iter_mut().rev() {
            (*digit, integer) = (b'0' + (integer % 10) as u8, integer / 10);
        }
        let exponent = length as i64 - 1 + i64::from(tens);
        Some(Self { digits: SmallVec::from_slice(&digits[..length]), exponent })
    }

    /// Orders two magnitudes that are not zero.
    pub fn compare(&self, other: &Self) -> Ordering {
        (self.exponent, &self.digits).cmp(&(other.exponent, &other.digits))
    }

    /// Keeps at most `count` digits.
    pub fn truncate(&mut self, count: usize) {
        let kept = &self.digits[..count.min(self.digits.len())];
        self.digits.truncate(kept.iter().rposition(|&digit| digit != b'0').map_or(0, |at| at + 1));
    }

    /// Cuts the number to at most `count` digits, rounding its magnitude up if `up` and else down.
    pub fn shortened(&self, count: usize, up: bool) -> Self {
        let kept = &self.digits[..count.min(self.digits.len())];
        let mut short = Self { digits: SmallVec::from_slice(kept), exponent: self.exponent };
        if !up {
            short.truncate(count);
        } else if let Some(last) = kept.iter().rposition(|&digit| digit != b'9') {
            short.digits[last] += 1;
            short.digits.truncate(last + 1);
        } else {
            short = Self { digits: SmallVec::from_slice(b"1"), exponent: self.exponent + 1 };
        }
        short
    }

    /// Whether rounding to `count` digits, with ties to even, goes up.
    pub fn rounds_up(&self, count: usize) -> bool {
        match self.digits.get(count..) {
            Some(b"5") => self.digits[count - 1] % 2 == 1,
            Some([next, ..]) => *next >= b'5',
            _ => false,
        }
    }

    /// Appends `d.ddde+dd`, with at least `fraction` digits after the point. After a capital `E`
    /// the exponent is not padded.
    pub fn write_scientific(&self, fraction: usize, marker: char, out: &mut String) {
        self.write_with_point(0, fraction, out);
        out.push(marker);
        out.push(if self.exponent < 0 { '-' } else { '+' });
        let power = self.exponent.unsigned_abs();
        for unit in [100, 10, 1] {
            if power >= unit || unit == 1 || unit == 10 && marker == 'e' {
                out.push(char::from(b'0' + (power / unit % 10) as u8));
            }
        }
    }

    /// Appends `ddd.ddd`, with at least `fraction` digits after the point.
    pub fn write_positional(&self, fraction: usize, out: &mut String) {
        self.write_with_point(self.exponent, fraction, out);
    }

    /// Puts the point after the digit at index `units`, padding with zeros on either side.
    fn write_with_point(&self, units: i64, fraction: usize, out: &mut String) {
        for index in units.min(0)..(self.digits.len() as i64).max(units + 1 + fraction as i64) {
            if index == units + 1 {
                out.push('.');
            }
            let digit = usize::try_from(index).ok().and_then(|index| self.digits.get(index));
            out.push(digit.map_or('0', |&digit| char::from(digit)));
        }
    }
}
