//! Functions of one element.

use std::f64::consts::PI;

use ulpwise_array::{Array, Result};
use ulpwise_num::{Elem, Function, Rounding, Scalar};

use super::{Call, Table, gives, operators};

pub const OPERATORS: Table = operators![
    /// The absolute value.
    gives("abs absolute(self)", |call| Ok(call.array("self")?.abs())),
    /// The negation.
    gives("neg(self)", |call| Ok(-call.array("self")?)),
    /// -1, 0 or 1, and 0 for a NaN.
    gives("sign sgn(self)", |call| {
        let x = call.array("self")?;
        Ok(if x.elem() == Elem::BOOL { x } else { x.unary(Scalar::Sign).or_else(&x.equal(&x), 0) })
    }),
    /// Whether the sign bit is set.
    gives("signbit(self)", |call| {
        let x = call.array("self")?.cast(Elem::F64);
        Ok(call.canvas.float(Elem::F64, 1.0).binary(Scalar::CopySign, x).less(0))
    }),
    /// Rounds down.
    gives("floor(self)", |call| round(call, Rounding::Down)),
    /// Rounds up.
    gives("ceil(self)", |call| round(call, Rounding::Up)),
    /// Rounds toward zero.
    gives("trunc fix(self)", |call| round(call, Rounding::TowardZero)),
    /// Rounds to the nearest integer, and halves to the even one.
    gives("round(self)", |call| round(call, Rounding::NearestEven)),
    /// Rounds to a number of decimal places.
    gives("round.decimals(self decimals)", |call| {
        let (x, places) = (call.wide("self")?, call.float("decimals")?);
        let power = libm::pow(10.0, places.abs());
        Ok(match places < 0.0 {
            true => (x / power).round(Rounding::NearestEven) * power,
            false => (x * power).round(Rounding::NearestEven) / power,
        })
    }),
    /// The fractional part.
    gives("frac(self)", |call| Ok(call.array("self")? - round(call, Rounding::TowardZero)?)),
    /// `x * x`.
    gives("square(self)", |call| Ok(call.array("self")?.square())),
    /// `1 / x`.
    gives("reciprocal(self)", |call| Ok(1.0 / call.real()?)),
    /// The square root.
    gives("sqrt prims.sqrt(self)", |call| Ok(call.real()?.sqrt())),
    /// `1 / sqrt(x)`, with both steps rounded.
    gives("rsqrt(self)", |call| Ok(1.0 / call.real()?.sqrt())),
    /// The elementary or special function of this name.
    gives(
        "exp exp2 expm1 special_expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh \
         asinh acosh atanh sigmoid erf erfc erfinv lgamma digamma(self)",
        |call| Ok(call.real()?.function(function(call.name()))),
    ),
    /// `log(x / (1 - x))`, where `x` is kept `eps` away from 0 and 1.
    gives("logit(self eps)", |call| {
        let (x, margin) = (call.real()?, call.float_or("eps", -1.0)?);
        let x = if margin < 0.0 { x } else { x.clamp(margin, 1.0 - margin) };
        Ok((&x / (1.0 - &x)).log())
    }),
    /// Degrees as radians.
    gives("deg2rad(self)", |call| Ok(call.real()? * (PI / 180.0))),
    /// Radians as degrees.
    gives("rad2deg(self)", |call| Ok(call.real()? * (180.0 / PI))),
    /// Whether each element is NaN.
    gives("isnan(self)", |call| Ok(call.array("self")?.is_nan())),
    /// Whether each element is an infinity.
    gives("isinf(self)", |call| Ok(call.real()?.abs().equal(f64::INFINITY))),
    /// Whether each element is plus infinity.
    gives("isposinf(self)", |call| Ok(call.real()?.equal(f64::INFINITY))),
    /// Whether each element is minus infinity.
    gives("isneginf(self)", |call| Ok(call.real()?.equal(f64::NEG_INFINITY))),
    /// Whether each element is neither infinite nor NaN.
    gives("isfinite(self)", |call| Ok(call.real()?.abs().less(f64::INFINITY))),
    /// Replaces NaN and the infinities, by default with 0 and the largest finite values.
    gives("nan_to_num(self nan posinf neginf)", |call| {
        let x = call.array("self")?;
        let Some(format) = x.elem().float() else { return Ok(x) };
        let (most, wide) = (format.to_f64(format.largest()), x.widened());
        Ok(x.or_else(&!x.is_nan(), call.float_or("nan", 0.0)?)
            .or_else(&!wide.equal(f64::INFINITY), call.float_or("posinf", most)?)
            .or_else(&!wide.equal(f64::NEG_INFINITY), call.float_or("neginf", -most)?))
    }),
    /// Whether each element is zero.
    gives("logical_not(self)", |call| Ok(call.array("self")?.equal(0))),
    /// Flips every bit.
    gives("bitwise_not(self)", |call| Ok(!call.array("self")?)),
];

fn round(call: &Call, rounding: Rounding) -> Result<Array> {
    Ok(call.array("self")?.round(rounding))
}

fn function(name: &str) -> Function {
    match name {
        "exp" => Function::Exp,
        "exp2" => Function::Exp2,
        "expm1" | "special_expm1" => Function::Expm1,
        "log" => Function::Log,
        "log2" => Function::Log2,
        "log10" => Function::Log10,
        "log1p" => Function::Log1p,
        "sin" => Function::Sin,
        "cos" => Function::Cos,
        "tan" => Function::Tan,
        "asin" => Function::Asin,
        "acos" => Function::Acos,
        "atan" => Function::Atan,
        "sinh" => Function::Sinh,
        "cosh" => Function::Cosh,
        "tanh" => Function::Tanh,
        "asinh" => Function::Asinh,
        "acosh" => Function::Acosh,
        "atanh" => Function::Atanh,
        "sigmoid" => Function::Logistic,
        "erf" => Function::Erf,
        "erfc" => Function::Erfc,
        "erfinv" => Function::ErfInv,
        "lgamma" => Function::Lgamma,
        _ => Function::Digamma,
    }
}
