//! The sentences of an explanation.

use ulpwise_ir::OpId;
use ulpwise_num::{Float, Scalar};
use ulpwise_shadow::{Event, IntegerLoss, Record};

use super::blame::{Blamed, Proof};
use super::measure::{self, Measure, Scale, floats};
use super::report::finite;
use super::trust::{Doubt, Trust};
use super::{Accuracy, Cause, Explanation, Finding, Outcome, Runs, Shadow};

/// Formats a value to seven significant digits. Larger values below 10^12 keep all the digits
/// before the point, and one after it.
pub fn show_value(value: f64) -> String {
    show_digits(value, 7)
}

/// Two values with enough digits to tell them apart.
pub fn show_apart(values: [f64; 2]) -> [String; 2] {
    let shown = |digits| values.map(|value| show_digits(value, digits));
    (7..=17).map(shown).find(|[a, b]| a != b).unwrap_or_else(|| shown(7))
}

fn show_digits(value: f64, digits: usize) -> String {
    let rounded = match value.abs() {
        size if size < 1e12 && size >= libm::pow(10.0, digits as f64 - 1.0) => {
            format!("{value:.1}")
        }
        _ => format!("{value:.0$e}", digits - 1),
    };
    let value: f64 = rounded.parse().unwrap_or(value);
    if value == 0.0 || (1e-4..1e12).contains(&value.abs()) {
        format!("{value}")
    } else {
        format!("{value:e}")
    }
}

/// "at element [1, 2], ", or nothing for a value of one element.
pub fn place(element: &[u64]) -> String {
    if element.is_empty() { String::new() } else { format!("at element {element:?}, ") }
}

pub fn label(shadow: &Shadow, output: usize) -> String {
    match (output + shadow.results).checked_sub(shadow.outputs.len()) {
        Some(number) if !shadow.arguments.is_empty() => {
            format!("argument #{}", shadow.arguments[number])
        }
        Some(_) if shadow.results == 1 => "result".into(),
        Some(number) => format!("result #{number}"),
        None => "printed value".to_owned(),
    }
}

pub fn output(runs: &Runs, shadow: &Shadow, measure: &Measure, scale: Scale) -> Outcome {
    let label = label(shadow, measure.output);
    let error = measure.of(scale);
    let [real, truth] =
        [&measure.real, &measure.truth].map(|values| floats(values)[error.position]);
    let ([value, high_precision], element) =
        (show_apart([real, truth]), measure.element_at(error.position));
    let subject =
        if element.is_empty() { label.clone() } else { format!("{label} at {element:?}") };
    let accuracy = match measure.doubt {
        _ if !error.is_tolerable() => Accuracy::Inaccurate,
        Some(_) => Accuracy::Unknown,
        None => Accuracy::Accurate,
    };
    let message = match error.ulps {
        _ if accuracy == Accuracy::Unknown && measure.doubt != Some(Doubt::F64Ops) => {
            format!("{subject}: {value}, of unknown accuracy")
        }
        0.0 if element.is_empty() => format!("{label}: {value}, the same in high precision"),
        0.0 => format!("{label}: the same in high precision"),
        ulps if error.is_tolerable() => format!(
            "{subject}: {value}, and {high_precision} in high precision ({ulps:.2} ULP off)"
        ),
        _ => format!(
            "{subject}: {value}, but {high_precision} in high precision{}",
            distance(real, truth)
        ),
    };
    let span = runs.name_and_span(shadow.outputs[measure.output].op).1;
    Outcome {
        label,
        span,
        element,
        value,
        high_precision,
        ulps: finite(error.ulps),
        relative_error: finite(measure.relative_error()),
        accuracy,
        is_accurate: accuracy == Accuracy::Accurate,
        message,
        histogram: measure.histogram.into(),
        map: super::ErrorMap::of(measure),
    }
}

fn distance(real: f64, truth: f64) -> String {
    let percent = 100.0 * ((real - truth) / truth).abs();
    if percent.is_nan() || percent >= 1000.0 {
        return String::new();
    }
    let digits = [10.0, 1.0, 0.1, 0.01, 0.001].iter().take_while(|&&bound| percent < bound).count();
    format!(
        " ({percent:.digits$}% {})",
        match truth > 0.0 {
            true if real < truth => "low",
            true => "high",
            false => "off",
        }
    )
}

/// Why the shadow values cannot vouch for an output, as a clause.
pub fn reason(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::F64Ops => {
            "it cannot vouch for this program's f64 ops, which are too many or of the wrong kind to run in wider numbers"
        }
        Doubt::NarrowShadow => {
            "it absorbs or overflows too, and cannot vouch for an output that depends on what it lost"
        }
        Doubt::Quantized => {
            "it cannot vouch for an output that is made from a conversion to an integer, or from rounding to a whole number"
        }
        Doubt::Diverged => {
            "it cannot vouch for what follows a decision that it would take otherwise"
        }
    }
}

