//! The ops that work along one axis: sorting, choosing the best elements, and running totals.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Combine, Fault, GraphBuilder, Program, Reduce, Step, Var};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::{Constraint, Family, OpDef, OpView, Semantics, family, shape};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::IndexMap;

use super::{YIELD, ins_outs, operands, program, require_known, structured, with_region};

/// A scan's graph has a kernel for each position.
const MAX_SCAN: u64 = 1 << 16;

pub fn ops() -> Family {
    let along = |name| with_region(structured(name)).attr("dimension", AttrKind::Int(64));
    let plain = ins_outs!("`dimension` `(` $dimension `)`", "$body");
    family![
        /// Sorts along an axis by a comparison.
        along("iree_linalg_ext.sort")
            .default_attr("is_stable", AttrKind::Bool, ulpwise_ir::Attr::bool(false))
            .inert("is_stable")
            .format(ins_outs!("`dimension` `(` $dimension `)` (`is_stable` `(` $is_stable^ `)`)?", "$body"))
            .rule(sort),
        /// The best elements along an axis and their indices, merged with those in its outputs.
        along("iree_linalg_ext.topk").format(plain).rule(|op| top(op, true)),
        /// The best elements along an axis, and optionally their indices.
        along("iree_linalg_ext.topk_v2")
            .hint("is_sorted", AttrKind::Unit)
            .format(ins_outs!("`dimension` `(` $dimension `)` (`is_sorted` $is_sorted^)?", "$body"))
            .rule(|op| top(op, false)),
        /// The best element along an axis, and its index.
        along("iree_linalg_ext.arg_compare")
            .optional_operand("base", Constraint::INDEX)
            .format(ins_outs!(
                "`dimension` `(` $dimension `)`",
                "(`index_base` `(` $base^ `:` type($base) `)`)? $body"
            ))
            .rule(arg_compare),
        /// The running totals along an axis, and the last of them.
        along("iree_linalg_ext.scan")
            .attr("inclusive", AttrKind::Bool)
            .format(ins_outs!("`dimension` `(` $dimension `)` `inclusive` `(` $inclusive `)`", "$body"))
            .rule(scan),
        /// Hands values back to the op around it.
        OpDef::yielding(YIELD, &[]),
    ]
}

/// The op's axis in tensors that must all have one shape.
fn axis(op: &OpView, tensors: &[&Type]) -> Result<usize> {
    let are_alike =
        |first: &&Type| tensors.iter().all(|it| it.is_tensor() && it.shape_agrees(first));
    require_known(op, tensors.first().is_some_and(|it| it.rank().is_some() && are_alike(it)))?;
    shape::axis(op, "dimension", tensors[0].rank())
}

/// The region, which says whether its first argument is better than its second.
fn comparison(op: &OpView, values: &Type) -> Result<Program> {
    program(op, &[values.element(); 2], &[&Type::int(1)])
}

/// Each element's index along `axis`.
fn positions(graph: &mut GraphBuilder, like: &Var, axis: usize, elem: Elem) -> Var {
    let mut program = Program::default();
    let index = program.push(Step::Index(axis), &[], Elem::I64);
    let indices = graph.map(program.returning(&[index]), &[], like.shape());
    graph.convert(&indices, elem)
}

/// With no `ins`, it sorts its `outs`.
fn sort(op: &OpView) -> Result<Semantics> {
    let [inputs, outputs] = operands(op)?;
    let sorted = if inputs.is_empty() { &outputs } else { &inputs };
    require_known(
        op,
        sorted.iter().map(|it| it.element()).eq(outputs.iter().map(|it| it.element())),
    )?;
    let (axis, count) = (axis(op, sorted)?, sorted.len());
    let pairs = Vec::from_iter(sorted.iter().flat_map(|ty| [ty.element(); 2]));
    let comparator = program(op, &pairs, &[&Type::int(1)])?;
    Ok(Semantics::graph_all(move |graph, all| {
        Ok(graph.sort(&all[..count], axis, all[0].shape()[axis], comparator.clone(), &[]))
    }))
}

