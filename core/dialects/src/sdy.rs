//! `sdy`: how Shardy spreads tensors over devices, as JAX prints it. No sharding changes a value.

use ulpwise_diag::Result;
use ulpwise_ir::Attr;
use ulpwise_op::{
    Action, Constraint, Dialect, Family, OpDef, OpView, Semantics, ensure, family, op,
};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter};

pub const DIALECT: Dialect = Dialect::new(&["sdy"], &[ops]);

/// The clauses of a `manual_computation`: each attribute's name, and the text around its list.
const CLAUSES: [(&str, &str, [&str; 2]); 3] = [
    ("in_shardings", "sdy.sharding_per_value", ["[", "]"]),
    ("out_shardings", "sdy.sharding_per_value", ["[", "]"]),
    ("manual_axes", "sdy", ["manual_axes{", "}"]),
];

fn ops() -> Family {
    let annotation = |name| {
        op(name)
            .operand("input", Constraint::TENSOR)
            .attr("sharding", AttrKind::Dialect("sdy.sharding"))
            .inert("sharding")
            .result("result", Constraint::TENSOR)
            .same_type(&["input", "result"])
            .format("$input $sharding attr-dict `:` type($result)")
            .rule(|_| Ok(Semantics::forward()))
    };
    family![
        /// Describes how work is spread over devices.
        op("sdy.mesh")
            .attr("sym_name", AttrKind::SymbolName)
            .attr("mesh", AttrKind::Dialect("sdy.mesh"))
            .format("$sym_name `=` $mesh attr-dict")
            .rule(|_| Ok(Action::Nothing.into())),
        /// Asks that a tensor be spread over devices in a given way. It changes no value.
        annotation("sdy.sharding_constraint"),
        /// Moves a tensor to another spread over devices. It changes no value.
        annotation("sdy.reshard"),
        /// Asks that the tensors of a group be spread over devices alike.
        op("sdy.sharding_group")
            .operand("input", Constraint::TENSOR)
            .attr("group_id", AttrKind::Int(64))
            .inert("group_id")
            .format("$input `group_id` `` `=` `` $group_id attr-dict `:` type($input)")
            .rule(|_| Ok(Action::Nothing.into())),
        /// Runs its region on each device's share of the operands.
        (CLAUSES.into_iter())
            .fold(op("sdy.manual_computation"), |def, (name, kind, _)| {
                def.attr(name, AttrKind::Dialect(kind))
            })
            .operands("inputs", Constraint::ANY)
            .results("outputs", Constraint::ANY)
            .region("body")
            .blocks_end_with(&["sdy.return"])
            .format(
                "`(` $inputs `)` custom<Manual>() attr-dict `:` functional-type(operands, results)",
            )
            .directive(Directive { name: "Manual", parse: parse_manual, print: print_manual })
            .rule(manual),
        /// Hands values back to the op around it.
        OpDef::yielding("sdy.return", &[]),
    ]
}

fn manual(op: &OpView) -> Result<Semantics> {
    for (name, kind, [open, close]) in CLAUSES {
        let body = op.attr(name).and_then(|attr| attr.body_of(kind)).unwrap_or_default();
        let is_list = body.starts_with(open) && body.ends_with(close);
        ensure!(op, is_list, "needs '{name}' to be #{kind}<{open}…{close}>");
    }
    ensure!(op, op.block(0).is_some(), "needs a body");
    Err(op.unsupported("runs on many devices, and only one is evaluated"))
}

fn parse_manual(p: &mut OpParser) -> Result<()> {
    for (name, kind, [open, close]) in CLAUSES {
        [name, "="].into_iter().try_for_each(|token| p.expect(token))?;
        let list = p.bracketed_text()?;
        p.set_attr(name, Attr::dialect(kind, &[open, &list, close].concat()));
    }
    let arguments = p.list("(", ")", OpParser::argument)?;
    p.region(&arguments).map(|body| p.add_region("body", body))
}

fn print_manual(p: &mut OpPrinter) {
    for (name, kind, _) in CLAUSES {
        let body = p.take_attr(name).and_then(|attr| attr.body_of(kind)).unwrap_or_default();
        p.show(format_args!("{name}={} ", body.trim_start_matches(name)));
    }
    let body = p.op.regions[0];
    p.between("(", ") ", |p| p.list(p.entry_args(body), |p, &argument| p.argument(argument)));
    p.region(body, false);
}
