//! The shadow run's versions of reductions and scans. `products` builds on its [`Sum`].
//!
//! The shadow values come from running the same kernels in another precision. To find the causes of
//! an error, only the sums with the worst results are replayed step by step.

use ulpwise_kernel::{
    Combine, Context, Fault, Inst, Kernel, Program, Reduce, Reg, Scan, Step, advance, eager,
    shadow_of,
};
use ulpwise_num::{Elem, Scalar};
use ulpwise_tensor::{IndexMap, Origin, Shape, Tensor, element_count, unravel};

use crate::arithmetic::{element, worst};
use crate::pairs::{paired, real, reals};
use crate::policy::{Summer, accumulates};
use crate::widen::{drop_checks, is_check, widen};
use crate::{Observer, Pair, Precision};

/// One reduction of particular tensors, with its step as a program.
pub struct Sum<'a> {
    pub program: &'a Program,
    pub inputs: &'a [Tensor],
    pub init: &'a [Tensor],
    pub axes: Vec<usize>,
    /// Maps the index of each sum to its index in the op's result, if that is another.
    pub place: Option<&'a IndexMap>,
}

pub fn reduce(
    cx: &mut Context,
    observer: &mut Observer,
    job: &Reduce,
    inputs: &[Tensor],
    init: &[Tensor],
) -> Result<Vec<Tensor>, Fault> {
    let plain = |cx: &mut Context| eager::reduce(cx, job.clone(), &reals(inputs), &reals(init));
    let program = job.combine.program(inputs, init);
    if program.insts.iter().all(|inst| inst.elem.is_any_int()) || inputs[0].count() == 0 {
        return plain(cx);
    }
    let axes = (0..inputs[0].rank()).filter(|axis| job.axes.contains(axis)).collect();
    let inputs = &with_noisy_terms(cx, observer, &program, inputs, &job.axes)?;
    let sum = Sum { program: &program, inputs, init, axes, place: None };
    let results = match sum.in_another_order(cx, observer)? {
        Some(shadow_value) => {
            let result = plain(cx)?.remove(0);
            vec![observer.policy.settle(cx, result, shadow_value)?]
        }
        None => sum.step_by_step(cx, observer, plain)?,
    };
    let shadowed = results.iter().find(|result| result.shadow_value().is_some());
    sum.examine(cx, observer, shadowed.unwrap_or(&results[0]))?;
    Ok(results)
}

/// The inputs of a reduction, with the noise that stands for other orders if it is a plain sum.
fn with_noisy_terms(
    cx: &mut Context,
    observer: &Observer,
    step: &Program,
    inputs: &[Tensor],
    axes: &[usize],
) -> Result<Vec<Tensor>, Fault> {
    let mut inputs = inputs.to_vec();
    let terms = axes.iter().map(|&axis| inputs[0].shape()[axis]).product();
    if let Some(noise) = &observer.policy.noise
        && let Some((_, sum)) = addend(step).filter(|_| terms > 2)
        && let Some(noise) = noise.of_terms(cx.origin, sum.elem, terms)
    {
        let shadow_value = shadow_of(cx, &inputs[0])?;
        inputs[0] = paired(real(&inputs[0]), noise.map(cx, shadow_value)?);
    }
    Ok(inputs)
}

/// Prepares to sum in the policy's order. Returns a program that computes one step's addend, and an
/// empty [`Summer`]. Returns `None` if the policy keeps the order, or if the step is not a plain
/// sum. In the second case its additions are listed in [`Observer::kept_order`].
pub fn reordering(
    observer: &mut Observer,
    step: &Program,
    origin: Origin,
) -> Option<(Program, Summer)> {
    if !observer.policy.reorders() {
        return None;
    }
    let order = observer.policy.order;
    if let Some((addend, sum)) = addend(step)
        && let Some(format) = sum.elem.float()
    {
        let format = match observer.policy.sum_precision(sum.origin.unwrap_or(origin), sum.elem) {
            Precision::Format(wider) => wider,
            _ => format,
        };
        return Some((addend, Summer::new(format, order)));
    }
    let mut is_carried = Vec::new();
    for inst in &step.insts {
        let follows = inst.args.iter().any(|arg| is_carried[arg.index()]);
        is_carried.push(follows || matches!(inst.step, Step::Input(at) if at < step.outputs.len()));
        let adds = matches!(inst.step, Step::Apply { op, .. } if accumulates(op));
        if follows && adds && !inst.elem.is_any_int() {
            observer.kept_order.insert(inst.origin.unwrap_or(origin));
        }
    }
    None
}

