//! `tosa.reverse`. A block-scaled element carries its scale, so the scales move with the values.

use ulpwise_diag::Result;
use ulpwise_op::{Edit, Family, OpView, Semantics, ensure, family};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::IndexMap;

use super::reduce::has_unit_axis;
use super::rules::{output, same_element};
use super::tosa;
use super::types::{RANK_1_UP, is_block_scaled};

pub fn ops() -> Family {
    family![
        /// Reverses the order along an axis.
        tosa("tosa.reverse")
            .operand("input1", RANK_1_UP)
            .attr("axis", AttrKind::Int(32))
            .result("output", RANK_1_UP)
            .rule(reverse)
            .simplify("reverse-of-unit-axis", |op| has_unit_axis(op).then(|| op.operand(0).into()))
            .simplify("reverse-of-splat", of_splat)
            .simplify("reverse-of-reverse", of_reverse),
    ]
}

fn reverse(op: &OpView) -> Result<Semantics> {
    let (input, axis) = (op.operand_type(0), op.int("axis"));
    same_element(op, input, op.result_type(0))?;
    let ty = output(op, 0, input.dims())?;
    ensure!(op, axis >= 0, "expected non-negative reverse axis, but got {axis}");
    let axis = axis as usize;
    if let Some(rank) = input.rank() {
        ensure!(
            op,
            axis < rank,
            "expect input tensor rank ({rank}) to be larger than reverse axis ({axis})"
        );
    }
    let semantics = Semantics::graph(move |graph, inputs| {
        Ok(graph.view(&inputs[0], IndexMap::reverse(inputs[0].shape(), &[axis])))
    });
    Ok(semantics.typed(ty))
}

/// Equal MX values under different scales are not a splat, since each element holds its scale.
fn of_splat(op: &OpView) -> Option<Edit> {
    if !is_block_scaled(op.operand_type(0)) {
        return None;
    }
    op.constant(0)?.splat_bits().map(|_| op.operand(0).into())
}

fn of_reverse(op: &OpView) -> Option<Edit> {
    let inner = op.inner()?;
    (inner.int("axis") == op.int("axis")).then(|| inner.operand(0).into())
}
