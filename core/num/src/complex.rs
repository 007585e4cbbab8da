//! Scalar operations on complex numbers.
//!
//! Sums and products round each step in the element's format, as compilers lower them. The rest is
//! computed in f64 and rounded at the end. Branch cuts, signed zeros and infinities follow Annex G
//! of the C standard, and the inverse functions use Kahan's formulas.

use std::cmp::Ordering;
use std::f64::consts::{FRAC_PI_2, LN_2, LN_10};

use libm::{atan2, cos, exp, hypot, log, log1p, scalbn, sin};

use super::double::Double;
use super::{Compare, Elem, Float, Function, NanRule, Scalar};

pub(super) fn apply(op: Scalar, format: Float, left: u128, right: u128) -> u128 {
    let elem = Elem::Float(format);
    let ([a, b], [c, d]) = (format.split_complex(left), format.split_complex(right));
    let z = Complex(format.to_f64(a), format.to_f64(b));
    let w = Complex(format.to_f64(c), format.to_f64(d));
    let real = |op: Scalar, x, y| op.apply(elem, elem, [x, y, 0]);
    let order = |predicate: Compare| match predicate.order(elem, a, c) {
        Some(Ordering::Equal) => predicate.order(elem, b, d),
        decided => decided,
    };
    let result = match op {
        Scalar::Add | Scalar::Sub | Scalar::Neg => {
            return format.join_complex([real(op, a, c), real(op, b, d)]);
        }
        Scalar::Mul => {
            let [ac, bd, ad, bc] = [(a, c), (b, d), (a, d), (b, c)].map(|(x, y)| real(op, x, y));
            return format.join_complex([real(Scalar::Sub, ac, bd), real(Scalar::Add, ad, bc)]);
        }
        Scalar::Compare(predicate) => return predicate.accepts(order(predicate)).into(),
        Scalar::Min(rule) | Scalar::Max(rule) => {
            let keep_left = if z.has_nan() || w.has_nan() {
                z.has_nan() == (rule == NanRule::Propagate)
            } else {
                (order(Compare::LT) == Some(Ordering::Less)) == matches!(op, Scalar::Min(_))
            };
            return if keep_left { left } else { right };
        }
        Scalar::Real => return a.into(),
        Scalar::Imag => return b.into(),
        Scalar::Abs => Complex(hypot(z.0, z.1), 0.0),
        Scalar::Sign => z.sign(),
        Scalar::Div => z.divide(w),
        Scalar::Sqrt => z.sqrt(),
        Scalar::Pow => z.pow(w),
        Scalar::Atan2 => z.atan2(w),
        Scalar::Function(function) => z.function(function),
        _ => NAN,
    };
    format.join_complex([result.0, result.1].map(|part| format.from_f64(part)))
}

/// A real and an imaginary part.
#[derive(Clone, Copy, PartialEq)]
struct Complex(f64, f64);

const ZERO: Complex = Complex(0.0, 0.0);
const ONE: Complex = Complex(1.0, 0.0);
const NAN: Complex = Complex(f64::NAN, f64::NAN);
/// Adding 1 to a number above this size changes nothing, yet the square of this size is far from
/// overflowing.
const HUGE: f64 = 1e100;

/// `size * factor`, except that a zero `factor` gives zero even if `size` is infinite or NaN.
fn times(size: f64, factor: f64) -> f64 {
    if factor == 0.0 {
        if size.is_sign_negative() && !size.is_nan() { -factor } else { factor }
    } else {
        size * factor
    }
}

/// `e^x * factor`, also where `e^x` alone overflows.
fn exp_times(x: f64, factor: f64) -> f64 {
    if x > 700.0 {
        let root = exp(x / 4.0);
        return (0..4).fold(factor, |product, _| times(root, product));
    }
    times(exp(x), factor)
}

/// `a * b + c * d` without cancellation, for factors of moderate size.
fn dot(a: f64, b: f64, c: f64, d: f64) -> f64 {
    let sum = (Double::product(a, b) + Double::product(c, d)).high;
    // The plain sum has the right sign of zero, and the right infinity.
    if sum.is_finite() && sum != 0.0 { sum } else { a * b + c * d }
}

