//! Follows which freedoms of a compiler bear on each value.
//!
//! A value has the freedoms of its operands, and those that its own op adds. In `a * b + c`, the
//! product is only [`Freedoms::ROUNDED`], so it has one right value. The sum takes a rounded
//! operand, which a compiler may keep wider, so it is [`Freedoms::LOOSE`].

use bitflags::bitflags;
use ulpwise_num::{Elem, Float, NanRule, Scalar};
use ulpwise_tensor::Origin;

use super::overflow::{self, Term};
use super::{Domain, boxed, unboxed};
use crate::policy::{Operation, accumulates};
use crate::{Observer, Pair};

bitflags! {
    /// For an op, what a compiler may do to it. For a value, which of that can change it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Freedoms: u32 {
        /// The value was rounded, in the one way that its op allows.
        const ROUNDED = 1;
        /// The value depends on an order of summation, on the width of an intermediate, or on an
        /// elementary function. The op is of a dialect that does not promise IEEE 754's results.
        const LOOSE = 1 << 1;
        /// The value is a zero that may have either sign.
        const ZERO_SIGN = 1 << 2;
        /// The value depends on the sign of such a zero, or on a subnormal that may be flushed.
        const ERRATIC = 1 << 3;
        /// The value may overflow on its way if it is computed in another order, and may then be
        /// anything.
        const OVERFLOW = 1 << 4;
        /// The op is one step of a sum that is written as a loop.
        const SUM = 1 << 5;
        /// The fast-math flags. A value has `NSZ` if it is a zero whose sign that flag frees, and
        /// `NNAN` or `NINF` if it comes of a broken promise.
        const NSZ = 1 << 6;
        const NNAN = 1 << 7;
        const NINF = 1 << 8;
        const REASSOC = 1 << 9;
        const ARCP = 1 << 10;
        const AFN = 1 << 11;
        /// The value depends on the sign of a zero that has `NSZ`, as in `1 / zero`.
        const PAST_NSZ = 1 << 12;
        /// The value depends on an infinity or NaN under `reassoc`. Another grouping may make a NaN
        /// or avoid one, as `inf * 0 + inf * 1` and `inf * (0 + 1)` show.
        const NOT_FINITE = 1 << 13;
        /// In another order the value may be the infinity of its sign, but nothing else unusual.
        const NEAR_INFINITY = 1 << 14;
    }
}

/// The bits of a box past its freedoms hold how much of a sum has cancelled: see [`overflow`].
const CANCELLED_SHIFT: u32 = 15;
const CANCELLED_SCALE: f64 = (u32::MAX >> CANCELLED_SHIFT) as f64;

fn cancelled(pair: &Pair) -> f64 {
    let payload = pair.shadow_value.and_then(unboxed).unwrap_or(0);
    f64::from(payload >> CANCELLED_SHIFT) / CANCELLED_SCALE
}

impl Freedoms {
    /// The freedoms that a shadow value stands for.
    pub fn of(shadow_value: f64) -> Self {
        Self::from_bits_truncate(unboxed(shadow_value).unwrap_or(0))
    }

    fn boxed(self, cancelled: f64) -> Option<f64> {
        let cancelled = (cancelled.min(1.0) * CANCELLED_SCALE).round() as u32;
        (!self.is_empty()).then(|| boxed(self.bits() | cancelled << CANCELLED_SHIFT))
    }

    /// The freedoms of whatever is decided by a value with these.
    pub(super) fn decided(self) -> Self {
        let loose = if self.contains(Self::ROUNDED) { Self::LOOSE } else { Self::empty() };
        let erratic = Self::ERRATIC & mask(self.intersects(Self::NOT_FINITE | Self::NEAR_INFINITY));
        (self | loose | erratic) - Self::ROUNDED - Self::ZERO_SIGN - Self::NSZ - Self::NEAR_INFINITY
    }
}

/// Whether `a * b` is exactly `product`. Their exponents are set aside, since the difference of a
/// tiny product would itself underflow.
fn is_product(a: f64, b: f64, product: f64) -> bool {
    let [(a, a_exponent), (b, b_exponent)] = [a, b].map(libm::frexp);
    let scaled = libm::scalbn(product, -a_exponent - b_exponent);
    libm::fma(a, b, -scaled) == 0.0 && (scaled == 0.0) == (product == 0.0)
}

/// Whether `result` is not the exact result of `op`. In doubt, it is taken not to be.
pub(crate) fn is_inexact(op: Scalar, operands: &[f64], result: f64) -> bool {
    use Scalar::{Abs, Add, Convert, CopySign, Div, Max, Min, Mul, Neg, Rem, Round, Sign, Sub};
    // The sum is exact in f64 if taking either addend from it leaves the other.
    let is_sum = |a: f64, b: f64| a + b == result && result - a == b && result - b == a;
    match (op, operands) {
        _ if !operands.iter().all(|operand| operand.is_finite()) => false,
        (Abs | CopySign | Max(_) | Min(_) | Neg | Rem | Round(_) | Sign, _) => false,
        (Scalar::ReducePrecision { .. } | Scalar::NextAfter | Scalar::Bitcast, _) => false,
        (Convert(_) | Scalar::Saturate, &[x]) => x != result,
        (Add, &[a, b]) => !is_sum(a, b),
        (Sub, &[a, b]) => !is_sum(a, -b),
        (Mul, &[a, b]) => !is_product(a, b, result),
        (Div, &[a, b]) => b != 0.0 && !is_product(result, b, a),
        _ => true,
    }
}