/// Matches a step of the form `accumulator + addend`, where the addend does not depend on the
/// accumulator. Returns a program for the addend alone, and the addition.
fn addend(step: &Program) -> Option<(Program, &Inst)> {
    let &[output] = &step.outputs[..] else { return None };
    let sum = &step.insts[output.index()];
    let is_accumulator = |reg: &Reg| step.insts[reg.index()].step == Step::Input(0);
    if !matches!(sum.step, Step::Apply { op: Scalar::Add, .. }) {
        return None;
    }
    let carried = sum.args.iter().position(is_accumulator)?;
    let mut program = step.clone().returning(&[sum.args[1 - carried]]).pruned();
    for inst in &mut program.insts {
        if let Step::Input(number) = &mut inst.step {
            *number = number.checked_sub(1)?;
        }
    }
    Some((program, sum))
}

impl Sum<'_> {
    /// Computes the results and their shadow values by reducing with the step as the policy
    /// rewrites it. `plain` computes the real results with the original step.
    pub fn step_by_step(
        &self,
        cx: &mut Context,
        observer: &Observer,
        plain: impl FnOnce(&mut Context) -> Result<Vec<Tensor>, Fault>,
    ) -> Result<Vec<Tensor>, Fault> {
        let (policy, count, all) =
            (&observer.policy, self.init.len(), [self.init, self.inputs].concat());
        let floats = Vec::from_iter((0..count).filter(|&at| !self.init[at].elem().is_any_int()));
        let has_shadow_value = Vec::from_iter(
            (0..all.len()).map(|at| floats.contains(&at) || all[at].shadow_value().is_some()),
        );
        let mut widened = widen(self.program, policy, cx.origin, true, &has_shadow_value);
        if !policy.commits && widened.shadow_values.iter().all(Option::is_none) {
            return plain(cx);
        }
        let next = widened.all_shadow_values();
        let mut outputs = Vec::from_iter(floats.iter().map(|&at| next[at]));
        let mut carried = Vec::from_iter(floats.iter().map(|at| at + all.len()));
        let mut program = widened.program;

        // A committed value may change an integer result or the outcome of a check. In that case
        // the real results must come from the rewritten step too.
        let gives_reals =
            policy.commits && (floats.len() < count || program.insts.iter().any(is_check));
        let results = if gives_reals { None } else { Some(plain(cx)?) };
        if !gives_reals {
            drop_checks(&mut program);
        }
        // Otherwise the real accumulators are needed only if the shadow values depend on them, as
        // through a comparison and a select.
        let alone = program.clone().returning(&outputs).pruned();
        if gives_reals || alone.inputs_read().any(|number| number < count) {
            outputs.extend_from_slice(&program.outputs);
            carried.extend(0..count);
        }
        let mut program = program.returning(&outputs).pruned();
        let mut operands = Vec::new();
        for number in program.renumber_inputs(carried) {
            let source = &all[number % all.len()];
            let operand = if number < all.len() { real(source) } else { shadow_of(cx, source)? };
            let poison = if gives_reals { source.poison().cloned() } else { None };
            operands.push(operand.with_poison(poison));
        }
        if operands.len() == outputs.len() {
            // The kernel takes its extent from an input, even if the program reads none.
            operands.push(real(&self.inputs[0]).with_poison(None));
        }
        let reduce = Reduce { axes: self.axes.clone(), combine: Combine::Program(program) };
        let mut shadow_values =
            Kernel::Reduce { reduce, count: outputs.len() }.run(cx, operands)?;
        let committed = shadow_values.split_off(floats.len());
        let mut results = results.unwrap_or(committed);
        for (&at, shadow_value) in floats.iter().zip(shadow_values) {
            let result = results[at].clone();
            let is_settled = gives_reals || !policy.commits;
            results[at] = if is_settled {
                paired(result, shadow_value)
            } else {
                policy.settle(cx, result, shadow_value)?
            };
        }
        Ok(results)
    }

    pub fn in_another_order(
        &self,
        cx: &mut Context,
        observer: &mut Observer,
    ) -> Result<Option<Tensor>, Fault> {
        let Some((addend, empty)) = reordering(observer, self.program, cx.origin) else {
            return Ok(None);
        };
        let elem = self.init[0].elem();
        let (space, inputs) = (self.inputs[0].shape(), reals(self.inputs));
        let kept: Vec<usize> = (0..space.len()).filter(|axis| !self.axes.contains(axis)).collect();
        let shape: Shape = kept.iter().map(|&axis| space[axis]).collect();
        let addends = eager::map(cx, &addend, &inputs, space)?.remove(0);
        let addends =
            addends.view(&IndexMap::transpose(space, &[kept, self.axes.clone()].concat()));
        let (steps, mut totals) =
            (element_count(&addends.shape()[shape.len()..]), cx.allocate(Elem::F64, &shape)?);
        cx.charge_steps(addends.count())?;
        let mut addends = addends.bits().map(|bits| elem.to_f64(bits as u64));
        for (position, total) in (0..).zip(totals.as_mut_slice::<f64>()) {
            let mut summer = empty.clone();
            (0..steps).zip(&mut addends).for_each(|(_, addend)| summer.push(addend));
            *total =
                summer.total(elem.to_f64(element(&self.init[0], &unravel(position, &shape)).bits));
        }
        Ok(Some(Tensor::new(Elem::F64, &shape, totals)))
    }

    /// Replays the sums whose results are the worst.
    pub fn examine(
        &self,
        cx: &mut Context,
        observer: &mut Observer,
        result: &Tensor,
    ) -> Result<(), Fault> {
        if observer.records.is_none()
            || self.program.insts.iter().any(|inst| !inst.elem.fits_register())
        {
            return Ok(());
        }
        let space = self.inputs[0].shape();
        let steps = self.axes.iter().fold(1u64, |steps, &axis| steps.saturating_mul(space[axis]));
        let (lanes, mut regs) = (worst(cx, result, 1)?, Vec::new());
        for &lane in &lanes {
            cx.charge_steps(steps.saturating_mul(self.program.insts.len() as u64))?;
            let place = unravel(lane, result.shape());
            let mut kept = place.iter();
            let mut index: Shape = (0..space.len())
                .map(|axis| if self.axes.contains(&axis) { 0 } else { *kept.next().unwrap_or(&0) })
                .collect();
            let mut sums: Vec<Pair> = self.init.iter().map(|init| element(init, &place)).collect();
            observer.end_chains(self.program, cx.origin);
            let place = self.place.map_or(place.clone(), |map| map.source_index(&place));
            observer.sample = Some((
                if result.count() > 1 { place } else { Shape::new() },
                result.count() as f64 / lanes.len() as f64,
            ));
            for _ in 0..steps {
                let input = |number: usize| element(&self.inputs[number], &index);
                observer.replay_step(self.program, cx.origin, &index, &mut sums, &input, &mut regs);
                advance(&mut index, space, self.axes.iter().copied());
            }
        }
        observer.sample = None;
        Ok(())
    }
}

