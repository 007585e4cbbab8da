//! Recognizes the sums that a program spells out, as runs of additions by one op of which each takes
//! the result of the one before.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use ulpwise_num::Float;
use ulpwise_tensor::Shape;

use super::Pair;
use super::policy::{Order, Summer};

/// How many sums of one op are followed side by side.
const MAX_OPEN: usize = 4096;

/// The sums of one op, each as its last result and its number of additions.
#[derive(Debug, Default)]
pub struct Chains {
    latest: Option<(Pair, u64)>,
    /// Those that the op has turned from, as it does when a loop over rows adds to every column.
    waiting: FxHashMap<(u64, Option<u64>), SmallVec<[u64; 2]>>,
    parked: usize,
    /// Those of an op on tensors or vectors.
    elements: FxHashMap<Shape, (Pair, u64)>,
    /// Whether the op has had several sums under way at once.
    pub is_interleaved: bool,
    /// The latest sum's first value, and its addends in another order.
    reordered: Option<(f64, Summer)>,
}

fn key(pair: Pair) -> (u64, Option<u64>) {
    (pair.bits, pair.shadow_value.map(f64::to_bits))
}

impl Chains {
    /// Gives an addition's number in its sum, whose value so far is one of `operands` if it has any.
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

    /// The latest sum after an addition of these operands, were it taken in another order.
    /// `carried` is the operand that holds the sum so far, if that is known.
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
        // Failing all else, a new sum starts from the operand of lesser magnitude, which is nearly
        // always its zero.
        let carried = continued.or(carried).unwrap_or((values[1].abs() < values[0].abs()).into());
        self.reordered.take_if(|_| continued.is_none());
        let (first, summer) =
            self.reordered.get_or_insert_with(|| (values[carried], Summer::new(format, order)));
        summer.push(values[1 - carried]);
        summer.total(*first)
    }
}
