//! Says which op lost the accuracy, and what would restore it.
//!
//! One shadow run measures each result against its high-precision shadow value, and records every
//! op. If a result is too far off, further runs widen the suspects until the error goes, so an op
//! is blamed only if its error reaches a result or a print.

mod blame;
mod choices;
mod fix;
mod measure;
mod plan;
mod report;
mod retype;
mod runs;
mod what_if;
mod wording;

pub use choices::{Choices, unheeded};
pub use report::*;
pub use runs::{Runs, Shadow};

use measure::Scale;
use ulpwise_diag::Result;
use ulpwise_shadow::Policy;
use ulpwise_values::Input;

use crate::job::Source;

/// `observed` is what the user's own compiler gave for the program's last outputs, with a blank
/// for each that it says nothing about. With the `source`,
/// the program is also edited, which takes one more run.
pub async fn explain(
    runs: &Runs,
    observed: &[Input],
    source: Option<&Source>,
) -> Result<Explanation> {
    let shadow = runs.shadow(Policy::default(), true).await?;
    let measures = measure::all(&shadow, &mut runs.context())?;
    let blamed = blame::blame(runs, &shadow, &measures).await?;
    let scale = blamed.first().map_or(Scale::Whole, |blamed| blamed.scale);
    let mut explanation = Explanation {
        outputs: measures
            .iter()
            .map(|measure| wording::output(runs, &shadow, measure, scale))
            .collect(),
        findings: blamed
            .iter()
            .filter_map(|blamed| wording::finding(runs, &shadow, &measures, blamed))
            .collect(),
        ..Explanation::default()
    };
    for (op, record) in shadow.ops(runs) {
        explanation.decisions.extend(
            record.event(Cause::Decision).map(|event| wording::event(runs, op, record, event)),
        );
        explanation.ops.push(report::op(runs, op, record));
    }
    if !measures.is_empty() {
        explanation.decisions.extend(wording::integer_losses(runs, &shadow));
    }
    if !blamed.is_empty() || observed.iter().any(what_if::is_given) {
        what_if::report(runs, &shadow, &measures, &blamed, observed, &mut explanation).await?;
    }
    if let Some(source) = source {
        explanation.fix = fix::fix(runs, &shadow, &measures, &blamed, source).await?;
    }
    explanation.verdict = wording::verdict(&shadow, &measures, &explanation);
    Ok(explanation)
}
