//! `Resize`, and `Upsample`, which it replaced.

use ulpwise_array::{
    Array, Fault, Filter, MAX_TABLE, Resampling, Result, checked_shape, limit, require,
};
use ulpwise_num::Elem;
use ulpwise_op::{Family, family};

use super::slice::chosen_axes;
use super::{Node, operator};

const ATTRIBUTES: &[&str] = &[
    "antialias",
    "axes",
    "coordinate_transformation_mode",
    "cubic_coeff_a",
    "exclude_outside",
    "extrapolation_value",
    "keep_aspect_ratio_policy",
    "mode",
    "nearest_mode",
];

const TRANSFORMATIONS: &[&str] = &[
    "half_pixel",
    "half_pixel_symmetric",
    "pytorch_half_pixel",
    "align_corners",
    "asymmetric",
    "tf_half_pixel_for_nn",
    "tf_crop_and_resize",
];

pub fn ops() -> Family {
    family![
        /// Resizes by nearest, linear or cubic interpolation.
        operator("onnx.Resize", 4, ATTRIBUTES).gives(|node| resize(node, node.opset < 11 || node.inputs.len() == 2)),
        /// Enlarges by nearest or linear interpolation.
        operator("onnx.Upsample", 2, &["mode", "scales"]).gives(|node| resize(node, true)),
    ]
}

/// How one axis changes.
struct Stretch {
    axis: usize,
    old: u64,
    new: u64,
    scale: f64,
    /// The start and the end of the region that is cropped, from 0 to 1.
    region: [f64; 2],
}

impl Stretch {
    /// Where new element `index` lies among the old ones. `rounded` is applied after each step.
    fn source(&self, index: u64, transformation: &str, rounded: fn(f64) -> f64) -> f64 {
        let (x, last, scale) = (index as f64, self.old as f64 - 1.0, rounded(self.scale));
        let (centered, [start, end]) = (rounded((x + 0.5) / scale), self.region);
        rounded(match transformation {
            "align_corners" | "pytorch_half_pixel" if self.new == 1 => 0.0,
            "tf_crop_and_resize" if self.new == 1 => (start + end) * last / 2.0,
            "align_corners" => rounded(x * last) / (self.new - 1) as f64,
            "tf_crop_and_resize" => start * last + x * (end - start) * last / (self.new - 1) as f64,
            "asymmetric" => x / scale,
            "tf_half_pixel_for_nn" => centered,
            "half_pixel_symmetric" => {
                (self.old as f64 - self.new as f64 / scale) / 2.0 + centered - 0.5
            }
            _ => centered - 0.5,
        })
    }
}

fn to_f32(value: f64) -> f64 {
    (value as f32).into()
}

/// `is_old` is for the opsets before 11, whose only other input was the scales.
fn stretches(node: &Node, x: &Array, is_old: bool) -> Result<Vec<Stretch>> {
    // An input that is not wanted may be absent or empty.
    let numbers = |number| -> Result<Option<Vec<f64>>> {
        node.item(number).optional()?.filter(|it| it.count() > 0).map(Array::to_floats).transpose()
    };
    let (region, scales) = if is_old {
        (None, numbers(1)?.or(node.floats("scales")?))
    } else {
        (numbers(1)?, numbers(2)?)
    };
    let (listed, sizes) = (node.ints("axes")?, numbers(3)?);
    let count = listed.as_ref().map_or(x.rank(), Vec::len);
    let axes = chosen_axes(x, listed, count)?;
    require!(scales.is_some() != sizes.is_some(), "needs either scales or sizes");
    let (is_by_size, given) = (sizes.is_some(), sizes.or(scales).unwrap_or_default());
    require!(given.len() == count, "has {} scales or sizes for {count} axes", given.len());
    let old = |at: usize| x.size(axes[at]) as f64;
    let ratios = (0..count).map(|at| given[at] / old(at));
    let common =
        match node.choice("keep_aspect_ratio_policy", &["stretch", "not_larger", "not_smaller"])? {
            "not_larger" => ratios.reduce(f64::min),
            "not_smaller" => ratios.reduce(f64::max),
            _ => None,
        };
    let stretch = |at: usize| {
        let (scale, new) = match common {
            // onnxruntime multiplies in f32, so that 10 times 0.7 is 7.
            _ if !is_by_size => (given[at], to_f32(given[at] * old(at))),
            Some(scale) => (scale, scale * old(at) + 0.5),
            None => (given[at] / old(at), given[at]),
        };
        require!(is_by_size || scale > 0.0, "needs positive scales, but got {scale}");
        let bound =
            |at, default| region.as_ref().and_then(|it| it.get(at).copied()).unwrap_or(default);
        let (axis, new) = (axes[at], checked_shape(&[new as i128])?[0]);
        Ok(Stretch {
            axis,
            old: x.size(axis),
            new,
            scale,
            region: [bound(at, 0.0), bound(at + count, 1.0)],
        })
    };
    (0..count).map(stretch).collect()
}

