//! The naive loops that define the sums, and the code that finds which sums are undefined.

use ulpwise_num::{Elem, Float, MxValue, Scalar};
use ulpwise_tensor::{Tensor, element_count, merge_origins, unravel};

use super::operand::prepared;
use super::{Accumulator, Blame, centred};
use crate::movement::{count_undefined, spread_poison, unrepeated};
use crate::{Context, Fault};

/// What one term costs here, in the element operations of a vector kernel.
const TERM_COST: u64 = 16;

/// The sums over the axes that `init` lacks.
pub fn sums(
    cx: &mut Context,
    factors: [Tensor; 2],
    init: &Tensor,
    accumulator: &Accumulator,
    blame: Blame,
) -> Result<Tensor, Fault> {
    let &Accumulator { elem, zero_points, checked, .. } = accumulator;
    cx.charge(factors[0].count().saturating_mul(TERM_COST))?;
    let terms = element_count(&factors[0].shape()[init.rank()..]);
    let [lhs, rhs] =
        prepared(cx, factors, |cx, side, run| centred(cx, run, elem, zero_points[side]))?;
    let mut buffer = cx.allocate(elem, init.shape())?;
    let mut pairs = lhs.bits().zip(rhs.bits());
    let (mul, add) = match elem {
        Elem::BOOL => (Scalar::And, Scalar::Or),
        _ => (Scalar::Mul, Scalar::Add),
    };
    let wide_step =
        |sum, a, b| add.apply_wide(elem, elem, [sum, mul.apply_wide(elem, elem, [a, b, 0]), 0]);
    let (mul, add) = (mul.resolve(elem, elem), add.resolve(elem, elem));
    let overflows =
        (checked && elem.is_int()).then(|| Scalar::AddOverflows.resolve(elem, Elem::BOOL));
    for (position, mut sum) in init.bits().enumerate() {
        for (_, (a, b)) in (0..terms).zip(&mut pairs) {
            if !elem.fits_register() {
                sum = wide_step(sum, a, b);
                continue;
            }
            let product = mul.call(a as u64, b as u64, 0);
            if overflows.is_some_and(|test| test.call(sum as u64, product, 0) != 0)
                && let Some(index) = blame(unravel(position as u64, init.shape()))
            {
                let value = elem.to_i128(sum as u64) + elem.to_i128(product);
                return Err(Fault::Invalid(format!(
                    "overflows its {elem} accumulator: the sum reaches {value} at index {index:?}"
                )));
            }
            sum = add.call(sum as u64, product, 0).into();
        }
        buffer.store_wide(elem.width(), position, sum);
    }
    Ok(Tensor::new(elem, init.shape(), buffer))
}

/// The sums of [`Accumulator::by_blocks`].
pub fn sums_by_blocks(
    cx: &mut Context,
    [lhs, rhs]: [Tensor; 2],
    init: &Tensor,
) -> Result<Tensor, Fault> {
    cx.charge(lhs.count().saturating_mul(TERM_COST))?;
    let blocks = element_count(&lhs.shape()[init.rank()..]) / MxValue::BLOCK as u64;
    // An element holds its value in its low byte, and its block's scale in its high one.
    let value = |elem: Elem, bits: u128| match elem {
        Elem::Scaled(value) => value.elem().to_f64(bits as u64 & 0xFF) as f32,
        _ => f32::NAN,
    };
    let scale = |bits: u128| Float::F8E8M0FNU.to_f64(bits as u64 >> 8) as f32;
    let mut buffer = cx.allocate(Elem::F32, init.shape())?;
    let mut pairs = lhs.bits().zip(rhs.bits());
    for (position, first) in init.bits().enumerate() {
        let mut sum = f32::from_bits(first as u32);
        for _ in 0..blocks {
            let (mut block, mut scales) = (0.0, 0.0);
            for (a, b) in pairs.by_ref().take(MxValue::BLOCK) {
                block += value(lhs.elem(), a) * value(rhs.elem(), b);
                scales = scale(a) * scale(b);
            }
            sum += block * scales;
        }
        buffer.store(4, position, Float::F32.from_f64(sum.into()));
    }
    Ok(Tensor::new(Elem::F32, init.shape(), buffer))
}

/// The poison mask of the sums, or `None` if all are defined. Its cost is linear in the size of the
/// operands.
pub fn poison(
    cx: &mut Context,
    factors: [&Tensor; 2],
    init: &Tensor,
) -> Result<Option<Tensor>, Fault> {
    let (shape, mut merged) = (init.shape(), init.poison().cloned());
    for poison in factors.into_iter().filter_map(Tensor::poison) {
        let own = spread_poison(cx, &unrepeated(poison), shape.len(), shape)?;
        merged = Some(match merged {
            None => own,
            Some(other) => {
                let mut buffer = cx.allocate(Tensor::ORIGIN_ELEM, shape)?;
                for (slot, pair) in
                    buffer.as_mut_slice().iter_mut().zip(other.bits().zip(own.bits()))
                {
                    *slot = merge_origins(pair.0 as u32, pair.1 as u32);
                }
                Tensor::new(Tensor::ORIGIN_ELEM, shape, buffer)
            }
        });
    }
    Ok(merged.filter(|poison| count_undefined(poison) != 0))
}
