//! Writes the wasm for one instruction. Each bails out, if it must, before it has changed anything.
//!
//! A method gives `None` if the instruction cannot be compiled.

use ulpwise_codegen::{Array, Slice, Value};
use ulpwise_kernel::AccessKind;
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_tensor::IndexMap;

use super::flow::Var;
use super::lower::Lowering;
use super::objects::{overwritten, small_type};
use super::views;
use crate::optimized::code::{CompiledFunction, Counter, Instr, Other, Pc, operation};
use crate::optimized::storage::{Place, Slot};

const U64: Elem = Elem::UInt(64);

/// A quick test, which most of the instructions that cannot be compiled fail.
pub fn may_compile(function: &CompiledFunction, pc: Pc) -> bool {
    let is_small = |slot: Slot| match slot {
        Slot::Scalar(..) => true,
        Slot::Object(place) => small_type(function, place).is_some(),
    };
    match &function.instrs[pc as usize] {
        Instr::BeginIteration => false,
        Instr::Other(other) => match &**other {
            Other::Move(..) | Other::Drop(_) | Other::Nest(_) => true,
            Other::Run(task) => {
                let has_place = task.io.results.iter().all(|result| is_small(result.0))
                    || overwritten(task).is_some()
                    || views::made_by(function, pc).is_some();
                (task.is_pure() || task.slice_access.is_some()) && has_place
            }
            _ => false,
        },
        _ => true,
    }
}

