//! The operators on boxes, which object detectors use.

use ulpwise_array::{Array, Filter, Result, Tap, invalid, limit, require, stack};
use ulpwise_op::{Family, family};

use super::{Node, operator};

/// The graph has some kernels for each region, and for each row and column of a pooled one.
const MAX_REGIONS: u64 = 1 << 14;
const MAX_BINS: u64 = 1 << 18;
/// The most pairs of boxes that one suppression compares.
const MAX_PAIRS: u64 = 1 << 30;

const ALIGN: &[&str] = &[
    "coordinate_transformation_mode",
    "mode",
    "output_height",
    "output_width",
    "sampling_ratio",
    "spatial_scale",
];

pub fn ops() -> Family {
    family![
        /// Pools interpolated samples from each region of interest into a fixed grid.
        operator("onnx.RoiAlign", 3, ALIGN).in_f32().gives(align),
        /// Takes maxima from each region of interest into a fixed grid.
        operator("onnx.MaxRoiPool", 2, &["pooled_shape", "spatial_scale"]).gives(max_pool),
        /// The best boxes of each class that do not overlap a better one too much.
        operator("onnx.NonMaxSuppression", 5, &["center_point_box"]).gives(suppress),
    ]
}

/// The rows of an input, each of `N` numbers. Boxes are worked out in f32, as in onnxruntime.
fn rows<const N: usize>(node: &Node, number: usize) -> Result<Vec<[f32; N]>> {
    let input = node.raw(number)?;
    require!(
        input.shape().last() == Some(&(N as u64)),
        "needs rows of {N} numbers, but got {input}"
    );
    Ok(input
        .to_floats()?
        .as_chunks::<N>()
        .0
        .iter()
        .map(|row| row.map(|value| value as f32))
        .collect())
}

/// The results for all regions, each of which is `[channels, height, width]`.
fn batch_of(regions: &[Array], x: &Array, [height, width]: [u64; 2]) -> Result<Array> {
    if regions.is_empty() {
        x.canvas().zeros(x.elem(), &[0, x.size(1), height, width])
    } else {
        stack(regions, 0)
    }
}

fn align(node: &Node) -> Result<Array> {
    let (x, boxes, images) = (node.input(0)?, rows::<4>(node, 1)?, node.raw(2)?.to_ints()?);
    require!(
        x.rank() == 4 && boxes.len() == images.len(),
        "needs images of rank 4, and the index of one for each box"
    );
    limit(boxes.len() as u64, MAX_REGIONS, "regions")?;
    let modes = if node.opset < 16 {
        ["output_half_pixel", "half_pixel"]
    } else {
        ["half_pixel", "output_half_pixel"]
    };
    let is_shifted = node.choice("coordinate_transformation_mode", &modes)? == "half_pixel";
    let bins = [node.count("output_height", Some(1))?, node.count("output_width", Some(1))?];
    let (scale, ratio) = (node.float("spatial_scale", 1.0)? as f32, node.int("sampling_ratio", 0)?);
    // The taps of the samples along one axis, and how many samples a bin has.
    let samples = |axis: usize, ends: [f32; 2]| -> Result<(Vec<Tap>, u64)> {
        let [start, end] = ends.map(|at| at * scale - if is_shifted { 0.5 } else { 0.0 });
        let bin = if is_shifted { end - start } else { (end - start).max(1.0) } / bins[axis] as f32;
        let (count, size) = (
            if ratio > 0 { ratio as u64 } else { libm::ceilf(bin) as u64 },
            x.size(2 + axis) as i64,
        );
        let places = node.canvas.table(x.elem(), &[bins[axis].saturating_mul(count)], &|at| {
            (start + (at / count) as f32 * bin + ((at % count) as f32 + 0.5) * bin / count as f32)
                .into()
        })?;
        let taps = Filter::Linear.taps(&places.clamp(0, size - 1)).into_iter().map(
            |Tap { index, weight }| Tap {
                index: index.minimum(size - 1),
                weight: weight.or_else(&places.within(-1, size), 0),
            },
        );
        Ok((taps.collect(), count))
    };
    let is_mean = node.choice("mode", &["avg", "max"])? == "avg";
    let mut regions = Vec::new();
    for (&[left, top, right, bottom], &image) in boxes.iter().zip(&images) {
        let ((rows, down), (columns, across)) =
            (samples(0, [top, bottom])?, samples(1, [left, right])?);
        let (image, mut corners) = (x.pick(0, image as u64)?, Vec::new());
        for (row, column) in
            rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column)))
        {
            let weights = row.weight.unsqueeze(&[1])? * &column.weight;
            corners.push(image.take(1, &row.index)?.take(2, &column.index)? * weights);
        }
        let terms =
            stack(&corners, -1)?.reshape(&[x.size(1), bins[0], down, bins[1], across, 4])?;
        regions.push(match is_mean || down.min(across) == 0 {
            true => terms.sum(&[5], false).sum(&[2, 4], false) / (down * across).max(1) as i64,
            false => terms.max(&[2, 4, 5], false),
        });
    }
    batch_of(&regions, &x, bins)
}

