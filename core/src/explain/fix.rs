//! Edits a program so that the blamed ops work in a wider type, and checks that this helps.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::blame::Blamed;
use super::measure::{self, Error, Measure, floats, widened};
use super::retype::{CASTS, Plan, retype};
use super::wording::{place, show_value};
use super::{Cause, Fix, Runs, Shadow};
use crate::diag::Result;
use crate::dialect::registry;
use crate::ir::{Module, OpId, Type, ValueId};
use crate::job::Program;
use crate::kernel::shadow::{Policy, Precision};
use crate::num::Elem;
use crate::op::{Action, Control, Env, Purpose, Symbols};
use crate::syntax::{self, PrintOptions};
use crate::verify::verify;

/// `None` if there is no edit of this kind that verifies and takes away most of the error.
pub async fn fix(
    runs: &Runs,
    shadow: &Shadow,
    measures: &[Measure],
    blamed: &[Blamed],
) -> Result<Option<Fix>> {
    let Some(plan) = plan(&runs.program.module, shadow, blamed) else { return Ok(None) };
    let (wide, mut module) = (plan.wide.clone(), Module::clone(&runs.program.module));
    retype(&mut module, plan);
    if !verify(&module).is_empty() {
        return Ok(None);
    }
    let ir = syntax::print(
        &module,
        registry(),
        &PrintOptions { era: runs.program.era, ..PrintOptions::default() },
    );
    let program = Program { module: Rc::new(module), ..runs.program.clone() };
    let edited =
        Runs { program, arguments: runs.arguments.clone(), pace: runs.pace.clone(), ..*runs };
    let Ok(run) =
        edited.shadow(Policy { default: Precision::Real, ..Policy::default() }, false).await
    else {
        return Ok(None);
    };
    let (scale, mut before, mut after) = (blamed[0].scale, Error::default(), Error::default());
    let (worst, mut message) =
        (measure::worst(measures, scale).map(|measure| measure.output), String::new());
    for measure in measures {
        let Some(output) = measure.counterpart(shadow, &run) else { return Ok(None) };
        let (values, position) =
            (widened(&mut runs.context(), output)?, measure.of(scale).position);
        (before, after) = (
            before.merged(measure.of(scale)),
            after.merged(measure.error(floats(&values), scale, |_| {})),
        );
        if worst == Some(measure.output) {
            let [old, new] =
                [&measure.real, &values].map(|values| show_value(floats(values)[position]));
            let at = place(&measure.element_at(position));
            message =
                format!("with the blamed ops in {wide}, {at}the output is {new} instead of {old}");
        }
    }
    Ok(after.restores(before).then_some(Fix { ir, message }))
}

fn plan(module: &Module, shadow: &Shadow, blamed: &[Blamed]) -> Option<Plan> {
    let first = &module[blamed.iter().find(|blamed| blamed.cause != Cause::Invalid)?.op];
    let narrow = module.ty(*first.results.first()?).element().clone();
    let wide = match narrow.elem().filter(|elem| !elem.is_int() && !elem.is_complex())? {
        Elem::F64 => return None,
        Elem::F32 => Elem::F64,
        _ => Elem::F32,
    };
    let mut users: FxHashMap<ValueId, Vec<OpId>> = FxHashMap::default();
    for op in module.all_ops() {
        module[op].operands.iter().for_each(|&value| users.entry(value).or_default().push(op));
    }
    let symbols = Symbols::new(module);
    let env = Env { module, registry: registry(), symbols: &symbols, purpose: Purpose::Check };
    let plan = Plan {
        narrow,
        wide: Type::from(wide),
        ops: FxHashSet::default(),
        copies: FxHashMap::default(),
    };
    let mut planner = Planner { env, users, plan, pending: Vec::new() };
    for blamed in blamed {
        // A sum that only stalls is rounded back at its end. Any other value must stay wide for as
        // long as it is computed with, or the next op would lose it again.
        let is_sum = shadow.records.get(&blamed.op.tag()).is_some_and(|record| record.is_sum());
        planner.pending.push(blamed.op);
        if blamed.cause == Cause::Cancellation {
            planner.queue_sources(blamed.op);
        }
        planner.choose_pending(!is_sum || blamed.cause.is_range());
    }
    Some(planner.plan)
}

struct Planner<'a> {
    env: Env<'a>,
    users: FxHashMap<ValueId, Vec<OpId>>,
    plan: Plan,
    pending: Vec<OpId>,
}

impl Planner<'_> {
    fn action(&self, op: OpId) -> Option<Action> {
        Some(self.env.view(op)?.meaning().ok()?.action)
    }

    fn is_narrow(&self, value: ValueId) -> bool {
        *self.env.module.ty(value).element() == self.plan.narrow
    }

    /// The ops around `op` in its function, the innermost first.
    fn ancestors(&self, op: OpId) -> Vec<OpId> {
        let module = self.env.module;
        let around = std::iter::successors(module.parent_op(op), |&op| module.parent_op(op));
        around.take_while(|&op| module[op].symbol_name().is_none()).collect()
    }

    fn computes(&self, op: OpId) -> bool {
        matches!(
            self.action(op),
            Some(Action::Map(_) | Action::Compute(_) | Action::Script(_) | Action::Pending)
        ) && !self.env.module[op].name.contains("bitcast")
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

    /// With `spreads`, the ops that go on to compute with a chosen op's results are chosen too.
    fn choose_pending(&mut self, spreads: bool) {
        let module = self.env.module;
        while let Some(op) = self.pending.pop() {
            if !self.plan.ops.insert(op) {
                continue;
            }
            // A loop or a branch only carries wide values. Any other region op computes with them.
            let is_control = |op| matches!(self.action(op), Some(Action::Control(_)));
            let carries =
                |&parent: &OpId| module[parent].results.iter().any(|&value| self.is_narrow(value));
            let mut next = Vec::from_iter(
                self.ancestors(op)
                    .into_iter()
                    .filter(|parent| !is_control(*parent) || carries(parent)),
            );
            let yields =
                |child: &OpId| matches!(self.action(*child), Some(Action::Control(Control::Yield)));
            next.extend(module.children(op).filter(|child| !is_control(op) || yields(child)));
            let results = module[op].results.iter().filter(|&&value| self.is_narrow(value));
            for user in results
                .flat_map(|value| self.users.get(value).cloned())
                .flatten()
                .collect::<Vec<_>>()
            {
                match self.action(user) {
                    Some(Action::Store { target, .. }) => self.keep_wide_in_memory(user, target),
                    _ if spreads && self.computes(user) || CASTS.contains(&&*module[user].name) => {
                        next.push(user)
                    }
                    _ => {}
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

    /// Gives `memref` a wide copy around the outermost loop that only loads from it and stores to it.
    fn keep_wide_in_memory(&mut self, store: OpId, memref: ValueId) {
        let module = self.env.module;
        for around in self.ancestors(store).into_iter().rev() {
            let accesses: Vec<OpId> =
                module.walk(around).filter(|&op| module[op].operands.contains(&memref)).collect();
            let is_outside =
                module.defining_op(memref).is_none_or(|op| !self.ancestors(op).contains(&around));
            if is_outside
                && accesses.iter().all(|&op| {
                    matches!(self.action(op), Some(Action::Load { .. } | Action::Store { .. }))
                })
            {
                let copies = self.plan.copies.entry(around).or_default();
                copies.extend((!copies.contains(&(memref, true))).then_some((memref, true)));
                return self.plan.ops.extend(accesses);
            }
        }
    }
}
