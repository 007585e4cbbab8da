//! The sentences about the outputs, and about the program as a whole.

use ulpwise_ir::{Attr, Source};

use super::measure::{Measure, Scale, floats};
use super::report::finite;
use super::trust::{Doubt, Trust};
use super::{Accuracy, Choices, Explanation, Outcome, Runs, Shadow, TopClass};
use crate::summary::listed;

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

pub fn show_digits(value: f64, digits: usize) -> String {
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

/// A result's path in the pytree that a JAX function returns, such as `result['mlp']['w']`, unless it
/// returns a flat tuple.
fn path(runs: &Runs, number: usize) -> Option<String> {
    fn path_in(attrs: &Attr) -> Option<&str> {
        let Attr::Dict(attrs) = attrs else { return None };
        let path = attrs.get("jax.result_info")?.as_str()?;
        Some(path.strip_prefix("result").unwrap_or(path))
    }
    let all = runs.program.module[runs.program.entry].attrs.get("res_attrs")?.as_array()?;
    let path = path_in(all.get(number)?)?;
    let is_flat = path.is_empty() || path == format!("[{number}]");
    let is_path = path.starts_with(['[', '.']) && !path.contains(char::is_control);
    (is_path && !is_flat).then(|| format!("result{path}"))
}

pub fn label(runs: &Runs, shadow: &Shadow, output: usize) -> String {
    match (output + shadow.results).checked_sub(shadow.outputs.len()) {
        Some(number) if !shadow.arguments.is_empty() => {
            format!("argument #{}", shadow.arguments[number])
        }
        Some(_) if shadow.results == 1 => "result".into(),
        Some(number) => path(runs, number).unwrap_or_else(|| format!("result #{number}")),
        None => "printed value".to_owned(),
    }
}

pub fn output(runs: &Runs, shadow: &Shadow, measure: &Measure, scale: Scale) -> Outcome {
    let label = label(runs, shadow, measure.output);
    let error = measure.of(scale);
    let [real, truth] =
        [&measure.real, &measure.truth].map(|values| floats(values)[error.position]);
    let ([value, high_precision], element) =
        (show_apart([real, truth]), measure.element_at(error.position));
    let subject =
        if element.is_empty() { label.clone() } else { format!("{label} at {element:?}") };
    let accuracy = Accuracy::of(!error.is_tolerable(), measure.doubt.is_some());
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
        top_class: None,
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
        Accuracy::Inaccurate => &spread(explanation),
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

/// Says that no few ops are to blame, and which scopes or source lines make most of the error.
fn spread(explanation: &Explanation) -> String {
    /// How many of them are named.
    const MAX_NAMED: usize = 3;
    let Explanation { scopes, lines, plan, .. } = explanation;
    let by_scope = scopes.len() > 1;
    let (mut names, mut total) = (Vec::new(), 0.0);
    for part in if by_scope { scopes } else { lines }.iter().take(MAX_NAMED) {
        let line = part.source.as_ref().and_then(Source::short_line).filter(|_| !by_scope);
        if let Some(share) = part.share.filter(|_| total < 0.5) {
            names.push(line.unwrap_or_else(|| part.name.clone()));
            total += share;
        }
    }
    if names.is_empty() {
        return "The error is spread over many ops: widening any few of them does not restore the outputs.".into();
    }
    let hint =
        if plan.is_none() { " An error budget (--budget) finds what to keep wide." } else { "" };
    let (share, names) = ((100.0 * total).round(), listed(names));
    format!("The error is spread over many ops, and {share}% of it arises in {names}.{hint}")
}

/// A fraction as a percentage with two or three significant digits. One below 0.01% stays a fraction.
pub fn percent(fraction: f64) -> String {
    match fraction {
        0.0 => "0".into(),
        ..1e-4 => format!("{fraction:.1e}"),
        ..1e3 => format!("{}%", show_digits(100.0 * fraction, 3 - usize::from(fraction < 1.0))),
        ..f64::MAX => format!("{fraction:.1e}"),
        _ => "infinity".into(),
    }
}

/// The relative error of the tensor that is furthest off, and what that does to its top classes.
pub fn headline(outputs: &[Outcome]) -> Option<String> {
    let is_measured = |it: &&Outcome| !it.element.is_empty() && it.accuracy != Accuracy::Unknown;
    let measured = outputs.iter().rev().filter(is_measured);
    let worst = measured.max_by(|a, b| a.relative_error.total_cmp(&b.relative_error))?;
    let Outcome { label, relative_error, top_class, .. } = worst;
    let error = match *relative_error {
        0.0 => return None,
        f64::MAX => "differs from high precision by an infinity or a NaN".into(),
        error => format!("has a relative error of {} in the L2 norm", percent(error)),
    };
    let classes = match *top_class {
        None => String::new(),
        Some(TopClass { rows: 1, changed: 0 }) => ", and its top class is unchanged".into(),
        Some(TopClass { rows: 1, .. }) => ", and its top class changes".into(),
        Some(TopClass { rows, changed: 0 }) => {
            format!(", and its top class is unchanged in all {rows} rows")
        }
        Some(TopClass { rows, changed }) => {
            format!(", and its top class changes in {changed} of {rows} rows")
        }
    };
    Some(format!("{label} {error}{classes}"))
}

/// Says which run is explained, unless it is the program as it is written.
pub fn caveat(choices: &Choices, has_observed: bool) -> Option<String> {
    let observed = if has_observed {
        ", but the observed output is judged by the program as it is written"
    } else {
        ""
    };
    (*choices != Choices::default()).then(|| format!("this explains the run {choices}{observed}"))
}
