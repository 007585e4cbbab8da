//! Gathers and scatters.

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Dims, Type};
use ulpwise_kernel::{Fault, IndexPromises, Indexing, OutOfBounds, Update};
use ulpwise_op::{
    Constraint, Family, OpView, RegionCaller, Semantics, Value, ensure, family, op, require_defined,
};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::{IndexMap, Shape, Tensor, unravel};

use super::numbers::{self, Numbers};
use super::sizes::{self, LIST, dims_of, exceeds, known, other_axes, rank_of};
use super::types::class::INT;
use super::types::{self, INT_TENSOR, TENSOR, is_tensor_of, promotable};
use super::{RETURN, reducer};

/// The names under which an op holds an [`Indexing`].
struct Spelling {
    attr: &'static str,
    kind: &'static str,
    /// The window, collapsed, batching (of the operand, of the indices), indexed and vector axes.
    keys: [&'static str; 6],
    /// The constraints on the operand's rank, on the index vectors and on batching.
    labels: [&'static str; 3],
    out_of_bounds: OutOfBounds,
}

const GATHER: Spelling = Spelling {
    attr: "dimension_numbers",
    kind: "stablehlo.gather",
    keys: [
        "offset_dims",
        "collapsed_slice_dims",
        "operand_batching_dims",
        "start_indices_batching_dims",
        "start_index_map",
        "index_vector_dim",
    ],
    labels: ["C1", "C2, C3", "C15-C17"],
    out_of_bounds: OutOfBounds::Clamp,
};

const SCATTER: Spelling = Spelling {
    attr: "scatter_dimension_numbers",
    kind: "stablehlo.scatter",
    keys: [
        "update_window_dims",
        "inserted_window_dims",
        "input_batching_dims",
        "scatter_indices_batching_dims",
        "scatter_dims_to_operand_dims",
        "index_vector_dim",
    ],
    labels: ["C2", "C19, C22", "C16-C18"],
    out_of_bounds: OutOfBounds::Skip,
};

const SIZES: Constraint = Constraint::new("statically shaped 1D tensor of integer values", |ty| {
    is_tensor_of(ty, INT) && rank_of(ty) == 1 && ty.shape().is_some()
});
const INDICES: Constraint = Constraint::new("ranked tensor of integer or index values", |ty| {
    (Constraint::RANKED_TENSOR.test)(ty) && (ty.element().is_int() || ty.element().is_index())
});

pub fn ops() -> Family {
    let gathers = op("stablehlo.gather")
        .operand("operand", TENSOR)
        .operand("start_indices", INT_TENSOR)
        .attr(GATHER.attr, AttrKind::Dialect(GATHER.kind))
        .optional_attr("indices_are_sorted", AttrKind::Bool)
        .result("result", TENSOR)
        .upgrade(|up| numbers::upgrade(up, GATHER.attr, GATHER.kind, None))
        .rule(gather);
    family![
        /// A gather whose slice sizes are an operand.
        gathers.named("stablehlo.dynamic_gather").operand("slice_sizes", SIZES),
        /// Reads a slice at each start that a tensor of indices gives, clamped to fit.
        gathers.attr("slice_sizes", LIST),
        /// Picks along one axis the positions that a tensor of indices gives.
        op("stablehlo.torch_index_select")
            .operand("operand", TENSOR)
            .operand("index", TENSOR)
            .attr("dim", AttrKind::Int(64))
            .attr("batch_dims", AttrKind::Int(64))
            .result("result", TENSOR)
            .rule(torch_index_select),
        /// Writes at the positions that a tensor of indices gives.
        op("stablehlo.scatter")
            .operands("inputs", TENSOR)
            .operand("scatter_indices", INDICES)
            .operands("updates", TENSOR)
            .attr(SCATTER.attr, AttrKind::Dialect(SCATTER.kind))
            .optional_attr("indices_are_sorted", AttrKind::Bool)
            .optional_attr("unique_indices", AttrKind::Bool)
            .results("results", TENSOR)
            .region("update_computation")
            .blocks_end_with(RETURN)
            .with_syntax(|syntax| syntax.equal_groups = true)
            .upgrade(|up| numbers::upgrade(up, SCATTER.attr, SCATTER.kind, None))
            .rule(scatter),
    ]
}

impl Spelling {
    fn read(&self, op: &OpView, operand: &Type, indices: &Type) -> Result<Indexing> {
        let [window, collapsed, batching, index_batching, indexed, vector] = self.keys;
        let [on_rank, on_vectors, on_batching] = self.labels;
        let (numbers, rank) = (Numbers::of(op, self.attr, &self.keys)?, rank_of(operand));
        let vector_axis = usize::try_from(numbers.int(vector)?).unwrap_or(usize::MAX);
        ensure!(
            op,
            vector_axis <= rank_of(indices),
            "needs an '{vector}' from 0 to the rank of '{indices}' ({on_vectors})"
        );
        let [collapsed_axes, own] = numbers.disjoint([collapsed, batching], rank)?;
        let [indexed_axes, _] = numbers.disjoint([indexed, batching], rank)?;
        let (windows, batch) = (numbers.ints(window)?.len(), other_axes(indices, &[vector_axis]));
        let window_axes = numbers.axes(window, windows + batch.len())?;
        for (key, axes) in [(window, &window_axes), (collapsed, &collapsed_axes), (batching, &own)]
        {
            ensure!(op, axes.is_sorted(), "needs '{key}' in ascending order, but got {axes:?}");
        }
        ensure!(
            op,
            windows + collapsed_axes.len() + own.len() == rank,
            "needs one entry among '{window}', '{collapsed}' and '{batching}' for each axis of '{operand}' ({on_rank})"
        );
        let components = dims_of(indices).get(vector_axis).copied().unwrap_or(Dim::ONE);
        ensure!(
            op,
            components.agrees(indexed_axes.len() as u64),
            "has index vectors of size {components}, but {indexed_axes:?} as '{indexed}' ({on_vectors})"
        );
        let theirs = numbers.axes(index_batching, rank_of(indices))?;
        ensure!(
            op,
            !theirs.contains(&vector_axis),
            "has its '{vector}' in '{index_batching}' ({on_batching})"
        );
        let sides = [(operand, &own[..]), (indices, &theirs)];
        Ok(Indexing {
            window_axes,
            collapsed_axes,
            batching_axes: sizes::paired(op, "batching", sides, on_batching)?,
            indexed_axes,
            vector_axis,
            out_of_bounds: self.out_of_bounds,
            promises: IndexPromises {
                sorted: op.flag("indices_are_sorted"),
                unique: op.name() == "stablehlo.scatter" && op.flag("unique_indices"),
            },
        })
    }
}

/// The dims of the slices, whose windows have these `extents`.
fn slice_dims(indexing: &Indexing, indices: &Type, extents: impl Iterator<Item = Dim>) -> Dims {
    let mut dims = sizes::along(indices, &other_axes(indices, &[indexing.vector_axis]));
    indexing.window_axes.iter().zip(extents).for_each(|(&axis, size)| dims.insert(axis, size));
    dims
}

fn gather(op: &OpView) -> Result<Semantics> {
    let (operand, rank) = (op.operand_type(0), rank_of(op.operand_type(0)));
    let indexing = GATHER.read(op, operand, op.operand_type(1))?;
    let sizes = sizes::entries_from(op, 0, "slice_sizes", rank, "C20, C21")?;
    let kept = indexing.kept_axes(rank);
    for (axis, &size) in sizes.iter().enumerate() {
        ensure!(
            op,
            !exceeds(size, operand.dim(axis)),
            "cannot slice {size} elements from axis {axis} of '{operand}' (C21)"
        );
        ensure!(
            op,
            kept.contains(&axis) || !exceeds(size, Dim::ONE),
            "drops axis {axis} of its slices, so needs a size of at most 1 there, not {size} (C9, C12)"
        );
    }
    gathered(op, indexing, &sizes)
}

fn gathered(op: &OpView, indexing: Indexing, sizes: &[Dim]) -> Result<Semantics> {
    sizes::require_moved(op, 1, "C23")?;
    let extents = indexing.kept_axes(sizes.len()).into_iter().map(|axis| sizes[axis]);
    let dims = slice_dims(&indexing, op.operand_type(1), extents);
    let sizes = known(sizes);
    sizes::shaped(op, &dims, move |graph, inputs, _| {
        let sizes = sizes.as_ref().ok_or_else(|| Fault::Invalid("has undefined sizes".into()))?;
        Ok(graph.gather(&inputs[0], &inputs[1], &indexing, sizes))
    })
}

fn torch_index_select(op: &OpView) -> Result<Semantics> {
    let (operand, index) = (op.operand_type(0), op.operand_type(1));
    let axis = sizes::axis_from_either_end(op, "dim", operand)?;
    let batch = op.int("batch_dims");
    let batch = usize::try_from(if batch < 0 { batch + rank_of(index) as i64 } else { batch });
    let batch = batch.ok().filter(|&batch| batch <= axis.min(rank_of(index))).ok_or_else(|| {
        op.error(format!("has 'batch_dims' that reach past axis {axis}, or past '{index}'"))
    })?;
    ensure!(op, is_tensor_of(index, INT), "needs integer indices, but got '{index}'");
    let (leading, picked) = (Vec::from_iter(0..batch), rank_of(index) - batch);
    let after = axis + picked..rank_of(operand) - 1 + picked;
    let indexing = Indexing {
        window_axes: (batch..axis).chain(after).collect(),
        collapsed_axes: vec![axis],
        batching_axes: sizes::paired(
            op,
            "batch",
            [(operand, &leading), (index, &leading)],
            "batch_dims",
        )?,
        indexed_axes: vec![axis],
        vector_axis: rank_of(index),
        out_of_bounds: OutOfBounds::Clamp,
        promises: IndexPromises::default(),
    };
    let mut sizes = Dims::from(dims_of(operand));
    (0..batch).chain([axis]).for_each(|dropped| sizes[dropped] = Dim::ONE);
    gathered(op, indexing, &sizes)
}

fn scatter(op: &OpView) -> Result<Semantics> {
    let (inputs, updates) = (op.group_types("inputs"), op.group_types("updates"));
    let (count, indices) = (inputs.len(), op.operand_type(inputs.len()));
    // C1, C3 and C5.
    let input = types::common_shape(op, inputs.iter().copied())?;
    let update = types::common_shape(op, updates.iter().copied())?;
    let indexing = SCATTER.read(op, &input, indices)?;
    let extents = sizes::along(&update, &indexing.window_axes);
    let room = sizes::along(&input, &indexing.kept_axes(rank_of(&input)));
    let wanted = slice_dims(&indexing, indices, extents.iter().copied());
    ensure!(
        op,
        update.shape_agrees(&update.with_dims(&wanted)),
        "needs updates of sizes {wanted:?} for the indices '{indices}', but got '{update}' (C4)"
    );
    ensure!(
        op,
        !extents.iter().zip(&room).any(|(&extent, &room)| exceeds(extent, room)),
        "has windows of sizes {extents:?}, which do not fit in {room:?} (C4)"
    );
    let sums = reducer::check(op, 0, "C23", &updates)?;
    ensure!(op, op.op.results.len() == count, "needs one result for each input (C24)");
    let mut results = Vec::new();
    for (number, (own, sum)) in inputs.iter().zip(sums).enumerate() {
        ensure!(op, promotable(own, sum), "cannot update '{own}' to '{sum}' (C6, C23)");
        // C24 and C25.
        results.push(types::result(op, number, &input.with_element(sum.element().clone()))?);
    }
    reducer::require_runnable(op, 0, &[inputs, updates].concat())?;
    let elems = reducer::elems(op, 0)?;
    let semantics = match op.body(0) {
        Some(body) => Semantics::graph_all(move |graph, inputs| {
            let (operands, captured) = inputs.split_at(2 * count + 1);
            let tensors = reducer::promoted(
                graph,
                &[&operands[..count], &operands[count + 1..]].concat(),
                &elems,
            );
            let update = Update::With(body.program.clone());
            Ok(graph.scatter(
                tensors.split_at(count).into(),
                &operands[count],
                &indexing,
                update,
                captured,
            ))
        })
        .on(op.operands().iter().copied().chain(body.inputs)),
        None => Semantics::coroutine(async move |run, values| {
            let mut tensors = Value::tensors(&values)?;
            let indices = tensors.remove(count);
            let tensors = reducer::promote(&run, tensors, &elems)?;
            let results = scatter_by_region(&run, 0, tensors, &indices, &indexing).await?;
            Ok(results.into_iter().map(Value::from).collect())
        }),
    };
    Ok(semantics.typed_all(results))
}

/// Scatters one update at a time, for a region that cannot be compiled to a scalar program.
/// `tensors` are the inputs and then the updates.
pub async fn scatter_by_region(
    run: &RegionCaller,
    region: usize,
    mut tensors: Vec<Tensor>,
    indices: &Tensor,
    indexing: &Indexing,
) -> Result<Vec<Tensor>, Fault> {
    require_defined(indices, "scatters by")?;
    let updates = tensors.split_off(tensors.len() / 2);
    let shape = Shape::from_slice(tensors[0].shape());
    run.with(|host| {
        ulpwise_kernel::check_scatter_promises(&mut host.cx, &shape, indices, &updates[0], indexing)
    })?;
    let batch = (0..updates[0].rank()).filter(|axis| !indexing.window_axes.contains(axis));
    let order: Vec<usize> = batch.chain(indexing.window_axes.iter().copied()).collect();
    let updates: Vec<Tensor> = updates
        .iter()
        .map(|update| update.view(&IndexMap::transpose(update.shape(), &order)))
        .collect();
    for position in 0..updates[0].count() {
        run.with(|host| host.cx.charge_steps(1))?;
        let index = unravel(position, updates[0].shape());
        let Some(target) = target(indexing, indices, &index, &shape) else { continue };
        let old = tensors.iter().map(|input| reducer::element(input, &target));
        let args =
            old.chain(updates.iter().map(|update| reducer::element(update, &index))).collect();
        tensors = reducer::store(run, tensors, &target, &run.run(region, args).await)?;
    }
    Ok(tensors)
}

/// Where in `shape` an update lands, if anywhere. Its `index` has the window axes last.
fn target(indexing: &Indexing, indices: &Tensor, index: &[u64], shape: &[u64]) -> Option<Shape> {
    let (batch, within) = index.split_at(index.len() - indexing.window_axes.len());
    let (mut target, mut place) = (vec![0i128; shape.len()], Shape::from_slice(batch));
    place.insert(indexing.vector_axis, 0);
    for &(own, other) in &indexing.batching_axes {
        target[own] = place[other].into();
    }
    for (component, &axis) in (0..).zip(&indexing.indexed_axes) {
        place[indexing.vector_axis] = component;
        target[axis] = indices.elem().to_i128(indices.get(&place[..indices.rank()]) as u64);
    }
    for (axis, &step) in indexing.kept_axes(shape.len()).into_iter().zip(within) {
        target[axis] += i128::from(step);
    }
    let inside = |(at, &size): (i128, &u64)| u64::try_from(at).ok().filter(|&at| at < size);
    target.into_iter().zip(shape).map(inside).collect()
}
