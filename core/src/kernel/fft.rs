//! Discrete Fourier transforms of any length in O(n log n).
//!
//! A length whose prime factors are small takes Stockham's self-sorting passes. Any other is turned
//! into a convolution of a power-of-two length, after Bluestein.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use super::movement::spread_tags;
use super::{Context, Fault, dense};
use crate::kernel::shadow;
use crate::num::{Elem, Float};
use crate::tensor::{Buffer, Shape, Tensor, element_count};

/// Which transform [`fft`] computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fft {
    /// Complex to complex, with the kernel `exp(-2πi jk / n)`.
    Forward,
    /// Complex to complex, with the kernel `exp(+2πi jk / n)` and no division, as in TOSA.
    Backward,
    /// `Backward`, divided by the number of points.
    Inverse,
    /// `Forward` of f32 or f64 values. Of the last axis it keeps `n / 2 + 1` frequencies.
    Real,
    /// The inverse of `Real`, which takes `n / 2 + 1` frequencies along the last axis.
    InverseReal,
}

type Complex = [f64; 2];

/// The greatest prime factor that gets a pass of its own.
const LARGEST_RADIX: usize = 31;

/// Transforms the last `lengths.len()` axes of `input`, of which there is at least one.
///
/// `lengths` are the sizes of the signal, and it is a fault if the input has other sizes than they
/// imply. The work is done in f64 and rounded once to the input's precision. A result is undefined
/// if any point of its transform is.
pub fn fft(cx: &mut Context, input: &Tensor, kind: Fft, lengths: &[u64]) -> Result<Tensor, Fault> {
    if cx.observer.is_some() {
        return shadow::arithmetic::fft(cx, input, kind, lengths);
    }
    let (Elem::Float(format @ (Float::F32 | Float::F64)) | Elem::Complex(format)) = input.elem()
    else {
        return Err(Fault::Unsupported(format!("transforms elements of type {}", input.elem())));
    };
    let first = input.rank().saturating_sub(lengths.len());
    let signal: Shape = input.shape()[..first].iter().chain(lengths).copied().collect();
    let (last, mut half) = (signal.len() - 1, signal.clone());
    half[last] = if signal[last] == 0 { 0 } else { signal[last] / 2 + 1 };
    let (expected, elem, shape) = match kind {
        Fft::Real => (&signal, Elem::Complex(format), &half),
        Fft::InverseReal => (&half, Elem::Float(format), &signal),
        _ => (&signal, Elem::Complex(format), &signal),
    };
    if input.shape() != &expected[..] {
        return Err(Fault::Invalid(format!(
            "needs an input of sizes {expected:?} for the lengths {lengths:?}, but found {:?}",
            input.shape()
        )));
    }
    let mut result = cx.allocate(elem, shape)?;
    if input.count() == 0 {
        return Ok(Tensor::new(elem, shape, result));
    }
    let points = element_count(lengths);
    cx.charge(element_count(&signal).saturating_mul(16 * u64::from(points.ilog2() + 1)))?;

    // The backward transform is the conjugate of the forward transform of the conjugate.
    let sign = if matches!(kind, Fft::Forward | Fft::Real) { 1.0 } else { -1.0 };
    let mut data = allocate(cx, input.count())?;
    let (source, is_complex) = (dense(cx, input)?, input.elem().is_complex());
    let part = |at: usize| match source.buffer().load(format.bits() as usize / 8, at) {
        bits if format == Float::F32 => f32::from_bits(bits as u32).into(),
        bits => f64::from_bits(bits),
    };
    for (at, slot) in (source.layout().offset as usize..).zip(data.as_mut_slice::<Complex>()) {
        *slot = if is_complex { [part(2 * at), sign * part(2 * at + 1)] } else { [part(at), 0.0] };
    }

    let (length, kept) = (signal[last] as usize, half[last] as usize);
    let leading = if matches!(kind, Fft::Real | Fft::InverseReal) { &half } else { &signal };
    if kind != Fft::InverseReal {
        transform(cx, &mut data, &signal, last)?;
    }
    if kind == Fft::Real {
        data = resize_rows(cx, &data, length, kept)?;
    }
    (first..last).try_for_each(|axis| transform(cx, &mut data, leading, axis))?;
    match kind {
        Fft::Real => clear_real_bins(data.as_mut_slice(), &half[first..], lengths),
        Fft::InverseReal => {
            data = resize_rows(cx, &data, kept, length)?;
            transform(cx, &mut data, &signal, last)?;
        }
        _ => {}
    }

    let divisor = if matches!(kind, Fft::Inverse | Fft::InverseReal) { points as f64 } else { 1.0 };
    let parts = if elem.is_complex() { 2 } else { 1 };
    for (at, &[real, imag]) in data.as_slice::<Complex>().iter().enumerate() {
        for (part, value) in [real, sign * imag].into_iter().take(parts).enumerate() {
            // A sum that starts from +0, as the definition's does, never gives -0.
            let bits = format.from_f64(value / divisor + 0.0);
            result.store(format.bits() as usize / 8, at * parts + part, bits);
        }
    }
    let tags = input.tags().map(|tags| spread_tags(cx, tags, first, shape)).transpose()?;
    Ok(Tensor::new(elem, shape, result).with_tags(tags))
}

