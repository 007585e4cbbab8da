//! Branches, and the ops that end a program.

use ulpwise_kernel::Fault;
use ulpwise_op::{Effects, Family, OpDef, Semantics, family, op, parse_switch, print_switch};
use ulpwise_syntax::Directive;

use super::Shared;

pub fn ops() -> Family {
    let stop = |name, message: &'static str| {
        op(name)
            .format("attr-dict")
            .rule(move |_| Ok(Semantics::effect(move |_, _| Err(Fault::Invalid(message.into())))))
    };
    family![
        /// Jumps to a block.
        OpDef::jump("llvm.br").hints(&["loop_annotation"]),
        /// Jumps to one of two blocks, by a condition.
        OpDef::conditional_branch("llvm.cond_br").hints(&["loop_annotation"]),
        /// Chooses what runs next by a number.
        OpDef::switch("llvm.switch")
            .hints(&["branch_weights"])
            .format("$flag `:` type($flag) `,` custom<Cases>() attr-dict")
            .directive(CASES),
        /// A place that the program must never get to.
        stop("llvm.unreachable", "was reached").terminator(&[]).has_effects(Effects::Write),
        /// Stops the program with a trap.
        stop("llvm.intr.trap", "traps"),
    ]
}

/// `^default [1: ^a, 2: ^b(%x : i32)]`.
const CASES: Directive = Directive {
    name: "Cases",
    parse: |p| {
        parse_switch(p, |p, count| match count {
            0 => p.expect("[").map(|()| !p.at("]")),
            _ => Ok(p.eat(",")),
        })?;
        p.expect("]")
    },
    print: |p| {
        print_switch(p, |p, number| {
            if number > 0 {
                p.text(if number == 1 { " [" } else { "," });
                p.newline();
                p.text("  ");
            }
        });
        if p.op.successors.len() > 1 {
            p.newline()
        } else {
            p.text(" [")
        }
        p.text("]");
    },
};
