//! The ops that give all of a memref's elements another type or shape.

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Dims};
use ulpwise_kernel::Fault;
use ulpwise_op::{
    Constraint, Effects, Family, OpDef, OpView, Reassociation, Semantics, Strided, ensure, family,
    shape,
};
use ulpwise_tensor::element_count;

use super::{STRIDED, check_layout, check_same_memory, derived_view, require_true_places, strided};

pub fn ops() -> Family {
    family![
        /// The same elements, under a type that knows more or fewer of the sizes.
        OpDef::cast("memref.cast", Constraint::MEMREF).rule(cast),
        /// Gives the same elements, perhaps kept elsewhere.
        OpDef::cast("memref.memory_space_cast", Constraint::MEMREF)
            .result_names(|_, _, _| Some("memspacecast".into()))
            .rule(memory_space_cast),
        /// Splits axes into several.
        Reassociation::expand_def("memref.expand_shape", STRIDED)
            .named_after_op()
            .rule(expand_shape),
        /// Merges neighbouring axes.
        Reassociation::collapse_def("memref.collapse_shape", STRIDED)
            .named_after_op()
            .rule(collapse_shape),
        /// The same elements in the same order, under another shape.
        OpDef::reshape("memref.reshape", Constraint::MEMREF)
            .has_effects(Effects::Read)
            .rule(reshape),
    ]
}

fn cast(op: &OpView) -> Result<Semantics> {
    check_same_memory(op)?;
    let (source, result) = (op.operand_type(0), op.result_type(0).clone());
    ensure!(
        op,
        source.rank().or(result.rank()).is_some(),
        "cannot cast one unranked memref to another"
    );
    let promised = Strided::of(&result);
    let layouts_agree = match (Strided::of(source), &promised) {
        (Some(ours), Some(theirs)) => ours.agrees(theirs),
        _ => source.rank().and(result.rank()).is_none() || source.layout() == result.layout(),
    };
    ensure!(
        op,
        source.shape_agrees(&result) && layouts_agree,
        "cannot cast '{source}' to '{result}': their static sizes, strides or offsets differ"
    );
    if source.rank().and(result.rank()).is_none() {
        [source, &result].into_iter().try_for_each(|ty| require_true_places(op, ty))?;
    }
    derived_view(op, move |_, cells, memref, _| {
        let actual = cells.describe(memref);
        // The identity layout promises row-major strides even where its sizes are dynamic.
        let is_dense =
            || result.layout().is_some() || Strided::dense(&actual.sizes).agrees(&actual);
        if promised.as_ref().is_some_and(|promised| !promised.agrees(&actual) || !is_dense()) {
            return Err(Fault::Invalid(format!(
                "casts a '{}' to '{result}'",
                actual.to_type(&result)
            )));
        }
        Ok(memref.clone())
    })
}

fn memory_space_cast(op: &OpView) -> Result<Semantics> {
    let (source, result) = (op.operand_type(0), op.result_type(0));
    ensure!(
        op,
        (source.element(), source.dims(), source.layout())
            == (result.element(), result.dims(), result.layout()),
        "may change only the memory space, but casts '{source}' to '{result}'"
    );
    Ok(Semantics::forward().for_any_shape())
}

fn expanded(source: &Strided, groups: &Reassociation, sizes: Dims) -> Strided {
    let mut strides = Dims::from_elem(Dim::ONE, sizes.len());
    for (group, &innermost) in groups.0.iter().zip(&source.strides) {
        group.clone().rfold(innermost, |stride, axis| {
            strides[axis] = stride;
            stride * sizes[axis]
        });
    }
    Strided { sizes, strides, offset: source.offset }
}

fn expand_shape(op: &OpView) -> Result<Semantics> {
    check_same_memory(op)?;
    let (groups, sizes) = Reassociation::of_expansion(op)?;
    let dims = op.result_type(0).dims().unwrap_or_default();
    check_layout(op, &expanded(&strided(op, op.operand_type(0))?, &groups, dims.into()))
        .or_else(|error| if is_plain_reshape(op) { Ok(()) } else { Err(error) })?;
    derived_view(op, move |_, cells, memref, inputs| {
        let shape = groups.expand(memref.shape(), &sizes, inputs)?;
        cells.relayout(memref, &expanded(&cells.describe(memref), &groups, Dim::from_shape(&shape)))
    })
}

/// Whether both types have the identity layout, which needs no strides to be worked out.
fn is_plain_reshape(op: &OpView) -> bool {
    op.operand_type(0).layout().or(op.result_type(0).layout()).is_none()
}

/// `Err` names a group whose elements are not evenly spaced.
fn collapsed(source: &Strided, groups: &Reassociation) -> Result<Strided, String> {
    if groups.0.is_empty() && !Dim::product(&source.sizes).agrees(1) {
        return Err(format!("cannot collapse the sizes {:?} to one element", source.sizes));
    }
    let mut strides = Dims::new();
    for group in &groups.0 {
        let mut axes = group.clone().rev().filter(|&axis| source.sizes[axis] != Dim::ONE);
        let innermost = axes.next().unwrap_or(group.start);
        // An axis of dynamic size may turn out to be of size 1, and then its stride says nothing.
        let is_unsure = innermost > group.start && source.sizes[innermost].is_dynamic();
        let stride = if is_unsure { Dim::DYNAMIC } else { source.strides[innermost] };
        let next = |next: Dim, axis: usize| {
            next.agrees(source.strides[axis]).then(|| next * source.sizes[axis])
        };
        if axes.try_fold(stride * source.sizes[innermost], next).is_none()
            && !source.sizes.contains(&0.into())
        {
            return Err(format!(
                "cannot collapse the axes {:?}, which are not contiguous under sizes {:?} and strides {:?}",
                Vec::from_iter(group.clone()),
                source.sizes,
                source.strides
            ));
        }
        strides.push(stride);
    }
    Ok(Strided { sizes: groups.collapse(&source.sizes), strides, offset: source.offset })
}

fn collapse_shape(op: &OpView) -> Result<Semantics> {
    check_same_memory(op)?;
    let source = op.operand_type(0);
    let groups = Reassociation::of(op, source, op.result_type(0))?;
    let is_dense = source.layout().is_none();
    let layout = collapsed(&strided(op, source)?, &groups).map_err(|message| op.error(message))?;
    let settled =
        move |layout: Strided| if is_dense { Strided::dense(&layout.sizes) } else { layout };
    check_layout(op, &settled(layout))?;
    derived_view(op, move |_, cells, memref, _| {
        cells.relayout(
            memref,
            &settled(collapsed(&cells.describe(memref), &groups).map_err(Fault::Invalid)?),
        )
    })
}

fn reshape(op: &OpView) -> Result<Semantics> {
    shape::check_reshape(op)?;
    ensure!(op, is_plain_reshape(op), "needs the identity layout in its source and its result");
    derived_view(op, |cx, cells, memref, inputs| {
        let (old, new) = (cells.describe(memref), shape::held_by(&inputs[1].memref()?.read(cx)?)?);
        if element_count(&new) != element_count(cells.sizes(memref.shape()))
            || !memref.layout().is_dense()
        {
            return Err(Fault::Invalid(format!(
                "cannot reshape sizes {:?} with strides {:?} to {new:?}",
                old.sizes, old.strides
            )));
        }
        cells.relayout(
            memref,
            &Strided { offset: old.offset, ..Strided::dense(&Dim::from_shape(&new)) },
        )
    })
}
