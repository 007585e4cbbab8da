//! Runs one program on many inputs, for the tools that search.

use ulpwise_diag::{Diagnostic, Result};
use ulpwise_eval::Machine;
use ulpwise_shadow::{Observer, Policy};
use ulpwise_tensor::Tensor;

use super::{Evaluation, Pace, Program, Settings};

/// The cost, in steps, of starting a run and examining its outcome.
const OVERHEAD: u64 = 256;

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
    /// The policy of a runner that repeats a user's own run with shadow values. Any other runner
    /// fills elided constants so that two programs get the same ones.
    shadow: Option<Policy>,
}

/// Everything observable about a run that succeeded.
pub struct RunOutcome {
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
            shadow: None,
        }
    }

    pub fn keeping_prints(self) -> Self {
        Self { keeps_prints: true, ..self }
    }

    pub fn shadowed(self, policy: Policy) -> Self {
        Self { shadow: Some(policy), ..self }
    }

    /// A runner that treats another program as this one treats its own.
    pub(super) fn for_program(&self, program: Program) -> Self {
        Self { shadow: self.shadow.clone(), ..Self::new(program, self.seed, self.settings) }
    }

    /// The machine of the last run.
    pub(super) fn machine(&mut self) -> Option<&mut Machine> {
        Some(&mut self.evaluation.as_mut()?.machine)
    }

    /// Adapts `arguments` to this program: drops any extra ones, and gives each the element type of
    /// the signature, which may differ in signedness.
    pub fn fitted(&self, arguments: &[Tensor]) -> Vec<Tensor> {
        let typed = arguments.iter().zip(&self.program.arguments);
        typed
            .map(|(value, ty)| value.clone().reinterpret(ty.elem().unwrap_or(value.elem())))
            .collect()
    }

    pub async fn run(&mut self, arguments: &[Tensor], pace: &Pace) -> Result<RunOutcome> {
        let arguments = self.fitted(arguments);
        let mut cost = OVERHEAD + elements(&arguments);
        let mut context = self.settings.context();
        if let Some(policy) = &self.shadow {
            Observer::new(policy.clone(), false).attach(&mut context);
        }
        let evaluation = match &mut self.evaluation {
            Some(evaluation) => {
                let restarted = evaluation.machine.restart(arguments, context);
                restarted.map_err(|error| self.program.origin.locate(error))?;
                evaluation
            }
            none => none.insert(self.program.start_in(context, arguments, self.seed)?),
        };
        evaluation.machine.reuse_stand_ins(&self.program.stand_ins);
        if self.shadow.is_none() {
            evaluation.machine.share_elided_constants();
        }
        if self.keeps_prints {
            evaluation.machine.keep_prints();
        }
        let (mut printed, mut paid) = (String::new(), 0);
        self.notes.clear();
        loop {
            let step = evaluation.resume(&mut printed, &mut self.notes);
            // The step count includes the op that exceeded the limit, although it never ran.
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
                return Ok(RunOutcome { results, buffers, printed, printed_values });
            }
        }
    }
}

fn elements(tensors: &[Tensor]) -> u64 {
    tensors.iter().map(Tensor::count).fold(0, u64::saturating_add).min(u64::MAX / 2)
}
