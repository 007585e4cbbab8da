//! `arith`: arithmetic on scalars, vectors and tensors alike.
//!
//! Apart from constants, nearly every op is a short scalar program that is applied to each element.
//! For example, `arith.divsi %a, %b exact : i32` is one signed `Scalar::Div`, with checks that
//! fault on a zero divisor or an overflow and give poison if there is a remainder. The templates
//! for these definitions are in `ulpwise_op::scalar_ops`.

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
