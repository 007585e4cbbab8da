//! The probes of StableHLO's interpreter. That interpreter writes the probed values to files; here
//! they are kept in memory for the length of one run.

use ulpwise_ir::Name;
use ulpwise_kernel::Fault;
use ulpwise_num::Tolerance;
use ulpwise_op::{Constraint, Effects, Expectation, Family, OpView, Semantics, Value, family, op};
use ulpwise_syntax::AttrKind;

pub fn ops() -> Family {
    let probing =
        |name| op(name).operand("operand", Constraint::TENSOR).attr("probe_id", AttrKind::Str);
    family![
        /// Gives its operand, under a name for inspection.
        probing("interpreter.probe")
            .result("result", Constraint::TENSOR)
            .same_type(&["operand", "result"])
            .format("$operand `,` `probe_id` `=` $probe_id attr-dict `:` type($result)")
            .has_effects(Effects::Write)
            .rule(|op| Ok(record(key(op)))),
        /// Fails the test unless a value matches the one that a probe recorded.
        probing("check.expect_serialized_eq")
            .optional_attr("iteration", AttrKind::Int(32))
            .format(
                "$operand `,` `probe_id` `=` $probe_id (`,` `iter` `=` $iteration^)? attr-dict \
                 `:` type($operand)",
            )
            .rule(|op| Ok(expect_recorded(key(op), op.int("iteration") as usize))),
    ]
}

fn key(op: &OpView) -> Name {
    format!("probe \"{}\"", op.word("probe_id")).into()
}

fn record(key: Name) -> Semantics {
    Semantics::effect(move |host, inputs| {
        if let Value::Tuple(seen) =
            host.globals.entry(key.clone()).or_insert(Value::Tuple(Vec::new()))
        {
            seen.extend_from_slice(&inputs);
        }
        Ok(inputs)
    })
}

fn expect_recorded(key: Name, iteration: usize) -> Semantics {
    Semantics::effect(move |host, inputs| {
        let recorded = match host.globals.get(&key) {
            Some(Value::Tuple(seen)) if iteration < seen.len() => seen[iteration].tensor()?.clone(),
            _ => return Err(Fault::Invalid(format!("finds no value #{iteration} of {key}"))),
        };
        let (found, expected) = (recorded.elem(), inputs[0].tensor()?);
        if found != expected.elem() {
            return Err(Fault::Invalid(format!(
                "found {found} in {key}, but expected {}",
                expected.elem()
            )));
        }
        Expectation(Tolerance::absolute(0.0)).check(host, &recorded, expected).map(|()| Vec::new())
    })
}
