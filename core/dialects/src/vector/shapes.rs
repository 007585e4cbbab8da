//! The ops that rearrange the elements of vectors.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Type};
use ulpwise_op::{Family, OpDef, OpView, Semantics, ensure, family, op, shape};
use ulpwise_syntax::{AttrKind, Directive};
use ulpwise_tensor::{IndexMap, Shape, element_count};

use super::{VECTOR, expect, sizes};

pub fn ops() -> Family {
    let cast = |name| OpDef::cast(name, VECTOR).with_syntax(|syntax| syntax.result_name = None);
    let strided = |def: OpDef| {
        def.result("result", VECTOR)
            .attr("offsets", AttrKind::Array)
            .attr("strides", AttrKind::Array)
    };
    let pair =
        |name| op(name).operand("lhs", VECTOR).operand("rhs", VECTOR).result("result", VECTOR);
    family![
        /// The same elements in the same order, under another shape.
        cast("vector.shape_cast").rule(shape_cast),
        /// Reads the same bits as another type.
        cast("vector.bitcast").bitcasting().rule(bitcast),
        /// Reorders the axes.
        op("vector.transpose")
            .operand("source", VECTOR)
            .result("result", VECTOR)
            .attr("permutation", AttrKind::IntArray(64))
            .format("$source `,` $permutation attr-dict `:` type($source) `to` type($result)")
            .rule(transpose)
            .transposes(),
        /// Picks from two vectors, by positions along their first axis.
        pair("vector.shuffle")
            .attr("mask", AttrKind::IntArray(64))
            .format(
                "$lhs `,` $rhs $mask attr-dict `:` type($lhs) `,` type($rhs) custom<Shuffled>()",
            )
            .directive(SHUFFLED)
            .rule(shuffle),
        /// Alternates the elements of two vectors.
        pair("vector.interleave")
            .same_type(&["lhs", "rhs"])
            .format("$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)")
            .rule(interleave),
        /// Splits a vector into its even and its odd elements.
        op("vector.deinterleave")
            .operand("source", VECTOR)
            .result("even", VECTOR)
            .result("odd", VECTOR)
            .same_type(&["even", "odd"])
            .format("$source attr-dict `:` type($source) `->` type($even)")
            .rule(deinterleave),
        /// Cuts out a box of elements.
        strided(op("vector.extract_strided_slice").operand("source", VECTOR))
            .attr("sizes", AttrKind::Array)
            .format(
                "$source llvm24((`offsets` `=` $offsets^ `,` `sizes` `=` $sizes `,` `strides` `=` $strides)?) \
                 attr-dict `:` type($source) `to` type($result)",
            )
            .rule(extract_slice)
            .simplify("slice-of-everything", |op| Some(op.operand(0).into())),
        /// Replaces a box of elements.
        strided(op("vector.insert_strided_slice").operand("value", VECTOR).operand("dest", VECTOR))
            .same_type(&["dest", "result"])
            .format(
                "$value `,` $dest llvm24((`offsets` `=` $offsets^ `,` `strides` `=` $strides)?) \
                 attr-dict `:` type($value) `into` type($dest)",
            )
            .rule(insert_slice)
            .simplify("slice-of-everything", |op| Some(op.operand(0).into())),
    ]
}

/// The one result is a view of the first operand.
fn viewing(op: &OpView, map: IndexMap) -> Result<Semantics> {
    expect(op, "result", op.result_type(0), &map.shape, op.operand_type(0))?;
    Ok(Semantics::graph(move |graph, inputs| Ok(graph.view(&inputs[0], map.clone()))))
}

fn shape_cast(op: &OpView) -> Result<Semantics> {
    let (source, result) = (op.operand_type(0), op.result_type(0));
    let shape = sizes(result);
    expect(op, "result", result, &shape, source)?;
    let (from, to) = (element_count(&sizes(source)), element_count(&shape));
    ensure!(
        op,
        from == to,
        "cannot cast the {from} elements of '{source}' to the {to} of '{result}'"
    );
    Ok(Semantics::graph(move |graph, inputs| graph.reshape(&inputs[0], &shape)))
}

fn bitcast(op: &OpView) -> Result<Semantics> {
    let (source, result) = (op.operand_type(0), op.result_type(0));
    let rows = |ty: &Type| {
        let mut shape = sizes(ty);
        let length = u128::from(shape.pop().unwrap_or(1));
        op.elem(ty).map(|elem| (ty.rank(), shape, length * u128::from(elem.bits())))
    };
    ensure!(
        op,
        rows(source)? == rows(result)?,
        "needs '{source}' and '{result}' to differ only in how the bits of the last axis are divided"
    );
    let (elem, shape) = (op.elem(result)?, sizes(result));
    Ok(Semantics::graph(move |graph, inputs| graph.bitcast(&inputs[0], elem, &shape)))
}

fn transpose(op: &OpView) -> Result<Semantics> {
    let source = op.operand_type(0);
    let order = shape::permutation(op, "permutation", &op.ints("permutation"), source.rank())?;
    viewing(op, IndexMap::transpose(&sizes(source), &order))
}

