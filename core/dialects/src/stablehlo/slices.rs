//! Ops that extract, replace, pad or join rectangular blocks of tensors.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Dims};
use ulpwise_kernel::{OutOfBounds, Padding, Subview};
use ulpwise_op::{Constraint, Edit, Family, OpView, Semantics, ensure, family, op, shape};
use ulpwise_syntax::{AttrKind, Directive};
use ulpwise_tensor::IndexMap;

use super::sizes::{
    self, LIST, dims_of, entries, entries_from, exceeds, rank_of, require_moved, shaped,
};
use super::syntax::{FUNCTIONAL, functional};
use super::types::class::INT;
use super::types::{SHAPE_TENSOR, TENSOR, class_of, is_tensor_of};
use super::views::{rebuilt, same_producer, unchanged};

const SLICE: &str = "stablehlo.slice";
const RANGES: [&str; 3] = ["start_indices", "limit_indices", "strides"];
const PADDING: [&str; 3] = ["edge_padding_low", "edge_padding_high", "interior_padding"];

const START: Constraint =
    Constraint::new("0D tensor of integer values", |ty| is_tensor_of(ty, INT) && rank_of(ty) == 0);
const SCALAR: Constraint = Constraint::new("0D tensor", |ty| (TENSOR.test)(ty) && rank_of(ty) == 0);
const INDICES: Constraint = Constraint::new("1D tensor of index or integer values", |ty| {
    ty.is_tensor() && rank_of(ty) == 1 && (ty.element().is_index() || class_of(ty) & INT != 0)
});

pub fn ops() -> Family {
    let unary = |name| op(name).operand("operand", TENSOR).result("result", TENSOR);
    let padded = |name| unary(name).operand("padding_value", SCALAR).rule(pad);
    family![
        /// Cuts out a strided box of elements, between fixed bounds.
        (RANGES.iter().fold(unary(SLICE), |def, name| def.attr(name, LIST)))
            .format(functional!(
                "$operand custom<Ranges>($start_indices, $limit_indices, $strides)"
            ))
            .directive(RANGE_LIST)
            .rule(slice)
            .simplify("slice-of-everything", unchanged)
            .simplify("slice-of-slice", slice_of_slice),
        /// Cuts out a box whose starts, limits and strides are operands.
        (RANGES
            .iter()
            .fold(unary("stablehlo.real_dynamic_slice"), |def, name| def.operand(name, INDICES)))
        .format(FUNCTIONAL)
        .rule(slice),
        /// Cuts out a box of fixed size, at starts that are operands and are clamped to fit.
        unary("stablehlo.dynamic_slice")
            .formerly("mhlo.dynamic-slice")
            .operands("start_indices", START)
            .attr("slice_sizes", LIST)
            .format(functional!("custom<Leading>() `sizes` `=` $slice_sizes"))
            .directive(LEADING)
            .rule(dynamic_slice)
            .simplify("slice-at-constant-start", slice_at_constant_start),
        /// Replaces a box of elements.
        unary("stablehlo.dynamic_update_slice")
            .formerly("mhlo.dynamic-update-slice")
            .operand("update", TENSOR)
            .operands("start_indices", START)
            .format(FUNCTIONAL)
            .rule(dynamic_update_slice)
            .simplify("update-of-everything", |op| {
                op.result_type(0).shape().map(|_| op.operand(1).into())
            }),
        /// Surrounds a tensor with a padding value.
        (PADDING.iter().fold(padded("stablehlo.pad"), |def, name| def.attr(name, LIST)))
            .format(functional!(
                "$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` \
                 `high` `=` $edge_padding_high `,` `interior` `=` $interior_padding"
            ))
            .simplify("pad-by-nothing", |op| {
                if PADDING.iter().flat_map(|name| op.ints(name)).all(|n| n == 0) { unchanged(op) } else { None }
            }),
        /// Pads a tensor by amounts that are operands.
        (PADDING
            .iter()
            .fold(padded("stablehlo.dynamic_pad"), |def, name| def.operand(name, SHAPE_TENSOR)))
        .format(FUNCTIONAL),
        /// Joins its operands along an axis.
        op("stablehlo.concatenate")
            .operands("inputs", TENSOR)
            .attr("dimension", AttrKind::Int(64))
            .result("result", TENSOR)
            .format(functional!("custom<Leading>() `dim` `=` $dimension"))
            .directive(LEADING)
            .rule(concatenate)
            .concatenates(),
    ]
}

