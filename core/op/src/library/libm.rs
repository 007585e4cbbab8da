//! C's mathematical functions. Each is the scalar operation of the `math` op that is lowered to it,
//! so that lowering changes no bit.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_num::{Elem, Function, NanRule, Rounding, Scalar};

use super::mismatch;
use crate::{OpView, Semantics};

/// The operation of the function for `double`, and how many arguments it takes.
pub fn named(name: &str) -> Option<(Scalar, usize)> {
    let function = |function| (Scalar::Function(function), 1);
    Some(match name {
        "acos" => function(Function::Acos),
        "acosh" => function(Function::Acosh),
        "asin" => function(Function::Asin),
        "asinh" => function(Function::Asinh),
        "atan" => function(Function::Atan),
        "atanh" => function(Function::Atanh),
        "cbrt" => function(Function::Cbrt),
        "cos" => function(Function::Cos),
        "cosh" => function(Function::Cosh),
        "erf" => function(Function::Erf),
        "erfc" => function(Function::Erfc),
        "exp" => function(Function::Exp),
        "exp2" => function(Function::Exp2),
        "expm1" => function(Function::Expm1),
        "lgamma" => function(Function::Lgamma),
        "log" => function(Function::Log),
        "log10" => function(Function::Log10),
        "log1p" => function(Function::Log1p),
        "log2" => function(Function::Log2),
        "rsqrt" => function(Function::Rsqrt),
        "sin" => function(Function::Sin),
        "sinh" => function(Function::Sinh),
        "tan" => function(Function::Tan),
        "tanh" => function(Function::Tanh),
        "ceil" => (Scalar::Round(Rounding::Up), 1),
        "floor" => (Scalar::Round(Rounding::Down), 1),
        "round" => (Scalar::Round(Rounding::NearestAway), 1),
        "roundeven" | "rint" | "nearbyint" => (Scalar::Round(Rounding::NearestEven), 1),
        "trunc" => (Scalar::Round(Rounding::TowardZero), 1),
        "fabs" => (Scalar::Abs, 1),
        "sqrt" => (Scalar::Sqrt, 1),
        "atan2" => (Scalar::Atan2, 2),
        "copysign" => (Scalar::CopySign, 2),
        "fmax" => (Scalar::Max(NanRule::Ignore), 2),
        "fmin" => (Scalar::Min(NanRule::Ignore), 2),
        "fmod" => (Scalar::Rem, 2),
        "nextafter" => (Scalar::NextAfter, 2),
        "pow" => (Scalar::Pow, 2),
        "fma" => (Scalar::Fma, 3),
        _ => return None,
    })
}

/// `None` if `name` is not one of them.
pub fn call(op: &OpView, name: &str) -> Option<Result<Semantics>> {
    let single = || Some((named(name.strip_suffix('f')?)?, Elem::F32));
    let ((scalar, arity), elem) = named(name).map(|it| (it, Elem::F64)).or_else(single)?;
    let (inputs, results) = (vec![Type::from(elem); arity], vec![Type::from(elem)]);
    Some(if op.operand_types().eq(&inputs) && op.result_types().eq(&results) {
        op.elementwise(scalar)
    } else {
        Ok(mismatch(op, name, "libm", Type::function(inputs, results)))
    })
}
