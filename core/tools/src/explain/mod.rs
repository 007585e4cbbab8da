//! Finds the op that lost the accuracy, and what would restore it.
//!
//! In a *shadow run*, every float also has a shadow value, which is computed in high precision. For a
//! sum of 5120 ones in f16:
//!
//! ```text
//! exact      the result is 2048, but its shadow value is 5120
//! trust      nothing on the way, such as a comparison, casts doubt on that shadow value
//! blame      a rerun with only the sum widened gives 5120, so the sum is blamed
//! what_if    more reruns show what an f32 accumulator or a pairwise order would give
//! fix        the sum is rewritten in f32 (see `plan` and `retype`), verified and run
//! ```
//!
//! Blame is always confirmed by a rerun, so an op is blamed only if its error reaches an output.
//!
//! A model has too many ops to rerun for each. There `shares` divides the error among all of them at
//! once, `layers` adds that up by scope and by source line, and `budget` picks those to keep wide.

mod advice;
mod blame;
mod budget;
mod choices;
mod findings;
mod fix;
mod flow;
mod gpus;
mod layers;
mod logits;
mod observed;
mod plan;
mod report;
mod retype;
mod sentences;
mod shares;
mod study;
mod what_if;
mod wording;

pub use choices::{Choices, unheeded};
pub use report::*;
pub use wording::percent;

use measure::Scale;
use ulpwise_diag::{Diagnostic, Result};
use ulpwise_values::Input;

use self::flow::Flow;
use self::shares::Shares;
use self::study::Study;
use crate::job;
pub use crate::judge::{Runs, Shadow};
use crate::judge::{exact, measure, trust};

/// What is asked besides the accuracy and its causes.
#[derive(Default)]
pub struct Question<'a> {
    /// The text that the program came from.
    pub text: &'a str,
    /// The choices under which the run is made that is to be explained.
    pub choices: Choices,
    /// What the user's own compiler gave for the last outputs, with a blank for any not observed.
    pub observed: &'a [Input],
    /// What to edit, if a fix is wanted.
    pub to_fix: Option<&'a job::Source>,
    /// The relative error that a plan is to meet.
    pub budget: Option<f64>,
}

/// Explains the error in a program's outputs.
pub async fn explain(written: &Runs, question: &Question<'_>) -> Result<Explanation> {
    if let Some(budget) = question.budget.filter(|it| !(it.is_finite() && *it > 0.0)) {
        let message = format!("--budget is a relative error above 0, such as 1e-3, not {budget}");
        return Err(Diagnostic::usage(message));
    }
    let Choices { accumulator, order, .. } = &question.choices;
    // These choices treat an addition in a callee as a step of a sum, so it must stay there.
    let layered = layers::prepare(written, accumulator.is_none() && *order == Order::Index);
    let (runs, first, mut measures) = exact::find(layered.as_ref().unwrap_or(written)).await?;
    let (runs, written) = (&runs, &Runs { width: runs.width, ..written.clone() });
    let claims = observed::read(runs, &first, &measures, question.observed)?;
    // Blame and the fix follow the real run's decisions, and the verdicts those of high precision.
    let (mut judged, trust) = trust::check(runs, &first, &measures).await?;
    let observed = observed::judge(runs, &first, &judged, &claims).await?;

    let (what_if, mut chosen) = (question.choices.policy(&runs.program.module)?, None);
    if let Some(policy) = &what_if {
        let run = runs.shadow(policy.clone(), true).await?;
        study::remeasure(runs, &mut measures, &first, &run)?;
        study::remeasure(runs, &mut judged, &first, &run)?;
        chosen = Some(run);
    }
    let shadow = chosen.as_ref().unwrap_or(&first);
    let (measures, judged, quantizers) = (&measures, &judged, &trust.quantized);
    let mut study = Study { runs, shadow, measures, judged, quantizers, what_if, shares: None };
    let overflow = blame::first_overflow(&study).await?;
    let is_off = !study::error(judged, Scale::Whole).is_tolerable();
    // What an overflow does to the outputs is not linear, so it has no shares.
    if overflow.is_none() && (layered.is_some() || is_off || question.budget.is_some()) {
        study.shares = Shares::trace(runs, shadow, judged, study.what_if.as_ref()).await;
    }
    let study = &study;
    let blamed = blame::blame(study, overflow).await?;

    let mut explanation = Explanation { observed, ..describe(study, &first, &blamed) };
    explanation.caveat = wording::caveat(&question.choices, explanation.observed.is_some());
    explanation.what_ifs = what_if::rows(study, written, &blamed, &question.choices).await?;
    explanation.gpus = gpus::rows(study, written).await?;
    let (scopes, lines) = (layers::scopes(study), layers::lines(study));
    let truth = trust.watched.as_ref().unwrap_or(&first.watched);
    explanation.layers = layers::in_order(study, &scopes, truth)?;
    explanation.scopes = layers::ranked(explanation.layers.clone());
    explanation.lines = layers::ranked(lines.iter().map(|it| layers::report(study, it)).collect());
    if let Some(budget) = question.budget {
        (explanation.plan, explanation.line_plan) =
            budget::plans(study, &scopes, &lines, question.text, budget).await?;
    }

    let overall = Accuracy::of(
        trust.changes_integers || !explanation.findings.is_empty(),
        trust.doubt.is_some(),
    );
    explanation.accuracy = explanation.outputs.iter().map(|it| it.accuracy).fold(overall, Ord::max);
    explanation.verdict = wording::verdict(judged, &trust, &explanation);
    if let Some(source) = question.to_fix {
        match fix::fix(study, written, &blamed, source).await? {
            Ok(fix) => explanation.fix = Some(fix),
            Err(obstacle) => explanation.no_fix = Some(obstacle.reason(&explanation)),
        }
    }
    Ok(explanation)
}

/// The parts of an explanation that take no more runs. `first` is the run as it is written.
fn describe(study: &Study, first: &Shadow, blamed: &[blame::Blamed]) -> Explanation {
    let Study { runs, shadow, judged, .. } = *study;
    let scale = blamed.first().map_or(Scale::Whole, |blamed| blamed.scale);
    let mut explanation = Explanation::default();
    Flow::with(study.module(), |flow| {
        for measure in judged {
            let top_class = logits::top_class(study, flow, measure);
            let outcome = wording::output(runs, shadow, measure, scale);
            explanation.outputs.push(Outcome { top_class, ..outcome });
        }
        explanation.findings.extend(blamed.iter().filter_map(|it| findings::of(study, flow, it)));
    });
    explanation.headline = wording::headline(&explanation.outputs);
    for (integers, output) in shadow.integer_results().enumerate() {
        let position = integers + judged.iter().filter(|it| it.output < output).count();
        let label = wording::label(runs, shadow, output);
        explanation.integer_outputs.push(IntegerOutput { label, position });
    }
    explanation.ops.extend(study.ops().into_iter().map(|(op, it)| report::op(study, op, it)));
    explanation.decisions = findings::decisions(study, first);
    if !judged.is_empty() {
        let mut losses = findings::integer_losses(runs, shadow);
        let is_same = |a: &Finding, b: &Finding| (a.span, a.kind) == (b.span, b.kind);
        losses.retain(|loss| !explanation.findings.iter().any(|known| is_same(known, loss)));
        explanation.decisions.extend(losses);
    }
    explanation
}
