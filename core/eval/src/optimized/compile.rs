//! Compiles a function's blocks and their straight-line ops. `control` does the rest.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_ir::{BlockId, OpId, RegionId, Type, ValueId};
use ulpwise_kernel::{Program, Step};
use ulpwise_num::{Elem, Scalar};
use ulpwise_op::{Action, Code, Env, Value};

use super::code::{
    Check, CompiledFunction, Instr, LastUses, Operation, Other, Pc, Task, operation,
};
use super::fusion::{Finder, Found, Stretch};
use super::hot::HotLoops;
use super::plan::{Lasting, Node, plan};
use super::repeated::Repeated;
use super::storage::{Cell, Declared, Place, Read, Slot, TaskIo};

/// A register that no instruction writes, for the arguments that an operation does not have.
const ZERO: Place = 0;

pub fn function(
    env: Env,
    slots: &mut [Option<Slot>],
    inlining_budget: &mut usize,
    op: OpId,
) -> CompiledFunction {
    let mut compiler = Compiler {
        env,
        slots,
        out: CompiledFunction::default(),
        origin: op,
        jumps: Vec::new(),
        lasting: Lasting::default(),
        open_loops: 0,
        callers: vec![op],
        inlining_budget,
        finder: Finder::default(),
        label: 0,
    };
    compiler.cell(Elem::I64, 0);
    let body = env.module[op].regions[0];
    compiler.out.params = compiler.args(body);
    compiler.region(body, &[], &mut |compiler, values| compiler.other(Other::Return(values)));
    compiler.thread_jumps();
    compiler.out.hot = HotLoops::new(compiler.out.instrs.len());
    compiler.out
}

/// Whether an operation gives the same integer bits as it takes.
fn keeps_bits(op: Scalar, input: Elem, output: Elem) -> bool {
    let is_cast = matches!(op, Scalar::Bitcast | Scalar::Convert(_));
    is_cast && input.is_int() && input.signed() == output.signed()
}

/// A callback that emits the code for a region's terminator, given the values that it yields. That
/// code may fall through only if the region has one block.
pub type Exit<'e, 'a> = &'e mut dyn FnMut(&mut Compiler<'a>, Vec<Read>);

