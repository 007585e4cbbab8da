//! The vector loops that work on the fields of stored floats, and so keep a NaN's payload.

use bytemuck::Pod;
use ulpwise_num::{Elem, Float, Scalar};

use super::checked;
use super::code::{Kernel, binary, unary};
use crate::Isa;

/// `op` on stored elements.
pub fn apply(isa: Isa, op: Scalar, input: Elem) -> Option<Kernel> {
    match (op, input) {
        (Scalar::ReducePrecision { exponent, mantissa: mantissa @ 1.. }, Elem::F32) => {
            Some(reduce_precision(isa, exponent.into(), mantissa.into()))
        }
        (Scalar::NextAfter, Elem::F32) => Some(binary(isa, next_after)),
        (Scalar::MakeComplex, Elem::F32) => Some(join::<u32>(isa)),
        (Scalar::MakeComplex, Elem::F64) => Some(join::<u64>(isa)),
        (Scalar::Real | Scalar::Imag, Elem::Complex(Float::F32)) => {
            let shift = if op == Scalar::Imag { 32 } else { 0 };
            Some(unary(isa, move |z: u64| (z >> shift) as u32))
        }
        (Scalar::Real | Scalar::Imag, Elem::Complex(Float::F64)) => {
            let is_imag = op == Scalar::Imag;
            Some(unary(isa, move |[real, imag]: [u64; 2]| if is_imag { imag } else { real }))
        }
        (_, Elem::Complex(Float::F32)) => checked::complex(isa, op),
        _ => None,
    }
}

#[inline(always)]
fn next_after(from: f32, toward: f32) -> u32 {
    let step = if (from < toward) == (from > 0.0) { 1 } else { u32::MAX };
    let next = if from == 0.0 {
        toward.to_bits() & 1 << 31 | 1
    } else {
        from.to_bits().wrapping_add(step)
    };
    let next = if from == toward { toward.to_bits() } else { next };
    if from.is_nan() | toward.is_nan() { Float::F32.nan() as u32 } else { next }
}

fn join<T: Pod>(isa: Isa) -> Kernel {
    binary(isa, |real: T, imag: T| [real, imag])
}

fn reduce_precision(isa: Isa, exponent: u32, mantissa: u32) -> Kernel {
    const INFINITY: i32 = f32::INFINITY.to_bits() as i32;
    let dropped = 23u32.saturating_sub(mantissa);
    let (below, odd) = ((1 << dropped) - 1, i32::from(dropped > 0));
    // The magnitudes that are neither flushed nor too large.
    let bias = (1 << exponent.clamp(1, 8) >> 1) - 1;
    let (least, bound) = (if exponent < 8 { (128 - bias) << 23 } else { 0 }, (128 + bias) << 23);
    unary(isa, move |bits: i32| {
        let size = bits & i32::MAX;
        let rounded = size.wrapping_add(below / 2 + (size >> dropped & odd)) & !below;
        let rounded = if rounded < least { 0 } else { rounded };
        let rounded = if rounded < bound { rounded } else { INFINITY };
        if size < INFINITY { rounded | bits & i32::MIN } else { bits }
    })
}
