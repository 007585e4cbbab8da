//! The operators that cut parts from a tensor, write them back, or pad it.

use ulpwise_array::{Array, Border, Combining, Pool, Result, checked_shape, require};
use ulpwise_kernel::Window;
use ulpwise_num::Compare;
use ulpwise_tensor::{IndexMap, Shape};

use super::{Call, Table, gives, gives_item, operators};

pub const OPERATORS: Table = operators![
    /// A range of indices along an axis.
    gives("slice.Tensor slice_copy.Tensor(self dim start end step)", |call| slice(call, &call.array("self")?)),
    /// Overwrites a range of indices along an axis.
    gives("slice_scatter(self src dim start end step)", |call| overwrite(call, slice)),
    /// Some neighbouring indices along an axis.
    gives("narrow narrow.Tensor(self dim start length)", |call| {
        let x = call.array("self")?;
        let axis = call.axis("dim", &x)?;
        x.narrow(axis, position(call, "start", x.size(axis))?, call.size("length")?)
    }),
    /// The slice at one index of an axis.
    gives("select.int select_copy.int(self dim index)", |call| select(call, &call.array("self")?)),
    /// Overwrites the slice at one index of an axis.
    gives("select_scatter(self src dim index)", |call| overwrite(call, select)),
    /// A diagonal of two axes, as a new last axis.
    gives("diagonal diagonal_copy(self offset dim1 dim2)", |call| diagonal(call, &call.array("self")?)),
    /// Overwrites a diagonal of two axes.
    gives("diagonal_scatter(self src offset dim1 dim2)", |call| overwrite(call, diagonal)),
    /// Zeros with the last axis of a tensor on a diagonal.
    gives("diag_embed(self offset dim1 dim2)", |call| {
        let (x, offset) = (call.array("self")?, call.int("offset")?);
        let last = x.axis(-1)?;
        let size = checked_shape(&[i128::from(x.size(last)) + i128::from(offset).abs()])?[0];
        let mut axes = x.unsqueeze(&[0])?.axes(&[call.int("dim1")?, call.int("dim2")?])?;
        axes.sort();
        let mut shape = x.shape()[..last].to_vec();
        axes.into_iter().for_each(|axis| shape.insert(axis, size));
        write(&call.canvas.zeros(x.elem(), &shape)?, &x, &|whole| diagonal(call, whole))
    }),
    /// The sum of a matrix's diagonal.
    gives("trace(self)", |call| {
        let x = call.promoted("self", call.dtype(call.array("self")?.elem())?)?;
        x.sizes::<2>()?;
        Ok(diagonal(call, &x)?.sum(&[0], false))
    }),
    /// Reads the elements, in row-major order, by any sizes and strides.
    gives("as_strided as_strided_copy(self size stride offset)", |call| strided(call, &call.array("self")?)),
    /// Overwrites what `as_strided` would read.
    gives("as_strided_scatter(self src size stride offset)", |call| overwrite(call, strided)),
    /// The windows along an axis, whose elements lie along a new last axis.
    gives("unfold unfold_copy(self dim size step)", |call| {
        let x = call.array("self")?;
        let (axis, window) = (call.axis("dim", &x)?, Window { stride: call.size("step")?, ..Window::new(call.size("size")?) });
        let (last, pool) = (x.rank() - 1, Pool { windows: vec![window], ceil_mode: false });
        Ok(x.move_axis(axis, last).windows(&pool, &call.canvas.int(x.elem(), 0))?.move_axis(last, axis))
    }),
    /// Cuts a tensor along an axis into parts of the given sizes.
    gives_item("split_with_sizes split_with_sizes_copy split.sizes(self sizes dim)", |call| {
        let x = call.array("self")?;
        Ok(x.split(call.axis("dim", &x)?, &call.ints("sizes")?)?.into())
    }),
    /// Cuts a tensor along an axis into parts of one size. The last may be smaller.
    gives_item("split.Tensor split_copy.Tensor(self size dim)", |call| {
        let x = call.array("self")?;
        Ok(x.chunks(call.axis("dim", &x)?, call.size("size")?)?.into())
    }),
    /// Cuts a tensor along an axis into at most so many parts.
    gives_item("chunk(self chunks dim)", |call| {
        let (x, count) = (call.array("self")?, call.size("chunks")?);
        require!(count > 0, "needs at least one chunk");
        let axis = call.axis("dim", &x)?;
        Ok(x.chunks(axis, x.size(axis).div_ceil(count).max(1))?.into())
    }),
    /// The slices at each index of an axis.
    gives_item("unbind.int unbind_copy.int(self dim)", |call| {
        let x = call.array("self")?;
        Ok(x.unstack(call.axis("dim", &x)?)?.into())
    }),
    /// The upper triangle of each matrix, with zeros elsewhere.
    gives("triu(self diagonal)", |call| triangle(call, Compare::GE)),
    /// The lower triangle of each matrix, with zeros elsewhere.
    gives("tril(self diagonal)", |call| triangle(call, Compare::LE)),
    /// Adds elements at the ends of the last axes, or removes them.
    gives("pad(self pad mode value) constant_pad_nd(self pad value)", |call| {
        pad(call, match call.choice("mode", &["constant", "reflect", "replicate", "circular"])? {
            "constant" => None,
            "reflect" => Some(Border::Reflect),
            "replicate" => Some(Border::Edge),
            _ => Some(Border::Wrap),
        })
    }),
    /// Pads the last axes with their mirror image.
    gives("reflection_pad1d reflection_pad2d reflection_pad3d(self pad)", |call| pad(call, Some(Border::Reflect))),
    /// Pads the last axes with their outermost elements.
    gives("replication_pad1d replication_pad2d replication_pad3d(self pad)", |call| pad(call, Some(Border::Edge))),
];

