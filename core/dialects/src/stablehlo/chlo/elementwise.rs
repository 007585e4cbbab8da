//! CHLO's functions, and its ops that broadcast their operands.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Dims, Type};
use ulpwise_kernel::{Program, Reg, Step};
use ulpwise_num::{Compare, Elem, Function, Scalar};
use ulpwise_op::{Action, Constraint, Family, OpView, Semantics, ensure, family, op, shape, steps};
use ulpwise_syntax::AttrKind;

use super::TENSOR;
use crate::stablehlo::compare::{against_largest, enums, predicate, with_comparison};
use crate::stablehlo::convert::complex_type;
use crate::stablehlo::elementwise::{BINARY, Build, map, same_type};
use crate::stablehlo::syntax::FUNCTIONAL;
use crate::stablehlo::types::class::{COMPLEX, FLOAT, PER_AXIS};
use crate::stablehlo::types::{self, INT_TENSOR, class_of};

const FLOATS: Constraint =
    Constraint::new("tensor of float values", |ty| ty.is_tensor() && class_of(ty) == FLOAT);
const COMPLEXES: Constraint =
    Constraint::new("tensor of complex values", |ty| ty.is_tensor() && class_of(ty) == COMPLEX);
const INEXACT: Constraint = Constraint::new("tensor of float or complex values", |ty| {
    ty.is_tensor() && class_of(ty) & (FLOAT | COMPLEX) != 0
});

