//! Edits a program so that the blamed ops work in a wider type, and checks that this helps.

use std::sync::Arc;

use ulpwise_diag::Result;
use ulpwise_ir::{Module, Type};
use ulpwise_num::{Elem, Float};
use ulpwise_shadow::{Policy, Precision};
use ulpwise_verify::verify;

use super::blame::Blamed;
use super::measure::{self, Error, Measure, Scale, floats, widened};
use super::plan;
use super::retype::{Plan, retype};
use super::wording::{place, show_value};
use super::{Fix, Runs, Shadow};
use crate::job::{Program, Source};

/// Returns `None` if no widened program both verifies and removes most of the error.
pub async fn fix(
    runs: &Runs,
    shadow: &Shadow,
    measures: &[Measure],
    blamed: &[Blamed],
    source: &Source,
) -> Result<Option<Fix>> {
    let module = &runs.program.module;
    let Some(first) = blamed.iter().find(|blamed| blamed.is_remediable()) else { return Ok(None) };
    // An op on memrefs has no results, and writes to its last operand.
    let op = &module[first.op];
    let Some(&result) = op.results.first().or(op.operands.last()) else { return Ok(None) };
    let narrow = module.ty(result).element();
    for &wide in wider(narrow) {
        for is_thorough in [false, true] {
            let plan = Plan::new(narrow.clone(), wide.into());
            let plan = plan::choose(&runs.program, shadow, blamed, plan, is_thorough);
            if let Some((edited, message)) =
                attempt(runs, shadow, measures, first.scale, plan).await?
            {
                return Ok(Some(Fix { ir: source.edited(&edited), message }));
            }
        }
    }
    Ok(None)
}

/// The types to try in place of `narrow`. The 8-bit ones are for block-scaled ops, which accept
/// nothing wider.
fn wider(narrow: &Type) -> &'static [Elem] {
    match narrow.elem().filter(|elem| !elem.is_any_int() && !elem.is_complex()) {
        None | Some(Elem::F64) => &[],
        Some(Elem::F32) => &[Elem::F64],
        Some(elem) if elem.bits() <= 8 => {
            &[Elem::F32, Elem::Float(Float::F8E4M3FN), Elem::MxInt8, Elem::Float(Float::F16)]
        }
        Some(_) => &[Elem::F32],
    }
}

/// Applies `plan`, and runs the result. If that removes most of the error, returns the edited
/// program and a sentence that gives its new output.
async fn attempt(
    runs: &Runs,
    shadow: &Shadow,
    measures: &[Measure],
    scale: Scale,
    plan: Plan,
) -> Result<Option<(Program, String)>> {
    let (wide, mut module) = (plan.wide.clone(), Module::clone(&runs.program.module));
    retype(&mut module, plan);
    if !verify(&module).is_empty() {
        return Ok(None);
    }
    let program = Program { module: Arc::new(module), ..runs.program.clone() };
    let edited = Runs { program, ..runs.clone() };
    let Ok(run) =
        edited.shadow(Policy { default: Precision::Real, ..Policy::default() }, false).await
    else {
        return Ok(None);
    };
    let (mut before, mut after) = (Error::default(), Error::default());
    let (worst, mut message) =
        (measure::worst(measures, scale).map(|measure| measure.output), String::new());
    for measure in measures {
        let Some(output) = measure.counterpart(shadow, &run) else { return Ok(None) };
        let (values, position) =
            (widened(&mut runs.context(), output)?, measure.of(scale).position);
        (before, after) = (
            before.merged(measure.of(scale)),
            after.merged(measure.error(floats(&values), scale, |_| {})),
        );
        if worst == Some(measure.output) {
            let [old, new] =
                [&measure.real, &values].map(|values| show_value(floats(values)[position]));
            let at = place(&measure.element_at(position));
            message =
                format!("with the blamed ops in {wide}, {at}the output is {new} instead of {old}");
        }
    }
    Ok(after.restores(before).then_some((edited.program, message)))
}
