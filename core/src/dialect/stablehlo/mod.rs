//! `stablehlo`, whose ops were first `mhlo`'s, and `chlo`.
//!
//! A label such as `(C3)` names a constraint in the op's section of the StableHLO specification.

pub mod chlo;
mod collective;
mod compare;
mod constant;
mod control;
mod convert;
mod custom_call;
mod elementwise;
mod map;
mod quant;
mod random;
mod reduce;
mod reducer;
mod sizes;
mod slices;
mod syntax;
mod tuples;
mod types;
mod views;

use crate::op::Dialect;

pub const DIALECT: Dialect = Dialect {
    names: &["stablehlo", "mhlo"],
    families: &[
        collective::ops,
        compare::ops,
        constant::ops,
        control::ops,
        convert::ops,
        custom_call::ops,
        elementwise::ops,
        map::ops,
        random::ops,
        reduce::ops,
        slices::ops,
        tuples::ops,
        views::ops,
    ],
    constant: constant::materialize,
};

/// What ends the block of every region.
const RETURN: &[&str] = &["stablehlo.return"];
