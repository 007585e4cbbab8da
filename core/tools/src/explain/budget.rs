//! Finds a small set of scopes or source lines that, kept wide, brings the error within a budget.

use ulpwise_diag::Result;
use ulpwise_ir::OpId;
use ulpwise_num::Float;
use ulpwise_shadow::Precision;

use super::Plan;
use super::blame::{own_cause, suspicion};
use super::layers::{Part, text_lines};
use super::report::finite;
use super::study::{Study, relative_error, shortest_prefix};
use super::wording::percent;

/// If the parts could only be ranked by a guess, a plan of up to this many is tried without each.
const MAX_PRUNED: usize = 16;

/// The plan by scopes, or else by source lines, or else by the lines of `text`. Beside one by scopes
/// comes one by source lines, if that is shorter.
pub async fn plans(
    study: &Study<'_>,
    scopes: &[Part],
    lines: &[Part],
    text: &str,
    budget: f64,
) -> Result<(Option<Plan>, Option<Plan>)> {
    let parts = match (scopes, lines) {
        ([], []) => &text_lines(study, text),
        ([], _) => lines,
        _ => scopes,
    };
    let first = plan(study, parts, budget, parts.len()).await?;
    let mut second = None;
    if !scopes.is_empty() && first.widen.len() > 1 {
        second = Some(plan(study, lines, budget, first.widen.len() - 1).await?);
    }
    Ok((Some(first), second.filter(|plan| plan.is_met)))
}

/// The plan with the fewest of `parts`, and at most `limit`. If that many do not meet the budget,
/// it says how near they come.
async fn plan(study: &Study<'_>, parts: &[Part], budget: f64, limit: usize) -> Result<Plan> {
    let (before, wide) = (relative_error(study.judged), wide_type(study));
    let weight = |part: &Part| study.share(&part.ops).unwrap_or_else(|| guess(study, part));
    let mut ranked = Vec::from_iter(parts.iter().map(|part| (weight(part), part)));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.truncate(if before <= budget { 0 } else { limit });
    let mut left = 1.0;
    let is_too_few = |(share, _): &&(f64, &Part)| {
        left -= share;
        before * f64::max(left, 0.0).sqrt() > budget
    };
    let expected = 1 + ranked.iter().take_while(is_too_few).count();
    let mut chosen = Vec::from_iter(ranked.iter().map(|&(_, part)| part));
    let error_with = async |parts: &[&Part]| {
        let is_narrow = |op: &&OpId| {
            let format = study.record(**op).and_then(|record| record.format);
            format.is_none_or(|format| format.bits() <= wide.bits())
        };
        let ops = parts.iter().flat_map(|part| &part.ops).filter(is_narrow);
        study.relative_error_with(&Vec::from_iter(ops.copied()), Precision::Format(wide)).await
    };
    let mut errors = vec![before; chosen.len() + 1];
    let meets_budget = async |length: usize| {
        errors[length] = error_with(&chosen[..length]).await;
        Ok(errors[length] <= budget)
    };
    let length = shortest_prefix(chosen.len(), expected, meets_budget).await?;
    chosen.truncate(length.unwrap_or(chosen.len()));
    let mut error = errors[chosen.len()];
    if length.is_some() && study.shares.is_none() && chosen.len() <= MAX_PRUNED {
        for at in (0..chosen.len() - 1).rev() {
            let without = error_with(&[&chosen[..at], &chosen[at + 1..]].concat()).await;
            if without <= budget {
                chosen.remove(at);
                error = without;
            }
        }
    }
    let widen = Vec::from_iter(chosen.iter().map(|part| part.name.clone()));
    let (is_met, wide) = (error <= budget && !study.judged.is_empty(), wide.name());
    let [allowed, was, now] = [budget, before, error].map(percent);
    let message = if study.judged.is_empty() {
        "there is no float output to hold against the budget: return the logits instead of their argmax, for example".into()
    } else if before <= budget {
        format!("nothing needs widening: the error of {was} is within the budget of {allowed}")
    } else if is_met {
        let names = Vec::from_iter(chosen.iter().map(|part| &*part.short_name)).join(", ");
        format!("keep {names} in {wide}: a run confirms an error of {now} instead of {was}")
    } else {
        format!("the budget of {allowed} is not met: with all in {wide}, the error is still {now}")
    };
    let widen = if is_met { widen } else { Vec::new() };
    Ok(Plan {
        budget,
        widen,
        element_type: wide.into(),
        relative_error: finite(error),
        is_met,
        message,
    })
}

/// f32 if anything is narrower, and else f64.
fn wide_type(study: &Study) -> Float {
    let mut formats = study.shadow.records.values().filter_map(|record| record.format);
    let is_narrow = !study.quantizers.is_empty() || formats.any(|format| format.bits() < 32);
    if is_narrow { Float::F32 } else { Float::F64 }
}

fn guess(study: &Study, part: &Part) -> f64 {
    let records = part.ops.iter().filter_map(|&op| study.record(op));
    let suspicions = records.filter_map(|record| Some(suspicion(record, own_cause(record)?)));
    suspicions.fold(0.0, f64::max)
}
