//! `tosa.cast`, between any two element types.

use ulpwise_diag::Result;
use ulpwise_ir::Attr;
use ulpwise_kernel::{Program, Reg};
use ulpwise_num::{Compare, Elem, Rounding, Scalar, ToInt};
use ulpwise_op::{Edit, Family, OpView, Semantics, ensure, family};
use ulpwise_syntax::AttrKind;

use super::rules::{output, when_run};
use super::tosa;
use super::types::{TENSOR, is_block_scaled, storage};

pub fn ops() -> Family {
    family![
        /// Converts to another type.
        tosa("tosa.cast")
            .operand("input", TENSOR)
            .default_attr("input_unsigned", AttrKind::Bool, Attr::bool(false))
            .result("output", TENSOR)
            .blame("cast a NaN to an integer")
            .new_attrs(&["input_unsigned"])
            .rule(cast)
            .simplify("cast-to-same-type", |op| Some(op.operand(0).into()))
            .simplify("cast-of-exact-cast", of_exact_cast),
    ]
}

fn cast(op: &OpView) -> Result<Semantics> {
    let input = op.operand_type(0);
    let ty = output(op, 0, input.dims())?;
    let (from, to) = (input.element(), op.result_type(0).element());
    for (scaled, other) in [(from, to), (to, from)] {
        ensure!(
            op,
            !is_block_scaled(scaled) || other.is_float(),
            "can cast '{scaled}' only to or from a float type, but got '{other}'"
        );
    }
    ensure!(
        op,
        !op.flag("input_unsigned") || storage(from).is_int() && !from.is_i(1),
        "has 'input_unsigned', which needs an integer input, but got '{from}'"
    );
    when_run(op, [ty], || {
        let (from, to) = (source(op)?, op.result_elem(0)?);
        let Elem::Scaled(value) = to else {
            let mut program = Program::default();
            let element = program.input(0, from);
            let result = convert(&mut program, element, to);
            return Ok(Semantics::map(program.returning(&[result])));
        };
        Ok(Semantics::graph(move |graph, inputs| {
            let parts = graph.to_mx(&inputs[0], value)?;
            Ok(graph.join_mx(&parts[0], &parts[1]))
        }))
    })
}

/// The element type that a cast reads its input as.
fn source(op: &OpView) -> Result<Elem> {
    let elem = op.operand_elem(0)?;
    Ok(if op.flag("input_unsigned") { elem.unsigned() } else { elem })
}

/// On the way to an integer, integers wrap, floats round to nearest even and saturate, and a NaN
/// gives what TOSA calls unpredictable.
fn convert(program: &mut Program, value: Reg, to: Elem) -> Reg {
    match program.elem(value) {
        from if from == to => value,
        from if to == Elem::BOOL => {
            let zero = program.constant(from, from.from_f64(0.0));
            program.apply(Scalar::Compare(Compare::NE), &[value, zero])
        }
        from if to.is_int() && !from.is_int() => {
            let rounded = program.apply_to(Scalar::ToInt(ToInt::NearestEven), &[value], to);
            let is_nan = program.apply(Scalar::Compare(Compare::UNORDERED), &[value, value]);
            program.poison_if(rounded, is_nan)
        }
        _ => program.apply_to(Scalar::Convert(Rounding::NearestEven), &[value], to),
    }
}

/// Merges two casts, if the first loses nothing that the second would keep.
fn of_exact_cast(op: &OpView) -> Option<Edit> {
    let inner = op.inner()?;
    let (from, between) = (source(&inner).ok()?, inner.result_elem(0).ok()?);
    let to = op.result_elem(0).ok()?;
    let keeps_value = source(op).ok()? == between && between.holds(from);
    let keeps_low_bits = [from, between, to].iter().all(|elem| elem.is_int())
        && (2..=between.bits()).contains(&to.bits());
    // A float cast to its own type would pass a NaN's payload on, while the two casts drop it.
    let is_sound = (keeps_value || keeps_low_bits) && (from != to || from.is_int());
    is_sound.then(|| Edit::Update {
        operands: vec![inner.operand(0).into()],
        attrs: inner.op.attrs.clone(),
    })
}
