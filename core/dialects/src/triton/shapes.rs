//! The ops that make tensors, and those that move their lanes.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Fault, GraphBuilder, Indexing, OutOfBounds, Var};
use ulpwise_num::Elem;
use ulpwise_op::{Action, Family, OpDef, OpView, Semantics, ensure, family, op, shape};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count};

use super::types::{BLOCK, INT, INTEGERS, LANES, axis, require, shape_of};

pub fn ops() -> Family {
    let pair = |name| {
        let def = op(name).operand("lhs", BLOCK).operand("rhs", BLOCK).result("result", BLOCK);
        def.same_type(&["lhs", "rhs"])
            .format("$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)")
    };
    family![
        /// The integers from `start` up to `end`.
        op("tt.make_range")
            .attr("start", INT)
            .attr("end", INT)
            .result("result", BLOCK)
            .format("attr-dict `:` type($result)")
            .rule(make_range),
        /// A tensor with one value in every lane.
        cast("tt.splat").rule(|op| {
            ensure!(op, op.operand_type(0).shaped().is_none(), "needs a scalar");
            repeat(op, Vec::new())
        }),
        /// The only lane of a tensor.
        op("tt.unsplat")
            .operand("src", BLOCK)
            .result("result", LANES)
            .derived_type("result", "src", |ty| Some(ty.element().clone()))
            .format("$src attr-dict `:` type($src)")
            .rule(reshape),
        /// Repeats a tensor along its axes of size 1.
        cast("tt.broadcast").rule(|op| {
            let [from, to] = [op.operand_type(0), op.result_type(0)];
            let (old, new) = (shape_of(from), shape_of(to));
            let fits = old.len() == new.len() && old.iter().zip(&new).all(|(a, b)| *a == 1 || a == b);
            ensure!(op, fits, "cannot broadcast '{from}' to '{to}'");
            repeat(op, (0..old.len()).collect())
        }),
        /// Adds an axis of size 1.
        cast("tt.expand_dims").attr("axis", INT).rule(|op| {
            let mut shape = shape_of(op.operand_type(0));
            shape.insert(axis(op, shape.len() + 1)?, 1);
            require(op, op.result_type(0), &shape, op.operand_type(0))?;
            reshape(op)
        }),
        /// The same lanes under another shape. They keep their order, even if they need not.
        cast("tt.reshape")
            .hint("allow_reorder", AttrKind::Unit)
            .hint("efficient_layout", AttrKind::Unit)
            .format(
                "$src (`allow_reorder` $allow_reorder^)? (`efficient_layout` $efficient_layout^)? \
                 attr-dict `:` type($src) `->` type($result)",
            )
            .rule(reshape),
        /// Permutes the axes.
        cast("tt.trans").attr("order", AttrKind::IntArray(32)).rule(|op| {
            let map = transposition(op)?;
            Ok(Semantics::graph(move |graph, inputs| Ok(graph.view(&inputs[0], map.clone()))))
        }),
        /// One tensor after the other. The lanes keep their order, though they need not.
        pair("tt.cat").rule(|op| {
            let mut shape = shape_of(op.operand_type(0));
            ensure!(op, !shape.is_empty(), "needs tensors that have an axis");
            shape[0] *= 2;
            require(op, op.result_type(0), &shape, op.operand_type(0))?;
            Ok(Semantics::graph(|graph, inputs| graph.concat(inputs, 0)))
        }),
        /// Pairs the lanes of two tensors along a new last axis.
        pair("tt.join").rule(|op| {
            let shape = [&shape_of(op.operand_type(0))[..], &[2]].concat();
            require(op, op.result_type(0), &shape, op.operand_type(0))?;
            Ok(Semantics::graph(|graph, inputs| stack(graph, inputs, inputs[0].rank())))
        }),
        /// The two halves of a last axis of size 2.
        op("tt.split")
            .operand("src", BLOCK)
            .result("left", LANES)
            .result("right", LANES)
            .same_type(&["left", "right"])
            .format("$src attr-dict `:` type($src) `->` type($left)")
            .rule(split),
        /// Picks lanes along an axis. An index that is out of range gives an undefined lane.
        op("tt.gather")
            .operand("src", BLOCK)
            .operand("indices", INTEGERS)
            .attr("axis", INT)
            .hint("efficient_layout", AttrKind::Unit)
            .result("result", BLOCK)
            .format("$src `[` $indices `]` attr-dict `:` functional-type(operands, results)")
            .blame("was given an index that is out of range")
            .rule(gather),
    ]
}

