//! The vector loops that fold a block of terms into a row of accumulators, for one known operation.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fearless_simd::{Simd, f32x16, prelude::*, u16x16};
use ulpwise_num::{Elem, Float, Scalar};

use super::block::Upcoming;
use super::extreme;
use crate::Isa;
use crate::convert::{Narrow, SCALE, round_f16, round_f16_sum, round_off, widen_f16};
use crate::map::code::Kernel;
use crate::map::compile::{lane_width, load, store};
use crate::map::int::{is_long, long, short};
use crate::simd::{dispatch, dispatch_wide, has_fma};

/// Folds each row of a block (the second argument) into the accumulators (the first). Returns false
/// if a check failed.
pub type Take = Box<dyn Fn(&mut [u8], &[u8], Upcoming) -> bool + Sync>;

/// The widest vector that goes along a row.
pub const MIN_FOLDED_BYTES: usize = 32;

pub struct Fold {
    /// Converts stored elements to accumulators. `None` if they have the same form.
    pub begin: Option<Kernel>,
    pub take: Take,
    /// Like `take`, for a block that has a row for each accumulator, of [`MIN_FOLDED_BYTES`] or more.
    pub take_rows: Option<Take>,
    /// A faster `take` for f32 lanes, where [`Self::may_speculate`]. It turns large sums into NaN or
    /// infinity. If a result is one of those, the caller runs `take` instead.
    pub speculative: Option<Take>,
    /// The reverse of `begin`.
    pub finish: Option<Kernel>,
    /// The bytes in an accumulator.
    pub width: usize,
    /// Whether the terms come in stored form, and not as lanes.
    pub takes_stored: bool,
    /// Whether the order of the terms cannot matter.
    pub any_order: bool,
}

impl Fold {
    /// With `checked`, an integer sum must not overflow.
    pub fn new(isa: Isa, op: Scalar, elem: Elem, checked: bool) -> Option<Self> {
        let take = match (op, elem) {
            (Scalar::Min(_) | Scalar::Max(_), _) => return extreme::fold(isa, op, elem),
            (_, Elem::Float(format)) => float(isa, op, format)?,
            _ if !elem.is_int() => return None,
            _ if is_long(elem) => long_int(isa, op, elem, checked)?,
            _ => short_int(isa, op, elem, checked)?,
        };
        let sums_f16 = (op, elem) == (Scalar::Add, Elem::F16);
        let speculative = move |sums: &mut [u8], block: &[u8], upcoming: Upcoming| {
            dispatch_wide!(isa, simd => add_f16_speculatively(simd, sums, block, upcoming));
            true
        };
        Some(Self {
            begin: load(isa, elem),
            take,
            take_rows: None,
            speculative: sums_f16.then(|| Box::new(speculative) as Take),
            finish: store(isa, elem),
            width: lane_width(elem),
            takes_stored: sums_f16,
            any_order: elem.is_int() && !checked,
        })
    }

    pub fn begin(&self, stored: &[u8], accumulators: &mut [u8]) {
        run_or_copy(&self.begin, stored, accumulators);
    }

    pub fn finish(&self, accumulators: &[u8], stored: &mut [u8]) {
        run_or_copy(&self.finish, accumulators, stored);
    }

    /// The speculative sum gives +0 for -0, which only a sum that starts from -0 can be.
    pub fn may_speculate(accumulators: &[u8]) -> bool {
        !cast_slice(accumulators).contains(&(-0f32).to_bits())
    }
}

fn run_or_copy(kernel: &Option<Kernel>, source: &[u8], out: &mut [u8]) {
    match kernel {
        Some(kernel) => kernel(out, [source; 3]),
        None => out.copy_from_slice(source),
    }
}

/// Folds rows into `sums` with `f`. A single accumulator gets a loop of its own, which the compiler
/// can vectorize if the order of the terms does not matter.
#[inline(always)]
fn take_rows<A: Pod, T: Pod>(sums: &mut [u8], block: &[u8], mut f: impl FnMut(A, T) -> A) {
    let (sums, block): (&mut [A], &[T]) = (cast_slice_mut(sums), cast_slice(block));
    if let [only] = sums {
        let mut sum = *only;
        for &term in block {
            sum = f(sum, term);
        }
        *only = sum;
        return;
    }
    for row in block.chunks_exact(sums.len()) {
        for lane in 0..sums.len() {
            sums[lane] = f(sums[lane], row[lane]);
        }
    }
}

