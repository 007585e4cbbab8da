//! Writes the wasm for a loop: its entries, its control flow and its exits.
//!
//! The code can be entered at any header, so that a slice can end inside an inner loop. Each loop
//! that has inner ones begins by asking whether it is on the way to one of them.
//!
//! An instruction that bails out goes back to the last *checkpoint*: the last label, or the
//! instruction after the last one that changed memory. The interpreter can safely do all since then
//! again, so many checks share one exit.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_codegen::{Array, Assembler, Label, Mask, Module, Pointer, Stored, Target, Value};
use ulpwise_kernel::Context;
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_tensor::{Shape, element_count};

use super::Obstacle;
use super::binding::{Signature, View};
use super::code::Interface;
use super::flow::Var;
use super::nesting::{Item, Nesting};
use super::objects::Region;
use super::partial::Partial;
use super::request::InState;
use super::variables::{Pending, Variables};
use crate::optimized::code::{CompiledFunction, Instr, Pc};
use crate::optimized::storage::Place;

/// How often a loop is lowered to find which floats can be loose, before none is taken to be.
const MAX_ROUNDS: usize = 3;

/// How long an unrolled loop may get.
const UNROLLED_STEPS: u64 = 40;

pub struct Lowering<'a> {
    pub asm: Assembler,
    pub function: &'a CompiledFunction,
    pub region: &'a Region,
    pub variables: Variables<'a>,
    pub residents: FxHashMap<Place, Bound<'a>>,
    /// For each load or store through a pointer, its resident and the address of that.
    pub pointees: FxHashMap<Pc, (Bound<'a>, Value)>,
    pub partials: FxHashMap<Place, Partial>,
    /// An instruction that has turned out, after it was written, to be one that cannot be compiled.
    pub obstacle: Option<Pc>,
    pub interface: Interface,
    /// Whether an instruction since the last checkpoint has done what must not be done twice.
    pub needs_checkpoint: bool,
    fuel: Value,
    /// The number of the header at which the code was entered, until it gets there, and then 0.
    wanted: Value,
    /// The count of cleared cells for each buffer with a mask, and its place in the state.
    counters: Vec<(u32, Value)>,
    /// The instructions that a jump from here can reach. The header of a loop that is open also has
    /// an exit, for when the fuel is spent.
    labels: FxHashMap<Pc, (Label, Option<Label>)>,
    /// The steps since `fuel` was last brought up to date.
    unpaid: u64,
    exits: Vec<Exit>,
}

/// A resident as the code sees it.
#[derive(Clone)]
pub struct Bound<'a> {
    /// Its position among the region's residents.
    pub number: usize,
    pub view: &'a View,
    pub array: Array,
    /// The start of its buffer.
    pub buffer: Pointer,
}

struct Exit {
    /// The instruction that the interpreter goes on with.
    pc: Pc,
    unpaid: u64,
    pending: Pending,
    is_used: bool,
}

pub fn lower(
    function: &CompiledFunction,
    region: &Region,
    signature: &Signature,
    target: Target,
) -> Result<(Module, Interface), Obstacle> {
    let floats =
        region.locals.iter().filter(|(_, (elem, _))| matches!(*elem, Elem::F32 | Elem::F64));
    let mut loose = FxHashSet::from_iter(floats.map(|it| *it.0).filter(|&it| region.writes(it)));
    let mut round = 0;
    loop {
        let mut lowering = Lowering::new(function, region, signature, target, loose);
        lowering.bind_residents(signature);
        lowering.bind_locals(signature);
        lowering.nested_loop(&region.nesting)?;
        lowering.obstacle.map_or(Ok(()), |pc| Err(Obstacle(pc)))?;
        loose = lowering.variables.loose.clone();
        if lowering.variables.spoiled.is_empty() {
            lowering.write_exits().ok_or(Obstacle(region.headers[0]))?;
            return Ok((lowering.asm.finish(), Interface { loose, ..lowering.interface }));
        }
        round += 1;
        loose.retain(|var| round < MAX_ROUNDS && !lowering.variables.spoiled.contains(var));
    }
}

/// Sets aside room in the state for a small tensor.
pub fn reserve(asm: &mut Assembler, elem: Elem, shape: &Shape) -> InState {
    let offset = asm.reserve(element_count(shape) as usize * elem.width());
    InState { offset, elem, shape: shape.clone() }
}

