//! Sums whose terms are contiguous in both operands, as in a matrix times a vector.
//!
//! Adding across the lanes of a vector would change the order of a sum. So the terms of several sums
//! are transposed in registers, and each sum then has a lane of its own.

use fearless_simd::Simd;
use ulpwise_tensor::Buffer;

use super::direct::Side;
use super::rule::{self, Method, MultiplyAdd, Word, lanes, load, store};
use crate::map::walk::Data;
use crate::simd::dispatch;
use crate::turn::{FOLDED, fold_lines, folded};
use crate::{Context, Isa, parallel};

/// Adds the given number of products to each sum. [`Side::rows`] covers all of the result's axes.
pub type SumLoop = fn(&Context, &[Side; 2], usize, &mut Buffer);

pub fn code(method: Method) -> Option<SumLoop> {
    Some(match method {
        Method::F32 | Method::Fused => run::<rule::F32>,
        Method::F16 => run::<rule::F16>,
        Method::Bf16 => run::<rule::Bf16>,
        Method::F64 => run::<rule::F64>,
        Method::I32 => run::<rule::I32>,
        _ => return None,
    })
}

fn run<R: MultiplyAdd>(cx: &Context, sides: &[Side; 2], terms: usize, sums: &mut Buffer) {
    let (isa, parts) = (cx.isa, cx.parts(sides[0].view.count() / 2));
    let data = sides.each_ref().map(|side| side.view.buffer().as_slice::<R::Word>());
    parallel::split(parts, sums.as_mut_slice(), FOLDED, &|group, sums: &mut [R::Word]| {
        // With only a few sums, the latency of the additions sets the pace, and wider vectors would
        // only add work.
        let isa = if sums.len() <= 4 { Isa::Portable } else { isa };
        let width = dispatch!(isa, simd => folded::<_, R::Word>(simd));
        for (first, sums) in (group * FOLDED..).step_by(width).zip(sums.chunks_mut(width)) {
            let mut lines: [[&[R::Word]; FOLDED]; 2] = [[&[]; FOLDED]; 2];
            let mut is_shared = [false; 2];
            for (number, side) in sides.iter().enumerate() {
                let (base, mut starts) = (side.view.layout().offset, [0i64; FOLDED]);
                let starts = &mut starts[..sums.len()];
                side.rows.gather(
                    Data::Positions,
                    base,
                    first as u64,
                    bytemuck::cast_slice_mut(starts),
                );
                is_shared[number] = starts.iter().all(|&start| start == starts[0]);
                // The lanes past the last sum repeat it.
                for (lane, line) in lines[number].iter_mut().enumerate() {
                    *line = &data[number][starts[lane.min(sums.len() - 1)] as usize..][..terms];
                }
            }
            let mut totals = [sums[0]; FOLDED];
            totals[..sums.len()].copy_from_slice(sums);
            // Every product is commutative, so it does not matter which operand is on the left.
            match is_shared.iter().position(|&is_shared| is_shared) {
                Some(shared) => {
                    let (vector, lines) = (lines[shared][0], &lines[1 - shared]);
                    dispatch!(isa, simd => times_vector::<_, R>(simd, lines, vector, (&mut totals, sums.len())));
                }
                None => {
                    dispatch!(isa, simd => times_lines::<_, R>(simd, &lines, (&mut totals, sums.len())))
                }
            }
            dispatch!(isa, simd => finish::<_, R>(simd, &mut totals));
            sums.copy_from_slice(&totals[..sums.len()]);
        }
    });
}

#[inline(always)]
fn finish<S: Simd, R: MultiplyAdd>(simd: S, totals: &mut [R::Word; FOLDED]) {
    for totals in totals.chunks_exact_mut(lanes::<S, R::Word>(simd)) {
        store::<S, _>(R::stored::<S>(load(simd, totals)), totals);
    }
}

#[inline(always)]
fn times_vector<S: Simd, R: MultiplyAdd>(
    simd: S,
    lines: &[&[R::Word]; FOLDED],
    vector: &[R::Word],
    totals: (&mut [R::Word; FOLDED], usize),
) {
    fold_lines(
        simd,
        [lines],
        vector,
        totals,
        #[inline(always)]
        |total, factor, [column]| R::step(simd, total, column, factor.splat(simd)),
    );
}

#[inline(always)]
fn times_lines<S: Simd, R: MultiplyAdd>(
    simd: S,
    lines: &[[&[R::Word]; FOLDED]; 2],
    totals: (&mut [R::Word; FOLDED], usize),
) {
    fold_lines(
        simd,
        lines.each_ref(),
        lines[0][0],
        totals,
        #[inline(always)]
        |total, _, [a, b]| R::step(simd, total, a, b),
    );
}