pub fn ops() -> Family {
    let unary = |name, constraint| {
        op(name)
            .operand("operand", constraint)
            .result("result", TENSOR)
            .format("$operand attr-dict `:` type($operand) `->` type($result)")
    };
    let function = |name, constraint, function| {
        unary(name, constraint).rule(move |op| {
            same_type(op, |program, args| program.apply(Scalar::Function(function), args))
        })
    };
    let infinite =
        |name, first| unary(name, FLOATS).rule(move |op| against_largest(op, first, Compare::GT));
    let pair = |name, constraint| {
        op(name).operand("lhs", constraint).operand("rhs", constraint).result("result", TENSOR)
    };
    let binary = |name, constraint, build: Build| {
        pair(name, constraint)
            .format("$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)")
            .rule(move |op| same_type(op, build))
    };
    let broadcasting = |name, constraint| {
        pair(name, constraint)
            .optional_attr("broadcast_dimensions", AttrKind::IntArray(64))
            .format(FUNCTIONAL)
    };
    let broadcast_of = |name, elements: Constraint, build: Build| {
        broadcasting(name, TENSOR).rule(move |op| {
            let element = op.operand_type(0).element();
            let allowed = (elements.test)(&Type::tensor(&[], element.clone()))
                || class_of(op.operand_type(0)) == PER_AXIS;
            ensure!(op, allowed, "is not defined for elements of type '{element}'");
            broadcast(op, element.clone(), build)
        })
    };
    let next_after: Build = |program, args| program.apply(Scalar::NextAfter, args);
    let polygamma: Build = |program, args| program.apply(Scalar::Polygamma, args);
    let zeta: Build = |program, args| program.apply(Scalar::Zeta, args);
    let mut ops = family![
        /// The inverse cosine, in radians.
        function("chlo.acos", INEXACT, Function::Acos),
        /// The inverse hyperbolic cosine.
        function("chlo.acosh", INEXACT, Function::Acosh),
        /// The inverse sine, in radians.
        function("chlo.asin", INEXACT, Function::Asin),
        /// The inverse hyperbolic sine.
        function("chlo.asinh", INEXACT, Function::Asinh),
        /// The inverse tangent, in radians.
        function("chlo.atan", INEXACT, Function::Atan),
        /// The inverse hyperbolic tangent.
        function("chlo.atanh", INEXACT, Function::Atanh),
        /// The hyperbolic cosine.
        function("chlo.cosh", INEXACT, Function::Cosh),
        /// The hyperbolic sine.
        function("chlo.sinh", INEXACT, Function::Sinh),
        /// The tangent of an angle in radians.
        function("chlo.tan", INEXACT, Function::Tan),
        /// The modified Bessel function of order 1, scaled by exp(-|x|).
        function("chlo.bessel_i1e", INEXACT, Function::BesselI1e),
        /// The derivative of the logarithm of the gamma function.
        function("chlo.digamma", FLOATS, Function::Digamma),
        /// The logarithm of the gamma function's magnitude.
        function("chlo.lgamma", FLOATS, Function::Lgamma),
        /// The error function.
        function("chlo.erf", FLOATS, Function::Erf),
        /// 1 - erf(x), accurate for large x.
        function("chlo.erfc", FLOATS, Function::Erfc),
        /// The inverse of the error function.
        function("chlo.erf_inv", FLOATS, Function::ErfInv),
        /// Whether each element is infinite.
        infinite("chlo.is_inf", Some(Scalar::Abs)),
        /// Whether each element is +infinity.
        infinite("chlo.is_pos_inf", None),
        /// Whether each element is -infinity.
        infinite("chlo.is_neg_inf", Some(Scalar::Neg)),
        /// Each element times itself.
        unary("chlo.square", INEXACT).rule(|op| same_type(op, square)),
        /// The complex conjugate.
        unary("chlo.conj", INEXACT).rule(|op| same_type(op, conjugate)),
        /// The part that the complex asin and acos share.
        unary("chlo._asin_acos_kernel", COMPLEXES),
        /// The high half of a full product.
        binary("chlo.mulhi", INT_TENSOR, |program, args| program.apply(Scalar::MulHigh, args)),
        /// A complex number from its real and imaginary parts.
        broadcasting("chlo.broadcast_complex", FLOATS).rule(|op| {
            let element = complex_type(op.operand_type(0).element());
            broadcast(op, element, |program, args| program.apply(Scalar::MakeComplex, args))
        }),
        /// Compares two values by a predicate.
        with_comparison(broadcasting("chlo.broadcast_compare", TENSOR), &const { enums("chlo") })
            .rule(|op| {
                broadcast(op, Type::int(1), |program, args| {
                    program.apply(Scalar::Compare(predicate(op)), args)
                })
            }),
        /// Picks the second operand where the first is true, else the third.
        op("chlo.broadcast_select")
            .operand("pred", types::BOOL_TENSOR)
            .operand("on_true", TENSOR)
            .operand("on_false", TENSOR)
            .result("result", TENSOR)
            .format(FUNCTIONAL)
            .rule(|op| {
                let element = op.operand_type(1).element().clone();
                broadcast(op, element, |program, args| program.apply(Scalar::Select, args))
            }),
        /// A value that is written in the text.
        op("chlo.constant")
            .constant("value")
            .result("output", types::TENSOR)
            .same_type(&["value", "output"])
            .format("attr-dict $value")
            .rule(|op| op.literal()),
        /// One value, in the shape of its operand.
        op("chlo.constant_like")
            .operand("operand", TENSOR)
            .attr("value", AttrKind::Any)
            .result("result", TENSOR)
            .rule(constant_like),
        /// The float next to the first operand, toward the second.
        binary("chlo.next_after", FLOATS, next_after),
        /// The float next to the first operand, toward the second, after broadcasting both.
        broadcast_of("chlo.broadcast_next_after", FLOATS, next_after),
        /// A derivative of the logarithm of the gamma function.
        binary("chlo.polygamma", FLOATS, polygamma),
        /// A derivative of the logarithm of the gamma function, after broadcasting both operands.
        broadcast_of("chlo.broadcast_polygamma", FLOATS, polygamma),
        /// The Hurwitz zeta function.
        binary("chlo.zeta", FLOATS, zeta),
        /// The Hurwitz zeta function, after broadcasting both operands.
        broadcast_of("chlo.broadcast_zeta", FLOATS, zeta),
    ];
    for &(_, name, summary, elements, build) in BINARY {
        ops.push(summary, broadcast_of(name, elements, build));
    }
    ops
}

fn conjugate(program: &mut Program, args: &[Reg]) -> Reg {
    if program.elem(args[0]).is_complex() { steps::conjugate(program, args[0]) } else { args[0] }
}

