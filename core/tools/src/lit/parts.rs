//! Works out which parts of a split file fail a RUN line that ends in FileCheck.
//!
//! FileCheck reads the file as a whole, so one failure can hide later ones, and a check may match
//! the output of another part. So the failing parts are blanked out and the line is run again,
//! until it passes.

use ulpwise_diag::{Diagnostic, exit_status};

use super::Host;
use super::pipeline::{Shell, Tool};
use super::script::{Command, RunLine};
use crate::paste::Part;

/// Each round runs the whole line, and most files need two.
const MAX_ROUNDS: usize = 16;

/// Whether a pipeline starts with `--split-input-file`, ends in `FileCheck %s`, and has no `not` or
/// redirected output.
pub(super) fn checks_parts(pipeline: &[Command]) -> bool {
    let [first, .., last] = pipeline else { return false };
    pipeline.iter().all(|it| !it.negated && it.output.is_none() && it.errors.is_none())
        && first.words.iter().any(|word| word.trim_start_matches('-') == "split-input-file")
        && matches!(last.read(), Ok((Tool::FileCheck, _, files)) if files == ["%s"])
}

/// Attributes the `faults` of a line to the `parts` of `text`, and adds the faults that they hid.
///
/// The result is checked both ways: the line passes on a file with only the fault-free parts, and
/// it fails on each of the other parts alone. If that cannot be shown, this returns `None`.
pub(super) fn blame(
    line: &RunLine,
    text: &str,
    parts: &[Part],
    mut faults: Vec<Diagnostic>,
    host: &Host,
) -> Option<Vec<Vec<Diagnostic>>> {
    let run = |text: &str| Shell::of_some_parts(text, host).run(line);
    let (mut blamed, mut rest) = (vec![Vec::new(); parts.len()], text.to_owned());
    for _ in 0..MAX_ROUNDS {
        if exit_status(&faults) == 0 {
            return Some(blamed);
        }
        for fault in faults.into_iter().filter(|fault| fault.kind.is_error()) {
            let place = fault.span.filter(|&span| span != line.span)?.start as usize;
            let at = parts.partition_point(|part| part.range().end <= place);
            let part = parts.get(at).filter(|part| part.range().contains(&place))?;
            if blamed[at].is_empty() {
                if exit_status(&run(part.text)) == 0 {
                    return None;
                }
                rest.replace_range(part.range(), &blanked(part.text));
            }
            blamed[at].push(fault);
        }
        faults = run(&rest);
    }
    None
}

/// Replaces everything but line breaks with spaces, so that the other parts keep their spans.
fn blanked(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}
