//! One call's registers and objects, and how values pass in and out of them.

use std::rc::Rc;

use ulpwise_ir::OpId;
use ulpwise_kernel::{Context, Fault, eager};
use ulpwise_num::Elem;
use ulpwise_op::{Coroutine, Running, Value};
use ulpwise_tensor::Tensor;

use super::code::{Cell, Function, Pc, Place, Slot, Source};

/// A script that waits for a region or a call.
pub struct Suspended {
    pub script: Running,
    pub coroutine: Coroutine,
    /// Its `Run` instruction.
    pub pc: Pc,
}

pub struct Frame {
    /// The op that defines the function.
    pub callee: OpId,
    pub function: Rc<Function>,
    pub pc: Pc,
    pub cells: Vec<Cell>,
    /// The twin of each register, in a shadow run, and otherwise empty.
    pub twins: Vec<Option<f64>>,
    pub objects: Vec<Value>,
    /// The innermost comes last.
    pub scripts: Vec<Suspended>,
    /// The height of the stack of `alloca`s when the call began.
    pub stack: u64,
}

/// The bits and the tag of a tensor's first element.
pub fn unboxed(value: &Value) -> Result<(u128, u32), Fault> {
    let tensor = value.tensor()?;
    match tensor.rank() {
        0 => eager::element(tensor, &[]),
        rank => eager::element(tensor, &vec![0; rank]),
    }
}

impl Frame {
    pub fn new(callee: OpId, function: Rc<Function>) -> Self {
        let (cells, objects) = (function.cells.clone(), function.objects.clone());
        Self {
            callee,
            function,
            pc: 0,
            cells,
            twins: Vec::new(),
            objects,
            scripts: Vec::new(),
            stack: 0,
        }
    }

    /// Makes it ready for another call. Registers need nothing, as each is written before it is read.
    pub fn reset(&mut self) {
        self.pc = 0;
        for (object, first) in self.objects.iter_mut().zip(&self.function.objects) {
            if matches!(first, Value::Token) && !matches!(object, Value::Token) {
                *object = Value::Token;
            }
        }
    }

    #[inline]
    pub fn free(&mut self, cx: &mut Context, place: Place) {
        if !matches!(self.objects[place as usize], Value::Token)
            && let Value::Tensor(tensor) = std::mem::take(&mut self.objects[place as usize])
        {
            cx.recycle(tensor);
        }
    }

    /// Gives values of this frame to another, as arguments or results.
    pub fn pass(&mut self, from: &[Source], other: &mut Self, to: &[Slot]) -> Result<(), Fault> {
        for (&from, &to) in from.iter().zip(to) {
            match (from.slot, to) {
                (Slot::Scalar(from, _), Slot::Scalar(to, _)) if self.twins.is_empty() => {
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

    pub fn assign(&mut self, from: Source, to: Slot) -> Result<(), Fault> {
        if let (Slot::Object(place), Slot::Object(to), true) = (from.slot, to, from.moved) {
            self.objects[to as usize] = std::mem::take(&mut self.objects[place as usize]);
            return Ok(());
        }
        let value = self.read(from);
        self.write(to, value)
    }

    pub fn read(&mut self, source: Source) -> Value {
        match source.slot {
            Slot::Scalar(place, elem) => {
                let Cell { bits, tag } = self.cells[place as usize];
                let twin = self.twins.get(place as usize).copied().flatten().filter(|_| tag == 0);
                let value = Tensor::tagged(elem, (bits.into(), tag));
                match twin {
                    Some(twin) => {
                        value.with_twin(Some(Tensor::scalar(Elem::F64, twin.to_bits()))).into()
                    }
                    None => value.into(),
                }
            }
            Slot::Object(place) if source.moved => {
                std::mem::take(&mut self.objects[place as usize])
            }
            Slot::Object(place) => self.objects[place as usize].clone(),
        }
    }

    pub fn read_all(&mut self, sources: &[Source]) -> Vec<Value> {
        sources.iter().map(|&source| self.read(source)).collect()
    }

    pub fn write(&mut self, slot: Slot, value: Value) -> Result<(), Fault> {
        match slot {
            Slot::Scalar(place, _) => {
                let (bits, tag) = unboxed(&value)?;
                self.cells[place as usize] = Cell { bits: bits as u64, tag };
                if let Some(twin) = self.twins.get_mut(place as usize) {
                    *twin = value
                        .tensor()?
                        .twin()
                        .and_then(|twin| twin.bits().next())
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
