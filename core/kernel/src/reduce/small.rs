//! A reduction by one operation of so few elements that planning it would take longer.

use ulpwise_tensor::{Shape, Tensor, element_count};

use super::{Combine, Reduce};
use crate::map::walk::{Offsets, offsets};
use crate::{Context, Fault};

const MAX_ELEMENTS: u64 = 256;
/// More outputs than this are quicker as the lanes of vectors.
const MAX_OUTPUTS: u64 = 64;

/// `None` unless there is one small input, which has the result's type, and all is defined.
pub fn reduce(
    cx: &mut Context,
    reduce: &Reduce,
    inputs: &[Tensor],
    init: &[Tensor],
) -> Result<Option<Tensor>, Fault> {
    let ([input], [init]) = (inputs, init) else { return Ok(None) };
    let (elem, width, layout) = (input.elem(), input.elem().width(), input.layout());
    let is_plain = input.poison().or(init.poison()).is_none() && init.elem() == elem;
    if !is_plain || !elem.fits_register() || !(1..=MAX_ELEMENTS).contains(&input.count()) {
        return Ok(None);
    }
    let Some((op, swapped)) = (match &reduce.combine {
        Combine::Op(op) => Some((op.resolve(elem, elem), false)),
        Combine::Program(program) => program
            .single_op()
            .filter(|_| program.insts.iter().all(|inst| inst.elem.signed() == elem.signed())),
        Combine::CheckedAdd => None,
    }) else {
        return Ok(None);
    };
    let axes =
        |reduced| (0..input.rank()).filter(move |axis| reduce.axes.contains(axis) == reduced);
    let shape: Shape = axes(false).map(|axis| input.shape()[axis]).collect();
    if element_count(&shape) > MAX_OUTPUTS {
        return Ok(None);
    }
    let (mut starts, mut terms) = <(Offsets, Offsets)>::default();
    offsets(layout, axes(false), layout.offset, &mut starts);
    offsets(layout, axes(true), 0, &mut terms);
    cx.charge(input.count())?;
    let mut totals = cx.allocate_unfilled(elem, &shape)?;
    let (mut firsts, mut first) = (init.bits(), 0);
    for (position, start) in starts.iter().enumerate() {
        // One initial value may serve for all.
        first = firsts.next().map_or(first, |bits| bits as u64);
        let total = terms.iter().fold(first, |total, term| {
            let element = input.buffer().load(width, (start + term) as usize);
            if swapped { op.call(element, total, 0) } else { op.call(total, element, 0) }
        });
        totals.store(width, position, total);
    }
    Ok(Some(Tensor::new(elem, &shape, totals)))
}
