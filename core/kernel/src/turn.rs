//! Transposes small squares in vector registers.
//!
//! Moving elements between the 16-byte halves of an AVX2 vector is slow, but loading each half from its
//! own place is not. So each half holds a square of its own, and shuffles stay within the halves.

use bytemuck::{Pod, cast_slice, pod_read_unaligned};
use fearless_simd::{Simd, prelude::*, u8x16};

use crate::simd::{Word, lanes, load, store};

/// The bytes of each line that are turned at once.
pub const PIECE: usize = 16;

/// Transposes each square of elements `T` that the pieces of the first rows make. `S` must not be
/// AVX-512.
#[inline(always)]
fn squares<S: Simd, T>(mut rows: [S::u8s; PIECE]) -> [S::u8s; PIECE] {
    let side = PIECE / size_of::<T>();
    // Each perfect shuffle moves one bit of the row's number into the column's.
    for _ in 0..side.ilog2() {
        let old = rows;
        for pair in 0..side / 2 {
            [rows[2 * pair], rows[2 * pair + 1]] = zip::<S, T>(old[pair], old[pair + side / 2]);
        }
    }
    rows
}

/// Transposes a strip of as many lines as a piece has elements `T`, into one column of pieces.
///
/// `line` gives the bytes of a line. Each element of those makes a row of `out`, and rows have `pitch`
/// bytes, of which it writes a piece from `column` on. There must be a whole number of vectors of rows.
#[inline(always)]
pub fn strip<'a, S: Simd, T>(
    simd: S,
    line: impl Fn(usize) -> &'a [u8],
    (out, pitch, column): (&mut [u8], usize, usize),
) {
    let (side, size) = (PIECE / size_of::<T>(), S::u8s::LEN);
    let outs = out.chunks_exact_mut(size / size_of::<T>() * pitch);
    let vectors = outs.len();
    // Slices of one known length leave no bounds to check in the loop.
    let (mut narrow, mut wide) = ([&[][..]; PIECE], [&[][..]; PIECE]);
    for row in 0..side {
        match size {
            PIECE => narrow[row] = &line(row).as_chunks::<PIECE>().0[..vectors],
            _ => wide[row] = &line(row).as_chunks::<{ 2 * PIECE }>().0[..vectors],
        }
    }
    assert!(column < pitch && PIECE <= pitch - column);
    for (at, out) in (0..vectors).zip(outs) {
        let mut rows = [S::u8s::splat(simd, 0); PIECE];
        for row in 0..side {
            rows[row] = S::u8s::from_slice(
                simd,
                if size == PIECE { &narrow[row][at] } else { &wide[row][at] },
            );
        }
        let turned = squares::<S, T>(rows);
        for piece in 0..size / PIECE {
            for row in 0..side {
                let bytes = &turned[row].as_slice()[piece * PIECE..][..PIECE];
                out[(piece * side + row) * pitch..][..pitch][column..][..PIECE]
                    .copy_from_slice(bytes);
            }
        }
    }
}

/// Takes a piece of elements `T` from as many lines as a vector has such lanes, and gives a vector for
/// each element of a piece. Lane `i` of vector `j` is `piece(i)[j]`.
#[inline(always)]
fn columns<S: Simd, T>(simd: S, piece: impl Fn(usize) -> [u8; PIECE]) -> [S::u8s; PIECE] {
    let (side, mut rows) = (PIECE / size_of::<T>(), [S::u8s::splat(simd, 0); PIECE]);
    for (row, vector) in rows[..side].iter_mut().enumerate() {
        *vector = match S::u8s::LEN {
            PIECE => S::u8s::from_slice(simd, &piece(row)),
            _ => {
                let low = u8x16::load_array(simd, piece(row));
                let high = u8x16::load_array(simd, piece(row + side));
                S::u8s::from_slice(simd, low.combine(high).as_slice())
            }
        };
    }
    squares::<S, T>(rows)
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
fn pieces<T: Pod>(line: &[T], count: usize) -> &[[u8; PIECE]] {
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
/// order. `step` gets the totals, an element of `vector`, and the same one of each of the `SIDES`. Only
/// the first `live` totals need be right.
#[inline(always)]
pub fn fold_lines<S: Simd, W: Word, const SIDES: usize>(
    simd: S,
    lines: [&[&[W]; FOLDED]; SIDES],
    vector: &[W],
    (totals, live): (&mut [W; FOLDED], usize),
    step: impl Fn(S::u8s, W, [S::u8s; SIDES]) -> S::u8s,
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
    let shared = pieces(vector, len / side);
    let word = |piece: &[u8; PIECE], at: usize| {
        pod_read_unaligned(&piece[at * size_of::<W>()..][..size_of::<W>()])
    };
    macro_rules! advance {
        ($half:literal, $at:expr) => {{
            let mut turned = [[held[0]; PIECE]; SIDES];
            for number in 0..SIDES {
                turned[number] = columns::<S, W>(
                    simd,
                    #[inline(always)]
                    |line| whole[number][$half * lanes + line][$at],
                );
            }
            for column in 0..side {
                let mut elements = [held[0]; SIDES];
                for number in 0..SIDES {
                    elements[number] = turned[number][column];
                }
                held[$half] = step(held[$half], word(&shared[$at], column), elements);
            }
        }};
    }
    // Lines that are a multiple of 4 KiB apart compete for the eight ways of one set of the cache. So
    // the second half of them then runs some cache lines behind the first.
    let distance = lines[0][lanes].as_ptr().addr().wrapping_sub(lines[0][0].as_ptr().addr());
    let has_two = live > lanes;
    let lag = if distance.is_multiple_of(lanes * 4096) { 40.min(len / side / 4) } else { 0 };
    for at in 0..len / side + lag {
        if at < len / side {
            advance!(0, at);
        }
        if at.wrapping_sub(lag) < len / side && has_two {
            advance!(1, at.wrapping_sub(lag));
        }
    }
    for at in len / side * side..len {
        for half in 0..2 {
            let mut elements = [held[0]; SIDES];
            for number in 0..SIDES {
                elements[number] = W::from_fn(simd, |line| lines[number][half * lanes + line][at]);
            }
            held[half] = step(held[half], vector[at], elements);
        }
    }
    store::<S, W>(held[0], totals);
    store::<S, W>(held[1], &mut totals[lanes..]);
}
