//! What convolutions and pools share: how a window slides over the axes between batch and channels.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Dims, Type};
use ulpwise_kernel::{Padding, Window};
use ulpwise_op::{OpDef, OpView};
use ulpwise_syntax::{AttrKind, Upgrade};

use super::eras::constant_shape;
use super::rules::{list, output, output_when_run};

pub fn with_lists(def: OpDef, names: &[&'static str]) -> OpDef {
    names.iter().fold(def, |def, name| def.attr(name, AttrKind::IntArray(64)))
}

/// The [`list`] called `name`, of which no entry may be below `least`.
pub fn at_least(op: &OpView, name: &str, length: usize, least: i64) -> Result<Option<Vec<i64>>> {
    let values = list(op, name, length)?;
    if let Some(value) = values.iter().flatten().find(|&&value| value < least) {
        let what = if name == "pad" { "padding" } else { name };
        return Err(op.error(format!("expect all {what} values to be >= {least}, got {value}")));
    }
    Ok(values)
}

/// A window for each of `count` axes, or `None` until they are known. Their sizes are left at 1.
pub fn slides(op: &OpView, count: usize, dilated: bool) -> Result<Option<Vec<Window>>> {
    let (pad, stride) = (at_least(op, "pad", 2 * count, 0)?, at_least(op, "stride", count, 1)?);
    let dilation = if dilated { at_least(op, "dilation", count, 1)? } else { Some(vec![1; count]) };
    let (Some(pad), Some(stride), Some(dilation)) = (pad, stride, dilation) else {
        return Ok(None);
    };
    let window = |axis: usize| Window {
        stride: stride[axis] as u64,
        dilation: dilation[axis] as u64,
        padding: Padding { low: pad[2 * axis], high: pad[2 * axis + 1], interior: 0 },
        ..Window::new(1)
    };
    Ok(Some((0..count).map(window).collect()))
}

/// How far a window of `taps` can move along an axis of `size`.
fn room(size: Dim, taps: Dim, [low, high, dilation]: [i64; 3]) -> Dim {
    size - 1 + low + high - (taps - 1) * dilation
}

/// The output's spatial sizes: how many positions each window has on `input`. The last position
/// must end exactly where the padding does.
pub fn places(op: &OpView, input: &Type, taps: &[Dim], windows: Option<&[Window]>) -> Result<Dims> {
    let Some(windows) = windows else { return Ok(Dims::from_elem(Dim::DYNAMIC, taps.len())) };
    let names = &["depth", "height", "width"][3 - taps.len()..];
    let along = |(axis, window): (usize, &Window)| {
        let (size, stride, name) = (input.dim(axis + 1), window.stride, names[axis]);
        let (Padding { low, high, .. }, dilation) = (window.padding, window.dilation as i64);
        let room = room(size, taps[axis], [low, high, dilation]);
        if !(room % stride).agrees(0) {
            let error = op.error(format!(
                "needs its window's travel along the {name} to be wholly divisible by the stride \
                 {stride}, but it is {size} - 1 + {low} + {high} - ({} - 1) * {dilation} = {room}: \
                 change the padding, or slice the input",
                taps[axis]
            ));
            return Err(super::allowed_by_llvm19(error));
        }
        Ok(room / stride + 1)
    };
    windows.iter().enumerate().map(along).collect()
}

/// The result type. LLVM's verifier checks only the spatial sizes, `places`.
pub fn windowed_output(op: &OpView, batch: Dim, places: &[Dim], channels: Dim) -> Result<Type> {
    let declared = op.result_type(0);
    let between = |first, last| [&[first], places, &[last]].concat();
    output(op, 0, Some(&between(declared.dim(0), declared.dim(places.len() + 1))))?;
    output_when_run(op, &between(batch, channels))
}

/// Before LLVM 20 the last window could stop short. This cuts off what it did not reach, first
/// from the padding and then from the input.
pub fn trim_unreached(up: &mut Upgrade, taps: &[Dim]) -> Option<()> {
    let ints = |name| up.op.attrs.get(name).and_then(Attr::as_ints);
    let (mut pad, stride, dilation) = (ints("pad")?, ints("stride")?, ints("dilation"));
    let input = up.operand_type(0)?;
    let mut dims = Dims::from_slice(input.dims().filter(|dims| dims.len() == taps.len() + 2)?);
    let mut stops_short = false;
    for (axis, (edges, &taps)) in pad.chunks_exact_mut(2).zip(taps).enumerate() {
        let dilation = dilation.as_ref().map_or(Some(1), |all| all.get(axis).copied())?;
        let room = room(dims[axis + 1], taps, [edges[0], edges[1], dilation]);
        let unreached = (room % *stride.get(axis)?).known().unwrap_or(0);
        let of_padding = unreached.min(edges[1].max(0));
        edges[1] -= of_padding;
        dims[axis + 1] = dims[axis + 1] - (unreached - of_padding);
        stops_short |= unreached > 0;
    }
    if !stops_short || dims.iter().any(|dim| dim.known().is_some_and(|size| size < 1)) {
        return None;
    }
    if !up.text_is_old() {
        return None;
    }
    up.op.attrs.set("pad", Attr::int_array(64, &pad));
    if Some(&dims[..]) != input.dims() {
        let sizes = Vec::from_iter(dims.iter().map(|dim| dim.known().unwrap_or(-1)));
        let start = constant_shape(up, &vec![0; sizes.len()]);
        let operands = [up.op.operands[0], start, constant_shape(up, &sizes)];
        up.op.operands[0] = up.builder.value("tosa.slice", &operands, &[], input.with_dims(&dims));
    }
    Some(())
}
