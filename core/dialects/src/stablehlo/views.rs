//! Ops that give the same elements under other axes, and those that make or measure an axis.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Dims, ValueId};
use ulpwise_kernel::{Fault, GraphBuilder, Padding, Program, Step, Var};
use ulpwise_num::Elem;
use ulpwise_op::{Constraint, Edit, Family, OpView, Semantics, Term, ensure, family, op, shape};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::{IndexMap, Tensor};

use super::quant::{self, real_elem};
use super::sizes::{self, LIST, dims_of, rank_of, require_moved, require_moved_axis, shaped};
use super::syntax::{FUNCTIONAL, SAME_TYPE, functional};
use super::types::class::{COMPLEX, FLOAT, INT, QUANTIZED};
use super::types::{ANY_TENSOR, SCALAR_I32, SHAPE_TENSOR, TENSOR, tensor_of};

const RESHAPE: &str = "stablehlo.reshape";
const BROADCAST: &str = "stablehlo.broadcast_in_dim";
const PLACES: &str = "broadcast_dimensions";
const HINTS: [&str; 2] = ["known_expanding_dimensions", "known_nonexpanding_dimensions"];

/// The result type of an op that has no operand to take dynamic sizes from.
const SIZED: Constraint = Constraint::new("tensor of a static or bounded shape", |ty| {
    (ANY_TENSOR.test)(ty) && (0..rank_of(ty)).all(|axis| !sizes::bound(ty, axis).is_dynamic())
});

