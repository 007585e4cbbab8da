//! Kernels that move elements and look at nothing but their width.
//!
//! A moved element keeps its bits and its tag. Operands' ranks and kinds are the caller's to check.
//! Sizes and indices, which may be known only at run time, are checked here.

mod copy;
#[cfg(test)]
pub(super) mod tests;
mod update;

pub(super) use copy::{Copier, copy, copy_runs};
pub(super) use update::{check_same_sizes, clear_tags, count_undefined, overwrite, spread_tags};
pub use update::{insert, insert_in_place, pick, put, set};

use ulpwise_num::Elem;
use ulpwise_tensor::{IndexMap, Layout, Shape, Tensor, element_count};

use super::{Context, Fault, parallel};
use crate::shadow;

/// The tensor with its elements, and its tags, in row-major order with no gaps, so that
/// [`Tensor::dense_bytes`] has them. What is dense already is shared, not copied.
pub fn dense(cx: &mut Context, tensor: &Tensor) -> Result<Tensor, Fault> {
    if tensor.twin().is_some() {
        return shadow::movement::alike(cx, tensor, dense);
    }
    let tags = tensor.tags().map(|tags| dense(cx, tags)).transpose()?;
    let values = if tensor.layout().is_dense() { tensor.clone() } else { duplicate(cx, tensor)? };
    Ok(values.with_tags(tags))
}

/// The view with a size of 1 along the axes on which its elements only repeat. Tags are left out.
pub(super) fn unrepeated(tensor: &Tensor) -> Tensor {
    let mut layout = tensor.layout().clone();
    let axes = layout.shape.iter_mut().zip(&layout.strides);
    axes.filter(|(_, stride)| **stride == 0).for_each(|(size, _)| *size = (*size).min(1));
    Tensor::strided(tensor.elem(), layout, tensor.buffer().clone())
}

/// A dense copy of the elements, without tags, in storage of its own.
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

/// The layout and the width of its elements, once each short row that moves as one is an element.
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