impl Lowering<'_> {
    /// If the instruction may branch, it gives the boolean condition and the target.
    pub fn instruction(&mut self, pc: Pc) -> Option<Option<(Value, Pc)>> {
        let function = self.function;
        match function.instrs[pc as usize] {
            operation!(ref it) => {
                let (op, input, output) = it.op.operation();
                let args = Vec::from_iter(it.args[..op.arity()].iter().map(|&arg| self.get(arg)));
                let result = self.asm.apply(op, input, output, &Vec::from_iter(&args));
                self.set(it.to, result);
            }
            Instr::Select { to, args } => {
                let [condition, a, b] = args.map(|arg| self.get(arg));
                let chosen = self.asm.select(&condition, self.elem(to), &a, &b);
                self.set(to, chosen);
            }
            Instr::PoisonIf { to, value, condition } => {
                self.bail_if(condition);
                self.copy(to, value);
            }
            Instr::FaultIf { condition, .. } => self.bail_if(condition),
            Instr::Copy { to, from } => self.copy(to, from),
            Instr::Load { to, source, ref indices } => {
                let element = self.element(source, indices)?;
                let resident = self.resident(Slot::Object(source)).cloned();
                self.track(pc, resident, &element, AccessKind::Read)?;
                self.give(&[to], &[element])?;
            }
            Instr::Store { value: Slot::Scalar(value, _), target, ref indices } => {
                let (element, value) = (self.element(target, indices)?, self.get(value));
                let resident = self.resident(Slot::Object(target))?.clone();
                self.write(pc, resident, &element, &value)?;
            }
            Instr::CheckAligned { memref, ref indices, bytes } => {
                self.check_aligned(memref, indices, bytes)?;
            }
            Instr::Jump(_) => {}
            Instr::JumpIf { selector, bits, target } => {
                let is_narrow = self.elem(selector).bits() <= 32 && bits >> 32 == 0;
                let (elem, value) = (if is_narrow { Elem::I32 } else { U64 }, self.get(selector));
                let is_taken = self.asm.compare_int(Compare::EQ, elem, &value, bits as i64);
                return Some(Some((is_taken, target)));
            }
            Instr::Enter { counter, lower, upper, elem, exit } => {
                return Some(Some((self.enter(counter, [lower, upper], elem)?, exit)));
            }
            Instr::Repeat { counter, mask, .. } => {
                return Some(Some((self.repeat(counter, mask), pc + 1)));
            }
            Instr::Other(ref other) => self.other(pc, other)?,
            Instr::Store { .. } | Instr::BeginIteration => return None,
        }
        Some(None)
    }

    fn elem(&self, register: Place) -> Elem {
        self.function.register_types[register as usize]
    }

    pub fn get(&mut self, register: Place) -> Value {
        match self.region.locals.contains_key(&Var::Register(register)) {
            true => self.variables.get(&mut self.asm, Var::Register(register)),
            false => Value::Constant(self.function.cells[register as usize].bits),
        }
    }

    pub fn set(&mut self, register: Place, value: Value) {
        self.variables.pending.insert(Var::Register(register), value);
    }

    fn copy(&mut self, to: Place, from: Place) {
        let value = self.get(from);
        self.set(to, value);
    }

    fn bail_if(&mut self, condition: Place) {
        let condition = self.get(condition);
        self.asm.bail_if(&condition);
    }

    /// The view of the element at the index in these registers.
    fn element(&mut self, object: Place, indices: &[Place]) -> Option<Array> {
        let array = self.array(Slot::Object(object))?;
        let map = IndexMap::block(indices.len(), &[], &[]);
        let starts = indices.iter().enumerate().map(|(axis, &at)| (axis, self.get(at), U64));
        let slice = Slice::new(&map, starts.collect());
        self.asm.slice(&array, &slice)
    }

    fn check_aligned(&mut self, memref: Place, indices: &[Place], bytes: u64) -> Option<()> {
        let bound = self.resident(Slot::Object(memref))?.clone();
        bound.view.alignment.is_none_or(|stated| stated >= bytes).then_some(())?;
        let Array::Memory { stored, .. } = self.element(memref, indices)? else { return None };
        let address = self.asm.bytes_from(&bound.buffer, &stored);
        let excess = self.asm.with_int(Scalar::And, Elem::I32, &address, bytes as i64 - 1);
        let is_misaligned = self.asm.compare_int(Compare::NE, Elem::I32, &excess, 0);
        self.asm.bail_if(&is_misaligned);
        Some(())
    }

    /// Starts a counted loop, and says whether it has no iteration.
    fn enter(&mut self, counter: Counter, [lower, upper]: [Place; 2], elem: Elem) -> Option<Value> {
        let wide = if let Elem::Int(_) = elem { Elem::I64 } else { U64 };
        let first = Some(self.get(lower)).filter(|_| elem.is_int())?;
        let bounds = [lower, upper, counter.step].map(|register| self.get(register));
        self.bound_counter(counter, elem, bounds.each_ref().map(|it| it.interval(elem)));
        let asm = &mut self.asm;
        let [lower, upper, step] = bounds.map(|bound| asm.convert(elem, wide, &bound));
        let is_stuck = asm.compare_int(Compare::LE, wide, &step, 0);
        asm.bail_if(&is_stuck);
        // The counter ends less than a step past the upper bound, and must not overflow there.
        let overshoot = asm.with_int(Scalar::Sub, wide, &step, 1);
        let greatest = Value::Constant(elem.int_range().1 as u64);
        let highest_bound = asm.binary(Scalar::Sub, wide, &greatest, &overshoot);
        let may_overflow = asm.compare(Compare::GT, wide, &upper, &highest_bound);
        asm.bail_if(&may_overflow);
        let distance = asm.binary(Scalar::Sub, U64, &upper, &lower);
        let rounded_up = asm.binary(Scalar::Add, U64, &distance, &overshoot);
        let trips = asm.binary(Scalar::Div, U64, &rounded_up, &step);
        let length = asm.binary(Scalar::Mul, U64, &trips, &step);
        let end = asm.binary(Scalar::Add, wide, &lower, &length);
        let end = asm.convert(wide, elem, &end);
        let is_empty = asm.compare(Compare::GE, wide, &lower, &upper);
        self.set(counter.end, end);
        self.set(counter.value, first);
        Some(is_empty)
    }

    /// Bounds a counter that the interpreter has started.
    pub fn bound_outer_counter(&mut self, enter: Pc) {
        let Instr::Enter { counter, lower, upper, elem, .. } = self.function.instrs[enter as usize]
        else {
            return;
        };
        let bounds = [lower, upper, counter.step].map(|register| {
            let constant = Value::Constant(self.function.cells[register as usize].bits);
            match self.variables.fixed(Var::Register(register)) {
                Some(value) => value.interval(elem),
                None if self.region.constant_bounds.contains(&register) => constant.interval(elem),
                None => elem.int_range(),
            }
        });
        self.bound_counter(counter, elem, bounds);
    }

    /// Bounds a counter, given intervals for its lower bound, its upper bound and its step.
    fn bound_counter(&mut self, counter: Counter, elem: Elem, bounds: [(i128, i128); 3]) {
        let [lower, upper, step] = bounds;
        let mut last = upper.1 - 1;
        if lower.0 == lower.1 && step.0 == step.1 && step.0 > 0 {
            last -= (last - lower.0) % step.0;
        }
        if elem.is_int() && lower.0 <= last {
            let var = Var::Register(counter.value);
            self.variables.bound(&mut self.asm, var, elem, (lower.0, last));
        }
    }

    /// Advances a counter, and says whether its loop is over. Nothing reads it after that.
    fn repeat(&mut self, counter: Counter, mask: u64) -> Value {
        let [value, step, end] = [counter.value, counter.step, counter.end].map(|it| self.get(it));
        let elem = Elem::UInt(mask.count_ones() as u8);
        let next = self.asm.binary(Scalar::Add, elem, &value, &step);
        let is_over = self.asm.compare(Compare::EQ, elem, &next, &end);
        let variable = self.variables.variable(&mut self.asm, Var::Register(counter.value));
        let next = next.within(elem, variable.interval(elem));
        self.set(counter.value, next);
        is_over
    }

    fn other(&mut self, pc: Pc, other: &Other) -> Option<()> {
        match *other {
            // Both objects stand for the same resident.
            Other::Move(_, to) if self.resident(to).is_some() => Some(()),
            Other::Move(from, to) => {
                let value = self.array(from.slot)?;
                self.give(&[to], &[value])
            }
            Other::Drop(_) => Some(()),
            Other::Nest(ref nest) => nest.is_better_compiled().then_some(()),
            Other::Run(ref task) => self.task(pc, task),
            _ => None,
        }
    }
}
