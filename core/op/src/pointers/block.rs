//! One allocation, which may be read and written as any type.
//!
//! Memory from `malloc` has no element type, so its first access gives it one. Accesses of that type
//! are then those of a memref, with its shadow values and its fast paths. Any other access goes
//! byte by byte, in little-endian order.

use rustc_hash::FxHashMap;
use ulpwise_kernel::{Context, Fault, MemRef, Memory, eager};
use ulpwise_num::Elem;
use ulpwise_tensor::{IndexMap, Origin, Tensor, element_count, merge_origins};

use super::data::stored;

#[derive(Debug)]
pub struct Block {
    /// A view of rank 1 of all its cells. The last may reach past `bytes`.
    pub memref: MemRef,
    pub bytes: u64,
    /// The op that allocated it, unless it began as a memref.
    pub made_by: Option<Origin>,
    state: State,
    /// The origin of each byte, for the cells of which only some bytes are defined. The memref
    /// takes such a cell for undefined.
    partial: FxHashMap<u64, [u32; 16]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// It has no cells yet, and all its bytes are undefined.
    Untouched,
    /// It has no cells yet, and all its bytes are zero.
    Zeroed,
    Typed,
}

/// A byte's bits, and its poison origin, which is 0 if it is defined.
type Byte = (u8, u32);

impl Block {
    /// About how many bytes it takes to keep a block, apart from its contents.
    pub const OVERHEAD: u64 = 512;

    pub fn untyped(cx: &mut Context, bytes: u64, memory: Memory) -> Result<Self, Fault> {
        let empty = Self::of(&MemRef::alloc(cx, Elem::I8, &[0], memory)?);
        Ok(Self { bytes, made_by: Some(cx.origin), state: State::Untouched, ..empty })
    }

    /// The allocation behind a memref.
    pub fn of(memref: &MemRef) -> Self {
        let memref = memref.whole();
        let bytes = memref.shape()[0] * memref.elem().width() as u64;
        Self { memref, bytes, made_by: None, state: State::Typed, partial: FxHashMap::default() }
    }

    /// The type of its cells, if it has one and every bit of a cell is a part of its value.
    pub fn whole_cell(&self) -> Option<Elem> {
        let is_plain = self.state == State::Typed && self.partial.is_empty();
        Some(self.memref.elem()).filter(|&cell| is_plain && cell.fills_its_bytes())
    }

    /// Gives it cells of type `elem`, unless it has cells.
    pub fn settle(&mut self, cx: &mut Context, elem: Elem) -> Result<(), Fault> {
        if self.state != State::Typed {
            let cells = self.bytes.div_ceil(elem.width() as u64);
            self.memref.settle(cx, elem, cells, self.state == State::Zeroed)?;
            self.state = State::Typed;
        }
        Ok(())
    }

    /// Its cells that are wholly in bounds, if they have the type `elem`.
    pub fn direct_view(&self, elem: Elem) -> Option<MemRef> {
        let fits = self.state == State::Typed && self.memref.elem().signed() == elem.signed();
        let cells = IndexMap::identity(&[self.bytes / elem.width() as u64]);
        fits.then(|| self.memref.view(&cells).ok())?
    }

    /// A memref of `elem` of rank 1, and the position in it of the element at byte `offset`.
    /// `None` if no memref can read these cells so.
    pub fn view_from(
        &mut self,
        cx: &mut Context,
        offset: u64,
        elem: Elem,
    ) -> Result<Option<(MemRef, i64)>, Fault> {
        let width = elem.width() as u64;
        self.settle(cx, if offset.is_multiple_of(width) { elem } else { Elem::I8 })?;
        if self.memref.elem().signed() == elem.signed() && offset.is_multiple_of(width) {
            return Ok(Some((self.memref.clone(), (offset / width) as i64)));
        }
        if self.memref.elem().signed() != Elem::I8 || stored(elem, &[]) != width {
            return Ok(None);
        }
        let count = self.bytes.saturating_sub(offset) / width;
        Ok(Some((self.memref.reinterpret(elem, offset as i64, &[count])?, 0)))
    }

    /// Like [`Self::view_from`], for a scalar or a vector. In memory, a vector's elements are
    /// packed with no padding, as those of a memref are only if they fill their bytes.
    fn view_for(
        &mut self,
        cx: &mut Context,
        offset: u64,
        elem: Elem,
        shape: &[u64],
    ) -> Result<Option<(MemRef, i64)>, Fault> {
        if shape.is_empty() || elem.fills_its_bytes() {
            return self.view_from(cx, offset, elem);
        }
        self.settle(cx, Elem::I8).map(|()| None)
    }

    /// Reads a scalar or a vector that is in bounds.
    pub fn read(
        &mut self,
        cx: &mut Context,
        offset: u64,
        elem: Elem,
        shape: &[u64],
    ) -> Result<Tensor, Fault> {
        let value = match self.view_for(cx, offset, elem, shape)? {
            Some((view, at)) if shape.is_empty() => view.pick(cx, &[at])?,
            Some((view, at)) => view.view(&IndexMap::block(1, &[at], shape))?.snapshot(cx)?,
            None => decode(&self.read_bytes(cx, offset, stored(elem, shape))?, elem, shape),
        };
        Ok(value.reinterpret(elem))
    }

