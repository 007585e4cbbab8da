//! Moves twins with their tensors.

use ulpwise_kernel::{Context, Fault, Kernel, Program, Step, twin_of};
use ulpwise_num::Scalar;
use ulpwise_tensor::Tensor;

use crate::arithmetic::by_scale;
use crate::pairs::{paired, real, reals, twins};

/// Runs a kernel that moves the elements of its first `moved` operands, and then runs it on their
/// twins if any has one. The other operands are indices.
pub fn alike(
    cx: &mut Context,
    kernel: &Kernel,
    mut operands: Vec<Tensor>,
    moved: usize,
) -> Result<Tensor, Fault> {
    if operands.iter().take(moved).all(|operand| operand.twin().is_none()) {
        return Ok(kernel.run(cx, operands)?.remove(0));
    }
    // Each twin is taken from its tensor, so that both can be updated in place.
    let mut twins = Vec::with_capacity(operands.len());
    for (number, operand) in operands.iter_mut().enumerate() {
        twins.push(match operand.take_twin() {
            Some(twin) => twin,
            None if number < moved => twin_of(cx, operand)?,
            None => operand.clone(),
        });
    }
    let result = kernel.run(cx, operands)?.remove(0);
    Ok(paired(result, kernel.run(cx, twins)?.remove(0)))
}

/// The twins are sorted along, by the real order.
pub fn sort(
    cx: &mut Context,
    (inputs, captured): (&[Tensor], &[Tensor]),
    axis: usize,
    kept: u64,
    comparator: &Program,
) -> Result<Vec<Tensor>, Fault> {
    let (count, mut comparator) = (inputs.len(), comparator.clone());
    for inst in &mut comparator.insts {
        // The captured values now come after a pair of elements of each twin too.
        if let Step::Input(number) = &mut inst.step
            && *number >= 2 * count
        {
            *number += 2 * count;
        }
    }
    let operands = [reals(inputs), twins(cx, inputs)?, reals(captured)].concat();
    let mut results =
        Kernel::Sort { axis, comparator, kept, count: 2 * count }.run(cx, operands)?;
    let twins = results.split_off(count);
    Ok(results.into_iter().zip(twins).map(|(result, twin)| paired(result, twin)).collect())
}

pub fn join_mx(cx: &mut Context, values: &Tensor, scales: &Tensor) -> Result<Tensor, Fault> {
    let twin = values.twin().map(|twin| by_scale(cx, Scalar::Mul, twin, scales)).transpose()?;
    Ok(Kernel::JoinMx.run(cx, vec![real(values), real(scales)])?.remove(0).with_twin(twin))
}
