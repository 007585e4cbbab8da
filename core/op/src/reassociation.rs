//! `expand_shape` and `collapse_shape`, as far as they are alike on tensors and on memrefs.

use std::ops::Range;

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Container, Dim, Dims, Type};
use ulpwise_kernel::Fault;
use ulpwise_syntax::{AttrKind, Upgrade};
use ulpwise_tensor::{Shape, element_count};

use super::{Constraint, Edit, Mixed, OpDef, OpView, Operands, ensure, op, shape};

/// For each axis of the collapsed value, the axes of the expanded one that it stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reassociation(pub Vec<Range<usize>>);

impl Reassociation {
    pub fn collapse_def(name: &'static str, constraint: Constraint) -> OpDef {
        op(name)
            .operand("src", constraint)
            .result("result", constraint)
            .attr("reassociation", AttrKind::Array)
            .format("$src $reassociation attr-dict `:` type($src) `into` type($result)")
            .pure()
            .simplify("reshape-to-same-type", |op| {
                (op.operand_type(0) == op.result_type(0)).then(|| op.operand(0).into())
            })
            .simplify("reshape-undone", undone)
            .simplify("reshape-of-reshape", regrouped)
    }

    pub fn expand_def(name: &'static str, constraint: Constraint) -> OpDef {
        Self::collapse_def(name, constraint)
            .operands("output_shape", Constraint::INDEX)
            .attr("static_output_shape", AttrKind::IntArray(64))
            .format(
                "$src $reassociation \
                 (`output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)^)? \
                 attr-dict `:` type($src) `into` type($result)",
            )
            .upgrade(infer_output_shape)
    }

    fn read(attr: &Attr) -> Option<Self> {
        let mut end = 0;
        let group = |group: &Attr| {
            let (axes, start) = (group.as_ints()?, end);
            end += axes.len();
            (end > start && axes.into_iter().eq(start as i64..end as i64)).then_some(start..end)
        };
        attr.as_array()?.iter().map(group).collect::<Option<_>>().map(Self)
    }

    /// Reads the op's groups, and checks that collapsing `expanded` by them gives `collapsed`.
    pub fn of(op: &OpView, expanded: &Type, collapsed: &Type) -> Result<Self> {
        let groups = op.attr("reassociation").and_then(Self::read).ok_or_else(|| {
            op.error("needs groups of consecutive axes that start from 0, such as [[0, 1], [2]]")
        })?;
        let (wide, narrow) =
            (expanded.dims().unwrap_or_default(), collapsed.dims().unwrap_or_default());
        shape::same_element(op, expanded, collapsed)?;
        let count = groups.0.len();
        ensure!(
            op,
            count == narrow.len(),
            "has {count} group(s), but needs one for each axis of '{collapsed}'"
        );
        match groups.0.last() {
            Some(last) => ensure!(
                op,
                last.end == wide.len(),
                "groups {} axes, but '{expanded}' has {}",
                last.end,
                wide.len()
            ),
            None => ensure!(
                op,
                wide.iter().all(|dim| dim.agrees(1)),
                "has no groups, so each size of '{expanded}' must be 1"
            ),
        }
        for (axis, (product, &dim)) in groups.collapse(wide).into_iter().zip(narrow).enumerate() {
            ensure!(
                op,
                product == dim,
                "needs the size {product} on axis {axis} of '{collapsed}', to match the group {:?} of '{expanded}'",
                Vec::from_iter(groups.0[axis].clone())
            );
        }
        Ok(groups)
    }

    /// The groups of an `expand_shape`, and its `output_shape`.
    pub fn of_expansion(op: &OpView) -> Result<(Self, Mixed)> {
        let result = op.result_type(0);
        let groups = Self::of(op, result, op.operand_type(0))?;
        let sizes = Mixed::of(op, "output_shape", "static_output_shape")?;
        let dims = result.dims().unwrap_or_default();
        let fits = |(dim, size): (&Dim, &Dim)| dim.is_dynamic() || dim == size;
        ensure!(
            op,
            sizes.dims.len() == dims.len() && dims.iter().zip(&sizes.dims).all(fits),
            "has the output_shape {:?}, which is not that of '{result}'",
            sizes.dims
        );
        Ok((groups, sizes))
    }

    /// The product of each group's sizes.
    pub fn collapse(&self, dims: &[Dim]) -> Dims {
        self.0.iter().map(|group| Dim::product(&dims[group.clone()])).collect()
    }

