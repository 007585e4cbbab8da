//! Kernels that move elements without interpreting them, so that only their width matters.
//!
//! A moved element keeps its bits, and its origin if it is undefined. Most of these kernels are a
//! strided copy between two layouts. For example, `concat` inserts each part into a slice of the
//! result:
//!
//! ```text
//! concat([1, 2], [3])    insert [1, 2] at 0..2, then insert [3] at 2..3
//! ```
//!
//! The caller checks the operands' ranks and element types. Sizes and indices are checked here,
//! because they may be known only at run time.

mod copy;
#[cfg(test)]
pub(super) mod tests;
mod transpose;
mod update;

pub(super) use copy::{Copier, copy, copy_run, copy_runs};
pub(super) use update::{check_same_sizes, count_undefined, overwrite, spread_poison};
pub use update::{insert, pick, set};

use ulpwise_num::Elem;
use ulpwise_tensor::{IndexMap, Layout, Tensor, element_count, merge_origins};

use super::{Context, Fault, parallel};

/// The tensor with its elements, poison mask and shadow values in row-major order with no gaps, so
/// that [`Tensor::dense_bytes`] succeeds. Whatever is dense already is shared, not copied.
pub fn dense(cx: &mut Context, tensor: &Tensor) -> Result<Tensor, Fault> {
    let poison = tensor.poison().map(|poison| dense(cx, poison)).transpose()?;
    let shadow_value =
        tensor.shadow_value().map(|shadow_value| dense(cx, shadow_value)).transpose()?;
    let values = if tensor.layout().is_dense() { tensor.clone() } else { duplicate(cx, tensor)? };
    Ok(values.with_poison(poison).with_shadow_value(shadow_value))
}

/// The view with each broadcast axis cut to size 1. The poison mask is dropped.
pub(super) fn unrepeated(tensor: &Tensor) -> Tensor {
    let mut layout = tensor.layout().clone();
    let axes = layout.shape.iter_mut().zip(&layout.strides);
    axes.filter(|(_, stride)| **stride == 0).for_each(|(size, _)| *size = (*size).min(1));
    Tensor::strided(tensor.elem(), layout, tensor.buffer().clone())
}

/// A dense copy of the elements, without a poison mask, in storage of its own.
pub(super) fn duplicate(cx: &mut Context, tensor: &Tensor) -> Result<Tensor, Fault> {
    let (elem, shape) = (tensor.elem(), tensor.shape());
    let mut buffer = cx.allocate_unfilled(elem, shape)?;
    cx.charge(tensor.count())?;
    let (layout, width) = widened(tensor.layout(), elem.width());
    // Threads share the outermost axis that has more than one element.
    let axis = layout.shape.iter().position(|&size| size > 1);
    let row = buffer.bytes().len() / axis.map_or(1, |axis| layout.shape[axis] as usize);
    let source = tensor.buffer().bytes();
    let source = &source[..source.len() / width * width];
    parallel::split(cx.parts(tensor.count() / 2), buffer.bytes_mut(), row, &|first, out| {
        let mut from = layout.clone();
        if let Some(axis) = axis {
            from.offset += first as i64 * from.strides[axis];
            from.shape[axis] = (out.len() / row) as u64;
        }
        Copier::new(width, &from, &Layout::dense(&from.shape)).run(source, out, (0, 0));
    });
    Ok(Tensor::new(elem, shape, buffer))
}

/// If the last axis is short and contiguous, treats each row as one wider element, which is faster
/// to copy. Returns the new layout and element width.
fn widened(layout: &Layout, width: usize) -> (Layout, usize) {
    let mut layout = layout.clone();
    let (Some(&size @ (2 | 4 | 8 | 16)), Some((1, outer))) =
        (layout.shape.last(), layout.strides.split_last())
    else {
        return (layout, width);
    };
    if size as usize * width > 16
        || outer.iter().chain([&layout.offset]).any(|at| at % size as i64 != 0)
    {
        return (layout, width);
    }
    layout.shape.pop();
    layout.strides.pop();
    layout.strides.iter_mut().chain([&mut layout.offset]).for_each(|at| *at /= size as i64);
    (layout, size as usize * width)
}

/// A fault unless every index that `map` reaches is within `shape`.
pub(super) fn check_map(map: &IndexMap, shape: &[u64]) -> Result<(), Fault> {
    match map.overrun(shape) {
        None => Ok(()),
        Some((axis, index)) => Err(Fault::Invalid(format!(
            "is out of bounds: it reaches index {index} along axis {axis}, \
             and the sizes are {shape:?}"
        ))),
    }
}

/// The same elements in the same order under another shape of the same count. It copies only when
/// strides cannot express that.
pub fn reshape(cx: &mut Context, tensor: &Tensor, shape: &[u64]) -> Result<Tensor, Fault> {
    if let Some(view) = tensor.try_reshape(shape) {
        return Ok(view);
    }
    let dense = dense(cx, tensor)?;
    Ok(dense.try_reshape(shape).unwrap_or(dense))
}

