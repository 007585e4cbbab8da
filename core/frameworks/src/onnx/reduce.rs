//! Reductions, and running ones.

use ulpwise_array::{Array, Result};
use ulpwise_num::Scalar;
use ulpwise_op::{Family, family};

use super::node::as_real;
use super::{Node, operator};

/// Reduces some axes, and keeps them with the size 1.
type Reduction = fn(&Array, &[usize]) -> Result<Array>;
type Search = fn(&Array, usize, bool) -> Result<Array>;

pub fn ops() -> Family {
    let reduction = |name, reduction: Reduction| {
        operator(name, 2, &["axes", "keepdims", "noop_with_empty_axes"])
            .in_f32()
            .gives(move |node| reduce(node, reduction))
    };
    let position = |name, search: Search| {
        operator(name, 1, &["axis", "keepdims", "select_last_index"])
            .gives(move |node| find(node, search))
    };
    let running = |name, op, identity| {
        operator(name, 2, &["exclusive", "reverse"])
            .in_f32()
            .gives(move |node| cumulative(node, op, identity))
    };
    family![
        /// The sum along some axes.
        reduction("onnx.ReduceSum", |x, axes| Ok(x.sum(axes, true))),
        /// The mean along some axes.
        reduction("onnx.ReduceMean", |x, axes| Ok(x.mean(axes, true))),
        /// The product along some axes.
        reduction("onnx.ReduceProd", |x, axes| Ok(x.product(axes, true))),
        /// The greatest element along some axes.
        reduction("onnx.ReduceMax", |x, axes| Ok(x.max(axes, true))),
        /// The least element along some axes.
        reduction("onnx.ReduceMin", |x, axes| Ok(x.min(axes, true))),
        /// The sum of magnitudes along some axes.
        reduction("onnx.ReduceL1", |x, axes| Ok(x.abs().sum(axes, true))),
        /// The Euclidean norm along some axes.
        reduction("onnx.ReduceL2", |x, axes| as_real(x, |x| Ok(x.square().sum(axes, true).sqrt()))),
        /// The sum of squares along some axes.
        reduction("onnx.ReduceSumSquare", |x, axes| Ok(x.square().sum(axes, true))),
        /// The logarithm of the sum along some axes.
        reduction("onnx.ReduceLogSum", |x, axes| as_real(x, |x| Ok(x.sum(axes, true).log()))),
        /// The logarithm of the sum of exponentials along some axes.
        reduction("onnx.ReduceLogSumExp", |x, axes| as_real(x, |x| Ok(x.log_sum_exp(axes)))),
        /// The index of the greatest element along an axis.
        position("onnx.ArgMax", Array::arg_max),
        /// The index of the least element along an axis.
        position("onnx.ArgMin", Array::arg_min),
        /// The running sum along an axis.
        running("onnx.CumSum", Scalar::Add, 0),
        /// The running product along an axis.
        running("onnx.CumProd", Scalar::Mul, 1),
    ]
}

fn reduce(node: &Node, reduction: Reduction) -> Result<Array> {
    let (x, listed) = (node.input(0)?, node.list(1, "axes")?.unwrap_or_default());
    let takes_all = listed.is_empty() && !node.flag("noop_with_empty_axes")?;
    let axes = if takes_all { x.axes_from(0) } else { x.axes(&listed)? };
    let result = reduction(&x, &axes)?;
    if node.int("keepdims", 1)? != 0 { Ok(result) } else { result.squeeze(&axes) }
}

fn find(node: &Node, search: Search) -> Result<Array> {
    let (x, keep) = (node.input(0)?, node.int("keepdims", 1)? != 0);
    let axis = node.axis_of(&x, 0)?;
    match node.flag("select_last_index")? {
        true => Ok(-search(&x.flip(&[axis]), axis, keep)? + (x.size(axis) as i64 - 1)),
        false => search(&x, axis, keep),
    }
}

fn cumulative(node: &Node, op: Scalar, identity: i64) -> Result<Array> {
    let x = node.input(0)?;
    let axis = x.axis(node.raw(1)?.to_int()?)?;
    let flipped = Vec::from_iter(node.flag("reverse")?.then_some(axis));
    let mut shift = vec![[0; 2]; x.rank()];
    if node.flag("exclusive")? {
        shift[axis] = [1, -1];
    }
    let terms = x.flip(&flipped).pad(&shift, &node.canvas.int(x.elem(), identity))?;
    Ok(terms.cumulative(op, identity, axis).flip(&flipped))
}
