//! Memrefs: mutable, strided views of shared allocations.
//!
//! An allocation tracks which of its elements are defined and whether it has been freed, so that
//! misuse is reported along with the op that caused it:
//!
//! ```text
//! %m = memref.alloc() : memref<2xf32>    // both elements are undefined, with this op as origin
//! memref.store %x, %m[%c0]               // element 0 is now defined
//! %y = memref.load %m[%c1]               // %y is undefined, and traced to the alloc
//! memref.dealloc %m                      // any later access is a fault, traced to this op
//! ```

mod allocation;
mod lend;
mod promises;
mod shadow_value;
mod stack;
#[cfg(test)]
mod tests;
mod tracking;
mod untyped;

pub use shadow_value::ElementAddress;
use std::cell::RefCell;
use std::rc::Rc;

pub use allocation::Memory;
use allocation::{Allocation, Storage, Undefined, fills_its_buffer};
pub use lend::Contents;
pub use stack::Stack;

use ulpwise_num::Elem;
use ulpwise_tensor::{IndexMap, Layout, Origin, Shape, Tensor, element_count, merge_origins};

use super::movement::{check_map, check_same_sizes, duplicate, locate};
use super::{AccessKind, Context, Fault, bitcast};

/// A strided view of an allocation. Clones and derived views see one another's writes.
#[derive(Clone, Debug)]
pub struct MemRef {
    elem: Elem,
    layout: Layout,
    /// The byte at which position 0 lies, if this reads an allocation of bytes as `elem`.
    byte_base: Option<u64>,
    allocation: Rc<RefCell<Allocation>>,
}

impl MemRef {
    /// Allocates row-major memory. Every element is undefined, with `cx.origin` as its origin.
    ///
    /// For another layout, allocate one axis that spans it and call [`Self::with_layout`].
    pub fn alloc(
        cx: &mut Context,
        elem: Elem,
        shape: &[u64],
        memory: Memory,
    ) -> Result<Self, Fault> {
        let data = Storage::Owned(cx.allocate(elem, shape)?);
        cx.charge(element_count(shape))?;
        Ok(Self::new(cx, elem, shape, data, Undefined::All(cx.origin), memory))
    }

    /// New row-major memory that holds `tensor`. It shares the storage until the first write.
    pub fn from_tensor(cx: &mut Context, tensor: &Tensor, memory: Memory) -> Result<Self, Fault> {
        let (elem, shape) = (tensor.elem(), tensor.shape());
        let data = if fills_its_buffer(tensor) {
            Storage::Shared(tensor.buffer().clone())
        } else {
            Storage::Owned(cx.allocate(elem, shape)?)
        };
        let memref = Self::new(cx, elem, shape, data, Undefined::None, memory);
        memref.allocation.borrow_mut().write(
            cx,
            &memref.layout,
            &tensor.clone().with_shadow_value(None),
        )?;
        memref.write_shadow_value(cx, tensor)?;
        Ok(memref)
    }

    fn new(
        cx: &Context,
        elem: Elem,
        shape: &[u64],
        data: Storage,
        undefined: Undefined,
        memory: Memory,
    ) -> Self {
        let cells = element_count(shape);
        let allocation = Allocation {
            shadow_value: None,
            cell: elem,
            width: elem.width(),
            cells,
            data,
            undefined,
            memory,
            freed_by: None,
            address: None,
            alignment: None,
            born: cx.parallel.now(),
            history: None,
        };
        let allocation = Rc::new(RefCell::new(allocation));
        Self { elem, layout: Layout::dense(shape), byte_base: None, allocation }
    }

    pub fn elem(&self) -> Elem {
        self.elem
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn shape(&self) -> &[u64] {
        &self.layout.shape
    }

    pub fn memory(&self) -> Memory {
        self.allocation.borrow().memory
    }

    /// Whether the memory can still be read, and also written if that is asked.
    pub fn allows(&self, writing: bool) -> bool {
        let allocation = self.allocation.borrow();
        if writing { allocation.check_writable() } else { allocation.check_alive() }.is_ok()
    }

    /// Whether both are views of one allocation.
    pub fn aliases(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.allocation, &other.allocation)
    }

