//! `scf`: structured control flow.

mod branches;
mod forall;
mod loops;
mod parallel;

use crate::op::{Dialect, OpDef};

pub const DIALECT: Dialect =
    Dialect::new(&["scf"], &[branches::ops, forall::ops, loops::ops, parallel::ops, ops]);

const YIELD: &[&str] = &["scf.yield"];

fn ops() -> Vec<OpDef> {
    let parents = &["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"];
    vec![OpDef::yielding("scf.yield", parents)]
}
