//! Integer arithmetic.

use super::{INT_LIKE, binary};
use crate::num::Scalar;
use crate::op::OpDef;

pub fn ops() -> Vec<OpDef> {
    let plain = |name, scalar| binary(name, INT_LIKE).rule(move |op| op.elementwise(scalar));
    vec![
        plain("arith.addi", Scalar::Add),
        plain("arith.subi", Scalar::Sub),
        plain("arith.muli", Scalar::Mul),
        plain("arith.andi", Scalar::And),
        plain("arith.ori", Scalar::Or),
        plain("arith.xori", Scalar::Xor),
    ]
}
