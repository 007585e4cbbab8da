//! Conversions between element types.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use ulpwise_diag::Result;
use ulpwise_ir::{Type, ValueId};
use ulpwise_num::{Elem, Float, Scalar};
use ulpwise_op::casts::{check_elementwise, check_width, to_integer, truncate};
use ulpwise_op::scalar_ops::{
    FASTMATH, FLOAT_LIKE, ROUNDING, Reading, from_integer, index_cast, like, rounding,
};
use ulpwise_op::steps::resize;
use ulpwise_op::{Constraint, Edit, Family, OpDef, OpView, Semantics, Term, ensure, family, op};
use ulpwise_syntax::{AttrKind, Era};

use super::OVERFLOW;

const FIXED: Constraint =
    Constraint::new("signless-fixed-width-integer-like", |ty| like(ty, Type::is_signless));
const INDEXABLE: Constraint =
    Constraint::new("signless-integer-like or a memref of signless integers", |ty| {
        (Constraint::SIGNLESS_OR_INDEX.test)(ty.element())
    });
const BITS: Constraint =
    Constraint::new("signless-integer-or-float-like or a memref of those", |ty| {
        ty.element().is_signless() || ty.element().is_float()
    });

pub fn ops() -> Family {
    let (signed, unsigned) = (Elem::signed as Reading, Elem::unsigned as Reading);
    let non_negative = |def: OpDef| {
        def.optional_attr("nonNeg", AttrKind::Unit)
            .new_attrs(&["nonNeg"])
            .format("$in (`nneg` $nonNeg^)? attr-dict `:` type($in) `to` type($out)")
    };
    let extend = |name, sign| {
        cast(name, FIXED, FIXED, move |op| {
            check_width(op, Less).and_then(|()| from_integer(op, sign))
        })
        .simplify("extend-of-extend", of_extend)
    };
    let to_float = |name, sign| cast(name, FIXED, FLOAT_LIKE, move |op| from_integer(op, sign));
    let index = |name, sign| cast(name, INDEXABLE, INDEXABLE, move |op| index_cast(op, sign));
    family![
        /// Widens an integer, copying its sign.
        extend("arith.extsi", signed),
        /// Widens an integer with zeros.
        non_negative(extend("arith.extui", unsigned)),
        /// Keeps the low bits of an integer.
        cast("arith.trunci", FIXED, FIXED, truncate)
            .default_case("overflowFlags", &OVERFLOW, "none")
            .format("$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)")
            .simplify("truncate-of-resize", of_resize),
        /// Rounds a signed integer to a float.
        to_float("arith.sitofp", signed),
        /// Rounds an unsigned integer to a float.
        non_negative(to_float("arith.uitofp", unsigned)),
        /// Converts a float to a signed integer, rounding toward zero.
        cast("arith.fptosi", FLOAT_LIKE, FIXED, move |op| to_integer(op, signed)),
        /// Converts a float to an unsigned integer, rounding toward zero.
        cast("arith.fptoui", FLOAT_LIKE, FIXED, move |op| to_integer(op, unsigned)),
        /// Converts between an index and an integer, widening with the sign.
        index("arith.index_cast", signed),
        /// Converts between an index and an integer, widening with zeros.
        non_negative(index("arith.index_castui", unsigned)),
        /// Reads the same bits as another type.
        cast("arith.bitcast", BITS, BITS, |op| {
            check_width(op, Equal).and_then(|()| op.elementwise(Scalar::Bitcast))
        })
        .bitcasting()
        .simplify("bitcast-of-bitcast", |op| op.skipping_inner()),
        /// Widens a float, exactly.
        float("arith.extf", Less),
        /// Rounds a float to a narrower format.
        float("arith.truncf", Greater),
        /// Converts between two float formats of one width.
        float("arith.convertf", Equal).since(Era::Llvm24),
        /// Widens a float and multiplies it by its scale.
        scaling("arith.scaling_extf", Less),
        /// Divides a float by its scale and rounds it to a narrower format.
        scaling("arith.scaling_truncf", Greater),
    ]
}

