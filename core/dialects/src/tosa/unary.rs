//! Elementwise ops on one operand, the activation functions among them.

use ulpwise_diag::Result;
use ulpwise_kernel::{Program, Reg};
use ulpwise_num::{Compare, Elem, Function, Rounding, Scalar};
use ulpwise_op::steps::{resize, with_int};
use ulpwise_op::{Constraint, Family, OpDef, OpView, Semantics, family};
use ulpwise_syntax::Upgrade;

use super::elementwise::{like_input, map};
use super::eras::{push_zero_point, take_zero_points};
use super::rules::Domain::{self, Bools, Floats, Integers, Numbers};
use super::rules::zero_point;
use super::tosa;
use super::types::{BOOL_TENSOR, FLOAT_TENSOR, TENSOR, ZERO_POINT};

pub fn ops() -> Family {
    let plain = |name, operand, domain, scalar| {
        unary(name, operand, domain, move |program, value| program.apply(scalar, &[value]))
    };
    let function =
        |name, operand, function| plain(name, operand, Floats, Scalar::Function(function));
    family![
        /// The magnitude of each element.
        unary("tosa.abs", TENSOR, Numbers, |program, value| flip(program, Scalar::Abs, value)),
        /// Flips the sign.
        unary_op("tosa.negate", TENSOR)
            .operand("input1_zp", ZERO_POINT)
            .operand("output_zp", ZERO_POINT)
            .upgrade(upgrade_negate)
            .rule(negate),
        /// Flips every bit.
        plain("tosa.bitwise_not", TENSOR, Integers, Scalar::Not),
        /// True where the operand is false.
        plain("tosa.logical_not", BOOL_TENSOR, Bools, Scalar::Not),
        /// Counts the zero bits above the highest one.
        plain("tosa.clz", TENSOR, Integers, Scalar::LeadingZeros),
        /// Rounds up to a whole number.
        plain("tosa.ceil", TENSOR, Floats, Scalar::Round(Rounding::Up)),
        /// Rounds down to a whole number.
        plain("tosa.floor", TENSOR, Floats, Scalar::Round(Rounding::Down)),
        /// One over each element.
        unary("tosa.reciprocal", TENSOR, Floats, reciprocal),
        /// One over the square root.
        function("tosa.rsqrt", TENSOR, Function::Rsqrt),
        /// e to the power of each element.
        function("tosa.exp", TENSOR, Function::Exp),
        /// The natural logarithm.
        function("tosa.log", TENSOR, Function::Log),
        /// The sine of an angle in radians.
        function("tosa.sin", FLOAT_TENSOR, Function::Sin),
        /// The cosine of an angle in radians.
        function("tosa.cos", FLOAT_TENSOR, Function::Cos),
        /// The error function.
        function("tosa.erf", TENSOR, Function::Erf),
        /// 1 / (1 + exp(-x)).
        function("tosa.sigmoid", TENSOR, Function::Logistic),
        /// The hyperbolic tangent.
        function("tosa.tanh", TENSOR, Function::Tanh),
        /// Gives its operands unchanged.
        unary_op("tosa.identity", TENSOR)
            .rule(|op| Ok(Semantics::graph_all(|_, inputs| Ok(inputs.into())).typed(like_input(op)?)))
            .simplify("identity", |op| Some(op.operand(0).into())),
    ]
}

fn unary_op(name: &'static str, constraint: Constraint) -> OpDef {
    tosa(name).operand("input1", constraint).result("output", constraint)
}

fn unary(
    name: &'static str,
    constraint: Constraint,
    domain: Domain,
    build: impl Fn(&mut Program, Reg) -> Reg + Send + Sync + 'static,
) -> OpDef {
    unary_op(name, constraint).rule(move |op| {
        map(op, like_input(op)?, domain, |program, [value]| Ok(build(program, value)))
    })
}

/// `Abs` or `Neg`, which is a fault on the least signed integer.
fn flip(program: &mut Program, scalar: Scalar, value: Reg) -> Reg {
    if let elem @ Elem::Int(_) = program.elem(value) {
        let least = elem.int_range().0 as i64;
        let overflows = with_int(program, Scalar::Compare(Compare::EQ), value, least);
        program.fault_if(overflows, "overflows in negating {0}", &[value]);
    }
    program.apply(scalar, &[value])
}

fn reciprocal(program: &mut Program, value: Reg) -> Reg {
    let elem = program.elem(value);
    let one = program.constant(elem, elem.from_f64(1.0));
    program.apply(Scalar::Div, &[one, value])
}

fn upgrade_negate(up: &mut Upgrade) -> Result<()> {
    let (Some(data), 1) = (up.operand_type(0), up.op.operands.len()) else { return Ok(()) };
    up.rename_attr("input1_zp", "input_zp");
    let zero_points = take_zero_points(up, ["input_zp", "output_zp"]);
    zero_points.into_iter().try_for_each(|value| push_zero_point(up, &data, value, false))
}

/// Whether `negate` works in i32 and then clamps.
fn saturates(elem: Elem) -> bool {
    elem.is_int() && elem.bits() < 32
}

fn negate(op: &OpView) -> Result<Semantics> {
    let ty = like_input(op)?;
    let zero_points = zero_point(op, 1, op.operand_type(0))?.zip(zero_point(op, 2, &ty)?);
    let Some((input_zp, output_zp)) = zero_points else {
        return Ok(Semantics::pending().typed(ty));
    };
    map(op, ty, Numbers, |program, [value]| {
        let elem = program.elem(value);
        if !saturates(elem) {
            return Ok(flip(program, Scalar::Neg, value));
        }
        let mirror = program.int(Elem::I32, input_zp + output_zp);
        let wide = resize(program, value, Elem::I32);
        let negated = program.apply(Scalar::Sub, &[mirror, wide]);
        Ok(program.apply_to(Scalar::Saturate, &[negated], elem))
    })
}
