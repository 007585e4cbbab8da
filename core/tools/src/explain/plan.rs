//! Chooses the ops that must be widened along with the blamed ones.

use rustc_hash::FxHashSet;
use ulpwise_ir::{Op, OpId, ValueId};
use ulpwise_num::{Function, Scalar};
use ulpwise_op::{Action, Control, Env, Traits};
use ulpwise_syntax::OpSyntax;

use super::Cause;
use super::advice::is_log;
use super::flow::Flow;
use super::retype::{CASTS, Plan};

/// An op that is blamed.
pub struct Seed {
    pub op: OpId,
    pub cause: Cause,
    pub is_sum: bool,
}

/// How far the values of widened ops stay wide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Up to the root, the logarithm or the division that brings them back into range.
    Range,
    /// Until they are stored or returned.
    Arithmetic,
    /// Also through calls, tensors and loops.
    Everything,
}

/// Adds to `plan` the blamed ops and those that must be widened with them.
pub fn choose(flow: &Flow, entry: OpId, seeds: &[Seed], plan: Plan, reach: Reach) -> Plan {
    let (pending, followed) = Default::default();
    let mut planner = Planner { env: flow.env, flow, entry, reach, plan, pending, followed };
    for &Seed { op, cause, is_sum } in seeds {
        // A sum that only loses small addends can be rounded back to the narrow type at its end.
        // Any other value must stay wide in the ops that use it, or they would lose it again.
        planner.pending.push(op);
        if cause == Cause::Cancellation {
            planner.queue_sources(op);
        }
        planner.choose_pending(reach == Reach::Everything || !is_sum || cause.is_range());
    }
    planner.plan
}

struct Planner<'a> {
    env: Env<'a>,
    flow: &'a Flow<'a>,
    entry: OpId,
    reach: Reach,
    plan: Plan,
    pending: Vec<OpId>,
    /// The values that were wide already, and have been followed to where they are narrowed.
    followed: FxHashSet<ValueId>,
}

impl Planner<'_> {
    fn action(&self, op: OpId) -> Option<Action> {
        self.flow.action(op)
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

    /// Whether `op` undoes the growth of a square, an exponential or a sum.
    fn restores_range(&self, op: OpId) -> bool {
        let divisor = self.env.module[op].operands.last();
        let normalizes = divisor.is_some_and(|&divisor| !self.flow.is_constant(divisor));
        self.flow.applies(op, |op| match op {
            Scalar::Sqrt | Scalar::Function(Function::Rsqrt) => true,
            Scalar::Div => normalizes,
            _ => is_log(op),
        })
    }

    /// The casts at which the results of `op` that are wide already become narrow. JAX sums f16 in f32
    /// and narrows the sum, which would lose again what widening the addends has saved.
    fn narrowing_casts(&mut self, op: OpId) -> Vec<OpId> {
        let (module, mut casts) = (self.env.module, Vec::new());
        let mut values = module[op].results.to_vec();
        while let Some(value) = values.pop() {
            let is_float = module.ty(value).element().is_float();
            if !is_float || self.is_narrow(value) || !self.followed.insert(value) {
                continue;
            }
            for &user in self.flow.users(value) {
                let Op { name, results, .. } = &module[user];
                if CASTS.contains(&&**name) && self.is_narrow(results[0]) {
                    casts.push(user);
                } else if !(self.reach == Reach::Range && self.restores_range(user)) {
                    values.extend(self.flow.successors(value, user));
                }
            }
        }
        casts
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
            if self.reach == Reach::Everything || is_function {
                let blocks = module[op].regions.iter().filter_map(|&at| module.entry_block(at));
                values.extend(blocks.flat_map(|block| module[block].args.iter().copied()));
            }
            if is_function {
                next.extend(self.flow.calls(op));
            }
            self.keep_wide_in_memory(op);
            let spreads = spreads && !(self.reach == Reach::Range && self.restores_range(op));
            if spreads {
                next.extend(self.narrowing_casts(op));
            }
            while let Some(value) = values.pop() {
                let users = if self.is_narrow(value) { self.flow.users(value) } else { &[] };
                for &user in users {
                    if self.accessed(user).is_some() {
                        self.keep_wide_in_memory(user);
                    } else if !module[user].successors.is_empty() {
                        values.extend(self.widen_branches(user));
                    } else if spreads && self.computes(user) || CASTS.contains(&&*module[user].name)
                    {
                        next.push(user);
                    } else if self.reach == Reach::Everything {
                        next.extend(self.carrier(user));
                    } else if spreads && self.reach == Reach::Range {
                        // JAX puts parts of a formula in functions of their own.
                        let is_function = |&op: &OpId| module[op].symbol_name().is_some();
                        next.extend(self.carrier(user).filter(is_function));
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
