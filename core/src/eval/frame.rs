//! One call's registers and objects, and the loop that runs its scalar instructions.

use std::rc::Rc;

use smallvec::SmallVec;

use super::code::{Cell, Check, Function, Instr, Pc, Place, Slot, Source};
use crate::kernel::{self, Context, Fault};
use crate::num::Elem;
use crate::op::{Coroutine, Running, Value};
use crate::tensor::{Tag, Tensor};

/// A script that waits for a region or a call.
pub struct Suspended {
    pub script: Running,
    pub coroutine: Coroutine,
    /// Its `Run` instruction.
    pub pc: Pc,
}

pub struct Frame {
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

fn boxed(elem: Elem, bits: u128, tag: u32) -> Tensor {
    match Tag::new(tag) {
        Some(origin) => Tensor::undefined(elem, &[], origin),
        None => Tensor::splat(elem, &[], bits),
    }
}

/// The bits and the tag of a tensor's first element.
fn unboxed(value: &Value) -> Result<(u128, u32), Fault> {
    let tensor = value.tensor()?;
    kernel::element(tensor, &SmallVec::<[i64; 6]>::from_elem(0, tensor.rank()))
}

impl Cell {
    /// The bits of a value that decides something. `verb` says what: "branches on".
    #[inline]
    fn defined(self, verb: &str) -> Result<u64, Fault> {
        match Tag::new(self.tag) {
            None => Ok(self.bits),
            Some(origin) => Err(undefined(verb, origin)),
        }
    }
}

#[cold]
fn undefined(verb: &str, origin: Tag) -> Fault {
    Fault::Traced { message: format!("{verb} an undefined value"), origin }
}

impl Frame {
    pub fn new(function: Rc<Function>, stack: u64) -> Self {
        let (cells, objects) = (function.cells.clone(), vec![Value::Token; function.objects]);
        Self { function, pc: 0, cells, twins: Vec::new(), objects, scripts: Vec::new(), stack }
    }

