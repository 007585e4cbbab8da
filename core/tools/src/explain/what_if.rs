//! Runs under other choices: to show what would help, and to account for an observed output.

use std::ops::RangeInclusive;

use ulpwise_diag::{Diagnostic, Result, counted};
use ulpwise_ir::{Dim, Type};
use ulpwise_num::{Elem, Float, Tolerance};
use ulpwise_shadow::Record;
use ulpwise_tensor::Tensor;
use ulpwise_values::{self as values, Input};

use super::blame::Blamed;
use super::choices::may_repeat;
use super::measure::{Error, Measure, Scale, floats, widened};
use super::report::finite;
use super::wording::{place, show_value};
use super::{Agreement, Cause, Choices, Explanation, Observed, Order, Runs, Shadow, WhatIf};
use crate::summary::listed;

const ORDERS: [Order; 4] = [Order::Pairwise, Order::Lanes(8), Order::Lanes(16), Order::Lanes(32)];

/// Without an observed output, other summation orders are tried only for programs with at most this
/// many additions.
const MAX_ADDITIONS: f64 = (1 << 19) as f64;

/// Each choice gets a row for at most this many outputs.
const MAX_OUTPUTS: usize = 4;

/// What the user's compiler gave for one output.
struct Seen {
    /// The output's position among the measures.
    output: usize,
    values: Tensor,
    /// What each value may have been before it was printed: see [`values::printed_ranges`].
    ranges: Vec<Option<RangeInclusive<f64>>>,
}

impl Seen {
    /// The values that are nearest to `targets`, among those that the printed digits allow.
    fn nearest_to(&self, targets: &Tensor) -> Vec<f64> {
        // One number may fill a whole tensor, so the ranges repeat.
        let mut ranges = self.ranges.iter().cycle();
        let nearest = |(&value, &target): (&f64, &f64)| match ranges.next() {
            Some(Some(range)) if !target.is_nan() => {
                target.clamp(range.start().min(value), range.end().max(value))
            }
            _ => value,
        };
        floats(&self.values).iter().zip(floats(targets)).map(nearest).collect()
    }
}

pub fn is_given(observed: &Input) -> bool {
    !observed.spec.trim().is_empty()
}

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
    let mut agreement = is_same(|output| &measures[output].real, &seen).then(|| Observed {
        kind: Agreement::Equal,
        message: "the observed output equals the reference result, bit for bit".into(),
    });
    // Equal digits say less than equal bits, so this verdict is used only if no run has the bits.
    let mut same_digits = has_same_digits(|output| &measures[output].real, &seen)
        .then(|| agrees_in_digits("the reference result"));
    let mut furthest = seen.iter().map(|it| measures[it.output].whole.worst).fold(1.0, f64::max);
    // The outputs, with the one that is furthest off first.
    let mut ranked: Vec<_> = (0..measures.len()).collect();
    ranked.sort_by(|&a, &b| measures[b].of(scale).worst.total_cmp(&measures[a].of(scale).worst));
    for choices in variants(runs, shadow, blamed, !seen.is_empty()) {
        let Some(policy) = choices.policy(&runs.program.module)? else { continue };
        // With different rounding, the program may fail or not terminate. Such a choice is no
        // remedy.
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
        furthest = seen.iter().map(|it| errors[it.output].worst).fold(furthest, f64::max);
        if agreement.is_none() && is_same(|output| &values[output], &seen) {
            let message =
                format!("the observed output is what this program gives {choices}, bit for bit");
            agreement = Some(Observed { kind: Agreement::Reproduced, message });
        }
        if same_digits.is_none() && has_same_digits(|output| &values[output], &seen) {
            same_digits = Some(agrees_in_digits(&format!("what this program gives {choices}")));
        }
        // Outputs that the choice leaves wrong come before those that it mends.
        let (wrong, right): (Vec<usize>, Vec<usize>) =
            ranked.iter().skip(1).partition(|&&output| !errors[output].is_tolerable());
        let mended = right.into_iter().filter(|&output| !measures[output].of(scale).is_tolerable());
        for output in
            ranked.first().copied().into_iter().chain(wrong).chain(mended).take(MAX_OUTPUTS)
        {
            explanation.what_ifs.push(WhatIf {
                label: choices.to_string(),
                choices: choices.clone(),
                output,
                value: show_value(floats(&values[output])[measures[output].of(scale).position]),
                ulps: finite(errors[output].ulps),
                is_accurate: errors[output].is_tolerable(),
            });
        }
    }
    if !seen.is_empty() {
        let mut observed =
            agreement.or(same_digits).unwrap_or_else(|| judge(measures, &seen, furthest));
        if measures.len() > 1 {
            let labels = seen.iter().map(|it| explanation.outputs[it.output].label.clone());
            observed.message = format!("for {}, {}", listed(labels), observed.message);
        }
        explanation.observed = Some(observed);
    }
    Ok(())
}

