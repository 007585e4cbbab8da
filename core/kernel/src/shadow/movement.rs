//! Moves twins with their tensors. A kernel comes here only if an operand has one.

use ulpwise_num::Scalar;
use ulpwise_tensor::{IndexMap, Tensor};

use super::arithmetic::by_scale;
use super::{paired, real, reals, twin_of, twins, unobserved};
use crate::{self as kernel, Context, Fault, Program};

/// Does the same to a tensor and to its twin.
pub fn alike(
    cx: &mut Context,
    tensor: &Tensor,
    work: impl Fn(&mut Context, &Tensor) -> Result<Tensor, Fault>,
) -> Result<Tensor, Fault> {
    let twin = tensor.twin().map(|twin| work(cx, twin)).transpose()?;
    Ok(work(cx, &real(tensor))?.with_twin(twin))
}

pub fn insert(
    cx: &mut Context,
    mut dest: Tensor,
    map: &IndexMap,
    source: &Tensor,
) -> Result<Tensor, Fault> {
    let (old, new) =
        (dest.take_twin().map_or_else(|| twin_of(cx, &dest), Ok)?, twin_of(cx, source)?);
    let twin = kernel::insert(cx, old, map, &new)?;
    Ok(kernel::insert(cx, dest, map, &real(source))?.with_twin(Some(twin)))
}

pub fn set(
    cx: &mut Context,
    mut dest: Tensor,
    index: &[i64],
    bits: u128,
    tag: u32,
) -> Result<Tensor, Fault> {
    let value = twin_of(cx, &Tensor::splat(dest.elem(), &[], bits))?;
    let twin = dest.take_twin().map(|twin| kernel::put(cx, twin, index, &value)).transpose()?;
    Ok(kernel::set(cx, dest, index, bits, tag)?.with_twin(twin))
}

/// The twins are sorted along, by the real order.
pub fn sort(
    cx: &mut Context,
    inputs: &[Tensor],
    axis: usize,
    comparator: &Program,
) -> Result<Vec<Tensor>, Fault> {
    unobserved(cx, |cx| {
        let both = [reals(inputs), twins(cx, inputs)?].concat();
        let mut results = kernel::sort(cx, &both, axis, comparator)?;
        let twins = results.split_off(inputs.len());
        Ok(results.into_iter().zip(twins).map(|(result, twin)| paired(result, twin)).collect())
    })
}

pub fn join_mx(cx: &mut Context, values: &Tensor, scales: &Tensor) -> Result<Tensor, Fault> {
    unobserved(cx, |cx| {
        let twin = values.twin().map(|twin| by_scale(cx, Scalar::Mul, twin, scales)).transpose()?;
        Ok(kernel::join_mx(cx, &real(values), &real(scales))?.with_twin(twin))
    })
}
