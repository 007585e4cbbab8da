//! Conversions between integers, floats and pointers.

use std::cmp::Ordering::{Greater, Less};

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_num::{Elem, Rounding, Scalar};
use ulpwise_op::casts::{check_elementwise, check_width, to_integer, truncate};
use ulpwise_op::scalar_ops::{from_integer, rounding};
use ulpwise_op::{Constraint, Family, OpDef, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::{AttrKind, Enum};

use super::{FLOATS, INTS, POINTERS, Shared, lanes, length};

const BITS: Constraint = Constraint::new("a number, a pointer or a vector of them", |ty| {
    lanes(ty, |ty| ty.is_signless() || ty.is_float() || ty.is_pointer())
});

/// The numbers 5 and 6 have no mode.
const ROUNDING: Enum = Enum::Int {
    bits: 64,
    cases: &["towardzero", "tonearest", "upward", "downward", "tonearestaway", "5", "6", "dynamic"],
};

const EXCEPTIONS: Enum = Enum::Int { bits: 64, cases: &["ignore", "maytrap", "strict"] };

pub fn ops() -> Family {
    let flagged = |def: OpDef| {
        def.fastmath_flags()
            .format("$arg custom<Fastmath>() attr-dict `:` type($arg) `to` type($res)")
    };
    let non_negative = |def: OpDef| {
        def.optional_attr("nonNeg", AttrKind::Unit)
            .format("(`nneg` $nonNeg^)? $arg attr-dict `:` type($arg) `to` type($res)")
    };
    let nearest = |op: &OpView| op.elementwise(Scalar::Convert(Rounding::NearestEven));
    let unsigned = |op: &OpView| from_integer(op, Elem::unsigned);
    family![
        /// Widens an integer, copying its sign.
        cast("llvm.sext", INTS, INTS, |op| {
            check_width(op, Less).and_then(|()| from_integer(op, Elem::signed))
        }),
        /// Widens an integer with zeros.
        non_negative(cast("llvm.zext", INTS, INTS, move |op| {
            check_width(op, Less).and_then(|()| unsigned(op))
        })),
        /// Keeps the low bits of an integer.
        cast("llvm.trunc", INTS, INTS, truncate)
            .overflow_flags()
            .format("$arg (`overflow` `` $overflowFlags^)? attr-dict `:` type($arg) `to` type($res)"),
        /// Rounds a signed integer to a float.
        cast("llvm.sitofp", INTS, FLOATS, |op| from_integer(op, Elem::signed)),
        /// Rounds an unsigned integer to a float.
        non_negative(cast("llvm.uitofp", INTS, FLOATS, unsigned)),
        /// Converts a float to a signed integer, rounding toward zero.
        cast("llvm.fptosi", FLOATS, INTS, |op| to_integer(op, Elem::signed)),
        /// Converts a float to an unsigned integer, rounding toward zero.
        cast("llvm.fptoui", FLOATS, INTS, |op| to_integer(op, Elem::unsigned)),
        /// Widens a float, exactly.
        flagged(cast("llvm.fpext", FLOATS, FLOATS, nearest)),
        /// Rounds a float to a narrower format.
        flagged(cast("llvm.fptrunc", FLOATS, FLOATS, nearest)),
        /// Rounds a float to a narrower format, in a given direction.
        cast("llvm.intr.experimental.constrained.fptrunc", FLOATS, FLOATS, |op| {
            check_width(op, Greater).and_then(|()| op.elementwise(Scalar::Convert(rounding(op))))
        })
        .attr("roundingmode", AttrKind::Enum(&ROUNDING))
        .attr("fpExceptionBehavior", AttrKind::Enum(&EXCEPTIONS))
        .inert("fpExceptionBehavior")
        .format("$arg $roundingmode $fpExceptionBehavior attr-dict `:` type($arg) `to` type($res)"),
        /// The address that a pointer holds.
        cast("llvm.ptrtoint", POINTERS, INTS, unsigned),
        /// The pointer that has this address.
        cast("llvm.inttoptr", INTS, POINTERS, unsigned),
        /// The same pointer in another address space.
        cast("llvm.addrspacecast", POINTERS, POINTERS, unsigned),
        /// Reads the same bits as another type.
        cast("llvm.bitcast", BITS, BITS, bitcast).bitcasting().rule(bitcast),
    ]
}

fn cast(
    name: &'static str,
    from: Constraint,
    to: Constraint,
    rule: impl Fn(&OpView) -> Result<Semantics> + Send + Sync + 'static,
) -> OpDef {
    op(name)
        .operand("arg", from)
        .result("res", to)
        .format("$arg attr-dict `:` type($arg) `to` type($res)")
        .rule(move |op| check_elementwise(op).and_then(|()| rule(op)))
}

/// Unlike the other casts, it may change the number of lanes.
fn bitcast(op: &OpView) -> Result<Semantics> {
    let (from, to) = (op.operand_type(0), op.result_type(0));
    let bits = |ty: &Type| Some(u128::from(ty.element().bit_width()?) * u128::from(length(ty)));
    ensure!(op, bits(from) == bits(to), "cannot read the bits of '{from}' as '{to}'");
    if from.shape() == to.shape() {
        return op.elementwise(Scalar::Bitcast);
    }
    let (elem, shape) = (op.result_elem(0)?, to.shape().unwrap_or_default());
    op.operand_elem(0)?;
    Ok(Semantics::graph(move |graph, inputs| graph.bitcast(&inputs[0], elem, &shape)))
}
