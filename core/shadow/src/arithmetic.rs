//! The shadow run's versions of maps, FFTs, argmax and quantization to MX types.

use ulpwise_kernel::{Context, Fault, Kernel, Program, Reg, Step, eager, shadow_elem, shadow_of};
use ulpwise_num::{Elem, Float, MxValue, Rounding, Scalar};
use ulpwise_tensor::{Shape, Tensor, element_count, unravel};

use crate::pairs::{paired, real, reals};
use crate::record::{Cause, Event, error_in_ulps};
use crate::widen::{is_check, widen};
use crate::{Observer, Pair, Precision};

/// A map with more elements than this is not replayed in full. The replay covers about this many
/// evenly spaced elements, and the worst errors in each of `STRETCHES` equal parts of each result.
pub const SAMPLES: u64 = 2048;
const STRETCHES: u64 = 16;

/// After this many ops, the program is a model, and its further ops get fewer samples.
const FIRST_OPS: usize = 32;
const LATER_SAMPLES: u64 = 128;

pub fn map(
    cx: &mut Context,
    observer: &mut Observer,
    program: &Program,
    inputs: &[Tensor],
    shape: &[u64],
) -> Result<Vec<Tensor>, Fault> {
    if program.insts.iter().all(|inst| inst.elem.is_any_int()) {
        return eager::map(cx, program, &reals(inputs), shape);
    }
    let has_shadow_value =
        Vec::from_iter(inputs.iter().map(|input| input.shadow_value().is_some()));
    let mut widened = widen(program, &observer.policy, cx.origin, false, &has_shadow_value);
    widened.program.outputs.extend(widened.shadow_values.iter().flatten().copied());
    let mut operands = reals(inputs);
    for input in inputs {
        operands.push(
            input.shadow_value().unwrap_or(input).clone().with_poison(input.poison().cloned()),
        );
    }
    let kernel = Kernel::Map { program: widened.program.pruned(), shape: shape.into() };
    let mut results = kernel.run(cx, operands)?;
    let shadow_values = results.split_off(program.outputs.len());
    let shadowed = results
        .iter_mut()
        .zip(widened.shadow_values)
        .filter(|(_, shadow_value)| shadow_value.is_some());
    for ((result, _), shadow_value) in shadowed.zip(shadow_values) {
        *result = paired(result.clone(), shadow_value);
    }

    let is_watched = observer.records.is_some() || observer.policy.reorders();
    if !is_watched || program.insts.iter().any(|inst| !inst.elem.fits_register()) {
        return Ok(results);
    }
    if shape.is_empty() {
        return Ok(replay_scalar(cx, observer, program, inputs).unwrap_or(results));
    }
    let (count, mut regs) = (element_count(shape), Vec::new());
    let samples = match &observer.records {
        Some(records) => {
            let rank = records.get(&cx.origin).map_or(records.len(), |record| record.rank);
            samples(cx, &results, count, if rank < FIRST_OPS { SAMPLES } else { LATER_SAMPLES })?
        }
        // Nothing is being recorded, but one element is still replayed. It shows whether a loop is
        // adding up whole tensors, which is a sum that cannot be reordered.
        None => Vec::from_iter((count > 0).then_some((count / 2, 1.0))),
    };
    for (position, weight) in samples {
        let index = unravel(position, shape);
        if !reads_undefined(program, inputs, &index) {
            observer.is_elementwise = true;
            observer.sample = Some((if count > 1 { index.clone() } else { Shape::new() }, weight));
            let input = |number| element(&inputs[number], &index);
            observer.replay(program, cx.origin, &index, &input, &mut regs);
        }
    }
    (observer.sample, observer.is_elementwise) = (None, false);
    Ok(results)
}

/// Replays a map on scalars. Such an op may be one step of a sum that is written as a loop. If the
/// policy reorders sums, this returns the results that must replace the map's own.
fn replay_scalar(
    cx: &Context,
    observer: &mut Observer,
    program: &Program,
    inputs: &[Tensor],
) -> Option<Vec<Tensor>> {
    if reads_undefined(program, inputs, &[]) {
        return None;
    }
    let mut regs = Vec::new();
    observer.replay(program, cx.origin, &[], &|number| element(&inputs[number], &[]), &mut regs);
    if !observer.policy.reorders() || program.insts.iter().any(is_check) {
        return None;
    }
    let result = |output: &Reg| {
        let Pair { bits, shadow_value } = regs[output.index()];
        let shadow_value =
            shadow_value.map(|shadow_value| Tensor::scalar(Elem::F64, shadow_value.to_bits()));
        Tensor::scalar(program.elem(*output), bits).with_shadow_value(shadow_value)
    };
    Some(program.outputs.iter().map(result).collect())
}