pub fn ops() -> Family {
    let unary = |name, from, to| op(name).operand("operand", from).result("result", to);
    let numbers =
        tensor_of!("integer, float, complex or quantized", INT | FLOAT | COMPLEX | QUANTIZED);
    family![
        /// Repeats a tensor along new leading axes.
        unary("stablehlo.broadcast", TENSOR, TENSOR)
            .attr("broadcast_sizes", LIST)
            .format(functional!("$operand `,` `sizes` `=` $broadcast_sizes"))
            .rule(broadcast)
            .simplify("broadcast-to-same-type", unchanged),
        /// Places each axis of a tensor in a larger shape, and repeats values to fill it.
        unary(BROADCAST, ANY_TENSOR, SIZED)
            .attr(PLACES, LIST)
            .format(functional!("$operand `,` `dims` `=` $broadcast_dimensions"))
            .rule(|op| broadcast_in_dim(op, dims_of(op.result_type(0)).into()))
            .simplify("broadcast-in-place", |op| {
                if op.ints(PLACES).is_sorted() { unchanged(op) } else { None }
            })
            .simplify("broadcast-of-broadcast", |op| {
                let inner = same_producer(op)?;
                let places = composed(&op.ints(PLACES), &inner.ints(PLACES))?;
                Some(rebuilt(op, BROADCAST, &[inner.operand(0)], [(PLACES, places)]))
            }),
        /// Repeats values to fill a shape that is an operand.
        unary("stablehlo.dynamic_broadcast_in_dim", ANY_TENSOR, ANY_TENSOR)
            .operand("output_dimensions", SHAPE_TENSOR)
            .attr(PLACES, LIST)
            .optional_attr(HINTS[0], LIST)
            .optional_attr(HINTS[1], LIST)
            .format(functional!(
                "$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions"
            ))
            .rule(|op| {
                let hinted = HINTS.map(|name| op.ints(name)).concat();
                shape::axes(
                    op,
                    "the known dimensions (C8-C10)",
                    &hinted,
                    op.operand_type(0).rank(),
                )?;
                broadcast_in_dim(op, output_dims(op, "output_dimensions", "C7")?)
            })
            .simplify("broadcast-to-constant-shape", |op| {
                let places = [(PLACES, op.ints(PLACES))];
                is_static(op, 1).then(|| rebuilt(op, BROADCAST, &[op.operand(0)], places))
            }),
        /// The same elements in the same order, under another shape.
        unary(RESHAPE, ANY_TENSOR, SIZED)
            .format(FUNCTIONAL)
            .rule(|op| reshape(op, dims_of(op.result_type(0)).into()))
            .simplify("reshape-to-same-type", unchanged)
            .simplify("reshape-of-reshape", |op| {
                Some(rebuilt(op, RESHAPE, &[same_producer(op)?.operand(0)], []))
            }),
        /// The same elements in the same order, under a shape that is an operand.
        unary("stablehlo.dynamic_reshape", ANY_TENSOR, ANY_TENSOR)
            .operand("output_shape", SHAPE_TENSOR)
            .format(FUNCTIONAL)
            .rule(|op| reshape(op, output_dims(op, "output_shape", "C4")?))
            .simplify("reshape-to-constant-shape", |op| {
                is_static(op, 1).then(|| rebuilt(op, RESHAPE, &[op.operand(0)], []))
            }),
        /// Reorders the axes.
        unary("stablehlo.transpose", ANY_TENSOR, ANY_TENSOR)
            .attr("permutation", LIST)
            .format(functional!("$operand `,` `dims` `=` $permutation"))
            .rule(transpose)
            .transposes(),
        /// Reverses the order along some axes.
        unary("stablehlo.reverse", TENSOR, TENSOR)
            .attr("dimensions", LIST)
            .format("$operand `,` `dims` `=` $dimensions attr-dict `:` custom<SameType>()")
            .directive(SAME_TYPE)
            .rule(reverse)
            .simplify("reverse-of-reverse", |op| {
                let inner =
                    op.inner().filter(|inner| inner.attr("dimensions") == op.attr("dimensions"))?;
                Some(inner.operand(0).into())
            })
            .simplify("reverse-of-unit-axes", |op| {
                let is_unit = |&axis: &i64| op.operand_type(0).dim(axis as usize) == Dim::ONE;
                if op.ints("dimensions").iter().all(is_unit) { unchanged(op) } else { None }
            }),
        /// Counts 0, 1, 2 and so on along an axis.
        op("stablehlo.iota")
            .attr("iota_dimension", AttrKind::Int(64))
            .result("output", numbers)
            .format("`dim` `=` $iota_dimension attr-dict `:` type($output)")
            .rule(|op| {
                let ty = op.result_type(0);
                ensure!(op, ty.shape().is_some(), "needs a static shape, but got '{ty}'");
                iota(op, dims_of(ty))
            }),
        /// Counts 0, 1, 2 and so on along an axis of a shape that is an operand.
        op("stablehlo.dynamic_iota")
            .operand("output_shape", SHAPE_TENSOR)
            .attr("iota_dimension", AttrKind::Int(64))
            .result("result", TENSOR)
            .format(functional!("$output_shape `,` `dim` `=` $iota_dimension"))
            .rule(|op| iota(op, &output_dims(op, "output_shape", "C2")?)),
        /// The size of one axis.
        unary("stablehlo.get_dimension_size", ANY_TENSOR, SCALAR_I32)
            .attr("dimension", AttrKind::Int(64))
            .format(functional!("$operand `,` `dim` `=` $dimension"))
            .rule(get_dimension_size)
            .simplify("size-of-static-axis", |op| {
                let size = op.operand_type(0).dim(op.int("dimension") as usize).known()?;
                let size = Tensor::scalar(Elem::I32, i32::try_from(size).ok()? as u64);
                Some(Term::Constant(op.result_type(0).clone(), size).into())
            }),
        /// Sets the dynamic size of one axis.
        unary("stablehlo.set_dimension_size", TENSOR, TENSOR)
            .operand("size", SCALAR_I32)
            .attr("dimension", AttrKind::Int(64))
            .format(functional!("$operand `,` $size `,` `dim` `=` $dimension"))
            .rule(set_dimension_size),
    ]
}

