//! Operations on each element, with NumPy's broadcasting.

use ulpwise_kernel::Step;
use ulpwise_num::{Compare, Elem, Function, NanRule, Rounding, Scalar};
use ulpwise_tensor::{Shape, Tensor};

use crate::{Array, Fault, broadcast_shapes, invalid};

/// An array, or a plain number that takes the element type of the array that it meets.
pub trait Operand {
    fn beside(self, other: &Array) -> Array;
}

impl Operand for Array {
    fn beside(self, _: &Array) -> Array {
        self
    }
}

impl Operand for &Array {
    fn beside(self, _: &Array) -> Array {
        self.clone()
    }
}

impl Operand for f64 {
    fn beside(self, other: &Array) -> Array {
        other.canvas().float(other.elem(), self)
    }
}

impl Operand for i64 {
    fn beside(self, other: &Array) -> Array {
        other.canvas().int(other.elem(), self)
    }
}

/// One step on `args`. If they do not broadcast, the op fails, and zeros stand in for the result.
fn step(step: Step, args: &[&Array], elem: Elem) -> Array {
    let shape =
        args.iter().try_fold(Shape::new(), |shape, arg| broadcast_shapes(&shape, arg.shape()));
    match shape {
        Ok(shape) => Array::deferred(step, args, elem, shape),
        Err(fault) => {
            let widest = args.iter().max_by_key(|arg| arg.rank()).unwrap_or(&args[0]);
            widest.canvas().fail(fault);
            widest.canvas().constant(Tensor::splat(elem, widest.shape(), 0))
        }
    }
}

impl Array {
    /// `op` on `args`, which have one element type, apart from the condition of a `Select`.
    pub fn apply(op: Scalar, args: &[&Self], output: Elem) -> Self {
        let (canvas, input) = (args[0].canvas(), args[args.len() - 1].elem());
        let values = &args[usize::from(op == Scalar::Select)..];
        if let Some(other) = values.iter().find(|arg| arg.elem() != input) {
            let other = other.elem();
            canvas.fail(invalid!("needs one element type, but got {other} and {input}"));
        } else if !op.supports(input, output) {
            canvas.fail(Fault::Unsupported(format!("cannot be evaluated on {input}")));
        }
        step(Step::Apply { op, input }, args, output)
    }

    /// An operation whose result has the array's own type.
    pub fn unary(&self, op: Scalar) -> Self {
        Self::apply(op, &[self], self.elem())
    }

    /// An operation whose result has its operands' type.
    pub fn binary(&self, op: Scalar, other: impl Operand) -> Self {
        Self::apply(op, &[self, &other.beside(self)], self.elem())
    }

    pub fn compare(&self, predicate: Compare, other: impl Operand) -> Self {
        Self::apply(Scalar::Compare(predicate), &[self, &other.beside(self)], Elem::BOOL)
    }

    pub fn less(&self, other: impl Operand) -> Self {
        self.compare(Compare::LT, other)
    }

    pub fn greater(&self, other: impl Operand) -> Self {
        self.compare(Compare::GT, other)
    }

    pub fn equal(&self, other: impl Operand) -> Self {
        self.compare(Compare::EQ, other)
    }

    /// Whether each element is from `least` to `most`, inclusive.
    pub fn within(&self, least: impl Operand, most: impl Operand) -> Self {
        self.compare(Compare::GE, least) & self.compare(Compare::LE, most)
    }

    pub fn is_nan(&self) -> Self {
        self.compare(Compare::NE, self)
    }

    /// This array where `condition` holds, and `otherwise` elsewhere.
    pub fn or_else(&self, condition: &Self, otherwise: impl Operand) -> Self {
        if condition.elem() != Elem::BOOL {
            self.canvas().fail(invalid!("needs a condition of booleans, but got {condition}"));
        }
        Self::apply(Scalar::Select, &[condition, self, &otherwise.beside(self)], self.elem())
    }

    /// This array, but undefined where `condition` holds.
    pub fn undefined_if(&self, condition: &Self) -> Self {
        step(Step::PoisonIf, &[self, condition], self.elem())
    }

    /// This array. Using it is a fault if `condition` holds anywhere. In the message, `{0}` stands
    /// for the element at that place.
    pub fn fault_if(&self, condition: &Self, message: &'static str) -> Self {
        step(Step::FaultIf(message), &[condition, self], self.elem())
    }

