//! `sdy`: how Shardy spreads tensors over devices, as JAX prints it. No sharding changes a value.

mod manual;

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Body, Brackets, Param};
use ulpwise_op::{
    Action, Constraint, Dialect, Family, OpDef, OpView, Semantics, ensure, family, op,
};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter};

pub const DIALECT: Dialect = Dialect::new(&["sdy"], &[ops]);

/// The keyword before a list, if it has one, and the list's brackets.
type ListForm = (Option<&'static str>, Brackets);

/// The clauses of a `manual_computation`: each attribute's name, its kind, and the list that it holds.
const CLAUSES: [(&str, &str, ListForm); 3] = [
    ("in_shardings", "sdy.sharding_per_value", (None, Brackets::Square)),
    ("out_shardings", "sdy.sharding_per_value", (None, Brackets::Square)),
    ("manual_axes", "sdy", (Some("manual_axes"), Brackets::Curly)),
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
            .rule(|op| match op.result_type(0).single() {
                // As a map, it may stand in the region of a reduction.
                Some(_) if op.result_type(0).rank() == Some(0) => {
                    op.map(|_, inputs| Ok([inputs[0]]))
                }
                _ => Ok(Semantics::forward()),
            })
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
            .rule(check_manual),
        /// Hands values back to the op around it.
        OpDef::yielding("sdy.return", &[]),
    ]
}

fn check_manual(op: &OpView) -> Result<Semantics> {
    for (name, kind, (keyword, brackets)) in CLAUSES {
        let terms = match op.attr(name).and_then(|attr| attr.params_of(kind)) {
            Some([only]) => only.terms(),
            _ => &[],
        };
        let is_list = match terms {
            [Param::List(found, _)] => (None, *found) == (keyword, brackets),
            [Param::Keyword(word), Param::List(found, _)] => {
                (Some(&**word), *found) == (keyword, brackets)
            }
            _ => false,
        };
        let (keyword, [open, close]) = (keyword.unwrap_or_default(), brackets.tokens());
        ensure!(op, is_list, "needs '{name}' to be #{kind}<{keyword}{open}…{close}>");
    }
    ensure!(op, op.block(0).is_some(), "needs a body");
    manual::semantics(op)
}

fn parse_manual(p: &mut OpParser) -> Result<()> {
    for (name, kind, (keyword, brackets)) in CLAUSES {
        [name, "="].into_iter().try_for_each(|token| p.expect(token))?;
        let (items, [open, close]) = (p.body()?, brackets.tokens());
        let list = Param::List(brackets, items.params().into());
        let param = match keyword {
            Some(word) => Param::Sequence([Param::keyword(word), list].into()),
            None => list,
        };
        let spelling = format!("{}{open}{items}{close}", keyword.unwrap_or_default());
        p.set_attr(name, Attr::with_body(kind, Body::spelled(spelling, [param])));
    }
    let arguments = p.list("(", ")", OpParser::argument)?;
    p.region(&arguments).map(|body| p.add_region("body", body))
}

fn print_manual(p: &mut OpPrinter) {
    for (name, ..) in CLAUSES {
        let Some(body) = p.take_attr(name).and_then(Attr::body) else { continue };
        p.show(format_args!("{name}={} ", body.spelling().trim_start().trim_start_matches(name)));
    }
    let body = p.op.regions[0];
    p.between("(", ") ", |p| p.arguments(p.entry_args(body)));
    p.region(body, false);
}
