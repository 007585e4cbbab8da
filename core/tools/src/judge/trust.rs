//! Brings the shadow values nearer to the program in real numbers, and says where that fails.
//!
//! The first run follows the real decisions and the real quantized values. If it gives cause, one
//! more run lets high precision decide, and another leaves quantized values unrounded.

use rustc_hash::FxHashSet;
use ulpwise_diag::Result;
use ulpwise_op::Watched;
use ulpwise_shadow::{Cause, Domain, Noise, Policy};
use ulpwise_tensor::Origin;

use super::measure::{Measure, Scale, floats, high_precision};
use super::{Runs, Shadow};

/// Why high precision cannot vouch for an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// The program has f64 ops, and could not be run in anything wider.
    F64Ops,
    /// The shadow values absorb an addend, or overflow, in a way that reaches the output, and the
    /// program could not be run in anything wider.
    NarrowShadow,
    /// The run that leaves quantized values unrounded failed.
    Quantized,
    /// The run in which high precision takes the decisions has no such output.
    Diverged,
}

#[derive(Default)]
pub struct Trust {
    /// The bits of the shadow values, if they are wider than f64.
    pub width: Option<u32>,
    /// Whether high precision's own decisions change some float output, and some integer result.
    pub changes_floats: bool,
    pub changes_integers: bool,
    /// The ops that round to integers, if that spoils an output.
    pub quantized: FxHashSet<Origin>,
    /// What was watched in the run that gave the truth, unless that is the first run.
    pub watched: Option<Watched>,
    /// A doubt about the program as a whole.
    pub doubt: Option<Doubt>,
}

/// A policy under which comparisons and the like look at the shadow values.
pub fn deciding(noise: Option<Noise>) -> Policy {
    Policy { commits: true, decides: true, noise, ..Policy::default() }
}

/// Returns the measures against the program that takes its own decisions, each with its doubt.
pub async fn check(
    runs: &Runs,
    shadow: &Shadow,
    measures: &[Measure],
) -> Result<(Vec<Measure>, Trust)> {
    let (mut judged, mut trust) = (measures.to_vec(), Trust::default());
    trust.width = runs.width;
    if shadow.has_f64_ops() && runs.width.is_none() {
        trust.doubt = Some(Doubt::F64Ops);
    }
    check_decisions(runs, shadow, &mut judged, &mut trust).await?;
    if shadow.hazards.quantizes && !judged.is_empty() {
        check_quantization(runs, shadow, &mut judged, &mut trust).await?;
    }
    Ok((judged, trust))
}

async fn check_decisions(
    runs: &Runs,
    shadow: &Shadow,
    judged: &mut [Measure],
    trust: &mut Trust,
) -> Result<()> {
    let has_flipped = shadow.records.values().any(|it| it.event(Cause::Decision).is_some());
    let may_have_flipped = shadow.hazards.decides_unrecorded
        || shadow.records.values().any(|record| record.decides && record.is_sampled);
    if !has_flipped && !may_have_flipped {
        return Ok(());
    }
    let decided = runs.shadow(deciding(None), false).await.ok();
    let decided = decided
        .filter(|run| run.has_converged && !run.hazards.is_undecided && !run.hazards.has_given_up);
    // Printed integers and text are not kept, so they cannot be compared.
    if decided.is_none() || has_flipped && shadow.results == 0 {
        trust.doubt = Some(Doubt::Diverged);
    }
    for measure in judged {
        let Some(output) = decided.as_ref().and_then(|run| measure.counterpart(shadow, run)) else {
            measure.doubt = Some(Doubt::Diverged);
            continue;
        };
        let truth = high_precision(&mut runs.context(), output)?;
        trust.changes_floats |= !measure.error(floats(&truth), Scale::Whole, |_| {}).is_tolerable();
        measure.set_truth(truth);
    }
    if let Some(decided) = &decided {
        trust.watched = Some(decided.watched.clone());
        trust.changes_integers = shadow.integer_results().any(|at| {
            let real = &shadow.outputs[at].value;
            shadow.counterpart(at, decided).is_none_or(|other| !real.bits().eq(other.bits()))
        });
    }
    Ok(())
}

/// How many times the unrounded run is repeated, each time with more roundings found to be meant.
const MAX_ATTEMPTS: usize = 4;

/// The run in which quantization does not round, but the roundings that are meant do.
async fn unrounded(runs: &Runs) -> Option<Shadow> {
    let mut kept = FxHashSet::default();
    for _ in 0..MAX_ATTEMPTS {
        let policy =
            Policy { domain: Domain::Unrounded { kept: kept.clone() }, ..Policy::default() };
        let run = runs.shadow(policy, true).await.ok()?;
        if run.quantizers.meant.is_empty() {
            return Some(run);
        }
        kept.extend(&run.quantizers.meant);
    }
    None
}

/// Charges to the outputs what is lost by rounding to integers.
async fn check_quantization(
    runs: &Runs,
    shadow: &Shadow,
    measures: &mut [Measure],
    trust: &mut Trust,
) -> Result<()> {
    let run = unrounded(runs).await;
    if run.as_ref().is_some_and(|run| run.quantizers.ops.is_empty()) {
        return Ok(());
    }
    let converts = shadow.records.values().any(|record| record.integers.is_some());
    for measure in measures {
        let Some((run, output)) =
            run.as_ref().and_then(|run| Some((run, measure.counterpart(shadow, run)?)))
        else {
            measure.doubt = Some(Doubt::Quantized);
            continue;
        };
        let truth = high_precision(&mut runs.context(), output)?;
        // An output such as `round(x)` is the whole number itself, and is meant to be.
        let mut pairs = floats(&measure.truth).iter().zip(floats(&truth));
        let is_meant = !converts
            && pairs.all(|(whole, value)| {
                let is_near = whole.fract() == 0.0 && (whole - value).abs() <= 0.5;
                !whole.is_finite()
                    || whole == value
                    || is_near && run.quantizers.may_have_passed_on(*value)
            });
        // This run is in f64 and follows the real decisions, so it is compared with the like.
        let first = high_precision(&mut runs.context(), &shadow.outputs[measure.output].value)?;
        let mut plain = measure.clone();
        plain.set_truth(first);
        if !is_meant && !plain.error(floats(&truth), Scale::Whole, |_| {}).is_tolerable() {
            measure.set_truth(truth);
            trust.watched = Some(run.watched.clone());
            trust.quantized.extend(&run.quantizers.ops);
        }
    }
    Ok(())
}
