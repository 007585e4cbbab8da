//! The observer, which computes the shadow value of each scalar operation and records how the real
//! operation lost accuracy.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_kernel::{ElementAddress, Program, Step, shadow_elem};
use ulpwise_num::{Elem, Float, Scalar};
use ulpwise_tensor::{Origin, Shape};

use super::chains::{Chains, MAX_SUMS_IN_MEMORY, SumInMemory};
use super::cores::CoreUse;
use super::domain::{Domain, Freedoms, State, is_inexact, quantizes};
use super::policy::{
    Operation, Policy, Precision, RunningSum, accumulates, is_decision, shadow_steps,
};
use super::record::{Cause, Event, Record, error_in_ulps};

/// A real element, and its shadow value if it has one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pair {
    pub bits: u64,
    pub shadow_value: Option<f64>,
}

impl Pair {
    /// The bits of the shadow value as an f64. An integer has no shadow value, and gives its own
    /// bits.
    fn wide(self, elem: Elem) -> u64 {
        match shadow_elem(elem) {
            Some(_) => self.shadow_value.unwrap_or_else(|| elem.to_f64(self.bits)).to_bits(),
            None => self.bits,
        }
    }
}

/// What a run did that the records of its ops do not show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hazards {
    /// It sorted floats or read their bits, which follows the real values.
    pub decides_unrecorded: bool,
    /// It rounded where [`Noise`](super::Noise) does not reach: in an FFT, an MX block or a
    /// complex number.
    pub escapes_noise: bool,
    /// It compared floats or converted them to integers.
    pub decides: bool,
    /// It rounded to whole numbers in a way that may be a quantization.
    pub quantizes: bool,
    /// It added up floats in a reduction or a contraction.
    pub sums: bool,
    /// It made a contraction or a convolution of floats.
    pub contracts: bool,
    pub cores: CoreUse,
    /// It made a convolution, whose terms are not tried in every common order.
    pub convolves: bool,
    /// It convolved a padded input with a weight that is infinite or NaN. Whether that gives NaN
    /// depends on whether the padding is multiplied or skipped, and compilers do either.
    pub pads_infinity: bool,
    /// About how many scalar operations it made.
    pub work: u64,
    /// It met an op that its [`Domain`] lacks, or too many, so its shadow values mean nothing.
    pub has_given_up: bool,
    /// Its wide numbers were too narrow to settle a decision.
    pub is_undecided: bool,
    /// The freedoms of the values that became indices or conditions, and so may affect any other.
    pub escaped: Freedoms,
}

