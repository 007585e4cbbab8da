//! Elementwise arithmetic and logic on two operands.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Program, Reg};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::steps::{resize, with_int};
use ulpwise_op::{Constraint, Edit, Family, OpDef, OpView, Semantics, ensure, family};
use ulpwise_syntax::{AttrKind, Upgrade};

use super::elementwise::{broadcast, is_splat_of, map, outside, pair, same_operands, splat};
use super::eras::{align_ranks, push_scalar};
use super::rules::Domain::{self, Bools, Integers, Numbers};
use super::rules::{nan_rule, same_element};
use super::types::{BOOL_TENSOR, I32_OR_I64_TENSOR, SCALAR_I8, TENSOR, storage};
use super::with_nan_mode;

pub fn ops() -> Family {
    let plain = |name, operands, domain, scalar| {
        binary(name, operands, domain, move |_, program, args| program.apply(scalar, &args))
    };
    let extreme = |name, scalar: fn(_) -> Scalar| {
        with_nan_mode(binary(name, TENSOR, Numbers, move |op, program, args| {
            program.apply(scalar(nan_rule(op)), &args)
        }))
    };
    family![
        /// Adds. A float sum rounds once, to the result's type.
        binary("tosa.add", TENSOR, Numbers, |_, program, args| add(program, args)),
        /// Subtracts the second operand from the first.
        binary("tosa.sub", TENSOR, Numbers, subtract),
        /// Multiplies. A float product rounds once, to the result's type.
        pair("tosa.mul", TENSOR, TENSOR)
            .operand("shift", SCALAR_I8)
            .upgrade(upgrade_mul)
            .rule(mul)
            .simplify("mul-by-shifted-one", by_shifted_one)
            .simplify("integer-mul-by-zero", |op| (0..2).find_map(|side| absorbing_zero(op, side))),
        /// Signed integer division, rounding toward zero.
        binary("tosa.intdiv", I32_OR_I64_TENSOR, Integers, divide)
            .formerly("tosa.int_div")
            .formerly("tosa.div")
            .simplify("intdiv-of-zero", |op| {
                if op.constant(1).is_none() { absorbing_zero(op, 0) } else { None }
            }),
        /// The first operand to the power of the second.
        pair("tosa.pow", TENSOR, TENSOR).rule(super::pow::rule),
        /// The greater of two values. By default a NaN wins.
        extreme("tosa.maximum", Scalar::Max),
        /// The lesser of two values. By default a NaN wins.
        extreme("tosa.minimum", Scalar::Min),
        /// Bitwise and of integers.
        plain("tosa.bitwise_and", TENSOR, Integers, Scalar::And),
        /// Bitwise or of integers.
        plain("tosa.bitwise_or", TENSOR, Integers, Scalar::Or),
        /// Bitwise exclusive or of integers.
        plain("tosa.bitwise_xor", TENSOR, Integers, Scalar::Xor),
        /// True where both operands are true.
        plain("tosa.logical_and", BOOL_TENSOR, Bools, Scalar::And),
        /// True where either operand is true.
        plain("tosa.logical_or", BOOL_TENSOR, Bools, Scalar::Or),
        /// True where exactly one operand is true.
        plain("tosa.logical_xor", BOOL_TENSOR, Bools, Scalar::Xor),
        /// Shifts the bits left.
        binary("tosa.logical_left_shift", TENSOR, Integers, |_, program, args| {
            shift(program, Scalar::ShiftLeft, Elem::unsigned, args)
        }),
        /// Shifts the bits right, filling with zeros.
        binary("tosa.logical_right_shift", TENSOR, Integers, |_, program, args| {
            shift(program, Scalar::ShiftRight, Elem::unsigned, args)
        }),
        /// Shifts the bits right, copying the sign.
        binary("tosa.arithmetic_right_shift", TENSOR, Integers, arithmetic_shift)
            .attr("round", AttrKind::Bool),
    ]
}

/// An op whose operands and result have the same elements.
fn binary(
    name: &'static str,
    constraint: Constraint,
    domain: Domain,
    build: impl Fn(&OpView, &mut Program, [Reg; 2]) -> Reg + Send + Sync + 'static,
) -> OpDef {
    pair(name, constraint, constraint).rule(move |op| {
        same_operands(op)?;
        same_element(op, op.operand_type(0), op.result_type(0))?;
        map(op, broadcast(op, 2)?, domain, |program, args| Ok(build(op, program, args)))
    })
}

/// Applies `scalar`. On integers, it first adds a check that faults if `overflows` is true.
fn checked(
    program: &mut Program,
    (scalar, overflows): (Scalar, Scalar),
    message: &'static str,
    args: [Reg; 2],
) -> Reg {
    if program.elem(args[0]).is_int() {
        let overflows = program.apply(overflows, &args);
        program.fault_if(overflows, message, &args);
    }
    program.apply(scalar, &args)
}

fn add(program: &mut Program, args: [Reg; 2]) -> Reg {
    checked(program, (Scalar::Add, Scalar::AddOverflows), "overflows in {0} + {1}", args)
}

fn subtract(_: &OpView, program: &mut Program, args: [Reg; 2]) -> Reg {
    checked(program, (Scalar::Sub, Scalar::SubOverflows), "overflows in {0} - {1}", args)
}

