//! Converts operands to the type and the memory order that a loop needs, without expanding
//! broadcasts or sliding windows.

use std::cmp::Reverse;

use bytemuck::{cast_slice, cast_slice_mut};
use ulpwise_num::{Elem, Float, MxValue};
use ulpwise_tensor::{IndexMap, Layout, Tensor};

use super::rule::Method;
use crate::convert::{decode_scale, to_f32};
use crate::{Context, Fault, dense};

const BLOCK: usize = MxValue::BLOCK;

/// The number of elements in a view, not counting the repeats along broadcast axes.
pub fn distinct(layout: &Layout) -> u64 {
    let sizes = layout.shape.iter().zip(&layout.strides).filter(|(_, stride)| **stride != 0);
    sizes.fold(1, |count, (&size, _)| count.saturating_mul(size))
}

/// The lowest position in a non-empty view, and the length of the range up to its highest.
pub fn span(layout: &Layout) -> (i64, u64) {
    let axes = layout.shape.iter().zip(&layout.strides);
    axes.fold((layout.offset, 1), |(first, len), (&size, &stride)| {
        let reach = (size - 1) as i64 * stride;
        (first + reach.min(0), len + reach.unsigned_abs())
    })
}

/// The same view over storage whose axes lie in `order`. The last of them is contiguous, and
/// broadcasts along the others stay broadcasts.
pub fn relaid(cx: &mut Context, view: &Tensor, order: &[usize]) -> Result<Tensor, Fault> {
    let mut map = IndexMap::transpose(view.shape(), order);
    for (size, &axis) in map.shape.iter_mut().zip(order).rev().skip(1) {
        if view.layout().strides[axis] == 0 {
            *size = 1;
        }
    }
    Ok(dense(cx, &view.view(&map))?.view(&IndexMap::broadcast(&map.shape, view.shape(), order)))
}

/// The range of storage under a non-empty view, as a tensor of rank 1, and the view's layout within
/// that range. The poison mask is dropped, and a view with many gaps is compacted first.
pub fn storage(cx: &mut Context, view: &Tensor) -> Result<(Tensor, Layout), Fault> {
    let mut view = view.clone().with_poison(None);
    if span(view.layout()).1 / 2 > distinct(view.layout()) {
        let mut order: Vec<usize> = (0..view.rank()).collect();
        let strides = &view.layout().strides;
        order.sort_by_key(|&axis| Reverse(strides[axis].unsigned_abs().wrapping_sub(1)));
        view = relaid(cx, &view, &order)?;
    }
    Ok(run_of(&view))
}

fn run_of(view: &Tensor) -> (Tensor, Layout) {
    let (first, len) = span(view.layout());
    let run = Layout { offset: first, ..Layout::dense(&[len]) };
    let layout = Layout { offset: view.layout().offset - first, ..view.layout().clone() };
    (Tensor::strided(view.elem(), run, view.buffer().clone()), layout)
}

/// Applies an elementwise `change` to the storage under a view, and returns the same view of the
/// result. An element that the view repeats is thus changed only once.
pub fn mapped(
    cx: &mut Context,
    view: &Tensor,
    change: impl FnOnce(&mut Context, Tensor) -> Result<Tensor, Fault>,
) -> Result<Tensor, Fault> {
    let (run, mut layout) = storage(cx, view)?;
    let changed = change(cx, run)?;
    let changed = dense(cx, &changed)?;
    layout.offset += changed.layout().offset;
    Ok(Tensor::strided(changed.elem(), layout, changed.buffer().clone()))
}

/// Applies [`mapped`] to both factors. `change` is told whether it has the left (0) or the right
/// (1).
pub fn prepared(
    cx: &mut Context,
    [lhs, rhs]: [Tensor; 2],
    change: impl Fn(&mut Context, usize, Tensor) -> Result<Tensor, Fault>,
) -> Result<[Tensor; 2], Fault> {
    let mut side = |side, view| mapped(cx, view, |cx, run| change(cx, side, run));
    Ok([side(0, &lhs)?, side(1, &rhs)?])
}

