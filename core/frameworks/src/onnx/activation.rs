//! Activation functions.

use ulpwise_array::{Array, Result};
use ulpwise_num::Function;
use ulpwise_op::{Family, family};

use super::node::as_real;
use super::{Node, operator};

type Activation = fn(&Node, &Array) -> Result<Array>;

pub fn ops() -> Family {
    let activation = |name, inputs, attrs, function: Activation| {
        operator(name, inputs, attrs).in_f32().gives(move |node| function(node, &node.input(0)?))
    };
    family![
        /// Zero in place of each negative element.
        operator("onnx.Relu", 1, &[]).gives(|node| Ok(node.input(0)?.relu())),
        /// Multiplies the negative elements by `alpha`.
        activation("onnx.LeakyRelu", 1, &["alpha"], |node, x| Ok(x.leaky_relu(node.float("alpha", 0.01)?))),
        /// Multiplies the negative elements by a tensor of slopes.
        activation("onnx.PRelu", 2, &[], |node, x| Ok(x.leaky_relu(node.input(1)?.broadcast_to(x.shape())?))),
        /// Zero in place of each element that is not above `alpha`.
        activation("onnx.ThresholdedRelu", 1, &["alpha"], |node, x| {
            Ok(x.or_else(&x.greater(node.float("alpha", 1.0)?), 0))
        }),
        /// `alpha * (exp(x) - 1)` for the negative elements.
        activation("onnx.Elu", 1, &["alpha"], |node, x| Ok(x.elu(node.float("alpha", 1.0)?))),
        /// `gamma` times `Elu`.
        activation("onnx.Selu", 1, &["alpha", "gamma"], |node, x| {
            Ok(x.elu(node.float("alpha", 1.673_263_2)?) * node.float("gamma", 1.050_701)?)
        }),
        /// `alpha * (exp(x / alpha) - 1)` for the negative elements.
        activation("onnx.Celu", 1, &["alpha"], |node, x| {
            let alpha = node.float("alpha", 1.0)?;
            let curve = (x / alpha).function(Function::Expm1) * alpha;
            Ok(x.relu() + curve.minimum(0))
        }),
        /// `1 / (1 + exp(-x))`.
        activation("onnx.Sigmoid", 1, &[], |_, x| Ok(x.sigmoid())),
        /// `alpha * x + beta`, clamped to lie from 0 to 1.
        activation("onnx.HardSigmoid", 1, &["alpha", "beta"], |node, x| {
            Ok(x.hard_sigmoid(node.float("alpha", 0.2)?, node.float("beta", 0.5)?))
        }),
        /// `x` times `x / 6 + 0.5` clamped to lie from 0 to 1.
        activation("onnx.HardSwish", 1, &[], |_, x| Ok(x * x.hard_sigmoid(1.0 / 6.0, 0.5))),
        /// `x * sigmoid(alpha * x)`.
        activation("onnx.Swish", 1, &["alpha"], |node, x| swish(node, x, 1.0)),
        /// onnxruntime's `Swish`, whose `alpha` is 1.702 by default.
        activation("onnx.QuickGelu", 1, &["alpha"], |node, x| swish(node, x, 1.702)),
        /// `Swish` of one tensor, times another.
        activation("onnx.SwiGLU", 2, &["alpha"], |node, x| Ok(swish(node, x, 1.0)? * node.input(1)?)),
        /// `log(1 + exp(x))`.
        activation("onnx.Softplus", 1, &[], |_, x| Ok(x.softplus())),
        /// `x / (1 + |x|)`.
        activation("onnx.Softsign", 1, &[], |_, x| Ok(x.softsign())),
        /// `x * tanh(softplus(x))`.
        activation("onnx.Mish", 1, &[], |_, x| Ok(x * x.softplus().tanh())),
        /// The Gaussian error linear unit, exact or approximated by `tanh`.
        activation("onnx.Gelu", 1, &["approximate"], gelu),
        /// `Gelu` of one tensor, times another.
        activation("onnx.GeGLU", 2, &["approximate"], |node, x| Ok(gelu(node, x)? * node.input(1)?)),
        /// onnxruntime's exact `Gelu` of a tensor plus a bias.
        activation("onnx.BiasGelu", 2, &[], |node, x| Ok((x + node.input(1)?).gelu())),
        /// onnxruntime's approximate `Gelu` of a tensor plus any bias.
        activation("onnx.FastGelu", 2, &[], |node, x| {
            Ok(node.optional(1)?.map_or(x.clone(), |bias| x + bias).gelu_tanh())
        }),
        /// Zero within `lambd` of zero. Other elements move toward zero by `bias`.
        activation("onnx.Shrink", 1, &["bias", "lambd"], |node, x| {
            let (bias, lambda) = (node.float("bias", 0.0)?, node.float("lambd", 0.5)?);
            as_real(x, |x| Ok((x + bias).or_else(&x.less(-lambda), (x - bias).or_else(&x.greater(lambda), 0))))
        }),
        /// Exponentials that are scaled to sum to 1.
        activation("onnx.Softmax", 1, &["axis"], |node, x| Ok(x.softmax(&softmax_axes(node, x)?))),
        /// The logarithm of `Softmax`.
        activation("onnx.LogSoftmax", 1, &["axis"], |node, x| Ok(x.log_softmax(&softmax_axes(node, x)?))),
        /// 1 for the first greatest element along an axis, and 0 for the others.
        activation("onnx.Hardmax", 1, &["axis"], |node, x| {
            let axes = softmax_axes(node, x)?;
            let rows = x.flatten(axes[0]..axes[0] + axes.len())?;
            let is_first = rows.indices(axes[0]).equal(rows.arg_max(axes[0], true)?);
            is_first.cast(x.elem()).reshape(x.shape())
        }),
    ]
}

fn swish(node: &Node, x: &Array, default_alpha: f32) -> Result<Array> {
    Ok(x * (x * node.float("alpha", default_alpha)?).sigmoid())
}

fn gelu(node: &Node, x: &Array) -> Result<Array> {
    let is_exact = node.choice("approximate", &["none", "tanh"])? == "none";
    Ok(if is_exact { x.gelu() } else { x.gelu_tanh() })
}

/// Before opset 13, a softmax ran over all the axes from `axis` on.
fn softmax_axes(node: &Node, x: &Array) -> Result<Vec<usize>> {
    Ok(if node.opset < 13 { x.axes_from(node.axis_of(x, 1)?) } else { vec![node.axis_of(x, -1)?] })
}
