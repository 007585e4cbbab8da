//! The shadow run's versions of reductions, scans and contractions.
//!
//! The shadow values come from running the same kernels in another precision. To find the causes of
//! an error, only the sums with the worst results are replayed step by step.

use ulpwise_kernel::{
    Accumulator, Combine, Context, Fault, Inst, Kernel, Program, Reduce, Reg, Scan, Step, advance,
    eager, shadow_elem, shadow_of,
};
use ulpwise_num::{Elem, Float, Library, Rounding, Scalar};
use ulpwise_tensor::{IndexMap, Origin, Shape, Tensor, element_count, unravel};

use crate::arithmetic::{element, worst};
use crate::pairs::{paired, real, reals, shadow_values};
use crate::policy::{Summer, accumulates};
use crate::widen::{drop_checks, is_check, widen};
use crate::{Observer, Pair, Precision, cores};

/// One reduction of particular tensors, with its step as a program.
struct Sum<'a> {
    program: &'a Program,
    inputs: &'a [Tensor],
    init: &'a [Tensor],
    axes: Vec<usize>,
    /// Maps the index of each sum to its index in the op's result, if that is another.
    place: Option<&'a IndexMap>,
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
    fn step_by_step(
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

    fn in_another_order(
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
    fn examine(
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

/// Computes a sum of products from its two factors and perhaps its initial values.
type Products<'a> = &'a dyn Fn(&mut Context, &[Tensor], &Accumulator) -> Result<Tensor, Fault>;

fn shadow_of_products(
    cx: &mut Context,
    observer: &Observer,
    operands: &[Tensor],
    &Accumulator { elem, cores, .. }: &Accumulator,
    result: &Tensor,
    terms: u64,
    run: Products,
) -> Result<Option<Tensor>, Fault> {
    let Some(wide) = shadow_elem(elem) else { return Ok(None) };
    let precision = observer.policy.sum_precision(cx.origin, elem);
    // Noise in the factors stands for the rounding of the partial sums where the terms cancel, and
    // noise in the result where they do not.
    let noise = observer.policy.noise.as_ref();
    let noise = noise.and_then(|noise| noise.of_products(cx.origin, elem, terms, cores));
    let mut within = |sum_elem: Elem| {
        // The kernel widens exact floats itself, which spares a wide copy of a layer's weights.
        let value = |operand: &Tensor| match (operand.shadow_value(), operand.elem()) {
            (None, Elem::Float(_)) => Ok(operand.clone().with_poison(None)),
            _ => Ok(shadow_values(cx, std::slice::from_ref(operand))?.remove(0)),
        };
        let mut operands = operands.iter().map(value).collect::<Result<Vec<_>, Fault>>()?;
        // One factor is enough, and a layer's weights are far more than its activations.
        let stored = |side: usize| {
            let layout = operands[side].layout();
            let varying = layout.shape.iter().zip(&layout.strides).filter(|it| *it.1 != 0);
            varying.map(|it| it.0).product::<u64>()
        };
        let side = usize::from(stored(1) < stored(0) && stored(1) >= terms);
        if let Some(noise) = noise {
            let factor = shadow_of(cx, &operands[side])?;
            operands[side] = noise.map(cx, factor)?;
        }
        if let Some(init) = operands.get_mut(2) {
            *init = eager::convert(cx, init, sum_elem)?;
        }
        let result = run(cx, &operands, &Accumulator::new(sum_elem))?;
        let mut result = eager::convert(cx, &result, wide)?;
        if let Some(noise) = noise {
            result = noise.map(cx, result)?;
        }
        eager::dense(cx, &result)
    };
    if let (Some(cores), Precision::Written | Precision::Digits) = (cores, precision) {
        let (ideal, mut operands) = (within(wide)?, reals(operands));
        operands.iter_mut().for_each(|it| *it = it.clone().with_poison(None));
        if let Some(init) = operands.get_mut(2) {
            *init = eager::convert(cx, init, wide)?;
        }
        let (exact, keeps_range) =
            (run(cx, &operands, &Accumulator::new(wide))?, precision == Precision::Digits);
        return cores::with_real_error(cx, [&ideal, result, &exact], cores.sum, keeps_range)
            .map(Some);
    }
    let is_finite = |shadow_value: &Tensor| {
        wide != Elem::F64 || shadow_value.bits().all(|bits| Float::F64.is_finite(bits as u64))
    };
    Ok(Some(match precision {
        Precision::Real => return Ok(None),
        Precision::Format(format) if wide == Elem::F64 => within(Elem::Float(format))?,
        Precision::Written => within(elem)?,
        Precision::Digits => match Some(within(elem)?).filter(is_finite) {
            Some(finite) => finite,
            None => within(wide)?,
        },
        _ => within(wide)?,
    }))
}

/// A contraction along the last axis whose sum is rounded to `elem` only after every `tile` terms.
fn by_tiles(
    cx: &mut Context,
    operands: &[Tensor],
    elem: Elem,
    tile: u64,
    run: Products,
) -> Result<Tensor, Fault> {
    let mut factors = shadow_values(cx, &reals(operands))?;
    let mut sums = factors.split_off(2);
    let mut shape = Shape::from_slice(factors[0].shape());
    let (last, mut start) = (shape.len() - 1, vec![0; shape.len()]);
    let length = shape[last];
    for first in (0..length).step_by(tile as usize) {
        (start[last], shape[last]) = (first as i64, tile.min(length - first));
        let map = IndexMap::block(shape.len(), &start, &shape);
        let tiles = factors.iter().map(|factor| factor.view(&map));
        let wide = run(cx, &Vec::from_iter(tiles.chain(sums)), &Accumulator::new(Elem::F64))?;
        let rounded = eager::convert(cx, &wide, elem)?;
        sums = vec![eager::convert(cx, &rounded, Elem::F64)?];
    }
    Ok(sums.remove(0))
}

pub fn sum_products(
    cx: &mut Context,
    observer: &mut Observer,
    operands: &[Tensor],
    summed: usize,
    accumulator: &Accumulator,
    place: Option<&IndexMap>,
) -> Result<Tensor, Fault> {
    let run = |cx: &mut Context, operands: &[Tensor], accumulator: &Accumulator| {
        let kernel =
            Kernel::SumProducts { summed, accumulator: *accumulator, place: place.cloned() };
        Ok(kernel.run(cx, operands.into())?.remove(0))
    };
    let (elem, factors) = (accumulator.elem, &operands[..2]);
    let accumulator = &mut { *accumulator };
    if let Some(cores) = accumulator.cores.as_mut().filter(|it| it.library == Library::default()) {
        cores.library = observer.policy.library;
    }
    // Sums that their shadow values will replace need not be computed.
    let is_replaced = observer.policy.commits
        && observer.policy.sum_precision(cx.origin, elem) != Precision::Real
        && matches!(elem, Elem::Float(_))
        && !accumulator.by_blocks
        && accumulator.cores.is_none()
        && operands.iter().all(|operand| operand.poison().is_none() && operand.count() > 0);
    let result = match is_replaced {
        true => Tensor::splat(elem, &factors[0].shape()[..factors[0].rank() - summed], 0),
        false => run(cx, &reals(operands), accumulator)?,
    };
    if elem.is_any_int() || factors[0].count() == 0 {
        return Ok(result);
    }
    let init = [operands.get(2).cloned().unwrap_or_else(|| Tensor::scalar(elem, 0))];
    let rank = factors[0].rank();
    let axes = (rank - summed..rank).collect();
    let length = element_count(&factors[0].shape()[rank - summed..]);
    let sum =
        Sum { program: &multiply_add(elem, factors), inputs: factors, init: &init, axes, place };
    let result = if let Some(shadow_value) = sum.in_another_order(cx, observer)? {
        observer.policy.settle(cx, result, shadow_value)?
    } else if let Some(tile) =
        observer.policy.tile.filter(|_| summed == 1 && elem.float().is_some())
    {
        let shadow_value = by_tiles(cx, operands, elem, tile, &run)?;
        observer.policy.settle(cx, result, shadow_value)?
    } else if loses_digits_of(observer, cx.origin, operands, elem) {
        sum.step_by_step(cx, observer, |_| Ok(vec![result]))?.remove(0)
    } else if let Some(shadow_value) =
        shadow_of_products(cx, observer, operands, accumulator, &result, length, &run)?
    {
        observer.policy.settle(cx, result, shadow_value)?
    } else {
        result
    };
    // A what-if choice takes the sum off the tensor cores.
    let is_chosen = observer.policy.commits
        && (observer.policy.changes_sums()
            || observer.policy.precision(cx.origin) != Precision::Real);
    let is_examined = match accumulator.cores {
        Some(cores) if observer.records.is_some() && !is_chosen => {
            let place = |at: Shape| place.map_or(at.clone(), |map| map.source_index(&at));
            cores::examine(cx, observer, cores, operands, &result, place)?
        }
        _ => false,
    };
    if !is_examined {
        sum.examine(cx, observer, &result)?;
    }
    Ok(result)
}

/// Whether the policy rounds every op to a format that cannot represent the operands. The
/// contraction kernel cannot compute the shadow value then, because it would round the operands to
/// that format first, while the policy rounds only results.
fn loses_digits_of(observer: &Observer, origin: Origin, operands: &[Tensor], sum: Elem) -> bool {
    let Precision::Format(format) = observer.policy.precision(origin) else { return false };
    let is_lost = |elem: Elem| {
        elem.float().is_some_and(|own| own != format) && !Elem::Float(format).holds(elem)
    };
    !sum.is_complex() && operands.iter().any(|operand| is_lost(operand.elem()))
}

/// One step of a sum of products in the type `elem`.
pub fn multiply_add(elem: Elem, factors: &[Tensor]) -> Program {
    let mut program = Program::default();
    let total = program.input(0, elem);
    let terms = [0, 1].map(|side| {
        match (program.input(side + 1, factors[side].elem()), factors[side].elem()) {
            (factor, own) if own == elem => factor,
            (factor, _) => {
                program.apply_to(Scalar::Convert(Rounding::NearestEven), &[factor], elem)
            }
        }
    });
    let product = program.apply(Scalar::Mul, &terms);
    let next = program.apply(Scalar::Add, &[total, product]);
    program.returning(&[next])
}
