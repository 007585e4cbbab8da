//! Finds the exact answer, in shadow values that are as wide as the program needs.
//!
//! f64 is quick, and is enough for nearly every program in narrower types. If the program has f64
//! ops, or loses digits that an output needs even in f64, it is run with wider and wider numbers
//! until their error bounds show that the outputs have converged.

use ulpwise_diag::Result;
use ulpwise_shadow::{Cause, MAX_WORK, Noise, Perturbed, Policy};

use super::measure::{self, Measure, Scale, floats, high_precision};
use super::trust::Doubt;
use super::{Runs, Shadow, room};

/// The widths to try. The last holds the sum of the largest and the smallest f64.
const WIDTHS: [u32; 3] = [128, 512, 2304];

/// Returns the runs at the width that the program needs, the first of them, and its measures. If no
/// width that can be afforded will do, the measures have a doubt.
pub async fn find(runs: &Runs) -> Result<(Runs, Shadow, Vec<Measure>)> {
    let shadow = runs.shadow(Policy::default(), true).await?;
    let mut measures = measured(runs, &shadow).await?;
    if shadow.has_f64_ops() {
        measures.iter_mut().for_each(|measure| measure.doubt = Some(Doubt::F64Ops));
    } else {
        doubt_width(runs, &shadow, &mut measures).await?;
    }
    let decides_in_f64 = measures.is_empty() && shadow.has_f64_ops();
    let is_needed = decides_in_f64 || measures.iter().any(|measure| measure.doubt.is_some());
    for width in WIDTHS.into_iter().filter(|_| is_needed && shadow.hazards.work <= MAX_WORK) {
        let wide = Runs { width: Some(width), ..runs.clone() };
        match wide.shadow(Policy::default(), true).await {
            Ok(shadow) if shadow.hazards.has_given_up => break,
            Ok(shadow) if shadow.has_converged && !shadow.hazards.is_undecided => {
                let measures = measured(&wide, &shadow).await?;
                return Ok((wide, shadow, measures));
            }
            Ok(_) => {}
            Err(_) => break,
        }
    }
    Ok((runs.clone(), shadow, measures))
}

async fn measured(runs: &Runs, shadow: &Shadow) -> Result<Vec<Measure>> {
    let mut measures = measure::all(shadow, &mut runs.context())?;
    room::estimate_terms(runs, shadow, &mut measures).await?;
    Ok(measures)
}

/// Perturbs the ops in which f64 lost an operand's digits, to see whether an output needs them.
async fn doubt_width(runs: &Runs, shadow: &Shadow, measures: &mut [Measure]) -> Result<()> {
    let overflows = shadow.records.values().any(|record| {
        record.event(Cause::Overflow).is_some_and(|event| !event.shadow_value.is_finite())
    });
    for measure in measures.iter_mut().filter(|_| overflows) {
        if floats(&measure.truth).iter().any(|value| !value.is_finite()) {
            measure.doubt = Some(Doubt::NarrowShadow);
        }
    }
    let absorbing = shadow.records.iter().filter(|(_, record)| record.shadow_absorbs);
    let ops = rustc_hash::FxHashSet::from_iter(absorbing.map(|(&origin, _)| origin));
    if ops.is_empty() || measures.is_empty() {
        return Ok(());
    }
    let noise = Some(Noise { seed: 0, target: Perturbed::Shadows(ops) });
    let noisy = runs.shadow(Policy { noise, ..Policy::default() }, false).await?;
    for measure in measures {
        let Some(output) = measure.counterpart(shadow, &noisy) else { continue };
        let values = high_precision(&mut runs.context(), output)?;
        if !measure.error(floats(&values), Scale::Whole, |_| {}).is_tolerable() {
            measure.doubt = Some(Doubt::NarrowShadow);
        }
    }
    Ok(())
}
