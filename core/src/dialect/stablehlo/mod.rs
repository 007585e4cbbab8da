//! `stablehlo`, whose ops were first `mhlo`'s, and `chlo`.
//!
//! A label such as `(C3)` names a constraint in the op's section of the StableHLO specification.

mod constant;
mod control;
mod convert;
mod custom_call;
mod elementwise;
mod quant;
mod reduce;
mod reducer;
mod syntax;
mod types;

use crate::op::Dialect;

pub const DIALECT: Dialect = Dialect {
    names: &["stablehlo", "mhlo"],
    families: &[
        constant::ops,
        control::ops,
        convert::ops,
        custom_call::ops,
        elementwise::ops,
        reduce::ops,
    ],
    constant: constant::materialize,
};

/// What ends the block of every region.
const RETURN: &[&str] = &["stablehlo.return"];
