//! Sums that read their operands in place, with one axis of the result across the lanes.
//!
//! This suits what has too little reuse to pay for packing: products with a vector, depthwise
//! convolutions and tiny shapes.

use bytemuck::cast_slice_mut;
use fearless_simd::Simd;
use smallvec::{SmallVec, smallvec};
use ulpwise_tensor::{Buffer, Tensor};

use super::rule::{self, Method, MultiplyAdd, Word, lanes, load, store};
use crate::map::walk::{Data, Walk};
use crate::simd::{dispatch_wide, has_fma};
use crate::{Context, Isa, parallel};

/// The most lanes that are summed together: four of the widest vectors.
const GROUP: usize = 64;
/// How many rows have their start positions computed at a time.
const ROWS: usize = 256;

/// One operand.
pub struct Side<'a> {
    pub view: &'a Tensor,
    /// The axes of the result, except the one that runs across the lanes.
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

fn share<R: MultiplyAdd>(
    cx: &Context,
    sides: &[Side; 2],
    width: usize,
    terms: u64,
    sums: &mut Buffer,
) {
    let (isa, parts) = (cx.isa, cx.parts(sides[0].view.count() / 2));
    // Memory is read fastest in a few long streams. Few terms at a time makes the streams run along
    // the lanes, and many makes them run along the terms.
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
fn add_rows<R: MultiplyAdd>(
    isa: Isa,
    sides: &[Side; 2],
    offsets: [&[i64]; 2],
    width: usize,
    first: usize,
    mut sums: &mut [R::Word],
) {
    let (mut row, mut lane, mut starts) = (first / width, first % width, [[0i64; ROWS]; 2]);
    let data = sides.each_ref().map(|side| side.view.buffer().as_slice());
    let mut spare = [[bytemuck::Zeroable::zeroed(); GROUP]; 3];
    // The operand that runs across the lanes, if the other is the same in all of them.
    let across = (0..2).find(|&side| (sides[side].stride, sides[1 - side].stride) == (1, 0));
    let has_eights = across.is_some_and(|across| sides[across].rows.run.is_multiple_of(8));
    while !sums.is_empty() {
        let rows = (lane + sums.len()).div_ceil(width).min(ROWS);
        for (side, starts) in sides.iter().zip(&mut starts) {
            side.rows.gather(Data::Positions, 0, row as u64, cast_slice_mut(&mut starts[..rows]));
        }
        let mut at = 0;
        dispatch_wide!(isa, width * size_of::<R::Word>() > 32, simd => while at < rows {
            if let (Some(across), 0) = (across, lane) {
                let line = |side: usize| ShortRows { data: data[side], offsets: offsets[side], starts: &starts[side][at..rows] };
                let (repeated, across) = (line(1 - across), line(across));
                let done = match width.div_ceil(lanes::<_, R::Word>(simd)) {
                    1 if has_fma(simd) && has_eights => add_short_rows::<_, R, 1, 8>(simd, repeated, across, width, sums),
                    1 => add_short_rows::<_, R, 1, 4>(simd, repeated, across, width, sums),
                    2 => add_short_rows::<_, R, 2, 4>(simd, repeated, across, width, sums),
                    _ => 0,
                };
                (at, sums) = (at + done, &mut std::mem::take(&mut sums)[done * width..]);
                if at == rows {
                    break;
                }
            }
            let (left, right) = (starts[0][at], starts[1][at]);
            at += 1;
            let (whole, own) = (std::mem::take(&mut sums), width - lane);
            let (own, rest) = whole.split_at_mut(own.min(whole.len()));
            let line = |side: usize| {
                let stride = sides[side].stride;
                let start = [left, right][side] as isize + lane as isize * stride;
                Line { data: data[side], offsets: offsets[side], start, stride }
            };
            let (mut lines, group) = ([line(0), line(1)], 4 * lanes::<_, R::Word>(simd));
            let (many, few) = own.split_at_mut(own.len() / group * group);
            add_row::<_, R, 4>(simd, &mut lines, many, &mut spare);
            add_row::<_, R, 2>(simd, &mut lines, few, &mut spare);
            (sums, lane) = (rest, 0);
        });
        row += rows;
    }
}

/// Where an operand has its terms for each of some rows.
#[derive(Clone, Copy)]
struct ShortRows<'a, W> {
    data: &'a [W],
    offsets: &'a [i64],
    starts: &'a [i64],
}