pub struct Compiler<'a> {
    pub env: Env<'a>,
    pub slots: &'a mut [Option<Slot>],
    pub out: CompiledFunction,
    /// The op that new instructions come from.
    pub origin: OpId,
    /// The jumps to blocks of the regions that are being compiled.
    pub jumps: Vec<(Pc, BlockId)>,
    pub lasting: Lasting,
    /// How many loops, and regions with branches that may form one, lie around the next instruction.
    pub open_loops: usize,
    /// The function being compiled, and then the callees that are currently being inlined into it.
    pub callers: Vec<OpId>,
    /// What is left of [`MAX_INLINED_OPS`](super::inline::MAX_INLINED_OPS).
    pub inlining_budget: &'a mut usize,
    finder: Finder,
    /// The highest position so far that starts a block or is the target of a jump.
    label: Pc,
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
        self.label = self.label.max(to);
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

    /// Lets a jump to a jump go where that one leads.
    fn thread_jumps(&mut self) {
        for pc in (0..self.out.instrs.len()).rev() {
            if let Instr::Jump(target) | Instr::JumpIf { target, .. } = self.out.instrs[pc]
                && let Some(&Instr::Jump(next)) = self.out.instrs.get(target as usize)
            {
                self.patch(pc as Pc, next);
            }
        }
    }

    /// A new register that holds `bits` until it is written.
    pub fn cell(&mut self, elem: Elem, bits: u64) -> Place {
        self.out.register_types.push(elem);
        self.out.cells.push(Cell { bits, origin: 0 });
        self.out.cells.len() as Place - 1
    }

    fn object(&mut self, ty: Type) -> Place {
        self.out.object_types.push(ty);
        self.out.objects.push(Value::Token);
        self.out.objects.len() as Place - 1
    }

    /// The element type of a value that lives in a register, or `None` for a boxed value.
    fn unboxed(&self, value: ValueId) -> Option<Elem> {
        self.env.module.ty(value).single().filter(|elem| elem.fits_register())
    }

    pub fn slot(&mut self, value: ValueId) -> Slot {
        let slot = self.slots[value.index()].unwrap_or_else(|| match self.unboxed(value) {
            Some(elem) => Slot::Scalar(self.cell(elem, 0), elem),
            None => Slot::Object(self.object(self.env.module.ty(value).clone())),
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

    pub fn sources(&mut self, values: &[ValueId], last_uses: &LastUses) -> Vec<Read> {
        let source = |(&value, moved)| Read { slot: self.slot(value), moved };
        values.iter().zip(last_uses.all_moves(values)).map(source).collect()
    }

    /// Defines the scalar `value` as the contents of the register `from`. If `value` has no
    /// register yet, it shares that one and no copy is needed. SSA dominance guarantees that the
    /// register does not change while the value is live.
    pub fn bind(&mut self, value: ValueId, from: Place, elem: Elem) {
        match self.slots[value.index()] {
            Some(Slot::Scalar(to, _)) => drop(self.emit(Instr::Copy { to, from })),
            _ => self.slots[value.index()] = Some(Slot::Scalar(from, elem)),
        }
    }

    /// Makes `value` share the slot of `owner`, if they have the same type. It is then borrowed,
    /// and is never freed.
    pub fn lend(&mut self, owner: ValueId, value: ValueId) {
        if self.env.module.ty(owner) == self.env.module.ty(value) {
            self.slots[value.index()] = Some(self.slot(owner));
            self.lasting.insert(value, None);
        }
    }

    fn assign(&mut self, from: Read, to: Slot) {
        match (from.slot, to) {
            (Slot::Scalar(from, _), Slot::Scalar(to, _)) => _ = self.emit(Instr::Copy { to, from }),
            _ => self.other(Other::Move(from, to)),
        }
    }

    /// Assigns all the values at once, as a jump with arguments does.
    pub fn transfer(&mut self, from: Vec<Read>, to: &[Slot]) {
        let (stays, mut moves): (Vec<_>, Vec<_>) = from
            .into_iter()
            .zip(to.iter().copied())
            .partition(|(from, to)| from.slot.key() == to.key());
        let kept: FxHashSet<_> = stays.iter().map(|(_, to)| to.key()).collect();
        let written: FxHashSet<_> = moves.iter().map(|(_, to)| to.key()).collect();
        for (from, _) in &mut moves {
            // A value that also stays where it is must be copied to its other places.
            from.moved &= !kept.contains(&from.slot.key());
            if written.contains(&from.slot.key()) {
                let slot = match from.slot {
                    Slot::Scalar(_, elem) => Slot::Scalar(self.cell(elem, 0), elem),
                    Slot::Object(place) => {
                        Slot::Object(self.object(self.out.object_types[place as usize].clone()))
                    }
                };
                self.assign(std::mem::replace(from, Read { slot, moved: true }), slot);
            }
        }
        for (from, to) in moves {
            self.assign(from, to);
        }
    }

    /// A [transfer](Self::transfer) at the end of a region. It avoids a copy where it can, by
    /// making the region's last instruction write directly to the destination.
    pub fn hand_over(&mut self, mut from: Vec<Read>, to: &[Slot]) {
        let readers = |place| from.iter().filter(|from| from.slot.key() == place).count();
        if self.here() > self.label
            && let Some(operation!(last)) = self.out.instrs.last_mut()
            && let Some(at) = from.iter().position(|from| from.slot.key() == last.to)
            && let Some(&slot @ Slot::Scalar(place, _)) = to.get(at)
            && (readers(last.to), readers(place)) == (1, 0)
        {
            (last.to, from[at].slot) = (place, slot);
        }
        self.transfer(from, to);
    }

    /// The register that holds a scalar, or the first element of a tensor.
    pub fn scalar(&mut self, source: Read) -> Place {
        if let Slot::Scalar(place, _) = source.slot {
            return place;
        }
        let place = self.cell(Elem::I64, 0);
        self.transfer(vec![source], &[Slot::Scalar(place, Elem::I64)]);
        place
    }

    /// The place of a tensor or a memref. A tensor of rank 0 is boxed for the purpose.
    fn boxed(&mut self, value: ValueId) -> Place {
        let slot = self.slot(value);
        if let Slot::Object(place) = slot {
            return place;
        }
        let place = self.object(self.env.module.ty(value).clone());
        self.transfer(vec![Read { slot, moved: false }], &[Slot::Object(place)]);
        place
    }

    /// Where a value lives, if it is an object.
    fn place(&self, value: ValueId) -> Option<Place> {
        let Slot::Object(place) = self.slots[value.index()]? else { return None };
        Some(place)
    }

    pub fn drop_all(&mut self, values: impl Iterator<Item = ValueId>) {
        for value in values {
            if let Some(place) = self.place(value) {
                self.other(Other::Drop(place));
            }
        }
    }

    pub fn code(&mut self, code: &Code) -> Vec<Place> {
        let inputs = self.slots(&code.inputs);
        self.inline(&code.program, &inputs)
    }

    /// Emits a scalar program, and gives the registers of its outputs.
    pub fn inline(&mut self, program: &Program, inputs: &[Slot]) -> Vec<Place> {
        let op = self.origin;
        let mut places: Vec<Place> = Vec::with_capacity(program.insts.len());
        for inst in &program.insts {
            self.origin =
                inst.origin.and_then(|origin| self.env.module.op_at_origin(origin)).unwrap_or(op);
            let args =
                std::array::from_fn(|at| inst.args.get(at).map_or(ZERO, |arg| places[arg.index()]));
            let to = match inst.step {
                Step::Input(number) => self.scalar(Read { slot: inputs[number], moved: false }),
                Step::Constant(bits) => self.cell(inst.elem, bits as u64),
                Step::Apply { op, input } if keeps_bits(op, input, inst.elem) => {
                    places.push(args[0]);
                    continue;
                }
                _ => self.cell(inst.elem, 0),
            };
            places.push(to);
            self.emit(match inst.step {
                Step::Input(_) | Step::Constant(_) | Step::Index(_) => continue,
                Step::Apply { op: Scalar::Select, .. } => Instr::Select { to, args },
                Step::Apply { op, input } => {
                    Operation { op: op.resolve(input, inst.elem), to, args }.into()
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

    /// Emits a region whose arguments have already been set. It may free the outer values in
    /// `owned`.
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
        let (mut starts, may_loop) = (FxHashMap::default(), usize::from(blocks.len() > 1));
        self.open_loops += may_loop;
        for &block in blocks {
            starts.insert(block, self.here());
            self.label = self.here();
            let plan = plan(self.env, block, owned, &shared, &mut self.lasting);
            self.drop_all(plan.unused.into_iter());
            if !self.nodes(plan.nodes, exit) {
                exit(self, Vec::new());
            }
        }
        self.open_loops -= may_loop;
        if blocks.is_empty() {
            exit(self, Vec::new());
        }
        for (pc, block) in self.jumps.split_off(first_jump) {
            self.patch(pc, starts[&block]);
        }
        self.origin = op;
    }

    /// Emits the ops of a block, and says whether the last one ends it.
    fn nodes(&mut self, nodes: Vec<Node>, exit: Exit<'_, 'a>) -> bool {
        let stretches = self.finder.find(self.env, &nodes, &self.lasting);
        let (mut nodes, mut done) = (nodes.into_iter(), 0);
        for Found { nodes: own, fused, inputs, outputs, dead } in stretches {
            nodes.by_ref().take(own.start - done).for_each(|node| _ = self.node(node, exit));
            self.origin = nodes.as_slice()[0].op;
            let start = self.emit(Instr::Jump(0));
            nodes.by_ref().take(own.len()).for_each(|node| _ = self.node(node, exit));
            (self.label, done) = (self.here(), own.end);
            let input = |(value, elem, shape)| (self.slot(value), elem, shape);
            let stretch = Stretch {
                fused,
                inputs: inputs.into_iter().map(input).collect(),
                outputs: self.slots(&outputs),
                dead: dead.into_iter().filter_map(|value| self.place(value)).collect(),
                end: self.here(),
                has_failed: false.into(),
            };
            self.out.instrs[start as usize] =
                Instr::Other(Box::new(Other::Stretch(stretch.into())));
        }
        nodes.fold(false, |_, node| self.node(node, exit))
    }

    /// Emits one op, and says whether it ends its block.
    fn node(&mut self, mut node: Node, exit: Exit<'_, 'a>) -> bool {
        self.origin = node.op;
        if let Some(aligned) = node.aligned.take() {
            let (indices, memref) =
                (self.code(&aligned.indices).into(), self.boxed(aligned.memref));
            self.emit(Instr::CheckAligned { memref, indices, bytes: aligned.bytes });
        }
        let elems: Option<Vec<Elem>> =
            node.results.iter().map(|&value| self.unboxed(value)).collect();
        match (std::mem::replace(&mut node.action, Ok(Action::Nothing)), elems) {
            (Err(error), _) => {
                self.other(Other::Fail(error));
                return true;
            }
            (Ok(Action::Control(control)), _) => return self.control(&node, control, exit),
            (Ok(Action::Nothing), _) => {}
            (Ok(Action::Constant(value)), elems) if self.lasting.contains_key(&node.results[0]) => {
                if let Some(elems) = elems {
                    let place = self.cell(elems[0], value.get(&[]) as u64);
                    self.bind(node.results[0], place, elems[0]);
                } else if let Slot::Object(place) = self.slot(node.results[0]) {
                    self.out.objects[place as usize] = value.into();
                }
            }
            (Ok(Action::Map(program)), Some(elems)) if self.fits_registers(&program, &node) => {
                let inputs = self.slots(&node.inputs);
                let places = self.inline(&program, &inputs);
                for ((&value, place), elem) in node.results.iter().zip(places).zip(elems) {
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
                let to = self.cell(Elem::I64, 0);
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
            && program.insts.iter().all(|inst| inst.elem.fits_register())
    }

    fn task(&mut self, node: Node, action: Action) {
        let module = self.env.module;
        let op = &module[node.op];
        let mut regions = Vec::new();
        if !op.regions.is_empty() && matches!(action, Action::Coroutine(_) | Action::Pending) {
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
        let mut captures = Vec::new();
        if let Action::Pending = action {
            // When the op is resolved again at run time, any of these may become an input, so each
            // needs a slot.
            let inner =
                FxHashSet::from_iter(module.walk(node.op).flat_map(|op| module.defined_by(op)));
            let outer = node.captures.iter().filter(|value| !inner.contains(value));
            captures.extend(outer.map(|&value| self.slot(value)));
        }
        let sources = self.sources(&node.inputs, &node.last_uses);
        let repeated = self.repeated(&node);
        let mut results = Vec::with_capacity(node.results.len());
        for &value in &node.results {
            let ty = module.ty(value).clone();
            results.push((self.slot(value), Declared { elem: ty.elem(), ty }));
        }
        let dead = node.last_uses.all().filter_map(|value| self.place(value)).collect();
        let Node { op, shape, last_uses, graph, slice_access, .. } = node;
        let task = Task {
            op,
            action,
            draws: self.env.is_draw(op),
            answer: None.into(),
            repeated,
            graph,
            slice_access,
            followed: None.into(),
            captures,
            io: TaskIo { sources, results, shape },
            last_uses,
            dead,
            regions,
        };
        self.other(Other::Run(Box::new(task)));
    }

    fn repeated(&self, node: &Node) -> Option<Repeated> {
        let ty = |&value: &ValueId| self.env.module.ty(value);
        node.results.iter().try_for_each(|result| ty(result).elem().map(drop))?;
        let is_constant = |input| self.lasting.get(input).is_some_and(Option::is_some);
        let inputs = node.inputs.iter().map(|input| (ty(input), is_constant(input)));
        Repeated::new(node.shape.as_ref()?, inputs)
    }
}