fn allocate(cx: &mut Context, count: u64) -> Result<Buffer, Fault> {
    cx.allocate(Elem::Complex(Float::F64), &[count])
}

/// Cuts each row short, or extends it with the conjugates that a real signal's spectrum has there.
fn resize_rows(cx: &mut Context, data: &Buffer, from: usize, to: usize) -> Result<Buffer, Fault> {
    let rows = data.as_slice::<Complex>().chunks_exact(from);
    let mut resized = allocate(cx, rows.len() as u64 * to as u64)?;
    for (new, old) in resized.as_mut_slice::<Complex>().chunks_exact_mut(to).zip(rows) {
        for (at, slot) in new.iter_mut().enumerate() {
            *slot = if at < from { old[at] } else { conjugate(old[to - at]) };
        }
    }
    Ok(resized)
}

/// Zeroes the imaginary part of the frequencies that are their own mirror image, whatever the
/// rounding errors and the infinities on the way.
fn clear_real_bins(data: &mut [Complex], half: &[u64], lengths: &[u64]) {
    let bins = half.iter().zip(lengths).fold(vec![0], |bins, (&size, &length)| {
        let own = || [0, length / 2].into_iter().take(2 - length as usize % 2);
        bins.iter().flat_map(|bin| own().map(move |at| bin * size + at)).collect()
    });
    for spectrum in data.chunks_exact_mut(element_count(half) as usize) {
        bins.iter().for_each(|&bin| spectrum[bin as usize][1] = 0.0);
    }
}

/// The forward transform along one axis of row-major `data`.
fn transform(cx: &mut Context, data: &mut Buffer, shape: &[u64], axis: usize) -> Result<(), Fault> {
    let (length, columns) = (shape[axis], element_count(&shape[axis + 1..]) as usize);
    let blocks = data.as_mut_slice::<Complex>().chunks_exact_mut(length as usize * columns);
    if let Some(mut plan) = Stockham::new(cx, length, columns)? {
        blocks.for_each(|block| plan.run(block));
        return Ok(());
    }
    let padded = (2 * length - 1).next_power_of_two();
    let mut plan = Stockham::with_radices(cx, padded, columns, radices(padded).0)?;
    let (mut chirp, mut filter) = (allocate(cx, length)?, allocate(cx, padded)?);
    let mut work = allocate(cx, padded * columns as u64)?;
    let (chirp, filter, work) = (chirp.as_mut_slice(), filter.as_mut_slice(), work.as_mut_slice());
    let mut square = 0;
    for (at, slot) in chirp.iter_mut().enumerate() {
        *slot = root(square, 2 * length);
        square = (square + 2 * at as u64 + 1) % (2 * length);
        filter[at] = conjugate(*slot).map(|part| part / padded as f64);
        filter[(padded as usize - at) % padded as usize] = filter[at];
    }
    plan.run(filter);
    let scale = |rows: &mut [Complex], factors: &[Complex], then: fn(Complex) -> Complex| {
        for (row, &factor) in rows.chunks_exact_mut(columns).zip(factors) {
            row.iter_mut().for_each(|value| *value = then(mul(*value, factor)));
        }
    };
    for block in blocks {
        work[..block.len()].copy_from_slice(block);
        work[block.len()..].fill([0.0; 2]);
        scale(work, chirp, |value| value);
        plan.run(work);
        scale(work, filter, conjugate);
        plan.run(work);
        block.iter_mut().zip(&*work).for_each(|(slot, &value)| *slot = conjugate(value));
        scale(block, chirp, |value| value);
    }
    Ok(())
}

/// The small factors of `length`, and what is left of it.
fn radices(mut length: u64) -> (Vec<usize>, u64) {
    let mut radices = Vec::new();
    for radix in [4].into_iter().chain(2..=LARGEST_RADIX) {
        while length.is_multiple_of(radix as u64) {
            radices.push(radix);
            length /= radix as u64;
        }
    }
    (radices, length)
}

/// The forward transform of each column of a row-major matrix.
struct Stockham {
    radices: Vec<usize>,
    roots: Buffer,
    scratch: Buffer,
}

impl Stockham {
    fn new(cx: &mut Context, length: u64, columns: usize) -> Result<Option<Self>, Fault> {
        let (radices, rest) = radices(length);
        (rest == 1).then(|| Self::with_radices(cx, length, columns, radices)).transpose()
    }

