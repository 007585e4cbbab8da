//! The intrinsics on integers.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Program, Reg, Step};
use ulpwise_num::{Compare, Elem, NanRule, Scalar};
use ulpwise_op::scalar_ops::{Reading, read};
use ulpwise_op::steps::{resize, with_int};
use ulpwise_op::{Constraint, Family, OpDef, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::AttrKind;

use super::{CALL_FORMAT, INTS, intrinsic, packed};

pub fn ops() -> Family {
    use Scalar::*;
    let (signed, unsigned) = (Elem::signed as Reading, Elem::unsigned as Reading);
    let called = |name, arity| intrinsic(name, arity, INTS).format(CALL_FORMAT);
    let pair = |name, scalar, sign| called(name, 2).integer(scalar, sign);
    let saturating =
        |name, scalars, sign| called(name, 2).rule(move |op| saturate(op, scalars, sign));
    family![
        /// The greater of two signed integers.
        pair("llvm.intr.smax", Max(NanRule::Propagate), signed),
        /// The lesser of two signed integers.
        pair("llvm.intr.smin", Min(NanRule::Propagate), signed),
        /// The greater of two unsigned integers.
        pair("llvm.intr.umax", Max(NanRule::Propagate), unsigned),
        /// The lesser of two unsigned integers.
        pair("llvm.intr.umin", Min(NanRule::Propagate), unsigned),
        /// The magnitude of a signed integer.
        with_exception("llvm.intr.abs", Abs, "is_int_min_poison", |elem| elem.int_extremes()[0]),
        /// Counts the zero bits above the highest one.
        with_exception("llvm.intr.ctlz", LeadingZeros, "is_zero_poison", |_| 0),
        /// Counts the zero bits below the lowest one.
        with_exception("llvm.intr.cttz", TrailingZeros, "is_zero_poison", |_| 0),
        /// Counts the one bits.
        called("llvm.intr.ctpop", 1).applies(PopCount),
        /// Reverses the order of the bits.
        called("llvm.intr.bitreverse", 1).rule(|op| reverse(op, 1)),
        /// Reverses the order of the bytes.
        called("llvm.intr.bswap", 1).rule(|op| reverse(op, 8)),
        /// Joins two integers, shifts them left, and keeps the upper half.
        called("llvm.intr.fshl", 3).rule(|op| funnel_shift(op, true)),
        /// Joins two integers, shifts them right, and keeps the lower half.
        called("llvm.intr.fshr", 3).rule(|op| funnel_shift(op, false)),
        /// A signed sum, clamped to its type.
        saturating("llvm.intr.sadd.sat", [Add, AddOverflows], signed),
        /// An unsigned sum, clamped to its type.
        saturating("llvm.intr.uadd.sat", [Add, AddOverflows], unsigned),
        /// A signed difference, clamped to its type.
        saturating("llvm.intr.ssub.sat", [Sub, SubOverflows], signed),
        /// An unsigned difference, clamped to zero.
        saturating("llvm.intr.usub.sat", [Sub, SubOverflows], unsigned),
        /// A signed sum, and whether it overflowed.
        with_overflow("llvm.intr.sadd.with.overflow", [Add, AddOverflows], signed),
        /// An unsigned sum, and whether it carried.
        with_overflow("llvm.intr.uadd.with.overflow", [Add, AddOverflows], unsigned),
        /// A signed difference, and whether it overflowed.
        with_overflow("llvm.intr.ssub.with.overflow", [Sub, SubOverflows], signed),
        /// An unsigned difference, and whether it borrowed.
        with_overflow("llvm.intr.usub.with.overflow", [Sub, SubOverflows], unsigned),
        /// A signed product, and whether it overflowed.
        with_overflow("llvm.intr.smul.with.overflow", [Mul, MulOverflows], signed),
        /// An unsigned product, and whether it overflowed.
        with_overflow("llvm.intr.umul.with.overflow", [Mul, MulOverflows], unsigned),
        /// -1, 0 or 1, as one signed integer is less than, equal to or greater than another.
        three_way("llvm.intr.scmp", signed),
        /// -1, 0 or 1, as one unsigned integer is less than, equal to or greater than another.
        three_way("llvm.intr.ucmp", unsigned),
    ]
}

/// An op of one operand whose attribute `flag` makes it poison on one value.
fn with_exception(
    name: &'static str,
    scalar: Scalar,
    flag: &'static str,
    exception: fn(Elem) -> u128,
) -> OpDef {
    intrinsic(name, 1, INTS).attr(flag, AttrKind::Bool).rule(move |op| {
        op.map(|program, inputs| {
            let [x] = read(program, Elem::signed, inputs);
            let (result, elem) = (program.apply(scalar, &[x]), program.elem(x));
            if !op.flag(flag) {
                return Ok([result]);
            }
            let exception = program.push(Step::Constant(exception(elem)), &[], elem);
            let is_exception = program.apply(Scalar::Compare(Compare::EQ), &[x, exception]);
            Ok([program.poison_if(result, is_exception)])
        })
    })
}

fn two_operands(name: &'static str, result: Constraint) -> OpDef {
    op(name).operand("a", INTS).operand("b", INTS).same_type(&["a", "b"]).result("res", result)
}

fn with_overflow(name: &'static str, scalars: [Scalar; 2], sign: Reading) -> OpDef {
    two_operands(name, Constraint::ANY).rule(move |op| {
        let both = op.map(|program, inputs| {
            let args: [Reg; 2] = read(program, sign, inputs);
            Ok(scalars.map(|scalar| program.apply(scalar, &args)))
        });
        let ty = op.operand_type(0);
        packed(op, [ty.clone(), ty.with_element(Type::int(1))], both)
    })
}

fn three_way(name: &'static str, sign: Reading) -> OpDef {
    two_operands(name, INTS).format(CALL_FORMAT).rule(move |op| {
        ulpwise_op::casts::check_elementwise(op)?;
        let output = op.result_elem(0)?;
        op.map(|program, inputs| {
            let args: [Reg; 2] = read(program, sign, inputs);
            let tests = [Compare::GT, Compare::LT].map(|test| {
                let holds = program.apply(Scalar::Compare(test), &args);
                resize(program, holds, output)
            });
            Ok([program.apply(Scalar::Sub, &tests)])
        })
    })
}

fn saturate(op: &OpView, scalars: [Scalar; 2], sign: Reading) -> Result<Semantics> {
    op.map(|program, inputs| {
        let args: [Reg; 2] = read(program, sign, inputs);
        let (elem, [wrapped, overflows]) =
            (program.elem(args[0]), scalars.map(|scalar| program.apply(scalar, &args)));
        let mut bounds = elem.int_extremes().map(|it| program.push(Step::Constant(it), &[], elem));
        if scalars[0] == Scalar::Sub {
            bounds.reverse();
        }
        // The second operand's sign says which way the result went.
        let is_negative = with_int(program, Scalar::Compare(Compare::LT), args[1], 0);
        let bound = program.apply(Scalar::Select, &[is_negative, bounds[0], bounds[1]]);
        Ok([program.apply(Scalar::Select, &[overflows, bound, wrapped])])
    })
}

/// Reverses the order of the groups of `unit` bits.
fn reverse(op: &OpView, unit: i64) -> Result<Semantics> {
    let width = i64::from(op.result_elem(0)?.bits());
    ensure!(op, width % unit == 0, "needs whole bytes, but got {width} bits");
    op.map(|program: &mut Program, inputs| {
        let [x] = read(program, Elem::unsigned, inputs);
        let mut reversed = program.int(program.elem(x), 0);
        for low in (0..width).step_by(unit as usize) {
            let group = with_int(program, Scalar::ShiftRight, x, low);
            let group = with_int(program, Scalar::And, group, (1 << unit) - 1);
            let moved = with_int(program, Scalar::ShiftLeft, group, width - unit - low);
            reversed = program.apply(Scalar::Or, &[reversed, moved]);
        }
        Ok([reversed])
    })
}

fn funnel_shift(op: &OpView, is_left: bool) -> Result<Semantics> {
    op.map(|program, inputs| {
        let [high, low, amount] = read(program, Elem::unsigned, inputs);
        let width = program.int(program.elem(high), program.elem(high).bits().into());
        let amount = program.apply(Scalar::Rem, &[amount, width]);
        let rest = program.apply(Scalar::Sub, &[width, amount]);
        let (left, right) = if is_left { (amount, rest) } else { (rest, amount) };
        let high = program.apply(Scalar::ShiftLeft, &[high, left]);
        let low = program.apply(Scalar::ShiftRight, &[low, right]);
        Ok([program.apply(Scalar::Or, &[high, low])])
    })
}
