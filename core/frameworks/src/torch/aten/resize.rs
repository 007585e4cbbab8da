//! Resizing an image, and sampling it at a grid of points.

use ulpwise_array::{
    Array, Border, Fault, Filter, GridSampling, Resampling, Result, checked_shape, invalid, require,
};
use ulpwise_num::{Elem, Rounding};

use super::{Call, Table, gives, operators};

const CUBIC: Filter = Filter::Cubic(-0.75);

pub const OPERATORS: Table = operators![
    /// Resizes an image by taking the nearest element that is not further on.
    gives(
        "upsample_nearest1d(self size w) upsample_nearest2d(self size h w) upsample_nearest3d(self size d h w) \
         upsample_nearest1d.vec upsample_nearest2d.vec upsample_nearest3d.vec(self size scales)",
        |call| resize(call, Filter::Nearest),
    ),
    /// Resizes an image by linear interpolation.
    gives(
        "upsample_linear1d(self size align_corners w) upsample_bilinear2d(self size align_corners h w) \
         upsample_trilinear3d(self size align_corners d h w) \
         upsample_linear1d.vec upsample_bilinear2d.vec upsample_trilinear3d.vec(self size align_corners scales)",
        |call| resize(call, Filter::Linear),
    ),
    /// Resizes an image by cubic interpolation.
    gives(
        "upsample_bicubic2d(self size align_corners h w) upsample_bicubic2d.vec(self size align_corners scales)",
        |call| resize(call, CUBIC),
    ),
    /// Resizes an image by a linear filter, which is widened to shrink it.
    gives("_upsample_bilinear2d_aa(self size align_corners h w)", |call| resize(call, Filter::Linear)),
    /// Resizes an image by a cubic filter, which is widened to shrink it.
    gives("_upsample_bicubic2d_aa(self size align_corners h w)", |call| resize(call, Filter::Cubic(-0.5))),
    /// Resizes an image by the method that `mode` names.
    gives("__interpolate.size_list_scale_list(self size scales mode align_corners recompute antialias)", |call| {
        if call.flag("antialias")? {
            return Err(Fault::Unsupported("cannot be evaluated with 'antialias'".into()));
        }
        resize(call, match call.choice("mode", &["nearest", "linear", "bilinear", "trilinear", "bicubic", "cubic"])? {
            "nearest" => Filter::Nearest,
            "bicubic" | "cubic" => CUBIC,
            _ => Filter::Linear,
        })
    }),
    /// Interpolates an image at the points of a grid.
    gives("grid_sampler grid_sampler_2d grid_sampler_3d(self grid mode padding_mode align_corners)", |call| {
        let (mode, padding) = (call.int("mode")?, call.int("padding_mode")?);
        let filter = [Filter::Linear, Filter::Nearest, CUBIC].get(mode as usize).copied();
        let border = [None, Some(Border::Edge), Some(Border::Reflect)].get(padding as usize).copied();
        let (filter, border) = filter.zip(border).ok_or_else(|| invalid!("has the unknown modes {mode} and {padding}"))?;
        let how = GridSampling { filter, border, aligns_corners: call.flag("align_corners")? };
        call.real()?.grid_sample(&call.wide("grid")?, how)
    }),
];

/// For each spatial axis, its new size and any factor that was given for it.
fn targets(call: &Call, old: &[u64]) -> Result<Vec<(u64, Option<f64>)>> {
    let mut factors = Vec::new();
    for name in ["d", "h", "w"].iter().skip(3usize.saturating_sub(old.len())) {
        factors.push(call.has(name).then(|| call.float(name)).transpose()?);
    }
    if call.has("scales") {
        factors = call.array("scales")?.to_floats()?.into_iter().map(Some).collect();
    }
    require!(factors.len() == old.len(), "has {} scales for {} axes", factors.len(), old.len());
    let sizes = match call.has("size") {
        true => call.per_axis("size", old.len(), 1)?,
        false => old
            .iter()
            .zip(&factors)
            .map(|(&size, by)| (size as f64 * by.unwrap_or(0.0)) as i64)
            .collect(),
    };
    require!(!sizes.contains(&0), "needs sizes or scales that leave some elements");
    let is_recomputed = call.flag("recompute")?;
    let factors = factors.into_iter().map(|factor| factor.filter(|&by| by > 0.0 && !is_recomputed));
    Ok(checked_shape(&sizes)?.into_iter().zip(factors).collect())
}

fn resize(call: &Call, filter: Filter) -> Result<Array> {
    let input = call.array("self")?;
    input.require_rank_at_least(3)?;
    if filter != Filter::Nearest && input.elem().float().is_none() {
        return Err(Fault::Unsupported(format!("cannot interpolate {input}")));
    }
    let mut x = if filter == Filter::Nearest { input.clone() } else { call.widen(&input) };
    // PyTorch works out the coordinates in f32, unless it interpolates f64.
    let elem =
        if filter != Filter::Nearest && x.elem() == Elem::F64 { Elem::F64 } else { Elem::F32 };
    let ratio = |above: u64, below: u64| call.canvas.float(elem, above as f64) / below as f64;
    for (axis, (new, factor)) in (2..).zip(targets(call, &input.shape()[2..])?) {
        let (old, index) = (x.size(axis), call.canvas.arange(new).cast(elem));
        if new == old && filter != CUBIC {
            continue;
        }
        let step = factor.map_or_else(|| ratio(old, new), |by| call.canvas.float(elem, 1.0 / by));
        let is_antialiased = call.name().ends_with("_aa");
        let coordinates = match filter {
            Filter::Nearest => (index * step).round(Rounding::Down),
            _ if !call.flag("align_corners")? => (index + 0.5) * step - 0.5,
            _ if is_antialiased => {
                return Err(Fault::Unsupported("cannot be evaluated with 'align_corners'".into()));
            }
            _ => index * ratio(old.saturating_sub(1), new.max(2) - 1),
        };
        let shrinking = factor.map_or(old as f64 / new as f64, f64::recip).max(1.0);
        let widening = if is_antialiased { shrinking } else { 1.0 };
        let how = Resampling { coordinates, filter, widening, excludes_outside: is_antialiased };
        x = x.resample(axis, &how)?;
    }
    Ok(x)
}
