//! Matches a command's output against `CHECK:` lines, as LLVM's FileCheck does.
//!
//! ```text
//! // CHECK-LABEL: func.func @f                  starts a section, which is checked by itself
//! // CHECK: %[[C:.*]] = arith.constant 3        binds the variable C
//! // CHECK-NEXT: return %[[C]]                  must match on the next line, with the same name
//! ```
//!
//! `directive` finds these lines, `pattern` turns each into a regex, and this file matches them.

mod directive;
mod numeric;
mod options;
mod pattern;
mod posix;
#[cfg(test)]
mod tests;
mod variables;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;
use ulpwise_diag::{Diagnostic, Kind, Lines, Result, Span};

use directive::{Directive, DirectiveKind};
pub use options::Options;
use pattern::Pattern;
use variables::{Value, Variables};

/// Matches `input` against the directives in `checks`. Returns at most one failure for each section
/// between labels.
pub fn check(checks: &str, input: &str, options: &Options) -> Vec<Diagnostic> {
    let input = canonical(input, options);
    let prepared = directive::read(checks, options).and_then(|directives| {
        if input.is_empty() && !options.allow_empty {
            return Err(failure(None, "FileCheck was given no output to check".to_owned()));
        }
        let implicit = options.implicit_nots.iter().map(|text| {
            let text = canonical(text.trim_ascii_end(), options);
            let pattern = Pattern::parse(&text, 0, options, &mut options.declarations.clone())
                .map_err(Diagnostic::usage)?;
            Ok(Directive {
                kind: DirectiveKind::Not,
                name: "--implicit-check-not",
                pattern,
                span: None,
            })
        });
        Ok((directives, implicit.collect::<Result<Vec<_>>>()?))
    });
    match prepared {
        Ok((directives, implicit)) => {
            let variables = options.defined.clone();
            let (lines, implicit) = (Lines::new(&input), &implicit);
            Matcher { input: &input, lines, implicit, variables, searched_from: 0 }
                .sections(&directives, options)
        }
        Err(error) => vec![error],
    }
}

fn failure(span: Option<Span>, message: String) -> Diagnostic {
    Diagnostic::new(Kind::Invalid, span, message)
}

/// Makes each run of spaces and tabs one space.
fn canonical<'a>(text: &'a str, options: &Options) -> Cow<'a, str> {
    if options.strict_whitespace {
        return text.into();
    }
    let mut out = String::with_capacity(text.len());
    for c in text.chars().filter(|&c| c != '\r').map(|c| if c == '\t' { ' ' } else { c }) {
        if c != ' ' || !out.ends_with(' ') {
            out.push(c);
        }
    }
    out.into()
}

struct Matcher<'a> {
    input: &'a str,
    lines: Lines<'a>,
    implicit: &'a [Directive<'a>],
    variables: Variables,
    /// Where the last search started.
    searched_from: usize,
}

