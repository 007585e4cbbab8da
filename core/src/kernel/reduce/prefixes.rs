//! Running reductions, which take linear time where a window for each prefix would take quadratic.

use crate::kernel::map::plain::{Element, Interpreter, Output, advance};
use crate::kernel::{Context, Fault, Program, dense};
use crate::num::Scalar;
use crate::tensor::{IndexMap, Shape, Tensor};

/// For each element, the reduction of its line along `axis` up to and including it. `program` takes
/// the accumulator and an element, both of the kind of `init`, which has rank 0.
///
/// `None` unless the program leaves `init` as it is when it takes that in, for only then is this
/// also the reduction of windows that are padded with `init`. With `backward` each reduction runs
/// to the end of its line instead, and then also `None` if the order of the elements could matter.
pub fn prefixes(
    cx: &mut Context,
    program: &Program,
    input: &Tensor,
    init: &Tensor,
    axis: usize,
    backward: bool,
) -> Result<Option<Tensor>, Fault> {
    let binary = program.single_op().filter(|_| input.tags().or(init.tags()).is_none());
    if backward {
        let any_order = binary.is_some_and(|(op, _)| match op.operation() {
            (Scalar::Min(_) | Scalar::Max(_), elem, _) => !elem.is_complex(),
            (Scalar::Add | Scalar::Mul | Scalar::And | Scalar::Or | Scalar::Xor, elem, _) => {
                elem.is_int()
            }
            _ => false,
        });
        if !any_order || input.count() == 0 {
            return Ok(None);
        }
        let mut flip = IndexMap::identity(input.shape());
        (flip.start[axis], flip.steps[axis].2) = (input.shape()[axis] as i64 - 1, -1);
        let sums = prefixes(cx, program, &input.view(&flip), init, axis, false)?;
        return Ok(sums.map(|sums| sums.view(&flip)));
    }
    if cx.observer.is_some() {
        return crate::kernel::shadow::sums::prefixes(cx, program, input, init, axis);
    }
    let (mut interpreter, start) = (Interpreter::new(program, cx.origin), Element::of(init, &[]));
    let mut take = |pair: [Element; 2]| {
        interpreter.run(&[], &|number| pair[number])?;
        Ok(interpreter.outputs().next().unwrap_or_default())
    };
    let again: Element = take([start; 2])?;
    if (again.bits, again.tag) != (start.bits, start.tag) {
        return Ok(None);
    }
    cx.charge_steps(input.count().saturating_mul(program.cost()))?;
    let order = Vec::from_iter((0..input.rank()).filter(|&other| other != axis).chain([axis]));
    let lines = input.view(&IndexMap::transpose(input.shape(), &order));
    let (shape, mut index) = (lines.shape(), Shape::from_elem(0, order.len()));
    let (mut output, mut sum) = (Output::all(cx, program, shape)?.remove(0), start);
    if let Some((op, swapped)) = binary {
        let (width, lines) = (input.elem().width(), dense(cx, &lines)?);
        let (first, length) = (lines.layout().offset as usize, input.shape()[axis] as usize);
        for line in (0..input.count() as usize).step_by(length.max(1)) {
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
