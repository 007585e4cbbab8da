//! Stockham's self-sorting passes. Neighbouring columns are the lanes of a vector.

use fearless_simd::Simd;
use fearless_simd::prelude::*;
use ulpwise_tensor::Buffer;

use super::{Complex, allocate, root, turn};
use crate::simd::dispatch_wide;
use crate::{Context, Fault, Isa};

/// The greatest prime factor that gets a pass of its own.
const MAX_RADIX: usize = 31;

/// The small factors of `length`, and what is left of it.
pub fn radices(mut length: u64) -> (Vec<usize>, u64) {
    let mut radices = Vec::new();
    for radix in [4].into_iter().chain(2..=MAX_RADIX) {
        while length.is_multiple_of(radix as u64) {
            radices.push(radix);
            length /= radix as u64;
        }
    }
    (radices, length)
}

/// The forward transform of each column of a row-major matrix.
pub struct Stockham {
    isa: Isa,
    radices: Vec<usize>,
    roots: Buffer,
    /// The twiddle factors of [`first_pass`] in three parts, if that is used.
    first: Buffer,
}

impl Stockham {
    /// `length` must have only small factors.
    pub fn new(cx: &mut Context, length: u64, columns: usize) -> Result<Self, Fault> {
        let mut buffer = allocate(cx, length)?;
        let roots = buffer.as_mut_slice::<Complex>();
        let quarter = if length.is_multiple_of(4) { roots.len() / 4 } else { roots.len() };
        for at in 0..roots.len() {
            roots[at] =
                if at < quarter { root(at as u64, length) } else { turn(roots[at - quarter]) };
        }
        let has_first = columns == 1 && length >= 64 && length.is_multiple_of(16);
        let mut first = allocate(cx, if has_first { 3 * length / 4 } else { 0 })?;
        for (at, slot) in first.as_mut_slice().iter_mut().enumerate() {
            *slot = roots[(at / quarter + 1) * (at % quarter)];
        }
        Ok(Self { isa: cx.isa, radices: radices(length).0, roots: buffer, first })
    }

    /// Whether [`Self::run`] leaves its result in the spare memory.
    pub fn ends_in_spare(&self) -> bool {
        self.radices.len() % 2 == 1
    }

    /// Each pass goes from one of the two slices, which have the same length, to the other.
    pub fn run(&self, data: &mut [Complex], spare: &mut [Complex]) {
        let roots = self.roots.as_slice::<Complex>();
        let (mut source, mut dest, mut length) = (data, spare, roots.len());
        for &radix in &self.radices {
            let (pass, columns) = (Pass { roots, radix, length }, source.len() / length);
            // The widest vectors into which the columns divide.
            let isa = if columns.is_multiple_of(2) { self.isa } else { Isa::Portable };
            if columns == 1 && !self.first.bytes().is_empty() {
                let twiddles = self.first.as_slice();
                dispatch_wide!(self.isa, simd => first_pass(simd, twiddles, source, dest));
                (source, dest, length) = (dest, source, length / radix);
                continue;
            }
            dispatch_wide!(isa, columns.is_multiple_of(4), simd => match radix {
                2 => pass.run::<_, 2>(simd, source, dest),
                3 => pass.run::<_, 3>(simd, source, dest),
                4 => pass.run::<_, 4>(simd, source, dest),
                5 => pass.run::<_, 5>(simd, source, dest),
                _ => pass.run::<_, MAX_RADIX>(simd, source, dest),
            });
            (source, dest, length) = (dest, source, length / radix);
        }
    }
}

/// One step that splits transforms of `length` points into `radix` times as many shorter ones.
struct Pass<'a> {
    roots: &'a [Complex],
    radix: usize,
    length: usize,
}

impl Pass<'_> {
    /// `N` is the radix, or `MAX_RADIX` for the general case that reads it from `self`.
    #[inline(always)]
    fn run<S: Simd, const N: usize>(&self, simd: S, source: &[Complex], dest: &mut [Complex]) {
        let (source, dest) = (source.as_flattened(), dest.as_flattened_mut());
        let (radix, lanes) = (if N < MAX_RADIX { N } else { self.radix }, S::f64s::LEN);
        let (columns, part) = (source.len() / self.length, source.len() / radix);
        let signs = S::f64s::from_fn(simd, |lane| if lane % 2 == 0 { 1.0 } else { -1.0 });
        let (mut small_roots, spacing) = ([[0.0; 2]; N], self.roots.len() / self.length);
        for (power, root) in small_roots[..radix].iter_mut().enumerate() {
            *root = self.roots[power * (self.roots.len() / radix)];
        }
        let mut twiddles = [[signs; 2]; N];
        for (row, mut dest) in dest.chunks_exact_mut(radix * columns).enumerate() {
            // Lines of one known length leave no bounds to check in the loop over the columns.
            let mut sources: [&[f64]; N] = [&[]; N];
            let mut dests: [&mut [f64]; N] = std::array::from_fn(|_| Default::default());
            for at in 0..radix {
                sources[at] = &source[at * part + row * columns..][..columns];
                (dests[at], dest) = dest.split_at_mut(columns);
                let [cos, sin] = self.roots[at * row * spacing];
                twiddles[at] = [S::f64s::splat(simd, cos), signs * sin];
            }
            let (mut column, mut points) = (0, [signs; N]);
            while column < columns && lanes <= columns - column {
                for at in 0..radix {
                    points[at] = S::f64s::from_slice(simd, &sources[at][column..][..lanes]);
                }
                let mut values = butterfly::<S, N>(points, &small_roots[..radix], signs);
                // Multiplying an infinity by 1 + 0i would make a NaN.
                if row > 0 {
                    for at in 1..radix {
                        let ([cos, sin], value) = (twiddles[at], values[at]);
                        values[at] = value * cos - swapped::<S>(value) * sin;
                    }
                }
                for at in 0..radix {
                    values[at].store_slice(&mut dests[at][column..][..lanes]);
                }
                column += lanes;
            }
        }
    }
}

