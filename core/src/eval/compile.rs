//! Compiles a function's blocks and their straight-line ops. `control` does the rest.

use rustc_hash::{FxHashMap, FxHashSet};

use super::code::{Cell, Check, Function, Instr, LastUses, Other, Pc, Place, Slot, Source, Task};
use super::plan::{Node, plan};
use crate::ir::{BlockId, OpId, RegionId, ValueId};
use crate::kernel::{Program, Step};
use crate::num::{Elem, Scalar};
use crate::op::{Action, Code, Env};

/// A register that no instruction writes, for the arguments that an operation does not have.
const ZERO: Place = 0;

pub fn function(env: Env, slots: &mut [Option<Slot>], op: OpId) -> Function {
    let out = Function { cells: vec![Cell::default()], ..Function::default() };
    let mut compiler = Compiler { env, slots, out, origin: op, jumps: Vec::new() };
    let body = env.module[op].regions[0];
    compiler.out.params = compiler.args(body);
    compiler.region(body, &[], &mut |compiler, values| compiler.other(Other::Return(values)));
    compiler.out
}

/// Emits what happens when a region yields these values. Control may fall through it only if the
/// region has one block.
pub type Exit<'e, 'a> = &'e mut dyn FnMut(&mut Compiler<'a>, Vec<Source>);

pub struct Compiler<'a> {
    pub env: Env<'a>,
    slots: &'a mut [Option<Slot>],
    pub out: Function,
    /// The op that new instructions come from.
    pub origin: OpId,
    /// The jumps to blocks of the regions that are being compiled.
    pub jumps: Vec<(Pc, BlockId)>,
}

impl<'a> Compiler<'a> {
    pub fn here(&self) -> Pc {
        self.out.instrs.len() as Pc
    }

    pub fn emit(&mut self, instr: Instr) -> Pc {
        self.out.instrs.push(instr);
        self.out.origins.push(self.origin);
        self.here() - 1
    }

    pub fn other(&mut self, other: Other) {
        self.emit(Instr::Other(Box::new(other)));
    }

    /// Points the jump at `pc` to `to`.
    pub fn patch(&mut self, pc: Pc, to: Pc) {
        match &mut self.out.instrs[pc as usize] {
            Instr::Jump(target)
            | Instr::JumpIf { target, .. }
            | Instr::Enter { exit: target, .. } => *target = to,
            Instr::Other(other) => {
                if let Other::Nest(nest) = &mut **other {
                    nest.end = to;
                }
            }
            _ => {}
        }
    }

    /// A new register that holds `bits` until it is written.
    pub fn cell(&mut self, bits: u64) -> Place {
        self.out.cells.push(Cell { bits, tag: 0 });
        self.out.cells.len() as Place - 1
    }

    fn object(&mut self) -> Place {
        self.out.objects += 1;
        self.out.objects as Place - 1
    }

    /// The kind of a value that lives in a register.
    fn unboxed(&self, value: ValueId) -> Option<Elem> {
        self.env.module.ty(value).single().filter(|elem| !elem.is_complex())
    }

    pub fn slot(&mut self, value: ValueId) -> Slot {
        let slot = self.slots[value.index()].unwrap_or_else(|| match self.unboxed(value) {
            Some(elem) => Slot::Scalar(self.cell(0), elem),
            None => Slot::Object(self.object()),
        });
        *self.slots[value.index()].insert(slot)
    }

    pub fn slots(&mut self, values: &[ValueId]) -> Vec<Slot> {
        values.iter().map(|&value| self.slot(value)).collect()
    }

    /// The slots of a region's arguments.
    pub fn args(&mut self, region: RegionId) -> Vec<Slot> {
        let module = self.env.module;
        self.slots(module.entry_block(region).map_or(&[], |block| &module[block].args))
    }

    pub fn sources(&mut self, values: &[ValueId], last_uses: &LastUses) -> Vec<Source> {
        let source =
            |at| Source { slot: self.slot(values[at]), moved: last_uses.moves(values, at) };
        (0..values.len()).map(source).collect()
    }

    /// Gives the scalar `value` the contents of a register, by sharing it if nothing refers to the
    /// value yet. SSA dominance means that the register cannot change while the value is needed.
    fn bind(&mut self, value: ValueId, from: Place, elem: Elem) {
        match self.slots[value.index()] {
            Some(Slot::Scalar(to, _)) => drop(self.emit(Instr::Copy { to, from })),
            _ => self.slots[value.index()] = Some(Slot::Scalar(from, elem)),
        }
    }

