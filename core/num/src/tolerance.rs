//! The one definition of "these two elements are the same answer".

use super::{Elem, Float};

/// How near a float must be to what is expected. Under every tolerance any NaN matches any NaN,
/// the parts of a complex number are compared one by one, and integers must be equal.
#[derive(Clone, Copy, Debug)]
pub enum Tolerance {
    /// Equal bits, so `0.0` and `-0.0` differ.
    Bits,
    /// At most `absolute + relative * |expected|` away. With both 0, this differs from `Bits` only
    /// in ignoring the sign of zero.
    Within { absolute: f64, relative: f64 },
    /// From `least` to `most` values of the format away.
    Ulps { least: u64, most: u64 },
}

impl Tolerance {
    pub const fn absolute(absolute: f64) -> Self {
        Self::Within { absolute, relative: 0.0 }
    }

    pub fn accepts(self, elem: Elem, found: u128, expected: u128) -> bool {
        Self::first_miss(&[self], elem, found, expected).is_none()
    }

    /// The first pair of real numbers that none of the `tolerances` accepts, with their type. For
    /// complex numbers that is the pair of real parts or the pair of imaginary parts.
    pub fn first_miss(
        tolerances: &[Self],
        elem: Elem,
        found: u128,
        expected: u128,
    ) -> Option<(Elem, u64, u64)> {
        let any_holds = |format, a, b| tolerances.iter().any(|it| it.holds(format, a, b));
        let holds = match elem {
            Elem::Complex(format) => {
                let parts = format.split_complex(found).into_iter();
                return parts.zip(format.split_complex(expected)).find_map(|(a, b)| {
                    Self::first_miss(tolerances, Elem::Float(format), a.into(), b.into())
                });
            }
            Elem::Float(format) => any_holds(format, found as u64, expected as u64),
            // A block-scaled number has several encodings under different scales.
            Elem::Scaled(_) => {
                let [a, b] = [found, expected].map(|bits| elem.to_f64(bits as u64).to_bits());
                any_holds(Float::F64, a, b)
            }
            _ => found == expected,
        };
        if holds { None } else { Some((elem, found as u64, expected as u64)) }
    }

    fn holds(self, format: Float, found: u64, expected: u64) -> bool {
        let is_same = found == expected || format.is_nan(found) && format.is_nan(expected);
        let are_finite = || format.is_finite(found) && format.is_finite(expected);
        match self {
            Self::Bits => is_same,
            Self::Within { .. } if is_same => true,
            Self::Within { absolute, relative } => {
                let (found, expected) = (format.to_f64(found), format.to_f64(expected));
                are_finite() && (found - expected).abs() <= absolute + relative * expected.abs()
            }
            Self::Ulps { least, .. } if is_same => least == 0,
            Self::Ulps { least, most } => {
                let distance =
                    if are_finite() { format.ulp_distance(found, expected) } else { None };
                (least..=most).contains(&distance.unwrap_or(u64::MAX))
            }
        }
    }
}
