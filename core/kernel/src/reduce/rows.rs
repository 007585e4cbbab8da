//! Sums of f32 or f64 along the last axes, whose terms are contiguous.
//!
//! Each row keeps its order, so it needs a lane of its own. A square of terms from as many rows as
//! a vector has lanes is transposed in registers, and its columns are added one after another.
//! Terms that must be computed are first made in row-major order, a few rows at a time.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Simd, prelude::*};
use ulpwise_num::Elem;

use super::ReduceJob;
use crate::Isa;
use crate::map::code::{Code, Scratch};
use crate::map::walk::Walk;
use crate::map::{Part, Reader, Tiles};
use crate::simd::{MAX_LANES, Word, dispatch_wide, lanes, load, store, transpose};
use crate::summand::Summand;

/// The fewest terms in a row, and the most that are computed at a time.
pub const MIN_STEPS: u64 = 32;
const MAX_COMPUTED: u64 = 2048;
/// Short rows are computed until they have about this many terms in all.
const BATCH: usize = 4096;

/// Computes `part`, where `code` gives the terms as lanes of `elem`. Returns false if the caller
/// should use another method.
pub fn run(code: &Code, elem: Elem, job: &ReduceJob, part: &mut Part) -> bool {
    let is_long = |axis: &&usize| job.shape[**axis] != 1;
    let is_trailing = job.kept.iter().rfind(is_long) < job.reduced.iter().find(is_long);
    let runs_along = |feed: &crate::map::code::Feed| {
        let (_, layout) = feed.view(job.inputs, 1, job.shape);
        let walk = Walk::new(&layout, job.shape, job.reduced.iter().copied());
        walk.run == job.steps() && (walk.stride == 1 || walk.stride == 0 && !code.is_copy)
    };
    let outputs = part.positions.end - part.positions.start;
    if !is_trailing || job.steps() < MIN_STEPS || outputs < 4 || !code.feeds.iter().all(runs_along)
    {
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
    let group = dispatch_wide!(isa, simd => lanes::<_, T>(simd));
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
        let mut sums = [T::zeroed(); MAX_LANES];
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
            add_lines(isa, &lines, &mut sums);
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
fn add_lines<T: Term>(isa: Isa, lines: &[&[T]; MAX_LANES], sums: &mut [T; MAX_LANES]) {
    let terms = lines[0].len();
    dispatch_wide!(isa, simd => {
        let (lanes, mut lines) = (lanes::<_, T>(simd), *lines);
        // Slicing each line to a known length lets the compiler drop the bounds checks below.
        for line in &mut lines[..lanes] {
            *line = &line[..terms];
        }
        let mut total = load::<_, T::Word>(simd, cast_slice(sums));
        let mut at = 0;
        while at + lanes <= terms {
            total = add_square::<_, T>(simd, total, &lines, at);
            at += lanes;
        }
        store_with(simd, total, sums);
        for (sum, line) in sums.iter_mut().zip(&lines[..lanes]) {
            *sum = line[at..].iter().fold(*sum, |sum, &term| sum.plus(term));
        }
    });
}

#[inline(always)]
fn store_with<S: Simd, T: Term>(_: S, total: S::u8s, sums: &mut [T]) {
    store::<S, T::Word>(total, cast_slice_mut(sums));
}

#[inline(always)]
fn add_square<S: Simd, T: Term>(
    simd: S,
    mut total: S::u8s,
    lines: &[&[T]; MAX_LANES],
    at: usize,
) -> S::u8s {
    let (lanes, mut square) = (lanes::<S, T>(simd), [total; MAX_LANES]);
    for lane in 0..lanes {
        square[lane] = load::<S, T::Word>(simd, cast_slice(&lines[lane][at..at + lanes]));
    }
    transpose::<S, T::Word>(simd, &mut square);
    for &column in &square[..lanes] {
        total = T::add::<S>(total, column);
    }
    total
}
