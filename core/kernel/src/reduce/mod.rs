//! Combines the elements along some axes, in row-major order.
//!
//! Each vector lane computes a different output, so no sum changes its order. To sum the rows of a
//! matrix, a block of it is transposed, and then added one *step* at a time:
//!
//! ```text
//! input [[1, 2, 3],      step 0   [0, 0] + [1, 4]
//!        [4, 5, 6]]      step 1   [1, 4] + [2, 5]
//!                        step 2   [3, 9] + [3, 6] = [6, 15]
//! ```
//!
//! As in `map`, an output that involves a fault or an undefined element is left to the interpreter.

mod ahead;
mod block;
mod extreme;
mod fold;
mod prefixes;
mod rows;
mod scan;
mod small;
mod speculative;
#[cfg(test)]
mod tests;
mod tiles;
mod unrolled;
mod winners;

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

pub use self::scan::Scan;
use self::winners::Winners;
use ulpwise_num::NanRule::Propagate;
use ulpwise_num::{Compare, Elem, Rounding, Scalar};
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count, unravel};

use super::contract::storage;
use super::map::plain::{Element, Interpreter, Output, advance};
use super::map::{FEW, Left, MANY, Part, extend_runs, map};
use super::{Context, Fault, Program, Step, Tier};

const CONVERT: Scalar = Scalar::Convert(Rounding::NearestEven);

#[derive(Clone, Debug, PartialEq)]
pub struct Reduce {
    /// The axes to reduce, in any order. The results lack them.
    pub axes: Vec<usize>,
    pub combine: Combine,
}

/// How a reduction takes in one more element.
#[derive(Clone, Debug, PartialEq)]
pub enum Combine {
    /// An operation on the accumulator and the one input's element, converted to its type.
    Op(Scalar),
    /// Like `Op(Add)` on integers, but a partial sum that overflows is a fault.
    CheckedAdd,
    /// Its inputs are the accumulators and then an element of each input, and its outputs are the
    /// new accumulators. `Step::Index` is the element's index. An input that it reads as another
    /// format or width is converted.
    Program(Program),
}

impl Reduce {
    /// Whether the optimized tier reads dense inputs of this shape where they lie, for a fold by `op`
    /// in `elem`. Otherwise it transposes each input, so one input is better than several.
    pub(crate) fn reads_in_place(&self, shape: &[u64], op: Scalar, elem: Elem) -> bool {
        let axes = || (0..shape.len()).rev().filter(|&axis| shape[axis] != 1);
        let run = |is_reduced: bool| {
            let inner = axes().take_while(|axis| self.axes.contains(axis) == is_reduced);
            inner.fold(1, |run, axis| shape[axis].saturating_mul(run))
        };
        match (op, elem) {
            _ if run(false) >= tiles::LONG_RUN => true,
            (Scalar::Add, Elem::F32 | Elem::F64) => run(true) >= rows::MIN_STEPS,
            (Scalar::Min(_) | Scalar::Max(_), _) => run(true) >= rows::MIN_STEPS,
            _ => elem.is_int() && run(true) >= tiles::LONG_ROW,
        }
    }
}

