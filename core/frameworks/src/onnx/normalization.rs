//! Normalizations.

use ulpwise_array::{Array, Pool, Result};
use ulpwise_kernel::{Padding, Window};
use ulpwise_num::Elem;
use ulpwise_op::{Family, family};

use super::{Node, operator};

const BATCH: &[&str] = &["epsilon", "momentum", "training_mode", "spatial", "is_test"];
const LAYER: &[&str] = &["axis", "epsilon", "stash_type"];

/// Whether a layer's mean is taken off, or it is only divided by its root mean square.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Centered,
    Rms,
}

pub fn ops() -> Family {
    let layer = |name, inputs, kind| {
        operator(name, inputs, LAYER).in_f32().gives_all(move |node| layer(node, kind))
    };
    let skip = |name, inputs, kind| {
        operator(name, inputs, &["epsilon"]).in_f32().gives_all(move |node| skip(node, kind))
    };
    family![
        /// Normalizes each channel by given statistics, or in training by those of the batch.
        operator("onnx.BatchNormalization", 5, BATCH).in_f32().gives_all(batch),
        /// onnx-mlir's `BatchNormalization` by given statistics.
        operator("onnx.BatchNormalizationInferenceMode", 5, BATCH).in_f32().gives_all(batch),
        /// Normalizes each channel of each image.
        operator("onnx.InstanceNormalization", 3, &["epsilon"]).in_f32().gives(|node| {
            let x = node.input(0)?;
            x.require_rank_at_least(2)?;
            per_channel(node, &x.standardize(&x.moments(&x.axes_from(2)), epsilon(node)?))
        }),
        /// Normalizes each group of channels of each image.
        operator("onnx.GroupNormalization", 3, &["epsilon", "num_groups", "stash_type"]).in_f32().gives(group),
        /// Normalizes over the last axes, and also gives the mean and the inverse deviation.
        layer("onnx.LayerNormalization", 3, Kind::Centered),
        /// Divides by the root mean square over the last axes, and scales.
        layer("onnx.RMSNormalization", 2, Kind::Rms),
        /// onnxruntime's `RMSNormalization`.
        layer("onnx.SimplifiedLayerNormalization", 2, Kind::Rms),
        /// onnx-mlir's `RMSNormalization`, which also adds a bias.
        layer("onnx.RMSLayerNormalization", 3, Kind::Rms),
        /// onnxruntime's `LayerNormalization` of the sum of a tensor, a residual and a bias.
        skip("onnx.SkipLayerNormalization", 5, Kind::Centered),
        /// onnxruntime's `RMSNormalization` of the sum of a tensor, a residual and a bias.
        skip("onnx.SkipSimplifiedLayerNormalization", 4, Kind::Rms),
        /// Gives some axes the mean 0 and the deviation 1.
        operator("onnx.MeanVarianceNormalization", 1, &["axes", "epsilon"]).in_f32().gives(|node| {
            let x = node.input(0)?;
            let [mean, variance] = x.moments(&x.axes(&node.ints("axes")?.unwrap_or(vec![0, 2, 3]))?);
            Ok((x - mean) / (variance.sqrt() + node.float("epsilon", 1e-9)?))
        }),
        /// Divides by the p-norm along an axis.
        operator("onnx.LpNormalization", 1, &["axis", "p"]).in_f32().gives(|node| {
            let x = node.input(0)?;
            let norms = x.norm_by(node.float("p", 2.0)?, |terms| Ok(terms.sum(&[node.axis_of(&x, -1)?], true)))?;
            Ok((x / &norms).or_else(&!norms.equal(0), 0))
        }),
        /// Local response normalization, which divides by the energy of neighbouring channels.
        operator("onnx.LRN", 1, &["alpha", "beta", "bias", "size"]).in_f32().gives(local_response),
    ]
}

fn epsilon(node: &Node) -> Result<f64> {
    node.float("epsilon", 1e-5)
}

/// The first input in the type that its statistics are computed in. The default type, f32, does not
/// narrow an f64.
fn stashed(node: &Node) -> Result<Array> {
    let x = node.input(0)?;
    Ok(node
        .elem("stash_type")?
        .filter(|&elem| elem != Elem::F32)
        .map_or(x.clone(), |elem| x.cast(elem)))
}

/// An input that has a number for each channel of `x`, or in early opsets for each activation.
fn channel_input(node: &Node, number: usize, x: &Array) -> Result<Array> {
    let values = node.input(number)?.cast(x.elem());
    if values.rank() > 1 { Ok(values) } else { values.along(usize::from(x.rank() > 1), x) }
}