impl Matcher<'_> {
    /// Labels are matched first, and divide the input into sections that are checked apart.
    fn sections(&mut self, directives: &[Directive], options: &Options) -> Vec<Diagnostic> {
        let mut faults = Vec::new();
        let mut start = 0;
        let labelled = directives
            .iter()
            .rposition(|found| found.kind == DirectiveKind::Label)
            .map_or(0, |at| at + 1);
        let (labelled, last) = directives.split_at(labelled);
        for section in labelled.split_inclusive(|found| found.kind == DirectiveKind::Label) {
            match self.require(&section[section.len() - 1], start..self.input.len()) {
                Ok(label) => {
                    let fault = self.section(section, start..label.end).err();
                    faults.extend(fault.map(|fault| self.with_output(fault)));
                    start = label.end;
                }
                Err(fault) => {
                    faults.push(self.with_output(fault));
                    return faults;
                }
            }
            if options.scoped_variables {
                self.variables.retain(|name, _| name.starts_with('$'));
            }
        }
        let fault = self.section(last, start..self.input.len()).err();
        faults.extend(fault.map(|fault| self.with_output(fault)));
        faults
    }

    fn section(
        &mut self,
        directives: &[Directive],
        Range { mut start, end }: Range<usize>,
    ) -> Result<()> {
        let mut nots: Vec<_> = self.implicit.iter().collect();
        for group in
            directives.chunk_by(|a, b| a.kind == DirectiveKind::Dag && b.kind == DirectiveKind::Dag)
        {
            let directive = &group[0];
            let found = match directive.kind {
                DirectiveKind::Not => {
                    nots.push(directive);
                    continue;
                }
                DirectiveKind::Dag => self.in_any_order(group, start..end)?,
                _ => self.in_order(directive, start..end)?,
            };
            self.forbid(&nots, start..found.start)?;
            nots.clear();
            if directive.kind != DirectiveKind::Dag {
                nots.extend(self.implicit);
            }
            start = found.end;
        }
        self.forbid(&nots, start..end)
    }

    fn in_order(&mut self, directive: &Directive, range: Range<usize>) -> Result<Range<usize>> {
        let mut found = self.require(directive, range.clone())?;
        let breaks = || self.input[range.start..found.start].matches('\n').count();
        let misplaced = match directive.kind {
            DirectiveKind::Next | DirectiveKind::Empty if breaks() == 0 => {
                "is on the same line as the previous match"
            }
            DirectiveKind::Next | DirectiveKind::Empty if breaks() > 1 => {
                "is not on the line after the previous match"
            }
            DirectiveKind::Same if breaks() > 0 => "is not on the same line as the previous match",
            DirectiveKind::Times(times) => {
                for seen in 1..times {
                    let again = self.require(directive, found.end..range.end);
                    let again = again.map_err(|fault| {
                        fault.with_note(None, format!("found {seen} of {times}"))
                    })?;
                    if again.end == found.end {
                        break;
                    }
                    found.end = again.end;
                }
                return Ok(found);
            }
            _ => return Ok(found),
        };
        Err(failure(directive.span, format!("{}: the match {misplaced}", directive.name))
            .with_note(None, self.quote("the previous match ended on", range.start))
            .with_note(None, self.quote("this match is on", found.start)))
    }

    /// Matches each directive to text that no other has taken, and gives the range of them all.
    fn in_any_order(&mut self, group: &[Directive], range: Range<usize>) -> Result<Range<usize>> {
        let mut taken = BTreeMap::new();
        let mut all = range.end..range.start;
        // A repeated pattern resumes after its previous match, since all earlier ones are taken.
        let mut reached = FxHashMap::default();
        for directive in group {
            let identity = directive.pattern.identity(&self.variables);
            let mut from = reached.get(&identity).copied().unwrap_or(range.start);
            loop {
                let found = self.require(directive, from..range.end)?;
                match taken.range(found.start + 1..).next() {
                    Some((&end, &start)) if start < found.end => from = end,
                    _ => {
                        taken.insert(found.end, found.start);
                        if identity.is_some() {
                            reached.insert(identity, found.end);
                        }
                        all = all.start.min(found.start)..all.end.max(found.end);
                        break;
                    }
                }
            }
        }
        Ok(all)
    }

    fn forbid(&mut self, nots: &[&Directive], range: Range<usize>) -> Result<()> {
        for directive in nots {
            if let Some(found) = self.find(directive, range.clone())? {
                let message = format!("{}: found text that must not be there", directive.name);
                return Err(failure(directive.span, message)
                    .with_note(None, self.quote("it is on", found.start)));
            }
        }
        Ok(())
    }

    fn find(&mut self, directive: &Directive, range: Range<usize>) -> Result<Option<Range<usize>>> {
        self.searched_from = range.start;
        let text = &self.input[range.clone()];
        let found = if directive.kind == DirectiveKind::Empty {
            let at = text.find("\n\n").or_else(|| text.strip_suffix('\n').map(str::len));
            at.map(|at| at + 1..at + 1)
        } else {
            let found = directive.pattern.find(text, &mut self.variables);
            found.map_err(|why| failure(directive.span, format!("{}: {why}", directive.name)))?
        };
        Ok(found.map(|found| range.start + found.start..range.start + found.end))
    }

    fn require(&mut self, directive: &Directive, range: Range<usize>) -> Result<Range<usize>> {
        self.find(directive, range.clone())?.ok_or_else(|| {
            let message = format!("{}: found no match in the output", directive.name);
            let mut fault = failure(directive.span, message)
                .with_note(None, self.quote("the search started on", range.start));
            for name in directive.pattern.uses() {
                if let Some(Value::Text(text)) = self.variables.get(name) {
                    fault = fault.with_note(None, format!("`{name}` is `{text}`"));
                }
            }
            match self.nearest(&directive.pattern, range) {
                Some(at) => fault.with_note(None, self.quote("the nearest miss is on", at)),
                None => fault,
            }
        })
    }

    /// The start of the first line that has the most of the pattern's words.
    fn nearest(&self, pattern: &Pattern, range: Range<usize>) -> Option<usize> {
        const WORDS: usize = 32;
        let (mut best, mut start) = ((0, None), range.start);
        for line in self.input[range].split_inclusive('\n') {
            let shared = pattern.words().take(WORDS).filter(|word| line.contains(word));
            let score: usize = shared.map(str::len).sum();
            if score > best.0 {
                best = (score, Some(start));
            }
            start += line.len();
        }
        best.1
    }

    /// Adds the numbered lines of the output around the place where the last search started.
    fn with_output(&self, fault: Diagnostic) -> Diagnostic {
        const LINES_BEFORE: usize = 8;
        const MAX_LINES: usize = 40;
        let first = self.lines.line(self.searched_from as u32).saturating_sub(LINES_BEFORE).max(1);
        let start = self.lines.span(first).unwrap_or_default().range().start;
        let mut lines = (first..).zip(self.input[start..].trim_ascii_end().lines());
        let mut shown = "the output that was checked is:".to_owned();
        for (number, line) in lines.by_ref().take(MAX_LINES) {
            shown += &format!("\n{number:>4} | {}", shortened(line));
        }
        if lines.next().is_some() {
            shown += "\n     | …";
        }
        fault.with_note(None, shown)
    }

    /// Names and shows the line of the output that holds `at`.
    fn quote(&self, lead: &str, at: usize) -> String {
        let number = self.lines.line(at as u32);
        let line = self.input[self.lines.span(number).unwrap_or_default().range()].trim_ascii();
        format!("{lead} output line {number}: {}", shortened(line))
    }
}

fn shortened(line: &str) -> String {
    const MAX_BYTES: usize = 300;
    let shown = &line[..line.floor_char_boundary(MAX_BYTES)];
    format!("{shown}{}", if shown.len() < line.len() { "…" } else { "" })
}
