//! The values that a running program holds, and the state that ops with side effects can change.

use rustc_hash::FxHashMap;
use ulpwise_ir::{Name, Type, ValueId};
use ulpwise_kernel::{Context, ElementAddress, Fault, MemRef, Memory, Stack, require_defined};
use ulpwise_num::Elem;
use ulpwise_tensor::Tensor;

use super::{AddressSpace, Cells};

#[derive(Clone, Debug, Default)]
pub enum Value {
    /// A tensor, a vector or a `!tosa.shape`. A scalar is a tensor of rank 0.
    Tensor(Tensor),
    MemRef(MemRef),
    Tuple(Vec<Value>),
    /// A sequence whose type does not give its length, such as a `!torch.list` of tensors.
    List(Vec<Value>),
    /// A string, such as a `!torch.str`.
    Text(Name),
    /// A function, by the symbol that names it.
    Function(Name),
    /// A value that carries no data.
    #[default]
    Token,
}

impl From<Tensor> for Value {
    fn from(tensor: Tensor) -> Self {
        Self::Tensor(tensor)
    }
}

impl From<MemRef> for Value {
    fn from(memref: MemRef) -> Self {
        Self::MemRef(memref)
    }
}

impl Value {
    /// A scalar of type `index`.
    pub fn index(value: i64) -> Self {
        Tensor::scalar(Elem::I64, value as u64).into()
    }

    /// A value of type `!llvm.ptr`.
    pub fn pointer(address: u64) -> Self {
        Self::index(address as i64)
    }

    /// The size along `axis`, as an `index`. It is a fault if there is no such axis.
    pub fn size(sizes: &[u64], axis: i64) -> Result<Self, Fault> {
        match usize::try_from(axis).ok().and_then(|axis| sizes.get(axis)) {
            Some(&size) => Ok(Self::index(size as i64)),
            None => {
                Err(Fault::Invalid(format!("asks for axis {axis}, but the sizes are {sizes:?}")))
            }
        }
    }

    /// The tensor, or if `ty` is a memref, new memory that holds it.
    pub fn of_type(
        cx: &mut Context,
        ty: &Type,
        tensor: Tensor,
        memory: Memory,
    ) -> Result<Self, Fault> {
        match Cells::of(ty) {
            Some(cells) if ty.is_memref() => cells.store(cx, ty, tensor, memory).map(Self::from),
            _ => Ok(tensor.into()),
        }
    }

    pub fn shape(&self) -> Option<&[u64]> {
        match self {
            Self::Tensor(tensor) => Some(tensor.shape()),
            Self::MemRef(memref) => Some(memref.shape()),
            _ => None,
        }
    }

    /// The tensor, or what the memref holds now.
    pub fn into_tensor(self, cx: &mut Context) -> Result<Tensor, Fault> {
        match self {
            Self::Tensor(tensor) => Ok(tensor),
            Self::MemRef(memref) => memref.read(cx),
            _ => Err(Self::not_numbers()),
        }
    }

    pub fn tensor(&self) -> Result<&Tensor, Fault> {
        match self {
            Self::Tensor(tensor) => Ok(tensor),
            _ => Err(Self::not_numbers()),
        }
    }

    pub fn tensors(values: &[Self]) -> Result<Vec<Tensor>, Fault> {
        values.iter().map(|value| value.tensor().cloned()).collect()
    }

    fn not_numbers() -> Fault {
        Fault::Unsupported("is evaluated only on scalars, vectors and tensors".into())
    }

    /// Identifies one element of a memref or a tensor.
    pub fn element_address(&self, index: &[i64]) -> Option<ElementAddress> {
        match self {
            Self::MemRef(memref) => memref.element_address(index),
            other => ElementAddress::in_tensor(other.tensor().ok()?, index),
        }
    }

    pub fn memref(&self) -> Result<&MemRef, Fault> {
        match self {
            Self::MemRef(memref) => Ok(memref),
            _ => Err(Fault::Unsupported("takes a memref that is not backed by memory".into())),
        }
    }

    /// The first element, as an integer. It is a fault if it is undefined, since callers use it as
    /// an index, a size or a condition.
    pub fn int(&self) -> Result<i64, Fault> {
        let tensor = self.tensor()?;
        require_defined(tensor, "depends on")?;
        let first = tensor.ints().next();
        first.ok_or_else(|| Fault::Invalid("needs one element, but got an empty tensor".into()))
    }

    /// Like [`Self::int`], for an address or an integer that is read as unsigned.
    pub fn unsigned(&self) -> Result<u64, Fault> {
        Ok(self.tensor()?.elem().wrap(self.int()?))
    }

    pub fn ints(values: &[Self]) -> Result<Vec<i64>, Fault> {
        values.iter().map(Self::int).collect()
    }
}

/// For each watched SSA value, the tensor that it held each time its op ran.
pub type Watched = FxHashMap<ValueId, Vec<Tensor>>;

/// The state of one evaluation that ops with effects can reach.
#[derive(Debug, Default)]
pub struct Host {
    pub cx: Context,
    /// What the program has printed, and the caller has not yet taken.
    pub printed: String,
    /// The values that it has printed, if the caller has asked for them.
    pub printed_values: Option<Vec<Tensor>>,
    /// What the running op has printed, if that is not its inputs, as when it follows a pointer.
    pub shown: Option<Vec<Value>>,
    /// How many of the program's own expectations have held.
    pub checks: u64,
    /// Globals and variables, by name. Each is made when it is first used.
    pub globals: FxHashMap<Name, Value>,
    /// The seed from which elided constants are filled.
    pub seed: u64,
    pub stack: Stack,
    pub pointers: AddressSpace,
    pub threads: super::threads::Threads,
    pub watched: Watched,
}

impl Host {
    /// Where a printed memref is said to lie, so that output is reproducible.
    pub const BASE_ADDRESS: u64 = 0x1000;

    /// Prints text, which counts against the memory limit for the rest of the evaluation.
    pub fn print(&mut self, text: &str) -> Result<(), Fault> {
        self.cx.hold_output(text.len() as u64)?;
        self.printed.push_str(text);
        Ok(())
    }
}
