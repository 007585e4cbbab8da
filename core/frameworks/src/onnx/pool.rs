//! Pooling.

use ulpwise_array::{Array, Combining, Pool, Result, checked_shape, require};
use ulpwise_op::{Family, family};
use ulpwise_tensor::element_count;

use super::convolution::{span, spatial, stated_windows, windows};
use super::{Node, operator};

const MAX: &[&str] =
    &["auto_pad", "ceil_mode", "dilations", "kernel_shape", "pads", "storage_order", "strides"];
const AVERAGE: &[&str] =
    &["auto_pad", "ceil_mode", "count_include_pad", "dilations", "kernel_shape", "pads", "strides"];
const NORM: &[&str] =
    &["auto_pad", "ceil_mode", "dilations", "kernel_shape", "p", "pads", "strides"];

pub fn ops() -> Family {
    let global = |name, attrs, reduce: fn(&Node, &Array, &[usize]) -> Result<Array>| {
        operator(name, 1, attrs).in_f32().gives(move |node| {
            let x = node.input(0)?;
            reduce(node, &x, &x.axes_from(2))
        })
    };
    family![
        /// The greatest element of each window, and its position.
        operator("onnx.MaxPool", 1, MAX).gives_all(max_pool),
        /// onnx-mlir's `MaxPool` without the positions.
        operator("onnx.MaxPoolSingleOut", 1, MAX).gives_all(max_pool),
        /// The mean of each window.
        operator("onnx.AveragePool", 1, AVERAGE).in_f32().gives(|node| average(node, &node.input(0)?)),
        /// The p-norm of each window.
        operator("onnx.LpPool", 1, NORM).in_f32().gives(|node| {
            let x = node.input(0)?;
            x.norm_by(node.float("p", 2.0)?, |terms| terms.sum_pool(&pool(node, &x)?))
        }),
        /// The greatest element of each channel.
        global("onnx.GlobalMaxPool", &[], |_, x, axes| Ok(x.max(axes, true))),
        /// The mean of each channel.
        global("onnx.GlobalAveragePool", &[], |_, x, axes| Ok(x.mean(axes, true))),
        /// The p-norm of each channel.
        global("onnx.GlobalLpPool", &["p"], |node, x, axes| {
            x.norm_by(node.float("p", 2.0)?, |terms| Ok(terms.sum(axes, true)))
        }),
        /// Puts the results of a `MaxPool` back at their positions, among zeros.
        operator("onnx.MaxUnpool", 3, &["kernel_shape", "pads", "strides"]).gives(unpool),
    ]
}

fn pool(node: &Node, x: &Array) -> Result<Pool> {
    let kernel = checked_shape(&node.required_ints("kernel_shape")?)?;
    Ok(Pool { windows: windows(node, spatial(x)?, &kernel)?, ceil_mode: node.flag("ceil_mode")? })
}

pub fn average(node: &Node, x: &Array) -> Result<Array> {
    let pool = pool(node, x)?;
    Ok(x.sum_pool(&pool)? / x.window_counts(&pool, node.flag("count_include_pad")?)?.cast(x.elem()))
}

fn max_pool(node: &Node) -> Result<Vec<Array>> {
    let x = node.input(0)?;
    let (pool, sizes) = (pool(node, &x)?, spatial(&x)?);
    let greatest = x.max_pool(&pool)?;
    if !node.wants(1) {
        return Ok(vec![greatest]);
    }
    let (area, mut positions) = (element_count(sizes), x.max_pool_positions(&pool, &greatest)?);
    if node.flag("storage_order")? {
        let reversed =
            node.canvas.arange(area).reshape(&Vec::from_iter(sizes.iter().rev().copied()))?;
        let column_major = reversed.permute(&Vec::from_iter((0..sizes.len()).rev()))?;
        positions = column_major.ravel()?.take(0, &positions)?;
    }
    // A position counts from the start of the whole tensor.
    let planes = x.indices(0) * x.size(1) as i64 + x.indices(1);
    Ok(vec![greatest, positions + planes * area as i64])
}

fn unpool(node: &Node) -> Result<Array> {
    let x = node.input(0)?;
    let windows = stated_windows(node, &checked_shape(&node.required_ints("kernel_shape")?)?)?;
    require!(windows.len() == spatial(&x)?.len(), "has {} window sizes for {x}", windows.len());
    let mut sizes = vec![x.size(0).into(), x.size(1).into()];
    for (window, &count) in windows.iter().zip(spatial(&x)?) {
        sizes.push(
            span(window, count) - i128::from(window.padding.low) - i128::from(window.padding.high),
        );
    }
    let shape = node
        .list(2, "output_shape")?
        .map_or_else(|| checked_shape(&sizes), |it| checked_shape(&it))?;
    let zeros = node.canvas.zeros(x.elem(), &[element_count(&shape)])?;
    zeros.put_along(0, &node.input(1)?.ravel()?, &x.ravel()?, Combining::Replace)?.reshape(&shape)
}
