//! `cf`: branches between blocks, and assertions.

use ulpwise_kernel::Program;
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::{
    Action, Constraint, Control, Dialect, Edit, Family, OpDef, OpView, Semantics, family, op,
};
use ulpwise_syntax::{AttrKind, Directive};

pub const DIALECT: Dialect = Dialect::new(&["cf"], &[ops]);

fn ops() -> Family {
    family![
        /// Jumps to a block.
        OpDef::jump("cf.br"),
        /// Jumps to one of two blocks, by a condition.
        OpDef::conditional_branch("cf.cond_br").simplify("known-successor", known_successor),
        /// Chooses what runs next by a number.
        OpDef::switch("cf.switch")
            .format("$flag `:` type($flag) `,` `[` custom<Cases>() `]` attr-dict")
            .directive(CASES)
            .simplify("known-successor", known_successor),
        /// Stops the program unless a condition holds.
        op("cf.assert")
            .operand("condition", Constraint::BOOL)
            .attr("msg", AttrKind::Str)
            .inert("msg")
            .format("$condition `,` $msg attr-dict")
            .rule(|_| {
                let mut program = Program::default();
                let operands = [program.input(0, Elem::BOOL), program.int(Elem::BOOL, 0)];
                let fails = program.apply(Scalar::Compare(Compare::EQ), &operands);
                program.fault_if(fails, "failed: {msg}", &[]);
                Ok(Semantics::map(program))
            })
            .simplify("assertion-that-holds", |op| {
                (op.constant(0)?.get(&[]) != 0).then(|| Edit::Replace(Vec::new()))
            }),
    ]
}

/// `default: ^a, 1: ^b(%x : i32)`.
const CASES: Directive = Directive {
    name: "Cases",
    parse: |p| {
        p.expect("default")?;
        p.expect(":")?;
        ulpwise_op::parse_switch(p, |p, _| Ok(p.eat(",")))
    },
    print: |p| {
        ulpwise_op::print_switch(p, |p, number| {
            p.text(if number > 0 { "," } else { "" });
            p.newline();
            p.text(if number > 0 { "  " } else { "  default: " });
        });
        p.newline();
    },
};

/// Makes a branch unconditional if its selector is a constant, or if all its successors and their
/// arguments are the same.
fn known_successor(op: &OpView) -> Option<Edit> {
    let Action::Control(Control::Branch(cases, mut args)) = op.semantics().ok()?.action else {
        return None;
    };
    let mut ways = op.op.successors.iter().zip(&args);
    let successor = if ways.all(|way| way == (&op.op.successors[0], &args[0])) {
        0
    } else {
        let selector = op.constant(0)?.get(&[]) as u64;
        cases.cases.iter().find(|(bits, _)| *bits == selector).map_or(cases.default, |case| case.1)
    };
    Some(Edit::Jump { successor, args: args.swap_remove(successor) })
}
