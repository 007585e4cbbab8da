//! The ops that rearrange a tensor: concat, pad, reshape, slice, tile and transpose.

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_ir::{Attr, Dim, Dims, Type};
use ulpwise_kernel::{Fault, GraphBuilder, Padding, Var};
use ulpwise_op::{Family, OpView, Semantics, ensure, family, shape};
use ulpwise_syntax::{AttrKind, Upgrade};
use ulpwise_tensor::IndexMap;

use super::eras::{
    constant, constant_operand, constant_shape, lists_to_operands, push_zero_points, reshape_to,
};
use super::rules::{
    axis, list, output, output_when_run, reshaped, same_element, unless_checking, when_run,
};
use super::types::{BLOCK, RANK_1_UP, SCALAR, SHAPE, TENSOR, is_block_scaled, shape_rank};
use super::{layout_rewrites as rewrites, tosa};

pub fn ops() -> Family {
    let layout_op = |name, data| tosa(name).operand("input1", data).result("output", data);
    family![
        /// Joins its operands along an axis.
        tosa("tosa.concat")
            .operands("input1", RANK_1_UP)
            .attr("axis", AttrKind::Int(32))
            .result("output", RANK_1_UP)
            .rule(concat)
            .concatenates(),
        /// Surrounds a tensor with a padding value.
        layout_op("tosa.pad", RANK_1_UP)
            .operand("padding", SHAPE)
            .operand("pad_const", SCALAR)
            .upgrade(upgrade_pad)
            .rule(pad)
            .simplify("pad-by-nothing", |op| rewrites::unless_other_than(op, 0)),
        /// The same elements in the same order, under another shape.
        layout_op("tosa.reshape", TENSOR)
            .operand("shape", SHAPE)
            .upgrade(|up| lists_to_operands(up, &["new_shape"]))
            .rule(reshape)
            .simplify("reshape-to-same-shape", rewrites::reshape_to_same_shape)
            .simplify("reshape-of-reshape", |op| op.skipping_inner()),
        /// Cuts out a box of elements.
        layout_op("tosa.slice", RANK_1_UP)
            .operand("start", SHAPE)
            .operand("size", SHAPE)
            .upgrade(|up| lists_to_operands(up, &["start", "size"]))
            .rule(slice)
            .simplify("slice-of-everything", rewrites::slice_of_everything)
            .simplify("slice-of-slice", rewrites::slice_of_slice)
            .simplify("slice-of-concat", rewrites::slice_of_concat),
        /// Repeats a tensor along each axis.
        layout_op("tosa.tile", RANK_1_UP)
            .operand("multiples", SHAPE)
            .upgrade(|up| lists_to_operands(up, &["multiples"]))
            .rule(tile)
            .simplify("tile-once", |op| rewrites::unless_other_than(op, 1)),
        /// Reorders the axes.
        layout_op("tosa.transpose", RANK_1_UP)
            .attr("perms", AttrKind::IntArray(32))
            .upgrade(upgrade_transpose)
            .rule(transpose)
            .transposes()
            .simplify("transpose-of-unit-axes", rewrites::transpose_of_unit_axes),
    ]
}

/// The integers of the second operand, which was a tensor in old releases.
fn old_list(up: &mut Upgrade, name: &str) -> Result<Vec<i64>> {
    up.saw_old_spelling();
    constant_operand(up, 1).and_then(Attr::as_ints).ok_or_else(|| {
        let message = format!("'{}' op is read only if '{name}' is a constant", up.written_name);
        Diagnostic::new(Kind::Unsupported, up.builder.span, message)
    })
}

fn upgrade_transpose(up: &mut Upgrade) -> Result<()> {
    if up.op.operands.len() == 2 && up.op.attrs.get("perms").is_none() {
        let axes = old_list(up, "perms")?.into_iter().map(|axis| axis.clamp(-1, i32::MAX.into()));
        up.op.attrs.set("perms", Attr::int_array(32, &Vec::from_iter(axes)));
        up.op.operands.pop();
    }
    Ok(())
}