/// All the operands, each with a comma after it.
const LEADING: Directive = Directive {
    name: "Leading",
    parse: |p| {
        while p.at_operand() {
            let operand = p.operand()?;
            p.add_operands("operands", [operand]);
            p.expect(",")?;
        }
        Ok(())
    },
    print: |p| p.between("", ",", |p| p.values(p.group("operands"))),
};

/// `[0:4, 1:9:2]`.
const RANGE_LIST: Directive = Directive {
    name: "Ranges",
    parse: |p| {
        let ranges = p.list("[", "]", |p| {
            let (start, limit) = (p.int()?, p.expect(":").and_then(|()| p.int())?);
            Ok([start, limit, if p.eat(":") { p.int()? } else { 1 }])
        })?;
        for (at, name) in RANGES.iter().enumerate() {
            p.set_attr(name, Attr::int_array(64, &Vec::from_iter(ranges.iter().map(|r| r[at]))));
        }
        Ok(())
    },
    print: |p| {
        let [starts, limits, strides] =
            RANGES.map(|name| p.op.attrs.get(name).and_then(Attr::as_ints).unwrap_or_default());
        p.text("[");
        p.list(
            starts.iter().zip(limits).zip(strides),
            |p, ((start, limit), stride)| match stride {
                1 => p.show(format_args!("{start}:{limit}")),
                _ => p.show(format_args!("{start}:{limit}:{stride}")),
            },
        );
        p.text("]");
    },
};

fn raw(dims: &[Dim]) -> Vec<i64> {
    dims.iter().map(|dim| dim.raw()).collect()
}

fn slice(op: &OpView) -> Result<Semantics> {
    require_moved(op, 1, "C1")?;
    let (operand, rank) = (op.operand_type(0), rank_of(op.operand_type(0)));
    let starts = entries_from(op, 0, RANGES[0], rank, "C2, C3")?;
    let limits = entries(op, RANGES[1], rank, "C2")?;
    let strides = entries_from(op, 1, RANGES[2], rank, "C2, C4")?;
    let mut dims = Dims::new();
    for axis in 0..rank {
        let (start, limit, size) = (starts[axis], limits[axis], sizes::bound(operand, axis));
        ensure!(
            op,
            !exceeds(start, limit) && !exceeds(limit, size),
            "cannot take {start}:{limit} from axis {axis} of '{operand}' (C3)"
        );
        dims.push((limit - start - 1) / strides[axis] + 1);
    }
    let (starts, strides) = (raw(&starts), raw(&strides));
    shaped(op, &dims, move |graph, inputs, shape| {
        Ok(graph.view(&inputs[0], IndexMap::slice(&starts, shape, &strides)))
    })
}

/// A static slice of `source` that has the op's own result type.
fn sliced(op: &OpView, source: &OpView, starts: Vec<i64>, strides: Vec<i64>) -> Option<Edit> {
    let shape = op.result_type(0).shape().filter(|shape| !shape.contains(&0))?;
    let limit = |axis: usize| starts[axis] + (shape[axis] as i64 - 1) * strides[axis] + 1;
    let limits = (0..shape.len()).map(limit).collect();
    let lists = [(RANGES[0], starts), (RANGES[1], limits), (RANGES[2], strides)];
    Some(rebuilt(op, SLICE, &[source.operand(0)], lists))
}

fn slice_of_slice(op: &OpView) -> Option<Edit> {
    let inner = same_producer(op)?;
    let [[mut starts, _, mut strides], [skips, _, steps]] =
        [&inner, op].map(|op| RANGES.map(|name| op.ints(name)));
    for axis in 0..starts.len() {
        starts[axis] = starts[axis].checked_add(skips[axis].checked_mul(strides[axis])?)?;
        strides[axis] = strides[axis].checked_mul(steps[axis])?;
    }
    sliced(op, &inner, starts, strides)
}

