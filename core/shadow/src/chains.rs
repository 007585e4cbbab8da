//! Recognizes sums that a program writes as loops.
//!
//! In `%sum = arith.addf %acc, %x`, if one operand equals the result of the same op's previous
//! execution, the addition continues that sum. Otherwise it resumes an earlier sum or starts a new
//! one.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use ulpwise_num::Float;
use ulpwise_tensor::Shape;

use super::Pair;
use super::policy::{Order, Summer};

/// How many unfinished sums of one op are tracked at a time.
const MAX_OPEN: usize = 4096;

/// The unfinished sums of one op. Each is known by its last result and its number of additions.
#[derive(Debug, Default)]
pub struct Chains {
    latest: Option<(Pair, u64)>,
    /// The sums that the op has set aside, keyed by their last result. A loop over rows that adds
    /// to the total of every column sets each column's sum aside until the next row.
    waiting: FxHashMap<(u64, Option<u64>), SmallVec<[u64; 2]>>,
    parked: usize,
    /// For an op on tensors or vectors, the sum at each sampled index.
    elements: FxHashMap<Shape, (Pair, u64)>,
    /// Whether the op has had several sums under way at once.
    pub is_interleaved: bool,
    /// The initial value of the latest sum, and its addends summed in the policy's order.
    reordered: Option<(f64, Summer)>,
}

fn key(pair: Pair) -> (u64, Option<u64>) {
    (pair.bits, pair.shadow_value.map(f64::to_bits))
}

impl Chains {
    /// Records an addition, and returns its position in its sum, counted from 0. It continues a sum
    /// if one of `operands` is that sum's last result.
    pub fn extend(&mut self, operands: &[Pair], result: Pair) -> u64 {
        let step = match self.latest {
            Some((last, steps)) if operands.contains(&last) => steps,
            Some((last, steps)) => {
                if self.parked == MAX_OPEN {
                    (self.waiting, self.parked) = Default::default();
                }
                self.waiting.entry(key(last)).or_default().push(steps);
                self.parked += 1;
                operands.iter().find_map(|&operand| self.resume(operand)).unwrap_or(0)
            }
            None => 0,
        };
        self.latest = Some((result, step + 1));
        step
    }

    fn resume(&mut self, last: Pair) -> Option<u64> {
        let waiting = self.waiting.get_mut(&key(last))?;
        let steps = waiting.pop();
        if waiting.is_empty() {
            self.waiting.remove(&key(last));
        }
        (self.parked, self.is_interleaved) = (self.parked - 1, true);
        steps
    }

    /// Like [`Self::extend`], for one element of an op on tensors or vectors.
    pub fn extend_at(&mut self, element: &Shape, operands: &[Pair], result: Pair) -> u64 {
        if self.elements.len() > MAX_OPEN {
            self.elements.clear();
        }
        let (last, steps) = self.elements.entry(element.clone()).or_default();
        let step = if operands.contains(last) { *steps } else { 0 };
        (*last, *steps) = (result, step + 1);
        self.is_interleaved |= step > 1;
        step
    }

    /// Returns what the sum would be after this addition if it were taken in `order`. `carried`
    /// says which operand is the running total, if the IR shows that.
    pub fn reorder(
        &mut self,
        args: [Pair; 2],
        values: [f64; 2],
        carried: Option<usize>,
        format: Float,
        order: Order,
    ) -> f64 {
        let is_candidate = |&at: &usize| carried.is_none_or(|carried| carried == at);
        let continued = self
            .latest
            .and_then(|(last, _)| (0..2).filter(is_candidate).find(|&at| args[at] == last));
        // Without other evidence, take the smaller operand for the new sum's initial value, since
        // that is nearly always zero.
        let carried = continued.or(carried).unwrap_or((values[1].abs() < values[0].abs()).into());
        self.reordered.take_if(|_| continued.is_none());
        let (first, summer) =
            self.reordered.get_or_insert_with(|| (values[carried], Summer::new(format, order)));
        summer.push(values[1 - carried]);
        summer.total(*first)
    }
}

/// How many sums in memory are followed at once.
pub const MAX_SUMS_IN_MEMORY: usize = 1 << 20;

/// The sum that one element of a memref holds, with its addends in another order.
#[derive(Debug, Default)]
pub struct SumInMemory {
    /// The value that the sum started from, and the addends since.
    parts: Option<(f64, Summer)>,
    total: f64,
}

impl SumInMemory {
    /// The total after one more addend. If the element no longer holds the last total, something
    /// else was stored there, and a new sum starts from that.
    pub fn add(&mut self, so_far: f64, addend: f64, format: Float, order: Order) -> f64 {
        if so_far.to_bits() != self.total.to_bits() {
            self.parts = None;
        }
        let (first, summer) =
            self.parts.get_or_insert_with(|| (so_far, Summer::new(format, order)));
        summer.push(addend);
        self.total = summer.total(*first);
        self.total
    }
}