/// How a coordinate becomes the index of the nearest element.
fn nearest(node: &Node, is_old: bool, scale: f64) -> Result<fn(f64) -> f64> {
    let mode =
        node.choice("nearest_mode", &["round_prefer_floor", "round_prefer_ceil", "floor", "ceil"])?;
    Ok(match mode {
        // The old opsets leave this open, and onnxruntime chooses so.
        _ if is_old && scale < 1.0 => libm::ceil,
        _ if is_old => libm::floor,
        "round_prefer_floor" => |x| libm::ceil(x - 0.5),
        "round_prefer_ceil" => |x| libm::floor(x + 0.5),
        "floor" => libm::floor,
        _ => libm::ceil,
    })
}

fn resize(node: &Node, is_old: bool) -> Result<Array> {
    let input = node.input(0)?;
    let filter = match node.choice("mode", &["nearest", "linear", "bilinear", "cubic"])? {
        "nearest" => Filter::Nearest,
        "cubic" => Filter::Cubic(node.float("cubic_coeff_a", -0.75)?),
        _ => Filter::Linear,
    };
    let is_nearest = filter == Filter::Nearest;
    if !is_nearest && input.elem().float().is_none() {
        return Err(Fault::Unsupported(format!(
            "interpolates {input}, and ONNX leaves open how that rounds"
        )));
    }
    let transformation = if is_old {
        "asymmetric"
    } else {
        node.choice("coordinate_transformation_mode", TRANSFORMATIONS)?
    };
    let mut x = if is_nearest { input.clone() } else { input.widened() };
    let mut inside = Vec::new();
    for stretch in stretches(node, &input, is_old)? {
        limit(stretch.new, MAX_TABLE, "elements along an axis")?;
        // Which element is nearest can depend on rounding, which onnxruntime does in f32.
        let source = |index| {
            stretch.source(index, transformation, if is_nearest { to_f32 } else { |it| it })
        };
        if stretch.new == stretch.old && (0..stretch.new).all(|index| source(index) == index as f64)
        {
            continue;
        }
        let snapped = if is_nearest { nearest(node, is_old, stretch.scale)? } else { |it| it };
        let resampling = Resampling {
            coordinates: node
                .canvas
                .table(Elem::F64, &[stretch.new], &|index| snapped(source(index)))?,
            filter,
            widening: if node.flag("antialias")? { (1.0 / stretch.scale).max(1.0) } else { 1.0 },
            excludes_outside: node.flag("exclude_outside")?,
        };
        x = x.resample(stretch.axis, &resampling)?;
        if transformation == "tf_crop_and_resize" {
            let sources = node.canvas.table(Elem::F64, &[stretch.new], &source)?;
            inside.push(sources.within(0, stretch.old as f64 - 1.0).along(stretch.axis, &x)?);
        }
    }
    let outside = node.float("extrapolation_value", 0.0)?;
    Ok(inside.iter().fold(x, |x, is_inside| x.or_else(is_inside, outside)).cast(input.elem()))
}
