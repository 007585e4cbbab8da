//! Scalar operations on shadow values that are wider than f64.

use ulpwise_kernel::{Context, Fault, eager};
use ulpwise_num::{Elem, Float, Rounding, Scalar, ToInt};
use ulpwise_tensor::{Origin, Tensor};

use super::ball::{Arithmetic, Ball, EXACT};
use super::{boxed, unboxed};
use crate::policy::{Operation, accumulates, is_decision, shadow_steps};
use crate::{Observer, Pair, Precision};

/// A function of 128 bits takes about as long as this many additions.
const FUNCTION_WORK: u64 = 64;

/// A function that is only available in f64 is trusted to this many bits.
const F64_FUNCTION_BITS: f64 = 48.0;

/// Numbers that are closer than 2 to this power, far below the least f64, count as equal.
const TIE: f64 = -1200.0;

/// The wide numbers that shadow values stand for.
#[derive(Debug, Default)]
pub struct Table {
    balls: Vec<Ball>,
    arithmetic: Option<Arithmetic>,
}

impl Table {
    fn find(&self, shadow_value: f64) -> Option<&Ball> {
        self.balls.get(unboxed(shadow_value)? as usize)
    }

    fn ball(&self, pair: Pair, elem: Elem) -> Ball {
        match (pair.shadow_value, elem) {
            (Some(value), _) => self.find(value).cloned().unwrap_or_else(|| Ball::from_f64(value)),
            (None, Elem::Int(_)) => Ball::from_int(elem.to_i64(pair.bits).into()),
            (None, Elem::UInt(_)) => Ball::from_int(pair.bits.into()),
            (None, _) => Ball::from_f64(elem.to_f64(pair.bits)),
        }
    }

    fn store(&mut self, ball: Ball) -> f64 {
        self.balls.push(ball);
        boxed(self.balls.len() as u32 - 1)
    }

    pub fn nearest(&self, shadow_value: f64) -> f64 {
        self.find(shadow_value).map_or(shadow_value, Ball::to_f64)
    }

    fn plain(&self, pair: Pair) -> Pair {
        Pair { shadow_value: pair.shadow_value.map(|value| self.nearest(value)), ..pair }
    }

    pub fn len(&self) -> usize {
        self.balls.len()
    }

    /// Frees the numbers from position `start` on, except for those of `kept`.
    pub fn free_from(&mut self, start: usize, kept: &mut [Pair]) {
        if self.balls.len() == start {
            return;
        }
        let freed = self.balls.split_off(start);
        for value in kept.iter_mut().filter_map(|pair| pair.shadow_value.as_mut()) {
            let at = unboxed(*value).and_then(|at| (at as usize).checked_sub(start));
            if let Some(ball) = at.and_then(|at| freed.get(at)) {
                *value = self.store(ball.clone());
            }
        }
    }
}

impl Observer {
    pub(super) fn apply_wide(
        &mut self,
        width: u32,
        origin: Origin,
        operation: Operation,
        args: [Pair; 3],
        bits: u64,
    ) -> Pair {
        let (op, input, output) = operation;
        let mut result = Pair { bits, shadow_value: None };
        if input.is_any_int() && output.is_any_int() {
            return result;
        }
        let words = u64::from(width / 128);
        let is_function = matches!(op, Scalar::Function(_) | Scalar::Pow | Scalar::Atan2);
        self.spend(if is_function { FUNCTION_WORK * words * words } else { words - 1 });
        let table = &mut self.state.table;
        let Some(mut wide) = table.arithmetic.take().or_else(|| Arithmetic::new(width)) else {
            self.hazards.has_given_up = true;
            return result;
        };
        let balls = Vec::from_iter(args[..op.arity()].iter().map(|&arg| table.ball(arg, input)));
        // One number less itself is zero, however wide its ball is.
        let [first, second] = [0, 1].map(|at| args[at].shadow_value.and_then(unboxed));
        let is_twice_one = first.is_some() && first == second;
        if is_decision(operation) {
            let (decided, doubt) = decide(&wide, operation, &balls, is_twice_one);
            self.hazards.is_undecided |= doubt > TIE;
            self.hazards.decides_unrecorded |= decided != bits;
            if self.policy.decides {
                result.bits = decided;
            }
        } else if let Some(steps) = shadow_steps(operation, self.policy.precision(origin)) {
            let mut ball = match op {
                Scalar::Sub if is_twice_one && balls[0].is_finite() => Ball::from_f64(0.0),
                _ => compute(&mut wide, steps[0].0, &balls),
            };
            if self.policy.precision(origin) != Precision::Exact {
                let round = |bits, &(op, from, to): &Operation| op.apply(from, to, [bits, 0, 0]);
                let rounded = steps[1..].iter().fold(ball.to_f64().to_bits(), round);
                ball = Ball::from_f64(f64::from_bits(rounded));
            }
            if self.policy.commits {
                result.bits = output.from_f64(ball.to_f64());
            }
            result.shadow_value = Some(table.store(ball));
        } else {
            self.hazards.decides_unrecorded |= args[0].shadow_value.is_some();
        }
        table.arithmetic = Some(wide);
        if self.records.is_some() {
            let (args, result) = (args.map(|arg| table.plain(arg)), table.plain(result));
            let step = accumulates(op).then(|| self.extend_sum(origin, op, args, result)).flatten();
            self.examine(origin, operation, args, result, step);
        }
        result
    }

