//! Reads and checks the lists of sizes and axes in an op's attributes or operands, and infers
//! result types from them.

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Dims, Type};
use ulpwise_kernel::{Fault, GraphBuilder, Var};
use ulpwise_op::{OpView, Semantics, ensure, shape};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::Shape;

use super::types::{self, quantization};

pub const LIST: AttrKind = AttrKind::IntArray(64);

/// The dims of a type that the op's definition requires to be ranked.
pub fn dims_of(ty: &Type) -> &[Dim] {
    ty.dims().unwrap_or_default()
}

pub fn rank_of(ty: &Type) -> usize {
    dims_of(ty).len()
}

/// The size along an axis, or its upper bound if the size is dynamic.
pub fn bound(ty: &Type, axis: usize) -> Dim {
    let bound = types::bounds(ty).and_then(|bounds| bounds.get(axis).copied());
    match bound {
        Some(bound) if ty.dim(axis).is_dynamic() => bound,
        _ => ty.dim(axis),
    }
}

/// The sizes of `ty` along these axes.
pub fn along(ty: &Type, axes: &[usize]) -> Dims {
    axes.iter().map(|&axis| ty.dim(axis)).collect()
}

/// The axes of `ty` that are not among `used`.
pub fn other_axes(ty: &Type, used: &[usize]) -> Vec<usize> {
    (0..rank_of(ty)).filter(|axis| !used.contains(axis)).collect()
}

/// The `count` entries of the list `name`. That is an attribute in an op such as `pad`, and an
/// operand in its dynamic variant, `dynamic_pad`. Entries that are not known yet are `?`.
pub fn entries(op: &OpView, name: &str, count: usize, label: &str) -> Result<Dims> {
    let (values, length) = if op.def.syntax.attr(name).is_some() {
        let values = op.ints(name);
        let length = Dim::from(values.len() as u64);
        (Some(values), length)
    } else {
        let number = op.group(name).start;
        (op.int_values(number), Dim::product(dims_of(op.operand_type(number))))
    };
    ensure!(
        op,
        length.agrees(count as u64),
        "needs {count} entries in '{name}', but got {length} ({label})"
    );
    // `Dim` uses `i64::MIN` for `?`, so keep known values above it.
    let known = |values: Vec<i64>| values.iter().map(|&v| Dim::new(v.max(-i64::MAX))).collect();
    Ok(values.map_or_else(|| Dims::from_elem(Dim::DYNAMIC, count), known))
}

/// [`entries`] that must be `least` or more.
pub fn entries_from(
    op: &OpView,
    least: i64,
    name: &str,
    count: usize,
    label: &str,
) -> Result<Dims> {
    let list = entries(op, name, count, label)?;
    ensure!(
        op,
        !list.iter().any(|&entry| exceeds(least.into(), entry)),
        "needs entries of at least {least} in '{name}', but got {list:?} ({label})"
    );
    Ok(list)
}

/// Whether `a` is known to be greater than `b`.
pub fn exceeds(a: Dim, b: Dim) -> bool {
    a.known().zip(b.known()).is_some_and(|(a, b)| a > b)
}

/// The sizes, if all are known and none is negative.
pub fn known(dims: &[Dim]) -> Option<Shape> {
    dims.iter().map(|dim| dim.known()?.try_into().ok()).collect()
}

/// The axis of `ty` that an attribute names.
pub fn axis(op: &OpView, name: &str, ty: &Type) -> Result<usize> {
    shape::axis(op, name, ty.rank())
}

/// Like [`axis`], but a negative axis counts from the end, so that -1 is the last.
pub fn axis_from_either_end(op: &OpView, name: &str, ty: &Type) -> Result<usize> {
    let from_start = op.int(name).saturating_add(rank_of(ty) as i64);
    if op.int(name) < 0 && from_start >= 0 { Ok(from_start as usize) } else { axis(op, name, ty) }
}

/// The axes of `ty` that an attribute lists.
pub fn axes(op: &OpView, name: &str, ty: &Type) -> Result<Vec<usize>> {
    shape::axes(op, &format!("'{name}'"), &op.ints(name), ty.rank())
}

/// The semantics of an op with one result, which has these `dims` and the declared element type. It
/// stays pending until all the dims are known, and then `work` gets them as a shape.
pub fn shaped(
    op: &OpView,
    dims: &[Dim],
    work: impl Fn(&mut GraphBuilder, &[Var], &[u64]) -> Result<Var, Fault> + 'static,
) -> Result<Semantics> {
    let ty = types::result(op, 0, &Type::tensor(dims, op.result_type(0).element().clone()))?;
    let semantics = known(dims).map_or_else(Semantics::pending, |shape| {
        Semantics::graph(move |graph, inputs| work(graph, inputs, &shape))
    });
    Ok(semantics.typed(ty))
}

/// Checks that the first `count` operands have exactly the result's element type, including any
/// quantization parameters. This is for ops that only move elements.
pub fn require_moved(op: &OpView, count: usize, label: &str) -> Result<()> {
    let to = op.result_type(0).element();
    for from in op.operand_types().take(count).map(Type::element) {
        ensure!(op, from == to, "cannot turn elements of '{from}' into '{to}' ({label})");
    }
    Ok(())
}

/// Like [`require_moved`], for an op that may move the quantized axis. `follows(from, to)` says
/// whether the operand's axis `from` becomes the result's axis `to`.
pub fn require_moved_axis(op: &OpView, follows: impl Fn(usize, usize) -> bool) -> Result<()> {
    let (operand, result) = (op.operand_type(0), op.result_type(0));
    let per_axis = |ty| quantization(ty).and_then(|q| Some((q.axis?, &q.parameters)));
    let (Some((from, old)), Some((to, new))) = (per_axis(operand), per_axis(result)) else {
        return require_moved(op, 1, "C1");
    };
    ensure!(op, follows(from, to), "does not move the quantized axis {from} to axis {to}");
    let repeats = matches!(old[..], [only] if new.iter().all(|&each| each == only));
    ensure!(
        op,
        types::same_element(operand, result) && (old == new || repeats),
        "must keep the storage, scales and zero points of '{}' (C1)",
        operand.element()
    );
    Ok(())
}

/// Pairs the axes of two types, which must be as many and agree in size.
pub fn paired(
    op: &OpView,
    what: &str,
    sides: [(&Type, &[usize]); 2],
    labels: &str,
) -> Result<Vec<(usize, usize)>> {
    let [left, right] = sides.map(|(ty, axes)| along(ty, axes));
    ensure!(
        op,
        left.len() == right.len() && left.iter().zip(&right).all(|(a, &b)| a.agrees(b)),
        "pairs {what} dimensions of sizes {left:?} with ones of sizes {right:?} ({labels})"
    );
    Ok(sides[0].1.iter().copied().zip(sides[1].1.iter().copied()).collect())
}
