//! `math`: elementary functions, roundings and bit counts.

use ulpwise_diag::Result;
use ulpwise_kernel::{Program, Reg};
use ulpwise_num::{Compare, Elem, Float, Function, NanRule, Rounding, Scalar};
use ulpwise_op::scalar_ops::{
    BOOL_LIKE, FLOAT_LIKE, INT_LIKE, binary, booleans, float_to_integer_power, read, unary,
};
use ulpwise_op::{Dialect, Family, OpDef, OpView, Semantics, ensure, family, op};

pub const DIALECT: Dialect = Dialect::new(&["math"], &[functions, others]);

fn functions() -> Family {
    use Function::*;
    let function = |name, function| float(name, Scalar::Function(function));
    family![
        /// The inverse cosine, in radians.
        function("math.acos", Acos),
        /// The inverse hyperbolic cosine.
        function("math.acosh", Acosh),
        /// The inverse sine, in radians.
        function("math.asin", Asin),
        /// The inverse hyperbolic sine.
        function("math.asinh", Asinh),
        /// The inverse tangent, in radians.
        function("math.atan", Atan),
        /// The inverse hyperbolic tangent.
        function("math.atanh", Atanh),
        /// The cube root.
        function("math.cbrt", Cbrt),
        /// The cosine of an angle in radians.
        function("math.cos", Cos),
        /// The hyperbolic cosine.
        function("math.cosh", Cosh),
        /// The error function.
        function("math.erf", Erf),
        /// 1 - erf(x), accurate for large x.
        function("math.erfc", Erfc),
        /// e to the power of each element.
        function("math.exp", Exp),
        /// 2 to the power of each element.
        function("math.exp2", Exp2),
        /// exp(x) - 1, accurate near zero.
        function("math.expm1", Expm1),
        /// The natural logarithm.
        function("math.log", Log),
        /// The logarithm to base 10.
        function("math.log10", Log10),
        /// log(1 + x), accurate near zero.
        function("math.log1p", Log1p),
        /// The logarithm to base 2.
        function("math.log2", Log2),
        /// One over the square root.
        function("math.rsqrt", Rsqrt),
        /// The sine of an angle in radians.
        function("math.sin", Sin),
        /// The hyperbolic sine.
        function("math.sinh", Sinh),
        /// The tangent of an angle in radians.
        function("math.tan", Tan),
        /// The hyperbolic tangent.
        function("math.tanh", Tanh),
    ]
}

