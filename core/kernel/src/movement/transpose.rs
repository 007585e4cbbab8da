//! Copies a plane whose rows become columns.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fearless_simd::{Simd, prelude::*};

use super::copy::{Axis, copy_run, row};
use crate::Isa;
use crate::simd::dispatch;
use crate::turn::{PIECE, strip};

/// The rows of a tile of the destination, and the bytes in each.
const TILE: usize = 128;
/// How many lines of the source are read to their ends before the next ones. Each may lie in a page of
/// its own, and the processor remembers only so many of those.
const BAND: usize = 256;

/// Copies a plane whose source is contiguous along `across`, and its destination along `inner`.
///
/// Tiles go through scratch memory, so that each cache line is used whole at once on both sides.
/// Without that, rows whose distance is a power of two would evict one another.
pub fn transpose<T: Pod>(
    across: Axis,
    inner: Axis,
    source: &[T],
    dest: &mut [T],
    at: (isize, isize),
) {
    // Like `memcpy`, it uses whatever instructions the processor has.
    let isa = if across.size * size_of::<T>() >= 32 { Isa::Best } else { Isa::Portable };
    let (rows, columns) =
        dispatch!(isa, simd => transpose_tiles(simd, across, inner, source, dest, at));
    for column in columns as isize..inner.size as isize {
        row(
            Axis { size: rows, ..across },
            source,
            dest,
            (at.0 + column * inner.from, at.1 + column),
        );
    }
    for step in rows as isize..across.size as isize {
        row(inner, source, dest, (at.0 + step, at.1 + step * across.to));
    }
}

/// Copies the rows and columns that fill whole vectors, and gives their numbers.
#[inline(always)]
fn transpose_tiles<S: Simd, T: Pod>(
    simd: S,
    across: Axis,
    inner: Axis,
    source: &[T],
    dest: &mut [T],
    at: (isize, isize),
) -> (usize, usize) {
    let size = S::u8s::LEN;
    let [side, down, lanes] = [TILE, size, PIECE].map(|bytes| bytes / size_of::<T>());
    let place = |step: usize, column: usize| {
        let (step, column) = (step as isize, column as isize);
        ((at.0 + step + column * inner.from) as usize, (at.1 + step * across.to + column) as usize)
    };
    let (rows, columns) = (across.size / down * down, inner.size / lanes * lanes);
    // Short rows that follow one another are written where they belong.
    let pitch = across.to.unsigned_abs() * size_of::<T>();
    if (1..=(TILE / size_of::<T>()) as isize).contains(&across.to)
        && inner.size <= across.to as usize
        && let Some(out) = cast_slice_mut(&mut dest[at.1 as usize..]).get_mut(..rows * pitch)
        && out.len() <= 2 * TILE * TILE
    {
        for part in 0..columns / lanes {
            let start = |lane: usize| place(0, part * lanes + lane).0;
            strip::<S, T>(
                simd,
                |lane| cast_slice(&source[start(lane)..]),
                (out, pitch, part * PIECE),
            );
        }
        return (rows, columns);
    }
    #[repr(align(64))]
    struct Aligned([[u8; TILE]; TILE]);
    let scratch = &mut Aligned([[0; TILE]; TILE]).0;
    for band in (0..columns).step_by(BAND) {
        for first in (0..rows).step_by(TILE) {
            for column in (band..columns.min(band + BAND)).step_by(side) {
                let (height, width) = (TILE.min(rows - first), side.min(columns - column));
                for part in 0..width / lanes {
                    let start = |lane: usize| place(first, column + part * lanes + lane).0;
                    let out = (scratch[..height].as_flattened_mut(), TILE, part * PIECE);
                    strip::<S, T>(simd, |lane| cast_slice(&source[start(lane)..]), out);
                }
                for (step, line) in scratch[..height].iter().enumerate() {
                    let start = place(first + step, column).1;
                    let out: &mut [u8] = cast_slice_mut(&mut dest[start..][..width]);
                    match <&mut [u8; TILE]>::try_from(&mut *out) {
                        Ok(out) => {
                            for (out, bytes) in
                                out.chunks_exact_mut(size).zip(line.chunks_exact(size))
                            {
                                S::u8s::from_slice(simd, bytes).store_slice(out);
                            }
                        }
                        Err(_) => copy_run(&line[..out.len()], out),
                    }
                }
            }
        }
    }
    (rows, columns)
}