/// Replaces the op by its first operand, if the result's shape is static. The canonicalizer drops
/// the edit unless the two types are equal.
pub fn unchanged(op: &OpView) -> Option<Edit> {
    op.result_type(0).shape().map(|_| op.operand(0).into())
}

/// The op of the same name that gives the first operand, if no shape in the chain is dynamic.
pub fn same_producer<'a>(op: &OpView<'a>) -> Option<OpView<'a>> {
    let inner = op.inner()?;
    [inner.operand_type(0), op.operand_type(0), op.result_type(0)]
        .iter()
        .all(|ty| ty.shape().is_some())
        .then_some(inner)
}

/// Whether the result's shape is static, and operand `number` is a constant that says so.
fn is_static(op: &OpView, number: usize) -> bool {
    let declared = dims_of(op.result_type(0)).iter().map(|dim| dim.raw());
    op.constant(number).is_some_and(|sizes| sizes.ints().eq(declared))
}

/// Replaces the op by a new one called `name`, whose attributes are these lists of integers.
pub fn rebuilt<const N: usize>(
    op: &OpView,
    name: &'static str,
    operands: &[ValueId],
    lists: [(&str, Vec<i64>); N],
) -> Edit {
    let attrs = lists.iter().map(|(name, list)| (*name, Attr::int_array(64, list))).collect();
    let operands = operands.iter().map(|&value| value.into()).collect();
    Term::Op { name, operands, attrs, ty: op.result_type(0).clone() }.into()
}

fn composed(table: &[i64], keys: &[i64]) -> Option<Vec<i64>> {
    keys.iter().map(|&key| table.get(key as usize).copied()).collect()
}

/// The sizes that an operand asks for.
fn output_dims(op: &OpView, name: &str, label: &str) -> Result<Dims> {
    sizes::entries_from(op, 0, name, rank_of(op.result_type(0)), label)
}

fn repeated(op: &OpView, dims: &[Dim], places: Vec<usize>) -> Result<Semantics> {
    shaped(op, dims, move |graph, inputs, shape| Ok(graph.broadcast(&inputs[0], shape, &places)))
}

fn broadcast(op: &OpView) -> Result<Semantics> {
    require_moved(op, 1, "C1")?;
    let added = op.ints("broadcast_sizes").len();
    let mut dims = sizes::entries_from(op, 0, "broadcast_sizes", added, "sizes")?;
    dims.extend_from_slice(dims_of(op.operand_type(0)));
    repeated(op, &dims, (added..dims.len()).collect())
}

fn broadcast_in_dim(op: &OpView, mut dims: Dims) -> Result<Semantics> {
    let (operand, result) = (op.operand_type(0), op.result_type(0));
    sizes::entries(op, PLACES, rank_of(operand), "C2")?;
    // C3 and C4.
    let places = sizes::axes(op, PLACES, result)?;
    for (axis, (&size, &place)) in dims_of(operand).iter().zip(&places).enumerate() {
        if op.name() == BROADCAST && dims[place].is_dynamic() {
            dims[place] = size;
        }
        let wanted = dims[place].merge(result.dim(place)).unwrap_or(dims[place]);
        ensure!(
            op,
            size == Dim::ONE || size.agrees(wanted),
            "cannot broadcast axis {axis} of '{operand}', of size {size}, to size {wanted} (C5)"
        );
    }
    require_moved_axis(op, |from, to| places[from] == to)?;
    repeated(op, &dims, places)
}

