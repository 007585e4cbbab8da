//! Runs under other choices: to show what would help, and to account for an observed output.

use ulpwise_diag::{Diagnostic, Result};
use ulpwise_ir::{Dim, Type};
use ulpwise_num::Float;
use ulpwise_shadow::Record;
use ulpwise_tensor::Tensor;
use ulpwise_values::{self as values, Input};

use super::blame::Blamed;
use super::choices::may_repeat;
use super::measure::{self, Error, Measure, Scale, floats, widened};
use super::report::finite;
use super::wording::{place, show_value};
use super::{Agreement, Cause, Choices, Explanation, Observed, Order, Runs, Shadow, WhatIf};

const ORDERS: [Order; 4] = [Order::Pairwise, Order::Lanes(8), Order::Lanes(16), Order::Lanes(32)];

/// Other orders are tried unasked only if the program makes no more additions than this.
const MOST_ADDITIONS: f64 = (1 << 19) as f64;

pub async fn report(
    runs: &Runs,
    shadow: &Shadow,
    measures: &[Measure],
    blamed: &[Blamed],
    observed: &[Input],
    explanation: &mut Explanation,
) -> Result<()> {
    let (scale, cx) =
        (blamed.first().map_or(Scale::Whole, |blamed| blamed.scale), &mut runs.context());
    let seen = read_observed(runs, shadow, measures, observed)?;
    let first_compared = measures.len() - seen.len();
    let compared = &measures[first_compared..];
    let mut agreement =
        is_same(compared.iter().map(|measure| &measure.real), &seen).then(|| Observed {
            kind: Agreement::Equal,
            message: "the observed output equals the reference result, bit for bit".into(),
        });
    let mut furthest = compared.iter().map(|measure| measure.whole.worst).fold(1.0, f64::max);
    let worst = measure::worst(measures, scale).map(|measure| measure.output);
    for choices in variants(runs, shadow, blamed, !observed.is_empty()) {
        let Some(policy) = choices.policy(&runs.program.module)? else { continue };
        // Under other numbers a program may fault or run on, and then that choice is no remedy.
        let Ok(other) = runs.shadow(policy, false).await else { continue };
        let values = measures.iter().map_while(|measure| measure.counterpart(shadow, &other));
        let values: Vec<Tensor> = values.map(|value| widened(cx, value)).collect::<Result<_>>()?;
        if values.len() < measures.len() {
            continue;
        }
        let errors: Vec<Error> = measures
            .iter()
            .zip(&values)
            .map(|(measure, value)| measure.error(floats(value), scale, |_| {}))
            .collect();
        let error = errors.iter().copied().fold(Error::default(), Error::merged);
        furthest =
            errors[first_compared..].iter().map(|error| error.worst).fold(furthest, f64::max);
        if agreement.is_none() && is_same(values[first_compared..].iter(), &seen) {
            let message =
                format!("the observed output is what this program gives {choices}, bit for bit");
            agreement = Some(Observed { kind: Agreement::Reproduced, message });
        }
        if let Some((measure, value)) =
            measures.iter().zip(&values).find(|(measure, _)| Some(measure.output) == worst)
        {
            let value = show_value(floats(value)[measure.of(scale).position]);
            let (label, is_accurate) = (choices.to_string(), error.is_tolerable());
            explanation.what_ifs.push(WhatIf {
                label,
                choices,
                value,
                ulps: finite(error.ulps),
                is_accurate,
            });
        }
    }
    explanation.observed =
        (!seen.is_empty()).then(|| agreement.unwrap_or_else(|| judge(compared, &seen, furthest)));
    Ok(())
}

/// Whether there are observed values, and each has the bits of its counterpart or is NaN with it.
fn is_same<'a>(values: impl Iterator<Item = &'a Tensor>, seen: &[Tensor]) -> bool {
    let same = |(a, b): (&f64, &f64)| a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan();
    !seen.is_empty()
        && values.zip(seen).all(|(value, seen)| floats(value).iter().zip(floats(seen)).all(same))
}

