//! Running reductions, which take linear time where a window for each prefix would take quadratic.

use crate::kernel::map::plain::{Element, Interpreter, Output, advance};
use crate::kernel::{Context, Fault, Program};
use crate::tensor::{IndexMap, Shape, Tensor};

/// For each element, the reduction of its line along `axis` up to and including it. `program` takes
/// the accumulator and an element, both of the kind of `init`, which has rank 0.
///
/// `None` unless the program leaves `init` as it is when it takes that in, for only then is this
/// also the reduction of windows that are padded with `init`.
pub fn prefixes(
    cx: &mut Context,
    program: &Program,
    input: &Tensor,
    init: &Tensor,
    axis: usize,
) -> Result<Option<Tensor>, Fault> {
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
    for position in 0..input.count() as usize {
        sum = take([
            if index.last() == Some(&0) { start } else { sum },
            Element::of(&lines, &index),
        ])?;
        output.set(cx, shape, position, sum)?;
        advance(&mut index, shape, 0..shape.len());
    }
    Ok(Some(output.finish(shape).view(&IndexMap::broadcast(shape, input.shape(), &order))))
}
