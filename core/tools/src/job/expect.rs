//! Checks diagnostics against the `// expected-error@+1 {{…}}` comments of a part.

use memchr::memmem;
use regex_lite::{Regex, escape};
use ulpwise_diag::{Diagnostic, Kind, Lines, Result, Span};

use super::{from_posix, regex};
use crate::paste::DIVIDER;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Place, severity and wording must match.
    Words,
    /// As `Words`, but a message that nothing expects is no fault.
    OnlyExpected,
    /// Place and severity must match.
    Lines,
}

struct Expectation<'a> {
    severity: &'a str,
    /// `None` for a message that has no place.
    line: Option<usize>,
    words: &'a str,
    regex: Option<Regex>,
    span: Span,
}

pub struct Expectations<'a> {
    text: &'a str,
    lines: Lines<'a>,
    /// Sorted by the line that each one is about.
    all: Vec<Expectation<'a>>,
}

const PREFIX: &str = "expected-";

/// The severity, whether it has `-re`, the place after `@`, and the text between the braces.
fn split_comment(comment: &str) -> Option<(&str, bool, &str, &str)> {
    let (head, words) = comment[PREFIX.len()..].split_once("{{")?;
    let (kind, place) = head.split_once('@').unwrap_or((head, ""));
    let kind = kind.trim_ascii_end();
    let severity = kind.strip_suffix("-re").unwrap_or(kind);
    ["error", "warning", "remark", "note"]
        .contains(&severity)
        .then(|| (severity, severity != kind, place.trim_ascii(), words.trim_ascii_end()))
}

/// Each comment's range, from `expected-` to the end of its line.
fn comments(text: &str) -> impl Iterator<Item = Span> {
    let mut end = 0;
    memmem::find_iter(text.as_bytes(), PREFIX).filter_map(move |start| {
        if start < end {
            return None;
        }
        end = text[start..].find('\n').map_or(text.len(), |len| start + len);
        let comment = text[start..end].trim_ascii_end();
        split_comment(comment).map(|_| Span::new(start, start + comment.len()))
    })
}

impl<'a> Expectations<'a> {
    pub fn any_in(text: &str) -> bool {
        comments(text).next().is_some()
    }

    pub fn read(text: &'a str) -> Result<Self> {
        let lines = Lines::new(text);
        let found: Vec<_> = comments(text).map(|span| (lines.line(span.start), span)).collect();
        let mut all = Vec::new();
        // `@above` and `@below` look past the other expectations next to them.
        for block in found.chunk_by(|a, b| a.0 + 1 == b.0) {
            for &(own, span) in block {
                let Some((severity, is_regex, place, words)) = split_comment(&text[span.range()])
                else {
                    continue;
                };
                let wrong = |message: &str| Diagnostic::invalid(span, message);
                let words = words
                    .strip_suffix("}}")
                    .ok_or_else(|| wrong("expected the line to end with `}}`"))?;
                let line = match place {
                    "" => Some(own),
                    "above" => Some(block[0].0 - 1),
                    "below" => Some(block[block.len() - 1].0 + 1),
                    "unknown" => None,
                    _ => {
                        let offset = place.parse().ok().filter(|_| place.starts_with(['+', '-']));
                        let offset = offset
                            .ok_or_else(|| wrong("expected `@+N`, `@-N`, `@above` or `@below`"))?;
                        Some(own.saturating_add_signed(offset))
                    }
                };
                let regex = is_regex
                    .then(|| embedded_regex(words))
                    .transpose()
                    .map_err(|why| wrong(&why))?;
                all.push(Expectation { severity, line, words, regex, span });
            }
        }
        all.sort_by_key(|expectation| expectation.line);
        Ok(Self { text, lines, all })
    }

