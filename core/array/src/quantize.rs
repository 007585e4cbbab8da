//! Linear quantization, in which a stored value `q` stands for `(q - zero_point) * scale`.

use ulpwise_num::{Elem, Rounding};

use crate::{Array, Result, require};

/// Which elements share a scale and a zero point, if there is more than one of each.
#[derive(Clone, Copy, Debug)]
pub struct Granularity {
    pub axis: i64,
    /// If not 0, this many neighbours along the axis share them, and no others do. If 0, all the
    /// elements with one index along the axis do.
    pub block: u64,
}

impl Granularity {
    /// Arranges scales or zero points to broadcast against `array`.
    pub fn spread(self, parameters: &Array, array: &Array) -> Result<Array> {
        if parameters.count() == 1 {
            return parameters.reshape(&[]);
        }
        let axis = array.axis(self.axis)?;
        if self.block == 0 {
            return parameters.along(axis, array);
        }
        let mut shape = array.shape().to_vec();
        shape[axis] = shape[axis].div_ceil(self.block);
        parameters.require_shape(&shape)?;
        parameters.take(axis, &(array.canvas().arange(array.size(axis)) / self.block as i64))
    }
}

impl Array {
    /// Rounds floats, which are already scaled, to nearest even, adds the integer `zero_point`, and
    /// saturates to its type. A NaN gives an undefined result.
    pub fn quantize(&self, zero_point: &Self) -> Result<Self> {
        let fits = self.elem().float().is_some() && zero_point.elem().is_int();
        require!(fits, "cannot quantize {self} with the zero point {zero_point}");
        // f32 adds exactly wherever the sum does not saturate a type of up to 16 bits.
        let sums = if zero_point.elem().bits() > 16 { Elem::F64 } else { self.widened().elem() };
        let shifted = self.cast(sums).round(Rounding::NearestEven) + zero_point.cast(sums);
        Ok(shifted.saturate(zero_point.elem()).undefined_if(&self.is_nan()))
    }

    /// `q - zero_point`, exactly if both are integers, in a signed type that is wide enough.
    pub fn centered(&self, zero_point: &Self) -> Result<Self> {
        require!(
            self.elem() == zero_point.elem(),
            "cannot take the zero point {zero_point} from {self}"
        );
        let wide = match self.elem() {
            elem if elem.is_int() => Elem::Int((2 * elem.bits()).clamp(16, 64) as u8),
            _ => self.widened().elem(),
        };
        Ok(self.cast(wide) - zero_point.cast(wide))
    }

    /// `(q - zero_point) * scale`, in the type of `scale`.
    pub fn dequantize(&self, scale: &Self, zero_point: &Self) -> Result<Self> {
        Ok(self.centered(zero_point)?.cast(scale.elem()) * scale)
    }
}
