//! Floating-point arithmetic. Fast-math flags are kept, and not exploited.

use super::{FLOAT_LIKE, binary};
use crate::num::{NanRule, Scalar};
use crate::op::OpDef;
use crate::syntax::Enum;

const FASTMATH: Enum = Enum::Flags {
    name: "arith.fastmath",
    cases: &["none", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "fast"],
};

pub fn ops() -> Vec<OpDef> {
    vec![
        float("arith.addf", Scalar::Add),
        float("arith.subf", Scalar::Sub),
        float("arith.mulf", Scalar::Mul),
        float("arith.divf", Scalar::Div),
        float("arith.remf", Scalar::Rem),
        float("arith.minimumf", Scalar::Min(NanRule::Propagate)).formerly("arith.minf"),
        float("arith.maximumf", Scalar::Max(NanRule::Propagate)).formerly("arith.maxf"),
        float("arith.minnumf", Scalar::Min(NanRule::Ignore)),
        float("arith.maxnumf", Scalar::Max(NanRule::Ignore)),
    ]
}

fn float(name: &'static str, scalar: Scalar) -> OpDef {
    binary(name, FLOAT_LIKE)
        .default_case("fastmath", &FASTMATH, "none")
        .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")
        .rule(move |op| op.elementwise(scalar))
}
