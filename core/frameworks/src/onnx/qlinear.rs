//! The `QLinear` operators, whose inputs and outputs are all quantized.
//!
//! A quantized input is three in a row: the stored values, the scale and the zero point. Products
//! are summed exactly in i32, and then multiplied once, in f32, by the ratio of the scales.

use ulpwise_array::{Array, Result, concat, require};
use ulpwise_op::{Family, family};

use super::convolution::{self, with_bias};
use super::linear::matrix;
use super::node::ANY;
use super::quantize::{
    centered, integer_convolution, integer_product, per_row, store, sums_of, zero_point,
};
use super::{Node, operator, pool};

const POOL: &[&str] = &[
    "auto_pad",
    "ceil_mode",
    "channels_last",
    "count_include_pad",
    "kernel_shape",
    "pads",
    "strides",
];

type Function = fn(&Node, &Array) -> Result<Array>;

pub fn ops() -> Family {
    let unary = |name, attrs, function: Function| {
        operator(name, 5, attrs)
            .gives(move |node| output(node, &function(node, &real(node, 0)?)?, 3, 0))
    };
    family![
        /// A matrix product of quantized tensors.
        operator("onnx.QLinearMatMul", 8, &[]).gives(|node| {
            let ratio = per_row(scale(node, 1)?)? * scale(node, 4)? / scale(node, 6)?;
            requantize(node, &integer_product(node, [0, 2], [3, 5])?, &ratio, 7)
        }),
        /// A convolution of quantized tensors, with an i32 bias.
        operator("onnx.QLinearConv", 9, convolution::ATTRIBUTES).gives(|node| {
            let sums = with_bias(integer_convolution(node, [0, 2], [3, 5])?, node.optional(8)?)?;
            let ratio = scale(node, 1)? * scale(node, 4)?.along(1, &sums)? / scale(node, 6)?;
            requantize(node, &sums, &ratio, 7)
        }),
        /// onnxruntime's `Gemm` of quantized matrices, whose result is quantized if it has a scale.
        operator("onnx.QGemm", 9, &["alpha", "transA", "transB"]).gives(gemm),
        /// onnxruntime's sum of quantized tensors.
        operator("onnx.QLinearAdd", 8, &[]).gives(|node| output(node, &(real(node, 0)? + real(node, 3)?), 6, 0)),
        /// onnxruntime's elementwise product of quantized tensors.
        operator("onnx.QLinearMul", 8, &[]).gives(|node| output(node, &(real(node, 0)? * real(node, 3)?), 6, 0)),
        /// onnxruntime's `Where` of quantized tensors.
        operator("onnx.QLinearWhere", 9, &[])
            .gives(|node| output(node, &real(node, 1)?.or_else(&node.input(0)?, real(node, 4)?), 7, 1)),
        /// onnxruntime's `Concat` of quantized tensors.
        operator("onnx.QLinearConcat", ANY, &["axis"]).gives(|node| {
            let parts = (2..node.inputs.len()).step_by(3).map(|first| real(node, first));
            output(node, &concat(&parts.collect::<Result<Vec<_>>>()?, node.int("axis", 1)?)?, 0, 2)
        }),
        /// onnxruntime's `Sigmoid` of a quantized tensor.
        unary("onnx.QLinearSigmoid", &[], |_, x| Ok(x.sigmoid())),
        /// onnxruntime's `LeakyRelu` of a quantized tensor.
        unary("onnx.QLinearLeakyRelu", &["alpha"], |node, x| Ok(x.leaky_relu(node.float("alpha", 0.01)?))),
        /// onnxruntime's `Softmax` of a quantized tensor.
        unary("onnx.QLinearSoftmax", &["axis", "opset"], |node, x| {
            let axis = node.axis_of(x, -1)?;
            Ok(x.softmax(&if node.int("opset", 13)? < 13 { x.axes_from(axis) } else { vec![axis] }))
        }),
        /// onnxruntime's `AveragePool` of a quantized tensor.
        unary("onnx.QLinearAveragePool", POOL, |node, x| channels_first(node, x, pool::average)),
        /// onnxruntime's `GlobalAveragePool` of a quantized tensor.
        unary("onnx.QLinearGlobalAveragePool", &["channels_last"], |node, x| {
            channels_first(node, x, |_, x| Ok(x.mean(&x.axes_from(2), true)))
        }),
    ]
}

fn scale(node: &Node, number: usize) -> Result<Array> {
    let scale = node.input(number)?.widened();
    require!(scale.elem().float().is_some(), "needs floats as a scale, but got {scale}");
    if scale.count() == 1 { scale.reshape(&[]) } else { Ok(scale) }
}

/// The real values of the quantized input that starts at `first`.
fn real(node: &Node, first: usize) -> Result<Array> {
    let x = node.input(first)?;
    x.dequantize(
        &scale(node, first + 1)?.reshape(&[])?,
        &zero_point(node, first + 2, x.elem())?.reshape(&[])?,
    )
}

/// Quantizes by the scale and the zero point that start at `first`. If there is no zero point, the
/// result has the type of input `like`.
fn output(node: &Node, real: &Array, first: usize, like: usize) -> Result<Array> {
    let zero_point = zero_point(node, first + 1, node.raw(like)?.elem())?.reshape(&[])?;
    store(node, &(real / scale(node, first)?.reshape(&[])?), &zero_point)
}

fn requantize(node: &Node, sums: &Array, ratio: &Array, zero_point: usize) -> Result<Array> {
    let scaled = sums.cast(ratio.elem()) * ratio.broadcast_to(sums.shape())?;
    store(node, &scaled, &node.raw(zero_point)?.reshape(&[])?)
}

fn gemm(node: &Node) -> Result<Array> {
    let a = matrix(node, &centered(node, [0, 2], |zero| zero.reshape(&[]))?, "transA")?;
    let b = matrix(node, node.raw(3)?, "transB")?;
    let b = b.centered(&zero_point(node, 5, b.elem())?.broadcast_to(b.shape())?)?;
    let sums =
        node.optional(6)?.into_iter().fold(a.matmul_in(&b, sums_of(&a))?, |sums, bias| sums + bias);
    let ratio = scale(node, 1)? * node.float("alpha", 1.0)? * scale(node, 4)?;
    match node.optional(7)? {
        Some(_) => requantize(node, &sums, &(ratio / scale(node, 7)?), 8),
        None => Ok(sums.cast(ratio.elem()) * ratio),
    }
}

/// Applies a function of images whose channels come first to one whose channels may come last.
fn channels_first(node: &Node, x: &Array, function: Function) -> Result<Array> {
    x.require_rank_at_least(3)?;
    let channels = if node.flag("channels_last")? { x.rank() - 1 } else { 1 };
    Ok(function(node, &x.move_axis(channels, 1))?.move_axis(1, channels))
}
