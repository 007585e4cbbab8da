//! Finds the IR in whatever a user pasted, such as an issue, an email, a diff or a terminal log.
//!
//! ```text
//! This crashes for me:                          prose, which is dropped
//! > func.func @f(%x: tensor&lt;2xf32&gt;) {     unquoted, and repaired to `tensor<2xf32>`
//! >   return
//! > }
//! ```
//!
//! The text is [cleaned](clean) first, of damaged characters, log prefixes and string escapes. If every line then looks like MLIR, the text is taken
//! whole. Otherwise it is a report, and the runs of IR lines are picked out of it. Either way, a
//! [`SourceMap`] leads back to the original text, so errors point at what the user pasted.

mod archive;
mod escaped;
mod excerpt;
mod hunk;
mod language;
mod line;
mod prefix;
mod rendered;
mod repair;
mod report;
mod template;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use memchr::memmem;
use rustc_hash::FxHashSet;
use ulpwise_diag::{Diagnostic, Kind, Result, Span, counted};
use ulpwise_kernel::byte_size;

use crate::link::Task;
pub use archive::unpack;
use excerpt::Builder;
pub use excerpt::{Excerpt, Part, SourceMap};
use line::{Look, dump_title, is_divider, lines};
use repair::Repair;
use report::{IrLines, Rank};

pub const DIVIDER: &str = "// -----";

/// What is in the header of each dump that a pass manager writes.
pub const DUMP_MARK: &str = "IR Dump ";

/// The most bytes of text that are read.
pub const MAX_TEXT: usize = 1 << 30;

/// The IR in a text.
pub struct Found<'a> {
    pub snippets: Vec<Snippet<'a>>,
    /// Ops that end in a `return`, and were left out because the text has whole functions too.
    pub bodies: Vec<Snippet<'a>>,
    /// What was repaired or left out.
    pub notes: Vec<Diagnostic>,
}

/// IR that is treated as one file: the whole of a plain text, or one passage of a report.
pub struct Snippet<'a> {
    pub excerpt: Excerpt<'a>,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Plain,
    Report,
    Hunk { file: Option<String> },
}

impl<'a> Found<'a> {
    /// Takes text that is known to be plain MLIR.
    pub fn plain(text: &'a str) -> Self {
        let snippet = Snippet { excerpt: Excerpt::whole(text), source: Source::Plain };
        Self { snippets: vec![snippet], bodies: Vec::new(), notes: Vec::new() }
    }

    /// Every part that holds more than comments.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let parts = self.snippets.iter().flat_map(|snippet| snippet.excerpt.as_part().split());
        parts.filter(Part::has_code)
    }

    /// All the IR as one file, with dividers between what was found apart.
    pub fn joined(&self) -> String {
        let texts: Vec<_> = self.snippets.iter().map(|snippet| snippet.excerpt.text()).collect();
        texts.join(&format!("\n{DIVIDER}\n\n"))
    }
}

impl<'a> Part<'a> {
    /// Divides at each `// -----`, and before each header of an IR dump.
    pub fn split(&self) -> Vec<Self> {
        let bytes = self.text.as_bytes();
        let mut marks: Vec<_> =
            memmem::find_iter(bytes, DIVIDER).chain(memmem::find_iter(bytes, DUMP_MARK)).collect();
        marks.sort();
        let (mut parts, mut start, mut seen) = (Vec::new(), 0, 0);
        for mark in marks {
            if mark < seen {
                continue;
            }
            let from = self.text[..mark].rfind('\n').map_or(0, |at| at + 1);
            seen = self.text[mark..].find('\n').map_or(bytes.len(), |at| mark + at + 1);
            let line = self.text[from..seen].trim_ascii();
            if is_divider(line) || (dump_title(line).is_some() && from > start) {
                parts.push(self.slice(start..from));
                start = if is_divider(line) { seen } else { from };
            }
        }
        parts.push(self.slice(start..bytes.len()));
        parts
    }

