//! Arithmetic, comparisons and logic.

use ulpwise_array::{Array, Result, require};
use ulpwise_num::{Compare, Elem, Function, NanRule, Rounding, Scalar};
use ulpwise_op::{Family, family};

use super::node::{ANY, as_real};
use super::{Node, operator};

pub fn unary_ops() -> Family {
    let unary = |name, function: fn(&Array) -> Array| {
        operator(name, 1, &[]).gives(move |node| Ok(function(&node.input(0)?)))
    };
    let function = |name, function| {
        operator(name, 1, &[])
            .gives(move |node| as_real(&node.input(0)?, |x| Ok(x.function(function))))
    };
    family![
        /// The absolute value.
        unary("onnx.Abs", Array::abs),
        /// The negation.
        unary("onnx.Neg", |x| -x),
        /// -1, 0 or 1.
        unary("onnx.Sign", |x| x.unary(Scalar::Sign)),
        /// `1 / x`.
        unary("onnx.Reciprocal", |x| 1.0 / x.divisor()),
        /// The square root.
        unary("onnx.Sqrt", Array::sqrt),
        /// Rounds down.
        unary("onnx.Floor", |x| x.round(Rounding::Down)),
        /// Rounds up.
        unary("onnx.Ceil", |x| x.round(Rounding::Up)),
        /// Rounds to the nearest integer, and halves to the even one.
        unary("onnx.Round", |x| x.round(Rounding::NearestEven)),
        /// Logical negation.
        unary("onnx.Not", |x| !x),
        /// Flips every bit.
        unary("onnx.BitwiseNot", |x| !x),
        /// Whether each element is NaN.
        unary("onnx.IsNaN", Array::is_nan),
        /// Whether each element is an infinity of a chosen sign.
        operator("onnx.IsInf", 1, &["detect_negative", "detect_positive"]).gives(|node| {
            let x = node.input(0)?.widened();
            let finds = |name, infinity: f64| node.int(name, 1).map(|on| x.equal(infinity) & i64::from(on != 0));
            Ok(finds("detect_negative", f64::NEG_INFINITY)? | finds("detect_positive", f64::INFINITY)?)
        }),
        /// The exponential.
        function("onnx.Exp", Function::Exp),
        /// `exp(x) - 1`.
        function("onnx.Expm1", Function::Expm1),
        /// The natural logarithm.
        function("onnx.Log", Function::Log),
        /// `log(1 + x)`.
        function("onnx.Log1p", Function::Log1p),
        /// The error function.
        function("onnx.Erf", Function::Erf),
        /// The sine.
        function("onnx.Sin", Function::Sin),
        /// The cosine.
        function("onnx.Cos", Function::Cos),
        /// The tangent.
        function("onnx.Tan", Function::Tan),
        /// The inverse sine.
        function("onnx.Asin", Function::Asin),
        /// The inverse cosine.
        function("onnx.Acos", Function::Acos),
        /// The inverse tangent.
        function("onnx.Atan", Function::Atan),
        /// The hyperbolic sine.
        function("onnx.Sinh", Function::Sinh),
        /// The hyperbolic cosine.
        function("onnx.Cosh", Function::Cosh),
        /// The hyperbolic tangent.
        function("onnx.Tanh", Function::Tanh),
        /// The inverse hyperbolic sine.
        function("onnx.Asinh", Function::Asinh),
        /// The inverse hyperbolic cosine.
        function("onnx.Acosh", Function::Acosh),
        /// The inverse hyperbolic tangent.
        function("onnx.Atanh", Function::Atanh),
    ]
}

