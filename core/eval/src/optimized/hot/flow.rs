//! Where each instruction may go next, what it reads and writes, and where a value is live.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::nesting::loops;
use crate::optimized::code::{CompiledFunction, Instr, Other, Parallel, Pc, operation};
use crate::optimized::storage::{Place, Read, Slot};

/// A register or an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Var {
    Register(Place),
    Object(Place),
}

impl From<Slot> for Var {
    fn from(slot: Slot) -> Self {
        match slot {
            Slot::Scalar(place, _) => Self::Register(place),
            Slot::Object(place) => Self::Object(place),
        }
    }
}

#[derive(Default)]
pub struct Accesses {
    pub reads: SmallVec<[Var; 4]>,
    pub writes: SmallVec<[Var; 2]>,
}

impl Accesses {
    fn of(instr: &Instr) -> Self {
        let registers = |reads: &[Place], writes: &[Place]| Self {
            reads: reads.iter().copied().map(Var::Register).collect(),
            writes: writes.iter().copied().map(Var::Register).collect(),
        };
        match *instr {
            operation!(ref it) => registers(&it.args[..it.op.operation().0.arity()], &[it.to]),
            Instr::Select { to, args } => registers(&args, &[to]),
            Instr::PoisonIf { to, value, condition } => registers(&[value, condition], &[to]),
            Instr::FaultIf { condition, ref check } => {
                let quoted = check.quoted.iter().map(|&(place, _)| place);
                registers(&Vec::from_iter(quoted.chain([condition])), &[])
            }
            Instr::Copy { to, from } => registers(&[from], &[to]),
            Instr::Load { to, source, ref indices } => Self {
                writes: smallvec![to.into()],
                ..registers(indices, &[]).reading(Var::Object(source))
            },
            Instr::Store { value, target, ref indices } => {
                registers(indices, &[]).reading(Var::Object(target)).reading(value.into())
            }
            Instr::CheckAligned { memref, ref indices, .. } => {
                registers(indices, &[]).reading(Var::Object(memref))
            }
            Instr::BeginIteration | Instr::Jump(_) => Self::default(),
            Instr::JumpIf { selector, .. } => registers(&[selector], &[]),
            Instr::Enter { counter, lower, upper, .. } => {
                registers(&[lower, upper, counter.step], &[counter.value, counter.end])
            }
            Instr::Repeat { counter: it, .. } => {
                registers(&[it.value, it.end, it.step], &[it.value])
            }
            Instr::Other(ref other) => match &**other {
                &Other::Move(from, to) => Self::slots(&[from], [to]),
                &Other::LoopIndex { to, .. } => registers(&[], &[to]),
                Other::Run(task) => {
                    let results = task.io.results.iter().map(|result| result.0);
                    let args = task.regions.iter().flat_map(|region| region.1.iter().copied());
                    let mut accesses = Self::slots(&task.io.sources, results.chain(args));
                    accesses.reads.extend(task.captures.iter().map(|&slot| Var::from(slot)));
                    accesses
                }
                Other::Parallel(Parallel::Open(bounds)) => {
                    registers(&Vec::from_iter(bounds.iter().flat_map(|bound| bound.0)), &[])
                }
                Other::Call { args, results, .. } => Self::slots(args, results.iter().copied()),
                Other::Return(values) | Other::Reply(values) => Self::slots(values, []),
                // These read and write only what the instructions that they may skip do.
                Other::Nest(_) | Other::Stretch(_) => Self::default(),
                Other::Drop(_) | Other::Fail(_) => Self::default(),
                Other::Parallel(Parallel::Join | Parallel::Close) => Self::default(),
            },
        }
    }

    fn slots(reads: &[Read], writes: impl IntoIterator<Item = Slot>) -> Self {
        Self {
            reads: reads.iter().map(|read| read.slot.into()).collect(),
            writes: writes.into_iter().map(Var::from).collect(),
        }
    }

    fn reading(mut self, var: Var) -> Self {
        self.reads.push(var);
        self
    }
}

pub struct Flow {
    pub accesses: Vec<Accesses>,
    /// The instruction that follows if no condition holds comes last.
    pub successors: Vec<SmallVec<[Pc; 2]>>,
    pub predecessors: Vec<SmallVec<[Pc; 2]>>,
    readers: FxHashMap<Var, Vec<Pc>>,
    /// What any instruction or caller writes. The rest are constants.
    pub written: FxHashSet<Var>,
    /// What is written inside a loop.
    pub changing: FxHashSet<Var>,
}

impl Flow {
    pub fn new(function: &CompiledFunction) -> Self {
        let (mut successors, mut replies) = (Vec::<SmallVec<[Pc; 2]>>::new(), Vec::new());
        let accesses = Vec::from_iter(function.instrs.iter().map(Accesses::of));
        for (pc, instr) in (0..).zip(&function.instrs) {
            let next = match (instr, function.other(pc)) {
                (&Instr::Jump(target), _) => smallvec![target],
                (&Instr::JumpIf { target, .. } | &Instr::Enter { exit: target, .. }, _) => {
                    smallvec![target, pc + 1]
                }
                (&Instr::Repeat { body, .. }, _) => smallvec![pc + 1, body],
                (_, Some(Other::Return(_) | Other::Fail(_))) => smallvec![],
                (_, Some(Other::Reply(_))) => {
                    replies.push(pc);
                    smallvec![]
                }
                (_, Some(Other::Run(task))) => {
                    // A task's regions lie just before it, and reply to it.
                    let first = task.regions.first().map_or(pc, |region| region.0);
                    while let Some(reply) = replies.pop_if(|reply| *reply >= first) {
                        successors[reply as usize].push(pc);
                    }
                    task.regions.iter().map(|region| region.0).chain([pc + 1]).collect()
                }
                _ => smallvec![pc + 1],
            };
            successors.push(next);
        }
        let mut predecessors = vec![SmallVec::new(); successors.len()];
        let mut readers = FxHashMap::<_, Vec<_>>::default();
        let mut written = FxHashSet::from_iter(function.params.iter().map(|&slot| slot.into()));
        for (pc, (next, accesses)) in (0..).zip(successors.iter_mut().zip(&accesses)) {
            // Code that is never reached may run off the end.
            next.retain(|next| (*next as usize) < predecessors.len());
            next.iter().for_each(|&next| predecessors[next as usize].push(pc));
            accesses.reads.iter().for_each(|&var| readers.entry(var).or_default().push(pc));
            written.extend(&accesses.writes);
        }
        let changing = FxHashSet::default();
        let mut flow = Self { accesses, successors, predecessors, readers, written, changing };
        for pcs in loops(&flow, &Vec::from_iter(0..function.instrs.len() as Pc)) {
            flow.changing.extend(pcs.iter().flat_map(|&pc| &flow.accesses[pc as usize].writes));
        }
        flow
    }

    /// The instructions before which the value in `var` may still be needed.
    pub fn live_range(&self, var: Var) -> FxHashSet<Pc> {
        let mut pending = self.readers.get(&var).cloned().unwrap_or_default();
        let mut live = FxHashSet::from_iter(pending.iter().copied());
        while let Some(pc) = pending.pop() {
            for &before in &self.predecessors[pc as usize] {
                if !self.accesses[before as usize].writes.contains(&var) && live.insert(before) {
                    pending.push(before);
                }
            }
        }
        live
    }
}
