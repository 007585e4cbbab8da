//! Numbers the ops that draw random values, in an order that passes do not change.
//!
//! Each draw has a random stream of its own. Were the streams dealt out in the order of the text,
//! removing a dead draw would change all later ones. So they are dealt out in the order in which a
//! walk from the function's effects and results, back through the operands, first meets each draw.
//! The walk never meets a dead draw, does not see how independent ops are ordered, and goes through
//! a call as it would go through the inlined body.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_ir::{DrawNumbers, OpId, Owner, ValueId};

use crate::{Action, Control, Effects, Env};

/// A tree of calls can grow as a power of its depth, so the walk is bounded. The draws that it does
/// not reach get no number.
const MAX_VISITS: usize = 1 << 21;
const MAX_CALL_DEPTH: usize = 128;

/// A function, as it is reached through one chain of calls.
struct Activation {
    function: OpId,
    /// The activation that calls it, and the op that does.
    caller: Option<(usize, OpId)>,
}

/// Something to visit, in the activation with this number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Visit {
    Effects(usize),
    Op(usize, OpId),
    Value(usize, ValueId),
}

struct DrawWalk<'a> {
    env: Env<'a>,
    activations: Vec<Activation>,
    entered: FxHashMap<(usize, OpId), usize>,
    numbers: DrawNumbers,
}

impl Env<'_> {
    pub fn is_draw(self, op: OpId) -> bool {
        self.registry.def_of(&self.module[op]).is_some_and(|def| def.traits.draws)
    }

    /// Numbers the draws that the side effects and the results of the function `entry` depend on.
    pub fn number_draws(self, entry: OpId) -> DrawNumbers {
        let mut walk = DrawWalk {
            env: self,
            activations: vec![Activation { function: entry, caller: None }],
            entered: FxHashMap::default(),
            numbers: DrawNumbers::default(),
        };
        let mut pending = Vec::from_iter(walk.returns(entry).map(|op| Visit::Op(0, op)));
        pending.push(Visit::Effects(0));
        let mut seen = FxHashSet::default();
        while let Some(visit) = pending.pop()
            && seen.len() < MAX_VISITS
        {
            if seen.insert(visit) {
                let next = match visit {
                    Visit::Effects(at) => walk.effects(at),
                    Visit::Op(at, op) => walk.op(at, op),
                    Visit::Value(at, value) => walk.value(at, value),
                };
                pending.extend(next.into_iter().rev());
            }
        }
        walk.numbers
    }
}

impl<'a> DrawWalk<'a> {
    fn effects(&mut self, at: usize) -> Vec<Visit> {
        let Env { module, registry, .. } = self.env;
        let mut visits = Vec::new();
        for id in module.walk(self.activations[at].function).skip(1) {
            let op = &module[id];
            let writes =
                registry.def_of(op).is_none_or(|def| def.effects(module, op) == Effects::Write);
            if let Some(callee) = self.enter(at, id) {
                visits.push(Visit::Effects(callee));
            } else if writes || !op.successors.is_empty() {
                visits.push(Visit::Op(at, id));
            }
        }
        visits
    }

    fn op(&mut self, at: usize, op: OpId) -> Vec<Visit> {
        let module = self.env.module;
        if self.env.is_draw(op) {
            let mut path = Vec::from_iter(self.calls_to(at).map(|(_, call)| call));
            path.reverse();
            path.push(op);
            self.numbers.insert(module.draws.original_path(path), self.numbers.len() as u64);
        }
        let operands = module[op].operands.iter().map(|&value| Visit::Value(at, value));
        let terminators = self.returns(op).map(|last| Visit::Op(at, last));
        operands.chain(terminators).chain(self.op_around(at, op)).collect()
    }

    fn value(&mut self, at: usize, value: ValueId) -> Vec<Visit> {
        let module = self.env.module;
        let passed = |to: &[ValueId], at: usize, from: OpId| {
            let number = to.iter().position(|&other| other == value)?;
            Some(Visit::Value(at, *module[from].operands.get(number)?))
        };
        match module.owner(value) {
            Owner::Op(op) => match self.enter(at, op) {
                Some(callee) => {
                    let returns = self.returns(self.activations[callee].function);
                    returns.filter_map(|last| passed(&module[op].results, callee, last)).collect()
                }
                None => vec![Visit::Op(at, op)],
            },
            Owner::Block(block) => {
                let (region, Activation { function, caller }) =
                    (module[block].parent, &self.activations[at]);
                if module[region].parent != Some(*function) {
                    return Vec::from_iter(module[region].parent.map(|op| Visit::Op(at, op)));
                }
                // The arguments of other blocks come from branches, which count as effects.
                let caller = caller.filter(|_| module.entry_block(region) == Some(block));
                Vec::from_iter(caller.and_then(|(at, call)| passed(&module[block].args, at, call)))
            }
        }
    }

    /// The terminators that leave the regions of `op`.
    fn returns(&self, op: OpId) -> impl Iterator<Item = OpId> + use<'a> {
        let module = self.env.module;
        let blocks = module[op].regions.iter().flat_map(|&region| &module[region].blocks);
        let terminators = blocks.filter_map(|&block| module[block].ops.last().copied());
        terminators.filter(|&last| module[last].successors.is_empty())
    }

    /// The calls that lead to an activation, the innermost first.
    fn calls_to(&self, at: usize) -> impl Iterator<Item = (usize, OpId)> {
        std::iter::successors(self.activations[at].caller, |&(at, _)| self.activations[at].caller)
    }

    /// The loop or the branch that decides whether `op` runs, which may be in a caller.
    fn op_around(&self, at: usize, op: OpId) -> Option<Visit> {
        std::iter::once((at, op)).chain(self.calls_to(at)).find_map(|(at, op)| {
            let parent = self.env.module.parent_op(op)?;
            (parent != self.activations[at].function).then_some(Visit::Op(at, parent))
        })
    }

    /// The activation that `op` starts, if it is a call that the walk follows.
    fn enter(&mut self, at: usize, op: OpId) -> Option<usize> {
        if let Some(&known) = self.entered.get(&(at, op)) {
            return Some(known);
        }
        let view = self.env.view(op)?;
        if !view.op.attrs.iter().any(|(_, attr)| attr.as_symbol().is_some()) {
            return None;
        }
        let Action::Control(Control::Call(function)) = view.semantics().ok()?.action else {
            return None;
        };
        let open = Vec::from_iter([at].into_iter().chain(self.calls_to(at).map(|(at, _)| at)));
        let is_recursive = open.iter().any(|&at| self.activations[at].function == function);
        if is_recursive || open.len() > MAX_CALL_DEPTH {
            return None;
        }
        self.entered.insert((at, op), self.activations.len());
        self.activations.push(Activation { function, caller: Some((at, op)) });
        Some(self.activations.len() - 1)
    }
}
