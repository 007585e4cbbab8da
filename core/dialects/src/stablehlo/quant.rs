//! StableHLO's formulas for quantized tensors.

use ulpwise_diag::Result;
use ulpwise_num::{Scalar, ToInt};
pub use ulpwise_op::quantized::real_elem;
use ulpwise_op::quantized::{self, Formulas};
use ulpwise_op::steps::resize;
use ulpwise_op::{OpView, Semantics};

const FORMULAS: Formulas = Formulas {
    dequantize: |coding, program, [stored, scale, zero]| {
        let wide = resize(program, stored, program.elem(zero));
        let offset = program.apply(Scalar::Sub, &[wide, zero]);
        let offset = resize(program, offset, coding.real);
        program.apply(Scalar::Mul, &[offset, scale])
    },
    quantize: |coding, program, args| coding.quantize(program, args, ToInt::NearestEven),
};

/// Adapts semantics that were written for floats to the op's quantized operand and result types.
pub fn wrap(op: &OpView, semantics: Semantics) -> Result<Semantics> {
    quantized::wrap(op, semantics, FORMULAS)
}