fn reads_undefined(program: &Program, inputs: &[Tensor], index: &[u64]) -> bool {
    program.insts.iter().any(|inst| match inst.step {
        Step::Input(number) => {
            inputs[number].poison().is_some_and(|poison| element(poison, index).bits != 0)
        }
        _ => false,
    })
}

/// The element at `index` and its shadow value. Axes of size 1 are broadcast.
pub fn element(tensor: &Tensor, index: &[u64]) -> Pair {
    let index: Shape = tensor
        .shape()
        .iter()
        .zip(index)
        .map(|(&size, &at)| if size == 1 { 0 } else { at })
        .collect();
    Pair {
        bits: tensor.get(&index) as u64,
        shadow_value: tensor
            .shadow_value()
            .map(|shadow_value| f64::from_bits(shadow_value.get(&index) as u64)),
    }
}

/// The positions to replay, each with the number of elements that it stands for.
pub fn samples(
    cx: &mut Context,
    results: &[Tensor],
    count: u64,
    wanted: u64,
) -> Result<Vec<(u64, f64)>, Fault> {
    if count <= SAMPLES {
        return Ok((0..count).map(|position| (position, 1.0)).collect());
    }
    // An odd interval avoids sampling the same columns in every row of a power-of-two shape.
    let interval = (count / wanted) | 1;
    let weight = count as f64 / count.div_ceil(interval) as f64;
    let mut samples: Vec<_> =
        (0..count.div_ceil(interval)).map(|at| (at * interval, weight)).collect();
    for result in results {
        samples.extend(worst(cx, result, STRETCHES)?.into_iter().map(|position| (position, 0.0)));
    }
    samples.sort_by_key(|&(position, _)| position);
    Ok(samples)
}

/// Cuts a tensor into `stretches` equal parts, and returns the positions of the greatest absolute
/// and the greatest relative error in each.
pub fn worst(cx: &mut Context, tensor: &Tensor, stretches: u64) -> Result<Vec<u64>, Fault> {
    let Some(shadow_value) = tensor.shadow_value().filter(|shadow_value| {
        shadow_value.elem() == Elem::F64 && !shadow_value.layout().is_splat()
    }) else {
        return Ok(vec![0]);
    };
    let real = eager::convert(cx, &real(tensor).with_poison(None), Elem::F64)?;
    let (real, shadow_value) = (eager::dense(cx, &real)?, eager::dense(cx, shadow_value)?);
    let [real, shadow_value] = [&real, &shadow_value]
        .map(|tensor| bytemuck::cast_slice::<u8, f64>(tensor.dense_bytes().unwrap_or_default()));
    let length = (real.len() as u64).div_ceil(stretches).max(1) as usize;
    let mut positions = Vec::new();
    for (first, (real, shadow_value)) in
        (0..).step_by(length).zip(real.chunks(length).zip(shadow_value.chunks(length)))
    {
        let (mut absolute, mut relative) = ((0.0, first), (0.0, first));
        for (position, (real, shadow_value)) in (first..).zip(real.iter().zip(shadow_value)) {
            let distance = (real - shadow_value).abs();
            let distance =
                if distance.is_nan() && real != shadow_value { f64::INFINITY } else { distance };
            if distance > absolute.0 {
                absolute = (distance, position);
            }
            if distance > relative.0 * shadow_value.abs() {
                relative = (distance / shadow_value.abs(), position);
            }
        }
        positions.extend([absolute.1, relative.1]);
    }
    positions.dedup();
    Ok(positions)
}

pub fn fft(
    cx: &mut Context,
    observer: &Observer,
    kernel: &Kernel,
    input: &Tensor,
) -> Result<Tensor, Fault> {
    let result = kernel.run(cx, vec![real(input)])?.remove(0);
    if observer.policy.precision(cx.origin) == Precision::Real {
        return Ok(result);
    }
    let shadow_value = shadow_of(cx, input)?;
    let shadow_value = kernel.run(cx, vec![shadow_value])?.remove(0);
    observer.policy.settle(cx, result, shadow_value)
}

pub fn arg_extreme(
    cx: &mut Context,
    observer: &mut Observer,
    kernel: &Kernel,
    extreme: Scalar,
    input: &Tensor,
) -> Result<Tensor, Fault> {
    let judged = input.shadow_value().filter(|_| observer.policy.decides).unwrap_or(input);
    let judged = real(judged).with_poison(input.poison().cloned());
    let result = kernel.run(cx, vec![judged])?.remove(0);
    let (Some(shadow_value), Some(format), Some(record)) =
        (input.shadow_value(), input.elem().float(), observer.record(cx.origin))
    else {
        return Ok(result);
    };
    let decided = kernel.run(cx, vec![shadow_value.clone()])?.remove(0);
    record.results += result.count() as f64;
    record.decides = true;
    for (position, (real, shadow_value)) in (0..)
        .zip(result.ints().zip(decided.ints()))
        .filter(|(_, (real, shadow_value))| real != shadow_value)
    {
        let (element, [result, shadow_value]) =
            (unravel(position, result.shape()), [real as f64, shadow_value as f64]);
        let event = || Event {
            cause: Cause::Decision,
            count: 0.0,
            gravity: 0.0,
            op: extreme,
            format,
            operands: Vec::new(),
            result,
            exact: result,
            shadow_value,
            element,
            step: 0,
        };
        record.note(Cause::Decision, 1.0, 0.0, event);
    }
    Ok(result)
}