    pub fn read(&mut self, source: Source) -> Value {
        match source.slot {
            Slot::Scalar(place, elem) => {
                let Cell { bits, tag } = self.cells[place as usize];
                let twin = self.twins.get(place as usize).copied().flatten().filter(|_| tag == 0);
                boxed(elem, bits.into(), tag)
                    .with_twin(twin.map(|twin| Tensor::scalar(Elem::F64, twin.to_bits())))
                    .into()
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

    /// Runs instructions until the next one is `Other` or `fuel` is used up. After a fault, `pc` is
    /// the instruction that raised it.
    pub fn run(&mut self, cx: &mut Context, fuel: &mut u64) -> Result<(), Fault> {
        let (mut pc, mut left) = (self.pc as usize, *fuel);
        let Self { function, cells, objects, .. } = self;
        let (instrs, cells) = (&function.instrs[..], &mut cells[..]);
        let mut index = [0; INLINE_RANK];
        let mut run = || {
            while left > 0 {
                match instrs[pc] {
                    Instr::Apply { ref op, to, args } => {
                        let [a, b, c] = args.map(|arg| cells[arg as usize]);
                        let tag = a.tag.max(b.tag).max(c.tag);
                        cells[to as usize] = Cell { bits: op.call(a.bits, b.bits, c.bits), tag };
                    }
                    Instr::Select { to, args } => {
                        let [condition, a, b] = args.map(|arg| cells[arg as usize]);
                        let chosen = if condition.bits != 0 { a } else { b };
                        cells[to as usize] = Cell { tag: chosen.tag.max(condition.tag), ..chosen };
                    }
                    Instr::PoisonIf { to, value, condition } => {
                        let (value, condition) = (cells[value as usize], cells[condition as usize]);
                        let tag = match value.tag.max(condition.tag) {
                            0 if condition.bits != 0 => function.origins[pc].tag().get(),
                            tag => tag,
                        };
                        cells[to as usize] = Cell { tag, ..value };
                    }
                    Instr::FaultIf { condition, ref check } => {
                        if cells[condition as usize].defined("depends on")? != 0 {
                            return Err(check.fault(cells));
                        }
                    }
                    Instr::Copy { to, from } => cells[to as usize] = cells[from as usize],
                    Instr::Load { to, source, ref indices } => {
                        let mut spill = Vec::new();
                        let index = gather(cells, indices, &mut index, &mut spill)?;
                        match (to, &objects[source as usize]) {
                            (Slot::Scalar(to, _), Value::MemRef(memref)) => {
                                let (bits, tag) = memref.load(index)?;
                                cells[to as usize] = Cell { bits, tag };
                            }
                            _ => load_any(cells, objects, to, source, index)?,
                        }
                    }
                    Instr::Store { value, target, ref indices } => {
                        let mut spill = Vec::new();
                        let index = gather(cells, indices, &mut index, &mut spill)?;
                        let memref = objects[target as usize].memref()?;
                        match value {
                            Slot::Scalar(value, _) => {
                                let Cell { bits, tag } = cells[value as usize];
                                memref.store(cx, index, bits, tag)?;
                            }
                            Slot::Object(value) => {
                                let (bits, tag) = unboxed(&objects[value as usize])?;
                                memref.store_wide(cx, index, bits, tag)?;
                            }
                        }
                    }
                    Instr::Jump(target) => pc = (target as usize).wrapping_sub(1),
                    Instr::JumpIf { selector, bits, target } => {
                        if cells[selector as usize].defined("branches on")? == bits {
                            pc = (target as usize).wrapping_sub(1);
                        }
                    }
                    Instr::Enter { counter, lower, upper, elem, exit } => {
                        let count = trip_count(
                            [lower, upper, counter.step].map(|at| cells[at as usize]),
                            elem,
                        )?;
                        cells[counter.left as usize].bits = count;
                        cells[counter.value as usize] = cells[lower as usize];
                        if count == 0 {
                            pc = exit as usize - 1;
                        }
                    }
                    Instr::Repeat { counter, mask, body } => {
                        cells[counter.left as usize].bits -= 1;
                        if cells[counter.left as usize].bits != 0 {
                            let step = cells[counter.step as usize].bits;
                            let value = &mut cells[counter.value as usize].bits;
                            *value = value.wrapping_add(step) & mask;
                            pc = body as usize - 1;
                        }
                    }
                    Instr::Other(_) => break,
                }
                pc = pc.wrapping_add(1);
                left -= 1;
            }
            Ok(())
        };
        let result = run();
        (self.pc, *fuel) = (pc as Pc, left);
        result
    }
}

/// Indices of up to this rank are gathered on the stack.
const INLINE_RANK: usize = 8;

#[inline(always)]
fn gather<'a>(
    cells: &[Cell],
    places: &[Place],
    inline: &'a mut [i64; INLINE_RANK],
    spill: &'a mut Vec<i64>,
) -> Result<&'a [i64], Fault> {
    let index = inline.get_mut(..places.len()).unwrap_or_else(|| {
        spill.resize(places.len(), 0);
        spill
    });
    for (at, &place) in index.iter_mut().zip(places) {
        *at = cells[place as usize].defined("is indexed by")? as i64;
    }
    Ok(index)
}

fn load_any(
    cells: &mut [Cell],
    objects: &mut [Value],
    to: Slot,
    source: Place,
    index: &[i64],
) -> Result<(), Fault> {
    let (elem, (bits, tag)) = match &objects[source as usize] {
        Value::MemRef(memref) => (memref.elem(), memref.load_wide(index)?),
        other => (other.tensor()?.elem(), kernel::element(other.tensor()?, index)?),
    };
    match to {
        Slot::Scalar(to, _) => cells[to as usize] = Cell { bits: bits as u64, tag },
        Slot::Object(to) => objects[to as usize] = boxed(elem, bits, tag).into(),
    }
    Ok(())
}

pub fn trip_count(bounds: [Cell; 3], elem: Elem) -> Result<u64, Fault> {
    let value = |cell: Cell| -> Result<i128, Fault> {
        let bits = cell.defined("has a bound or a step that is")?;
        Ok(if elem == elem.unsigned() { bits.into() } else { elem.to_i64(bits).into() })
    };
    let (distance, step) = (value(bounds[1])? - value(bounds[0])?, value(bounds[2])?);
    if step <= 0 {
        return Err(Fault::Invalid(format!("has a step of {step}, but it must be positive")));
    }
    Ok((distance.max(0) as u64).div_ceil(step as u64))
}

impl Check {
    #[cold]
    fn fault(&self, cells: &[Cell]) -> Fault {
        let quoted =
            self.quoted.iter().map(|&(place, elem)| (elem, cells[place as usize].bits.into()));
        Fault::Invalid(kernel::quote(self.message, quoted))
    }
}
