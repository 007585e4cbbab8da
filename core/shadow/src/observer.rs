//! The observer, which computes the shadow value of each scalar operation and keeps the records
//! of a run. `causes` tells how the real operation lost accuracy.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_kernel::{ElementAddress, Program, Step, shadow_elem};
use ulpwise_num::{Elem, Float, Scalar};
use ulpwise_tensor::{Origin, Shape};

use super::chains::{Chains, MAX_SUMS_IN_MEMORY, SumInMemory};
use super::domain::State;
use super::hazards::Hazards;
use super::policy::{
    Operation, Policy, Precision, RunningSum, accumulates, is_decision, shadow_steps,
};
use super::record::Record;

/// A real element, and its shadow value if it has one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pair {
    pub bits: u64,
    pub shadow_value: Option<f64>,
}

impl Pair {
    /// The bits of the shadow value as an f64. An integer has no shadow value, and gives its own
    /// bits.
    pub(super) fn wide(self, elem: Elem) -> u64 {
        match shadow_elem(elem) {
            Some(_) => self.shadow_value.unwrap_or_else(|| elem.to_f64(self.bits)).to_bits(),
            None => self.bits,
        }
    }
}

#[derive(Debug, Default)]
pub struct Observer {
    pub hazards: Hazards,
    pub policy: Policy,
    /// What each op did. `None` in a run that only needs the shadow values.
    pub records: Option<FxHashMap<Origin, Record>>,
    /// The additions whose sums were not taken in the policy's order.
    pub kept_order: FxHashSet<Origin>,
    /// For each op with a float contraction, about how much its roundings change a sum, relatively.
    pub contractions: FxHashMap<Origin, f64>,
    /// The index of the element being replayed, and its weight: how many elements this sample
    /// represents.
    pub(super) sample: Option<(Shape, f64)>,
    /// Whether the elements being replayed are independent, and so are not steps of a sum.
    pub(super) is_elementwise: bool,
    chains: FxHashMap<Origin, Chains>,
    pub(super) state: State,
    /// The element that each load read last, in a run that reorders sums.
    last_loads: FxHashMap<Origin, ElementAddress>,
    /// The sums that additions keep in memory, each followed by itself. A loop over rows that adds
    /// to every column has one for each column under way.
    sums_in_memory: FxHashMap<(Origin, ElementAddress), SumInMemory>,
}

impl Observer {
    pub fn new(policy: Policy, records: bool) -> Self {
        Self { policy, records: records.then(FxHashMap::default), ..Self::default() }
    }

    pub(super) fn record(&mut self, origin: Origin) -> Option<&mut Record> {
        let records = self.records.as_mut()?;
        let rank = records.len();
        Some(records.entry(origin).or_insert_with(|| Record { rank, ..Record::default() }))
    }

    /// Says that the op `load` is reading the element at `address`.
    pub fn note_load(&mut self, load: Origin, address: impl FnOnce() -> Option<ElementAddress>) {
        if self.policy.reorders()
            && let Some(address) = address()
        {
            self.last_loads.insert(load, address);
        }
    }

    /// The result of an addition whose sum is kept in memory, were that sum taken in the policy's
    /// order. `None` if it is no such addition.
    fn reorder_in_memory(
        &mut self,
        origin: Origin,
        values: [f64; 2],
        format: Float,
    ) -> Option<f64> {
        let RunningSum { operand, load } = self.policy.loops[&origin]?;
        let key = (origin, *self.last_loads.get(&load?)?);
        let (so_far, addend) = (values[operand], values[1 - operand]);
        if self.sums_in_memory.len() >= MAX_SUMS_IN_MEMORY
            && !self.sums_in_memory.contains_key(&key)
        {
            // A sum that is forgotten while it is under way would start afresh.
            self.kept_order.insert(origin);
            self.sums_in_memory.clear();
        }
        let sum = self.sums_in_memory.entry(key).or_default();
        Some(sum.add(so_far, addend, format, self.policy.order))
    }

