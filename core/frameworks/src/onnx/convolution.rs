//! Convolutions, and the attributes that describe sliding windows.

use ulpwise_array::{Array, Filter, Result, checked_shape, require};
use ulpwise_kernel::{Padding, Window};
use ulpwise_num::Elem;
use ulpwise_op::{Family, family};
use ulpwise_tensor::{Shape, element_count, unravel};

use super::{Node, operator};

pub const ATTRIBUTES: &[&str] =
    &["auto_pad", "dilations", "group", "kernel_shape", "pads", "strides"];
const TRANSPOSED: &[&str] = &[
    "auto_pad",
    "dilations",
    "group",
    "kernel_shape",
    "output_padding",
    "output_shape",
    "pads",
    "strides",
];

pub fn ops() -> Family {
    family![
        /// A convolution along any number of axes.
        operator("onnx.Conv", 3, ATTRIBUTES).in_f32().gives(|node| {
            let x = node.input(0)?;
            with_bias(convolve(node, &x, &node.input(1)?, x.elem())?, node.optional(2)?)
        }),
        /// The transpose of a convolution, which spreads each element over a window.
        operator("onnx.ConvTranspose", 3, TRANSPOSED).in_f32().gives(transposed),
        /// A convolution whose taps are moved by learned offsets.
        operator("onnx.DeformConv", 5, &["dilations", "group", "kernel_shape", "offset_group", "pads", "strides"])
            .in_f32()
            .gives(deformable),
        /// Adds up overlapping blocks into an image.
        operator("onnx.Col2Im", 3, &["dilations", "pads", "strides"]).in_f32().gives(|node| {
            let (sizes, block) = (checked_shape(&node.raw(1)?.to_ints()?)?, checked_shape(&node.raw(2)?.to_ints()?)?);
            node.input(0)?.fold_windows(&sizes, windows(node, &sizes, &block)?)
        }),
    ]
}

/// The sizes of an image or of filters after the first two.
pub fn spatial(x: &Array) -> Result<&[u64]> {
    x.require_rank_at_least(3).map(|()| &x.shape()[2..])
}

/// An attribute that has `count` integers, each of which is `default` if it is absent.
fn per_axis(node: &Node, name: &str, count: usize, default: i64) -> Result<Vec<i64>> {
    let values = node.ints(name)?.unwrap_or_else(|| vec![default; count]);
    require!(values.len() == count, "needs {count} '{name}', but got {}", values.len());
    require!(values.iter().all(|&value| value >= default), "needs '{name}' of at least {default}");
    Ok(values)
}

/// The windows that the attributes state, without regard to `auto_pad`.
pub fn stated_windows(node: &Node, kernel: &[u64]) -> Result<Vec<Window>> {
    let count = kernel.len();
    let (strides, dilations) =
        (per_axis(node, "strides", count, 1)?, per_axis(node, "dilations", count, 1)?);
    let pads = per_axis(node, "pads", 2 * count, 0)?;
    if let Some(stated) = node.ints("kernel_shape")? {
        require!(
            *checked_shape(&stated)? == *kernel,
            "has the kernel_shape {stated:?} for filters of {kernel:?}"
        );
    }
    let window = |axis: usize| Window {
        stride: strides[axis] as u64,
        dilation: dilations[axis] as u64,
        padding: Padding { low: pads[axis], high: pads[axis + count], interior: 0 },
        ..Window::new(kernel[axis])
    };
    Ok((0..count).map(window).collect())
}

/// The length that `count` windows cover.
pub fn span(window: &Window, count: u64) -> i128 {
    let gaps = |count: u64, step: u64| (i128::from(count) - 1) * i128::from(step);
    gaps(count, window.stride) + gaps(window.size, window.dilation) + 1
}

fn auto_pad(node: &Node) -> Result<&'static str> {
    node.choice("auto_pad", &["NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"])
}

/// Shares a total between the two ends. The odd element goes to the start unless `SAME_UPPER`.
fn shared(total: i128, auto_pad: &str) -> Result<Padding> {
    let total = checked_shape(&[total.max(0)])?[0] as i64;
    let low = if auto_pad == "SAME_UPPER" { total / 2 } else { total - total / 2 };
    Ok(Padding { low, high: total - low, interior: 0 })
}

