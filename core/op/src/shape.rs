//! Shape rules that several dialects share.

use ulpwise_diag::{Result, counted};
use ulpwise_ir::{Dim, Dims, Type};
use ulpwise_kernel::Fault;
use ulpwise_tensor::{Shape, Tensor};

use super::{OpView, ensure};

/// Whether the two types are equal, apart from sizes or a rank that one of them leaves dynamic.
pub fn compatible(a: &Type, b: &Type) -> bool {
    a == b
        || a.element() == b.element()
            && (a.is_tensor() && b.is_tensor() || a.is_memref() && b.is_memref())
            && a.shape_agrees(b)
}

/// The type `a`, with every dim that either type knows. `None` if their shapes differ.
pub fn refined(a: &Type, b: &Type) -> Option<Type> {
    let dims: Dims = match (a.dims(), b.dims()) {
        (_, None) => return Some(a.clone()),
        (None, Some(theirs)) => theirs.into(),
        (Some(ours), Some(theirs)) if ours.len() == theirs.len() => {
            ours.iter().zip(theirs).map(|(a, &b)| a.merge(b)).collect::<Option<_>>()?
        }
        _ => return None,
    };
    Some(a.with_dims(&dims))
}

pub fn same_element(op: &OpView, a: &Type, b: &Type) -> Result<()> {
    ensure!(op, a.element() == b.element(), "needs one element type in '{a}' and '{b}'");
    Ok(())
}

/// The first of `types`, refined by the others, which must all have its shape.
pub fn common<'a>(op: &OpView, types: impl IntoIterator<Item = &'a Type>) -> Result<Type> {
    let mut types = types.into_iter();
    let first = types.next().ok_or_else(|| op.error("needs at least one operand"))?;
    types.try_fold(first.clone(), |common, ty| {
        refined(&common, ty)
            .ok_or_else(|| op.error(format!("needs equal shapes, but got '{common}' and '{ty}'")))
    })
}

/// The dims to which `types` broadcast, aligned at their last axes. `None` if one is unranked.
pub fn broadcast<'a>(
    op: &OpView,
    types: impl IntoIterator<Item = &'a Type>,
) -> Result<Option<Dims>> {
    let (mut result, mut ranked) = (Dims::new(), true);
    for ty in types {
        ranked &= ty.rank().is_some();
        broadcast_with(&mut result, ty.dims().unwrap_or_default())
            .map_err(|why| op.error(format!("cannot broadcast '{ty}': {why}")))?;
    }
    Ok(ranked.then_some(result))
}

/// The dims of the operands, joined along `axis`. Those that have a rank must have that of `first`.
pub fn joined(op: &OpView, first: &Type, axis: usize) -> Result<Dims, String> {
    let mut dims = Dims::from_elem(Dim::DYNAMIC, first.rank().unwrap_or(0));
    dims[axis] = Dim::new(0);
    for ty in op.operand_types() {
        if ty.rank().is_some_and(|rank| rank != dims.len()) {
            return Err(format!("needs tensors of the same rank, but got '{first}' and '{ty}'"));
        }
        for (at, dim) in dims.iter_mut().enumerate() {
            let own = ty.dim(at);
            *dim = if at == axis { Some(*dim + own) } else { dim.merge(own) }.ok_or_else(|| {
                format!(
                    "joins along axis {axis}, so it needs equal sizes on axis {at}, \
                     but got {dim} and {own}"
                )
            })?;
        }
    }
    Ok(dims)
}

/// Grows `result` to what both it and `dims` broadcast to.
pub fn broadcast_with(result: &mut Dims, dims: &[Dim]) -> Result<(), String> {
    result.insert_many(0, std::iter::repeat_n(Dim::ONE, dims.len().saturating_sub(result.len())));
    for (size, (axis, &dim)) in result.iter_mut().rev().zip(dims.iter().enumerate().rev()) {
        if *size == Dim::ONE {
            *size = dim;
        } else if dim != Dim::ONE {
            *size = size.merge(dim).ok_or_else(|| {
                format!(
                    "its size on axis {axis} is {dim}, which is neither 1 nor the other \
                     operands' {size}"
                )
            })?;
        }
    }
    Ok(())
}

