//! `stablehlo.sort`.

use ulpwise_diag::Result;
use ulpwise_ir::Attr;
use ulpwise_kernel::Fault;
use ulpwise_num::Elem;
use ulpwise_op::{Family, OpView, RegionCaller, Semantics, Value, ensure, family, op};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::{Shape, Tensor, element_count, unravel};

use super::types::{self, TENSOR};
use super::{RETURN, reducer, sizes};

pub fn ops() -> Family {
    family![
        /// Sorts along an axis by a comparison.
        op("stablehlo.sort")
            .operands("inputs", TENSOR)
            .default_attr("dimension", AttrKind::Int(64), Attr::i64(-1))
            // Every sort here is stable.
            .hint("is_stable", AttrKind::Bool)
            .results("results", TENSOR)
            .region("comparator")
            .blocks_end_with(RETURN)
            .rule(sort),
    ]
}

/// Every sort is stable, which an unstable one is allowed to be.
fn sort(op: &OpView) -> Result<Semantics> {
    // C1, C3 and C4.
    let common = types::common_shape(op, op.operand_types())?;
    let axis = sizes::axis_from_either_end(op, "dimension", &common)?;
    let (inputs, count) = (op.group_types("inputs"), op.operands().len());
    reducer::check_predicate(op, 0, "C5", &inputs)?;
    let kept = inputs.iter().map(|ty| ty.element()).eq(op.result_types().map(|ty| ty.element()));
    ensure!(op, kept, "needs a result with the element type of each input (C2)");
    let results = (inputs.iter().enumerate())
        .map(|(number, ty)| types::result(op, number, &common.with_element(ty.element().clone())))
        .collect::<Result<Vec<_>>>()?;
    let semantics = match op.body(0) {
        Some(body) => Semantics::graph_all(move |graph, inputs| {
            let (length, (inputs, captured)) = (inputs[0].shape()[axis], inputs.split_at(count));
            Ok(graph.sort(inputs, axis, length, body.program.clone(), captured))
        })
        .on(op.operands().iter().copied().chain(body.inputs)),
        None => Semantics::coroutine(async move |run, values| {
            let sorted = by_region(&run, &Value::tensors(&values)?, axis).await?;
            Ok(sorted.into_iter().map(Value::from).collect())
        }),
    };
    Ok(semantics.typed_all(results))
}

/// A merge sort that runs the comparator's region for each comparison.
async fn by_region(
    run: &RegionCaller,
    inputs: &[Tensor],
    axis: usize,
) -> Result<Vec<Tensor>, Fault> {
    let (mut results, mut lines) = (inputs.to_vec(), Shape::from_slice(inputs[0].shape()));
    let length = std::mem::replace(&mut lines[axis], 1);
    if inputs[0].count() == 0 || length == 1 {
        return Ok(results);
    }
    let mut buffer = run.with(|host| host.cx.allocate(Elem::I64, &[2, length]))?;
    let length = length as usize;
    let (mut order, mut merged) = buffer.as_mut_slice::<u64>().split_at_mut(length);
    for line in 0..element_count(&lines) {
        let index = |at: u64| {
            let mut index = unravel(line, &lines);
            index[axis] = at;
            index
        };
        let elements = |places: &[u64]| -> Vec<Value> {
            let of = |input| places.iter().map(move |&at| reducer::element(input, &index(at)));
            inputs.iter().flat_map(of).collect()
        };
        order.iter_mut().zip(0..).for_each(|(place, at)| *place = at);
        for width in (0..=(length - 1).ilog2()).map(|level| 1usize << level) {
            for (pair, merged) in order.chunks(2 * width).zip(merged.chunks_mut(2 * width)) {
                let (mut left, mut right) = pair.split_at(width.min(pair.len()));
                for place in merged {
                    let overtakes = match (left.first(), right.first()) {
                        (Some(&a), Some(&b)) => run.run(0, elements(&[b, a])).await[0].int()? != 0,
                        _ => left.is_empty(),
                    };
                    let side = if overtakes { &mut right } else { &mut left };
                    (*place, *side) = (side[0], &side[1..]);
                }
            }
            std::mem::swap(&mut order, &mut merged);
        }
        for (to, &from) in (0..).zip(&*order) {
            results = reducer::store(run, results, &index(to), &elements(&[from]))?;
        }
    }
    Ok(results)
}
