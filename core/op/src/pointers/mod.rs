//! Memory as the LLVM dialect sees it: bytes behind pointers.
//!
//! A pointer is a 64-bit address, so it fits a register and its arithmetic is a scalar program. Its
//! provenance is in its high bits. Each allocation starts in the middle of a *slot* of 64 GiB, and
//! no slot is used twice:
//!
//! ```text
//! 0x30_0000_001c      slot 3, offset 28
//! 0x2f_ffff_fffc      slot 3, offset -4: out of bounds, and not in the allocation of slot 2
//! ```
//!
//! So a pointer keeps its provenance through `ptrtoint`, through memory and through a descriptor,
//! and one that dangles still finds the op that freed it. The bytes are those of a [`MemRef`], which
//! memref ops may use at the same time.
//!
//! | Module | Job |
//! |---|---|
//! | `block` | One allocation, read and written as any type |
//! | `conversion` | The casts between builtin types and LLVM's |
//! | `data` | The size and the members of a type, and the values of structs and arrays |
//! | `descriptor` | Memrefs as the structs that they are lowered to |

mod block;
mod conversion;
mod data;
mod descriptor;

pub use conversion::conversion;
pub use data::Data;
pub use descriptor::Descriptor;
use rustc_hash::FxHashMap;
use ulpwise_ir::{Name, Type};
use ulpwise_kernel::{Context, Fault, MemRef, Memory, byte_size};
use ulpwise_num::Elem;
use ulpwise_tensor::{Origin, Tensor};

use self::block::Block;
use crate::Host;

const SLOT_BITS: u32 = 36;

/// How far a pointer can move from the start of its allocation and keep its provenance. No
/// allocation is larger.
pub const REACH: u64 = 1 << (SLOT_BITS - 1);

/// With no more slots than this, every address is a positive `i64`.
const MAX_SLOTS: usize = (1 << (63 - SLOT_BITS)) - 1;

/// The allocations and the functions that have been given an address.
#[derive(Debug, Default)]
pub struct AddressSpace {
    blocks: FxHashMap<u64, Block>,
    functions: FxHashMap<u64, (Name, Type)>,
    /// For each slot from 1 on whose block has been swept away, the op that freed it.
    freed_by: Vec<Option<Origin>>,
}

/// The slot of an address, and its offset from the start of the allocation there.
fn split(address: u64) -> (u64, i64) {
    let slot = address.wrapping_add(REACH) >> SLOT_BITS;
    (slot, address.wrapping_sub(slot << SLOT_BITS) as i64)
}

/// The address of the allocation that `address` points into or near.
pub fn allocation_start(address: u64) -> u64 {
    split(address).0 << SLOT_BITS
}

impl AddressSpace {
    /// Takes the next slot.
    fn new_slot(&mut self, cx: &mut Context) -> Result<u64, Fault> {
        if self.freed_by.len() == MAX_SLOTS {
            return Err(Fault::Limit(format!("goes past the limit of {MAX_SLOTS} allocations")));
        }
        cx.hold(size_of::<Origin>() as u64)?;
        if self.blocks.len() == self.blocks.capacity() {
            self.blocks.retain(|&slot, block| {
                let freed_by = block.memref.freed_by();
                self.freed_by[slot as usize - 1] = freed_by;
                freed_by.is_none()
            });
            cx.room_after(self.blocks.len() as u64 * Block::OVERHEAD)?;
            self.blocks.reserve(self.blocks.len());
        }
        self.freed_by.push(None);
        Ok(self.freed_by.len() as u64)
    }

    /// The base address of a memref, from which its offset counts.
    pub fn address_of(&mut self, cx: &mut Context, memref: &MemRef) -> Result<u64, Fault> {
        if let Some(address) = memref.address() {
            return Ok(address);
        }
        self.add(cx, Block::of(memref))?;
        self.address_of(cx, memref)
    }

