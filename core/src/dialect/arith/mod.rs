//! `arith`: arithmetic on scalars, vectors and tensors alike.

mod constant;
mod float;
mod integer;

use crate::ir::Type;
use crate::op::{Constraint, Dialect, OpDef, op};

pub const DIALECT: Dialect = Dialect::new(&["arith"], &[constant::ops, float::ops, integer::ops]);

/// Whether `ty` passes `test`, or is a vector or a tensor of elements that do.
fn like(ty: &Type, test: fn(&Type) -> bool) -> bool {
    !ty.is_memref() && test(ty.element())
}

const FLOAT_LIKE: Constraint =
    Constraint::new("floating-point-like", |ty| like(ty, Type::is_float));
const INT_LIKE: Constraint =
    Constraint::new("signless-integer-like", |ty| like(ty, Constraint::SIGNLESS_OR_INDEX.test));

/// Two operands and a result, all of one type.
fn binary(name: &'static str, constraint: Constraint) -> OpDef {
    op(name)
        .operand("lhs", constraint)
        .operand("rhs", constraint)
        .result("result", constraint)
        .same_type(&["lhs", "rhs", "result"])
        .format("$lhs `,` $rhs attr-dict `:` type($result)")
}
