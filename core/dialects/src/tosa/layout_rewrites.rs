//! The canonicalization patterns of the ops in [`super::layout`].

use ulpwise_ir::{Attrs, Dim, ValueId};
use ulpwise_op::{Edit, OpView, Term};

use super::rules::shape_operand;
use super::shape::constant_term;
use super::types::is_block_scaled;

/// Replaces `op` by an op on `input` and on these constant shapes.
fn rebuilt(op: &OpView, name: &'static str, input: ValueId, lists: &[&[i64]]) -> Edit {
    let lists = lists.iter().map(|list| constant_term(list));
    let operands = std::iter::once(input.into()).chain(lists).collect();
    Term::Op { name, operands, attrs: Attrs::default(), ty: op.result_type(0).clone() }.into()
}

/// The op changes nothing if every entry of its second operand is `neutral`.
pub fn unless_other_than(op: &OpView, neutral: i64) -> Option<Edit> {
    shape_operand(op, 1)?.iter().all(|&entry| entry == neutral).then(|| op.operand(0).into())
}

/// With two dynamic sizes, equal types may still have different shapes.
pub fn reshape_to_same_shape(op: &OpView) -> Option<Edit> {
    let dynamic = op.operand_type(0).dims()?.iter().filter(|dim| dim.is_dynamic());
    (dynamic.count() < 2).then(|| op.operand(0).into())
}

/// The start and the sizes of a slice that is known to lie within its input.
fn bounds(op: &OpView) -> Option<(Vec<i64>, Vec<i64>)> {
    let (start, sizes) = (shape_operand(op, 1)?, shape_operand(op, 2)?);
    op.semantics().ok()?;
    (op.operand_type(0).shape().is_some() && !sizes.contains(&-1)).then_some((start, sizes))
}

pub fn slice_of_everything(op: &OpView) -> Option<Edit> {
    let (start, sizes) = (shape_operand(op, 1)?, shape_operand(op, 2)?);
    let is_whole = |(&size, dim): (&i64, &Dim)| size == -1 || dim.known() == Some(size);
    (start.iter().all(|&at| at == 0) && sizes.iter().zip(op.operand_type(0).dims()?).all(is_whole))
        .then(|| op.operand(0).into())
}

pub fn slice_of_slice(op: &OpView) -> Option<Edit> {
    let inner = op.inner()?;
    let ((start, sizes), (offset, _)) = (bounds(op)?, bounds(&inner)?);
    let start = Vec::from_iter(start.iter().zip(offset).map(|(start, offset)| start + offset));
    Some(rebuilt(op, op.name(), inner.operand(0), &[&start, &sizes]))
}

/// A slice that lies within one of the parts is taken from that part.
pub fn slice_of_concat(op: &OpView) -> Option<Edit> {
    let concat = op.producer_named(0, "tosa.concat")?;
    let ((mut start, sizes), axis) = (bounds(op)?, concat.int("axis") as usize);
    for &part in concat.operands() {
        let length = op.ty(part).dim(axis).known()?;
        if start[axis] < length {
            let is_within = sizes[axis] <= length - start[axis];
            return is_within.then(|| rebuilt(op, op.name(), part, &[&start, &sizes]));
        }
        start[axis] -= length;
    }
    None
}

/// Moving only axes of size 1 leaves the elements in their order.
pub fn transpose_of_unit_axes(op: &OpView) -> Option<Edit> {
    let (input, order) = (op.operand_type(0), op.ints("perms"));
    let size = |&axis: &i64| input.dim(axis as usize).known().unwrap_or(-1);
    let sizes = Vec::from_iter(order.iter().map(size));
    let is_reshape = order.iter().filter(|axis| size(axis) != 1).is_sorted()
        && sizes.iter().filter(|&&size| size == -1).count() < 2
        && !is_block_scaled(input);
    is_reshape.then(|| rebuilt(op, "tosa.reshape", op.operand(0), &[&sizes]))
}
