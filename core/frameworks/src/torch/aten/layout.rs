//! The operators that keep every element, and only rearrange or repeat them.

use ulpwise_array::{
    Array, Result, broadcast_shapes, checked_shape, concat, invalid, promote, require, stack,
};
use ulpwise_tensor::Shape;

use super::{Call, Table, gives, gives_item, operators};

pub const OPERATORS: Table = operators![
    /// The same elements in another shape. A size of -1 is inferred.
    gives(
        "view view_copy reshape _unsafe_view(self size) _reshape_alias _reshape_alias_copy(self size _)",
        |call| call.array("self")?.reshape_inferring(&call.ints("size")?),
    ),
    /// The same elements in the shape of another tensor.
    gives("reshape_as(self other)", |call| call.array("self")?.reshape(call.array("other")?.shape())),
    /// Merges a range of axes into one.
    gives("flatten.using_ints prims.collapse(self start end)", |call| {
        let x = at_least(call, 1)?;
        let (first, last) = (call.axis("start", &x)?, call.axis("end", &x)?);
        require!(first <= last, "cannot merge the axes from {first} to {last}");
        x.flatten(first..last + 1)
    }),
    /// Cuts an axis into several.
    gives("unflatten.int(self dim sizes)", |call| {
        let x = call.array("self")?;
        let (axis, mut sizes) = (call.axis("dim", &x)?, x.signed_sizes());
        sizes.splice(axis..=axis, call.ints("sizes")?);
        x.reshape_inferring(&sizes)
    }),
    /// Cuts an axis into two.
    gives("prims.split_dim(self dim outer)", |call| {
        let x = call.array("self")?;
        x.split_axis(call.axis("dim", &x)?, call.size("outer")?)
    }),
    /// Removes those of some axes whose size is 1.
    gives("squeeze squeeze_copy(self) squeeze.dim squeeze_copy.dim squeeze.dims prims.squeeze(self dim)", |call| {
        let x = call.array("self")?;
        let is_none = call.has("dim") && call.ints("dim")?.is_empty();
        let mut axes = call.axes("dim", &x)?;
        axes.retain(|&axis| x.size(axis) == 1 && !is_none);
        x.squeeze(&axes)
    }),
    /// Inserts an axis of size 1.
    gives("unsqueeze unsqueeze_copy(self dim)", |call| call.array("self")?.unsqueeze(&[call.int("dim")?])),
    /// Adds leading axes of size 1, up to the rank in its name.
    gives("atleast_1d atleast_2d(self)", |call| at_least(call, call.spatial_rank())),
    /// Reorders the axes.
    gives("permute permute_copy(self dims)", |call| {
        let x = call.array("self")?;
        x.permute(&x.axes(&call.ints("dims")?)?)
    }),
    /// Swaps two axes.
    gives("transpose.int transpose_copy.int(self dim other)", |call| {
        let (x, axis) = call.along(call.array("self")?)?;
        let mut order = x.axes_from(0);
        order.swap(axis, call.axis("other", &x)?);
        x.permute(&order)
    }),
    /// Reverses the order of the axes.
    gives("t t_copy numpy_T(self)", |call| {
        let x = call.array("self")?;
        x.permute(&Vec::from_iter((0..x.rank()).rev()))
    }),
    /// Moves one axis.
    gives("movedim.int(self dim destination)", |call| {
        let (x, axis) = call.along(call.array("self")?)?;
        Ok(x.move_axis(axis, call.axis("destination", &x)?))
    }),
    /// Broadcasts to a shape. A size of -1 is kept.
    gives("expand expand_copy(self size _) broadcast_to(self size)", |call| {
        let (x, mut sizes) = (call.array("self")?, call.ints("size")?);
        for (size, own) in sizes.iter_mut().rev().zip(x.signed_sizes().into_iter().rev()) {
            *size = if *size == -1 { own } else { *size };
        }
        x.broadcast_to(&checked_shape(&sizes)?)
    }),
    /// Broadcasts to the shape of another tensor.
    gives("expand_as(self other)", |call| call.array("self")?.broadcast_to(call.array("other")?.shape())),
    /// Broadcasts tensors to one shape.
    gives_item("broadcast_tensors(tensors)", |call| Ok(broadcast_all(&call.item("tensors").arrays()?)?.into())),
    /// The coordinates of a grid, given the ticks of each axis.
    gives_item("meshgrid(tensors) meshgrid.indexing(tensors indexing)", |call| {
        let mut ticks = call.item("tensors").arrays()?;
        let (rank, is_swapped) = (ticks.len(), call.choice("indexing", &["ij", "xy"])? == "xy" && ticks.len() > 1);
        for (number, tick) in ticks.iter_mut().enumerate() {
            let axis = if is_swapped && number < 2 { 1 - number } else { number };
            *tick = tick.ravel()?.unsqueeze(&Vec::from_iter(1..(rank - axis) as i64))?;
        }
        Ok(broadcast_all(&ticks)?.into())
    }),
    /// Repeats the whole tensor along each axis.
    gives("repeat tile(self repeats)", |call| {
        let repeats = call.shape("repeats")?;
        let x = at_least(call, repeats.len())?;
        x.tile(&[&vec![1; x.rank() - repeats.len()], &repeats[..]].concat())
    }),
    /// Repeats each slice along an axis, or each element.
    gives("repeat_interleave.self_int(self repeats dim _)", |call| {
        let x = call.array("self")?;
        let (x, axis) = if call.has("dim") { (x.clone(), call.axis("dim", &x)?) } else { (x.ravel()?, 0) };
        x.repeat_each(axis, call.size("repeats")?)
    }),
    /// Joins tensors along an axis.
    gives("cat(tensors dim)", |call| {
        let mut parts = parts(call)?;
        // A tensor of the shape `[0]` may be joined to any other.
        if parts.iter().any(|part| part.shape() != [0]) {
            parts.retain(|part| part.shape() != [0]);
        }
        concat(&parts, call.int("dim")?)
    }),
    /// Joins tensors along a new axis.
    gives("stack(tensors dim)", |call| stack(&parts(call)?, call.int("dim")?)),
    /// Reverses some axes.
    gives("flip(self dims)", |call| {
        let x = call.array("self")?;
        Ok(if call.ints("dims")?.is_empty() { x } else { x.flip(&call.axes("dims", &x)?) })
    }),
    /// Shifts elements along some axes, and wraps them around.
    gives("roll(self shifts dims)", roll),
    /// Moves channels into blocks of pixels.
    gives("pixel_shuffle(self factor)", |call| {
        let ((x, first), factor) = (image(call)?, call.size("factor")?);
        let parts = x.split_axis(first, x.size(first) / factor.max(1) / factor.max(1))?;
        let parts = parts.reshape_axes(first + 1..first + 2, &[factor, factor])?;
        let parts = parts.move_axis(first + 2, first + 4).move_axis(first + 1, first + 2);
        parts.flatten(first + 3..first + 5)?.flatten(first + 1..first + 3)
    }),
    /// Moves blocks of pixels into channels.
    gives("pixel_unshuffle(self factor)", |call| {
        let ((x, first), factor) = (image(call)?, call.size("factor")?.max(1));
        let sizes = [x.size(first + 1) / factor, factor, x.size(first + 2) / factor, factor];
        let parts = x.reshape_axes(first + 1..first + 3, &sizes)?;
        parts.move_axis(first + 2, first + 1).move_axis(first + 4, first + 2).flatten(first..first + 3)
    }),
    /// Interleaves groups of channels.
    gives("channel_shuffle(self groups)", |call| {
        image(call)?.0.split_axis(1, call.size("groups")?)?.move_axis(1, 2).flatten(1..3)
    }),
];

