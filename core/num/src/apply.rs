//! Evaluates a [`Scalar`] operation: says which operands it takes, and dispatches on their element
//! type.

use std::cmp::Ordering;

use super::{Compare, Elem, NanRule, Rounding, Scalar, ToInt};
use super::{complex, float, integer, wide};

impl Scalar {
    /// How many operands the operation reads.
    pub const fn arity(self) -> usize {
        use Scalar::*;
        match self {
            Fma | FmaRounded(_) | Select | Scale { .. } => 3,
            Add | Sub | Mul | Div | Rem | FloorDiv | CeilDiv | MulHigh | AddRounded(_)
            | SubRounded(_) | MulRounded(_) | DivRounded(_) | AddOverflows | SubOverflows
            | MulOverflows | CopySign | Min(_) | Max(_) | Compare(_) | And | Or | Xor
            | ShiftLeft | ShiftRight | Pow | Atan2 | NextAfter | Polygamma | Zeta | MakeComplex => {
                2
            }
            Neg | Abs | Sign | Not | LeadingZeros | TrailingZeros | PopCount | Round(_) | Sqrt
            | Function(_) | Convert(_) | Saturate | ToInt(_) | Bitcast | Real | Imag => 1,
            ReducePrecision { .. } => 1,
        }
    }

    /// Whether the operation is defined from `input` to `output`. Where it is not, applying it gives
    /// meaningless bits.
    pub fn supports(self, input: Elem, output: Elem) -> bool {
        use Scalar::*;
        let (int, float, complex) =
            (input.is_any_int(), input.float().is_some(), input.is_complex());
        let same = input.signed() == output.signed();
        let boolean = output.unsigned() == Elem::BOOL;
        match self {
            Abs | Real | Imag if complex => output.float().map(Elem::Complex) == Some(input),
            Add | Sub | Mul | Div | Neg | Abs | Sign | Min(_) | Max(_) | Pow => {
                same && (int || float || complex)
            }
            Scale { .. } => input == Elem::I32 && matches!(output, Elem::I32 | Elem::I64),
            Rem | Fma => same && (int || float),
            FloorDiv | CeilDiv | MulHigh | And | Or | Xor | Not | ShiftLeft | ShiftRight
            | LeadingZeros | TrailingZeros | PopCount => same && int,
            AddRounded(_) | SubRounded(_) | MulRounded(_) | DivRounded(_) | FmaRounded(_)
            | CopySign | Round(_) | Real | Imag => same && float,
            ReducePrecision { .. } | NextAfter | Polygamma | Zeta => same && float,
            Function(function) if function.is_real_only() => same && float,
            Sqrt | Atan2 | Function(_) => same && (float || complex),
            AddOverflows | SubOverflows | MulOverflows => boolean && int,
            Compare(_) => boolean,
            Select => same,
            Convert(_) if input.is_wide_int() => !matches!(output, Elem::Scaled(_) | Elem::MxInt8),
            Convert(_) if output.is_wide_int() => !complex,
            Convert(_) => !matches!(output, Elem::Scaled(_)),
            Saturate => input.is_int() && output.is_int() || float && output.float().is_some(),
            ToInt(_) => !int && !complex && output.is_any_int(),
            Bitcast => input.bits() == output.bits(),
            MakeComplex => input.float().map(Elem::Complex) == Some(output),
        }
    }

    /// Applies the operation to elements of at most 64 bits. Operands beyond its arity are ignored.
    pub fn apply(self, input: Elem, output: Elem, args: [u64; 3]) -> u64 {
        if !input.fits_register() || !output.fits_register() {
            return self.apply_wide(input, output, args.map(u128::from)) as u64;
        }
        self.apply_real(input, output, args)
    }