fn divide(_: &OpView, program: &mut Program, args @ [a, b]: [Reg; 2]) -> Reg {
    let least = program.elem(a).int_range().0 as i64;
    let [by_zero, of_least, by_minus_one] = [(b, 0), (a, least), (b, -1)]
        .map(|(value, int)| with_int(program, Scalar::Compare(Compare::EQ), value, int));
    program.fault_if(by_zero, "divides {0} by zero", &[a]);
    let overflows = program.apply(Scalar::And, &[of_least, by_minus_one]);
    program.fault_if(overflows, "overflows in {0} / {1}", &args);
    program.apply(Scalar::Div, &args)
}

/// Shifts the value, read as signed or unsigned by `reading`. An amount outside its width is a
/// fault.
fn shift(
    program: &mut Program,
    scalar: Scalar,
    reading: fn(Elem) -> Elem,
    args @ [value, amount]: [Reg; 2],
) -> Reg {
    let elem = program.elem(value);
    let last = elem.bits() - 1;
    let too_far = outside(program, amount, (0, last.into()));
    let last = program.int(elem, last.into());
    program.fault_if(too_far, "requires a shift of 0 to {1}, but got {0}", &[amount, last]);
    let args = args.map(|arg| program.reinterpret(arg, reading(elem)));
    program.apply(scalar, &args)
}

fn arithmetic_shift(op: &OpView, program: &mut Program, args: [Reg; 2]) -> Reg {
    let shifted = shift(program, Scalar::ShiftRight, Elem::signed, args);
    if !op.flag("round") {
        return shifted;
    }
    // Doubling first puts the last bit that is shifted out at the bottom, or 0 if there is none.
    let [value, amount] = args.map(|arg| program.reinterpret(arg, program.elem(shifted)));
    let doubled = program.apply(Scalar::Add, &[value, value]);
    let halves = program.apply(Scalar::ShiftRight, &[doubled, amount]);
    let half = with_int(program, Scalar::And, halves, 1);
    program.apply(Scalar::Add, &[shifted, half])
}

fn upgrade_mul(up: &mut Upgrade) -> Result<()> {
    let shift = up.op.attrs.get("shift").map_or(Some(0), |shift| shift.as_int());
    if let Some(shift) = shift.filter(|&shift| i8::try_from(shift).is_ok())
        && up.op.operands.len() == 2
    {
        up.op.attrs.remove("shift");
        push_scalar(up, &Type::int(8), shift);
    }
    align_ranks(up, 2);
    Ok(())
}

fn mul(op: &OpView) -> Result<Semantics> {
    same_operands(op)?;
    let (input, result) = (op.operand_type(0), op.result_type(0));
    match [input, result].map(|ty| Some(storage(ty)).filter(Type::is_int)?.bit_width()) {
        [Some(narrow), Some(wide)] => ensure!(
            op,
            narrow <= wide,
            "cannot give a product of '{}' as the narrower '{}'",
            input.element(),
            result.element()
        ),
        _ => same_element(op, input, result)?,
    }
    let ty = broadcast(op, 2)?;
    let Some(&[shift]) = op.int_values(2).as_deref() else {
        return Ok(Semantics::pending().typed(ty));
    };
    map(op, ty, Numbers, |program, args: [Reg; 2]| {
        let (from, to) = (program.elem(args[0]), op.result_elem(0)?);
        if shift == 0 {
            let args = args.map(|arg| resize(program, arg, to));
            return Ok(program.apply(Scalar::Mul, &args));
        }
        ensure!(op, from == Elem::I32, "requires a shift of 0 for '{from}', but got {shift}");
        ensure!(op, (0..64).contains(&shift), "requires a shift of 0 to 63, but got {shift}");
        let rounded = if shift < 63 {
            let shift = program.int(Elem::I32, shift);
            program.apply_to(Scalar::Scale { twice: false }, &[args[0], args[1], shift], Elem::I64)
        } else {
            // With a shift of 63, only `i32::MIN * i32::MIN` = 2^62 rounds to 1, and all else to 0.
            // Adding the rounding term 2^62 to that product would overflow i64.
            let wide = args.map(|arg| resize(program, arg, Elem::I64));
            let product = program.apply(Scalar::Mul, &wide);
            let is_half = with_int(program, Scalar::Compare(Compare::EQ), product, 1 << 62);
            resize(program, is_half, Elem::I64)
        };
        let overflows = outside(program, rounded, Elem::I32.int_range());
        program.fault_if(overflows, "overflows i32, despite the shift, in {0} * {1}", &args);
        Ok(resize(program, rounded, to))
    })
}

/// Removes a multiplication by `1 << shift`, which the op's own shift undoes.
fn by_shifted_one(op: &OpView) -> Option<Edit> {
    let (_, shift) = splat(op, 2).filter(|(_, shift)| (1..31).contains(shift))?;
    let side = (0..2).find(|&side| is_splat_of(op, side, f64::from(1 << shift)))?;
    op.result_type(0).shape().map(|_| op.operand(1 - side).into())
}

/// A float times 0 stays: it is NaN for an infinity or a NaN, and -0 for a negative number.
fn absorbing_zero(op: &OpView, number: usize) -> Option<Edit> {
    if op.result_elem(0).ok()?.is_int() && is_splat_of(op, number, 0.0) {
        op.filled(0)
    } else {
        None
    }
}
