//! Reading and writing numbers as text.

use std::cmp::Ordering;
use std::fmt::Write;

use super::decimal::{Decimal, Expansion};
use super::{Elem, Float};

/// A result is written exactly if that takes no more digits than an f64 may need anyway.
const EXACT_DIGITS: usize = 17;

impl Float {
    /// Rounds a decimal literal, `inf` or `nan` to nearest even, once.
    pub fn parse(self, decimal: &str) -> Option<u64> {
        let wide: f64 = decimal.parse().ok()?;
        // Rounding to f64 and then to this format goes wrong only if the f64 is exactly halfway
        // between two values of this format. Such an f64 has a short significand, and only then
        // must the literal's own digits decide which way to round.
        let short = wide.to_bits().trailing_zeros() >= 28;
        if self == Self::F64 || !short || !wide.is_normal() {
            return Some(self.from_f64(wide));
        }
        let [inner, outer] = [wide.to_bits() - 1, wide.to_bits() + 1]
            .map(|bits| self.from_f64(f64::from_bits(bits)));
        if inner == outer {
            return Some(inner);
        }
        Some(match Decimal::read(decimal).compare(&Expansion::of(wide).decimal) {
            Ordering::Less => inner,
            Ordering::Equal => self.from_f64(wide),
            Ordering::Greater => outer,
        })
    }

    /// Appends the literal that `mlir-opt` prints in an attribute. That has six digits if they
    /// parse back to the same value, and otherwise enough digits for any value of the format. If it
    /// would then look like an integer, the bits are written in hex.
    pub fn write_attribute(self, bits: u64, out: &mut String) {
        let start = out.len();
        let Some(exact) = self.begin_literal(bits, out).map(Expansion::of) else { return };
        let digits_start = out.len();
        llvm_digits(&exact, 6).write_scientific(6, 'e', out);
        if self.parse(&out[start..]) == Some(bits) {
            return;
        }
        out.truncate(digits_start);
        let precision = 2 + (self.spec().mantissa as usize + 1) * 59 / 196;
        let decimal = llvm_digits(&exact, precision);
        let padding = decimal.exponent + 1 - decimal.digits.len() as i64;
        if padding > 3 || !(-3..precision as i64).contains(&decimal.exponent) {
            decimal.write_scientific(1, 'E', out);
        } else if padding < 0 {
            decimal.write_positional(1, out);
        } else {
            out.truncate(start);
            write_hex(bits, out);
        }
    }

    /// Appends the literal for a result: the exact value if it is short, else the shortest decimal
    /// that reads back. NaN and infinity are hex.
    pub fn write_result(self, bits: u64, out: &mut String) {
        let Some(value) = self.begin_literal(bits, out) else { return };
        let decimal = match Decimal::exactly(value) {
            Some(exact) if exact.digits.len() <= EXACT_DIGITS => exact,
            exact if matches!(self, Self::F32 | Self::F64) => {
                let mut buffer = zmij::Buffer::new();
                let text = match self {
                    Self::F32 => buffer.format_finite(value as f32),
                    _ => buffer.format_finite(value),
                };
                match exact.filter(|exact| exact.digits.len() == EXACT_DIGITS + 1) {
                    // The value is halfway between two 17-digit decimals. We write the greater one,
                    // whereas `zmij` chooses the even one.
                    Some(exact)
                        if exact.digits[EXACT_DIGITS] == b'5'
                            && Decimal::read(text).digits.len() == EXACT_DIGITS =>
                    {
                        exact.shortened(EXACT_DIGITS, true)
                    }
                    // In this range `zmij` formats the digits as we would.
                    _ if (1e-4..1e12).contains(&value) => return out.push_str(text),
                    _ => Decimal::read(text),
                }
            }
            _ => self.shortest(self.with_sign(bits, false), Expansion::of(value).decimal, out),
        };
        if (-5..EXACT_DIGITS as i64).contains(&decimal.exponent) {
            decimal.write_positional(1, out);
        } else {
            decimal.write_scientific(1, 'e', out);
        }
    }

