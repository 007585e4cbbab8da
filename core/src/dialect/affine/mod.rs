//! `affine`: loops, conditions and memory accesses whose indices are affine maps.
//!
//! Each map becomes scalar code, so these loops run on registers, or as kernels, like any other.

mod indices;
mod loops;
mod maps;
mod memory;
mod parallel;

use crate::op::Dialect;

pub const DIALECT: Dialect =
    Dialect::new(&["affine"], &[indices::ops, loops::ops, memory::ops, parallel::ops]);

const YIELD: &[&str] = &["affine.yield"];
