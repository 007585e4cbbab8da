//! Runs a scalar program for every index of a shape.
//!
//! The program is compiled to a list of vector loops. All of them run on one cache-sized *tile* of
//! elements, and then on the next. Neighbouring simple operations share one loop, a `chain`, which
//! keeps their results in registers. For `exp(a * b + c)` on f32, the loops are:
//!
//! ```text
//! r0  = chain: load a, multiply by b, add c
//! out = exp r0
//! ```
//!
//! The loops do not handle faults or undefined elements. A tile that has either is left to the
//! interpreter in `plain`, as is a tensor that is too small to be worth compiling for.

mod chain;
mod checked;
pub(super) mod code;
pub(super) mod compile;
mod each;
mod fields;
pub(super) mod float;
mod hoist;
pub(super) mod int;
mod link;
pub(super) mod machine;
mod narrow;
#[cfg_attr(not(target_arch = "x86_64"), path = "native/absent.rs")]
mod native;
mod packed;
pub(super) mod plain;
mod prepared;
mod reader;
mod reciprocal;
#[cfg(test)]
pub(super) mod samples;
mod schedule;
#[cfg(test)]
mod tests;
pub(super) mod walk;
mod words;

use std::ops::Range;

use smallvec::{SmallVec, smallvec};
use ulpwise_num::{Elem, Rounding, Scalar};
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count, unravel};

use self::code::{Code, any_set};
use self::compile::Compiler;
use self::plain::{Element, Interpreter, Output, advance};
pub use self::prepared::{Operand, Prepared};
pub(super) use self::reader::{Reader, Tiles, is_read_in_place};
use super::{Context, Fault, Program, Step, Tier, dense, parallel};

/// The most elements for which interpreting a program is quicker than compiling it.
pub(super) const FEW: u64 = 16;
/// The fewest elements for which it pays to look for a better program or better inputs.
pub(super) const MANY: u64 = 4096;

/// Runs a [`Kernel::Map`](crate::Kernel::Map).
///
/// A program may hold the work of several ops. If more than one of them would fault, on whatever
/// elements, the fault is that of the first op, just as if each had run over all elements in turn.
pub fn map(
    cx: &mut Context,
    program: &Program,
    inputs: &[Tensor],
    shape: &[u64],
) -> Result<Vec<Tensor>, Fault> {
    let results = map_by_element(cx, program, inputs, shape);
    if let Err(Fault::Within(origin, _)) = &results {
        let earlier = program.checks_before(*origin);
        if earlier.can_fault() && earlier.insts.len() < program.insts.len() {
            map(cx, &earlier, inputs, shape)?;
        }
    }
    results
}

/// Like [`map`], but a fault is that of the first element that has one.
fn map_by_element(
    cx: &mut Context,
    program: &Program,
    inputs: &[Tensor],
    shape: &[u64],
) -> Result<Vec<Tensor>, Fault> {
    // Along an axis on which no input varies, compute one element and broadcast it.
    let mut distinct: Shape = shape.iter().map(|&size| size.min(1)).collect();
    for inst in &program.insts {
        varying_axes(inst.step, inputs, |axis| distinct[axis] = shape[axis]);
    }
    let count = element_count(&distinct);
    let is_optimized = cx.tier == Tier::Optimized;
    let rewritten =
        if is_optimized && count >= MANY { rewrite(cx, program, inputs, &distinct)? } else { None };
    let (program, inputs) = rewritten.as_ref().map_or((program, inputs), |(p, i)| (p, &i[..]));
    cx.charge(count.saturating_mul(program.cost()))?;
    let mut outputs = Output::all(cx, program, &distinct)?;
    let left = if !is_optimized || count <= FEW {
        smallvec![0..count; 1]
    } else {
        run_tiles(cx, program, inputs, &distinct, &mut outputs)
    };
    if !left.is_empty() {
        interpret(cx, program, inputs, &distinct, &left, &mut outputs)?;
    }
    let results = outputs.into_iter().map(|output| output.finish(&distinct));
    if distinct[..] == *shape {
        return Ok(results.collect());
    }
    let repeated = IndexMap::broadcast(&distinct, shape, &Vec::from_iter(0..shape.len()));
    Ok(results.map(|result| result.view(&repeated)).collect())
}