/// Runs a [`Kernel::Reduce`](crate::Kernel::Reduce).
pub fn reduce(
    cx: &mut Context,
    reduce: &Reduce,
    inputs: &[Tensor],
    init: &[Tensor],
) -> Result<Vec<Tensor>, Fault> {
    let is_optimized = cx.tier == Tier::Optimized;
    if is_optimized && let Some(result) = small::reduce(cx, reduce, inputs, init)? {
        return Ok(vec![result]);
    }
    let is_checked = reduce.combine == Combine::CheckedAdd;
    if is_optimized && is_checked && cannot_overflow(cx, reduce, &inputs[0], &init[0])? {
        let unchecked = Reduce { axes: reduce.axes.clone(), combine: Combine::Op(Scalar::Add) };
        return self::reduce(cx, &unchecked, inputs, init);
    }
    let job = ReduceJob::new(reduce, inputs, init);
    if is_optimized && let Some(result) = unrolled::reduce(cx, &job)? {
        return Ok(vec![result]);
    }
    let (count, steps) = (element_count(&job.result_shape), job.steps());
    let operations = count.saturating_mul(steps.max(1)).saturating_mul(job.program.cost());
    cx.charge(operations)?;
    let mut outputs = Output::all(cx, &job.program, &job.result_shape)?;
    let left = if !is_optimized || count.saturating_mul(steps) <= FEW {
        smallvec![0..count; 1]
    } else if winners::run(cx, &job, &mut outputs)? {
        Left::new()
    } else {
        let plan = tiles::Plan::new(cx.isa, &job, is_checked);
        let work = |part: &mut Part| plan.run(&job, part);
        let left = Part::run_all(cx.parts(operations), count, &mut outputs, &work);
        job.with_undefined(cx, left)?
    };
    for run in left {
        job.interpret(cx, run, &mut outputs)?;
    }
    let results = outputs.into_iter().zip(init);
    Ok(results.map(|(out, init)| out.finish(&job.result_shape).reinterpret(init.elem())).collect())
}

/// The greatest magnitude in an integer tensor, or 0 if it is empty. It may be too high, because
/// elements in the gaps of a strided view may be included.
pub fn magnitude(cx: &mut Context, integers: &Tensor) -> Result<i128, Fault> {
    if integers.count() == 0 {
        return Ok(0);
    }
    let (run, elem) = (storage(cx, integers)?.0, integers.elem());
    let size = |bits: u128| elem.to_i128(bits as u64).abs();
    if run.count() < MANY {
        return Ok(run.bits().map(size).max().unwrap_or(0));
    }
    [Scalar::Min(Propagate), Scalar::Max(Propagate)].into_iter().try_fold(0, |greatest, op| {
        let job = Reduce { axes: vec![0], combine: Combine::Op(op) };
        let end = reduce(cx, &job, std::slice::from_ref(&run), &[Tensor::scalar(elem, 0)])?;
        Ok(greatest.max(size(end[0].get(&[]))))
    })
}

/// Whether a large signed sum provably cannot overflow. It then needs no check, and its terms can
/// be added in any order.
fn cannot_overflow(
    cx: &mut Context,
    reduce: &Reduce,
    input: &Tensor,
    init: &Tensor,
) -> Result<bool, Fault> {
    if input.count() < MANY || !input.elem().is_int() || input.poison().or(init.poison()).is_some()
    {
        return Ok(false);
    }
    let steps = element_count(&Shape::from_iter(reduce.axes.iter().map(|&at| input.shape()[at])));
    let bound = magnitude(cx, input)?.saturating_mul(steps.into());
    let (least, greatest) = init.elem().int_range();
    Ok(least < 0 && bound.saturating_add(magnitude(cx, init)?) <= greatest)
}

/// A reduction of particular tensors.
struct ReduceJob<'a> {
    program: Program,
    inputs: &'a [Tensor],
    init: &'a [Tensor],
    shape: &'a [u64],
    kept: SmallVec<[usize; 6]>,
    reduced: SmallVec<[usize; 6]>,
    result_shape: Shape,
}

impl<'a> ReduceJob<'a> {
    fn new(reduce: &Reduce, inputs: &'a [Tensor], init: &'a [Tensor]) -> Self {
        let shape = inputs[0].shape();
        let (reduced, kept): (SmallVec<[usize; 6]>, _) =
            (0..shape.len()).partition(|axis| reduce.axes.contains(axis));
        let result_shape = kept.iter().map(|&axis| shape[axis]).collect();
        let program = reduce.combine.program(inputs, init);
        Self { program, inputs, init, shape, kept, reduced, result_shape }
    }

