//! Runs one program on many inputs, for the tools that search.

use std::sync::Arc;

use ulpwise_diag::{Diagnostic, Result};
use ulpwise_eval as eval;
use ulpwise_ir::ValueId;
use ulpwise_op::Watched;
use ulpwise_tensor::Tensor;

use super::{Evaluation, Pace, Program, Settings};

/// What starting a run and looking at its outcome cost, in steps.
const OVERHEAD: u64 = 256;

/// Watching inside regions turns kernels into loops, so it gets only this many steps.
const NESTED_STEPS: u64 = 1 << 23;

pub struct Runner {
    pub program: Program,
    pub settings: Settings,
    pub seed: u64,
    /// It keeps the compiled code from run to run.
    evaluation: Option<Evaluation>,
    /// The cost of all runs so far, in steps.
    pub spent: u64,
    /// The notes of the last run.
    pub notes: Vec<Diagnostic>,
    keeps_prints: bool,
}

/// All that can be seen of a run that ended well.
pub struct Outcome {
    pub results: Vec<Tensor>,
    /// For each argument that is a memref and was not freed, what it holds at the end.
    pub buffers: Vec<Option<Tensor>>,
    pub printed: String,
    /// The numbers behind `printed`, if the runner is [`Runner::keeping_prints`].
    pub printed_values: Vec<Tensor>,
}

impl Runner {
    pub fn new(program: Program, seed: u64, settings: Settings) -> Self {
        Self {
            program,
            settings,
            seed,
            evaluation: None,
            spent: 0,
            notes: Vec::new(),
            keeps_prints: false,
        }
    }

    pub fn keeping_prints(self) -> Self {
        Self { keeps_prints: true, ..self }
    }

    /// Takes as many `arguments` as the program has, each as the kind that its signature says.
    pub fn fitted(&self, arguments: &[Tensor]) -> Vec<Tensor> {
        let typed = arguments.iter().zip(&self.program.arguments);
        typed
            .map(|(value, ty)| value.clone().reinterpret(ty.elem().unwrap_or(value.elem())))
            .collect()
    }

    pub async fn run(&mut self, arguments: &[Tensor], pace: &Pace) -> Result<Outcome> {
        let arguments = self.fitted(arguments);
        let mut cost = OVERHEAD + elements(&arguments);
        let evaluation = match &mut self.evaluation {
            Some(evaluation) => {
                let restarted = evaluation.machine.restart(arguments, self.settings.context());
                restarted.map_err(|error| self.program.origin.locate(error))?;
                evaluation
            }
            none => none.insert(self.program.start(arguments, self.seed, self.settings)?),
        };
        evaluation.machine.fill_elided_by_type();
        if self.keeps_prints {
            evaluation.machine.keep_prints();
        }
        let (mut printed, mut paid) = (String::new(), 0);
        self.notes.clear();
        loop {
            let step = evaluation.resume(&mut printed, &mut self.notes);
            // The op that passes the limit is charged for, but never run.
            let steps = evaluation.machine.steps().min(self.settings.limits.steps);
            cost = cost.saturating_add(steps - std::mem::replace(&mut paid, steps));
            if let Ok(Some(results)) = &step {
                cost = cost.saturating_add(elements(results));
            }
            self.spent = self.spent.saturating_add(cost);
            pace.spend(std::mem::take(&mut cost)).await;
            if let Some(results) = step? {
                let (buffers, printed_values) =
                    (evaluation.machine.buffers(), evaluation.machine.take_prints());
                return Ok(Outcome { results, buffers, printed, printed_values });
            }
        }
    }

    /// The contents of `values` in a run on `arguments`, and the error that ended it, if one did.
    pub async fn watch(
        &self,
        values: &[ValueId],
        arguments: &[Tensor],
        settings: Settings,
        pace: &Pace,
    ) -> (Watched, Option<Diagnostic>) {
        let module = Arc::new(eval::watching(&self.program.module, values));
        let mut runner = Self::new(Program { module, ..self.program.clone() }, self.seed, settings);
        let error = runner.run(arguments, pace).await.err();
        (runner.evaluation.map(|mut run| run.machine.take_watched()).unwrap_or_default(), error)
    }

    /// Watches every value that is a number or a tensor: in regions and callees too, if that is
    /// quick enough.
    pub async fn watch_all(&self, arguments: &[Tensor], pace: &Pace) -> Watched {
        let Program { module, entry, .. } = &self.program;
        let holds_numbers =
            |&value: &ValueId| !module.ty(value).is_memref() && module.ty(value).elem().is_some();
        let mut values: Vec<_> =
            module.all_ops().flat_map(|op| module.defined_by(op)).filter(holds_numbers).collect();
        let mut brief = self.settings;
        brief.limits.steps = brief.limits.steps.min(NESTED_STEPS);
        let (watched, error) = self.watch(&values, arguments, brief, pace).await;
        if error.is_none_or(|error| error.kind == ulpwise_diag::Kind::Invalid) {
            return watched;
        }
        values.retain(|&value| {
            module.defining_op(value).and_then(|op| module.parent_op(op)) == Some(*entry)
        });
        self.watch(&values, arguments, self.settings, pace).await.0
    }
}

fn elements(tensors: &[Tensor]) -> u64 {
    tensors.iter().map(Tensor::count).fold(0, u64::saturating_add).min(u64::MAX / 2)
}