impl Complex {
    fn function(self, function: Function) -> Self {
        let over = |z: Self, divisor: f64| z.map(|part| part / divisor);
        match function {
            Function::Exp => self.exp(),
            Function::Exp2 => Self(2.0, 0.0).pow(self),
            Function::Expm1 => self.expm1(),
            Function::Log => self.log(),
            Function::Log2 => over(self.log(), LN_2),
            Function::Log10 => over(self.log(), LN_10),
            Function::Log1p => self.log1p(),
            Function::Rsqrt => ONE.divide(self.sqrt()),
            Function::Cbrt => {
                let (size, angle) = (libm::cbrt(hypot(self.0, self.1)), self.angle() / 3.0);
                Self(size * cos(angle), times(size, sin(angle)))
            }
            Function::Sin => self.turned(Self::sinh),
            Function::Cos => Self(-self.1, self.0).cosh(),
            Function::Tan => self.turned(Self::tanh),
            Function::Asin => self.turned(Self::asinh),
            Function::Acos => self.acos(),
            Function::Atan => self.turned(Self::atanh),
            Function::Sinh => self.sinh(),
            Function::Cosh => self.cosh(),
            Function::Tanh => self.tanh(),
            Function::Asinh => self.asinh(),
            Function::Acosh => {
                let Self(angle, size) = self.acos();
                Self(size.abs(), angle.copysign(self.1))
            }
            Function::Atanh => self.atanh(),
            Function::Logistic => {
                // The exponential is taken on the side where it cannot overflow.
                let small = if self.0 < 0.0 { self } else { self.map(|part| -part) }.exp();
                if self.0 < 0.0 { small } else { ONE }.divide(Self(1.0 + small.0, small.1))
            }
            _ => NAN,
        }
    }

    fn map(self, f: impl Fn(f64) -> f64) -> Self {
        Self(f(self.0), f(self.1))
    }

    /// Computes `-i f(iz)`, which turns an odd hyperbolic function into its circular counterpart,
    /// such as sinh into sin.
    fn turned(self, f: fn(Self) -> Self) -> Self {
        let Self(x, y) = f(Self(-self.1, self.0));
        Self(y, -x)
    }

    fn has_nan(self) -> bool {
        self.0.is_nan() || self.1.is_nan()
    }

    fn is_infinite(self) -> bool {
        self.0.is_infinite() || self.1.is_infinite()
    }

    fn is_finite(self) -> bool {
        self.0.is_finite() && self.1.is_finite()
    }

    /// The larger magnitude of the two parts, ignoring a part that is NaN.
    fn size(self) -> f64 {
        libm::fmax(self.0.abs(), self.1.abs())
    }

    fn angle(self) -> f64 {
        atan2(self.1, self.0)
    }

    /// Splits the number into `z * 2^power`, where `z` is near 1 in magnitude and `power` is even.
    fn normalized(self) -> (Self, i32) {
        let power =
            if self.is_finite() && self != ZERO { libm::ilogb(self.size()) & !1 } else { 0 };
        (self.map(|part| scalbn(part, -power)), power)
    }

    fn sign(self) -> Self {
        if self.has_nan() || self == ZERO {
            return if self == ZERO { self } else { NAN };
        }
        let (z, _) = self.normalized();
        z.map(|part| part / hypot(z.0, z.1))
    }

    fn multiply(self, other: Self) -> Self {
        Self(dot(self.0, other.0, -self.1, other.1), dot(self.0, other.1, self.1, other.0))
    }

    fn divide(self, divisor: Self) -> Self {
        let direction = |z: Self| z.map(|part| f64::from(part.is_infinite()).copysign(part));
        let conjugate = |z: Self| Self(z.0, -z.1);
        if divisor == ZERO {
            return self.map(|part| part / divisor.0);
        }
        if divisor.is_infinite() && self.is_finite() {
            return self.multiply(conjugate(direction(divisor))).map(|part| 0f64.copysign(part));
        }
        let ((z, up), (w, down)) = (self.normalized(), divisor.normalized());
        let norm = dot(w.0, w.0, w.1, w.1);
        let quotient = z.multiply(conjugate(w)).map(|part| scalbn(part / norm, up - down));
        if quotient.0.is_nan() && quotient.1.is_nan() && self.is_infinite() && w.is_finite() {
            return direction(self).multiply(conjugate(w)).map(|part| part * f64::INFINITY);
        }
        quotient
    }