    /// The result, with its shadow value, of an operation whose real result is `bits`.
    pub fn apply_scalar(
        &mut self,
        origin: Origin,
        operation: Operation,
        args: [Pair; 3],
        bits: u64,
    ) -> Pair {
        let (op, input, output) = operation;
        self.hazards.note(operation);
        self.hazards.work += u64::from(self.sample.is_none());
        if let Some(result) = self.apply_in_domain(origin, operation, args, bits) {
            return result;
        }
        if op == Scalar::Select {
            return if args[0].bits != 0 { args[1] } else { args[2] };
        }
        if shadow_elem(input).or(shadow_elem(output)).is_none() {
            if matches!(op, Scalar::Min(_) | Scalar::Max(_)) && bits != args[0].bits {
                self.note_clamp(origin, [args[0].bits, bits].map(|bits| output.to_f64(bits)));
            }
            return Pair { bits, shadow_value: None };
        }
        let wide = args.map(|arg| arg.wide(input));
        let is_addition = accumulates(op) && self.policy.loops.contains_key(&origin);
        let is_reducing = accumulates(op) && self.sample.is_some() && !self.is_elementwise;
        let precision = if is_addition || is_reducing {
            self.policy.sum_precision(origin, output)
        } else {
            self.policy.precision(origin)
        };
        let noisy = std::array::from_fn(|at| {
            let noise = self.policy.operand_perturbation(origin, operation, at);
            noise.map_or(wide[at], |noise| noise.apply(f64::from_bits(wide[at])).to_bits())
        });
        let mut result = Pair { bits, shadow_value: evaluate(operation, precision, noisy) };
        if let Some(noise) = self.policy.perturbation(origin, operation) {
            result.shadow_value = result.shadow_value.map(|value| noise.apply(value));
        }
        if self.policy.decides && is_decision(operation) {
            result.bits = op.apply(Elem::F64, output, wide);
        }
        if matches!(op, Scalar::Bitcast | Scalar::NextAfter) && args[0].shadow_value.is_some() {
            self.hazards.decides_unrecorded = true;
        }
        let is_asked = is_addition && self.policy.reorders();
        let is_reordered = is_asked && op == Scalar::Add && !self.is_elementwise;
        let format = if accumulates(op) { output.float() } else { None };
        let mut is_followed = false;
        if let (true, Some(format)) = (is_reordered, format) {
            let format = if let Precision::Format(wider) = precision { wider } else { format };
            let values = [wide[0], wide[1]].map(f64::from_bits);
            let in_memory = self.reorder_in_memory(origin, values, format);
            is_followed = in_memory.is_some();
            result.shadow_value = in_memory.or_else(|| {
                let carried = self.policy.loops[&origin].map(|sum| sum.operand);
                let chains = self.chains.entry(origin).or_default();
                Some(chains.reorder([args[0], args[1]], values, carried, format, self.policy.order))
            });
        }
        if let (true, Some(shadow_value)) = (self.policy.commits, result.shadow_value) {
            result.bits = output.from_f64(shadow_value);
        }
        let mut step = None;
        if format.is_some() && (is_asked || self.records.is_some()) {
            step = self.extend_sum(origin, op, args, result);
            let chains = self.chains.entry(origin).or_default();
            let keeps_order = chains.is_interleaved && !is_followed || op == Scalar::Fma;
            if let Some(record) = self.record(origin) {
                record.keeps_order |= keeps_order;
            }
            if is_asked && keeps_order && step > Some(1) {
                self.kept_order.insert(origin);
            }
        }
        match (precision, input.float().and(result.shadow_value)) {
            _ if self.records.is_none() => {}
            // A what-if run computes in the chosen format, so that is where it loses accuracy.
            (Precision::Format(chosen), Some(value)) if self.policy.commits => {
                let args = wide.map(|bits| Pair { bits, shadow_value: None });
                let result = Pair { bits: chosen.from_f64(value), shadow_value: None };
                self.examine(origin, (op, Elem::F64, Elem::Float(chosen)), args, result, step);
            }
            _ => self.examine(origin, operation, args, result, step),
        }
        result
    }