    /// The `output_shape` of a running `expand_shape`, which must split the sizes of its `source`.
    pub fn expand(
        &self,
        source: &[u64],
        sizes: &Mixed,
        inputs: &(impl Operands + ?Sized),
    ) -> Result<Shape, Fault> {
        let shape = sizes.shape(inputs)?;
        let mut parts = self.0.iter().map(|group| &shape[group.clone()]).zip(source).enumerate();
        match parts.find(|&(_, (part, &size))| element_count(part) != size) {
            Some((axis, (part, size))) => Err(Fault::Invalid(format!(
                "cannot split the size {size} of axis {axis} into {part:?}"
            ))),
            None if self.0.is_empty() && element_count(&shape) != 1 => {
                Err(Fault::Invalid(format!("cannot expand one element to the sizes {shape:?}")))
            }
            None => Ok(shape),
        }
    }
}

/// Removes a pair of reshapes whose second undoes the first.
fn undone(op: &OpView) -> Option<Edit> {
    let first = op.producer(0).filter(|first| first.def.syntax.attr("reassociation").is_some())?;
    let dims = first.operand_type(0).dims()?;
    // With two dynamic sizes, the same type could hide another shape.
    let is_fixed =
        dims.iter().filter(|dim| dim.is_dynamic()).count() < 2 && !dims.contains(&Dim::new(0));
    let is_inverse = op.name().ends_with("collapse_shape")
        && first.name() != op.name()
        && first.attr("reassociation") == op.attr("reassociation");
    (is_fixed || is_inverse).then(|| first.operand(0).into())
}

/// Before LLVM 19 there was no `output_shape`, and each group had at most one dynamic size.
fn infer_output_shape(old: &mut Upgrade) -> Result<()> {
    let (None, &[source], [result], Some(groups)) = (
        old.op.attrs.get("static_output_shape"),
        &old.op.operands[..],
        &old.results[..],
        old.op.attrs.get("reassociation").and_then(Reassociation::read),
    ) else {
        return Ok(());
    };
    let dims = result.dims().unwrap_or_default();
    let dim_op = if result.is_memref() { "memref.dim" } else { "tensor.dim" };
    for (axis, group) in groups.0.into_iter().enumerate() {
        let (dynamic, known): (Dims, Dims) =
            dims.get(group).unwrap_or_default().iter().copied().partition(|dim| dim.is_dynamic());
        if dynamic.len() == 1 {
            let [axis, divisor] = [axis as i64, Dim::product(&known).raw()].map(|value| {
                let value = [("value", Attr::Int(value.into(), Type::index()))];
                old.builder.value("arith.constant", &[], &value, Type::index())
            });
            let size = old.builder.value(dim_op, &[source, axis], &[], Type::index());
            old.op.operands.push(old.builder.value(
                "arith.divsi",
                &[size, divisor],
                &[],
                Type::index(),
            ));
        }
    }
    let sizes: Vec<i64> = dims.iter().map(|dim| dim.raw()).collect();
    old.op.attrs.set("static_output_shape", Attr::int_array(64, &sizes));
    Ok(())
}

/// Merges two collapses in a row, or two expansions, into one op. Memrefs with an explicit layout
/// are left alone.
fn regrouped(op: &OpView) -> Option<Edit> {
    let is_strided = |ty: &Type| {
        ty.shaped().is_some_and(|shaped| {
            matches!(shaped.container, Container::MemRef { layout: Some(_), .. })
        })
    };
    let inner = op
        .inner()
        .filter(|inner| !is_strided(inner.operand_type(0)) && !is_strided(op.result_type(0)))?;
    let [first, second] = [&inner, op].map(|op| Reassociation::read(op.attr("reassociation")?));
    let (coarse, fine) =
        if op.name().ends_with("collapse_shape") { (second?, first?) } else { (first?, second?) };
    let merged = |group: Range<usize>| {
        let axes = fine.0[group].iter().cloned().flatten();
        Attr::Array(axes.map(|axis| Attr::i64(axis as i64)).collect())
    };
    // If the value between the two has rank 0, neither op has any groups to merge.
    let is_sound = inner.result_type(0).rank() != Some(0);
    let groups = is_sound.then(|| Attr::Array(coarse.0.into_iter().map(merged).collect()))?;
    Some(op.skipping_inner()?.with_attr("reassociation", groups))
}
