//! Finds the directives in a check file.

use rustc_hash::FxHashSet;
use ulpwise_diag::{Diagnostic, Result, Span};

use super::pattern::Pattern;
use super::{Options, canonical};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DirectiveKind {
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
    pub kind: DirectiveKind,
    /// As it is written: `CHECK-NEXT`.
    pub name: &'a str,
    pub pattern: Pattern,
    pub span: Option<Span>,
}

pub(super) fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}

/// The start of a directive, up to its colon.
struct Head<'a> {
    prefix: &'a str,
    /// As it is written, without modifiers.
    name: &'a str,
    /// The error explains how the directive is misspelled.
    kind: Result<DirectiveKind, &'static str>,
    is_literal: bool,
    /// What follows the colon.
    rest: &'a str,
}

/// The first directive of a line, unless a comment starts before it.
fn first_directive<'a>(line: &'a str, options: &Options) -> Option<Head<'a>> {
    let mut text = line;
    loop {
        text = &text[text.find(is_word_part)?..];
        let after_word = text.trim_start_matches(is_word_part);
        let name = &text[..text.len() - after_word.len()];
        text = after_word;
        if after_word.starts_with(':') && options.comment_prefixes().any(|prefix| prefix == name) {
            return None;
        }
        // Only the longest prefix counts, so with `A` and `A-B`, `A-B:` is no suffix of `A`.
        let fitting = options.prefixes().filter(|prefix| name.starts_with(prefix));
        let Some(length) = fitting.map(str::len).max() else { continue };
        let (prefix, suffix) = name.split_at(length);
        if let Some((kind, is_literal, rest)) = read_suffix(suffix, after_word) {
            return Some(Head { prefix, name, kind, is_literal, rest });
        }
    }
}

/// Parses a suffix such as `-NEXT`. Returns the directive's kind, whether `{LITERAL}` follows, and
/// the pattern. Returns `None` for a word that only starts like a directive, such as
/// `CHECK_POINT:`.
fn read_suffix<'a>(
    suffix: &str,
    after: &'a str,
) -> Option<(Result<DirectiveKind, &'static str>, bool, &'a str)> {
    const BAD_COUNT: &str = "expected a count of 1 or more and then a colon, as in `-COUNT-2:`";
    let kind = match suffix.strip_prefix(['-', '_']) {
        None if suffix.is_empty() => DirectiveKind::Times(1),
        None => return None,
        Some("NEXT") => DirectiveKind::Next,
        Some("SAME") => DirectiveKind::Same,
        Some("EMPTY") => DirectiveKind::Empty,
        Some("NOT") => DirectiveKind::Not,
        Some("DAG") => DirectiveKind::Dag,
        Some("LABEL") => DirectiveKind::Label,
        Some(word) if word.starts_with("COUNT-") => match word["COUNT-".len()..].parse::<i32>() {
            Ok(count @ 1..) if after.starts_with([':', '{']) => {
                DirectiveKind::Times(count.unsigned_abs())
            }
            _ => return Some((Err(BAD_COUNT), false, after)),
        },
        Some(word) => {
            let other = word.strip_prefix("NOT-").or_else(|| word.strip_suffix("-NOT"));
            if matches!(other, Some("DAG" | "NEXT" | "SAME" | "EMPTY")) && after.starts_with(':') {
                return Some((Err("`-NOT` cannot be combined with another suffix"), false, after));
            }
            return None;
        }
    };
    let (is_literal, rest) = read_modifiers(after)?;
    if suffix.starts_with('_') {
        return Some((
            Err("misspelled directive: write `-` after the prefix, not `_`"),
            false,
            rest,
        ));
    }
    Some((Ok(kind), is_literal, rest))
}

/// Reads `:` or `{LITERAL}:`. Tells which it was, and gives what follows.
fn read_modifiers(text: &str) -> Option<(bool, &str)> {
    if let Some(rest) = text.strip_prefix(':') {
        return Some((false, rest));
    }
    let mut rest = text.strip_prefix('{')?;
    loop {
        rest = rest.trim_ascii_start().strip_prefix("LITERAL")?.trim_ascii_start();
        match rest.strip_prefix(',') {
            Some(more) => rest = more,
            None => return Some((true, rest.strip_prefix("}:")?)),
        }
    }
}

pub(super) fn has_directive(text: &str, options: &Options) -> bool {
    text.lines().any(|line| first_directive(line, options).is_some())
}

pub(super) fn read<'a>(text: &'a str, options: &Options) -> Result<Vec<Directive<'a>>> {
    let mut directives: Vec<Directive> = Vec::new();
    let (mut declarations, mut used) = (options.declarations.clone(), FxHashSet::default());
    let mut anchored = false;
    let mut end = 0;
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let start = end;
        end += line.len();
        let line = line.trim_end_matches(['\r', '\n']);
        let Some(Head { prefix, name, kind, is_literal, rest }) = first_directive(line, options)
        else {
            continue;
        };
        used.insert(prefix);
        let kind = kind.map_err(|why| {
            // The name is a slice of the line.
            let at = start + (name.as_ptr().addr() - line.as_ptr().addr());
            Diagnostic::invalid(Span::new(at, at + name.len()), format!("{name}: {why}"))
        })?;
        let span =
            Span::new(start + line.len() - rest.trim_ascii_start().len(), start + line.len());
        let refuse = |message: &str| Diagnostic::invalid(span, format!("{name}: {message}"));
        let exact = options.strict_whitespace && options.full_lines;
        let source = canonical(if exact { rest } else { rest.trim_ascii() }, options);
        let mut pattern = if is_literal {
            Pattern::literal(&source, options)
        } else {
            Pattern::parse(&source, index + 1, options, &mut declarations)
                .map_err(|why| refuse(&why))?
        };
        match kind {
            DirectiveKind::Empty if !source.is_empty() => return Err(refuse("takes no pattern")),
            _ if source.is_empty() && kind != DirectiveKind::Empty => {
                return Err(refuse("expected a pattern"));
            }
            DirectiveKind::Label if pattern.has_variables() => {
                return Err(refuse("cannot have variables"));
            }
            DirectiveKind::Next | DirectiveKind::Same | DirectiveKind::Empty if !anchored => {
                return Err(refuse("needs a match before it to count lines from"));
            }
            _ => {}
        }
        if options.full_lines && kind != DirectiveKind::Not && !is_literal {
            pattern.anchor(options.strict_whitespace);
        }
        anchored |= !matches!(kind, DirectiveKind::Not | DirectiveKind::Dag);
        directives.push(Directive { kind, name, pattern, span: Some(span) });
    }
    match options.prefixes().find(|prefix| !used.contains(prefix)) {
        _ if options.needs_no_directive() => Ok(directives),
        Some(prefix) if directives.is_empty() || !options.allow_unused_prefixes => {
            Err(super::failure(None, format!("found no `{prefix}:` line for FileCheck to check")))
        }
        _ => Ok(directives),
    }
}
