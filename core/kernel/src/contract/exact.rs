//! Finds out whether every product of two factors is exact in f32. A fused multiply-add then gives
//! the same bits as a multiplication and an addition, in fewer instructions.

use ulpwise_num::{Elem, Float};
use ulpwise_tensor::Tensor;

use super::operand::span;
use crate::Isa;
use crate::simd::{dispatch_wide, has_fma};

/// How many products each element must be part of for a look at the values to pay.
const MIN_REUSE: u64 = 32;

/// Whether the product of any two values of this type is exact.
pub fn by_type(elem: Elem) -> bool {
    elem.float().map(Float::spec).is_some_and(|spec| spec.exponent <= 5)
}

/// Whether the products of these f32 factors are exact, as those of bf16 or dequantized values usually
/// are. It is false where there would be little to gain.
pub fn by_value(isa: Isa, factors: &[Tensor; 2]) -> bool {
    let values = factors.each_ref().map(|factor| {
        let (first, len) = span(factor.layout());
        &factor.buffer().as_slice::<u32>()[first as usize..][..len as usize]
    });
    let looks = (values[0].len() + values[1].len()) as u64;
    dispatch_wide!(isa, simd => has_fma(simd))
        && looks.saturating_mul(MIN_REUSE) <= factors[0].count()
        && values.iter().flat_map(|values| values.chunks(2048)).all(|bits| are_short(isa, bits))
}

/// Whether each value is zero, or has at most 12 significant bits and a magnitude from 2^-63 to below
/// 2^64. A product of two such values is zero or a normal f32.
fn are_short(isa: Isa, values: &[u32]) -> bool {
    const LEAST: u32 = (127 - 63) << 23;
    const LIMIT: u32 = (127 + 64) << 23;
    dispatch_wide!(isa, _ => {
        let (mut set, mut least, mut greatest) = (0, u32::MAX, 0);
        for &bits in values {
            let size = bits & !(1 << 31);
            // Zero wraps around, and so is not the least.
            (set, least, greatest) = (set | size, least.min(size.wrapping_sub(1)), greatest.max(size));
        }
        set & 0xFFF == 0 && least >= LEAST - 1 && greatest < LIMIT
    })
}
