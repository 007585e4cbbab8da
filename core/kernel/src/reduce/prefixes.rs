//! Running reductions, which take linear time where a window for each prefix would take quadratic.

use std::array;

use bytemuck::{cast_slice, cast_slice_mut, pod_read_unaligned};
use smallvec::SmallVec;
use ulpwise_num::{Elem, Scalar};
use ulpwise_tensor::{IndexMap, Shape, Tensor};

use crate::map::plain::{Element, Interpreter, Output, advance};
use crate::simd::dispatch_wide;
use crate::summand::{Summand, by_summand};
use crate::{Context, Fault, Isa, Program, Tier, dense};

/// For each element, the reduction of its line along `axis` up to and including it. `program` takes
/// the accumulator and an element, both of the type of `init`, which has rank 0.
///
/// With `backward`, each reduction runs from its element to the end of the line. That is supported
/// only for sums of f32 and f64, and takes quadratic time. Anything else returns `None`.
pub fn prefixes(
    cx: &mut Context,
    program: &Program,
    input: &Tensor,
    init: &Tensor,
    axis: usize,
    backward: bool,
) -> Result<Option<Tensor>, Fault> {
    let is_defined = input.poison().or(init.poison()).is_none();
    let binary = if is_defined && cx.tier == Tier::Optimized { program.single_op() } else { None };
    let is_float_sum = binary.is_some_and(|(op, _)| {
        matches!(op.operation(), (Scalar::Add, Elem::F32 | Elem::F64, _))
            && init.elem().to_f64(init.get(&[]) as u64) == 0.0
    });
    if backward && !is_float_sum {
        return Ok(None);
    }
    let (mut interpreter, start) = (Interpreter::new(program, cx.origin), Element::of(init, &[]));
    let mut take = |pair: [Element; 2]| {
        interpreter.run(&[], &|number| pair[number])?;
        Ok(interpreter.outputs().next().unwrap_or_default())
    };
    cx.charge_steps(input.count().saturating_mul(program.cost()))?;
    if backward {
        cx.charge(input.count().saturating_mul(input.shape()[axis] / 2))?;
    }
    let order = Vec::from_iter((0..input.rank()).filter(|&other| other != axis).chain([axis]));
    let lines = input.view(&IndexMap::transpose(input.shape(), &order));
    let (shape, mut index) = (lines.shape(), Shape::from_elem(0, order.len()));
    let (mut output, mut sum) = (Output::all(cx, program, shape)?.remove(0), start);
    if let Some((op, swapped)) = binary {
        let (width, lines) = (input.elem().width(), dense(cx, &lines)?);
        let (first, length) = (lines.layout().offset as usize, input.shape()[axis] as usize);
        let quick = match input.elem() {
            Elem::F32 if backward => Some(sum_suffixes::<f32> as fn(Lines)),
            Elem::F64 if backward => Some(sum_suffixes::<f64> as _),
            _ => by_summand!(op, sum_prefixes as fn(Lines)),
        };
        let mut firsts = 0..input.count() as usize;
        if let Some(quick) = quick
            && length > 0
        {
            let (terms, sums) =
                (lines.dense_bytes().unwrap_or_default(), output.values.bytes_mut());
            quick(Lines { isa: cx.isa, start: start.bits, length, terms, sums });
            firsts = 0..0;
        }
        for line in firsts.step_by(length.max(1)) {
            (line..line + length).fold(start.bits as u64, |sum, position| {
                let term = lines.buffer().load(width, first + position);
                let sum = if swapped { op.call(term, sum, 0) } else { op.call(sum, term, 0) };
                output.values.store(width, position, sum);
                sum
            });
        }
    } else {
        for position in 0..input.count() as usize {
            sum = take([
                if index.last() == Some(&0) { start } else { sum },
                Element::of(&lines, &index),
            ])?;
            output.set(cx, shape, position, sum)?;
            advance(&mut index, shape, 0..shape.len());
        }
    }
    Ok(Some(output.finish(shape).view(&IndexMap::broadcast(shape, input.shape(), &order))))
}

/// Lines of `length` terms, and room for a sum at each.
struct Lines<'a> {
    isa: Isa,
    start: u128,
    length: usize,
    terms: &'a [u8],
    sums: &'a mut [u8],
}

impl<'a> Lines<'a> {
    /// The initial value, and each line's terms and sums.
    fn typed<T: Summand>(self) -> (T, impl Iterator<Item = (&'a [T], &'a mut [T])>) {
        let terms = cast_slice(self.terms).chunks_exact(self.length);
        let lines = terms.zip(cast_slice_mut(self.sums).chunks_exact_mut(self.length));
        (pod_read_unaligned(&self.start.to_le_bytes()[..size_of::<T>()]), lines)
    }
}

fn sum_prefixes<T: Summand>(lines: Lines) {
    /// This many lines are summed together, so that no addition waits for the one before.
    const TOGETHER: usize = 4;
    let (length, (start, mut lines)) = (lines.length, lines.typed::<T>());
    while let Some(first) = lines.next() {
        let mut group = SmallVec::<[_; TOGETHER]>::from_iter([first]);
        group.extend(lines.by_ref().take(TOGETHER - 1));
        match <&mut [_; TOGETHER]>::try_from(&mut group[..]) {
            Ok(group) => sum_together(start, length, group),
            Err(_) => {
                group.iter_mut().for_each(|line| sum_together(start, length, array::from_mut(line)))
            }
        }
        for (_, sums) in group {
            // Once a sum is NaN, so are all that follow.
            if sums[length - 1].is_nan() {
                sums.iter_mut().for_each(|sum| *sum = sum.stored());
            }
        }
    }
}

#[inline(always)]
fn sum_together<T: Summand, const N: usize>(
    start: T,
    length: usize,
    lines: &mut [(&[T], &mut [T]); N],
) {
    let mut lines =
        lines.each_mut().map(|(terms, sums)| (start, &terms[..length], &mut sums[..length]));
    for at in 0..length {
        for (sum, terms, sums) in &mut lines {
            *sum = sum.plus(terms[at]);
            sums[at] = *sum;
        }
    }
}

/// For each term, the sum from there to the end of its line, in index order. Neighbouring sums are
/// the lanes: once they have all started, they add the same terms and can stay in registers. The
/// window's zero padding is skipped, because it cannot change a sum that started from zero.
fn sum_suffixes<T: Summand>(lines: Lines) {
    const LANES: usize = 64;
    let (isa, (start, lines)) = (lines.isa, lines.typed::<T>());
    for (terms, sums) in lines {
        for (first, out) in (0..).step_by(LANES).zip(sums.chunks_mut(LANES)) {
            let (own, later) = terms[first..].split_at(out.len());
            let mut begun = [start; LANES];
            for (at, &term) in own.iter().enumerate() {
                begun[..=at].iter_mut().for_each(|sum| *sum = sum.plus(term));
            }
            let ended = dispatch_wide!(isa, _ => {
                let mut held = begun;
                for &term in later {
                    for sum in &mut held {
                        *sum = sum.plus(term);
                    }
                }
                held
            });
            out.iter_mut().zip(ended).for_each(|(out, sum)| *out = sum.stored());
        }
    }
}