    /// Whether both have the same bytes at every index.
    pub fn coincides(&self, other: &Self) -> bool {
        let place = |view: &Self| (view.elem.width(), view.byte_base);
        self.aliases(other) && place(self) == place(other) && self.layout == other.layout
    }

    /// Whether the two views' address ranges intersect, from each one's lowest byte to its highest.
    pub fn may_overlap(&self, other: &Self) -> bool {
        let span = |view: &Self| {
            let Layout { shape, strides, offset } = &view.layout;
            let (mut low, mut high) = (i128::from(*offset), i128::from(*offset) + 1);
            for (&size, &stride) in shape.iter().zip(strides) {
                let reach = i128::from(size.saturating_sub(1)) * i128::from(stride);
                *(if reach < 0 { &mut low } else { &mut high }) += reach;
            }
            let base = i128::from(view.byte_base.unwrap_or(0));
            [low, high].map(|position| base + position * view.elem.width() as i128)
        };
        let is_empty = self.layout.count() == 0 || other.layout.count() == 0;
        self.aliases(other) && !is_empty && {
            let (ours, theirs) = (span(self), span(other));
            ours[0] < theirs[1] && theirs[0] < ours[1]
        }
    }

    /// Frees the allocation, and records `cx.origin` for the faults of later uses. It is a fault to
    /// free twice, or to free what is not on the heap.
    pub fn free(&self, cx: &mut Context) -> Result<(), Fault> {
        let place = match (self.memory(), self.allocation.borrow().freed_by) {
            (_, Some(origin)) => {
                let message = "frees memory that was already freed".into();
                return Err(Fault::Traced { message, origin });
            }
            (Memory::Heap, _) => None,
            (Memory::Stack, _) => Some("is on the stack"),
            (Memory::Global, _) => Some("belongs to a global"),
            (Memory::Argument, _) => Some("belongs to the caller"),
            (Memory::ReadOnly, _) => Some("is read-only"),
        };
        if let Some(place) = place {
            return Err(Fault::Invalid(format!("frees memory that {place}, not heap memory")));
        }
        self.track_free(cx)?;
        self.expire(cx.origin);
        Ok(())
    }

    /// Ends the life of an allocation of any kind, as leaving its scope does for stack memory.
    pub fn expire(&self, origin: Origin) {
        self.allocation.borrow_mut().expire(origin);
    }

    /// The base address, from which the offset counts, if the allocation has been given one.
    pub fn address(&self) -> Option<u64> {
        Some(self.allocation.borrow().address?.wrapping_add(self.byte_base.unwrap_or(0)))
    }

    /// Gives the allocation its address.
    pub fn place_at(&self, address: u64) {
        self.allocation.borrow_mut().address = Some(address);
    }

    /// Hands the allocation to another kind of owner.
    pub fn owned_as(self, memory: Memory) -> Self {
        self.allocation.borrow_mut().memory = memory;
        self
    }

    /// The present contents, in storage of their own, for a value that outlives later writes.
    pub fn snapshot(&self, cx: &mut Context) -> Result<Tensor, Fault> {
        self.read(cx).and_then(|contents| detached(cx, &contents))
    }

    /// A subview, transpose or other view. It is a fault for `map` to leave this view.
    pub fn view(&self, map: &IndexMap) -> Result<Self, Fault> {
        check_map(map, self.shape())?;
        Ok(Self { layout: self.layout.view(map), ..self.clone() })
    }

    /// The same memory under any layout, whose offset counts from the same base as this one's. It
    /// is a fault for the layout to leave the allocation.
    pub fn with_layout(&self, layout: Layout) -> Result<Self, Fault> {
        Self { layout, ..self.clone() }.checked()
    }

    /// The bytes from `byte_shift` past this view's offset, as row-major elements of type `elem`.
    /// This view's elements are one byte wide. It is a fault for the result to leave them.
    pub fn reinterpret(&self, elem: Elem, byte_shift: i64, shape: &[u64]) -> Result<Self, Fault> {
        let cell = self.allocation.borrow().cell;
        if cell.width() != 1 || self.elem.width() != 1 {
            return Err(Fault::Unsupported(format!("reads memory that holds {cell} as {elem}")));
        }
        let (bytes, size) =
            (element_count(shape).saturating_mul(elem.width() as u64), self.layout.count());
        if byte_shift < 0 || bytes.saturating_add(byte_shift as u64) > size {
            return Err(Fault::Invalid(format!(
                "is out of bounds: it views {bytes} bytes from byte {byte_shift} of {size}"
            )));
        }
        let shift = self.layout.offset.wrapping_add(byte_shift);
        let byte_base = Some(self.byte_base.unwrap_or(0).wrapping_add_signed(shift));
        Self { elem, layout: Layout::dense(shape), byte_base, ..self.clone() }.checked()
    }