    fn sqrt(self) -> Self {
        let Self(x, y) = self;
        if y.is_infinite() || self == ZERO {
            return Self(y.abs(), y);
        }
        let (z, power) = self.normalized();
        let large = scalbn(libm::sqrt((z.0.abs() + hypot(z.0, z.1)) / 2.0), power / 2);
        let small = y.abs() / (2.0 * large);
        if x < 0.0 { Self(small, large.copysign(y)) } else { Self(large, small.copysign(y)) }
    }

    fn exp(self) -> Self {
        let Self(x, y) = self;
        match x {
            f64::NEG_INFINITY if !y.is_finite() => ZERO,
            f64::INFINITY if !y.is_finite() => Self(x, f64::NAN),
            _ => Self(exp_times(x, cos(y)), exp_times(x, sin(y))),
        }
    }

    fn expm1(self) -> Self {
        let (Self(x, y), grown) = (self, self.exp());
        let half_sine = sin(y / 2.0);
        let near_zero = || dot(libm::expm1(x), cos(y), -2.0 * half_sine, half_sine);
        Self(if x.abs() < 1.0 { near_zero() } else { grown.0 - 1.0 }, grown.1)
    }

    fn log(self) -> Self {
        let (Self(x, y), (z, power)) = (self, self.normalized());
        let size = if (0.5..2.0).contains(&self.size()) {
            let (large, small) = if x.abs() < y.abs() { (y, x) } else { (x, y) };
            log1p((Double::product(large, large) - 1.0 + Double::product(small, small)).high) / 2.0
        } else if (1.0 / HUGE..HUGE).contains(&self.size()) {
            log(hypot(x, y))
        } else {
            log(hypot(z.0, z.1)) + f64::from(power) * LN_2
        };
        Self(size, self.angle())
    }

    fn log1p(self) -> Self {
        let Self(x, y) = self;
        let plain = Self(1.0 + x, y).log();
        if x <= -0.5 || self.size() > 2.0 {
            return plain;
        }
        Self(log1p((Double::product(y, y) + 2.0 * x + Double::product(x, x)).high) / 2.0, plain.1)
    }

    fn pow(self, exponent: Self) -> Self {
        if exponent == ZERO || self == ONE {
            return ONE;
        }
        if self == ZERO && exponent.0 > 0.0 {
            return ZERO;
        }
        // Small whole powers are products, so that those of Gaussian integers are exact.
        let count = exponent.0.abs() as u32;
        if exponent.1 == 0.0 && f64::from(count) == exponent.0.abs() && count <= 64 {
            let product = (1..count).fold(self, |product, _| product.multiply(self));
            if product.is_finite() && product.size().is_normal() {
                return if exponent.0 < 0.0 { ONE.divide(product) } else { product };
            }
        }
        let Self(log_size, angle) = self.log();
        let turn = times(exponent.0, angle) + times(log_size, exponent.1);
        // `pow` keeps the digits that the product of a logarithm would lose.
        let size = libm::pow(hypot(self.0, self.1), exponent.0) * exp(-times(angle, exponent.1));
        if size.is_normal() {
            return Self(size * cos(turn), size * sin(turn));
        }
        Self(times(log_size, exponent.0) - times(angle, exponent.1), turn).exp()
    }

    /// `-i log((x + iy) / sqrt(x^2 + y^2))`, where `self` is `y`. On the branch cuts of the root and
    /// of the logarithm, the side is that of the signed zero which this formula gives as written.
    fn atan2(self, x: Self) -> Self {
        if self.0 != 0.0 && self.1 == 0.0 && x.1 == 0.0 {
            return Self(atan2(self.0, x.0), 0.0);
        }
        let iy = Self(0.0, 1.0).multiply(self);
        let (plus, minus) = (Self(x.0 + iy.0, x.1 + iy.1), Self(x.0 - iy.0, x.1 - iy.1));
        let ((unit, power), (other, _)) = (plus.normalized(), minus.normalized());
        // The squared moduli of `minus` and `plus` differ by this fraction, free of cancellation.
        let [y, x] = [self, x].map(|z| z.map(|part| scalbn(part, -power)));
        let excess = 4.0 * dot(x.0, y.1, -x.1, y.0) / dot(unit.0, unit.0, unit.1, unit.1);
        let size =
            if excess.abs() < 0.5 { log1p(excess) / 2.0 } else { minus.log().0 - plus.log().0 };
        // This product is `x^2 + y^2` without cancellation, but it loses the sign of a zero.
        let (sum, side) = (unit.multiply(other), dot(x.0, x.1, y.0, y.1));
        let root = Self(sum.0, if side.is_nan() { sum.1 } else { sum.1.copysign(side) }).sqrt();
        // The real part is also that of `atan(y / x)`, which keeps a small angle's digits.
        let angle = unit.divide(root).angle();
        Self(
            if angle.abs() < 1.0 { y.divide(x).function(Function::Atan).0 } else { angle },
            size / 2.0,
        )
    }

