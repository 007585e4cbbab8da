//! An explanation, as plain data. Numbers that users read are text, so that NaN survives JSON.

use serde::{Deserialize, Serialize};
use ulpwise_diag::{Lines, Span};
use ulpwise_ir::OpId;
pub use ulpwise_ir::Source;
use ulpwise_shadow::Record;
pub use ulpwise_shadow::{Cause, Order};

use super::Choices;
use super::study::Study;
pub use crate::judge::{ErrorMap, MapCell};
use crate::summary::Conclusion;

/// The verdict on one output, or on all of them. The graver verdict is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Accuracy {
    /// Each element is as near to its value in high precision as ordinary rounding allows.
    Accurate,
    /// No error was found, but high precision cannot vouch for that.
    #[default]
    Unknown,
    Inaccurate,
}

impl Accuracy {
    /// An error that was found counts even if high precision is in doubt.
    pub(super) fn of(has_error: bool, is_in_doubt: bool) -> Self {
        match (has_error, is_in_doubt) {
            (true, _) => Self::Inaccurate,
            (false, true) => Self::Unknown,
            (false, false) => Self::Accurate,
        }
    }
}

/// How accurate the outputs are, which ops lost the accuracy, and what would restore it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    pub accuracy: Accuracy,
    /// The closing remark: what the f64 shadow values cannot check and, if there are no findings,
    /// why not. [`Self::conclusion`] says whether the program passed.
    pub verdict: String,
    /// The relative error of the tensor that is furthest off, and the change of its top class.
    pub headline: Option<String>,
    /// Says under which what-if choices the explained run was made, if any.
    pub caveat: Option<String>,
    /// The float values that the program printed, checked or returned, in that order.
    pub outputs: Vec<Outcome>,
    /// The results that hold integers. They have no error to measure, but can be observed.
    pub integer_outputs: Vec<IntegerOutput>,
    /// The gravest first.
    pub findings: Vec<Finding>,
    /// The comparisons and the like that high precision would have decided otherwise, and then
    /// the conversions to integers that lose the most.
    pub decisions: Vec<Finding>,
    pub what_ifs: Vec<WhatIf>,
    /// What the tensor cores of each GPU would give, if that is not what this run gave.
    pub gpus: Vec<OnGpu>,
    pub observed: Option<Observed>,
    pub fix: Option<Fix>,
    /// Why there is no fix, if one was asked for.
    pub no_fix: Option<String>,
    /// Each innermost named scope, with the greatest share of the error first.
    pub scopes: Vec<Layer>,
    /// The same in program order, which shows where the error enters and how it grows.
    pub layers: Vec<Layer>,
    /// Each line of the source that the program was compiled from, with the greatest share first.
    pub lines: Vec<Layer>,
    /// What to keep wide, if a budget was given. It names scopes if the program has any.
    pub plan: Option<Plan>,
    /// A plan that names source lines, if that is shorter than the one by scopes.
    pub line_plan: Option<Plan>,
    /// Every op that computed with floats, in the order in which they first ran.
    pub ops: Vec<OpReport>,
}

impl Explanation {
    /// It has passed only if every output is accurate and high precision can vouch for that.
    pub fn conclusion(&self) -> Conclusion {
        match self.accuracy {
            Accuracy::Accurate => Conclusion::Passed,
            Accuracy::Unknown => Conclusion::Incomplete,
            Accuracy::Inaccurate => Conclusion::Failed,
        }
    }

    /// What a bug report on `text` says of it, line by line. Accurate outputs need no word.
    pub fn summary(&self, text: &str) -> Vec<String> {
        let lines = Lines::new(text);
        let wrong = self.outputs.iter().filter(|output| output.is_inaccurate());
        let findings =
            self.findings.iter().map(|Finding { op, span, subject, message, .. }| {
                let subject = subject.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
                format!("line {}: {op}{subject}: {message}", lines.line(span.start))
            });
        let observed = self.observed.iter().map(|observed| observed.message.clone());
        let mut said: Vec<_> =
            wrong.map(|output| output.message.clone()).chain(findings).chain(observed).collect();
        if self.conclusion() != Conclusion::Passed {
            said.push(self.verdict.clone());
        }
        if !said.is_empty() {
            said.splice(..0, self.caveat.clone());
        }
        said
    }
}

/// One output, described by its least accurate element.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// `result`, `result #1`, `result['w']`, `argument #2` or `printed value`.
    pub label: String,
    pub span: Span,
    pub element: Vec<u64>,
    pub value: String,
    pub high_precision: String,
    /// The error, at the scale at which it was judged.
    pub ulps: f64,
    /// The error of the whole output in the L2 norm, relative to its value in high precision.
    pub relative_error: f64,
    /// Set if the output holds logits or probabilities.
    pub top_class: Option<TopClass>,
    pub accuracy: Accuracy,
    /// Whether `accuracy` is [`Accuracy::Accurate`].
    pub is_accurate: bool,
    pub message: String,
    /// How many elements are within half an ULP, one ULP, two, four and so on.
    pub histogram: Vec<f64>,
    pub map: ErrorMap,
}

impl Outcome {
    pub fn is_inaccurate(&self) -> bool {
        self.accuracy == Accuracy::Inaccurate
    }
}

/// A result that holds integers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IntegerOutput {
    pub label: String,
    /// How many outputs come before it, of floats and of integers.
    pub position: usize,
}

