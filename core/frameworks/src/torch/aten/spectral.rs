//! Complex numbers and Fourier transforms.

use ulpwise_array::{Array, Result, require, stack};
use ulpwise_kernel::Fft;
use ulpwise_num::{Elem, Function};

use super::{Call, Table, gives, operators};

pub const OPERATORS: Table = operators![
    /// Complex numbers from their real and imaginary parts.
    gives("complex(self other)", |call| call.array("self")?.with_imaginary(&call.array("other")?)),
    /// Complex numbers from their magnitudes and angles.
    gives("polar(self other)", |call| {
        let (length, angle) = (call.array("self")?, call.array("other")?);
        (&length * angle.function(Function::Cos)).with_imaginary(&(length * angle.function(Function::Sin)))
    }),
    /// The real parts.
    gives("real(self)", |call| call.array("self").map(|x| x.parts()[0].clone())),
    /// The imaginary parts.
    gives("imag(self)", |call| call.array("self").map(|x| x.parts()[1].clone())),
    /// Complex numbers as pairs along a new last axis.
    gives("view_as_real(self)", |call| stack(&call.array("self")?.parts(), -1)),
    /// Pairs along the last axis as complex numbers.
    gives("view_as_complex(self)", |call| {
        let x = call.array("self")?;
        let last = x.axis(-1)?;
        require!(x.size(last) == 2, "needs a last axis of size 2, but got {x}");
        x.pick(last, 0)?.with_imaginary(&x.pick(last, 1)?)
    }),
    /// The Fourier transform along an axis.
    gives("fft_fft(self n dim norm)", |call| transform(call, Fft::Forward, false)),
    /// The inverse Fourier transform along an axis.
    gives("fft_ifft(self n dim norm)", |call| transform(call, Fft::Inverse, false)),
    /// The first half of the Fourier transform of real numbers.
    gives("fft_rfft(self n dim norm)", |call| transform(call, Fft::Forward, true)),
    /// The Fourier transform of real numbers along several axes.
    gives("_fft_r2c(self dim normalization onesided)", |call| {
        let mut x = complex(call)?;
        let axes = x.axes(&call.ints("dim")?)?;
        let count = x.count_along(&axes) as f64;
        for (number, &axis) in axes.iter().enumerate().rev() {
            x = along(&x, axis, x.size(axis), Fft::Forward, number + 1 == axes.len() && call.flag("onesided")?)?;
        }
        scaled(&x, libm::pow(count, -0.5 * call.float("normalization")?))
    }),
];

fn complex(call: &Call) -> Result<Array> {
    let x = call.array("self")?;
    let [real, imaginary] = if x.elem().is_int() { x.cast(Elem::F32) } else { x.widened() }.parts();
    real.with_imaginary(&imaginary)
}

fn along(x: &Array, axis: usize, length: u64, kind: Fft, is_halved: bool) -> Result<Array> {
    let last = x.rank() - 1;
    let result = x.move_axis(axis, last).fourier(kind, length)?;
    Ok(result
        .narrow(last, 0, if is_halved { length / 2 + 1 } else { length })?
        .move_axis(last, axis))
}

fn scaled(x: &Array, factor: f64) -> Result<Array> {
    let [real, imaginary] = x.parts();
    (real * factor).with_imaginary(&(imaginary * factor))
}

fn transform(call: &Call, kind: Fft, is_halved: bool) -> Result<Array> {
    let x = complex(call)?;
    let axis = call.axis("dim", &x)?;
    let length = if call.has("n") { call.size("n")? } else { x.size(axis) };
    // The kernel divides the inverse transform by the length, which is the `backward` norm.
    let power = match call.choice("norm", &["backward", "ortho", "forward"])? {
        "backward" => 0.0,
        "ortho" => 0.5,
        _ => 1.0,
    };
    let factor =
        libm::pow(length as f64, if matches!(kind, Fft::Inverse) { power } else { -power });
    scaled(&along(&x, axis, length, kind, is_halved)?, factor)
}
