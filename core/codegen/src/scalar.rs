//! The operations on one number for which wasm has an instruction, or nearly so.

use ulpwise_num::{Compare, Elem, NanRule, Rounding, Scalar, ToInt};
use wasm_encoder::InstructionSink as Sink;

use crate::{Assembler, Value};

/// Writes one instruction that has no immediate.
pub(crate) type Opcode = for<'s, 'a> fn(&'s mut Sink<'a>) -> &'s mut Sink<'a>;

/// A list of opcodes, by the names of their methods.
macro_rules! opcodes {
    ($($name:ident),*) => {
        [$((|sink| sink.$name()) as $crate::scalar::Opcode),*]
    };
}
pub(crate) use opcodes;

/// The position of an ordered predicate in the list `eq`, `ne`, `lt`, `le`, `gt`, `ge`. On integers
/// nothing is unordered, so that outcome does not count.
pub(crate) fn predicate(test: Compare, elem: Elem) -> Option<usize> {
    let all = [Compare::EQ, Compare::NE, Compare::LT, Compare::LE, Compare::GT, Compare::GE];
    let outcomes = |test: Compare| (test.less, test.equal, test.greater);
    all.into_iter().position(|it| it == test || elem.is_int() && outcomes(it) == outcomes(test))
}

/// Whether the result's NaN, if it is one, must be canonical.
pub(crate) fn makes_nan(op: Scalar, output: Elem) -> bool {
    let keeps_bits = matches!(op, Scalar::Select | Scalar::Neg | Scalar::Abs | Scalar::CopySign);
    matches!(output, Elem::F32 | Elem::F64) && !keeps_bits
}

fn float_opcode(op: Scalar, elem: Elem) -> Option<Opcode> {
    let wide = usize::from(elem == Elem::F64);
    let pair = match op {
        Scalar::Add => opcodes![f32_add, f64_add],
        Scalar::Sub => opcodes![f32_sub, f64_sub],
        Scalar::Mul => opcodes![f32_mul, f64_mul],
        Scalar::Div => opcodes![f32_div, f64_div],
        Scalar::Sqrt => opcodes![f32_sqrt, f64_sqrt],
        Scalar::Neg => opcodes![f32_neg, f64_neg],
        Scalar::Abs => opcodes![f32_abs, f64_abs],
        Scalar::CopySign => opcodes![f32_copysign, f64_copysign],
        Scalar::Min(NanRule::Propagate) => opcodes![f32_min, f64_min],
        Scalar::Max(NanRule::Propagate) => opcodes![f32_max, f64_max],
        Scalar::Round(Rounding::NearestEven) => opcodes![f32_nearest, f64_nearest],
        Scalar::Round(Rounding::TowardZero) => opcodes![f32_trunc, f64_trunc],
        Scalar::Round(Rounding::Down) => opcodes![f32_floor, f64_floor],
        Scalar::Round(Rounding::Up) => opcodes![f32_ceil, f64_ceil],
        Scalar::Compare(test) => [
            opcodes![f32_eq, f32_ne, f32_lt, f32_le, f32_gt, f32_ge],
            opcodes![f64_eq, f64_ne, f64_lt, f64_le, f64_gt, f64_ge],
        ]
        .map({
            let at = predicate(test, elem)?;
            move |row| row[at]
        }),
        _ => return None,
    };
    Some(pair[wide])
}

