//! `tosa.rescale` and `tosa.apply_scale`, which multiply integers by `multiplier / 2^shift`.
//!
//! INEXACT_ROUND is evaluated as SINGLE_ROUND, whose result is within the error that it allows.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Type};
use ulpwise_kernel::{Program, Reg};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::steps::{resize, with_int};
use ulpwise_op::{Constraint, Family, OpView, Semantics, ensure, family, shape};
use ulpwise_syntax::{AttrKind, Upgrade};
use ulpwise_tensor::Tensor;

use super::elementwise::outside;
use super::eras::{constant, push_zero_point, take_ints, take_zero_points};
use super::rules::{output, when_run};
use super::types::{MULTIPLIERS, SHIFTS, TENSOR, ZERO_POINT, conformant, is_integer, storage};
use super::{ROUNDING_MODE, tosa};

const INT_LIKE: Constraint = Constraint::new("signless-integer-like", |ty| is_like(ty, is_integer));
const I8_LIKE: Constraint =
    Constraint::new("signless-integer-8-bit-like", |ty| is_like(ty, |ty| ty.is_i(8)));

/// The shifts that TOSA allows.
const SHIFT_RANGE: (i128, i128) = (2, 62);

pub fn ops() -> Family {
    family![
        /// Requantizes integers: scales them in fixed point between two zero points, and saturates.
        tosa("tosa.rescale")
            .operand("input", TENSOR)
            .operand("multiplier", MULTIPLIERS)
            .operand("shift", SHIFTS)
            .operand("input_zp", ZERO_POINT)
            .operand("output_zp", ZERO_POINT)
            .attr("scale32", AttrKind::Bool)
            .attr("rounding_mode", AttrKind::Enum(&ROUNDING_MODE))
            .attr("per_channel", AttrKind::Bool)
            .attr("input_unsigned", AttrKind::Bool)
            .attr("output_unsigned", AttrKind::Bool)
            .result("output", TENSOR)
            .upgrade(upgrade_rescale)
            .rule(rescale),
        /// Scales integers by a fixed-point multiplier and a shift.
        tosa("tosa.apply_scale")
            .operand("value", INT_LIKE)
            .operand("multiplier", INT_LIKE)
            .operand("shift", I8_LIKE)
            .attr("rounding_mode", AttrKind::Enum(&ROUNDING_MODE))
            .result("output", INT_LIKE)
            .upgrade(|up| {
                upgrade_rounding(up);
                Ok(())
            })
            .rule(apply_scale),
    ]
}

fn is_like(ty: &Type, element: fn(&Type) -> bool) -> bool {
    conformant(ty, |_| true, element) || element(if ty.is_vector() { ty.element() } else { ty })
}

fn upgrade_rounding(up: &mut Upgrade) {
    let Some(double) = up.op.attrs.remove("double_round") else { return };
    let mode = if double.as_int() == Some(0) { "SINGLE_ROUND" } else { "DOUBLE_ROUND" };
    up.op.attrs.set("rounding_mode", Attr::string(mode));
}

/// In old releases the multipliers, shifts and zero points were attributes, and an unsigned element
/// type could take the place of `input_unsigned` or `output_unsigned`.
fn upgrade_rescale(up: &mut Upgrade) -> Result<()> {
    upgrade_rounding(up);
    let is_set = |up: &Upgrade, name| up.op.attrs.get(name).and_then(Attr::as_int) == Some(1);
    if up.op.operands.len() == 1 {
        let multiplier = if is_set(up, "scale32") { Elem::I32 } else { Elem::I16 };
        for (name, elem) in [("multiplier", multiplier), ("shift", Elem::I8)] {
            let Some(values) = take_ints(up, name) else { return Ok(()) };
            // A value that does not fit becomes -1, which is invalid too. Wrapping could have made
            // it valid.
            let values =
                Vec::from_iter(
                    values.iter().map(|&value| {
                        if elem.to_i64(elem.wrap(value)) == value { value } else { -1 }
                    }),
                );
            let operand = constant(up, Tensor::from_ints(elem, &values));
            up.op.operands.push(operand);
        }
    }
    let (Some(input), [result], 3) = (up.operand_type(0), &up.results[..], up.op.operands.len())
    else {
        return Ok(());
    };
    let sides = [(input, "input_unsigned"), (result.clone(), "output_unsigned")];
    for ((data, flag), value) in
        sides.into_iter().zip(take_zero_points(up, ["input_zp", "output_zp"]))
    {
        let unsigned = is_set(up, flag) || matches!(data.elem(), Some(Elem::UInt(_)));
        up.op.attrs.set(flag, Attr::bool(unsigned));
        push_zero_point(up, &data, value, unsigned)?;
    }
    Ok(())
}