    /// What the header of an IR dump says, if this part starts with one: `After CSE (cse)`.
    pub fn dump_title(&self) -> Option<&'a str> {
        dump_title(self.text.lines().next()?)
    }

    pub fn has_code(&self) -> bool {
        self.first_code().is_some()
    }

    /// The first line that is neither blank nor a comment, in the user's text.
    pub fn first_code(&self) -> Option<Span> {
        let line =
            lines(self.text).find(|line| !matches!(line.look(), Look::Blank | Look::Comment))?;
        let indent = line.text.len() - line.text.trim_ascii_start().len();
        Some(self.origin.place(Span::new(line.start + indent, line.end())))
    }
}

impl Task {
    /// The task for text that has just arrived. A file of many tests is not one program to run, and
    /// nor is a test of errors or of passes.
    pub fn suiting(text: &str) -> Self {
        if text.matches(DUMP_MARK).nth(1).is_some() {
            return Self::Tool("bisect");
        }
        let has = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
        let is_test = has(&["// expected-"])
            || has(&["// RUN:", "// CHECK", "check.expect_"]) && has(&["\n// -----"])
            || has(&["// RUN:"]) && has(&["opt "]) && !has(&["runner", "run-m"]);
        if is_test { Self::Test } else { Self::Run }
    }
}

/// The whole of a text, prose and commands too, as it was before a browser, a log or a string
/// literal changed it.
pub fn clean(text: &str) -> Excerpt<'_> {
    let is_literal = |repair| repair == Repair::StringEscape;
    let mut cleaned = escaped::unescape(prefix::strip(repair::repair(Excerpt::whole(text))));
    // What a literal held may be a whole report, with damage and literals of its own.
    if cleaned.repairs().any(is_literal) {
        cleaned = escaped::unescape(prefix::strip(repair::repair(cleaned)));
    }
    template::fill(cleaned)
}

pub fn find(text: &str) -> Result<Found<'_>> {
    refuse_unreadable(text)?;
    let repaired = clean(text);
    let (mut notes, mut bodies) = (Vec::new(), Vec::new());
    let was_embedded = repaired
        .repairs()
        .any(|it| matches!(it, Repair::Tag | Repair::StringEscape | Repair::Layout));
    let is_plain = !was_embedded
        && line::is_plain(repaired.text())
        && !language::starts_in_another_language(repaired.text());
    let snippets = if is_plain {
        vec![Snippet { excerpt: repaired, source: Source::Plain }]
    } else {
        pick_from_report(&rendered::restore(repaired), &mut bodies, &mut notes)?
    };
    let mut repairs = BTreeMap::new();
    for repair in snippets.iter().flat_map(|snippet| snippet.excerpt.repairs()) {
        *repairs.entry(repair).or_insert(0) += 1;
    }
    notes
        .extend(repairs.into_iter().filter_map(|(repair, count)| repair.describe(count)).map(note));
    Ok(Found { snippets, bodies, notes })
}

fn note(message: String) -> Diagnostic {
    Diagnostic::new(Kind::Note, None, message)
}

fn refuse_unreadable(text: &str) -> Result<()> {
    let start: Vec<char> = text.chars().take(8).collect();
    let (kind, message) = match start[..] {
        _ if text.len() > MAX_TEXT => {
            let [size, limit] = [text.len(), MAX_TEXT].map(|bytes| byte_size(bytes as u64));
            (Kind::Limit, format!("the text has {size}, and the limit is {limit}"))
        }
        ['M', 'L', '\u{fffd}' | '\u{ef}', 'R', ..] | [_, _, _, '\0', 'T', 'O', 'S', 'A'] => (
            Kind::Unsupported,
            "this is MLIR bytecode or a TOSA flatbuffer that was read as text: open it as a file"
                .to_owned(),
        ),
        ['\u{1f}', '\u{fffd}', ..] | ['P', 'K', '\u{3}', '\u{4}', ..] => (
            Kind::Unsupported,
            "this is an archive that was read as text: open it as a file".to_owned(),
        ),
        ['\u{fffd}', 'N', 'U', 'M', 'P', 'Y', ..] => (
            Kind::Usage,
            "this is a .npy array, not a program: give it as an input, as in `--input=@a.npy`"
                .to_owned(),
        ),
        _ => return Ok(()),
    };
    Err(Diagnostic::new(kind, None, message))
}

