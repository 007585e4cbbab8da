//! The syntax that structured ops share.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Module, Op, ValueId};
use ulpwise_syntax::{Directive, OpParser, OpPrinter};

pub const INDEXING_MAPS: &str = "indexing_maps";

/// `ins(%a, %b : t, u) outs(%c : v)`, of which either may be absent.
pub const INS_OUTS: Directive =
    Directive { name: "InsOuts", parse: parse_ins_outs, print: print_ins_outs };

/// `{attributes} ins(…) outs(…) -> results`: the whole of a named op but its region.
pub const NAMED: Directive = Directive {
    name: "Named",
    parse: |p| {
        if p.eat("<") {
            p.attr_dict()?;
            p.expect(">")?;
        }
        p.attr_dict()?;
        if p.at("(") {
            parse_operand_list(p)?;
        } else {
            parse_ins_outs(p)?;
        }
        p.attr_dict()?;
        parse_results(p)
    },
    print: |p| {
        p.attr_dict(&[Op::SEGMENTS]);
        print_ins_outs(p);
        p.arrow_types_of(&p.op.results);
    },
};

/// `(%input, %output) : t, u`, as `fill` and `copy` were written until LLVM 14.
fn parse_operand_list(p: &mut OpParser) -> Result<()> {
    let mut operands = p.operands_in("(", ")")?;
    p.attr_dict()?;
    p.expect(":")?;
    let mut types = p.types()?;
    p.add_operands("outputs", operands.pop());
    p.add_types("outputs", types.pop());
    p.add_operands("inputs", operands);
    p.add_types("inputs", types);
    Ok(())
}

const GROUPS: [(&str, &str); 2] = [("ins", "inputs"), ("outs", "outputs")];

pub fn parse_ins_outs(p: &mut OpParser) -> Result<()> {
    for (keyword, group) in GROUPS {
        if p.eat(keyword) {
            p.expect("(")?;
            let operands = p.operands()?;
            let types = if operands.is_empty() && p.at(")") {
                Vec::new()
            } else {
                p.expect(":")?;
                p.types()?
            };
            p.add_operands(group, operands);
            p.add_types(group, types);
            p.expect(")")?;
        }
    }
    Ok(())
}

pub fn print_ins_outs(p: &mut OpPrinter) {
    for (keyword, group) in GROUPS {
        let values = p.group(group);
        if !values.is_empty() {
            p.out.extend([" ", keyword, "("]);
            p.values(values);
            p.text(" : ");
            p.types_of(values);
            p.text(")");
        }
    }
}

pub fn parse_results(p: &mut OpParser) -> Result<()> {
    let types = p.arrow_types()?;
    p.add_types("results", types);
    Ok(())
}

/// `indexing_maps = [...]`, if it is next.
pub fn parse_maps(p: &mut OpParser) -> Result<()> {
    if p.eat(INDEXING_MAPS) {
        p.expect("=")?;
        let maps = p.attr()?;
        p.set_attr(INDEXING_MAPS, maps);
    }
    Ok(())
}

/// Prints the op's maps, unless they are those that it would have anyway.
pub fn print_maps(p: &mut OpPrinter, default: Option<Attr>) {
    if let Some(maps) = p.take_attr(INDEXING_MAPS).filter(|&maps| Some(maps) != default.as_ref()) {
        p.text(" indexing_maps = ");
        p.attr(maps);
    }
}

/// The inputs and the outputs of an op whose groups have their sizes in an attribute.
pub fn segments(op: &Op) -> Option<(&[ValueId], &[ValueId])> {
    let inputs = *op.attrs.get(Op::SEGMENTS)?.as_ints()?.first()?;
    op.operands.split_at_checked(inputs.try_into().ok()?)
}

/// Names a region's arguments `%in` and `%out`.
pub fn in_or_out(_: &Module, op: &Op, position: usize) -> Option<String> {
    Some(if position < segments(op)?.0.len() { "in" } else { "out" }.into())
}