    fn checked(self) -> Result<Self, Fault> {
        let cells = self.allocation.borrow().cells;
        let count = self
            .byte_base
            .map_or(cells, |base| cells.saturating_sub(base) / self.elem.width() as u64);
        let Layout { shape, strides, offset } = &self.layout;
        let steps = strides.iter().enumerate().map(|(axis, &stride)| (axis, 0, stride)).collect();
        let flat = IndexMap { shape: shape.clone(), start: [*offset][..].into(), steps };
        match flat.overrun(&[count]) {
            None => Ok(self),
            Some((_, position)) => Err(Fault::Invalid(format!(
                "is out of bounds: sizes {shape:?}, strides {strides:?} and offset {offset} \
                 reach element {position} of an allocation of {count}"
            ))),
        }
    }

    /// The layout of the bytes of a reinterpreted view, with one more axis for those of an element.
    fn byte_layout(&self, base: u64) -> Layout {
        let (Layout { shape, strides, offset }, width) = (&self.layout, self.elem.width() as i64);
        Layout {
            shape: shape.iter().copied().chain([width as u64]).collect::<Shape>(),
            strides: strides.iter().map(|stride| stride.wrapping_mul(width)).chain([1]).collect(),
            offset: offset.wrapping_mul(width).wrapping_add(base as i64),
        }
    }

    /// The layout of the allocation's cells that the view covers.
    fn cell_layout(&self) -> Layout {
        self.byte_base.map_or_else(|| self.layout.clone(), |base| self.byte_layout(base))
    }

    /// The unsigned integer type that is as wide as this view's elements are in memory.
    fn whole_elem(&self) -> Elem {
        match self.elem.width() {
            16 => Elem::WideUInt(128),
            width => Elem::UInt(8 * width as u8),
        }
    }

    /// The present contents, with no copy. Drop the tensor before the next write to the allocation,
    /// or that write copies all of it.
    pub fn read(&self, cx: &mut Context) -> Result<Tensor, Fault> {
        self.track_all(cx, AccessKind::Read)?;
        let shadow_value =
            self.shadow_value().map(|shadow_value| shadow_value.read(cx)).transpose()?;
        let mut allocation = self.allocation.borrow_mut();
        allocation.check_alive()?;
        let Some(base) = self.byte_base else {
            return Ok(allocation.read(&self.layout).with_shadow_value(shadow_value));
        };
        let bytes = allocation.read(&self.byte_layout(base)).reinterpret(Elem::I8);
        let whole = bitcast(cx, &bytes, self.whole_elem(), self.shape())?;
        if whole.elem().bits() == self.elem.bits() {
            return Ok(whole.reinterpret(self.elem));
        }
        let mut buffer = cx.allocate(self.elem, self.shape())?;
        for (position, bits) in whole.bits().enumerate() {
            buffer.store_wide(self.elem.width(), position, self.elem.wrap_wide(bits as i128));
        }
        Ok(Tensor::new(self.elem, self.shape(), buffer).with_poison(whole.poison().cloned()))
    }

    /// Overwrites the view with `source`, including which elements are undefined. It is a fault if
    /// the sizes differ.
    ///
    /// Pass `source` by move. If it was read from this allocation and a clone of it is still alive,
    /// the write must copy the whole allocation.
    pub fn write(&self, cx: &mut Context, mut source: Tensor) -> Result<(), Fault> {
        self.track_all(cx, AccessKind::Write)?;
        self.write_shadow_value(cx, &source)?;
        source.take_shadow_value();
        let mut allocation = self.allocation.borrow_mut();
        allocation.check_writable()?;
        check_same_sizes(source.shape(), self.shape())?;
        if source.count() == 0 {
            return Ok(());
        }
        if std::ptr::eq(&**source.buffer(), allocation.data.get()) {
            source = detached(cx, &source)?;
        }
        let Some(base) = self.byte_base else { return allocation.write(cx, &self.layout, &source) };
        let layout = self.byte_layout(base);
        let bytes = bitcast(cx, &source.reinterpret(self.whole_elem()), Elem::I8, &layout.shape)?;
        allocation.write(cx, &layout, &bytes)
    }

