//! Convolutions, their gradients, and the parameters that describe sliding windows.

use ulpwise_array::{Array, Pool, Result, checked_shape, einsum, require};
use ulpwise_kernel::{Padding, Window};

use super::linear::sums_of;
use super::{Call, Table, gives, gives_all, operators};
use crate::Item;

pub const OPERATORS: Table = operators![
    /// A convolution, or its transpose.
    gives(
        "convolution(self weight bias stride padding dilation transposed output_padding groups) \
         _convolution _convolution.deprecated\
         (self weight bias stride padding dilation transposed output_padding groups _ _ _ | _) \
         conv1d conv2d conv3d conv1d.padding conv2d.padding conv3d.padding\
         (self weight bias stride padding dilation groups)",
        |call| convolution(call, call.flag("transposed")?),
    ),
    /// The transpose of a convolution, which spreads each element over a window.
    gives(
        "conv_transpose1d conv_transpose2d.input conv_transpose3d.input\
         (self weight bias stride padding output_padding groups dilation)",
        |call| convolution(call, true),
    ),
    /// The gradients of a convolution with respect to its input, its filters and its bias.
    gives_all(
        "convolution_backward(grad self weight _ stride padding dilation transposed output_padding groups _)",
        gradients,
    ),
    /// Copies each window of an image into a column.
    gives("im2col(self kernel_size dilation padding stride)", |call| {
        let x = call.array("self")?;
        let (first, pool) = (x.axis(-3)?, Pool { windows: windows(call, &kernel(call, 2)?)?, ceil_mode: false });
        let blocks = x.windows(&pool, &call.canvas.int(x.elem(), 0))?;
        blocks.flatten(first + 3..first + 5)?.flatten(first + 1..first + 3)?.transposed()?.flatten(first..first + 2)
    }),
    /// Adds up overlapping windows into an image.
    gives("col2im(self output_size kernel_size dilation padding stride)", |call| {
        let (x, sizes) = (call.wide("self")?, call.shape("output_size")?);
        let windows = windows(call, &kernel(call, sizes.len())?)?;
        if x.rank() == 2 { x.unsqueeze(&[0])?.fold_windows(&sizes, windows)?.squeeze(&[0]) } else { x.fold_windows(&sizes, windows) }
    }),
];

/// The sizes of a window along `count` axes.
pub fn kernel(call: &Call, count: usize) -> Result<Vec<u64>> {
    Ok(checked_shape(&call.per_axis("kernel_size", count, 1)?)?.to_vec())
}

/// Windows of these sizes, with the op's strides, dilations and padding.
pub fn windows(call: &Call, kernel: &[u64]) -> Result<Vec<Window>> {
    let count = kernel.len();
    // From ONNX, torch-mlir lists an average pooling's dilations after its strides, and the padding
    // at the ends after that at the starts.
    let halves = |name, least| -> Result<_> {
        let is_double = call.stem().starts_with("avg_pool") && call.ints(name)?.len() == 2 * count;
        let mut first = call.per_axis(name, if is_double { 2 * count } else { count }, least)?;
        let second = is_double.then(|| first.split_off(count));
        Ok((first, second))
    };
    let (strides, dilations) = halves("stride", 1)?;
    let dilations = dilations.map_or_else(|| call.per_axis("dilation", count, 1), Ok)?;
    let ((starts, ends), is_same) = match call.item("padding") {
        Item::Text(_) => {
            ((vec![0; count], None), call.choice("padding", &["valid", "same"])? == "same")
        }
        _ => (halves("padding", 0)?, false),
    };
    let ends = ends.as_ref().unwrap_or(&starts);
    let window = |axis: usize| {
        let total = dilations[axis].saturating_mul(kernel[axis] as i64 - 1);
        let (low, high) =
            if is_same { (total / 2, total - total / 2) } else { (starts[axis], ends[axis]) };
        Window {
            stride: strides[axis] as u64,
            dilation: dilations[axis] as u64,
            padding: Padding { low, high, interior: 0 },
            ..Window::new(kernel[axis])
        }
    };
    Ok((0..count).map(window).collect())
}

/// The filters, and the windows that they slide in.
fn filters(call: &Call) -> Result<(Array, Vec<Window>)> {
    let filters = call.factor("weight")?;
    filters.require_rank_at_least(3)?;
    windows(call, &filters.shape()[2..]).map(|windows| (filters, windows))
}

fn convolution(call: &Call, is_transposed: bool) -> Result<Array> {
    let (image, (filters, mut windows)) = (call.factor("self")?, filters(call)?);
    let (is_batch, sums) = (image.rank() + 1 != filters.rank(), sums_of(call, &image));
    let x = if is_batch { image } else { image.unsqueeze(&[0])? }.cast(sums);
    let (filters, groups) =
        (if sums.is_int() { filters.cast(sums) } else { filters }, call.size("groups")?);
    let mut result = if is_transposed {
        let extra = call.per_axis("output_padding", windows.len(), 0)?;
        windows.iter_mut().zip(extra).for_each(|(window, extra)| window.padding.high -= extra);
        x.convolve_transposed(&filters, &windows, groups)?
    } else {
        x.convolve(&filters, windows, groups, sums)?
    };
    if call.has("bias") {
        result = call.factor("bias")?.cast(sums).along(1, &result)? + result;
    }
    if is_batch { Ok(result) } else { result.squeeze(&[0]) }
}

fn gradients(call: &Call) -> Result<Vec<Array>> {
    let (grad, x, (filters, windows)) = (call.wide("grad")?, call.wide("self")?, filters(call)?);
    let (rank, groups, is_transposed) =
        (filters.rank(), call.size("groups")?, call.flag("transposed")?);
    require!(
        grad.rank() == rank && x.rank() == rank,
        "cannot convolve {x} with {filters} to {grad}"
    );
    let mut of_input = match is_transposed {
        true => grad.convolve(&filters, windows.clone(), groups, grad.elem())?,
        false => {
            // The end is not cut, and reaches over whatever the last window left out.
            let uncut = |window: &Window| {
                let padding = Padding { high: -(window.stride as i64), ..window.padding };
                Window { padding, ..*window }
            };
            grad.convolve_transposed(&filters, &Vec::from_iter(windows.iter().map(uncut)), groups)?
        }
    };
    // The windows slide over `image`, and each place has an element of `places`.
    let (image, places) = if is_transposed { (&grad, &x) } else { (&x, &grad) };
    let mut blocks =
        image.windows(&Pool { windows, ceil_mode: false }, &call.canvas.int(x.elem(), 0))?;
    for axis in 2..rank {
        of_input = of_input.narrow(axis, 0, x.size(axis))?;
        blocks = blocks.narrow(axis, 0, places.size(axis))?;
    }
    let blocks = blocks.flatten(rank..blocks.rank())?.flatten(2..rank)?.split_axis(1, groups)?;
    let of_filters =
        einsum("ngcpk,ngfp->gfck", &[blocks, places.flatten(2..rank)?.split_axis(1, groups)?])?;
    let of_bias = grad.sum(&Vec::from_iter((0..rank).filter(|&axis| axis != 1)), false);
    Ok(vec![of_input, of_filters.reshape(filters.shape())?, of_bias])
}
