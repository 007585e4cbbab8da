//! Chains of tensor-core blocks, for 16 sums at a time.
//!
//! The result's axes are sorted into *columns*, along which only the wide factor varies, *rows*, along
//! which only the other does, and *batches*. A *tile* is 16 columns of every row of one batch. Its
//! part of the wide factor is packed once, and then serves every row.
//!
//! A block takes two passes. One finds the largest exponent. The other scales each product so that
//! the bits to keep are its integer part, which a conversion to i32 then cuts out. That is exact
//! unless a lane has an extreme exponent, an infinity, NaN or an overflow, and such a lane is given to
//! [`TensorCore::add_block`].

use fearless_simd::{Simd, f32x16, i32x16, prelude::*};
use ulpwise_num::{Elem, Float, TensorCore};
use ulpwise_tensor::Layout;

use super::{BIAS, Job, Word, value, walk};
use crate::convert::round_f16;
use crate::simd::dispatch;
use crate::{Context, Fault, parallel};

const LANES: usize = 16;

/// How many terms are packed at a time. It is a multiple of every block size.
const PANEL: usize = 256;

/// Up to this exponent and down to its negative, f32 holds every product that is not cut to zero.
const MAX_EXPONENT: i32 = 100;

/// A block whose largest exponent seems lower than this has only zeros.
const ONLY_ZEROS: i32 = -512;

/// An i32 holds the sum of this many scaled products, each of which is below 2^27.
const GROUP: usize = 16;

const CODE: i32 = TensorCore::UNREAD_BITS as i32;

/// One term of the wide factor, for 16 columns.
#[derive(Clone, Copy, Default)]
struct Packed {
    values: [f32; LANES],
    codes: [i32; LANES],
}

struct Tiles<'a> {
    job: &'a Job<'a>,
    /// The side of the wide factor.
    wide: usize,
    batches: Vec<usize>,
    columns: Vec<usize>,
    column_count: u64,
    rows: Vec<usize>,
    row_count: u64,
}

/// Adds the job's products to `sums`, which are in row-major order.
pub fn run(cx: &mut Context, job: &Job, sums: &mut [f32]) -> Result<(), Fault> {
    let tiles = Tiles::new(job);
    let result = Layout::dense(&job.words[0].shape()[..job.kept]);
    let count = sums.len() as u64 / tiles.row_count / tiles.column_count * tiles.per_batch();
    let mut tiled = cx.allocate(Elem::F32, &[count, tiles.row_count, LANES as u64])?;
    let tiled = tiled.as_mut_slice::<f32>().as_chunks_mut().0;
    let rows = tiles.row_offsets(&result);
    let mut exchange = |tiled: &mut [[f32; LANES]]| {
        for (number, tile) in (0..).zip(tiled.chunks_mut(rows.len())) {
            let columns = tiles.column_offsets(&result, number);
            for (lanes, row) in tile.iter_mut().zip(&rows) {
                for (lane, column) in lanes.iter_mut().zip(&columns) {
                    std::mem::swap(lane, &mut sums[(row + column) as usize]);
                }
            }
        }
    };
    exchange(tiled);
    let products = (tiled.len() as u64).saturating_mul(job.terms.end - job.terms.start);
    let (isa, starts) = (cx.isa, tiles.row_offsets(job.words[1 - tiles.wide].layout()));
    parallel::split(cx.parts(products.saturating_mul(8)), tiled, rows.len(), &|first, run| {
        let (mut panel, mut terms) = (Vec::new(), Vec::new());
        for (number, tile) in (first as u64..).zip(run.chunks_mut(rows.len())) {
            for first_term in job.terms.clone().step_by(PANEL) {
                tiles.pack(number, first_term, &mut panel, &mut terms);
                dispatch!(isa, simd => tiles.add_panel(simd, &panel, &terms, &starts, tile));
            }
        }
    });
    exchange(tiled);
    Ok(())
}

