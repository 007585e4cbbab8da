//! `quant`: casts between quantized values, the floats that they stand for, and their storage.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::Program;
use ulpwise_num::{Scalar, ToInt};
use ulpwise_op::quantized::{self, Formulas, quantization};
use ulpwise_op::steps::resize;
use ulpwise_op::{Constraint, Dialect, Family, OpDef, OpView, Semantics, ensure, family, op};

pub const DIALECT: Dialect = Dialect::new(&["quant"], &[ops]);

const FLOATS: Constraint =
    Constraint::new("scalar or tensor of floating-point", |ty| holds(ty, Type::is_float));
const QUANTIZED: Constraint =
    Constraint::new("scalar or tensor of quantized type", |ty| holds(ty, is_quantized));
const STORED: Constraint =
    Constraint::new("scalar or tensor of signless integer or quantized type", |ty| {
        holds(ty, Type::is_signless) || holds(ty, is_quantized)
    });

/// The dialect leaves the rounding to its lowering, and `--lower-quant-ops` truncates.
const FORMULAS: Formulas = Formulas {
    dequantize: |coding, program, [stored, scale, zero]| {
        let terms = [stored, zero].map(|integer| resize(program, integer, coding.real));
        let offset = program.apply(Scalar::Sub, &terms);
        program.apply(Scalar::Mul, &[offset, scale])
    },
    quantize: |coding, program, args| coding.quantize(program, args, ToInt::Truncate),
};

fn ops() -> Family {
    family![
        /// Quantizes floats: divides by the scale, adds the zero point and rounds toward zero.
        cast("quant.qcast", FLOATS, QUANTIZED).rule(|op| convert(op, op.operand_type(0), op.result_type(0))),
        /// Dequantizes: subtracts the zero point and multiplies by the scale.
        cast("quant.dcast", QUANTIZED, FLOATS).rule(|op| convert(op, op.result_type(0), op.operand_type(0))),
        /// Reads quantized values as the integers that store them, or the reverse.
        cast("quant.scast", STORED, STORED).rule(relabel),
    ]
}

fn holds(ty: &Type, test: fn(&Type) -> bool) -> bool {
    (ty.is_tensor() || ty.shaped().is_none()) && test(ty.element())
}

fn is_quantized(ty: &Type) -> bool {
    ty.quantized_storage().is_some()
}

fn cast(name: &'static str, from: Constraint, to: Constraint) -> OpDef {
    op(name)
        .operand("input", from)
        .result("result", to)
        .format("$input attr-dict `:` type($input) `to` type($result)")
}

/// Requires the operand and the result to have one shape, with a scale for each channel.
fn check_shapes(op: &OpView, quantized: &Type) -> Result<()> {
    let (input, result) = (op.ty(op.operand(0)), op.result_type(0));
    ensure!(
        op,
        input.is_tensor() == result.is_tensor() && input.dims() == result.dims(),
        "changes only the element type, so it cannot go from '{input}' to '{result}'"
    );
    let Some(parameters) = quantization(quantized) else { return Ok(()) };
    let Some(axis) = parameters.axis else { return Ok(()) };
    ensure!(
        op,
        quantized.is_tensor() && quantized.rank().is_none_or(|rank| axis < rank),
        "quantizes along axis {axis}, which '{quantized}' does not have"
    );
    let (scales, size) = (parameters.parameters.len() as u64, quantized.dim(axis));
    ensure!(op, size.agrees(scales), "has {scales} scales for axis {axis}, whose size is {size}");
    Ok(())
}

fn convert(op: &OpView, floats: &Type, quantized: &Type) -> Result<Semantics> {
    check_shapes(op, quantized)?;
    let Some(parameters) = quantization(quantized) else {
        return Err(op.unsupported(format!(
            "needs one scale, or one for each index along an axis, but got '{}'",
            quantized.element()
        )));
    };
    ensure!(
        op,
        parameters.expressed == *floats.element(),
        "needs floats of the expressed type '{}', but got '{}'",
        parameters.expressed,
        floats.element()
    );
    let mut identity = Program::default();
    let value = identity.input(0, op.elem(floats)?);
    quantized::wrap(op, Semantics::map(identity.returning(&[value])), FORMULAS)
}

fn relabel(op: &OpView) -> Result<Semantics> {
    let (input, result) = (op.operand_type(0), op.result_type(0));
    let (quantized, integers) = if is_quantized(input) { (input, result) } else { (result, input) };
    let width = quantized.quantized_storage().map(|storage| storage.bits());
    ensure!(
        op,
        width.is_some() && width == integers.element().bit_width(),
        "needs a quantized type and an integer as wide as its storage, but goes from '{}' to '{}'",
        input.element(),
        result.element()
    );
    check_shapes(op, quantized)?;
    op.elementwise(Scalar::Bitcast)
}
