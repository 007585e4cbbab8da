//! Names the first pass in a log of IR dumps whose output gives another answer than its input.
//!
//! Each dump is compared with the last one that could be run. The scan is in order and not by
//! halves, since a later pass can hide what an earlier one broke.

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
use crate::job::Pace;
use crate::paste;

pub async fn bisect(request: &Bisect, pace: &Pace) -> Result<Bisection> {
    let mut found = paste::find(&request.text)?;
    let notes = std::mem::take(&mut found.notes);
    let history = History::read(&request.text, &found);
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
        if let Some(error) = misfit(&given).filter(|_| !search.inputs.is_empty()) {
            return Err(error.clone());
        }
        if search.is_narrow() || given.culprit.is_some() {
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

/// Why the user's inputs fit none of the dumps, if that is so.
fn misfit(bisection: &Bisection) -> Option<&Diagnostic> {
    let statuses = || bisection.steps.iter().map(|step| &step.status);
    if statuses().any(|status| matches!(status, Status::Same(_) | Status::Differs)) {
        return None;
    }
    statuses().find_map(|status| match status {
        Status::Unchecked(error) if error.kind == Kind::Usage => Some(error),
        _ => None,
    })
}
