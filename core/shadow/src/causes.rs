//! Tells how one scalar operation lost accuracy, and adds that to the record of its op.

use ulpwise_num::{Elem, Float, Scalar};
use ulpwise_tensor::{Origin, Shape};

use super::domain::{Domain, is_inexact};
use super::observer::{Observer, Pair, evaluate};
use super::policy::{Operation, Precision};
use super::record::{Cause, Event, error_in_ulps};

impl Observer {
    pub(super) fn examine(
        &mut self,
        origin: Origin,
        operation: Operation,
        args: [Pair; 3],
        result: Pair,
        step: Option<u64>,
    ) {
        let (op, input, output) = operation;
        let (element, weight) = self.sample.clone().unwrap_or((Shape::new(), 1.0));
        let is_wide = matches!(self.policy.domain, Domain::Wide(_));
        let Some(record) = self.record(origin) else { return };
        if op == Scalar::Bitcast {
            return;
        }
        let operands = args.map(|arg| input.to_f64(arg.bits));
        let operands = &operands[..op.arity()];
        let real = output.to_f64(result.bits);
        let shadow_value = result.shadow_value.unwrap_or(real);
        let exact = evaluate(
            operation,
            Precision::Exact,
            args.map(|arg| Pair { shadow_value: None, ..arg }.wide(input)),
        )
        .unwrap_or(real);
        let format = output.float().or(input.float()).unwrap_or(Float::F64);
        let execution = if element.is_empty() { record.executions } else { 0 };
        let event = |shadow_value| Event {
            cause: Cause::Rounding,
            count: 0.0,
            gravity: 0.0,
            op,
            format,
            operands: operands.into(),
            result: real,
            exact,
            shadow_value,
            element: element.clone(),
            step: step.filter(|&step| step > 0).unwrap_or(execution),
        };
        record.executions += 1;
        record.results += weight;
        record.is_sampled |= weight != 1.0;
        if output.is_int() {
            record.decides = true;
            if matches!(op, Scalar::ToInt(_) | Scalar::Convert(_)) {
                record.integers.get_or_insert_default().convert(weight, operands[0], real);
            }
            let decided = op.apply(Elem::F64, output, args.map(|arg| arg.wide(input)));
            if decided != result.bits {
                record.note(Cause::Decision, weight, 0.0, || event(output.to_f64(decided)));
            }
            return;
        }
        if input.float().is_some() {
            let wide = args.map(|arg| f64::from_bits(arg.wide(input)));
            record.shadow_absorbs |= absorbs_in_f64(op, wide, shadow_value);
        }
        record.measure(format, weight, real, shadow_value);
        record.own_error = record.own_error.max(error_in_ulps(format, real, exact, 0.0));
        if let Some(step) = step {
            record.additions += weight;
            record.follow(step, real, shadow_value);
        }
        // `exact` is itself an f64, so it hides a rounding that f64 makes too.
        let hides_rounding = is_wide && real.is_finite();
        let rounded = (hides_rounding && is_inexact(op, operands, real)).then(|| match () {
            () if is_absorbed(op, operands, real) => (Cause::Absorption, 0.0),
            () if real.abs() < f64::MIN_POSITIVE => (Cause::Underflow, 0.0),
            () => (Cause::Rounding, real.abs()),
        });
        if let Some((cause, gravity)) = classify(op, format, operands, real, exact).or(rounded) {
            record.note(cause, weight, gravity, || event(shadow_value));
        }
        // Cancellation adds no error of its own, but it magnifies the relative error that the
        // operands already have.
        let larger = operands.iter().fold(0.0, |larger: f64, operand| larger.max(operand.abs()));
        let cancels =
            matches!(op, Scalar::Add | Scalar::Sub | Scalar::Fma) && exact.abs() <= larger / 4.0;
        if cancels && error_in_ulps(format, real, shadow_value, 0.0) > 2.0 {
            record.note(
                Cause::Cancellation,
                weight,
                (real - shadow_value).abs() * larger / shadow_value.abs().max(f64::MIN_POSITIVE),
                || event(shadow_value),
            );
        }
    }
}

/// Whether an f64 `result` keeps less than 20 bits of an addend, or of a function's distance from
/// 1, as in `exp(1e-20)`.
fn absorbs_in_f64(op: Scalar, [a, b, c]: [f64; 3], result: f64) -> bool {
    const SMALL: f64 = 1.0 / (1u64 << 32) as f64;
    let is_lost = |addend: f64| addend != 0.0 && addend.abs() < SMALL * result.abs();
    result.is_finite()
        && match op {
            Scalar::Add | Scalar::Sub | Scalar::AddRounded(_) | Scalar::SubRounded(_) => {
                is_lost(a) || is_lost(b)
            }
            Scalar::Fma | Scalar::FmaRounded(_) => is_lost(a * b) || is_lost(c),
            Scalar::Function(_) | Scalar::Pow => {
                a != 0.0 && a != 1.0 && (result.abs() - 1.0).abs() < SMALL
            }
            _ => false,
        }
}

/// Says why the real result differs from the exact one, with the [`Event::gravity`] of this case.
fn classify(
    op: Scalar,
    format: Float,
    operands: &[f64],
    real: f64,
    exact: f64,
) -> Option<(Cause, f64)> {
    if real == exact {
        // If both are infinite, either f64 overflowed too or this is a pole such as 1 / 0. The
        // operands tell which.
        let is_ordinary = |operand: &f64| operand.is_finite() && *operand != 0.0;
        let overflows = real.is_infinite()
            && operands.iter().all(is_ordinary)
            && (operands.len() > 1 || operands[0] > 1.0);
        return overflows.then_some((Cause::Overflow, 0.0));
    }
    let relative = ((real - exact) / exact).abs();
    Some(match () {
        () if exact.is_nan() => {
            if operands.iter().any(|operand| operand.is_nan()) {
                return None;
            }
            (Cause::Invalid, 0.0)
        }
        () if !real.is_finite() => (Cause::Overflow, 0.0),
        () if exact.abs() > format.to_f64(format.largest()) + format.ulp(real) / 2.0 => {
            (Cause::Saturation, exact.abs())
        }
        () if exact.abs() < format.to_f64(format.least_normal())
            && relative > 4.0 * format.ulp(1.0).min(1.0 / 16.0) =>
        {
            (Cause::Underflow, relative)
        }
        () if is_absorbed(op, operands, real) => (Cause::Absorption, 0.0),
        () => (Cause::Rounding, (real - exact).abs()),
    })
}

fn is_absorbed(op: Scalar, operands: &[f64], real: f64) -> bool {
    matches!(op, Scalar::Add | Scalar::Sub)
        && operands.iter().any(|operand| operand.abs() == real.abs())
        || op == Scalar::Fma && operands[2] == real
}