/// Gives a shuffle its result type, which has a row for each entry of the mask.
const SHUFFLED: Directive = Directive {
    name: "Shuffled",
    parse: |p| {
        let rows = p.attrs().get("mask").and_then(Attr::as_ints).unwrap_or_default().len() as u64;
        let lhs = &p.types_of("lhs")[0];
        let result = lhs.with_dims(&Dim::from_shape(&with_rows(rows, &sizes(lhs))));
        p.add_types("result", [result]);
        Ok(())
    },
    print: |_| {},
};

/// The shape with another first size. A vector of rank 0 counts as one row.
fn with_rows(rows: u64, shape: &[u64]) -> Shape {
    [rows].into_iter().chain(shape.iter().copied().skip(1)).collect()
}

fn shuffle(op: &OpView) -> Result<Semantics> {
    let (lhs, rhs, mask) = (op.operand_type(0), op.operand_type(1), op.ints("mask"));
    let [left, right] = [lhs, rhs].map(|ty| sizes(ty).first().copied().unwrap_or(1));
    ensure!(op, lhs.rank() == rhs.rank(), "needs one rank in '{lhs}' and '{rhs}'");
    let row = with_rows(1, &sizes(lhs));
    let is_alike = row == with_rows(1, &sizes(rhs)) && lhs.element() == rhs.element();
    ensure!(op, is_alike, "needs '{lhs}' and '{rhs}' to differ only in their first size");
    ensure!(op, !mask.is_empty(), "needs at least one entry in its mask");
    for &pick in &mask {
        let rows = left + right;
        ensure!(op, pick == -1 || (pick as u64) < rows, "picks row {pick}, but has only {rows}");
    }
    expect(op, "result", op.result_type(0), &with_rows(mask.len() as u64, &row), lhs)?;
    Ok(Semantics::graph(move |graph, inputs| {
        let mut rows = Vec::with_capacity(mask.len());
        for &pick in &mask {
            let (from, at) = if (pick as u64) < left {
                (&inputs[0], pick)
            } else {
                (&inputs[1], pick - left as i64)
            };
            rows.push(match pick {
                -1 => graph.undefined(from.elem(), &row),
                _ => graph.view(from, IndexMap::block(from.rank(), &[at], &row)),
            });
        }
        graph.concat(&rows, 0)
    }))
}

fn interleave(op: &OpView) -> Result<Semantics> {
    let half = sizes(op.operand_type(0));
    let (mut whole, mut column) = (half.clone(), half.clone());
    let length = whole.pop().unwrap_or(1);
    whole.push(2 * length);
    column.push(1);
    expect(op, "result", op.result_type(0), &whole, op.operand_type(0))?;
    Ok(Semantics::graph(move |graph, inputs| {
        let columns = [graph.reshape(&inputs[0], &column)?, graph.reshape(&inputs[1], &column)?];
        let pairs = graph.concat(&columns, half.len())?;
        graph.reshape(&pairs, &whole)
    }))
}

fn deinterleave(op: &OpView) -> Result<Semantics> {
    let source = op.operand_type(0);
    let mut half = sizes(source);
    let length = half.pop().filter(|length| length % 2 == 0);
    half.push(
        length.ok_or_else(|| op.error(format!("needs an even last size in '{source}'")))? / 2,
    );
    expect(op, "results", op.result_type(0), &half, source)?;
    let maps = [0, 1].map(|first| {
        let (mut start, mut steps) = (vec![0; half.len()], vec![1; half.len()]);
        (start[half.len() - 1], steps[half.len() - 1]) = (first, 2);
        IndexMap::slice(&start, &half, &steps)
    });
    Ok(Semantics::graph_all(move |graph, inputs| {
        Ok(maps.iter().map(|map| graph.view(&inputs[0], map.clone())).collect())
    }))
}

/// The block of `whole` that has this shape, at the op's offsets and with `strides` strides.
fn slice(op: &OpView, whole: &Type, shape: &[u64], strides: usize) -> Result<IndexMap> {
    let (offsets, all) = (op.ints("offsets"), sizes(whole));
    ensure!(op, op.ints("strides") == vec![1; strides], "needs {strides} stride(s), all of them 1");
    let map = IndexMap::block(all.len(), &offsets, shape);
    ensure!(
        op,
        shape.len() <= all.len() && !shape.contains(&0) && map.overrun(&all).is_none(),
        "has a slice of sizes {shape:?} at {offsets:?}, which is not within '{whole}'"
    );
    Ok(map)
}

fn extract_slice(op: &OpView) -> Result<Semantics> {
    let (source, given, offsets) = (op.operand_type(0), op.ints("sizes"), op.ints("offsets").len());
    ensure!(op, given.len() == offsets, "has {} size(s) for {offsets} offset(s)", given.len());
    let given = given.into_iter().map(|size| size.max(0) as u64);
    let shape: Shape = given.chain(sizes(source).into_iter().skip(offsets)).collect();
    viewing(op, slice(op, source, &shape, offsets)?)
}

fn insert_slice(op: &OpView) -> Result<Semantics> {
    let (value, dest, offsets) = (op.operand_type(0), op.operand_type(1), op.ints("offsets").len());
    ensure!(op, dest.rank() == Some(offsets), "needs an offset for each axis of '{dest}'");
    let shape = sizes(value);
    expect(op, "value", value, &shape, dest)?;
    let map = slice(op, dest, &shape, shape.len())?;
    Ok(Semantics::graph(move |graph, inputs| Ok(graph.insert(&inputs[1], map.clone(), &inputs[0]))))
}