/// MX factors as views of 32-bit words, with one more axis: a block's values, then its scale.
pub fn blocks(
    cx: &mut Context,
    [lhs, rhs]: &[Tensor; 2],
    sum: Elem,
) -> Result<([Tensor; 2], Method), Fault> {
    let (Elem::Scaled(left), Elem::Scaled(right), Elem::F32) = (lhs.elem(), rhs.elem(), sum) else {
        let (left, right) = (lhs.elem(), rhs.elem());
        return Err(Fault::Unsupported(format!("sums blocks of {left} times {right} in {sum}")));
    };
    let size = lhs.shape().last().copied().unwrap_or(1);
    if !size.is_multiple_of(BLOCK as u64) {
        return Err(Fault::Invalid(format!(
            "sums along an axis of size {size}, which is not a multiple of the block size {BLOCK}"
        )));
    }
    let steps = step(left).zip(step(right));
    let method = steps.map_or(Method::FloatBlocks, |(a, b)| Method::IntBlocks { step: a * b });
    let left = words(cx, lhs, left, steps.map(|steps| steps.0))?;
    Ok(([left, words(cx, rhs, right, steps.map(|steps| steps.1))?], method))
}

/// For a narrow format, the unit of which every value is a small integer multiple. A block's sum of
/// products is then exact in f32, so integer arithmetic gives the same bits.
fn step(value: MxValue) -> Option<f32> {
    let is_small = |format: Float| format.bits() <= 6;
    value.elem().float().is_none_or(is_small).then(|| value.elem().to_f64(1) as f32)
}

/// Encodes each block as f32 values, or as pairs of i16 multiples of `step`, and an f32 scale.
fn words(
    cx: &mut Context,
    view: &Tensor,
    value: MxValue,
    step: Option<f32>,
) -> Result<Tensor, Fault> {
    const CHUNK: usize = 32 * BLOCK;
    let (last, own) = (view.rank() - 1, view.layout());
    let is_whole = |axis: usize| own.shape[axis] == 1 || own.strides[axis] % BLOCK as i64 == 0;
    let is_aligned = own.strides[last] == 1 && (0..last).all(is_whole);
    let (run, mut layout) = if is_aligned && span(own).1 / 2 <= distinct(own) {
        run_of(view)
    } else {
        run_of(&relaid(cx, view, &Vec::from_iter(0..=last))?)
    };
    let len = 1 + if step.is_some() { BLOCK / 2 } else { BLOCK };
    let shape = [run.count() / BLOCK as u64, len as u64];
    let mut buffer = cx.allocate_unfilled(Elem::F32, &shape)?;
    let source: &[u16] = cast_slice(run.dense_bytes().unwrap_or_default());
    let (mut bytes, mut values) = ([0u8; CHUNK], [0f32; CHUNK]);
    let outs = buffer.as_mut_slice::<f32>().chunks_mut(CHUNK / BLOCK * len);
    for (source, out) in source.chunks(CHUNK).zip(outs) {
        bytes.iter_mut().zip(source).for_each(|(byte, &scaled)| *byte = scaled as u8);
        to_f32(cx.isa, value.elem(), &bytes[..source.len()], &mut values[..source.len()]);
        let blocks = values.as_chunks::<BLOCK>().0.iter().zip(source.as_chunks::<BLOCK>().0);
        for (out, (values, scaled)) in out.chunks_exact_mut(len).zip(blocks) {
            match step.map(f32::recip) {
                // Adding 1.5 * 2^23 leaves the integer in the low bits.
                Some(scale) => cast_slice_mut(&mut out[..BLOCK / 2])
                    .copy_from_slice(&values.map(|x| (x * scale + 12582912.0).to_bits() as u16)),
                None => out[..BLOCK].copy_from_slice(values),
            }
            out[len - 1] = decode_scale((scaled[0] >> 8) as u8);
        }
    }
    (layout.shape[last], layout.strides[last]) = (layout.shape[last] / BLOCK as u64, BLOCK as i64);
    for distance in layout.strides.iter_mut().chain([&mut layout.offset]) {
        *distance = (*distance / BLOCK as i64).wrapping_mul(len as i64);
    }
    layout.shape.push(len as u64);
    layout.strides.push(1);
    Ok(Tensor::strided(Elem::F32, layout, buffer.into()))
}
