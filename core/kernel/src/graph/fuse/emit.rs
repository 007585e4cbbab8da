//! Cuts a [`Fuser`]'s scalar program into maps and the terms of reductions.
//!
//! When a kernel needs a lazy value as a tensor, one map computes the value's *cone*: all that it
//! depends on, back to tensors that exist. The map also stores the values of the cone that are
//! needed later, unless computing them again costs less than writing and reading them.

use smallvec::SmallVec;
use ulpwise_num::Scalar;
use ulpwise_tensor::{Origin, Shape};

use super::{Call, Fused, Fuser, Source, Traced, bytes, squeezed, step_of};
use crate::graph::{Graph, Kernel, Node, Use};
use crate::{Combine, Inst, Program, Reduce, Reg, Step};

/// The most that a value may cost if it is to be computed twice. Reading a tensor and a simple
/// operation each cost 1.
const CHEAP: u32 = 4;

/// What is known of one instruction of the scalar program.
#[derive(Clone, Default)]
struct Fate {
    /// The reads of it that no kernel has done yet, and the needs of it as a tensor.
    uses: u32,
    is_wanted: bool,
    /// Whether some kernel has computed it.
    is_done: bool,
    /// The value of the graph that holds it.
    value: Option<usize>,
}

struct Emitter<'a> {
    fuser: &'a Fuser,
    fates: Vec<Fate>,
    /// The value of the graph for each of the fuser's stored values.
    values: Vec<usize>,
    fused: Fused,
    /// The bytes that the maps write.
    written: u64,
}

/// The instructions that one kernel runs.
struct Cone {
    /// They read the graph's `values`.
    program: Program,
    values: Vec<usize>,
    /// The fuser's instruction for each of those in `program`, in ascending order.
    members: Vec<Reg>,
    /// The instructions that must be stored for later kernels.
    kept: Vec<Reg>,
    /// Whether some operation only works on broadcasts. A map does that once, and a reduction would
    /// do it for every term.
    repeats_work: bool,
}

/// The graph, and the bytes that its maps write.
pub fn emit(fuser: Fuser, outputs: &[Traced]) -> (Fused, u64) {
    let mut values = vec![0; fuser.is_broadcast.len()];
    fuser.inputs.iter().enumerate().for_each(|(value, &stored)| values[stored] = value);
    let fused = Fused { graph: Graph::new(fuser.inputs.len()), origins: Vec::new() };
    let mut emitter =
        Emitter { fates: fates(&fuser, outputs), fuser: &fuser, values, fused, written: 0 };
    for call in &fuser.calls {
        let first = emitter.fused_reduction(call).unwrap_or_else(|| {
            let operands = emitter.tensors(&call.operands, call.after);
            emitter.node(call.kernel.clone(), &operands, call.results.len(), call.origin)
        });
        call.results.clone().zip(first..).for_each(|(at, value)| emitter.values[at] = value);
    }
    let end = fuser.program.insts.len();
    let outputs = emitter.tensors(outputs, end);
    // What is left are the checks of ops whose results nothing needs.
    (0..fuser.domains.len()).for_each(|domain| emitter.store(&[], domain, end));
    let Emitter { mut fused, written, .. } = emitter;
    fused.graph.outputs = outputs.iter().map(|&value| Use::of(value)).collect();
    fused.graph.find_last_uses();
    (fused, written)
}

fn is_check(inst: &Inst) -> bool {
    matches!(inst.step, Step::FaultIf(_))
}

/// For a reduction by one operation whose input is lazy: the reduction, that operation, and the
/// input, which could be its terms.
fn lazy_terms(call: &Call) -> Option<(&Reduce, Scalar, Reg)> {
    let (Kernel::Reduce { reduce, count: 1 }, [_, Traced { source: Source::Lazy(reg), .. }]) =
        (&call.kernel, &call.operands[..])
    else {
        return None;
    };
    let op = match &reduce.combine {
        Combine::Op(op) => *op,
        Combine::CheckedAdd => return None,
        Combine::Program(step) => step.single_op()?.0.operation().0,
    };
    Some((reduce, op, *reg))
}

fn fates(fuser: &Fuser, outputs: &[Traced]) -> Vec<Fate> {
    let mut fates = vec![Fate::default(); fuser.program.insts.len()];
    let operands = fuser.calls.iter().flat_map(|call| {
        let terms = lazy_terms(call).map(|_| 1);
        call.operands.iter().enumerate().map(move |(at, value)| (value, Some(at) != terms))
    });
    for (value, is_wanted) in operands.chain(outputs.iter().map(|value| (value, true))) {
        if let Source::Lazy(reg) = value.source {
            fates[reg.index()].uses += 1;
            fates[reg.index()].is_wanted |= is_wanted;
        }
    }
    for (at, inst) in fuser.program.insts.iter().enumerate().rev() {
        if fates[at].uses > 0 || is_check(inst) {
            inst.args.iter().for_each(|arg| fates[arg.index()].uses += 1);
        }
    }
    fates
}