/// How an integer is scaled, and which of TOSA's requirements could fail in doing so.
#[derive(Clone, Copy)]
struct Scaling {
    /// The multiplier has 32 bits, which leaves less room for the value.
    wide: bool,
    double_round: bool,
    check_factors: bool,
    check_range: bool,
}

impl Scaling {
    fn new(op: &OpView, wide: bool) -> Self {
        let double_round = op.word("rounding_mode") == "DOUBLE_ROUND";
        Self { wide, double_round, check_factors: true, check_range: true }
    }

    /// `value * multiplier / 2^shift` with halves rounded up, which fits i32. The value is an i32
    /// or an i64. The result is an i64, unless the value is an i32 and the multiplier is wide.
    fn apply(self, program: &mut Program, args: [Reg; 3]) -> Reg {
        let less = Scalar::Compare(Compare::LT);
        if let (true, [_, multiplier, shift]) = (self.check_factors, args) {
            let negative = with_int(program, less, multiplier, 0);
            let message = "requires a multiplier that is not negative, but got {0}";
            program.fault_if(negative, message, &[multiplier]);
            let wild = outside(program, shift, SHIFT_RANGE);
            program.fault_if(wild, "requires a shift of 2 to 62, but got {0}", &[shift]);
        }
        let working = program.elem(args[0]);
        let [value, multiplier, shift] = args.map(|arg| resize(program, arg, working));
        let below = with_int(program, Scalar::Sub, shift, 1);
        if self.wide && self.check_range {
            let top = program.apply(Scalar::ShiftRight, &[value, below]);
            let too_large = outside(program, top, (-1, 0));
            let message = "requires a value that fits as many bits as the shift, {1}, but got {0}";
            program.fault_if(too_large, message, &[value, shift]);
        }
        let scaled = if working == Elem::I32 {
            let scale = Scalar::Scale { twice: self.double_round };
            let output = if self.wide { Elem::I32 } else { Elem::I64 };
            program.apply_to(scale, &[value, multiplier, shift], output)
        } else {
            self.of_long(program, [value, multiplier, shift], below)
        };
        if !self.wide && self.check_range {
            require_i32(program, value, scaled);
        }
        scaled
    }

    /// What [`Scalar::Scale`] does, on i64. `below` is one less than the shift.
    fn of_long(self, program: &mut Program, args: [Reg; 3], below: Reg) -> Reg {
        let ([value, multiplier, shift], less) = (args, Scalar::Compare(Compare::LT));
        let one = program.int(Elem::I64, 1);
        let mut half = program.apply(Scalar::ShiftLeft, &[one, below]);
        if self.double_round {
            let negative = with_int(program, less, value, 0);
            let [down, up, none] = [-1 << 30, 1 << 30, 0].map(|int| program.int(Elem::I64, int));
            let away = program.apply(Scalar::Select, &[negative, down, up]);
            let short = with_int(program, less, shift, 32);
            let extra = program.apply(Scalar::Select, &[short, none, away]);
            half = program.apply(Scalar::Add, &[half, extra]);
        }
        let product = program.apply(Scalar::Mul, &[value, multiplier]);
        let sum = program.apply(Scalar::Add, &[product, half]);
        program.apply(Scalar::ShiftRight, &[sum, shift])
    }
}

/// Scales by a 32-bit multiplier and a shift that are known to be in range, as is an i32 value.
pub fn scale_32(program: &mut Program, args: [Reg; 3]) -> Reg {
    let check_range = program.elem(args[0]) == Elem::I64;
    Scaling { wide: true, double_round: false, check_factors: false, check_range }
        .apply(program, args)
}

fn require_i32(program: &mut Program, value: Reg, scaled: Reg) {
    let overflows = outside(program, scaled, Elem::I32.int_range());
    program.fault_if(overflows, "overflows i32 in scaling {0} to {1}", &[value, scaled]);
}

/// LLVM also lowers a `rescale` with 16-bit multipliers to this op, after extending them to 32
/// bits. So the op checks only what both forms of `rescale` require: that the result fits i32.
fn apply_scale(op: &OpView) -> Result<Semantics> {
    let declared = op.result_type(0);
    let shaped = op.operand_types().filter(|ty| ty.shaped().is_some());
    ensure!(
        op,
        shaped.clone().all(|ty| ty.is_vector() == declared.is_vector())
            && shaped.clone().next().is_some() == declared.shaped().is_some(),
        "needs its operands, scalars aside, to be of the same kind as its result '{declared}'"
    );
    when_run(op, [shape::common(op, [declared].into_iter().chain(shaped))?], || {
        // The op is LLVM's and not the specification's. `tosa.mul` with a shift is lowered to it, so
        // its multiplier may be negative and its shift may be 1.
        let scaling = Scaling { check_factors: false, ..Scaling::new(op, false) };
        let result = op.result_elem(0)?;
        op.map(|program, args| {
            let wild = outside(program, args[2], (1, SHIFT_RANGE.1));
            program.fault_if(wild, "requires a shift of 1 to 62, but got {0}", &[args[2]]);
            let is_short = args[..2].iter().all(|&arg| Elem::I32.holds(program.elem(arg)));
            let working = if is_short { Elem::I32 } else { Elem::I64 };
            let [value, multiplier] = [0, 1].map(|at| resize(program, args[at], working));
            if !is_short {
                let overflows = program.apply(Scalar::MulOverflows, &[value, multiplier]);
                program.fault_if(overflows, "overflows i64 in {0} * {1}", &[value, multiplier]);
            }
            let scaled = scaling.apply(program, [value, multiplier, args[2]]);
            Ok([resize(program, scaled, result)])
        })
    })
}

