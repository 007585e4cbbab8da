//! Floating-point arithmetic.

use super::{ROUNDING, rounding};
use crate::diag::Result;
use crate::num::{Compare, NanRule, Rounding, Scalar};
use crate::op::scalar_rows::{FLOAT_LIKE, binary, unary};
use crate::op::{Meaning, OpDef, OpView};

pub fn ops() -> Vec<OpDef> {
    let plain = |name, scalar| binary(name, FLOAT_LIKE).fastmath().applies(scalar);
    vec![
        rounded("arith.addf", Scalar::Add, Scalar::AddRounded),
        rounded("arith.subf", Scalar::Sub, Scalar::SubRounded),
        rounded("arith.mulf", Scalar::Mul, Scalar::MulRounded),
        rounded("arith.divf", Scalar::Div, Scalar::DivRounded),
        plain("arith.remf", Scalar::Rem),
        plain("arith.minimumf", Scalar::Min(NanRule::Propagate)).formerly("arith.minf"),
        plain("arith.maximumf", Scalar::Max(NanRule::Propagate)).formerly("arith.maxf"),
        plain("arith.minnumf", Scalar::Min(NanRule::Ignore)),
        plain("arith.maxnumf", Scalar::Max(NanRule::Ignore)),
        plain("arith.minimumnumf", Scalar::Min(NanRule::Ignore)),
        plain("arith.maximumnumf", Scalar::Max(NanRule::Ignore)),
        unary("arith.negf", FLOAT_LIKE).fastmath().applies(Scalar::Neg),
        unary("arith.flush_denormals", FLOAT_LIKE).fastmath().rule(flush_denormals),
    ]
}

fn rounded(name: &'static str, nearest: Scalar, directed: fn(Rounding) -> Scalar) -> OpDef {
    binary(name, FLOAT_LIKE)
        .fastmath()
        .optional_attr("roundingmode", ROUNDING)
        .format("$lhs `,` $rhs ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")
        .rule(move |op| match rounding(op) {
            Rounding::NearestEven => op.elementwise(nearest),
            other => op.elementwise(directed(other)),
        })
}

fn flush_denormals(op: &OpView) -> Result<Meaning> {
    let elem = op.result_elem(0)?;
    op.map(|program, x| {
        let (magnitude, zero) = (program.apply(Scalar::Abs, x), program.constant(elem, 0));
        let least = program.constant(elem, elem.float().map_or(0, |format| format.least_normal()));
        let is_tiny = program.apply(Scalar::Compare(Compare::LT), &[magnitude, least]);
        let flushed = program.apply(Scalar::CopySign, &[zero, x[0]]);
        Ok([program.apply(Scalar::Select, &[is_tiny, flushed, x[0]])])
    })
}
