//! Arithmetic, comparisons and selections, on operands that broadcast and are promoted to one type.

use std::f64::consts::LN_2;

use ulpwise_array::{Array, Result};
use ulpwise_num::{Compare, Elem, Function, NanRule, Rounding, Scalar};

use super::{Call, Table, gives, operators};

pub const OPERATORS: Table = operators![
    /// `self + alpha * other`.
    gives("add.Tensor add.Scalar(self other alpha)", |call| {
        let [a, b] = call.pair(Elem::BOOL)?;
        add_scaled(&a, &b, call.array("alpha")?)
    }),
    /// `self - alpha * other`.
    gives("sub.Tensor sub.Scalar(self other alpha)", |call| {
        let [a, b] = call.pair(Elem::BOOL)?;
        subtract_scaled(&a, &b, call.array("alpha")?)
    }),
    /// `other - alpha * self`.
    gives("rsub.Tensor rsub.Scalar(self other alpha)", |call| {
        let [a, b] = call.pair(Elem::BOOL)?;
        subtract_scaled(&b, &a, call.array("alpha")?)
    }),
    /// The product.
    gives("mul.Tensor mul.Scalar(self other)", |call| factors(call, Elem::BOOL).map(|[a, b]| a * b)),
    /// The quotient, which may be rounded toward zero or down.
    gives("div.Tensor div.Scalar(self other) div.Tensor_mode div.Scalar_mode(self other mode)", |call| {
        // torch-mlir writes ONNX's division of integers as one with no mode and an integer result.
        let is_whole = call.has("mode") || call.declared(0).is_some_and(Elem::is_int);
        let [a, b] = factors(call, if is_whole { Elem::BOOL } else { Elem::F32 })?;
        Ok(match call.choice("mode", &["trunc", "floor"])? {
            _ if !is_whole => a / b,
            "trunc" => (a / b.divisor()).round(Rounding::TowardZero),
            _ => floor_divide(&a, &b),
        })
    }),
    /// The quotient, rounded down.
    gives("floor_divide floor_divide.Scalar(self other)", |call| {
        factors(call, Elem::BOOL).map(|[a, b]| floor_divide(&a, &b))
    }),
    /// The remainder that has the sign of the divisor.
    gives("remainder.Tensor remainder.Scalar(self other)", |call| call.pair(Elem::BOOL).map(|[a, b]| a.modulo(b))),
    /// The remainder that has the sign of the dividend.
    gives("fmod.Tensor fmod.Scalar(self other)", |call| {
        call.pair(Elem::BOOL).map(|[a, b]| a.binary(Scalar::Rem, b.divisor()))
    }),
    /// A power.
    gives("pow.Tensor_Tensor pow.Tensor_Scalar pow.Scalar(self other)", power),
    /// A power, in f64.
    gives("float_power.Tensor_Tensor(self other)", |call| {
        Ok(call.promoted("self", Elem::F64)?.pow(call.promoted("other", Elem::F64)?))
    }),
    /// The angle of the point `(other, self)`.
    gives("atan2(self other)", |call| apply(call, Scalar::Atan2, Elem::F32)),
    /// The magnitude of `self` with the sign of `other`.
    gives("copysign.Tensor(self other)", |call| apply(call, Scalar::CopySign, Elem::F32)),
    /// `self * 2^other`.
    gives("ldexp.Tensor(self other)", |call| call.pair(Elem::F32).map(|[a, b]| a * b.function(Function::Exp2))),
    /// `self * log(other)`, which is 0 where `self` is.
    gives("xlogy.Tensor(self other)", |call| call.pair(Elem::F32).map(|[a, b]| times_log(&a, &b))),
    /// `log(exp(self) + exp(other))`.
    gives("logaddexp(self other)", |call| log_add_exp(call, 1.0)),
    /// `log2(2^self + 2^other)`.
    gives("logaddexp2(self other)", |call| log_add_exp(call, LN_2)),
    /// The greater element, or NaN if either is.
    gives("maximum max.other(self other)", |call| apply(call, Scalar::Max(NanRule::Propagate), Elem::BOOL)),
    /// The lesser element, or NaN if either is.
    gives("minimum min.other(self other)", |call| apply(call, Scalar::Min(NanRule::Propagate), Elem::BOOL)),
    /// The greater element. A NaN is ignored.
    gives("fmax(self other)", |call| apply(call, Scalar::Max(NanRule::Ignore), Elem::BOOL)),
    /// The lesser element. A NaN is ignored.
    gives("fmin(self other)", |call| apply(call, Scalar::Min(NanRule::Ignore), Elem::BOOL)),
    /// Limits the elements to a range.
    gives(
        "clamp clamp.Tensor hardtanh(self min max) clamp_min clamp_min.Tensor(self min) \
         clamp_max clamp_max.Tensor(self max)",
        |call| {
            let x = call.array("self")?.cast(call.common(&["self", "min", "max"], Elem::BOOL)?);
            let x = call.optional_like("min", &x)?.into_iter().fold(x, |x, least| x.maximum(least));
            Ok(call.optional_like("max", &x)?.into_iter().fold(x, |x, most| x.minimum(most)))
        },
    ),
    /// The bits that are set in both.
    gives("bitwise_and.Tensor bitwise_and.Scalar __and__.Tensor __and__.Scalar __and__.bool(self other)", |call| {
        apply(call, Scalar::And, Elem::BOOL)
    }),
    /// The bits that are set in either.
    gives("bitwise_or.Tensor bitwise_or.Scalar __or__.Tensor __or__.bool(self other)", |call| {
        apply(call, Scalar::Or, Elem::BOOL)
    }),
    /// The bits that are set in just one.
    gives("bitwise_xor.Tensor bitwise_xor.Scalar(self other)", |call| apply(call, Scalar::Xor, Elem::BOOL)),
    /// Shifts bits to the left.
    gives("bitwise_left_shift.Tensor __lshift__.Scalar(self other)", |call| apply(call, Scalar::ShiftLeft, Elem::BOOL)),
    /// Shifts bits to the right.
    gives("bitwise_right_shift.Tensor __rshift__.Scalar(self other)", |call| {
        apply(call, Scalar::ShiftRight, Elem::BOOL)
    }),
    /// Whether neither is zero.
    gives("logical_and(self other)", |call| logical(call, Scalar::And)),
    /// Whether either is not zero.
    gives("logical_or(self other)", |call| logical(call, Scalar::Or)),
    /// Whether just one is zero.
    gives("logical_xor(self other)", |call| logical(call, Scalar::Xor)),
    /// Compares elements.
    gives(
        "eq.Tensor eq.Scalar ne.Tensor ne.Scalar lt.Tensor lt.Scalar le.Tensor le.Scalar \
         gt.Tensor gt.Scalar ge.Tensor ge.Scalar(self other)",
        |call| call.pair(Elem::BOOL).map(|[a, b]| a.compare(predicate(call), b)),
    ),
    /// Whether `|self - other| <= atol + rtol * |other|`.
    gives("isclose(self other rtol atol equal_nan)", |call| {
        let [a, b] = call.pair(Elem::F32)?;
        let (error, bound) = ((&a - &b).abs(), b.abs() * call.float("rtol")? + call.float("atol")?);
        let is_close = a.equal(&b) | error.compare(Compare::LE, bound) & error.less(f64::INFINITY);
        Ok(if call.flag("equal_nan")? { is_close | a.is_nan() & b.is_nan() } else { is_close })
    }),
    /// 0 for negative elements, 1 for positive ones, and `other` for zeros.
    gives("heaviside(self other)", |call| {
        call.pair(Elem::BOOL).map(|[a, b]| b.or_else(&a.equal(0), a.greater(0).cast(a.elem())))
    }),
    /// Chooses each element from one of two operands.
    gives("where.self where.Scalar where.ScalarSelf where.ScalarOther(condition self other)", |call| {
        let a = call.array("self")?.cast(call.common(&["self", "other"], Elem::BOOL)?);
        Ok(a.or_else(&call.array("condition")?.cast(Elem::BOOL), call.like("other", &a)?))
    }),
    /// Puts one value wherever a mask holds.
    gives("masked_fill.Scalar masked_fill.Tensor(self mask value)", |call| {
        let x = call.array("self")?;
        Ok(call.like("value", &x)?.or_else(&call.array("mask")?.cast(Elem::BOOL), x))
    }),
    /// `self + value * a * b`.
    gives("addcmul(self a b value)", |call| weighted(call, Scalar::Mul)),
    /// `self + value * a / b`.
    gives("addcdiv(self a b value)", |call| weighted(call, Scalar::Div)),
    /// `self + weight * (other - self)`, measured from the nearer end.
    gives("lerp.Tensor lerp.Scalar(self other weight)", |call| {
        let [start, end] = call.pair(Elem::F32)?;
        let (weight, length) = (call.like("weight", &start)?, &end - &start);
        Ok((start + &weight * &length).or_else(&weight.abs().less(0.5), end - length * (1.0 - &weight)))
    }),
];