/// The shadow run's version of a scan. Every partial sum is a result, so every step is replayed.
pub fn scan(
    cx: &mut Context,
    observer: &mut Observer,
    scan: &Scan,
    input: &Tensor,
    init: &Tensor,
) -> Result<Tensor, Fault> {
    let (program, axis, elem, shape) = (&scan.step, scan.axis, init.elem(), input.shape());
    if let Some(result) = observer.intercepting(cx, |cx| scan.flipped(cx, input, init))? {
        return Ok(result);
    }
    let is_wide = program.insts.iter().any(|inst| !inst.elem.fits_register());
    if scan.backward || is_wide || !scan.ignores_padding(cx, init)? {
        return observer.intercepting(cx, |cx| scan.by_windows(cx, input, init));
    }
    let result = Kernel::Scan(scan.clone()).run(cx, vec![real(input), real(init)])?.remove(0);
    if elem.is_any_int() {
        return Ok(result);
    }
    let order = Vec::from_iter((0..shape.len()).filter(|&other| other != axis).chain([axis]));
    let (mut shadow_values, mut regs) = (cx.allocate(Elem::F64, shape)?, Vec::new());
    let (mut index, mut sum) = (Shape::from_elem(0, shape.len()), Pair::default());
    for _ in 0..input.count() {
        if index[axis] == 0 {
            sum = element(init, &[]);
            observer.end_chains(program, cx.origin);
        }
        let operands = [sum, element(input, &index)];
        observer.replay(program, cx.origin, &index, &|number| operands[number], &mut regs);
        sum = regs[program.outputs[0].index()];
        let position = index.iter().zip(shape).fold(0, |before, (at, size)| before * size + at);
        shadow_values.as_mut_slice::<f64>()[position as usize] =
            sum.shadow_value.unwrap_or_else(|| elem.to_f64(sum.bits));
        advance(&mut index, shape, order.iter().copied());
    }
    observer.policy.settle(cx, result, Tensor::new(Elem::F64, shape, shadow_values))
}