    /// Assigns all the values at once, as a jump with arguments does.
    pub fn transfer(&mut self, from: Vec<Source>, to: &[Slot]) {
        let (stays, mut moves): (Vec<_>, Vec<_>) =
            from.into_iter().zip(to.iter().copied()).partition(|(from, to)| from.slot == *to);
        // A value that also stays where it is must be copied to its other places.
        for (from, _) in &mut moves {
            from.moved = from.moved && !stays.iter().any(|&(_, slot)| slot == from.slot);
        }
        let copy = |&(from, to): &(Source, Slot)| match (from.slot, to) {
            (Slot::Scalar(from, _), Slot::Scalar(to, _)) => Some((from, to)),
            _ => None,
        };
        let Some(mut copies) = moves.iter().map(copy).collect::<Option<Vec<_>>>() else {
            return self.other(Other::Transfer(moves));
        };
        let written: FxHashSet<Place> = copies.iter().map(|&(_, to)| to).collect();
        for (from, _) in copies.iter_mut().filter(|(from, _)| written.contains(from)) {
            let to = self.cell(0);
            self.emit(Instr::Copy { to, from: std::mem::replace(from, to) });
        }
        for (from, to) in copies {
            self.emit(Instr::Copy { to, from });
        }
    }

    /// The register that holds a scalar, or the first element of a tensor.
    pub fn scalar(&mut self, source: Source) -> Place {
        if let Slot::Scalar(place, _) = source.slot {
            return place;
        }
        let place = self.cell(0);
        self.transfer(vec![source], &[Slot::Scalar(place, Elem::I64)]);
        place
    }

    /// The place of a tensor or a memref. A tensor of rank 0 is boxed for the purpose.
    fn boxed(&mut self, value: ValueId) -> Place {
        let slot = self.slot(value);
        if let Slot::Object(place) = slot {
            return place;
        }
        let place = self.object();
        self.transfer(vec![Source { slot, moved: false }], &[Slot::Object(place)]);
        place
    }

    pub fn drop_all(&mut self, values: impl Iterator<Item = ValueId>) {
        for value in values {
            if let Some(Slot::Object(place)) = self.slots[value.index()] {
                self.other(Other::Drop(place));
            }
        }
    }

    pub fn code(&mut self, code: &Code) -> Vec<Place> {
        self.inline(&code.program, &code.inputs)
    }

    /// Emits a scalar program, and gives the registers of its outputs.
    fn inline(&mut self, program: &Program, inputs: &[ValueId]) -> Vec<Place> {
        let op = self.origin;
        let mut places: Vec<Place> = Vec::with_capacity(program.insts.len());
        for inst in &program.insts {
            self.origin = inst.origin.and_then(|tag| self.env.module.tagged_op(tag)).unwrap_or(op);
            let args =
                std::array::from_fn(|at| inst.args.get(at).map_or(ZERO, |arg| places[arg.index()]));
            let to = match inst.step {
                Step::Input(number) => {
                    let slot = self.slot(inputs[number]);
                    self.scalar(Source { slot, moved: false })
                }
                Step::Constant(bits) => self.cell(bits as u64),
                Step::Apply { op: Scalar::Bitcast, input }
                    if input.is_int() && inst.elem.is_int() =>
                {
                    places.push(args[0]);
                    continue;
                }
                _ => self.cell(0),
            };
            places.push(to);
            self.emit(match inst.step {
                Step::Input(_) | Step::Constant(_) | Step::Index(_) => continue,
                Step::Apply { op: Scalar::Select, .. } => Instr::Select { to, args },
                Step::Apply { op, input } => {
                    Instr::Apply { op: op.resolve(input, inst.elem), to, args }
                }
                Step::PoisonIf => Instr::PoisonIf { to, value: args[0], condition: args[1] },
                Step::FaultIf(message) => {
                    let quoted =
                        inst.args[1..].iter().map(|&arg| (places[arg.index()], program.elem(arg)));
                    let check = Box::new(Check { message, quoted: quoted.collect() });
                    Instr::FaultIf { condition: args[0], check }
                }
            });
        }
        self.origin = op;
        program.outputs.iter().map(|output| places[output.index()]).collect()
    }

