//! Discrete Fourier transforms of any length in O(n log n).
//!
//! A length whose prime factors are small is computed by Stockham's algorithm, with one pass for
//! each factor. Any other length is turned into a convolution of a power-of-two length by
//! Bluestein's algorithm. For example:
//!
//! ```text
//! length 60   passes of radix 4, 3 and 5
//! length 37   a convolution of length 128, the first power of two that is at least 2 * 37 - 1
//! ```

mod plan;
mod stockham;

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fearless_simd::{Simd, f32x8, prelude::*, u32x4};
use ulpwise_num::{Elem, Float};
use ulpwise_tensor::{Buffer, Shape, Tensor, element_count};

use self::plan::{Plan, Points};
use super::movement::spread_poison;
use super::simd::{dispatch_wide, map1};
use super::summand::Summand;
use super::{Context, Fault, Isa, dense};

/// Which transform [`fft`](crate::GraphBuilder::fft) computes.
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

/// About how many points are transformed at a time, so that they stay in the first-level cache.
const CHUNK: u64 = 1024;

impl Fft {
    /// The sizes of the signal, and those of the half of its spectrum that a real transform keeps.
    fn shapes(input: &[u64], lengths: &[u64]) -> [Shape; 2] {
        let first = input.len().saturating_sub(lengths.len());
        let signal: Shape = input[..first].iter().chain(lengths).copied().collect();
        let (last, mut half) = (signal.len() - 1, signal.clone());
        half[last] = if signal[last] == 0 { 0 } else { signal[last] / 2 + 1 };
        [signal, half]
    }

    /// The element type and the shape of the transform of such an input.
    pub(crate) fn result(
        self,
        elem: Elem,
        input: &[u64],
        lengths: &[u64],
    ) -> Result<(Elem, Shape), Fault> {
        let (Elem::Float(format @ (Float::F32 | Float::F64)) | Elem::Complex(format)) = elem else {
            return Err(Fault::Unsupported(format!("transforms elements of type {elem}")));
        };
        let [signal, half] = Self::shapes(input, lengths);
        let (expected, elem, shape) = match self {
            Self::Real => (signal, Elem::Complex(format), half),
            Self::InverseReal => (half, Elem::Float(format), signal),
            _ => (signal.clone(), Elem::Complex(format), signal),
        };
        if *input != *expected {
            return Err(Fault::Invalid(format!(
                "needs an input of sizes {expected:?} for the lengths {lengths:?}, but found {input:?}"
            )));
        }
        Ok((elem, shape))
    }
}

/// Runs a [`Kernel::Fft`](crate::Kernel::Fft).
pub fn fft(cx: &mut Context, input: &Tensor, kind: Fft, lengths: &[u64]) -> Result<Tensor, Fault> {
    let (elem, shape) = &kind.result(input.elem(), input.shape(), lengths)?;
    let (elem, [signal, half]) = (*elem, Fft::shapes(input.shape(), lengths));
    let (first, last) = (signal.len() - lengths.len(), signal.len() - 1);
    let is_single = matches!(elem, Elem::F32 | Elem::Complex(Float::F32));
    if input.count() == 0 {
        return Ok(Tensor::new(elem, shape, cx.allocate(elem, shape)?));
    }
    let mut result = cx.allocate_unfilled(elem, shape)?;
    let points = element_count(lengths);
    cx.charge(element_count(&signal).saturating_mul(16 * u64::from(points.ilog2() + 1)))?;

    // The backward transform is the conjugate of the forward transform of the conjugate.
    let sign = if matches!(kind, Fft::Forward | Fft::Real) { 1.0 } else { -1.0 };
    let sign_of = |elem: Elem| elem.is_complex().then_some(sign);
    let divisor = if matches!(kind, Fft::Inverse | Fft::InverseReal) { points as f64 } else { 1.0 };
    let (length, kept) = (signal[last] as usize, half[last] as usize);
    let is_real = matches!(kind, Fft::Real | Fft::InverseReal);
    let leading = if is_real { &half } else { &signal };
    let mut along_last = Plan::new(cx, signal[last], 1)?;
    let others =
        (first..last).map(|at| Plan::new(cx, signal[at], element_count(&leading[at + 1..])));
    let mut others = others.collect::<Result<Vec<_>, _>>()?;
    let real_bins = if kind == Fft::Real { real_bins(&half[first..], lengths) } else { Vec::new() };

    // Each chunk of signals goes through all the steps before the next.
    let (isa, source) = (cx.isa, dense(cx, input)?);
    let signals = (CHUNK / points).clamp(1, element_count(&signal[..first]));
    let bins = element_count(&half[first..]);
    let mut data = Points::new(cx, signals * points)?;
    let bytes = |elem: Elem, shape: &[u64]| element_count(&shape[first..]) as usize * elem.width();
    let (from, to) = (bytes(input.elem(), input.shape()), bytes(elem, shape));
    let sources = source.dense_bytes().unwrap_or_default().chunks(signals as usize * from);
    for (source, out) in sources.zip(result.bytes_mut().chunks_mut(signals as usize * to)) {
        let count = source.len() / from;
        let whole = count * points as usize;
        let halves = if is_real { count * bins as usize } else { whole };
        let read = if is_single { read::<f32> } else { read::<f64> };
        let mut along_others =
            |data: &mut Points| others.iter_mut().for_each(|plan| plan.run(data, halves));
        let spectrum = if kind == Fft::InverseReal {
            read(isa, source, sign_of(input.elem()), data.first(halves));
            along_others(&mut data);
            resize_rows(&mut data, halves / kept, kept, length);
            along_last.run(&mut data, whole);
            data.first(whole)
        } else {
            read(isa, source, sign_of(input.elem()), data.first(whole));
            along_last.run(&mut data, whole);
            if is_real && whole > length {
                resize_rows(&mut data, whole / length, length, kept);
            }
            along_others(&mut data);
            for spectrum in data.first(halves).chunks_exact_mut(bins as usize) {
                real_bins.iter().for_each(|&bin| spectrum[bin as usize][1] = 0.0);
            }
            data.first(halves)
        };
        dispatch_wide!(isa, _ => match is_single {
            true => write(spectrum, sign_of(elem), divisor, out, |value| value as f32),
            false => write(spectrum, sign_of(elem), divisor, out, |value| value),
        });
    }
    let poison =
        input.poison().map(|poison| spread_poison(cx, poison, first, shape)).transpose()?;
    Ok(Tensor::new(elem, shape, result).with_poison(poison))
}

