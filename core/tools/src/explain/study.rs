//! The run that is being explained, and reruns of it with some ops widened.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use ulpwise_diag::{Diagnostic, Result};
use ulpwise_ir::{Module, OpId, Source};
use ulpwise_num::Float;
use ulpwise_shadow::{Cause, Domain, Policy, Precision, Record};
use ulpwise_tensor::{Origin, Tensor};

use super::measure::{self, Error, Measure, Scale, distance, floats, high_precision};
use super::shares::Shares;
use super::{Runs, Shadow};
use crate::job::Program;

pub struct Study<'a> {
    pub runs: &'a Runs,
    /// Its records say what each op did in the run that is explained.
    pub shadow: &'a Shadow,
    /// The outputs against shadow values that follow the real run's decisions and integers.
    pub measures: &'a [Measure],
    /// The outputs against the exact answer, by which they are judged.
    pub judged: &'a [Measure],
    /// The ops whose rounding to integers spoils an output.
    pub quantizers: &'a FxHashSet<Origin>,
    /// The policy of the run, if it was made under what-if choices.
    pub what_if: Option<Policy>,
    pub shares: Option<Shares>,
}

/// An expression in the source. The format tells apart the casts to and from f32 inside one `mean`.
#[derive(PartialEq, Eq, Hash)]
pub struct Site {
    file: String,
    line: u32,
    column: Option<u32>,
    format: Option<Float>,
}

/// The same runs of another module, in which the entry function has the same id.
pub fn with_module(runs: &Runs, module: Module) -> Runs {
    let program = Program { module: Arc::new(module), ..runs.program.clone() };
    Runs { program, ..runs.clone() }
}

/// Makes `measures`, which were taken on the run `first`, about the outputs of the run `other`.
pub fn remeasure(
    runs: &Runs,
    measures: &mut [Measure],
    first: &Shadow,
    other: &Shadow,
) -> Result<()> {
    for measure in measures {
        let output = measure.counterpart(first, other);
        let Some(output) = output.filter(|_| first.outputs.len() == other.outputs.len()) else {
            return Err(Diagnostic::usage(
                "the what-if flags change which values the program shows, so they cannot be \
                 held against high precision: explain it without those flags",
            ));
        };
        measure.real = measure::widened(&mut runs.context(), output)?;
        measure.update();
    }
    Ok(())
}

/// The greatest relative error of any output.
pub fn relative_error(measures: &[Measure]) -> f64 {
    measures.iter().map(Measure::relative_error).fold(0.0, f64::max)
}

pub fn error(measures: &[Measure], scale: Scale) -> Error {
    measures.iter().map(|measure| measure.of(scale)).fold(Error::default(), Error::merged)
}

/// A policy under which `ops` have `precision` and every other op is exact.
pub fn only(ops: &[OpId], precision: Precision) -> Policy {
    let overrides = ops.iter().map(|op| (op.origin(), precision)).collect();
    Policy { overrides, ..Policy::default() }
}

/// The length of the shortest prefix of `count` things that passes `test`, if any does. The empty
/// prefix is known to fail, and what holds of a prefix holds of longer ones. A right `guess` takes
/// at most two tests.
pub async fn shortest_prefix(
    count: usize,
    guess: usize,
    mut test: impl AsyncFnMut(usize) -> Result<bool>,
) -> Result<Option<usize>> {
    let (mut fails, mut passes, mut next) = (0, None, guess.max(1).min(count));
    while next > fails {
        if test(next).await? {
            passes = Some(next);
        } else {
            fails = next;
        }
        next = match passes {
            None => count,
            Some(length) if length == guess && next == guess => length - 1,
            Some(length) => (fails + length) / 2,
        };
    }
    Ok(passes)
}

