//! Tells which sums overflow if their terms come in another order.
//!
//! The worst order adds all the terms of one sign first. So each partial sum carries how much of its
//! terms has *cancelled*, which is the smaller of its positive and its negative total. In f16:
//!
//! ```text
//! terms                          cancelled    another order may give
//! 9000, 9000                     0            no infinity
//! 40000, -30000, 40000           30000        inf                 Freedoms::NEAR_INFINITY
//! 40000, -40000, 40000, -40000   80000        inf, -inf or NaN    Freedoms::OVERFLOW
//! ```

use ulpwise_num::{Function, Scalar};

use super::Freedoms;

/// From this share of the largest number on, rounding may carry a total past it.
const FULL: f64 = 0.9;

/// An operand. Its numbers are shares of the largest number of its format.
#[derive(Clone, Copy)]
pub struct Term {
    pub value: f64,
    pub cancelled: f64,
    pub is_near_infinity: bool,
}

/// The two terms of an addition, with the signs that they are added with.
pub fn addends(op: Scalar, operands: &[Term], largest: f64) -> Option<[Term; 2]> {
    Some(match (op, operands) {
        (Scalar::Add, &[a, b]) => [a, b],
        (Scalar::Sub, &[a, b]) => [a, Term { value: -b.value, ..b }],
        (Scalar::Fma, &[a, b, c]) => {
            let is_near_infinity = a.is_near_infinity || b.is_near_infinity;
            [Term { value: a.value * largest * b.value, cancelled: 0.0, is_near_infinity }, c]
        }
        _ => return None,
    })
}

/// How much has cancelled after one more step of a sum, and what another order may make of it.
pub fn of_sum([a, b]: [Term; 2]) -> (f64, Freedoms) {
    let are_opposite = a.value.is_sign_negative() != b.value.is_sign_negative();
    let is_number = !a.value.is_nan() && !b.value.is_nan();
    let lost = if are_opposite && is_number { a.value.abs().min(b.value.abs()) } else { 0.0 };
    let cancelled = a.cancelled + b.cancelled + lost;
    let total = cancelled + (a.value + b.value).abs();
    let freedoms = match () {
        () if cancelled >= FULL => Freedoms::OVERFLOW,
        () if total >= FULL && a.value.is_finite() && b.value.is_finite() => {
            Freedoms::NEAR_INFINITY
        }
        () => Freedoms::empty(),
    };
    (cancelled, freedoms)
}

/// What an op makes of operands that may be infinities in place of their values. Most often they are
/// masks on their way to an exponential, which gives zero either way.
pub fn passed_on(op: Scalar, operands: &[Term], result: f64, largest: f64) -> Freedoms {
    let (near, others): (Vec<&Term>, Vec<&Term>) =
        operands.iter().partition(|it| it.is_near_infinity);
    let keeps_sign = |term: &Term| term.value != 0.0 && (term.value < 0.0) == (result < 0.0);
    if let Some(addends) = addends(op, operands, largest) {
        let is_alike = addends.iter().filter(|it| it.is_near_infinity).all(keeps_sign);
        let is_finite = others.iter().all(|it| it.value.is_finite());
        return if is_alike && is_finite { Freedoms::NEAR_INFINITY } else { Freedoms::OVERFLOW };
    }
    let all_near = |test: fn(f64) -> bool| near.iter().all(|it| test(it.value));
    match op {
        Scalar::Max(_) if !others.is_empty() && all_near(|it| it < 0.0) => Freedoms::empty(),
        Scalar::Min(_) if !others.is_empty() && all_near(|it| it > 0.0) => Freedoms::empty(),
        Scalar::Function(Function::Exp | Function::Exp2 | Function::Logistic) if result == 0.0 => {
            Freedoms::empty()
        }
        Scalar::Abs | Scalar::Neg | Scalar::Max(_) | Scalar::Min(_) => Freedoms::NEAR_INFINITY,
        Scalar::Convert(_) | Scalar::Mul if result != 0.0 => Freedoms::NEAR_INFINITY,
        Scalar::Div if !operands[1].is_near_infinity && result != 0.0 => Freedoms::NEAR_INFINITY,
        _ => Freedoms::OVERFLOW,
    }
}