    /// Emits a region that may free the outer values in `owned`. Its arguments are already set.
    pub fn region(&mut self, region: RegionId, owned: &[ValueId], exit: Exit<'_, 'a>) {
        let (module, op, first_jump) = (self.env.module, self.origin, self.jumps.len());
        let blocks = &module[region].blocks;
        let mut shared = FxHashSet::default();
        for &block in blocks.iter().filter(|_| blocks.len() > 1) {
            let ops = module[block].ops.iter().flat_map(|&op| module.walk(op));
            let reads = ops.flat_map(|op| module[op].operands.iter().copied());
            shared.extend(reads.filter(|&value| {
                module
                    .defining_block(value)
                    .is_some_and(|home| home != block && module[home].parent == region)
            }));
        }
        let owned = if blocks.len() == 1 { owned } else { &[] };
        let mut starts = FxHashMap::default();
        for &block in blocks {
            starts.insert(block, self.here());
            let plan = plan(self.env, block, owned, &shared);
            self.drop_all(plan.unused.into_iter());
            let ended = plan.nodes.into_iter().fold(false, |_, node| self.node(node, exit));
            if !ended {
                exit(self, Vec::new());
            }
        }
        if blocks.is_empty() {
            exit(self, Vec::new());
        }
        for (pc, block) in self.jumps.split_off(first_jump) {
            self.patch(pc, starts[&block]);
        }
        self.origin = op;
    }

    /// Emits one op, and says whether it ends its block.
    fn node(&mut self, mut node: Node, exit: Exit<'_, 'a>) -> bool {
        self.origin = node.op;
        let kinds: Option<Vec<Elem>> =
            node.results.iter().map(|&value| self.unboxed(value)).collect();
        match (std::mem::replace(&mut node.action, Ok(Action::Nothing)), kinds) {
            (Err(error), _) => {
                self.other(Other::Fail(error));
                return true;
            }
            (Ok(Action::Control(control)), _) => return self.control(&node, control, exit),
            (Ok(Action::Nothing), _) => {}
            (Ok(Action::Constant(value)), Some(kinds)) if value.tags().is_none() => {
                let place = self.cell(value.get(&[]) as u64);
                self.bind(node.results[0], place, kinds[0]);
            }
            (Ok(Action::Map(program)), Some(kinds)) if self.fits_registers(&program, &node) => {
                let places = self.inline(&program, &node.inputs);
                for ((&value, place), elem) in node.results.iter().zip(places).zip(kinds) {
                    self.bind(value, place, elem);
                }
            }
            (Ok(Action::Load { source, indices }), _) => {
                let (indices, source) = (self.code(&indices).into(), self.boxed(source));
                let to = self.slot(node.results[0]);
                self.emit(Instr::Load { to, source, indices });
            }
            (Ok(Action::Store { value, target, indices }), _) => {
                let (indices, target) = (self.code(&indices).into(), self.boxed(target));
                let value = self.slot(value);
                self.emit(Instr::Store { value, target, indices });
            }
            (Ok(Action::LoopIndex(axis)), _) => {
                let to = self.cell(0);
                self.other(Other::LoopIndex { to, axis });
                self.bind(node.results[0], to, Elem::I64);
            }
            (Ok(action), _) => {
                self.task(node, action);
                return false;
            }
        }
        self.drop_all(node.last_uses.all());
        false
    }

    fn fits_registers(&self, program: &Program, node: &Node) -> bool {
        node.shape.as_ref().is_some_and(|shape| shape.is_empty())
            && program.insts.iter().all(|inst| !inst.elem.is_complex())
    }

    fn task(&mut self, node: Node, action: Action) {
        let module = self.env.module;
        let op = &module[node.op];
        let mut regions = Vec::new();
        if !op.regions.is_empty() && matches!(action, Action::Script(_) | Action::Pending) {
            let terminator = module.children(node.op).next_back().map(|last| &module[last]);
            let skip = self.emit(Instr::Jump(0));
            for &region in op.regions.iter().chain(terminator.iter().flat_map(|op| &op.regions)) {
                regions.push((self.here(), self.args(region)));
                self.region(region, &[], &mut |compiler, values| {
                    compiler.other(Other::Reply(values))
                });
            }
            self.patch(skip, self.here());
        }
        let Node { op: id, inputs, results, shape, last_uses, .. } = node;
        self.slots(&inputs);
        self.slots(&results);
        self.other(Other::Run(Box::new(Task {
            op: id,
            action,
            inputs,
            results,
            shape,
            last_uses,
            regions,
        })));
    }
}
