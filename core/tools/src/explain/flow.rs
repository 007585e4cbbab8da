//! Says what an op computes, and where its values come from and go to, in any dialect.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_dialects::registry;
use ulpwise_ir::{Module, OpId, ValueId};
use ulpwise_kernel::Step;
use ulpwise_num::Scalar;
use ulpwise_op::{Action, Control, Env};

pub struct Flow<'a> {
    pub env: Env<'a>,
    users: FxHashMap<ValueId, Vec<OpId>>,
    calls: FxHashMap<OpId, Vec<OpId>>,
}

impl Flow<'_> {
    pub fn with<T>(module: &Module, work: impl FnOnce(&Flow) -> T) -> T {
        Env::checking(module, registry(), |env| {
            let mut flow = Flow { env, users: FxHashMap::default(), calls: FxHashMap::default() };
            for op in module.all_ops() {
                for &value in &module[op].operands {
                    flow.users.entry(value).or_default().push(op);
                }
                if let Some(callee) = flow.callee(op) {
                    flow.calls.entry(callee).or_default().push(op);
                }
            }
            work(&flow)
        })
    }

    pub fn action(&self, op: OpId) -> Option<Action> {
        Some(self.env.view(op)?.semantics().ok()?.action)
    }

    pub fn users(&self, value: ValueId) -> &[OpId] {
        self.users.get(&value).map_or(&[], Vec::as_slice)
    }

    pub fn callee(&self, op: OpId) -> Option<OpId> {
        match self.action(op)? {
            Action::Control(Control::Call(callee)) => Some(callee),
            _ => None,
        }
    }

    pub fn calls(&self, function: OpId) -> &[OpId] {
        self.calls.get(&function).map_or(&[], Vec::as_slice)
    }

    /// Whether `op` is elementwise and applies an operation that passes `test`.
    pub fn applies(&self, op: OpId, test: impl Fn(Scalar) -> bool) -> bool {
        let Some(Action::Map(program)) = self.action(op) else { return false };
        program.insts.iter().any(|inst| matches!(inst.step, Step::Apply { op, .. } if test(op)))
    }

    /// Whether a value is a constant, perhaps broadcast or converted.
    pub fn is_constant(&self, mut value: ValueId) -> bool {
        while let Some(op) = self.env.module.defining_op(value) {
            match self.env.module[op].operands[..] {
                [] => return true,
                [only] if only != value => value = only,
                _ => break,
            }
        }
        false
    }

    /// The values that `user` makes of `value`. A call hands it to its callee, and a yield or a
    /// return to the op around it or to the calls of its function.
    pub fn successors(&self, value: ValueId, user: OpId) -> Vec<ValueId> {
        let module = self.env.module;
        let positions =
            || (0..module[user].operands.len()).filter(|&at| module[user].operands[at] == value);
        let same_in = |values: &[ValueId]| {
            Vec::from_iter(positions().filter_map(|at| values.get(at).copied()))
        };
        match (self.action(user), module.parent_op(user)) {
            (Some(Action::Control(Control::Call(callee))), _) => {
                same_in(&Vec::from_iter(module.defined_by(callee)))
            }
            (Some(Action::Control(Control::Yield)), Some(parent)) => {
                let receivers = self.calls(parent).iter().chain([&parent]);
                receivers.flat_map(|&op| same_in(&module[op].results)).collect()
            }
            _ => module.defined_by(user).collect(),
        }
    }

    /// The ops that the results of `op` reach within `depth` steps, the nearest first.
    pub fn downstream(&self, op: OpId, depth: usize) -> Vec<OpId> {
        let (mut values, mut seen) = (self.env.module[op].results.to_vec(), FxHashSet::default());
        let mut reached = Vec::new();
        for _ in 0..depth {
            for value in std::mem::take(&mut values) {
                for &user in self.users(value).iter().filter(|&&user| seen.insert(user)) {
                    reached.push(user);
                    values.extend(self.successors(value, user));
                }
            }
        }
        reached
    }

    /// The ops that `op` takes its operands from, within `depth` steps.
    pub fn upstream(&self, op: OpId, depth: usize) -> Vec<OpId> {
        let (module, mut seen) = (self.env.module, FxHashSet::default());
        let mut latest = vec![op];
        for _ in 0..depth {
            let operands = latest.iter().flat_map(|&op| &module[op].operands);
            let sources = operands.filter_map(|&value| module.defining_op(value));
            latest = sources.filter(|&source| seen.insert(source)).collect();
        }
        seen.into_iter().collect()
    }
}
