//! The memory behind a memref: its contents, which of them are defined, and whether it is alive.

use std::sync::Arc;

use ulpwise_num::Elem;
use ulpwise_tensor::{Buffer, Layout, Origin, Tensor};

use crate::map::code::any_set;
use crate::movement::{copy, count_undefined};
use crate::{Context, Fault, History};

/// Who owns an allocation, which decides whether it may be freed or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// The only kind that may be freed.
    Heap,
    Stack,
    Global,
    /// Given to the entry function.
    Argument,
    /// The only kind that may not be written: a constant global, or a read-only view of a tensor.
    ReadOnly,
}

/// Copy-on-write storage. While no tensor shares it, it is held without an `Arc`, so that writes
/// need no atomic operation.
#[derive(Debug)]
pub(super) enum Storage {
    Owned(Buffer),
    Shared(Arc<Buffer>),
}

impl Storage {
    pub fn empty() -> Self {
        Self::Owned(Buffer::zeroed(0))
    }

    #[inline(always)]
    pub fn get(&self) -> &Buffer {
        match self {
            Self::Owned(buffer) => buffer,
            Self::Shared(buffer) => buffer,
        }
    }

    pub fn take(&mut self) -> Arc<Buffer> {
        match std::mem::replace(self, Self::empty()) {
            Self::Owned(buffer) => Arc::new(buffer),
            Self::Shared(buffer) => buffer,
        }
    }

    fn share(&mut self) -> Arc<Buffer> {
        let buffer = self.take();
        *self = Self::Shared(buffer.clone());
        buffer
    }

    /// The buffer, copied first if a tensor still shares it.
    pub fn get_mut(&mut self, cx: &mut Context) -> Result<&mut Buffer, Fault> {
        match self {
            Self::Owned(buffer) => return Ok(buffer),
            Self::Shared(shared) if Arc::strong_count(shared) > 1 => {
                let len = shared.bytes().len() as u64;
                let mut buffer = cx.allocate(Elem::I8, &[len])?;
                cx.charge(len)?;
                buffer.bytes_mut().copy_from_slice(shared.bytes());
                *self = Self::Owned(buffer);
            }
            Self::Shared(_) => {
                *self = Arc::try_unwrap(self.take()).map_or_else(Self::Shared, Self::Owned)
            }
        }
        self.get_mut(cx)
    }
}

/// Which cells of an allocation are undefined.
#[derive(Debug)]
pub(super) enum Undefined {
    None,
    All(Origin),
    Some { poison: Storage, count: u64 },
}

#[derive(Debug)]
pub(super) struct Allocation {
    /// The element type that the memory was allocated with. Positions and the poison mask count
    /// these *cells*, even for a view that reads them as another type.
    pub cell: Elem,
    /// The width of a cell, which is too slow to work out for every load.
    pub width: usize,
    pub cells: u64,
    pub data: Storage,
    pub undefined: Undefined,
    pub memory: Memory,
    pub freed_by: Option<Origin>,
    /// The shadow values of its cells, in a shadow run.
    pub shadow_value: Option<Box<super::MemRef>>,
    /// A made-up address, which is assigned when the program first asks for it.
    pub address: Option<u64>,
    /// The alignment in bytes that it was asked to have.
    pub alignment: Option<u64>,
    /// When it was made, on the clock of the parallel loops.
    pub born: u64,
    /// Its accesses, once a parallel loop has made one that could be part of a race.
    pub history: Option<Box<History>>,
}

impl Allocation {
    pub fn expire(&mut self, origin: Origin) {
        self.freed_by.get_or_insert(origin);
        self.history = None;
        (self.data, self.undefined) = (Storage::empty(), Undefined::None);
    }

    pub fn check_alive(&self) -> Result<(), Fault> {
        self.freed_by.map_or(Ok(()), |origin| {
            Err(Fault::Traced { message: "uses memory after it was freed".into(), origin })
        })
    }