impl<'a> Lowering<'a> {
    fn new(
        function: &'a CompiledFunction,
        region: &'a Region,
        signature: &Signature,
        target: Target,
        loose: FxHashSet<Var>,
    ) -> Self {
        // A buffer that has never had a poison mask needs no loan for one.
        let lengths = signature.owners().flat_map(|(_, view)| {
            let [data, mask] = view.lengths().map(|at| signature.numbers[at].map(|it| it as u64));
            std::iter::once(data).chain(Some(mask).filter(|&mask| mask != Some(0)))
        });
        let mut asm = Assembler::new(target, &Vec::from_iter(lengths));
        let interface = Interface {
            position: asm.reserve(8),
            fuel: asm.reserve(8),
            max_steps: 0,
            numbers: asm.reserve(8 * signature.numbers.len()),
            locals: region
                .locals
                .values()
                .map(|(elem, shape)| reserve(&mut asm, *elem, shape))
                .collect(),
            loose: FxHashSet::default(),
            requests: Vec::new(),
            declined: asm.reserve(8),
            cleared: Vec::new(),
        };
        let [fuel, wanted] = [interface.fuel, interface.position].map(|offset| {
            let (variable, value) =
                (asm.variable(Elem::I32, 1), asm.load_state(offset, Elem::I32, 1));
            asm.assign(&variable, Elem::I32, &value);
            variable
        });
        Self {
            asm,
            function,
            region,
            variables: Variables::new(region, loose),
            residents: FxHashMap::default(),
            pointees: FxHashMap::default(),
            partials: FxHashMap::default(),
            obstacle: None,
            interface,
            needs_checkpoint: false,
            fuel,
            wanted,
            counters: Vec::new(),
            labels: FxHashMap::default(),
            unpaid: 0,
            exits: Vec::new(),
        }
    }

    fn bind_residents(&mut self, signature: &'a Signature) {
        let (asm, mut loans, mut buffers) = (&mut self.asm, 0.., FxHashMap::default());
        let numbers = self.interface.numbers;
        let number = |asm: &mut Assembler, at: usize, elem: Elem| match signature.numbers[at] {
            Some(number) => Value::Constant(elem.wrap(number)),
            None => asm.load_state(numbers + 8 * at as u32, elem, 1),
        };
        for (at, view) in signature.owners() {
            let mut loan = |asm: &mut Assembler| asm.loan(loans.next().unwrap_or(0));
            let (data, mask_length) = (loan(asm), number(asm, view.lengths()[1], Elem::I32));
            let mut mask = None;
            let counter = (mask_length != Value::Constant(0)).then(|| asm.reserve(8));
            if let Some(offset) = counter {
                let is_present = asm.compare_int(Compare::NE, Elem::I32, &mask_length, 0);
                let cleared = asm.variable(Elem::I32, 1);
                self.counters.push((offset, cleared.clone()));
                mask = Some(Mask { origins: loan(asm), cells: 1, is_present, cleared });
            }
            self.interface.cleared.push(counter);
            let aliases =
                signature.views.iter().zip(&self.region.residents).filter(|it| it.0.owner == at);
            let loads: usize = aliases.clone().map(|(_, resident)| resident.loads).sum();
            let is_reloaded = matches!(view.elem, Elem::F32 | Elem::F64)
                && aliases.clone().any(|(_, resident)| resident.is_written)
                && loads > 0;
            // A lone load is likely to be that of a sum, and of several at most one is.
            let last_store = is_reloaded.then(|| asm.last_store(view.elem, loads == 1));
            buffers.insert(at, (data, mask, last_store));
        }
        for (at, (view, resident)) in signature.views.iter().zip(&self.region.residents).enumerate()
        {
            let ((buffer, mut mask, last_store), first) =
                (buffers[&view.owner].clone(), view.first_number);
            let offset = number(asm, first, Elem::I32);
            let data = asm.advance(&buffer, &offset, view.cell_width as i64);
            if let Some(mask) = &mut mask {
                mask.origins = asm.advance(&mask.origins, &offset, 4);
                mask.cells = (view.elem.width() / view.cell_width) as i64;
            }
            let (mut shape, mut strides) = (Vec::new(), Vec::new());
            for axis in first + 1..=first + view.rank {
                shape.push(number(asm, axis, Elem::I64).within(Elem::I64, (0, i64::MAX.into())));
                strides.push(number(asm, axis + view.rank, Elem::I32));
            }
            let stored = Stored { elem: view.elem, data, mask, last_store };
            let bound =
                Bound { number: at, view, array: Array::Memory { stored, shape, strides }, buffer };
            self.residents.extend(resident.objects.iter().map(|&place| (place, bound.clone())));
            if let Some(pointee) = &resident.pointee {
                let from_end = signature.views.len() - at;
                let address = number(asm, signature.numbers.len() - from_end, Elem::I64);
                let place = (bound, address);
                self.pointees.extend(pointee.pcs.iter().map(|&pc| (pc, place.clone())));
            }
        }
    }

