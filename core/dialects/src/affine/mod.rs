//! `affine`: loops, conditions and memory accesses whose indices are affine maps.
//!
//! Each map becomes scalar code, so these loops run on registers, or as kernels, like any other.

mod indices;
mod loops;
mod maps;
mod memory;
mod parallel;

use ulpwise_op::{Dialect, Family};

pub const DIALECT: Dialect = Dialect::new(&["affine"], &[indices::ops, analyzable_ops]);

const YIELD: &[&str] = &["affine.yield"];

/// The ops whose indices must be affine dims and symbols.
fn analyzable_ops() -> Family {
    Family::join(&[loops::ops, memory::ops, parallel::ops], |def| {
        def.with_traits(|traits| traits.affine = true)
    })
}
