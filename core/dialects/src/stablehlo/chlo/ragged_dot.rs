//! `chlo.ragged_dot`: a contraction in which one axis of the left operand is cut into groups.

use ulpwise_diag::Result;
use ulpwise_ir::{Dims, Type};
use ulpwise_kernel::{Accumulator, Context, Contraction, Fault, eager};
use ulpwise_op::{Family, OpView, Semantics, ensure, family, op, require_defined};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::{IndexMap, Tensor};

use crate::stablehlo::numbers::Numbers;
use crate::stablehlo::sizes::{self, other_axes, rank_of};
use crate::stablehlo::summation::Summation;
use crate::stablehlo::types::{self, INT_TENSOR, TENSOR, quantization};

const KEYS: [[&str; 3]; 2] = [
    ["lhs_batching_dimensions", "lhs_contracting_dimensions", "lhs_ragged_dimensions"],
    ["rhs_batching_dimensions", "rhs_contracting_dimensions", "rhs_group_dimensions"],
];

pub fn ops() -> Family {
    family![
        /// A matrix product for each group of rows.
        op("chlo.ragged_dot")
            .operand("lhs", TENSOR)
            .operand("rhs", TENSOR)
            .operand("group_sizes", INT_TENSOR)
            .attr("ragged_dot_dimension_numbers", AttrKind::Dialect("chlo.ragged_dot"))
            .hint("precision_config", AttrKind::Array)
            .result("result", TENSOR)
            .rule(ragged_dot),
    ]
}

/// The part from `start` along `axis`, of this `size`.
fn part(shape: &[u64], axis: usize, start: u64, size: u64) -> IndexMap {
    let mut map = IndexMap::identity(shape);
    (map.start[axis], map.shape[axis]) = (start as i64, size);
    map
}

fn ragged_dot(op: &OpView) -> Result<Semantics> {
    let [lhs, rhs, sizes] = [0, 1, 2].map(|number| op.operand_type(number));
    let numbers = Numbers::of(op, "ragged_dot_dimension_numbers", KEYS.as_flattened())?;
    let [lhs_batch, lhs_summed] = numbers.disjoint([KEYS[0][0], KEYS[0][1]], rank_of(lhs))?;
    let [rhs_batch, rhs_summed] = numbers.disjoint([KEYS[1][0], KEYS[1][1]], rank_of(rhs))?;
    let contraction = Contraction {
        batch: sizes::paired(
            op,
            "batching",
            [(lhs, &lhs_batch), (rhs, &rhs_batch)],
            "as in dot_general",
        )?,
        contracting: sizes::paired(
            op,
            "contracting",
            [(lhs, &lhs_summed), (rhs, &rhs_summed)],
            "as in dot_general",
        )?,
    };
    let &[ragged] = &numbers.axes(KEYS[0][2], rank_of(lhs))?[..] else {
        return Err(op.error("needs exactly one ragged dimension"));
    };
    numbers.disjoint([KEYS[1][0], KEYS[1][2]], rank_of(rhs))?;
    let [_, group] = numbers.disjoint([KEYS[1][1], KEYS[1][2]], rank_of(rhs))?;
    let rows = other_axes(lhs, &[&lhs_batch[..], &lhs_summed].concat());
    let columns = other_axes(rhs, &[&rhs_batch[..], &rhs_summed, &group].concat());
    let row = rows.iter().position(|&axis| axis == ragged).map(|at| contraction.batch.len() + at);
    let summed = contraction.contracting.iter().copied().find(|pair| pair.0 == ragged);
    let groups = sizes.dims().and_then(|dims| dims.last().copied());
    let groups = groups.ok_or_else(|| op.error("needs a list of group sizes"))?;
    ensure!(
        op,
        group.len() == row.iter().len() && group.iter().all(|&axis| rhs.dim(axis).agrees(groups)),
        "needs one group dimension, of size {groups}, if the ragged one is free, and otherwise none"
    );
    let of_lhs = lhs_batch.iter().chain(&rows).map(|&axis| lhs.dim(axis));
    let dims: Dims = (summed.map(|_| groups).into_iter().chain(of_lhs))
        .chain(columns.iter().map(|&axis| rhs.dim(axis)))
        .collect();
    let ty = types::result(op, 0, &Type::tensor(&dims, op.result_type(0).element().clone()))?;
    if sizes.rank() != Some(1) || [lhs, rhs, &ty].into_iter().any(|ty| quantization(ty).is_some()) {
        return Err(
            op.unsupported("is evaluated only unquantized, and with one list of group sizes")
        );
    }
    let Some(shape) = ty.shape() else { return Ok(Semantics::pending().typed(ty)) };
    let result = (op.elem(&ty)?, shape.clone());
    let sums = Summation::of(op, result.0);
    let by_groups = move |cx: &mut Context, inputs: Vec<Tensor>, accumulator: Accumulator| {
        let [lhs, rhs, sizes] = [0, 1, 2].map(|number| &inputs[number]);
        require_defined(sizes, "groups by")?;
        cx.charge_steps(sizes.count())?;
        let (mut result, mut start) = (Tensor::splat(accumulator.elem, &shape, 0), 0);
        for (number, size) in (0..).zip(sizes.ints()) {
            let size = u64::try_from(size).ok().filter(|&size| size <= lhs.shape()[ragged] - start);
            let size = size.ok_or_else(|| {
                Fault::Invalid(format!(
                    "has a group #{number} that does not fit the ragged dimension"
                ))
            })?;
            let (other, place) = match (row, summed) {
                (Some(row), _) => {
                    (part(rhs.shape(), group[0], number, 1), part(&shape, row, start, size))
                }
                (_, Some((_, axis))) => {
                    (part(rhs.shape(), axis, start, size), part(&shape, 0, number, 1))
                }
                // The ragged axis is a batch axis. Batches are independent already, so the groups
                // change nothing.
                _ => return eager::contract(cx, [lhs, rhs], &contraction, None, &accumulator),
            };
            let factors = [&lhs.view(&part(lhs.shape(), ragged, start, size)), &rhs.view(&other)];
            let product = eager::contract(cx, factors, &contraction, None, &accumulator)?;
            let product = eager::reshape(cx, &product, &place.shape)?;
            (result, start) = (eager::insert(cx, result, &place, &product)?, start + size);
        }
        Ok(result)
    };
    let semantics = Semantics::graph_all(move |graph, inputs| {
        // How many products there are, and of which sizes, depends on the data.
        let by_groups = by_groups.clone();
        let accumulator = sums.accumulator([&inputs[0], &inputs[1]])?;
        let work = move |cx: &mut Context, inputs| Ok(vec![by_groups(cx, inputs, accumulator)?]);
        Ok(graph.opaque("ragged_dot", inputs, &[(result.0, &result.1)], work))
    });
    Ok(semantics.typed(ty))
}