fn cast(
    name: &'static str,
    from: Constraint,
    to: Constraint,
    rule: impl Fn(&OpView) -> Result<Semantics> + Send + Sync + 'static,
) -> OpDef {
    op(name)
        .operand("in", from)
        .result("out", to)
        .format("$in attr-dict `:` type($in) `to` type($out)")
        .pure()
        .rule(move |op| {
            check_elementwise(op)?;
            let semantics = rule(op)?;
            if op.result_type(0).is_memref() {
                Err(op.unsupported("is not evaluated on memrefs"))
            } else {
                Ok(semantics)
            }
        })
}

fn float_flags(def: OpDef, order: Ordering) -> OpDef {
    // Widening is exact, so it has no rounding mode.
    let def = if order == Less { def } else { def.optional_attr("roundingmode", ROUNDING) };
    def.hint("fastmath", AttrKind::Enum(&FASTMATH))
}

fn float(name: &'static str, order: Ordering) -> OpDef {
    let rule = move |op: &OpView| {
        check_width(op, order).and_then(|()| op.elementwise(Scalar::Convert(rounding(op))))
    };
    float_flags(cast(name, FLOAT_LIKE, FLOAT_LIKE, rule), order).format(match order {
        Less => "$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)",
        _ => "$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)",
    })
}

/// Multiplies as it widens, or divides before it narrows, by a scale that is first rounded to
/// f8E8M0FNU as `arith.truncf` would.
fn scaling(name: &'static str, order: Ordering) -> OpDef {
    let rule = move |op: &OpView| {
        check_width(op, order)?;
        let (input, scale) = (op.operand_type(0), op.operand_type(1));
        ensure!(
            op,
            input.dims() == scale.dims(),
            "needs a scale of the shape of '{input}', but got '{scale}'"
        );
        let output = op.result_elem(0)?;
        op.map(|program, inputs| {
            let exponent = resize(program, inputs[1], Elem::Float(Float::F8E8M0FNU));
            let wide = if order == Less { output } else { program.elem(inputs[0]) };
            let args = [inputs[0], exponent].map(|value| resize(program, value, wide));
            if order == Less {
                return Ok([program.apply(Scalar::Mul, &args)]);
            }
            let quotient = program.apply(Scalar::Div, &args);
            Ok([program.apply_to(Scalar::Convert(rounding(op)), &[quotient], output)])
        })
    };
    float_flags(cast(name, FLOAT_LIKE, FLOAT_LIKE, rule).operand("scale", FLOAT_LIKE), order).format(match order {
        Less => "$in `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)",
        _ => "$in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)",
    })
}

/// Replaces `op` by the cast `name` of `source`, without flags such as `nsw` or `nneg`.
fn recast(op: &OpView, name: &'static str, source: ValueId) -> Edit {
    let (operands, ty) = (vec![source.into()], op.result_type(0).clone());
    Term::Op { name, operands, attrs: Default::default(), ty }.into()
}

/// Merges two extensions. A zero extension clears the sign bit, so a sign extension after it adds
/// only zeros too.
fn of_extend(op: &OpView) -> Option<Edit> {
    let inner = op.inner().or_else(|| op.producer_named(0, "arith.extui"))?;
    Some(recast(op, inner.name(), inner.operand(0)))
}

fn of_resize(op: &OpView) -> Option<Edit> {
    let is_resize =
        |inner: &OpView| matches!(inner.name(), "arith.extsi" | "arith.extui" | "arith.trunci");
    let inner = op.producer(0).filter(is_resize)?;
    let [from, to] = [inner.operand_type(0), op.result_type(0)].map(|ty| ty.element().bit_width());
    Some(match from.cmp(&to) {
        Less => recast(op, inner.name(), inner.operand(0)),
        Equal => inner.operand(0).into(),
        Greater => recast(op, op.name(), inner.operand(0)),
    })
}