/// `self`, with leading axes of size 1 up to `rank`.
fn at_least(call: &Call, rank: usize) -> Result<Array> {
    let x = call.array("self")?;
    x.reshape_axes(0..0, &vec![1; rank.saturating_sub(x.rank())])
}

/// `self`, and its third axis from the end, which is the channels.
fn image(call: &Call) -> Result<(Array, usize)> {
    let x = call.array("self")?;
    x.axis(-3).map(|first| (x, first))
}

pub fn broadcast_all(arrays: &[Array]) -> Result<Vec<Array>> {
    let shape =
        arrays.iter().try_fold(Shape::new(), |shape, it| broadcast_shapes(&shape, it.shape()))?;
    arrays.iter().map(|array| array.broadcast_to(&shape)).collect()
}

/// The `tensors`, promoted to one type.
fn parts(call: &Call) -> Result<Vec<Array>> {
    let parts = call.item("tensors").arrays()?;
    let mut elems = parts.iter().map(Array::elem);
    let elem = call.declared(0).or(elems.next().and_then(|first| elems.try_fold(first, promote)));
    let elem = elem.ok_or_else(|| invalid!("needs tensors that have a common type"))?;
    Ok(parts.iter().map(|part| part.cast(elem)).collect())
}

fn roll(call: &Call) -> Result<Array> {
    let (whole, shifts, dims) = (call.array("self")?, call.ints("shifts")?, call.ints("dims")?);
    let (mut x, dims) =
        if dims.is_empty() { (whole.ravel()?, vec![0]) } else { (whole.clone(), dims) };
    require!(shifts.len() == dims.len(), "has {} shifts for {} axes", shifts.len(), dims.len());
    for (shift, dim) in shifts.into_iter().zip(dims) {
        let axis = x.axis(dim)?;
        let size = x.size(axis) as i64;
        let moved = shift.rem_euclid(size.max(1));
        let mut parts = x.split(axis, &[size - moved, moved])?;
        parts.reverse();
        x = concat(&parts, dim)?;
    }
    x.reshape(whole.shape())
}