/// The observed values are those of the last float outputs.
fn read_observed(
    runs: &Runs,
    shadow: &Shadow,
    measures: &[Measure],
    observed: &[Input],
) -> Result<Vec<Tensor>> {
    let Some(first) = measures.len().checked_sub(observed.len()) else {
        let message = format!(
            "{} values were observed, but the program has {} float outputs",
            observed.len(),
            measures.len()
        );
        return Err(Diagnostic::usage(message));
    };
    let ty = |measure: &Measure| {
        let value = &shadow.outputs[measure.output].value;
        Type::tensor(&Dim::from_shape(value.shape()), value.elem().into())
    };
    let (types, cx): (Vec<Type>, _) =
        (measures[first..].iter().map(ty).collect(), &mut runs.context());
    values::arguments(observed, &types, runs.seed, cx)?
        .iter()
        .map(|value| widened(cx, value))
        .collect()
}

/// `furthest` is the worst error that any run had, as a multiple of the tolerance.
fn judge(compared: &[Measure], seen: &[Tensor], furthest: f64) -> Observed {
    let errors = compared
        .iter()
        .zip(seen)
        .map(|(measure, seen)| (measure, seen, measure.error(floats(seen), Scale::Whole, |_| {})));
    let worst = errors.max_by(|a, b| a.2.worst.total_cmp(&b.2.worst));
    match worst.filter(|(_, _, error)| error.worst > furthest) {
        None => Observed {
            kind: Agreement::Plausible,
            message: "no order or accumulator that was tried gives the observed output, \
                      but it is within what rounding does to this computation"
                .into(),
        },
        Some((measure, seen, error)) => {
            let [seen, truth] =
                [seen, &measure.truth].map(|values| show_value(floats(values)[error.position]));
            let at = place(&measure.element_at(error.position));
            let message = format!(
                "rounding does not explain the observed output: {at}it is {seen}, but {truth} in high \
                 precision, and no order or accumulator that was tried is that far off"
            );
            Observed { kind: Agreement::Unexplained, message }
        }
    }
}

/// The choices that could matter to these findings, or all of them for an observed output.
fn variants(runs: &Runs, shadow: &Shadow, blamed: &[Blamed], is_thorough: bool) -> Vec<Choices> {
    let ops = shadow.ops(runs);
    let matters =
        |op| is_thorough || blamed.iter().any(|blamed| blamed.op == op && blamed.is_remediable());
    let wider = |formats: &mut dyn Iterator<Item = Float>| {
        let narrowest = formats.map(Float::bits).min().filter(|&bits| bits < 64)?;
        Some(if narrowest < 32 { Float::F32 } else { Float::F64 }.name().to_owned())
    };
    // A loop over tiles makes one long sum of many short ones.
    let stalls = |op, record: &Record| {
        record.additions > 0.0
            && record.event(Cause::Absorption).is_some()
            && may_repeat(&runs.program.module, op)
    };
    let sums = || {
        ops.iter().filter(|(op, record)| (record.is_sum() || stalls(*op, record)) && matters(*op))
    };
    let accumulator = wider(&mut sums().filter_map(|(_, record)| record.format));
    let mut variants = Vec::from_iter(
        accumulator
            .is_some()
            .then(|| Choices { accumulator: accumulator.clone(), ..Choices::default() }),
    );
    let additions: f64 = ops.iter().map(|(_, record)| record.additions).sum();
    if sums().any(|(_, record)| record.is_sum() && record.additions > 0.0 && !record.keeps_order)
        && (is_thorough || additions <= MOST_ADDITIONS)
    {
        variants.extend(ORDERS.map(|order| Choices { order, ..Choices::default() }));
        if is_thorough && accumulator.is_some() {
            variants.extend(ORDERS.map(|order| Choices {
                order,
                accumulator: accumulator.clone(),
                element_type: None,
            }));
        }
    }
    let formats =
        &mut ops.iter().filter(|(op, _)| matters(*op)).filter_map(|(_, record)| record.format);
    variants.extend(
        wider(formats).map(|name| Choices { element_type: Some(name), ..Choices::default() }),
    );
    variants
}
