//! Random values, which are drawn from the run's seed and not by PyTorch's generator.

use ulpwise_array::{Array, Fault, Result, require};
use ulpwise_num::{Elem, Random, Rounding, Scalar};

use super::create::result_type;
use super::{Call, Table, draws, gives_all, operators};

pub const OPERATORS: Table = operators![
    /// Uniform random numbers, by default from 0 to 1.
    draws("rand(size dtype _ _ _) rand_like(self dtype _ _ _ _) uniform(self low high _)", |call| {
        let ((elem, shape), low) = (result_type(call, Elem::F32)?, call.float_or("low", 0.0)?);
        require!(elem.float().is_some(), "needs a float type, but got {elem}");
        let exact = call.canvas.noise(&shape, Random::unit) * (call.float_or("high", 1.0)? - low) + low;
        // Rounding to nearest could reach the upper end, which is excluded.
        Ok(Array::apply(Scalar::Convert(Rounding::Down), &[&exact], elem))
    }),
    /// Normal random numbers, by default with the mean 0 and the deviation 1.
    draws(
        "randn(size dtype _ _ _) randn.generator(size _ dtype _ _ _) randn_like(self dtype _ _ _ _) \
         normal_functional(self mean std _)",
        |call| {
            let (elem, shape) = result_type(call, Elem::F32)?;
            let spread = call.canvas.noise(&shape, Random::normal) * call.float_or("std", 1.0)?;
            Ok((spread + call.float_or("mean", 0.0)?).cast(elem))
        },
    ),
    /// Uniform random integers.
    draws("randint(high size dtype _ _ _) randint.low(low high size dtype _ _ _)", |call| {
        let ((elem, shape), low) = (result_type(call, Elem::I64)?, call.int_or("low", 0)?);
        let steps = call.canvas.noise(&shape, Random::unit) * (call.float("high")? - low as f64);
        Ok((steps.cast(Elem::I64) + low).cast(elem))
    }),
    /// The integers below `n`, in a random order.
    draws("randperm(n dtype _ _ _)", |call| {
        let count = call.size("n")?;
        Ok(call.canvas.noise(&[count], Random::unit).sorted(0, count, false)?[1].cast(call.dtype(Elem::I64)?))
    }),
    /// 1 with a given probability, and otherwise 0.
    draws("bernoulli(self _) bernoulli.p bernoulli.Tensor(self p _)", |call| {
        let (x, chance) = (call.array("self")?, call.array(if call.has("p") { "p" } else { "self" })?);
        Ok(call.canvas.noise(x.shape(), Random::unit).less(chance.cast(Elem::F64)).cast(x.elem()))
    }),
    /// Outside training, its input, and a mask that keeps everything.
    gives_all("dropout native_dropout(self p train)", |call| {
        require_no_dropout(call, call.int_or("train", 1)? != 0)?;
        let x = call.array("self")?;
        Ok(vec![x.clone(), call.canvas.int(Elem::BOOL, 1).broadcast_to(x.shape())?])
    }),
];

/// Refuses a probability `p` of dropping elements.
pub fn require_no_dropout(call: &Call, is_training: bool) -> Result<()> {
    match is_training && call.float("p")? != 0.0 {
        true => Err(Fault::Unsupported(
            "drops elements at random, by PyTorch's own generator: export the model after `eval()`"
                .into(),
        )),
        false => Ok(()),
    }
}