/// The `parts` joined along `axis`, which gives this `shape`.
pub fn concat(
    cx: &mut Context,
    parts: &[Tensor],
    axis: usize,
    shape: &[u64],
) -> Result<Tensor, Fault> {
    let elem = parts[0].elem();
    let mut joined = Tensor::new(elem, shape, cx.allocate_unfilled(elem, shape)?);
    let (mut start, steps) = (vec![0; shape.len()], vec![1; shape.len()]);
    for part in parts {
        joined = insert(cx, joined, &IndexMap::slice(&start, part.shape(), &steps), part)?;
        start[axis] += part.shape()[axis] as i64;
    }
    Ok(joined)
}

/// How many elements [`pad`](crate::GraphBuilder::pad) adds along one axis. A negative edge removes elements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Padding {
    pub low: i64,
    pub high: i64,
    /// Between each two neighbours.
    pub interior: u64,
}

impl Padding {
    /// The padded length of an axis of `size` elements, which is negative if too many are removed.
    pub fn padded(self, size: u64) -> i128 {
        let gaps = i128::from(size.saturating_sub(1)).saturating_mul(self.interior.into());
        gaps.saturating_add(i128::from(size) + i128::from(self.low) + i128::from(self.high))
    }
}

/// A computed size, which must fit an `index`.
pub(super) fn checked_size(size: i128) -> Result<u64, Fault> {
    match i64::try_from(size) {
        _ if size < 0 => Err(Fault::Invalid(format!("would give the negative size {size}"))),
        Ok(size) => Ok(size as u64),
        Err(_) => Err(Fault::Limit(format!("would give the size {size}, which is past 2^63 - 1"))),
    }
}

/// The bits of the elements, cut into elements of type `elem` that fill `shape`.
pub fn bitcast(
    cx: &mut Context,
    tensor: &Tensor,
    elem: Elem,
    shape: &[u64],
) -> Result<Tensor, Fault> {
    let (source, count) = (tensor.elem(), element_count(shape));
    let (from, to) = (u64::from(source.bits()), u64::from(elem.bits()));
    if from == to {
        return Ok(reshape(cx, tensor, shape)?.reinterpret(elem));
    }
    let tensor = dense(cx, tensor)?;
    let mut buffer = cx.allocate(elem, shape)?;
    cx.charge(count.max(tensor.count()))?;
    // The source elements that hold a part of the result at `at`.
    let sources = |at: u64| at * to / from..((at + 1) * to).div_ceil(from);
    let load = |tensor: &Tensor, at: u64| {
        let position = tensor.layout().offset as usize + at as usize;
        tensor.buffer().load_wide(tensor.elem().width(), position)
    };
    match tensor.dense_bytes() {
        Some(bytes) if source.fills_its_bytes() && elem.fills_its_bytes() => {
            buffer.bytes_mut().copy_from_slice(bytes);
        }
        _ => {
            for at in 0..count {
                let bits = sources(at).fold(0, |bits, part| {
                    let (value, low, start) = (load(&tensor, part), part * from, at * to);
                    bits | value >> start.saturating_sub(low) << low.saturating_sub(start)
                });
                buffer.store_wide(elem.width(), at as usize, bits & (u128::MAX >> (128 - to)));
            }
        }
    }
    let poison = tensor.poison().map(|poison| {
        let mut merged = cx.allocate(Tensor::ORIGIN_ELEM, shape)?;
        for (at, slot) in (0..).zip(merged.as_mut_slice::<u32>()) {
            *slot = sources(at).map(|part| load(poison, part) as u32).fold(0, merge_origins);
        }
        Ok(Tensor::new(Tensor::ORIGIN_ELEM, shape, merged))
    });
    Ok(Tensor::new(elem, shape, buffer).with_poison(poison.transpose()?))
}

/// The bits of the element at `index`, and its poison origin, which is 0 if it is defined. It is a
/// fault for the index to be out of bounds.
#[inline]
pub fn element(tensor: &Tensor, index: &[i64]) -> Result<(u128, u32), Fault> {
    let load = |tensor: &Tensor| {
        Ok(tensor.buffer().load_wide(tensor.elem().width(), locate(tensor.layout(), index)?))
    };
    Ok((load(tensor)?, tensor.poison().map_or(Ok(0), load)? as u32))
}

/// Where the element at `index` lies, or a fault that gives the index and the sizes.
#[inline(always)]
pub(super) fn locate(layout: &Layout, index: &[i64]) -> Result<usize, Fault> {
    let (shape, strides) = (&layout.shape[..], &layout.strides[..]);
    if index.len() != shape.len() {
        return Err(out_of_bounds(index, shape));
    }
    let mut position = layout.offset;
    for ((&at, &size), &stride) in index.iter().zip(shape).zip(strides) {
        if at as u64 >= size {
            return Err(out_of_bounds(index, shape));
        }
        position = position.wrapping_add(at.wrapping_mul(stride));
    }
    Ok(position as usize)
}

#[cold]
fn out_of_bounds(index: &[i64], shape: &[u64]) -> Fault {
    Fault::Invalid(format!("is out of bounds: the index is {index:?}, and the sizes are {shape:?}"))
}