    /// `tensor` with each of its wide shadow values rounded to f64. Also says whether they are all
    /// known well enough to judge the tensor's elements by.
    pub fn unbox(&self, cx: &mut Context, tensor: &Tensor) -> Result<(Tensor, bool), Fault> {
        let table = &self.state.table;
        let (Some(boxes), Some(format)) = (tensor.shadow_value(), tensor.elem().float()) else {
            return Ok((tensor.clone(), true));
        };
        if table.balls.is_empty() {
            return Ok((tensor.clone(), true));
        }
        // This is a thousandth of the error that counts as accurate.
        let ulps = f64::from(format.spec().mantissa / 3) - 10.0;
        let (mut values, mut has_converged) = (cx.allocate(Elem::F64, tensor.shape())?, true);
        let boxes = eager::dense(cx, boxes)?;
        for (value, bits) in values.as_mut_slice::<f64>().iter_mut().zip(boxes.bits()) {
            let boxed = f64::from_bits(bits as u64);
            *value = table.nearest(boxed);
            has_converged &= table.find(boxed).is_none_or(|ball| match value.is_finite() {
                true => ball.radius <= libm::log2(format.ulp(*value)) + ulps,
                false => ball.radius < ball.size() - 8.0,
            });
        }
        let values = Tensor::new(Elem::F64, tensor.shape(), values);
        Ok((tensor.clone().with_shadow_value(Some(values)), has_converged))
    }
}

/// `op` on the f64 values that are nearest to the balls.
fn in_f64(op: Scalar, output: Elem, balls: &[Ball]) -> u64 {
    let bits = |at| balls.get(at).map_or(0, |ball: &Ball| ball.to_clamped_f64().to_bits());
    op.apply(Elem::F64, output, std::array::from_fn(bits))
}

/// The outcome of a comparison or a conversion to an integer, and the logarithm of the radius that
/// leaves it in doubt.
fn decide(wide: &Arithmetic, operation: Operation, balls: &[Ball], is_tie: bool) -> (u64, f64) {
    let (op, _, output) = operation;
    if is_tie || !balls.iter().all(Ball::is_finite) {
        return (in_f64(op, output, balls), EXACT);
    }
    if let [a, b] = balls {
        let mut difference = wide.sub(a, b);
        if difference.is_zero() && difference.radius == EXACT {
            return (in_f64(op, output, balls), EXACT);
        }
        let doubt = if difference.straddles_zero() { difference.radius } else { EXACT };
        if difference.straddles_zero() {
            difference = Ball::from_f64(0.0);
        }
        return (in_f64(op, output, &[difference, Ball::from_f64(0.0)]), doubt);
    }
    let is_nearest = op == Scalar::ToInt(ToInt::NearestEven);
    let rounding = if is_nearest { Rounding::NearestEven } else { Rounding::TowardZero };
    let whole = wide.round(&balls[0], rounding);
    let doubt = if whole.radius == EXACT { EXACT } else { f64::INFINITY };
    (in_f64(op, output, &[whole]), doubt)
}

