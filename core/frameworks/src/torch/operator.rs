//! `torch.operator`, which stands for an op that torch-mlir has no definition of.
//!
//! If we have one, the op becomes that as it is read, and is printed as a `torch.operator` again.

use ulpwise_diag::Result;
use ulpwise_ir::Attr;
use ulpwise_op::{Constraint, Control, Family, Semantics, family, op};
use ulpwise_syntax::{AttrKind, Upgrade};

pub fn ops() -> Family {
    family![
        /// An op that is given by its name, such as one of ONNX.
        op("torch.operator")
            .attr("name", AttrKind::Str)
            .operands("inputs", Constraint::ANY)
            .results("outputs", Constraint::ANY)
            .regions("bodies")
            .format("$name `(` $inputs `)` attr-dict `:` functional-type(operands, results) $bodies")
            .upgrade(unwrap)
            .rule(|op| Err(op.unsupported(format!("stands for '{}', which is not supported", op.word("name"))))),
        /// Hands values back to the `torch.operator` around it.
        op("torch.operator_terminator")
            .operands("values", Constraint::ANY)
            .format("$values attr-dict (`:` type($values)^)?")
            .terminator(&[])
            .rule(|_| Ok(Semantics::from(Control::Yield))),
    ]
}

fn unwrap(upgrade: &mut Upgrade) -> Result<()> {
    let table = upgrade.builder.table;
    let kind =
        upgrade.op.attrs.get("name").and_then(Attr::as_str).and_then(|name| table.find(name));
    if let Some(syntax) = kind.map(|kind| table.syntax(kind))
        && syntax.wrapper == Some("torch.operator")
    {
        upgrade.rename_op(syntax.name);
    }
    Ok(())
}
