//! The shadow run's versions of the kernels that only move elements. Shadow values move with them.

use ulpwise_kernel::{Context, Fault, Kernel, Program, Step, stored_shadow_of};
use ulpwise_num::Scalar;
use ulpwise_tensor::Tensor;

use crate::arithmetic::by_scale;
use crate::pairs::{paired, real, reals, shadow_values};

/// Runs a kernel that moves the elements of its first `moved` operands, and then runs it on their
/// shadow values if any has one. The other operands are indices.
pub fn alike(
    cx: &mut Context,
    kernel: &Kernel,
    mut operands: Vec<Tensor>,
    moved: usize,
) -> Result<Tensor, Fault> {
    if operands.iter().take(moved).all(|operand| operand.shadow_value().is_none()) {
        return Ok(kernel.run(cx, operands)?.remove(0));
    }
    // Each shadow value is taken from its tensor, so that both can be updated in place.
    let mut shadow_values = Vec::with_capacity(operands.len());
    for (number, operand) in operands.iter_mut().enumerate() {
        shadow_values.push(match operand.take_shadow_value() {
            _ if number >= moved => operand.clone(),
            Some(shadow_value) => shadow_value,
            None => stored_shadow_of(cx, operand)?,
        });
    }
    let result = kernel.run(cx, operands)?.remove(0);
    Ok(result.with_shadow_value(Some(kernel.run(cx, shadow_values)?.remove(0).with_poison(None))))
}

/// Sorts by the real values, and puts the shadow values in the same order.
pub fn sort(
    cx: &mut Context,
    (inputs, captured): (&[Tensor], &[Tensor]),
    axis: usize,
    kept: u64,
    comparator: &Program,
) -> Result<Vec<Tensor>, Fault> {
    let (count, mut comparator) = (inputs.len(), comparator.clone());
    for inst in &mut comparator.insts {
        // The comparator now also gets two elements of each shadow tensor, so the inputs for its
        // captured values move up.
        if let Step::Input(number) = &mut inst.step
            && *number >= 2 * count
        {
            *number += 2 * count;
        }
    }
    let operands = [reals(inputs), shadow_values(cx, inputs)?, reals(captured)].concat();
    let mut results =
        Kernel::Sort { axis, comparator, kept, count: 2 * count }.run(cx, operands)?;
    let shadow_values = results.split_off(count);
    Ok(results
        .into_iter()
        .zip(shadow_values)
        .map(|(result, shadow_value)| paired(result, shadow_value))
        .collect())
}

pub fn join_mx(cx: &mut Context, values: &Tensor, scales: &Tensor) -> Result<Tensor, Fault> {
    let shadow_value = values
        .shadow_value()
        .map(|shadow_value| by_scale(cx, Scalar::Mul, shadow_value, scales))
        .transpose()?;
    Ok(Kernel::JoinMx
        .run(cx, vec![real(values), real(scales)])?
        .remove(0)
        .with_shadow_value(shadow_value))
}