/// A transpose, broadcast, slice or reversal, with no copy. It is a fault to leave the tensor.
pub fn view(_: &mut Context, tensor: &Tensor, map: &IndexMap) -> Result<Tensor, Fault> {
    check_map(map, tensor.shape())?;
    Ok(tensor.view(map))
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

/// The same elements in the same order under another shape. It copies only when strides cannot
/// express that, and it is a fault if the counts differ.
pub fn reshape(cx: &mut Context, tensor: &Tensor, shape: &[u64]) -> Result<Tensor, Fault> {
    let (from, to) = (tensor.count(), element_count(shape));
    if from != to {
        return Err(Fault::Invalid(format!(
            "cannot reshape the {from} elements of {:?} to the {to} of {shape:?}",
            tensor.shape()
        )));
    }
    if let Some(view) = tensor.try_reshape(shape) {
        return Ok(view);
    }
    let dense = dense(cx, tensor)?;
    Ok(dense.try_reshape(shape).unwrap_or(dense))
}

/// The `parts`, of which there is at least one, joined along `axis`. It is a fault if their other
/// sizes differ.
pub fn concat(cx: &mut Context, parts: &[Tensor], axis: usize) -> Result<Tensor, Fault> {
    let first = &parts[0];
    let mut shape = Shape::from_slice(first.shape());
    for part in &parts[1..] {
        let (mut sizes, total) = (Shape::from_slice(part.shape()), shape[axis]);
        let size = sizes.get_mut(axis).map_or(0, |size| std::mem::replace(size, total));
        if sizes != shape {
            return Err(Fault::Invalid(format!(
                "joins the sizes {:?} and {:?}, which may differ only along axis {axis}",
                first.shape(),
                part.shape()
            )));
        }
        shape[axis] = checked_size(i128::from(total) + i128::from(size))?;
    }
    let mut joined = Tensor::new(first.elem(), &shape, cx.allocate_unfilled(first.elem(), &shape)?);
    let (mut start, steps) = (vec![0; shape.len()], vec![1; shape.len()]);
    for part in parts {
        joined = insert(cx, joined, &IndexMap::slice(&start, part.shape(), &steps), part)?;
        start[axis] += part.shape()[axis] as i64;
    }
    Ok(joined)
}

/// How many elements [`pad`] adds along one axis. A negative edge removes elements.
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

/// The tensor with copies of `value`, a tensor of one element, put around and between its elements.
/// `padding` has an entry for each axis. It is a fault for a size to come out negative.
pub fn pad(
    cx: &mut Context,
    tensor: &Tensor,
    value: &Tensor,
    padding: &[Padding],
) -> Result<Tensor, Fault> {
    let mut kept = IndexMap::identity(tensor.shape());
    let (mut placed, mut shape) = (kept.clone(), Shape::new());
    for (axis, (padding, &size)) in padding.iter().zip(tensor.shape()).enumerate() {
        shape.push(checked_size(padding.padded(size))?);
        let step = i128::from(padding.interior) + 1;
        let cut = |edge: i64| ((-i128::from(edge)).max(0) + step - 1) / step;
        let (skipped, dropped) = (cut(padding.low), cut(padding.high));
        kept.shape[axis] = (i128::from(size) - skipped - dropped).max(0) as u64;
        kept.start[axis] = skipped as i64;
        placed.start[axis] = (i128::from(padding.low) + skipped * step) as i64;
        placed.steps[axis].2 = step as i64;
    }
    placed.shape = kept.shape.clone();
    let repeat = IndexMap {
        shape,
        start: value.shape().iter().map(|_| 0).collect(),
        steps: [].into_iter().collect(),
    };
    let background = view(cx, value, &repeat)?.reinterpret(tensor.elem());
    insert(cx, background, &placed, &tensor.view(&kept))
}

/// The tensor repeated `multiples[d]` times along each axis `d`.
pub fn tile(cx: &mut Context, tensor: &Tensor, multiples: &[u64]) -> Result<Tensor, Fault> {
    let pairs = || multiples.iter().zip(tensor.shape());
    let split: Shape = pairs().flat_map(|(&times, &size)| [times, size]).collect();
    let shape = pairs()
        .map(|(&times, &size)| checked_size(i128::from(times).saturating_mul(size.into())))
        .collect::<Result<Shape, _>>()?;
    let axes: Vec<usize> = (0..tensor.rank()).map(|axis| 2 * axis + 1).collect();
    reshape(cx, &tensor.view(&IndexMap::broadcast(tensor.shape(), &split, &axes)), &shape)
}

/// A computed size, which must fit an `index`.
pub(super) fn checked_size(size: i128) -> Result<u64, Fault> {
    match i64::try_from(size) {
        _ if size < 0 => Err(Fault::Invalid(format!("would give the negative size {size}"))),
        Ok(size) => Ok(size as u64),
        Err(_) => Err(Fault::Limit(format!("would give the size {size}, which is past 2^63 - 1"))),
    }
}

/// The bits of the elements, in row-major order and least significant first, cut into elements of
/// kind `elem` that fill `shape`. A result is undefined if any of its bits is. It is a fault if the
/// two sides differ in their number of bits.
pub fn bitcast(
    cx: &mut Context,
    tensor: &Tensor,
    elem: Elem,
    shape: &[u64],
) -> Result<Tensor, Fault> {
    let (source, count) = (tensor.elem(), element_count(shape));
    let (from, to) = (u64::from(source.bits()), u64::from(elem.bits()));
    if tensor.count().saturating_mul(from) != count.saturating_mul(to) {
        return Err(Fault::Invalid(format!(
            "cannot read {} elements of {from} bits as {count} of {to} bits",
            tensor.count()
        )));
    }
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
    let is_whole = |elem: Elem| elem.bits() as usize == 8 * elem.width();
    match tensor.dense_bytes() {
        Some(bytes) if is_whole(source) && is_whole(elem) => {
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
    let tags = tensor.tags().map(|tags| {
        let mut merged = cx.allocate(Tensor::TAG, shape)?;
        for (at, slot) in (0..).zip(merged.as_mut_slice::<u32>()) {
            *slot =
                sources(at).map(|part| load(tags, part) as u32).find(|&tag| tag != 0).unwrap_or(0);
        }
        Ok(Tensor::new(Tensor::TAG, shape, merged))
    });
    Ok(Tensor::new(elem, shape, buffer).with_tags(tags.transpose()?))
}

/// The bits of the element at `index`, and its tag, which is 0 if it is defined. It is a fault for
/// the index to be out of bounds.
#[inline]
pub fn element(tensor: &Tensor, index: &[i64]) -> Result<(u128, u32), Fault> {
    let load = |tensor: &Tensor| {
        Ok(tensor.buffer().load_wide(tensor.elem().width(), locate(tensor.layout(), index)?))
    };
    Ok((load(tensor)?, tensor.tags().map_or(Ok(0), load)? as u32))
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