impl<'a> Tiles<'a> {
    fn new(job: &'a Job) -> Self {
        let (mut batches, mut own) = (Vec::new(), [Vec::new(), Vec::new()]);
        for axis in 0..job.kept {
            match job.words.each_ref().map(|words| words.layout().strides[axis] == 0) {
                [_, true] => own[0].push(axis),
                [true, _] => own[1].push(axis),
                _ => batches.push(axis),
            }
        }
        let count = |axes: &[usize]| axes.iter().map(|&it| job.words[0].shape()[it]).product();
        let counts: [u64; 2] = own.each_ref().map(|axes| count(axes));
        let wide = usize::from(counts[1] >= counts[0]);
        let [rows, columns] = [1 - wide, wide].map(|side| std::mem::take(&mut own[side]));
        let (row_count, column_count) = (counts[1 - wide], counts[wide]);
        Self { job, wide, batches, columns, column_count, rows, row_count }
    }

    fn per_batch(&self) -> u64 {
        self.column_count.div_ceil(LANES as u64)
    }

    fn row_offsets(&self, layout: &Layout) -> Vec<i64> {
        let rows = walk(layout, self.rows.iter().copied());
        (0..self.row_count).map(|row| rows.offset(row)).collect()
    }

    fn batch_offset(&self, layout: &Layout, tile: u64) -> i64 {
        layout.offset + walk(layout, self.batches.iter().copied()).offset(tile / self.per_batch())
    }

    /// Where each column of a tile starts. The last tile of a batch may have fewer than 16.
    fn column_offsets(&self, layout: &Layout, tile: u64) -> Vec<i64> {
        let batch = self.batch_offset(layout, tile);
        let columns = (tile % self.per_batch() * LANES as u64..self.column_count).take(LANES);
        let along = walk(layout, self.columns.iter().copied());
        columns.map(|column| batch + along.offset(column)).collect()
    }

    /// Packs a tile's terms of the wide factor from `first` on, and lists where the other factor has
    /// them in its first row.
    fn pack(&self, tile: u64, first: u64, panel: &mut Vec<Packed>, terms: &mut Vec<i64>) {
        let [wide, other] = [self.wide, 1 - self.wide].map(|side| &self.job.words[side]);
        let columns = self.column_offsets(wide.layout(), tile);
        let [wide_terms, other_terms] = [wide, other].map(|it| self.job.terms_of(it.layout()));
        let (words, batch) =
            (wide.buffer().as_slice::<Word>(), self.batch_offset(other.layout(), tile));
        panel.clear();
        terms.clear();
        for term in (first..self.job.terms.end).take(PANEL).map(|term| self.job.position(term)) {
            let (mut packed, at) = (Packed::default(), wide_terms.offset(term));
            for (lane, column) in columns.iter().enumerate() {
                let word = words[(column + at) as usize];
                (packed.values[lane], packed.codes[lane]) = (value(word), word as i32 & CODE);
            }
            panel.push(packed);
            terms.push(batch + other_terms.offset(term));
        }
    }

    /// Adds a panel's products to each row of a tile. The other factor has its rows at `starts`.
    #[inline(always)]
    fn add_panel<S: Simd>(
        &self,
        simd: S,
        panel: &[Packed],
        terms: &[i64],
        starts: &[i64],
        tile: &mut [[f32; LANES]],
    ) {
        let (cores, words) = (self.job.cores, self.job.words[1 - self.wide].buffer().as_slice());
        let (size, mut row) = (usize::from(cores.block), [0; PANEL]);
        for (sums, start) in tile.iter_mut().zip(starts) {
            for (word, term) in row.iter_mut().zip(terms) {
                *word = words[(start + term) as usize];
            }
            for (packed, row) in panel.chunks(size).zip(row.chunks(size)) {
                let (mut next, declined) = add_block(simd, cores, sums, packed, row);
                if declined != 0 {
                    self.redo(declined, sums, packed, row, &mut next);
                }
                *sums = next;
            }
        }
    }

