//! Memref descriptors: the structs that memrefs become in the LLVM dialect.
//!
//! ```text
//! memref<?x4xf32>     struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
//!                     the allocated and the aligned pointer, the offset, the sizes, the strides
//! memref<*xf32>       struct<(i64, ptr)>
//!                     the rank, and a pointer to such a struct
//! ```

use ulpwise_ir::{Dim, Type};
use ulpwise_kernel::{Fault, MemRef, Memory};
use ulpwise_num::Elem;
use ulpwise_syntax::MAX_RANK;
use ulpwise_tensor::{IndexMap, Tensor};

use super::split;
use crate::{Cells, Host, Strided, Value, require_defined};

#[derive(Clone, Debug)]
pub struct Descriptor {
    /// The aligned pointer, from which the offset counts.
    pub base: u64,
    /// Nothing in it is dynamic.
    pub layout: Strided,
}

impl Descriptor {
    /// The types of the arguments that a memref of this type is passed as.
    pub fn fields(memref: &Type) -> Vec<Type> {
        let (pointer, int) = (Type::llvm_pointer(0), Type::int(64));
        match memref.rank() {
            Some(rank) => [vec![pointer; 2], vec![int; 1 + 2 * rank]].concat(),
            None => vec![int, pointer],
        }
    }

    pub fn of(host: &mut Host, memref: &MemRef, cells: &Cells) -> Result<Self, Fault> {
        let base = host.pointers.address_of(&mut host.cx, memref)?;
        Ok(Self { base, layout: cells.describe(memref) })
    }

    /// The value of the struct.
    pub fn to_value(&self) -> Tensor {
        let Strided { sizes, strides, offset } = &self.layout;
        let base = self.base as i64;
        let numbers = [offset].into_iter().chain(sizes).chain(strides).map(|dim| dim.raw());
        let fields = [base - split(self.base).1, base].into_iter().chain(numbers);
        Tensor::from_ints(Elem::I64, &Vec::from_iter(fields))
    }

    /// Reads the value of the struct. The allocated pointer is only for `free`, so it may be
    /// undefined.
    pub fn from_value(fields: &Tensor) -> Result<Self, Fault> {
        let used = fields.view(&IndexMap::block(1, &[1], &[fields.count() - 1]));
        require_defined(&used, "takes as a memref descriptor")?;
        let numbers = Vec::from_iter(used.ints());
        let (sizes, strides) = numbers[2..].split_at(numbers.len() / 2 - 1);
        if sizes.iter().any(|&size| size < 0) {
            return Err(Fault::Invalid(format!("takes a memref descriptor of sizes {sizes:?}")));
        }
        let [sizes, strides] = [sizes, strides].map(|all| all.iter().map(|&it| Dim::new(it)));
        let (sizes, strides) = (sizes.collect(), strides.collect());
        let layout = Strided { sizes, strides, offset: Dim::new(numbers[1]) };
        Ok(Self { base: numbers[0] as u64, layout })
    }

    /// Reads the struct from memory.
    pub fn load(host: &mut Host, address: u64, rank: i64) -> Result<Self, Fault> {
        if !(0..=MAX_RANK as i64).contains(&rank) {
            return Err(Fault::Invalid(format!("takes a memref descriptor of rank {rank}")));
        }
        Self::from_value(&host.load(address, Elem::I64, &[3 + 2 * rank as u64])?)
    }

    /// Follows the value of an unranked descriptor.
    pub fn from_unranked(host: &mut Host, pair: &Tensor) -> Result<Self, Fault> {
        require_defined(pair, "takes as a memref descriptor")?;
        Self::load(host, pair.get(&[1]) as u64, pair.get(&[0]) as i64)
    }

    /// Reads an unranked descriptor from memory.
    pub fn load_unranked(host: &mut Host, address: u64) -> Result<Self, Fault> {
        let pair = host.load(address, Elem::I64, &[2])?;
        Self::from_unranked(host, &pair)
    }

    /// The value of an unranked descriptor, which points to a copy of this one.
    pub fn to_unranked(&self, host: &mut Host) -> Result<Tensor, Fault> {
        let fields = self.to_value();
        let address = host.allocate(8 * fields.count(), Memory::Heap)?;
        host.store(address, &fields)?;
        Ok(Tensor::from_ints(Elem::I64, &[self.layout.sizes.len() as i64, address as i64]))
    }

    /// The memref that it describes, which shares the memory.
    pub fn to_memref(&self, host: &mut Host, cells: &Cells) -> Result<MemRef, Fault> {
        let (block, offset) = host.pointers.span(self.base, 0, "views")?;
        // A memref can start inside an allocation only if that holds bytes.
        block.settle(&mut host.cx, if offset == 0 { cells.elem } else { Elem::I8 })?;
        let held = block.memref.elem();
        match block.view_from(&mut host.cx, offset, cells.elem)? {
            Some((view, 0)) => cells.relayout(&view, &self.layout),
            Some((bytes, _)) if held.signed() == Elem::I8 => {
                let rest = bytes.reinterpret(cells.elem, offset as i64, &[block.bytes - offset])?;
                cells.relayout(&rest, &self.layout)
            }
            Some(_) => Err(Fault::Unsupported(format!(
                "needs a memref whose base is {offset} byte(s) into an allocation of {held}, but \
                 only an allocation of i8 can have a base inside it"
            ))),
            None => Err(Fault::Unsupported(format!(
                "needs a memref of {} at byte {offset} of memory that holds {held}",
                cells.elem
            ))),
        }
    }

    /// A memref with its elements, for reading only.
    pub fn contents(&self, host: &mut Host, cells: &Cells) -> Result<Value, Fault> {
        match self.to_memref(host, cells) {
            Err(Fault::Unsupported(_)) => {}
            shared => return shared.map(Value::from),
        }
        let (block, offset) = host.pointers.span(self.base, 0, "reads")?;
        let count = (block.bytes - offset) / cells.elem.width() as u64;
        let rest = block.read(&mut host.cx, offset, cells.elem, &[count])?;
        let copy = MemRef::from_tensor(&mut host.cx, &rest, Memory::ReadOnly)?;
        cells.relayout(&copy, &self.layout).map(Value::from)
    }
}