    /// Appends what C's `printf("%g")` does.
    pub fn write_general(self, bits: u64, out: &mut String) {
        const PRECISION: usize = 6;
        if self.is_negative(bits) {
            out.push('-');
        }
        if !self.is_finite(bits) {
            return out.push_str(if self.is_nan(bits) { "nan" } else { "inf" });
        }
        let exact = Expansion::of(self.to_f64(bits)).decimal;
        let decimal = exact.shortened(PRECISION, exact.rounds_up(PRECISION));
        if (-4..PRECISION as i64).contains(&decimal.exponent) {
            decimal.write_positional(0, out);
        } else {
            decimal.write_scientific(0, 'e', out);
        }
    }

    /// For a finite value, appends its sign and returns its magnitude. For NaN or an infinity,
    /// appends the whole literal and returns `None`.
    fn begin_literal(self, bits: u64, out: &mut String) -> Option<f64> {
        if !self.is_finite(bits) {
            write_hex(bits, out);
            return None;
        }
        if self.is_negative(bits) {
            out.push('-');
        }
        Some(self.to_f64(bits).abs())
    }

    /// The shortest decimal that parses back to the positive value `bits`. Candidates are written
    /// at the end of `scratch`, which is restored afterwards.
    fn shortest(self, bits: u64, exact: Decimal, scratch: &mut String) -> Decimal {
        let start = scratch.len();
        // At a power of two, the gap above is twice the gap below. So the farther of the two
        // candidates may parse back correctly when the nearer one does not.
        let mut candidates = (1..EXACT_DIGITS).flat_map(|count| {
            let (exact, up) = (&exact, exact.rounds_up(count));
            [up, !up].into_iter().map(move |up| exact.shortened(count, up))
        });
        let found = candidates.find(|candidate| {
            scratch.truncate(start);
            candidate.write_scientific(0, 'e', scratch);
            self.parse(&scratch[start..]) == Some(bits)
        });
        scratch.truncate(start);
        found.unwrap_or(exact)
    }
}

fn write_hex(bits: u64, out: &mut String) {
    let _ = write!(out, "0x{bits:X}");
}

/// The `precision` digits that LLVM prints. It first cuts digits off by an estimate from the bit
/// length, and rounds half up only if any are left over, which is why an f32 0.9 fails to read back
/// from six digits. 59/196 is its approximation of log10(2).
fn llvm_digits(exact: &Expansion, precision: usize) -> Decimal {
    let cut = exact.bits.saturating_sub((precision * 196).div_ceil(59)) * 59 / 196;
    let left = exact.length - cut;
    let up = left > precision && exact.decimal.digits.get(precision) >= Some(&b'5');
    exact.decimal.shortened(precision.min(left), up)
}

impl Elem {
    /// The value as a message shows it: `-3`, `true`, `0.5`, `-inf`, `NaN` or `(1.0, 2.0)`.
    pub fn show(self, bits: u128) -> String {
        let low = bits as u64;
        match self {
            Self::BOOL => (low != 0).to_string(),
            Self::Int(_) | Self::WideInt(_) => self.extend(bits).to_string(),
            Self::UInt(_) | Self::WideUInt(_) => bits.to_string(),
            Self::Float(format) if format.is_finite(low) => {
                let mut text = String::new();
                format.write_result(low, &mut text);
                text
            }
            Self::Float(format) if format.is_nan(low) => "NaN".into(),
            Self::Float(format) => if format.is_negative(low) { "-inf" } else { "inf" }.into(),
            Self::MxInt8 | Self::Scaled(_) => Self::F64.show(self.to_f64(low).to_bits().into()),
            Self::Complex(format) => {
                let parts = format.split_complex(bits);
                let [real, imaginary] = parts.map(|part| Self::Float(format).show(part.into()));
                format!("({real}, {imaginary})")
            }
        }
    }
}