fn rescale(op: &OpView) -> Result<Semantics> {
    let input = op.operand_type(0);
    for (side, data, number) in [("input", input, 3), ("output", op.result_type(0), 4)] {
        let (data, zero_point) = (storage(data), op.operand_type(number).element());
        ensure!(op, data.is_int(), "needs an {side} of integers, but got '{data}'");
        ensure!(
            op,
            zero_point.is_int() && zero_point.bit_width() == data.bit_width(),
            "needs '{side}_zp' to be an integer as wide as '{data}', but got '{zero_point}'"
        );
    }
    let (scale32, multiplier) = (op.flag("scale32"), op.operand_type(1).element());
    let bits = if scale32 { 32 } else { 16 };
    ensure!(
        op,
        multiplier.is_i(bits),
        "needs multipliers of i{bits} when scale32 is {scale32}, but got '{multiplier}'"
    );
    let channels = match input.dims().map(<[Dim]>::last) {
        _ if !op.flag("per_channel") => Dim::ONE,
        Some(last) => *last.ok_or_else(|| op.error("is per_channel, but its input has rank 0"))?,
        None => Dim::DYNAMIC,
    };
    for (name, ty) in [("multiplier", op.operand_type(1)), ("shift", op.operand_type(2))] {
        ensure!(op, ty.dim(0).agrees(channels), "needs {channels} {name}(s), but got '{ty}'");
    }
    when_run(op, [output(op, 0, input.dims())?], || rescale_action(op))
}

/// How one side of a `rescale` reads its elements, and its zero point once that is known.
fn side(op: &OpView, side: &str, data: &Type, number: usize) -> Result<(Elem, Option<i64>)> {
    let (elem, unsigned) = (op.elem(data)?, op.flag(&format!("{side}_unsigned")));
    let elem = if unsigned { elem.unsigned() } else { elem.signed() };
    ensure!(op, !unsigned || elem.bits() <= 16, "cannot have an unsigned {side} of over 16 bits");
    let zero_point = op.int_values(number).and_then(|values| Some(elem.wrap(*values.first()?)));
    let zero_point = zero_point.map(|bits| elem.to_i64(bits));
    let allowed = match (elem, zero_point) {
        (Elem::Int(8) | Elem::UInt(8), _) | (_, None | Some(0)) | (Elem::UInt(16), Some(32768)) => {
            return Ok((elem, zero_point));
        }
        (Elem::UInt(16), _) => "0 or 32768",
        _ => "0",
    };
    let found = zero_point.unwrap_or_default();
    Err(op.error(format!("has {found} for '{side}_zp', but '{elem}' allows only {allowed}")))
}

