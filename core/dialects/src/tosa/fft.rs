//! `tosa.fft2d` and `tosa.rfft2d`.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Type};
use ulpwise_kernel::{Fft, GraphBuilder, Program, Var};
use ulpwise_num::{Elem, Rounding, Scalar};
use ulpwise_op::steps::resize;
use ulpwise_op::{Family, OpDef, OpView, Semantics, ensure, family, shape, steps};
use ulpwise_syntax::AttrKind;

use super::rules::{Domain, output, same_element, when_run};
use super::tosa;
use super::types::RANK_3;

pub fn ops() -> Family {
    let transform = tosa("tosa.fft2d").operand("input_real", RANK_3).operand("input_imag", RANK_3);
    family![
        /// The 2D discrete Fourier transform of complex values, or its inverse.
        with_spectrum(transform.attr("inverse", AttrKind::Bool)).rule(fft),
        /// The 2D discrete Fourier transform of real values, without its redundant half.
        with_spectrum(tosa("tosa.rfft2d").operand("input_real", RANK_3)).rule(rfft),
    ]
}

/// Adds the last attribute and the two results of a transform.
fn with_spectrum(def: OpDef) -> OpDef {
    def.default_attr("local_bound", AttrKind::Bool, Attr::bool(false))
        .inert("local_bound")
        .result("output_real", RANK_3)
        .result("output_imag", RANK_3)
        .with_syntax(|syntax| {
            syntax.result_name =
                Some(|_, _, number| Some(["output_real", "output_imag"].get(number)?.to_string()));
        })
}

/// The types of both results of a transform of `signal`, whose spectrum is `width` wide.
fn spectrum_types(op: &OpView, signal: &Type, width: Dim) -> Result<[Type; 2]> {
    op.result_types().try_for_each(|result| same_element(op, signal, result))?;
    ensure!(op, signal.element().is_float(), "needs floats, but got '{}'", signal.element());
    for (axis, name) in [(1, "height"), (2, "width")] {
        let size = signal.dim(axis).known().unwrap_or(1);
        ensure!(
            op,
            size.count_ones() == 1,
            "needs a {name} that is a power of two, but got {size}"
        );
    }
    shape::common(op, op.result_types())?;
    let dims = [signal.dim(0), signal.dim(1), width];
    Ok([output(op, 0, Some(&dims))?, output(op, 1, Some(&dims))?])
}

/// The real and the imaginary parts of `spectrum`, rounded to `elem`.
fn parts(graph: &mut GraphBuilder, spectrum: Var, elem: Elem) -> Vec<Var> {
    let mut program = Program::default();
    let number = program.input(0, spectrum.elem());
    let parts = steps::parts(&mut program, number)
        .map(|part| program.apply_to(Scalar::Convert(Rounding::NearestEven), &[part], elem));
    graph.map_all(program.returning(&parts), std::slice::from_ref(&spectrum), spectrum.shape())
}

fn rfft(op: &OpView) -> Result<Semantics> {
    let signal = op.operand_type(0);
    when_run(op, spectrum_types(op, signal, signal.dim(2) / 2 + 1)?, || {
        Domain::Floats.elem(op, signal)?;
        Ok(Semantics::graph_all(|graph, inputs| {
            let elem = inputs[0].elem();
            let signal = graph.convert(&inputs[0], working(elem));
            let spectrum = graph.fft(&signal, Fft::Real, &signal.shape()[1..])?;
            Ok(parts(graph, spectrum, elem))
        }))
    })
}

fn fft(op: &OpView) -> Result<Semantics> {
    same_element(op, op.operand_type(1), op.result_type(0))?;
    let signal = shape::common(op, op.operand_types())?;
    when_run(op, spectrum_types(op, &signal, signal.dim(2))?, || {
        Domain::Floats.elem(op, &signal)?;
        let kind = if op.flag("inverse") { Fft::Backward } else { Fft::Forward };
        Ok(Semantics::graph_all(move |graph, inputs| {
            let (mut program, elem, shape) =
                (Program::default(), inputs[0].elem(), inputs[0].shape());
            let halves = [0, 1].map(|number| {
                let half = program.input(number, elem);
                resize(&mut program, half, working(elem))
            });
            let number = program.apply(Scalar::MakeComplex, &halves);
            let signal = graph.map(program.returning(&[number]), inputs, shape);
            let spectrum = graph.fft(&signal, kind, &shape[1..])?;
            Ok(parts(graph, spectrum, elem))
        }))
    })
}

/// The float type in which the transform of `elem` values is computed.
fn working(elem: Elem) -> Elem {
    if elem == Elem::F32 { elem } else { Elem::F64 }
}
