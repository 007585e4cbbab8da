//! The sentences that several verdicts share. The report's own text appears only as [`code`].

use super::Evidence;
use super::outputs::{Fit, Judged};
use super::passes::Change;
use crate::compare::Mismatch;
use crate::explain::Explanation;
use crate::judge::{Element, Outlet};

/// The most characters of a value that a sentence quotes.
const MAX_QUOTED: usize = 80;

/// `text` in backticks, on one line, and cut short if it is long.
pub fn code(text: &str) -> String {
    let words = Vec::from_iter(text.split_whitespace().take(MAX_QUOTED));
    let line = words.join(" ").replace('`', "'");
    let end = line.floor_char_boundary(MAX_QUOTED);
    format!("`{}{}`", &line[..end], if end < line.len() { "…" } else { "" })
}

pub fn values(values: &[String]) -> String {
    code(&Vec::from_iter(values.iter().map(|value| untyped(value))).join(", "))
}

/// `[1, 2]` for `dense<[1, 2]> : tensor<2xi32>`. One number that fills a tensor keeps its type.
fn untyped(literal: &str) -> &str {
    let value = literal.split(" : ").next().unwrap_or(literal);
    match value.strip_prefix("dense<") {
        Some(list) if list.starts_with('[') => list.trim_end_matches('>'),
        Some(_) => literal,
        None => value,
    }
}

/// A message as a sentence. It may quote the report, so what could be markup is defused.
pub fn sentence(clause: &str) -> String {
    let mut sentence = String::new();
    for (number, piece) in clause.replace(['\n', '\r'], " ").split('`').enumerate() {
        sentence += &match number % 2 {
            0 => piece.replace('<', "\\<").replace("](", "]\\("),
            _ => format!("`{piece}`"),
        };
    }
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if sentence.ends_with(['.', '?']) { sentence } else { sentence + "." }
}

fn number(value: f64) -> String {
    // Most values come from an f32 or a narrower format, whose shortest digits are enough.
    match value {
        _ if value.fract() == 0.0 && value.abs() < 1e16 => format!("{value}"),
        _ if f64::from(value as f32) == value => format!("{:?}", value as f32),
        _ => format!("{value:?}"),
    }
}

/// How an output differs from the program's, as in "at [1], it has 9 where the program gives 15".
pub fn difference(judged: &Judged) -> Option<String> {
    if let Fit::OtherCount(count) = judged.fit {
        return Some(format!("it has {count} numbers, and the program gives another count"));
    }
    let ruling = judged.ruling()?;
    // An f64 does not hold every 64-bit integer.
    let is_exact = |it: &&Element| {
        it.room > 0.0 || it.claimed.abs().max(it.own.abs()) < 9e15 || !it.claimed.is_finite()
    };
    let Element { index, claimed, own, .. } = ruling.worst.as_ref().filter(is_exact)?;
    let mut place = match ruling.outlet {
        _ if judged.output.values.len() == 1 => String::new(),
        Outlet::Result(number) => format!("in result {number} "),
        Outlet::Buffer(number) => format!("in argument {number} "),
        Outlet::Printed(_) if !index.is_empty() => String::new(),
        Outlet::Shown(_) => String::new(),
        Outlet::Printed(first) => format!("in number {} ", first + 1),
    };
    if !index.is_empty() {
        place += &format!("at {index:?} ");
    }
    let [claimed, own] = [*claimed, *own].map(number);
    (!place.is_empty())
        .then(|| format!("{}, it has {claimed} where the program gives {own}", place.trim_end()))
}

/// How the program differs after a pass, and on which inputs.
pub fn change(change: &Change) -> String {
    let difference = &change.difference;
    let inputs = Vec::from_iter(difference.inputs.iter().map(|input| code(&input.spec)));
    let given = match &inputs[..] {
        [] => String::new(),
        inputs => format!(" given {}", inputs.join(", ")),
    };
    let what = match (&difference.mismatch, difference.mismatch.describe(["before", "after"])) {
        (Mismatch::Undefined(error), _) => {
            format!("the program is defined, and the IR after it is not: {}", error.message)
        }
        (_, (heading, Some([before, after]))) => {
            format!("{heading}: it is {} before, and {} after", code(&before), code(&after))
        }
        (_, (heading, None)) => heading,
    };
    format!("in {}{given}, {what}", code(&format!("@{}", change.entry)))
}

/// The first ops whose values differ across a pass.
pub fn parting(change: &Change) -> Vec<Evidence> {
    let Some(parting) = change.parting() else { return Vec::new() };
    let side = |(side, when): (usize, &str)| Evidence {
        message: format!("{when} the pass, '{}' gives {}", parting.ops[side], parting.values[side]),
        span: change.places.map(|places| places[side]),
    };
    ["before", "after"].into_iter().enumerate().map(side).collect()
}

/// Which op lost the accuracy, and how to get it back.
pub fn loss(explanation: &Explanation) -> (Vec<String>, Vec<Evidence>) {
    let mut clauses = Vec::new();
    if let Some(output) = explanation.outputs.iter().find(|output| output.is_inaccurate()) {
        let at = if output.element.iter().all(|&it| it == 0) {
            String::new()
        } else {
            format!(" at {:?}", output.element)
        };
        let (value, exact) = (&output.value, &output.high_precision);
        clauses.push(format!("where the program gives {value}{at}, high precision gives {exact}"));
    }
    if let Some(finding) = explanation.findings.first() {
        clauses.push(format!("the accuracy is lost in {}: {}", code(&finding.op), finding.message));
    }
    if let Some(remedy) =
        explanation.what_ifs.iter().find(|it| it.is_accurate).filter(|_| !clauses.is_empty())
    {
        let flags = code(&format!("runner run {}", remedy.choices.flags().join(" ")));
        clauses.push(format!("{}, the result is {} ({flags})", remedy.label, remedy.value));
        clauses
            .push("`runner explain --fix` prints the program with that op in a wider type".into());
    }
    let evidence = explanation.findings.iter().map(|finding| Evidence {
        message: format!("'{}': {}", finding.op, finding.message),
        span: Some(finding.span),
    });
    (clauses, evidence.collect())
}

/// "at [0, 1], the result would be 1.5 on an A100 and 1.25 on an H100", if GPUs disagree.
pub fn on_each_gpu(explanation: &Explanation) -> Option<String> {
    let [first, _, ..] = &explanation.gpus[..] else { return None };
    let at =
        if first.element.is_empty() { String::new() } else { format!("at {:?}, ", first.element) };
    let answers =
        Vec::from_iter(explanation.gpus.iter().map(|it| format!("{} {}", it.value, it.label)));
    Some(format!("{at}the result would be {}", answers.join("; ")))
}
