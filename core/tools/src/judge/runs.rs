//! Runs one program on one set of inputs under any number of policies.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use ulpwise_diag::{Result, Span};
use ulpwise_eval::Shown;
use ulpwise_ir::{Module, OpId, Profile};
use ulpwise_kernel::{Context, Memo};
use ulpwise_num::{Elem, Float};
use ulpwise_op::Watched;
use ulpwise_shadow::{Domain, Hazards, Observer, Policy, Precision, Quantizers, Record};
use ulpwise_tensor::{Origin, Tensor, unravel};
use ulpwise_values::blame;

use super::Outlet;
use crate::job::{Evaluation, Pace, Program, Settings};

#[derive(Clone)]
pub struct Runs {
    pub program: Program,
    pub arguments: Vec<Tensor>,
    pub seed: u64,
    pub settings: Settings,
    pub pace: Pace,
    /// The bits of a shadow value, if f64 is too narrow for this program.
    pub width: Option<u32>,
    /// The contractions of the first run, which later ones mostly repeat.
    pub memo: Memo,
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
    /// Whether wide shadow values are known well enough to judge the outputs by.
    pub has_converged: bool,
    pub quantizers: Quantizers,
}

/// All that a shadow run puts out.
pub(super) struct Outputs {
    results: Vec<Tensor>,
    buffers: Vec<Option<Tensor>>,
    shown: Vec<Tensor>,
    /// What it printed, each with the count of the numbers before it.
    printed: Vec<(u64, Tensor)>,
    pub hazards: Hazards,
    pub has_converged: bool,
    /// See [`Observer::contractions`].
    pub contractions: FxHashMap<Origin, f64>,
}

impl Outputs {
    /// The values at `outlet`, if there are `count` of them.
    pub fn at(&self, outlet: Outlet, count: u64) -> Option<Tensor> {
        let output = match outlet {
            Outlet::Result(number) => self.results.get(number)?.clone(),
            Outlet::Buffer(number) => self.buffers.get(number)?.clone()?,
            Outlet::Shown(number) => self.shown.get(number)?.clone(),
            Outlet::Printed(first) => self.printed(first, count)?,
        };
        (output.count() == count).then_some(output)
    }

    /// Gathers printed numbers of one type, however they were grouped.
    fn printed(&self, first: u64, count: u64) -> Option<Tensor> {
        let start = self.printed.partition_point(|&(before, _)| before <= first).checked_sub(1)?;
        let (before, head) = &self.printed[start];
        if *before == first && head.count() == count {
            return Some(head.clone());
        }
        let (elem, mut reals, mut shadow_values) = (head.elem(), Vec::new(), Vec::new());
        let parts = self.printed[start..].iter().take_while(|(before, _)| *before < first + count);
        for (before, part) in parts {
            if part.elem() != elem || elem.is_complex() {
                return None;
            }
            let positions = first.saturating_sub(*before)..part.count().min(first + count - before);
            for index in positions.map(|position| unravel(position, part.shape())) {
                let own = u128::from(elem.to_f64(part.get(&index) as u64).to_bits());
                reals.push(part.get(&index));
                shadow_values.push(part.shadow_value().map_or(own, |it| it.get(&index)));
            }
        }
        let shape = [reals.len() as u64];
        let shadow_values = Tensor::from_bits(Elem::F64, &shape, shadow_values);
        Some(Tensor::from_bits(elem, &shape, reals).with_shadow_value(Some(shadow_values)))
    }
}

impl Runs {
    pub fn new(
        program: Program,
        arguments: Vec<Tensor>,
        seed: u64,
        settings: Settings,
        pace: Pace,
    ) -> Self {
        Self { program, arguments, seed, settings, pace, width: None, memo: Memo::default() }
    }

    /// The same runs with the arithmetic of `profile`.
    pub fn like(&self, profile: Profile) -> Self {
        let mut module = Module::clone(&self.program.module);
        module.profile = profile;
        Self {
            program: Program { module: Arc::new(module), ..self.program.clone() },
            ..self.clone()
        }
    }

    pub fn context(&self) -> Context {
        let mut context = self.settings.context();
        context.memo = Some(self.memo.clone());
        context
    }

