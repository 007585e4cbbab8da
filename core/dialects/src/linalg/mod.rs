//! The `linalg` dialect.
//!
//! Nearly every op is a *structured* op: a nest of loops, one affine map from the loops to each
//! operand's indices, and a region that computes one element. For example, `linalg.matmul` is
//!
//! ```text
//! loops:  m, n, k
//! maps:   A[m, k], B[k, n], C[m, n]
//! region: (a, b, c) -> c + a * b
//! ```
//!
//! A named op gets its region when it is parsed, as in MLIR, and its definition supplies the maps.
//! So [`structured`] verifies all of them, and [`run`] evaluates all of them.

mod body;
mod contraction;
mod elementwise;
mod generic;
mod iterate;
mod kernels;
mod lookup;
mod named;
mod on_values;
mod pack;
mod primitives;
mod run;
mod softmax;
mod space;
mod structured;
mod syntax;
mod winograd;

use ulpwise_op::Dialect;

pub const DIALECT: Dialect = Dialect::new(
    &["linalg"],
    &[
        generic::ops,
        named::ops,
        elementwise::ops,
        primitives::ops,
        pack::ops,
        softmax::ops,
        winograd::ops,
    ],
);

/// The ops that `tensor` had until LLVM 21.
pub const MOVED_FROM_TENSOR: Dialect = Dialect::new(&["tensor"], &[pack::former_ops]);
