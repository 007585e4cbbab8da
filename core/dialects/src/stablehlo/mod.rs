//! `stablehlo` and `chlo`. Ops written with the older prefix `mhlo` are read as `stablehlo`'s.
//!
//! A label such as `(C3)` in a message or a comment names a constraint in the op's section of the
//! StableHLO specification. For example,
//!
//! ```text
//! stablehlo.clamp %min, %x, %max : (tensor<i32>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
//! ```
//!
//! is rejected with `(C3)`, the constraint that all three operands have one element type.

mod batch_norm;
pub mod chlo;
mod collective;
mod compare;
mod constant;
mod control;
mod convert;
mod convolution;
mod custom_call;
mod dot;
mod elementwise;
mod exchange;
mod indexed;
mod lapack;
mod linear;
mod map;
mod numbers;
mod products;
mod quant;
mod random;
mod random_bits;
mod reduce;
mod reducer;
mod sizes;
mod slices;
mod sort;
mod summation;
mod syntax;
mod tuples;
mod types;
pub mod vhlo;
mod views;
mod windows;

use ulpwise_op::Dialect;

pub const DIALECT: Dialect = Dialect {
    names: &["stablehlo", "mhlo"],
    families: &[
        batch_norm::ops,
        collective::ops,
        compare::ops,
        constant::ops,
        control::ops,
        convert::ops,
        convolution::ops,
        custom_call::ops,
        dot::ops,
        elementwise::ops,
        indexed::ops,
        linear::ops,
        map::ops,
        random::ops,
        random_bits::ops,
        reduce::ops,
        slices::ops,
        sort::ops,
        tuples::ops,
        views::ops,
        windows::ops,
    ],
    constant: constant::materialize,
};

/// What ends the block of every region.
const RETURN: &[&str] = &["stablehlo.return"];
