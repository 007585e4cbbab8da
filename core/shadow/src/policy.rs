//! How shadow values are rounded, and in which order their sums are taken.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};
use ulpwise_kernel::shadow_elem;
use ulpwise_num::{Elem, Float, Library, Rounding, Scalar, ToInt};
use ulpwise_tensor::Origin;

use crate::Domain;
use crate::noise::{Noise, Perturbation};

/// How the shadow value of an op's result is rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// It stays an f64.
    #[default]
    Exact,
    /// It is rounded to the precision of the op's format, but keeps the range of f64. So a large
    /// value that an earlier op was kept from overflowing does not overflow here.
    Digits,
    /// It is rounded to the type that the program gives the result.
    Written,
    /// Likewise, but a subnormal f16 becomes zero, as on targets that convert to f16 in software.
    Flushed,
    Format(Float),
    /// It is reset to the real result, so later ops take the error so far as part of their input.
    Real,
    /// It is rounded to an i64, which makes NaN and the infinities finite. Comparing with an
    /// ordinary run shows which NaNs come from this op.
    Defused,
}

/// The order in which a sum adds its terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    #[default]
    Index,
    Pairwise,
    /// Addend `i` goes to lane `i % n`, and the lanes are then summed pairwise.
    Lanes(u16),
}

impl Order {
    /// The orders, other than index order, that compilers commonly choose.
    pub const COMMON: [Self; 4] =
        [Self::Pairwise, Self::Lanes(8), Self::Lanes(16), Self::Lanes(32)];
}

#[derive(Clone, Debug, Default)]
pub struct Policy {
    pub default: Precision,
    pub overrides: FxHashMap<Origin, Precision>,
    /// The precision of additions in reductions and contractions, and in the ops of `loops`.
    pub accumulator: Option<Float>,
    pub order: Order,
    /// A contraction sums this many products at a time in high precision, and rounds to its own
    /// type after each such tile.
    pub tile: Option<u64>,
    /// What a library does around the tensor cores, where the op itself does not say.
    pub library: Library,
    /// The ops that are inside a loop, where an addition may be one step of a sum. With each comes
    /// where it finds the sum so far, if the IR shows that.
    pub loops: FxHashMap<Origin, Option<RunningSum>>,
    /// Whether each real result is replaced by its shadow value, rounded, so that the program sees
    /// it.
    pub commits: bool,
    /// Whether comparisons, argmax and conversions to integers look at the shadow values. It is
    /// used with `commits`, and the program then takes the branches that high precision would.
    pub decides: bool,
    pub noise: Option<Noise>,
    pub domain: Domain,
}

/// Where an addition in a loop finds the sum so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunningSum {
    pub operand: usize,
    /// The op that loads it, if it is kept in memory between additions.
    pub load: Option<Origin>,
}

impl Policy {
    pub fn precision(&self, origin: Origin) -> Precision {
        self.overrides.get(&origin).copied().unwrap_or(self.default)
    }

    pub(crate) fn perturbation(
        &self,
        origin: Origin,
        operation: Operation,
    ) -> Option<Perturbation> {
        self.noise.as_ref()?.of(origin, operation, 1)
    }

    pub(crate) fn operand_perturbation(
        &self,
        origin: Origin,
        operation: Operation,
        operand: usize,
    ) -> Option<Perturbation> {
        self.noise.as_ref()?.of_operand(origin, operation, operand)
    }

    pub fn changes_sums(&self) -> bool {
        self.accumulator.is_some() || self.reorders()
    }

    pub fn reorders(&self) -> bool {
        self.order != Order::Index
    }

    /// The precision of a sum whose accumulator has the type `elem` in the program. The policy's
    /// `accumulator` applies only if it is at least as wide.
    pub fn sum_precision(&self, origin: Origin, elem: Elem) -> Precision {
        match (self.accumulator, self.precision(origin)) {
            (_, Precision::Exact)
                if self.changes_sums() && self.overrides.contains_key(&origin) =>
            {
                Precision::Format(Float::F64)
            }
            (Some(format), _) if format.bits() >= elem.bits() => Precision::Format(format),
            (_, Precision::Real) if self.changes_sums() => Precision::Written,
            (_, precision) => precision,
        }
    }
}

/// Whether the operation can be a step of a sum.
pub fn accumulates(op: Scalar) -> bool {
    matches!(op, Scalar::Add | Scalar::Fma)
}