/// The first pass of radix 4 over a single column, where neighbouring rows are the lanes. It gives
/// the bits of a [`Pass`].
#[inline(always)]
fn first_pass<S: Simd>(simd: S, twiddles: &[f64], source: &[Complex], dest: &mut [Complex]) {
    let (source, lanes) = (source.as_flattened(), S::f64s::LEN);
    let signs = S::f64s::from_fn(simd, |lane| if lane % 2 == 0 { 1.0 } else { -1.0 });
    let (part, is_real, mut points) = (source.len() / 4, signs.simd_gt(0.0), [signs; 4]);
    // Zipped chunks leave no bounds to check in the loop.
    let [a, b, c, d] = [0, 1, 2, 3].map(|at| source[at * part..][..part].chunks_exact(lanes));
    let [u, v, w] = [0, 1, 2].map(|at| twiddles[at * part..][..part].chunks_exact(lanes));
    let steps = dest.chunks_exact_mut(2 * lanes).zip(a.zip(b).zip(c.zip(d))).zip(u.zip(v).zip(w));
    for (number, ((dest, ((a, b), (c, d))), ((u, v), w))) in steps.enumerate() {
        let (sources, twiddles) = ([a, b, c, d], [u, v, w]);
        for at in 0..4 {
            points[at] = S::f64s::from_slice(simd, sources[at]);
        }
        let values = butterfly::<S, 4>(points, &[], signs);
        let mut turned = values;
        for at in 1..4 {
            let root = S::f64s::from_slice(simd, twiddles[at - 1]);
            let other = swapped::<S>(root);
            let (cos, sin) = (is_real.select(root, other), is_real.select(other, root));
            turned[at] = values[at] * cos - swapped::<S>(values[at]) * (signs * sin);
        }
        for row in 0..lanes / 2 {
            for at in 0..4 {
                dest[4 * row + at] = [turned[at][2 * row], turned[at][2 * row + 1]];
            }
        }
        // Multiplying an infinity by 1 + 0i would make a NaN.
        if number == 0 {
            (1..4).for_each(|at| dest[at] = [values[at][0], values[at][1]]);
        }
    }
}

/// Exchanges the real and the imaginary parts. Times 1 and -1, that is the product with `-i`.
#[inline(always)]
fn swapped<S: Simd>(values: S::f64s) -> S::f64s {
    values.slide_within_blocks::<1>(values)
}

/// Transforms as many points as there are `roots` of that order.
#[inline(always)]
fn butterfly<S: Simd, const N: usize>(
    points: [S::f64s; N],
    roots: &[Complex],
    signs: S::f64s,
) -> [S::f64s; N] {
    let (radix, mut out) = (roots.len(), points);
    match points[..] {
        [a, b] => out.copy_from_slice(&[a + b, a - b]),
        [a, b, c, d] => {
            let (even, odd) = ((a + c, a - c), (b + d, swapped::<S>(b - d) * signs));
            out.copy_from_slice(&[even.0 + odd.0, even.1 + odd.1, even.0 - odd.0, even.1 - odd.1]);
        }
        // Of an odd number of points, each is paired with its mirror image.
        _ => {
            for frequency in 1..radix / 2 + 1 {
                let (mut even, mut odd, mut power) = (points[0], signs.abs() * 0.0, 0);
                for at in 1..radix / 2 + 1 {
                    power += frequency;
                    power -= if power < radix { 0 } else { radix };
                    let ([cos, sin], a, b) = (roots[power], points[at], points[radix - at]);
                    (even, odd) = (even + (a + b) * cos, odd + (a - b) * sin);
                }
                let turned = swapped::<S>(odd) * signs;
                (out[frequency], out[radix - frequency]) = (even - turned, even + turned);
                out[0] += points[frequency] + points[radix - frequency];
            }
        }
    }
    out
}
