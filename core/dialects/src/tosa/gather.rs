//! The ops that read or write the rows of `[N, K, C]` values at `[N, W]` indices.

use ulpwise_diag::Result;
use ulpwise_ir::Dim;
use ulpwise_kernel::{Indexing, OutOfBounds, Update};
use ulpwise_op::{Family, OpView, Semantics, ensure, family};
use ulpwise_syntax::{AttrKind, Era};

use super::block_scaled::check_scales;
use super::rules::{output, require_block_size, same_element, when_run};
use super::types::{BLOCK, INDICES, RANK_3, SCALAR_I32};
use super::{BLOCK_SIZE, tosa};

pub fn ops() -> Family {
    let single = |name| {
        tosa(name).operand("values", RANK_3).operand("indices", INDICES).result("output", RANK_3)
    };
    family![
        /// Reads the row at each index.
        single("tosa.gather").rule(|op| gather(op, 1, Some(1))),
        /// Reads several consecutive rows from each index.
        single("tosa.row_gather")
            .operand("row_count", SCALAR_I32)
            .since(Era::Llvm24)
            .rule(|op| gather(op, 1, row_count(op, 2)?)),
        /// Reads several consecutive rows from each index, of values and of their scales.
        tosa("tosa.row_gather_block_scaled")
            .operands("values", RANK_3)
            .operand("indices", INDICES)
            .operand("row_count", SCALAR_I32)
            .attr("block_size", AttrKind::Enum(&BLOCK_SIZE))
            .results("output", RANK_3)
            .since(Era::Llvm24)
            .rule(gather_block_scaled),
        /// Writes at the positions that a tensor of indices gives.
        single("tosa.scatter").operand("input", RANK_3).rule(scatter),
    ]
}

/// Each index starts a window of rows, or names a single row if that axis is collapsed.
fn indexing(window_axes: Vec<usize>, collapsed_axes: Vec<usize>) -> Indexing {
    Indexing {
        window_axes,
        collapsed_axes,
        batching_axes: vec![(0, 0)],
        indexed_axes: vec![1],
        vector_axis: 2,
        out_of_bounds: OutOfBounds::Fault,
        ..Indexing::default()
    }
}

fn row_count(op: &OpView, number: usize) -> Result<Option<i64>> {
    let count = op.int_values(number).and_then(|values| values.first().copied());
    if let Some(count) = count {
        ensure!(op, count > 0, "requires row_count to be > 0, got {count}");
    }
    Ok(count)
}

/// Checks that two sizes agree, and returns their value. Each of `places` is an operand number and
/// an axis.
fn shared(op: &OpView, what: &str, places: [(usize, usize); 2]) -> Result<Dim> {
    let [a, b] = places.map(|(number, _)| op.operand_type(number));
    let sizes = (a.dim(places[0].1), b.dim(places[1].1));
    sizes.0.merge(sizes.1).ok_or_else(|| {
        op.error(format!("needs one {what}, but '{a}' has {} and '{b}' has {}", sizes.0, sizes.1))
    })
}

fn gather_block_scaled(op: &OpView) -> Result<Semantics> {
    let (count, results) = (op.group("values").len(), op.op.results.len());
    ensure!(
        op,
        matches!(count, 1 | 2),
        "takes values and then any scales, but got {count} tensors"
    );
    ensure!(op, count == results, "has {results} result(s) for {count} tensor(s) of values");
    require_block_size(op, if count == 1 { 1 } else { BLOCK })?;
    if count == 2 {
        check_scales(op, op.operand_type(0), op.operand_type(1))?;
    }
    gather(op, count, row_count(op, count + 1)?)
}

/// Takes `rows` rows at each index from each of the first `count` operands.
fn gather(op: &OpView, count: usize, rows: Option<i64>) -> Result<Semantics> {
    let taken = op.operand_type(count).dim(1) * rows.map_or(Dim::DYNAMIC, Dim::new);
    let result = |number| {
        let values = op.operand_type(number);
        same_element(op, values, op.result_type(number))?;
        let batch = shared(op, "batch size", [(number, 0), (count, 0)])?;
        output(op, number, Some(&[batch, taken, values.dim(2)]))
    };
    when_run(op, (0..count).map(result).collect::<Result<Vec<_>>>()?, || {
        let Some(rows) = rows.map(i64::unsigned_abs) else { return Ok(Semantics::pending()) };
        Ok(Semantics::graph_all(move |graph, inputs| {
            let (indices, indexing) = (&inputs[count], indexing(vec![2, 3], Vec::new()));
            let gathered = inputs[..count].iter().map(|values| {
                let (batch, width, channels) =
                    (indices.shape()[0], indices.shape()[1], values.shape()[2]);
                let windows = graph.gather(values, indices, &indexing, &[1, rows, channels]);
                graph.reshape(&windows, &[batch, width.saturating_mul(rows), channels])
            });
            gathered.collect()
        }))
    })
}

fn scatter(op: &OpView) -> Result<Semantics> {
    let (values, declared) = (op.operand_type(0), op.result_type(0));
    same_element(op, values, declared).and(same_element(op, op.operand_type(2), declared))?;
    shared(op, "batch size", [(0, 0), (1, 0)])?;
    shared(op, "batch size", [(1, 0), (2, 0)])?;
    let written = shared(op, "number of rows to write", [(1, 1), (2, 1)])?;
    let batch = shared(op, "batch size", [(0, 0), (2, 0)])?;
    let channels = shared(op, "number of channels", [(0, 2), (2, 2)])?;
    let ty = output(op, 0, Some(&[batch, values.dim(1), channels]))?;
    if let (Some(rows), Some(written)) = (ty.dim(1).known(), written.known()) {
        ensure!(op, rows >= written, "requires dimensions K >= W, got K={rows} and W={written}");
    }
    when_run(op, [ty], || {
        Ok(Semantics::graph_all(|graph, inputs| {
            let updates = [graph.reinterpret(&inputs[2], inputs[0].elem())];
            let indexing = indexing(vec![2], vec![1]);
            Ok(graph.scatter(
                [&inputs[..1], &updates],
                &inputs[1],
                &indexing,
                Update::ReplaceOnce,
                &[],
            ))
        }))
    })
}
