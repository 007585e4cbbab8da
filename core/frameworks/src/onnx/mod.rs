//! ONNX's operators, in both of their spellings:
//!
//! ```text
//! "onnx.Softmax"(%x) {axis = 1 : si64}                            onnx-mlir
//! torch.operator "onnx.Softmax"(%x) {torch.onnx.axis = 1 : si64}  torch-mlir and IREE
//! ```
//!
//! Both are read as the op `onnx.Softmax`. Its one definition is a function of a [`Node`], which
//! hides the spelling and knows the opset. `activation.rs` has short examples.

mod activation;
mod attention;
mod attributes;
mod cast;
mod constant;
mod control;
mod convolution;
mod detection;
mod elementwise;
mod index;
mod layout;
mod linear;
mod loss;
mod node;
mod normalization;
mod pool;
mod qlinear;
mod quantize;
mod random;
mod recurrent;
mod reduce;
mod resize;
mod sample;
mod search;
mod sequence;
mod signal;
mod slice;

use ulpwise_op::{Dialect, Family};

use node::{Node, operator};

/// Nothing is folded, since the two spellings have different constants.
pub const DIALECT: Dialect = Dialect { names: &["onnx"], families: &[ops], constant: |_, _| None };

const FAMILIES: &[fn() -> Family] = &[
    activation::ops,
    attention::ops,
    cast::ops,
    constant::ops,
    control::ops,
    convolution::ops,
    detection::ops,
    elementwise::unary_ops,
    elementwise::ops,
    index::ops,
    layout::ops,
    linear::ops,
    loss::ops,
    normalization::ops,
    pool::ops,
    qlinear::ops,
    quantize::ops,
    random::ops,
    recurrent::ops,
    reduce::ops,
    resize::ops,
    sample::ops,
    search::ops,
    sequence::ops,
    signal::ops,
    slice::ops,
];

/// onnx-mlir's names for the operators of earlier opsets.
const VERSIONED: &str = "onnx.ClipV6 onnx.ClipV11 onnx.ClipV12 onnx.DFTV17 onnx.GridSampleV16 \
    onnx.GroupNormalizationV18 onnx.PadV2 onnx.PadV11 onnx.PadV13 onnx.PadV18 onnx.ReduceL1V13 \
    onnx.ReduceL2V13 onnx.ReduceLogSumV13 onnx.ReduceLogSumExpV13 onnx.ReduceMaxV13 \
    onnx.ReduceMaxV18 onnx.ReduceMeanV13 onnx.ReduceMinV13 onnx.ReduceMinV18 onnx.ReduceProdV13 \
    onnx.ReduceSumV11 onnx.ReduceSumSquareV13 onnx.ResizeV10 onnx.ResizeV11 onnx.ResizeV13 \
    onnx.ResizeV18 onnx.SoftmaxV11 onnx.SplitV11 onnx.SplitV13 onnx.SqueezeV11 onnx.UnsqueezeV11 \
    onnx.UpsampleV7";

/// The operator and the opset in a name such as `onnx.ClipV11`.
fn version(name: &str) -> Option<(&str, i64)> {
    let (operator, opset) = name.rsplit_once('V')?;
    Some((operator, opset.parse().ok()?))
}

fn ops() -> Family {
    let mut family = Family::join(FAMILIES, |def| def);
    for name in VERSIONED.split(' ') {
        let (operator, opset) = version(name).expect("each name ends in an opset");
        let def = family.get(operator).expect("the operator is defined").named(name);
        family.push(format!("`{operator}` as opset {opset} defines it.").leak(), def);
    }
    family
}
