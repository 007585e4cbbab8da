//! Fills in Python's f-strings and format strings that hold IR.
//!
//! ```text
//! N = 4
//! ir = f"""func.func @f(%x: tensor<{N}xf32>) {{      func.func @f(%x: tensor<4xf32>) {
//! ```
//!
//! No Python is run. A field is filled only if it names a variable that the script sets once, to a
//! number or a string. Any other field stays, and the parser's error points at it.

use rustc_hash::FxHashMap;

use super::excerpt::Excerpt;
use super::line::{Line, Look, lines};
use super::repair::{Repair, Replacement, apply};

pub(super) fn fill(excerpt: Excerpt) -> Excerpt {
    let mut edits = Vec::new();
    let templates = templates(excerpt.text());
    if !templates.is_empty() {
        let constants = constants(excerpt.text());
        templates.into_iter().for_each(|body| fill_fields(body, &constants, &mut edits));
    }
    apply(excerpt, edits)
}

/// The bodies of the strings in triple quotes whose regions open with a doubled brace.
fn templates(text: &str) -> Vec<Line<'_>> {
    let mut bodies = Vec::new();
    if !text.contains("{{") {
        return bodies;
    }
    let mut done = 0;
    for line in lines(text).filter(|line| line.look() != Look::Comment) {
        let Some(unread) = line.text.get(done.max(line.start) - line.start..) else { continue };
        let found = ["\"\"\"", "'''"].into_iter().filter_map(|it| Some((unread.find(it)?, it)));
        let Some((at, quotes)) = found.min() else { continue };
        let start = line.end() - unread.len() + at + quotes.len();
        let Some((body, _)) = text[start..].split_once(quotes) else { break };
        done = start + body.len() + quotes.len();
        let is_f_string = unread[..at].trim_end_matches(['r', 'R']).ends_with(['f', 'F']);
        if is_f_string || lines(body).any(|it| it.text.ends_with("{{") && it.look().is_code()) {
            bodies.push(Line { start, text: body });
        }
    }
    bodies
}

/// The value of each variable, or `None` if it is computed or has several.
fn constants(text: &str) -> FxHashMap<&str, Option<&str>> {
    let mut constants = FxHashMap::default();
    for (targets, values) in lines(text).filter_map(|line| line.text.split_once('=')) {
        // `n += 1` gives `n` another value.
        let is_update = targets.ends_with(['+', '-', '*', '/']);
        let targets = targets.trim_end_matches(['+', '-', '*', '/']).split(',');
        let values = values.split(" #").next().unwrap_or(values);
        let is_paired = values.split(',').count() == targets.clone().count() && !is_update;
        let mut values = values.split(',');
        for name in targets {
            let value = values.next().filter(|_| is_paired).and_then(literal);
            let known = constants.entry(name.trim_ascii()).or_insert(value);
            *known = value.filter(|_| *known == value);
        }
    }
    let loops = lines(text).filter_map(|line| line.text.trim_ascii().strip_prefix("for "));
    for targets in loops.filter_map(|rest| Some(rest.split_once(" in ")?.0)) {
        constants.extend(targets.split(',').map(|name| (name.trim_ascii(), None)));
    }
    constants
}

/// What Python prints for a short number or a plain string.
fn literal(text: &str) -> Option<&str> {
    const MAX_LEN: usize = 100;
    let text = text.trim_ascii();
    let quoted = ['"', '\''].into_iter().find_map(|it| text.strip_prefix(it)?.strip_suffix(it));
    let is_number = text.parse::<f64>().is_ok() && !text.contains(char::is_alphabetic);
    let value = quoted.or(is_number.then_some(text))?;
    (value.len() <= MAX_LEN && !value.contains(['"', '\'', '\\'])).then_some(value)
}

fn fill_fields(
    body: Line,
    constants: &FxHashMap<&str, Option<&str>>,
    edits: &mut Vec<Replacement>,
) {
    let mut at = 0;
    while let Some(skipped) = body.text[at..].find(['{', '}']) {
        at += skipped;
        let (start, rest) = (body.start + at, &body.text[at..]);
        if rest.starts_with("{{") || rest.starts_with("}}") {
            edits.push(Replacement::new(start + 1..start + 2, "", Repair::DoubledBrace));
            at += 2;
            continue;
        }
        let after = rest[1..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let name = &rest[1..rest.len() - after.len()];
        let is_field = rest.starts_with('{') && after.starts_with('}');
        let len = if is_field { name.len() + 2 } else { 1 };
        if is_field && let Some(&Some(value)) = constants.get(name) {
            edits.push(Replacement::new(start..start + len, value, Repair::Field));
        }
        at += len;
    }
}