/// Of equal elements, the one with the lower index is better.
fn top(op: &OpView, merges_outputs: bool) -> Result<Semantics> {
    let [inputs, outputs] = operands(op)?;
    let (axis, given) = (axis(op, &inputs)?, inputs.len());
    self::axis(op, &outputs)?;
    let alike = inputs
        .iter()
        .zip(&outputs)
        .all(|(a, b)| (a.element(), a.rank()) == (b.element(), b.rank()));
    let index = outputs.get(1).map_or(Ok(Elem::I64), |ty| op.elem(ty))?;
    let counts =
        given <= outputs.len() && (1 + usize::from(merges_outputs)..=2).contains(&outputs.len());
    require_known(op, alike && counts && index.is_int())?;
    let (better, value, mut order) =
        (comparison(op, inputs[0])?, op.elem(inputs[0])?, Program::default());
    let [a, b] = [0, 1].map(|number| order.input(number, value));
    let indices = [2, 3].map(|number| order.input(number, index));
    let [wins, loses] = [[a, b], [b, a]].map(|pair| order.inline(&better, &pair, None)[0]);
    let is_tie = order.apply(Scalar::Compare(Compare::EQ), &[wins, loses]);
    let is_earlier = order.apply(Scalar::Compare(Compare::LT), &indices);
    let is_first = order.apply(Scalar::Select, &[is_tie, is_earlier, wins]);
    let (order, count) = (order.returning(&[is_first]), outputs.len());
    Ok(Semantics::graph_all(move |graph, all| {
        let indices =
            if given == 2 { all[1].clone() } else { positions(graph, &all[0], axis, index) };
        let (mut both, kept) = ([all[0].clone(), indices], all[given].shape()[axis]);
        if merges_outputs {
            for (own, first) in both.iter_mut().zip(&all[given..]) {
                *own = graph.concat(&[first.clone(), own.clone()], axis)?;
            }
        } else if kept > both[0].shape()[axis] {
            return Err(Fault::Invalid(format!("asks for {kept} elements, but has fewer")));
        }
        Ok(graph.sort(&both, axis, kept, order.clone(), &[])[..count].to_vec())
    }))
}

fn arg_compare(op: &OpView) -> Result<Semantics> {
    let [inputs, outputs] = operands(op)?;
    let (axis, given) = (axis(op, &inputs)?, inputs.len());
    let mut dims = inputs[0].dims().unwrap_or_default().to_vec();
    dims.remove(axis);
    let fits = outputs.iter().all(|it| it.shape_agrees(&it.with_dims(&dims)))
        && inputs.iter().zip(&outputs).all(|(a, b)| a.element() == b.element());
    require_known(op, fits && given <= 2 && outputs.len() == 2 && op.elem(outputs[1])?.is_int())?;
    let (better, mut step) = (comparison(op, inputs[0])?, Program::default());
    let elems = [op.elem(outputs[0])?, op.elem(outputs[1])?];
    let [best, best_index, value, index] =
        [0, 1, 2, 3].map(|number| step.input(number, elems[number % 2]));
    let wins = step.inline(&better, &[value, best], None)[0];
    let next = [[value, best], [index, best_index]]
        .map(|[new, old]| step.apply(Scalar::Select, &[wins, new, old]));
    let reduce = Reduce { axes: vec![axis], combine: Combine::Program(step.returning(&next)) };
    Ok(Semantics::graph_all(move |graph, all| {
        let mut indices =
            if given == 2 { all[1].clone() } else { positions(graph, &all[0], axis, elems[1]) };
        if let Some(base) = all.get(given + 2) {
            let base = graph.convert(base, elems[1]);
            indices = graph.apply(Scalar::Add, &[&indices, &base]);
        }
        Ok(graph.reduce_all(reduce.clone(), &[all[0].clone(), indices], &all[given..][..2]))
    }))
}

/// An inclusive scan starts from the first element, and an exclusive one from the second output.
fn scan(op: &OpView) -> Result<Semantics> {
    let [inputs, outputs] = operands(op)?;
    require_known(op, inputs.len() == 1 && outputs.len() == 2)?;
    let (axis, element) = (axis(op, &[inputs[0], outputs[0]])?, inputs[0].element());
    let mut dims = inputs[0].dims().unwrap_or_default().to_vec();
    dims.remove(axis);
    let fits = outputs[1].shape_agrees(&outputs[1].with_dims(&dims));
    require_known(op, fits && outputs.iter().all(|it| it.element() == element))?;
    let (step, is_inclusive) = (program(op, &[element; 2], &[element])?, op.flag("inclusive"));
    Ok(Semantics::graph_all(move |graph, all| {
        let (shape, mut totals, mut total) = (all[0].shape(), all[1].clone(), all[2].clone());
        for at in 0..ulpwise_array::limit(shape[axis], MAX_SCAN, "steps")? as u64 {
            if is_inclusive || at > 0 {
                let next = graph
                    .view(&all[0], IndexMap::layer(shape, axis, at - u64::from(!is_inclusive)));
                total = if at == 0 {
                    next
                } else {
                    graph.map(step.clone(), &[total, next], all[2].shape())
                };
            }
            totals = graph.insert(&totals, IndexMap::layer(shape, axis, at), &total);
        }
        Ok(vec![totals, total])
    }))
}
