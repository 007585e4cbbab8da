//! The registers and the objects of one call, and how values pass in and out of them.

use ulpwise_ir::Type;
use ulpwise_kernel::{Context, Fault, eager};
use ulpwise_num::Elem;
use ulpwise_op::Value;
use ulpwise_tensor::{Shape, Tensor};

/// The number of a scalar register, or of an object (a boxed value), in a frame.
pub type Place = u32;

/// Where a value lives. A real number of at most 64 bits, or a tensor of rank 0 that holds one, is
/// unboxed in a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Scalar(Place, Elem),
    Object(Place),
}

impl Slot {
    /// A number that identifies the register or the object. It ignores the element type, since one
    /// register may be read as several types.
    pub fn key(self) -> u32 {
        match self {
            Self::Scalar(place, _) => place,
            Self::Object(place) => !place,
        }
    }
}

/// A scalar register.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub bits: u64,
    /// 0, or the origin of the op that made the value undefined.
    pub origin: u32,
}

impl From<u64> for Cell {
    fn from(bits: u64) -> Self {
        Self { bits, origin: 0 }
    }
}

/// A value to read. At its last use it is moved, so that a kernel may update it in place.
#[derive(Clone, Copy, Debug)]
pub struct Read {
    pub slot: Slot,
    pub moved: bool,
}

/// Where a task finds its inputs and leaves its results.
pub struct TaskIo {
    pub sources: Vec<Read>,
    pub results: Vec<(Slot, Declared)>,
    /// The shape of a map's results, if it is static.
    pub shape: Option<Shape>,
}

/// A result's declared type, with its element type cached.
pub struct Declared {
    pub ty: Type,
    pub elem: Option<Elem>,
}

#[derive(Clone)]
pub struct Storage {
    pub cells: Vec<Cell>,
    /// The shadow value of each register, in a shadow run, and otherwise empty.
    pub shadow_values: Vec<Option<f64>>,
    pub objects: Vec<Value>,
}

/// The bits and the poison origin of a tensor's first element.
pub fn unboxed(value: &Value) -> Result<(u128, u32), Fault> {
    let tensor = value.tensor()?;
    match tensor.rank() {
        0 => eager::element(tensor, &[]),
        rank => eager::element(tensor, &vec![0; rank]),
    }
}

impl Storage {
    #[inline]
    pub fn free(&mut self, cx: &mut Context, place: Place) {
        if !matches!(self.objects[place as usize], Value::Token)
            && let Value::Tensor(tensor) = std::mem::take(&mut self.objects[place as usize])
        {
            cx.recycle(tensor);
        }
    }

    /// Gives values of this frame to another, as arguments or results.
    pub fn pass(&mut self, from: &[Read], other: &mut Self, to: &[Slot]) -> Result<(), Fault> {
        for (&from, &to) in from.iter().zip(to) {
            match (from.slot, to) {
                (Slot::Scalar(from, _), Slot::Scalar(to, _)) if self.shadow_values.is_empty() => {
                    other.cells[to as usize] = self.cells[from as usize];
                }
                (Slot::Object(place), Slot::Object(to)) if from.moved => {
                    other.objects[to as usize] = std::mem::take(&mut self.objects[place as usize]);
                }
                _ => other.write(to, self.read(from))?,
            }
        }
        Ok(())
    }

    pub fn assign(&mut self, from: Read, to: Slot) -> Result<(), Fault> {
        if let (Slot::Object(place), Slot::Object(to), true) = (from.slot, to, from.moved) {
            self.objects[to as usize] = std::mem::take(&mut self.objects[place as usize]);
            return Ok(());
        }
        let value = self.read(from);
        self.write(to, value)
    }

    pub fn read(&mut self, source: Read) -> Value {
        match source.slot {
            Slot::Scalar(place, elem) => {
                let Cell { bits, origin } = self.cells[place as usize];
                let shadow_value = match origin {
                    0 => self.shadow_values.get(place as usize).copied().flatten(),
                    _ => None,
                };
                let value = Tensor::poisoned(elem, (bits.into(), origin));
                match shadow_value {
                    Some(shadow_value) => value
                        .with_shadow_value(Some(Tensor::scalar(Elem::F64, shadow_value.to_bits())))
                        .into(),
                    None => value.into(),
                }
            }
            Slot::Object(place) if source.moved => {
                std::mem::take(&mut self.objects[place as usize])
            }
            Slot::Object(place) => self.objects[place as usize].clone(),
        }
    }

    pub fn read_all(&mut self, sources: &[Read]) -> Vec<Value> {
        sources.iter().map(|&source| self.read(source)).collect()
    }

    pub fn write(&mut self, slot: Slot, value: Value) -> Result<(), Fault> {
        match slot {
            Slot::Scalar(place, _) => {
                let (bits, origin) = unboxed(&value)?;
                self.cells[place as usize] = Cell { bits: bits as u64, origin };
                if let Some(shadow_value) = self.shadow_values.get_mut(place as usize) {
                    *shadow_value = value
                        .tensor()?
                        .shadow_value()
                        .and_then(|shadow_value| shadow_value.bits().next())
                        .map(|bits| f64::from_bits(bits as u64));
                }
            }
            Slot::Object(place) => self.objects[place as usize] = value,
        }
        Ok(())
    }

    pub fn write_all(&mut self, slots: &[Slot], values: Vec<Value>) -> Result<(), Fault> {
        slots.iter().zip(values).try_for_each(|(&slot, value)| self.write(slot, value))
    }
}
