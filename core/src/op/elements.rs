//! Rows and rules that tensors and memrefs share: their elements, sizes and ranks.

use super::{
    Action, Code, Constraint, Edit, Meaning, Mixed, OpDef, OpView, Term, Value, ensure, op,
};
use crate::diag::Result;
use crate::ir::Type;
use crate::kernel::Fault;
use crate::num::Elem;
use crate::syntax::NameHint;
use crate::tensor::{IndexMap, Tensor};

impl OpDef {
    /// The type of `target` is the element type of `source`.
    pub fn element_of(self, target: &'static str, source: &'static str) -> Self {
        self.derived_type(target, source, |ty| ty.shaped().map(|shaped| shaped.element.clone()))
    }

    pub fn result_named(self, hint: NameHint) -> Self {
        self.with_syntax(|syntax| syntax.result_name = Some(hint))
    }

    /// Its result is printed under the last word of its name, as in `%alloc`.
    pub fn named_after_op(self) -> Self {
        self.result_named(|_, op, _| op.name.rsplit('.').next().map(String::from))
    }

    /// An op that gives its operand another type. Casts that end where they began are dropped.
    pub fn cast(name: &'static str, constraint: Constraint) -> Self {
        op(name)
            .operand("source", constraint)
            .result("dest", constraint)
            .format("$source attr-dict `:` type($source) `to` type($dest)")
            .named_after_op()
            .pure()
            .simplify("cast-to-same-type", |op| Some(op.operand(0).into()))
            .simplify("cast-undone", |op| {
                op.producer(0)
                    .filter(|first| first.name() == op.name())
                    .map(|first| first.operand(0).into())
            })
    }

    /// A `reshape` op, whose rule starts with [`super::shape::check_reshape`].
    pub fn reshape(name: &'static str, container: Constraint) -> Self {
        op(name)
            .operand("source", container)
            .operand("shape", container)
            .result("result", container)
            .format("$source `(` $shape `)` attr-dict `:` functional-type(operands, results)")
            .named_after_op()
    }

    /// A `dim` op: the size of one axis.
    pub fn dim(name: &'static str, source: Constraint) -> Self {
        op(name)
            .operand("source", source)
            .operand("index", Constraint::INDEX)
            .result("result", Constraint::INDEX)
            .format("attr-dict $source `,` $index `:` type($source)")
            .named_after_op()
            .pure()
            .rule(dim)
            .simplify("static-size", from_type)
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
            .simplify("static-rank", from_type)
    }
}

fn known_index(value: i64) -> Meaning {
    Meaning::from(Action::Constant(Tensor::scalar(Elem::I64, value as u64))).on([])
}

/// The constant that the op gives whatever its operand holds.
fn from_type(op: &OpView) -> Option<Edit> {
    let Action::Constant(value) = op.meaning().ok()?.action else { return None };
    Some(Term::Constant(Type::index(), value).into())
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
            None => {
                Err(Fault::Invalid(format!("asks for axis {axis}, but the sizes are {sizes:?}")))
            }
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

    /// A tensor of undefined elements, whose dynamic sizes are the operands of `sizes`.
    pub fn uninitialized(&self, sizes: &str) -> Result<Meaning> {
        let (sizes, elem) =
            (Mixed::sizes_of(self, sizes, self.result_type(0))?, self.result_elem(0)?);
        Ok(Meaning::compute(move |cx, inputs| {
            Ok(Tensor::undefined(elem, &sizes.shape(&inputs)?, cx.origin))
        }))
    }

    /// A tensor that repeats the first operand, with the dynamic sizes that `sizes` gives.
    pub fn splat(&self, sizes: &str) -> Result<Meaning> {
        let sizes = Mixed::sizes_of(self, sizes, self.result_type(0))?;
        self.result_elem(0)?;
        Ok(Meaning::compute(move |_, inputs| {
            Ok(inputs[0].view(&IndexMap::broadcast(&[], &sizes.shape(&inputs)?, &[])))
        }))
    }
}