impl Observer {
    pub(super) fn apply_freedoms(
        &mut self,
        origin: Origin,
        (op, input, output): Operation,
        args: [Pair; 3],
        bits: u64,
    ) -> Pair {
        let of = |arg: &Pair| arg.shadow_value.map_or(Freedoms::empty(), Freedoms::of);
        let sum =
            |freedoms: Freedoms, cancelled| Pair { bits, shadow_value: freedoms.boxed(cancelled) };
        let pair = |freedoms| sum(freedoms, 0.0);
        let Domain::Freedoms(grants) = &self.policy.domain else { return pair(Freedoms::empty()) };
        let mut granted = grants.get(&origin).copied().unwrap_or_default();
        if op == Scalar::Select {
            let chosen = &args[if args[0].bits != 0 { 1 } else { 2 }];
            return sum(of(&args[0]) | of(chosen), cancelled(chosen));
        }
        let args = &args[..op.arity()];
        let taken = args.iter().map(of).collect::<Freedoms>();
        if input.is_any_int() && output.is_any_int() {
            return pair(taken);
        }
        if self.state.is_reducing && accumulates(op) {
            granted |= Freedoms::SUM;
        }
        let operands = smallvec::SmallVec::<[f64; 3]>::from_iter(
            args.iter().map(|arg| input.to_f64(arg.bits)),
        );
        let result = output.to_f64(bits);
        let mut freedoms = taken | of_special_values(op, input, &operands, result, granted, taken);
        if output.is_any_int() {
            // An integer may become an index or a condition, whose effects are not followed.
            freedoms = freedoms.decided();
            let is_mask = output == Elem::BOOL && self.is_elementwise;
            self.hazards.escaped |= if is_mask { freedoms & Freedoms::LOOSE } else { freedoms };
            return pair(freedoms);
        }
        if result != 0.0 {
            freedoms -= Freedoms::ZERO_SIGN | Freedoms::NSZ;
        }
        let format = output.float().unwrap_or(Float::F64);
        freedoms |= of_rounding(op, format, &operands, result, granted, taken);
        let (cancelled, of_range) = of_range((op, input, output), args, result, granted, taken);
        sum((freedoms - Freedoms::NEAR_INFINITY) | of_range, cancelled)
    }
}

/// How much of a sum has cancelled after this op, and the overflows that its order may bring.
fn of_range(
    (op, input, output): Operation,
    args: &[Pair],
    result: f64,
    granted: Freedoms,
    taken: Freedoms,
) -> (f64, Freedoms) {
    let [largest, largest_result] = [input, output].map(|elem| {
        let format = elem.float().unwrap_or(Float::F64);
        format.to_f64(format.largest())
    });
    let terms = smallvec::SmallVec::<[Term; 3]>::from_iter(args.iter().map(|arg| Term {
        value: input.to_f64(arg.bits) / largest,
        cancelled: cancelled(arg),
        is_near_infinity:
            arg.shadow_value.is_some_and(|it| Freedoms::of(it).contains(Freedoms::NEAR_INFINITY)),
    }));
    let passed_on = match taken.contains(Freedoms::NEAR_INFINITY) {
        true => overflow::passed_on(op, &terms, result, largest),
        false => Freedoms::empty(),
    };
    // The bias of a convolution is added by itself here, but is one more term of its sum.
    let ends_sum =
        granted.contains(Freedoms::LOOSE) && taken.intersects(Freedoms::LOOSE | Freedoms::ROUNDED);
    let (cancelled, own) = match overflow::addends(op, &terms, largest) {
        Some(addends) if ends_sum || granted.intersects(Freedoms::SUM | Freedoms::REASSOC) => {
            overflow::of_sum(addends)
        }
        None if matches!(op, Scalar::Convert(_) | Scalar::Neg) => {
            (terms[0].cancelled * largest / largest_result, Freedoms::empty())
        }
        _ => (0.0, Freedoms::empty()),
    };
    (cancelled, passed_on | own)
}

