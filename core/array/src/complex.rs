//! Complex numbers and the Fourier transform.

use ulpwise_kernel::Fft;
use ulpwise_num::{Elem, Float, Scalar};

use crate::{Array, Result, invalid, require};

impl Array {
    /// The complex numbers whose real parts these are.
    pub fn with_imaginary(&self, imaginary: &Self) -> Result<Self> {
        let format = self.elem().float().filter(|it| matches!(it, Float::F32 | Float::F64));
        let format = format.ok_or_else(|| invalid!("needs f32 or f64 parts, but got {self}"))?;
        Ok(Self::apply(Scalar::MakeComplex, &[self, imaginary], Elem::Complex(format)))
    }

    /// The real and the imaginary parts. A real array has a scalar zero as the second.
    pub fn parts(&self) -> [Self; 2] {
        let Elem::Complex(format) = self.elem() else {
            return [self.clone(), self.canvas().int(self.elem(), 0)];
        };
        [Scalar::Real, Scalar::Imag].map(|part| Self::apply(part, &[self], Elem::Float(format)))
    }

    /// Transforms the last axis of complex numbers, which is first cut or padded to fit a signal of
    /// `length` elements.
    pub fn fourier(&self, kind: Fft, length: u64) -> Result<Self> {
        require!(length > 0, "needs a length of at least 1");
        let taken = if matches!(kind, Fft::InverseReal) { length / 2 + 1 } else { length };
        let (last, mut padding) = (self.axis(-1)?, vec![[0; 2]; self.rank()]);
        padding[last][1] = taken as i64 - self.size(last) as i64;
        let padded = self.pad(&padding, &self.canvas().int(self.elem(), 0))?;
        padded.try_kernel(|graph, var| graph.fft(var, kind, &[length]))
    }
}
