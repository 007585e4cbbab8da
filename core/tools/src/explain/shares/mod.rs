//! Divides the error of the outputs among the ops, with one run and one pass back through it.
//!
//! To first order, the outputs' error `e` is the sum over the ops of `J * d`, where `d` is what an op
//! rounded away and `J` is the derivative of the outputs by that op's result. An op's *share* is the
//! part of `e` that its term accounts for: `<J * d, e> / <e, e>`. Reverse-mode differentiation gives
//! `e * J` for all ops at once, so the cost does not grow with the number of layers.
//!
//! ```text
//! %a = x + y      rounds away  0.5      share 3 * 0.5 / 2 = 75%
//! %b = %a * 3     rounds away  0.5      share     0.5 / 2 = 25%      %b is off by 2
//! ```
//!
//! The shares must add up to 1. If they do not, the error is not linear in the roundings, or it passed
//! through something that is not followed, such as memory or an FFT. No shares are given then.

mod backward;
mod indexed;
mod maps;
mod tape;

use rustc_hash::FxHashMap;
use ulpwise_ir::OpId;
use ulpwise_kernel::Fault;
use ulpwise_num::Elem;
use ulpwise_shadow::Policy;
use ulpwise_tensor::{Origin, Tensor};

use self::backward::Backward;
use self::tape::Tape;
use super::measure::{Measure, floats};
use super::{Runs, Shadow};

/// How far from 1 the shares may add up.
const SLACK: f64 = 0.25;

/// The backward pass rounds to f32 if the error is at least this, which is far above f32's own.
const COARSE_ERROR: f64 = 1e-3;

/// Each op's share of the error. They add up to 1, and one that cancels others is negative.
pub struct Shares(FxHashMap<Origin, f64>);

impl Shares {
    /// `what_if` is the policy of the run that `measures` are about, unless it ran as written.
    pub async fn trace(
        runs: &Runs,
        shadow: &Shadow,
        measures: &[Measure],
        what_if: Option<&Policy>,
    ) -> Option<Self> {
        let first_result = shadow.outputs.len() - shadow.results;
        let results = Vec::from_iter(measures.iter().filter(|it| it.output >= first_result));
        let total: f64 = results.iter().map(|it| it.relative_error().powi(2)).sum();
        if !total.is_normal() || !shadow.arguments.is_empty() {
            return None;
        }
        let (tape, values) = Tape::record(runs, what_if).await?;
        let products = if total.sqrt() >= COARSE_ERROR { Elem::F32 } else { Elem::F64 };
        let mut backward = Backward::new(runs.context(), &tape, products);
        for measure in results {
            let value = &values[measure.output - first_result];
            backward.accumulate(value, &weighted_errors(measure, total)).ok()?;
        }
        let charged = run_back(runs, backward, &tape).await.ok()?;
        let sum: f64 = charged.values().sum();
        let normalized = charged.into_iter().map(|(op, share)| (op, share / sum));
        ((sum - 1.0).abs() <= SLACK).then(|| Self(normalized.collect()))
    }

    pub fn of(&self, op: OpId) -> f64 {
        self.0.get(&op.origin()).copied().unwrap_or(0.0)
    }

    pub fn sum(&self, ops: &[OpId]) -> f64 {
        ops.iter().map(|&op| self.of(op)).sum()
    }
}

async fn run_back(
    runs: &Runs,
    mut backward: Backward<'_>,
    tape: &Tape,
) -> Result<FxHashMap<Origin, f64>, Fault> {
    for entry in tape.entries.iter().rev() {
        let before = backward.cx.steps();
        backward.reverse(entry)?;
        runs.pace.spend(backward.cx.steps() - before).await;
    }
    Ok(backward.charged)
}

/// An output's errors, scaled so that their products with the errors of all outputs add up to 1.
/// `total` is the sum of the outputs' squared relative errors.
fn weighted_errors(measure: &Measure, total: f64) -> Tensor {
    let (real, truth) = (floats(&measure.real), floats(&measure.truth));
    let size: f64 = truth.iter().filter(|it| it.is_finite()).map(|it| it * it).sum();
    let errors = real.iter().zip(truth).map(|(real, truth)| (real - truth) / (size * total));
    backward::tensor_of(measure.real.shape(), errors)
}
