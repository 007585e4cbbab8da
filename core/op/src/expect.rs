//! The expectations with which a program checks its own results.

use ulpwise_kernel::Fault;
use ulpwise_num::{Elem, Tolerance};
use ulpwise_tensor::{Tensor, unravel};

use super::{Host, Semantics, Value, require_defined};

/// An op's check of a value against what it should be.
#[derive(Clone, Copy, Debug)]
pub struct Expectation(pub Tolerance);

impl Expectation {
    /// Compares the first input with `expected`, or else with the second input.
    pub fn semantics(self, expected: Option<Tensor>) -> Semantics {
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
        let mut misses =
            (0..).zip(found.bits().zip(expected.bits())).filter_map(|(position, (a, b))| {
                Some((position, a, b, Tolerance::first_miss(&[self.0], elem, a, b)?))
            });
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
        let allowed = match self.0 {
            Tolerance::Within { absolute, relative } if absolute + relative > 0.0 => {
                format!(", where {:.2e} is allowed", absolute + relative * elem.to_f64(b).abs())
            }
            Tolerance::Ulps { least, most } => format!(", where {least} to {most} ULP is allowed"),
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
        let outcome = Expectation(tolerance).check(&mut host, &found, &expected);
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
