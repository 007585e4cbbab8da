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
    work: Points,
}

/// Complex points, and as much memory again to rearrange them in.
pub struct Points {
    pub data: Buffer,
    pub spare: Buffer,
}

impl Points {
    pub fn new(cx: &mut Context, count: u64) -> Result<Self, Fault> {
        Ok(Self { data: allocate(cx, count)?, spare: allocate(cx, count)? })
    }

    pub fn first(&mut self, count: usize) -> &mut [Complex] {
        &mut self.data.as_mut_slice()[..count]
    }

    /// Makes the spare memory the data.
    pub fn swap(&mut self) {
        std::mem::swap(&mut self.data, &mut self.spare);
    }

    /// Transforms each `block` of the first `count` points.
    fn transform(&mut self, stockham: &Stockham, count: usize, block: usize) {
        let blocks = self.data.as_mut_slice()[..count].chunks_exact_mut(block);
        for (data, spare) in blocks.zip(self.spare.as_mut_slice().chunks_exact_mut(block)) {
            stockham.run(data, spare);
        }
        if stockham.ends_in_spare() {
            self.swap();
        }
    }
}

impl Plan {
    pub fn new(cx: &mut Context, length: u64, columns: u64) -> Result<Self, Fault> {
        let (block, columns) = ((length * columns) as usize, columns as usize);
        if radices(length).1 == 1 {
            let stockham = Stockham::new(cx, length, columns)?;
            return Ok(Self { columns, block, stockham, bluestein: None });
        }
        let padded = (2 * length - 1).next_power_of_two();
        let stockham = Stockham::new(cx, padded, columns)?;
        let (mut chirp, mut filter) = (allocate(cx, length)?, Points::new(cx, padded)?);
        let (taps, mut square) = (filter.first(padded as usize), 0);
        for (at, slot) in chirp.as_mut_slice().iter_mut().enumerate() {
            *slot = root(square, 2 * length);
            square = (square + 2 * at as u64 + 1) % (2 * length);
            taps[at] = conjugate(*slot).map(|part| part / padded as f64);
            taps[(padded as usize - at) % padded as usize] = taps[at];
        }
        filter.transform(&stockham, padded as usize, padded as usize);
        let (filter, work) = (filter.data, Points::new(cx, padded * columns as u64)?);
        Ok(Self { columns, block, stockham, bluestein: Some(Bluestein { chirp, filter, work }) })
    }

    /// Transforms each block of the first `count` points, which are in row-major order.
    pub fn run(&mut self, points: &mut Points, count: usize) {
        let Some(Bluestein { chirp, filter, work }) = &mut self.bluestein else {
            return points.transform(&self.stockham, count, self.block);
        };
        let (chirp, filter, columns) = (chirp.as_slice(), filter.as_slice(), self.columns);
        let padded = filter.len() * columns;
        let scale = |rows: &mut [Complex], factors: &[Complex], then: fn(Complex) -> Complex| {
            for (row, &factor) in rows.chunks_exact_mut(columns).zip(factors) {
                row.iter_mut().for_each(|value| *value = then(mul(*value, factor)));
            }
        };
        for block in points.first(count).chunks_exact_mut(self.block) {
            work.first(block.len()).copy_from_slice(block);
            work.first(padded)[block.len()..].fill([0.0; 2]);
            scale(work.first(padded), chirp, |value| value);
            work.transform(&self.stockham, padded, padded);
            scale(work.first(padded), filter, conjugate);
            work.transform(&self.stockham, padded, padded);
            let results = work.first(padded);
            block.iter_mut().zip(results).for_each(|(slot, value)| *slot = conjugate(*value));
            scale(block, chirp, |value| value);
        }
    }
}
