//! The shadow run's version of a sum of products, as in a contraction or a convolution.

use ulpwise_kernel::{Accumulator, Context, Fault, Kernel, Program, eager, shadow_elem, shadow_of};
use ulpwise_num::{Elem, Float, Library, Rounding, Scalar};
use ulpwise_tensor::{IndexMap, Origin, Shape, Tensor, element_count};

use crate::pairs::{reals, shadow_values};
use crate::sums::Sum;
use crate::{Observer, Precision, cores};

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