/// An index along an axis of `size` elements. A negative one counts from the end.
fn position(call: &Call, name: &str, size: u64) -> Result<u64> {
    let (index, size) = (call.int(name)?, size as i64);
    require!((-size..=size).contains(&index), "has no index {index} along an axis of size {size}");
    Ok(if index < 0 { index + size } else { index } as u64)
}

fn slice(call: &Call, x: &Array) -> Result<Array> {
    let (axis, step) = (call.axis("dim", x)?, call.int_or("step", 1)?);
    // PyTorch refuses a negative step, but torch-mlir writes one for ONNX's `Slice`.
    x.slice(axis, call.int_or("start", 0)?, call.int_or("end", i64::MAX)?, step)
}

fn select(call: &Call, x: &Array) -> Result<Array> {
    let axis = call.axis("dim", x)?;
    x.pick(axis, position(call, "index", x.size(axis))?)
}

fn diagonal(call: &Call, x: &Array) -> Result<Array> {
    let axes = x.axes(&[call.int_or("dim1", 0)?, call.int_or("dim2", 1)?])?;
    let offset = call.int_or("offset", 0)?;
    let x = x.slice(axes[0], offset.saturating_neg().max(0), i64::MAX, 1)?;
    let x = x.slice(axes[1], offset.max(0), i64::MAX, 1)?;
    let others = Vec::from_iter((0..x.rank()).filter(|axis| !axes.contains(axis)));
    let length = x.size(axes[0]).min(x.size(axes[1]));
    let shape = others.iter().map(|&axis| x.size(axis)).chain([length]).collect();
    let steps =
        (0..).zip(others.iter().chain(&axes)).map(|(new, &old)| (others.len().min(new), old, 1));
    Ok(x.view(IndexMap { shape, steps: steps.collect(), ..IndexMap::identity(x.shape()) }))
}

fn strided(call: &Call, x: &Array) -> Result<Array> {
    let (shape, strides): (Shape, _) = (call.shape("size")?, call.ints("stride")?);
    let start = call.int_or("offset", 0)?;
    let fits =
        strides.len() == shape.len() && strides.iter().all(|&stride| stride >= 0) && start >= 0;
    require!(fits, "needs a stride for each size, and no negative stride or offset");
    if shape.contains(&0) {
        return call.canvas.zeros(x.elem(), &shape);
    }
    let reach = |last: u64, (&size, &stride): (&u64, &i64)| {
        last.saturating_add((size - 1).saturating_mul(stride as u64))
    };
    let last = shape.iter().zip(&strides).fold(start as u64, reach);
    require!(last < x.count(), "reaches element {last} of {x}");
    let steps = (0..shape.len())
        .filter(|&axis| shape[axis] > 1)
        .map(|axis| (axis, 0, strides[axis]))
        .collect();
    Ok(x.ravel()?.view(IndexMap { shape, start: [start].into_iter().collect(), steps }))
}

/// `self`, with `src` in place of the part that `view` takes from it.
fn overwrite(call: &Call, view: fn(&Call, &Array) -> Result<Array>) -> Result<Array> {
    let x = call.array("self")?;
    write(&x, &call.like("src", &x)?, &|whole| view(call, whole))
}

fn write(whole: &Array, part: &Array, view: &dyn Fn(&Array) -> Result<Array>) -> Result<Array> {
    let positions = view(&whole.positions()?)?;
    let fits = part.shape() == positions.shape() || part.count() == 1 && positions.count() == 1;
    require!(fits, "cannot write {part} into a part of the sizes {:?}", positions.shape());
    let updates = part.ravel()?;
    whole
        .ravel()?
        .put_along(0, &positions.ravel()?, &updates, Combining::Replace)?
        .reshape(whole.shape())
}

fn triangle(call: &Call, side: Compare) -> Result<Array> {
    let x = call.array("self")?;
    Ok(x.or_else(&x.diagonal_offsets()?.compare(side, call.int("diagonal")?), 0))
}

fn pad(call: &Call, border: Option<Border>) -> Result<Array> {
    let (x, listed) = (call.array("self")?, call.ints("pad")?);
    let (pairs, rest) = listed.as_chunks::<2>();
    require!(rest.is_empty() && pairs.len() <= x.rank(), "cannot pad {x} by {listed:?}");
    let mut counts = pairs.to_vec();
    counts.resize(x.rank(), [0; 2]);
    counts.reverse();
    match border {
        Some(border) => x.extend(&counts, border),
        None => x.pad(
            &counts,
            &call.optional_like("value", &x)?.unwrap_or(call.canvas.int(x.elem(), 0)),
        ),
    }
}