/// Sums rows of `width` lanes that fit in `N` vectors, as in a batch of small matrix products.
/// It works on `TOGETHER` rows at once, to hide the latency of each addition.
/// Returns how many it has done: it stops where a whole vector would leave `sums` or the operand.
/// Every product is commutative, so it does not matter which operand is on the left.
#[inline(always)]
fn add_short_rows<S: Simd, R: MultiplyAdd, const N: usize, const TOGETHER: usize>(
    simd: S,
    repeated: ShortRows<R::Word>,
    across: ShortRows<R::Word>,
    width: usize,
    sums: &mut [R::Word],
) -> usize {
    let (lanes, mut done) = (lanes::<S, R::Word>(simd), 0);
    let (terms, is_run) = (across.offsets.len(), repeated.offsets.is_sorted_by(|a, b| a + 1 == *b));
    let groups = repeated.starts.as_chunks::<TOGETHER>().0.iter();
    for (left, right) in groups.zip(across.starts.as_chunks::<TOGETHER>().0) {
        let Some(sums) = sums.get_mut(done * width..(done + TOGETHER) * width + N * lanes) else {
            break;
        };
        // The last row's vectors may reach into what follows it, which is put back afterwards.
        let mut totals = [load_all::<S, _, N>(simd, sums); TOGETHER];
        let following: [S::u8s; N] = load_all(simd, &sums[TOGETHER * width..]);
        for row in 1..TOGETHER {
            totals[row] = load_all(simd, &sums[row * width..]);
        }
        let vectors = |position: i64| {
            let start = position as usize;
            across.data.get(start..start.wrapping_add(N * lanes))
        };
        if is_run && right.iter().all(|&start| start == right[0]) {
            // The rows belong to one matrix, so they share each row of the other.
            let mut rows: [&[R::Word]; TOGETHER] = [&[]; TOGETHER];
            for row in 0..TOGETHER {
                rows[row] = &repeated.data[(left[row] + repeated.offsets[0]) as usize..][..terms];
            }
            for (term, &j) in across.offsets.iter().enumerate() {
                let Some(words) = vectors(right[0] + j) else { return done };
                for row in 0..TOGETHER {
                    add_term::<S, R, N>(simd, &mut totals[row], rows[row][term], words);
                }
            }
        } else {
            for (&i, &j) in repeated.offsets.iter().zip(across.offsets) {
                for row in 0..TOGETHER {
                    let Some(words) = vectors(right[row] + j) else { return done };
                    let factor = repeated.data[(left[row] + i) as usize];
                    add_term::<S, R, N>(simd, &mut totals[row], factor, words);
                }
            }
        }
        for row in 0..TOGETHER {
            for at in 0..N {
                store::<S, _>(
                    R::stored::<S>(totals[row][at]),
                    &mut sums[row * width + at * lanes..],
                );
            }
        }
        for at in 0..N {
            store::<S, _>(following[at], &mut sums[TOGETHER * width + at * lanes..]);
        }
        done += TOGETHER;
    }
    done
}

#[inline(always)]
fn add_term<S: Simd, R: MultiplyAdd, const N: usize>(
    simd: S,
    totals: &mut [S::u8s; N],
    factor: R::Word,
    words: &[R::Word],
) {
    let (a, b): (_, [S::u8s; N]) = (factor.splat(simd), load_all(simd, words));
    for at in 0..N {
        totals[at] = R::step(simd, totals[at], a, b[at]);
    }
}

/// The elements of an operand that lie across the lanes, at the offset of each term.
#[derive(Clone, Copy)]
struct Line<'a, W> {
    data: &'a [W],
    offsets: &'a [i64],
    start: isize,
    stride: isize,
}

impl<W: Word> Line<'_, W> {
    /// Loads `N` vectors for the term at `offset`. The lanes from `live` on hold arbitrary values.
    #[inline(always)]
    fn read<S: Simd, const N: usize>(
        &self,
        simd: S,
        offset: i64,
        live: usize,
        spare: &mut [W; GROUP],
    ) -> [S::u8s; N] {
        let at = (self.start + offset as isize) as usize;
        if self.stride == 1
            && let Some(words) = self.data.get(at..at + N * lanes::<S, W>(simd))
        {
            return load_all(simd, words);
        }
        if self.stride == 0 || live == 1 {
            return [self.data[at].splat(simd); N];
        }
        for (lane, word) in (0..).zip(&mut spare[..live]) {
            *word = self.data[at.wrapping_add_signed(lane * self.stride)];
        }
        load_all(simd, spare)
    }
}

#[inline(always)]
fn load_all<S: Simd, W: Word, const N: usize>(simd: S, words: &[W]) -> [S::u8s; N] {
    let mut vectors = [load(simd, words); N];
    for (at, vector) in vectors.iter_mut().enumerate() {
        *vector = load(simd, &words[at * lanes::<S, W>(simd)..]);
    }
    vectors
}

/// Sums `N` vectors at a time, and moves the lines on past them.
#[inline(always)]
fn add_row<S: Simd, R: MultiplyAdd, const N: usize>(
    simd: S,
    lines: &mut [Line<R::Word>; 2],
    sums: &mut [R::Word],
    [last, left, right]: &mut [[R::Word; GROUP]; 3],
) {
    let lanes = lanes::<S, R::Word>(simd);
    for sums in sums.chunks_mut(N * lanes) {
        let live = sums.len();
        let words = if live == N * lanes {
            &mut *sums
        } else {
            last[..live].copy_from_slice(sums);
            &mut *last
        };
        let mut totals: [S::u8s; N] = load_all(simd, words);
        for (&a, &b) in lines[0].offsets.iter().zip(lines[1].offsets) {
            let a: [S::u8s; N] = lines[0].read(simd, a, live, left);
            let b: [S::u8s; N] = lines[1].read(simd, b, live, right);
            for at in 0..N {
                totals[at] = R::step(simd, totals[at], a[at], b[at]);
            }
        }
        for (at, &total) in totals.iter().enumerate() {
            store::<S, _>(R::stored::<S>(total), &mut words[at * lanes..]);
        }
        if live < N * lanes {
            sums.copy_from_slice(&last[..live]);
        }
        for line in &mut *lines {
            line.start = line.start.wrapping_add(line.stride.wrapping_mul(live as isize));
        }
    }
}