/// In old releases the padding value had rank 0, or was left out and defaulted to the zero point.
fn upgrade_pad(up: &mut Upgrade) -> Result<()> {
    let (Some(input), Some(padding)) = (up.operand_type(0), up.operand_type(1)) else {
        return Ok(());
    };
    if padding.is_tensor() {
        let edges = old_list(up, "padding")?;
        up.op.operands[1] = constant_shape(up, &edges);
    }
    let Some(value) = up.operand_type(2) else {
        return push_zero_points(up, [("input_zp", &input)]);
    };
    up.op.attrs.remove("quantization_info");
    if value.rank() == Some(0) && up.text_is_old() {
        match constant_operand(up, 2).and_then(Attr::to_tensor).and_then(|x| x.try_reshape(&[1])) {
            Some(value) => up.op.operands[2] = constant(up, value),
            None => reshape_to(up, 2, &[Dim::ONE]),
        }
    }
    Ok(())
}

/// The semantics of an op that runs `work` with the parameters `known`. They are pending while
/// `known` is `None`.
fn moving<T: 'static>(
    op: &OpView,
    ty: Type,
    known: Option<T>,
    work: fn(&mut GraphBuilder, &[Var], &T) -> Result<Var, Fault>,
) -> Result<Semantics> {
    when_run(op, [ty], || {
        Ok(known.map_or_else(Semantics::pending, |known| {
            Semantics::graph(move |graph, inputs| work(graph, inputs, &known))
        }))
    })
}

/// The input's type and the rank that it shares with the result. If both are unranked, the rank
/// comes from the length of the second operand, which has `each` entries for each axis.
fn ranked<'a>(op: &OpView<'a>, each: usize) -> Result<(&'a Type, usize)> {
    let (input, result) = (op.operand_type(0), op.result_type(0));
    same_element(op, input, result)?;
    let told = shape_rank(op.ty(op.operand(1))).unwrap_or_default() / each;
    let rank = input.rank().or(result.rank()).unwrap_or(told.min(u16::MAX.into()));
    ensure!(
        op,
        result.rank().is_none_or(|theirs| theirs == rank),
        "needs an input and a result of one rank, but got '{input}' and '{result}'"
    );
    Ok((input, rank))
}

fn concat(op: &OpView) -> Result<Semantics> {
    let declared = op.result_type(0);
    ensure!(op, !op.operands().is_empty(), "expect at least one input");
    op.operand_types().try_for_each(|input| same_element(op, input, declared))?;
    let first = op.operand_types().find(|ty| ty.rank().is_some());
    let axis = axis(op, first.unwrap_or(declared))?;
    let Some(first) = first else { return Ok(Semantics::pending()) };
    let dims = shape::joined(op, first, axis).map_err(|why| op.error(why))?;
    let ty = output(op, 0, Some(&dims))?;
    moving(op, ty, Some(axis), |graph, inputs, &axis| graph.concat(inputs, axis))
}

fn pad(op: &OpView) -> Result<Semantics> {
    let (input, rank) = ranked(op, 2)?;
    same_element(op, op.operand_type(2), op.result_type(0))?;
    let mut dims = Dims::from_elem(Dim::DYNAMIC, rank);
    let padding = list(op, "padding", 2 * rank)?.map(|edges| {
        let edges = edges.chunks_exact(2);
        Vec::from_iter(edges.map(|edge| Padding { low: edge[0], high: edge[1], interior: 0 }))
    });
    for (axis, &Padding { low, high, .. }) in padding.iter().flatten().enumerate() {
        let padded = || {
            let least = low.min(high);
            ensure!(op, least >= 0, "padding value must all be non-negative, got {least}");
            Ok(input.dim(axis) + low + high)
        };
        dims[axis] = unless_checking(op, padded(), Dim::DYNAMIC)?;
    }
    moving(op, output_when_run(op, &dims)?, padding, |graph, inputs, padding| {
        graph.pad(&inputs[0], &inputs[2], padding)
    })
}

