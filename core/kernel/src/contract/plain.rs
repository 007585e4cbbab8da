//! The naive loop, for the accumulators that have no vector code, and the tags of the results.

use ulpwise_num::{Elem, Float, Scalar};
use ulpwise_tensor::{Tensor, element_count, unravel};

use super::operand::prepared;
use super::{Accumulator, Blame, centred};
use crate::movement::{count_undefined, spread_tags, unrepeated};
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
    let [mul, add, overflows] = [Scalar::Mul, Scalar::Add, Scalar::AddOverflows];
    let (mul, add) = (mul.resolve(elem, elem), add.resolve(elem, elem));
    let overflows = (checked && elem.is_int()).then(|| overflows.resolve(elem, Elem::BOOL));
    for (position, mut sum) in init.bits().enumerate() {
        for (_, (a, b)) in (0..terms).zip(&mut pairs) {
            if elem.is_wide_int() {
                sum = Scalar::Fma.apply_wide(elem, elem, [a, b, sum]);
                continue;
            }
            if elem.width() > 8 {
                sum = complex_step(sum, a, b);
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

/// `sum + a * b` in `complex<f64>`.
fn complex_step(sum: u128, a: u128, b: u128) -> u128 {
    let [sum, a, b] = [sum, a, b].map(bytemuck::cast::<u128, [f64; 2]>);
    let parts = [sum[0] + (a[0] * b[0] - a[1] * b[1]), sum[1] + (a[0] * b[1] + a[1] * b[0])];
    bytemuck::cast(parts.map(|part| Float::F64.from_f64(part)))
}

/// The tags of the sums, if any is undefined. They cost no more than reading each operand once.
pub fn tags(
    cx: &mut Context,
    factors: [&Tensor; 2],
    init: &Tensor,
) -> Result<Option<Tensor>, Fault> {
    let (shape, mut merged) = (init.shape(), init.tags().cloned());
    for tags in factors.into_iter().filter_map(Tensor::tags) {
        let own = spread_tags(cx, &unrepeated(tags), shape.len(), shape)?;
        merged = Some(match merged {
            None => own,
            Some(other) => {
                let mut buffer = cx.allocate(Tensor::TAG, shape)?;
                for (slot, pair) in
                    buffer.as_mut_slice().iter_mut().zip(other.bits().zip(own.bits()))
                {
                    *slot = if pair.0 != 0 { pair.0 } else { pair.1 } as u32;
                }
                Tensor::new(Tensor::TAG, shape, buffer)
            }
        });
    }
    Ok(merged.filter(|tags| count_undefined(tags) != 0))
}
