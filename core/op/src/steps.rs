//! Short instruction sequences that several dialects add to their scalar programs.

use ulpwise_kernel::{Program, Reg};
use ulpwise_num::{Elem, Rounding, Scalar};

/// Applies `scalar` to `value` and the constant `int`, which gets the same element type.
pub fn with_int(program: &mut Program, scalar: Scalar, value: Reg, int: i64) -> Reg {
    let int = program.int(program.elem(value), int);
    program.apply(scalar, &[value, int])
}

/// Converts `value` to `elem`. Integers are extended or truncated, and a float result is rounded to
/// nearest even.
pub fn resize(program: &mut Program, value: Reg, elem: Elem) -> Reg {
    if program.elem(value) == elem {
        return value;
    }
    program.apply_to(Scalar::Convert(Rounding::NearestEven), &[value], elem)
}

/// The real and the imaginary part.
pub fn parts(program: &mut Program, complex: Reg) -> [Reg; 2] {
    [Scalar::Real, Scalar::Imag].map(|part| program.apply(part, &[complex]))
}

pub fn conjugate(program: &mut Program, complex: Reg) -> Reg {
    let [real, imaginary] = parts(program, complex);
    let negated = program.apply(Scalar::Neg, &[imaginary]);
    program.apply(Scalar::MakeComplex, &[real, negated])
}
