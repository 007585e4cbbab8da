//! Sums whose terms are contiguous in both operands, as in a matrix times a vector.
//!
//! Adding across the lanes of a vector would change the order of a sum. So for N lanes, this
//! computes N consecutive products for each of N sums, and transposes that square in registers.
//! Each sum then has its own lane, and adds its products in order.

use fearless_simd::Simd;
use ulpwise_tensor::Buffer;

use super::direct::Side;
use super::rule::{self, Method, MultiplyAdd, Word, lanes, load, store};
use crate::map::walk::Data;
use crate::simd::{MAX_LANES, dispatch_wide, transpose};
use crate::{Context, Isa, parallel};

/// A step that can be split in two with the same result: `product = ZERO + a * b`, and then
/// `sum + product * ONE`.
trait Separable: MultiplyAdd {
    const ZERO: Self::Word;
    const ONE: Self::Word;
}

macro_rules! separable {
    ($($rule:ident: $zero:expr, $one:expr;)*) => {$(
        impl Separable for rule::$rule {
            const ZERO: Self::Word = $zero;
            const ONE: Self::Word = $one;
        }
    )*};
}
separable! {
    F32: (-0f32).to_bits(), 1f32.to_bits();
    F16: (-0f32).to_bits(), 1f32.to_bits();
    Bf16: (-0f32).to_bits(), 1f32.to_bits();
    F64: (-0f64).to_bits(), 1f64.to_bits();
    I32: 0, 1;
}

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

fn run<R: Separable>(cx: &Context, sides: &[Side; 2], terms: usize, sums: &mut Buffer) {
    let (isa, parts) = (cx.isa, cx.parts(sides[0].view.count() / 2));
    parallel::split(parts, sums.as_mut_slice(), MAX_LANES, &|group, sums: &mut [R::Word]| {
        // With only a few sums, the latency of the additions sets the pace, and wider vectors would
        // only add work.
        let isa = if sums.len() <= 4 { Isa::Portable } else { isa };
        let width = dispatch_wide!(isa, simd => lanes::<_, R::Word>(simd));
        for (first, sums) in (group * MAX_LANES..).step_by(width).zip(sums.chunks_mut(width)) {
            let lines = sides.each_ref().map(|side| {
                let mut starts = [side.view.layout().offset; MAX_LANES];
                let own = bytemuck::cast_slice_mut(&mut starts[..sums.len()]);
                side.rows.gather(Data::Positions, side.view.layout().offset, first as u64, own);
                starts.map(|start| &side.view.buffer().as_slice()[start as usize..])
            });
            let mut totals = [R::ZERO; MAX_LANES];
            totals[..sums.len()].copy_from_slice(sums);
            dispatch_wide!(isa, simd => add_lines::<_, R>(simd, &lines, terms, &mut totals));
            sums.copy_from_slice(&totals[..sums.len()]);
        }
    });
}

#[inline(always)]
fn add_lines<S: Simd, R: Separable>(
    simd: S,
    lines: &[[&[R::Word]; MAX_LANES]; 2],
    terms: usize,
    totals: &mut [R::Word; MAX_LANES],
) {
    let (lanes, zero, one) = (lanes::<S, R::Word>(simd), R::ZERO.splat(simd), R::ONE.splat(simd));
    let (mut total, mut lines) = (load(simd, totals), *lines);
    // Slicing each line to a known length lets the compiler drop the bounds checks below.
    for side in &mut lines {
        for line in &mut side[..lanes] {
            *line = &line[..terms];
        }
    }
    let mut at = 0;
    while at + lanes <= terms {
        let mut square = [zero; MAX_LANES];
        for lane in 0..lanes {
            let (a, b) = (&lines[0][lane][at..at + lanes], &lines[1][lane][at..at + lanes]);
            square[lane] = R::step(simd, zero, load(simd, a), load(simd, b));
        }
        transpose::<S, R::Word>(simd, &mut square);
        for &products in &square[..lanes] {
            total = R::step(simd, total, products, one);
        }
        at += lanes;
    }
    while at < terms {
        let a = R::Word::from_fn(simd, |lane| lines[0][lane][at]);
        total = R::step(simd, total, a, R::Word::from_fn(simd, |lane| lines[1][lane][at]));
        at += 1;
    }
    store::<S, _>(total, totals);
}
