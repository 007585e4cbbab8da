//! Simplifies an input on which two programs differ, while the difference keeps its class.

use std::ops::Range;

use ulpwise_num::Elem;
use ulpwise_tensor::Tensor;

use super::inputs::is_plain;
use super::{Class, Finding, Mismatch, Pair, Trial};
use crate::job::Pace;

/// An input on which the programs differ.
pub struct Witness {
    pub inputs: Vec<Tensor>,
    pub finding: Finding,
}

struct Shrinker<'a> {
    pair: &'a mut Pair,
    witness: &'a mut Witness,
    pace: &'a Pace,
    /// It stops when the pair has spent this many steps.
    until: u64,
}

pub async fn shrink(pair: &mut Pair, witness: &mut Witness, steps: u64, pace: &Pace) {
    let until = pair.spent().saturating_add(steps);
    let is_shrinkable =
        |&at: &usize| is_plain(witness.inputs[at].elem()) && witness.inputs[at].count() > 0;
    let arguments: Vec<_> = (0..witness.inputs.len()).filter(is_shrinkable).collect();
    let mut shrinker = Shrinker { pair, witness, pace, until };
    for &at in &arguments {
        shrinker.flatten(at).await;
    }
    for &at in &arguments {
        shrinker.clear(at).await;
    }
}

impl Shrinker<'_> {
    fn is_spent(&self) -> bool {
        self.pair.spent() >= self.until
    }

    /// Sets a range of one argument to `bits`, if the programs then still differ in the same
    /// class, or turn out to be wrong.
    async fn fill(&mut self, at: usize, range: Range<u64>, bits: u64) -> bool {
        if self.is_spent() {
            return false;
        }
        let mut inputs = self.witness.inputs.clone();
        let old = &self.witness.inputs[at];
        let new = (0..)
            .zip(old.bits())
            .map(|(at, old)| if range.contains(&at) { bits.into() } else { old });
        inputs[at] = Tensor::from_bits(old.elem(), old.shape(), new);
        match self.pair.run(&inputs, self.pace).await {
            Trial::Differs(finding)
                if [self.witness.finding.class, Class::Wrong].contains(&finding.class) =>
            {
                *self.witness = Witness { inputs, finding: *finding };
                true
            }
            _ => false,
        }
    }

    /// Tries to replace an argument with a splat of 0, of 1, of its element at the index that
    /// differs, or of one of its first elements.
    async fn flatten(&mut self, at: usize) {
        let input = self.witness.inputs[at].clone();
        let mut values = [0.0, 1.0].map(|value| u128::from(input.elem().from_f64(value))).to_vec();
        if let Mismatch::Element { element, .. } = &self.witness.finding.mismatch
            && element.index.len() == input.rank()
            && element.index.iter().zip(input.shape()).all(|(index, size)| index < size)
        {
            values.push(input.get(&element.index));
        }
        for bits in values.into_iter().chain(input.bits().take(4)) {
            if self.fill(at, 0..input.count(), bits as u64).await {
                return self.simplify(at, 0..input.count(), bits as u64).await;
            }
        }
    }

    /// Sets ever shorter ranges to zero, and simplifies the elements that are needed.
    async fn clear(&mut self, at: usize) {
        let input = self.witness.inputs[at].clone();
        if input.splat_bits().is_some() {
            return;
        }
        let mut ranges = std::collections::VecDeque::from_iter(Some(0..input.count()));
        while !self.is_spent()
            && let Some(Range { start, end }) = ranges.pop_front()
        {
            if end - start == 1 {
                let bits = input.get(&ulpwise_tensor::unravel(start, input.shape()));
                self.simplify(at, start..end, bits as u64).await;
            } else if !self.fill(at, start..end, input.elem().from_f64(0.0)).await {
                let middle = start.midpoint(end);
                ranges.extend([start..middle, middle..end]);
            }
        }
    }

    async fn simplify(&mut self, at: usize, range: Range<u64>, mut bits: u64) {
        let elem = self.witness.inputs[at].elem();
        'again: loop {
            for simpler in simpler(elem, bits) {
                if self.fill(at, range.clone(), simpler).await {
                    bits = simpler;
                    continue 'again;
                }
            }
            return;
        }
    }
}

/// A sort key that puts simple values first: by few significant bits, then by closeness to 1, then
/// positive before negative.
fn complexity(elem: Elem, bits: u64) -> (u128, u32, bool) {
    let Some(format) = elem.float() else {
        return (elem.to_i128(bits).unsigned_abs(), 0, elem.to_i128(bits) < 0);
    };
    let (value, is_negative) = (format.to_f64(bits), format.is_negative(bits));
    match value {
        0.0 => (0, 0, is_negative),
        _ if value.is_nan() => (101, u32::from(bits != format.nan()), false),
        _ if value.is_infinite() => (100, 0, is_negative),
        _ => {
            let digits = 53 - value.to_bits().trailing_zeros().min(52);
            (digits.into(), libm::ilogb(value).unsigned_abs(), is_negative)
        }
    }
}

/// Some values that are plainer than `bits`, the plainest first.
fn simpler(elem: Elem, bits: u64) -> Vec<u64> {
    let mut values = [0.0, 1.0, -1.0, 2.0, 0.5, -0.5].map(|value| elem.from_f64(value)).to_vec();
    if let Some(format) = elem.float() {
        let value = format.to_f64(bits);
        values.extend((1..=format.spec().mantissa).map(|dropped| bits >> dropped << dropped));
        values.push(format.with_sign(bits, false));
        values.extend(format.is_nan(bits).then(|| format.nan()));
        let exponent = if value.is_normal() { libm::ilogb(value) } else { 0 };
        values.extend(
            (0..11)
                .map(|halvings| format.from_f64(libm::ldexp(value, -exponent / (1 << halvings)))),
        );
    } else {
        let value = elem.to_i128(bits);
        values.extend((1..64).map(|halvings| elem.wrap((value - value / (1 << halvings)) as i64)));
        values.extend([-value, value - value.signum()].map(|value| elem.wrap(value as i64)));
    }
    values.retain(|&value| complexity(elem, value) < complexity(elem, bits));
    values.sort_by_key(|&value| (complexity(elem, value), value));
    values.dedup();
    values
}
