//! Wide numbers that know how wrong they may be.
//!
//! A [`Ball`] is a centre of many bits and a radius, within which the true real number lies. At 128
//! bits, `1e300 + 1` is 1e300 give or take 1e261, and so less 1e300 it is 0 give or take as much.
//! That is how a run knows that it has not converged.
//!
//! The radii of sums, products and quotients are bounds. Those of functions come from evaluating
//! them at the rim of the operand's ball.

use astro_float_num::{BigFloat, Consts, RoundingMode, Sign, WORD_BIT_SIZE};
use ulpwise_num::{Function, Rounding};

const NEAREST: RoundingMode = RoundingMode::ToEven;

/// The library's functions are asked for no particular rounding, since finding the correct one
/// may not end where the result is exact. They may then be off in this many of the last bits.
const FUNCTION_SLACK: f64 = 8.0;

/// A number past 2 to this power counts as infinite, and one below its inverse as nearly zero.
const MAX_EXPONENT: i32 = 1 << 20;

/// The radius of an exact number.
pub const EXACT: f64 = f64::NEG_INFINITY;

#[derive(Clone, Debug)]
pub struct Ball {
    centre: BigFloat,
    /// The base-2 logarithm of the radius, which may be far outside the range of f64.
    pub radius: f64,
}

/// The logarithm of the sum of two numbers that are given by their logarithms.
fn log_sum(a: f64, b: f64) -> f64 {
    let (low, high) = (a.min(b), a.max(b));
    if low == EXACT || high - low > 60.0 || high == f64::INFINITY {
        return high;
    }
    high + libm::log2(1.0 + libm::exp2(low - high))
}

/// The same for a product, where zero times anything is zero.
fn log_product(a: f64, b: f64) -> f64 {
    if a == EXACT || b == EXACT { EXACT } else { a + b }
}

impl Ball {
    pub fn from_f64(value: f64) -> Self {
        if !value.is_finite() {
            return Self { centre: BigFloat::from_f64(value, 64), radius: EXACT };
        }
        let (fraction, exponent) = libm::frexp(value.abs());
        let mut centre = BigFloat::from_u64(libm::scalbn(fraction, 64) as u64, 64);
        if value != 0.0 {
            centre.set_exponent(exponent);
        }
        centre.set_sign(if value.is_sign_negative() { Sign::Neg } else { Sign::Pos });
        Self { centre, radius: EXACT }
    }

    pub fn from_int(value: i128) -> Self {
        Self { centre: BigFloat::from_i128(value, 128), radius: EXACT }
    }

    fn power_of_two(exponent: f64) -> BigFloat {
        let mut power = BigFloat::from_u64(1, 64);
        power.set_exponent(exponent.ceil().clamp(-1e8, 1e8) as i32 + 1);
        power
    }

    pub fn with_radius(self, radius: f64) -> Self {
        Self { radius: log_sum(self.radius, radius), ..self }
    }

    /// The leading 64 bits, the last of which also stands for all later ones, and their scale.
    fn leading_bits(&self) -> Option<(u64, i32)> {
        let (words, _, _, exponent, _) = self.centre.as_raw_parts().filter(|_| !self.is_zero())?;
        let (rest, top) = words.split_at(words.len().saturating_sub(64 / WORD_BIT_SIZE));
        let bits = top.iter().rev().fold(0, |bits, &word| bits << WORD_BIT_SIZE | u128::from(word));
        let sticky = u64::from(rest.iter().any(|&word| word != 0));
        Some((bits as u64 | sticky, exponent - (top.len() * WORD_BIT_SIZE) as i32))
    }

    /// The nearest f64 to the centre.
    pub fn to_f64(&self) -> f64 {
        let size = match self.leading_bits() {
            Some((bits, scale)) => libm::scalbn(bits as f64, scale),
            None if self.centre.is_nan() => return f64::NAN,
            None if self.centre.is_inf() => f64::INFINITY,
            None => 0.0,
        };
        if self.centre.is_negative() { -size } else { size }
    }

    /// Like [`Self::to_f64`], but a number outside the range of f64 stays finite and nonzero.
    pub fn to_clamped_f64(&self) -> f64 {
        let value = self.to_f64();
        match self.leading_bits() {
            Some(_) => value.abs().clamp(f64::from_bits(1), f64::MAX).copysign(value),
            None => value,
        }
    }

    /// The base-2 logarithm of the centre's magnitude.
    pub fn size(&self) -> f64 {
        match self.leading_bits() {
            Some((bits, scale)) => libm::log2(bits as f64) + f64::from(scale),
            None if self.is_zero() => EXACT,
            None => f64::INFINITY,
        }
    }

    pub fn is_zero(&self) -> bool {
        self.centre.is_zero()
    }

