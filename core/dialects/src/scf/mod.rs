//! `scf`: structured control flow.
//!
//! Most of these rules only check the op and return a `Control`, which the evaluator compiles to
//! jumps. For example,
//!
//! ```text
//! %sum = scf.for %i = %lo to %hi step %one iter_args(%acc = %zero) -> f32 { … }
//! ```
//!
//! becomes a `Control::For` with the bounds `%lo`, `%hi` and `%one`, and the input `%zero`. An
//! `scf.forall` with shared outputs is the exception: it runs as a coroutine.

mod branches;
mod forall;
mod loops;
mod parallel;

use ulpwise_diag::Result;
use ulpwise_ir::RegionId;
use ulpwise_op::{Dialect, Family, OpDef, family};
use ulpwise_syntax::{Argument, OpParser};

pub const DIALECT: Dialect =
    Dialect::new(&["scf"], &[branches::ops, forall::ops, loops::ops, parallel::ops, ops]);

const YIELD: &[&str] = &["scf.yield"];

/// Reads a body that may leave out its terminator, although that is always printed.
fn parse_body(p: &mut OpParser, arguments: &[Argument], terminator: &str) -> Result<RegionId> {
    p.region(arguments).inspect(|&body| p.builder().ensure_terminator(body, terminator))
}

fn ops() -> Family {
    let parents = &["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"];
    family![
        /// Hands values back to the op around it.
        OpDef::yielding("scf.yield", parents),
    ]
}
