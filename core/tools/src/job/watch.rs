//! Records what the values of a program hold in one run.

use std::sync::Arc;

use ulpwise_diag::{Kind, Result};
use ulpwise_eval::{self as eval, Shown};
use ulpwise_ir::{Module, OpId, ValueId};
use ulpwise_op::Watched;
use ulpwise_tensor::Tensor;

use super::{Pace, Program, RunOutcome, Runner};

/// What a watched run saw, up to its end or to the error that stopped it.
pub struct Recording {
    pub values: Watched,
    /// The nested values whose recording ended before the program did.
    pub cut_short: Vec<ValueId>,
    /// What a shadow run printed or checked.
    pub shown: Vec<Shown>,
    pub outcome: Result<RunOutcome>,
}

/// The op whose region defines `value`.
pub fn owner(module: &Module, value: ValueId) -> Option<OpId> {
    module[module[module.defining_block(value)?].parent].parent
}

impl Runner {
    /// Watches `values` in a run on `arguments`.
    ///
    /// Watching a value inside a region or a callee turns kernels into loops, so such values get
    /// only `nested_steps`. If the program needs more, it runs again to its end for the values of
    /// the entry function itself.
    pub async fn watch(
        &self,
        values: &[ValueId],
        arguments: &[Tensor],
        nested_steps: u64,
        pace: &Pace,
    ) -> Recording {
        let Program { module, entry, .. } = &self.program;
        let (outer, nested): (Vec<_>, Vec<_>) =
            values.iter().partition(|&&value| owner(module, value) == Some(*entry));
        if nested.is_empty() {
            return self.record(values, arguments, u64::MAX, pace).await;
        }
        let mut brief = self.record(values, arguments, nested_steps, pace).await;
        if !brief.outcome.as_ref().is_err_and(|error| error.kind == Kind::Limit) {
            return brief;
        }
        outer.iter().for_each(|value| _ = brief.values.remove(value));
        let mut whole = self.record(&outer, arguments, u64::MAX, pace).await;
        whole.values.extend(brief.values);
        Recording { cut_short: nested, ..whole }
    }

    async fn record(
        &self,
        values: &[ValueId],
        arguments: &[Tensor],
        max_steps: u64,
        pace: &Pace,
    ) -> Recording {
        let written = &self.program.module;
        let (memrefs, values): (Vec<_>, Vec<_>) =
            values.iter().partition(|&&value| written.ty(value).is_memref());
        let mut module = eval::watching(written, &values);
        eval::watch_memory(&mut module, &memrefs);
        let mut runner =
            self.for_program(Program { module: Arc::new(module), ..self.program.clone() });
        runner.settings.limits.steps = runner.settings.limits.steps.min(max_steps);
        let outcome = runner.run(arguments, pace).await;
        let (values, shown) = match runner.machine() {
            Some(machine) => (machine.take_watched(), machine.take_observations().0),
            None => Default::default(),
        };
        Recording { values, cut_short: Vec::new(), shown, outcome }
    }

    /// The contents of every number and tensor, for a tool that looks for where two runs part.
    pub async fn watch_all(&self, arguments: &[Tensor], pace: &Pace) -> Watched {
        const MAX_NESTED_STEPS: u64 = 1 << 23;
        let module = &self.program.module;
        let holds_numbers =
            |&value: &ValueId| !module.ty(value).is_memref() && module.ty(value).elem().is_some();
        let values: Vec<_> =
            module.all_ops().flat_map(|op| module.defined_by(op)).filter(holds_numbers).collect();
        let mut recording = self.watch(&values, arguments, MAX_NESTED_STEPS, pace).await;
        recording.cut_short.iter().for_each(|value| _ = recording.values.remove(value));
        recording.values
    }
}
