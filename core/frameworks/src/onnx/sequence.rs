//! Sequences of tensors, and optional values.

use ulpwise_array::{Array, Result, checked_shape, concat, require, stack};
use ulpwise_num::Elem;
use ulpwise_op::{Family, family};

use super::node::ANY;

use super::{Node, operator};
use crate::Item;

pub fn ops() -> Family {
    family![
        /// A sequence with no tensors.
        operator("onnx.SequenceEmpty", 0, &["dtype"]).gives_item(|_| Ok(Item::List(Vec::new()))),
        /// The sequence of its inputs.
        operator("onnx.SequenceConstruct", ANY, &[]).gives_item(|node| Ok(node.all_inputs()?.into())),
        /// The number of tensors in a sequence.
        operator("onnx.SequenceLength", 1, &[])
            .gives(|node| Ok(node.canvas.int(Elem::I64, node.item(0).arrays()?.len() as i64))),
        /// One tensor of a sequence.
        operator("onnx.SequenceAt", 2, &[]).gives(|node| {
            let mut tensors = node.item(0).arrays()?;
            Ok(tensors.swap_remove(position(node.raw(1)?.to_int()?, tensors.len(), 0)?))
        }),
        /// A sequence with one more tensor, by default at its end.
        operator("onnx.SequenceInsert", 3, &[]).gives_item(|node| {
            let mut tensors = node.item(0).arrays()?;
            let at = position(node.int_input(2)?.unwrap_or(tensors.len() as i64), tensors.len(), 1)?;
            tensors.insert(at, node.input(1)?);
            Ok(tensors.into())
        }),
        /// A sequence without one tensor, by default its last.
        operator("onnx.SequenceErase", 2, &[]).gives_item(|node| {
            let mut tensors = node.item(0).arrays()?;
            tensors.remove(position(node.int_input(1)?.unwrap_or(-1), tensors.len(), 0)?);
            Ok(tensors.into())
        }),
        /// Cuts a tensor into a sequence along an axis.
        operator("onnx.SplitToSequence", 2, &["axis", "keepdims"]).gives_item(|node| split(node).map(Item::from)),
        /// Joins the tensors of a sequence along an axis, which may be a new one.
        operator("onnx.ConcatFromSequence", 1, &["axis", "new_axis"]).gives(|node| {
            let join = if node.flag("new_axis")? { stack } else { concat };
            join(&node.item(0).arrays()?, node.int("axis", 0)?)
        }),
        /// An optional value, which holds the input if there is one.
        operator("onnx.Optional", 1, &["type"]).gives_item(|node| Ok(node.item(0).clone())),
        /// Whether an optional value holds anything.
        operator("onnx.OptionalHasElement", 1, &[])
            .gives(|node| Ok(node.canvas.int(Elem::BOOL, (!matches!(node.item(0), Item::None)).into()))),
        /// What an optional value holds.
        operator("onnx.OptionalGetElement", 1, &[]).gives_item(|node| {
            require!(!matches!(node.item(0), Item::None), "is given an optional value that is empty");
            Ok(node.item(0).clone())
        }),
    ]
}

/// A position in a sequence, or up to `beyond` past its last. A negative one counts from the end.
fn position(at: i64, length: usize, beyond: i64) -> Result<usize> {
    let length = length as i64;
    require!(
        (-length..length + beyond).contains(&at),
        "has no position {at} in a sequence of {length}"
    );
    Ok(if at < 0 { at + length } else { at } as usize)
}

fn split(node: &Node) -> Result<Vec<Array>> {
    let (x, given) = (node.input(0)?, node.optional(1)?);
    let axis = node.axis_of(&x, 0)?;
    match given {
        Some(sizes) if sizes.rank() > 0 => x.split(axis, &sizes.to_ints()?),
        Some(size) => x.chunks(axis, checked_shape(&[size.to_int()?])?[0]),
        None if node.int("keepdims", 1)? != 0 => x.chunks(axis, 1),
        None => x.unstack(axis),
    }
}