    fn add(&mut self, cx: &mut Context, block: Block) -> Result<u64, Fault> {
        if block.bytes >= REACH {
            let (bytes, limit) = (byte_size(block.bytes), byte_size(REACH));
            return Err(Fault::Limit(format!("needs {bytes}, but a pointer reaches only {limit}")));
        }
        let slot = self.new_slot(cx)?;
        block.memref.place_at(slot << SLOT_BITS);
        self.blocks.insert(slot, block);
        Ok(slot << SLOT_BITS)
    }

    /// The live block that `address` points into or near, and the offset from its start. `verb`
    /// says what the op does through the pointer: "reads".
    fn block(&mut self, address: u64, verb: &str) -> Result<(&mut Block, i64), Fault> {
        let (slot, offset) = split(address);
        let block = self.blocks.get_mut(&slot);
        let swept = || *self.freed_by.get(usize::try_from(slot).ok()?.checked_sub(1)?)?;
        match (block.as_ref().and_then(|block| block.memref.freed_by()).or_else(swept), block) {
            (Some(origin), _) => {
                let message = match verb {
                    "frees" => "frees memory that was already freed",
                    _ => "uses memory after it was freed",
                };
                Err(Fault::Traced { message: message.into(), origin })
            }
            (None, Some(block)) => Ok((block, offset)),
            _ if address == 0 => Err(Fault::Invalid(format!("{verb} through a null pointer"))),
            _ => Err(Fault::Invalid(format!(
                "{verb} through the pointer {address:#x}, which points to no allocation"
            ))),
        }
    }

    /// Like [`Self::block`], and requires `bytes` from that address on to be in bounds.
    fn span(&mut self, address: u64, bytes: u64, verb: &str) -> Result<(&mut Block, u64), Fault> {
        let (block, offset) = self.block(address, verb)?;
        if offset >= 0 && bytes.saturating_add(offset as u64) <= block.bytes {
            return Ok((block, offset as u64));
        }
        let message = format!(
            "is out of bounds: it {verb} {bytes} byte(s) at offset {offset} of an allocation of {}",
            block.bytes
        );
        Err(match block.made_by {
            Some(origin) => Fault::Traced { message, origin },
            None => Fault::Invalid(message),
        })
    }

    /// The function that has this address, and its type.
    pub fn function_at(&self, address: u64) -> Result<&(Name, Type), Fault> {
        self.functions.get(&address).ok_or_else(|| {
            Fault::Invalid(format!("calls the pointer {address:#x}, which points to no function"))
        })
    }

    /// The size in bytes of the live allocation around `address`, and its cells once it has a type.
    /// `verb` says what the op does through the pointer.
    pub fn allocation(&mut self, address: u64, verb: &str) -> Result<(u64, Option<MemRef>), Fault> {
        let (block, _) = self.block(address, verb)?;
        Ok((block.bytes, block.direct_view(block.memref.elem())))
    }

    /// The allocation around `address` as a memref of `elem`, with the address of its first
    /// element, if loads and stores of `elem` may use that in place of the pointer.
    pub fn elements_around(&mut self, address: u64, elem: Elem) -> Option<(MemRef, u64)> {
        let (block, _) = self.block(address, "reads").ok()?;
        Some((block.direct_view(elem)?, allocation_start(address)))
    }
}

/// Requires an address to be a multiple of the alignment that an access promises.
pub fn check_aligned(address: u64, bytes: u64) -> Result<(), Fault> {
    match address % bytes.max(1) {
        0 => Ok(()),
        excess => Err(Fault::Invalid(format!(
            "promises an alignment of {bytes} bytes, but the address is {excess} byte(s) past \
             such a boundary"
        ))),
    }
}