/// Reads elements as complex f64 points. `sign` is `None` for real elements. For complex ones it
/// multiplies the imaginary part.
fn read<T: Pod + Into<f64>>(isa: Isa, source: &[u8], sign: Option<f64>, points: &mut [Complex]) {
    dispatch_wide!(isa, simd => match sign {
        None if size_of::<T>() == 4 => read_real_f32(simd, cast_slice(source), points),
        None => map1(cast_slice_mut(points), source, |real: T| [real.into(), 0.0f64]),
        Some(sign) => map1(cast_slice_mut(points), source, |[real, imag]: [T; 2]| [real.into(), sign * imag.into()]),
    });
}

/// The compiler would convert one number at a time.
#[inline(always)]
fn read_real_f32<S: Simd>(simd: S, reals: &[u32], points: &mut [Complex]) {
    let (groups, rest) = points.as_chunks_mut::<4>();
    let (whole, last) = reals.as_chunks::<4>();
    for (points, &reals) in groups.iter_mut().zip(whole) {
        // Extending a number's bits with zeros puts an imaginary part of +0 beside it.
        let (low, high) = u32x4::load_array(simd, reals).widen();
        let (low, high) = low.combine(high).bitcast::<f32x8<S>>().widen();
        low.combine(high).store_slice(points.as_flattened_mut());
    }
    for (point, &real) in rest.iter_mut().zip(last) {
        *point = [f32::from_bits(real).into(), 0.0];
    }
}

/// The reverse of [`read`], with a division.
#[inline(always)]
fn write<T: Summand>(
    points: &[Complex],
    sign: Option<f64>,
    divisor: f64,
    out: &mut [u8],
    round: impl Fn(f64) -> T,
) {
    // Adding 0 turns -0 into +0, as in the transform's definition, whose sums start from +0.
    let (points, part) = (cast_slice(points), |value: f64| round(value + 0.0).stored());
    match sign {
        None => map1(out, points, |[real, _]: Complex| part(real / divisor)),
        Some(1.0) if divisor == 1.0 => map1(out, points, part),
        Some(sign) if divisor == 1.0 => {
            map1(out, points, |[real, imag]: Complex| [part(real), part(sign * imag)])
        }
        Some(sign) => map1(out, points, |[real, imag]: Complex| {
            [part(real / divisor), part(sign * imag / divisor)]
        }),
    }
}

fn allocate(cx: &mut Context, count: u64) -> Result<Buffer, Fault> {
    cx.allocate(Elem::Complex(Float::F64), &[count])
}

/// Cuts each row short, or extends it with the conjugates that a real signal's spectrum has there.
fn resize_rows(points: &mut Points, rows: usize, from: usize, to: usize) {
    points.swap();
    let (data, resized): (&[Complex], _) = (points.spare.as_slice(), points.data.as_mut_slice());
    for (new, old) in resized.chunks_exact_mut(to).zip(data.chunks_exact(from)).take(rows) {
        new[..from.min(to)].copy_from_slice(&old[..from.min(to)]);
        (from..to).for_each(|at| new[at] = conjugate(old[to - at]));
    }
}

/// The positions of the frequencies 0 and `n / 2` in half a spectrum. Their imaginary parts are zero
/// for any real signal, but rounding errors or infinities may have left something there.
fn real_bins(half: &[u64], lengths: &[u64]) -> Vec<u64> {
    half.iter().zip(lengths).fold(vec![0], |bins, (&size, &length)| {
        let own = || [0, length / 2].into_iter().take(2 - length as usize % 2);
        bins.iter().flat_map(|bin| own().map(move |at| bin * size + at)).collect()
    })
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
    use ulpwise_tensor::{IndexMap, Origin, unravel};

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
                let term = mul(value, [cos, sin]);
                [sum[0] + term[0], sum[1] + term[1]]
            })
        };
        indices.iter().map(sum).collect()
    }

    fn assert_close(actual: &Tensor, expected: &Tensor) {
        assert_eq!(actual.shape(), expected.shape());
        for pair in actual.bits().zip(expected.bits()) {
            let [a, b]: [Complex; 2] = bytemuck::cast([pair.0, pair.1]);
            let error = [a[0] - b[0], a[1] - b[1]];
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
            for other in &mut crate::map::samples::contexts() {
                assert!(
                    fft(other, &input, Fft::Forward, &shape[1..]).unwrap().same_bits(&spectrum)
                );
            }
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
        let poison = Tensor::from_bits(Tensor::ORIGIN_ELEM, &[2, 2], [0, 0, 0, 7]);
        let input = Tensor::splat(C128, &[2, 2], 0).with_poison(Some(poison));
        let spectrum = fft(&mut Context::default(), &input, Fft::Forward, &[2]).unwrap();
        assert_eq!(spectrum.first_undefined(), Some((2, Origin::new(7).unwrap())));
    }
}
