//! Moves twins with their tensors. A kernel comes here only if an operand has one.

use super::arithmetic::by_scale;
use super::widen::{wide, widen};
use super::{Policy, observed, real, reals, twin_kind, twin_of, twins, unobserved};
use crate::kernel::{self, Context, Fault, Indexing, Program, Step, Update};
use crate::num::{Elem, Scalar};
use crate::tensor::{IndexMap, Tag, Tensor};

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

pub fn scatter(
    cx: &mut Context,
    inputs: Vec<Tensor>,
    indices: &Tensor,
    updates: &[Tensor],
    indexing: &Indexing,
    update: Update,
) -> Result<Vec<Tensor>, Fault> {
    observed(cx, |cx, observer| {
        let both = |cx: &mut Context, tensors: &[Tensor]| {
            Ok::<_, Fault>([reals(tensors), twins(cx, tensors)?].concat())
        };
        let (count, inputs, updates) = (inputs.len(), both(cx, &inputs)?, both(cx, updates)?);
        let step = match update {
            Update::With(step) => Some(doubled(step, &observer.policy, cx.origin, count)),
            _ => None,
        };
        let mut results = kernel::scatter(
            cx,
            inputs,
            indices,
            &updates,
            indexing,
            step.as_ref().map_or(update, Update::With),
        )?;
        let twins = results.split_off(count);
        let mut results: Vec<Tensor> =
            results.into_iter().zip(twins).map(|(result, twin)| paired(result, twin)).collect();
        // The step's last op is taken for the one that rounds.
        if let Update::With(step) = update {
            let last = &step.insts[step.outputs[0].index()];
            cx.origin = last.origin.unwrap_or(cx.origin);
            let adds = matches!(last.step, Step::Apply { op: Scalar::Add, .. });
            if adds && observer.records.is_some() {
                let terms = most_updates(cx, results[0].shape(), indices, &updates[0], indexing)?;
                if let Some(record) = observer.record(cx.origin) {
                    record.longest_sum = record.longest_sum.max(terms);
                }
            }
            for result in &mut results {
                *result = result
                    .take_twin()
                    .map_or(Ok(result.clone()), |twin| observer.pair(cx, result.clone(), twin))?;
                observer.examine_whole(cx, result)?;
            }
        }
        Ok(results)
    })
}

/// The most updates that meet in one element of a tensor of this shape.
fn most_updates(
    cx: &mut Context,
    shape: &[u64],
    indices: &Tensor,
    updates: &Tensor,
    indexing: &Indexing,
) -> Result<u64, Fault> {
    let (zeros, ones) =
        (Tensor::splat(Elem::I64, shape, 0), Tensor::splat(Elem::I64, updates.shape(), 1));
    let add = Program::single(Scalar::Add, &[Elem::I64; 2], Elem::I64);
    let counts = kernel::scatter(cx, vec![zeros], indices, &[ones], indexing, Update::With(&add))?;
    Ok(counts[0].bits().max().unwrap_or(0) as u64)
}

fn paired(real: Tensor, twin: Tensor) -> Tensor {
    let twin = twin_kind(real.elem()).map(|_| twin.with_tags(None));
    real.with_twin(twin)
}

/// A scatter's step for `count` tensors and then their twins.
fn doubled(step: &Program, policy: &Policy, origin: Tag, count: usize) -> Program {
    let mut widened = widen(step, policy, origin, true, &vec![true; 2 * count]);
    let twins: Vec<_> = step
        .outputs
        .iter()
        .zip(&widened.outputs)
        .map(|(&real, twin)| twin.unwrap_or_else(|| wide(&mut widened.program, real)))
        .collect();
    for inst in &mut widened.program.insts {
        if let Step::Input(number) = &mut inst.step {
            // From elements, updates, twin elements, twin updates to the order that scatter wants.
            *number = [0, 2, 1, 3][*number / count] * count + *number % count;
        }
    }
    widened.program.returning(&[&step.outputs[..], &twins].concat())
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

pub fn split_mx(cx: &mut Context, scaled: &Tensor) -> Result<(Tensor, Tensor), Fault> {
    unobserved(cx, |cx| {
        let (values, scales) = kernel::split_mx(cx, &real(scaled))?;
        let twin =
            scaled.twin().map(|twin| by_scale(cx, Scalar::Div, twin, &scales)).transpose()?;
        Ok((values.with_twin(twin), scales))
    })
}