fn pick_from_report(
    text: &Excerpt,
    bodies: &mut Vec<Snippet>,
    notes: &mut Vec<Diagnostic>,
) -> Result<Vec<Snippet<'static>>> {
    let mut runs = report::scan(text.text());
    let Some(best) = runs.iter().map(|run| run.rank).max() else {
        let start = text.as_part().first_code().unwrap_or_default();
        return Err(Diagnostic::invalid(start, "found no MLIR in this text").with_note(
            None,
            "expected a module, a function or ops, by themselves or in a code fence, a diff or a quote",
        ));
    };
    let fragments = runs.iter().filter(|run| run.rank == Rank::Loose && best == Rank::Whole);
    let ends_in_return = |run: &&IrLines| {
        let last = run.lines.iter().rfind(|line| line.look() != Look::Blank);
        last.is_some_and(|line| {
            line.text.trim_start().trim_start_matches("func.").starts_with("return %")
        })
    };
    bodies.extend(
        fragments
            .clone()
            .filter(ends_in_return)
            .map(|run| assemble(text, std::slice::from_ref(run))),
    );
    let fragments = fragments.count();
    let mut seen = FxHashSet::default();
    runs.retain(|run| {
        let words = run.lines.iter().flat_map(|line| line.text.split_ascii_whitespace());
        let file = if let Source::Hunk { file } = &run.source { file.clone() } else { None };
        run.rank == best && (file.is_some() || seen.insert(words.collect::<Vec<_>>()))
    });
    let cut = runs.iter().filter(|run| run.cut).count();
    let same_file =
        |a: &IrLines, b: &IrLines| matches!(a.source, Source::Hunk { .. }) && a.source == b.source;
    let snippets: Vec<_> = runs.chunk_by(same_file).map(|runs| assemble(text, runs)).collect();

    let place = match snippets[0].source {
        Source::Hunk { .. } => "the new side of a diff",
        _ if best < Rank::Loose => "a compiler's message",
        _ => "other text",
    };
    let count = snippets
        .iter()
        .flat_map(|snippet| snippet.excerpt.as_part().split())
        .filter(Part::has_code)
        .count();
    let what = if count == 1 { "the IR".to_owned() } else { format!("{count} parts of IR") };
    notes.push(note(format!("took {what} from {place}")));
    if fragments > 0 {
        notes.push(note(format!(
            "left out ops that stand apart from any function, in {}",
            counted(fragments, "place")
        )));
    }
    if cut > 0 {
        notes.push(note(format!(
            "kept only the complete ops of a function that a hunk cuts, in {}",
            counted(cut, "place")
        )));
    }
    Ok(snippets)
}

/// Joins runs into one snippet, with dividers between them.
fn assemble(text: &Excerpt, runs: &[IrLines]) -> Snippet<'static> {
    let mut builder = Builder::new(text);
    for (index, run) in runs.iter().enumerate() {
        let filled = |line: &line::Line| line.look() != Look::Blank;
        let first = run.lines.iter().position(filled).unwrap_or(0);
        let last = run.lines.iter().rposition(filled).unwrap_or(0);
        let (start, end) = (run.lines[first].start, run.lines[last].end());
        if index > 0 {
            builder.replace(start..start, &format!("\n{DIVIDER}\n\n"), Repair::Layout);
        }
        for line in &run.lines[first..=last] {
            // The oldest dumps have headers that are not comments.
            if line.look() == Look::Message && dump_title(line.text).is_some() {
                builder.replace(line.start..line.start, "// ", Repair::Layout);
            }
            if text.text()[line.end()..].starts_with('\n') {
                builder.copy(line.start..line.end() + 1);
            } else {
                builder.copy(line.start..line.end());
                builder.replace(line.end()..line.end(), "\n", Repair::Layout);
            }
        }
        for _ in 0..run.missing_braces {
            builder.replace(end..end, "}\n", Repair::ClosingBrace);
        }
    }
    Snippet { excerpt: builder.finish(), source: runs[0].source.clone() }
}
