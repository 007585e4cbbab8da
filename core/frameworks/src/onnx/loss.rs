//! Losses.

use ulpwise_array::{Array, Result};

use ulpwise_op::{Family, family};

use super::{Node, operator};

const ATTRIBUTES: &[&str] = &["ignore_index", "reduction"];

pub fn ops() -> Family {
    family![
        /// The weighted, negated log-probability of each target class.
        operator("onnx.NegativeLogLikelihoodLoss", 3, ATTRIBUTES).in_f32().gives(|node| loss(node, &node.input(0)?)),
        /// `NegativeLogLikelihoodLoss` of a `LogSoftmax`, which it also gives.
        operator("onnx.SoftmaxCrossEntropyLoss", 3, ATTRIBUTES).in_f32().gives_all(|node| {
            let scores = node.input(0)?;
            let logarithms = scores.log_softmax(&[scores.axis(1)?]);
            Ok(vec![loss(node, &logarithms)?, logarithms])
        }),
    ]
}

fn loss(node: &Node, logarithms: &Array) -> Result<Array> {
    let (targets, ignored) = (node.input(1)?, node.optional_int("ignore_index")?);
    let [losses, weights] =
        logarithms.class_losses(logarithms.axis(1)?, &targets, node.optional(2)?, ignored)?;
    let total = |terms: &Array| terms.sum(&terms.axes_from(0), false);
    Ok(match node.choice("reduction", &["mean", "sum", "none"])? {
        "mean" => total(&losses) / total(&weights),
        "sum" => total(&losses),
        _ => losses,
    })
}
