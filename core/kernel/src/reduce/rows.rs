//! Reductions along the last axes, whose terms are contiguous: sums of f32 or f64, minima and maxima.
//!
//! A sum keeps its order, so each row needs a lane of its own, and the terms are transposed in
//! registers. The order of a minimum does not matter, so its vectors lie along the row. Terms that
//! must be computed are first made in row-major order, a few rows at a time.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Simd, prelude::*};
use ulpwise_num::Elem;

use super::ReduceJob;
use super::fold::{Fold, MIN_FOLDED_BYTES};
use crate::Isa;
use crate::map::code::{Code, Feed, Scratch};
use crate::map::walk::Walk;
use crate::map::{Part, Reader, Tiles};
use crate::simd::{Word, dispatch};
use crate::summand::Summand;
use crate::turn::{FOLDED, fold_lines, folded};

/// The fewest terms in a row, and the most that are computed at a time.
pub const MIN_STEPS: u64 = 32;
const MAX_COMPUTED: u64 = 2048;
/// Short rows are computed until they have about this many terms in all.
const BATCH: usize = 4096;

/// Whether each output's terms are a row of the inputs, or the same all along one.
fn has_rows(code: &Code, job: &ReduceJob) -> bool {
    let is_long = |axis: &&usize| job.shape[**axis] != 1;
    let is_trailing = job.kept.iter().rfind(is_long) < job.reduced.iter().find(is_long);
    let runs_along = |feed: &Feed| {
        let (_, layout) = feed.view(job.inputs, 1, job.shape);
        let walk = Walk::new(&layout, job.shape, job.reduced.iter().copied());
        walk.run == job.steps() && (walk.stride == 1 || walk.stride == 0 && !code.is_copy)
    };
    is_trailing && code.feeds.iter().all(runs_along)
}

/// Computes `part` by a fold whose order does not matter, a row at a time. `code` gives the terms.
/// Returns false if the caller should use another method.
pub fn fold(code: &Code, fold: &Fold, job: &ReduceJob, part: &mut Part) -> bool {
    let (Some(take_rows), width) = (&fold.take_rows, fold.width) else { return false };
    // Only a row that lies in memory needs no room of its own.
    let is_in_place = code.is_copy && matches!(code.feeds[0], Feed::Input(_));
    let most = if is_in_place { u64::MAX } else { MAX_COMPUTED };
    if !((MIN_FOLDED_BYTES / width) as u64..=most).contains(&job.steps()) || !has_rows(code, job) {
        return false;
    }
    let steps = job.steps() as usize;
    let batch = (BATCH / steps).max(1);
    let room = if code.is_copy { 0 } else { batch * steps };
    let mut init = Reader::of(code.isa, &job.init[0], &job.result_shape, batch);
    let mut tiles = Tiles::new(code, job.inputs, 1, job.shape, room);
    let [mut scratch, mut totals] = [room, batch].map(|lanes| Scratch::new(lanes * width));
    let mut copied = code.is_copy.then(|| {
        let (data, layout) = code.feeds[0].view(job.inputs, 1, job.shape);
        Reader::new(code.isa, data, &layout, job.shape, batch * steps)
    });
    for first in part.positions.clone().step_by(batch) {
        let rows = batch.min((part.positions.end - first) as usize);
        let (start, totals) = (first * steps as u64, &mut totals.bytes_mut()[..rows * width]);
        let terms = match &mut copied {
            Some(reader) => reader.read(start, rows * steps),
            None => {
                let terms = &mut scratch.bytes_mut()[..rows * steps * width];
                if !tiles.fill(start, width, terms) {
                    part.leave(first, rows);
                    continue;
                }
                terms
            }
        };
        fold.begin(init.read(first, rows), totals);
        take_rows(totals, terms, Default::default());
        fold.finish(totals, part.outputs(first, rows)[0]);
    }
    true
}

/// Computes `part` by sums, where `code` gives the terms as lanes of `elem`. Returns false if the
/// caller should use another method.
pub fn add(code: &Code, elem: Elem, job: &ReduceJob, part: &mut Part) -> bool {
    let outputs = part.positions.end - part.positions.start;
    if job.steps() < MIN_STEPS || outputs < 4 || !has_rows(code, job) {
        return false;
    }
    match elem {
        Elem::F32 => sum::<f32>(code, job, part),
        Elem::F64 => sum::<f64>(code, job, part),
        _ => return false,
    }
    true
}

