//! Reductions and scans. Each runs in index order, from its accumulator.

use ulpwise_diag::Result;
use ulpwise_kernel::{Context, eager};
use ulpwise_op::scalar_ops::FASTMATH;
use ulpwise_op::{Combiner, Constraint, Family, OpView, Semantics, ensure, family, op, shape};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::{IndexMap, Shape, Tensor};

use super::{KIND, VECTOR, expect, masks, sizes};

pub fn ops() -> Family {
    let reducing = |name| {
        op(name)
            .attr("kind", AttrKind::Enum(&KIND))
            .operand("source", VECTOR)
            .result("result", Constraint::ANY)
            .same_type(&["acc", "result"])
    };
    family![
        /// Combines the elements of a vector into one scalar, in index order.
        reducing("vector.reduction")
            .optional_operand("acc", Constraint::ANY)
            .default_case("fastmath", &FASTMATH, "none")
            .inert("fastmath")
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
        /// Combines the elements of a vector along some of its axes, in index order.
        reducing("vector.multi_reduction")
            .operand("acc", Constraint::ANY)
            .attr("reduction_dims", AttrKind::IntArray(64))
            .default_case("fastmath", &FASTMATH, "none")
            .inert("fastmath")
            .format(
                "$kind `,` $source `,` $acc llvm24((`fastmath` `` $fastmath^)?) attr-dict $reduction_dims \
                 `:` type($source) `to` type($result)",
            )
            .rule(|op| {
                let (dims, rank) = (op.ints("reduction_dims"), op.operand_type(0).rank());
                reduce(op, shape::axes(op, "reduction_dims", &dims, rank)?)
            }),
        /// Combines the elements along an axis, and keeps every step's value.
        op("vector.scan")
            .attr("kind", AttrKind::Enum(&KIND))
            .operand("source", VECTOR)
            .operand("initial_value", VECTOR)
            .attr("reduction_dim", AttrKind::Int(64))
            .attr("inclusive", AttrKind::Bool)
            .result("dest", VECTOR)
            .result("accumulated_value", VECTOR)
            .same_type(&["source", "dest"])
            .same_type(&["initial_value", "accumulated_value"])
            .format(
                "$kind `,` $source `,` $initial_value \
                 llvm24((`reduction_dim` `=` $reduction_dim^ `,` `inclusive` `=` $inclusive)?) attr-dict \
                 `:` type($source) `,` type($initial_value)",
            )
            .result_names(|_, _, at| Some(if at == 0 { "dest" } else { "accumulated_value" }.into()))
            .rule(scan),
    ]
}

fn reduce(op: &OpView, axes: Vec<usize>) -> Result<Semantics> {
    let (source, all) = (op.operand_type(0), sizes(op.operand_type(0)));
    let kept: Shape =
        (0..all.len()).filter(|axis| !axes.contains(axis)).map(|axis| all[axis]).collect();
    expect(op, "result", op.result_type(0), &kept, source)?;
    let (mask, has_acc) = (masks::around(op, &all)?, op.operands().len() > 1);
    let combiner = Combiner::named(op, op.word("kind"), source.element())?;
    let reduction = masks::reduction(axes, combiner, mask);
    Ok(masks::computing(op, mask, move |graph, inputs| {
        let mut inputs = inputs.to_vec();
        let start = match has_acc {
            true => graph.reinterpret(&inputs.remove(1), combiner.elem),
            false => graph.constant(Tensor::splat(combiner.elem, &[], combiner.identity())),
        };
        inputs[0] = graph.reinterpret(&inputs[0], combiner.elem);
        Ok(graph.reduce_all(reduction.clone(), &inputs, &[start]))
    }))
}

/// As in LLVM's lowering, an inclusive scan starts from the first element, not the initial value.
fn scan(op: &OpView) -> Result<Semantics> {
    let (source, all) = (op.operand_type(0), sizes(op.operand_type(0)));
    let axis = shape::axis(op, "reduction_dim", source.rank())?;
    let kept = IndexMap::layer(&all, axis, 0).shape;
    expect(op, "initial value", op.operand_type(1), &kept, source)?;
    let (elem, is_inclusive) = (op.elem(source)?, op.flag("inclusive"));
    let combiner = Combiner::named(op, op.word("kind"), source.element())?;
    let combine = combiner.program();
    let layer_by_layer = move |cx: &mut Context, inputs: Vec<Tensor>| {
        let layer = |at| IndexMap::layer(&all, axis, at);
        let mut dest = inputs[0].clone();
        let mut running = if is_inclusive { dest.view(&layer(0)) } else { inputs[1].clone() };
        for at in 0..all[axis] {
            if at > 0 {
                let next = inputs[0].view(&layer(at - u64::from(!is_inclusive)));
                let sides = [running, next].map(|side| side.reinterpret(combiner.elem));
                running = eager::map(cx, &combine, &sides, &kept)?.remove(0).reinterpret(elem);
            }
            dest = eager::insert(cx, dest, &layer(at), &running)?;
        }
        Ok(vec![dest, running])
    };
    Ok(Semantics::graph_all(move |graph, inputs| {
        let results = [0, 1].map(|number| (elem, inputs[number].shape()));
        Ok(graph.opaque("scan", inputs, &results, layer_by_layer.clone()))
    }))
}
