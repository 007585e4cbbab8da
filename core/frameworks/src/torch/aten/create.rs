//! Tensors that are made from sizes and a few numbers.

use std::f64::consts::TAU;

use ulpwise_array::{Array, Result, checked_shape, require};
use ulpwise_num::Elem;
use ulpwise_tensor::Shape;

use super::{Call, Table, gives, operators};

pub const OPERATORS: Table = operators![
    /// A tensor of zeros.
    gives("zeros(size dtype _ _ _) zeros_like(self dtype _ _ _ _) new_zeros(self size dtype _ _ _) zero(self)", |call| {
        filled(call, call.canvas.float(Elem::F32, 0.0))
    }),
    /// A tensor of ones.
    gives("ones(size dtype _ _ _) ones_like(self dtype _ _ _ _) new_ones(self size dtype _ _ _)", |call| {
        filled(call, call.canvas.float(Elem::F32, 1.0))
    }),
    /// A tensor that is filled with one value.
    gives(
        "full(size value dtype _ _ _) full_like(self value dtype _ _ _ _) new_full(self size value dtype _ _ _) \
         fill.Scalar fill.Tensor(self value)",
        |call| filled(call, call.array("value")?),
    ),
    /// A tensor whose elements are undefined.
    gives(
        "empty.memory_format(size dtype _ _ _ _) empty_strided(size _ dtype _ _ _) empty_like(self dtype _ _ _ _) \
         new_empty(self size dtype _ _ _) new_empty_strided(self size _ dtype _ _ _)",
        |call| result_type(call, Elem::F32).map(|(elem, shape)| call.canvas.undefined(elem, &shape)),
    ),
    /// A number as a tensor of rank 0, which is by default f32.
    gives("scalar_tensor(value dtype _ _ _)", |call| Ok(call.array("value")?.cast(call.dtype(Elem::F32)?))),
    /// A number or a list of numbers as a tensor.
    gives("tensor tensor.int tensor.float tensor.bool(value dtype _ _)", |call| {
        let value = call.array("value")?;
        Ok(value.cast(call.dtype(default_elem(value.elem()))?))
    }),
    /// A number as a tensor of rank 0, with all of its bits.
    gives("prim.NumToTensor.Scalar(value)", |call| {
        let value = call.array("value")?;
        Ok(value.cast(call.dtype(value.elem())?))
    }),
    /// Evenly spaced numbers, from a start up to an end.
    gives(
        "arange(end dtype _ _ _) arange.start(start end dtype _ _ _) arange.start_step(start end step dtype _ _ _)",
        arange,
    ),
    /// So many evenly spaced integers.
    gives("prims.iota(length start step dtype _ _)", |call| {
        let steps = call.canvas.arange(call.size("length")?) * call.int("step")?;
        Ok((steps + call.int("start")?).cast(call.dtype(Elem::I64)?))
    }),
    /// So many evenly spaced numbers, from a start to an end.
    gives("linspace(start end steps dtype _ _ _)", |call| {
        let (start, end, count) = (call.float("start")?, call.float("end")?, call.size("steps")?);
        let (step, index) = ((end - start) / (count.max(2) - 1) as f64, call.canvas.arange(count).cast(Elem::F64));
        // The second half is measured from the end.
        let from_end = end - (count as f64 - 1.0 - &index) * step;
        let is_early = index.less((count / 2).max(1) as f64);
        Ok((index * step + start).or_else(&is_early, from_end).cast(call.dtype(Elem::F32)?))
    }),
    /// A matrix with ones on its diagonal.
    gives("eye(n dtype _ _ _) eye.m(n m dtype _ _ _)", |call| {
        let shape = [call.size("n")?, call.size(if call.has("m") { "m" } else { "n" })?];
        Ok(call.canvas.zeros(Elem::BOOL, &shape)?.diagonal_offsets()?.equal(0).cast(call.dtype(Elem::F32)?))
    }),
    /// The Hann window.
    gives("hann_window.periodic(length periodic dtype _ _ _)", |call| {
        let length = call.size("length")?;
        let period = length as f64 - if call.flag("periodic")? { 0.0 } else { 1.0 };
        call.canvas.table(call.dtype(Elem::F32)?, &[length], &|index| {
            if length == 1 { 1.0 } else { 0.5 - 0.5 * libm::cos(TAU * index as f64 / period) }
        })
    }),
];

/// The type of a tensor that is made from a Python number.
fn default_elem(number: Elem) -> Elem {
    if number == Elem::F64 { Elem::F32 } else { number }
}

/// The type and the shape that a new tensor is given, or else takes from `self`.
pub fn result_type(call: &Call, default: Elem) -> Result<(Elem, Shape)> {
    let elem = call.dtype(call.optional("self")?.map_or(default, |like| like.elem()))?;
    Ok((
        elem,
        if call.has("size") { call.shape("size")? } else { call.array("self")?.shape().into() },
    ))
}

fn filled(call: &Call, value: Array) -> Result<Array> {
    let (elem, shape) = result_type(call, default_elem(value.elem()))?;
    value.cast(elem).reshape(&[])?.broadcast_to(&shape)
}

/// PyTorch computes floats in f64, and rounds each once.
fn arange(call: &Call) -> Result<Array> {
    let (start, step) = (call.float_or("start", 0.0)?, call.float_or("step", 1.0)?);
    let steps = (call.float("end")? - start) / step;
    require!(steps >= 0.0 && steps.is_finite(), "cannot reach its end by steps of {step}");
    let mut is_whole = true;
    for name in ["start", "end", "step"] {
        is_whole &= call.optional(name)?.is_none_or(|number| number.elem().is_int());
    }
    if !is_whole {
        let count = checked_shape(&[libm::ceil(steps) as i128])?[0];
        return Ok(
            (call.canvas.arange(count).cast(Elem::F64) * step + start).cast(call.dtype(Elem::F32)?)
        );
    }
    let (start, step) = (call.int_or("start", 0)?, call.int_or("step", 1)?);
    let count = call.int("end")?.abs_diff(start).div_ceil(step.unsigned_abs());
    Ok((call.canvas.arange(checked_shape(&[count])?[0]) * step + start)
        .cast(call.dtype(Elem::I64)?))
}
