//! `arith`: arithmetic on scalars, vectors and tensors alike.

mod cast;
mod compare;
mod constant;
mod float;
mod integer;

use ulpwise_num::Rounding;
use ulpwise_op::{Dialect, OpView};
use ulpwise_syntax::{AttrKind, Enum};

pub const DIALECT: Dialect =
    Dialect::new(&["arith"], &[cast::ops, compare::ops, constant::ops, float::ops, integer::ops]);

const OVERFLOW: Enum = Enum::Flags { name: "arith.overflow", cases: &["none", "nsw", "nuw"] };

const ROUNDING: AttrKind = AttrKind::Enum(&Enum::Int {
    bits: 32,
    cases: &["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"],
});

fn rounding(op: &OpView) -> Rounding {
    match op.word("roundingmode") {
        "downward" => Rounding::Down,
        "upward" => Rounding::Up,
        "toward_zero" => Rounding::TowardZero,
        "to_nearest_away" => Rounding::NearestAway,
        _ => Rounding::NearestEven,
    }
}