/// The axis, of a value of this rank, that the attribute `name` holds.
pub fn axis(op: &OpView, name: &str, rank: Option<usize>) -> Result<usize> {
    Ok(axes(op, &format!("'{name}'"), &[op.int(name)], rank)?[0])
}

/// `values` as distinct axes of a value of this rank. `what` names them in the message.
pub fn axes(op: &OpView, what: &str, values: &[i64], rank: Option<usize>) -> Result<Vec<usize>> {
    // For an unranked value, accept any axis up to a generous bound.
    let bound = rank.unwrap_or(u16::MAX.into());
    let mut axes = Vec::with_capacity(values.len().min(bound));
    for &value in values {
        let axis =
            usize::try_from(value).ok().filter(|&axis| axis < bound).ok_or_else(|| match rank {
                Some(rank) => op.error(format!(
                    "has {value} in {what}, which is not an axis of a value of rank {rank}"
                )),
                None => op.error(format!("has {value} in {what}, which is not an axis")),
            })?;
        ensure!(op, !axes.contains(&axis), "has {axis} twice in {what}");
        axes.push(axis);
    }
    Ok(axes)
}

/// `values` as a permutation of all the axes of a value of this rank.
pub fn permutation(
    op: &OpView,
    what: &str,
    values: &[i64],
    rank: Option<usize>,
) -> Result<Vec<usize>> {
    let (count, rank) = (values.len(), rank.unwrap_or(values.len()));
    ensure!(
        op,
        count == rank,
        "has {count} entries in {what}, but needs one for each of {rank} axes"
    );
    axes(op, what, values, Some(rank))
}

/// Requires two lists of types to match by `test`. The names read as in "`ours` #1 is …".
pub fn pairwise<'a, 'b>(
    op: &OpView,
    (ours, our_types): (&str, impl IntoIterator<Item = &'a Type>),
    (theirs, their_types): (&str, impl IntoIterator<Item = &'b Type>),
    test: fn(&Type, &Type) -> bool,
) -> Result<()> {
    let (a, b) = (Vec::from_iter(our_types), Vec::from_iter(their_types));
    ensure!(
        op,
        a.len() == b.len(),
        "has {} for {}",
        counted(a.len(), ours),
        counted(b.len(), theirs)
    );
    for (number, (a, b)) in a.into_iter().zip(b).enumerate() {
        ensure!(op, test(a, b), "has '{a}' for {ours} #{number}, but '{b}' for {theirs} #{number}");
    }
    Ok(())
}

/// Checks a `reshape` whose second operand holds the result's sizes.
pub fn check_reshape(op: &OpView) -> Result<()> {
    let (source, sizes, result) = (op.operand_type(0), op.operand_type(1), op.result_type(0));
    let is_list =
        sizes.rank() == Some(1) && (sizes.element().is_signless() || sizes.element().is_index());
    ensure!(
        op,
        is_list,
        "needs a shape of rank 1 that holds signless integers or indices, but got '{sizes}'"
    );
    let length = sizes.dim(0);
    same_element(op, source, result)?;
    let Some(dims) = result.dims() else { return Ok(()) };
    ensure!(
        op,
        length == Dim::from(dims.len() as u64),
        "has {length} size(s) in its shape operand, but '{result}' needs {}",
        dims.len()
    );
    let (from, to) = (source.dims().map_or(Dim::DYNAMIC, Dim::product), Dim::product(dims));
    ensure!(
        op,
        from.agrees(to),
        "cannot reshape the {from} elements of '{source}' to the {to} of '{result}'"
    );
    Ok(())
}

/// The sizes that a tensor of integers holds.
pub fn held_by(sizes: &Tensor) -> Result<Shape, Fault> {
    if sizes.count() > u16::MAX.into() {
        return Err(Fault::Limit(format!("would give a value of rank {}", sizes.count())));
    }
    super::require_defined(sizes, "takes its sizes from")?;
    super::as_shape(&Vec::from_iter(sizes.ints()))
}
