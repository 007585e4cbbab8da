//! Floating-point arithmetic.

use ulpwise_diag::Result;
use ulpwise_num::{Compare, NanRule, Scalar};
use ulpwise_op::scalar_ops::{FLOAT_LIKE, binary, unary};
use ulpwise_op::{Family, OpView, Semantics, family};
use ulpwise_syntax::Era;

pub fn ops() -> Family {
    let plain = |name, scalar| binary(name, FLOAT_LIKE).fastmath().applies(scalar);
    let rounded = |name, nearest, directed: fn(_) -> Scalar| {
        binary(name, FLOAT_LIKE).fastmath().rounds(nearest, directed)
    };
    family![
        /// Adds. A float sum rounds once, to the result's type.
        rounded("arith.addf", Scalar::Add, Scalar::AddRounded),
        /// Subtracts the second float from the first, rounding once.
        rounded("arith.subf", Scalar::Sub, Scalar::SubRounded),
        /// Multiplies. A float product rounds once, to the result's type.
        rounded("arith.mulf", Scalar::Mul, Scalar::MulRounded),
        /// Divides the first operand by the second.
        rounded("arith.divf", Scalar::Div, Scalar::DivRounded),
        /// The remainder of a float division that rounds toward zero, as C's fmod.
        plain("arith.remf", Scalar::Rem),
        /// The lesser of two floats. A NaN wins.
        plain("arith.minimumf", Scalar::Min(NanRule::Propagate)).formerly("arith.minf"),
        /// The greater of two floats. A NaN wins.
        plain("arith.maximumf", Scalar::Max(NanRule::Propagate)).formerly("arith.maxf"),
        /// The lesser of two floats. A NaN loses to a number.
        plain("arith.minnumf", Scalar::Min(NanRule::Ignore)),
        /// The greater of two floats. A NaN loses to a number.
        plain("arith.maxnumf", Scalar::Max(NanRule::Ignore)),
        /// IEEE 754's minimumNumber: even a signalling NaN loses, and -0 is less than +0.
        plain("arith.minimumnumf", Scalar::Min(NanRule::Ignore)).since(Era::Llvm24),
        /// IEEE 754's maximumNumber: even a signalling NaN loses, and +0 is greater than -0.
        plain("arith.maximumnumf", Scalar::Max(NanRule::Ignore)).since(Era::Llvm24),
        /// Flips the sign.
        unary("arith.negf", FLOAT_LIKE).fastmath().applies(Scalar::Neg),
        /// Replaces a subnormal float with zero.
        unary("arith.flush_denormals", FLOAT_LIKE)
            .fastmath()
            .rule(flush_denormals)
            .since(Era::Llvm24),
    ]
}

fn flush_denormals(op: &OpView) -> Result<Semantics> {
    let elem = op.result_elem(0)?;
    op.map(|program, x| {
        let (magnitude, zero) = (program.apply(Scalar::Abs, x), program.constant(elem, 0));
        let least = program.constant(elem, elem.float().map_or(0, |format| format.least_normal()));
        let is_tiny = program.apply(Scalar::Compare(Compare::LT), &[magnitude, least]);
        let flushed = program.apply(Scalar::CopySign, &[zero, x[0]]);
        Ok([program.apply(Scalar::Select, &[is_tiny, flushed, x[0]])])
    })
}
