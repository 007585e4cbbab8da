//! Recognizes a classifier's output, and counts the rows whose top class rounding changes.

use ulpwise_ir::{OpId, ValueId};
use ulpwise_num::Scalar;

use super::TopClass;
use super::flow::Flow;
use super::measure::{Measure, floats};
use super::study::Study;

/// How many casts, reshapes and biases may lie between the last contraction and the output.
const MAX_STEPS: usize = 8;

/// `None` unless the output holds probabilities, or is a network's last linear layer.
pub fn top_class(study: &Study, flow: &Flow, measure: &Measure) -> Option<TopClass> {
    let classes = *measure.truth.shape().last()? as usize;
    if classes < 2 || measure.truth.elem().is_complex() {
        return None;
    }
    let [real, truth] = [&measure.real, &measure.truth].map(|it| floats(it).chunks(classes));
    if !truth.clone().all(is_distribution) && !is_last_linear_layer(study, flow, measure) {
        return None;
    }
    // Narrow floats tie often. As with `argmax`, the first of them counts.
    let top = |row: &[f64]| (0..classes).rev().max_by(|&a, &b| row[a].total_cmp(&row[b]));
    let is_changed = |(real, truth): &(&[f64], &[f64])| {
        top(real).map(|at| truth[at].to_bits()) != top(truth).map(|at| truth[at].to_bits())
    };
    Some(TopClass { rows: truth.len(), changed: real.zip(truth).filter(is_changed).count() })
}

/// Whether a row holds probabilities or their logarithms.
fn is_distribution(row: &[f64]) -> bool {
    let is_one = |sum: f64| (sum - 1.0).abs() < 1e-6;
    row.iter().all(|&it| it >= 0.0) && is_one(row.iter().sum())
        || row.iter().all(|&it| it <= 0.0) && is_one(row.iter().copied().map(libm::exp).sum())
}

/// Whether the output is a matrix product, perhaps plus a bias, in a program with other such.
fn is_last_linear_layer(study: &Study, flow: &Flow, measure: &Measure) -> bool {
    let (module, shown) = (study.module(), &study.shadow.outputs);
    let is_product = |op: OpId| {
        ["dot", "matmul", "conv2d", "convolution"].iter().any(|it| module[op].name.contains(it))
    };
    let result = (measure.output + study.shadow.results).checked_sub(shown.len());
    let returned = result.and_then(|at| module[shown[measure.output].op].operands.get(at).copied());
    let source = |&value: &ValueId| {
        let op = module.defining_op(value).filter(|&op| !is_product(op))?;
        let is_bias = |value| {
            let ops = module.defining_op(value).map(|op| &module[op]);
            ops.is_none_or(|op| op.operands.is_empty() || op.name.contains("broadcast"))
        };
        match module[op].operands[..] {
            [only] if !flow.applies(op, |op| !matches!(op, Scalar::Convert(_))) => Some(only),
            [sums, bias] | [bias, sums]
                if is_bias(bias) && flow.applies(op, |op| op == Scalar::Add) =>
            {
                Some(sums)
            }
            [data, _] if module[op].name.contains("reshape") => Some(data),
            _ => None,
        }
    };
    let last = std::iter::successors(returned, source).take(MAX_STEPS).last();
    last.and_then(|value| module.defining_op(value)).is_some_and(is_product)
        && module.all_ops().filter(|&op| is_product(op)).count() > 1
}
