//! The custom syntax that several families share.

use ulpwise_diag::Result;
use ulpwise_syntax::{Directive, OpParser, OpPrinter};

/// The format of an op that spells nothing but its operands and their types.
pub const FUNCTIONAL: &str = "operands attr-dict `:` functional-type(operands, results)";

/// A format that ends with the op's attributes and its function type.
macro_rules! functional {
    ($start:literal) => {
        concat!($start, " attr-dict `:` functional-type(operands, results)")
    };
}
pub(super) use functional;

/// `custom<Operands>()`: all the operands, which `mhlo` once put in parentheses.
pub const OPERANDS: Directive = Directive {
    name: "Operands",
    parse: |p| {
        let operands = if p.at("(") { p.operands_in("(", ")") } else { p.operands() }?;
        p.add_operands("operands", operands);
        Ok(())
    },
    print: |p| p.values(p.group("operands")),
};

/// `custom<SameType>()`: one type if the operands and the result all have it, and otherwise a
/// function type. It follows the op's operands, which may be in any groups.
pub const SAME_TYPE: Directive = Directive {
    name: "SameType",
    parse: |p| {
        types_or(p, |p| {
            let ty = p.ty()?;
            for group in p.syntax().operands.iter().map(|slot| slot.name).chain(["operands"]) {
                let count = p.operands_of(group).len();
                p.add_types(group, std::iter::repeat_n(ty.clone(), count));
            }
            p.add_types("results", [ty]);
            Ok(())
        })
    },
    print: |p| {
        let result = p.module.ty(p.op.results[0]);
        match p.op.operands.iter().all(|&value| p.module.ty(value) == result) {
            true => p.ty(result),
            false => print_function_type(p),
        }
    },
};

/// The op's function type if one is next, and otherwise the `short` spelling of its types.
pub fn types_or(p: &mut OpParser, short: impl FnOnce(&mut OpParser) -> Result<()>) -> Result<()> {
    if !p.at("(") {
        return short(p);
    }
    let (inputs, results) = p.function_type()?;
    p.add_types("operands", inputs);
    p.add_types("results", results);
    Ok(())
}

pub fn print_function_type(p: &mut OpPrinter) {
    p.functional_type(p.group("operands"), p.group("results"));
}
