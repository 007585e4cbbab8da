//! Sums of so few products that planning them would take longer than adding them up.

use std::ops::{Add, Mul};

use bytemuck::Pod;
use ulpwise_num::Elem;
use ulpwise_tensor::{Buffer, Tensor};

use crate::map::walk::{Offsets, offsets};
use crate::{Context, Fault};

const MAX_PRODUCTS: u64 = 2048;

/// How many sums are interleaved, to hide the latency of each addition.
const CHAINS: usize = 4;

/// Whether [`sums`] serves these factors and initial values, for an accumulator of type `elem`.
pub fn suits([lhs, rhs]: [&Tensor; 2], init: Option<&Tensor>, elem: Elem) -> bool {
    let is_plain = |tensor: &Tensor| tensor.elem() == elem && tensor.poison().is_none();
    matches!(elem, Elem::F32 | Elem::F64)
        && (1..=MAX_PRODUCTS).contains(&lhs.count())
        && is_plain(lhs)
        && is_plain(rhs)
        && init.is_none_or(is_plain)
}

/// The sums over the axes that follow those of `shape`.
pub fn sums(
    cx: &mut Context,
    factors: [&Tensor; 2],
    init: Option<&Tensor>,
    shape: &[u64],
) -> Result<Tensor, Fault> {
    let (elem, rank) = (factors[0].elem(), factors[0].rank());
    cx.charge(factors[0].count())?;
    let mut sums = cx.allocate(elem, shape)?;
    for (position, bits) in init.iter().flat_map(|init| init.bits()).enumerate() {
        sums.store(elem.width(), position, bits as u64);
    }
    let (mut starts, mut terms) = <([Offsets; 2], [Offsets; 2])>::default();
    for (side, factor) in factors.iter().enumerate() {
        offsets(factor.layout(), 0..shape.len(), factor.layout().offset, &mut starts[side]);
        offsets(factor.layout(), shape.len()..rank, 0, &mut terms[side]);
    }
    let add = if elem == Elem::F32 { add_products::<f32> } else { add_products::<f64> };
    add(factors, &starts, &terms, &mut sums);
    Ok(Tensor::new(elem, shape, sums))
}

fn add_products<T: Pod + PartialEq + Add<Output = T> + Mul<Output = T>>(
    factors: [&Tensor; 2],
    [left_starts, right_starts]: &[Offsets; 2],
    [left_terms, right_terms]: &[Offsets; 2],
    sums: &mut Buffer,
) {
    let [left, right]: [&[T]; 2] = factors.map(|factor| factor.buffer().as_slice());
    let nan = factors[0].elem().from_f64(f64::NAN).to_le_bytes();
    let nan: T = bytemuck::pod_read_unaligned(&nan[..size_of::<T>()]);
    let starts = left_starts.chunks(CHAINS).zip(right_starts.chunks(CHAINS));
    for (sums, (a, b)) in sums.as_mut_slice::<T>().chunks_mut(CHAINS).zip(starts) {
        let mut chains: [_; CHAINS] = std::array::from_fn(|chain| {
            let chain = chain.min(sums.len() - 1);
            (sums[chain], a[chain], b[chain])
        });
        for (&i, &j) in left_terms.iter().zip(right_terms) {
            for (sum, a, b) in &mut chains {
                *sum = *sum + left[(*a + i) as usize] * right[(*b + j) as usize];
            }
        }
        for (slot, (sum, ..)) in sums.iter_mut().zip(chains) {
            *slot = if sum.eq(&sum) { sum } else { nan };
        }
    }
}
