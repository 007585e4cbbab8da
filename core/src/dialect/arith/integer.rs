//! Integer arithmetic.

use super::OVERFLOW;
use crate::kernel::Reg;
use crate::num::{Elem, NanRule, Scalar};
use crate::op::scalar_rows::{BOOL_LIKE, INT_LIKE, Reading, binary, booleans, read};
use crate::op::{OpDef, op};
use crate::syntax::AttrKind;

pub fn ops() -> Vec<OpDef> {
    use Scalar::*;
    let (signed, unsigned) = (Elem::signed as Reading, Elem::unsigned as Reading);
    let plain = |name, scalar, sign| binary(name, INT_LIKE).integer(scalar, sign);
    let wrapping = |name, scalar| {
        plain(name, scalar, signed)
            .default_case("overflowFlags", &OVERFLOW, "none")
            .format("$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)")
    };
    let exact = |name, scalar, sign| {
        plain(name, scalar, sign)
            .optional_attr("isExact", AttrKind::Unit)
            .format("$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)")
    };
    vec![
        wrapping("arith.addi", Add),
        wrapping("arith.subi", Sub),
        wrapping("arith.muli", Mul),
        wrapping("arith.shli", ShiftLeft),
        exact("arith.divsi", Div, signed),
        exact("arith.divui", Div, unsigned),
        exact("arith.shrsi", ShiftRight, signed),
        exact("arith.shrui", ShiftRight, unsigned),
        plain("arith.ceildivsi", CeilDiv, signed),
        plain("arith.ceildivui", CeilDiv, unsigned),
        plain("arith.floordivsi", FloorDiv, signed),
        plain("arith.remsi", Rem, signed),
        plain("arith.remui", Rem, unsigned),
        plain("arith.andi", And, signed),
        plain("arith.ori", Or, signed),
        plain("arith.xori", Xor, signed),
        plain("arith.minsi", Min(NanRule::Propagate), signed),
        plain("arith.minui", Min(NanRule::Propagate), unsigned),
        plain("arith.maxsi", Max(NanRule::Propagate), signed),
        plain("arith.maxui", Max(NanRule::Propagate), unsigned),
        with_carry("arith.addui_extended", [Add, AddOverflows]),
        with_carry("arith.subui_extended", [Sub, SubOverflows]),
        double_width("arith.mulsi_extended", signed),
        double_width("arith.mului_extended", unsigned),
    ]
}

/// Two operands, and two results that are different operations on them.
fn extended(name: &'static str, scalars: [Scalar; 2], sign: Reading) -> OpDef {
    op(name).operand("lhs", INT_LIKE).operand("rhs", INT_LIKE).result("low", INT_LIKE).rule(
        move |op| {
            op.map(|program, inputs| {
                let args: [Reg; 2] = read(program, sign, inputs);
                Ok(scalars.map(|scalar| program.apply(scalar, &args)))
            })
        },
    )
}

fn with_carry(name: &'static str, scalars: [Scalar; 2]) -> OpDef {
    extended(name, scalars, Elem::unsigned)
        .result("carry", BOOL_LIKE)
        .same_type(&["lhs", "rhs", "low"])
        .derived_type("carry", "low", booleans)
        .format("$lhs `,` $rhs attr-dict `:` type($low) `,` type($carry)")
}

fn double_width(name: &'static str, sign: Reading) -> OpDef {
    extended(name, [Scalar::Mul, Scalar::MulHigh], sign)
        .result("high", INT_LIKE)
        .same_type(&["lhs", "rhs", "low", "high"])
        .format("$lhs `,` $rhs attr-dict `:` type($lhs)")
}