/// In how many of an output's rows the greatest element is another than in high precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TopClass {
    pub changed: usize,
    pub rows: usize,
}

/// The ops of one named scope or of one source line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layer {
    pub name: String,
    /// The part of the outputs' error that its own roundings cause. All shares add up to 1. It is
    /// `None` if the error cannot be divided, as after an overflow.
    pub share: Option<f64>,
    /// For a scope, the error of the last tensor that it computes, whatever caused it.
    pub relative_error: Option<f64>,
    /// The op in it that causes the most error.
    pub op: String,
    pub span: Span,
    pub source: Option<Source>,
}

/// What to keep wide for an error budget.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    pub budget: f64,
    /// The names of scopes or of lines, the most important first. It is empty if the budget is met
    /// as it is, or cannot be met.
    pub widen: Vec<String>,
    pub element_type: String,
    /// What the run with them widened gave, or else with everything widened.
    pub relative_error: f64,
    pub is_met: bool,
    pub message: String,
}

/// How many calls of one source line a finding stands for, out of all its calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repeats {
    pub count: usize,
    pub of: usize,
}

/// One op to blame, and what went wrong in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    pub op: String,
    pub span: Span,
    pub kind: Cause,
    pub message: String,
    /// The element of the op's result, and the step of its sum or its loop, that the message cites.
    pub element: Vec<u64>,
    pub iteration: u64,
    pub operands: Vec<String>,
    /// What the run that confirmed it showed.
    pub confirmation: Option<String>,
    pub source: Option<Source>,
    pub repeats: Option<Repeats>,
    /// Those two in words: "the square in `norm`, model.py:41, in 11 of 13 calls".
    pub subject: Option<String>,
    /// The part of the outputs' error that the op and its repeats cause.
    pub share: Option<f64>,
    /// A formula that needs no wider type.
    pub advice: Option<String>,
}

/// One output in a run under other choices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhatIf {
    pub label: String,
    pub choices: Choices,
    /// The output's position in [`Explanation::outputs`]. The fields below are about it alone.
    pub output: usize,
    /// The new value of the element that is furthest off in the program as it is written.
    pub value: String,
    /// The worst error of any of its elements.
    pub ulps: f64,
    pub relative_error: f64,
    /// In JSON it is `outcome`, so that `accuracy` is always about the run that is explained.
    #[serde(rename = "outcome")]
    pub accuracy: Accuracy,
    /// Whether `accuracy` is [`Accuracy::Accurate`].
    pub is_accurate: bool,
}

/// One output on the GPUs that agree on all outputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OnGpu {
    /// "on an H100 or a B200".
    pub label: String,
    /// The `--like` that gives it.
    pub flag: String,
    /// The output's position in [`Explanation::outputs`]. The fields below are about it alone.
    pub output: usize,
    /// The element on which the GPUs and this run are furthest apart, and its value.
    pub element: Vec<u64>,
    pub value: String,
    pub relative_error: f64,
    #[serde(rename = "outcome")]
    pub accuracy: Accuracy,
}

/// The user's text with the blamed ops in a wider type. It verifies, and was run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub ir: String,
    pub message: String,
}

/// The verdict on what another compiler gave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observed {
    pub kind: Agreement,
    pub message: String,
}

/// How well rounding accounts for an observed value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Agreement {
    /// It has the bits of the reference result.
    Equal,
    /// It has the bits that another order, accumulator or element type gives, or a GPU.
    Reproduced,
    /// Rounding in this computation can move the result that far.
    Plausible,
    /// Some element is far outside anything that rounding was seen to do.
    Unexplained,
    /// Rounding can neither be shown to give it, nor ruled out. The message says why.
    Unknown,
}

/// One op, summed over all its executions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpReport {
    pub op: String,
    pub span: Span,
    pub source: Option<Source>,
    /// The part of the outputs' error that it causes, if that was traced.
    pub share: Option<f64>,
    pub format: Option<String>,
    /// How many element operations it made.
    pub operations: f64,
    /// Whether the counts are estimates from a sample of a large tensor.
    pub is_sampled: bool,
    /// The largest total error of any result, and the largest error that this op itself adds, in
    /// ULPs.
    pub error: f64,
    pub own_error: f64,
    pub events: Vec<(Cause, f64)>,
    pub histogram: Vec<f64>,
    /// Samples along the op's longest sum, each as the step, the running value and its shadow
    /// value.
    pub trace: Vec<(u64, f64, f64)>,
}

/// Clamps an infinite error to the largest f64, since JSON has no infinity.
pub(super) fn finite(ulps: f64) -> f64 {
    ulps.min(f64::MAX)
}

pub(super) fn op(study: &Study, op: OpId, record: &Record) -> OpReport {
    let (source, share) = (study.module().source(op), study.share(&[op]));
    let (op, span) = study.runs.name_and_span(op);
    OpReport {
        op,
        span,
        source,
        share,
        format: record.format.map(|format| format.name().into()),
        operations: record.results.round(),
        is_sampled: record.is_sampled,
        error: finite(record.error),
        own_error: finite(record.own_error),
        events: record
            .events
            .iter()
            .map(|event| (event.cause, event.count.round().max(1.0)))
            .collect(),
        histogram: record.histogram.map(f64::round).into(),
        trace: if record.is_sum() { record.trace.clone() } else { Vec::new() },
    }
}
