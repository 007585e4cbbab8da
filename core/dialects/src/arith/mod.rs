//! `arith`: arithmetic on scalars, vectors and tensors alike.

mod cast;
mod compare;
mod constant;
mod float;
mod integer;

use ulpwise_op::Dialect;
use ulpwise_syntax::Enum;

pub const DIALECT: Dialect =
    Dialect::new(&["arith"], &[cast::ops, compare::ops, constant::ops, float::ops, integer::ops]);

const OVERFLOW: Enum = Enum::Flags {
    name: "arith.overflow",
    cases: &["none", "nsw", "nuw"],
    separator: ", ",
    all: None,
};
