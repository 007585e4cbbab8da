//! `affine`: loops, conditions and memory accesses whose indices are affine maps.
//!
//! Each map is compiled to a scalar program, so these loops run in the same way as `scf`'s. In
//!
//! ```text
//! affine.for %i = 0 to 8 {
//!   %x = affine.load %m[%i * 2 + 1] : memref<16xf32>
//! }
//! ```
//!
//! the loop becomes a `Control::For`, and the load an `Action::Load` whose index program multiplies
//! and adds. `maps` does that compilation for all the ops.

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