fn max_pool(node: &Node) -> Result<Array> {
    let (x, boxes, scale) =
        (node.input(0)?, rows::<5>(node, 1)?, node.float("spatial_scale", 1.0)? as f32);
    let (4, &[height @ 1..=i64::MAX, width @ 1..=i64::MAX]) =
        (x.rank(), &node.required_ints("pooled_shape")?[..])
    else {
        return Err(invalid!("needs images of rank 4, and two positive sizes to pool to"));
    };
    let bins = [height as u64, width as u64];
    limit((bins[0] + bins[1]).saturating_mul(boxes.len() as u64), MAX_BINS, "rows and columns")?;
    let mut regions = Vec::new();
    for [image, left, top, right, bottom] in boxes {
        let mut pooled = x.pick(0, image as u64)?;
        for (axis, ends) in [(1, [top, bottom]), (2, [left, right])] {
            let [start, end] = ends.map(|at| libm::roundf(at * scale));
            let bin = (end - start + 1.0).max(1.0) / bins[axis - 1] as f32;
            let maxima = (0..bins[axis - 1]).map(|at| {
                let (from, to) =
                    (libm::floorf(at as f32 * bin), libm::ceilf((at + 1) as f32 * bin));
                Ok(pooled
                    .slice(axis, (start + from).max(0.0) as i64, (start + to).max(0.0) as i64, 1)?
                    .max(&[axis], false))
            });
            pooled = stack(&maxima.collect::<Result<Vec<_>>>()?, axis as i64)?;
        }
        // A bin that lies outside the image is zero.
        regions.push(pooled.or_else(&!pooled.equal(pooled.lowest()), 0));
    }
    batch_of(&regions, &x, bins)
}

/// The area that two boxes share, over the area that they cover. A box is two ranges.
fn overlap(a: &[[f32; 2]; 2], b: &[[f32; 2]; 2]) -> f32 {
    let area = |[[top, bottom], [left, right]]: [[f32; 2]; 2]| {
        (bottom - top).max(0.0) * (right - left).max(0.0)
    };
    let shared = area([0, 1].map(|axis| [a[axis][0].max(b[axis][0]), a[axis][1].min(b[axis][1])]));
    if shared > 0.0 { shared / (area(*a) + area(*b) - shared) } else { 0.0 }
}

fn suppress(node: &Node) -> Result<Array> {
    let [batch, classes, count] = node.raw(1)?.sizes()?;
    node.raw(0)?.require_shape(&[batch, count, 4])?;
    let is_centered = node.flag("center_point_box")?;
    let ranges = |[a, b, c, d]: [f32; 4]| match is_centered {
        true => [[a - c / 2.0, a + c / 2.0], [b - d / 2.0, b + d / 2.0]],
        false => [[a.min(c), a.max(c)], [b.min(d), b.max(d)]],
    };
    let (boxes, scores) =
        (Vec::from_iter(rows(node, 0)?.into_iter().map(ranges)), node.raw(1)?.to_floats()?);
    let (most, threshold) =
        (node.int_input(2)?.unwrap_or(0), node.float_input(3)?.unwrap_or(0.0) as f32);
    let least_score = node.float_input(4)?;
    let (mut selected, mut pairs) = (Vec::new(), 0);
    for (row, scores) in (0..).zip(scores.chunks(count.max(1) as usize)) {
        let boxes = &boxes[(row / classes * count) as usize..];
        let mut order = Vec::from_iter(
            (0..scores.len()).filter(|&at| least_score.is_none_or(|least| scores[at] > least)),
        );
        order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let mut kept: Vec<usize> = Vec::new();
        for candidate in order {
            if kept.len() as i64 >= most {
                break;
            }
            pairs += kept.len() as u64;
            limit(pairs, MAX_PAIRS, "comparisons of boxes")?;
            if kept.iter().all(|&better| overlap(&boxes[better], &boxes[candidate]) <= threshold) {
                kept.push(candidate);
                selected.extend([(row / classes) as i64, (row % classes) as i64, candidate as i64]);
            }
        }
    }
    node.canvas.ints(&selected).reshape(&[selected.len() as u64 / 3, 3])
}