    /// The fast path of [`Self::load_wide`], for an element of at most 64 bits at a known
    /// `position`. Returns `None` if the memory is freed, reinterpreted or borrowed.
    #[inline(always)]
    pub fn load_at(&self, position: usize) -> Option<(u64, u32)> {
        let allocation = self.allocation.borrow();
        if allocation.freed_by.is_some() || self.byte_base.is_some() {
            return None;
        }
        let bits = allocation.data.get().load_owned(allocation.width, position)?;
        Some((bits, allocation.origin(position)))
    }

    /// The bits of the element at `index`, and its poison origin, which is 0 if it is defined. It
    /// is a fault to be out of the view's bounds, or to use freed memory.
    #[inline(never)]
    pub fn load_wide(&self, index: &[i64]) -> Result<(u128, u32), Fault> {
        let allocation = self.allocation.borrow();
        allocation.check_alive()?;
        let (data, width) = (allocation.data.get(), allocation.width);
        let (bits, origin) = self.cells(index)?.rev().fold((0, 0), |(bits, origin), at| {
            (bits << 8 | data.load_wide(width, at), merge_origins(origin, allocation.origin(at)))
        });
        Ok((bits & (u128::MAX >> (128 - self.elem.bits())), origin))
    }

    /// The fast path of [`Self::store_wide`], for a defined element of at most 64 bits at a known
    /// `position`. Returns `None`, having changed nothing, if the general path is needed.
    #[inline(always)]
    pub fn store_at(&self, position: usize, bits: u64) -> Option<()> {
        let Allocation {
            data: Storage::Owned(data), width, undefined, freed_by: None, memory, ..
        } = &mut *self.allocation.borrow_mut()
        else {
            return None;
        };
        if *memory == Memory::ReadOnly || self.byte_base.is_some() {
            return None;
        }
        match undefined {
            Undefined::None => data.store_owned(*width, position, bits),
            Undefined::Some { poison: Storage::Owned(poison), count: count @ 2.. } => {
                data.store_owned(*width, position, bits)?;
                let origin = &mut poison.as_mut_slice::<u32>()[position];
                *count -= u64::from(std::mem::take(origin) != 0);
                Some(())
            }
            _ => None,
        }
    }

    /// Overwrites the element at `index`, which is undefined unless `origin` is 0. The faults are
    /// those of [`Self::load_wide`], and writing to read-only memory.
    #[inline(never)]
    pub fn store_wide(
        &self,
        cx: &mut Context,
        index: &[i64],
        bits: u128,
        origin: u32,
    ) -> Result<(), Fault> {
        let mut allocation = self.allocation.borrow_mut();
        allocation.check_writable()?;
        (0..)
            .zip(self.cells(index)?)
            .try_for_each(|(byte, at)| allocation.store(cx, at, bits >> (8 * byte), origin))
    }

    /// The cells that hold the element at `index`.
    fn cells(&self, index: &[i64]) -> Result<std::ops::Range<usize>, Fault> {
        Ok(self.cells_at(locate(&self.layout, index)?))
    }

    /// The cells that hold the element that the layout puts at `position`.
    fn cells_at(&self, position: usize) -> std::ops::Range<usize> {
        let width = self.elem.width();
        match self.byte_base {
            Some(base) => base as usize + position * width..base as usize + (position + 1) * width,
            None => position..position + 1,
        }
    }
}

/// A copy of the tensor that shares no storage with it.
pub fn detached(cx: &mut Context, tensor: &Tensor) -> Result<Tensor, Fault> {
    let shadow_value =
        tensor.shadow_value().map(|shadow_value| duplicate(cx, shadow_value)).transpose()?;
    let poison = tensor.poison().map(|poison| duplicate(cx, poison)).transpose()?;
    Ok(duplicate(cx, tensor)?.with_poison(poison).with_shadow_value(shadow_value))
}
