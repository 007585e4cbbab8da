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

mod dumps;
mod history;
mod report;
mod scan;
#[cfg(test)]
mod tests;

pub use report::*;
use ulpwise_diag::{Diagnostic, Kind, Result};

use self::history::History;
use self::scan::scan;
use crate::job::{Pace, like};
use crate::paste;

pub async fn bisect(request: &Bisect, pace: &Pace) -> Result<Bisection> {
    let mut found = paste::find(&request.text)?;
    let mut notes = std::mem::take(&mut found.notes);
    let mut history = History::read(&request.text, &found);
    let profile = like::choose(request.search.like, &request.text, &mut notes);
    for dump in &mut history.dumps {
        dump.module.profile = profile;
        request.search.grid.inspect(|&grid| dump.module.set_grid(grid));
    }
    if history.dumps.len() < 2 {
        let count = history.dumps.len();
        return Err(Diagnostic::usage(format!("expected at least two IR dumps, but found {count}")).with_note(
            None,
            "write them with `mlir-opt … --mlir-print-ir-before-all --mlir-print-ir-after-all 2> dump.txt`",
        ));
    }
    let search = &request.search;
    let has_given = search.is_narrow() || !search.inputs.is_empty();
    if let Some(name) = search.entry_name().filter(|name| has_given && !history.has(name)) {
        return Err(Diagnostic::usage(format!("no dump has a function @{name}")));
    }

    let mut bisection = if has_given {
        let given = scan(&history, search, pace).await;
        if !search.inputs.is_empty()
            && let Some(error) = misfit(&given)
        {
            return Err(error.clone());
        }
        // No inputs can be generated for a Triton kernel.
        let first = &history.dumps[0].module;
        let has_kernel = first.all_ops().any(|op| first[op].is_kernel());
        if search.is_narrow() || has_kernel || given.culprit.is_some() {
            given
        } else {
            let rest = scan(&history, &search.generated_only(), pace).await;
            Bisection { unchecked_on_given: Some(given.unchecked()), ..rest }
        }
    } else {
        scan(&history, &search.generated_only(), pace).await
    };
    bisection.notes.splice(..0, notes);
    Ok(bisection)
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
