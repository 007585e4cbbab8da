//! Reductions. Each runs in index order, from its accumulator.

use super::{KIND, VECTOR, expect, masks, sizes};
use crate::diag::Result;
use crate::kernel;
use crate::op::scalar_rows::FASTMATH;
use crate::op::{Combiner, Constraint, Family, Meaning, OpView, ensure, family, op, shape};
use crate::syntax::AttrKind;
use crate::tensor::{Shape, Tensor};

pub fn ops() -> Family {
    let reducing = |name| {
        op(name)
            .attr("kind", AttrKind::Enum(&KIND))
            .operand("source", VECTOR)
            .result("result", Constraint::ANY)
            .same_type(&["acc", "result"])
    };
    family![
        /// Combines elements into fewer, in index order.
        reducing("vector.reduction")
            .optional_operand("acc", Constraint::ANY)
            .default_case("fastmath", &FASTMATH, "none")
            .format(
                "$kind `,` $source (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict \
                 `:` type($source) `into` type($result)",
            )
            .rule(|op| {
                let source = op.operand_type(0);
                let rank = sizes(source).len();
                ensure!(op, rank <= 1, "needs a vector of rank 0 or 1, but got '{source}'");
                reduce(op, (0..rank).collect())
            }),
        /// Combines elements into fewer, in index order.
        reducing("vector.multi_reduction")
            .operand("acc", Constraint::ANY)
            .attr("reduction_dims", AttrKind::IntArray(64))
            .format(
                "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($result)",
            )
            .rule(|op| {
                let (dims, rank) = (op.ints("reduction_dims"), op.operand_type(0).rank());
                reduce(op, shape::axes(op, "reduction_dims", &dims, rank)?)
            }),
    ]
}

fn reduce(op: &OpView, axes: Vec<usize>) -> Result<Meaning> {
    let (source, all) = (op.operand_type(0), sizes(op.operand_type(0)));
    let kept: Shape =
        (0..all.len()).filter(|axis| !axes.contains(axis)).map(|axis| all[axis]).collect();
    expect(op, "result", op.result_type(0), &kept, source)?;
    let (mask, has_acc) = (masks::around(op, &all)?, op.operands().len() > 1);
    let combiner = Combiner::named(op, op.word("kind"), source.element())?;
    let reduction = masks::reduction(axes, combiner, mask);
    let work = move |cx: &mut kernel::Context, mut inputs: Vec<Tensor>| {
        let identity = || Tensor::scalar(combiner.elem, combiner.identity());
        let start = if has_acc { inputs.remove(1).reinterpret(combiner.elem) } else { identity() };
        inputs[0] = inputs[0].clone().reinterpret(combiner.elem);
        kernel::reduce(cx, &reduction, &inputs, &[start])
    };
    Ok(masks::computing(op, mask, work))
}