    /// Gives the messages that were not expected, and the expectations that were not met.
    pub fn judge(&self, found: Vec<Diagnostic>, strictness: Strictness) -> Vec<Diagnostic> {
        let mut met = vec![false; self.all.len()];
        // Marks the expectation that a message meets. If there is none, the error holds one with
        // the right line and severity but other wording, if such a one exists.
        let mut meet = |severity: &str, span: Option<Span>, message: &str, any_words: bool| {
            let line = span.map(|span| self.lines.line(span.start));
            let here = self.all.partition_point(|expected| expected.line < line)
                ..self.all.partition_point(|expected| expected.line <= line);
            let near = here.filter(|&at| self.all[at].severity == severity);
            let fitting = near.clone().filter(|&at| any_words || self.all[at].accepts(message));
            match fitting.min_by_key(|&at| met[at]) {
                Some(at) => {
                    met[at] = true;
                    Ok(())
                }
                None => Err(near.min_by_key(|&at| met[at])),
            }
        };
        let by_line = strictness == Strictness::Lines;
        let mut unexpected = Vec::new();
        let mut passed_on = Vec::new();
        for diagnostic in found {
            for note in &diagnostic.notes {
                _ = meet("note", note.span, &note.message, by_line);
            }
            let Diagnostic { kind, span, ref message, .. } = diagnostic;
            let outcome = match kind {
                Kind::Note => meet("remark", span, message, by_line)
                    .or_else(|_| meet("note", span, message, by_line)),
                Kind::Warning => meet("warning", span, message, by_line),
                Kind::Invalid => meet("error", span, message, by_line),
                Kind::Limit => meet("error", span, message, false),
                Kind::Usage | Kind::Unsupported | Kind::Dump => Err(None),
            };
            match (outcome, kind) {
                (Ok(()), _) => {}
                (Err(_), Kind::Warning | Kind::Invalid)
                    if strictness == Strictness::OnlyExpected => {}
                (Err(near), Kind::Warning | Kind::Invalid) => unexpected.push((diagnostic, near)),
                (Err(_), _) => passed_on.push(diagnostic),
            }
        }
        let mut faults = Vec::new();
        for (mut diagnostic, near) in unexpected {
            let severity = if diagnostic.kind == Kind::Warning { "warning" } else { "error" };
            diagnostic.message = format!("unexpected {severity}: {}", diagnostic.message);
            diagnostic = diagnostic.with_kind(Kind::Invalid);
            if let Some(at) = near.filter(|&at| !std::mem::replace(&mut met[at], true)) {
                diagnostic = diagnostic.with_note(self.all[at].span, "other wording was expected");
            }
            faults.push(diagnostic);
        }
        // After a usage, unsupported or limit error the work was cut short, so an expectation that
        // was not met proves nothing.
        if !passed_on.iter().any(|diagnostic| diagnostic.kind.is_error()) {
            let unmet = self.all.iter().zip(met).filter(|(_, met)| !met);
            faults.extend(unmet.map(|(Expectation { severity, words, span, .. }, _)| {
                Diagnostic::invalid(
                    *span,
                    format!("expected {severity} \"{words}\" was not produced"),
                )
            }));
        }
        faults.sort_by_key(|fault| fault.span.map(|span| span.start));
        if let Some(first) = faults.first_mut()
            && let Some((span, advice)) = self.missing_divider(first.span)
        {
            *first = first.clone().with_note(span, advice);
        }
        faults.extend(passed_on);
        faults
    }

    /// A hint for a part with several functions, whose `// -----` divider may have been lost.
    /// Returns where the divider would go, and the advice.
    fn missing_divider(&self, fault: Option<Span>) -> Option<(Span, String)> {
        let spans = (1..).map_while(|line| self.lines.span(line));
        let starts: Vec<_> = spans
            .filter(|span| {
                let line = self.text[span.range()].trim_ascii_start();
                ["func.func @", "func.func public @", "func @"]
                    .iter()
                    .any(|start| line.starts_with(start))
            })
            .collect();
        let own =
            starts.partition_point(|start| fault.is_some_and(|fault| start.start <= fault.start));
        let span = *starts.get(own.saturating_sub(1).max(1))?;
        let advice = if self.text.lines().any(|line| line.trim_ascii() == DIVIDER) {
            format!("`{DIVIDER}` divides tests only with --split-input-file")
        } else {
            format!(
                "this part holds {} functions: if they are separate tests, a `{DIVIDER}` divider is missing before this one",
                starts.len()
            )
        };
        (!self.all.is_empty()).then_some((span, advice))
    }
}

impl Expectation<'_> {
    fn accepts(&self, message: &str) -> bool {
        self.regex
            .as_ref()
            .map_or_else(|| message.contains(self.words), |regex| regex.is_match(message))
    }
}

/// Text in which each `{{…}}` is a regex.
fn embedded_regex(mut words: &str) -> Result<Regex, String> {
    let mut source = String::new();
    while let Some((text, rest)) = words.split_once("{{") {
        let (inner, rest) =
            rest.split_once("}}").ok_or("found `{{` with no `}}` to end the regex")?;
        source += &format!("{}(?:{})", escape(text), from_posix(inner));
        words = rest;
    }
    regex(&(source + &escape(words)), false)
}
