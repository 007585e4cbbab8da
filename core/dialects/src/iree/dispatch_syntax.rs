//! The custom syntax of dispatches and their exports.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, RegionId, Type, ValueId};
use ulpwise_syntax::{Directive, OpParser, OpPrinter};

use super::dynamic_sizes;

/// For each result, the number of the argument that it updates in place, or -1.
pub const TIES: &str = "tied_operands";

/// `{%n}` if the type has dynamic sizes. They are added to a group.
fn parse_sizes(p: &mut OpParser, ty: &Type, group: &str) -> Result<()> {
    if dynamic_sizes(ty) > 0 {
        p.operands_in("{", "}").map(|sizes| p.add_operands(group, sizes))?;
    }
    Ok(())
}

fn parse_sized(p: &mut OpParser, group: &str) -> Result<Type> {
    p.ty().and_then(|ty| parse_sizes(p, &ty, group).map(|()| ty))
}

/// Prints the next of `sizes` that a value's type needs.
fn print_sizes(p: &mut OpPrinter, value: ValueId, sizes: &mut &[ValueId]) {
    if let Some(own @ [_, ..]) = sizes.split_off(..dynamic_sizes(p.module.ty(value))) {
        p.between("{", "}", |p| p.values(own));
    }
}

fn print_sized(p: &mut OpPrinter, values: &[ValueId], mut sizes: &[ValueId]) {
    p.list(values, |p, &value| {
        p.types_of(&[value]);
        print_sizes(p, value, &mut sizes);
    });
}

/// `(%a, %b) : (tensor<?xf32>{%n}, i32) -> (%a{%n}, %a as tensor<2xf32>, tensor<4xf32>)`. With an
/// argument, the op's attributes come before the colon.
pub fn parse_call(p: &mut OpParser) -> Result<()> {
    let arguments = p.operands_in("(", ")")?;
    p.attr_dict()?;
    p.expect(":")?;
    let types = p.list("(", ")", |p| parse_sized(p, "argument_dims"))?;
    p.arguments(&arguments, &types)?;
    let values = arguments.iter().zip(&types).map(|(&name, ty)| p.resolve(name, ty));
    let values = values.collect::<Result<Vec<_>>>()?;
    let result = |p: &mut OpParser| {
        if !p.at_operand() {
            return Ok((-1, parse_sized(p, "result_dims")?));
        }
        let name = p.operand()?;
        let value = p.type_of(name).and_then(|ty| p.resolve(name, &ty))?;
        let number = values.iter().position(|&it| it == value);
        let number = number.ok_or_else(|| p.error("a result can be tied only to an argument"))?;
        let ty = if p.eat("as") { p.ty()? } else { types[number].clone() };
        parse_sizes(p, &ty, "result_dims").map(|()| (number as i128, ty))
    };
    p.expect("->")?;
    let results = if p.at("(") { p.list("(", ")", result)? } else { vec![result(p)?] };
    if results.iter().any(|&(tie, _)| tie >= 0) {
        p.set_attr(
            TIES,
            Attr::Array(results.iter().map(|&(tie, _)| Attr::Int(tie, Type::index())).collect()),
        );
    }
    p.add_operands("arguments", arguments);
    p.add_types("arguments", types);
    p.add_types("values", results.into_iter().map(|(_, ty)| ty));
    Ok(())
}

pub fn print_call(p: &mut OpPrinter) {
    let (arguments, results, ties) = (p.group("arguments"), p.group("values"), p.take_ints(TIES));
    p.between("(", ")", |p| p.values(arguments));
    if !p.arg(0).is_empty() {
        p.attr_dict(&[ulpwise_ir::Op::SEGMENTS]);
    }
    p.between(" : (", ") -> ", |p| print_sized(p, arguments, p.group("argument_dims")));
    let ((open, close), mut sizes) =
        (if results.len() == 1 { ("", "") } else { ("(", ")") }, p.group("result_dims"));
    p.between(open, close, |p| {
        p.list(results.iter().enumerate(), |p, (number, &result)| {
            match ties.get(number).and_then(|&tie| arguments.get(usize::try_from(tie).ok()?)) {
                Some(&tied) if p.module.ty(tied) == p.module.ty(result) => p.value(tied),
                tied => {
                    tied.into_iter().for_each(|&tied| p.between("", " as ", |p| p.value(tied)));
                    p.types_of(&[result]);
                }
            }
            print_sizes(p, result, &mut sizes);
        });
    });
}

/// `-> (tensor<?xf32>{%n})`, or nothing.
pub const RESULTS: Directive = Directive {
    name: "Results",
    parse: |p| {
        if p.eat("->") {
            let types = p.list("(", ")", |p| parse_sized(p, "result_dims"))?;
            p.add_types("values", types);
        }
        Ok(())
    },
    print: |p| {
        p.between("-> (", ")", |p| print_sized(p, p.group("values"), p.group("result_dims")))
    },
};

fn print_arguments(p: &mut OpPrinter, region: RegionId) {
    p.between("(", ") ", |p| p.arguments(p.entry_args(region)));
}

/// `(%a: type) { … }`.
pub const BODY: Directive = Directive {
    name: "Body",
    parse: |p| {
        let arguments = p.list("(", ")", OpParser::argument)?;
        p.region(&arguments).map(|body| p.add_region("body", body))
    },
    print: |p| {
        print_arguments(p, p.op.regions[0]);
        p.region(p.op.regions[0], false);
    },
};

/// `word(%n: index) -> (index, index, index) { … }`, or nothing.
pub const COUNT: Directive = Directive {
    name: "Count",
    parse: |p| {
        let word = p.arg(0);
        if p.eat(word) {
            let arguments = p.list("(", ")", OpParser::argument)?;
            p.arrow_types()?;
            p.region(&arguments).map(|count| p.add_region("count", count))?;
        }
        Ok(())
    },
    print: |p| {
        if let Some(&count) = p.op.regions.last().filter(|&&it| !p.module[it].blocks.is_empty()) {
            let word = p.arg(0);
            p.text(word);
            print_arguments(p, count);
            p.text("-> (index, index, index) ");
            p.region(count, false);
        }
    },
};

/// `@executable::@export`, or several in braces.
pub const ENTRY: Directive = Directive {
    name: "Entry",
    parse: |p| {
        let names = if p.at("{") { p.list("{", "}", OpParser::symbol)? } else { vec![p.symbol()?] };
        p.set_attr("entry_points", Attr::Array(names.into()));
        Ok(())
    },
    print: |p| match p.op.attrs.get("entry_points").and_then(Attr::as_array).unwrap_or_default() {
        [only] => p.attr(only),
        names => p.between("{", "}", |p| p.list(names, |p, name| p.attr(name))),
    },
};

/// `@function`, and then `as("name")` if it is exported under another name.
pub const EXPORT: Directive = Directive {
    name: "Export",
    parse: |p| {
        let function = p.symbol_name()?;
        let name = if p.eat("as") {
            p.between("(", ")", |p| p.string())?.into()
        } else {
            function.clone()
        };
        p.set_attr("sym_name", Attr::Str(name));
        p.set_attr("function_ref", Attr::Symbol([function].into()));
        Ok(())
    },
    print: |p| {
        let [function, name] =
            ["function_ref", "sym_name"].map(|it| p.op.attrs.get(it).unwrap_or(&Attr::Unit));
        p.attr(function);
        if function.as_symbol() != name.as_str() {
            p.between(" as(", ")", |p| p.attr(name));
        }
    },
};
