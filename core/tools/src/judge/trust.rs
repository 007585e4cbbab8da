//! Checks whether the shadow values can vouch for the outputs.
//!
//! They cannot if the real run took a decision that high precision would not take, if a value was
//! rounded to a whole number on its way, or if f64 is itself too narrow. Each check is one more run,
//! which is made only if the first run gives cause for it.

use rustc_hash::FxHashSet;
use ulpwise_diag::Result;
use ulpwise_num::Float;
use ulpwise_shadow::{Cause, Noise, Perturbed, Policy, Record};
use ulpwise_tensor::{Origin, Tensor};

use super::measure::{Measure, Scale, floats, high_precision};
use super::{Runs, Shadow};

/// Why high precision cannot vouch for an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    F64Ops,
    /// The shadow values absorb an addend, or overflow, in a way that reaches the output.
    NarrowShadow,
    Quantized,
    /// The run in which high precision takes the decisions has no such output.
    Diverged,
}

#[derive(Default)]
pub struct Trust {
    /// The run in which high precision takes the decisions, if that may differ from the first.
    pub decided: Option<Shadow>,
    /// Whether some float output is another in that run, and whether some integer result is.
    pub changes_floats: bool,
    pub changes_integers: bool,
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
    if shadow.records.values().any(|record| record.format == Some(Float::F64)) {
        trust.doubt = Some(Doubt::F64Ops);
        judged.iter_mut().for_each(|measure| measure.doubt = trust.doubt);
    } else {
        check_width(runs, shadow, &mut judged).await?;
    }
    check_quantization(runs, shadow, &mut judged).await?;

    let has_flipped = shadow.records.values().any(|it| it.event(Cause::Decision).is_some());
    let may_have_flipped = shadow.hazards.decides_unrecorded
        || shadow.records.values().any(|record| record.decides && record.is_sampled);
    if !has_flipped && !may_have_flipped {
        return Ok((judged, trust));
    }
    trust.decided = runs.shadow(deciding(None), false).await.ok();
    // Printed integers and text are not kept, so they cannot be compared.
    if trust.decided.is_none() || has_flipped && shadow.results == 0 {
        trust.doubt = Some(Doubt::Diverged);
    }
    for measure in &mut judged {
        let Some(output) = trust.decided.as_ref().and_then(|run| measure.counterpart(shadow, run))
        else {
            measure.doubt = Some(Doubt::Diverged);
            continue;
        };
        let truth = high_precision(&mut runs.context(), output)?;
        trust.changes_floats |= !measure.error(floats(&truth), Scale::Whole, |_| {}).is_tolerable();
        measure.set_truth(truth);
    }
    if let Some(decided) = &trust.decided {
        trust.changes_integers = shadow.integer_results().any(|at| {
            let real = &shadow.outputs[at].value;
            shadow.counterpart(at, decided).is_none_or(|other| !real.bits().eq(other.bits()))
        });
    }
    Ok((judged, trust))
}

fn ops_where(shadow: &Shadow, test: impl Fn(&Record) -> bool) -> FxHashSet<Origin> {
    shadow.records.iter().filter(|(_, record)| test(record)).map(|(&origin, _)| origin).collect()
}

/// Perturbs the ops in which f64 lost an operand's digits, to see whether an output needs them.
async fn check_width(runs: &Runs, shadow: &Shadow, measures: &mut [Measure]) -> Result<()> {
    let overflows = shadow.records.values().any(|record| {
        record.event(Cause::Overflow).is_some_and(|event| !event.shadow_value.is_finite())
    });
    for measure in measures.iter_mut().filter(|_| overflows) {
        if floats(&measure.truth).iter().any(|value| !value.is_finite()) {
            measure.doubt = Some(Doubt::NarrowShadow);
        }
    }
    let ops = ops_where(shadow, |record| record.shadow_absorbs);
    if ops.is_empty() {
        return Ok(());
    }
    let moves = |measure: &Measure, values: &Tensor| {
        !measure.error(floats(values), Scale::Whole, |_| {}).is_tolerable()
    };
    let noise = Noise { seed: 0, target: Perturbed::Shadows(ops) };
    probe(runs, shadow, measures, &noise, Doubt::NarrowShadow, moves).await
}

/// Perturbs the values that were rounded to whole numbers, to see which outputs they feed. An
/// integer that is only used as an index feeds none.
async fn check_quantization(runs: &Runs, shadow: &Shadow, measures: &mut [Measure]) -> Result<()> {
    let rounds = ops_where(shadow, |record| record.drops_fraction);
    let mut losses = shadow.records.values().filter_map(|record| record.integers.as_ref());
    let conversions = losses.any(|loss| loss.error() > 0.0 || !rounds.is_empty());
    if rounds.is_empty() && !conversions {
        return Ok(());
    }
    let noise = Noise { seed: 0, target: Perturbed::Steps { rounds, conversions } };
    let moves = |measure: &Measure, values: &Tensor| {
        floats(values).iter().zip(floats(&measure.truth)).any(|(value, truth)| {
            // An output such as `floor(x)` is the whole number itself, and is meant to be.
            let is_meant = !conversions && *value == noise.step(*truth);
            value != truth && !truth.is_nan() && !is_meant
        })
    };
    probe(runs, shadow, measures, &noise, Doubt::Quantized, moves).await
}

/// Runs with `noise`, and casts `doubt` on each output that this `moves`.
async fn probe(
    runs: &Runs,
    shadow: &Shadow,
    measures: &mut [Measure],
    noise: &Noise,
    doubt: Doubt,
    moves: impl Fn(&Measure, &Tensor) -> bool,
) -> Result<()> {
    if measures.is_empty() {
        return Ok(());
    }
    let noise = Some(noise.clone());
    let noisy = runs.shadow(Policy { noise, ..Policy::default() }, false).await?;
    for measure in measures {
        let Some(output) = measure.counterpart(shadow, &noisy) else { continue };
        if moves(measure, &high_precision(&mut runs.context(), output)?) {
            measure.doubt = Some(doubt);
        }
    }
    Ok(())
}