fn int_opcode(op: Scalar, elem: Elem) -> Option<Opcode> {
    let (wide, signed) = (usize::from(elem.bits() > 32), matches!(elem, Elem::Int(_)));
    let pair = match op {
        Scalar::And => opcodes![i32_and, i64_and],
        Scalar::Or => opcodes![i32_or, i64_or],
        Scalar::Xor => opcodes![i32_xor, i64_xor],
        _ if !matches!(elem.bits(), 32 | 64) => return None,
        Scalar::Add => opcodes![i32_add, i64_add],
        Scalar::Sub => opcodes![i32_sub, i64_sub],
        Scalar::Mul => opcodes![i32_mul, i64_mul],
        Scalar::LeadingZeros => opcodes![i32_clz, i64_clz],
        Scalar::TrailingZeros => opcodes![i32_ctz, i64_ctz],
        Scalar::PopCount => opcodes![i32_popcnt, i64_popcnt],
        Scalar::Compare(test) => {
            let rows = [
                opcodes![i32_eq, i32_ne, i32_lt_u, i32_le_u, i32_gt_u, i32_ge_u],
                opcodes![i64_eq, i64_ne, i64_lt_u, i64_le_u, i64_gt_u, i64_ge_u],
                opcodes![i32_eq, i32_ne, i32_lt_s, i32_le_s, i32_gt_s, i32_ge_s],
                opcodes![i64_eq, i64_ne, i64_lt_s, i64_le_s, i64_gt_s, i64_ge_s],
            ];
            return Some(rows[2 * usize::from(signed) + wide][predicate(test, elem)?]);
        }
        _ => return None,
    };
    Some(pair[wide])
}

/// The position of a type in the list u32, i32, u64, i64.
fn int_column(elem: Elem) -> Option<usize> {
    [Elem::UInt(32), Elem::I32, Elem::UInt(64), Elem::I64].iter().position(|&it| it == elem)
}

fn conversion_opcode(op: Scalar, input: Elem, output: Elem) -> Option<Opcode> {
    let is_nearest = op == Scalar::Convert(Rounding::NearestEven);
    let truncates = matches!(op, Scalar::Convert(_) | Scalar::ToInt(ToInt::Truncate));
    let (row, int) = match (input, output) {
        (Elem::F32, Elem::F64) if is_nearest => return Some(|sink| sink.f64_promote_f32()),
        (Elem::F64, Elem::F32) if is_nearest => return Some(|sink| sink.f32_demote_f64()),
        (_, Elem::F32) if is_nearest => (
            opcodes![f32_convert_i32_u, f32_convert_i32_s, f32_convert_i64_u, f32_convert_i64_s],
            input,
        ),
        (_, Elem::F64) if is_nearest => (
            opcodes![f64_convert_i32_u, f64_convert_i32_s, f64_convert_i64_u, f64_convert_i64_s],
            input,
        ),
        (Elem::F32, _) if truncates => (
            opcodes![
                i32_trunc_sat_f32_u,
                i32_trunc_sat_f32_s,
                i64_trunc_sat_f32_u,
                i64_trunc_sat_f32_s
            ],
            output,
        ),
        (Elem::F64, _) if truncates => (
            opcodes![
                i32_trunc_sat_f64_u,
                i32_trunc_sat_f64_s,
                i64_trunc_sat_f64_u,
                i64_trunc_sat_f64_s
            ],
            output,
        ),
        _ => return None,
    };
    Some(row[int_column(int)?])
}

impl Assembler {
    /// Gives `None`, having written nothing, if the operation is not one of this module's.
    pub(crate) fn scalar_instructions(
        &mut self,
        op: Scalar,
        input: Elem,
        output: Elem,
        args: &[Value],
    ) -> Option<Value> {
        let is_float = matches!(input, Elem::F32 | Elem::F64);
        let opcode = match op {
            Scalar::Select => {
                self.push(&args[1], input);
                self.push(&args[2], input);
                self.push(&args[0], Elem::BOOL);
                self.ins().select();
                return Some(self.pop(output));
            }
            Scalar::Fma if is_float && self.target.has_fma => {
                // Only vectors have the instruction.
                let fused = self.vector_instructions(op, input, output, args, 2)?;
                return Some(self.pick(&fused, input, &[0]));
            }
            Scalar::Convert(_) if input.is_int() && output.is_int() => {
                return Some(self.resize_int(input, output, &args[0]));
            }
            Scalar::Convert(_) | Scalar::ToInt(_) => conversion_opcode(op, input, output)?,
            _ if is_float => float_opcode(op, input)?,
            Scalar::ShiftLeft | Scalar::ShiftRight => return self.shift(op, input, args),
            Scalar::Div | Scalar::Rem => return self.divide(op, input, args),
            _ if input.is_int() => int_opcode(op, input)?,
            _ => return None,
        };
        Some(self.instruction(opcode, input, output, args).marked(makes_nan(op, output)))
    }