fn reshape(op: &OpView) -> Result<Semantics> {
    let (input, declared) = (op.operand_type(0), op.result_type(0));
    same_element(op, input, declared)?;
    let rank = shape_rank(op.ty(op.operand(1))).unwrap_or_default();
    let Some(sizes) = list(op, "shape", rank)? else {
        let dims = Dims::from_elem(Dim::DYNAMIC, rank.min(u16::MAX.into()));
        return Ok(Semantics::pending().typed(output_when_run(op, &dims)?));
    };
    let dims = reshaped(op, input, &sizes)?;
    output(op, 0, Some(&dims))?;
    let ty = output_when_run(op, &dims)?;
    moving(op, ty.clone(), ty.shape(), |graph, inputs, shape| graph.reshape(&inputs[0], shape))
}

/// The size of a slice along `axis`. LLVM reads a size of -1 as "to the end".
fn sliced(op: &OpView, axis: usize, start: i64, size: i64) -> Result<Dim> {
    let input = op.operand_type(0);
    let whole = input.dim(axis);
    ensure!(op, start >= 0, "has the negative start {start} on axis {axis}");
    ensure!(op, size > 0 || size == -1, "needs a positive size on axis {axis}, but got {size}");
    ensure!(
        op,
        whole.known().is_none_or(|whole| size.max(1) <= whole - start),
        "takes {size} element(s) from position {start} on axis {axis}, which has only {whole}"
    );
    ensure!(
        op,
        !is_block_scaled(input) || input.rank() != Some(axis + 1) || start % BLOCK == 0,
        "starts at {start}, which is inside a block of {BLOCK}"
    );
    Ok(if size == -1 { whole - start } else { size.into() })
}

fn slice(op: &OpView) -> Result<Semantics> {
    let (_, rank) = ranked(op, 1)?;
    let (start, sizes) = (list(op, "start", rank)?, list(op, "size", rank)?);
    let mut dims = Dims::from_elem(Dim::DYNAMIC, rank);
    for (axis, &size) in sizes.iter().flatten().enumerate() {
        dims[axis] = match &start {
            Some(start) => unless_checking(op, sliced(op, axis, start[axis], size), Dim::DYNAMIC)?,
            None if size > 0 => size.into(),
            None => Dim::DYNAMIC,
        };
    }
    let ty = output_when_run(op, &dims)?;
    let known = start.filter(|_| sizes.is_some()).zip(ty.shape());
    let map = known.map(|(start, shape)| IndexMap::slice(&start, &shape, &vec![1; rank]));
    moving(op, ty, map, |graph, inputs, map| Ok(graph.view(&inputs[0], map.clone())))
}

fn tile(op: &OpView) -> Result<Semantics> {
    let (input, rank) = ranked(op, 1)?;
    let multiples = list(op, "multiples", rank)?;
    let mut dims = Dims::from_elem(Dim::DYNAMIC, rank);
    for (axis, &times) in multiples.iter().flatten().enumerate() {
        let tiled = || {
            ensure!(op, times > 0, "needs positive 'multiples', but got {times} on axis {axis}");
            Ok(input.dim(axis) * times)
        };
        // To LLVM's verifier, -1 is a number that is not known yet.
        dims[axis] =
            if times == -1 { unless_checking(op, tiled(), Dim::DYNAMIC) } else { tiled() }?;
    }
    let multiples = multiples.map(|all| Vec::from_iter(all.into_iter().map(i64::unsigned_abs)));
    moving(op, output_when_run(op, &dims)?, multiples, |graph, inputs, multiples| {
        graph.tile(&inputs[0], multiples)
    })
}

fn transpose(op: &OpView) -> Result<Semantics> {
    let input = op.operand_type(0);
    same_element(op, input, op.result_type(0))?;
    let order = shape::permutation(op, "'perms'", &op.ints("perms"), input.rank())?;
    ensure!(
        op,
        !is_block_scaled(input) || order.last().is_none_or(|last| last + 1 == order.len()),
        "expected no-op permutation on innermost dimension for block scaled input"
    );
    let dims: Dims = order.iter().map(|&axis| input.dim(axis)).collect();
    moving(op, output(op, 0, Some(&dims))?, Some(order), |graph, inputs, order| {
        Ok(graph.transpose(&inputs[0], order))
    })
}