/// The freedoms that come of zeros, subnormals, infinities and NaN.
fn of_special_values(
    op: Scalar,
    input: Elem,
    operands: &[f64],
    result: f64,
    granted: Freedoms,
    taken: Freedoms,
) -> Freedoms {
    let any = |test: fn(f64) -> bool| operands.iter().copied().chain([result]).any(test);
    let mut freedoms = Freedoms::empty();
    let mut add = |freedom: Freedoms, holds: bool| freedoms |= freedom & mask(holds);
    add(granted & Freedoms::NNAN, any(f64::is_nan));
    add(granted & Freedoms::NINF, any(f64::is_infinite));
    add(granted & Freedoms::NSZ, result == 0.0);
    let has_zero = operands.contains(&0.0);
    let is_addition = matches!(op, Scalar::Add | Scalar::Sub | Scalar::Fma);
    let ignores_nan = matches!(op, Scalar::Min(NanRule::Ignore) | Scalar::Max(NanRule::Ignore));
    let may_be_dropped = is_addition && granted.intersects(Freedoms::SUM | Freedoms::LOOSE);
    add(Freedoms::ZERO_SIGN, may_be_dropped || ignores_nan && operands.iter().all(|&x| x == 0.0));
    // A zero that came of an underflow is a tiny number of its sign if it is kept wider.
    add(Freedoms::ZERO_SIGN, is_addition && has_zero && taken.contains(Freedoms::ROUNDED));
    add(Freedoms::NSZ, is_addition && granted.contains(Freedoms::REASSOC));
    let reads_sign = has_zero
        && (matches!(op, Scalar::Atan2 | Scalar::Bitcast | Scalar::CopySign)
            || matches!(op, Scalar::Compare(compare) if compare.total)
            || result.is_infinite() && operands.iter().all(|operand| operand.is_finite()));
    add(Freedoms::PAST_NSZ, reads_sign && (granted | taken).contains(Freedoms::NSZ));
    add(Freedoms::ERRATIC, reads_sign && taken.contains(Freedoms::ZERO_SIGN));
    if let Some(format) = input.float().filter(|&format| may_flush(format)) {
        let least = format.to_f64(format.least_normal());
        let is_subnormal = |operand: &f64| *operand != 0.0 && operand.abs() < least;
        // Flushing an operand matters only to an op that magnifies it or tells it from zero.
        let magnifies = !is_addition && !matches!(op, Scalar::Min(_) | Scalar::Max(_));
        let is_lenient = granted.contains(Freedoms::LOOSE);
        add(Freedoms::ERRATIC, is_lenient && magnifies && operands.iter().any(is_subnormal));
    }
    freedoms
}

/// Whether targets commonly flush the subnormals of this format to zero.
pub(crate) fn may_flush(format: Float) -> bool {
    format.spec().exponent >= 8
}

fn mask(holds: bool) -> Freedoms {
    if holds { Freedoms::all() } else { Freedoms::empty() }
}

/// The freedoms that come of how an op with a float result rounds.
fn of_rounding(
    op: Scalar,
    format: Float,
    operands: &[f64],
    result: f64,
    granted: Freedoms,
    taken: Freedoms,
) -> Freedoms {
    use Scalar::{Abs, Add, CopySign, Div, Fma, Max, Min, Mul, Neg, Sub};
    if matches!(op, Abs | CopySign | Max(_) | Min(_) | Neg) {
        return Freedoms::empty();
    }
    let mut freedoms = Freedoms::empty();
    let mut add = |freedom: Freedoms, holds: bool| freedoms |= freedom & mask(holds);
    let is_lenient = granted.contains(Freedoms::LOOSE);
    let is_function = crate::noise::is_function(op);
    let (is_addition, is_product) = (matches!(op, Add | Sub | Fma), matches!(op, Mul | Div));
    let regroups = granted.contains(Freedoms::REASSOC) && (is_addition || is_product);
    let is_summed = granted.contains(Freedoms::SUM) && is_addition;
    add(Freedoms::ROUNDED, is_inexact(op, operands, result) || is_lenient && op.arity() > 1);
    add(Freedoms::LOOSE, taken.contains(Freedoms::ROUNDED) || is_function || is_summed);
    add(Freedoms::LOOSE, is_lenient && matches!(op, Div | Scalar::Sqrt));
    add(Freedoms::REASSOC, regroups);
    add(Freedoms::NOT_FINITE, regroups && operands.iter().any(|x| !x.is_finite()));
    add(granted & Freedoms::ARCP, op == Div);
    add(granted & Freedoms::AFN, is_function || matches!(op, Div | Scalar::Sqrt));

    let largest = format.to_f64(format.largest());
    // Regrouping may multiply out a sum, so even terms that cancel must leave room for a factor.
    let is_huge = |x: &f64| x.is_finite() && x.abs() > largest.sqrt();
    let cancels = operands.iter().any(|x| is_huge(x) && !is_huge(&result));
    add(Freedoms::OVERFLOW, regroups && is_addition && cancels && result.is_finite());
    // A root or a function may be regrouped with a product, as in `sqrt(a) * sqrt(b)`.
    let is_factor = is_product || is_function || op == Scalar::Sqrt;
    let regroups = granted.contains(Freedoms::REASSOC) && is_factor;
    let inverts = op == Div && granted.contains(Freedoms::ARCP);
    if regroups || inverts {
        let bound = if regroups { largest.sqrt() } else { largest / 4.0 };
        let is_extreme = |x: &f64| x.is_finite() && *x != 0.0 && x.abs().max(1.0 / x.abs()) > bound;
        add(Freedoms::OVERFLOW, operands.iter().any(is_extreme));
    }
    freedoms
}