    pub fn is_finite(&self) -> bool {
        !self.centre.is_nan() && !self.centre.is_inf()
    }

    /// Whether the true number may have either sign.
    pub fn straddles_zero(&self) -> bool {
        self.radius != EXACT && self.radius + 1.0 >= self.size()
    }

    pub fn is_negative(&self) -> bool {
        self.centre.is_negative()
    }

    pub fn with_sign(mut self, is_negative: bool) -> Self {
        self.centre.set_sign(if is_negative { Sign::Neg } else { Sign::Pos });
        self
    }

    pub fn negated(&self) -> Self {
        self.clone().with_sign(!self.is_negative())
    }
}

/// Operations on finite balls, at one width.
#[derive(Debug)]
pub struct Arithmetic {
    bits: usize,
    constants: Consts,
}

impl Arithmetic {
    pub fn new(bits: u32) -> Option<Self> {
        Some(Self { bits: bits as usize, constants: Consts::new().ok()? })
    }

    /// The ball around a computed `centre`, whose operands' radii account for `radius`.
    fn ball(&self, mut centre: BigFloat, radius: f64) -> Ball {
        let was_rounded = centre.inexact();
        centre.set_inexact(false);
        let ball = Ball { centre, radius };
        match ball.centre.exponent() {
            Some(exponent) if exponent < -MAX_EXPONENT && !ball.is_zero() => {
                let zero = Ball::from_f64(0.0).with_sign(ball.is_negative());
                zero.with_radius(log_sum(radius, -f64::from(MAX_EXPONENT)))
            }
            Some(exponent) if exponent > MAX_EXPONENT => {
                Ball::from_f64(ball.to_f64()).with_radius(f64::INFINITY)
            }
            Some(exponent) if was_rounded => {
                ball.with_radius(f64::from(exponent) - self.bits as f64)
            }
            _ => ball,
        }
    }

    pub fn add(&self, a: &Ball, b: &Ball) -> Ball {
        self.ball(a.centre.add(&b.centre, self.bits, NEAREST), log_sum(a.radius, b.radius))
    }

    pub fn sub(&self, a: &Ball, b: &Ball) -> Ball {
        self.ball(a.centre.sub(&b.centre, self.bits, NEAREST), log_sum(a.radius, b.radius))
    }

    pub fn mul(&self, a: &Ball, b: &Ball) -> Ball {
        let radius = match a.radius.max(b.radius) {
            EXACT => EXACT,
            _ => log_sum(
                log_product(a.radius, log_sum(b.size(), b.radius)),
                log_product(b.radius, a.size()),
            ),
        };
        self.ball(a.centre.mul(&b.centre, self.bits, NEAREST), radius)
    }

    pub fn div(&self, a: &Ball, b: &Ball) -> Ball {
        let quotient = self.ball(a.centre.div(&b.centre, self.bits, NEAREST), EXACT);
        if b.straddles_zero() {
            return quotient.with_radius(f64::INFINITY);
        }
        let least_divisor = b.size() + libm::log2(1.0 - libm::exp2(b.radius - b.size()));
        let radius = log_sum(a.radius, log_product(b.radius, quotient.size())) - least_divisor;
        quotient.with_radius(radius)
    }

    pub fn sqrt(&self, x: &Ball) -> Ball {
        let root = self.ball(x.centre.sqrt(self.bits, NEAREST), EXACT);
        let radius = if x.straddles_zero() { x.radius / 2.0 + 1.0 } else { x.radius - root.size() };
        root.with_radius(if x.radius == EXACT { EXACT } else { radius })
    }

    /// The whole number that `x` rounds to. Its radius is 1 if the ball holds a tie.
    pub fn round(&self, x: &Ball, rounding: Rounding) -> Ball {
        let whole = |value: &BigFloat| {
            let (floor, half) = (value.floor(), Ball::from_f64(0.5).centre);
            // The library's `sub_full_prec` would give zero for `0.75 - 0`.
            let past_half = value.sub(&floor, 2 * self.bits, NEAREST).cmp(&half).unwrap_or(0);
            let goes_up = match rounding {
                Rounding::Down => false,
                Rounding::Up => true,
                Rounding::TowardZero => value.is_negative(),
                _ if past_half != 0 => past_half > 0,
                Rounding::NearestAway => !value.is_negative(),
                Rounding::NearestEven => !floor.mul_full_prec(&half).is_int(),
            };
            if goes_up { value.ceil() } else { floor }
        };
        let [low, high] = self.rim(x).map(|value| whole(&value));
        let radius = if low.cmp(&high) == Some(0) { EXACT } else { x.radius.max(0.0) };
        let mut centre = whole(&x.centre);
        centre.set_inexact(false);
        Ball { centre, radius }.with_sign(x.is_negative())
    }