impl Host {
    /// The address of new memory whose bytes are undefined.
    pub fn allocate(&mut self, bytes: u64, memory: Memory) -> Result<u64, Fault> {
        self.cx.room_after(bytes)?;
        let block = Block::untyped(&mut self.cx, bytes, memory)?;
        if memory == Memory::Stack {
            self.stack.push(&block.memref);
        }
        self.pointers.add(&mut self.cx, block)
    }

    /// The size of the heap allocation that starts at `address`.
    pub fn size_to_free(&mut self, address: u64) -> Result<u64, Fault> {
        match self.pointers.block(address, "frees")? {
            (block, 0) => Ok(block.bytes),
            (_, offset) => Err(Fault::Invalid(format!(
                "frees a pointer that is {offset} byte(s) from the start of its allocation"
            ))),
        }
    }

    pub fn free(&mut self, address: u64) -> Result<(), Fault> {
        self.size_to_free(address)?;
        self.pointers.block(address, "frees")?.0.memref.free(&mut self.cx)
    }

    /// From now on, it is a fault to write to the allocation at `address`.
    pub fn protect(&mut self, address: u64) -> Result<(), Fault> {
        let (block, _) = self.pointers.block(address, "protects")?;
        block.memref.clone().owned_as(Memory::ReadOnly);
        Ok(())
    }

    /// The address of a function, which is the same each time.
    pub fn address_of_function(&mut self, name: &Name, ty: &Type) -> Result<u64, Fault> {
        if let Some(address) = self.globals.get(name) {
            return Ok(address.int()? as u64);
        }
        let address = self.pointers.new_slot(&mut self.cx)? << SLOT_BITS;
        self.pointers.functions.insert(address, (name.clone(), ty.clone()));
        self.globals.insert(name.clone(), crate::Value::pointer(address));
        Ok(address)
    }

    /// Reads a scalar, or the elements of a vector.
    pub fn load(&mut self, address: u64, elem: Elem, shape: &[u64]) -> Result<Tensor, Fault> {
        let (block, offset) = self.pointers.span(address, data::stored(elem, shape), "reads")?;
        block.read(&mut self.cx, offset, elem, shape)
    }

    /// Writes a scalar, or the elements of a vector.
    pub fn store(&mut self, address: u64, value: &Tensor) -> Result<(), Fault> {
        let bytes = data::stored(value.elem(), value.shape());
        let (block, offset) = self.pointers.span(address, bytes, "writes")?;
        block.write(&mut self.cx, offset, value)
    }

    /// Copies bytes as `memmove` does. They keep their type where they can.
    pub fn copy(&mut self, to: u64, from: u64, bytes: u64) -> Result<(), Fault> {
        if bytes == 0 {
            return Ok(());
        }
        let fallback = self.pointers.span(to, bytes, "writes")?.0.whole_cell();
        let (source, offset) = self.pointers.span(from, bytes, "reads")?;
        let fits = |cell: &Elem| (offset | bytes).is_multiple_of(cell.width() as u64);
        let elem = source.whole_cell().or(fallback).filter(fits).unwrap_or(Elem::I8);
        let contents = source.read(&mut self.cx, offset, elem, &[bytes / elem.width() as u64])?;
        self.store(to, &contents)
    }

    /// Sets bytes to one value, of type `i8`, as `memset` does.
    pub fn fill(&mut self, address: u64, byte: &Tensor, bytes: u64) -> Result<(), Fault> {
        if bytes == 0 {
            return Ok(());
        }
        let (block, offset) = self.pointers.span(address, bytes, "writes")?;
        block.fill(&mut self.cx, offset, byte, bytes)
    }

    /// The bytes before the first zero, or the first `most` of them, as text.
    pub fn c_string(&mut self, address: u64, most: u64) -> Result<String, Fault> {
        let mut bytes = Vec::new();
        for at in 0..most {
            self.cx.charge_steps(1)?;
            match crate::Value::from(self.load(address.wrapping_add(at), Elem::I8, &[])?).int()? {
                0 => break,
                byte => bytes.push(byte as u8),
            }
        }
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}
