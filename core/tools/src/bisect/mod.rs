//! Finds the first pass in a log of IR dumps that makes the program compute something wrong.
//!
//! ```text
//! // -----// IR Dump Before CSE (cse) //----- //                     the first reference
//! // -----// IR Dump After CSE (cse) //----- //                      same results: new reference
//! // -----// IR Dump After Fuse (fuse) //----- //                    rounds otherwise: passed over
//! // -----// IR Dump After Canonicalizer (canonicalize) //----- //   wrong: the culprit
//! ```
//!
//! `dumps` parses the log, `history` rebuilds the whole program at each dump, and `scan` compares
//! it with the last version that could be run. The scan is linear and not a binary search, because
//! a later pass can hide what an earlier one broke.
//!
//! Changes that are each legal can add up to one that is not. So from the second legal change on,
//! the program is also held against its earliest version.
//!
//! In a log of IREE's, `dispatches` gives each dispatch a history of its own, which is scanned in the
//! same way after that of the program.

mod calculations;
#[cfg(test)]
mod dispatch_tests;
mod dispatches;
mod dumps;
mod history;
mod report;
mod scan;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod torch_tests;

pub use report::*;
use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_values::lacks_weights;

use self::history::History;
use self::scan::scan;
use crate::compare::Search;
use crate::job::{Pace, like};
use crate::paste;

pub async fn bisect(request: &Bisect, pace: &Pace) -> Result<Bisection> {
    let mut found = paste::find(&request.text)?;
    let mut notes = std::mem::take(&mut found.notes);
    let profile = like::choose(request.search.like, &request.text, &mut notes);
    let (dumps, without_output) = dumps::read(&found, profile, &request.search)?;
    if dumps.len() < 2 {
        let count = dumps.len();
        return Err(Diagnostic::usage(format!("expected at least two IR dumps, but found {count}")).with_note(
            None,
            "write them with `mlir-opt … --mlir-print-ir-before-all --mlir-print-ir-after-all 2> dump.txt`",
        ));
    }
    let lacks_weights = dumps.iter().any(|dump| lacks_weights(&dump.module));
    let (search, first) = (&request.search, dumps[0].span);
    let (mut host, mut dispatches) = dispatches::separate(dumps);
    // The user's function and inputs are for a dispatch if they name it, or if there is nothing else.
    let is_named = |name: &str| search.entry_name() == Some(name);
    if dispatches.iter().any(|(dispatch, _)| is_named(&dispatch.name)) {
        dispatches.retain(|(dispatch, _)| is_named(&dispatch.name));
        host.clear();
    }
    let mut dispatches = dispatches.into_iter();
    let history = match host.is_empty().then(|| dispatches.next()).flatten() {
        Some((dispatch, dumps)) => History::new(&request.text, dumps, Some(dispatch)),
        None => History::new(&request.text, host, None),
    };
    let mut bisection = search_history(&history, search, pace).await?;

    let generated = search.generated_only();
    for (dispatch, dumps) in dispatches {
        if bisection.culprit.is_none() {
            let is_first = dumps[0].span == first;
            let history = History::new(&request.text, dumps, Some(dispatch));
            let mut found = scan(&history, &generated, pace).await;
            found.without_input.retain(|_| is_first);
            bisection.merge(found);
        }
    }
    bisection.without_output = without_output;
    bisection.lacks_weights = lacks_weights;
    bisection.notes.splice(..0, notes);
    Ok(bisection)
}

/// Scans a history on the user's inputs, and then on generated ones if the search allows that.
async fn search_history(history: &History, search: &Search, pace: &Pace) -> Result<Bisection> {
    let has_given = search.is_narrow() || !search.inputs.is_empty();
    if let Some(name) = search.entry_name().filter(|name| has_given && !history.has(name)) {
        return Err(Diagnostic::usage(format!("no dump has a function @{name}")));
    }
    if !has_given {
        return Ok(scan(history, &search.generated_only(), pace).await);
    }
    let given = scan(history, search, pace).await;
    if !search.inputs.is_empty()
        && let Some(error) = misfit(&given)
    {
        return Err(error.clone());
    }
    // No inputs can be generated for a Triton kernel.
    let first = &history.dumps[0].module;
    let has_kernel = first.all_ops().any(|op| first[op].is_kernel());
    if search.is_narrow() || has_kernel || given.culprit.is_some() {
        return Ok(given);
    }
    let rest = scan(history, &search.generated_only(), pace).await;
    Ok(Bisection { unchecked_on_given: Some(given.unchecked()), ..rest })
}

/// If no dump could be compared because the user's inputs do not fit, the error that says so.
fn misfit(bisection: &Bisection) -> Option<&Diagnostic> {
    let statuses = || bisection.steps.iter().map(|step| &step.status);
    if statuses()
        .any(|status| matches!(status, Status::Same(_) | Status::Legal(..) | Status::Differs))
    {
        return None;
    }
    statuses().find_map(|status| match status {
        Status::Unchecked(error) if error.kind == Kind::Usage => Some(error),
        _ => None,
    })
}
