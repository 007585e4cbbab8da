//! The findings on single ops, each with what confirmed it. `sentences` words what went wrong.

use ulpwise_ir::OpId;
use ulpwise_num::Elem;
use ulpwise_shadow::{Event, Record};

use super::advice::{advice, noun};
use super::blame::{Blamed, Proof};
use super::flow::Flow;
use super::measure::{self, floats};
use super::sentences::{integer_loss, sentence};
use super::study::{Study, relative_error};
use super::wording::{label, percent, place, show_value};
use super::{Cause, Finding, Repeats, Runs, Shadow};

pub fn of(study: &Study, flow: &Flow, blamed: &Blamed) -> Option<Finding> {
    let (runs, record) = (study.runs, study.record(blamed.op)?);
    let finding = match (blamed.proof, &record.integers) {
        (Proof::Unrounded, Some(loss)) => quantization(runs, blamed.op, integer_loss(record, loss)),
        (Proof::Unrounded, None) => {
            let message = "the values are rounded to whole steps, and lose up to half a step each.";
            quantization(runs, blamed.op, message.into())
        }
        _ => event(runs, blamed.op, record, record.event(blamed.cause)?),
    };
    let kin = study.kin(blamed.op);
    let calls = study.ops().into_iter().filter(|&(op, _)| study.kin(op) == kin).count();
    let count = blamed.repeats.len() + 1;
    let repeats =
        (count > 1 || calls > 1 && kin.1.is_some()).then_some(Repeats { count, of: calls });
    Some(Finding {
        confirmation: Some(confirmation(study, blamed)?),
        subject: subject(noun(flow, blamed.op), &finding, repeats),
        repeats,
        // A cancellation rounds nothing away, and only exposes what others did.
        share: study.share(&blamed.ops()).filter(|_| blamed.cause != Cause::Cancellation),
        advice: advice(study, flow, blamed).map(Into::into),
        ..finding
    })
}

/// "the square in `norm`, model.py:41, in 11 of 13 calls", as far as that is known.
fn subject(noun: &str, finding: &Finding, repeats: Option<Repeats>) -> Option<String> {
    let source = finding.source.clone().unwrap_or_default();
    let Some(line) = source.short_line() else {
        let times = repeats.map(|it| format!("{} of {} such ops", it.count, it.of));
        let scope = source.scope.map(|scope| format!("the {noun} in {scope}"));
        return times
            .into_iter()
            .chain(scope)
            .reduce(|times, scope| format!("{times}, such as {scope}"));
    };
    // Python names a nested function after all those around it.
    let function = source.function.as_ref().and_then(|name| name.rsplit("<locals>.").next());
    let function = function.map(|name| format!("`{name}`, ")).unwrap_or_default();
    let mut subject = format!("the {noun} in {function}{line}");
    subject.extend(repeats.map(|it| format!(", in {} of {} calls", it.count, it.of)));
    let which = if repeats.is_some_and(|it| it.count > 1) { "such as in" } else { "in" };
    subject.extend(source.scope.map(|scope| format!(", {which} {scope}")));
    Some(subject)
}

fn confirmation(study: &Study, blamed: &Blamed) -> Option<String> {
    let worst = measure::worst(study.measures, blamed.scale)?;
    let position = worst.of(blamed.scale).position;
    let which = |ops| if ops == 1 { "this op".into() } else { format!("these {ops} ops") };
    Some(match blamed.proof {
        Proof::Widened { ops, value } => {
            let (real, at) =
                (show_value(floats(&worst.real)[position]), place(&worst.element_at(position)));
            let off = study.measures.iter().filter(|it| !it.of(blamed.scale).is_tolerable());
            let output = if off.count() > 1 {
                label(study.runs, study.shadow, worst.output)
            } else {
                "the output".into()
            };
            let (which, value) = (which(ops), show_value(value));
            format!("with {which} widened, {at}{output} is {value} instead of {real}")
        }
        Proof::Reduced { ops, before, after } => {
            let [before, after] = [before, after].map(percent);
            let which = if ops == 1 { which(1) } else { format!("all {ops} blamed ops") };
            format!("with {which} widened, the relative error is {after} instead of {before}")
        }
        Proof::Flows => "with every later op exact, the output is still wrong".into(),
        Proof::Defused if blamed.cause == Cause::Overflow => {
            "with this op's result kept finite, the outputs have fewer NaNs".into()
        }
        Proof::Defused => "without this op's NaN, the outputs have fewer".into(),
        Proof::Alone => "without the NaNs of every other op, the outputs still have some".into(),
        Proof::Unrounded => {
            let error = percent(relative_error(study.judged));
            format!("a run that does not round to integers differs by {error}")
        }
    })
}

/// The comparisons and the like that high precision would have decided otherwise.
pub fn decisions(study: &Study, shadow: &Shadow) -> Vec<Finding> {
    let (runs, is_quantized) = (study.runs, !study.quantizers.is_empty());
    let decision = |(op, record): (OpId, &Record)| {
        // Among all the values of a quantized tensor, a few always lie halfway between two steps.
        let is_routine = is_quantized && record.integers.is_some() && record.is_sampled;
        Some(event(runs, op, record, record.event(Cause::Decision).filter(|_| !is_routine)?))
    };
    shadow.ops(runs).into_iter().filter_map(decision).collect()
}

fn event(runs: &Runs, op: OpId, record: &Record, event: &Event) -> Finding {
    let message = format!("{}{}", place(&event.element), sentence(record, event));
    Finding {
        element: event.element.to_vec(),
        iteration: event.step,
        operands: event.operands.iter().map(|&operand| show_value(operand)).collect(),
        ..located(runs, op, event.cause, message)
    }
}

fn quantization(runs: &Runs, op: OpId, message: String) -> Finding {
    located(runs, op, Cause::Quantization, message)
}

fn located(runs: &Runs, op: OpId, kind: Cause, message: String) -> Finding {
    let source = runs.program.module.source(op);
    let (op, span) = runs.name_and_span(op);
    Finding {
        op,
        span,
        subject: source.as_ref().map(ToString::to_string),
        source,
        kind,
        message,
        element: Vec::new(),
        iteration: 0,
        operands: Vec::new(),
        confirmation: None,
        repeats: None,
        share: None,
        advice: None,
    }
}

/// How many lossy conversions to integers are listed.
const MAX_LOSSES: usize = 3;

/// The conversions to integers that lose the most. One to 64 bits makes an index, as a resize does of
/// a coordinate, and is meant to drop the fraction.
pub fn integer_losses(runs: &Runs, shadow: &Shadow) -> Vec<Finding> {
    let (mut ops, mut findings) = (shadow.ops(runs), Vec::new());
    let module = &runs.program.module;
    let is_index = |elem: Elem| elem.is_any_int() && elem.bits() == 64;
    let gives_index = |op: OpId| {
        module[op]
            .results
            .first()
            .and_then(|&result| module.ty(result).elem())
            .is_some_and(is_index)
    };
    ops.retain(|&(op, _)| !gives_index(op));
    let gravity = |record: &Record| {
        record.integers.as_ref().map_or(0.0, |loss| loss.share().unwrap_or(loss.error()))
    };
    while findings.len() < MAX_LOSSES {
        let worst =
            (0..ops.len()).rev().max_by(|&a, &b| gravity(ops[a].1).total_cmp(&gravity(ops[b].1)));
        let Some((op, record)) = worst.map(|at| ops.remove(at)) else { break };
        let Some(loss) = record.integers.as_ref().filter(|loss| loss.error() > 0.0) else { break };
        findings.push(quantization(runs, op, integer_loss(record, loss)));
    }
    findings
}
