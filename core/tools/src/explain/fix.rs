//! Edits a program so that the blamed ops work in a wider type, and checks that this helps.

use ulpwise_diag::Result;
use ulpwise_ir::{Module, OpId, Type};
use ulpwise_num::{Elem, Float};
use ulpwise_shadow::{Cause, Policy, Precision};
use ulpwise_verify::verify;

use super::blame::{Blamed, Proof};
use super::flow::Flow;
use super::measure::{self, Error, Scale, floats, widened};
use super::plan::{self, Reach, Seed};
use super::retype::{Plan, retype};
use super::study::{self, Study};
use super::wording::{place, show_value};
use super::{Accuracy, Explanation, Fix, Runs};
use crate::job::Source;

/// Why there is no fix.
pub enum Obstacle {
    NothingBlamed,
    WhatIf,
    Inherent,
    Integers,
    NoWiderType(Type),
    /// No edit verifies and runs.
    Refused,
    NoBetter,
}

impl Obstacle {
    pub fn reason(&self, explanation: &Explanation) -> String {
        let reason = match self {
            Self::NothingBlamed => match explanation.accuracy {
                Accuracy::Accurate => "the outputs are accurate as they are",
                Accuracy::Unknown => "no error was found that an edit could remove",
                Accuracy::Inaccurate => "no few ops are to blame: --budget finds what to keep wide",
            },
            Self::WhatIf => "a fix edits the program as it is written: leave out the what-if flags",
            Self::Inherent => "the program gives NaN in high precision too, so no wider type helps",
            Self::Integers => {
                "the loss is in rounding to integers, which needs finer scales or more bits"
            }
            Self::NoWiderType(ty) => &format!("there is no wider type than {ty} to try"),
            Self::Refused => "the blamed ops do not accept a wider type here",
            Self::NoBetter => {
                "the outputs stay wrong with the blamed ops widened, since the wider type or the \
                 type of the results is still too narrow"
            }
        };
        match explanation.findings.iter().find_map(|finding| finding.advice.as_ref()) {
            Some(advice) => format!("{reason}. Instead, {advice}"),
            None => reason.into(),
        }
    }
}

/// Finds a widened form of the `written` program that verifies and removes most of the error.
pub async fn fix(
    study: &Study<'_>,
    written: &Runs,
    blamed: &[Blamed],
    text: &Source,
) -> Result<Result<Fix, Obstacle>> {
    let (module, seeds) = (&written.program.module, seeds(study, written, blamed));
    let first = blamed.iter().find(|blamed| blamed.is_remediable());
    let Some((first, seed)) = first.zip(seeds.first()).filter(|_| study.what_if.is_none()) else {
        return Ok(Err(match blamed.first() {
            None => Obstacle::NothingBlamed,
            Some(_) if study.what_if.is_some() => Obstacle::WhatIf,
            Some(Blamed { proof: Proof::Unrounded, .. }) => Obstacle::Integers,
            Some(_) => Obstacle::Inherent,
        }));
    };
    // An op on memrefs has no results, and writes to its last operand.
    let op = &module[seed.op];
    let Some(&result) = op.results.first().or(op.operands.last()) else {
        return Ok(Err(Obstacle::Refused));
    };
    let narrow = module.ty(result).element();
    let before = study::error(study.measures, first.scale);
    let mut obstacle = Obstacle::NoWiderType(narrow.clone());
    // Where other ops share the error, no edit of these can make the outputs accurate.
    let is_partial = !matches!(first.proof, Proof::Widened { .. });
    for &wide in wider(narrow) {
        let mut best = None;
        for reach in [Reach::Range, Reach::Arithmetic, Reach::Everything] {
            if reach == Reach::Range && !first.cause.is_range() {
                continue;
            }
            let plan = Plan::new(narrow.clone(), wide.into());
            let entry = written.program.entry;
            let plan = Flow::with(module, |flow| plan::choose(flow, entry, &seeds, plan, reach));
            let Some(tried) = attempt(study, written, first.scale, plan).await? else {
                if matches!(obstacle, Obstacle::NoWiderType(_)) {
                    obstacle = Obstacle::Refused;
                }
                continue;
            };
            obstacle = Obstacle::NoBetter;
            let is_halved = tried.error.total <= before.total / 2.0;
            if tried.error.restores(before)
                || is_halved && matches!(first.proof, Proof::Reduced { .. })
            {
                let is_final = reach != Reach::Range || is_partial || tried.error.is_tolerable();
                best = Some(tried);
                if is_final {
                    break;
                }
            }
        }
        if let Some(Attempt { edited, message, .. }) = best {
            return Ok(Ok(Fix { ir: text.edited(&edited.program), message }));
        }
    }
    Ok(Err(obstacle))
}

/// The ops of the `written` program that must be widened. After an overflow that only stands for
/// many, that is every op that overflows.
fn seeds(study: &Study, written: &Runs, blamed: &[Blamed]) -> Vec<Seed> {
    let mut ops: Vec<(OpId, Cause)> = Vec::new();
    for blamed in blamed.iter().filter(|blamed| blamed.is_remediable()) {
        ops.extend(blamed.ops().into_iter().map(|op| (op, blamed.cause)));
        if blamed.cause == Cause::Overflow && blamed.proof == Proof::Flows {
            let overflowing = super::blame::ops_with(study, Cause::Overflow, |_| true);
            ops.extend(overflowing.into_iter().map(|op| (op, Cause::Overflow)));
        }
    }
    let module = &written.program.module;
    let seed = |(op, cause): (OpId, Cause)| {
        let is_sum = study.record(op).is_some_and(|record| record.is_sum());
        // An op that inlining copied has a new id, and the place in the text of its original.
        let copy = &study.module()[op];
        let is_original = |&it: &OpId| module[it].span == copy.span && module[it].name == copy.name;
        let op =
            if op.index() < module.op_count() { op } else { module.all_ops().find(is_original)? };
        Some(Seed { op, cause, is_sum })
    };
    ops.into_iter().filter_map(seed).collect()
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

struct Attempt {
    edited: Runs,
    error: Error,
    /// A sentence that gives the new output.
    message: String,
}

/// Applies `plan`, and runs the result. `None` if it does not verify or does not run.
async fn attempt(
    study: &Study<'_>,
    written: &Runs,
    scale: Scale,
    plan: Plan,
) -> Result<Option<Attempt>> {
    let (wide, mut module) = (plan.wide.clone(), Module::clone(&written.program.module));
    retype(&mut module, plan);
    if !verify(&module).is_empty() {
        return Ok(None);
    }
    let edited = study::with_module(written, module);
    let policy = Policy { default: Precision::Real, ..Policy::default() };
    let Ok(run) = edited.shadow(policy, false).await else { return Ok(None) };
    let worst = measure::worst(study.measures, scale).map(|measure| measure.output);
    let (mut error, mut message) = (Error::default(), String::new());
    for measure in study.measures {
        let Some(output) = measure.counterpart(study.shadow, &run) else { return Ok(None) };
        let (values, position) =
            (widened(&mut edited.context(), output)?, measure.of(scale).position);
        error = error.merged(measure.error(floats(&values), scale, |_| {}));
        if worst == Some(measure.output) {
            let [old, new] =
                [&measure.real, &values].map(|values| show_value(floats(values)[position]));
            let at = place(&measure.element_at(position));
            message =
                format!("with the blamed ops in {wide}, {at}the output is {new} instead of {old}");
        }
    }
    Ok(Some(Attempt { edited, error, message }))
}
