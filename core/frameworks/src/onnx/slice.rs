//! The operators that cut parts from a tensor, or pad it.

use ulpwise_array::{Array, Border, Result, require};
use ulpwise_num::Compare;
use ulpwise_op::{Family, family};

use super::{Node, operator};

pub fn ops() -> Family {
    family![
        /// A range of indices along each of some axes.
        operator("onnx.Slice", 5, &["starts", "ends", "axes"]).gives(slice),
        /// Cuts a tensor into several along an axis.
        operator("onnx.Split", 2, &["axis", "split", "num_outputs"]).gives_all(split),
        /// Adds elements at the ends of axes, or removes them.
        operator("onnx.Pad", 4, &["mode", "pads", "value"]).gives(pad),
        /// Crops or pads evenly to a given shape.
        operator("onnx.CenterCropPad", 2, &["axes"]).gives(|node| {
            let (x, sizes) = (node.input(0)?, node.raw(1)?.to_ints()?);
            let mut counts = vec![[0; 2]; x.rank()];
            for (axis, size) in chosen_axes(&x, node.ints("axes")?, sizes.len())?.into_iter().zip(sizes) {
                let extra = size.saturating_sub(x.size(axis) as i64);
                counts[axis] = [extra / 2, extra - extra / 2];
            }
            x.pad(&counts, &node.canvas.int(x.elem(), 0))
        }),
        /// The upper or the lower triangle of each matrix, with zeros elsewhere.
        operator("onnx.Trilu", 2, &["upper"]).gives(|node| {
            let x = node.input(0)?;
            let side = if node.int("upper", 1)? != 0 { Compare::GE } else { Compare::LE };
            Ok(x.or_else(&x.diagonal_offsets()?.compare(side, node.int_input(1)?.unwrap_or(0)), 0))
        }),
    ]
}

/// The `count` axes that an op lists, or by default the first ones.
pub fn chosen_axes(x: &Array, listed: Option<Vec<i64>>, count: usize) -> Result<Vec<usize>> {
    let axes = x.axes(&listed.unwrap_or_else(|| (0..count as i64).collect()))?;
    require!(axes.len() == count, "has {count} value(s) for {} axes", axes.len());
    Ok(axes)
}

fn slice(node: &Node) -> Result<Array> {
    let (mut x, starts, ends) =
        (node.input(0)?, node.required_list(1, "starts")?, node.required_list(2, "ends")?);
    let steps = node.list(4, "steps")?.unwrap_or_else(|| vec![1; starts.len()]);
    require!(
        ends.len() == starts.len() && steps.len() == starts.len(),
        "needs as many ends and steps as starts"
    );
    for (at, axis) in chosen_axes(&x, node.list(3, "axes")?, starts.len())?.into_iter().enumerate()
    {
        x = x.slice(axis, starts[at], ends[at], steps[at])?;
    }
    Ok(x)
}

/// The sizes of `count` parts of an axis, of which only the last may be smaller than `most`.
fn chunks(size: u64, most: u64, count: usize) -> Vec<i64> {
    (0..count as u64)
        .map(|part| size.saturating_sub(part.saturating_mul(most)).min(most) as i64)
        .collect()
}

fn split(node: &Node) -> Result<Vec<Array>> {
    let (x, count) = (node.input(0)?, node.output_count());
    let axis = node.axis_of(&x, 0)?;
    let sizes = match node.list(1, "split")?.filter(|sizes| !sizes.is_empty()) {
        Some(sizes) => sizes,
        None => chunks(
            x.size(axis),
            x.size(axis).div_ceil(node.count("num_outputs", Some(count as i64))?),
            count,
        ),
    };
    require!(sizes.len() == count, "has {} sizes for {count} outputs", sizes.len());
    x.split(axis, &sizes)
}

fn pad(node: &Node) -> Result<Array> {
    let (x, pads) = (node.input(0)?, node.required_list(1, "pads")?);
    let (listed, mut counts) = (node.list(3, "axes")?, vec![[0; 2]; x.rank()]);
    let count = listed.as_ref().map_or(x.rank(), Vec::len);
    require!(pads.len() == 2 * count, "needs {} pads, but got {}", 2 * count, pads.len());
    for (at, axis) in chosen_axes(&x, listed, count)?.into_iter().enumerate() {
        counts[axis] = [pads[at], pads[at + count]];
    }
    let value = node.canvas.float(x.elem(), node.float("value", 0.0)?);
    match node.choice("mode", &["constant", "reflect", "edge", "wrap"])? {
        "constant" => {
            x.pad(&counts, &node.optional(2)?.filter(|it| it.count() > 0).unwrap_or(value))
        }
        "reflect" => x.extend(&counts, Border::Reflect),
        "edge" => x.extend(&counts, Border::Edge),
        _ => x.extend(&counts, Border::Wrap),
    }
}
