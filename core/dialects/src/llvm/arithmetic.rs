//! LLVM's arithmetic instructions, its comparisons, and `select`.

use ulpwise_diag::Result;
use ulpwise_ir::Attr;
use ulpwise_kernel::Context;
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::scalar_ops::{
    INT_PREDICATES, Reading, binary, booleans, compare_integers, float_predicate, select, unary,
};
use ulpwise_op::steps::with_int;
use ulpwise_op::{Constraint, Family, OpDef, OpView, Semantics, Value, family, op};
use ulpwise_syntax::{AttrKind, Directive, Enum};
use ulpwise_tensor::Tensor;

use super::{BOOLS, FLOATS, INTS, POINTERS, Shared};

const INTEGER: Enum = Enum::Int { bits: 64, cases: INT_PREDICATES };

const FLOAT: Enum = Enum::Int {
    bits: 64,
    cases: &[
        "_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult",
        "ule", "une", "uno", "_true",
    ],
};

const COMPARABLE: Constraint = Constraint::new("an integer, a pointer or a vector of them", |ty| {
    (INTS.test)(ty) || (POINTERS.test)(ty)
});

const FCMP_FORMAT: &str =
    "custom<Predicate>($predicate) $lhs `,` $rhs custom<Fastmath>() attr-dict `:` type($lhs)";

pub fn ops() -> Family {
    use Scalar::*;
    let (signed, unsigned) = (Elem::signed as Reading, Elem::unsigned as Reading);
    let plain = |name, scalar, sign| binary(name, INTS).integer(scalar, sign);
    let wrapping = |name, scalar| {
        plain(name, scalar, signed)
            .overflow_flags()
            .format("$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)")
    };
    let exact = |name, scalar, sign| {
        plain(name, scalar, sign)
            .optional_attr("isExact", AttrKind::Unit)
            .format("(`exact` $isExact^)? $lhs `,` $rhs attr-dict `:` type($result)")
    };
    let flagged = |def: OpDef| {
        def.fastmath_flags().format("operands custom<Fastmath>() attr-dict `:` type($result)")
    };
    let float = |name, scalar| flagged(binary(name, FLOATS)).applies(scalar);
    family![
        /// Adds integers, wrapping around.
        wrapping("llvm.add", Add),
        /// Subtracts the second integer from the first, wrapping around.
        wrapping("llvm.sub", Sub),
        /// Multiplies integers, wrapping around.
        wrapping("llvm.mul", Mul),
        /// Shifts the bits left.
        wrapping("llvm.shl", ShiftLeft),
        /// Signed integer division, rounding toward zero.
        exact("llvm.sdiv", Div, signed),
        /// Unsigned integer division.
        exact("llvm.udiv", Div, unsigned),
        /// Shifts the bits right, copying the sign.
        exact("llvm.ashr", ShiftRight, signed),
        /// Shifts the bits right, filling with zeros.
        exact("llvm.lshr", ShiftRight, unsigned),
        /// The remainder of a signed division, which has the dividend's sign.
        plain("llvm.srem", Rem, signed),
        /// The remainder of an unsigned division.
        plain("llvm.urem", Rem, unsigned),
        /// Bitwise and.
        plain("llvm.and", And, signed),
        /// Bitwise exclusive or.
        plain("llvm.xor", Xor, signed),
        /// Bitwise or. With `disjoint`, a bit that is set in both operands gives poison.
        binary("llvm.or", INTS)
            .optional_attr("isDisjoint", AttrKind::Unit)
            .format("(`disjoint` $isDisjoint^)? $lhs `,` $rhs attr-dict `:` type($result)")
            .rule(or),
        /// Adds floats, rounding once.
        float("llvm.fadd", Add),
        /// Subtracts the second float from the first, rounding once.
        float("llvm.fsub", Sub),
        /// Multiplies floats, rounding once.
        float("llvm.fmul", Mul),
        /// Divides the first float by the second.
        float("llvm.fdiv", Div),
        /// The remainder of a float division that rounds toward zero, as C's fmod.
        float("llvm.frem", Rem),
        /// Flips the sign of a float.
        flagged(unary("llvm.fneg", FLOATS)).applies(Neg),
        /// Compares two integers or pointers by a predicate, which says whether they are signed.
        comparison("llvm.icmp", COMPARABLE, &INTEGER)
            .rule(|op| compare_integers(op, op.word("predicate"))),
        /// Compares two floats by a predicate, which says what a NaN gives.
        comparison("llvm.fcmp", FLOATS, &FLOAT).fastmath_flags().format(FCMP_FORMAT).rule(|op| {
            op.elementwise(Compare(float_predicate(op.word("predicate").trim_start_matches('_'))))
        }),
        /// Picks the second operand where the first is true, else the third.
        op("llvm.select")
            .operand("condition", BOOLS)
            .operand("true_value", Constraint::ANY)
            .operand("false_value", Constraint::ANY)
            .result("res", Constraint::ANY)
            .same_type(&["true_value", "false_value", "res"])
            .fastmath_flags()
            .format("operands custom<Fastmath>() attr-dict `:` type($condition) `,` type($res)")
            .rule(select),
        /// Turns poison into an arbitrary value, which here is zero.
        unary("llvm.freeze", Constraint::ANY).rule(|_| {
            Ok(Semantics::effect(|host, mut values| {
                Ok(vec![frozen(&mut host.cx, values.remove(0))])
            }))
        }),
    ]
}

fn comparison(name: &'static str, constraint: Constraint, predicates: &'static Enum) -> OpDef {
    op(name)
        .attr("predicate", AttrKind::Enum(predicates))
        .operand("lhs", constraint)
        .operand("rhs", constraint)
        .result("res", BOOLS)
        .same_type(&["lhs", "rhs"])
        .derived_type("res", "lhs", booleans)
        .format("custom<Predicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)")
        .directive(PREDICATE)
}

/// The predicate in quotes, as in `"slt"`.
const PREDICATE: Directive = Directive {
    name: "Predicate",
    parse: |p| {
        let kind = p.syntax().attrs[0].kind;
        p.short_attr(kind).map(|predicate| p.set_attr("predicate", predicate))
    },
    print: |p| {
        let cases = if &*p.op.name == "llvm.icmp" { INTEGER } else { FLOAT };
        let word = p.op.attrs.get("predicate").and_then(|predicate| cases.word(predicate));
        p.attr(&Attr::string(word.unwrap_or_default()));
    },
};

fn or(op: &OpView) -> Result<Semantics> {
    op.map(|program, inputs| {
        let either = program.apply(Scalar::Or, inputs);
        if !op.flag("isDisjoint") {
            return Ok([either]);
        }
        let both = program.apply(Scalar::And, inputs);
        let overlaps = with_int(program, Scalar::Compare(Compare::NE), both, 0);
        Ok([program.poison_if(either, overlaps)])
    })
}

fn frozen(cx: &mut Context, value: Value) -> Value {
    match value {
        Value::Tuple(members) => {
            Value::Tuple(members.into_iter().map(|member| frozen(cx, member)).collect())
        }
        Value::Tensor(tensor) if tensor.first_undefined().is_some() => {
            cx.warn("freezes an undefined value: it is 0 here, but a compiler may give any value");
            let origins = tensor.poison().into_iter().flat_map(Tensor::bits);
            let bits = tensor.bits().zip(origins).map(|(bits, it)| if it == 0 { bits } else { 0 });
            Tensor::from_bits(tensor.elem(), tensor.shape(), bits).into()
        }
        defined => defined,
    }
}
