//! Sorts the lines of a report into IR, code and prose.

use ulpwise_diag::Span;

use super::prose::{has, words};
use crate::paste::Part;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Prose,
    /// A line in a code fence, an indented block or a terminal session.
    Code,
    /// The line that opens or closes a fence.
    Fence,
    Ir,
    /// A comment in the IR, from after its `//`.
    Comment,
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Without its indent and its quote marks.
    pub text: &'a str,
    /// Where `text` starts in the cleaned report.
    pub start: usize,
    /// Where it ends in the report as it was pasted.
    pub pasted_end: u32,
    pub kind: Kind,
}

/// The lines that are not blank. `ir` holds the places of the IR in the pasted text, in order. Of
/// several lines of IR in a row, only the first is kept.
pub fn lines<'a>(report: &Part<'a>, ir: &[Span]) -> Vec<Line<'a>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut places = ir.iter().copied().peekable();
    let (mut end, mut is_fenced, mut last_place) = (0, false, None);
    for whole in report.text.split_inclusive('\n') {
        let mut body = unquoted(whole);
        let mut start = end + whole.len() - body.len();
        end += whole.len();
        body = body.trim_end();
        if body.is_empty() {
            continue;
        }
        let pasted = report.origin.place(Span::new(start, start + body.len()));
        while places.next_if(|place| place.end <= pasted.start).is_some() {}
        let place = places.peek().filter(|place| place.start < pasted.end).copied();
        let is_fence = is_fence(body);
        is_fenced ^= is_fence;
        let kind = match &place {
            Some(_) if let Some(comment) = body.strip_prefix("//") => {
                (body, start) = (comment, start + 2);
                Kind::Comment
            }
            Some(_) => Kind::Ir,
            None if is_fence => Kind::Fence,
            None if is_fenced || whole.starts_with(['\t', '$']) || whole.starts_with("    ") => {
                Kind::Code
            }
            None => Kind::Prose,
        };
        let is_more_ir = kind == Kind::Ir && place == last_place;
        if !is_more_ir || lines.last().is_some_and(|last| last.kind != Kind::Ir) {
            lines.push(Line { text: body, start, pasted_end: pasted.end, kind });
        }
        if kind == Kind::Ir
            && let Some(at) = complaint(body)
        {
            let (text, start) = (&body[at..], start + at);
            lines.push(Line { text, start, pasted_end: pasted.end, kind: Kind::Prose });
        }
        last_place = place;
    }
    lines
}

/// Where a comment starts, beside an op that prints, which tells what came and what should have.
fn complaint(line: &str) -> Option<usize> {
    let (_, comment) = line.strip_prefix("vector.print ")?.split_once("//")?;
    let words = words(comment);
    (has(&words, "prints got actual*") && has(&words, "expect* should instead"))
        .then_some(line.len() - comment.len())
}

/// A line without the `> ` of a quote. Python's `>>>` stays.
fn unquoted(line: &str) -> &str {
    let mut rest = line.trim_start();
    while let Some(inner) = rest.strip_prefix('>').filter(|_| !rest.starts_with(">>>")) {
        rest = inner.trim_start();
    }
    rest
}

/// Whether a line opens or closes a fence, and does not just start with code in three backticks.
fn is_fence(line: &str) -> bool {
    (line.starts_with("```") || line.starts_with("~~~"))
        && !line.trim_start_matches(['`', '~']).contains('`')
}
