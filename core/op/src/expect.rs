//! The expectations with which a program checks its own results.

use ulpwise_kernel::Fault;
use ulpwise_num::{Elem, Float};
use ulpwise_tensor::{Tensor, unravel};

use super::{Host, Semantics, Value, require_defined};

/// How near a float must be to what is expected. Any NaN matches any NaN, the parts of a complex
/// number are held to it one by one, and integers must be equal.
#[derive(Clone, Copy, Debug)]
pub enum Tolerance {
    Bits,
    /// At most `absolute + relative * |expected|` away. With both 0, it is only blind to the sign of
    /// zero.
    Within {
        absolute: f64,
        relative: f64,
    },
    /// From `least` to `most` values of the format away.
    Ulps {
        least: u64,
        most: u64,
    },
}

impl Tolerance {
    pub const fn absolute(absolute: f64) -> Self {
        Self::Within { absolute, relative: 0.0 }
    }

    /// Compares the first input with `expected`, or else with the second input.
    pub fn expect(self, expected: Option<Tensor>) -> Semantics {
        Semantics::effect(move |host, inputs| {
            let mut tensors: Vec<Tensor> = (inputs.into_iter())
                .map(|input| Value::into_tensor(input, &mut host.cx))
                .collect::<Result<_, _>>()?;
            tensors.extend(expected.clone());
            self.check(host, &tensors[0], &tensors[1]).map(|()| Vec::new())
        })
    }

    /// Counts the expectation if it holds, and otherwise describes the first element that fails.
    pub fn check(self, host: &mut Host, found: &Tensor, expected: &Tensor) -> Result<(), Fault> {
        host.cx.charge(found.count())?;
        [found, expected].into_iter().try_for_each(|side| require_defined(side, "checks"))?;
        let (elem, shape) = (found.elem(), found.shape());
        if shape != expected.shape() {
            let expected = expected.shape();
            return Err(Fault::Invalid(format!(
                "found sizes {shape:?}, but expected {expected:?}"
            )));
        }
        let mut misses = (0..)
            .zip(found.bits().zip(expected.bits()))
            .filter_map(|(position, (a, b))| Some((position, a, b, self.missed_part(elem, a, b)?)));
        let Some((position, a, b, part)) = misses.next() else {
            host.checks += 1;
            return Ok(());
        };
        let mut message = format!("found {}, but expected {}", elem.show(a), elem.show(b));
        if !shape.is_empty() {
            message += &format!(" at {:?}", unravel(position, shape));
        }
        message += &self.distance(part);
        if let more @ 1.. = misses.count() {
            message += &format!("; {} of {} elements differ", more + 1, found.count());
        }
        Err(Fault::Invalid(message))
    }

    /// The real numbers that are too far apart, if any are, and their kind.
    fn missed_part(self, elem: Elem, a: u128, b: u128) -> Option<(Elem, u64, u64)> {
        let holds = match elem {
            Elem::Complex(format) => {
                let mut parts = format.split_complex(a).into_iter().zip(format.split_complex(b));
                let part = Elem::Float(format);
                return parts.find_map(|(a, b)| self.missed_part(part, a.into(), b.into()));
            }
            Elem::Float(format) => self.holds(format, a as u64, b as u64),
            // One number has several spellings under different scales.
            Elem::Scaled(_) => {
                let [a, b] = [a, b].map(|bits| elem.to_f64(bits as u64).to_bits());
                self.holds(Float::F64, a, b)
            }
            _ => a == b,
        };
        (!holds).then_some((elem, a as u64, b as u64))
    }

    fn holds(self, format: Float, a: u64, b: u64) -> bool {
        let (x, y) = (format.to_f64(a), format.to_f64(b));
        let (same, finite) = (a == b || x.is_nan() && y.is_nan(), x.is_finite() && y.is_finite());
        match self {
            Self::Bits => same,
            Self::Within { absolute, relative } => {
                same || finite && (x - y).abs() <= absolute + relative * y.abs()
            }
            Self::Ulps { least, most } => {
                let apart = format.ulp_distance(a, b).filter(|_| finite).unwrap_or(u64::MAX);
                (least..=most).contains(&if same { 0 } else { apart })
            }
        }
    }

    fn distance(self, (elem, a, b): (Elem, u64, u64)) -> String {
        if elem.is_wide_int() {
            return String::new();
        }
        if elem.is_int() {
            return format!(": off by {}", elem.to_i128(a).abs_diff(elem.to_i128(b)));
        }
        let apart = (elem.to_f64(a) - elem.to_f64(b)).abs();
        let ulps = elem.float().and_then(|format| format.ulp_distance(a, b));
        let Some(ulps) = ulps.filter(|_| apart.is_finite()) else { return String::new() };
        let allowed = match self {
            Self::Within { absolute, relative } if absolute + relative > 0.0 => {
                format!(", where {:.2e} is allowed", absolute + relative * elem.to_f64(b).abs())
            }
            Self::Ulps { least, most } => format!(", where {least} to {most} ULP is allowed"),
            _ => String::new(),
        };
        format!(": off by {apart:.2e} ({ulps} ULP){allowed}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complaint(tolerance: Tolerance, found: [f32; 2], expected: [f32; 2]) -> String {
        let [found, expected] = [found, expected]
            .map(|side| Tensor::from_bits(Elem::F32, &[2], side.map(|x| x.to_bits().into())));
        let mut host = Host::default();
        let outcome = tolerance.check(&mut host, &found, &expected);
        assert_eq!(host.checks, u64::from(outcome.is_ok()));
        match outcome {
            Err(Fault::Invalid(message)) => message,
            other => format!("{other:?}"),
        }
    }

    #[test]
    fn a_failure_gives_the_place_the_values_and_the_distance() {
        assert_eq!(
            complaint(Tolerance::absolute(0.25), [1.0, 2.5], [1.25, 2.0]),
            "found 2.5, but expected 2.0 at [1]: off by 5.00e-1 (2097152 ULP), where 2.50e-1 is allowed"
        );
        assert!(
            complaint(Tolerance::Bits, [-0.0, 1.0], [0.0, 2.0]).ends_with("2 of 2 elements differ")
        );
    }

    #[test]
    fn no_tolerance_reaches_infinity_or_nan() {
        let relative = Tolerance::Within { absolute: 1.0, relative: 1.0 };
        for tolerance in [relative, Tolerance::Ulps { least: 0, most: 3 }] {
            let special = [f32::INFINITY, f32::NAN];
            assert_eq!(complaint(tolerance, special, special), "Ok(())");
            assert!(
                complaint(tolerance, [f32::MAX; 2], special).ends_with("2 of 2 elements differ")
            );
        }
    }
}
