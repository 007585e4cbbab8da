//! The operations that are written in terms of simpler ones. Each serves numbers and vectors.

use ulpwise_num::{Compare, Elem, NanRule, Rounding, Scalar, ToInt};

use crate::apply::{U32, U64};
use crate::{Assembler, Value};

const MIN: Scalar = Scalar::Min(NanRule::Propagate);
const MAX: Scalar = Scalar::Max(NanRule::Propagate);

/// The integer type of `bits` bits that is signed if `elem` is.
fn resized(elem: Elem, bits: u8) -> Elem {
    if matches!(elem, Elem::Int(_)) { Elem::Int(bits) } else { Elem::UInt(bits) }
}

/// The integer type of 32 or 64 bits that holds `elem`.
fn whole_word(elem: Elem) -> Elem {
    resized(elem, if elem.bits() > 32 { 64 } else { 32 })
}

fn is_half(elem: Elem) -> bool {
    matches!(elem, Elem::F16 | Elem::BF16)
}

impl Assembler {
    /// Gives `None`, having written nothing, if the operation has no expansion.
    pub(crate) fn expand(
        &mut self,
        op: Scalar,
        input: Elem,
        output: Elem,
        args: &[Value],
    ) -> Option<Value> {
        match (op, input) {
            (Scalar::Compare(Compare { total: true, .. }), Elem::Float(_)) => None,
            (Scalar::Convert(_) | Scalar::ToInt(_), _) => {
                self.expand_conversion(op, input, output, &args[0])
            }
            (_, Elem::F16 | Elem::BF16) => self.expand_half(op, input, output, args),
            (_, Elem::F32 | Elem::F64) => self.expand_float(op, input, args),
            _ if input.is_int() => self.expand_int(op, input, output, args),
            _ => None,
        }
    }

    /// Computes in the type `wide`, and converts any result that is not a comparison's back.
    fn widened(&mut self, op: Scalar, [input, wide, output]: [Elem; 3], args: &[Value]) -> Value {
        let args = Vec::from_iter(args.iter().map(|arg| self.convert(input, wide, arg)));
        let args = Vec::from_iter(&args);
        if let Scalar::Compare(_) = op {
            return self.apply(op, wide, output, &args);
        }
        let result = self.apply(op, wide, wide, &args);
        self.convert(wide, output, &result)
    }

    fn expand_int(
        &mut self,
        op: Scalar,
        elem: Elem,
        output: Elem,
        args: &[Value],
    ) -> Option<Value> {
        use Scalar::*;
        let (a, b, zero) = (&args[0], &args[1.min(args.len() - 1)], Value::Constant(0));
        let (is_signed, is_narrow) = (matches!(elem, Elem::Int(_)), whole_word(elem) != elem);
        Some(match op {
            Not => self.with_int(Xor, elem, a, -1),
            Neg => self.binary(Sub, elem, &zero, a),
            Abs => {
                let negated = self.unary(Neg, elem, a);
                if is_signed { self.binary(MAX, elem, a, &negated) } else { a.clone() }
            }
            Fma => {
                let product = self.binary(Mul, elem, a, b);
                self.binary(Add, elem, &product, &args[2])
            }
            Min(_) | Max(_) => {
                let is_less = self.compare(self::Compare::LT, elem, a, b);
                let (low, high) = if let Min(_) = op { (a, b) } else { (b, a) };
                self.select(&is_less, elem, low, high)
            }
            Add | Sub | Mul | Div | Rem | FloorDiv | CeilDiv | ShiftLeft | ShiftRight
            | Compare(_)
                if is_narrow =>
            {
                self.widened(op, [elem, whole_word(elem), output], args)
            }
            FloorDiv | CeilDiv => self.rounded_quotient(op, elem, a, b),
            MulHigh | AddOverflows | SubOverflows | MulOverflows if elem.bits() <= 32 => {
                let wide = resized(elem, 64);
                let exact = match op {
                    AddOverflows => Add,
                    SubOverflows => Sub,
                    _ => Mul,
                };
                let exact = self.widened(exact, [elem, wide, wide], args);
                if op == MulHigh {
                    let high = self.with_int(ShiftRight, wide, &exact, elem.bits().into());
                    return Some(self.convert(wide, elem, &high));
                }
                let above_least = self.with_int(Sub, U64, &exact, elem.int_range().0 as i64);
                self.compare(self::Compare::GT, U64, &above_least, &Value::Constant(elem.wrap(-1)))
            }
            AddOverflows | SubOverflows => {
                // Without overflow, adding gives less than `a` just when `b` is negative.
                let (exact, test) = match op {
                    AddOverflows => (Add, self::Compare::LT),
                    _ => (Sub, self::Compare::GT),
                };
                let wrapped = self.binary(exact, elem, a, b);
                let goes_back = self.compare(test, elem, &wrapped, a);
                let is_negative = self.compare(self::Compare::LT, elem, b, &zero);
                self.binary(Xor, Elem::BOOL, &goes_back, &is_negative)
            }
            MulOverflows
                if let (other, &Value::Constant(bits)) | (&Value::Constant(bits), other) =
                    (a, b)
                    && let factor @ 1.. = elem.to_i128(bits) =>
            {
                // The other factors that fit form one range.
                let (least, greatest) = elem.int_range();
                let (low, high, unsigned) = (least / factor, greatest / factor, elem.unsigned());
                let above_low = self.with_int(Sub, unsigned, other, low as i64);
                self.compare_int(self::Compare::GT, unsigned, &above_low, (high - low) as i64)
            }
            MulOverflows if !is_narrow && args.iter().all(|arg| arg.count() == 1) => {
                self.product_overflows(elem, args)
            }
            _ => return None,
        })
    }