    /// Two numbers with the ball between them.
    fn rim(&self, x: &Ball) -> [BigFloat; 2] {
        if x.radius == EXACT {
            return [x.centre.clone(), x.centre.clone()];
        }
        let radius = Ball::power_of_two(x.radius);
        [
            x.centre.sub(&radius, self.bits, RoundingMode::Down),
            x.centre.add(&radius, self.bits, RoundingMode::Up),
        ]
    }

    fn evaluate(&mut self, function: Function, x: &BigFloat) -> Option<Ball> {
        let (bits, any, constants) = (self.bits, RoundingMode::None, &mut self.constants);
        let exponent = x.exponent().filter(|_| !x.is_zero()).unwrap_or(0);
        // Past these sizes the library would need memory in proportion to the operand.
        let (is_huge, is_past_f64) = (exponent > 19, exponent > 1024);
        let centre = match function {
            Function::Exp if is_huge && x.is_negative() => {
                return Some(Ball::from_f64(0.0).with_radius(-f64::from(MAX_EXPONENT / 2)));
            }
            Function::Exp | Function::Sinh | Function::Cosh if is_huge => {
                let is_negative = function == Function::Sinh && x.is_negative();
                let infinity = Ball::from_f64(f64::INFINITY).with_radius(f64::INFINITY);
                return Some(if is_negative { infinity.negated() } else { infinity });
            }
            Function::Tanh if exponent > 12 => {
                return Some(Ball::from_f64(1.0).with_sign(x.is_negative()).with_radius(-8192.0));
            }
            Function::Sin | Function::Cos | Function::Tan if is_past_f64 => {
                return Some(Ball::from_f64(0.0).with_radius(f64::INFINITY));
            }
            Function::Exp => x.exp(bits, any, constants),
            Function::Log => x.ln(bits, any, constants),
            Function::Cbrt => x.cbrt(bits, any),
            Function::Sin => x.sin(bits, any, constants),
            Function::Cos => x.cos(bits, any, constants),
            Function::Tan => x.tan(bits, any, constants),
            Function::Asin => x.asin(bits, any, constants),
            Function::Acos => x.acos(bits, any, constants),
            Function::Atan => x.atan(bits, any, constants),
            Function::Sinh => x.sinh(bits, any, constants),
            Function::Cosh => x.cosh(bits, any, constants),
            Function::Tanh => x.tanh(bits, any, constants),
            Function::Asinh => x.asinh(bits, any, constants),
            Function::Acosh => x.acosh(bits, any, constants),
            Function::Atanh => x.atanh(bits, any, constants),
            _ => return None,
        };
        let ball = self.ball(centre, EXACT);
        let is_exact = !ball.is_finite() || x.is_zero() && function != Function::Acos;
        let radius = if is_exact { EXACT } else { ball.size() - bits as f64 + FUNCTION_SLACK };
        Some(ball.with_radius(radius))
    }

    /// `None` for a function that the library lacks.
    pub fn function(&mut self, function: Function, x: &Ball) -> Option<Ball> {
        let [one, two, ten] = [1.0, 2.0, 10.0].map(Ball::from_f64);
        Some(match function {
            Function::Exp2 => self.pow(&two, x)?,
            Function::Expm1 => {
                let power = self.function(Function::Exp, x)?;
                if power.is_finite() { self.sub(&power, &one) } else { power }
            }
            Function::Log2 | Function::Log10 => {
                let base = if function == Function::Log2 { two } else { ten };
                let log = self.function(Function::Log, x)?;
                let base = self.function(Function::Log, &base)?;
                if log.is_finite() { self.div(&log, &base) } else { log }
            }
            Function::Log1p => self.function(Function::Log, &self.add(&one, x))?,
            Function::Rsqrt => self.div(&one, &self.sqrt(x)),
            Function::Logistic => {
                let small = self.function(Function::Exp, &x.clone().with_sign(true))?;
                self.div(if x.is_negative() { &small } else { &one }, &self.add(&one, &small))
            }
            _ => {
                let mut result = self.evaluate(function, &x.centre)?;
                // A function is nearly linear over a tiny ball, so one side of it is enough.
                let is_tiny = x.radius < x.size().min(0.0) - 16.0;
                let sides = if x.radius == EXACT { 0 } else { 2 - usize::from(is_tiny) };
                for side in &self.rim(x)[..sides] {
                    let other = self.evaluate(function, side)?;
                    let distance = match (result.is_finite(), other.is_finite()) {
                        (true, true) => self.sub(&other, &result).size() + 1.0,
                        _ if result.centre.is_nan() && other.centre.is_nan() => EXACT,
                        _ => f64::INFINITY,
                    };
                    result = result.with_radius(distance);
                }
                result
            }
        })
    }