    fn with_radices(
        cx: &mut Context,
        length: u64,
        columns: usize,
        radices: Vec<usize>,
    ) -> Result<Self, Fault> {
        let mut buffer = allocate(cx, length)?;
        let roots = buffer.as_mut_slice::<Complex>();
        let quarter = if length.is_multiple_of(4) { roots.len() / 4 } else { roots.len() };
        for at in 0..roots.len() {
            roots[at] =
                if at < quarter { root(at as u64, length) } else { turn(roots[at - quarter]) };
        }
        Ok(Self { radices, roots: buffer, scratch: allocate(cx, length * columns as u64)? })
    }

    fn run(&mut self, data: &mut [Complex]) {
        let roots = self.roots.as_slice::<Complex>();
        let scratch = &mut self.scratch.as_mut_slice()[..data.len()];
        let (mut source, mut dest, mut length) = (data, scratch, roots.len());
        for &radix in &self.radices {
            let pass = Pass { roots, radix, length };
            match radix {
                2 => pass.run(source, dest, |[a, b], _| [add(a, b), sub(a, b)]),
                4 => pass.run(source, dest, |[a, b, c, d], _| {
                    let (even, odd) = ((add(a, c), sub(a, c)), (add(b, d), turn(sub(b, d))));
                    [add(even.0, odd.0), add(even.1, odd.1), sub(even.0, odd.0), sub(even.1, odd.1)]
                }),
                3 => pass.run(source, dest, odd_butterfly::<3>),
                5 => pass.run(source, dest, odd_butterfly::<5>),
                _ => pass.run(source, dest, odd_butterfly::<LARGEST_RADIX>),
            }
            (source, dest, length) = (dest, source, length / radix);
        }
        if self.radices.len() % 2 == 1 {
            dest.copy_from_slice(source);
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
    /// `butterfly` transforms the first `radix` of `N` points, given the roots of that order.
    #[inline]
    fn run<const N: usize>(
        &self,
        source: &[Complex],
        dest: &mut [Complex],
        butterfly: impl Fn([Complex; N], &[Complex]) -> [Complex; N],
    ) {
        let radix = if N < LARGEST_RADIX { N } else { self.radix };
        let (columns, part) = (source.len() / self.length, source.len() / radix);
        let powers = |step: usize| -> [Complex; N] {
            std::array::from_fn(|power| self.roots[if power < radix { power * step } else { 0 }])
        };
        let (small_roots, spacing) =
            (powers(self.roots.len() / radix), self.roots.len() / self.length);
        for (row, dest) in dest.chunks_exact_mut(radix * columns).enumerate() {
            let twiddles = powers(row * spacing);
            for column in 0..columns {
                let mut points = [[0.0; 2]; N];
                for (at, point) in points[..radix].iter_mut().enumerate() {
                    *point = source[at * part + row * columns + column];
                }
                for (at, &value) in
                    butterfly(points, &small_roots[..radix])[..radix].iter().enumerate()
                {
                    // Multiplying an infinity by 1 + 0i would make a NaN.
                    let turned = if at * row == 0 { value } else { mul(value, twiddles[at]) };
                    dest[at * columns + column] = turned;
                }
            }
        }
    }
}

/// The transform of an odd number of points, which pairs each with its mirror image.
#[inline]
fn odd_butterfly<const N: usize>(points: [Complex; N], roots: &[Complex]) -> [Complex; N] {
    let (radix, mut out) = (roots.len(), points);
    for frequency in 1..=radix / 2 {
        let (mut even, mut odd, mut power) = (points[0], [0.0; 2], 0);
        for at in 1..=radix / 2 {
            power += frequency;
            power -= if power < radix { 0 } else { radix };
            let ([cos, sin], a, b) = (roots[power], points[at], points[radix - at]);
            even = add(even, add(a, b).map(|part| part * cos));
            odd = add(odd, sub(a, b).map(|part| part * sin));
        }
        (out[frequency], out[radix - frequency]) = (sub(even, turn(odd)), add(even, turn(odd)));
        out[0] = add(out[0], add(points[frequency], points[radix - frequency]));
    }
    out
}

/// `exp(-2πi power / order)`, from an angle of at most 45 degrees so that symmetries are exact.
fn root(power: u64, order: u64) -> Complex {
    let (quadrant, rest) = (4 * power / order, 4 * power % order);
    let small = rest.min(order - rest);
    let (sin, cos) = match small {
        _ if 2 * small == order => (FRAC_1_SQRT_2, FRAC_1_SQRT_2),
        _ if 3 * small == order => (0.5, 0.75f64.sqrt()),
        _ => libm::sincos(FRAC_PI_2 * (small as f64 / order as f64)),
    };
    let first = if small == rest { [cos, -sin] } else { [sin, -cos] };
    (0..quadrant).fold(first, |value, _| turn(value))
}

#[inline(always)]
fn add(a: Complex, b: Complex) -> Complex {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline(always)]
fn sub(a: Complex, b: Complex) -> Complex {
    [a[0] - b[0], a[1] - b[1]]
}

#[inline(always)]
fn mul(a: Complex, b: Complex) -> Complex {
    [a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]]
}

/// The product with `-i`.
#[inline(always)]
fn turn([real, imag]: Complex) -> Complex {
    [imag, -real]
}

fn conjugate([real, imag]: Complex) -> Complex {
    [real, -imag]
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;
    use crate::tensor::{IndexMap, Tag, unravel};

    const C128: Elem = Elem::Complex(Float::F64);

    fn tensor(elem: Elem, shape: &[u64], values: &[Complex]) -> Tensor {
        let bits = values.iter().map(|&value| bytemuck::cast::<_, u128>(value));
        Tensor::from_bits(elem, shape, bits)
    }

    /// The definition, over all axes of `shape` but the first.
    fn direct(shape: &[u64], values: &[Complex], sign: f64) -> Vec<Complex> {
        let indices: Vec<_> = (0..values.len() as u64).map(|at| unravel(at, shape)).collect();
        let sum = |out: &Shape| {
            let terms = indices.iter().zip(values).filter(|(index, _)| index[0] == out[0]);
            terms.fold([0.0; 2], |sum, (index, &value)| {
                let turns = (1..shape.len())
                    .map(|d| (index[d] * out[d] % shape[d]) as f64 / shape[d] as f64);
                let (sin, cos) = (sign * TAU * turns.sum::<f64>()).sin_cos();
                add(sum, mul(value, [cos, sin]))
            })
        };
        indices.iter().map(sum).collect()
    }

    fn assert_close(actual: &Tensor, expected: &Tensor) {
        assert_eq!(actual.shape(), expected.shape());
        for pair in actual.bits().zip(expected.bits()) {
            let error = sub(bytemuck::cast(pair.0), bytemuck::cast(pair.1));
            assert!(error[0].hypot(error[1]) < 1e-11, "{error:?} in {:?}", actual.shape());
        }
    }

    #[test]
    fn every_kind_matches_the_definition() {
        let (mut rng, cx) = (fastrand::Rng::with_seed(1), &mut Context::default());
        let lines = (1..=40).chain([49, 64, 74, 97, 120]).map(|length| vec![2, length]);
        for shape in lines.chain([vec![1, 37, 3], vec![2, 4, 6], vec![1, 3, 5, 4], vec![1, 2, 1]]) {
            let count = element_count(&shape);
            let mut values: Vec<Complex> = (0..count).map(|_| [rng.f64(), rng.f64()]).collect();
            let mut run = |input: &Tensor, kind| fft(cx, input, kind, &shape[1..]).unwrap();
            let input = tensor(C128, &shape, &values);
            let spectrum = run(&input, Fft::Forward);
            assert_close(&spectrum, &tensor(C128, &shape, &direct(&shape, &values, -1.0)));
            assert_close(
                &run(&input, Fft::Backward),
                &tensor(C128, &shape, &direct(&shape, &values, 1.0)),
            );
            assert_close(&run(&spectrum, Fft::Inverse), &input);

            values.iter_mut().for_each(|value| value[1] = 0.0);
            let real = tensor(Elem::F64, &shape, &values);
            let half = run(&real, Fft::Real);
            let mut kept = IndexMap::identity(&shape);
            kept.shape[shape.len() - 1] = shape[shape.len() - 1] / 2 + 1;
            assert_close(&half, &tensor(C128, &shape, &direct(&shape, &values, -1.0)).view(&kept));
            assert_close(&run(&half, Fft::InverseReal), &real);
        }
    }

    #[test]
    fn a_constant_has_one_frequency_exactly() {
        let ones = Tensor::splat(Elem::F32, &[4, 6], 1f32.to_bits().into());
        let spectrum = fft(&mut Context::default(), &ones, Fft::Real, &[4, 6]).unwrap();
        let expected = (0..16).map(|at| if at == 0 { 24f32.to_bits().into() } else { 0 });
        assert!(spectrum.bits().eq(expected));
    }

    #[test]
    fn an_undefined_point_spoils_its_own_transform_alone() {
        let tags = Tensor::from_bits(Tensor::TAG, &[2, 2], [0, 0, 0, 7]);
        let input = Tensor::splat(C128, &[2, 2], 0).with_tags(Some(tags));
        let spectrum = fft(&mut Context::default(), &input, Fft::Forward, &[2]).unwrap();
        assert_eq!(spectrum.first_undefined(), Some((2, Tag::new(7).unwrap())));
    }
}
