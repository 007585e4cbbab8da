//! Turns diagnostics and values into marks in the editor. Spans count UTF-8 bytes, and marks UTF-16
//! units.

use serde::Serialize;
use ulpwise_core::api::inspect::Role;
use ulpwise_core::api::{Diagnostic, Kind, Span};

use crate::outcome::Outcome;
use crate::views::{split_at_quotes, ulps};

/// More marks than this would slow the editor and tell the user nothing.
const MAX_MARKS: usize = 500;

/// A diagnostic as CodeMirror takes it.
#[derive(Serialize)]
struct Mark {
    from: usize,
    to: usize,
    severity: &'static str,
    /// The message, split at its backticks. The items at odd positions are shown as code.
    pieces: Vec<String>,
}

/// Gives the editor's position for a byte offset, in a time that does not grow with the text.
pub fn positions(text: &str) -> impl Fn(u32) -> usize {
    const BLOCK: usize = 1024;
    let (bytes, mut starts) = (text.as_bytes(), vec![0]);
    for block in bytes.chunks_exact(BLOCK) {
        starts.push(starts[starts.len() - 1] + utf16_len(block));
    }
    move |offset| {
        let offset = text.floor_char_boundary(offset as usize);
        starts[offset / BLOCK] + utf16_len(&bytes[offset - offset % BLOCK..offset])
    }
}

/// The byte offset for a position in the editor.
pub fn offset(text: &str, position: usize) -> u32 {
    let mut units = 0;
    let before = text.chars().take_while(|c| {
        units += c.len_utf16();
        units <= position
    });
    before.map(char::len_utf8).sum::<usize>() as u32
}

/// Counts each character at its first byte, so the bytes may be cut anywhere.
fn utf16_len(bytes: &[u8]) -> usize {
    let units = |byte: &u8| usize::from(!(0x80..0xC0).contains(byte)) + usize::from(*byte >= 0xF0);
    if bytes.is_ascii() { bytes.len() } else { bytes.iter().map(units).sum() }
}

pub fn to_json<'a>(text: &str, diagnostics: impl Iterator<Item = &'a Diagnostic>) -> String {
    let position = positions(text);
    let mark = |span: Option<Span>, severity, message: String| {
        let span = span?;
        // An op's span takes in its regions, and underlining all of those would hide the point.
        let marked = text.get(span.range()).unwrap_or_default().lines().next().unwrap_or_default();
        let from = position(span.start);
        let pieces = split_at_quotes(&message).into_iter().map(str::to_owned).collect();
        Some(Mark { from, to: from + utf16_len(marked.as_bytes()), severity, pieces })
    };
    let marks = diagnostics.filter(|diagnostic| diagnostic.kind != Kind::Note).flat_map(|error| {
        let severity = if error.kind.is_error() { "error" } else { "warning" };
        let message = (error.notes.iter())
            .fold(error.message.clone(), |all, note| format!("{all}\nnote: {}", note.message));
        let notes = error.notes.iter().filter(|note| note.span != error.span);
        let notes = notes.filter_map(|note| mark(note.span, "info", note.message.clone()));
        mark(error.span, severity, message).into_iter().chain(notes)
    });
    serde_json::to_string(&marks.take(MAX_MARKS).collect::<Vec<_>>()).unwrap_or_default()
}

#[derive(Serialize)]
struct Preview<'a> {
    at: usize,
    index: usize,
    text: &'a str,
    inline: bool,
}

#[derive(Serialize)]
struct Heat {
    at: usize,
    level: &'static str,
    title: String,
}

#[derive(Serialize)]
struct Notes<'a> {
    previews: Vec<Preview<'a>>,
    heat: Vec<Heat>,
}

/// The name of the value at `span`. An implicit value, which is not in the text, has none.
pub fn name(text: &str, span: Span) -> Option<&str> {
    text.get(span.range()).filter(|name| name.starts_with('%') && !name.contains(' '))
}

/// The value of each line, and where error enters, as `notes.ts` takes them.
pub fn notes_json(outcome: &Outcome) -> String {
    let text = &outcome.document.text;
    let position = positions(text);
    let at = |span: Span| position(span.start);
    let named = outcome.value_list.0.iter().enumerate().filter_map(|(index, value)| {
        let inline = value.role == Role::Intermediate && name(text, value.span).is_some();
        let preview = Preview { at: at(value.span), index, text: &value.preview, inline };
        (inline || value.role == Role::Argument).then_some(preview)
    });
    let mut heat = Vec::new();
    if let Some(explanation) = &outcome.explanation {
        heat.extend(explanation.ops.iter().filter(|op| op.error > 0.0).map(|op| Heat {
            at: at(op.span),
            level: if op.error > 1.0 { "carries" } else { "rounds" },
            title: format!("{} is off by up to {}", op.op, ulps(op.error)),
        }));
        heat.extend(explanation.findings.iter().map(|finding| Heat {
            at: at(finding.span),
            level: "blamed",
            title: format!("Error enters here: {}", finding.message),
        }));
    }
    serde_json::to_string(&Notes { previews: named.collect(), heat }).unwrap_or_default()
}
