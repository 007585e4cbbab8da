//! `arith.constant`.

use ulpwise_ir::{Attr, Module, Op};
use ulpwise_op::{Constraint, Family, ensure, family, op};

pub fn ops() -> Family {
    family![
        /// A value that is written in the text.
        op("arith.constant")
            .constant("value")
            .result("result", Constraint::ANY)
            .same_type(&["value", "result"])
            .format("attr-dict $value")
            .with_syntax(|syntax| syntax.result_name = Some(name))
            .rule(|op| {
                let ty = op.result_type(0);
                ensure!(
                    op,
                    !ty.is_int() || ty.is_signless(),
                    "needs a signless integer type, but got '{ty}'"
                );
                op.literal()
            }),
    ]
}

fn name(_: &Module, op: &Op, _: usize) -> Option<String> {
    Some(match op.attrs.get("value")? {
        Attr::Int(value, ty) if ty.is_i(1) => (*value != 0).to_string(),
        Attr::Int(value, ty) if ty.is_index() => format!("c{value}"),
        Attr::Int(value, ty) => format!("c{value}_{ty}"),
        Attr::Verbatim(digits, Some(ty)) if ty.is_int() => format!("c{digits}_{ty}"),
        _ => "cst".into(),
    })
}