fn rescale_action(op: &OpView) -> Result<Semantics> {
    let (from, input_zp) = side(op, "input", op.operand_type(0), 3)?;
    let (to, output_zp) = side(op, "output", op.result_type(0), 4)?;
    let mut scaling = Scaling::new(op, op.flag("scale32"));
    let widest = if scaling.wide { 32 } else { 48 };
    ensure!(
        op,
        from.bits() <= widest,
        "takes inputs of at most {widest} bits when scale32 is {}, but got '{from}'",
        scaling.wide
    );
    ensure!(op, to.bits() <= 32, "gives at most 32 bits, but its result has '{to}'");
    ensure!(op, scaling.wide || !scaling.double_round, "needs scale32 for DOUBLE_ROUND");
    for (one, other) in [(from, to), (to, from)] {
        ensure!(
            op,
            one == one.signed() || other == other.signed() && other.bits() <= 16,
            "pairs an unsigned type only with i8 or i16, but got '{from}' to '{to}'"
        );
    }
    let (Some(input_zp), Some(output_zp), Some(multipliers), Some(shifts)) =
        (input_zp, output_zp, op.value(1), op.value(2))
    else {
        return Ok(Semantics::pending());
    };
    let factors = [multipliers, shifts];
    let [(least_multiplier, _), (least_shift, greatest_shift)] = factors.each_ref().map(extremes);
    scaling.check_factors =
        least_multiplier < 0 || least_shift < SHIFT_RANGE.0 || greatest_shift > SHIFT_RANGE.1;
    let value_bits = from.bits() + u32::from(input_zp != 0 || from != from.signed());
    scaling.check_range = !scaling.wide || least_shift < value_bits.into();
    scaling.double_round &= greatest_shift > 31;

    let mut program = Program::default();
    let stored = program.input(0, from);
    let offset = |program: &mut Program, value, by| {
        if by == 0 { value } else { with_int(program, Scalar::Add, value, by) }
    };
    let wide = resize(&mut program, stored, if from.bits() <= 32 { Elem::I32 } else { Elem::I64 });
    let value = offset(&mut program, wide, -input_zp);
    let shared = factors.each_ref().map(Tensor::splat_bits);
    let [multiplier, shift] = [0, 1].map(|at| match shared[at] {
        Some(bits) => program.constant(factors[at].elem(), bits as u64),
        None => program.input(at + 1, factors[at].elem()),
    });
    let scaled = scaling.apply(&mut program, [value, multiplier, shift]);
    let shifted = offset(&mut program, scaled, output_zp);
    if !scaling.wide && output_zp != 0 {
        require_i32(&mut program, value, shifted);
    }
    let clamped = program.apply_to(Scalar::Saturate, &[shifted], to);
    let result = program.reinterpret(clamped, op.result_elem(0)?);
    let read = if shared.iter().all(Option::is_some) { 1 } else { 3 };
    Ok(Semantics::map(program.returning(&[result])).on(op.operands()[..read].iter().copied()))
}

/// The least and the greatest of a list of integers.
fn extremes(list: &Tensor) -> (i128, i128) {
    let distinct = if list.layout().is_splat() { 1 } else { usize::MAX };
    let values = list.ints().take(distinct).map(i128::from);
    values.fold((i128::MAX, i128::MIN), |(least, greatest), x| (least.min(x), greatest.max(x)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use ulpwise_kernel::Context;

    /// The scaled value in exact arithmetic, or `None` where a REQUIRE fails.
    fn exact(scaling: Scaling, [value, multiplier, shift]: [i128; 3]) -> Option<i64> {
        let unit = 1 << shift;
        let nudge = match scaling.double_round && shift > 31 {
            true if value < 0 => -(1 << 30),
            true => 1 << 30,
            false => 0,
        };
        let scaled = (value * multiplier + unit / 2 + nudge).div_euclid(unit);
        let fits = !scaling.wide || (-unit / 2..unit / 2).contains(&value);
        i32::try_from(scaled).ok().filter(|_| fits).map(i64::from)
    }

    #[test]
    fn scaling_is_exact_and_faults_where_it_must() {
        let mut rng = fastrand::Rng::with_seed(1);
        let forms = [(true, Elem::I32), (true, Elem::I64), (false, Elem::I32), (false, Elem::I64)];
        for ((wide, working), double_round) in
            forms.into_iter().flat_map(|f| [(f, true), (f, false)])
        {
            let scaling = Scaling { wide, double_round, check_factors: true, check_range: true };
            let elems = if wide || working == Elem::I32 {
                [Elem::I32, Elem::I32]
            } else {
                [Elem::Int(48), Elem::I16]
            };
            let elems = [elems[0], elems[1], Elem::I8];
            let run = |cases: &[[i64; 3]]| {
                let mut program = Program::default();
                let mut args = [0, 1, 2].map(|at| program.input(at, elems[at]));
                args[0] = resize(&mut program, args[0], working);
                let scaled = scaling.apply(&mut program, args);
                let inputs = [0, 1, 2].map(|at| {
                    Tensor::from_ints(elems[at], &Vec::from_iter(cases.iter().map(|case| case[at])))
                });
                let program = program.returning(&[scaled]);
                ulpwise_kernel::eager::map(
                    &mut Context::default(),
                    &program,
                    &inputs,
                    inputs[0].shape(),
                )
            };
            let cases = std::iter::repeat_with(|| {
                let value = rng.i64(..) >> rng.u32(64 - elems[0].bits()..64);
                [value, rng.i64(0..1 << (elems[1].bits() - 1)), rng.i64(2..=62)]
            });
            let expected = |case: &[i64; 3]| exact(scaling, case.map(i128::from));
            let (valid, faulty): (Vec<_>, Vec<_>) =
                cases.take(2000).partition(|case| expected(case).is_some());
            assert!(run(&valid).unwrap()[0].ints().eq(valid.iter().filter_map(expected)));
            assert!(!faulty.is_empty() && faulty.iter().all(|&case| run(&[case]).is_err()));
        }
    }
}