fn reshape(op: &OpView, mut dims: Dims) -> Result<Semantics> {
    let (operand, result) = (op.operand_type(0), op.result_type(0));
    let count = Dim::product(dims_of(operand));
    // A bounded axis takes the size that the others leave.
    if op.name() == RESHAPE
        && let Some(free) = dims.iter().position(|dim| dim.is_dynamic())
    {
        dims[free] = Dim::ONE;
        dims[free] = count / Dim::product(&dims);
    }
    for wanted in [&dims[..], dims_of(result)] {
        ensure!(
            op,
            count.agrees(Dim::product(wanted)),
            "cannot reshape the {count} elements of '{operand}' to sizes {wanted:?} (C2)"
        );
    }
    require_moved_axis(op, |from, to| {
        let before = |ty, axis| Dim::product(&dims_of(ty)[..axis]);
        before(operand, from).agrees(before(result, to)) && operand.dim(from).agrees(result.dim(to))
    })?;
    shaped(op, &dims, |graph, inputs, shape| graph.reshape(&inputs[0], shape))
}

fn transpose(op: &OpView) -> Result<Semantics> {
    let operand = op.operand_type(0);
    let order =
        shape::permutation(op, "'permutation' (C2)", &op.ints("permutation"), operand.rank())?;
    require_moved_axis(op, |from, to| order.get(to) == Some(&from))?;
    let dims = sizes::along(operand, &order);
    shaped(op, &dims, move |graph, inputs, _| Ok(graph.transpose(&inputs[0], &order)))
}

fn reverse(op: &OpView) -> Result<Semantics> {
    require_moved(op, 1, "C1")?;
    // C2 and C3.
    let axes = sizes::axes(op, "dimensions", op.operand_type(0))?;
    shaped(op, dims_of(op.operand_type(0)), move |graph, inputs, shape| {
        Ok(graph.view(&inputs[0], IndexMap::reverse(shape, &axes)))
    })
}

/// A tensor that holds each element's index along `axis`. It is a broadcast view of one 1-D tensor.
pub fn indices(graph: &mut GraphBuilder, elem: Elem, shape: &[u64], axis: usize) -> Var {
    if shape.contains(&0) {
        return graph.constant(Tensor::splat(elem, shape, 0));
    }
    let mut program = Program::default();
    let index = program.push(Step::Index(0), &[], Elem::I64);
    let value = super::convert::convert(&mut program, index, elem);
    let line = graph.map(program.returning(&[value]), &[], &[shape[axis]]);
    graph.broadcast(&line, shape, &[axis])
}

fn iota(op: &OpView, dims: &[Dim]) -> Result<Semantics> {
    // C1.
    let axis = sizes::axis(op, "iota_dimension", op.result_type(0))?;
    let elem = real_elem(op, op.result_type(0))?;
    quant::wrap(op, shaped(op, dims, move |graph, _, shape| Ok(indices(graph, elem, shape, axis)))?)
}

fn get_dimension_size(op: &OpView) -> Result<Semantics> {
    // C1.
    let axis = sizes::axis(op, "dimension", op.operand_type(0))?;
    let semantics = shaped(op, &[], move |graph, inputs, _| match inputs[0].shape()[axis] {
        size if i32::try_from(size).is_ok() => Ok(graph.scalar(Elem::I32, size)),
        size => Err(Fault::Invalid(format!("cannot give the size {size} as an i32"))),
    });
    Ok(semantics?.for_any_shape())
}

/// An axis that grows gains undefined elements.
fn set_dimension_size(op: &OpView) -> Result<Semantics> {
    require_moved(op, 1, "C1")?;
    let axis = sizes::axis(op, "dimension", op.operand_type(0))?;
    let mut dims = Dims::from(dims_of(op.operand_type(0)));
    let size = sizes::entries_from(op, 0, "size", 1, "a size")?[0];
    let bound = sizes::bound(op.ty(op.operand(0)), axis);
    ensure!(op, !sizes::exceeds(size, bound), "cannot grow axis {axis} past {bound} to {size}");
    dims[axis] = size;
    shaped(op, &dims, move |graph, inputs, shape| {
        let mut padding = vec![Padding::default(); shape.len()];
        padding[axis].high = shape[axis] as i64 - inputs[0].shape()[axis] as i64;
        let unset = graph.undefined(inputs[0].elem(), &[]);
        graph.pad(&inputs[0], &unset, &padding)
    })
}
