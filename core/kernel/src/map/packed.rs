//! Arithmetic on bf16 as it is stored, two to a 32-bit word, which puts twice as many in a vector.
//!
//! A result that is NaN may be any NaN, unless a function says otherwise.

use std::hint::black_box;

use fearless_simd::{Simd, prelude::*};
use ulpwise_num::Float;

/// The sign bits of the two elements of a word.
pub const SIGNS: u32 = 0x8000_8000;
pub const UPPER: u32 = 0xFFFF_0000;
pub const INFINITY: i16 = 0x7F80;

/// `value`, or the canonical NaN where `a` or `b` is a NaN.
#[inline(always)]
pub fn or_nan<S: Simd>(simd: S, a: S::i16s, b: S::i16s, value: S::i16s) -> S::i16s {
    let nan = S::i16s::splat(simd, Float::Bf16.nan() as i16);
    (a & i16::MAX).max(b & i16::MAX).simd_gt(INFINITY).select(nan, value)
}

/// The lesser and the greater of values that are not NaN.
#[inline(always)]
pub fn ordered<S: Simd>(a: S::i16s, b: S::i16s) -> [S::i16s; 2] {
    // Floats are ordered as their bits are, unless both are negative.
    let (low, high) = (a.min(b), a.max(b));
    let is_reversed = high.simd_lt(0);
    [is_reversed.select(high, low), is_reversed.select(low, high)]
}

/// Computes in f32, and rounds to bf16.
///
/// AVX-512 merges under a mask at no cost. The compiler would trade that for slower permutations if
/// it knew these constants, so they are hidden from it.
pub struct Rounder<S: Simd> {
    swap_halves: S::u8s,
    even_bytes: S::mask8s,
    odd_bytes: S::mask8s,
    one: S::u16s,
}

impl<S: Simd> Rounder<S> {
    const HAS_MASKS: bool = S::u8s::LEN == 64;

    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let hidden = |bits: u64| if Self::HAS_MASKS { black_box(bits) } else { bits };
        let bytes = S::u8s::from_fn(simd, |at| at as u8 % 16);
        Self {
            swap_halves: bytes ^ hidden(2) as u8,
            even_bytes: S::mask8s::from_bitmask(simd, hidden(0x3333_3333_3333_3333)),
            odd_bytes: S::mask8s::from_bitmask(simd, hidden(0xCCCC_CCCC_CCCC_CCCC)),
            one: S::u16s::splat(simd, hidden(1) as u16),
        }
    }

    /// `OP` is `+`, `-` or `*`.
    #[inline(always)]
    pub fn apply<const OP: char>(&self, a: S::u32s, b: S::u32s) -> S::u16s {
        // A shift or a mask makes an f32 of either element of a word.
        let even = unrounded::<S, OP>(a << 16, b << 16);
        let odd = unrounded::<S, OP>(a & UPPER, b & UPPER);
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