pub fn ops() -> Family {
    let pairwise = |name| operator(name, 2, &["axis", "broadcast"]);
    let binary =
        |name, op| pairwise(name).gives(move |node| pair(node).map(|[a, b]| a.binary(op, b)));
    let comparison = |name, predicate| {
        pairwise(name).gives(move |node| pair(node).map(|[a, b]| a.compare(predicate, b)))
    };
    let variadic = |name, op| operator(name, ANY, &[]).in_f32().gives(move |node| fold(node, op));
    family![
        /// The sum of two tensors.
        binary("onnx.Add", Scalar::Add),
        /// The difference.
        binary("onnx.Sub", Scalar::Sub),
        /// The product.
        binary("onnx.Mul", Scalar::Mul),
        /// The quotient. Integers round toward zero.
        pairwise("onnx.Div").gives(|node| pair(node).map(|[a, b]| a / b.divisor())),
        /// The remainder, with the sign of the divisor, or with `fmod` of the dividend.
        operator("onnx.Mod", 2, &["fmod"]).gives(|node| {
            let [a, b] = pair(node)?;
            Ok(if node.flag("fmod")? { a.binary(Scalar::Rem, b.divisor()) } else { a.modulo(b) })
        }),
        /// A power, which has the type of its base.
        pairwise("onnx.Pow").in_f32().gives(|node| {
            let [base, exponent] = pair(node)?;
            let elem = match (base.elem(), exponent.elem()) {
                (own, other) if own == other => own,
                (own, other) if own.is_int() && other.is_int() => Elem::I64,
                _ => Elem::F64,
            };
            Ok(base.cast(elem).pow(exponent.cast(elem)).cast(base.elem()))
        }),
        /// Logical and.
        binary("onnx.And", Scalar::And),
        /// Logical or.
        binary("onnx.Or", Scalar::Or),
        /// Logical exclusive or.
        binary("onnx.Xor", Scalar::Xor),
        /// The bits that are set in both.
        binary("onnx.BitwiseAnd", Scalar::And),
        /// The bits that are set in either.
        binary("onnx.BitwiseOr", Scalar::Or),
        /// The bits that are set in just one.
        binary("onnx.BitwiseXor", Scalar::Xor),
        /// Shifts bits to the left or the right.
        operator("onnx.BitShift", 2, &["direction"]).gives(|node| {
            require!(node.get("direction").is_some(), "requires the attribute 'direction'");
            let is_left = node.choice("direction", &["LEFT", "RIGHT"])? == "LEFT";
            let op = if is_left { Scalar::ShiftLeft } else { Scalar::ShiftRight };
            pair(node).map(|[a, b]| a.binary(op, b))
        }),
        /// Whether `a == b`.
        comparison("onnx.Equal", Compare::EQ),
        /// Whether `a < b`.
        comparison("onnx.Less", Compare::LT),
        /// Whether `a <= b`.
        comparison("onnx.LessOrEqual", Compare::LE),
        /// Whether `a > b`.
        comparison("onnx.Greater", Compare::GT),
        /// Whether `a >= b`.
        comparison("onnx.GreaterOrEqual", Compare::GE),
        /// The greatest of any number of tensors, element by element.
        variadic("onnx.Max", Scalar::Max(NanRule::Propagate)),
        /// The least of any number of tensors, element by element.
        variadic("onnx.Min", Scalar::Min(NanRule::Propagate)),
        /// The sum of any number of tensors.
        variadic("onnx.Sum", Scalar::Add),
        /// The mean of any number of tensors.
        operator("onnx.Mean", ANY, &[]).in_f32().gives(|node| Ok(fold(node, Scalar::Add)? / node.inputs.len() as i64)),
        /// Chooses each element from one of two tensors.
        operator("onnx.Where", 3, &[]).gives(|node| Ok(node.input(1)?.or_else(&node.input(0)?, node.input(2)?))),
        /// Limits the elements to a range.
        operator("onnx.Clip", 3, &["min", "max"]).gives(clip),
    ]
}

/// The two inputs. Before opset 7, `axis` said where the second's axes begin among the first's.
fn pair(node: &Node) -> Result<[Array; 2]> {
    let (a, mut b) = (node.input(0)?, node.input(1)?);
    if node.flag("broadcast")? && node.get("axis").is_some() {
        let trailing = a.rank().saturating_sub(node.axis_of(&a, 0)? + b.rank());
        b = b.reshape(&[b.shape(), &vec![1; trailing]].concat())?;
    }
    Ok([a, b])
}

fn fold(node: &Node, op: Scalar) -> Result<Array> {
    let inputs = node.all_inputs()?;
    Ok(inputs[1..].iter().fold(inputs[0].clone(), |total, next| total.binary(op, next)))
}

fn clip(node: &Node) -> Result<Array> {
    let mut x = node.input(0)?;
    let limits =
        [(1, "min", Scalar::Max(NanRule::Propagate)), (2, "max", Scalar::Min(NanRule::Propagate))];
    for (number, former_name, op) in limits {
        if let Some(limit) = node.optional(number)? {
            x = x.binary(op, limit.reshape(&[])?);
        } else if node.get(former_name).is_some() {
            x = x.binary(op, node.float(former_name, 0.0)?);
        }
    }
    Ok(x)
}
