//! Source spans, and the errors, warnings and notes that point at them.
//!
//! A [`Diagnostic`] holds byte offsets, not lines and columns. [`render`] works those out from the
//! text. In the text `func.func @f() {\n  oops\n}`, with the prefix `a.mlir:`:
//!
//! ```text
//! Diagnostic::invalid(Span::new(19, 23), "unknown op")
//!     renders as    a.mlir:2:3: error: unknown op
//! ```
//!
//! Its [`Kind`] decides the exit status, and its [`ErrorCode`] lets a program identify the error.

mod code;

use std::cell::OnceCell;
use std::fmt;

use serde::{Deserialize, Serialize};

pub use code::ErrorCode;

/// A range of bytes in the text that was parsed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The severity of a diagnostic and, for an error, its category, which decides the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Note,
    Warning,
    /// The program is invalid, illegal for its target or undefined, or an expectation failed.
    Invalid,
    /// The request is wrong: a flag, or an input that does not fit the signature.
    Usage,
    /// The program is valid as far as we can tell, but needs something that we do not have.
    Unsupported,
    /// A stated limit was reached.
    Limit,
    /// A dump of the IR between two passes. It is printed verbatim, with no location or severity.
    Dump,
}

impl Kind {
    pub fn exit_status(self) -> u8 {
        match self {
            Self::Note | Self::Warning | Self::Dump => 0,
            Self::Invalid => 1,
            Self::Usage => 2,
            Self::Unsupported => 3,
            Self::Limit => 4,
        }
    }

    pub fn is_error(self) -> bool {
        self.exit_status() != 0
    }
}

/// A remark on a [`Diagnostic`], perhaps about another place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub span: Option<Span>,
    pub message: String,
}

/// An error, a warning or a note, and where in the text it points.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub kind: Kind,
    /// Which error this is. Notes and warnings have no code.
    pub code: Option<ErrorCode>,
    pub span: Option<Span>,
    pub message: String,
    pub notes: Vec<Note>,
}

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

impl Diagnostic {
    pub fn new(kind: Kind, span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        let code = ErrorCode::general(kind);
        Self { kind, code, span: span.into(), message: message.into(), notes: Vec::new() }
    }

    /// Replaces the general code of `code`'s kind with `code`. Any other diagnostic is unchanged.
    ///
    /// For example, the parser's caller classifies all its errors as [`ErrorCode::Syntax`]. An
    /// error for reaching a limit has another kind, so it keeps its own code.
    pub fn classify(mut self, code: ErrorCode) -> Self {
        if self.code == ErrorCode::general(code.kind()) {
            self.code = Some(code);
        }
        self
    }

    /// Changes the kind, for example to downgrade an error to a warning. A new kind resets the
    /// code.
    pub fn with_kind(self, kind: Kind) -> Self {
        if kind == self.kind { self } else { Self { kind, code: ErrorCode::general(kind), ..self } }
    }

    pub fn invalid(span: Span, message: impl Into<String>) -> Self {
        Self::new(Kind::Invalid, span, message)
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Kind::Usage, None, message)
    }

    pub fn with_note(mut self, span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        self.notes.push(Note { span: span.into(), message: message.into() });
        self
    }
}

/// Writes the message alone, since a line and a column need the text: see [`render`].
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}

/// The first error of the most severe kind. An invalid program outranks an unsupported one, since
/// it would be wrong even if everything in it were supported.
pub fn gravest_error(diagnostics: &[Diagnostic]) -> Option<&Diagnostic> {
    [Kind::Usage, Kind::Limit, Kind::Invalid, Kind::Unsupported]
        .into_iter()
        .find_map(|kind| diagnostics.iter().find(|diagnostic| diagnostic.kind == kind))
}

/// The exit status for a set of messages: that of the gravest error, or 0.
pub fn exit_status(diagnostics: &[Diagnostic]) -> u8 {
    gravest_error(diagnostics).map_or(0, |error| error.kind.exit_status())
}