trait Term: Summand {
    type Word: Word;

    fn add<S: Simd>(a: S::u8s, b: S::u8s) -> S::u8s;
}

macro_rules! terms {
    ($($float:ty: $word:ty, $vector:ident;)*) => {$(
        impl Term for $float {
            type Word = $word;

            #[inline(always)]
            fn add<S: Simd>(a: S::u8s, b: S::u8s) -> S::u8s {
                (S::$vector::from_bytes(a) + S::$vector::from_bytes(b)).to_bytes()
            }
        }
    )*};
}
terms! {
    f32: u32, f32s;
    f64: u64, f64s;
}

fn sum<T: Term>(code: &Code, job: &ReduceJob, part: &mut Part) {
    let (isa, steps) = (code.isa, job.steps());
    let group = dispatch!(isa, simd => folded::<_, T>(simd));
    let mut init = Reader::of(isa, &job.init[0], &job.result_shape, group);
    // The offset of each row of the one input, unless the terms are computed.
    let in_place = code.is_copy.then(|| {
        let (data, layout) = code.feeds[0].view(job.inputs, 1, job.shape);
        (data, layout.offset, Walk::new(&layout, job.shape, job.kept.iter().copied()))
    });
    let len = if code.is_copy { steps } else { steps.min(MAX_COMPUTED) } as usize;
    let batch = group * (BATCH / (group * len)).max(1);
    let room = if code.is_copy { 0 } else { batch * len };
    // The whole rows whose terms are in the scratch memory.
    let mut made = 0..0;
    let mut tiles = Tiles::new(code, job.inputs, 1, job.shape, room);
    let mut scratch = Scratch::new(room * size_of::<T>());
    for first in part.positions.clone().step_by(group) {
        let rows = group.min((part.positions.end - first) as usize);
        let mut sums = [T::zeroed(); FOLDED];
        sums[..rows].copy_from_slice(cast_slice(init.read(first, rows)));
        let passed = (0..steps).step_by(len).all(|step| {
            let count = len.min((steps - step) as usize);
            let size = count * size_of::<T>();
            let bytes = scratch.bytes_mut();
            if in_place.is_none() && (count as u64) < steps {
                let mut pieces = bytes[..rows * size].chunks_mut(size).zip(first..);
                if !pieces.all(|(out, row)| tiles.fill(row * steps + step, size_of::<T>(), out)) {
                    return false;
                }
            } else if in_place.is_none() && !made.contains(&first) {
                // Whole rows follow one another, and so are one run of positions.
                let end = part.positions.end.min(first + batch as u64);
                let out = &mut bytes[..(end - first) as usize * size];
                made = 0..0;
                if !tiles.fill(first * steps, size_of::<T>(), out) {
                    return false;
                }
                made = first..end;
            }
            let skipped = if made.is_empty() { 0 } else { (first - made.start) as usize };
            // The lanes past the last row repeat it.
            let lines = std::array::from_fn(|lane| {
                let row = lane.min(rows - 1);
                cast_slice(match &in_place {
                    Some((data, base, kept)) => {
                        let start = base + kept.offset(first + row as u64);
                        data.slice(start, count).expect("a sum of floats reads no index")
                    }
                    None => &scratch.bytes()[(skipped + row) * size..][..size],
                })
            });
            add_lines::<T>(isa, &lines, &mut sums, rows);
            true
        });
        if !passed {
            part.leave(first, rows);
            continue;
        }
        let mut outputs = part.outputs(first, rows);
        cast_slice_mut(outputs[0]).copy_from_slice(&sums.map(T::stored)[..rows]);
    }
}

#[inline(never)]
fn add_lines<T: Term>(isa: Isa, lines: &[&[T::Word]; FOLDED], sums: &mut [T; FOLDED], live: usize) {
    #[inline(always)]
    fn run<S: Simd, T: Term>(
        simd: S,
        lines: &[&[T::Word]; FOLDED],
        sums: (&mut [T::Word; FOLDED], usize),
    ) {
        fold_lines(
            simd,
            [lines],
            lines[0],
            sums,
            #[inline(always)]
            |total, _, [column]| T::add::<S>(total, column),
        );
    }
    dispatch!(isa, simd => run::<_, T>(simd, lines, (bytemuck::cast_mut(sums), live)));
}
