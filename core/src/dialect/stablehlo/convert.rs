//! Changes of element type.

use super::elementwise::{same_shape, unary};
use super::types::class::PLAIN;
use super::types::tensor_of;
use crate::kernel::{Program, Reg, Step};
use crate::num::{Compare, Elem, Rounding, Scalar};
use crate::op::OpDef;

pub fn ops() -> Vec<OpDef> {
    let plain = tensor_of!("boolean, integer, float or complex", PLAIN);
    vec![unary("stablehlo.convert", plain, plain).rule(|op| {
        let to = op.result_elem(0)?;
        same_shape(op, |program, args| convert(program, args[0], to))
    })]
}

/// What `stablehlo.convert` does to one element.
pub fn convert(program: &mut Program, mut value: Reg, to: Elem) -> Reg {
    if program.elem(value) == to {
        return value;
    } else if to != Elem::BOOL {
        return program.apply_to(Scalar::Convert(Rounding::NearestEven), &[value], to);
    }
    // A format with no zero is true everywhere, which comparing in a wider one gets right.
    if program.elem(value).is_complex() || program.elem(value).to_f64(0) != 0.0 {
        value = convert(program, value, Elem::F64);
    }
    let zero = program.push(Step::Constant(0), &[], program.elem(value));
    program.apply(Scalar::Compare(Compare::NE), &[value, zero])
}
