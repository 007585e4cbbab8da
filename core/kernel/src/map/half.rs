//! The vector loops on 16-bit floats as they are stored, which puts twice as many in a vector.

use std::hint::black_box;

use fearless_simd::{Simd, prelude::*};
use ulpwise_num::{Float, NanRule, Scalar};

use super::code::{Kernel, binary, in_blocks, unary};
use crate::Isa;
use crate::simd::dispatch_wide;

const MAGNITUDE: i16 = i16::MAX;

/// The greatest magnitude that is not a NaN, and the canonical NaN.
fn limits(format: Float) -> (i16, i16) {
    (format.largest() as i16 + 1, format.nan() as i16)
}

/// Replaces every NaN with the canonical one.
pub fn canonical(isa: Isa, format: Float) -> Kernel {
    let (infinity, nan) = limits(format);
    unary(isa, move |x: i16| if x & MAGNITUDE > infinity { nan } else { x })
}

/// The loop for a minimum or maximum that propagates NaN, or `None` for any other `op`. It gives
/// the canonical NaN.
pub fn extreme(isa: Isa, op: Scalar, format: Float) -> Option<Kernel> {
    let (infinity, nan) = limits(format);
    let or_nan = move |a: i16, b: i16, value: i16| {
        if (a & MAGNITUDE).max(b & MAGNITUDE) > infinity { nan } else { value }
    };
    // Floats are ordered as their bits are, unless both are negative.
    match op {
        Scalar::Max(NanRule::Propagate) => Some(binary(isa, move |a: i16, b: i16| {
            or_nan(a, b, if a.max(b) < 0 { a.min(b) } else { a.max(b) })
        })),
        Scalar::Min(NanRule::Propagate) => Some(binary(isa, move |a: i16, b: i16| {
            or_nan(a, b, if a.max(b) < 0 { a.max(b) } else { a.min(b) })
        })),
        _ => None,
    }
}

/// `max(abs(a), b)`, the step of a reduction that looks for a quantization scale.
pub fn greater_magnitude(isa: Isa, format: Float) -> Kernel {
    let (infinity, nan) = limits(format);
    binary(isa, move |a: i16, b: i16| {
        let value = (a & MAGNITUDE).max(b);
        if (value > infinity) | (b as u16 > (infinity | !MAGNITUDE) as u16) { nan } else { value }
    })
}

/// `op` on bf16, rounded. A NaN stays some NaN.
pub fn apply_bf16(isa: Isa, op: Scalar) -> Option<Kernel> {
    Some(match op {
        Scalar::Add => in_blocks(isa, arithmetic::<'+'>),
        Scalar::Sub => in_blocks(isa, arithmetic::<'-'>),
        Scalar::Mul => in_blocks(isa, arithmetic::<'*'>),
        _ => return None,
    })
}

#[inline(never)]
fn arithmetic<const OP: char>(isa: Isa, out: &mut [u8], a: &[u8], b: &[u8]) {
    dispatch_wide!(isa, simd => arithmetic_with::<_, OP>(simd, out, a, b));
}

const UPPER: u32 = 0xFFFF_0000;

#[inline(always)]
fn arithmetic_with<S: Simd, const OP: char>(simd: S, out: &mut [u8], a: &[u8], b: &[u8]) {
    let (len, rounder) = (S::u8s::LEN, Rounder::new(simd));
    let operands = a.chunks_exact(4 * len).zip(b.chunks_exact(4 * len));
    for (out, (a, b)) in out.chunks_exact_mut(4 * len).zip(operands) {
        for at in [0, len, 2 * len, 3 * len] {
            // Each word holds two elements, and a shift or a mask makes an f32 of either.
            let a: S::u32s = S::u8s::from_slice(simd, &a[at..at + len]).bitcast();
            let b: S::u32s = S::u8s::from_slice(simd, &b[at..at + len]).bitcast();
            let even = unrounded::<S, OP>(a << 16, b << 16);
            let odd = unrounded::<S, OP>(a & UPPER, b & UPPER);
            rounder.round(even, odd).to_bytes().store_slice(&mut out[at..at + len]);
        }
    }
}

/// Rounds two vectors of f32 into alternate lanes of bf16. The lower half of a NaN must be zero.
///
/// AVX-512 merges under a mask at no cost. The compiler would trade that for slower permutations if
/// it knew these constants, so they are hidden from it.
struct Rounder<S: Simd> {
    swap_halves: S::u8s,
    even_bytes: S::mask8s,
    odd_bytes: S::mask8s,
    one: S::u16s,
}

impl<S: Simd> Rounder<S> {
    const HAS_MASKS: bool = S::u8s::LEN == 64;

    #[inline(always)]
    fn new(simd: S) -> Self {
        let hidden = |bits: u64| if Self::HAS_MASKS { black_box(bits) } else { bits };
        let bytes = S::u8s::from_fn(simd, |at| at as u8 % 16);
        Self {
            swap_halves: bytes ^ hidden(2) as u8,
            even_bytes: S::mask8s::from_bitmask(simd, hidden(0x3333_3333_3333_3333)),
            odd_bytes: S::mask8s::from_bitmask(simd, hidden(0xCCCC_CCCC_CCCC_CCCC)),
            one: S::u16s::splat(simd, hidden(1) as u16),
        }
    }

    #[inline(always)]
    fn round(&self, even: S::u32s, odd: S::u32s) -> S::u16s {
        if Self::HAS_MASKS {
            let (even, odd) = (even.to_bytes(), odd.to_bytes());
            let kept =
                self.even_bytes.select(even.swizzle_dyn_within_blocks(self.swap_halves), odd);
            let dropped =
                self.odd_bytes.select(odd.swizzle_dyn_within_blocks(self.swap_halves), even);
            let (kept, dropped): (S::u16s, S::u16s) = (kept.bitcast(), dropped.bitcast());
            return (dropped | kept & self.one).simd_gt(0x8000).select(kept + self.one, kept);
        }
        let kept: S::u16s = (odd & UPPER | even >> 16).bitcast();
        let dropped: S::u16s = (odd << 16 | even & !UPPER).bitcast();
        // Round up if the dropped half is above 0x8000, or equal to it while the kept half is odd.
        kept + (dropped.saturating_sub(!kept & 1) >> 15)
    }
}

#[inline(always)]
fn unrounded<S: Simd, const OP: char>(a: S::u32s, b: S::u32s) -> S::u32s {
    let (a, b): (S::f32s, S::f32s) = (a.bitcast(), b.bitcast());
    let result = match OP {
        '+' => a + b,
        '-' => a - b,
        _ => a * b,
    };
    result.bitcast()
}
