//! `scf`: structured control flow.

mod branches;
mod loops;

use crate::op::{Constraint, Control, Dialect, OpDef, op};

pub const DIALECT: Dialect = Dialect::new(&["scf"], &[branches::ops, loops::ops, ops]);

const YIELD: &[&str] = &["scf.yield"];

fn ops() -> Vec<OpDef> {
    vec![
        op("scf.yield")
            .operands("values", Constraint::ANY)
            .format("attr-dict ($values^ `:` type($values))?")
            .terminator(&[
                "scf.execute_region",
                "scf.for",
                "scf.if",
                "scf.index_switch",
                "scf.while",
            ])
            .rule(|_| Ok(Control::Yield.into())),
    ]
}