/// Whether there are observed values, and each has the bits of its output or is NaN with it.
fn is_same<'a>(output: impl Fn(usize) -> &'a Tensor, seen: &[Seen]) -> bool {
    !seen.is_empty() && seen.iter().all(|it| has_bits(output(it.output), floats(&it.values)))
}

/// Whether each output could have been printed as its observed values.
fn has_same_digits<'a>(output: impl Fn(usize) -> &'a Tensor, seen: &[Seen]) -> bool {
    seen.iter().all(|it| has_bits(output(it.output), &it.nearest_to(output(it.output))))
}

fn has_bits(output: &Tensor, values: &[f64]) -> bool {
    floats(output)
        .iter()
        .zip(values)
        .all(|(a, b)| Tolerance::Bits.accepts(Elem::F64, a.to_bits().into(), b.to_bits().into()))
}

fn agrees_in_digits(result: &str) -> Observed {
    let message = format!(
        "the observed output agrees in every digit that it shows with {result}, but it shows too \
         few to compare the bits"
    );
    Observed { kind: Agreement::Plausible, message }
}

/// The observed values are those of the last float outputs. A blank one is skipped.
fn read_observed(
    runs: &Runs,
    shadow: &Shadow,
    measures: &[Measure],
    observed: &[Input],
) -> Result<Vec<Seen>> {
    let observed = &observed[observed.iter().position(is_given).unwrap_or(observed.len())..];
    let Some(first) = measures.len().checked_sub(observed.len()) else {
        let message = format!(
            "{} values were observed, but the program has {}",
            observed.len(),
            counted(measures.len(), "float output")
        );
        return Err(Diagnostic::usage(message));
    };
    let (outputs, inputs): (Vec<usize>, Vec<Input>) =
        (first..).zip(observed.iter().cloned()).filter(|(_, input)| is_given(input)).unzip();
    let ty = |&output: &usize| {
        let value = &shadow.outputs[measures[output].output].value;
        Type::tensor(&Dim::from_shape(value.shape()), value.elem().into())
    };
    let (types, cx): (Vec<Type>, _) = (outputs.iter().map(ty).collect(), &mut runs.context());
    let read = values::arguments(&inputs, &types, runs.seed, cx)?;
    let ranges = inputs.iter().zip(&types).map(|(input, ty)| values::printed_ranges(input, ty));
    let seen = |((output, value), ranges)| Ok(Seen { output, values: widened(cx, value)?, ranges });
    outputs.into_iter().zip(&read).zip(ranges).map(seen).collect()
}

/// `furthest` is the worst error that any run had, as a multiple of the tolerance.
fn judge(measures: &[Measure], seen: &[Seen], furthest: f64) -> Observed {
    let errors = seen.iter().map(|it| {
        let measure = &measures[it.output];
        (measure, &it.values, measure.error(&it.nearest_to(&measure.truth), Scale::Whole, |_| {}))
    });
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
    // A short sum inside a loop over tiles is part of one long sum, and can lose addends like one.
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
        && (is_thorough || additions <= MAX_ADDITIONS)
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