    fn rounded_quotient(&mut self, op: Scalar, elem: Elem, a: &Value, b: &Value) -> Value {
        let quotient = self.binary(Scalar::Div, elem, a, b);
        let remainder = self.binary(Scalar::Rem, elem, a, b);
        let signs = self.binary(Scalar::Xor, elem, a, b);
        let (test, step) =
            if op == Scalar::FloorDiv { (Compare::LT, -1) } else { (Compare::GE, 1) };
        let mut moves = self.compare_int(test, elem, &signs, 0);
        for nonzero in [&remainder, b] {
            let is_nonzero = self.compare_int(Compare::NE, elem, nonzero, 0);
            moves = self.binary(Scalar::And, Elem::BOOL, &moves, &is_nonzero);
        }
        let moved = self.with_int(Scalar::Add, elem, &quotient, step);
        self.select(&moves, elem, &moved, &quotient)
    }

    /// Whether a product of 64 bits overflows. Only large or negative factors need the helper.
    fn product_overflows(&mut self, elem: Elem, args: &[Value]) -> Value {
        let overflows = self.variable(Elem::BOOL, 1);
        self.assign(&overflows, Elem::BOOL, &Value::Constant(0));
        let bits = self.binary(Scalar::Or, U64, &args[0], &args[1]);
        let may_overflow = self.compare_int(Compare::GT, U64, &bits, i32::MAX.into());
        self.begin_unlikely_if(&may_overflow);
        let answer = self.call_helper(Scalar::MulOverflows, elem, Elem::BOOL, args, 1);
        self.assign(&overflows, Elem::BOOL, &answer);
        self.end_if();
        overflows
    }

    fn is_nan(&mut self, elem: Elem, value: &Value) -> Value {
        self.compare(Compare::NE, elem, value, value)
    }

    fn expand_float(&mut self, op: Scalar, elem: Elem, args: &[Value]) -> Option<Value> {
        let [a, b] = args else { return None };
        Some(match op {
            Scalar::Min(NanRule::Ignore) | Scalar::Max(NanRule::Ignore) => {
                let (a, b) = (a.marked(false), b.marked(false));
                let [a, b] = [(&a, &b), (&b, &a)].map(|(own, other)| {
                    let is_nan = self.is_nan(elem, own);
                    self.select(&is_nan, elem, other, own)
                });
                self.binary(if let Scalar::Min(_) = op { MIN } else { MAX }, elem, &a, &b)
            }
            Scalar::Compare(test) if crate::scalar::predicate(test, elem).is_some() => return None,
            Scalar::Compare(test) if test.unordered => {
                let opposite = self.compare(test.negated(), elem, a, b);
                self.unary(Scalar::Not, Elem::BOOL, &opposite)
            }
            Scalar::Compare(Compare::NEVER) => Value::Constant(0),
            // What is left holds both for less and for greater.
            Scalar::Compare(test) => {
                let below = self.compare(Compare { greater: false, ..test }, elem, a, b);
                let above = self.compare(Compare::GT, elem, a, b);
                self.binary(Scalar::Or, Elem::BOOL, &below, &above)
            }
            _ => return None,
        })
    }

    /// f32 has enough digits that rounding its result again gives the correctly rounded one.
    fn expand_half(
        &mut self,
        op: Scalar,
        elem: Elem,
        output: Elem,
        args: &[Value],
    ) -> Option<Value> {
        use Scalar::*;
        Some(match op {
            Neg => self.with_int(Xor, Elem::I16, &args[0], 0x8000),
            Abs => self.with_int(And, Elem::I16, &args[0], 0x7FFF),
            Add | Sub | Mul | Div | Sqrt | Min(_) | Max(_) | Round(_) | Compare(_) => {
                self.widened(op, [elem, Elem::F32, output], args)
            }
            _ => return None,
        })
    }

