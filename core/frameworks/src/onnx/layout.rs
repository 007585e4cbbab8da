//! The operators that keep every element, and only rearrange or repeat them.

use ulpwise_array::{Array, Result, broadcast_shapes, checked_shape, concat, invalid, require};
use ulpwise_op::{Family, family};

use super::node::ANY;
use super::{Node, operator};

pub fn ops() -> Family {
    family![
        /// Its input, unchanged.
        operator("onnx.Identity", 1, &[]).gives_item(|node| Ok(node.item(0).clone())),
        /// The same elements in another shape. A size of 0 is copied, and one of -1 is inferred.
        operator("onnx.Reshape", 2, &["shape", "allowzero"]).gives(reshape),
        /// A matrix whose rows are the axes before `axis`.
        operator("onnx.Flatten", 1, &["axis"]).gives(|node| {
            let (x, axis) = (node.input(0)?, node.int("axis", 1)?);
            let axis = if axis == x.rank() as i64 { x.rank() } else { x.axis(axis)? };
            x.flatten(axis..x.rank())?.flatten(0..axis)
        }),
        /// Removes axes of size 1.
        operator("onnx.Squeeze", 2, &["axes"]).gives(|node| {
            let x = node.input(0)?;
            match node.list(1, "axes")?.filter(|axes| !axes.is_empty()) {
                Some(axes) => x.squeeze(&x.axes(&axes)?),
                None => x.squeeze(&Vec::from_iter((0..x.rank()).filter(|&axis| x.size(axis) == 1))),
            }
        }),
        /// Inserts axes of size 1.
        operator("onnx.Unsqueeze", 2, &["axes"]).gives(|node| node.input(0)?.unsqueeze(&node.required_list(1, "axes")?)),
        /// Reorders the axes.
        operator("onnx.Transpose", 1, &["perm"]).gives(|node| {
            let x = node.input(0)?;
            let order = node.ints("perm")?.unwrap_or_else(|| (0..x.rank() as i64).rev().collect());
            x.permute(&x.axes(&order)?)
        }),
        /// Broadcasts a tensor with a shape.
        operator("onnx.Expand", 2, &[]).gives(|node| {
            let (x, shape) = (node.input(0)?, checked_shape(&node.raw(1)?.to_ints()?)?);
            x.broadcast_to(&broadcast_shapes(x.shape(), &shape)?)
        }),
        /// Repeats a tensor along each axis.
        operator("onnx.Tile", 2, &[]).gives(|node| node.input(0)?.tile(&checked_shape(&node.raw(1)?.to_ints()?)?)),
        /// Joins tensors along an axis.
        operator("onnx.Concat", ANY, &["axis"]).gives(|node| concat(&node.all_inputs()?, node.int("axis", 1)?)),
        /// Moves channels into blocks of pixels.
        operator("onnx.DepthToSpace", 1, &["blocksize", "mode"]).gives(|node| {
            let (x, block, is_depth_first) = blocks(node)?;
            let parts = match is_depth_first {
                true => x.split_axis(1, block)?.split_axis(2, block)?.move_axis(3, 1),
                false => x.split_axis(1, x.size(1) / block / block)?.split_axis(2, block)?,
            };
            parts.permute(&[0, 1, 4, 2, 5, 3])?.flatten(4..6)?.flatten(2..4)
        }),
        /// Moves blocks of pixels into channels.
        operator("onnx.SpaceToDepth", 1, &["blocksize", "mode"]).gives(|node| {
            let (x, block, is_depth_first) = blocks(node)?;
            let [batch, channels, height, width] = x.sizes()?;
            let parts = x.reshape(&[batch, channels, height / block, block, width / block, block])?;
            let order = if is_depth_first { [0, 3, 5, 1, 2, 4] } else { [0, 1, 3, 5, 2, 4] };
            parts.permute(&order)?.flatten(1..4)
        }),
        /// Reverses the start of each sequence in a batch.
        operator("onnx.ReverseSequence", 2, &["batch_axis", "time_axis"]).gives(|node| {
            let x = node.input(0)?;
            let axes = x.axes(&[node.int("batch_axis", 1)?, node.int("time_axis", 0)?])?;
            let (lengths, times) = (node.input(1)?.along(axes[0], &x)?, x.indices(axes[1]));
            let sources = (&lengths - 1 - &times).or_else(&times.less(&lengths), &times);
            x.take_along(axes[1], &sources.broadcast_to(x.shape())?)
        }),
    ]
}

fn reshape(node: &Node) -> Result<Array> {
    let (x, mut sizes) = (node.input(0)?, node.required_list(1, "shape")?);
    if !node.flag("allowzero")? {
        for (axis, size) in sizes.iter_mut().enumerate().filter(|(_, size)| **size == 0) {
            let own =
                x.shape().get(axis).ok_or_else(|| invalid!("cannot copy axis {axis} of {x}"))?;
            *size = *own as i64;
        }
    }
    x.reshape_inferring(&sizes)
}

/// The image, the size of a block, and whether a pixel's place in its block varies more slowly than
/// its channel.
fn blocks(node: &Node) -> Result<(Array, u64, bool)> {
    let x = node.input(0)?;
    require!(x.rank() == 4, "needs an image of rank 4, but got {x}");
    Ok((x, node.count("blocksize", None)?, node.choice("mode", &["DCR", "CRD"])? == "DCR"))
}