    /// The elements as `elem`. Floats round to nearest even, integers wrap, and whatever is not
    /// zero is true. A float loses its fraction on the way to an integer, and is undefined if that
    /// is out of range.
    pub fn cast(&self, elem: Elem) -> Self {
        if elem == self.elem() {
            return self.clone();
        } else if elem == Elem::BOOL {
            return self.compare(Compare::NE, 0);
        }
        let converted = Self::apply(Scalar::Convert(Rounding::NearestEven), &[self], elem);
        if self.elem().float().is_none() || !elem.is_int() {
            return converted;
        }
        // Both limits are zero or powers of two, so f32 holds them exactly.
        let ((least, most), whole) = (elem.int_range(), self.widened().round(Rounding::TowardZero));
        let fits = whole.compare(Compare::GE, least as f64) & whole.less((most + 1) as f64);
        converted.undefined_if(&!fits)
    }

    /// Like [`Self::cast`], but a value that is out of range becomes the nearest finite one. A NaN
    /// becomes 0 in an integer type.
    pub fn saturate(&self, elem: Elem) -> Self {
        match (self.elem().is_int(), elem.is_int()) {
            (false, true) => Self::apply(Scalar::Convert(Rounding::NearestEven), &[self], elem),
            (true, false) => self.cast(Elem::F64).saturate(elem),
            _ => Self::apply(Scalar::Saturate, &[self], elem),
        }
    }

    /// Floats of fewer than 32 bits as f32. Any other array is unchanged.
    pub fn widened(&self) -> Self {
        match self.elem().float() {
            Some(format) if format.bits() < 32 => self.cast(Elem::F32),
            _ => self.clone(),
        }
    }

    pub fn function(&self, function: Function) -> Self {
        self.unary(Scalar::Function(function))
    }

    pub fn exp(&self) -> Self {
        self.function(Function::Exp)
    }

    pub fn log(&self) -> Self {
        self.function(Function::Log)
    }

    pub fn tanh(&self) -> Self {
        self.function(Function::Tanh)
    }

    pub fn sqrt(&self) -> Self {
        self.unary(Scalar::Sqrt)
    }

    pub fn square(&self) -> Self {
        self * self
    }

    /// The absolute value, which is real for a complex number.
    pub fn abs(&self) -> Self {
        match self.elem() {
            Elem::Complex(format) => Self::apply(Scalar::Abs, &[self], Elem::Float(format)),
            _ => self.unary(Scalar::Abs),
        }
    }

    /// Floats rounded to whole numbers. Integers are unchanged.
    pub fn round(&self, rounding: Rounding) -> Self {
        if self.elem().is_int() { self.clone() } else { self.unary(Scalar::Round(rounding)) }
    }

    pub fn pow(&self, exponent: impl Operand) -> Self {
        self.binary(Scalar::Pow, exponent)
    }

    /// The greater of two elements, or NaN if either is.
    pub fn maximum(&self, other: impl Operand) -> Self {
        self.binary(Scalar::Max(NanRule::Propagate), other)
    }

    /// The lesser of two elements, or NaN if either is.
    pub fn minimum(&self, other: impl Operand) -> Self {
        self.binary(Scalar::Min(NanRule::Propagate), other)
    }

    /// If `least` is greater than `most`, every element becomes `most`.
    pub fn clamp(&self, least: impl Operand, most: impl Operand) -> Self {
        self.maximum(least).minimum(most)
    }

    /// This array, for use as a divisor: an integer that is zero is a fault.
    pub fn divisor(&self) -> Self {
        match self.elem().is_int() {
            true => self.fault_if(&self.equal(0), "divides an integer by zero"),
            false => self.clone(),
        }
    }

    /// The remainder that has the sign of the divisor, as Python's `%`.
    pub fn modulo(&self, divisor: impl Operand) -> Self {
        let divisor = divisor.beside(self).divisor();
        let rest = self.binary(Scalar::Rem, &divisor);
        let signs_differ = rest.less(0).binary(Scalar::Xor, divisor.less(0));
        (&rest + divisor).or_else(&(signs_differ & rest.compare(Compare::NE, 0)), &rest)
    }
}