fn compute(wide: &mut Arithmetic, op: Scalar, balls: &[Ball]) -> Ball {
    let estimate = f64::from_bits(in_f64(op, Elem::F64, balls));
    // The library's rules for zeros and infinities are not all those of IEEE 754.
    let is_special = |ball: &Ball| !ball.is_finite() || ball.is_zero() && ball.radius == EXACT;
    let is_pole = !estimate.is_finite() && balls.iter().any(Ball::is_zero);
    let ball = match (op, balls) {
        (Scalar::Convert(_), [x]) => return x.clone(),
        (Scalar::Neg, [x]) if !estimate.is_nan() => return x.negated(),
        (Scalar::Min(_) | Scalar::Max(_), [a, b]) if !a.is_finite() || !b.is_finite() => {
            let chosen = balls.iter().find(|ball| ball.to_clamped_f64() == estimate);
            return chosen.cloned().unwrap_or_else(|| Ball::from_f64(estimate));
        }
        _ if is_pole || !balls.iter().all(Ball::is_finite) => {
            // Only an infinity that stands for a huge number, or a zero for a tiny one, is unsure.
            let is_unsure = |ball: &Ball| ball.straddles_zero() && !ball.to_f64().is_nan();
            let radius = if balls.iter().any(is_unsure) { f64::INFINITY } else { EXACT };
            return Ball::from_f64(estimate).with_radius(radius);
        }
        (Scalar::Add | Scalar::AddRounded(_), [a, b]) => Some(wide.add(a, b)),
        (Scalar::Sub | Scalar::SubRounded(_), [a, b]) => Some(wide.sub(a, b)),
        (Scalar::Mul | Scalar::MulRounded(_), [a, b]) => Some(wide.mul(a, b)),
        (Scalar::Div | Scalar::DivRounded(_), [a, b]) => Some(wide.div(a, b)),
        (Scalar::Fma | Scalar::FmaRounded(_), [a, b, c]) => Some(wide.add(&wide.mul(a, b), c)),
        (Scalar::Rem, [a, b]) => {
            let times = wide.round(&wide.div(a, b), Rounding::TowardZero);
            Some(wide.sub(a, &wide.mul(&times, b)))
        }
        (Scalar::Abs, [x]) => Some(x.clone().with_sign(false)),
        (Scalar::CopySign, [x, sign]) => {
            let flip = if sign.straddles_zero() { x.size() + 1.0 } else { EXACT };
            Some(x.clone().with_sign(sign.is_negative()).with_radius(flip))
        }
        (Scalar::Sign, [x]) => {
            Some(Ball::from_f64(estimate).with_radius(if x.straddles_zero() { 1.0 } else { EXACT }))
        }
        (Scalar::Min(_) | Scalar::Max(_), [a, b]) => {
            let difference = wide.sub(a, b);
            let takes_first = difference.is_negative() == matches!(op, Scalar::Min(_));
            let radius = if difference.straddles_zero() { difference.radius } else { EXACT };
            Some(if takes_first { a } else { b }.clone().with_radius(radius))
        }
        (Scalar::Round(rounding), [x]) => Some(wide.round(x, rounding)),
        (Scalar::Sqrt, [x]) => Some(wide.sqrt(x)),
        (Scalar::Pow, [a, _]) if is_special(a) => Some(Ball::from_f64(estimate)),
        (Scalar::Pow, [a, b]) if !a.is_zero() => wide.pow(a, b),
        (Scalar::Atan2, [y, x]) if !y.is_zero() && !x.is_zero() => wide.atan2(y, x),
        (Scalar::Function(function), [x]) => wide.function(function, x),
        _ => None,
    };
    match ball {
        Some(ball) if ball.is_zero() && estimate == 0.0 => {
            ball.with_sign(estimate.is_sign_negative())
        }
        Some(ball) => ball,
        None => through_f64(op, balls, estimate),
    }
}

/// The ball around the `estimate` of a function that is only available in f64.
fn through_f64(op: Scalar, balls: &[Ball], estimate: f64) -> Ball {
    let mut result = Ball::from_f64(estimate);
    if estimate.is_finite() {
        result = result.with_radius(libm::log2(estimate.abs()) - F64_FUNCTION_BITS);
    }
    for (at, ball) in balls.iter().enumerate().filter(|_| estimate.is_finite()) {
        let value = ball.to_f64();
        let reach = libm::exp2(ball.radius) + Float::F64.ulp(value);
        for side in [value - reach, value + reach] {
            let mut moved = balls.to_vec();
            moved[at] = Ball::from_f64(side);
            let distance = (f64::from_bits(in_f64(op, Elem::F64, &moved)) - estimate).abs();
            result = result.with_radius(libm::log2(distance.max(0.0)));
        }
    }
    result
}