/// The windows that slide over an image of these spatial sizes.
pub fn windows(node: &Node, sizes: &[u64], kernel: &[u64]) -> Result<Vec<Window>> {
    require!(sizes.len() == kernel.len(), "cannot slide a window of {kernel:?} over {sizes:?}");
    let (mut windows, auto_pad) = (stated_windows(node, kernel)?, auto_pad(node)?);
    for (window, &size) in windows.iter_mut().zip(sizes) {
        window.padding = match auto_pad {
            "NOTSET" => window.padding,
            "VALID" => Padding::default(),
            _ => shared(span(window, size.div_ceil(window.stride)) - i128::from(size), auto_pad)?,
        };
    }
    Ok(windows)
}

pub fn convolve(node: &Node, x: &Array, filters: &Array, sums: Elem) -> Result<Array> {
    let windows = windows(node, spatial(x)?, spatial(filters)?)?;
    x.convolve(filters, windows, node.count("group", Some(1))?, sums)
}

/// Adds one number to each channel, if there is a bias.
pub fn with_bias(image: Array, bias: Option<Array>) -> Result<Array> {
    let Some(bias) = bias else { return Ok(image) };
    Ok(&image + bias.along(1, &image)?)
}

fn transposed(node: &Node) -> Result<Array> {
    let (x, filters, auto_pad) = (node.input(0)?, node.input(1)?, auto_pad(node)?);
    let (sizes, mut windows) = (spatial(&x)?, stated_windows(node, spatial(&filters)?)?);
    let extra = per_axis(node, "output_padding", sizes.len(), 0)?;
    // Some exporters also list the batch and the channels.
    let wanted = node
        .ints("output_shape")?
        .map(|shape| shape[shape.len().saturating_sub(sizes.len())..].to_vec());
    require!(
        wanted.as_ref().is_none_or(|it| it.len() == sizes.len()),
        "has too few sizes in its 'output_shape'"
    );
    for (axis, (window, &size)) in windows.iter_mut().zip(sizes).enumerate() {
        let whole = checked_shape(&[span(window, size)])?[0] as i64;
        let wanted = match (&wanted, auto_pad) {
            (Some(wanted), _) => wanted[axis].into(),
            (None, "SAME_UPPER" | "SAME_LOWER") => i128::from(size) * i128::from(window.stride),
            _ => {
                window.padding.high -= extra[axis];
                continue;
            }
        };
        let wanted = checked_shape(&[wanted])?[0] as i64;
        let low = shared(i128::from(whole - wanted) + i128::from(extra[axis]), auto_pad)?.low;
        window.padding = Padding { low, high: (whole - wanted).saturating_sub(low), interior: 0 };
    }
    with_bias(
        x.convolve_transposed(&filters, &windows, node.count("group", Some(1))?)?,
        node.optional(2)?,
    )
}

fn deformable(node: &Node) -> Result<Array> {
    let (x, filters, offsets) = (node.input(0)?, node.input(1)?, node.input(2)?);
    let (sizes, kernel) = (spatial(&x)?, spatial(&filters)?);
    let windows = windows(node, sizes, kernel)?;
    let counts = windows
        .iter()
        .zip(sizes)
        .map(|(window, &size)| window.count(size))
        .collect::<Result<Shape>>()?;
    require!(
        spatial(&offsets)? == &counts[..],
        "needs offsets for {counts:?} windows, but got {offsets}"
    );
    let (taps, places) = (element_count(kernel), element_count(&counts));
    // Each group of offsets becomes an image of its own.
    let images = x.split_axis(1, node.count("offset_group", Some(1))?)?.flatten(0..2)?;
    let offsets = offsets.reshape(&[images.size(0), taps, sizes.len() as u64, places])?;
    let mut samples = Vec::new();
    for (axis, window) in windows.iter().enumerate() {
        let unmoved = node.canvas.table(x.elem(), &[taps, places], &|at| {
            let (tap, place) =
                (unravel(at / places, kernel)[axis], unravel(at % places, &counts)[axis]);
            (place * window.stride + tap * window.dilation) as f64 - window.padding.low as f64
        })?;
        samples
            .push(Filter::Linear.taps(&(offsets.pick(2, axis as u64)? + unmoved).flatten(1..3)?));
    }
    let mut columns = images.sample(&samples, taps * places)?;
    if let Some(mask) = node.optional(4)? {
        columns = columns * mask.reshape(&[images.size(0), 1, taps * places])?;
    }
    let filters =
        filters.flatten(1..filters.rank())?.split_axis(0, node.count("group", Some(1))?)?;
    let columns = columns.reshape(&[x.size(0), filters.size(0), filters.size(2), places])?;
    with_bias(
        filters.matmul(&columns)?.flatten(1..3)?.reshape_axes(2..3, &counts)?,
        node.optional(3)?,
    )
}
