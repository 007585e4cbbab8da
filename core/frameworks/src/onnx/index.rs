//! Gathers and scatters.

use ulpwise_array::{Array, Combining, Result, require};
use ulpwise_num::{NanRule, Scalar};
use ulpwise_op::{Family, family};

use super::{Node, operator};

pub fn ops() -> Family {
    family![
        /// The slices at some indices along an axis.
        operator("onnx.Gather", 2, &["axis"]).gives(|node| {
            let x = node.input(0)?;
            x.take(node.axis_of(&x, 0)?, &node.input(1)?)
        }),
        /// One element for each index, which replaces that element's own index along an axis.
        operator("onnx.GatherElements", 2, &["axis"]).gives(|node| {
            let x = node.input(0)?;
            x.take_along(node.axis_of(&x, 0)?, &node.input(1)?)
        }),
        /// The slices that vectors of indices select.
        operator("onnx.GatherND", 2, &["batch_dims"]).gives(|node| {
            let vectors = node.input(1)?;
            node.input(0)?.take_slices(&vectors, vectors.axis(node.int("batch_dims", 0)?)?)
        }),
        /// Writes or combines one element for each index along an axis.
        operator("onnx.ScatterElements", 3, &["axis", "reduction"]).gives(scatter_elements),
        /// The name that `ScatterElements` had before opset 11.
        operator("onnx.Scatter", 3, &["axis"]).gives(scatter_elements),
        /// Writes or combines the slices that vectors of indices select.
        operator("onnx.ScatterND", 3, &["reduction"])
            .gives(|node| node.input(0)?.put_slices(&node.input(1)?, &node.input(2)?, combining(node)?)),
        /// Writes new entries into each sequence of a cache.
        operator("onnx.TensorScatter", 3, &["axis", "mode"]).gives(tensor_scatter),
    ]
}

fn combining(node: &Node) -> Result<Combining> {
    Ok(Combining::With(match node.choice("reduction", &["none", "add", "mul", "max", "min"])? {
        "none" => return Ok(Combining::Replace),
        "add" => return Ok(Combining::adding(node.raw(0)?.elem())),
        "mul" => Scalar::Mul,
        "max" => Scalar::Max(NanRule::Propagate),
        _ => Scalar::Min(NanRule::Propagate),
    }))
}

fn scatter_elements(node: &Node) -> Result<Array> {
    let x = node.input(0)?;
    x.put_along(node.axis_of(&x, 0)?, &node.input(1)?, &node.input(2)?, combining(node)?)
}

fn tensor_scatter(node: &Node) -> Result<Array> {
    let (cache, update) = (node.input(0)?, node.input(1)?);
    let axis = node.axis_of(&cache, -2)?;
    require!(
        update.rank() == cache.rank() && axis > 0,
        "cannot write {update} along axis {axis} of {cache}"
    );
    let mut indices = update.indices(axis);
    if let Some(starts) = node.optional(2)? {
        indices = indices + starts.along(0, &update)?;
    }
    if node.choice("mode", &["linear", "circular"])? == "circular" {
        indices = indices.modulo(cache.size(axis) as i64);
    }
    cache.put_along(axis, &indices.broadcast_to(update.shape())?, &update, Combining::Replace)
}