impl Study<'_> {
    pub fn module(&self) -> &Module {
        &self.runs.program.module
    }

    /// The ops that computed with floats, in the order in which they first ran.
    pub fn ops(&self) -> Vec<(OpId, &Record)> {
        self.shadow.ops(self.runs)
    }

    pub fn record(&self, op: OpId) -> Option<&Record> {
        self.shadow.records.get(&op.origin())
    }

    pub fn quantizes(&self, op: OpId) -> bool {
        self.quantizers.contains(&op.origin())
    }

    pub fn share(&self, ops: &[OpId]) -> Option<f64> {
        self.shares.as_ref().map(|shares| shares.sum(ops))
    }

    /// What the calls of one expression in the source have in common: the op's name and its site.
    /// Ops with no known line have only their name.
    pub fn kin(&self, op: OpId) -> (&str, Option<Site>) {
        let site = self.module().source(op).and_then(|Source { file, line, column, .. }| {
            let format = self.record(op).and_then(|record| record.format);
            Some(Site { file: file?, line: line?, column, format })
        });
        (&self.module()[op].name, site)
    }

    /// A policy under which the shadow values are rounded as the run's own values were.
    pub fn as_run(&self) -> Policy {
        let mut policy = self.what_if.clone().unwrap_or_default();
        if !matches!(policy.default, Precision::Format(_)) {
            policy.default = Precision::Written;
        }
        policy
    }

    /// The precision of an op that rounds as it did in the run, but leaves no value out of range.
    pub fn unbounded(&self) -> Precision {
        // Values that keep only their digits still have the range of f64.
        let is_past_f64 = |record: &Record| {
            record.event(Cause::Overflow).is_some_and(|event| event.exact.is_infinite())
        };
        match self.as_run().default {
            Precision::Written if !self.shadow.records.values().any(is_past_f64) => {
                Precision::Digits
            }
            _ => Precision::Exact,
        }
    }

    /// Reruns under `policy`, and gives the shadow value of each output that this run has too.
    pub async fn rerun(&self, policy: Policy) -> Result<Vec<Option<Tensor>>> {
        let (other, cx) = (self.runs.shadow(policy, false).await?, &mut self.runs.context());
        let outputs = self.measures.iter().map(|measure| measure.counterpart(self.shadow, &other));
        outputs.map(|output| output.map(|output| high_precision(cx, output)).transpose()).collect()
    }

    /// Reruns under `policy`. Returns the error of the shadow values, and the shadow value at the
    /// element that is worst in the real run.
    pub async fn error_under(&self, policy: Policy, scale: Scale) -> Result<(Error, f64)> {
        let worst = measure::worst(self.measures, scale).map(|measure| measure.output);
        let (mut error, mut value) = (Error::default(), f64::NAN);
        for (measure, values) in self.measures.iter().zip(self.rerun(policy).await?) {
            let Some(values) = values else { continue };
            error = error.merged(measure.error(floats(&values), scale, |_| {}));
            if worst == Some(measure.output) {
                value = floats(&values)[measure.of(scale).position];
            }
        }
        Ok((error, value))
    }

    /// The greatest relative error of any output in a rerun with `ops` at `precision`.
    pub async fn relative_error_with(&self, ops: &[OpId], precision: Precision) -> f64 {
        let mut policy = self.as_run();
        policy.overrides.extend(ops.iter().map(|op| (op.origin(), precision)));
        if ops.iter().any(|&op| self.quantizes(op)) {
            let kept = self.quantizers.iter().filter(|op| !policy.overrides.contains_key(op));
            policy.domain = Domain::Unrounded { kept: kept.copied().collect() };
        } else if self.quantizers.is_empty() {
            // A widened router picks other experts, and a widened sort finds another order.
            (policy.commits, policy.decides) = (true, true);
        }
        // With other decisions, the program may fail or not terminate. That is no remedy.
        let Ok(outputs) = self.rerun(policy).await else { return f64::INFINITY };
        let mut worst: f64 = 0.0;
        for (measure, values) in self.judged.iter().zip(outputs) {
            let error = values.map(|it| distance(floats(&it), floats(&measure.truth)));
            worst = worst.max(error.unwrap_or(f64::INFINITY));
        }
        worst
    }
}