fn apply(call: &Call, op: Scalar, least: Elem) -> Result<Array> {
    call.pair(least).map(|[a, b]| a.binary(op, b))
}

fn logical(call: &Call, op: Scalar) -> Result<Array> {
    Ok(call.array("self")?.cast(Elem::BOOL).binary(op, call.array("other")?.cast(Elem::BOOL)))
}

/// The comparison that an operator is named after.
pub fn predicate(call: &Call) -> Compare {
    match call.stem() {
        "eq" => Compare::EQ,
        "ne" => Compare::NE,
        "lt" => Compare::LT,
        "le" => Compare::LE,
        "gt" => Compare::GT,
        _ => Compare::GE,
    }
}

/// `a + alpha * b`, rounded once.
fn add_scaled(a: &Array, b: &Array, alpha: Array) -> Result<Array> {
    Ok(match a.elem() {
        Elem::BOOL => a | b & alpha.cast(Elem::BOOL),
        _ if alpha.to_float()? == 1.0 => a + b,
        elem @ Elem::Float(_) => Array::apply(Scalar::Fma, &[b, &alpha.cast(elem), a], elem),
        elem => a + b * alpha.cast(elem),
    })
}

fn subtract_scaled(a: &Array, b: &Array, alpha: Array) -> Result<Array> {
    if alpha.to_float()? == 1.0 { Ok(a - b) } else { add_scaled(a, &-b, alpha) }
}

