//! Finds the directives in a check file.

use ulpwise_diag::{Diagnostic, Result, Span};

use super::pattern::Pattern;
use super::{Options, canonical};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    /// `CHECK`, or `CHECK-COUNT-n`.
    Times(u32),
    Next,
    Same,
    Empty,
    Not,
    Dag,
    Label,
}

#[derive(Clone, Debug)]
pub(super) struct Directive<'a> {
    pub rule: Rule,
    /// As it is written: `CHECK-NEXT`.
    pub name: &'a str,
    pub pattern: Pattern,
    pub span: Option<Span>,
}

fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}

/// The first word of a line that is a directive or starts a comment, with what follows its colon.
fn first_directive<'a>(line: &'a str, options: &Options) -> Option<(&'a str, Rule, bool, &'a str)> {
    let mut start = 0;
    for (colon, _) in line.match_indices(':') {
        let before = &line[std::mem::replace(&mut start, colon + 1)..colon];
        let stem = before.strip_suffix("{LITERAL}").unwrap_or(before);
        let name = &stem[stem.trim_end_matches(is_word_part).len()..];
        if matches!(name, "COM" | "RUN") {
            return None;
        }
        let rule = options.prefixes().find_map(|prefix| {
            Some(match name.strip_prefix(prefix)? {
                "" => Rule::Times(1),
                "-NEXT" => Rule::Next,
                "-SAME" => Rule::Same,
                "-EMPTY" => Rule::Empty,
                "-NOT" => Rule::Not,
                "-DAG" => Rule::Dag,
                "-LABEL" => Rule::Label,
                suffix => Rule::Times(suffix.strip_prefix("-COUNT-")?.parse().unwrap_or(0)),
            })
        });
        if let Some(rule) = rule {
            return Some((name, rule, stem.len() < before.len(), &line[colon + 1..]));
        }
    }
    None
}

pub(super) fn has_directive(text: &str, options: &Options) -> bool {
    text.lines().any(|line| first_directive(line, options).is_some())
}

pub(super) fn read<'a>(text: &'a str, options: &Options) -> Result<Vec<Directive<'a>>> {
    let mut directives: Vec<Directive> = Vec::new();
    let mut anchored = false;
    let mut end = 0;
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let start = end;
        end += line.len();
        let line = line.trim_end_matches(['\r', '\n']);
        let Some((name, rule, literal, rest)) = first_directive(line, options) else {
            continue;
        };
        let span =
            Span::new(start + line.len() - rest.trim_ascii_start().len(), start + line.len());
        let refuse = |message: &str| Diagnostic::invalid(span, format!("{name}: {message}"));
        let exact = options.strict_whitespace && options.full_lines;
        let source = canonical(if exact { rest } else { rest.trim_ascii() }, options);
        let mut pattern =
            Pattern::parse(&source, literal, index + 1, options).map_err(|why| refuse(&why))?;
        match rule {
            Rule::Times(0) => return Err(refuse("expected a count of 1 or more")),
            Rule::Empty if !source.is_empty() => return Err(refuse("takes no pattern")),
            _ if source.is_empty() && rule != Rule::Empty => {
                return Err(refuse("expected a pattern"));
            }
            Rule::Label if pattern.has_variables() => return Err(refuse("cannot have variables")),
            Rule::Next | Rule::Same | Rule::Empty if !anchored => {
                return Err(refuse("needs a match before it to count lines from"));
            }
            _ => {}
        }
        if options.full_lines && rule != Rule::Not {
            pattern.anchor(options.strict_whitespace);
        }
        anchored |= !matches!(rule, Rule::Not | Rule::Dag);
        directives.push(Directive { rule, name, pattern, span: Some(span) });
    }
    let is_used = |prefix: &str| directives.iter().any(|found| found.name.starts_with(prefix));
    match options.prefixes().find(|prefix| !is_used(prefix)) {
        Some(prefix) if directives.is_empty() || !options.allow_unused_prefixes => {
            Err(super::failure(None, format!("found no `{prefix}:` line for FileCheck to check")))
        }
        _ => Ok(directives),
    }
}