    fn instruction(&mut self, opcode: Opcode, input: Elem, output: Elem, args: &[Value]) -> Value {
        args.iter().for_each(|arg| self.push(arg, input));
        opcode(&mut self.ins());
        self.pop(output)
    }

    fn resize_int(&mut self, input: Elem, output: Elem, value: &Value) -> Value {
        let extends_sign = matches!(input, Elem::Int(_)) && output.bits() > input.bits();
        self.push(value, Elem::I64);
        match input.bits() {
            _ if !extends_sign => {}
            8 => _ = self.ins().i64_extend8_s(),
            16 => _ = self.ins().i64_extend16_s(),
            32 => _ = self.ins().i64_extend32_s(),
            bits => {
                let unused = i64::from(64 - bits);
                self.ins().i64_const(unused).i64_shl().i64_const(unused).i64_shr_s();
            }
        }
        if !matches!(output.bits(), 32 | 64) {
            self.ins().i64_const(output.wrap(-1) as i64).i64_and();
        }
        if output.bits() <= 32 {
            self.ins().i32_wrap_i64();
        }
        self.pop(output)
    }

    /// wasm takes the amount modulo the width, whereas a long shift must move every bit out.
    fn shift(&mut self, op: Scalar, elem: Elem, args: &[Value]) -> Option<Value> {
        let column = int_column(elem)?;
        let (unsigned, last) = (elem.unsigned(), i64::from(elem.bits()) - 1);
        let row = match op {
            Scalar::ShiftLeft => opcodes![i32_shl, i32_shl, i64_shl, i64_shl],
            _ => opcodes![i32_shr_u, i32_shr_s, i64_shr_u, i64_shr_s],
        };
        if op == Scalar::ShiftRight && elem != unsigned {
            let amount = self.with_int(Scalar::Min(NanRule::Propagate), unsigned, &args[1], last);
            return Some(self.instruction(row[column], elem, elem, &[args[0].clone(), amount]));
        }
        let shifted = self.instruction(row[column], elem, elem, args);
        let is_short = self.compare_int(Compare::LE, unsigned, &args[1], last);
        Some(self.select(&is_short, elem, &shifted, &Value::Constant(0)))
    }

    /// wasm traps on a divisor of 0, and may on one of -1. So those two are replaced by 1.
    fn divide(&mut self, op: Scalar, elem: Elem, args: &[Value]) -> Option<Value> {
        let (column, a, b) = (int_column(elem)?, &args[0], &args[1]);
        let by_zero = self.compare_int(Compare::EQ, elem, b, 0);
        let negates = match elem {
            Elem::Int(_) => self.compare_int(Compare::EQ, elem, b, -1),
            _ => Value::Constant(0),
        };
        let is_special = self.binary(Scalar::Or, Elem::BOOL, &by_zero, &negates);
        let safe = [a.clone(), self.select(&is_special, elem, &Value::Constant(1), b)];
        if op == Scalar::Rem {
            let opcode = opcodes![i32_rem_u, i32_rem_s, i64_rem_u, i64_rem_s][column];
            let remainder = self.instruction(opcode, elem, elem, &safe);
            return Some(self.select(&by_zero, elem, a, &remainder));
        }
        let opcode = opcodes![i32_div_u, i32_div_s, i64_div_u, i64_div_s][column];
        let quotient = self.instruction(opcode, elem, elem, &safe);
        let negated = self.unary(Scalar::Neg, elem, a);
        let quotient = self.select(&negates, elem, &negated, &quotient);
        Some(self.select(&by_zero, elem, &Value::Constant(elem.wrap(-1)), &quotient))
    }
}