    /// Computes the lanes whose bits are set in `declined` by the definition.
    #[cold]
    fn redo(&self, declined: u64, sums: &[f32], packed: &[Packed], row: &[Word], next: &mut [f32]) {
        let mut pairs = Vec::with_capacity(packed.len());
        for lane in (0..LANES).filter(|lane| declined >> lane & 1 != 0) {
            pairs.clear();
            pairs.extend(packed.iter().zip(row).map(|(packed, &word)| {
                let mut pair = [value(word); 2];
                pair[self.wide] = packed.values[lane];
                pair
            }));
            next[lane] = self.job.cores.add_block(sums[lane], &pairs);
        }
    }
}

/// One block of each of 16 sums. Also gives a bit for each lane whose result is not to be used.
#[inline(always)]
fn add_block<S: Simd>(
    simd: S,
    cores: &TensorCore,
    sums: &[f32; LANES],
    packed: &[Packed],
    row: &[Word],
) -> ([f32; LANES], u64) {
    let (zero, is_half) = (i32x16::splat(simd, 0), cores.sum == Float::F16);
    let mut largest = zero;
    for (packed, &word) in packed.iter().zip(row) {
        largest = largest.max(i32x16::from_slice(simd, &packed.codes) + (word as i32 & CODE));
    }
    let sums = f32x16::from_slice(simd, sums);
    let own = ((sums.abs().bitcast::<i32x16<S>>() >> 23) - 127).max(cores.sum.min_exponent());
    let largest = largest - 2 * BIAS;
    let largest = sums.simd_eq(0.0).select(largest, largest.max(own));
    let largest = largest.simd_lt(ONLY_ZEROS).select(zero, largest.max(cores.least_exponent()));
    let mut declined = largest.abs().simd_gt(MAX_EXPONENT);

    let shift = declined.select(zero, largest - i32::from(cores.kept));
    let scale = power_of_two(zero - shift);
    let mut total: i32x16<S> = (sums * scale).to_int();
    for (packed, row) in packed.chunks(GROUP).zip(row.chunks(GROUP)) {
        let mut group = zero;
        for (packed, &word) in packed.iter().zip(row) {
            let products = f32x16::from_slice(simd, &packed.values) * value(word);
            group += (products * scale).to_int::<i32x16<S>>();
        }
        let next = total + group;
        declined |= ((total ^ next) & (group ^ next)).simd_lt(0);
        total = next;
    }

    // A conversion rounds to nearest, so step back where it went away from zero.
    let nearest: f32x16<S> = total.to_float();
    declined |= nearest.abs().simd_ge(-(i32::MIN as f32));
    let (bits, back) = (nearest.bitcast::<i32x16<S>>(), nearest.to_int::<i32x16<S>>());
    let cut = back.abs().simd_gt(total.abs()).select(bits - 1, bits);
    let result = if is_half {
        // With its last bit set if it is inexact, the f32 rounds to f16 as the exact total would.
        let odd = back.simd_eq(total).select(cut, cut | 1).bitcast::<f32x16<S>>();
        let scaled = odd * power_of_two(shift);
        // A sum that rounds to zero is +0, whatever its sign was.
        let rounded = f32x16::from_fn(
            scaled.simd,
            #[inline(always)]
            |lane| round_f16(scaled[lane]),
        ) + 0.0;
        declined |= rounded.abs().simd_gt(65504.0);
        rounded
    } else {
        (cut & (-1 << (23 - cores.fraction))).bitcast::<f32x16<S>>() * power_of_two(shift)
    };
    (result.to_array(), if declined.any_true() { declined.to_bitmask() } else { 0 })
}

#[inline(always)]
fn power_of_two<S: Simd>(exponent: i32x16<S>) -> f32x16<S> {
    ((exponent + 127) << 23).bitcast()
}