/// The cost of an instruction by itself.
fn cost(inst: &Inst) -> u32 {
    use Scalar::*;
    match inst.step {
        Step::Constant(_) | Step::Apply { op: Bitcast, .. } => 0,
        Step::Apply { op, .. } => match op {
            Add | Sub | Mul | Neg | Abs | Min(_) | Max(_) | Compare(_) | Select | Convert(_)
            | And | Or | Xor | Not | ShiftLeft | ShiftRight => 1,
            _ => CHEAP + 1,
        },
        _ => 1,
    }
}

impl Emitter<'_> {
    /// Appends a node, and gives the number of its first result.
    fn node(
        &mut self,
        kernel: Kernel,
        operands: &[usize],
        results: usize,
        origin: Origin,
    ) -> usize {
        let (graph, operands) = (&mut self.fused.graph, operands.iter().map(|&at| Use::of(at)));
        graph.nodes.push(Node { kernel, operands: operands.collect(), result_count: results });
        self.fused.origins.push(origin);
        graph.value_count += results;
        graph.value_count - results
    }

    /// Appends a node that can neither make an undefined value nor fail in a way that is reported,
    /// and so needs no origin.
    fn plain_node(&mut self, kernel: Kernel, operands: &[usize]) -> usize {
        self.node(kernel, operands, 1, Origin::MAX)
    }

    /// The graph's values for these. The lazy ones of each domain are computed together, along with
    /// the checks among the first `after` instructions.
    fn tensors(&mut self, traced: &[Traced], after: usize) -> SmallVec<[usize; 3]> {
        let lazy = |value: &Traced| match value.source {
            Source::Lazy(reg) => Some(reg),
            _ => None,
        };
        let mut values = SmallVec::new();
        for value in traced {
            values.push(match &value.source {
                Source::Constant(tensor) => self.plain_node(Kernel::Constant(tensor.clone()), &[]),
                &Source::Stored(number) => self.values[number],
                Source::Lazy(reg) => {
                    let domain = self.fuser.domain_of[reg.index()];
                    if self.fates[reg.index()].value.is_none() {
                        let all = traced.iter().filter_map(lazy);
                        let alike = all.filter(|reg| self.fuser.domain_of[reg.index()] == domain);
                        self.store(&Vec::from_iter(alike), domain, after);
                    }
                    let stored = self.fates[reg.index()].value.expect("it has just been stored");
                    self.reshaped(stored, domain, &value.shape)
                }
            });
        }
        values
    }

    /// A value of the graph that has the shape of `domain`, as one of `shape`.
    fn reshaped(&mut self, value: usize, domain: usize, shape: &Shape) -> usize {
        match self.fuser.domains[domain] == *shape {
            true => value,
            false => self.plain_node(Kernel::Reshape(shape.clone()), &[value]),
        }
    }

    /// Emits one map that stores `targets`, which lie in `domain`.
    fn store(&mut self, targets: &[Reg], domain: usize, after: usize) {
        let mut cone = self.cone(targets, domain, after, 0);
        if cone.members.is_empty() {
            return;
        }
        cone.kept.extend(targets.iter().filter(|reg| self.fates[reg.index()].value.is_none()));
        cone.kept.sort_by_key(|reg| reg.0);
        cone.kept.dedup();
        self.mark_done(&cone);
        let shape = self.fuser.domains[domain].clone();
        let outputs = Vec::from_iter(cone.kept.iter().map(|&reg| cone.place_of(reg)));
        for &output in &outputs {
            self.written = self.written.saturating_add(bytes(cone.program.elem(output), &shape));
        }
        let kernel = Kernel::Map { program: cone.program.returning(&outputs), shape };
        let first = self.node(kernel, &cone.values, outputs.len(), Origin::MAX);
        for (reg, value) in cone.kept.iter().zip(first..) {
            self.fates[reg.index()].value = Some(value);
        }
    }

    /// Emits `call` as a reduction that computes its own terms, if it is one and that pays. Gives
    /// its result.
    fn fused_reduction(&mut self, call: &Call) -> Option<usize> {
        let (reduce, op, terms) = lazy_terms(call)?;
        let (domain, shape) = (self.fuser.domain_of[terms.index()], &call.operands[1].shape);
        if self.fuser.domains[domain] != squeezed(shape) {
            return None;
        }
        // The initial value may be lazy too, and comes first because it may share work.
        let mut operands = self.tensors(&call.operands[..1], call.after);
        self.fates[terms.index()].uses -= 1;
        let cone = self.cone(&[terms], domain, call.after, 1);
        let is_stored = self.fates[terms.index()].value.is_some();
        if is_stored || !cone.kept.is_empty() || cone.values.is_empty() || cone.repeats_work {
            return None;
        }
        if cone.values.len() > 1 && !reduce.reads_in_place(shape, op, call.operands[0].elem) {
            return None;
        }
        self.mark_done(&cone);
        operands.extend(cone.values.iter().map(|&value| self.reshaped(value, domain, shape)));
        let (terms, mut program) = (cone.place_of(terms), cone.program);
        let axes = Vec::from_iter((0..shape.len()).filter(|&axis| shape[axis] != 1));
        for inst in &mut program.insts {
            if let Step::Index(axis) = &mut inst.step {
                *axis = axes[*axis];
            }
        }
        let step = step_of(reduce, &call.operands[1..], &call.operands[..1]);
        // The accumulator is read as the step reads it, so that the kernel recognizes a fold.
        let read = step.insts.iter().find(|inst| inst.step == Step::Input(0));
        let sum = program.input(0, read.map_or(call.operands[0].elem, |inst| inst.elem));
        let next = program.inline(&step, &[sum, terms], Some(call.origin));
        let combine = Combine::Program(program.returning(&next));
        let reduce = Reduce { axes: reduce.axes.clone(), combine };
        Some(self.node(Kernel::Reduce { reduce, count: 1 }, &operands, 1, call.origin))
    }

    /// The cone of `targets` and of the checks in `domain` that are due. Its inputs are numbered
    /// from `first_input`.
    fn cone(&self, targets: &[Reg], domain: usize, after: usize, first_input: usize) -> Cone {
        let Fuser { program: all, domain_of, is_broadcast, .. } = self.fuser;
        let mut is_member = vec![false; after];
        targets.iter().for_each(|reg| is_member[reg.index()] = true);
        // The uses that this kernel is the first to do.
        let mut inner_uses = vec![0; after];
        for (at, inst) in all.insts[..after].iter().enumerate().rev() {
            let fate = &self.fates[at];
            is_member[at] |= is_check(inst) && domain_of[at] == domain && !fate.is_done;
            if is_member[at] && fate.value.is_none() {
                for arg in &inst.args {
                    is_member[arg.index()] = true;
                    inner_uses[arg.index()] += u32::from(!fate.is_done);
                }
            }
        }
        let mut cone = Cone {
            program: Program::default(),
            values: Vec::new(),
            members: Vec::new(),
            kept: Vec::new(),
            repeats_work: false,
        };
        // For each instruction of the cone: what it costs from the tensors, whether it varies, and
        // whether it depends on a tensor that is no broadcast.
        let mut facts: Vec<(u32, bool, bool)> = Vec::new();
        for at in (0..after).filter(|&at| is_member[at]) {
            let (inst, fate, reg) = (&all.insts[at], &self.fates[at], Reg(at as u32));
            let read = match (fate.value, inst.step) {
                (Some(value), _) => Some((value, true)),
                (_, Step::Input(stored)) => Some((self.values[stored], !is_broadcast[stored])),
                _ => None,
            };
            if let Some((value, is_full)) = read {
                cone.program.input(first_input + cone.values.len(), inst.elem);
                cone.values.push(value);
                facts.push((is_full.into(), true, is_full));
            } else {
                let args: SmallVec<[Reg; 3]> =
                    inst.args.iter().map(|&arg| cone.place_of(arg)).collect();
                let own = (cost(inst), matches!(inst.step, Step::Index(_)), false);
                let (mut total, varies, is_full) = args.iter().fold(own, |own, arg| {
                    let (cost, varies, is_full) = facts[arg.index()];
                    (own.0.saturating_add(cost), own.1 | varies, own.2 | is_full)
                });
                if fate.is_wanted || fate.uses > inner_uses[at] && total > CHEAP {
                    cone.kept.push(reg);
                    total = 1;
                }
                cone.repeats_work |= varies && !is_full && !args.is_empty();
                cone.program.insts.push(Inst { args, ..*inst });
                facts.push((total, varies, is_full));
            }
            cone.members.push(reg);
        }
        cone
    }

    fn mark_done(&mut self, cone: &Cone) {
        for reg in &cone.members {
            if !std::mem::replace(&mut self.fates[reg.index()].is_done, true) {
                let args = &self.fuser.program.insts[reg.index()].args;
                args.iter().for_each(|arg| self.fates[arg.index()].uses -= 1);
            }
        }
    }
}

impl Cone {
    fn place_of(&self, reg: Reg) -> Reg {
        let found = self.members.binary_search_by_key(&reg.0, |member| member.0);
        Reg(found.expect("a cone has the arguments of its instructions") as u32)
    }
}