/// Squares a number. The real part of a complex square is computed as `(x - y)(x + y)`, which
/// avoids the cancellation in `x * x - y * y`.
fn square(program: &mut Program, args: &[Reg]) -> Reg {
    if !program.elem(args[0]).is_complex() {
        return program.apply(Scalar::Mul, &[args[0], args[0]]);
    }
    let parts = steps::parts(program, args[0]);
    let [less, more, product] =
        [Scalar::Sub, Scalar::Add, Scalar::Mul].map(|op| program.apply(op, &parts));
    let sizes = parts.map(|part| program.apply(Scalar::Abs, &[part]));
    let gap = program.apply(Scalar::Sub, &sizes);
    // Parts of equal magnitude give 0, even if their sum overflows.
    let zero = program.constant(program.elem(gap), 0);
    let balanced = program.apply(Scalar::Compare(Compare::EQ), &[gap, zero]);
    let real = program.apply(Scalar::Mul, &[less, more]);
    let real = program.apply(Scalar::Select, &[balanced, zero, real]);
    let imag = program.apply(Scalar::Add, &[product, product]);
    program.apply(Scalar::MakeComplex, &[real, imag])
}

fn constant_like(op: &OpView) -> Result<Semantics> {
    let (element, attr) = (op.result_type(0).element(), op.attr("value"));
    ensure!(op, attr.and_then(Attr::ty) == Some(element), "needs a 'value' of type '{element}'");
    let elem = op.elem(element)?;
    let complex = || {
        let [real, imag] = attr?.params_of("complex.number")? else { return None };
        let Elem::Complex(format) = elem else { return None };
        let [real, imag] =
            [real, imag].map(|part| part.as_f64().map(|value| format.from_f64(value)));
        Some(format.join_complex([real?, imag?]))
    };
    let bits = attr.and_then(Attr::to_tensor).map(|value| value.get(&[])).or_else(complex);
    let bits = bits.ok_or_else(|| op.unsupported("holds a constant that cannot be evaluated"))?;
    let ty = op.operand_type(0).with_element(element.clone());
    map(op, &ty, |program, _| program.push(Step::Constant(bits), &[], elem))
}

/// Operands are aligned at their last axes, unless `broadcast_dimensions` places the axes of the one
/// of lower rank.
fn broadcast(
    op: &OpView,
    element: Type,
    build: impl FnOnce(&mut Program, &[Reg]) -> Reg,
) -> Result<Semantics> {
    let mut types = Vec::from_iter(op.operand_types().cloned());
    types::require_same_element(op, "as in StableHLO", &types[types.len() - 2..])?;
    let mut placed = None;
    if let (Some(left), Some(right)) = (types[0].rank(), types[1].rank())
        && left != right
        && op.def.syntax.attr("broadcast_dimensions").and(op.attr("broadcast_dimensions")).is_some()
    {
        let (lower, rank) = (usize::from(right < left), left.max(right));
        let axes = shape::axes(
            op,
            "'broadcast_dimensions'",
            &op.ints("broadcast_dimensions"),
            Some(rank),
        )?;
        ensure!(
            op,
            axes.len() == left.min(right),
            "needs a broadcast dimension for each axis of '{}'",
            types[lower]
        );
        let mut dims = Dims::from_elem(Dim::ONE, rank);
        axes.iter().enumerate().for_each(|(own, &axis)| dims[axis] = types[lower].dim(own));
        types[lower] = Type::tensor(&dims, element.clone());
        placed = (!axes.iter().copied().eq(rank - axes.len()..rank)).then_some((lower, axes));
    }
    let ty = match shape::broadcast(op, &types)? {
        Some(dims) => Type::tensor(&dims, element),
        None => Type::unranked_tensor(element),
    };
    if op.operand_types().any(|ty| class_of(ty) == PER_AXIS) {
        return Err(op.unsupported("cannot broadcast a tensor that is quantized along an axis"));
    }
    let semantics = map(op, &ty, build)?;
    let (Some((lower, axes)), Action::Map(program)) = (placed, semantics.action.clone()) else {
        return Ok(semantics);
    };
    let Some(shape) = ty.shape() else {
        return Ok(Semantics::pending().typed_all(semantics.types));
    };
    let placing = Semantics::graph_all(move |graph, inputs| {
        let mut inputs = inputs.to_vec();
        inputs[lower] = graph.broadcast(&inputs[lower], &shape, &axes);
        Ok(graph.map_all(program.clone(), &inputs, &shape))
    });
    Ok(placing.typed_all(semantics.types))
}
