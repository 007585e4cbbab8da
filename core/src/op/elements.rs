//! Rows and rules that tensors and memrefs share: their elements, sizes and ranks.

use super::{Action, Code, Constraint, Meaning, OpDef, OpView, Value, ensure, op};
use crate::diag::Result;
use crate::ir::Type;
use crate::kernel::Fault;
use crate::num::Elem;
use crate::tensor::Tensor;

impl OpDef {
    /// The type of `target` is the element type of `source`.
    pub fn element_of(self, target: &'static str, source: &'static str) -> Self {
        self.derived_type(target, source, |ty| ty.shaped().map(|shaped| shaped.element.clone()))
    }

    /// A `dim` op: the size of one axis.
    pub fn dim(name: &'static str, source: Constraint) -> Self {
        op(name)
            .operand("source", source)
            .operand("index", Constraint::INDEX)
            .result("result", Constraint::INDEX)
            .format("attr-dict $source `,` $index `:` type($source)")
            .with_syntax(|syntax| syntax.result_name = Some(|_, _, _| Some("dim".into())))
            .pure()
            .rule(dim)
    }

    /// A `rank` op: the number of axes.
    pub fn rank(name: &'static str, source: Constraint) -> Self {
        op(name)
            .operand("source", source)
            .result("result", Constraint::INDEX)
            .format("$source attr-dict `:` type($source)")
            .pure()
            .rule(|op| {
                let ty = op.operand_type(0);
                Ok(ty.rank().map_or_else(Meaning::pending, |rank| known_index(rank as i64)))
            })
    }
}

fn known_index(value: i64) -> Meaning {
    Meaning::from(Action::Constant(Tensor::scalar(Elem::I64, value as u64))).on([])
}

fn dim(op: &OpView) -> Result<Meaning> {
    let ty = op.operand_type(0);
    ensure!(op, ty.rank() != Some(0), "needs a value with at least one axis, but got '{ty}'");
    let axis = op.constant(1).and_then(|axis| usize::try_from(axis.ints().next()?).ok());
    if let Some(size) = axis.and_then(|axis| ty.dim(axis).known()) {
        return Ok(known_index(size));
    }
    let lanes = ty.element().rank().unwrap_or(0);
    let meaning = Meaning::effect(move |_, inputs| {
        let (shape, axis) = (inputs[0].shape().unwrap_or_default(), inputs[1].int()?);
        let sizes = &shape[..shape.len().saturating_sub(lanes)];
        match usize::try_from(axis).ok().and_then(|axis| sizes.get(axis)) {
            Some(&size) => Ok(vec![Value::index(size as i64)]),
            None => Err(Fault::Invalid(format!("asks for axis {axis}, but the sizes are {sizes:?}"))),
        }
    });
    Ok(meaning.for_any_shape())
}

impl OpView<'_> {
    /// The operands of `group`, which must be one index for each axis of `ty`.
    pub fn indices(&self, group: &str, ty: &Type) -> Result<Code> {
        let indices = self.group_values(group);
        let (count, rank) = (indices.len(), ty.rank().unwrap_or(0));
        ensure!(self, count == rank, "has {count} indices, but needs {rank} for '{ty}'");
        Ok(Code::values(indices, Elem::I64))
    }
}