    fn bind_locals(&mut self, signature: &Signature) {
        let region = self.region;
        for (&place, number) in region.settled.iter().zip(&signature.numbers) {
            if let &Some(bits) = number {
                self.variables.fix(Var::Register(place), Value::Constant(bits as u64));
            }
        }
        for (&var, local) in region.locals.keys().zip(&self.interface.locals) {
            if !region.writes(var) && self.variables.fixed(var).is_none() {
                self.variables
                    .fix(var, self.asm.load_state(local.offset, local.elem, local.count()));
            }
        }
        region.outer_counters.iter().for_each(|&enter| self.bound_outer_counter(enter));
        self.load_variables(region.headers[0]);
    }

    /// Loads the variables that are live at a header.
    fn load_variables(&mut self, header: Pc) {
        for (&var, local) in self.region.locals.keys().zip(&self.interface.locals) {
            if self.region.writes(var) && self.region.is_live(var, header) {
                let value = self.asm.load_state(local.offset, local.elem, local.count());
                let variable = self.variables.variable(&mut self.asm, var);
                self.asm.assign(variable, local.elem, &value);
            }
        }
    }

    fn nested_loop(&mut self, nesting: &Nesting) -> Result<(), Obstacle> {
        let Nesting { header, body, .. } = nesting;
        let (start, exit) = (self.asm.begin_loop(), self.exit(*header, true));
        self.labels.insert(*header, (start, Some(exit)));
        // An instruction that only the one before it leads to needs no label.
        let continues = |at: usize| match (&body[at - 1], body.get(at)) {
            (&Item::Instr(before), Some(&Item::Instr(pc))) => {
                self.region.straight.contains(&pc) && following(self.function, before) == pc
            }
            _ => false,
        };
        let continues = Vec::from_iter((1..=body.len()).map(continues));
        for (item, _) in
            body[1..].iter().zip(&continues).rev().filter(|(_, continues)| !**continues)
        {
            self.labels.insert(item.first(), (self.asm.begin_block(), None));
        }
        self.go_to_wanted(nesting);
        (self.asm.bail, self.needs_checkpoint) = (exit, false);
        if continues[..body.len() - 1].iter().all(|&continues| continues) {
            self.unroll(nesting)?;
        }
        for (at, item) in body.iter().enumerate() {
            if at > 0 && !continues[at - 1] {
                self.labels.remove(&item.first());
                self.asm.end();
                self.needs_checkpoint = true;
            }
            match *item {
                Item::Loop(ref inner) => self.nested_loop(inner)?,
                Item::Instr(pc) => {
                    self.charged_instruction(pc).ok_or(Obstacle(pc))?;
                    self.asm.check_size().ok_or(Obstacle(self.region.headers[0]))?;
                    if !continues[at] {
                        self.go_to(following(self.function, pc));
                        self.unpaid = 0;
                        self.variables.pending.clear();
                    }
                }
            }
        }
        self.labels.remove(header);
        self.asm.end();
        Ok(())
    }

    /// Writes a few more copies of a short loop whose body has no label. They share one test of the
    /// fuel, and the checks that do not depend on the iteration.
    fn unroll(&mut self, Nesting { header, body, .. }: &Nesting) -> Result<(), Obstacle> {
        let pcs = Vec::from_iter(body.iter().map(Item::first));
        let steps: u64 = pcs.iter().map(|&pc| self.function.steps(pc)).sum();
        if pcs.last().is_some_and(|&last| following(self.function, last) == *header) {
            for pc in pcs.repeat((UNROLLED_STEPS / steps).clamp(1, 4) as usize - 1) {
                self.charged_instruction(pc).ok_or(Obstacle(pc))?;
            }
        }
        Ok(())
    }