    /// Applies the operation to elements of any type.
    pub fn apply_wide(self, input: Elem, output: Elem, args: [u128; 3]) -> u128 {
        let [a, b, c] = args;
        let convert = |from, to, part| self.apply(from, Elem::Float(to), [part, 0, 0]);
        match (self, input, output) {
            (Self::Select, ..) => select(a & 1 == 1, b, c),
            (Self::Bitcast, ..) => a,
            _ if input.is_wide_int() || output.is_wide_int() => {
                wide::apply(self, input, output, args)
            }
            (Self::MakeComplex, _, Elem::Complex(to)) => to.join_complex([a as u64, b as u64]),
            (Self::Convert(_), Elem::Complex(from), Elem::Complex(to)) => {
                let parts = from.split_complex(a);
                to.join_complex(parts.map(|part| convert(Elem::Float(from), to, part)))
            }
            (Self::Convert(_), Elem::Complex(from), _) => {
                self.apply(Elem::Float(from), output, [from.split_complex(a)[0], 0, 0]).into()
            }
            (_, Elem::Complex(format), _) => complex::apply(self, format, a, b),
            (_, _, Elem::Complex(to)) => convert(input, to, a as u64).into(),
            _ => self.apply(input, output, args.map(|arg| arg as u64)).into(),
        }
    }

    /// Applies the operation to real elements of at most 64 bits. When it is inlined with a
    /// constant operation and constant types, the compiler reduces it to that one case, which is
    /// how [`Self::resolve`] gets its specialized functions. Unoptimized builds would not reduce
    /// it, so they do not inline it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply_real(self, input: Elem, output: Elem, args: [u64; 3]) -> u64 {
        let [a, b, c] = args;
        match (self, input) {
            (Self::Select, _) => select(a & 1 == 1, b, c),
            (Self::Bitcast, _) => a,
            (Self::Compare(predicate), _) => predicate.holds(input, a, b).into(),
            (Self::Convert(rounding), _) => convert(input, output, a, rounding),
            (Self::ToInt(ToInt::Truncate), _) => output.from_f64(input.to_f64(a)),
            (Self::ToInt(ToInt::NearestEven), _) => output.from_f64(libm::rint(input.to_f64(a))),
            (Self::Scale { twice }, _) => {
                output.wrap(integer::scale(a as i32, b as i32, c as u32, twice))
            }
            (Self::Saturate, _) => saturate(input, output, a),
            (_, Elem::Float(format)) => float::apply(self, format, args),
            _ => integer::apply(self, input, args),
        }
    }

    /// Chooses the code for these types once, for a loop that applies the operation many times.
    pub fn resolve(self, input: Elem, output: Elem) -> Resolved {
        let general: ScalarFn = |this, a, b, c| this.op.apply(this.input, this.output, [a, b, c]);
        let code = specialized(self, input, output).unwrap_or(general);
        Resolved { code, op: self, input, output }
    }
}

type ScalarFn = fn(&Resolved, u64, u64, u64) -> u64;

/// A [`Scalar`] bound to its element types.
#[derive(Clone, Copy, Debug)]
pub struct Resolved {
    code: ScalarFn,
    op: Scalar,
    input: Elem,
    output: Elem,
}

impl Resolved {
    /// The operation, with its input and output types.
    pub fn operation(&self) -> (Scalar, Elem, Elem) {
        (self.op, self.input, self.output)
    }

    /// The same as [`Scalar::apply`].
    #[inline]
    pub fn call(&self, a: u64, b: u64, c: u64) -> u64 {
        (self.code)(self, a, b, c)
    }
}

