//! `scf`: structured control flow.

mod branches;
mod forall;
mod loops;
mod parallel;

use crate::diag::Result;
use crate::ir::RegionId;
use crate::op::{Dialect, OpDef};
use crate::syntax::{Argument, OpParser};

pub const DIALECT: Dialect =
    Dialect::new(&["scf"], &[branches::ops, forall::ops, loops::ops, parallel::ops, ops]);

const YIELD: &[&str] = &["scf.yield"];

/// Reads a body that may leave out its terminator, although that is always printed.
fn parse_body(p: &mut OpParser, arguments: &[Argument], terminator: &str) -> Result<RegionId> {
    p.region(arguments).inspect(|&body| p.builder().ensure_terminator(body, terminator))
}

fn ops() -> Vec<OpDef> {
    let parents = &["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"];
    vec![OpDef::yielding("scf.yield", parents)]
}