/// `input` as elements of type `elem`, rounded to nearest even.
pub fn convert(cx: &mut Context, input: &Tensor, elem: Elem) -> Result<Tensor, Fault> {
    if input.elem() == elem {
        return Ok(input.clone());
    }
    let program = Program::single(Scalar::Convert(Rounding::NearestEven), &[input.elem()], elem);
    Ok(map(cx, &program, std::slice::from_ref(input), input.shape())?.remove(0))
}

impl Program {
    /// The element operations in one run.
    pub(super) fn cost(&self) -> u64 {
        self.insts.iter().filter(|inst| !inst.args.is_empty()).count().max(1) as u64
    }

    /// The number of each input that is read, perhaps more than once.
    pub fn inputs_read(&self) -> impl Iterator<Item = usize> {
        self.insts.iter().filter_map(|inst| match inst.step {
            Step::Input(number) => Some(number),
            _ => None,
        })
    }
}

/// Calls `visit` for each axis along which the input or the index that `step` reads may vary.
fn varying_axes(step: Step, inputs: &[Tensor], mut visit: impl FnMut(usize)) {
    match step {
        Step::Index(axis) => visit(axis),
        Step::Input(number) => {
            for tensor in [Some(&inputs[number]), inputs[number].poison()].into_iter().flatten() {
                let axes = tensor.shape().iter().zip(&tensor.layout().strides).enumerate();
                axes.filter(|(_, (size, stride))| **size > 1 && **stride != 0)
                    .for_each(|(axis, _)| visit(axis));
            }
        }
        _ => {}
    }
}

/// Optimizes a large map by hoisting repeated work, narrowing comparisons and copying transposed
/// inputs. Returns `None` if none of that applies.
fn rewrite(
    cx: &mut Context,
    program: &Program,
    inputs: &[Tensor],
    shape: &[u64],
) -> Result<Option<(Program, Vec<Tensor>)>, Fault> {
    let multiplying = reciprocal::multiply_instead(program, inputs, element_count(shape));
    let mut rewritten = hoist::hoist(cx, multiplying.as_ref().unwrap_or(program), inputs, shape)?;
    let (latest, operands) = rewritten.as_ref().map_or((program, inputs), |(p, i)| (p, &i[..]));
    rewritten = narrow::narrow_comparisons(latest, operands, element_count(shape)).or(rewritten);
    let transposed = |&number: &usize| is_transposed(&inputs[number]);
    for number in program.inputs_read().filter(transposed) {
        let (_, inputs) = rewritten.get_or_insert_with(|| (program.clone(), inputs.to_vec()));
        // Without the memory for a copy, the view is still read, only more slowly.
        if let Ok(copy) = dense(cx, &inputs[number]) {
            inputs[number] = copy;
        }
    }
    Ok(rewritten)
}

/// Whether the tensor is better copied before it is read, because in row-major order each element
/// would be in a different cache line. This is false for a view that is larger than its buffer.
fn is_transposed(tensor: &Tensor) -> bool {
    let axes = tensor.shape().iter().zip(&tensor.layout().strides).filter(|(size, _)| **size > 1);
    let bytes = tensor.count().saturating_mul(tensor.elem().width() as u64);
    (1 << 16..=tensor.buffer().bytes().len() as u64).contains(&bytes)
        && axes.clone().any(|(_, stride)| stride.abs() == 1)
        && axes.clone().next_back().is_some_and(|(&size, stride)| size >= 64 && stride.abs() >= 16)
}

/// Runs of row-major positions that are left to the interpreter, in order.
pub(super) type Left = SmallVec<[Range<u64>; 1]>;

pub(super) fn extend_runs(left: &mut Left, run: Range<u64>) {
    match left.last_mut() {
        Some(last) if last.end == run.start => last.end = run.end,
        _ => left.push(run),
    }
}

