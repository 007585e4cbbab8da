//! The intrinsics on floats.

use ulpwise_diag::Result;
use ulpwise_num::{Compare, Elem, Float, Function, NanRule, Rounding, Scalar};
use ulpwise_op::scalar_ops::{booleans, float_to_integer_power};
use ulpwise_op::{Family, OpView, Semantics, family, op};
use ulpwise_syntax::AttrKind;

use super::{BOOLS, FLOAT_CALL_FORMAT, FLOATS, INT, Shared, intrinsic, packed};

pub fn ops() -> Family {
    use Function::*;
    let shaped =
        |name, arity| intrinsic(name, arity, FLOATS).fastmath_flags().format(FLOAT_CALL_FORMAT);
    let float = |name, arity, scalar| shaped(name, arity).applies(scalar);
    let function = |name, function| float(name, 1, Scalar::Function(function));
    let round = |name, rounding| float(name, 1, Scalar::Round(rounding));
    family![
        /// The inverse cosine, in radians.
        function("llvm.intr.acos", Acos),
        /// The inverse sine, in radians.
        function("llvm.intr.asin", Asin),
        /// The inverse tangent, in radians.
        function("llvm.intr.atan", Atan),
        /// The cosine of an angle in radians.
        function("llvm.intr.cos", Cos),
        /// The hyperbolic cosine.
        function("llvm.intr.cosh", Cosh),
        /// e to the power of each element.
        function("llvm.intr.exp", Exp),
        /// 2 to the power of each element.
        function("llvm.intr.exp2", Exp2),
        /// 10 to the power of each element.
        shaped("llvm.intr.exp10", 1).rule(|op| {
            let elem = op.result_elem(0)?;
            op.map(|program, x| {
                let ten = program.constant(elem, elem.from_f64(10.0));
                Ok([program.apply(Scalar::Pow, &[ten, x[0]])])
            })
        }),
        /// The natural logarithm.
        function("llvm.intr.log", Log),
        /// The logarithm to base 10.
        function("llvm.intr.log10", Log10),
        /// The logarithm to base 2.
        function("llvm.intr.log2", Log2),
        /// The sine of an angle in radians.
        function("llvm.intr.sin", Sin),
        /// The hyperbolic sine.
        function("llvm.intr.sinh", Sinh),
        /// The tangent of an angle in radians.
        function("llvm.intr.tan", Tan),
        /// The hyperbolic tangent.
        function("llvm.intr.tanh", Tanh),
        /// The square root.
        float("llvm.intr.sqrt", 1, Scalar::Sqrt),
        /// The magnitude of a float.
        float("llvm.intr.fabs", 1, Scalar::Abs),
        /// Rounds up to a whole number.
        round("llvm.intr.ceil", Rounding::Up),
        /// Rounds down to a whole number.
        round("llvm.intr.floor", Rounding::Down),
        /// Rounds to a whole number, with ties away from zero.
        round("llvm.intr.round", Rounding::NearestAway),
        /// Rounds to a whole number, with ties to even.
        round("llvm.intr.roundeven", Rounding::NearestEven),
        /// Rounds to a whole number in the current mode, which is to nearest even.
        round("llvm.intr.rint", Rounding::NearestEven),
        /// Like `rint`, but it never raises the inexact flag.
        round("llvm.intr.nearbyint", Rounding::NearestEven),
        /// Rounds toward zero to a whole number.
        round("llvm.intr.trunc", Rounding::TowardZero),
        /// The angle of the point whose y and x are the operands.
        float("llvm.intr.atan2", 2, Scalar::Atan2),
        /// The first operand's magnitude with the second's sign.
        float("llvm.intr.copysign", 2, Scalar::CopySign),
        /// A float to a float power.
        float("llvm.intr.pow", 2, Scalar::Pow),
        /// The greater of two floats. A NaN loses to a number.
        float("llvm.intr.maxnum", 2, Scalar::Max(NanRule::Ignore)),
        /// The lesser of two floats. A NaN loses to a number.
        float("llvm.intr.minnum", 2, Scalar::Min(NanRule::Ignore)),
        /// The greater of two floats. A NaN wins.
        float("llvm.intr.maximum", 2, Scalar::Max(NanRule::Propagate)),
        /// The lesser of two floats. A NaN wins.
        float("llvm.intr.minimum", 2, Scalar::Min(NanRule::Propagate)),
        /// a * b + c, rounded once.
        float("llvm.intr.fma", 3, Scalar::Fma),
        /// a * b + c. A target may round the product, but here it is fused.
        float("llvm.intr.fmuladd", 3, Scalar::Fma),
        /// A float to a signed integer power.
        shaped("llvm.intr.powi", 1).operand("power", INT).rule(float_to_integer_power),
        /// The sine and the cosine of an angle in radians, as a struct.
        op("llvm.intr.sincos")
            .operand("a", FLOATS)
            .result("res", ulpwise_op::Constraint::ANY)
            .fastmath_flags()
            .format(FLOAT_CALL_FORMAT)
            .rule(|op| {
                let both = op.map(|program, x| Ok([Sin, Cos].map(|it| program.apply(Scalar::Function(it), x))));
                packed(op, [0, 0].map(|number| op.operand_type(number).clone()), both)
            }),
        /// Whether a float is in any of the classes that a mask names, such as NaN or subnormal.
        op("llvm.intr.is.fpclass")
            .operand("a", FLOATS)
            .attr("bit", AttrKind::Int(32))
            .result("res", BOOLS)
            .derived_type("res", "a", booleans)
            .rule(is_in_class),
    ]
}

/// Each class is a range of bit patterns. From bit 0 of the mask on, they are the signalling and
/// the quiet NaNs, and then the numbers from -infinity to +infinity.
fn is_in_class(op: &OpView) -> Result<Semantics> {
    let format = op.operand_elem(0)?.float().unwrap_or(Float::F64);
    let bits = Elem::UInt(format.bits() as u8);
    let (sign, infinity) = (1u64 << (format.bits() - 1), format.largest() + 1);
    let (normal, mask) = (format.least_normal(), op.int("bit"));
    let quiet = infinity + normal / 2;
    // Each range of magnitudes, with its bit of the mask for a negative and a positive sign.
    let classes = [
        (infinity + 1, quiet - 1, [0, 0]),
        (quiet, sign - 1, [1, 1]),
        (infinity, infinity, [2, 9]),
        (normal, infinity - 1, [3, 8]),
        (1, normal - 1, [4, 7]),
        (0, 0, [5, 6]),
    ];
    op.map(|program, x| {
        let (x, mut found) = (program.reinterpret(x[0], bits), program.int(Elem::BOOL, 0));
        for (least, greatest, tests) in classes {
            for (sign, _) in [sign, 0].into_iter().zip(tests).filter(|it| mask >> it.1 & 1 == 1) {
                let within =
                    [(Compare::GE, least), (Compare::LE, greatest)].map(|(test, bound)| {
                        let bound = program.constant(bits, sign | bound);
                        program.apply(Scalar::Compare(test), &[x, bound])
                    });
                let within = program.apply(Scalar::And, &within);
                found = program.apply(Scalar::Or, &[found, within]);
            }
        }
        Ok([found])
    })
}
