//! Says in a sentence how one op lost accuracy, from its record.

use ulpwise_num::{Float, Scalar};
use ulpwise_shadow::{Event, IntegerLoss, Record};

use super::blame::sums_wide;
use super::wording::{show_apart, show_digits, show_value};
use super::{Cause, gpus};

pub fn integer_loss(record: &Record, loss: &IntegerLoss) -> String {
    let error = show_digits(loss.error(), 3);
    let mut message =
        format!("as integers, the values are off by {error} steps (root mean square)");
    if let Some(share) = loss.share() {
        message +=
            &format!(", which is {}% of their standard deviation", show_digits(100.0 * share, 3));
    }
    if loss.furthest[0] != loss.furthest[1] {
        let ([from, to], all) = (loss.furthest.map(show_value), loss.count.round());
        let clamped = count(record, loss.clamped);
        message += &format!(". It clamps {clamped} of {all}, such as {from} to {to}");
    }
    message + "."
}

/// The operation on its real operands: "3 + 4", "exp(12.5)".
fn formula(event: &Event) -> String {
    let operands: Vec<String> = event.operands.iter().map(|&operand| show_value(operand)).collect();
    let name = match event.op {
        Scalar::Add | Scalar::AddRounded(_) => return operands.join(" + "),
        Scalar::Sub | Scalar::SubRounded(_) => return operands.join(" - "),
        Scalar::Mul | Scalar::MulRounded(_) => return operands.join(" * "),
        Scalar::Div | Scalar::DivRounded(_) => return operands.join(" / "),
        Scalar::Compare(_) => return format!("comparing {}", operands.join(" with ")),
        Scalar::Convert(_)
        | Scalar::Saturate
        | Scalar::ToInt(_)
        | Scalar::ReducePrecision { .. } => return operands[0].clone(),
        Scalar::Function(function) => format!("{function:?}"),
        other => format!("{other:?}").split('(').next().unwrap_or_default().into(),
    };
    format!("{}({})", name.to_ascii_lowercase(), operands.join(", "))
}

fn count(record: &Record, count: f64) -> String {
    let about = if record.is_sampled { "about " } else { "" };
    format!("{about}{}", count.round().max(1.0))
}

pub fn sentence(record: &Record, event: &Event) -> String {
    if let Some(cores) = record.cores_of(event) {
        return gpus::sentence(cores, record, event);
    }
    let &Event { format, result, exact, shadow_value, step, .. } = event;
    let (name, formula) = (format.name(), formula(event));
    let ([shown, exactly], wide) = (show_apart([result, exact]), show_value(shadow_value));
    let when = if step > 0 { format!("in iteration {step}, ") } else { String::new() };
    let what = if formula == show_value(exact) || exact.is_infinite() {
        formula.clone()
    } else {
        format!("{formula} is {exactly}, which")
    };
    let [largest, least] =
        [format.largest(), format.least_normal()].map(|bits| show_value(format.to_f64(bits)));
    let often = match event.count {
        ..1.5 => String::new(),
        times => format!(" This happens {} times.", count(record, times)),
    };
    match event.cause {
        Cause::Overflow => format!(
            "{when}{what} is past {largest}, the largest {name}, so it becomes {shown}.{often}"
        ),
        Cause::Saturation => {
            format!("{when}{what} is past the largest {name}, so it is clamped to {shown}.{often}")
        }
        Cause::Underflow => format!(
            "{when}{what} is below {least}, the least normal {name}, so it becomes {shown}.{often}"
        ),
        Cause::Quantization => {
            let [greatest, scale] = [1, 2].map(|at| show_value(event.operands[at]));
            let (flushed, all) = (count(record, event.count), record.results.round());
            format!(
                "{exactly} becomes 0, because its block holds {greatest}, which makes the block's scale {scale}. \
                     That flushes {flushed} of {all} values."
            )
        }
        Cause::Absorption => {
            let addend = show_value(match event.operands[..] {
                [left, right, _] => left * right,
                [sum, addend] if sum.abs() == result.abs() => addend,
                _ => event.operands[0],
            });
            let reason =
                format!("because {name} values are {} apart there", show_value(format.ulp(result)));
            if !record.is_sum() {
                return format!(
                    "{when}{formula} gives {shown}: the {addend} is lost, {reason}.{often}"
                );
            }
            let left = record.additions * (1.0 - step as f64 / record.longest_sum as f64);
            let when = if event.count >= left * 0.99 {
                format!("from iteration {step} on")
            } else {
                format!("first in iteration {step}")
            };
            let (lost, all) = (count(record, event.count), record.additions.round());
            format!(
                "{when}, adding {addend} to {shown} changes nothing, {reason}. That loses {lost} of {all} addends."
            )
        }
        Cause::Cancellation => {
            let larger =
                event.operands.iter().fold(0.0, |larger: f64, operand| larger.max(operand.abs()));
            let digits = digits(format);
            let cancelled =
                libm::log2(larger / shadow_value.abs()).clamp(1.0, digits.into()).floor();
            let share = if cancelled < digits.into() {
                format!("The leading {cancelled}")
            } else {
                "All".into()
            };
            format!(
                "{when}{formula} gives {shown}, but {wide} in high precision. {share} of {name}'s \
                     {digits} bits cancel, which leaves the rounding errors of the operands."
            )
        }
        Cause::Rounding if record.is_sum() && !sums_wide(record) => {
            let (steps, gap) = (record.longest_sum, show_value(format.ulp(result)));
            let drift = record.trace.last().map(|&(_, real, shadow_value)| {
                let [real, wide] = show_apart([real, shadow_value]);
                format!(", and ends at {real} instead of {wide}")
            });
            format!(
                "a sum of {steps} terms is rounded to {name} at every step{}. Near {shown}, {name} values are {gap} apart.",
                drift.unwrap_or_default()
            )
        }
        Cause::Rounding => format!(
            "{when}{what} rounds to {shown}, because {name} keeps only {} bits.",
            digits(format)
        ),
        Cause::Invalid => format!("{when}{formula} has no value, and makes the first NaN.{often}"),
        Cause::Decision if event.operands.is_empty() => {
            format!("index {shown} is picked, but {wide} in high precision.{often}")
        }
        Cause::Decision => {
            let is_test = matches!(event.op, Scalar::Compare(_));
            let [real, wide] = [result, shadow_value]
                .map(|value| if is_test { (value != 0.0).to_string() } else { show_value(value) });
            format!(
                "{when}{formula} gives {real}, but {wide} in high precision. The run follows the real answer.{often}"
            )
        }
    }
}

fn digits(format: Float) -> u32 {
    format.spec().mantissa + 1
}