fn interpret(
    cx: &mut Context,
    program: &Program,
    inputs: &[Tensor],
    shape: &[u64],
    left: &[Range<u64>],
    outputs: &mut [Output],
) -> Result<(), Fault> {
    let mut interpreter = Interpreter::new(program, cx.origin);
    for run in left {
        let mut index = unravel(run.start, shape);
        for position in run.clone() {
            interpreter.run(&index, &|number| Element::of(&inputs[number], &index))?;
            for (output, element) in outputs.iter_mut().zip(interpreter.outputs()) {
                output.set(cx, shape, position as usize, element)?;
            }
            advance(&mut index, shape, 0..shape.len());
        }
    }
    Ok(())
}

/// One thread's share of the results.
pub(super) struct Part<'a> {
    pub positions: Range<u64>,
    /// The bytes of each result from the first position on, and the width of its elements.
    outputs: SmallVec<[(&'a mut [u8], usize); 2]>,
    left: Left,
}

impl Part<'_> {
    /// Divides `count` positions among at most `parts` threads. Returns the positions that they
    /// left to the interpreter.
    pub fn run_all(
        parts: usize,
        count: u64,
        outputs: &mut [Output],
        work: &(dyn Fn(&mut Part) + Sync),
    ) -> Left {
        let share = count.div_ceil(parts as u64).next_multiple_of(64);
        let mut parts: SmallVec<[Part; 1]> = (0..count.div_ceil(share))
            .map(|part| Part {
                positions: part * share..count.min((part + 1) * share),
                outputs: SmallVec::new(),
                left: Left::new(),
            })
            .collect();
        for Output { elem, values, .. } in outputs {
            let shares = values.bytes_mut().chunks_mut(share as usize * elem.width());
            parts.iter_mut().zip(shares).for_each(|(part, s)| part.outputs.push((s, elem.width())));
        }
        parallel::for_each(&mut parts, work);
        parts.into_iter().flat_map(|part| part.left).collect()
    }

    /// The bytes of each result for `lanes` positions from `first` on.
    pub fn outputs(&mut self, first: u64, lanes: usize) -> SmallVec<[&mut [u8]; 2]> {
        self.each_output(first, lanes).collect()
    }

    fn each_output(&mut self, first: u64, lanes: usize) -> impl Iterator<Item = &mut [u8]> {
        let skipped = (first - self.positions.start) as usize;
        let outputs = self.outputs.iter_mut();
        outputs.map(move |(bytes, width)| &mut bytes[skipped * *width..][..lanes * *width])
    }

    pub fn leave(&mut self, first: u64, lanes: usize) {
        extend_runs(&mut self.left, first..first + lanes as u64);
    }
}

fn run_tiles(
    cx: &Context,
    program: &Program,
    inputs: &[Tensor],
    shape: &[u64],
    outputs: &mut [Output],
) -> Left {
    let count = element_count(shape);
    let code = Compiler::new(cx.isa, count).stored(program, inputs, 0);
    let parts = cx.parts(count.saturating_mul(program.cost()));
    Part::run_all(parts, count, outputs, &|part| run_part(&code, program, inputs, shape, part))
}

fn run_part(code: &Code, program: &Program, inputs: &[Tensor], shape: &[u64], part: &mut Part) {
    let Range { start, end } = part.positions;
    let poison = program.inputs_read().filter_map(|number| inputs[number].poison());
    let tile = (end - start).min(code.tile() as u64) as usize;
    let mut poison: Vec<Reader> =
        poison.map(|poison| Reader::of(code.isa, poison, shape, tile)).collect();
    let most = if poison.is_empty() { (end - start) as usize } else { tile };
    let mut tiles = Tiles::new(code, inputs, 0, shape, most);
    let mut next = start;
    while next < end {
        let (first, lanes) = (next, tiles.lanes_at(next, end - next));
        next += lanes as u64;
        let mut outputs = SmallVec::<[_; 4]>::new();
        part.each_output(first, lanes).for_each(|output| outputs.push(output));
        let undefined =
            poison.iter_mut().any(|poison| any_set(code.isa, poison.read(first, lanes)));
        if undefined || !tiles.run(first, lanes, &mut outputs) {
            drop(outputs);
            part.leave(first, lanes);
        }
    }
}