/// Applies the scale and the bias, which are inputs 1 and 2.
fn per_channel(node: &Node, x: &Array) -> Result<Array> {
    Ok(x * channel_input(node, 1, x)? + channel_input(node, 2, x)?)
}

fn batch(node: &Node) -> Result<Vec<Array>> {
    let x = node.input(0)?;
    x.require_rank_at_least(1)?;
    let given = [channel_input(node, 3, &x)?, channel_input(node, 4, &x)?];
    // Before opset 14, an op was in training if it had more than one output.
    if !node.flag("training_mode")? && !node.wants(1) {
        return Ok(vec![per_channel(node, &x.standardize(&given, epsilon(node)?))?]);
    }
    let moments = x.moments(&Vec::from_iter((0..x.rank()).filter(|&axis| axis != 1)));
    let mut outputs = vec![per_channel(node, &x.standardize(&moments, epsilon(node)?))?];
    let momentum = node.float("momentum", 0.9)?;
    for (old, new) in given.iter().zip(&moments) {
        outputs
            .push((old * momentum + new * (1.0 - momentum)).ravel()?.cast(node.input(3)?.elem()));
    }
    Ok(outputs)
}

fn group(node: &Node) -> Result<Array> {
    let (x, elem) = (stashed(node)?, node.input(0)?.elem());
    x.require_rank_at_least(2)?;
    let groups = x.split_axis(1, node.count("num_groups", None)?)?;
    let normal =
        groups.standardize(&groups.moments(&groups.axes_from(2)), epsilon(node)?).cast(elem);
    // Before opset 21, the scale and the bias were for each group.
    match node.opset < 21 && node.raw(1)?.count() == groups.size(1) {
        true => per_channel(node, &normal)?.reshape(x.shape()),
        false => per_channel(node, &normal.reshape(x.shape())?),
    }
}

/// `x` normalized over the axes from `first` on, its mean, and the inverse of its deviation.
fn normalize(x: &Array, first: usize, kind: Kind, epsilon: f64) -> [Array; 3] {
    let axes = x.axes_from(first);
    let [mean, variance] = match kind {
        Kind::Centered => x.moments(&axes),
        Kind::Rms => [x.canvas().int(x.elem(), 0), x.square().mean(&axes, true)],
    };
    let deviation = (variance + epsilon).sqrt();
    [(x - &mean) / &deviation, mean, 1.0 / deviation]
}

/// `normal * scale + bias`, in the type of the scale.
fn rescale(normal: &Array, scale: Array, bias: Option<Array>) -> Result<Array> {
    let scaled = normal.cast(scale.elem()) * scale.broadcast_to(normal.shape())?;
    let Some(bias) = bias else { return Ok(scaled) };
    Ok(scaled + bias.broadcast_to(normal.shape())?)
}

fn layer(node: &Node, kind: Kind) -> Result<Vec<Array>> {
    let x = stashed(node)?;
    let [normal, mean, inverse] = normalize(&x, node.axis_of(&x, -1)?, kind, epsilon(node)?);
    let mut outputs = vec![rescale(&normal, node.input(1)?, node.optional(2)?)?];
    for statistic in (kind == Kind::Centered).then_some(mean).into_iter().chain([inverse]) {
        outputs.push(statistic.cast(node.declared_elem(outputs.len()).unwrap_or(Elem::F32)));
    }
    Ok(outputs)
}

fn skip(node: &Node, kind: Kind) -> Result<Vec<Array>> {
    let (bias, shift) = match kind {
        Kind::Centered => (node.optional(4)?, node.optional(3)?),
        Kind::Rms => (node.optional(3)?, None),
    };
    let sum = bias.into_iter().fold(node.input(0)? + node.input(1)?, |sum, bias| sum + bias);
    let [normal, mean, inverse] =
        normalize(&sum, sum.axis(-1)?, kind, node.float("epsilon", 1e-12)?);
    Ok(vec![
        rescale(&normal, node.input(2)?, shift)?,
        mean.broadcast_to(inverse.shape())?,
        inverse,
        sum,
    ])
}

fn local_response(node: &Node) -> Result<Array> {
    let (x, size) = (node.input(0)?, node.count("size", None)?);
    x.require_rank_at_least(2)?;
    let padding = Padding { low: (size as i64 - 1) / 2, high: size as i64 / 2, interior: 0 };
    let (last, pool) = (
        x.rank() - 1,
        Pool { windows: vec![Window { padding, ..Window::new(size) }], ceil_mode: false },
    );
    let energy = x.square().move_axis(1, last).sum_pool(&pool)?.move_axis(last, 1);
    let base = energy * (node.float("alpha", 1e-4)? / size as f64) + node.float("bias", 1.0)?;
    Ok(x / base.pow(node.float("beta", 0.75)?))
}
