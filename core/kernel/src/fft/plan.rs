//! The forward transform along one axis, with its tables made once.

use ulpwise_tensor::Buffer;

use super::stockham::{Stockham, radices};
use super::{Complex, allocate, conjugate, mul, root};
use crate::{Context, Fault};

pub struct Plan {
    /// The points that lie between neighbours along the axis, and those of one transform.
    columns: usize,
    block: usize,
    stockham: Stockham,
    bluestein: Option<Bluestein>,
}

/// What turns a transform into a convolution of a longer length.
struct Bluestein {
    chirp: Buffer,
    filter: Buffer,
    work: Buffer,
}

impl Plan {
    pub fn new(cx: &mut Context, length: u64, columns: u64) -> Result<Self, Fault> {
        let (block, columns) = ((length * columns) as usize, columns as usize);
        if radices(length).1 == 1 {
            let stockham = Stockham::new(cx, length, columns)?;
            return Ok(Self { columns, block, stockham, bluestein: None });
        }
        let padded = (2 * length - 1).next_power_of_two();
        let mut stockham = Stockham::new(cx, padded, columns)?;
        let (mut chirp, mut filter) = (allocate(cx, length)?, allocate(cx, padded)?);
        let (taps, mut square) = (filter.as_mut_slice(), 0);
        for (at, slot) in chirp.as_mut_slice().iter_mut().enumerate() {
            *slot = root(square, 2 * length);
            square = (square + 2 * at as u64 + 1) % (2 * length);
            taps[at] = conjugate(*slot).map(|part| part / padded as f64);
            taps[(padded as usize - at) % padded as usize] = taps[at];
        }
        stockham.run(taps);
        let work = allocate(cx, padded * columns as u64)?;
        Ok(Self { columns, block, stockham, bluestein: Some(Bluestein { chirp, filter, work }) })
    }

    /// Transforms each block of row-major `data`.
    pub fn run(&mut self, data: &mut [Complex]) {
        let (blocks, columns) = (data.chunks_exact_mut(self.block), self.columns);
        let Some(Bluestein { chirp, filter, work }) = &mut self.bluestein else {
            return blocks.for_each(|block| self.stockham.run(block));
        };
        let (chirp, filter, work) = (chirp.as_slice(), filter.as_slice(), work.as_mut_slice());
        let scale = |rows: &mut [Complex], factors: &[Complex], then: fn(Complex) -> Complex| {
            for (row, &factor) in rows.chunks_exact_mut(columns).zip(factors) {
                row.iter_mut().for_each(|value| *value = then(mul(*value, factor)));
            }
        };
        for block in blocks {
            work[..block.len()].copy_from_slice(block);
            work[block.len()..].fill([0.0; 2]);
            scale(work, chirp, |value| value);
            self.stockham.run(work);
            scale(work, filter, conjugate);
            self.stockham.run(work);
            block.iter_mut().zip(&*work).for_each(|(slot, &value)| *slot = conjugate(value));
            scale(block, chirp, |value| value);
        }
    }
}