    fn expand_conversion(&mut self, op: Scalar, from: Elem, to: Elem, a: &Value) -> Option<Value> {
        let is_nearest = op == Scalar::Convert(Rounding::NearestEven);
        let is_native = |elem| matches!(elem, Elem::F32 | Elem::F64);
        Some(match (from, to) {
            (_, Elem::F32) if is_half(from) => self.widen_half(from, a),
            _ if is_half(from) && (to.is_int() || is_half(to) || to == Elem::F64) => {
                let wide = self.widen_half(from, a);
                self.apply(op, Elem::F32, to, &[&wide])
            }
            (Elem::F32, _) if is_half(to) && is_nearest => self.round_to_half(to, a),
            // An integer that f32 cannot hold is beyond the range of f16.
            _ if from.is_int() && is_nearest && is_half(to) => {
                if to == Elem::BF16 && from.bits() > 24 {
                    return None;
                }
                let wide = self.convert(from, Elem::F32, a);
                self.round_to_half(to, &wide)
            }
            _ if from.is_int() && is_native(to) && whole_word(from) != from => {
                let wide = self.convert(from, whole_word(from), a);
                self.apply(op, whole_word(from), to, &[&wide])
            }
            _ if !is_native(from) || !to.is_int() => return None,
            _ if op == Scalar::ToInt(ToInt::NearestEven) => {
                let rounded = self.unary(Scalar::Round(Rounding::NearestEven), from, a);
                self.convert(from, to, &rounded)
            }
            _ if whole_word(to) != to => {
                let (wide, (least, greatest)) = (whole_word(to), to.int_range());
                let int = self.convert(from, wide, a);
                let int = self.with_int(MAX, wide, &int, least as i64);
                let int = self.with_int(MIN, wide, &int, greatest as i64);
                self.convert(wide, to, &int)
            }
            _ => return None,
        })
    }

    fn widen_half(&mut self, elem: Elem, value: &Value) -> Value {
        use Scalar::{And, Mul, Or, ShiftLeft};
        let bits = self.convert(Elem::UInt(16), U32, value);
        let mut wide = self.with_int(ShiftLeft, U32, &bits, 16);
        if elem == Elem::F16 {
            // With its fields moved to those of an f32, the magnitude is 2^112 times too small.
            let sign = self.with_int(And, U32, &wide, 1 << 31);
            let magnitude = self.with_int(And, U32, &bits, 0x7FFF);
            let moved = self.with_int(ShiftLeft, U32, &magnitude, 13);
            let finite = self.binary(Mul, Elem::F32, &moved, &Value::Constant((127 + 112) << 23));
            let special = self.with_int(Or, U32, &moved, 0xFF << 23);
            let is_special = self.compare_int(Compare::GE, Elem::I32, &magnitude, 0x7C00);
            let magnitude = self.select(&is_special, U32, &special, &finite.marked(false));
            wide = self.binary(Or, U32, &magnitude, &sign);
        }
        if let Value::Word(_) = wide {
            self.push(&wide, Elem::F32);
            wide = self.pop(Elem::F32);
        }
        wide.marked(true)
    }

    fn round_to_half(&mut self, elem: Elem, value: &Value) -> Value {
        use Scalar::{Add, And, Or, ShiftRight, Sub};
        let bits = value.marked(false);
        let rounded = if elem == Elem::BF16 {
            self.shift_to_nearest_even(&bits, 16)
        } else {
            const HALF: i64 = 126 << 23;
            let magnitude = self.with_int(And, U32, &bits, i32::MAX.into());
            let rebiased = self.with_int(Sub, U32, &magnitude, 112 << 23);
            let normal = self.shift_to_nearest_even(&rebiased, 13);
            let normal = self.with_int(MIN, U32, &normal, 0x7C00);
            // The last place of 0.5 in f32 is that of an f16 subnormal, so adding it rounds.
            let sum = self.binary(Add, Elem::F32, &magnitude, &Value::Constant(HALF as u64));
            let subnormal = self.with_int(Sub, U32, &sum.marked(false), HALF);
            let is_normal = self.compare_int(Compare::GE, Elem::I32, &magnitude, 113 << 23);
            let magnitude = self.select(&is_normal, U32, &normal, &subnormal);
            let high = self.with_int(ShiftRight, U32, &bits, 16);
            let sign = self.with_int(And, U32, &high, 0x8000);
            self.binary(Or, U32, &magnitude, &sign)
        };
        let is_nan = self.is_nan(Elem::F32, &bits);
        let half = self.select(&is_nan, U32, &Value::Constant(elem.from_f64(f64::NAN)), &rounded);
        self.convert(U32, Elem::UInt(16), &half)
    }

    fn shift_to_nearest_even(&mut self, bits: &Value, dropped: i64) -> Value {
        let kept = self.with_int(Scalar::ShiftRight, U32, bits, dropped);
        let odd = self.with_int(Scalar::And, U32, &kept, 1);
        let biased = self.with_int(Scalar::Add, U32, bits, (1 << (dropped - 1)) - 1);
        let biased = self.binary(Scalar::Add, U32, &biased, &odd);
        self.with_int(Scalar::ShiftRight, U32, &biased, dropped)
    }
}
