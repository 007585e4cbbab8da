//! What `arith`, `math`, `index`, `complex` and `llvm` have in common: templates for unary and binary op
//! definitions, and integer operations that are undefined in the same cases as LLVM's.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Program, Reg, Step};
use ulpwise_num::{Compare, Elem, Rounding, Scalar};
use ulpwise_syntax::{AttrKind, Enum};
use ulpwise_tensor::Tensor;

use super::steps::{resize, with_int};
use super::{Constraint, OpDef, OpView, Semantics, ensure, lanes, op};

/// Fast-math flags are parsed and printed, but never change a result.
pub const FASTMATH: Enum = Enum::Flags {
    name: "arith.fastmath",
    cases: &["none", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "fast"],
    separator: ",",
    all: Some("fast"),
};

pub const ROUNDING: AttrKind = AttrKind::Enum(&Enum::Int {
    bits: 32,
    cases: &["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"],
});

/// The mode that the op's attribute `roundingmode` names, in `arith`'s words or in LLVM's.
pub fn rounding(op: &OpView) -> Rounding {
    match op.word("roundingmode") {
        "downward" => Rounding::Down,
        "upward" => Rounding::Up,
        "toward_zero" | "towardzero" => Rounding::TowardZero,
        "to_nearest_away" | "tonearestaway" => Rounding::NearestAway,
        _ => Rounding::NearestEven,
    }
}

