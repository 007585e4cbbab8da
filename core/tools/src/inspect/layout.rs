//! Where the IR is in a pasted text, and whether the rest makes that text a bug report.

use std::ops::Range;

use ulpwise_diag::Span;

use crate::paste::{self, DUMP_MARK, Part};
use crate::stated::Stated;

fn place(part: &Part) -> Range<usize> {
    part.origin.place(Span::new(0, part.text.trim_end().len())).range()
}

/// Whether `text` says more than its IR does, so that a triage has something to read: it has
/// Markdown's code fences, or commands or outputs outside its comments. A log of dumps is no report
/// for its command alone.
pub fn is_bug_report(text: &str) -> bool {
    let Ok(found) = paste::find(text) else { return false };
    let parts = Vec::from_iter(found.parts());
    let (mut around, mut start) = (Vec::new(), 0);
    for place in parts.iter().map(place).chain(std::iter::once(text.len()..text.len())) {
        around.extend(text.get(start..place.start).unwrap_or_default().lines().map(str::trim));
        start = place.end;
    }
    around.retain(|line| !line.is_empty() && !line.starts_with("//"));
    if parts.is_empty() || around.is_empty() {
        return false;
    }
    let is_fence = |line: &&str| line.trim_start_matches(['>', ' ']).starts_with("```");
    if around.iter().any(is_fence) && !around.iter().all(is_fence) {
        return true;
    }
    let stated = Stated::read(text, &parts);
    !stated.outputs.is_empty() || !stated.commands.is_empty() && !text.contains(DUMP_MARK)
}

/// Where the part of IR that holds the byte `at` ends, which is where a function can be added to it.
pub fn end_of_part(text: &str, at: u32) -> Option<u32> {
    let found = paste::find(text).ok()?;
    let place = found.parts().map(|part| place(&part)).find(|it| at as usize <= it.end)?;
    Some(place.end as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    const IR: &str = "func.func @main(%x: i8) -> i8 {\n  return %x : i8\n}\n";

    #[test]
    fn a_report_has_more_than_its_ir() {
        let command = "$ iree-run-module --function=main --input=i8=1";
        for text in [format!("It is wrong:\n```mlir\n{IR}```\n"), format!("{IR}\n{command}\n")] {
            assert!(is_bug_report(&text), "{text}");
        }
        let test = format!("// RUN: mlir-opt %s --cse\n{IR}// -----\n{IR}");
        for text in [IR, &format!("```mlir\n{IR}```\n"), &test, "No IR here.\n```\n1 2\n```"] {
            assert!(!is_bug_report(text), "{text}");
        }
    }

    #[test]
    fn a_part_ends_before_its_divider_or_its_fence() {
        let end = IR.trim_end().len() as u32;
        assert_eq!(end_of_part(&format!("{IR}// -----\n{IR}"), 5), Some(end));
        assert_eq!(end_of_part(&format!("See:\n```\n{IR}```\nThanks"), 12), Some(9 + end));
    }
}