/// Applies `op` in f64 to each element and the scale of its MX block.
pub fn by_scale(
    cx: &mut Context,
    op: Scalar,
    values: &Tensor,
    scales: &Tensor,
) -> Result<Tensor, Fault> {
    let blocks: Shape = scales.shape().iter().copied().chain([MxValue::BLOCK as u64]).collect();
    let column: Shape = scales.shape().iter().copied().chain([1]).collect();
    let scales = shadow_of(cx, &real(scales))?;
    let inputs = [eager::reshape(cx, values, &blocks)?, eager::reshape(cx, &scales, &column)?];
    let result =
        eager::map(cx, &Program::single(op, &[Elem::F64; 2], Elem::F64), &inputs, &blocks)?;
    eager::reshape(cx, &result[0], values.shape())
}

pub fn to_mx(
    cx: &mut Context,
    observer: &mut Observer,
    input: &Tensor,
    value: MxValue,
) -> Result<Vec<Tensor>, Fault> {
    let quantize = |cx: &mut Context, floats: Tensor| {
        let mut results = Kernel::ToMx(value).run(cx, vec![floats])?;
        Ok::<_, Fault>((results.remove(0), results.remove(0)))
    };
    let (values, scales) = quantize(cx, real(input))?;
    let shadow_value = shadow_of(cx, input)?;
    let shadow_value = match observer.policy.precision(cx.origin) {
        Precision::Exact | Precision::Format(_) => shadow_value,
        Precision::Written | Precision::Digits => {
            let (values, scales) = quantize(cx, shadow_value)?;
            let values = shadow_of(cx, &values)?;
            by_scale(cx, Scalar::Mul, &values, &scales)?
        }
        _ => return Ok(vec![values, scales]),
    };
    let values = values.with_shadow_value(Some(by_scale(cx, Scalar::Div, &shadow_value, &scales)?));
    if observer.records.is_some() {
        examine_blocks(cx, observer, input, &values, &scales)?;
    }
    Ok(vec![values, scales])
}

/// Records the errors of a quantization to an MX type. The operands of each event are the element,
/// the greatest magnitude in its block, and the block's scale.
fn examine_blocks(
    cx: &mut Context,
    observer: &mut Observer,
    input: &Tensor,
    values: &Tensor,
    scales: &Tensor,
) -> Result<(), Fault> {
    let samples = samples(cx, std::slice::from_ref(values), values.count(), SAMPLES)?;
    let (Some(record), Some(_)) = (observer.record(cx.origin), shadow_elem(input.elem())) else {
        return Ok(());
    };
    // mxint8 has no float format, but near the top of a block its spacing is about that of bf16.
    let format = values.elem().float().unwrap_or(Float::Bf16);
    let at = |tensor: &Tensor, index: &[u64]| tensor.elem().to_f64(tensor.get(index) as u64);
    for (position, weight) in samples {
        let element = unravel(position, input.shape());
        let (mut block, last) = (element.clone(), element.len() - 1);
        block[last] /= MxValue::BLOCK as u64;
        let (exact, scale) = (at(input, &element), at(scales, &block));
        let (result, shadow_value) = (
            at(values, &element) * scale,
            self::element(input, &element).shadow_value.unwrap_or(exact),
        );
        record.results += weight;
        record.is_sampled |= weight != 1.0;
        record.own_error =
            record.own_error.max(error_in_ulps(format, result / scale, exact / scale, 0.0));
        record.measure(format, weight, result / scale, shadow_value / scale);
        let cause = if result == 0.0 { Cause::Quantization } else { Cause::Rounding };
        if result != exact && !exact.is_nan() {
            record.note(cause, weight, (result - exact).abs(), || {
                let neighbours = (0..MxValue::BLOCK as u64).map(|offset| {
                    let mut index = block.clone();
                    index[last] = block[last] * MxValue::BLOCK as u64 + offset;
                    at(input, &index).abs()
                });
                let operands = vec![exact, neighbours.fold(0.0, f64::max), scale];
                let op = Scalar::Convert(Rounding::NearestEven);
                Event {
                    cause,
                    count: 0.0,
                    gravity: 0.0,
                    op,
                    format,
                    operands,
                    result,
                    exact,
                    shadow_value,
                    element,
                    step: 0,
                }
            });
        }
    }
    Ok(())
}
