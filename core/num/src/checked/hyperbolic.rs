//! The hyperbolic functions of f64, their inverses and the logistic function, where `libm` is off by
//! more than 1 ULP. The scalar code calls these too, so they are the definitions within their ranges.
//!
//! They carry values as the sum of two f64. `FUSED` only speeds up products that are exact either
//! way, so it changes no result.

use std::f64::consts::LOG2_E;

use super::long::log1p;
use super::{LN_2_PARTS, only_if, two_to_the};
use crate::Lanes;
use crate::double::Double;
use crate::single::ROUNDER;

type Values<const N: usize> = Lanes<f64, N>;
/// A leading part, and one that is a few ULPs of that at most.
type Parts<const N: usize> = (Values<N>, Values<N>);

/// The exact sum, if `small` is no larger than `large` or that is zero.
#[inline(always)]
fn ordered_sum<const N: usize>(large: Values<N>, small: Values<N>) -> Parts<N> {
    let high = large + small;
    (high, large - high + small)
}

#[inline(always)]
fn product<const N: usize, const FUSED: bool>(a: Values<N>, b: Values<N>) -> Parts<N> {
    let high = a * b;
    match FUSED {
        true => (high, a.mul_add::<true>(b, high.map(|x| -x))),
        false => (high, a.zip(b, |a, b| Double::product(a, b).low)),
    }
}

#[inline(always)]
fn plus<const N: usize>((high, low): Parts<N>, term: f64) -> Parts<N> {
    let sum = high.map(|high| Double::sum(high, term));
    (sum.map(|sum| sum.high), sum.map(|sum| sum.low) + low)
}

#[inline(always)]
fn quotient<const N: usize, const FUSED: bool>(above: Parts<N>, below: Parts<N>) -> Values<N> {
    let inverse = Lanes([1.0; N]) / below.0;
    let guess = above.0 * inverse;
    let (high, low) = product::<N, FUSED>(guess, below.0);
    guess + (above.0 - high - low + (above.1 - guess * below.1)) * inverse
}

/// Writes `e^x` as `2^n * (1 + excess)`, to 57 bits of the excess. Gives `n + ROUNDER` too.
#[inline(always)]
fn grow<const N: usize, const FUSED: bool>(x: Values<N>) -> (Parts<N>, Values<N>) {
    /// Taylor's series of `e^x` from the cube on, economized for `|x| <= ln(2) / 2`.
    const TAIL: [f64; 10] = [
        0.16666666666666669,
        0.04166666666666667,
        0.008333333333330055,
        0.0013888888888883737,
        0.00019841269863089502,
        2.4801587325586893e-05,
        2.755726840452815e-06,
        2.755727359363045e-07,
        2.5100411773634804e-08,
        2.0914707501842957e-09,
    ];
    let rounded = x * LOG2_E + ROUNDER;
    let power = rounded - ROUNDER;
    let (rest, lost) = ordered_sum(x - power * LN_2_PARTS[0], power * -LN_2_PARTS[1]);
    let (square, square_low) = product::<N, FUSED>(rest, rest);
    let (head, low) = ordered_sum(rest, square * 0.5);
    let tail = square * rest * rest.polynomial::<false, _>(TAIL);
    let low = low + square_low * 0.5 + (lost + lost * head);
    (ordered_sum(head, tail + low), rounded)
}

/// `e^x` as a factor near 1 and a power of two.
#[inline(always)]
pub(crate) fn exp_parts(x: f64) -> (Double, f64) {
    let ((high, low), rounded) = grow::<1, false>(Lanes([x]));
    (Double { high: high.0[0], low: low.0[0] } + 1.0, rounded.0[0] - ROUNDER)
}

