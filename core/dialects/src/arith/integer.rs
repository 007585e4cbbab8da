//! Integer arithmetic.

use ulpwise_kernel::Reg;
use ulpwise_num::{Elem, NanRule, Scalar};
use ulpwise_op::scalar_ops::{BOOL_LIKE, INT_LIKE, Reading, binary, booleans, read};
use ulpwise_op::{Family, OpDef, family, op};
use ulpwise_syntax::{AttrKind, Era};

use super::OVERFLOW;

pub fn ops() -> Family {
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
    family![
        /// Adds integers, wrapping around.
        wrapping("arith.addi", Add),
        /// Subtracts the second integer from the first, wrapping around.
        wrapping("arith.subi", Sub),
        /// Multiplies integers, wrapping around.
        wrapping("arith.muli", Mul),
        /// Shifts the bits left.
        wrapping("arith.shli", ShiftLeft),
        /// Signed integer division, rounding toward zero.
        exact("arith.divsi", Div, signed),
        /// Unsigned integer division.
        exact("arith.divui", Div, unsigned),
        /// Shifts the bits right, copying the sign.
        exact("arith.shrsi", ShiftRight, signed),
        /// Shifts the bits right, filling with zeros.
        exact("arith.shrui", ShiftRight, unsigned),
        /// Signed integer division, rounding up.
        plain("arith.ceildivsi", CeilDiv, signed),
        /// Unsigned integer division, rounding up.
        plain("arith.ceildivui", CeilDiv, unsigned),
        /// Signed integer division, rounding down.
        plain("arith.floordivsi", FloorDiv, signed),
        /// The remainder of a signed division, which has the dividend's sign.
        plain("arith.remsi", Rem, signed),
        /// The remainder of an unsigned division.
        plain("arith.remui", Rem, unsigned),
        /// Bitwise or logical and.
        plain("arith.andi", And, signed),
        /// Bitwise or logical or.
        plain("arith.ori", Or, signed),
        /// Bitwise or logical exclusive or.
        plain("arith.xori", Xor, signed),
        /// The lesser of two signed integers.
        plain("arith.minsi", Min(NanRule::Propagate), signed),
        /// The lesser of two unsigned integers.
        plain("arith.minui", Min(NanRule::Propagate), unsigned),
        /// The greater of two signed integers.
        plain("arith.maxsi", Max(NanRule::Propagate), signed),
        /// The greater of two unsigned integers.
        plain("arith.maxui", Max(NanRule::Propagate), unsigned),
        /// An unsigned sum, and whether it carried.
        with_carry("arith.addui_extended", [Add, AddOverflows])
            .result_names(|_, _, at| Some(["sum", "overflow"].get(at)?.to_string())),
        /// An unsigned difference, and whether it borrowed.
        with_carry("arith.subui_extended", [Sub, SubOverflows])
            .since(Era::Llvm24)
            .result_names(|_, _, at| Some(["diff", "borrow"].get(at)?.to_string())),
        /// The low and the high half of the full product of signed integers.
        double_width("arith.mulsi_extended", signed),
        /// The low and the high half of the full product of unsigned integers.
        double_width("arith.mului_extended", unsigned),
    ]
}

/// Defines an op that applies two scalar operations to the same operands and returns both results.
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
        .result_names(|_, _, at| Some(["low", "high"].get(at)?.to_string()))
}