    /// `sinh(x) * odd` and `cosh(x) * even`, where `x` is the real part.
    fn hyperbolic(self, odd: f64, even: f64) -> (f64, f64) {
        let x = self.0;
        if x.abs() > 700.0 {
            return (exp_times(x.abs(), odd * 0.5f64.copysign(x)), exp_times(x.abs(), even * 0.5));
        }
        let sinh = Function::Sinh.of_f64(x);
        let odd = if x == 0.0 { times(odd, sinh) } else { times(sinh, odd) };
        (odd, times(Function::Cosh.of_f64(x), even))
    }

    fn sinh(self) -> Self {
        let (real, imaginary) = self.hyperbolic(cos(self.1), sin(self.1));
        Self(if self.0.is_infinite() && real.is_nan() { self.0 } else { real }, imaginary)
    }

    fn cosh(self) -> Self {
        let (imaginary, real) = self.hyperbolic(sin(self.1), cos(self.1));
        Self(if self.0.is_infinite() && real.is_nan() { f64::INFINITY } else { real }, imaginary)
    }

    fn tanh(self) -> Self {
        let Self(x, y) = self;
        if x.abs() > 22.0 && (y.is_finite() || x.is_infinite()) {
            let wave = if y.is_finite() { 4.0 * sin(y) * cos(y) } else { 0.0 };
            return Self(1f64.copysign(x), wave * exp(-2.0 * x.abs()));
        }
        if y == 0.0 || x == 0.0 {
            return Self(Function::Tanh.of_f64(x), libm::tan(y));
        }
        let (sinh, cosh) = (Function::Sinh.of_f64(x), Function::Cosh.of_f64(x));
        let norm = dot(sinh, sinh, cos(y), cos(y));
        Self(sinh * cosh / norm, sin(y) * cos(y) / norm)
    }

    fn asinh(self) -> Self {
        let Self(x, y) = self;
        if self.size() > HUGE {
            let Self(size, angle) = Self(x.abs(), y).log();
            return Self((size + LN_2).copysign(x), angle);
        }
        let (p, q) = (Self(1.0 + y, -x).sqrt(), Self(1.0 - y, x).sqrt());
        let angle = if y == 0.0 { y } else { atan2(y, dot(p.0, q.0, -p.1, q.1)) };
        Self(Function::Asinh.of_f64(dot(p.0, q.1, -q.0, p.1)), angle)
    }

    fn acos(self) -> Self {
        let Self(x, y) = self;
        if self.size() > HUGE {
            return Self(self.angle().abs(), (self.log().0 + LN_2).copysign(-y));
        }
        let (p, q) = (Self(1.0 - x, -y).sqrt(), Self(1.0 + x, y).sqrt());
        let angle = if x == 0.0 { FRAC_PI_2 } else { 2.0 * atan2(p.0, q.0) };
        Self(angle, Function::Asinh.of_f64(dot(q.0, p.1, -q.1, p.0)))
    }

    fn atanh(self) -> Self {
        let Self(x, y) = Self(self.0.abs(), self.1);
        let Self(size, angle) = if self.size() > HUGE {
            let size = if self.is_infinite() { 0.0 } else { ONE.divide(self).0 };
            Self(size, if y.is_nan() { y } else { FRAC_PI_2.copysign(y) })
        } else if x == 1.0 && y.abs() < 1.0 / HUGE {
            Self(
                (LN_2 - log(y.abs())) / 2.0,
                if y == 0.0 { y } else { FRAC_PI_2.copysign(y) / 2.0 },
            )
        } else {
            let inside = (Double::sum(1.0, -x) * Double::sum(1.0, x) - Double::product(y, y)).high;
            let ratio = times(4.0 / dot(1.0 - x, 1.0 - x, y, y), x);
            Self(log1p(ratio) / 4.0, atan2(2.0 * y, inside) / 2.0)
        };
        Self(size.copysign(self.0), angle)
    }
}