/// For the common operations and types, returns a function that is compiled for that case alone.
fn specialized(op: Scalar, input: Elem, output: Elem) -> Option<ScalarFn> {
    use NanRule::{Ignore, Propagate};
    use Scalar::*;
    const U32: Elem = Elem::UInt(32);
    const U64: Elem = Elem::UInt(64);
    const CONVERT: Scalar = Convert(Rounding::NearestEven);

    macro_rules! case {
        ($op:expr, $input:expr, $output:expr) => {
            // The types are quicker to compare, and rule out most cases.
            if input == $input && output == $output && op == $op {
                return Some(|_, a, b, c| $op.apply_real($input, $output, [a, b, c]));
            }
        };
    }
    macro_rules! each_op {
        ([$($elem:expr),*], $ops:tt) => { $(each_op!($elem => $ops);)* };
        ($elem:expr => [$($op:expr),*]) => { if input == $elem { $(case!($op, $elem, $elem);)* } };
    }
    macro_rules! conversions {
        ($($from:expr => [$($to:expr),*]),*) => { $($(case!(CONVERT, $from, $to);)*)* };
    }
    macro_rules! comparisons {
        ($($elem:expr),*) => {
            $(if matches!(op, Compare(_)) && input == $elem {
                return Some(|this, a, b, _| {
                    matches!(this.op, Compare(predicate) if predicate.holds($elem, a, b)).into()
                });
            })*
        };
    }

    if op == Select {
        return Some(|_, a, b, c| select(a & 1 == 1, b, c));
    }
    comparisons!(Elem::I64, Elem::I32, U64, U32, Elem::F64, Elem::F32, Elem::F16, Elem::BF16);
    each_op!([Elem::I64, Elem::I32], [Add, Sub, Mul, And, Or, Xor, ShiftLeft, FloorDiv, CeilDiv]);
    each_op!(
        [Elem::I64, Elem::I32, U64, U32],
        [Div, Rem, ShiftRight, Min(Propagate), Max(Propagate)]
    );
    each_op!([Elem::BOOL], [And, Or, Xor]);
    each_op!(
        [Elem::F64, Elem::F32, Elem::F16, Elem::BF16],
        [Add, Sub, Mul, Div, Fma, Neg, Abs, Min(Propagate), Max(Propagate)]
    );
    each_op!([Elem::F64, Elem::F32], [Sqrt, Min(Ignore), Max(Ignore)]);
    conversions!(
        Elem::I8 => [Elem::I32],
        Elem::I32 => [Elem::I8, Elem::I64, Elem::F64, Elem::F32, Elem::F16],
        Elem::I64 => [Elem::I32, Elem::F64, Elem::F32, Elem::F16],
        Elem::F64 => [Elem::F32],
        Elem::F32 => [Elem::F64, Elem::F16, Elem::BF16],
        Elem::F16 => [Elem::F32],
        Elem::BF16 => [Elem::F32]
    );
    None
}

#[inline]
fn select<T>(condition: bool, if_true: T, if_false: T) -> T {
    if condition { if_true } else { if_false }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn convert(input: Elem, output: Elem, bits: u64, rounding: Rounding) -> u64 {
    let value = input.to_f64(bits);
    let exact = !input.is_int() || value.abs() < (1u64 << 53) as f64;
    match output {
        Elem::Float(format) if !exact => format.round_int(input.to_i128(bits), rounding),
        Elem::Float(format) if rounding == Rounding::NearestEven => format.from_f64(value),
        Elem::Float(format) => format.round(value, rounding),
        Elem::MxInt8 => output.from_f64(float::integral(value * 64.0, rounding) / 64.0),
        _ if input.is_int() => output.wrap(input.to_i64(bits)),
        _ => output.from_f64(value),
    }
}

fn saturate(input: Elem, output: Elem, bits: u64) -> u64 {
    if let Elem::Float(format) = output {
        return format.saturate(input.to_f64(bits));
    }
    let (least, greatest) = output.int_range();
    output.wrap(input.to_i128(bits).clamp(least, greatest) as i64)
}

impl Compare {
    /// Whether the predicate holds for two real elements.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn holds(self, elem: Elem, a: u64, b: u64) -> bool {
        self.accepts(self.order(elem, a, b))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn order(self, elem: Elem, a: u64, b: u64) -> Option<Ordering> {
        match elem {
            Elem::UInt(_) => Some(a.cmp(&b)),
            Elem::Int(_) => Some(elem.to_i64(a).cmp(&elem.to_i64(b))),
            Elem::Float(format) if self.total => {
                Some(format.total_key(a).cmp(&format.total_key(b)))
            }
            _ => elem.to_f64(a).partial_cmp(&elem.to_f64(b)),
        }
    }

    #[inline]
    pub fn accepts(self, order: Option<Ordering>) -> bool {
        match order {
            Some(Ordering::Less) => self.less,
            Some(Ordering::Equal) => self.equal,
            Some(Ordering::Greater) => self.greater,
            None => self.unordered,
        }
    }
}
