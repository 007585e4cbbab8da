//! `tensor.gather` and `tensor.scatter`: slices at coordinates that another tensor holds.

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Dims, Type};
use ulpwise_kernel::{Indexing, Update};
use ulpwise_op::{Constraint, Family, OpDef, OpView, Semantics, ensure, family, op, shape};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::Shape;

const RANKED: Constraint = Constraint::RANKED_TENSOR;
const COORDINATES: Constraint =
    Constraint::new("a ranked tensor of signless integers or indices", |ty| {
        (RANKED.test)(ty) && (Constraint::SIGNLESS_OR_INDEX.test)(ty.element())
    });

pub fn ops() -> Family {
    let with_indices = |def: OpDef, axes| {
        def.operand("indices", COORDINATES)
            .result("result", RANKED)
            .attr(axes, AttrKind::IntArray(64))
            .optional_attr("unique", AttrKind::Unit)
            .named_after_op()
    };
    family![
        /// Reads at the positions that a tensor of indices gives.
        with_indices(op("tensor.gather").operand("source", RANKED), "gather_dims")
            .format(
                "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? \
                 attr-dict `:` functional-type(operands, results)",
            )
            .rule(gather),
        /// Writes at the positions that a tensor of indices gives.
        with_indices(op("tensor.scatter").operand("source", RANKED).operand("dest", RANKED), "scatter_dims")
            .format(
                "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` \
                 (`unique` $unique^)? attr-dict `:` functional-type(operands, results)",
            )
            .rule(scatter),
    ]
}

/// Checks the type of the slices, and describes the indexing. The slices have the batch axes of the
/// indices, followed by the axes of `whole`. Either every indexed axis has size 1 in them, or all
/// indexed axes are left out.
fn indexing(
    op: &OpView,
    attr: &str,
    whole: &Type,
    indices: &Type,
    slices: &Type,
) -> Result<Indexing> {
    let (axes, dims) =
        (shape::axes(op, attr, &op.ints(attr), whole.rank())?, whole.dims().unwrap_or_default());
    ensure!(
        op,
        !axes.is_empty() && axes.is_sorted(),
        "needs at least one axis in {attr}, in increasing order"
    );
    let batch = match indices.dims().and_then(<[Dim]>::split_last) {
        Some((&last, batch)) if last == Dim::from(axes.len() as u64) => batch,
        _ => {
            return Err(op.error(format!(
                "needs the last size of '{indices}' to be {}, the length of {attr}",
                axes.len()
            )));
        }
    };
    let with = |indexed: Option<Dim>| {
        let window = dims
            .iter()
            .enumerate()
            .filter_map(|(axis, &dim)| if axes.contains(&axis) { indexed } else { Some(dim) });
        whole.with_dims(&batch.iter().copied().chain(window).collect::<Dims>())
    };
    let (full, reduced) = (with(Some(Dim::ONE)), with(None));
    let is = |ty: &Type| ty.element() == slices.element() && ty.dims() == slices.dims();
    ensure!(
        op,
        is(&full) || is(&reduced),
        "needs slices of type '{full}' or '{reduced}', but got '{slices}'"
    );
    op.elem(whole)?;
    Ok(Indexing {
        window_axes: (batch.len()..slices.rank().unwrap_or(0)).collect(),
        collapsed_axes: if is(&full) { Vec::new() } else { axes.clone() },
        indexed_axes: axes,
        vector_axis: batch.len(),
        ..Indexing::default()
    })
}

fn gather(op: &OpView) -> Result<Semantics> {
    let mut indexing =
        indexing(op, "gather_dims", op.operand_type(0), op.operand_type(1), op.result_type(0))?;
    indexing.promises.unique = op.flag("unique");
    let semantics = Semantics::graph(move |graph, inputs| {
        let mut sizes = Shape::from_slice(inputs[0].shape());
        indexing.indexed_axes.iter().for_each(|&axis| sizes[axis] = 1);
        Ok(graph.gather(&inputs[0], &inputs[1], &indexing, &sizes))
    });
    Ok(semantics.for_any_shape())
}

fn scatter(op: &OpView) -> Result<Semantics> {
    ensure!(op, op.flag("unique"), "needs `unique`, the promise that no two coordinates are equal");
    let dest = op.operand_type(1);
    let indexing = indexing(op, "scatter_dims", dest, op.operand_type(2), op.operand_type(0))?;
    let semantics = Semantics::graph_all(move |graph, inputs| {
        Ok(graph.scatter(
            [&inputs[1..2], &inputs[..1]],
            &inputs[2],
            &indexing,
            Update::ReplaceOnce,
            &[],
        ))
    });
    Ok(semantics.typed(dest.clone()).for_any_shape())
}