    /// How many elements go into each output.
    fn steps(&self) -> u64 {
        self.reduced.iter().fold(1, |steps, &axis| steps.saturating_mul(self.shape[axis]))
    }

    /// Adds to `left` the outputs that depend on an undefined element, since the interpreter must
    /// compute those too.
    fn with_undefined(&self, cx: &mut Context, left: Left) -> Result<Left, Fault> {
        let read = self.program.inputs_read().filter_map(|at| at.checked_sub(self.init.len()));
        let any = Reduce { axes: self.reduced.to_vec(), combine: Combine::Op(Scalar::Or) };
        let mut marks = Vec::from_iter(self.init.iter().filter_map(Tensor::poison).cloned());
        for poison in read.filter_map(|at| self.inputs[at].poison()) {
            let none = Tensor::scalar(poison.elem(), 0);
            marks.extend(reduce(cx, &any, std::slice::from_ref(poison), &[none])?);
        }
        if marks.is_empty() {
            return Ok(left);
        }
        let (mut all, mut left) = (Left::new(), left.into_iter().flatten().peekable());
        let mut index: Shape = smallvec![0; self.result_shape.len()];
        for position in 0..element_count(&self.result_shape) {
            let is_left = left.next_if_eq(&position).is_some();
            if is_left || marks.iter().any(|marks| Element::of(marks, &index).bits != 0) {
                extend_runs(&mut all, position..position + 1);
            }
            advance(&mut index, &self.result_shape, 0..self.result_shape.len());
        }
        Ok(all)
    }

    fn interpret(
        &self,
        cx: &mut Context,
        positions: Range<u64>,
        outputs: &mut [Output],
    ) -> Result<(), Fault> {
        let mut interpreter = Interpreter::new(&self.program, cx.origin);
        let mut index: Shape = smallvec![0; self.shape.len()];
        for position in positions {
            let result_index = unravel(position, &self.result_shape);
            self.kept.iter().zip(&result_index).for_each(|(&axis, &at)| index[axis] = at);
            let mut sums: SmallVec<[Element; 2]> =
                self.init.iter().map(|init| Element::of(init, &result_index)).collect();
            for _ in 0..self.steps() {
                interpreter.run(&index, &|number| match number.checked_sub(sums.len()) {
                    Some(at) => Element::of(&self.inputs[at], &index),
                    None => sums[number],
                })?;
                sums.iter_mut().zip(interpreter.outputs()).for_each(|(sum, next)| *sum = next);
                advance(&mut index, self.shape, self.reduced.iter().copied());
            }
            for (output, sum) in outputs.iter_mut().zip(sums) {
                output.set(cx, &self.result_shape, position as usize, sum)?;
            }
        }
        Ok(())
    }
}

impl Combine {
    /// One step of the reduction as a program, including any conversions from the inputs' element
    /// types.
    pub fn program(&self, inputs: &[Tensor], init: &[Tensor]) -> Program {
        let mut program = Program::default();
        let op = match self {
            Self::Op(op) => *op,
            Self::CheckedAdd => Scalar::Add,
            Self::Program(body) => {
                return body.rewritten(|program, _, inst| match inst.step {
                    Step::Input(number)
                        if let Some(at) = number.checked_sub(init.len())
                            && needs_converting(inputs[at].elem(), inst.elem) =>
                    {
                        let element = program.input(number, inputs[at].elem());
                        program.apply_to(CONVERT, &[element], inst.elem)
                    }
                    _ => program.append(inst),
                });
            }
        };
        let elem = init[0].elem();
        let (sum, mut element) = (program.input(0, elem), program.input(1, inputs[0].elem()));
        if inputs[0].elem() != elem {
            element = program.apply_to(CONVERT, &[element], elem);
        }
        if *self == Self::CheckedAdd {
            let overflows = program.apply(Scalar::AddOverflows, &[sum, element]);
            program.fault_if(overflows, "overflows in the partial sum {0} + {1}", &[sum, element]);
        }
        let next = program.apply(op, &[sum, element]);
        program.returning(&[next])
    }
}