fn slice_at_constant_start(op: &OpView) -> Option<Edit> {
    let starts: Option<Vec<_>> = op.group("start_indices").map(|at| op.constant(at)).collect();
    let subview = clamped(&op.result_type(0).shape()?);
    let map = subview.place(&op.operand_type(0).shape()?, &starts?).ok()??;
    sliced(op, op, map.start.to_vec(), vec![1; map.start.len()])
}

/// Checks a box of these `sizes` that is placed by the op's start indices.
fn check_box(op: &OpView, sizes: &[Dim], labels: &str) -> Result<()> {
    let (operand, starts) = (op.operand_type(0), op.group_types("start_indices"));
    ensure!(
        op,
        starts.len() == rank_of(operand) && starts.iter().all(|&ty| ty == starts[0]),
        "needs one start index for each axis of '{operand}', and all of one type ({labels})"
    );
    ensure!(
        op,
        sizes.len() == starts.len()
            && !sizes.iter().zip(dims_of(operand)).any(|(&size, &dim)| exceeds(size, dim)),
        "cannot fit a slice of sizes {sizes:?} into '{operand}' ({labels})"
    );
    Ok(())
}

/// A block of these `sizes` whose start indices are operands. They are clamped so that it fits.
fn clamped(sizes: &[u64]) -> Subview {
    Subview::dynamic(IndexMap::identity(sizes), sizes.len(), OutOfBounds::Clamp)
}

fn dynamic_slice(op: &OpView) -> Result<Semantics> {
    require_moved(op, 1, "C1")?;
    let dims = entries_from(op, 0, "slice_sizes", rank_of(op.operand_type(0)), "C2, C4")?;
    check_box(op, &dims, "C2-C4")?;
    shaped(op, &dims, |graph, inputs, shape| {
        Ok(graph.view_at(&inputs[0], clamped(shape), &inputs[1..]))
    })
}

fn dynamic_update_slice(op: &OpView) -> Result<Semantics> {
    require_moved(op, 2, "C1, C2")?;
    check_box(op, dims_of(op.operand_type(1)), "C3-C6")?;
    shaped(op, dims_of(op.operand_type(0)), |graph, inputs, _| {
        Ok(graph.insert_at(&inputs[0], clamped(inputs[1].shape()), &inputs[2..], &inputs[1]))
    })
}

fn pad(op: &OpView) -> Result<Semantics> {
    require_moved(op, 2, "C1")?;
    let (operand, rank) = (op.operand_type(0), rank_of(op.operand_type(0)));
    let (low, high) = (entries(op, PADDING[0], rank, "C2")?, entries(op, PADDING[1], rank, "C2")?);
    let interior = entries_from(op, 0, PADDING[2], rank, "C2, C3")?;
    let (mut dims, mut padding) = (Dims::new(), Vec::new());
    for (axis, &size) in dims_of(operand).iter().enumerate() {
        let [low, high, interior] = [&low, &high, &interior].map(|list| list[axis]);
        let gaps = if size == Dim::new(0) { size } else { size - 1 };
        let padded = size + gaps * interior + (low + high);
        ensure!(op, !exceeds(0.into(), padded), "leaves axis {axis} a size of {padded} (C4)");
        dims.push(padded);
        padding.push(Padding { low: low.raw(), high: high.raw(), interior: interior.raw() as u64 });
    }
    shaped(op, &dims, move |graph, inputs, _| graph.pad(&inputs[0], &inputs[1], &padding))
}

fn concatenate(op: &OpView) -> Result<Semantics> {
    ensure!(op, !op.operands().is_empty(), "needs at least one input (C3)");
    require_moved(op, op.operands().len(), "C1, C5")?;
    let first = op.operand_type(0);
    // C4.
    let axis = sizes::axis(op, "dimension", first)?;
    let dims = shape::joined(op, first, axis).map_err(|why| op.error(format!("{why} (C2)")))?;
    shaped(op, &dims, move |graph, inputs, _| graph.concat(inputs, axis))
}
