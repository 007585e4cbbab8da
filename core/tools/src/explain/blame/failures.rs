//! Finds the first overflow and the first NaN that reach an output, however many there are.

use ulpwise_diag::Result;
use ulpwise_ir::OpId;
use ulpwise_shadow::{Cause, Event, Policy, Precision};

use super::{Blamed, Proof};
use crate::explain::measure::{Scale, floats};
use crate::explain::study::{self, Study, only, shortest_prefix};

/// How many of the ops that make NaNs are followed, each with a run of its own.
const MAX_FOLLOWED: usize = 32;

pub fn ops_with(study: &Study, cause: Cause, test: impl Fn(&Event) -> bool) -> Vec<OpId> {
    let ops = study.ops().into_iter().filter(|(_, record)| record.event(cause).is_some_and(&test));
    ops.map(|(op, _)| op).collect()
}

/// Finds the first overflow that spoils the outputs although every later op is exact.
pub async fn first_overflow(study: &Study<'_>) -> Result<Option<Blamed>> {
    let (ops, scale) = (ops_with(study, Cause::Overflow, |_| true), Scale::Whole);
    if study::error(study.measures, scale).is_tolerable() {
        return Ok(None);
    }
    // An attention mask overflows downward in every layer, and does no harm.
    let downward = ops_with(study, Cause::Overflow, |event| event.result == f64::NEG_INFINITY);
    let guess = 1 + ops.iter().position(|op| !downward.contains(op)).unwrap_or(0);
    let spoils = async |length: usize| {
        let as_run = only(&ops[..length], study.as_run().default);
        let (error, _) = study.error_under(as_run, scale).await?;
        // The same ops with only their rounding, which must not be taken for the overflow.
        let rounded = only(&ops[..length], study.unbounded());
        Ok(!error.is_tolerable() && study.error_under(rounded, scale).await?.0.restores(error))
    };
    let Some(length) = shortest_prefix(ops.len(), guess, spoils).await? else { return Ok(None) };
    let (op, kin) = (ops[length - 1], study.kin(ops[length - 1]));
    let repeats = ops.iter().copied().filter(|&other| other != op && study.kin(other) == kin);
    let blamed = Blamed::new(op, Cause::Overflow, scale, Proof::Flows);
    Ok(Some(Blamed { repeats: repeats.collect(), ..blamed }))
}

fn count_nans(values: &[f64]) -> usize {
    values.iter().filter(|value| value.is_nan()).count()
}

async fn nans_under(study: &Study<'_>, policy: Policy) -> Result<usize> {
    Ok(study.rerun(policy).await?.iter().flatten().map(|it| count_nans(floats(it))).sum())
}

/// If an output has a NaN even in high precision, finds the first op that produces it, or that
/// overflows so that a later op does.
pub async fn first_nan(study: &Study<'_>) -> Result<Option<Blamed>> {
    let count: usize = study.measures.iter().map(|it| count_nans(floats(&it.truth))).sum();
    if count == 0 {
        return Ok(None);
    }
    let (ops, causes): (Vec<OpId>, Vec<Cause>) = [Cause::Overflow, Cause::Invalid]
        .into_iter()
        .flat_map(|cause| {
            let ops = ops_with(study, cause, |event| !event.shadow_value.is_finite());
            ops.into_iter().map(move |op| (op, cause))
        })
        .unzip();
    let blame = |at: usize, proof| Some(Blamed::new(ops[at], causes[at], Scale::Whole, proof));
    let followed = 0..ops.len().min(MAX_FOLLOWED);
    for at in followed.clone() {
        if nans_under(study, only(&ops[at..=at], Precision::Defused)).await? < count {
            return Ok(blame(at, Proof::Defused));
        }
    }
    // Several ops spoil the same elements, so that leaving out any one of them changes nothing.
    let fewest = nans_under(study, only(&ops, Precision::Defused)).await?;
    for at in followed {
        let others = [&ops[..at], &ops[at + 1..]].concat();
        if nans_under(study, only(&others, Precision::Defused)).await? > fewest {
            return Ok(blame(at, Proof::Alone));
        }
    }
    Ok(None)
}

/// If only the real outputs have NaNs, finds the first op at which rounding errors turn into one.
pub async fn first_nan_from_rounding(study: &Study<'_>) -> Result<Option<Blamed>> {
    let truths: usize = study.measures.iter().map(|it| count_nans(floats(&it.truth))).sum();
    let reals: usize = study.measures.iter().map(|it| count_nans(floats(&it.real))).sum();
    if reals <= truths || study.what_if.is_some() {
        return Ok(None);
    }
    let ops = ops_with(study, Cause::Invalid, |_| true);
    let spoils = async |length: usize| {
        Ok(nans_under(study, only(&ops[..length], Precision::Real)).await? > truths)
    };
    let length = shortest_prefix(ops.len(), 1, spoils).await?;
    Ok(length
        .map(|length| Blamed::new(ops[length - 1], Cause::Invalid, Scale::Whole, Proof::Flows)))
}
