//! Diagnostics as `FILE:LINE:COLUMN: error: …` above the source line, and as JSON.
//!
//! The work for each one is bounded, however long its line is.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};
use ulpwise_core::api::{Diagnostic, ErrorCode, Kind, Lines, Span};
use unicode_width::UnicodeWidthStr;

use crate::terminal::{self, harmless};

/// How many bytes of a line are shown on each side of the place.
const CONTEXT_BYTES: usize = 100;

pub struct Renderer<'a> {
    name: &'a str,
    text: &'a str,
    lines: Lines<'a>,
}

/// Shows a diagnostic that is about the command line, and not about a file.
pub fn announce(diagnostic: &Diagnostic) {
    Renderer::new("runner", "").show([diagnostic]);
}

impl<'a> Renderer<'a> {
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Self { name, text, lines: Lines::new(text) }
    }

    pub fn show<'d>(&self, diagnostics: impl IntoIterator<Item = &'d Diagnostic>) {
        for diagnostic in diagnostics {
            terminal::complain(&self.text(diagnostic));
        }
    }

    /// The message without colours, for standard output.
    pub fn plain(&self, diagnostic: &Diagnostic) -> String {
        anstream::adapter::strip_str(&self.text(diagnostic)).to_string()
    }

    fn text(&self, diagnostic: &Diagnostic) -> String {
        let mut out = String::new();
        self.message(diagnostic.kind, diagnostic.span, &diagnostic.message, &mut out);
        for note in &diagnostic.notes {
            self.message(Kind::Note, note.span, &note.message, &mut out);
        }
        if diagnostic.code == Some(ErrorCode::UnknownFlag) {
            self.message(Kind::Note, None, "`runner opt --help` lists the flags", &mut out);
        }
        out
    }

    pub fn line(&self, span: Span) -> usize {
        self.lines.line(span.start)
    }

    /// `FILE:LINE:COLUMN`, or the file alone.
    pub fn place(&self, span: Option<Span>) -> String {
        let name = harmless(self.name);
        span.map_or(name.to_string(), |Span { start, .. }| {
            format!("{name}:{}:{}", self.lines.line(start), self.lines.column(start))
        })
    }

    fn message(&self, kind: Kind, span: Option<Span>, message: &str, out: &mut String) {
        let (label, colour) = match kind {
            Kind::Dump => return out.extend([&*harmless(message), "\n"]),
            Kind::Note => ("note", AnsiColor::Cyan),
            Kind::Warning => ("warning", AnsiColor::Yellow),
            _ => ("error", AnsiColor::Red),
        };
        let (bold, style) = (Style::new().bold(), colour.on_default().bold());
        let (place, message) = (self.place(span), harmless(message));
        let _ = writeln!(out, "{bold}{place}:{bold:#} {style}{label}:{style:#} {message}");
        if let Some([before, marked, after]) = span.and_then(|span| self.excerpt(span)) {
            let indent = " ".repeat(before.width());
            let tail = "~".repeat(marked.width().saturating_sub(1));
            let _ = writeln!(out, "{before}{marked}{after}\n{indent}{style}^{tail}{style:#}");
        }
    }

    /// The text of the span's first line: before the span, in it and after it.
    fn excerpt(&self, span: Span) -> Option<[String; 3]> {
        let line = self.lines.span(self.lines.line(span.start))?.range();
        let boundary = |at: usize| self.text.floor_char_boundary(at.clamp(line.start, line.end));
        let start = boundary(span.start as usize);
        let (first, last) =
            (boundary(start.saturating_sub(CONTEXT_BYTES)), boundary(start + CONTEXT_BYTES));
        let end = boundary(span.end as usize).clamp(start, last);
        let shown =
            |from, to| harmless(&self.text[from..to]).replace('\t', "    ").replace('\u{FEFF}', "");
        let dots = |clipped: bool| if clipped { "…" } else { "" };
        Some([
            format!("{}{}", dots(first > line.start), shown(first, start)),
            shown(start, end),
            shown(end, last) + dots(last < line.end),
        ])
    }

    pub fn json(&self, diagnostic: &Diagnostic) -> Value {
        let notes = diagnostic.notes.iter().map(|note| self.located(note.span, &note.message));
        let mut value = self.located(diagnostic.span, &diagnostic.message);
        value["kind"] = json!(diagnostic.kind);
        value["code"] = json!(diagnostic.code);
        value["notes"] = notes.collect();
        value
    }

    fn located(&self, span: Option<Span>, message: &str) -> Value {
        json!({
            "line": span.map(|span| self.lines.line(span.start)),
            "column": span.map(|span| self.lines.column(span.start)),
            "message": message,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(text: &str, start: usize, end: usize) -> String {
        let error = Diagnostic::invalid(Span::new(start, end), "bad");
        Renderer::new("a.mlir", text).plain(&error)
    }

    #[test]
    fn the_mark_is_under_the_place() {
        let shown = plain("x\r\n\t日é %v\ny", 10, 14);
        assert_eq!(shown, "a.mlir:2:5: error: bad\n    日é %v\n        ^~\n");
    }

    #[test]
    fn a_long_line_is_clipped_around_the_place() {
        let side = "é".repeat(5000);
        let shown = plain(&format!("{side}!{side}"), 10_000, 10_001);
        let lines: Vec<_> = shown.lines().collect();
        assert_eq!(lines[0], "a.mlir:1:5001: error: bad");
        assert_eq!(lines[1], format!("…{}!{}…", "é".repeat(50), "é".repeat(49)));
    }

    #[test]
    fn control_characters_do_not_reach_the_terminal() {
        assert_eq!(plain("a\x1b[2J\u{202E}", 0, 1).lines().nth(1), Some("a\u{FFFD}[2J\u{FFFD}"));
    }

    #[test]
    fn any_span_can_be_shown() {
        let text = "é\r\n\n日";
        for start in 0..12 {
            for end in 0..12 {
                assert_eq!(plain(text, start, end).lines().count(), 3);
            }
        }
    }
}
