//! The observed forms of reductions and contractions. Twins come from the same kernels in another
//! precision, and what went wrong from replaying only the worst sums.

use ulpwise_num::{Elem, Float, Rounding, Scalar};
use ulpwise_tensor::{IndexMap, Shape, Tag, Tensor, element_count, unravel};

use super::arithmetic::{element, worst};
use super::policy::{Summer, accumulates};
use super::widen::{wide, widen};
use super::{Observer, Pair, Precision, observed, real, reals, twin_kind, twin_of, twins};
use crate::contract::sum_products_at;
use crate::map::plain::advance;
use crate::program::Inst;
use crate::{self as kernel, Accumulator, Combine, Context, Fault, Program, Reduce, Reg, Step};

/// One reduction of particular tensors, with its step as a program.
struct Sum<'a> {
    program: &'a Program,
    inputs: &'a [Tensor],
    init: &'a [Tensor],
    axes: Vec<usize>,
    /// The index in the op's result of each sum.
    place: &'a dyn Fn(Shape) -> Shape,
}

pub fn reduce(
    cx: &mut Context,
    job: &Reduce,
    inputs: &[Tensor],
    init: &[Tensor],
) -> Result<Vec<Tensor>, Fault> {
    observed(cx, |cx, observer| {
        let mut results = kernel::reduce(cx, job, &reals(inputs), &reals(init))?;
        let program = job.combine.program(inputs, init);
        if program.insts.iter().all(|inst| inst.elem.is_any_int()) || inputs[0].count() == 0 {
            return Ok(results);
        }
        let axes = (0..inputs[0].rank()).filter(|axis| job.axes.contains(axis)).collect();
        let sum = Sum { program: &program, inputs, init, axes, place: &|index| index };
        let twins = match sum.in_another_order(cx, observer)? {
            Some(twin) => vec![Some(twin)],
            None => sum.twins(cx, observer)?,
        };
        for (result, twin) in results.iter_mut().zip(twins) {
            *result =
                twin.map_or(Ok(result.clone()), |twin| observer.pair(cx, result.clone(), twin))?;
        }
        sum.examine(
            cx,
            observer,
            results.iter().find(|result| result.twin().is_some()).unwrap_or(&results[0]),
        )?;
        Ok(results)
    })
}

