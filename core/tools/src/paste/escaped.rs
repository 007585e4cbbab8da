//! Writes out IR that is held in a string literal with escapes, as in JSON, C++ or Python's `repr`.
//!
//! ```text
//! {"ir": "module {\n  \"a.b\"() : () -> ()\n}"}      {"ir": """
//!                                                    module {
//!                                                      "a.b"() : () -> ()
//!                                                    }
//!                                                    """}
//! ```
//!
//! Literals on consecutive lines are joined, as C++ and notebooks have them. The triple quotes
//! that take the place of the outer ones tell the scanner where the IR starts and ends.

use std::ops::Range;

use super::excerpt::Excerpt;
use super::line::{Line, Look, depth_after, ir_start, lines, look};
use super::repair::{Repair, Replacement, apply};

const OPENING: &str = "\"\"\"\n";
const CLOSING: &str = "\n\"\"\"";

pub(super) fn unescape(excerpt: Excerpt) -> Excerpt {
    let text = excerpt.text();
    let edits =
        if text.contains("\\n") || text.contains("{\"\n") { edits(text) } else { Vec::new() };
    apply(excerpt, edits)
}

/// The edits that write out every literal of several lines, or none if no literal holds IR.
fn edits(text: &str) -> Vec<Replacement> {
    let (mut edits, mut holds_ir) = (Vec::new(), false);
    // How many brackets of IR are open, and whether the last line's literal goes on in this one.
    let (mut depth, mut continues) = (0, false);
    let mut lines = lines(text).peekable();
    while let Some(line) = lines.next() {
        if depth == 0 && is_escaped_without_quotes(line) {
            holds_ir = true;
            undo_escapes(line, &mut edits);
            continue;
        }
        // The strings of an op or a comment are the program's own.
        let is_op = line.look().starts_ir() && !starts_with_literal(line.text);
        if !continues && (depth > 0 || is_op || line.look() == Look::Comment) {
            depth = depth_after(depth, line.text);
            continue;
        }
        let next = lines.peek().filter(|next| starts_with_literal(next.text));
        for Range { start, end } in literals(line.text) {
            let body = Line { start: line.start + start, text: &line.text[start..end] };
            let is_last = line.text[end + 1..].trim_matches([' ', ',', '+', '\\']).is_empty();
            let is_followed = is_last && next.is_some();
            let opens_ir = is_followed && body.look() == Look::Definition;
            if !(continues || opens_ir || body.text.contains("\\n")) {
                continue;
            }
            holds_ir |=
                body.text.split("\\n").any(|it| look(it).starts_ir() || ir_start(it).is_some());
            edits.push(match continues {
                true => Replacement::new(line.start..body.start, "", Repair::Layout),
                false => Replacement::new(body.start - 1..body.start, OPENING, Repair::Layout),
            });
            undo_escapes(body, &mut edits);
            continues = is_followed;
            edits.push(if continues {
                let end = line.end() + usize::from(body.text.ends_with("\\n"));
                Replacement::new(body.end()..end, "", Repair::Layout)
            } else {
                Replacement::new(body.end()..body.end() + 1, CLOSING, Repair::Layout)
            });
        }
    }
    if holds_ir { edits } else { Vec::new() }
}

/// Whether a line is IR with a `\n` that is in no string and no comment.
fn is_escaped_without_quotes(line: Line) -> bool {
    let Some((before, _)) = line.text.split_once("\\n") else { return false };
    look(before).starts_ir() && !before.contains("//") && !before.replace("\\\"", "").contains('"')
}

/// Whether a line starts with a literal that is not a key of JSON.
fn starts_with_literal(line: &str) -> bool {
    literals(line).next().is_some_and(|Range { start, end }| {
        line[..start - 1].trim_ascii().is_empty() && !line[end + 1..].starts_with([':', '(', '"'])
    })
}

/// What stands between the quotes of each literal in a line.
fn literals(line: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = line.as_bytes();
    // An apostrophe in a word opens nothing, but `b'` does.
    let opens = move |&at: &usize| match bytes[..=at] {
        [.., b'"'] | [b'\''] | [.., b'b', b'\''] => true,
        [.., before, b'\''] => !before.is_ascii_alphanumeric(),
        _ => false,
    };
    let mut from = 0;
    std::iter::from_fn(move || {
        let open = (from..bytes.len()).find(opens)?;
        let mut end = open + 1;
        while *bytes.get(end)? != bytes[open] {
            end += if bytes[end] == b'\\' { 2 } else { 1 };
        }
        from = end + 1;
        Some(open + 1..end)
    })
}

fn undo_escapes(body: Line, edits: &mut Vec<Replacement>) {
    let mut at = 0;
    while let Some(skipped) = body.text[at..].find('\\') {
        at += skipped;
        let Some((len, meant)) = escape(&body.text[at + 1..]) else {
            at += 1;
            continue;
        };
        let start = body.start + at;
        edits.push(Replacement::new(start..start + 1 + len, meant, Repair::StringEscape));
        at += 1 + len;
    }
}

/// The length of the escape after a backslash, and the character that it stands for.
fn escape(rest: &str) -> Option<(usize, char)> {
    let coded = |digits: usize| {
        let code = u32::from_str_radix(rest.get(1..=digits)?, 16).ok()?;
        Some((1 + digits, char::from_u32(code)?))
    };
    match rest.chars().next()? {
        'n' => Some((1, '\n')),
        'r' => Some((1, '\r')),
        't' => Some((1, '\t')),
        'x' => coded(2),
        'u' => coded(4),
        itself @ ('"' | '\'' | '\\' | '/') => Some((1, itself)),
        _ => None,
    }
}
