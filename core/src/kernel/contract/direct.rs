//! Sums that read their operands in place, with one axis of the result across the lanes.
//!
//! This suits what has too little reuse to pay for packing: products with a vector, depthwise
//! convolutions and tiny shapes.

use bytemuck::cast_slice_mut;
use fearless_simd::Simd;
use smallvec::{SmallVec, smallvec};

use super::rule::{self, Method, Rule, Word, lanes, load, store};
use crate::kernel::map::walk::{Data, Walk};
use crate::kernel::simd::dispatch;
use crate::kernel::{Context, Isa, parallel};
use crate::tensor::{Buffer, Tensor};

/// The most lanes that are summed together, which is two vectors of the widest kind.
const GROUP: usize = 16;

/// One operand.
pub struct Side<'a> {
    pub view: &'a Tensor,
    /// The axes of the result, but for that of the lanes.
    pub rows: Walk,
    pub terms: Walk,
    /// The distance between neighbouring lanes.
    pub stride: isize,
}

/// Adds `terms` products to each of `sums`, which has rows of `width` lanes.
pub fn run(
    cx: &Context,
    sides: &[Side; 2],
    width: usize,
    terms: u64,
    method: Method,
    sums: &mut Buffer,
) {
    let run = match method {
        Method::F16 => share::<rule::F16>,
        Method::Bf16 => share::<rule::Bf16>,
        Method::F64 => share::<rule::F64>,
        Method::Complex => share::<rule::Complex>,
        Method::I32 => share::<rule::I32>,
        Method::I64 => share::<rule::I64>,
        _ => share::<rule::F32>,
    };
    run(cx, sides, width, terms, sums);
}

fn share<R: Rule>(cx: &Context, sides: &[Side; 2], width: usize, terms: u64, sums: &mut Buffer) {
    let (isa, parts) = (cx.isa, cx.parts(sides[0].view.count() / 2));
    // Memory is read fastest in a few long streams, which run along the lanes or along the terms.
    let depth = if sides.iter().all(|side| side.stride <= 1) && width > 256 { 16 } else { 1024 };
    parallel::split(parts, sums.as_mut_slice(), GROUP, &|group, sums| {
        let len = terms.min(depth) as usize;
        let mut offsets: [SmallVec<[i64; 32]>; 2] = [smallvec![0; len], smallvec![0; len]];
        for first in (0..terms).step_by(len) {
            for (side, offsets) in sides.iter().zip(&mut offsets) {
                offsets.truncate((terms - first).min(depth) as usize);
                side.terms.gather(
                    Data::Positions,
                    side.view.layout().offset,
                    first,
                    cast_slice_mut(offsets),
                );
            }
            add_rows::<R>(isa, sides, [&offsets[0], &offsets[1]], width, group * GROUP, sums);
        }
    });
}

/// Adds the terms at `offsets` to `sums`, the first of which has the number `first`.
fn add_rows<R: Rule>(
    isa: Isa,
    sides: &[Side; 2],
    offsets: [&[i64]; 2],
    width: usize,
    first: usize,
    mut sums: &mut [R::Word],
) {
    let (mut row, mut lane) = (first / width, first % width);
    while !sums.is_empty() {
        let own;
        (own, sums) = sums.split_at_mut(sums.len().min(width - lane));
        let lines = sides.each_ref().map(|side| Line {
            data: side.view.buffer().as_slice(),
            start: side.rows.offset(row as u64) as isize + lane as isize * side.stride,
            stride: side.stride,
        });
        dispatch!(isa, simd => add_row::<_, R>(simd, lines, offsets, own));
        (row, lane) = (row + 1, 0);
    }
}

/// The elements of an operand that lie across the lanes.
#[derive(Clone, Copy)]
struct Line<'a, W> {
    data: &'a [W],
    start: isize,
    stride: isize,
}

impl<W: Word> Line<'_, W> {
    /// Two vectors for the term at `offset`. The lanes from `live` on hold anything.
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, offset: i64, live: usize) -> [S::u8s; 2] {
        let (at, lanes) = ((self.start + offset as isize) as usize, lanes::<S, W>(simd));
        if self.stride == 1
            && let Some(words) = self.data.get(at..at + 2 * lanes)
        {
            return [load(simd, words), load(simd, &words[lanes..])];
        }
        if self.stride == 0 || live == 1 {
            return [self.data[at].splat(simd); 2];
        }
        let word = |lane: usize| {
            self.data[at.wrapping_add_signed(lane.min(live - 1) as isize * self.stride)]
        };
        [
            W::from_fn(simd, word),
            W::from_fn(
                simd,
                #[inline(always)]
                |lane| word(lanes + lane),
            ),
        ]
    }
}

#[inline(always)]
fn add_row<S: Simd, R: Rule>(
    simd: S,
    mut lines: [Line<R::Word>; 2],
    offsets: [&[i64]; 2],
    sums: &mut [R::Word],
) {
    let lanes = lanes::<S, R::Word>(simd);
    for sums in sums.chunks_mut(2 * lanes) {
        let (live, mut spare) = (sums.len(), [bytemuck::Zeroable::zeroed(); GROUP]);
        let words = if live == 2 * lanes {
            &mut *sums
        } else {
            spare[..live].copy_from_slice(sums);
            &mut spare
        };
        let (mut low, mut high) = (load(simd, words), load(simd, &words[lanes..]));
        for (&left, &right) in offsets[0].iter().zip(offsets[1]) {
            let (a, b) = (lines[0].read(simd, left, live), lines[1].read(simd, right, live));
            (low, high) = (R::step(simd, low, a[0], b[0]), R::step(simd, high, a[1], b[1]));
        }
        store::<S, _>(low, words);
        store::<S, _>(high, &mut words[lanes..]);
        if live < 2 * lanes {
            sums.copy_from_slice(&spare[..live]);
        }
        for line in &mut lines {
            line.start = line.start.wrapping_add(line.stride.wrapping_mul(live as isize));
        }
    }
}
