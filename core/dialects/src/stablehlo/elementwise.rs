//! Arithmetic on each element.

use smallvec::SmallVec;
use ulpwise_diag::Result;
use ulpwise_ir::{Fields, Param, Type, TypeKind};
use ulpwise_kernel::{Program, Reg};
use ulpwise_num::{Elem, Function, NanRule, Rounding, Scalar};
use ulpwise_op::{Constraint, Family, OpDef, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::AttrKind;

use super::quant;
use super::syntax::{OPERANDS, SAME_TYPE};
use super::types::class::{BOOL, COMPLEX, FLOAT, INT, QUANTIZED, SIGNED};
use super::types::{
    self, ANY_TENSOR, FLOAT_TENSOR, INEXACT_TENSOR, INT_TENSOR, NUMBER_TENSOR, TENSOR,
    quantization, tensor_of,
};

pub const BITS_TENSOR: Constraint = tensor_of!("boolean or integer", BOOL | INT);
const SIGNED_TENSOR: Constraint = tensor_of!(
    "signed integer, float, complex or per-tensor quantized",
    SIGNED | FLOAT | COMPLEX | QUANTIZED
);

/// Computes one element from one of each operand.
pub type Build = fn(&mut Program, &[Reg]) -> Reg;

/// An op on two tensors of one type, the CHLO op that broadcasts them first, and their summary.
pub const BINARY: &[(&str, &str, &str, Constraint, Build)] = &[
    (
        "stablehlo.add",
        "chlo.broadcast_add",
        "Adds. A float sum rounds once.",
        ANY_TENSOR,
        |p, x| p.apply(if p.elem(x[0]) == Elem::BOOL { Scalar::Or } else { Scalar::Add }, x),
    ),
    ("stablehlo.subtract", "chlo.broadcast_subtract", "Subtracts.", NUMBER_TENSOR, |p, x| {
        p.apply(Scalar::Sub, x)
    }),
    ("stablehlo.multiply", "chlo.broadcast_multiply", "Multiplies.", TENSOR, |p, x| {
        p.apply(Scalar::Mul, x)
    }),
    ("stablehlo.divide", "chlo.broadcast_divide", "Divides.", NUMBER_TENSOR, |p, x| {
        p.apply(Scalar::Div, x)
    }),
    ("stablehlo.remainder", "chlo.broadcast_remainder", "The remainder.", NUMBER_TENSOR, |p, x| {
        p.apply(Scalar::Rem, x)
    }),
    ("stablehlo.power", "chlo.broadcast_power", "Raises to a power.", NUMBER_TENSOR, |p, x| {
        p.apply(Scalar::Pow, x)
    }),
    ("stablehlo.atan2", "chlo.broadcast_atan2", "The angle of (y, x).", INEXACT_TENSOR, |p, x| {
        p.apply(Scalar::Atan2, x)
    }),
    ("stablehlo.maximum", "chlo.broadcast_maximum", "The greater. A NaN wins.", TENSOR, |p, x| {
        p.apply(MAX, x)
    }),
    ("stablehlo.minimum", "chlo.broadcast_minimum", "The lesser. A NaN wins.", TENSOR, |p, x| {
        p.apply(MIN, x)
    }),
    ("stablehlo.and", "chlo.broadcast_and", "Bitwise and.", BITS_TENSOR, |p, x| {
        p.apply(Scalar::And, x)
    }),
    ("stablehlo.or", "chlo.broadcast_or", "Bitwise or.", BITS_TENSOR, |p, x| {
        p.apply(Scalar::Or, x)
    }),
    ("stablehlo.xor", "chlo.broadcast_xor", "Bitwise exclusive or.", BITS_TENSOR, |p, x| {
        p.apply(Scalar::Xor, x)
    }),
    ("stablehlo.shift_left", "chlo.broadcast_shift_left", "Shifts left.", INT_TENSOR, |p, x| {
        p.apply(Scalar::ShiftLeft, x)
    }),
    (
        "stablehlo.shift_right_arithmetic",
        "chlo.broadcast_shift_right_arithmetic",
        "Shifts the bits right, copying the sign.",
        INT_TENSOR,
        |p, x| shift_right(p, x, Elem::signed),
    ),
    (
        "stablehlo.shift_right_logical",
        "chlo.broadcast_shift_right_logical",
        "Shifts the bits right, filling with zeros.",
        INT_TENSOR,
        |p, x| shift_right(p, x, Elem::unsigned),
    ),
];

const ACCURACY: &str = "stablehlo.result_accuracy";

pub const MAX: Scalar = Scalar::Max(NanRule::Propagate);
pub const MIN: Scalar = Scalar::Min(NanRule::Propagate);

fn shift_right(program: &mut Program, args: &[Reg], reading: fn(Elem) -> Elem) -> Reg {
    let elem = program.elem(args[0]);
    let args = [args[0], args[1]].map(|arg| program.reinterpret(arg, reading(elem)));
    let shifted = program.apply(Scalar::ShiftRight, &args);
    program.reinterpret(shifted, elem)
}

pub fn ops() -> Family {
    let scalar = |name, constraint, scalar: Scalar| {
        unary(name, constraint, constraint)
            .rule(move |op| same_type(op, |program, args| program.apply(scalar, args)))
    };
    let inexact = |name, scalar: Scalar| {
        unary(name, INEXACT_TENSOR, INEXACT_TENSOR)
            .optional_attr("result_accuracy", AttrKind::Dialect(ACCURACY))
            .rule(move |op| {
                check_accuracy(op)?;
                same_type(op, |program, args| program.apply(scalar, args))
            })
    };
    let function = |name, function| inexact(name, Scalar::Function(function));
    let round = |name, rounding| scalar(name, FLOAT_TENSOR, Scalar::Round(rounding));
    let part = |name, constraint, scalar: Scalar| {
        unary(name, constraint, TENSOR).rule(move |op| real_valued(op, scalar))
    };
    let parts = tensor_of!("float or complex", FLOAT | COMPLEX);
    let mut ops = family![
        /// The magnitude of each element.
        part("stablehlo.abs", SIGNED_TENSOR, Scalar::Abs),
        /// The real part.
        part("stablehlo.real", parts, Scalar::Real),
        /// The imaginary part.
        part("stablehlo.imag", parts, Scalar::Imag),
        /// Flips the sign.
        scalar("stablehlo.negate", NUMBER_TENSOR, Scalar::Neg),
        /// The sign of each element, as a number.
        scalar("stablehlo.sign", SIGNED_TENSOR, Scalar::Sign),
        /// Flips every bit.
        scalar("stablehlo.not", BITS_TENSOR, Scalar::Not),
        /// Counts the one bits.
        scalar("stablehlo.popcnt", INT_TENSOR, Scalar::PopCount),
        /// Counts the zero bits above the highest one.
        scalar("stablehlo.count_leading_zeros", INT_TENSOR, Scalar::LeadingZeros),
        /// Rounds up to a whole number.
        round("stablehlo.ceil", Rounding::Up),
        /// Rounds down to a whole number.
        round("stablehlo.floor", Rounding::Down),
        /// Rounds to a whole number, with ties away from zero.
        round("stablehlo.round_nearest_afz", Rounding::NearestAway),
        /// Rounds to a whole number, with ties to even.
        round("stablehlo.round_nearest_even", Rounding::NearestEven),
        /// The square root.
        inexact("stablehlo.sqrt", Scalar::Sqrt),
        /// One over the square root.
        function("stablehlo.rsqrt", Function::Rsqrt),
        /// The cube root.
        function("stablehlo.cbrt", Function::Cbrt),
        /// e to the power of each element.
        function("stablehlo.exponential", Function::Exp),
        /// exp(x) - 1, accurate near zero.
        function("stablehlo.exponential_minus_one", Function::Expm1),
        /// The natural logarithm.
        function("stablehlo.log", Function::Log),
        /// log(1 + x), accurate near zero.
        function("stablehlo.log_plus_one", Function::Log1p),
        /// 1 / (1 + exp(-x)).
        function("stablehlo.logistic", Function::Logistic),
        /// The sine of an angle in radians.
        function("stablehlo.sine", Function::Sin),
        /// The cosine of an angle in radians.
        function("stablehlo.cosine", Function::Cos),
        /// The tangent of an angle in radians.
        function("stablehlo.tan", Function::Tan),
        /// The hyperbolic tangent.
        function("stablehlo.tanh", Function::Tanh),
    ];
    for &(name, _, summary, constraint, build) in BINARY {
        let def = binary(name, constraint, constraint).rule(move |op| match name {
            "stablehlo.add" if quantization(op.result_type(0)).is_some() => quantized_add(op),
            _ => same_type(op, build),
        });
        ops.push(summary, def);
    }
    ops
}

fn with_result(def: OpDef, result: Constraint) -> OpDef {
    def.result("result", result)
        .format("custom<Operands>() attr-dict `:` custom<SameType>()")
        .directive(OPERANDS)
        .directive(SAME_TYPE)
}

pub fn unary(name: &'static str, operand: Constraint, result: Constraint) -> OpDef {
    with_result(op(name).operand("operand", operand), result)
}

pub fn binary(name: &'static str, operand: Constraint, result: Constraint) -> OpDef {
    with_result(op(name).operand("lhs", operand).operand("rhs", operand), result)
}

/// The semantics of an elementwise op whose result has the shape and the element type of `like`.
/// `build` sees quantized elements as floats.
pub fn map(
    op: &OpView,
    like: &Type,
    build: impl FnOnce(&mut Program, &[Reg]) -> Reg,
) -> Result<Semantics> {
    let ty = types::result(op, 0, like)?;
    let mut program = Program::default();
    let mut args = SmallVec::<[Reg; 3]>::new();
    for (number, ty) in op.operand_types().enumerate() {
        args.push(program.input(number, quant::real_elem(op, ty)?));
    }
    let output = build(&mut program, &args);
    if let Some((_, input, _)) = program.first_unsupported() {
        return Err(op.unsupported(format!("cannot be evaluated on '{input}'")));
    }
    quant::wrap(op, Semantics::map(program.returning(&[output])).typed(ty))
}

/// An elementwise op whose operands and result all have one type.
pub fn same_type(
    op: &OpView,
    build: impl FnOnce(&mut Program, &[Reg]) -> Reg,
) -> Result<Semantics> {
    types::require_same_element(op, "C1", op.operand_types())?;
    map(op, &types::common_shape(op, op.operand_types())?, build)
}

/// An elementwise op whose result has the operands' shape and its own declared element type.
pub fn same_shape(
    op: &OpView,
    build: impl FnOnce(&mut Program, &[Reg]) -> Reg,
) -> Result<Semantics> {
    let shape = types::common_shape(op, op.operand_types())?;
    map(op, &shape.with_element(op.result_type(0).element().clone()), build)
}

/// `ty` with each complex element type replaced by that of its parts: `complex<f32>` becomes `f32`.
pub fn real_type(ty: &Type) -> Type {
    match ty.element().kind() {
        TypeKind::Complex(part) => ty.with_element(part.clone()),
        _ => ty.clone(),
    }
}

fn real_valued(op: &OpView, scalar: Scalar) -> Result<Semantics> {
    map(op, &real_type(op.operand_type(0)), |program, args| program.apply(scalar, args))
}

/// Only `add` may mix tensors that are quantized as a whole with those quantized along an axis.
fn quantized_add(op: &OpView) -> Result<Semantics> {
    let all = [op.operand_type(0), op.operand_type(1), op.result_type(0)];
    let [Some(lhs), Some(rhs), Some(result)] = all.map(quantization) else {
        return Err(op.error("needs its operands and its result all quantized, or none (C2)"));
    };
    for operand in [lhs, rhs] {
        ensure!(op, operand.storage == result.storage, "needs one storage type throughout (C3)");
        ensure!(
            op,
            operand.expressed == result.expressed,
            "needs one expressed type throughout (C4)"
        );
        ensure!(
            op,
            operand.axis.is_none() || operand.axis == result.axis,
            "needs its result quantized along the same axis as its operands (C5, C6, C7)"
        );
    }
    ensure!(
        op,
        result.axis.is_none() || lhs.axis.or(rhs.axis).is_some(),
        "has a result that is quantized along an axis, so an operand must be too (C5)"
    );
    same_shape(op, |program, args| program.apply(Scalar::Add, args))
}

/// The tolerances are a request to a compiler. Every function here is within 1 ULP anyway.
fn check_accuracy(op: &OpView) -> Result<()> {
    let Some(fields) = op.attr("result_accuracy").and_then(|attr| Fields::of(attr, ACCURACY))
    else {
        return Ok(());
    };
    let mode = fields.get("mode").and_then(|mode| match mode {
        Param::Attr(attr) => attr.keyword_of("stablehlo.result_accuracy_mode"),
        // The attribute's name may be left out, as in `mode = <TOLERANCE>`.
        Param::List(_, words) => words.first()?.as_keyword(),
        _ => mode.as_keyword(),
    });
    let has_tolerance = mode == Some("TOLERANCE");
    for name in ["atol", "rtol", "ulps"] {
        let value = fields.get(name).and_then(Param::as_f64).unwrap_or(0.0);
        ensure!(op, value >= 0.0, "has a negative '{name}' in its accuracy");
        ensure!(
            op,
            value == 0.0 || has_tolerance,
            "needs the accuracy mode TOLERANCE to have '{name}'"
        );
    }
    Ok(())
}