pub const INT_PREDICATES: &[&str] =
    &["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

/// Whether `ty` passes `test`, or is a vector or a tensor of elements that do.
pub fn like(ty: &Type, test: fn(&Type) -> bool) -> bool {
    !ty.is_memref() && test(ty.element())
}

pub const FLOAT_LIKE: Constraint =
    Constraint::new("floating-point-like", |ty| like(ty, Type::is_float));
pub const BOOL_LIKE: Constraint =
    Constraint::new("bool-like", |ty| like(ty, Constraint::BOOL.test));
pub const INT_LIKE: Constraint =
    Constraint::new("signless-integer-like", |ty| like(ty, Constraint::SIGNLESS_OR_INDEX.test));

/// The same shape, of booleans.
pub fn booleans(ty: &Type) -> Option<Type> {
    Some(ty.with_element(Type::int(1)))
}

/// An operand and a result of one type.
pub fn unary(name: &'static str, constraint: Constraint) -> OpDef {
    op(name)
        .operand("operand", constraint)
        .result("result", constraint)
        .same_type(&["operand", "result"])
        .format("$operand attr-dict `:` type($result)")
}

/// Two operands and a result, all of one type.
pub fn binary(name: &'static str, constraint: Constraint) -> OpDef {
    op(name)
        .operand("lhs", constraint)
        .operand("rhs", constraint)
        .result("result", constraint)
        .same_type(&["lhs", "rhs", "result"])
        .format("$lhs `,` $rhs attr-dict `:` type($result)")
}

impl OpDef {
    /// Adds fast-math flags, in the format of an op whose operands all have its result's type.
    pub fn fastmath(self) -> Self {
        self.default_case("fastmath", &FASTMATH, "none")
            .inert("fastmath")
            .format("operands (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")
    }

    /// The rule of an op that is one scalar operation.
    pub fn applies(self, scalar: Scalar) -> Self {
        self.rule(move |op| op.elementwise(scalar))
    }

    /// Adds a rounding mode, and the rule of a float operation that obeys it. It comes after
    /// [`Self::fastmath`].
    pub fn rounds(self, nearest: Scalar, directed: fn(Rounding) -> Scalar) -> Self {
        self.optional_attr("roundingmode", ROUNDING).new_attrs(&["roundingmode"])
            .format("operands ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")
            .rule(move |op| match rounding(op) {
                Rounding::NearestEven => op.elementwise(nearest),
                other => op.elementwise(directed(other)),
            })
    }

    /// Sets the rule to an integer operation. `sign` says whether it reads its operands as signed
    /// or as unsigned.
    pub fn integer(self, scalar: Scalar, sign: Reading) -> Self {
        self.rule(move |op| {
            if let Some(semantics) = lanes::absorbing(op, scalar) {
                return Ok(semantics);
            }
            op.map(|program, inputs| Ok([integer(op, program, scalar, sign, inputs)]))
        })
    }
}

/// `Elem::signed` or `Elem::unsigned`: how an op reads a signless integer.
pub type Reading = fn(Elem) -> Elem;

pub fn read<const N: usize>(program: &mut Program, sign: Reading, inputs: &[Reg]) -> [Reg; N] {
    std::array::from_fn(|at| program.reinterpret(inputs[at], sign(program.elem(inputs[at]))))
}

fn test(program: &mut Program, value: Reg, compare: Compare, constant: i64) -> Reg {
    with_int(program, Scalar::Compare(compare), value, constant)
}

/// Division by zero is a fault. A shift by the width or more, and a broken promise of `nsw`, `nuw`
/// or `exact`, give poison.
fn integer(
    op: &OpView,
    program: &mut Program,
    scalar: Scalar,
    sign: Reading,
    inputs: &[Reg],
) -> Reg {
    let [a, b] = read(program, sign, inputs);
    let elem = program.elem(a);
    let mut result = program.apply(scalar, &[a, b]);
    // If the divisor or the shift amount is a constant that is known to be safe, the run-time check
    // is left out.
    let known =
        op.constant(1).and_then(|value| value.splat_bits()).map(|bits| elem.signed().extend(bits));
    match scalar {
        Scalar::Div | Scalar::FloorDiv | Scalar::CeilDiv | Scalar::Rem
            if known.is_none_or(|divisor| matches!(divisor, -1 | 0)) =>
        {
            let may_be_masked = lanes::may_be_masked(op);
            let mut forbid = |program: &mut Program, condition, message| match may_be_masked {
                true => result = program.poison_if(result, condition),
                false => program.fault_if(condition, message, &[a]),
            };
            let is_zero = test(program, b, Compare::EQ, 0);
            forbid(program, is_zero, "divides {0} by zero");
            if elem != elem.unsigned() {
                let by_minus_one = test(program, b, Compare::EQ, -1);
                let least = program.push(Step::Constant(elem.int_extremes()[0]), &[], elem);
                let is_least = program.apply(Scalar::Compare(Compare::EQ), &[a, least]);
                let overflows =
                    program.apply(Scalar::Select, &[by_minus_one, is_least, by_minus_one]);
                // As in LLVM's `srem`, the remainder is undefined where the quotient is.
                forbid(program, overflows, "divides {0} by -1, which overflows");
            }
        }
        Scalar::ShiftLeft | Scalar::ShiftRight
            if known.is_none_or(|amount| !(0..elem.bits().into()).contains(&amount)) =>
        {
            let amount = program.reinterpret(b, elem.unsigned());
            let too_far = test(program, amount, Compare::GT, i64::from(elem.bits()) - 1);
            result = program.poison_if(result, too_far);
        }
        _ => {}
    }
    let promises = [("nsw", Elem::signed as Reading), ("nuw", Elem::unsigned)];
    for (_, sign) in promises.into_iter().filter(|(flag, _)| op.has_flag("overflowFlags", flag)) {
        let [a, b, result_as_read] = read(program, sign, &[a, b, result]);
        let overflows = match scalar {
            Scalar::Add => program.apply(Scalar::AddOverflows, &[a, b]),
            Scalar::Sub => program.apply(Scalar::SubOverflows, &[a, b]),
            Scalar::Mul => program.apply(Scalar::MulOverflows, &[a, b]),
            _ => is_lossy(program, Scalar::ShiftRight, [result_as_read, b], a),
        };
        result = program.poison_if(result, overflows);
    }
    if op.flag("isExact") {
        let inverse = if scalar == Scalar::Div { Scalar::Mul } else { Scalar::ShiftLeft };
        let is_inexact = is_lossy(program, inverse, [result, b], a);
        result = program.poison_if(result, is_inexact);
    }
    result
}

fn is_lossy(program: &mut Program, inverse: Scalar, args: [Reg; 2], original: Reg) -> Reg {
    let restored = program.apply(inverse, &args);
    program.apply(Scalar::Compare(Compare::NE), &[restored, original])
}

/// The comparison that one of [`INT_PREDICATES`] names, of the op's two operands.
pub fn compare_integers(op: &OpView, predicate: &str) -> Result<Semantics> {
    let sign: Reading = if predicate.starts_with('u') { Elem::unsigned } else { Elem::signed };
    let compare = Compare::named(&predicate[predicate.len().saturating_sub(2)..]);
    op.map(|program, inputs| {
        let args: [Reg; 2] = read(program, sign, inputs);
        Ok([program.apply(Scalar::Compare(compare), &args)])
    })
}

/// The semantics of an op that only converts its integer operand.
pub fn from_integer(op: &OpView, sign: Reading) -> Result<Semantics> {
    op.map(|program, inputs| Ok([convert(op, program, sign, inputs)?]))
}

/// The rule of a cast to or from `index`.
pub fn index_cast(op: &OpView, sign: Reading) -> Result<Semantics> {
    let (from, to) = (op.operand_type(0).element(), op.result_type(0).element());
    ensure!(
        op,
        from.is_index() != to.is_index(),
        "needs index on exactly one side, but goes from '{from}' to '{to}'"
    );
    from_integer(op, sign)
}

/// Converts the op's operand, read as signed or unsigned by `sign`, to the result's element type.
pub fn convert(op: &OpView, program: &mut Program, sign: Reading, inputs: &[Reg]) -> Result<Reg> {
    let [value] = read(program, sign, inputs);
    let result =
        program.apply_to(Scalar::Convert(Rounding::NearestEven), &[value], op.result_elem(0)?);
    if !op.flag("nonNeg") {
        return Ok(result);
    }
    let [signed] = read(program, Elem::signed, inputs);
    let is_negative = test(program, signed, Compare::LT, 0);
    Ok(program.poison_if(result, is_negative))
}

/// The comparison of floats that a predicate such as `oeq` or `ult` names.
pub fn float_predicate(word: &str) -> Compare {
    match word {
        "false" => Compare::NEVER,
        "true" => Compare::NEVER.negated(),
        "uno" => Compare::UNORDERED,
        "ord" => Compare::UNORDERED.negated(),
        _ => Compare { unordered: word.starts_with('u'), ..Compare::named(&word[1..]) },
    }
}

/// The rule of a `select`, whose condition is an `i1` or has the shape of its result.
pub fn select(op: &OpView) -> Result<Semantics> {
    let (condition, ty) = (op.ty(op.operand(0)), op.result_type(0));
    let is_whole = condition.shaped().is_none();
    ensure!(
        op,
        is_whole || Some(condition) == booleans(ty).as_ref(),
        "needs a condition of type i1 or of the shape of '{ty}', but got '{condition}'"
    );
    if is_whole && (ty.is_memref() || ty.shape().is_none() || ty.elem().is_none()) {
        return Ok(Semantics::effect(|_, mut values| {
            Ok(vec![values.swap_remove(if values[0].int()? != 0 { 1 } else { 2 })])
        }));
    }
    op.elementwise(Scalar::Select)
}

/// The first operand, a float, to the power of the second, a signed integer.
pub fn float_to_integer_power(op: &OpView) -> Result<Semantics> {
    let output = op.result_elem(0)?;
    let is_small = |value: Tensor| value.splat_bits().is_some_and(|bits| bits >> 53 == 0);
    let fits_f64 = op.operand_elem(1)?.bits() <= 53 || op.constant(1).is_some_and(is_small);
    op.map(|program, inputs| {
        let [base, exponent] = read(program, Elem::signed, inputs);
        let base = resize(program, base, Elem::F64);
        let power = if fits_f64 {
            let exponent = resize(program, exponent, Elem::F64);
            program.apply(Scalar::Pow, &[base, exponent])
        } else {
            long_power(program, base, exponent)
        };
        Ok([resize(program, power, output)])
    })
}

/// Raises an f64 to an integer power that may not be exact in f64. The exponent is split into its
/// leading 53 bits and the rest, and the two powers are multiplied. The rest is 0 for a small
/// exponent. For a large one it carries the parity, which decides the sign.
fn long_power(program: &mut Program, base: Reg, exponent: Reg) -> Reg {
    let leading = program.apply_to(Scalar::Convert(Rounding::TowardZero), &[exponent], Elem::F64);
    let covered = resize(program, leading, program.elem(exponent));
    let rest = program.apply(Scalar::Sub, &[exponent, covered]);
    // The rest reaches 2^11 only for an exponent wider than 64 bits. The magnitude is then 0, 1 or
    // infinity, so only the parity matters.
    let rest = with_int(program, Scalar::Rem, rest, 1 << 11);
    let rest = resize(program, rest, Elem::F64);
    let factors = [leading, rest].map(|part| program.apply(Scalar::Pow, &[base, part]));
    program.apply(Scalar::Mul, &factors)
}
