//! The loop that runs a frame's scalar instructions.

use smallvec::SmallVec;
use ulpwise_kernel::{AccessKind, Context, Fault, LoopRange, eager, quote};
use ulpwise_num::{Elem, Float};
use ulpwise_op::Value;
use ulpwise_tensor::{Layout, Origin, Point, Tensor, merge_origins};

use super::code::{Check, Instr, Operation, Parallel, Pc};
use super::frame::Frame;
use super::storage::{Cell, Place, Slot, Storage, unboxed};
use crate::trips::{self, UNDEFINED_BOUND};

impl Cell {
    /// The bits of a value that must be defined. `verb` describes the use for the fault's message,
    /// as in "branches on".
    #[inline]
    fn defined(self, verb: &str) -> Result<u64, Fault> {
        match Origin::new(self.origin) {
            None => Ok(self.bits),
            Some(origin) => Err(undefined(verb, origin)),
        }
    }
}

#[cold]
fn undefined(verb: &str, origin: Origin) -> Fault {
    Fault::Traced { message: format!("{verb} an undefined value"), origin }
}

impl Frame {
    /// Runs instructions until the next one is `Other`, `fuel` is used up, or a jump leads to a loop
    /// that is compiled. After a fault, `pc` is the instruction that raised it.
    pub fn run(&mut self, cx: &mut Context, fuel: &mut u64) -> Result<(), Fault> {
        // Only an `Other` instruction opens or closes a parallel loop, so one test here serves for
        // the whole run of scalar instructions.
        match cx.parallel.is_running() {
            true => self.run_registers::<true>(cx, fuel),
            false => self.run_registers::<false>(cx, fuel),
        }
    }

    fn run_registers<const IN_PARALLEL: bool>(
        &mut self,
        cx: &mut Context,
        fuel: &mut u64,
    ) -> Result<(), Fault> {
        let (mut pc, mut left) = (self.pc as usize, *fuel);
        let Self { function, storage: Storage { cells, objects, .. }, .. } = self;
        let (instrs, cells) = (&function.instrs[..], &mut cells[..]);
        let entries = &function.hot.entries[..];
        let mut run = || {
            macro_rules! jump {
                ($target:expr) => {{
                    (pc, left) = ($target as usize, left - 1);
                    if entries[pc].get() { break } else { continue }
                }};
            }
            while left > 0 {
                match instrs[pc] {
                    Instr::Apply(Operation { ref op, to, args: [a, b, c] }) => {
                        let (a, b, c) = (cells[a as usize], cells[b as usize], cells[c as usize]);
                        let origin = merge_origins(merge_origins(a.origin, b.origin), c.origin);
                        cells[to as usize] = Cell { bits: op.call(a.bits, b.bits, c.bits), origin };
                    }
                    Instr::Add(ref op, mask) => op.run(cells, |a, b| a.wrapping_add(b) & mask),
                    Instr::Sub(ref op, mask) => op.run(cells, |a, b| a.wrapping_sub(b) & mask),
                    Instr::Mul(ref op, mask) => op.run(cells, |a, b| a.wrapping_mul(b) & mask),
                    Instr::Compare(ref op, test, flip) => op.run(cells, |a, b| {
                        let (a, b) = (a ^ flip, b ^ flip);
                        u64::from(
                            (a < b) & test.less | (a == b) & test.equal | (a > b) & test.greater,
                        )
                    }),
                    Instr::Bitwise(ref op, both, one) => {
                        op.run(cells, |a, b| a & b & both as u64 | (a ^ b) & one as u64);
                    }
                    Instr::AddF32(ref op) => op.run(cells, |a, b| of_f32(to_f32(a) + to_f32(b))),
                    Instr::MulF32(ref op) => op.run(cells, |a, b| of_f32(to_f32(a) * to_f32(b))),
                    Instr::AddF64(ref op) => {
                        op.run(cells, |a, b| of_f64(f64::from_bits(a) + f64::from_bits(b)))
                    }
                    Instr::MulF64(ref op) => {
                        op.run(cells, |a, b| of_f64(f64::from_bits(a) * f64::from_bits(b)))
                    }
                    Instr::Select { to, args: [condition, a, b] } => {
                        let condition = cells[condition as usize];
                        let chosen = cells[if condition.bits != 0 { a } else { b } as usize];
                        cells[to as usize] = Cell {
                            origin: merge_origins(chosen.origin, condition.origin),
                            ..chosen
                        };
                    }
                    Instr::PoisonIf { to, value, condition } => {
                        let (value, condition) = (cells[value as usize], cells[condition as usize]);
                        let origin = match merge_origins(value.origin, condition.origin) {
                            0 if condition.bits != 0 => function.origins[pc].origin().get(),
                            origin => origin,
                        };
                        cells[to as usize] = Cell { origin, ..value };
                    }
                    Instr::FaultIf { condition, ref check } => {
                        if cells[condition as usize].defined("depends on")? != 0 {
                            return Err(check.fault(cells));
                        }
                    }
                    Instr::Copy { to, from } => cells[to as usize] = cells[from as usize],
                    Instr::Load { to, source, ref indices } => {
                        if IN_PARALLEL {
                            let access = (function.origins[pc].origin(), AccessKind::Read);
                            track(cx, cells, &objects[source as usize], indices, access)?;
                        }
                        if let Slot::Scalar(to, _) = to
                            && let Value::MemRef(memref) = &objects[source as usize]
                            && let Some(position) = locate(cells, indices, memref.layout())
                            && let Some((bits, origin)) = memref.load_at(position)
                        {
                            cells[to as usize] = Cell { bits, origin };
                        } else {
                            load_any(cells, objects, to, source, indices)?;
                        }
                    }
                    Instr::Store { value, target, ref indices } => {
                        if IN_PARALLEL {
                            let access = (function.origins[pc].origin(), AccessKind::Write);
                            track(cx, cells, &objects[target as usize], indices, access)?;
                        }
                        if store(cells, &objects[target as usize], value, indices).is_none() {
                            store_any(cx, cells, objects, value, target, indices)?;
                        }
                    }
                    Instr::CheckAligned { memref, ref indices, bytes } => {
                        check_aligned(cells, &objects[memref as usize], indices, bytes)?;
                    }
                    Instr::BeginIteration => cx.parallel.begin_iteration()?,
                    Instr::Jump(target) => jump!(target),
                    Instr::JumpIf { selector, bits, target } => {
                        if cells[selector as usize].defined("branches on")? == bits {
                            jump!(target);
                        }
                    }
                    Instr::Enter { counter, lower, upper, elem, exit } => {
                        let count = trip_count(
                            [lower, upper, counter.step].map(|at| cells[at as usize]),
                            elem,
                        )?;
                        let [first, step] = [lower, counter.step].map(|at| cells[at as usize].bits);
                        let end = first.wrapping_add(count.wrapping_mul(step));
                        cells[counter.end as usize].bits = elem.wrap(end as i64);
                        cells[counter.value as usize] = cells[lower as usize];
                        if count == 0 {
                            jump!(exit);
                        }
                    }
                    Instr::Repeat { counter, mask, body } => {
                        let [step, end] =
                            [counter.step, counter.end].map(|at| cells[at as usize].bits);
                        let value = &mut cells[counter.value as usize].bits;
                        *value = value.wrapping_add(step) & mask;
                        if *value != end {
                            jump!(body);
                        }
                    }
                    Instr::Other(_) => break,
                }
                pc += 1;
                left -= 1;
            }
            Ok(())
        };
        let result = run();
        (self.pc, *fuel) = (pc as Pc, left);
        result
    }
}