/// An op with one operand and one result, which spells both types.
pub fn cast(name: &'static str) -> OpDef {
    let def = op(name).operand("src", LANES).result("result", LANES);
    def.format("$src attr-dict `:` type($src) `->` type($result)")
}

/// Joins tensors of one shape along a new axis.
pub fn stack(graph: &mut GraphBuilder, parts: &[Var], axis: usize) -> Result<Var, Fault> {
    let mut shape = Shape::from_slice(parts[0].shape());
    shape.insert(axis, 1);
    let layers = parts.iter().map(|part| graph.reshape(part, &shape));
    let layers = layers.collect::<Result<Vec<_>, _>>()?;
    graph.concat(&layers, axis)
}

fn make_range(op: &OpView) -> Result<Semantics> {
    let (start, end) = (op.int("start"), op.int("end"));
    require(op, op.result_type(0), &[(end - start).max(0) as u64], &Type::int(32))?;
    Ok(Action::Constant(Tensor::from_ints(Elem::I32, &Vec::from_iter(start..end))).into())
}

fn repeat(op: &OpView, axes: Vec<usize>) -> Result<Semantics> {
    let shape = shape_of(op.result_type(0));
    require(op, op.result_type(0), &shape, op.operand_type(0))?;
    Ok(Semantics::graph(move |graph, inputs| Ok(graph.broadcast(&inputs[0], &shape, &axes))))
}

/// The result's shape, which must have as many lanes as the operand's.
pub fn reshaped(op: &OpView) -> Result<Shape> {
    let (from, to) = (op.operand_type(0), op.result_type(0));
    let shape = shape_of(to);
    let fits = element_count(&shape) == element_count(&shape_of(from));
    ensure!(op, fits, "needs as many elements in '{to}' as in '{from}'");
    require(op, to, &shape, from).map(|()| shape)
}

fn reshape(op: &OpView) -> Result<Semantics> {
    let shape = reshaped(op)?;
    Ok(Semantics::graph(move |graph, inputs| graph.reshape(&inputs[0], &shape)))
}

/// The view that the attribute `order` takes of the operand.
pub fn transposition(op: &OpView) -> Result<IndexMap> {
    let shape = shape_of(op.operand_type(0));
    let order = shape::permutation(op, "'order'", &op.ints("order"), Some(shape.len()))?;
    let map = IndexMap::transpose(&shape, &order);
    require(op, op.result_type(0), &map.shape, op.operand_type(0)).map(|()| map)
}

fn split(op: &OpView) -> Result<Semantics> {
    let shape = shape_of(op.operand_type(0));
    ensure!(op, shape.last() == Some(&2), "needs a last axis of size 2");
    let axis = shape.len() - 1;
    require(op, op.result_type(0), &shape[..axis], op.operand_type(0))?;
    Ok(Semantics::graph_all(move |graph, inputs| {
        Ok([0, 1].map(|half| graph.view(&inputs[0], IndexMap::layer(&shape, axis, half))).into())
    }))
}

fn gather(op: &OpView) -> Result<Semantics> {
    let [source, indices] = [0, 1].map(|number| shape_of(op.operand_type(number)));
    let (rank, axis) = (source.len(), axis(op, source.len())?);
    let others = || (0..rank).filter(|&other| other != axis);
    let fits = indices.len() == rank && others().all(|other| source[other] == indices[other]);
    ensure!(op, fits, "needs indices whose sizes differ from {source:?} only along axis {axis}");
    require(op, op.result_type(0), &indices, op.operand_type(0))?;
    let indexing = Indexing {
        collapsed_axes: vec![axis],
        batching_axes: others().map(|other| (other, other)).collect(),
        indexed_axes: vec![axis],
        vector_axis: rank,
        out_of_bounds: OutOfBounds::Skip,
        ..Indexing::default()
    };
    Ok(Semantics::graph(move |graph, inputs| {
        Ok(graph.gather(&inputs[0], &inputs[1], &indexing, &vec![1; rank]))
    }))
}
