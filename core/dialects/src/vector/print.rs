//! `vector.print`, in the format of `mlir-runner`.

use ulpwise_diag::Result;
use ulpwise_num::Elem;
use ulpwise_op::{Constraint, Family, OpView, Semantics, ensure, family, op, require_defined};
use ulpwise_syntax::{AttrKind, Enum};
use ulpwise_tensor::{Tensor, unravel};

const PUNCTUATION: Enum = Enum::Named {
    name: "vector.punctuation",
    cases: &["no_punctuation", "newline", "comma", "open", "close"],
};

const PRINTABLE: Constraint = Constraint::new("a number or a vector of numbers", |ty| {
    let element = if ty.is_vector() { ty.element() } else { ty };
    element.is_int() || element.is_index() || element.is_float()
});

pub fn ops() -> Family {
    family![
        /// Prints a value.
        op("vector.print")
            .optional_operand("source", PRINTABLE)
            .default_case("punctuation", &PUNCTUATION, "newline")
            .optional_attr("stringLiteral", AttrKind::Str)
            .format(
                "($source^ `:` type($source))? \
                 oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
            )
            .rule(print),
    ]
}

fn print(op: &OpView) -> Result<Semantics> {
    let source = op.operand_types().next();
    let has_text = op.attr("stringLiteral").is_some();
    ensure!(op, source.is_none() || !has_text, "prints a value or a string, but not both");
    let punctuation = op.word("punctuation");
    ensure!(op, !has_text || punctuation == "newline", "prints a string with no punctuation");
    let ending = match punctuation {
        _ if has_text => op.word("stringLiteral"),
        "newline" => "\n",
        "comma" => ", ",
        "open" => "( ",
        "close" => " )",
        _ => "",
    }
    .to_owned();
    let is_index = source.is_some_and(|ty| ty.element().is_index());
    // A vector of rank 0 prints like one of one element.
    let depth = source.and_then(|ty| ty.rank()).map_or(0, |rank| rank.max(1));
    Ok(Semantics::effect(move |host, inputs| {
        for input in &inputs {
            let value = input.tensor()?;
            host.cx.charge_steps(value.count())?;
            require_defined(value, "prints")?;
            // LLVM widens an index, and one bit of any signedness, with zeros.
            let is_unsigned = is_index || value.elem().bits() == 1;
            let elem = if is_unsigned { value.elem().unsigned() } else { value.elem() };
            host.print(&"( ".repeat(depth))?;
            for (position, bits) in (0..).zip(value.bits()) {
                host.print(&(separator(value, position) + &number(elem, bits)))?;
            }
            host.print(&" )".repeat(depth))?;
        }
        host.print(&ending).map(|()| Vec::new())
    }))
}

/// What comes before an element: it closes the rows that have ended, and opens the next ones.
fn separator(vector: &Tensor, position: u64) -> String {
    if position == 0 {
        return String::new();
    }
    let index = unravel(position, vector.shape());
    let rows = index.iter().rev().take_while(|&&at| at == 0).count();
    format!("{}, {}", " )".repeat(rows), "( ".repeat(rows))
}

fn number(elem: Elem, bits: u128) -> String {
    let Some(format) = elem.float() else {
        return if elem == Elem::BOOL { bits.to_string() } else { elem.show(bits) };
    };
    let mut text = String::new();
    format.write_general(bits as u64, &mut text);
    text
}