impl Operation {
    /// Runs it as this function of two operands.
    #[inline(always)]
    fn run(&self, cells: &mut [Cell], function: impl Fn(u64, u64) -> u64) {
        let (a, b) = (cells[self.args[0] as usize], cells[self.args[1] as usize]);
        cells[self.to as usize] =
            Cell { bits: function(a.bits, b.bits), origin: merge_origins(a.origin, b.origin) };
    }
}

#[inline(always)]
fn to_f32(bits: u64) -> f32 {
    f32::from_bits(bits as u32)
}

/// The bits of a computed value, whose NaN is the canonical one.
#[inline(always)]
fn of_f32(value: f32) -> u64 {
    if value.is_nan() { nan(Float::F32) } else { value.to_bits().into() }
}

#[inline(always)]
fn of_f64(value: f64) -> u64 {
    if value.is_nan() { nan(Float::F64) } else { value.to_bits() }
}

#[cold]
#[inline(never)]
fn nan(format: Float) -> u64 {
    format.nan()
}

/// Where the element at the index in these registers lies, if that is defined and in bounds.
#[inline(always)]
fn locate(cells: &[Cell], indices: &[Place], layout: &Layout) -> Option<usize> {
    let along = |place: Place, size: u64, stride: i64| {
        let Cell { bits, origin } = cells[place as usize];
        (origin == 0 && bits < size).then(|| (bits as i64).wrapping_mul(stride))
    };
    let distance = match (indices, &layout.shape[..], &layout.strides[..]) {
        (&[i], &[size], &[stride]) => along(i, size, stride)?,
        (&[i, j], &[rows, size], &[pitch, stride]) => {
            along(i, rows, pitch)?.wrapping_add(along(j, size, stride)?)
        }
        (_, shape, strides) if indices.len() == shape.len() => {
            let mut axes = indices.iter().zip(shape).zip(strides);
            axes.try_fold(0, |sum, ((&at, &size), &stride)| {
                Some(along(at, size, stride)?.wrapping_add(sum))
            })?
        }
        _ => return None,
    };
    Some(layout.offset.wrapping_add(distance) as usize)
}

