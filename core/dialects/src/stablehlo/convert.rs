//! Changes of element type.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dims, Type, TypeKind};
use ulpwise_kernel::{Program, Reg, Step};
use ulpwise_num::{Compare, Elem, Rounding, Scalar};
use ulpwise_op::{Family, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::{AttrKind, Directive};

use super::elementwise::{binary, map, real_type, same_shape, same_type, unary};
use super::quant::real_elem;
use super::syntax::{FUNCTIONAL, SAME_TYPE, print_function_type, types_or};
use super::types::class::{COMPLEX, FLOAT, PER_AXIS, PLAIN, QUANTIZED};
use super::types::{self, ANY_TENSOR, FLOAT_TENSOR, tensor_of};

pub fn ops() -> Family {
    let plain = tensor_of!("boolean, integer, float or complex", PLAIN);
    let quantized = tensor_of!("quantized", QUANTIZED | PER_AXIS);
    let floats = tensor_of!("float", FLOAT);
    let real = tensor_of!("float or quantized", FLOAT | QUANTIZED | PER_AXIS);
    family![
        /// Converts to another type.
        unary("stablehlo.convert", plain, plain)
            .rule(|op| {
                let to = op.result_elem(0)?;
                same_shape(op, |program, args| convert(program, args[0], to))
            }),
        /// Reads the same bits as another type.
        op("stablehlo.bitcast_convert").bitcasting()
            .operand("operand", ANY_TENSOR)
            .result("result", ANY_TENSOR)
            .format(FUNCTIONAL)
            .rule(bitcast_convert).simplify("bitcast-to-same-type", |op| Some(op.operand(0).into())),
        /// Rounds to a quantized type.
        unary("stablehlo.uniform_quantize", real, quantized).rule(requantize),
        /// The floats that quantized values stand for.
        unary("stablehlo.uniform_dequantize", quantized, floats).rule(requantize),
        /// A complex number from its real and imaginary parts.
        binary("stablehlo.complex", floats, tensor_of!("complex", COMPLEX))
            .format("custom<Operands>() attr-dict `:` custom<ComplexType>()")
            .directive(COMPLEX_TYPE)
            .rule(|op| {
                types::require_same_element(op, "C1", op.operand_types())?;
                let parts = types::common_shape(op, op.operand_types())?;
                let ty = parts.with_element(complex_type(parts.element()));
                map(op, &ty, |program, args| program.apply(Scalar::MakeComplex, args))
            }),
        /// Rounds to fewer exponent and mantissa bits, within the same type.
        op("stablehlo.reduce_precision")
            .operand("operand", FLOAT_TENSOR)
            .attr("exponent_bits", AttrKind::Int(32))
            .attr("mantissa_bits", AttrKind::Int(32))
            .result("output", FLOAT_TENSOR)
            .format(
                "$operand `,` `format` `=` custom<Widths>($exponent_bits, $mantissa_bits) attr-dict \
                 `:` custom<SameType>()",
            )
            .directive(WIDTHS)
            .directive(SAME_TYPE)
            .rule(reduce_precision),
    ]
}

pub fn complex_type(part: &Type) -> Type {
    TypeKind::Complex(part.clone()).into()
}

/// The result's type alone, if it implies those of the parts.
const COMPLEX_TYPE: Directive = Directive {
    name: "ComplexType",
    parse: |p| {
        types_or(p, |p| {
            let ty = p.ty()?;
            p.add_types("operands", [real_type(&ty), real_type(&ty)]);
            p.add_types("results", [ty]);
            Ok(())
        })
    },
    print: |p| {
        let result = p.module.ty(p.op.results[0]);
        match p.op.operands.iter().all(|&part| *p.module.ty(part) == real_type(result)) {
            true => p.ty(result),
            false => print_function_type(p),
        }
    },
};

/// `e5m10`.
const WIDTHS: Directive = Directive {
    name: "Widths",
    parse: |p| {
        let widths = p.peek_word().strip_prefix('e').and_then(|rest| rest.split_once('m'));
        let widths = widths.and_then(|(e, m)| Some([e.parse::<i32>().ok()?, m.parse().ok()?]));
        let widths = widths.ok_or_else(|| p.expected("a format such as e5m10"))?;
        for (name, width) in [p.arg(0), p.arg(1)].into_iter().zip(widths) {
            p.set_attr(name, Attr::i32(width.into()));
        }
        p.word().map(drop)
    },
    print: |p| {
        let [e, m] = [0, 1].map(|at| p.op.attrs.get(p.arg(at)).and_then(Attr::as_int).unwrap_or(0));
        p.show(format_args!("e{e}m{m}"));
    },
};

fn reduce_precision(op: &OpView) -> Result<Semantics> {
    let widths = [op.int("exponent_bits"), op.int("mantissa_bits")];
    ensure!(op, widths[0] >= 1, "needs at least 1 exponent bit (C2)");
    ensure!(op, widths[1] >= 0, "has a negative number of mantissa bits (C3)");
    let [exponent, mantissa] = widths.map(|width| u8::try_from(width).unwrap_or(u8::MAX));
    same_type(op, |program, args| {
        program.apply(Scalar::ReducePrecision { exponent, mantissa }, args)
    })
}

/// Quantized operands and results are converted for every elementwise op, so this one is just the
/// identity between those conversions.
fn requantize(op: &OpView) -> Result<Semantics> {
    let (from, to) = (real_elem(op, op.operand_type(0))?, real_elem(op, op.result_type(0))?);
    ensure!(op, from == to, "takes values expressed in {from}, but gives them in {to} (C2)");
    same_shape(op, |_, args| args[0])
}

fn bitcast_convert(op: &OpView) -> Result<Semantics> {
    let (operand, result) = (op.operand_type(0), op.result_type(0));
    let (from, to) = (op.elem(operand)?, op.elem(result)?);
    ensure!(
        op,
        from.is_complex() == to.is_complex(),
        "cannot turn {from} into {to}, as only one is complex (C2)"
    );
    let (narrow, wide) = (from.bits().min(to.bits()), from.bits().max(to.bits()));
    let (mut dims, ratio) =
        (Dims::from(operand.dims().unwrap_or_default()), u64::from(wide / narrow));
    ensure!(op, wide % narrow == 0, "cannot regroup the bits of {from} as {to} (C1)");
    if from.bits() > to.bits() {
        dims.push(ratio.into());
    } else if from.bits() < to.bits() {
        let fits = dims.pop().is_some_and(|last| last.agrees(ratio));
        ensure!(op, fits, "needs a last axis of size {ratio} to make {to} from '{operand}' (C1)");
    }
    let ty = types::result(op, 0, &Type::tensor(&dims, result.element().clone()))?;
    let semantics = match ty.shape() {
        _ if ratio == 1 => Semantics::map(Program::single(Scalar::Bitcast, &[from], to)),
        Some(shape) => Semantics::graph(move |graph, inputs| graph.bitcast(&inputs[0], to, &shape)),
        None => Semantics::pending(),
    };
    Ok(semantics.typed(ty))
}

/// What `stablehlo.convert` does to one element.
pub fn convert(program: &mut Program, mut value: Reg, to: Elem) -> Reg {
    if program.elem(value) == to {
        return value;
    } else if to != Elem::BOOL {
        return program.apply_to(Scalar::Convert(Rounding::NearestEven), &[value], to);
    }
    // In a format with no zero, such as f8E8M0FNU, every value is true. Comparing in f64 gets that
    // right.
    if program.elem(value).is_complex() || program.elem(value).to_f64(0) != 0.0 {
        value = convert(program, value, Elem::F64);
    }
    let zero = program.push(Step::Constant(0), &[], program.elem(value));
    program.apply(Scalar::Compare(Compare::NE), &[value, zero])
}
