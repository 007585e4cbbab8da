//! Keeps the vector code of a map that runs again and again, so that it is not compiled each time.
//!
//! The code handles only the case in which every element is defined, nothing faults and there are
//! no shadow values. Otherwise it gives `None`, having changed nothing, and the map runs as usual.

use std::cell::{Cell, RefCell};

use ulpwise_ir::Type;
use ulpwise_kernel::{Context, Operand, Prepared, Program};
use ulpwise_op::Value;
use ulpwise_tensor::{Tensor, element_count};

use super::storage::{Read, Slot, Storage, TaskIo};

/// A map's vector code is kept once the map has run this often.
const WARM_UP: u8 = 2;

/// How many lanes the instructions of all prepared maps may have, which bounds their memory.
pub const MAX_PREPARED_LANES: u64 = 1 << 22;

pub struct Repeated {
    /// How often the map has run without a fault, which shows that its operands fit the static
    /// shapes.
    runs: Cell<u8>,
    /// Which inputs are constants.
    fixed: Vec<bool>,
    prepared: RefCell<Option<Box<Prepared>>>,
}

impl Repeated {
    /// `None` unless keeping the code of a map of this shape pays. Each input comes with its type,
    /// and whether it is a constant.
    pub fn new<'a>(shape: &[u64], inputs: impl Iterator<Item = (&'a Type, bool)>) -> Option<Self> {
        let mut fixed = Vec::new();
        for (ty, is_constant) in inputs {
            let rank = ty.shape()?.len();
            if rank != 0 && rank != shape.len() {
                return None;
            }
            fixed.push(is_constant);
        }
        let is_small = (1..=Prepared::MAX_ELEMENTS).contains(&element_count(shape));
        is_small.then(|| Self { runs: Cell::new(0), fixed, prepared: RefCell::new(None) })
    }

    pub fn count_ordinary_run(&self) {
        self.runs.set(self.runs.get().saturating_add(1));
    }

    /// `room` is what is left of [`MAX_PREPARED_LANES`].
    pub fn run(
        &self,
        cx: &mut Context,
        storage: &mut Storage,
        program: &Program,
        task: &TaskIo,
        room: &mut u64,
    ) -> Option<()> {
        if cx.interceptor.is_some() {
            return None;
        }
        let prepared = &mut *self.prepared.borrow_mut();
        if prepared.is_none() {
            *prepared = Some(self.prepare(cx, storage, program, task, room)?);
        }
        let map = prepared.as_mut()?;
        let input = |number: usize| match task.sources[number].slot {
            Slot::Scalar(place, elem) => {
                let cell = &storage.cells[place as usize];
                (cell.origin == 0).then(|| Operand::Scalar(&cell.bits, elem.width()))
            }
            Slot::Object(place) => match &storage.objects[place as usize] {
                Value::Tensor(tensor) if tensor.poison().is_none() => Some(Operand::Tensor(tensor)),
                _ => None,
            },
        };
        if map.repeats_work(input) {
            return None;
        }
        map.run(cx, input)?;
        while let Some((number, layout, buffer)) = map.take_result() {
            let (slot, ty) = &task.results[number];
            storage.write(*slot, Tensor::strided(ty.elem?, layout, buffer).into()).ok()?;
        }
        Some(())
    }

    #[cold]
    fn prepare(
        &self,
        cx: &Context,
        storage: &mut Storage,
        program: &Program,
        task: &TaskIo,
        room: &mut u64,
    ) -> Option<Box<Prepared>> {
        if self.runs.get() < WARM_UP {
            return None;
        }
        let shape = task.shape.as_ref()?;
        *room = room.checked_sub(element_count(shape).max(16) * program.insts.len() as u64)?;
        let mut fixed = Vec::new();
        for (source, &is_fixed) in task.sources.iter().zip(&self.fixed) {
            let value = is_fixed.then(|| storage.read(Read { moved: false, ..*source }));
            fixed.push(value.and_then(|value| value.tensor().ok().cloned()));
        }
        Some(Box::new(Prepared::new(cx.isa, program, fixed, shape)))
    }
}
