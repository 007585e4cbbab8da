//! `math`: elementary functions, roundings and bit counts.

use crate::diag::Result;
use crate::kernel::{Program, Reg};
use crate::num::{Compare, Elem, Float, Function, NanRule, Rounding, Scalar};
use crate::op::scalar_rows::{BOOL_LIKE, FLOAT_LIKE, INT_LIKE, binary, booleans, read, unary};
use crate::op::{Dialect, Meaning, OpDef, OpView, ensure, op};

pub const DIALECT: Dialect = Dialect::new(&["math"], &[functions, others]);

fn functions() -> Vec<OpDef> {
    use Function::*;
    let functions = [
        ("math.acos", Acos),
        ("math.acosh", Acosh),
        ("math.asin", Asin),
        ("math.asinh", Asinh),
        ("math.atan", Atan),
        ("math.atanh", Atanh),
        ("math.cbrt", Cbrt),
        ("math.cos", Cos),
        ("math.cosh", Cosh),
        ("math.erf", Erf),
        ("math.erfc", Erfc),
        ("math.exp", Exp),
        ("math.exp2", Exp2),
        ("math.expm1", Expm1),
        ("math.log", Log),
        ("math.log10", Log10),
        ("math.log1p", Log1p),
        ("math.log2", Log2),
        ("math.rsqrt", Rsqrt),
        ("math.sin", Sin),
        ("math.sinh", Sinh),
        ("math.tan", Tan),
        ("math.tanh", Tanh),
    ];
    functions.into_iter().map(|(name, function)| float(name, Scalar::Function(function))).collect()
}

fn others() -> Vec<OpDef> {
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
    vec![
        float("math.sqrt", Scalar::Sqrt),
        float("math.absf", Scalar::Abs).formerly("math.abs"),
        float("math.ceil", Scalar::Round(Rounding::Up)),
        float("math.floor", Scalar::Round(Rounding::Down)),
        float("math.round", Scalar::Round(Rounding::NearestAway)),
        float("math.roundeven", Scalar::Round(Rounding::NearestEven)),
        float("math.trunc", Scalar::Round(Rounding::TowardZero)),
        float_pair("math.atan2", Scalar::Atan2),
        float_pair("math.copysign", Scalar::CopySign),
        float_pair("math.powf", Scalar::Pow),
        ternary("math.fma").applies(Scalar::Fma),
        ternary("math.clampf")
            .format("$a `to` ` ` `[` $b `,` $c `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")
            .rule(clamp),
        op("math.sincos")
            .operand("operand", FLOAT_LIKE)
            .result("result", FLOAT_LIKE)
            .result("cos", FLOAT_LIKE)
            .same_type(&["operand", "result", "cos"])
            .fastmath()
            .rule(|op| op.map(|program, x| Ok([Function::Sin, Function::Cos].map(|f| program.apply(Scalar::Function(f), x))))),
        op("math.fpowi")
            .operand("lhs", FLOAT_LIKE)
            .operand("rhs", INT_LIKE)
            .result("result", FLOAT_LIKE)
            .same_type(&["lhs", "result"])
            .fastmath()
            .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)")
            .rule(integer_power),
        class("math.isnan", |program, x, _| program.apply(Scalar::Compare(Compare::UNORDERED), &[x, x])),
        class("math.isinf", |program, x, format| bound(program, x, Compare::GT, format.largest())),
        class("math.isfinite", |program, x, format| bound(program, x, Compare::LE, format.largest())),
        class("math.isnormal", |program, x, format| {
            let tests = [bound(program, x, Compare::GE, format.least_normal()), bound(program, x, Compare::LE, format.largest())];
            program.apply(Scalar::And, &tests)
        }),
        integer("math.absi", Scalar::Abs),
        integer("math.ctlz", Scalar::LeadingZeros),
        integer("math.cttz", Scalar::TrailingZeros),
        integer("math.ctpop", Scalar::PopCount),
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

/// Bounds that are the wrong way round give poison.
fn clamp(op: &OpView) -> Result<Meaning> {
    op.map(|program, inputs| {
        let capped = program.apply(Scalar::Min(NanRule::Propagate), &[inputs[0], inputs[2]]);
        let clamped = program.apply(Scalar::Max(NanRule::Propagate), &[capped, inputs[1]]);
        let is_empty = program.apply(Scalar::Compare(Compare::GT), &inputs[1..]);
        Ok([program.poison_if(clamped, is_empty)])
    })
}

fn integer_power(op: &OpView) -> Result<Meaning> {
    let (base, power) = (op.operand_type(0), op.operand_type(1));
    ensure!(
        op,
        base.dims() == power.dims(),
        "needs an exponent of the shape of '{base}', but got '{power}'"
    );
    let output = op.result_elem(0)?;
    op.map(|program, inputs| {
        let convert = Scalar::Convert(Rounding::NearestEven);
        let args = read::<2>(program, Elem::signed, inputs)
            .map(|value| program.apply_to(convert, &[value], Elem::F64));
        let power = program.apply(Scalar::Pow, &args);
        Ok([program.apply_to(convert, &[power], output)])
    })
}
