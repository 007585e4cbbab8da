//! Pooling, and its gradients.

use ulpwise_array::{Array, Combining, Pool, Result, checked_shape, require};
use ulpwise_num::{Elem, Scalar};
use ulpwise_tensor::element_count;

use super::convolution::{kernel, windows};
use super::{Call, Table, gives, gives_all, operators};

const ADD: Combining = Combining::With(Scalar::Add);

pub const OPERATORS: Table = operators![
    /// The greatest element of each window, and its position in the plane.
    gives_all(
        "max_pool1d max_pool2d max_pool3d max_pool1d_with_indices max_pool2d_with_indices max_pool3d_with_indices\
         (self kernel_size stride padding dilation ceil_mode)",
        |call| {
            let (x, pool) = (call.array("self")?, pool(call)?);
            let mut results = vec![x.max_pool(&pool)?];
            if call.result_count() > 1 {
                results.push(x.max_pool_positions(&pool, &results[0])?);
            }
            Ok(results)
        },
    ),
    /// The mean of each window.
    gives(
        "avg_pool1d(self kernel_size stride padding ceil_mode count_include_pad) \
         avg_pool2d avg_pool3d(self kernel_size stride padding ceil_mode count_include_pad divisor)",
        |call| {
            let (x, pool) = (call.wide("self")?, pool(call)?);
            Ok(x.sum_pool(&pool)? / divisors(call, &x, &pool)?)
        },
    ),
    /// The mean of each of a given number of windows.
    gives(
        "adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d _adaptive_avg_pool2d _adaptive_avg_pool3d\
         (self output_size)",
        |call| {
            let x = call.wide("self")?;
            let bins = Bins::of(&x, &output_size(call)?)?;
            let terms = bins.gather(&x)?.or_else(&bins.is_inside, 0);
            Ok(terms.sum(&terms.axes_from(x.rank()), false) / bins.counts(x.elem()))
        },
    ),
    /// The greatest element of each of a given number of windows, and its position in the plane.
    gives_all("adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d(self output_size)", |call| {
        let x = call.array("self")?;
        let bins = Bins::of(&x, &output_size(call)?)?;
        let values = bins.gather(&x)?;
        let taps = values.axes_from(x.rank());
        let is_greatest = values.equal(values.max(&taps, true)) | values.is_nan();
        Ok(vec![values.max(&taps, false), bins.positions.or_else(&is_greatest, i64::MAX).min(&taps, false)])
    }),
    /// Puts the results of a max pooling back at their positions, among zeros.
    gives("max_unpool2d(self indices output_size) max_unpool3d(self indices output_size _ _)", |call| {
        // The sizes may start with those of the batch and the channels.
        let (x, sizes, rank) = (call.array("self")?, call.shape("output_size")?, call.spatial_rank());
        require!(sizes.len() >= rank, "needs {rank} sizes, but got {}", sizes.len());
        let shape = [&x.shape()[..first_spatial(&x, rank)?], &sizes[sizes.len() - rank..]].concat();
        scatter(call, &shape, &call.array("indices")?, &x, Combining::Replace)
    }),
    /// The gradient of a max pooling.
    gives("max_pool2d_with_indices_backward max_pool3d_with_indices_backward(grad self _ _ _ _ _ indices)", |call| {
        scatter(call, call.array("self")?.shape(), &call.array("indices")?, &call.wide("grad")?, ADD)
    }),
    /// The gradient of an average pooling.
    gives(
        "avg_pool2d_backward avg_pool3d_backward\
         (grad self kernel_size stride padding ceil_mode count_include_pad divisor)",
        |call| {
            let (x, pool) = (call.wide("self")?, pool(call)?);
            let positions = plane(&x, pool.windows.len())?.windows(&pool, &call.canvas.int(Elem::I64, -1))?;
            share(call, &(call.wide("grad")? / divisors(call, &x, &pool)?), &positions, &!positions.less(0))
        },
    ),
    /// The gradient of an adaptive average pooling.
    gives("_adaptive_avg_pool2d_backward _adaptive_avg_pool3d_backward(grad self)", |call| {
        let grad = call.wide("grad")?;
        let bins = Bins::of(&call.array("self")?, &grad.shape()[first_spatial(&grad, call.spatial_rank())?..])?;
        share(call, &(&grad / bins.counts(grad.elem())), &bins.positions, &bins.is_inside)
    }),
];