/// Formats each diagnostic and note on a line of its own, as in `3:8: error: …`. The spans are
/// offsets into `text`. `prefix` is either empty or a file's name followed by a colon.
pub fn render(diagnostics: &[Diagnostic], text: &str, prefix: &str) -> String {
    let lines = Lines::new(text);
    let line = |span: Option<Span>, severity: &str, message: &str| {
        let place = span.map(|span| {
            format!("{prefix}{}:{}: ", lines.line(span.start), lines.column(span.start))
        });
        format!("{}{severity}: {message}\n", place.unwrap_or_default())
    };
    let mut out = String::new();
    for Diagnostic { kind, span, message, notes, .. } in diagnostics {
        let severity = match kind {
            Kind::Dump => {
                out.extend([message, "\n"]);
                continue;
            }
            Kind::Note => "note",
            Kind::Warning => "warning",
            _ => "error",
        };
        out += &line(*span, severity, message);
        out.extend(notes.iter().map(|note| line(note.span, "note", &note.message)));
    }
    out
}

/// A count with its noun, as in "1 op" and "2 ops".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The candidate that `word` is most likely a misspelling of, for a "did you mean" hint. It must be
/// within one edit, or within two if the word is long.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    fn within(a: &[u8], b: &[u8], edits: usize) -> bool {
        let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
        let (a, b) = (&a[same..], &b[same..]);
        let after = |i: usize, j: usize| {
            a.get(i..).zip(b.get(j..)).is_some_and(|(a, b)| within(a, b, edits - 1))
        };
        let swapped = matches!((a, b), ([p, q, ..], [r, s, ..]) if (p, q) == (s, r));
        a == b || edits > 0 && (after(1, 1) || after(1, 0) || after(0, 1) || swapped && after(2, 2))
    }
    let distance = |candidate: &str| {
        (0..=1 + usize::from(word.len() > 12))
            .find(|&edits| within(word.as_bytes(), candidate.as_bytes(), edits))
    };
    let near =
        candidates.into_iter().filter_map(|candidate| Some((distance(candidate)?, candidate)));
    near.min().map(|(_, candidate)| candidate)
}

/// Finds the line and column of a byte offset.
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    /// The number of characters before each chunk of `CHUNK` bytes. Without it, finding the columns
    /// of many errors on one very long line would take quadratic time.
    characters: OnceCell<Vec<usize>>,
}

impl<'a> Lines<'a> {
    const CHUNK: usize = 1024;

    pub fn new(text: &'a str) -> Self {
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        Self {
            text,
            starts: std::iter::once(0).chain(breaks).collect(),
            characters: OnceCell::new(),
        }
    }

    /// The line that holds `offset`, counted from 1.
    pub fn line(&self, offset: u32) -> usize {
        self.starts.partition_point(|&start| start <= offset as usize)
    }

    /// The column of `offset` in characters, counted from 1.
    pub fn column(&self, offset: u32) -> usize {
        let start = self.starts[self.line(offset) - 1];
        let end = self.text.floor_char_boundary(offset as usize);
        self.characters_before(end) - self.characters_before(start) + 1
    }

    fn characters_before(&self, offset: usize) -> usize {
        let count = |from, to| {
            let [from, to] = [from, to].map(|at| self.text.floor_char_boundary(at));
            self.text[from..to].chars().count()
        };
        let before = self.characters.get_or_init(|| {
            let starts = (0..=self.text.len()).step_by(Self::CHUNK);
            let running = |total: &mut usize, start: usize| {
                Some(std::mem::replace(total, *total + count(start, start + Self::CHUNK)))
            };
            starts.scan(0, running).collect()
        });
        before[offset / Self::CHUNK] + count(offset - offset % Self::CHUNK, offset)
    }

    /// The bytes of a line, without its line break.
    pub fn span(&self, line: usize) -> Option<Span> {
        let start = *self.starts.get(line.checked_sub(1)?)?;
        let end = self.starts.get(line).copied().unwrap_or(self.text.len());
        Some(Span::new(start, start + self.text[start..end].trim_end_matches(['\r', '\n']).len()))
    }
}