    /// Jumps to the inner loop, if any, that holds the header at which the code was entered.
    fn go_to_wanted(&mut self, nesting: &Nesting) {
        if nesting.numbers.len() == 1 {
            return;
        }
        let wanted = self.wanted.clone();
        let is_entering = self.asm.compare_int(Compare::NE, Elem::I32, &wanted, 0);
        self.asm.begin_unlikely_if(&is_entering);
        for item in &nesting.body {
            let Item::Loop(Nesting { header, numbers, .. }) = item else { continue };
            let is_inside =
                self.asm.compare_int(Compare::LT, Elem::I32, &wanted, numbers.end as i64);
            self.asm.begin_if(&is_inside);
            self.load_variables(*header);
            let arrives =
                self.asm.compare_int(Compare::EQ, Elem::I32, &wanted, numbers.start as i64);
            let rest = self.asm.select(&arrives, Elem::I32, &Value::Constant(0), &wanted);
            self.asm.assign(&wanted, Elem::I32, &rest);
            self.asm.jump(self.labels[header].0);
            self.asm.end_if();
        }
        self.asm.end_if();
    }

    fn charged_instruction(&mut self, pc: Pc) -> Option<()> {
        if std::mem::take(&mut self.needs_checkpoint) {
            self.exits.pop_if(|last| !last.is_used);
            self.variables.pending = self.variables.pending_at(pc);
            self.asm.bail = self.exit(pc, false);
        }
        let work = self.asm.work;
        let taken = self.instruction(pc)?;
        if let (true, Label::Exit(number)) =
            (std::mem::take(&mut self.asm.has_bailed), self.asm.bail)
        {
            self.exits[number as usize].is_used = true;
        }
        let steps = self.function.steps(pc) + (self.asm.work - work) / Context::ELEMENTS_PER_STEP;
        self.unpaid += steps;
        self.interface.max_steps += steps;
        match taken {
            Some((condition, target)) if self.labels.contains_key(&target) => {
                self.asm.begin_if(&condition);
                self.go_to(target);
                self.asm.end_if();
            }
            Some((condition, target)) => {
                let exit = self.exit(target, true);
                self.asm.jump_if(&condition, exit);
            }
            None => {}
        }
        Some(())
    }

    /// A new exit, which hands back the values as they are now.
    fn exit(&mut self, pc: Pc, is_used: bool) -> Label {
        self.require_none_partial(pc);
        let pending = self.variables.pending_at(pc);
        self.exits.push(Exit { pc, unpaid: self.unpaid, pending, is_used });
        Label::Exit(self.exits.len() as u32 - 1)
    }

    /// Jumps to an instruction. One outside the loop, or in the middle of an inner loop, is left to
    /// the interpreter.
    fn go_to(&mut self, pc: Pc) {
        let Some(&(label, out_of_fuel)) = self.labels.get(&pc) else {
            let exit = self.exit(pc, true);
            return self.asm.jump(exit);
        };
        self.require_none_partial(pc);
        self.variables.assign_for(&mut self.asm, pc);
        let fuel = self.asm.with_int(Scalar::Sub, Elem::I32, &self.fuel, self.unpaid as i64);
        self.asm.assign(&self.fuel, Elem::I32, &fuel);
        if out_of_fuel.is_some() {
            let has_fuel = self.asm.compare_int(Compare::GT, Elem::I32, &fuel, 0);
            self.asm.jump_if(&has_fuel, label);
        }
        self.asm.jump(out_of_fuel.unwrap_or(label));
    }

    fn write_exits(&mut self) -> Option<()> {
        let (asm, region) = (&mut self.asm, self.region);
        for Exit { pc, unpaid, pending, is_used } in std::mem::take(&mut self.exits) {
            asm.next_exit();
            if !is_used {
                continue;
            }
            asm.store_state(self.interface.position, Elem::I32, 1, &Value::Constant(pc.into()));
            let fuel = asm.with_int(Scalar::Sub, Elem::I32, &self.fuel, unpaid as i64);
            asm.store_state(self.interface.fuel, Elem::I32, 1, &fuel);
            self.counters.iter().for_each(|(at, count)| asm.store_state(*at, Elem::I32, 1, count));
            self.variables.pending = pending;
            for (&var, local) in region.locals.keys().zip(&self.interface.locals) {
                if region.writes(var) && region.is_live(var, pc) {
                    let elem = if let Var::Register(_) = var { Elem::I64 } else { local.elem };
                    let value = self.variables.get(asm, var);
                    asm.store_state(local.offset, elem, local.count(), &value);
                }
            }
            asm.check_size()?;
        }
        Some(())
    }
}

/// The instruction that comes next, unless a condition says otherwise.
fn following(function: &CompiledFunction, pc: Pc) -> Pc {
    match function.instrs[pc as usize] {
        Instr::Jump(target) | Instr::Repeat { body: target, .. } => target,
        _ => pc + 1,
    }
}
