//! Shadow values that quantization does not round.
//!
//! When 1000.25 is cast to i8, the real value is 127 and the shadow value stays 1000.25. Sums,
//! products, rescaling and casts back to floats carry it on, so the loss shows in the outputs.
//! Indexing, comparisons and bit operations use the real integers, so an index stays an index.
//!
//! Rounding down or up is taken to be meant, and so is a rounding whose remainder the program
//! computes, as in `x - round(x)`.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_num::{Elem, Rounding as Mode, Scalar};
use ulpwise_tensor::Origin;

use super::Domain;
use crate::policy::Operation;
use crate::{Observer, Pair};

/// A difference is a remainder if its shadow value is this many times smaller than its real value.
const VANISHING: f64 = 128.0;

/// How many unrounded values are remembered.
const MAX_VALUES: usize = 4096;

/// What a run found out about its quantizations.
#[derive(Clone, Debug, Default)]
pub struct Quantizers {
    /// The ops that changed a value by rounding it.
    pub ops: FxHashSet<Origin>,
    /// Those among them whose remainder the program took.
    pub meant: FxHashSet<Origin>,
    /// The bits of the first shadow values that they left unrounded.
    values: FxHashSet<u64>,
}

impl Quantizers {
    /// Whether `value` may be the operand of one of the roundings, with nothing done to it since.
    pub fn may_have_passed_on(&self, value: f64) -> bool {
        self.values.len() >= MAX_VALUES || self.values.contains(&value.abs().to_bits())
    }
}

#[derive(Debug, Default)]
pub struct Rounding {
    found: Quantizers,
    /// The op that last rounded a value.
    latest: Option<Origin>,
    /// For a rounding and a later subtraction, how many more results were remainders than not.
    votes: FxHashMap<(Origin, Origin), i64>,
}

/// The shadow value of an integer, for which NaN stands for none.
pub(super) fn twin(pair: Pair) -> Option<f64> {
    pair.shadow_value.filter(|value| !value.is_nan())
}

/// Whether the operation may be the rounding step of a quantization.
pub(crate) fn quantizes((op, input, output): Operation) -> bool {
    match op {
        Scalar::Round(mode) => matches!(mode, Mode::NearestEven | Mode::NearestAway),
        Scalar::Scale { .. } => true,
        Scalar::ToInt(_) | Scalar::Convert(_) => {
            input.float().is_some() && output.is_int() && output != Elem::BOOL
        }
        _ => false,
    }
}

impl Observer {
    pub fn quantizers(&self) -> Quantizers {
        let Rounding { found, votes, .. } = &self.state.rounding;
        let meant = votes.iter().filter(|&(_, &votes)| votes > 0).map(|(&(op, _), _)| op);
        Quantizers { meant: meant.collect(), ..found.clone() }
    }

    pub(super) fn apply_unrounded(
        &mut self,
        origin: Origin,
        operation: Operation,
        args: [Pair; 3],
        bits: u64,
    ) -> Option<Pair> {
        let (op, input, output) = operation;
        let Domain::Unrounded { kept } = &self.policy.domain else { return None };
        let reals = args.map(|arg| input.to_f64(arg.bits));
        let [a, b, c] = [0, 1, 2].map(|at| twin(args[at]).unwrap_or(reals[at]));
        let (real, rounding) = (output.to_f64(bits), &mut self.state.rounding);
        let pair = |shadow_value| Some(Pair { bits, shadow_value });
        if quantizes(operation) && !kept.contains(&origin) {
            let is_scale = matches!(op, Scalar::Scale { .. });
            let value = if is_scale { a * b * libm::exp2(-c) } else { a };
            if !value.is_finite() {
                return pair(None);
            }
            if real != if is_scale { value } else { reals[0] } {
                rounding.found.ops.insert(origin);
                rounding.latest = Some(origin);
            }
            if rounding.found.values.len() < MAX_VALUES {
                rounding.found.values.insert(value.abs().to_bits());
            }
            return pair(Some(value));
        }
        if quantizes(operation) {
            return pair(None);
        }
        if let Some(rounder) = rounding.latest
            && input.float().is_some()
            && matches!(op, Scalar::Add | Scalar::Sub | Scalar::Fma)
            && real != 0.0
        {
            let (value, is_straight_through) = match op {
                Scalar::Add => (a + b, false),
                // `x + (round(x) - x)` is how training code spells a quantization.
                Scalar::Sub => (a - b, (a - reals[0]).abs() > (b - reals[1]).abs()),
                _ => (a * b + c, false),
            };
            let is_remainder = value.abs() * VANISHING < real.abs() && !is_straight_through;
            *rounding.votes.entry((rounder, origin)).or_default() +=
                2 * i64::from(is_remainder) - 1;
        }
        if !input.is_any_int() || op == Scalar::Select {
            return None;
        }
        if args[..op.arity()].iter().all(|&arg| twin(arg).is_none()) {
            return if output.is_any_int() { pair(None) } else { None };
        }
        pair(match op {
            Scalar::Add => Some(a + b),
            Scalar::Sub => Some(a - b),
            Scalar::Mul => Some(a * b),
            Scalar::Neg => Some(-a),
            Scalar::Abs => Some(a.abs()),
            Scalar::Div if b != 0.0 => Some(a / b),
            Scalar::ShiftLeft if twin(args[1]).is_none() => Some(a * libm::exp2(b)),
            Scalar::ShiftRight if twin(args[1]).is_none() => Some(a * libm::exp2(-b)),
            // An op that quantizes clamps to its type's range, which is part of what it loses.
            Scalar::Min(_) | Scalar::Max(_) if rounding.found.ops.contains(&origin) => Some(a),
            Scalar::Min(_) => Some(a.min(b)),
            Scalar::Max(_) => Some(a.max(b)),
            Scalar::Convert(_) | Scalar::Saturate if output != Elem::BOOL => Some(a),
            Scalar::Bitcast if output.is_int() => Some(a),
            _ => None,
        })
    }
}
