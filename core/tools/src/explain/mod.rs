//! Finds the op that lost the accuracy, and what would restore it.
//!
//! In a *shadow run*, every float also has a shadow value, which is computed in f64. For a sum of
//! 5120 ones in f16:
//!
//! ```text
//! measure    the result is 2048, but its shadow value is 5120
//! trust      nothing on the way, such as a comparison, casts doubt on that shadow value
//! blame      a rerun with only the sum widened gives 5120, so the sum is blamed
//! what_if    more reruns show what an f32 accumulator or a pairwise order would give
//! fix        the sum is rewritten in f32 (see `plan` and `retype`), verified and run
//! ```
//!
//! Blame is always confirmed by a rerun, so an op is blamed only if its error reaches an output.

mod blame;
mod choices;
mod fix;
mod observed;
mod plan;
mod report;
mod retype;
mod what_if;
mod wording;

pub use choices::{Choices, unheeded};
pub use report::*;

use measure::Scale;
use ulpwise_diag::Result;
use ulpwise_values::Input;

use crate::job::Source;
pub use crate::judge::{Runs, Shadow};
use crate::judge::{exact, measure, trust};

/// Explains the error in a program's outputs.
///
/// `observed` holds what the user's own compiler gave for the last outputs, with a blank for any
/// that was not observed. If `source` is given, the explanation also includes a fixed program.
pub async fn explain(
    runs: &Runs,
    observed: &[Input],
    source: Option<&Source>,
) -> Result<Explanation> {
    let (runs, shadow, measures) = exact::find(runs).await?;
    let runs = &runs;
    let claims = observed::read(runs, &shadow, &measures, observed)?;
    // Blame and the fix follow the real run's decisions, and the verdicts those of high precision.
    let (judged, trust) = trust::check(runs, &shadow, &measures).await?;
    let blamed = blame::blame(runs, &shadow, &measures).await?;
    let scale = blamed.first().map_or(Scale::Whole, |blamed| blamed.scale);
    let mut explanation = Explanation {
        outputs: judged
            .iter()
            .map(|measure| wording::output(runs, &shadow, measure, scale))
            .collect(),
        findings: blamed
            .iter()
            .filter_map(|blamed| wording::finding(runs, &shadow, &measures, blamed))
            .collect(),
        ..Explanation::default()
    };
    for (integers, output) in shadow.integer_results().enumerate() {
        let position = integers + measures.iter().filter(|it| it.output < output).count();
        let label = wording::label(&shadow, output);
        explanation.integer_outputs.push(IntegerOutput { label, position });
    }
    for (op, record) in shadow.ops(runs) {
        explanation.decisions.extend(
            record.event(Cause::Decision).map(|event| wording::event(runs, op, record, event)),
        );
        explanation.ops.push(report::op(runs, op, record));
    }
    if !measures.is_empty() {
        explanation.decisions.extend(wording::integer_losses(runs, &shadow));
    }
    if !blamed.is_empty() {
        explanation.what_ifs = what_if::rows(runs, &shadow, &judged, &blamed).await?;
    }
    explanation.observed = observed::judge(runs, &shadow, &judged, &claims).await?;
    if let Some(source) = source {
        explanation.fix = fix::fix(runs, &shadow, &measures, &blamed, source).await?;
    }
    let overall = match trust.doubt {
        _ if trust.changes_integers || !explanation.findings.is_empty() => Accuracy::Inaccurate,
        Some(_) => Accuracy::Unknown,
        None => Accuracy::Accurate,
    };
    explanation.accuracy = explanation.outputs.iter().map(|it| it.accuracy).fold(overall, Ord::max);
    explanation.verdict = wording::verdict(&judged, &trust, &explanation);
    Ok(explanation)
}
