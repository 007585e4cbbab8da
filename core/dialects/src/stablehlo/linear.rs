//! Fourier transforms, Cholesky factors and triangular systems.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Dims, Type};
use ulpwise_kernel::{Fft, Triangle};
use ulpwise_num::Elem;
use ulpwise_op::{Family, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::{AttrKind, Enum};

use super::convert::complex_type;
use super::quant;
use super::sizes::{self, LIST, dims_of, rank_of, shaped};
use super::syntax::{SAME_TYPE, functional};
use super::types::class::{COMPLEX, FLOAT};
use super::types::{self, INEXACT_TENSOR, tensor_of};

const FFT_TYPE: Enum = Enum::Prefixed {
    dialect: "stablehlo",
    prefix: "fft_type",
    cases: &["FFT", "IFFT", "RFFT", "IRFFT"],
};

const TRANSPOSE: Enum = Enum::Prefixed {
    dialect: "stablehlo",
    prefix: "transpose",
    cases: &["TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"],
};

pub fn ops() -> Family {
    let signal = tensor_of!("float or complex", FLOAT | COMPLEX);
    family![
        /// A discrete Fourier transform.
        op("stablehlo.fft")
            .operand("operand", signal)
            .attr("fft_type", AttrKind::Enum(&FFT_TYPE))
            .attr("fft_length", LIST)
            .result("result", signal)
            .format(functional!("$operand `,` `type` `=` $fft_type `,` `length` `=` $fft_length"))
            .rule(fft),
        /// The triangular factor of a positive definite matrix.
        op("stablehlo.cholesky")
            .operand("a", INEXACT_TENSOR)
            .default_attr("lower", AttrKind::Bool, Attr::bool(false))
            .result("result", INEXACT_TENSOR)
            .format("$a (`,` `lower` `=` $lower^)? attr-dict `:` custom<SameType>()")
            .directive(SAME_TYPE)
            .rule(cholesky),
        /// Solves linear equations with a triangular matrix.
        op("stablehlo.triangular_solve")
            .operand("a", INEXACT_TENSOR)
            .operand("b", INEXACT_TENSOR)
            .attr("left_side", AttrKind::Bool)
            .attr("lower", AttrKind::Bool)
            .attr("unit_diagonal", AttrKind::Bool)
            .attr("transpose_a", AttrKind::Enum(&TRANSPOSE))
            .result("result", INEXACT_TENSOR)
            .rule(triangular_solve),
    ]
}

fn fft(op: &OpView) -> Result<Semantics> {
    let (operand, count) = (op.operand_type(0), op.ints("fft_length").len());
    ensure!(
        op,
        (1..=rank_of(operand).min(3)).contains(&count),
        "needs from 1 to 3 lengths, and no more than the rank of '{operand}', but got {count} (C1, C3)"
    );
    let lengths = sizes::entries_from(op, 0, "fft_length", count, "C4")?;
    let (word, elem) = (op.word("fft_type"), op.elem(operand)?);
    let (kind, element) = match (word, elem) {
        ("FFT", Elem::Complex(_)) => (Fft::Forward, operand.element().clone()),
        ("IFFT", Elem::Complex(_)) => (Fft::Inverse, operand.element().clone()),
        ("RFFT", Elem::F32 | Elem::F64) => (Fft::Real, complex_type(operand.element())),
        ("IRFFT", Elem::Complex(part)) => (Fft::InverseReal, Elem::Float(part).into()),
        _ => return Err(op.error(format!("cannot take the {word} of '{operand}' (C2)"))),
    };
    let mut dims = Dims::from(dims_of(operand));
    let (first, last) = (dims.len() - count, dims.len() - 1);
    if matches!(kind, Fft::Real | Fft::InverseReal) {
        let (mut wanted, length) = (lengths.clone(), lengths[count - 1]);
        let half = if length == Dim::new(0) { length } else { length / 2 + 1 };
        let (given, made) = if kind == Fft::Real { (length, half) } else { (half, length) };
        wanted[count - 1] = given;
        ensure!(
            op,
            dims[first..].iter().zip(&wanted).all(|(dim, &size)| dim.agrees(size)),
            "needs last sizes of {wanted:?} for the lengths {lengths:?}, but got '{operand}' (C4, C5)"
        );
        dims[last] = made;
    }
    types::result(op, 0, &Type::tensor(&dims, element))?;
    shaped(op, &dims, move |graph, inputs, shape| {
        let signal = if kind == Fft::Real { inputs[0].shape() } else { shape };
        graph.fft(&inputs[0], kind, &signal[first..])
    })
}

/// The side of the square matrices in the first operand.
fn side(op: &OpView) -> Result<Dim> {
    let side = match dims_of(op.operand_type(0)) {
        [.., rows, columns] => rows.merge(*columns),
        _ => None,
    };
    side.ok_or_else(|| {
        op.error(format!("needs square matrices, but got '{}' (C2, C3)", op.operand_type(0)))
    })
}

fn cholesky(op: &OpView) -> Result<Semantics> {
    types::require_same_element(op, "C1", [op.operand_type(0), op.result_type(0)])?;
    side(op)?;
    let lower = op.flag("lower");
    let semantics = shaped(op, dims_of(op.operand_type(0)), move |graph, inputs, _| {
        Ok(graph.cholesky(&inputs[0], lower))
    });
    quant::wrap(op, semantics?)
}

fn triangular_solve(op: &OpView) -> Result<Semantics> {
    let (a, b, left) = (op.operand_type(0), op.operand_type(1), op.flag("left_side"));
    types::require_same_element(op, "C1, C4", [a, b, op.result_type(0)])?;
    let (side, mut wanted) = (side(op)?, Dims::from(dims_of(a)));
    wanted.truncate(wanted.len() - 2);
    wanted.extend(if left { [side, Dim::DYNAMIC] } else { [Dim::DYNAMIC, side] });
    ensure!(
        op,
        b.shape_agrees(&b.with_dims(&wanted)),
        "needs sizes {wanted:?} to go with '{a}', but got '{b}' (C2, C3)"
    );
    let transpose = op.word("transpose_a");
    ensure!(op, transpose != "TRANSPOSE_INVALID", "cannot have {transpose} for 'transpose_a'");
    let triangle = Triangle {
        lower: op.flag("lower"),
        unit_diagonal: op.flag("unit_diagonal"),
        transposed: transpose != "NO_TRANSPOSE",
        conjugated: transpose == "ADJOINT",
        on_left: left,
    };
    let semantics = shaped(op, dims_of(b), move |graph, inputs, _| {
        Ok(graph.solve(&inputs[0], triangle, &inputs[1]))
    });
    quant::wrap(op, semantics?)
}