    pub fn check_writable(&self) -> Result<(), Fault> {
        self.check_alive()?;
        match self.memory {
            Memory::ReadOnly => Err(Fault::Invalid("writes to memory that is read-only".into())),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    pub fn origin(&self, position: usize) -> u32 {
        match &self.undefined {
            Undefined::None => 0,
            Undefined::All(origin) => origin.get(),
            Undefined::Some { poison, .. } => poison.get().load(4, position) as u32,
        }
    }

    /// Lets `write` update the poison mask and the count of undefined cells. The mask is created if
    /// necessary, and dropped once every cell is defined.
    pub fn set_origin(
        &mut self,
        cx: &mut Context,
        write: impl FnOnce(&mut Buffer, &mut u64),
    ) -> Result<(), Fault> {
        if !matches!(self.undefined, Undefined::Some { .. }) {
            let (mut poison, origin) =
                (cx.allocate_unfilled(Tensor::ORIGIN_ELEM, &[self.cells])?, self.origin(0));
            cx.charge(self.cells)?;
            poison.as_mut_slice().fill(origin);
            let count = self.cells * u64::from(origin != 0);
            self.undefined = Undefined::Some { poison: Storage::Owned(poison), count };
        }
        if let Undefined::Some { poison, count } = &mut self.undefined {
            let poison = poison.get_mut(cx)?;
            write(poison, count);
            if *count == 0 {
                // The count may be too low, because a view that repeats a cell subtracts it twice.
                // Recount before dropping the mask.
                if any_set(cx.isa, poison.bytes()) {
                    let origins = poison.as_slice::<u32>().iter();
                    *count = origins.filter(|&&origin| origin != 0).count() as u64;
                }
                cx.charge(self.cells)?;
            }
            if *count == 0 {
                self.undefined = Undefined::None;
            }
        }
        Ok(())
    }

    pub fn store(
        &mut self,
        cx: &mut Context,
        at: usize,
        bits: u128,
        origin: u32,
    ) -> Result<(), Fault> {
        self.data.get_mut(cx)?.store_wide(self.width, at, bits);
        let old = self.origin(at);
        if old == origin {
            return Ok(());
        }
        self.set_origin(cx, |poison, count| {
            poison.store(4, at, origin.into());
            *count = (*count + u64::from(origin != 0)).saturating_sub((old != 0).into());
        })
    }

    pub fn read(&mut self, layout: &Layout) -> Tensor {
        let poison = match &mut self.undefined {
            Undefined::None => None,
            Undefined::All(origin) => {
                Some(Tensor::splat(Tensor::ORIGIN_ELEM, &layout.shape, origin.get().into()))
            }
            Undefined::Some { poison, .. } => {
                Some(Tensor::strided(Tensor::ORIGIN_ELEM, layout.clone(), poison.share()))
            }
        };
        Tensor::strided(self.cell, layout.clone(), self.data.share()).with_poison(poison)
    }

    pub fn write(
        &mut self,
        cx: &mut Context,
        layout: &Layout,
        source: &Tensor,
    ) -> Result<(), Fault> {
        let is_whole = layout.is_dense() && layout.count() == self.cells;
        cx.charge(source.count())?;
        if is_whole && fills_its_buffer(source) {
            self.data = Storage::Shared(source.buffer().clone());
        } else {
            let dest = (self.data.get_mut(cx)?, layout);
            copy(self.width, (source.buffer(), source.layout()), dest);
        }
        if source.poison().is_none() && (is_whole || matches!(self.undefined, Undefined::None)) {
            self.undefined = Undefined::None;
            return Ok(());
        }
        let defined = Tensor::splat(Tensor::ORIGIN_ELEM, source.shape(), 0);
        let added = source.poison().unwrap_or(&defined);
        let removed = self.read(layout).poison().map_or(0, count_undefined);
        self.set_origin(cx, |poison, count| {
            copy(4, (added.buffer(), added.layout()), (poison, layout));
            *count = count.saturating_add(count_undefined(added)).saturating_sub(removed);
        })
    }
}

pub(super) fn fills_its_buffer(tensor: &Tensor) -> bool {
    tensor.dense_bytes().is_some_and(|bytes| bytes.len() == tensor.buffer().bytes().len())
}