fn needs_converting(from: Elem, to: Elem) -> bool {
    from.bits() != to.bits() || from != to && from.float().is_some() && to.float().is_some()
}

/// Runs a [`Kernel::ArgExtreme`](crate::Kernel::ArgExtreme).
pub fn arg_extreme(
    cx: &mut Context,
    input: &Tensor,
    axis: usize,
    extreme: Scalar,
    output: Elem,
) -> Result<Tensor, Fault> {
    let (elem, shape) = (input.elem(), input.shape());
    let kept: Vec<usize> = (0..shape.len()).filter(|&other| other != axis).collect();
    let result_shape: Shape = kept.iter().map(|&axis| shape[axis]).collect();
    if shape.contains(&0) {
        return Ok(Tensor::splat(output, &result_shape, 0));
    }
    let along = |combine| Reduce { axes: vec![axis], combine };
    let first = input.view(&IndexMap {
        shape: result_shape.clone(),
        start: smallvec![0; shape.len()],
        steps: kept.iter().enumerate().map(|(new, &old)| (new, old, 1)).collect(),
    });
    let best = reduce(cx, &along(Combine::Op(extreme)), std::slice::from_ref(input), &[first])?;
    if cx.tier == Tier::Optimized
        && Winners::suits(input, axis)
        && let Some(winners) = Winners::new(cx.isa, input, axis, best[0].clone())
    {
        cx.charge(input.count())?;
        let mut indices = cx.allocate_unfilled(Elem::I64, &result_shape)?;
        for (index, mut places) in indices.as_mut_slice::<u64>().iter_mut().zip(winners.places()) {
            *index = places.next().unwrap_or(0) as u64;
        }
        return super::convert(cx, &Tensor::new(Elem::I64, &result_shape, indices), output);
    }
    let best = best[0].view(&IndexMap::broadcast(&result_shape, shape, &kept));

    // The least index at which the element is the extreme one, or else all ones.
    let counter = Elem::UInt(if shape[axis] < u32::MAX.into() { 32 } else { 64 });
    let none = counter.wrap(-1);
    let mut counting = Program::default();
    let index = counting.push(Step::Index(axis), &[], Elem::I64);
    let index = counting.apply_to(CONVERT, &[index], counter);
    let indices = map(cx, &counting.returning(&[index]), &[], shape)?.remove(0);

    let mut search = Program::default();
    let [found, element, wanted, index] = [(0, counter), (1, elem), (2, elem), (3, counter)]
        .map(|(number, elem)| search.input(number, elem));
    let mut matches = search.apply(Scalar::Compare(Compare::EQ), &[element, wanted]);
    if elem.float().is_some() && matches!(extreme, Scalar::Min(Propagate) | Scalar::Max(Propagate))
    {
        let is_nan = search.apply(Scalar::Compare(Compare::UNORDERED), &[element, element]);
        matches = search.apply(Scalar::Or, &[matches, is_nan]);
    }
    let otherwise = search.constant(counter, none);
    let candidate = search.apply(Scalar::Select, &[matches, index, otherwise]);
    let least = search.apply(Scalar::Min(Propagate), &[found, candidate]);
    let search = along(Combine::Program(search.returning(&[least])));
    let found =
        reduce(cx, &search, &[input.clone(), best, indices], &[Tensor::scalar(counter, none)])?;

    let mut answer = Program::default();
    let (found_at, none) = (answer.input(0, counter), answer.constant(counter, none));
    let missing = answer.apply(Scalar::Compare(Compare::EQ), &[found_at, none]);
    let (zero, index) = (answer.constant(output, 0), answer.apply_to(CONVERT, &[found_at], output));
    let index = answer.apply(Scalar::Select, &[missing, zero, index]);
    Ok(map(cx, &answer.returning(&[index]), &found, &result_shape)?.remove(0))
}
