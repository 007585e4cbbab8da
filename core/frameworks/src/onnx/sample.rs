//! Sampling an image at a grid of points.

use ulpwise_array::{Array, Border, Filter, GridSampling, Result, checked_shape, require};
use ulpwise_op::{Family, family};
use ulpwise_tensor::{element_count, unravel};

use super::node::as_real;
use super::{Node, operator};

pub fn ops() -> Family {
    family![
        /// Interpolates an image at the points of a grid.
        operator("onnx.GridSample", 2, &["align_corners", "mode", "padding_mode"]).in_f32().gives(grid_sample),
        /// The grid for `GridSample` that applies an affine map to each image.
        operator("onnx.AffineGrid", 2, &["align_corners"]).in_f32().gives(affine_grid),
    ]
}

fn grid_sample(node: &Node) -> Result<Array> {
    let filter =
        match node.choice("mode", &["linear", "bilinear", "nearest", "cubic", "bicubic"])? {
            "linear" | "bilinear" => Filter::Linear,
            "nearest" => Filter::Nearest,
            _ => Filter::Cubic(-0.75),
        };
    let border = match node.choice("padding_mode", &["zeros", "border", "reflection"])? {
        "zeros" => None,
        "border" => Some(Border::Edge),
        _ => Some(Border::Reflect),
    };
    let how = GridSampling { filter, border, aligns_corners: node.flag("align_corners")? };
    as_real(&node.input(0)?, |x| x.grid_sample(&node.input(1)?, how))
}

fn affine_grid(node: &Node) -> Result<Array> {
    let (maps, image) = (node.input(0)?, checked_shape(&node.raw(1)?.to_ints()?)?);
    require!(image.len() > 2, "needs the sizes of a batch of images, but got {image:?}");
    let (sizes, aligns_corners) = (&image[2..], node.flag("align_corners")?);
    let width = sizes.len() as u64 + 1;
    maps.require_shape(&[image[0], width - 1, width])?;
    // Each point has its coordinates, the last axis first, and then a 1.
    let points = node.canvas.table(maps.elem(), &[element_count(sizes), width], &|at| {
        let Some(axis) = (sizes.len() - 1).checked_sub((at % width) as usize) else { return 1.0 };
        let (index, size) = (unravel(at / width, sizes)[axis] as f64, sizes[axis] as f64);
        if aligns_corners {
            2.0 * index / (size - 1.0).max(1.0) - 1.0
        } else {
            (2.0 * index + 1.0) / size - 1.0
        }
    })?;
    points.matmul(&maps.transposed()?)?.reshape_axes(1..2, sizes)
}
