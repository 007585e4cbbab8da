//! A quicker sum of f16 values, which does not handle overflow, NaN or -0, and says if it met one.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Simd, f32x16, prelude::*, u16x16};

use super::block::Upcoming;
use super::fold::{Take, take_rows};
use crate::Isa;
use crate::convert::{Narrow, SCALE, widen_f16};
use crate::simd::{dispatch_wide, has_fma};

/// Lets `take_all` add all the terms to `sums`, which are f32 lanes, with the loop that it is given.
/// Returns false if they must be added again with more care.
pub fn sum(isa: Isa, sums: &mut [u8], take_all: impl FnOnce(&Take, &mut [u8]) -> bool) -> bool {
    // Only a sum that starts from -0 can be -0.
    if !scale(isa, sums, SCALE, |sum| sum.to_bits() != (-0f32).to_bits()) {
        return false;
    }
    let take: Take = Box::new(move |sums, block, upcoming| {
        dispatch_wide!(isa, simd => add_rows(simd, sums, block, upcoming));
        true
    });
    take_all(&take, sums) && scale(isa, sums, 1.0 / SCALE, f32::is_finite)
}

/// Multiplies each sum by `factor`, and says whether `test` holds for all of the products.
fn scale(isa: Isa, sums: &mut [u8], factor: f32, test: impl Fn(f32) -> bool) -> bool {
    dispatch_wide!(isa, _ => {
        let mut holds = true;
        for sum in cast_slice_mut::<u8, f32>(sums) {
            *sum *= factor;
            holds &= test(*sum);
        }
        holds
    })
}

/// Rounding `x` to 11 bits is `8192 x - 8191 x`, if only the second product is rounded. That does not
/// detect overflow, so the sums are kept times [`SCALE`], which makes one of about 2^15 or more infinite.
const ABOVE: f32 = 8192.0 * SCALE;
const BELOW: f32 = 8191.0 * SCALE;

#[inline(always)]
fn add_rows<S: Simd>(simd: S, sums: &mut [u8], block: &[u8], upcoming: Upcoming) {
    let add = |sum: f32, term: u16| {
        let raw = sum * (1.0 / SCALE) + Narrow::F16.decode(term.into());
        raw * ABOVE - raw * BELOW
    };
    if sums.len() < 64 {
        return take_rows(sums, block, add);
    }
    let (sums, block): (&mut [f32], &[u16]) = (cast_slice_mut(sums), cast_slice(block));
    // Keep the sums in up to half of the vector registers while going down the rows.
    let vectors = if has_fma(simd) { S::f32s::LEN / 2 } else { 1 };
    let pitch = sums.len();
    let (groups, rest) = sums.split_at_mut(pitch - pitch % (16 * vectors));
    for (number, group) in groups.chunks_exact_mut(16 * vectors).enumerate() {
        add_down::<S, 8>(simd, vectors, group, &block[number * 16 * vectors..], pitch, upcoming);
    }
    let (singles, rest) = rest.as_chunks_mut::<16>();
    for (first, single) in (groups.len()..).step_by(16).zip(singles) {
        add_down::<S, 1>(simd, 1, single, &block[first..], pitch, upcoming);
    }
    if rest.is_empty() {
        return;
    }
    for row in block.chunks_exact(pitch) {
        let terms = &row[pitch - rest.len()..];
        rest.iter_mut().zip(terms).for_each(|(sum, &term)| *sum = add(*sum, term));
    }
}

/// Adds the first `16 * vectors` terms of each row to as many sums. `vectors` is at most `N`.
#[inline(always)]
fn add_down<S: Simd, const N: usize>(
    simd: S,
    vectors: usize,
    sums: &mut [f32],
    mut rows: &[u16],
    pitch: usize,
    upcoming: Upcoming,
) {
    let (sums, mut held) = (&mut sums.as_chunks_mut().0[..vectors], [f32x16::splat(simd, 0.0); N]);
    for at in 0..vectors {
        held[at] = f32x16::load_array(simd, sums[at]);
    }
    let mut row = 0;
    while let Some(terms) = rows.get(..16 * vectors) {
        upcoming.fetch(simd, row);
        // Scaling and the product with `ABOVE` are exact, so it does not matter whether they are fused.
        for at in 0..vectors {
            let term = widen_f16(u16x16::from_slice(simd, &terms[16 * at..][..16]));
            let raw = held[at].mul_add(1.0 / SCALE, term);
            held[at] = raw.mul_sub(ABOVE, raw * BELOW);
        }
        (rows, row) = (rows.get(pitch..).unwrap_or_default(), row + 1);
    }
    for at in 0..vectors {
        sums[at] = *held[at];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convert::round_off;

    #[test]
    fn the_difference_of_two_products_rounds_every_significand_to_f16() {
        for value in (1f32.to_bits()..2f32.to_bits()).map(f32::from_bits) {
            assert_eq!((value * ABOVE - value * BELOW) / SCALE, round_off(value, 13));
        }
    }
}
