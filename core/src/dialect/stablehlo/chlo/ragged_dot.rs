//! `chlo.ragged_dot`: a contraction in which one axis of the left operand is cut into groups.

use crate::diag::Result;
use crate::dialect::stablehlo::types::{self, INT_TENSOR, TENSOR, quantization};
use crate::ir::{Dims, Fields, Type};
use crate::kernel::{self, Accumulator, Contraction, Fault};
use crate::op::{Meaning, OpDef, OpView, ensure, op, require_defined, shape};
use crate::syntax::AttrKind;
use crate::tensor::{IndexMap, Tensor};

const NUMBERS: &str = "chlo.ragged_dot";

pub fn ops() -> Vec<OpDef> {
    vec![
        op("chlo.ragged_dot")
            .operand("lhs", TENSOR)
            .operand("rhs", TENSOR)
            .operand("group_sizes", INT_TENSOR)
            .attr("ragged_dot_dimension_numbers", AttrKind::Dialect(NUMBERS))
            .optional_attr("precision_config", AttrKind::Array)
            .result("result", TENSOR)
            .rule(ragged_dot),
    ]
}

/// The part from `start` along `axis`, of this `size`.
fn part(shape: &[u64], axis: usize, start: u64, size: u64) -> IndexMap {
    let mut map = IndexMap::reverse(shape, &[]);
    (map.start[axis], map.shape[axis]) = (start as i64, size);
    map
}

fn ragged_dot(op: &OpView) -> Result<Meaning> {
    let [lhs, rhs, sizes] = [0, 1, 2].map(|number| op.operand_type(number));
    let fields = op.attr("ragged_dot_dimension_numbers").and_then(|attr| Fields::of(attr, NUMBERS));
    let axes = |name: &str, ty: &Type| {
        let list = fields.as_ref().and_then(|fields| fields.ints(&format!("{name}_dimensions")));
        let list = list.ok_or_else(|| op.error(format!("needs a list for '{name}_dimensions'")))?;
        shape::axes(op, &format!("'{name}_dimensions'"), &list, ty.rank())
    };
    let pairs = |kind: &str| -> Result<Vec<(usize, usize)>> {
        let (left, right) =
            (axes(&format!("lhs_{kind}"), lhs)?, axes(&format!("rhs_{kind}"), rhs)?);
        let agree = left.len() == right.len()
            && left.iter().zip(&right).all(|(&a, &b)| lhs.dim(a).agrees(rhs.dim(b)));
        ensure!(op, agree, "needs {kind} dimensions of the same sizes on both sides");
        Ok(left.into_iter().zip(right).collect())
    };
    let contraction = Contraction { batch: pairs("batching")?, contracting: pairs("contracting")? };
    let (left, right): (Vec<_>, Vec<_>) =
        contraction.batch.iter().chain(&contraction.contracting).copied().unzip();
    let (&[ragged], group) = (&axes("lhs_ragged", lhs)?[..], axes("rhs_group", rhs)?) else {
        return Err(op.error("needs exactly one ragged dimension"));
    };
    let free = |ty: &Type, used: &[usize]| {
        let used = Vec::from_iter(used.iter().map(|&axis| axis as i64));
        let used = shape::axes(op, "the dimensions of one side", &used, ty.rank())?;
        Ok(Vec::from_iter((0..ty.rank().unwrap_or(0)).filter(|axis| !used.contains(axis))))
    };
    let (rows, columns) = (free(lhs, &left)?, free(rhs, &[&right[..], &group].concat())?);
    let row = rows.iter().position(|&axis| axis == ragged).map(|at| contraction.batch.len() + at);
    let summed = contraction.contracting.iter().copied().find(|pair| pair.0 == ragged);
    let groups = sizes.dims().and_then(|dims| dims.last().copied());
    let groups = groups.ok_or_else(|| op.error("needs a list of group sizes"))?;
    ensure!(
        op,
        group.len() == row.iter().len() && group.iter().all(|&axis| rhs.dim(axis).agrees(groups)),
        "needs one group dimension, of size {groups}, if the ragged one is free, and otherwise none"
    );
    let of_lhs = left[..contraction.batch.len()].iter().chain(&rows).map(|&axis| lhs.dim(axis));
    let dims: Dims = (summed.map(|_| groups).into_iter().chain(of_lhs))
        .chain(columns.iter().map(|&axis| rhs.dim(axis)))
        .collect();
    let ty = types::result(op, 0, &Type::tensor(&dims, op.result_type(0).element().clone()))?;
    if sizes.rank() != Some(1) || [lhs, rhs, &ty].into_iter().any(|ty| quantization(ty).is_some()) {
        return Err(
            op.unsupported("is evaluated only unquantized, and with one list of group sizes")
        );
    }
    let Some(shape) = ty.shape() else { return Ok(Meaning::pending().typed(ty)) };
    let accumulator = Accumulator::new(op.elem(&ty)?);
    let meaning = Meaning::compute(move |cx, inputs| {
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
                // Batches are apart from each other already.
                _ => return kernel::contract(cx, [lhs, rhs], &contraction, None, &accumulator),
            };
            let factors = [&lhs.view(&part(lhs.shape(), ragged, start, size)), &rhs.view(&other)];
            let product = kernel::contract(cx, factors, &contraction, None, &accumulator)?;
            let product = kernel::reshape(cx, &product, &place.shape)?;
            (result, start) = (kernel::insert(cx, result, &place, &product)?, start + size);
        }
        Ok(result)
    });
    Ok(meaning.typed(ty))
}
