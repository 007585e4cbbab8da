//! Removes what a log, a pager or a REPL puts before each line.
//!
//! ```text
//! [12:00:01] job |   %0 = arith.addi %a, %b : i32
//! [12:00:02] job |   return %0 : i32
//! ```
//!
//! There is no list of log formats. A line in which IR starts late shows where a prefix may end,
//! and the next line shows how much of that repeats, apart from its numbers and spaces. Here that
//! is `[0:0:0]job|`, which is then removed from all the neighbouring lines that have it.

use super::excerpt::Excerpt;
use super::line::{Line, Look, ir_start, lines, look};
use super::repair::{Repair, Replacement, apply};

/// What GitHub Actions and Azure Pipelines put before every line, as a [`Pattern`].
const TIMESTAMP: &str = "0-0-0T0:0:0.0Z";

/// A prefix without its spaces, and with a `0` for each number.
struct Pattern(String);

/// The characters of a line as a [`Pattern`] has them, each with the offset after it.
fn symbols(line: &str) -> impl Iterator<Item = (char, usize)> {
    let mut chars = line.char_indices().filter(|(_, c)| !c.is_whitespace()).peekable();
    std::iter::from_fn(move || {
        let (at, c) = chars.next()?;
        let mut end = at + c.len_utf8();
        if !c.is_ascii_digit() {
            return Some((c, end));
        }
        while chars.next_if(|&(at, c)| at == end && c.is_ascii_digit()).is_some() {
            end += 1;
        }
        Some(('0', end))
    })
}

impl Pattern {
    /// The prefix that `line` has before its IR, if the line after it has it too.
    fn shown_by(line: &str, next: &str) -> Option<Self> {
        let head = &line[..ir_start(line)?];
        let is_ir = head.contains("//") || head.trim_ascii_end().ends_with('{');
        let shared = symbols(head).zip(symbols(next)).take_while(|(a, b)| a.0 == b.0);
        let pattern = Self(shared.map(|((symbol, _), _)| symbol).collect());
        // The marks of quotes and diffs mean something, and are read later.
        if is_ir || pattern.0.chars().all(|c| "+->\"'".contains(c)) {
            return None;
        }
        let rest = look(&next[pattern.len_in(next)?..]);
        (rest.is_code() || rest == Look::Comment).then_some(pattern)
    }

    /// How long the prefix is in `line`, with the one space or tab that ends it.
    fn len_in(&self, line: &str) -> Option<usize> {
        let (mut found, mut end) = (symbols(line), 0);
        for wanted in self.0.chars() {
            (_, end) = found.next().filter(|&(symbol, _)| symbol == wanted)?;
        }
        let rest = &line[end..];
        let splits_word =
            self.0.ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphanumeric);
        (!splits_word).then_some(end + usize::from(rest.starts_with([' ', '\t'])))
    }
}

pub(super) fn strip(excerpt: Excerpt) -> Excerpt {
    let timestamp = Pattern(TIMESTAMP.into());
    let stamped = lines(excerpt.text())
        .filter(|line| line.text.starts_with(|c: char| c.is_ascii_digit()))
        .filter_map(|line| Some(removal(line, timestamp.len_in(line.text)?)));
    let edits = stamped.collect();
    let excerpt = apply(excerpt, edits);
    let edits = repeated_prefixes(excerpt.text());
    apply(excerpt, edits)
}

fn removal(line: Line, len: usize) -> Replacement {
    Replacement::new(line.start..line.start + len, "", Repair::Prefix)
}

fn repeated_prefixes(text: &str) -> Vec<Replacement> {
    let filled = || lines(text).filter(|line| !line.text.trim_ascii().is_empty());
    // Most texts have no prefix, and need no list of their lines.
    if filled().all(|line| ir_start(line.text).is_none()) {
        return Vec::new();
    }
    let lines: Vec<_> = filled().collect();
    let (mut edits, mut done, mut at) = (Vec::new(), 0, 0);
    while let [line, next, ..] = &lines[at..] {
        let Some(pattern) = Pattern::shown_by(line.text, next.text) else {
            at += 1;
            continue;
        };
        let has_prefix = |line: &&Line| pattern.len_in(line.text).is_some();
        let first = at - lines[done..at].iter().rev().take_while(has_prefix).count();
        let end = at + lines[at..].iter().take_while(has_prefix).count().max(1);
        // Python's `...` continues a statement that began after `>>>`.
        if let Some(&before) = lines[done..first].last()
            && let Some(len) = Pattern(">>>".into()).len_in(before.text)
        {
            edits.push(removal(before, len));
        }
        let block = lines[first..end].iter();
        edits.extend(block.filter_map(|&line| Some(removal(line, pattern.len_in(line.text)?))));
        (done, at) = (end, end);
    }
    edits
}