/// The operands of a product or a quotient. A number is not first rounded to a narrow float type.
fn factors(call: &Call, least: Elem) -> Result<[Array; 2]> {
    let [a, b] = call.pair(least)?;
    let b = if call.array("other")?.rank() == 0 { call.like("other", &a)? } else { b };
    Ok([a, b])
}

/// Python's `//`. For floats it follows from the exact remainder, and not from the rounded quotient.
pub fn floor_divide(a: &Array, b: &Array) -> Array {
    if a.elem().is_int() {
        return a.binary(Scalar::FloorDiv, b.divisor());
    }
    let rest = a.binary(Scalar::Rem, b);
    let steps_down = rest.less(0).binary(Scalar::Xor, b.less(0)) & !rest.equal(0);
    let whole = ((a - rest) / b - steps_down.cast(a.elem())).round(Rounding::NearestEven);
    let quotient = a / b;
    whole.binary(Scalar::CopySign, &quotient).or_else(&!b.equal(0), quotient)
}

/// PyTorch computes the commonest exponents by multiplying, dividing and taking roots.
fn power(call: &Call) -> Result<Array> {
    let [x, exponent] = call.pair(Elem::BOOL)?;
    if !call.is_number("other") || x.elem().is_int() {
        return Ok(x.pow(exponent));
    }
    Ok(match call.float("other")? {
        2.0 => x.square(),
        3.0 => x.square() * x,
        0.5 => x.sqrt(),
        -0.5 => 1.0 / x.sqrt(),
        -1.0 => 1.0 / x,
        -2.0 => 1.0 / x.square(),
        _ => x.pow(exponent),
    })
}

/// `a * log(b)`, which is 0 where `a` is, unless `b` is NaN.
pub fn times_log(a: &Array, b: &Array) -> Array {
    (a * b.log()).or_else(&(!a.equal(0) | b.is_nan()), 0)
}

/// `unit` is the natural logarithm of the base.
fn log_add_exp(call: &Call, unit: f64) -> Result<Array> {
    let [a, b] = call.pair(Elem::F32)?;
    // Equal infinities have no difference.
    let distance = (&a - &b).abs().or_else(&!a.equal(&b), 0);
    Ok(a.maximum(b) + (distance * -unit).exp().function(Function::Log1p) / unit)
}

fn weighted(call: &Call, op: Scalar) -> Result<Array> {
    let elem = call.common(&["self", "a", "b"], Elem::BOOL)?;
    let a = call.promoted("a", elem)?;
    let term = (call.like("value", &a)? * a).binary(op, call.promoted("b", elem)?);
    Ok(call.promoted("self", elem)? + term)
}
