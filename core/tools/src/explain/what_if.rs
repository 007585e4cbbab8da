//! Runs under other choices, to show what would help.

use rustc_hash::FxHashSet;
use ulpwise_diag::Result;
use ulpwise_num::Float;
use ulpwise_shadow::Record;
use ulpwise_tensor::Tensor;

use super::blame::{Blamed, sums_wide};
use super::choices::may_repeat;
use super::measure::{Error, Scale, distance, floats, widened};
use super::report::finite;
use super::study::{self, Study};
use super::wording::show_value;
use super::{Accuracy, Cause, Choices, Order, Runs, WhatIf};

/// Other summation orders are tried only for programs with at most this many additions.
const MAX_ADDITIONS: f64 = (1 << 19) as f64;

/// Each choice gets a row for at most this many outputs.
const MAX_OUTPUTS: usize = 4;

/// Runs the `written` program under each choice that may matter. The `chosen` ones come first.
pub async fn rows(
    study: &Study<'_>,
    written: &Runs,
    blamed: &[Blamed],
    chosen: &Choices,
) -> Result<Vec<WhatIf>> {
    let (runs, shadow, measures) = (written, study.shadow, study.judged);
    let (scale, cx) =
        (blamed.first().map_or(Scale::Whole, |blamed| blamed.scale), &mut runs.context());
    let mut rows = Vec::new();
    // The outputs, with the one that is furthest off first.
    let mut ranked: Vec<_> = (0..measures.len()).collect();
    ranked.sort_by(|&a, &b| measures[b].of(scale).worst.total_cmp(&measures[a].of(scale).worst));
    let others = variants(study, blamed).into_iter().filter(|choices| choices != chosen);
    for choices in std::iter::once(chosen.clone()).chain(others) {
        let Some(policy) = choices.policy(&runs.program.module)? else { continue };
        // With different rounding, the program may fail or not terminate. Such a choice is no
        // remedy.
        let rerun = if choices == *chosen { None } else { Some(runs.shadow(policy, false).await) };
        let Ok(other) = rerun.as_ref().map_or(Ok(shadow), Result::as_ref) else { continue };
        let values = measures.iter().map_while(|measure| measure.counterpart(shadow, other));
        let values: Vec<Tensor> = values.map(|value| widened(cx, value)).collect::<Result<_>>()?;
        if values.len() < measures.len() {
            continue;
        }
        let errors: Vec<Error> = measures
            .iter()
            .zip(&values)
            .map(|(measure, value)| measure.error(floats(value), scale, |_| {}))
            .collect();
        // Outputs that the choice leaves wrong come before those that it mends.
        let (wrong, right): (Vec<usize>, Vec<usize>) =
            ranked.iter().skip(1).partition(|&&output| !errors[output].is_tolerable());
        let mended = right.into_iter().filter(|&output| !measures[output].of(scale).is_tolerable());
        for output in
            ranked.first().copied().into_iter().chain(wrong).chain(mended).take(MAX_OUTPUTS)
        {
            let accuracy =
                Accuracy::of(!errors[output].is_tolerable(), measures[output].doubt.is_some());
            let relative_error = distance(floats(&values[output]), floats(&measures[output].truth));
            rows.push(WhatIf {
                label: choices.to_string(),
                choices: choices.clone(),
                output,
                value: show_value(floats(&values[output])[measures[output].of(scale).position]),
                ulps: finite(errors[output].ulps),
                relative_error: finite(relative_error),
                accuracy,
                is_accurate: accuracy == Accuracy::Accurate,
            });
        }
    }
    Ok(rows)
}

/// The choices that could matter to these findings.
fn variants(study: &Study, blamed: &[Blamed]) -> Vec<Choices> {
    let (runs, ops) = (study.runs, study.ops());
    let is_spread = blamed.is_empty() && !study::error(study.measures, Scale::Whole).is_tolerable();
    let remediable = blamed.iter().filter(|blamed| blamed.is_remediable());
    let remediable = FxHashSet::from_iter(remediable.flat_map(Blamed::ops));
    let matters = |op| is_spread || remediable.contains(&op);
    // Where the error is spread, the sums that are wider than the narrowest ops are not its cause.
    let narrowest = ops.iter().filter_map(|(_, record)| Some(record.format?.bits())).min();
    let is_narrow = |record: &Record| match is_spread {
        true => record.event(Cause::Absorption).map(|it| it.format.bits()) == narrowest,
        false => !sums_wide(record),
    };
    let wider = |formats: &mut dyn Iterator<Item = Float>| {
        let narrowest = formats.map(Float::bits).min().filter(|&bits| bits < 64)?;
        Some(if narrowest < 32 { Float::F32 } else { Float::F64 }.name().to_owned())
    };
    // A short sum inside a loop over tiles is part of one long sum, and can lose addends like one.
    let stalls = |op, record: &Record| {
        record.additions > 0.0
            && record.event(Cause::Absorption).is_some()
            && may_repeat(&runs.program.module, op)
    };
    let sums = || {
        ops.iter().filter(|(op, record)| {
            let loses_factors = record.cores.is_some_and(|cores| cores.reads_tf32());
            (record.is_sum() && !loses_factors || stalls(*op, record))
                && matters(*op)
                && is_narrow(record)
        })
    };
    // The short sums of fp8 keep about as many bits as f16.
    let format = |record: &Record| match record.cores {
        Some(cores) if cores.shortens_sums() => Some(Float::F16),
        _ => record.format,
    };
    let accumulator = wider(&mut sums().filter_map(|(_, record)| format(record)));
    let mut variants = Vec::from_iter(
        accumulator
            .is_some()
            .then(|| Choices { accumulator: accumulator.clone(), ..Choices::default() }),
    );
    let additions: f64 = ops.iter().map(|(_, record)| record.additions).sum();
    if sums().any(|(_, record)| record.is_sum() && record.additions > 0.0 && !record.keeps_order)
        && additions <= MAX_ADDITIONS
    {
        variants.extend(Order::COMMON.map(|order| Choices { order, ..Choices::default() }));
    }
    let formats =
        &mut ops.iter().filter(|(op, _)| matters(*op)).filter_map(|(_, record)| record.format);
    variants.extend(
        wider(formats).map(|name| Choices { element_type: Some(name), ..Choices::default() }),
    );
    variants
}
