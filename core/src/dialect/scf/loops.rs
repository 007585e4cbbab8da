//! The sequential loops.

use super::YIELD;
use crate::diag::Result;
use crate::ir::{Attr, Type};
use crate::op::{Code, Constraint, Control, Meaning, OpDef, OpView, op, shape};
use crate::syntax::{Argument, AttrKind, Directive, OpParser, OpPrinter};

pub fn ops() -> Vec<OpDef> {
    vec![
        op("scf.for")
            .operand("lower", Constraint::SIGNLESS_OR_INDEX)
            .operand("upper", Constraint::SIGNLESS_OR_INDEX)
            .operand("step", Constraint::SIGNLESS_OR_INDEX)
            .operands("initial", Constraint::ANY)
            .results("values", Constraint::ANY)
            .optional_attr("unsignedCmp", AttrKind::Unit)
            .region("body")
            .same_type(&["lower", "upper", "step"])
            .implicit_terminator(YIELD)
            .format("custom<For>()")
            .directive(Directive { name: "For", parse: parse_for, print: print_for })
            .pure()
            .rule(for_loop),
    ]
}

fn parse_for(p: &mut OpParser) -> Result<()> {
    if p.eat("unsigned") {
        p.set_attr("unsignedCmp", Attr::Unit);
    }
    let counter = p.operand()?;
    for (keyword, group) in [("=", "lower"), ("to", "upper"), ("step", "step")] {
        p.expect(keyword)?;
        let bound = p.operand()?;
        p.add_operands(group, [bound]);
    }
    let mut arguments = Vec::new();
    if p.eat("iter_args") {
        let (names, initial) = p.assignments()?;
        let types = p.arrow_types()?;
        arguments = p.arguments(&names, &types)?;
        p.add_operands("initial", initial);
        p.add_types("initial", types.clone());
        p.add_types("values", types);
    }
    let ty = if p.eat(":") { p.ty()? } else { Type::index() };
    p.add_types("lower", [ty.clone()]);
    arguments.insert(0, Argument::new(counter, ty));
    let body = p.region(&arguments)?;
    p.add_region("body", body);
    p.attr_dict()
}

fn print_for(p: &mut OpPrinter) {
    let (body, initial) = (p.op.regions[0], p.group("initial"));
    let (counter, carried) = p.entry_args(body).split_at(1);
    if p.take_attr("unsignedCmp").is_some() {
        p.text("unsigned ");
    }
    p.values(counter);
    for (keyword, group) in [(" = ", "lower"), (" to ", "upper"), (" step ", "step")] {
        p.text(keyword);
        p.values(p.group(group));
    }
    if !initial.is_empty() {
        p.text(" iter_args");
        p.assignments(carried, initial);
        p.between(" -> (", ")", |p| p.types_of(initial));
    }
    if !p.module.ty(counter[0]).is_index() {
        p.between(" : ", "", |p| p.types_of(counter));
    }
    p.text(" ");
    p.region(body, false);
    p.attr_dict(&[]);
}

fn for_loop(op: &OpView) -> Result<Meaning> {
    let (bounds, initial) = op.operands().split_at(3);
    let expected = std::iter::once(op.ty(bounds[0])).chain(op.types(initial));
    shape::pairwise(
        op,
        ("block argument", op.types(op.args(0))),
        ("loop variable", expected),
        Type::eq,
    )?;
    shape::pairwise(
        op,
        ("initial value", op.types(initial)),
        ("result", op.result_types()),
        Type::eq,
    )?;
    shape::pairwise(
        op,
        ("yielded value", op.types(op.yields(0))),
        ("result", op.result_types()),
        Type::eq,
    )?;
    let elem = op.operand_elem(0)?;
    let elem = if op.flag("unsignedCmp") { elem.unsigned() } else { elem.signed() };
    Ok(Meaning::from(Control::For { bounds: Code::values(bounds, elem) })
        .on(initial.iter().copied()))
}
