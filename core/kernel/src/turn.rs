//! Transposes small squares in vector registers.
//!
//! Moving elements between the 16-byte halves of an AVX2 vector is slow, but loading each half from its
//! own place is not. So each half holds a square of its own, and shuffles stay within the halves.

use bytemuck::{Pod, cast_slice};
use fearless_simd::{Simd, prelude::*};

use crate::simd::{Word, lanes, load, store};

/// The bytes of each line that are turned at once.
pub const PIECE: usize = 16;
/// The most lines in a vector: one for each byte of AVX2's.
pub const MAX_LINES: usize = 32;

/// Takes a piece of elements `T` from as many lines as a vector has such lanes, and gives a vector for
/// each element of a piece. Lane `i` of vector `j` is `piece(i)[j]`. `S` must not be AVX-512.
#[inline(always)]
pub fn columns<S: Simd, T>(simd: S, piece: impl Fn(usize) -> [u8; PIECE]) -> [S::u8s; PIECE] {
    let (side, mut rows) = (PIECE / size_of::<T>(), [S::u8s::splat(simd, 0); PIECE]);
    for row in 0..side {
        rows[row] = match S::u8s::LEN {
            PIECE => S::u8s::from_slice(simd, &piece(row)),
            _ => {
                let low = fearless_simd::u8x16::load_array(simd, piece(row));
                let high = fearless_simd::u8x16::load_array(simd, piece(row + side));
                S::u8s::from_slice(simd, low.combine(high).as_slice())
            }
        };
    }
    // Each perfect shuffle moves one bit of the row's number into the column's.
    for _ in 0..side.ilog2() {
        let old = rows;
        for pair in 0..side / 2 {
            [rows[2 * pair], rows[2 * pair + 1]] = zip::<S, T>(old[pair], old[pair + side / 2]);
        }
    }
    rows
}

/// The perfect shuffle of elements `T`, within each piece.
#[inline(always)]
fn zip<S: Simd, T>(a: S::u8s, b: S::u8s) -> [S::u8s; 2] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.token().level().as_avx2() {
        use std::arch::x86_64::*;
        fearless_simd::kernel!(
            #[inline(always)]
            fn unpack(_avx2: Avx2, width: usize, a: __m256i, b: __m256i) -> [__m256i; 2] {
                match width {
                    1 => [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)],
                    2 => [_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)],
                    4 => [_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)],
                    _ => [_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)],
                }
            }
        );
        let read = bytemuck::pod_read_unaligned;
        let [low, high] = unpack(avx2, size_of::<T>(), read(a.as_slice()), read(b.as_slice()));
        let low = S::u8s::from_slice(a.token(), bytemuck::bytes_of(&low));
        return [low, S::u8s::from_slice(a.token(), bytemuck::bytes_of(&high))];
    }
    macro_rules! whole {
        ($lanes:ident) => {{
            let (low, high) = S::$lanes::from_bytes(a).interleave(S::$lanes::from_bytes(b));
            [low.to_bytes(), high.to_bytes()]
        }};
    }
    match size_of::<T>() {
        1 => whole!(u8s),
        2 => whole!(u16s),
        4 => whole!(u32s),
        _ => whole!(u64s),
    }
}

/// The whole pieces at the start of `line`.
#[inline(always)]
pub fn pieces<T: Pod>(line: &[T], count: usize) -> &[[u8; PIECE]] {
    &cast_slice(line).as_chunks().0[..count]
}

/// The most lines that [`fold_lines`] takes.
pub const FOLDED: usize = 16;

/// How many lines [`fold_lines`] takes: two vectors of them, to hide the latency of each step.
#[inline(always)]
pub fn folded<S: Simd, W>(simd: S) -> usize {
    2 * lanes::<S, W>(simd)
}

/// Runs through lines of equal length side by side, each in a lane of its own, so that none changes its
/// order. `step` gets a vector of totals, the position, and that element of each of the `SIDES`.
#[inline(always)]
pub fn fold_lines<S: Simd, W: Word, const SIDES: usize>(
    simd: S,
    lines: [&[&[W]; FOLDED]; SIDES],
    totals: &mut [W; FOLDED],
    step: impl Fn(S::u8s, usize, [S::u8s; SIDES]) -> S::u8s,
) {
    let (lanes, side, len) = (lanes::<S, W>(simd), PIECE / size_of::<W>(), lines[0][0].len());
    let mut held = [load(simd, totals), load(simd, &totals[lanes..])];
    // Slices of one known length leave no bounds to check in the loop.
    let mut whole: [[&[[u8; PIECE]]; FOLDED]; SIDES] = [[&[]; FOLDED]; SIDES];
    for number in 0..SIDES {
        for line in 0..2 * lanes {
            whole[number][line] = pieces(lines[number][line], len / side);
        }
    }
    for at in 0..len / side {
        for half in 0..2 {
            let mut turned = [[held[0]; PIECE]; SIDES];
            for number in 0..SIDES {
                turned[number] = columns::<S, W>(
                    simd,
                    #[inline(always)]
                    |line| whole[number][half * lanes + line][at],
                );
            }
            for column in 0..side {
                let mut elements = [held[0]; SIDES];
                for number in 0..SIDES {
                    elements[number] = turned[number][column];
                }
                held[half] = step(held[half], at * side + column, elements);
            }
        }
    }
    for at in len / side * side..len {
        for half in 0..2 {
            let mut elements = [held[0]; SIDES];
            for number in 0..SIDES {
                elements[number] = W::from_fn(simd, |line| lines[number][half * lanes + line][at]);
            }
            held[half] = step(held[half], at, elements);
        }
    }
    store::<S, W>(held[0], totals);
    store::<S, W>(held[1], &mut totals[lanes..]);
}