fn others() -> Family {
    let float_pair = |name, scalar| binary(name, FLOAT_LIKE).fastmath().applies(scalar);
    let ternary = |name| {
        let def =
            op(name).operand("a", FLOAT_LIKE).operand("b", FLOAT_LIKE).operand("c", FLOAT_LIKE);
        def.result("result", FLOAT_LIKE).same_type(&["a", "b", "c", "result"]).fastmath()
    };
    let integer = |name, scalar| {
        unary(name, INT_LIKE).rule(move |op| {
            op.map(|program, inputs| {
                let args: [Reg; 1] = read(program, Elem::signed, inputs);
                Ok([program.apply(scalar, &args)])
            })
        })
    };
    family![
        /// The square root.
        float("math.sqrt", Scalar::Sqrt),
        /// The magnitude of a float.
        float("math.absf", Scalar::Abs).formerly("math.abs"),
        /// Rounds up to a whole number.
        float("math.ceil", Scalar::Round(Rounding::Up)),
        /// Rounds down to a whole number.
        float("math.floor", Scalar::Round(Rounding::Down)),
        /// Rounds to a whole number, with ties away from zero.
        float("math.round", Scalar::Round(Rounding::NearestAway)),
        /// Rounds to a whole number, with ties to even.
        float("math.roundeven", Scalar::Round(Rounding::NearestEven)),
        /// Rounds toward zero to a whole number.
        float("math.trunc", Scalar::Round(Rounding::TowardZero)),
        /// The angle of the point whose y and x are the operands.
        float_pair("math.atan2", Scalar::Atan2),
        /// The first operand's magnitude with the second's sign.
        float_pair("math.copysign", Scalar::CopySign),
        /// A float to a float power.
        float_pair("math.powf", Scalar::Pow),
        /// a * b + c, rounded once.
        ternary("math.fma").rounds(Scalar::Fma, Scalar::FmaRounded),
        /// Holds each element between two bounds.
        ternary("math.clampf")
            .format("$a `to` ` ` `[` $b `,` $c `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")
            .rule(clamp),
        /// The sine and the cosine of an angle in radians.
        op("math.sincos")
            .operand("operand", FLOAT_LIKE)
            .result("result", FLOAT_LIKE)
            .result("cos", FLOAT_LIKE)
            .same_type(&["operand", "result", "cos"])
            .fastmath()
            .result_names(|_, _, at| Some(["sin", "cos"].get(at)?.to_string()))
            .rule(|op| op.map(|program, x| Ok([Function::Sin, Function::Cos].map(|f| program.apply(Scalar::Function(f), x))))),
        /// A float to a signed integer power.
        op("math.fpowi")
            .operand("lhs", FLOAT_LIKE)
            .operand("rhs", INT_LIKE)
            .result("result", FLOAT_LIKE)
            .same_type(&["lhs", "result"])
            .fastmath()
            .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)")
            .rule(integer_power),
        /// Whether each element is NaN.
        class("math.isnan", |program, x, _| program.apply(Scalar::Compare(Compare::UNORDERED), &[x, x])),
        /// Whether each element is infinite.
        class("math.isinf", |program, x, format| bound(program, x, Compare::GT, format.largest())),
        /// Whether each element is neither infinite nor NaN.
        class("math.isfinite", |program, x, format| bound(program, x, Compare::LE, format.largest())),
        /// Whether each element is finite, and neither zero nor subnormal.
        class("math.isnormal", |program, x, format| {
            let tests = [bound(program, x, Compare::GE, format.least_normal()), bound(program, x, Compare::LE, format.largest())];
            program.apply(Scalar::And, &tests)
        }),
        /// The magnitude of a signed integer.
        integer("math.absi", Scalar::Abs),
        /// Counts the zero bits above the highest one.
        integer("math.ctlz", Scalar::LeadingZeros),
        /// Counts the zero bits below the lowest one.
        integer("math.cttz", Scalar::TrailingZeros),
        /// Counts the one bits.
        integer("math.ctpop", Scalar::PopCount),
        /// A signed integer to a signed integer power.
        binary("math.ipowi", INT_LIKE).integer(Scalar::Pow, Elem::signed),
    ]
}

fn float(name: &'static str, scalar: Scalar) -> OpDef {
    unary(name, FLOAT_LIKE).fastmath().applies(scalar)
}

/// A test of the operand's magnitude.
fn class(name: &'static str, test: fn(&mut Program, Reg, Float) -> Reg) -> OpDef {
    op(name)
        .operand("operand", FLOAT_LIKE)
        .result("result", BOOL_LIKE)
        .derived_type("result", "operand", booleans)
        .fastmath()
        .format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)")
        .rule(move |op| {
            let format = op.operand_elem(0)?.float().unwrap_or(Float::F64);
            op.map(|program, x| {
                let magnitude = program.apply(Scalar::Abs, x);
                Ok([test(program, magnitude, format)])
            })
        })
}

fn bound(program: &mut Program, value: Reg, compare: Compare, bits: u64) -> Reg {
    let bound = program.constant(program.elem(value), bits);
    program.apply(Scalar::Compare(compare), &[value, bound])
}

/// The result is poison if the lower bound is above the upper one.
fn clamp(op: &OpView) -> Result<Semantics> {
    op.map(|program, inputs| {
        let capped = program.apply(Scalar::Min(NanRule::Propagate), &[inputs[0], inputs[2]]);
        let clamped = program.apply(Scalar::Max(NanRule::Propagate), &[capped, inputs[1]]);
        let is_empty = program.apply(Scalar::Compare(Compare::GT), &inputs[1..]);
        Ok([program.poison_if(clamped, is_empty)])
    })
}

fn integer_power(op: &OpView) -> Result<Semantics> {
    let (base, power) = (op.operand_type(0), op.operand_type(1));
    ensure!(
        op,
        base.dims() == power.dims(),
        "needs an exponent of the shape of '{base}', but got '{power}'"
    );
    float_to_integer_power(op)
}