    /// Notes an addition, and returns its position in the sum that it is a step of.
    pub(super) fn extend_sum(
        &mut self,
        origin: Origin,
        op: Scalar,
        args: [Pair; 3],
        result: Pair,
    ) -> Option<u64> {
        let carried = if op == Scalar::Fma { &args[2..] } else { &args[..2] };
        let chains = self.chains.entry(origin).or_default();
        match &self.sample {
            // A weight of 0 marks an element that was chosen for its large error. Those differ
            // from one execution to the next, so they cannot be followed as a sum.
            Some((_, 0.0)) if self.is_elementwise => None,
            Some((element, _)) if self.is_elementwise => {
                Some(chains.extend_at(element, carried, result))
            }
            _ => Some(chains.extend(carried, result)),
        }
    }

    /// Records that an integer was clamped. An op that quantizes converts to a wide integer and
    /// then clamps it, so the clamp is part of what the conversion loses.
    fn note_clamp(&mut self, origin: Origin, [from, to]: [f64; 2]) {
        let weight = self.sample.as_ref().map_or(1.0, |sample| sample.1);
        let record = self.records.as_mut().and_then(|records| records.get_mut(&origin));
        if let Some(loss) = record.and_then(|record| record.integers.as_mut()) {
            loss.clamp(weight, from, to);
        }
    }

    /// Forgets the sums of a program's ops, whose next additions then start new ones.
    pub(super) fn end_chains(&mut self, program: &Program, origin: Origin) {
        for inst in &program.insts {
            self.chains.remove(&inst.origin.unwrap_or(origin));
        }
    }

    /// Replays one step of a reduction. The program's first inputs are the accumulators `sums`,
    /// which are replaced by its outputs. `other` supplies the remaining inputs.
    pub(super) fn replay_step(
        &mut self,
        program: &Program,
        origin: Origin,
        index: &[u64],
        sums: &mut [Pair],
        other: &dyn Fn(usize) -> Pair,
        regs: &mut Vec<Pair>,
    ) {
        let input = |at: usize| sums.get(at).copied().unwrap_or_else(|| other(at - sums.len()));
        self.replay(program, origin, index, &input, regs);
        sums.iter_mut().zip(&program.outputs).for_each(|(sum, output)| *sum = regs[output.index()]);
    }

    /// Runs a program on one element of each input, and leaves every instruction's value in `regs`.
    pub(super) fn replay(
        &mut self,
        program: &Program,
        origin: Origin,
        index: &[u64],
        input: &dyn Fn(usize) -> Pair,
        regs: &mut Vec<Pair>,
    ) {
        regs.clear();
        for inst in &program.insts {
            let args = std::array::from_fn(|at| {
                inst.args.get(at).map_or_else(Pair::default, |arg| regs[arg.index()])
            });
            regs.push(match inst.step {
                Step::Input(number) => input(number),
                Step::Constant(bits) => Pair { bits: bits as u64, shadow_value: None },
                Step::Index(axis) => Pair { bits: index[axis], shadow_value: None },
                Step::PoisonIf | Step::FaultIf(_) => args[0],
                Step::Apply { op, input } => {
                    let bits = op.apply(input, inst.elem, args.map(|arg| arg.bits));
                    self.apply_scalar(
                        inst.origin.unwrap_or(origin),
                        (op, input, inst.elem),
                        args,
                        bits,
                    )
                }
            });
        }
    }
}

pub(super) fn evaluate(operation: Operation, precision: Precision, args: [u64; 3]) -> Option<f64> {
    let steps = shadow_steps(operation, precision)?;
    let last = steps
        .into_iter()
        .fold(args, |args, (op, input, output)| [op.apply(input, output, args), 0, 0]);
    Some(f64::from_bits(last[0]))
}