    /// `base` must not be zero.
    pub fn pow(&mut self, base: &Ball, exponent: &Ball) -> Option<Ball> {
        let is_whole = exponent.centre.is_int();
        if is_whole && exponent.radius == EXACT && exponent.size() <= 6.0 {
            let one = Ball::from_f64(1.0);
            let factors = 0..exponent.to_f64().abs() as u32;
            let power = factors.fold(one.clone(), |power, _| self.mul(&power, base));
            return Some(if exponent.is_negative() { self.div(&one, &power) } else { power });
        }
        if base.is_negative() && !is_whole {
            return Some(Ball::from_f64(f64::NAN));
        }
        let log = self.function(Function::Log, &base.clone().with_sign(false))?;
        let power = self.function(Function::Exp, &self.mul(&log, exponent))?;
        let is_odd = !self.mul(exponent, &Ball::from_f64(0.5)).centre.is_int();
        Some(if base.is_negative() && is_odd { power.negated() } else { power })
    }

    /// Neither operand may be zero.
    pub fn atan2(&mut self, y: &Ball, x: &Ball) -> Option<Ball> {
        let angle = self.function(Function::Atan, &self.div(y, x))?;
        if !x.is_negative() {
            return Some(angle);
        }
        let pi = self.function(Function::Acos, &Ball::from_f64(-1.0))?;
        let cut = if y.straddles_zero() { f64::INFINITY } else { EXACT };
        Some(self.add(&angle, &pi.with_sign(y.is_negative())).with_radius(cut))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_f64_comes_back() {
        let edges = [0.0, -0.0, 5e-324, -2.5e-310, f64::MAX, f64::INFINITY, f64::NEG_INFINITY];
        let spread = (0..2000u64).map(|at| f64::from_bits(at.wrapping_mul(0x9E37_79B9_7F4A_7C15)));
        for value in edges.into_iter().chain(spread).filter(|value| !value.is_nan()) {
            assert_eq!(Ball::from_f64(value).to_f64().to_bits(), value.to_bits());
        }
    }

    #[test]
    fn a_lost_addend_stays_in_the_radius() {
        let [big, one] = [1e300, 1.0].map(Ball::from_f64);
        let difference = |bits| {
            let wide = Arithmetic::new(bits).unwrap();
            wide.sub(&wide.add(&big, &one), &big)
        };
        assert!(difference(128).is_zero() && difference(128).radius > 0.0);
        assert_eq!((difference(1024).to_f64(), difference(1024).radius), (1.0, EXACT));
    }

    type Libm = fn(f64) -> f64;

    #[test]
    fn functions_agree_with_libm() {
        let functions: [(Function, Libm); 12] = [
            (Function::Exp, libm::exp),
            (Function::Exp2, libm::exp2),
            (Function::Expm1, libm::expm1),
            (Function::Log, libm::log),
            (Function::Log2, libm::log2),
            (Function::Log1p, libm::log1p),
            (Function::Cbrt, libm::cbrt),
            (Function::Sin, libm::sin),
            (Function::Tan, libm::tan),
            (Function::Acos, libm::acos),
            (Function::Tanh, libm::tanh),
            (Function::Asinh, libm::asinh),
        ];
        let mut wide = Arithmetic::new(128).unwrap();
        for (function, reference) in functions {
            for x in [-700.0, -3.0, -0.3, 1e-9, 0.5, 1.0, 8.0, 123.456, 1e22] {
                let (ball, wanted) = (wide.function(function, &Ball::from_f64(x)), reference(x));
                let got = ball.unwrap().to_f64();
                let is_near = got == wanted || ((got - wanted) / wanted).abs() < 1e-15;
                assert!(is_near || got.is_nan() && wanted.is_nan(), "{function:?}({x}) = {got}");
            }
        }
    }

    #[test]
    fn rounding_agrees_with_libm() {
        let modes: [(Rounding, Libm); 5] = [
            (Rounding::NearestEven, libm::rint),
            (Rounding::NearestAway, libm::round),
            (Rounding::TowardZero, libm::trunc),
            (Rounding::Down, libm::floor),
            (Rounding::Up, libm::ceil),
        ];
        let wide = Arithmetic::new(128).unwrap();
        for (mode, reference) in modes {
            for x in (-14..=14).map(|quarters| f64::from(quarters) / 4.0).chain([1e30, 1e-30]) {
                let got = wide.round(&Ball::from_f64(x), mode).to_f64();
                assert_eq!(got.to_bits(), reference(x).to_bits(), "{mode:?} of {x}");
            }
        }
    }
}