pub fn verdict(measures: &[Measure], trust: &Trust, explanation: &Explanation) -> String {
    let judgement = match explanation.accuracy {
        _ if !explanation.findings.is_empty() => "",
        Accuracy::Inaccurate if trust.changes_floats || trust.changes_integers => {
            "The outputs are inaccurate: high precision takes a decision the other way, and that changes them."
        }
        Accuracy::Inaccurate if !trust.quantized.is_empty() => {
            "The outputs are inaccurate: they come of a conversion to an integer, or of rounding to a whole number."
        }
        Accuracy::Inaccurate => {
            "The error is spread over many ops: widening any few of them does not restore the outputs."
        }
        Accuracy::Unknown => "The accuracy is unknown.",
        Accuracy::Accurate if measures.is_empty() => "The program shows and returns no floats.",
        Accuracy::Accurate => {
            "No findings: the outputs are as accurate as ordinary rounding allows."
        }
    };
    let mut doubts = Vec::from_iter(measures.iter().filter_map(|it| it.doubt).chain(trust.doubt));
    doubts.sort_by_key(|&doubt| doubt as u8);
    doubts.dedup();
    let limits = Vec::from_iter(doubts.into_iter().map(reason)).join(", and ");
    let joint = if limits.is_empty() { "" } else { ", and " };
    let precision = trust.width.map_or("f64".into(), |bits| format!("{bits} bits"));
    format!("{judgement} High precision here is {precision}{joint}{limits}.").trim_start().into()
}

pub fn finding(
    runs: &Runs,
    shadow: &Shadow,
    measures: &[Measure],
    blamed: &Blamed,
) -> Option<Finding> {
    let record = shadow.records.get(&blamed.op.origin())?;
    let worst = measure::worst(measures, blamed.scale)?;
    let position = worst.of(blamed.scale).position;
    let confirmation = match blamed.proof {
        Proof::Widened { ops, value } => {
            let which = if ops == 1 { "this op".into() } else { format!("these {ops} ops") };
            let (real, at) =
                (show_value(floats(&worst.real)[position]), place(&worst.element_at(position)));
            let off = measures.iter().filter(|it| !it.of(blamed.scale).is_tolerable()).count();
            let output = if off > 1 { label(shadow, worst.output) } else { "the output".into() };
            format!("with {which} widened, {at}{output} is {} instead of {real}", show_value(value))
        }
        Proof::Flows => "with every later op exact, the output is still wrong".into(),
        Proof::Defused if blamed.cause == Cause::Overflow => {
            "with this op's result kept finite, the outputs have fewer NaNs".into()
        }
        Proof::Defused => "without this op's NaN, the outputs have fewer".into(),
    };
    Some(Finding {
        confirmation: Some(confirmation),
        ..event(runs, blamed.op, record, record.event(blamed.cause)?)
    })
}

pub fn event(runs: &Runs, op: OpId, record: &Record, event: &Event) -> Finding {
    let (op, span) = runs.name_and_span(op);
    let message = format!("{}{}", place(&event.element), sentence(record, event));
    let operands = event.operands.iter().map(|&operand| show_value(operand)).collect();
    Finding {
        op,
        span,
        kind: event.cause,
        message,
        element: event.element.to_vec(),
        iteration: event.step,
        operands,
        confirmation: None,
    }
}

/// How many lossy conversions to integers are listed.
const MAX_LOSSES: usize = 3;

/// The conversions to integers that lose the most. Integers have no shadow values, so this loss
/// does not show in the error of any output.
pub fn integer_losses(runs: &Runs, shadow: &Shadow) -> Vec<Finding> {
    let (mut ops, mut findings) = (shadow.ops(runs), Vec::new());
    let gravity = |record: &Record| {
        record.integers.as_ref().map_or(0.0, |loss| loss.share().unwrap_or(loss.error()))
    };
    while findings.len() < MAX_LOSSES {
        let worst =
            (0..ops.len()).rev().max_by(|&a, &b| gravity(ops[a].1).total_cmp(&gravity(ops[b].1)));
        let Some((op, record)) = worst.map(|at| ops.remove(at)) else { break };
        let Some(loss) = record.integers.as_ref().filter(|loss| loss.error() > 0.0) else { break };
        let (op, span) = runs.name_and_span(op);
        findings.push(Finding {
            op,
            span,
            kind: Cause::Quantization,
            message: integer_loss(record, loss),
            element: Vec::new(),
            iteration: 0,
            operands: Vec::new(),
            confirmation: None,
        });
    }
    findings
}

fn integer_loss(record: &Record, loss: &IntegerLoss) -> String {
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

fn sentence(record: &Record, event: &Event) -> String {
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
        Cause::Rounding if record.is_sum() => {
            let (steps, gap) = (record.longest_sum, show_value(format.ulp(result)));
            let drift = record.trace.last().map(|&(_, real, shadow_value)| {
                format!(
                    ", and ends at {} instead of {}",
                    show_value(real),
                    show_value(shadow_value)
                )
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