impl Hazards {
    pub(super) fn note(&mut self, operation: Operation) {
        self.decides |= is_decision(operation) || matches!(operation.0, Scalar::Round(_));
        self.quantizes |= quantizes(operation);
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

    pub(super) fn examine(
        &mut self,
        origin: Origin,
        operation: Operation,
        args: [Pair; 3],
        result: Pair,
        step: Option<u64>,
    ) {
        let (op, input, output) = operation;
        let (element, weight) = self.sample.clone().unwrap_or((Shape::new(), 1.0));
        let is_wide = matches!(self.policy.domain, Domain::Wide(_));
        let Some(record) = self.record(origin) else { return };
        if op == Scalar::Bitcast {
            return;
        }
        let operands = args.map(|arg| input.to_f64(arg.bits));
        let operands = &operands[..op.arity()];
        let real = output.to_f64(result.bits);
        let shadow_value = result.shadow_value.unwrap_or(real);
        let exact = evaluate(
            operation,
            Precision::Exact,
            args.map(|arg| Pair { shadow_value: None, ..arg }.wide(input)),
        )
        .unwrap_or(real);
        let format = output.float().or(input.float()).unwrap_or(Float::F64);
        let execution = if element.is_empty() { record.executions } else { 0 };
        let event = |shadow_value| Event {
            cause: Cause::Rounding,
            count: 0.0,
            gravity: 0.0,
            op,
            format,
            operands: operands.into(),
            result: real,
            exact,
            shadow_value,
            element: element.clone(),
            step: step.filter(|&step| step > 0).unwrap_or(execution),
        };
        record.executions += 1;
        record.results += weight;
        record.is_sampled |= weight != 1.0;
        if output.is_int() {
            record.decides = true;
            if matches!(op, Scalar::ToInt(_) | Scalar::Convert(_)) {
                record.integers.get_or_insert_default().convert(weight, operands[0], real);
            }
            let decided = op.apply(Elem::F64, output, args.map(|arg| arg.wide(input)));
            if decided != result.bits {
                record.note(Cause::Decision, weight, 0.0, || event(output.to_f64(decided)));
            }
            return;
        }
        if input.float().is_some() {
            let wide = args.map(|arg| f64::from_bits(arg.wide(input)));
            record.shadow_absorbs |= absorbs_in_f64(op, wide, shadow_value);
        }
        record.measure(format, weight, real, shadow_value);
        record.own_error = record.own_error.max(error_in_ulps(format, real, exact, 0.0));
        if let Some(step) = step {
            record.additions += weight;
            record.follow(step, real, shadow_value);
        }
        // `exact` is itself an f64, so it hides a rounding that f64 makes too.
        let hides_rounding = is_wide && real.is_finite();
        let rounded = (hides_rounding && is_inexact(op, operands, real)).then(|| match () {
            () if is_absorbed(op, operands, real) => (Cause::Absorption, 0.0),
            () if real.abs() < f64::MIN_POSITIVE => (Cause::Underflow, 0.0),
            () => (Cause::Rounding, real.abs()),
        });
        if let Some((cause, gravity)) = classify(op, format, operands, real, exact).or(rounded) {
            record.note(cause, weight, gravity, || event(shadow_value));
        }
        // Cancellation adds no error of its own, but it magnifies the relative error that the
        // operands already have.
        let larger = operands.iter().fold(0.0, |larger: f64, operand| larger.max(operand.abs()));
        let cancels =
            matches!(op, Scalar::Add | Scalar::Sub | Scalar::Fma) && exact.abs() <= larger / 4.0;
        if cancels && error_in_ulps(format, real, shadow_value, 0.0) > 2.0 {
            record.note(
                Cause::Cancellation,
                weight,
                (real - shadow_value).abs() * larger / shadow_value.abs().max(f64::MIN_POSITIVE),
                || event(shadow_value),
            );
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

fn evaluate(operation: Operation, precision: Precision, args: [u64; 3]) -> Option<f64> {
    let steps = shadow_steps(operation, precision)?;
    let last = steps
        .into_iter()
        .fold(args, |args, (op, input, output)| [op.apply(input, output, args), 0, 0]);
    Some(f64::from_bits(last[0]))
}

/// Whether an f64 `result` keeps less than 20 bits of an addend, or of a function's distance from
/// 1, as in `exp(1e-20)`.
fn absorbs_in_f64(op: Scalar, [a, b, c]: [f64; 3], result: f64) -> bool {
    const SMALL: f64 = 1.0 / (1u64 << 32) as f64;
    let is_lost = |addend: f64| addend != 0.0 && addend.abs() < SMALL * result.abs();
    result.is_finite()
        && match op {
            Scalar::Add | Scalar::Sub | Scalar::AddRounded(_) | Scalar::SubRounded(_) => {
                is_lost(a) || is_lost(b)
            }
            Scalar::Fma | Scalar::FmaRounded(_) => is_lost(a * b) || is_lost(c),
            Scalar::Function(_) | Scalar::Pow => {
                a != 0.0 && a != 1.0 && (result.abs() - 1.0).abs() < SMALL
            }
            _ => false,
        }
}

/// Says why the real result differs from the exact one, with the [`Event::gravity`] of this case.
fn classify(
    op: Scalar,
    format: Float,
    operands: &[f64],
    real: f64,
    exact: f64,
) -> Option<(Cause, f64)> {
    if real == exact {
        // If both are infinite, either f64 overflowed too or this is a pole such as 1 / 0. The
        // operands tell which.
        let is_ordinary = |operand: &f64| operand.is_finite() && *operand != 0.0;
        let overflows = real.is_infinite()
            && operands.iter().all(is_ordinary)
            && (operands.len() > 1 || operands[0] > 1.0);
        return overflows.then_some((Cause::Overflow, 0.0));
    }
    let relative = ((real - exact) / exact).abs();
    Some(match () {
        () if exact.is_nan() => {
            if operands.iter().any(|operand| operand.is_nan()) {
                return None;
            }
            (Cause::Invalid, 0.0)
        }
        () if !real.is_finite() => (Cause::Overflow, 0.0),
        () if exact.abs() > format.to_f64(format.largest()) + format.ulp(real) / 2.0 => {
            (Cause::Saturation, exact.abs())
        }
        () if exact.abs() < format.to_f64(format.least_normal())
            && relative > 4.0 * format.ulp(1.0).min(1.0 / 16.0) =>
        {
            (Cause::Underflow, relative)
        }
        () if is_absorbed(op, operands, real) => (Cause::Absorption, 0.0),
        () => (Cause::Rounding, (real - exact).abs()),
    })
}

fn is_absorbed(op: Scalar, operands: &[f64], real: f64) -> bool {
    matches!(op, Scalar::Add | Scalar::Sub)
        && operands.iter().any(|operand| operand.abs() == real.abs())
        || op == Scalar::Fma && operands[2] == real
}
