//! Overwrites part of a tensor, in place when nothing else can see it.

use ulpwise_tensor::{Buffer, IndexMap, Layout, PoisonMask, Tensor, element_count, merge_origins};

use super::{check_map, copy, duplicate, locate, unrepeated};
use crate::{Context, Fault};

/// `dest` with the elements that `map` selects replaced by those of `source`.
///
/// If `dest` is the only holder of its storage, the cost is that of `source` alone, so pass it by
/// move at its last use. It is a fault if `map` leaves `dest`, or has not the shape of `source`.
pub fn insert(
    cx: &mut Context,
    mut dest: Tensor,
    map: &IndexMap,
    source: &Tensor,
) -> Result<Tensor, Fault> {
    check_map(map, dest.shape())?;
    check_same_sizes(source.shape(), &map.shape)?;
    if source.count() == 0 {
        return Ok(dest);
    }
    if source.shape() == dest.shape() && *map == IndexMap::identity(dest.shape()) {
        return Ok(source.clone().reinterpret(dest.elem()));
    }
    cx.charge(source.count())?;
    let paste = |cx: &mut Context, dest: &mut Tensor, source: &Tensor| {
        overwrite(cx, dest, |buffer, layout| {
            let to = (buffer, &layout.view(map));
            copy(source.elem().width(), (source.buffer(), source.layout()), to);
            Ok(())
        })
    };
    paste(cx, &mut dest, source)?;
    set_origin(cx, dest, source.poison().is_some(), |cx, origins| {
        let removed = count_undefined(&origins.view(map));
        let defined = Tensor::splat(Tensor::ORIGIN_ELEM, source.shape(), 0);
        let added = source.poison().unwrap_or(&defined);
        paste(cx, origins, added)?;
        Ok((count_undefined(added), removed))
    })
}

/// `dest` with the element at `index` replaced by `bits`, which is undefined unless `origin` is 0.
///
/// It takes constant time if `dest` is the only holder of its storage, so pass it by move at its
/// last use. It is a fault for the index to be out of bounds.
pub fn set(
    cx: &mut Context,
    mut dest: Tensor,
    index: &[i64],
    bits: u128,
    origin: u32,
) -> Result<Tensor, Fault> {
    let replace = |cx: &mut Context, dest: &mut Tensor, bits: u128| {
        let width = dest.elem().width();
        overwrite(cx, dest, |buffer, layout| {
            let position = locate(layout, index)?;
            let old = buffer.load_wide(width, position);
            buffer.store_wide(width, position, bits);
            Ok(old)
        })
    };
    replace(cx, &mut dest, bits)?;
    set_origin(cx, dest, origin != 0, |cx, origins| {
        Ok(((origin != 0).into(), (replace(cx, origins, origin.into())? != 0).into()))
    })
}

/// The element at `index` as a tensor of rank 0, with its poison origin and its shadow value.
pub fn pick(tensor: &Tensor, index: &[i64]) -> Result<Tensor, Fault> {
    let shadow_value =
        tensor.shadow_value().map(|shadow_value| pick(shadow_value, index)).transpose()?;
    Ok(Tensor::poisoned(tensor.elem(), super::element(tensor, index)?)
        .with_shadow_value(shadow_value))
}

/// A fault unless what is written has the sizes of the place that it is written to.
pub(crate) fn check_same_sizes(source: &[u64], dest: &[u64]) -> Result<(), Fault> {
    if source == dest {
        return Ok(());
    }
    Err(Fault::Invalid(format!("writes data of sizes {source:?} to a place of sizes {dest:?}")))
}

/// Lets `write` change the elements of `dest` in place. They are copied first unless they are dense
/// and not shared. The poison mask is kept.
pub(crate) fn overwrite<T>(
    cx: &mut Context,
    dest: &mut Tensor,
    write: impl FnOnce(&mut Buffer, &Layout) -> Result<T, Fault>,
) -> Result<T, Fault> {
    loop {
        match dest.parts_mut() {
            Some((buffer, layout)) if layout.is_dense() => return write(buffer, layout),
            _ => *dest = duplicate(cx, dest)?.with_poison(dest.poison().cloned()),
        }
    }
}

/// Lets `write` update the poison mask of `dest`, and drops the mask once every element is defined.
/// If there is no mask, one is created only if `gains` is set. `write` returns how many undefined
/// elements it wrote, and how many it overwrote.
fn set_origin(
    cx: &mut Context,
    mut dest: Tensor,
    gains: bool,
    write: impl FnOnce(&mut Context, &mut Tensor) -> Result<(u64, u64), Fault>,
) -> Result<Tensor, Fault> {
    if gains && dest.poison().is_none() {
        let defined = Tensor::splat(Tensor::ORIGIN_ELEM, dest.shape(), 0);
        dest = dest.with_poison(Some(defined));
    }
    let Some(PoisonMask { origins, undefined }) = dest.poison_mut() else { return Ok(dest) };
    let (added, removed) = write(cx, origins)?;
    if *undefined != 0 {
        *undefined = (*undefined + added).saturating_sub(removed);
    }
    if *undefined == 0 {
        *undefined = count_undefined(origins);
    }
    Ok(if *undefined == 0 { dest.with_poison(None) } else { dest })
}

/// The number of undefined elements in a poison mask.
pub(crate) fn count_undefined(poison: &Tensor) -> u64 {
    let distinct = unrepeated(poison);
    let count = match distinct.dense_bytes() {
        Some(bytes) => {
            bytemuck::cast_slice::<u8, u32>(bytes).iter().filter(|&&origin| origin != 0).count()
        }
        None => distinct.bits().filter(|&origin| origin != 0).count(),
    };
    count as u64 * (poison.count() / distinct.count().max(1))
}

/// The poison mask of a result of `shape`, in which each element depends on every input element
/// that has the same index along the axes before `first`. Along those axes, `poison` has the
/// result's size or 1.
pub(crate) fn spread_poison(
    cx: &mut Context,
    poison: &Tensor,
    first: usize,
    shape: &[u64],
) -> Result<Tensor, Fault> {
    let (batch, points) = (&poison.shape()[..first], element_count(&poison.shape()[first..]));
    let mut merged = cx.allocate(Tensor::ORIGIN_ELEM, batch)?;
    cx.charge(poison.count())?;
    let slots = merged.as_mut_slice::<u32>();
    for (at, origin) in (0u64..).zip(poison.bits()) {
        let slot = &mut slots[(at / points) as usize];
        *slot = merge_origins(origin as u32, *slot);
    }
    let axes: Vec<usize> = (0..first).collect();
    Ok(Tensor::new(Tensor::ORIGIN_ELEM, batch, merged)
        .view(&IndexMap::broadcast(batch, shape, &axes)))
}
