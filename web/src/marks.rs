//! Turns diagnostics into marks in the editor. Spans count UTF-8 bytes, and marks UTF-16 units.

use serde::Serialize;
use ulpwise_core::api::{Diagnostic, Kind, Span};

/// More marks than this would slow the editor and tell the user nothing.
const MOST_MARKS: usize = 500;

/// A diagnostic as CodeMirror takes it.
#[derive(Serialize)]
struct Mark {
    from: usize,
    to: usize,
    severity: &'static str,
    message: String,
}

/// The editor's position for a byte offset.
pub fn position(text: &str, offset: u32) -> usize {
    utf16_len(&text[..text.floor_char_boundary(offset as usize)])
}

fn utf16_len(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

pub fn to_json<'a>(text: &str, diagnostics: impl Iterator<Item = &'a Diagnostic>) -> String {
    let mark = |span: Option<Span>, severity, message| {
        let span = span?;
        // An op's span takes in its regions, and underlining all of those would hide the point.
        let marked = text.get(span.range()).unwrap_or_default().lines().next().unwrap_or_default();
        let from = position(text, span.start);
        Some(Mark { from, to: from + utf16_len(marked), severity, message })
    };
    let marks = diagnostics.filter(|diagnostic| diagnostic.kind != Kind::Note).flat_map(|error| {
        let severity = if error.kind.is_error() { "error" } else { "warning" };
        let message = (error.notes.iter())
            .fold(error.message.clone(), |all, note| format!("{all}\nnote: {}", note.message));
        let notes = error.notes.iter().filter(|note| note.span != error.span);
        let notes = notes.filter_map(|note| mark(note.span, "info", note.message.clone()));
        mark(error.span, severity, message).into_iter().chain(notes)
    });
    serde_json::to_string(&marks.take(MOST_MARKS).collect::<Vec<_>>()).unwrap_or_default()
}