/// `e^x - 1` for `0 <= x < 700`. From `2^53` on, the 1 may be lost.
#[inline(always)]
fn expm1<const N: usize, const FUSED: bool>(x: Values<N>) -> Parts<N> {
    let ((high, low), rounded) = grow::<N, FUSED>(x);
    let scale = rounded.map(two_to_the);
    let (high, lost) = ordered_sum(scale - 1.0, scale * high);
    (high, lost + scale * low)
}

#[inline(always)]
fn double_expm1(x: f64) -> Double {
    let (high, low) = expm1::<1, false>(Lanes([x]));
    Double::sum(high.0[0], low.0[0])
}

/// `value` if the magnitude of `x` is from 1e-20 to `limit`, and otherwise NaN.
#[inline(always)]
fn within(limit: f64, x: f64, value: f64) -> f64 {
    only_if((x.abs() >= 1e-20) & (x.abs() < limit), value)
}

#[inline(always)]
pub fn tanh<const N: usize, const FUSED: bool>(x: Values<N>) -> Values<N> {
    // The result is 1 from 20 on, and the argument itself below 1e-20.
    let grown = expm1::<N, FUSED>(x.map(|x| if x.abs() > 20.0 { 40.0 } else { 2.0 * x.abs() }));
    let size = quotient::<N, FUSED>(grown, plus(grown, 2.0));
    size.zip(x, |size, x| if x.abs() < 1e-20 { x } else { size.copysign(x) })
}

#[inline(always)]
pub fn logistic<const N: usize, const FUSED: bool>(x: Values<N>) -> Values<N> {
    let ((high, low), rounded) = grow::<N, FUSED>(x.map(|x| -x));
    let ((high, lost), scale) = (ordered_sum(Lanes([1.0; N]), high), rounded.map(two_to_the));
    let below = plus((scale * high, scale * (lost + low)), 1.0);
    let value = quotient::<N, FUSED>((Lanes([1.0; N]), Lanes([0.0; N])), below);
    value.zip(x, |value, x| only_if(x.abs() < 40.0, value))
}

/// `e^|x| / 2` and `e^-|x| / 2`, for a magnitude below 600.
#[inline(always)]
fn halves(x: f64) -> (Double, Double) {
    let (factor, power) = exp_parts(x.abs());
    let scaled = |value: Double, power: f64| {
        let scale = two_to_the(power + (ROUNDER - 1.0));
        Double { high: value.high * scale, low: value.low * scale }
    };
    (scaled(factor, power), scaled(Double::from(1.0) / factor, -power))
}

#[inline(always)]
pub fn sinh(x: f64) -> f64 {
    let (grown, shrunk) = halves(x);
    // The difference would lose the digits of a tiny argument.
    if x.abs() < 1e-8 { x } else { within(600.0, x, (grown - shrunk).high.copysign(x)) }
}

#[inline(always)]
pub fn cosh(x: f64) -> f64 {
    let (grown, shrunk) = halves(x);
    only_if(x.abs() < 600.0, (grown + shrunk).high)
}

/// `log(1 + x)`: the value from `libm`, refined by one step of Newton's method.
#[inline(always)]
fn refined_log1p(x: Double) -> f64 {
    let guess = log1p(x.high);
    guess + (x - double_expm1(guess)).high / (1.0 + x.high)
}

#[inline(always)]
pub fn asinh(x: f64) -> f64 {
    let square = Double::product(x, x);
    let size = refined_log1p(square / ((square + 1.0).sqrt() + 1.0) + x.abs());
    within(1e100, x, size.copysign(x))
}

#[inline(always)]
pub fn acosh(x: f64) -> f64 {
    let (less, more) = (Double::sum(x, -1.0), Double::sum(x, 1.0));
    only_if((x > 1.0) & (x < 1e100), refined_log1p(less + (less * more).sqrt()))
}

#[inline(always)]
pub fn atanh(x: f64) -> f64 {
    let size = 0.5 * refined_log1p(Double::from(2.0 * x.abs()) / Double::sum(1.0, -x.abs()));
    within(1.0, x, size.copysign(x))
}
