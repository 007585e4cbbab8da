//! `index`: arithmetic on the `index` type, which is 64 bits wide here.

use ulpwise_ir::{Attr, Type};
use ulpwise_num::{Elem, NanRule, Scalar};
use ulpwise_op::scalar_ops::{INT_PREDICATES, Reading, binary, compare_integers, index_cast};
use ulpwise_op::{Action, Constraint, Dialect, Family, OpDef, family, op};
use ulpwise_syntax::{AttrKind, Enum};
use ulpwise_tensor::Tensor;

pub const DIALECT: Dialect = Dialect { constant, ..Dialect::new(&["index"], &[ops]) };

const PREDICATE: Enum =
    Enum::Prefixed { dialect: "index", prefix: "cmp_predicate", cases: INT_PREDICATES };
const INTEGER: Constraint =
    Constraint::new("an integer or index", |ty| ty.is_int() || ty.is_index());

fn constant(ty: &Type, value: &Tensor) -> Option<(&'static str, Attr)> {
    let name = if ty.is_index() {
        "index.constant"
    } else {
        ty.is_i(1).then_some("index.bool.constant")?
    };
    Some((name, Attr::constant(ty, value)))
}

fn ops() -> Family {
    use Scalar::*;
    let (signed, unsigned) = (Elem::signed as Reading, Elem::unsigned as Reading);
    let arithmetic = |name, scalar, sign| {
        binary(name, Constraint::INDEX).integer(scalar, sign).format("$lhs `,` $rhs attr-dict")
    };
    family![
        /// Adds integers, wrapping around.
        arithmetic("index.add", Add, signed),
        /// Subtracts the second operand from the first.
        arithmetic("index.sub", Sub, signed),
        /// Multiplies integers, wrapping around.
        arithmetic("index.mul", Mul, signed),
        /// Signed integer division, rounding toward zero.
        arithmetic("index.divs", Div, signed),
        /// Unsigned integer division.
        arithmetic("index.divu", Div, unsigned),
        /// Signed integer division, rounding up.
        arithmetic("index.ceildivs", CeilDiv, signed),
        /// Unsigned integer division, rounding up.
        arithmetic("index.ceildivu", CeilDiv, unsigned),
        /// Signed integer division, rounding down.
        arithmetic("index.floordivs", FloorDiv, signed),
        /// The remainder of a signed division, which has the dividend's sign.
        arithmetic("index.rems", Rem, signed),
        /// The remainder of an unsigned division.
        arithmetic("index.remu", Rem, unsigned),
        /// The greater of two signed integers.
        arithmetic("index.maxs", Max(NanRule::Propagate), signed),
        /// The greater of two unsigned integers.
        arithmetic("index.maxu", Max(NanRule::Propagate), unsigned),
        /// The lesser of two signed integers.
        arithmetic("index.mins", Min(NanRule::Propagate), signed),
        /// The lesser of two unsigned integers.
        arithmetic("index.minu", Min(NanRule::Propagate), unsigned),
        /// Shifts the bits left.
        arithmetic("index.shl", ShiftLeft, signed),
        /// Shifts the bits right, copying the sign.
        arithmetic("index.shrs", ShiftRight, signed),
        /// Shifts the bits right, filling with zeros.
        arithmetic("index.shru", ShiftRight, unsigned),
        /// Bitwise or logical and.
        arithmetic("index.and", And, signed),
        /// Bitwise or logical or.
        arithmetic("index.or", Or, signed),
        /// Bitwise or logical exclusive or.
        arithmetic("index.xor", Xor, signed),
        /// Converts between an index and an integer, widening with the sign.
        cast("index.casts", signed),
        /// Converts between an index and an integer, widening with zeros.
        cast("index.castu", unsigned),
        /// Compares two values by a predicate.
        op("index.cmp")
            .attr("pred", AttrKind::Enum(&PREDICATE))
            .operand("lhs", Constraint::INDEX)
            .operand("rhs", Constraint::INDEX)
            .result("result", Constraint::BOOL)
            .format("$pred `(` $lhs `,` $rhs `)` attr-dict")
            .rule(|op| compare_integers(op, op.word("pred"))),
        /// How many bits an index has.
        op("index.sizeof")
            .result("result", Constraint::INDEX)
            .format("attr-dict")
            .rule(|_| Ok(Action::Constant(Tensor::scalar(Elem::I64, 64)).into())),
        /// An index that is written in the text.
        literal("index.constant", AttrKind::Index, Constraint::INDEX).with_syntax(|syntax| {
            syntax.result_name =
                Some(|_, op, _| Some(format!("idx{}", op.attrs.get("value")?.as_int()?)))
        }),
        /// The constant true or false.
        literal("index.bool.constant", AttrKind::Bool, Constraint::BOOL).with_syntax(|syntax| {
            syntax.result_name = Some(|_, op, _| Some(op.attrs.get("value")?.to_string()))
        }),
    ]
}

fn literal(name: &'static str, kind: AttrKind, constraint: Constraint) -> OpDef {
    let def = op(name).constant("value").with_syntax(|syntax| syntax.attrs[0].kind = kind);
    def.result("result", constraint).format("attr-dict $value").rule(|op| op.literal())
}

fn cast(name: &'static str, sign: Reading) -> OpDef {
    op(name)
        .operand("input", INTEGER)
        .result("output", INTEGER)
        .format("$input attr-dict `:` type($input) `to` type($output)")
        .rule(move |op| index_cast(op, sign))
}