    /// Writes a scalar or a vector that is in bounds.
    pub fn write(&mut self, cx: &mut Context, offset: u64, value: &Tensor) -> Result<(), Fault> {
        let (elem, shape) = (value.elem(), value.shape());
        match self.view_for(cx, offset, elem, shape)? {
            Some((view, at)) if shape.is_empty() => view.put(cx, &[at], value),
            Some((view, at)) => {
                view.view(&IndexMap::block(1, &[at], shape))?.write(cx, value.clone())
            }
            None => {
                charge_bytes(cx, stored(elem, shape))?;
                self.write_bytes(cx, offset, &encode(value))
            }
        }
    }

    /// Sets `bytes` that are in bounds to one value.
    pub fn fill(
        &mut self,
        cx: &mut Context,
        offset: u64,
        byte: &Tensor,
        bytes: u64,
    ) -> Result<(), Fault> {
        let (bits, origin) = eager::element(byte, &[])?;
        if self.state != State::Typed && (bytes, bits, origin) == (self.bytes, 0, 0) {
            self.state = State::Zeroed;
            return Ok(());
        }
        let fits = |cell: &Elem| (offset | bytes).is_multiple_of(cell.width() as u64);
        let elem = self.whole_cell().filter(fits).unwrap_or(Elem::I8);
        let cell = decode(&vec![(bits as u8, origin); elem.width()], elem, &[]);
        let all = IndexMap::broadcast(&[], &[bytes / elem.width() as u64], &[]);
        self.write(cx, offset, &cell.view(&all))
    }

    fn read_cell(&self, cx: &mut Context, cell: u64) -> Result<Vec<Byte>, Fault> {
        let (bits, origin) = eager::element(&self.memref.pick(cx, &[cell as i64])?, &[])?;
        let origins = self.partial.get(&cell).filter(|_| origin != 0).copied();
        let bytes = bits.to_le_bytes().into_iter().zip(origins.unwrap_or([origin; 16]));
        Ok(bytes.take(self.memref.elem().width()).collect())
    }

    fn read_bytes(&self, cx: &mut Context, offset: u64, count: u64) -> Result<Vec<Byte>, Fault> {
        charge_bytes(cx, count)?;
        let (width, mut bytes) = (self.memref.elem().width() as u64, Vec::new());
        for cell in offset / width..(offset + count).div_ceil(width) {
            bytes.extend(self.read_cell(cx, cell)?);
        }
        Ok(bytes[(offset % width) as usize..][..count as usize].into())
    }

    fn write_bytes(&mut self, cx: &mut Context, offset: u64, new: &[Byte]) -> Result<(), Fault> {
        let elem = self.memref.elem();
        let (width, end) = (elem.width() as u64, offset + new.len() as u64);
        for cell in offset / width..end.div_ceil(width) {
            let (first, mut bytes) = (cell * width, self.read_cell(cx, cell)?);
            for at in first.max(offset)..end.min(first + width) {
                bytes[(at - first) as usize] = new[(at - offset) as usize];
            }
            let value = decode(&bytes, elem, &[]);
            let kept = encode(&value).into_iter().map(|(bits, _)| bits).chain([0; 16]);
            if bytes.iter().zip(kept).any(|(&(bits, origin), kept)| origin == 0 && bits != kept) {
                let message = format!("writes bytes that do not fit to memory that holds {elem}");
                return Err(Fault::Unsupported(message));
            }
            self.memref.put(cx, &[cell as i64], &value)?;
            if bytes.iter().all(|byte| byte.1 == bytes[0].1) {
                self.partial.remove(&cell);
            } else {
                let origins = std::array::from_fn(|at| bytes.get(at).map_or(0, |byte| byte.1));
                self.partial.insert(cell, origins);
            }
        }
        Ok(())
    }
}

/// Pays for handling `count` bytes one by one.
fn charge_bytes(cx: &mut Context, count: u64) -> Result<(), Fault> {
    cx.room_after(count.saturating_mul(4 * size_of::<Byte>() as u64))?;
    cx.charge_steps(count.saturating_mul(8))
}

/// The bytes of a scalar or a vector. A byte is undefined if any of its bits is.
fn encode(value: &Tensor) -> Vec<Byte> {
    let mut bytes = vec![(0, 0); stored(value.elem(), value.shape()) as usize];
    let size = value.elem().bits() as usize;
    for (lane, (bits, origin)) in value.elements().enumerate() {
        for (bit, at) in (lane * size..).take(size).enumerate() {
            let byte = &mut bytes[at / 8];
            *byte = (byte.0 | ((bits >> bit) as u8 & 1) << (at % 8), merge_origins(byte.1, origin));
        }
    }
    bytes
}

/// The inverse of [`encode`].
fn decode(bytes: &[Byte], elem: Elem, shape: &[u64]) -> Tensor {
    let size = elem.bits() as usize;
    let lane = |lane: usize| {
        (lane * size..(lane + 1) * size).rev().fold((0, 0), |(bits, origin), at| {
            let byte = bytes[at / 8];
            (bits << 1 | u128::from(byte.0 >> (at % 8) & 1), merge_origins(origin, byte.1.into()))
        })
    };
    let (bits, origins): (Vec<u128>, Vec<u128>) =
        (0..element_count(shape) as usize).map(lane).unzip();
    let is_defined = origins.iter().all(|&origin| origin == 0);
    let poison = (!is_defined).then(|| Tensor::from_bits(Tensor::ORIGIN_ELEM, shape, origins));
    Tensor::from_bits(elem, shape, bits).with_poison(poison)
}
