//! Chooses the ops that must be widened along with the blamed ones.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_dialects::registry;
use ulpwise_ir::{Op, OpId, ValueId};
use ulpwise_op::{Action, Control, Env, Purpose, Symbols, Traits};
use ulpwise_syntax::OpSyntax;

use super::blame::Blamed;
use super::retype::{CASTS, Plan};
use super::{Cause, Shadow};
use crate::job::Program;

/// Adds to `plan` the blamed ops and those that must be widened with them. With `is_thorough`, wide
/// values are also followed through calls, tensors and loops.
pub fn choose(
    program: &Program,
    shadow: &Shadow,
    blamed: &[Blamed],
    plan: Plan,
    is_thorough: bool,
) -> Plan {
    let module = &*program.module;
    let mut users: FxHashMap<ValueId, Vec<OpId>> = FxHashMap::default();
    for op in module.all_ops() {
        module[op].operands.iter().for_each(|&value| users.entry(value).or_default().push(op));
    }
    let symbols = Symbols::new(module);
    let env = Env { module, registry: registry(), symbols: &symbols, purpose: Purpose::Check };
    let mut planner =
        Planner { env, entry: program.entry, is_thorough, users, plan, pending: Vec::new() };
    for blamed in blamed.iter().filter(|blamed| blamed.is_remediable()) {
        // A sum that only loses small addends can be rounded back to the narrow type at its end.
        // Any other value must stay wide in the ops that use it, or they would lose it again.
        let is_sum = shadow.records.get(&blamed.op.origin()).is_some_and(|record| record.is_sum());
        planner.pending.push(blamed.op);
        if blamed.cause == Cause::Cancellation {
            planner.queue_sources(blamed.op);
        }
        planner.choose_pending(is_thorough || !is_sum || blamed.cause.is_range());
    }
    planner.plan
}

struct Planner<'a> {
    env: Env<'a>,
    entry: OpId,
    is_thorough: bool,
    users: FxHashMap<ValueId, Vec<OpId>>,
    plan: Plan,
    pending: Vec<OpId>,
}

