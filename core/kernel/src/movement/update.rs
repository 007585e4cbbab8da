//! Overwrites part of a tensor, in place when nothing else can see it.

use ulpwise_tensor::{Buffer, IndexMap, Layout, Tags, Tensor, element_count, merge_origins};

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
    retag(cx, dest, source.tags().is_some(), |cx, origins| {
        let removed = count_undefined(&origins.view(map));
        let defined = Tensor::splat(Tensor::TAG, source.shape(), 0);
        let added = source.tags().unwrap_or(&defined);
        paste(cx, origins, added)?;
        Ok((count_undefined(added), removed))
    })
}

/// Overwrites a piece of the dense `dest` with `source`, which has no tags, if that takes no copy of
/// `dest` and no count of its tags. The piece is a layout over its storage. Twins are dropped.
pub fn insert_in_place(dest: &mut Tensor, piece: &Layout, source: &Tensor) -> Option<()> {
    let offset = dest.layout().offset;
    if dest.tags().is_some() {
        dest.buffer_mut()?;
        let Tags { origins, undefined } = dest.tags_mut()?;
        let (tags, own) = origins.parts_mut()?;
        (*undefined > piece.count() && own.is_dense() && own.offset == offset).then_some(())?;
        *undefined -= clear_tags(tags, piece);
    }
    copy(source.elem().width(), (source.buffer(), source.layout()), (dest.buffer_mut()?, piece));
    Some(())
}

/// Makes a piece defined, and tells how many of its elements were not.
pub(crate) fn clear_tags(tags: &mut Buffer, piece: &Layout) -> u64 {
    let tags = tags.as_mut_slice::<u32>();
    let clear = |position: usize| u64::from(std::mem::take(&mut tags[position]) != 0);
    match piece.is_dense() {
        true => (piece.offset as usize..).take(piece.count() as usize).map(clear).sum(),
        false => piece.positions().map(clear).sum(),
    }
}

/// `dest` with the element at `index` replaced by `bits`, which is undefined unless `tag` is 0.
///
/// It takes constant time if `dest` is the only holder of its storage, so pass it by move at its
/// last use. It is a fault for the index to be out of bounds.
pub fn set(
    cx: &mut Context,
    mut dest: Tensor,
    index: &[i64],
    bits: u128,
    tag: u32,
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
    retag(cx, dest, tag != 0, |cx, origins| {
        Ok(((tag != 0).into(), (replace(cx, origins, tag.into())? != 0).into()))
    })
}

/// The element at `index` as a tensor of rank 0, with its tag and its twin.
pub fn pick(tensor: &Tensor, index: &[i64]) -> Result<Tensor, Fault> {
    let twin = tensor.twin().map(|twin| pick(twin, index)).transpose()?;
    Ok(Tensor::tagged(tensor.elem(), super::element(tensor, index)?).with_twin(twin))
}

/// A fault unless what is written has the sizes of the place that it is written to.
pub(crate) fn check_same_sizes(source: &[u64], dest: &[u64]) -> Result<(), Fault> {
    if source == dest {
        return Ok(());
    }
    Err(Fault::Invalid(format!("writes data of sizes {source:?} to a place of sizes {dest:?}")))
}

/// Lets `write` change the elements of `dest`, which first become dense and its own. Tags stay.
pub(crate) fn overwrite<T>(
    cx: &mut Context,
    dest: &mut Tensor,
    write: impl FnOnce(&mut Buffer, &Layout) -> Result<T, Fault>,
) -> Result<T, Fault> {
    loop {
        match dest.parts_mut() {
            Some((buffer, layout)) if layout.is_dense() => return write(buffer, layout),
            _ => *dest = duplicate(cx, dest)?.with_tags(dest.tags().cloned()),
        }
    }
}

/// Lets `write` change the tags of `dest`, if it has some or `gains` some, and drops them once all
/// are 0. `write` tells how many elements it made undefined, and how many such it overwrote.
fn retag(
    cx: &mut Context,
    mut dest: Tensor,
    gains: bool,
    write: impl FnOnce(&mut Context, &mut Tensor) -> Result<(u64, u64), Fault>,
) -> Result<Tensor, Fault> {
    if gains && dest.tags().is_none() {
        let defined = Tensor::splat(Tensor::TAG, dest.shape(), 0);
        dest = dest.with_tags(Some(defined));
    }
    let Some(Tags { origins, undefined }) = dest.tags_mut() else { return Ok(dest) };
    let (added, removed) = write(cx, origins)?;
    if *undefined != 0 {
        *undefined = (*undefined + added).saturating_sub(removed);
    }
    if *undefined == 0 {
        *undefined = count_undefined(origins);
    }
    Ok(if *undefined == 0 { dest.with_tags(None) } else { dest })
}

/// How many of the tags are not 0.
pub(crate) fn count_undefined(tags: &Tensor) -> u64 {
    let distinct = unrepeated(tags);
    let count = match distinct.dense_bytes() {
        Some(bytes) => {
            bytemuck::cast_slice::<u8, u32>(bytes).iter().filter(|&&tag| tag != 0).count()
        }
        None => distinct.bits().filter(|&tag| tag != 0).count(),
    };
    count as u64 * (tags.count() / distinct.count().max(1))
}

/// Tags for a result of `shape` in which each element depends on all that share its index in the
/// axes before `first`. Along those, `tags` has the result's size or 1.
pub(crate) fn spread_tags(
    cx: &mut Context,
    tags: &Tensor,
    first: usize,
    shape: &[u64],
) -> Result<Tensor, Fault> {
    let (batch, points) = (&tags.shape()[..first], element_count(&tags.shape()[first..]));
    let mut merged = cx.allocate(Tensor::TAG, batch)?;
    cx.charge(tags.count())?;
    let slots = merged.as_mut_slice::<u32>();
    for (at, tag) in (0u64..).zip(tags.bits()) {
        let slot = &mut slots[(at / points) as usize];
        *slot = merge_origins(tag as u32, *slot);
    }
    let axes: Vec<usize> = (0..first).collect();
    Ok(Tensor::new(Tensor::TAG, batch, merged).view(&IndexMap::broadcast(batch, shape, &axes)))
}
