//! The rule of `tosa.pow`.
//!
//! TOSA requires a base that is not negative, but exporters write `x * x` as `pow(x, 2)`. So a
//! negative base with a whole exponent gives its value with a warning. The specification's other
//! requirements are faults.

use ulpwise_diag::Result;
use ulpwise_kernel::{Program, Reg};
use ulpwise_num::{Compare, Rounding, Scalar};
use ulpwise_op::{Action, OpView, Semantics};

use super::elementwise::{broadcast, map, same_operands};
use super::rules::{Domain, same_element};

const WARNING: &str = "raises a negative base to a whole power. TOSA requires a base that is not \
    negative, so this is undefined there and a target may give NaN; here it gives the signed power";

pub fn rule(op: &OpView) -> Result<Semantics> {
    same_operands(op)?;
    same_element(op, op.operand_type(0), op.result_type(0))?;
    let (ty, mut is_negative) = (broadcast(op, 2)?, Reg::default());
    let shape = ty.shape();
    let semantics = map(op, ty, Domain::Floats, |program, args| {
        is_negative = check_operands(program, args);
        Ok(program.apply(Scalar::Pow, &args))
    })?;
    let mut program = match &semantics.action {
        Action::Map(program) if may_warn(op) => program.clone(),
        _ => return Ok(semantics),
    };
    let Some(shape) = shape else { return Ok(Semantics::pending().typed_all(semantics.types)) };
    program.outputs.push(is_negative);
    let with_warning = Semantics::graph(move |graph, inputs| {
        let mut results = graph.map_all(program.clone(), inputs, &shape);
        graph.opaque("warn", &results[1..], &[], |cx, is_negative| {
            if is_negative[0].buffer().bytes().contains(&1) {
                cx.warn(WARNING);
            }
            Ok(Vec::new())
        });
        Ok(results.swap_remove(0))
    });
    Ok(with_warning.typed_all(semantics.types))
}

/// False if a constant operand rules the warning out. The op then fuses with its neighbours.
fn may_warn(op: &OpView) -> bool {
    let splat = |number| {
        let value = op.constant(number)?;
        Some(value.elem().to_f64(value.splat_bits()? as u64))
    };
    splat(0).is_none_or(|base| base < 0.0) && splat(1).is_none_or(|power| power.fract() == 0.0)
}

/// Adds the checks that fault on invalid operands. Returns whether the base is negative.
fn check_operands(program: &mut Program, args @ [base, exponent]: [Reg; 2]) -> Reg {
    let elem = program.elem(base);
    let largest = elem.float().map_or(0, |format| format.largest());
    let (zero, largest) =
        (program.constant(elem, elem.from_f64(0.0)), program.constant(elem, largest));
    let not_finite = args.map(|value| {
        let magnitude = program.apply(Scalar::Abs, &[value]);
        program.apply(Scalar::Compare(Compare::LE.negated()), &[magnitude, largest])
    });
    let not_finite = program.apply(Scalar::Or, &not_finite);
    program.fault_if(
        not_finite,
        "requires finite operands, but raises {0} to the power {1}",
        &args,
    );
    let [is_negative, is_zero, is_not_positive] =
        [(Compare::LT, base), (Compare::EQ, base), (Compare::LE, exponent)]
            .map(|(test, value)| program.apply(Scalar::Compare(test), &[value, zero]));
    let whole = program.apply(Scalar::Round(Rounding::TowardZero), &[exponent]);
    let has_fraction = program.apply(Scalar::Compare(Compare::NE), &[whole, exponent]);
    let is_not_real = program.apply(Scalar::And, &[is_negative, has_fraction]);
    program.fault_if(
        is_not_real,
        "requires a base that is not negative, but raises {0} to the power {1}",
        &args,
    );
    let is_pole = program.apply(Scalar::And, &[is_zero, is_not_positive]);
    program.fault_if(
        is_pole,
        "requires a positive exponent for a base of 0, but raises {0} to the power {1}",
        &args,
    );
    is_negative
}