impl Planner<'_> {
    fn action(&self, op: OpId) -> Option<Action> {
        Some(self.env.view(op)?.semantics().ok()?.action)
    }

    fn traits(&self, op: OpId) -> Traits {
        self.env.registry.def_of(&self.env.module[op]).map(|def| def.traits).unwrap_or_default()
    }

    fn is_narrow(&self, value: ValueId) -> bool {
        *self.env.module.ty(value).element() == self.plan.narrow
    }

    /// The ops around `op` in its function, the innermost first.
    fn ancestors(&self, op: OpId) -> Vec<OpId> {
        let module = self.env.module;
        let around = module.enclosing(op).skip(1);
        let is_inner = |op: &Op| op.symbol_name().is_none() && *op.name != *OpSyntax::MODULE;
        around.take_while(|&op| is_inner(&module[op])).collect()
    }

    fn computes(&self, op: OpId) -> bool {
        matches!(
            self.action(op),
            Some(Action::Map(_) | Action::Graph(_) | Action::Coroutine(_) | Action::Pending)
        ) && !self.traits(op).is_bitcast
    }

    /// The narrow memref that `op` reads or writes some elements of.
    fn accessed(&self, op: OpId) -> Option<ValueId> {
        let module = self.env.module;
        let is_access = self.traits(op).accesses_elements
            || matches!(self.action(op), Some(Action::Load { .. } | Action::Store { .. }));
        let mut operands = module[op].operands.iter().copied().filter(|_| is_access);
        operands.find(|&value| module.ty(value).is_memref() && self.is_narrow(value))
    }

    fn callee(&self, op: OpId) -> Option<OpId> {
        match self.action(op)? {
            Action::Control(Control::Call(callee)) => Some(callee),
            _ => None,
        }
    }

    /// If `user` only passes a value on, as a yield or a call does, the op that must be widened for
    /// it to pass a wide one: the yield's parent, the callee or `user` itself.
    fn carrier(&self, user: OpId) -> Option<OpId> {
        let carrier = match self.action(user)? {
            Action::Control(Control::Yield) => self.env.module.parent_op(user)?,
            Action::Control(Control::Call(callee)) => callee,
            Action::Control(_) | Action::Load { .. } => user,
            _ => return None,
        };
        let is_declaration = self.env.module[carrier].symbol_name().is_some()
            && self.env.module.children(carrier).next().is_none();
        (carrier != self.entry && !is_declaration).then_some(carrier)
    }

    /// Widens what all the branches of a region pass to its blocks, and gives those values.
    fn widen_branches(&mut self, branch: OpId) -> Vec<ValueId> {
        let module = self.env.module;
        let siblings = module.parent_op(branch).into_iter().flat_map(|op| module.children(op));
        let mut arguments = Vec::new();
        for op in siblings.filter(|&op| !module[op].successors.is_empty()) {
            self.plan.ops.insert(op);
            let blocks = module[op].successors.iter().filter(|&&to| self.plan.blocks.insert(to));
            arguments.extend(blocks.flat_map(|&block| module[block].args.iter().copied()));
        }
        arguments
    }

    /// Queues all the narrow arithmetic that leads to `op`.
    fn queue_sources(&mut self, op: OpId) {
        let (module, mut seen, mut stack) = (self.env.module, FxHashSet::default(), vec![op]);
        while let Some(op) = stack.pop() {
            let operands = module[op].operands.iter().filter(|&&value| self.is_narrow(value));
            let sources = operands.filter_map(|&value| module.defining_op(value));
            stack.extend(sources.filter(|&source| self.computes(source) && seen.insert(source)));
        }
        self.pending.extend(seen);
    }

    /// Adds the pending ops to the plan, with those that must change along with them. With
    /// `spreads`, that includes the ops that compute with their results.
    fn choose_pending(&mut self, spreads: bool) {
        let module = self.env.module;
        while let Some(op) = self.pending.pop() {
            if !self.plan.ops.insert(op) {
                continue;
            }
            // A loop or a branch is widened only if it carries narrow values, and then only its
            // yields change. Any other op with a region is widened together with its whole body.
            let is_control = |op| matches!(self.action(op), Some(Action::Control(_)));
            let is_function = module[op].symbol_name().is_some();
            let carries =
                |&parent: &OpId| module[parent].results.iter().any(|&value| self.is_narrow(value));
            let mut next = Vec::from_iter(
                self.ancestors(op)
                    .into_iter()
                    .filter(|parent| !is_control(*parent) || carries(parent)),
            );
            let yields =
                |child: &OpId| matches!(self.action(*child), Some(Action::Control(Control::Yield)));
            next.extend(
                module
                    .children(op)
                    .filter(|child| !(is_function || is_control(op)) || yields(child)),
            );
            let mut values = module[op].results.to_vec();
            if self.is_thorough {
                let blocks = module[op].regions.iter().filter_map(|&at| module.entry_block(at));
                values.extend(blocks.flat_map(|block| module[block].args.iter().copied()));
            }
            if is_function {
                next.extend(module.all_ops().filter(|&call| self.callee(call) == Some(op)));
            }
            self.keep_wide_in_memory(op);
            while let Some(value) = values.pop() {
                let users = self.users.get(&value).filter(|_| self.is_narrow(value)).cloned();
                for user in users.into_iter().flatten() {
                    if self.accessed(user).is_some() {
                        self.keep_wide_in_memory(user);
                    } else if !module[user].successors.is_empty() {
                        values.extend(self.widen_branches(user));
                    } else if spreads && self.computes(user) || CASTS.contains(&&*module[user].name)
                    {
                        next.push(user);
                    } else if self.is_thorough {
                        next.extend(self.carrier(user));
                    }
                }
            }
            if !module[op].regions.is_empty() {
                let memrefs = module[op]
                    .operands
                    .iter()
                    .filter(|&&value| module.ty(value).is_memref() && self.is_narrow(value));
                let memrefs: Vec<_> = memrefs
                    .map(|&value| (value, module[op].operands.last() == Some(&value)))
                    .collect();
                self.plan.copies.entry(op).or_default().extend(memrefs);
            }
            self.pending.extend(next);
        }
    }

    /// Gives the memref that `store` accesses, if any, a wide copy around the outermost loop that
    /// only loads from it and stores to it.
    fn keep_wide_in_memory(&mut self, store: OpId) {
        let Some(memref) = self.accessed(store) else { return };
        let module = self.env.module;
        for around in self.ancestors(store).into_iter().rev() {
            let accesses: Vec<OpId> =
                module.walk(around).filter(|&op| module[op].operands.contains(&memref)).collect();
            let is_outside =
                module.defining_op(memref).is_none_or(|op| !self.ancestors(op).contains(&around));
            if is_outside && accesses.iter().all(|&op| self.accessed(op).is_some()) {
                let copies = self.plan.copies.entry(around).or_default();
                copies.extend((!copies.contains(&(memref, true))).then_some((memref, true)));
                return self.plan.ops.extend(accesses);
            }
        }
    }
}
