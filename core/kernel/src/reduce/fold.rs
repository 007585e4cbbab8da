//! The vector loops that fold a block of terms into a row of accumulators, for one known operation.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use ulpwise_num::{Elem, Float, Scalar};

use super::block::Upcoming;
use super::extreme;
use crate::Isa;
use crate::convert::{Narrow, round_f16, round_f16_sum, round_off};
use crate::map::code::Kernel;
use crate::map::compile::{lane_width, load, store};
use crate::map::int::{is_long, long, short};
use crate::simd::{dispatch, dispatch_wide};

/// Folds each row of a block (the second argument) into the accumulators (the first). Returns false
/// if a check failed.
pub type Take = Box<dyn Fn(&mut [u8], &[u8], Upcoming) -> bool + Sync>;

/// The widest vector that goes along a row.
pub const MIN_FOLDED_BYTES: usize = 32;

pub struct Fold {
    /// Converts stored elements to accumulators. `None` if they have the same form.
    pub begin: Option<Kernel>,
    pub take: Take,
    /// Like `take`, for a block that has a row for each accumulator, of [`MIN_FOLDED_BYTES`] or more.
    pub take_rows: Option<Take>,
    /// Whether it is a sum of f16, for which the [`speculative`](super::speculative) loop may be tried.
    pub may_speculate: bool,
    /// The reverse of `begin`.
    pub finish: Option<Kernel>,
    /// The bytes in an accumulator.
    pub width: usize,
    /// Whether the terms come in stored form, and not as lanes.
    pub takes_stored: bool,
    /// Whether the order of the terms cannot matter.
    pub any_order: bool,
}

impl Fold {
    /// With `checked`, an integer sum must not overflow.
    pub fn new(isa: Isa, op: Scalar, elem: Elem, checked: bool) -> Option<Self> {
        let take = match (op, elem) {
            (Scalar::Min(_) | Scalar::Max(_), _) => return extreme::fold(isa, op, elem, false),
            (_, Elem::Float(format)) => float(isa, op, format)?,
            _ if !elem.is_int() => return None,
            _ if is_long(elem) => long_int(isa, op, elem, checked)?,
            _ => short_int(isa, op, elem, checked)?,
        };
        let sums_f16 = (op, elem) == (Scalar::Add, Elem::F16);
        Some(Self {
            begin: load(isa, elem),
            take,
            take_rows: None,
            may_speculate: sums_f16,
            finish: store(isa, elem),
            width: lane_width(elem),
            takes_stored: sums_f16,
            any_order: elem.is_int() && !checked,
        })
    }

    pub fn begin(&self, stored: &[u8], accumulators: &mut [u8]) {
        run_or_copy(&self.begin, stored, accumulators);
    }

    pub fn finish(&self, accumulators: &[u8], stored: &mut [u8]) {
        run_or_copy(&self.finish, accumulators, stored);
    }
}

fn run_or_copy(kernel: &Option<Kernel>, source: &[u8], out: &mut [u8]) {
    match kernel {
        Some(kernel) => kernel(out, [source; 3]),
        None => out.copy_from_slice(source),
    }
}

/// Folds rows into `sums` with `f`. A single accumulator gets a loop of its own, which the compiler
/// can vectorize if the order of the terms does not matter.
#[inline(always)]
pub fn take_rows<A: Pod, T: Pod>(sums: &mut [u8], block: &[u8], mut f: impl FnMut(A, T) -> A) {
    let (sums, block): (&mut [A], &[T]) = (cast_slice_mut(sums), cast_slice(block));
    if let [only] = sums {
        let mut sum = *only;
        for &term in block {
            sum = f(sum, term);
        }
        *only = sum;
        return;
    }
    for row in block.chunks_exact(sums.len()) {
        for lane in 0..sums.len() {
            sums[lane] = f(sums[lane], row[lane]);
        }
    }
}

pub fn take<A: Pod, T: Pod>(isa: Isa, f: impl Fn(A, T) -> A + Copy + Sync + 'static) -> Take {
    #[inline(never)]
    fn run<A: Pod, T: Pod>(isa: Isa, sums: &mut [u8], block: &[u8], f: impl Fn(A, T) -> A) -> bool {
        dispatch_wide!(isa, _ => take_rows(sums, block, f));
        true
    }
    Box::new(move |sums, block, _| run(isa, sums, block, f))
}

fn float(isa: Isa, op: Scalar, format: Float) -> Option<Take> {
    Some(match (op, format) {
        (Scalar::Add, Float::F64) => take(isa, |a: f64, b: f64| a + b),
        (Scalar::Mul, Float::F64) => take(isa, |a: f64, b: f64| a * b),
        (Scalar::Add, Float::F32) => take(isa, |a: f32, b: f32| a + b),
        (Scalar::Mul, Float::F32) => take(isa, |a: f32, b: f32| a * b),
        (Scalar::Add, Float::Bf16) => take(isa, |a: f32, b: f32| round_off(a + b, 16)),
        (Scalar::Mul, Float::Bf16) => take(isa, |a: f32, b: f32| round_off(a * b, 16)),
        (Scalar::Add, Float::F16) => {
            take(isa, |a: f32, b: u16| round_f16_sum(a + Narrow::F16.decode(b.into())))
        }
        (Scalar::Mul, Float::F16) => take(isa, |a: f32, b: f32| round_f16(a * b)),
        _ => return None,
    })
}

macro_rules! int_fold {
    ($name:ident, $lane:ty, $uint:ident) => {
        fn $name(isa: Isa, op: Scalar, elem: Elem, checked: bool) -> Option<Take> {
            let lane = <$lane>::new(elem);
            Some(match op {
                Scalar::Add if checked => Box::new(move |sums, block, _| {
                    let mut carries = 0;
                    dispatch!(isa, _ => take_rows(sums, block, |a: $uint, b: $uint| {
                        carries |= lane.carry(a, b);
                        a.wrapping_add(b)
                    }));
                    carries.leading_zeros() > 0
                }),
                Scalar::Add => take(isa, $uint::wrapping_add),
                Scalar::Mul => take(isa, move |a, b| lane.multiply(a, b)),
                Scalar::And => take(isa, |a: $uint, b: $uint| a & b),
                Scalar::Or => take(isa, |a: $uint, b: $uint| a | b),
                Scalar::Xor => take(isa, |a: $uint, b: $uint| a ^ b),
                _ => return None,
            })
        }
    };
}
int_fold!(short_int, short::Lane, u32);
int_fold!(long_int, long::Lane, u64);
