//! The operations on single elements from which every dialect's elementwise ops are built.
//!
//! Each has a result for all operands, and rounds once, to nearest even unless it says otherwise.
//! Where a dialect leaves a case undefined, such as division by zero, its scalar program checks for
//! that case in a separate instruction.

/// An operation on one, two or three elements.
///
/// The operands all have the element type `input`. So does the result, unless noted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// Integer addition wraps on overflow, as all integer arithmetic here does.
    Add,
    Sub,
    Mul,
    /// Integers round toward zero. `x / 0` is all ones, and `MIN / -1` is `MIN`.
    Div,
    /// The remainder with the dividend's sign. For integers `x % 0` is `x`.
    Rem,
    /// Integer division toward -infinity, and otherwise as `Div`.
    FloorDiv,
    /// Integer division toward +infinity, and otherwise as `Div`.
    CeilDiv,
    /// The upper half of the double-width integer product.
    MulHigh,
    /// `a * b / 2^(c mod 64)` on i32 operands, with halves rounded up. The result is an i32 or an
    /// i64. `twice` selects TOSA's double rounding: if the shift is more than 31, the product is
    /// first moved by 2^30 in the direction of the sign of `a`.
    Scale {
        twice: bool,
    },
    /// `a * b + c`, rounded once.
    Fma,
    /// This and the next four are the float operations above, with an explicit rounding mode.
    AddRounded(Rounding),
    SubRounded(Rounding),
    MulRounded(Rounding),
    DivRounded(Rounding),
    FmaRounded(Rounding),
    /// Whether the exact integer result does not fit. The result is a boolean.
    AddOverflows,
    SubOverflows,
    MulOverflows,
    /// On floats, this, `Abs` and `CopySign` touch only the sign bit, so a NaN keeps its payload.
    Neg,
    /// The absolute value. For a complex number it is the modulus, which is real.
    Abs,
    /// -1, 0 or 1. Floats keep NaN and the sign of zero, and a complex `z` gives `z / |z|`.
    Sign,
    CopySign,
    /// -0 is below +0. Complex numbers are ordered by real part, then imaginary part.
    Min(NanRule),
    Max(NanRule),
    /// The result is a boolean.
    Compare(Compare),
    /// The operands are a boolean, the value if it is true, and the value if it is false.
    Select,
    And,
    Or,
    Xor,
    Not,
    /// The amount is unsigned. Shifting by the width or more shifts every bit out.
    ShiftLeft,
    /// Arithmetic for a signed input, logical for an unsigned one.
    ShiftRight,
    LeadingZeros,
    TrailingZeros,
    PopCount,
    /// To an integral value of the same float format.
    Round(Rounding),
    Sqrt,
    /// For integers a negative exponent gives 0, unless the base is 1 or -1.
    Pow,
    Atan2,
    /// The float that is next to the first operand in the direction of the second.
    NextAfter,
    /// The derivative of `Digamma` whose order is the first operand.
    Polygamma,
    /// Hurwitz's zeta function: the sum of `(b + k)^-a` over the natural numbers `k`.
    Zeta,
    Function(Function),
    /// Converts to the `output` type.
    ///
    /// - Integers wrap. A boolean counts as a 1-bit integer, so to test for truth, compare with
    ///   zero.
    /// - A float that is too large becomes infinity. If the format has none it becomes NaN, and if
    ///   it has no NaN either, the largest value.
    /// - Float to integer is [`ToInt::Truncate`].
    /// - Complex to real takes the real part.
    Convert(Rounding),
    /// Float to float like `Convert`, but too large a value (infinity too) becomes the largest
    /// finite one. Integer to integer clamps.
    Saturate,
    /// Float to the `output` integer, clamped to its range. NaN gives 0.
    ToInt(ToInt),
    /// Reinterprets the bits as the `output` type.
    Bitcast,
    /// Rounds a float to the given field widths, and keeps its format. With fewer exponent
    /// bits, what would be subnormal is flushed.
    ReducePrecision {
        exponent: u8,
        mantissa: u8,
    },
    /// A complex number from two floats.
    MakeComplex,
    Real,
    Imag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    NearestEven,
    NearestAway,
    TowardZero,
    Down,
    Up,
}

/// How a float loses its fraction on the way to an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ToInt {
    Truncate,
    NearestEven,
}

/// What a minimum or maximum gives when one operand is NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NanRule {
    Propagate,
    /// The NaN is ignored, and the result is the other operand.
    Ignore,
}

/// A predicate, as the set of outcomes for which it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Compare {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
    /// One of the operands is NaN.
    pub unordered: bool,
    /// Compares floats by IEEE 754's totalOrder, in which nothing is unordered.
    pub total: bool,
}

impl Compare {
    pub const NEVER: Self =
        Self { less: false, equal: false, greater: false, unordered: false, total: false };
    pub const LT: Self = Self { less: true, ..Self::NEVER };
    pub const EQ: Self = Self { equal: true, ..Self::NEVER };
    pub const GT: Self = Self { greater: true, ..Self::NEVER };
    pub const LE: Self = Self { equal: true, ..Self::LT };
    pub const GE: Self = Self { equal: true, ..Self::GT };
    pub const NE: Self = Self::EQ.negated();
    pub const UNORDERED: Self = Self { unordered: true, ..Self::NEVER };

    /// The predicate named `eq`, `lt`, `le`, `gt` or `ge`. Any other name gives `ne`.
    pub fn named(name: &str) -> Self {
        match name {
            "eq" => Self::EQ,
            "lt" => Self::LT,
            "le" => Self::LE,
            "gt" => Self::GT,
            "ge" => Self::GE,
            _ => Self::NE,
        }
    }

    pub const fn negated(self) -> Self {
        Self {
            less: !self.less,
            equal: !self.equal,
            greater: !self.greater,
            unordered: !self.unordered,
            total: self.total,
        }
    }
}

/// An elementary function of one argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    Exp,
    Exp2,
    Expm1,
    Log,
    Log2,
    Log10,
    Log1p,
    Rsqrt,
    Cbrt,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
    /// `1 / (1 + exp(-x))`.
    Logistic,
    Erf,
    Erfc,
    ErfInv,
    /// The logarithm of the gamma function's magnitude.
    Lgamma,
    Digamma,
    /// `exp(-|x|)` times the modified Bessel function I1.
    BesselI1e,
}
