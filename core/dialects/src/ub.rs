//! `ub`: undefined behaviour, spelled out.

use ulpwise_ir::Attr;
use ulpwise_kernel::Fault;
use ulpwise_op::{Action, Constraint, Dialect, Effects, Family, Semantics, Value, family, op};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::Tensor;

pub const DIALECT: Dialect = Dialect::new(&["ub"], &[ops]);

fn ops() -> Family {
    let whole = Attr::Dialect { name: "ub.poison".into(), body: None, ty: None };
    family![
        /// A value that must never reach a result or a branch.
        op("ub.poison")
            .default_attr("value", AttrKind::Any, whole)
            .inert("value")
            .result("result", Constraint::ANY)
            .format("attr-dict (`<` $value^ `>`)? `:` type($result)")
            .pure()
            .rule(|op| {
                let ty = op.result_type(0);
                if ty.elem().is_none() && op.env.module.is_in_kernel(op.id) {
                    // A token or a descriptor, which the op that uses it will refuse.
                    return Ok(Semantics::effect(|_, _| Ok(vec![Value::Token])));
                }
                let shape = if ty.is_memref() { None } else { ty.shape() };
                let shape = shape
                    .ok_or_else(|| op.unsupported(format!("cannot be evaluated as '{ty}'")))?;
                Ok(Action::Constant(Tensor::undefined(op.elem(ty)?, &shape, op.id.origin())).into())
            }),
        /// A place that the program must never get to.
        op("ub.unreachable")
            .format("attr-dict")
            .terminator(&[])
            .has_effects(Effects::Write)
            .rule(|_| Ok(Semantics::effect(|_, _| Err(Fault::Invalid("was reached".into()))))),
    ]
}