/// The fast path of a store. Returns `None`, having changed nothing, if `store_any` is needed.
#[inline(always)]
fn store(cells: &[Cell], target: &Value, value: Slot, indices: &[Place]) -> Option<()> {
    let (Slot::Scalar(value, _), Value::MemRef(memref)) = (value, target) else { return None };
    let Cell { bits, origin: 0 } = cells[value as usize] else { return None };
    memref.store_at(locate(cells, indices, memref.layout())?, bits)
}

/// Records a load or a store for the race check. One that is out of bounds faults by itself.
fn track(
    cx: &mut Context,
    cells: &[Cell],
    memory: &Value,
    indices: &[Place],
    (op, kind): (Origin, AccessKind),
) -> Result<(), Fault> {
    let Value::MemRef(memref) = memory else { return Ok(()) };
    let Some(position) = locate(cells, indices, memref.layout()) else { return Ok(()) };
    memref.track_at(cx, op, kind, position)
}

#[inline(never)]
fn check_aligned(
    cells: &[Cell],
    memory: &Value,
    indices: &[Place],
    bytes: u64,
) -> Result<(), Fault> {
    memory.memref()?.check_aligned(&gather(cells, indices)?, bytes)
}

fn gather(cells: &[Cell], places: &[Place]) -> Result<Point, Fault> {
    let mut index = Point::new();
    for &place in places {
        index.push(cells[place as usize].defined("is indexed by")? as i64);
    }
    Ok(index)
}

#[inline(never)]
fn store_any(
    cx: &mut Context,
    cells: &[Cell],
    objects: &[Value],
    value: Slot,
    target: Place,
    indices: &[Place],
) -> Result<(), Fault> {
    let index = &gather(cells, indices)?;
    let memref = objects[target as usize].memref()?;
    let (bits, origin) = match value {
        Slot::Scalar(value, _) => (cells[value as usize].bits.into(), cells[value as usize].origin),
        Slot::Object(value) => unboxed(&objects[value as usize])?,
    };
    memref.store_wide(cx, index, bits, origin)
}

#[inline(never)]
fn load_any(
    cells: &mut [Cell],
    objects: &mut [Value],
    to: Slot,
    source: Place,
    indices: &[Place],
) -> Result<(), Fault> {
    let index = &gather(cells, indices)?;
    let (elem, (bits, origin)) = match &objects[source as usize] {
        Value::MemRef(memref) => (memref.elem(), memref.load_wide(index)?),
        other => (other.tensor()?.elem(), eager::element(other.tensor()?, index)?),
    };
    match to {
        Slot::Scalar(to, _) => cells[to as usize] = Cell { bits: bits as u64, origin },
        Slot::Object(to) => objects[to as usize] = Tensor::poisoned(elem, (bits, origin)).into(),
    }
    Ok(())
}

fn trip_count(bounds: [Cell; 3], elem: Elem) -> Result<u64, Fault> {
    let [lower, upper, step] = bounds.map(|cell| cell.defined(UNDEFINED_BOUND));
    trips::trip_count([lower?, upper?, step?], elem)
}

impl Frame {
    /// Tells the race check about a parallel loop.
    pub fn mark_parallel(&self, cx: &mut Context, mark: &Parallel) -> Result<(), Fault> {
        match mark {
            Parallel::Open(bounds) => {
                let range = |&(places, elem): &([Place; 3], Elem)| {
                    let cells = places.map(|place| self.storage.cells[place as usize]);
                    let [lower, _, step] = cells.map(|cell| cell.bits as i64);
                    Ok(LoopRange { lower, step, trips: trip_count(cells, elem)? })
                };
                let ranges: SmallVec<[_; 4]> =
                    bounds.iter().map(range).collect::<Result<_, Fault>>()?;
                cx.parallel.open(cx.origin, &ranges);
            }
            Parallel::Join => cx.parallel.join(),
            Parallel::Close => cx.parallel.close(),
        }
        Ok(())
    }
}

impl Check {
    #[cold]
    fn fault(&self, cells: &[Cell]) -> Fault {
        let quoted =
            self.quoted.iter().map(|&(place, elem)| (elem, cells[place as usize].bits.into()));
        Fault::Invalid(quote(self.message, quoted))
    }
}
