//! Reductions. Each runs in index order, from its accumulator.

use super::{KIND, VECTOR, expect, masks, sizes};
use crate::diag::Result;
use crate::kernel::{self, Combine, Program, Reduce};
use crate::num::{Elem, Scalar};
use crate::op::scalar_rows::FASTMATH;
use crate::op::{Combiner, Constraint, Meaning, OpDef, OpView, Value, ensure, op, shape};
use crate::syntax::AttrKind;
use crate::tensor::{Shape, Tensor};

pub fn ops() -> Vec<OpDef> {
    let reducing = |name| {
        op(name)
            .attr("kind", AttrKind::Enum(&KIND))
            .operand("source", VECTOR)
            .result("result", Constraint::ANY)
            .same_type(&["acc", "result"])
    };
    vec![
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

/// Takes the accumulator, an element and whether that counts.
fn masked(combiner: Combiner) -> Program {
    let mut program = Program::default();
    let [total, element] = [0, 1].map(|number| program.input(number, combiner.elem));
    let (counts, next) =
        (program.input(2, Elem::BOOL), combiner.apply(&mut program, total, element));
    let chosen = program.apply(Scalar::Select, &[counts, next, total]);
    program.returning(&[chosen])
}

fn reduce(op: &OpView, axes: Vec<usize>) -> Result<Meaning> {
    let (source, all) = (op.operand_type(0), sizes(op.operand_type(0)));
    let kept: Shape =
        (0..all.len()).filter(|axis| !axes.contains(axis)).map(|axis| all[axis]).collect();
    expect(op, "result", op.result_type(0), &kept, source)?;
    let (mask, has_acc) = (masks::around(op, &all)?, op.operands().len() > 1);
    let combiner = Combiner::named(op, op.word("kind"), source.element())?;
    let combine = mask.map_or(Combine::Op(combiner.scalar), |_| Combine::Program(masked(combiner)));
    let reduction = Reduce { axes, combine };
    let work = move |cx: &mut kernel::Context, mut inputs: Vec<Tensor>| {
        let identity = || Tensor::scalar(combiner.elem, combiner.identity());
        let start = if has_acc { inputs.remove(1).reinterpret(combiner.elem) } else { identity() };
        inputs[0] = inputs[0].clone().reinterpret(combiner.elem);
        kernel::reduce(cx, &reduction, &inputs, &[start])
    };
    let Some(mask) = mask else { return Ok(Meaning::compute_all(work)) };
    // An effect is not folded, which would leave a constant as the masked op.
    let meaning = Meaning::effect(move |host, inputs| {
        Ok(work(&mut host.cx, Value::tensors(&inputs)?)?.into_iter().map(Value::from).collect())
    });
    Ok(meaning.on(op.operands().iter().copied().chain([mask])))
}
