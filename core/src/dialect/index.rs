//! `index`: arithmetic on the `index` type, which is 64 bits wide here.

use crate::ir::{Attr, Type};
use crate::num::{Elem, NanRule, Scalar};
use crate::op::scalar_rows::{INT_PREDICATES, Reading, binary, compare_integers, index_cast};
use crate::op::{Action, Constraint, Dialect, OpDef, op};
use crate::syntax::{AttrKind, Enum};
use crate::tensor::Tensor;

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

fn ops() -> Vec<OpDef> {
    use Scalar::*;
    let (signed, unsigned) = (Elem::signed as Reading, Elem::unsigned as Reading);
    let row = |name, scalar, sign| {
        binary(name, Constraint::INDEX).integer(scalar, sign).format("$lhs `,` $rhs attr-dict")
    };
    vec![
        row("index.add", Add, signed),
        row("index.sub", Sub, signed),
        row("index.mul", Mul, signed),
        row("index.divs", Div, signed),
        row("index.divu", Div, unsigned),
        row("index.ceildivs", CeilDiv, signed),
        row("index.ceildivu", CeilDiv, unsigned),
        row("index.floordivs", FloorDiv, signed),
        row("index.rems", Rem, signed),
        row("index.remu", Rem, unsigned),
        row("index.maxs", Max(NanRule::Propagate), signed),
        row("index.maxu", Max(NanRule::Propagate), unsigned),
        row("index.mins", Min(NanRule::Propagate), signed),
        row("index.minu", Min(NanRule::Propagate), unsigned),
        row("index.shl", ShiftLeft, signed),
        row("index.shrs", ShiftRight, signed),
        row("index.shru", ShiftRight, unsigned),
        row("index.and", And, signed),
        row("index.or", Or, signed),
        row("index.xor", Xor, signed),
        cast("index.casts", signed),
        cast("index.castu", unsigned),
        op("index.cmp")
            .attr("pred", AttrKind::Enum(&PREDICATE))
            .operand("lhs", Constraint::INDEX)
            .operand("rhs", Constraint::INDEX)
            .result("result", Constraint::BOOL)
            .format("$pred `(` $lhs `,` $rhs `)` attr-dict")
            .rule(|op| compare_integers(op, op.word("pred"))),
        op("index.sizeof")
            .result("result", Constraint::INDEX)
            .format("attr-dict")
            .rule(|_| Ok(Action::Constant(Tensor::scalar(Elem::I64, 64)).into())),
        literal("index.constant", AttrKind::Index, Constraint::INDEX).with_syntax(|syntax| {
            syntax.result_name =
                Some(|_, op, _| Some(format!("idx{}", op.attrs.get("value")?.as_int()?)))
        }),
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