fn pool(call: &Call) -> Result<Pool> {
    let mut windows = windows(call, &kernel(call, call.spatial_rank())?)?;
    if call.ints("stride")?.is_empty() {
        windows.iter_mut().for_each(|window| window.stride = window.size);
    }
    Ok(Pool { windows, ceil_mode: call.flag("ceil_mode")? })
}

fn divisors(call: &Call, x: &Array, pool: &Pool) -> Result<Array> {
    let counts = call
        .optional("divisor")?
        .map_or_else(|| x.window_counts(pool, call.flag("count_include_pad")?), Ok);
    Ok(counts?.cast(x.elem()).divisor())
}

fn output_size(call: &Call) -> Result<Vec<u64>> {
    Ok(checked_shape(&call.per_axis("output_size", call.spatial_rank(), 0)?)?.to_vec())
}

/// The first of the last `count` axes.
fn first_spatial(x: &Array, count: usize) -> Result<usize> {
    x.axis(-(count as i64))
}

/// The row-major position of each element of the last `count` axes.
fn plane(x: &Array, count: usize) -> Result<Array> {
    x.canvas().zeros(Elem::BOOL, &x.shape()[first_spatial(x, count)?..])?.positions()
}

/// The windows of an adaptive pooling, whose sizes may differ. The axes of its arrays count the
/// windows, and then run within one.
struct Bins {
    /// Where each element lies in its plane. A short window repeats its last elements.
    positions: Array,
    is_inside: Array,
}

impl Bins {
    fn of(x: &Array, counts: &[u64]) -> Result<Self> {
        let (canvas, rank) = (x.canvas(), counts.len());
        let (mut positions, mut is_inside) = (canvas.int(Elem::I64, 0), canvas.int(Elem::BOOL, 1));
        for (axis, (&count, &size)) in
            counts.iter().zip(&x.shape()[first_spatial(x, rank)?..]).enumerate()
        {
            require!(count > 0 && size > 0, "cannot pool {x} to {counts:?}");
            checked_shape(&[count, size, 2])?;
            let width = size.div_ceil(count) + u64::from(!size.is_multiple_of(count));
            let line = |length, axis: usize| {
                canvas.arange(length).unsqueeze(&Vec::from_iter(1..(2 * rank - axis) as i64))
            };
            let (bin, [count, size]) = (line(count, axis)?, [count as i64, size as i64]);
            let (index, end) = (
                &bin * size / count + line(width, rank + axis)?,
                ((bin + 1) * size + (count - 1)) / count,
            );
            is_inside = is_inside & index.less(&end);
            positions = positions * size + index.minimum(end - 1);
        }
        Ok(Self { positions, is_inside })
    }

    fn gather(&self, x: &Array) -> Result<Array> {
        let first = x.rank() - self.positions.rank() / 2;
        x.flatten(first..x.rank())?.take(first, &self.positions)
    }

    fn counts(&self, elem: Elem) -> Array {
        let taps = self.is_inside.axes_from(self.is_inside.rank() / 2);
        self.is_inside.cast(Elem::I64).sum(&taps, false).cast(elem)
    }
}

/// Zeros of the given shape, into whose planes `values` are written at `positions`.
fn scatter(
    call: &Call,
    shape: &[u64],
    positions: &Array,
    values: &Array,
    how: Combining,
) -> Result<Array> {
    let zeros = call.canvas.zeros(values.elem(), shape)?;
    let first = first_spatial(&zeros, call.spatial_rank())?;
    require!(values.shape().starts_with(&shape[..first]), "cannot write {values} into {zeros}");
    let by_planes = |array: &Array| array.flatten(first..array.rank());
    let positions = by_planes(&positions.broadcast_to(values.shape())?)?;
    let zeros = zeros.reshape_axes(first..shape.len(), &[element_count(&shape[first..])])?;
    zeros.put_along(first, &positions, &by_planes(values)?, how)?.reshape(shape)
}

/// Adds each window's share to those of its elements that are inside `self`.
fn share(call: &Call, shares: &Array, positions: &Array, is_inside: &Array) -> Result<Array> {
    let shares =
        shares.reshape_axes(shares.rank()..shares.rank(), &vec![1; call.spatial_rank()])?;
    scatter(
        call,
        call.array("self")?.shape(),
        &positions.maximum(0),
        &shares.or_else(is_inside, 0),
        ADD,
    )
}