pub fn take<A: Pod, T: Pod>(isa: Isa, f: impl Fn(A, T) -> A + Copy + Sync + 'static) -> Take {
    #[inline(never)]
    fn run<A: Pod, T: Pod>(isa: Isa, sums: &mut [u8], block: &[u8], f: impl Fn(A, T) -> A) -> bool {
        dispatch_wide!(isa, _ => take_rows(sums, block, f));
        true
    }
    Box::new(move |sums, block, _| run(isa, sums, block, f))
}

fn float(isa: Isa, op: Scalar, format: Float) -> Option<Take> {
    Some(match (op, format) {
        (Scalar::Add, Float::F64) => take(isa, |a: f64, b: f64| a + b),
        (Scalar::Mul, Float::F64) => take(isa, |a: f64, b: f64| a * b),
        (Scalar::Add, Float::F32) => take(isa, |a: f32, b: f32| a + b),
        (Scalar::Mul, Float::F32) => take(isa, |a: f32, b: f32| a * b),
        (Scalar::Add, Float::Bf16) => take(isa, |a: f32, b: f32| round_off(a + b, 16)),
        (Scalar::Mul, Float::Bf16) => take(isa, |a: f32, b: f32| round_off(a * b, 16)),
        (Scalar::Add, Float::F16) => {
            take(isa, |a: f32, b: u16| round_f16_sum(a + Narrow::F16.decode(b.into())))
        }
        (Scalar::Mul, Float::F16) => take(isa, |a: f32, b: f32| round_f16(a * b)),
        _ => return None,
    })
}

/// Rounding `x` to 11 bits is `8192 x - 8191 x`, if only the second product is rounded. That does not
/// detect overflow, so the factors are scaled to make a sum of about 2^15 or more infinite.
const ABOVE: f32 = 8192.0 * SCALE;
const BELOW: f32 = 8191.0 * SCALE;

#[inline(always)]
fn add_f16_speculatively<S: Simd>(simd: S, sums: &mut [u8], block: &[u8], upcoming: Upcoming) {
    let add = |sum: f32, term: u16| {
        let raw = sum + Narrow::F16.decode(term.into());
        (raw * ABOVE - raw * BELOW) * (1.0 / SCALE)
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
        add_f16_down::<S, 8>(
            simd,
            vectors,
            group,
            &block[number * 16 * vectors..],
            pitch,
            upcoming,
        );
    }
    let (singles, rest) = rest.as_chunks_mut::<16>();
    for (first, single) in (groups.len()..).step_by(16).zip(singles) {
        add_f16_down::<S, 1>(simd, 1, single, &block[first..], pitch, upcoming);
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
fn add_f16_down<S: Simd, const N: usize>(
    simd: S,
    vectors: usize,
    sums: &mut [f32],
    mut rows: &[u16],
    pitch: usize,
    upcoming: Upcoming,
) {
    let (sums, mut held) = (&mut sums.as_chunks_mut().0[..vectors], [f32x16::splat(simd, 0.0); N]);
    for at in 0..vectors {
        held[at] = f32x16::load_array(simd, sums[at]) * SCALE;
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
        sums[at] = *(held[at] * (1.0 / SCALE));
    }
}

macro_rules! int_fold {
    ($name:ident, $lane:ty, $uint:ident) => {
        fn $name(isa: Isa, op: Scalar, elem: Elem, checked: bool) -> Option<Take> {
            let lane = <$lane>::new(elem);
            Some(match op {
                Scalar::Add if checked => Box::new(move |sums, block, _| {
                    let mut carries = 0;
                    dispatch!(isa, _ => take_rows(sums, block, |a: $uint, b: $uint| {
                        carries |= lane.carry(a, b);
                        a.wrapping_add(b)
                    }));
                    carries.leading_zeros() > 0
                }),
                Scalar::Add => take(isa, $uint::wrapping_add),
                Scalar::Mul => take(isa, move |a, b| lane.multiply(a, b)),
                Scalar::And => take(isa, |a: $uint, b: $uint| a & b),
                Scalar::Or => take(isa, |a: $uint, b: $uint| a | b),
                Scalar::Xor => take(isa, |a: $uint, b: $uint| a ^ b),
                _ => return None,
            })
        }
    };
}
int_fold!(short_int, short::Lane, u32);
int_fold!(long_int, long::Lane, u64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_difference_of_two_products_rounds_every_significand_to_f16() {
        for value in (1f32.to_bits()..2f32.to_bits()).map(f32::from_bits) {
            assert_eq!((value * ABOVE - value * BELOW) / SCALE, round_off(value, 13));
        }
    }
}