/// Whether the operation makes an integer or a boolean from the value of a float.
pub fn is_decision((op, input, output): Operation) -> bool {
    matches!(input, Elem::Float(_)) && output.is_int() && op != Scalar::Bitcast
}

/// An operation with its input and output types.
pub type Operation = (Scalar, Elem, Elem);

const CONVERT: Scalar = Scalar::Convert(Rounding::NearestEven);

/// The operations that compute a result's shadow value. The first takes the operands' shadow
/// values, and each later one takes the result of the one before. `None` means that the result gets
/// no shadow value.
///
/// For example, an f16 addition under [`Precision::Written`] becomes an f64 addition, a conversion
/// to f16, and a conversion back to f64.
pub fn shadow_steps(
    (op, input, output): Operation,
    precision: Precision,
) -> Option<SmallVec<[Operation; 3]>> {
    let (wide_input, wide) = (shadow_elem(input).unwrap_or(input), shadow_elem(output)?);
    let only_rounds =
        matches!(op, Scalar::Convert(_) | Scalar::Saturate | Scalar::ReducePrecision { .. });
    if matches!(op, Scalar::Bitcast | Scalar::NextAfter)
        || precision == Precision::Real && op != Scalar::Select
    {
        return None;
    }
    let mut steps = smallvec![(if only_rounds { CONVERT } else { op }, wide_input, wide)];
    let precision = match (precision, output) {
        (Precision::Flushed, Elem::Float(Float::F16)) => precision,
        (Precision::Flushed, _) => Precision::Written,
        _ => precision,
    };
    let mut round = |op, rounded| steps.extend([(op, wide, rounded), (CONVERT, rounded, wide)]);
    match (precision, output) {
        _ if op == Scalar::Select => {}
        (Precision::Written | Precision::Digits, Elem::Float(_))
            if matches!(op, Scalar::ReducePrecision { .. }) =>
        {
            round(op, wide)
        }
        (Precision::Flushed, _) => {
            round(Scalar::ReducePrecision { exponent: 5, mantissa: 10 }, wide)
        }
        (Precision::Digits, Elem::Float(format)) => {
            round(
                Scalar::ReducePrecision { exponent: 11, mantissa: format.spec().mantissa as u8 },
                wide,
            );
        }
        (Precision::Written | Precision::Digits, _) => {
            round(if only_rounds { op } else { CONVERT }, output)
        }
        (Precision::Format(format), Elem::Float(_)) => round(CONVERT, Elem::Float(format)),
        (Precision::Defused, Elem::Float(_)) => round(Scalar::ToInt(ToInt::NearestEven), Elem::I64),
        _ => {}
    }
    steps.dedup_by(|step, _| *step == (CONVERT, wide, wide));
    Some(steps)
}

/// Sums values in a given [`Order`] as they arrive. The total so far can be read at any time.
#[derive(Clone, Debug)]
pub struct Summer {
    format: Float,
    order: Order,
    /// The lanes, or the pairwise sums that wait for a partner of their size.
    partial: Vec<f64>,
    count: u64,
}

impl Summer {
    pub fn new(format: Float, order: Order) -> Self {
        Self { format, order, partial: Vec::new(), count: 0 }
    }

    fn add(&self, a: f64, b: f64) -> f64 {
        self.format.to_f64(self.format.from_f64(a + b))
    }

    pub fn push(&mut self, mut addend: f64) {
        let lanes = match self.order {
            Order::Index => 1,
            Order::Lanes(lanes) => lanes.max(1).into(),
            Order::Pairwise => {
                for _ in 0..self.count.trailing_ones() {
                    addend = self.partial.pop().map_or(addend, |left| self.add(left, addend));
                }
                u64::MAX
            }
        };
        if self.count < lanes {
            self.partial.push(addend);
        } else {
            let lane = (self.count % lanes) as usize;
            self.partial[lane] = self.add(self.partial[lane], addend);
        }
        self.count += 1;
    }

    /// The sum of the addends, added to `first`.
    pub fn total(&self, first: f64) -> f64 {
        let sum = match self.order {
            Order::Lanes(_) => self.halves(&self.partial),
            _ => self.partial.iter().rev().copied().reduce(|right, left| self.add(left, right)),
        };
        sum.map_or(first, |sum| self.add(first, sum))
    }

    fn halves(&self, values: &[f64]) -> Option<f64> {
        if values.len() < 2 {
            return values.first().copied();
        }
        let (left, right) = values.split_at(values.len() / 2);
        Some(self.add(self.halves(left)?, self.halves(right)?))
    }
}
