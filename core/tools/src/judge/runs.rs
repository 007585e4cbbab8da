//! Runs one program on one set of inputs under any number of policies.

use rustc_hash::FxHashMap;
use ulpwise_diag::{Result, Span};
use ulpwise_eval::Shown;
use ulpwise_ir::OpId;
use ulpwise_kernel::Context;
use ulpwise_op::Watched;
use ulpwise_shadow::{Hazards, Observer, Policy, Record};
use ulpwise_tensor::{Origin, Tensor};

use crate::job::{Evaluation, Pace, Program, RunOutcome, Settings};

pub struct Runs {
    pub program: Program,
    pub arguments: Vec<Tensor>,
    pub seed: u64,
    pub settings: Settings,
    pub pace: Pace,
}

/// The outcome of one shadow run.
pub struct Shadow {
    /// The values that the program printed or checked, and then its results, with shadow values.
    pub outputs: Vec<Shown>,
    /// How many of the outputs are results.
    pub results: usize,
    /// If the program prints and returns nothing, the positions of the memref arguments that are
    /// used as its results instead.
    pub arguments: Vec<usize>,
    pub records: FxHashMap<Origin, Record>,
    pub hazards: Hazards,
    /// The values that the module was set to record: see [`ulpwise_eval::watching`].
    pub watched: Watched,
}

impl Runs {
    pub fn context(&self) -> Context {
        self.settings.context()
    }

    /// One run under `policy`, with all that it gives. See [`Runner`](crate::job::Runner) for
    /// `shares_elided`.
    pub(super) async fn outcome(&self, policy: Policy, shares_elided: bool) -> Result<RunOutcome> {
        let mut evaluation = self.start(policy, false)?;
        evaluation.machine.keep_prints();
        if shares_elided {
            evaluation.machine.share_elided_constants();
        }
        let results = self.finish(&mut evaluation).await?;
        let (buffers, printed_values) =
            (evaluation.machine.buffers(), evaluation.machine.take_prints());
        Ok(RunOutcome { results, buffers, printed: String::new(), printed_values })
    }

    fn start(&self, policy: Policy, records: bool) -> Result<Evaluation> {
        let mut context = self.context();
        Observer::new(policy, records).attach(&mut context);
        self.program.start_in(context, self.arguments.clone(), self.seed)
    }

    async fn finish(&self, evaluation: &mut Evaluation) -> Result<Vec<Tensor>> {
        loop {
            let before = evaluation.machine.steps();
            let outcome = evaluation.resume(&mut String::new(), &mut Vec::new())?;
            self.pace.pause(evaluation.machine.steps() - before).await;
            if let Some(results) = outcome {
                return Ok(results);
            }
        }
    }

    pub async fn shadow(&self, policy: Policy, records: bool) -> Result<Shadow> {
        let mut evaluation = self.start(policy, records)?;
        let mut results = self.finish(&mut evaluation).await?;
        let (mut outputs, observer) = evaluation.machine.take_observations();
        let mut arguments = Vec::new();
        if outputs.is_empty() && results.is_empty() {
            let buffers = evaluation.machine.buffers().into_iter().enumerate();
            (arguments, results) =
                buffers.filter_map(|(number, buffer)| Some((number, buffer?))).unzip();
        }
        let exit = self
            .program
            .module
            .children(self.program.entry)
            .next_back()
            .unwrap_or(self.program.entry);
        let count = results.len();
        outputs.extend(results.into_iter().map(|value| Shown { op: exit, value }));
        Ok(Shadow {
            outputs,
            results: count,
            watched: evaluation.machine.take_watched(),
            arguments,
            hazards: observer.as_ref().map(|observer| observer.hazards).unwrap_or_default(),
            records: observer.and_then(|observer| observer.records).unwrap_or_default(),
        })
    }

    /// The op's name, and its place in the user's text.
    pub fn name_and_span(&self, op: OpId) -> (String, Span) {
        let op = &self.program.module[op];
        (op.name.to_string(), self.program.origin.place(op.span))
    }
}

impl Shadow {
    /// The positions of the outputs that hold integers. Only results do.
    pub fn integer_results(&self) -> impl Iterator<Item = usize> {
        (0..self.outputs.len()).filter(|&at| self.outputs[at].value.elem().is_any_int())
    }

    /// The output at position `output` in another run, if that has it.
    pub fn counterpart<'a>(&self, output: usize, other: &'a Self) -> Option<&'a Tensor> {
        let from_end = self.outputs.len() - output;
        let at = if from_end <= self.results {
            other.outputs.len().checked_sub(from_end)?
        } else {
            output
        };
        let shape = self.outputs[output].value.shape();
        other.outputs.get(at).map(|shown| &shown.value).filter(|value| value.shape() == shape)
    }

    /// The ops that computed with floats, in the order in which they first ran.
    pub fn ops(&self, runs: &Runs) -> Vec<(OpId, &Record)> {
        let ops = self.records.iter().filter_map(|(&origin, record)| {
            Some((runs.program.module.op_at_origin(origin)?, record))
        });
        let mut ops: Vec<_> =
            ops.filter(|(_, record)| record.results > 0.0 || !record.events.is_empty()).collect();
        ops.sort_by_key(|(_, record)| record.rank);
        ops
    }
}