/// If the policy asks for another order, the program of a step's addend and an empty sum in that
/// order. The observer is told of a sum that cannot be taken so.
pub fn reordering(
    observer: &mut Observer,
    step: &Program,
    origin: Tag,
) -> Option<(Program, Summer)> {
    let order = Some(observer.policy.order).filter(|_| observer.policy.reorders())?;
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

/// The program of the addend and the addition, if the step adds to its one accumulator
/// what does not depend on it.
fn addend(step: &Program) -> Option<(Program, &Inst)> {
    let &[output] = &step.outputs[..] else { return None };
    let sum = &step.insts[output.index()];
    let is_accumulator = |reg: &Reg| step.insts[reg.index()].step == Step::Input(0);
    let carried = sum
        .args
        .iter()
        .position(is_accumulator)
        .filter(|_| matches!(sum.step, Step::Apply { op: Scalar::Add, .. }))?;
    let mut program = step.clone().returning(&[sum.args[1 - carried]]).pruned();
    for inst in &mut program.insts {
        if let Step::Input(number) = &mut inst.step {
            *number = number.checked_sub(1)?;
        }
    }
    Some((program, sum))
}

impl Sum<'_> {
    fn twins(&self, cx: &mut Context, observer: &Observer) -> Result<Vec<Option<Tensor>>, Fault> {
        let (count, all) = (self.init.len(), [self.init, self.inputs].concat());
        let is_float = |number: &usize| twin_kind(self.init[*number].elem()).is_some();
        let has_twin: Vec<bool> = (0..all.len())
            .map(|at| at < count && is_float(&at) || all[at].twin().is_some())
            .collect();
        let mut widened = widen(self.program, &observer.policy, cx.origin, true, &has_twin);
        if widened.outputs.iter().all(Option::is_none) {
            return Ok(vec![None; count]);
        }
        let floats: Vec<usize> = (0..count).filter(is_float).collect();
        let next = |&at: &usize| {
            widened.outputs[at]
                .unwrap_or_else(|| wide(&mut widened.program, self.program.outputs[at]))
        };
        let mut outputs: Vec<Reg> = floats.iter().map(next).collect();
        let mut carried: Vec<usize> = floats.iter().map(|at| at + all.len()).collect();
        // The real accumulators are carried too only if a decision on them steers the twins.
        let alone = widened.program.clone().returning(&outputs).pruned();
        if alone.insts.iter().any(|inst| matches!(inst.step, Step::Input(number) if number < count))
        {
            outputs.extend_from_slice(&self.program.outputs);
            carried.extend(0..count);
        }
        let mut program = widened.program.returning(&outputs).pruned();
        let used = program.renumber_inputs(carried);
        let tensor = |number: usize| match number.checked_sub(all.len()) {
            Some(at) => twin_of(cx, &all[at]),
            None => Ok(real(&all[number]).with_tags(None)),
        };
        let mut init: Vec<Tensor> = used.into_iter().map(tensor).collect::<Result<_, _>>()?;
        let mut inputs = init.split_off(outputs.len());
        inputs.extend(inputs.is_empty().then(|| real(&self.inputs[0]).with_tags(None)));
        let job = Reduce { axes: self.axes.clone(), combine: Combine::Program(program) };
        let mut twins = kernel::reduce(cx, &job, &inputs, &init)?.into_iter();
        Ok((0..count).map(|at| is_float(&at).then(|| twins.next()).flatten()).collect())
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
        let addends = kernel::map(cx, &addend, &inputs, space)?.remove(0);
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
            observer.sample = Some((
                if result.count() > 1 { (self.place)(place) } else { Shape::new() },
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

/// Every step gives a result, so every step is replayed.
pub fn prefixes(
    cx: &mut Context,
    program: &Program,
    input: &Tensor,
    init: &Tensor,
    axis: usize,
) -> Result<Option<Tensor>, Fault> {
    observed(cx, |cx, observer| {
        let (elem, shape) = (init.elem(), input.shape());
        if program.insts.iter().any(|inst| !inst.elem.fits_register()) {
            return Ok(None);
        }
        let result = kernel::prefixes(cx, program, &real(input), &real(init), axis, false)?;
        let Some(result) = result.clone().filter(|_| !elem.is_any_int()) else { return Ok(result) };
        let order = Vec::from_iter((0..shape.len()).filter(|&other| other != axis).chain([axis]));
        let (mut twins, mut regs) = (cx.allocate(Elem::F64, shape)?, Vec::new());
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
            twins.as_mut_slice::<f64>()[position as usize] =
                sum.twin.unwrap_or_else(|| elem.to_f64(sum.bits));
            advance(&mut index, shape, order.iter().copied());
        }
        observer.pair(cx, result, Tensor::new(Elem::F64, shape, twins)).map(Some)
    })
}

/// Computes a sum of products from its two factors and perhaps its initial values.
type Products<'a> = &'a dyn Fn(&mut Context, &[Tensor], &Accumulator) -> Result<Tensor, Fault>;

fn twin_of_products(
    cx: &mut Context,
    observer: &Observer,
    operands: &[Tensor],
    elem: Elem,
    run: Products,
) -> Result<Option<Tensor>, Fault> {
    let Some(wide) = twin_kind(elem) else { return Ok(None) };
    let precision = observer.policy.sum_precision(cx.origin, elem);
    let mut within = |kind: Elem| {
        let mut operands = twins(cx, operands)?;
        if let Some(init) = operands.get_mut(2) {
            *init = kernel::convert(cx, init, kind)?;
        }
        let result = run(cx, &operands, &Accumulator::new(kind))?;
        let result = kernel::convert(cx, &result, wide)?;
        kernel::dense(cx, &result)
    };
    let is_finite = |twin: &Tensor| {
        wide != Elem::F64 || twin.bits().all(|bits| Float::F64.is_finite(bits as u64))
    };
    Ok(Some(match precision {
        Precision::Real => return Ok(None),
        Precision::Format(format) if wide == Elem::F64 => within(Elem::Float(format))?,
        Precision::Written => within(elem)?,
        Precision::Digits => {
            Some(within(elem)?).filter(is_finite).map_or_else(|| within(wide), Ok)?
        }
        _ => within(wide)?,
    }))
}

pub fn sum_products(
    cx: &mut Context,
    factors: [&Tensor; 2],
    summed: usize,
    init: Option<&Tensor>,
    accumulator: &Accumulator,
    place: &dyn Fn(Shape) -> Shape,
) -> Result<Tensor, Fault> {
    observed(cx, |cx, observer| {
        let operands: Vec<Tensor> = factors.into_iter().chain(init).cloned().collect();
        let run = |cx: &mut Context, operands: &[Tensor], accumulator: &Accumulator| {
            let factors = [&operands[0], &operands[1]];
            sum_products_at(cx, factors, summed, operands.get(2), accumulator, place)
        };
        let (result, elem) = (run(cx, &reals(&operands), accumulator)?, accumulator.elem);
        if elem.is_any_int() || factors[0].count() == 0 {
            return Ok(result);
        }
        let mut program = Program::default();
        let total = program.input(0, elem);
        let terms = [0, 1].map(|side| {
            let factor = program.input(side + 1, factors[side].elem());
            program.apply_to(Scalar::Convert(Rounding::NearestEven), &[factor], elem)
        });
        let product = program.apply(Scalar::Mul, &terms);
        let next = program.apply(Scalar::Add, &[total, product]);
        let (first, rank) =
            ([init.cloned().unwrap_or_else(|| Tensor::scalar(elem, 0))], factors[0].rank());
        let sum = Sum {
            program: &program.returning(&[next]),
            inputs: &operands[..2],
            init: &first,
            axes: (rank - summed..rank).collect(),
            place,
        };
        let twin = match sum.in_another_order(cx, observer)? {
            None => twin_of_products(cx, observer, &operands, elem, &run)?,
            twin => twin,
        };
        let result = twin.map_or(Ok(result.clone()), |twin| observer.pair(cx, result, twin))?;
        sum.examine(cx, observer, &result)?;
        Ok(result)
    })
}