    /// One run under `policy`. See [`Runner`](crate::job::Runner) for `shares_elided`.
    pub(super) async fn outputs(&self, policy: Policy, shares_elided: bool) -> Result<Outputs> {
        let mut evaluation = self.start(policy, false)?;
        evaluation.machine.keep_prints();
        if shares_elided {
            evaluation.machine.share_elided_constants();
        }
        let mut results = self.finish(&mut evaluation).await?;
        let (shown, observer) = evaluation.machine.take_observations();
        let mut shown = Vec::from_iter(shown.into_iter().map(|shown| shown.value));
        let (mut buffers, mut count) = (evaluation.machine.buffers(), 0);
        let numbered = evaluation.machine.take_prints().into_iter().map(|values| {
            count += values.count();
            (count - values.count(), values)
        });
        let (mut printed, observer) = (Vec::from_iter(numbered), observer.unwrap_or_default());
        let all = results.iter_mut().chain(&mut shown).chain(buffers.iter_mut().flatten());
        let has_converged =
            self.unbox(&observer, all.chain(printed.iter_mut().map(|it| &mut it.1)))?;
        let (hazards, contractions) = (observer.hazards, observer.contractions);
        Ok(Outputs { results, buffers, shown, printed, hazards, has_converged, contractions })
    }

    /// Rounds wide shadow values to f64, and says whether they have all converged.
    fn unbox<'a>(
        &self,
        observer: &Observer,
        tensors: impl Iterator<Item = &'a mut Tensor>,
    ) -> Result<bool> {
        let (mut all, cx) = (true, &mut self.context());
        for tensor in tensors {
            let unboxed = observer.unbox(cx, tensor);
            let has_converged;
            (*tensor, has_converged) = unboxed.map_err(|fault| blame("the explanation", fault))?;
            all &= has_converged;
        }
        Ok(all)
    }

    fn start(&self, mut policy: Policy, records: bool) -> Result<Evaluation> {
        // Noise and what-if choices round their shadow values, so width would be lost on them.
        let rounds = policy.noise.is_some()
            || policy.changes_sums()
            || matches!(policy.default, Precision::Format(_) | Precision::Real);
        if let (Some(width), Domain::F64, false) = (self.width, &policy.domain, rounds) {
            policy.domain = Domain::Wide(width);
        }
        let mut context = self.context();
        Observer::new(policy, records).attach(&mut context);
        let mut evaluation = self.program.start_in(context, self.arguments.clone(), self.seed)?;
        evaluation.machine.reuse_stand_ins(&self.program.stand_ins);
        Ok(evaluation)
    }

    pub(crate) async fn finish(&self, evaluation: &mut Evaluation) -> Result<Vec<Tensor>> {
        loop {
            let before = evaluation.machine.steps();
            let outcome = evaluation.resume(&mut String::new(), &mut Vec::new())?;
            self.pace.pause(evaluation.machine.steps() - before).await;
            if let Some(results) = outcome {
                self.memo.seal();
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
        let observer = observer.unwrap_or_default();
        let has_converged = self.unbox(&observer, outputs.iter_mut().map(|it| &mut it.value))?;
        let mut watched = evaluation.machine.take_watched();
        self.unbox(&observer, watched.values_mut().flatten())?;
        Ok(Shadow {
            outputs,
            results: count,
            watched,
            arguments,
            hazards: observer.hazards,
            has_converged,
            quantizers: observer.quantizers(),
            records: observer.records.unwrap_or_default(),
        })
    }

    /// The op's name, and its place in the user's text.
    pub fn name_and_span(&self, op: OpId) -> (String, Span) {
        let op = &self.program.module[op];
        (op.name.to_string(), self.program.origin.place(op.span))
    }
}

impl Shadow {
    pub fn has_f64_ops(&self) -> bool {
        self.records.values().any(|record| record.format == Some(Float::F64))
    }

    /// Where the output at this position is put out.
    pub fn outlet(&self, output: usize) -> Outlet {
        match (output + self.results).checked_sub(self.outputs.len()) {
            Some(number) if self.arguments.is_empty() => Outlet::Result(number),
            Some(number) => Outlet::Buffer(self.arguments[number]),
            None => Outlet::Shown(output),
        }
    }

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
