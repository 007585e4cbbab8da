//! Fourier transforms, windows and filter banks. A complex number is a last axis of size 2.

use std::f64::consts::TAU;

use ulpwise_array::{Array, Pool, Result, checked_shape, require, stack};
use ulpwise_kernel::{Fft, Window};
use ulpwise_num::Elem;
use ulpwise_op::{Family, family};

use super::{Node, operator};

const WINDOW: &[&str] = &["output_datatype", "periodic"];

pub fn ops() -> Family {
    family![
        /// The discrete Fourier transform along an axis, or its inverse.
        operator("onnx.DFT", 3, &["axis", "inverse", "onesided"]).in_f32().gives(dft),
        /// The Fourier transform of each frame of a signal.
        operator("onnx.STFT", 4, &["onesided"]).in_f32().gives(stft),
        /// The Hann window.
        operator("onnx.HannWindow", 1, WINDOW).gives(|node| window(node, [0.5, 0.5, 0.0])),
        /// The Hamming window.
        operator("onnx.HammingWindow", 1, &["alpha", "beta", "output_datatype", "periodic"]).gives(|node| {
            let stated = [node.float("alpha", 0.54)?, node.float("beta", 0.46)?, 0.0];
            window(node, if node.opset < 29 { [25.0 / 46.0, 21.0 / 46.0, 0.0] } else { stated })
        }),
        /// The Blackman window.
        operator("onnx.BlackmanWindow", 1, WINDOW).gives(|node| window(node, [0.42, 0.5, 0.08])),
        /// The triangular filters that take a spectrum to the mel scale.
        operator("onnx.MelWeightMatrix", 5, &["output_datatype"]).gives(mel_filters),
    ]
}

/// The complex numbers whose one or two parts lie along the last axis.
fn complex(parts: &Array) -> Result<Array> {
    let last = parts.axis(-1)?;
    require!(
        (1..=2).contains(&parts.size(last)),
        "needs a last axis of size 1 or 2, but got {parts}"
    );
    let imaginary = if parts.size(last) == 2 {
        parts.pick(last, 1)?
    } else {
        parts.canvas().int(parts.elem(), 0)
    };
    parts.pick(last, 0)?.with_imaginary(&imaginary)
}

/// Transforms the last axis of complex numbers, and gives the parts of the results along a new axis.
/// The signal is cut or padded to `length`. With `is_onesided`, the spectrum is only its first half.
fn transform(x: &Array, length: u64, is_inverse: bool, is_onesided: bool) -> Result<Array> {
    let kind = match (is_inverse, is_onesided) {
        (true, true) => return x.fourier(Fft::InverseReal, length)?.unsqueeze(&[-1]),
        (true, false) => Fft::Inverse,
        (false, _) => Fft::Forward,
    };
    let kept = if is_onesided { length / 2 + 1 } else { length };
    stack(&x.fourier(kind, length)?.narrow(x.rank() - 1, 0, kept)?.parts(), -1)
}

fn dft(node: &Node) -> Result<Array> {
    let (parts, is_inverse, is_onesided) =
        (node.input(0)?, node.flag("inverse")?, node.flag("onesided")?);
    let stated = node.int_input(2)?.or(node.optional_int("axis")?);
    let (x, axis) =
        (complex(&parts)?, parts.axis(stated.unwrap_or(if node.opset < 20 { 1 } else { -2 }))?);
    require!(axis < x.rank(), "cannot transform the axis that holds the real and imaginary parts");
    let size = x.size(axis) as i64;
    let length = node.int_input(1)?.unwrap_or(if is_inverse && is_onesided {
        (size - 1).saturating_mul(2)
    } else {
        size
    });
    let (last, length) = (x.rank() - 1, checked_shape(&[length])?[0]);
    Ok(transform(&x.move_axis(axis, last), length, is_inverse, is_onesided)?.move_axis(last, axis))
}

fn stft(node: &Node) -> Result<Array> {
    let (parts, weights) = (node.input(0)?, node.optional(2)?);
    let [_, samples, _] = parts.sizes()?;
    let length =
        node.int_input(3)?.unwrap_or(weights.as_ref().map_or(samples, Array::count) as i64);
    let sizes = checked_shape(&[length, node.raw(1)?.to_int()?])?;
    let pool = Pool {
        windows: vec![Window { stride: sizes[1], ..Window::new(sizes[0]) }],
        ceil_mode: false,
    };
    let mut frames = parts.move_axis(1, 2).windows(&pool, &node.canvas.int(parts.elem(), 0))?;
    if let Some(weights) = weights {
        frames = frames * weights.reshape(&sizes[..1])?;
    }
    transform(&complex(&frames.move_axis(1, 3))?, sizes[0], false, node.int("onesided", 1)? != 0)
}

fn output_elem(node: &Node) -> Result<Elem> {
    Ok(node.elem("output_datatype")?.unwrap_or(Elem::F32))
}

/// `a - b cos(x) + c cos(2x)`, over one period.
fn window(node: &Node, [a, b, c]: [f64; 3]) -> Result<Array> {
    let shape = checked_shape(&[node.raw(0)?.to_int()?])?;
    let period = shape[0] as f64 - if node.int("periodic", 1)? != 0 { 0.0 } else { 1.0 };
    node.canvas.table(output_elem(node)?, &shape, &|index| {
        let angle = TAU * index as f64 / period;
        a - b * libm::cos(angle) + c * libm::cos(2.0 * angle)
    })
}

fn mel_filters(node: &Node) -> Result<Array> {
    let (filters, length, rate) =
        (node.raw(0)?.to_int()?, node.raw(1)?.to_int()?, node.raw(2)?.to_float()?);
    let shape = checked_shape(&[length / 2 + 1, filters])?;
    // The mel scale is proportional to this, and the constant cancels.
    let pitch = |number| node.raw(number)?.to_float().map(|hertz| libm::log1p(hertz / 700.0));
    let (low, high) = (pitch(3)?, pitch(4)?);
    let bin = |edge: u64| {
        let hertz = 700.0 * libm::expm1(low + edge as f64 * (high - low) / (filters as f64 + 2.0));
        libm::floor((length as f64 + 1.0) * hertz / rate)
    };
    node.canvas.table(output_elem(node)?, &shape, &|at| {
        let (row, [start, peak, end]) =
            ((at / shape[1]) as f64, [0, 1, 2].map(|edge| bin(at % shape[1] + edge)));
        match row {
            _ if row == peak => 1.0,
            _ if row <= start || row >= end => 0.0,
            _ if row < peak => (row - start) / (peak - start),
            _ => (end - row) / (end - peak),
        }
    })
}
