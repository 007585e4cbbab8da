//! Restores IR that was posted outside a code fence, and which GitHub then rendered as Markdown.
//!
//! ```text
//! func.func https://github.com/f(%x: tensor<2xf16>)     `@f` was taken for a user's name
//! %c = stablehlo.constant dense<0.0> : tensor           `<f16>` was taken for an HTML tag
//! ```

use super::excerpt::Excerpt;
use super::line::{Line, lines};
use super::repair::{Repair, Replacement, apply};

const PROFILE: &str = "https://github.com/";

pub(super) fn restore(excerpt: Excerpt) -> Excerpt {
    let edits = mentions(excerpt.text());
    let excerpt = apply(excerpt, edits);
    let edits = element_types(excerpt.text());
    apply(excerpt, edits)
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// `https://github.com/f(` and `[@f](https://github.com/f)(` were both `@f(`.
fn mentions(text: &str) -> Vec<Replacement> {
    let restored = text.match_indices(PROFILE).filter_map(|(start, _)| {
        let rest = &text[start + PROFILE.len()..];
        let (name, after) = rest.split_at(rest.find(|c| !is_in_name(c))?);
        let end = text.len() - after.len();
        let range = match text[..start].strip_suffix(&format!("[@{name}](")) {
            Some(before) if after.starts_with(")(") => before.len()..end + 1,
            None if after.starts_with("(%") || after.starts_with("()") => start..end,
            _ => return None,
        };
        Some(Replacement::new(range, format!("@{name}"), Repair::Mention))
    });
    restored.collect()
}

/// Only a type of rank 0 looks like a tag. Its element type is known if the IR has just one.
fn element_types(text: &str) -> Vec<Replacement> {
    let (mut gaps, mut elements) = (Vec::new(), Vec::new());
    for Line { start, text: line } in lines(text).filter(|line| line.look().starts_ir()) {
        let code = line.split("//").next().unwrap_or(line).trim_ascii_end();
        for (at, word) in code.match_indices("tensor") {
            let (before, after) = (code[..at].trim_ascii_end(), &code[at + word.len()..]);
            if let Some(body) = after.strip_prefix('<') {
                let body = body.split(['>', ',']).next().unwrap_or(body);
                elements.push(
                    body.trim_start_matches(|c: char| c.is_ascii_digit() || "x?*".contains(c)),
                );
                elements.dedup();
            } else if before.ends_with([':', '(', ',', '>'])
                && (after.is_empty() || [",", ")", " {"].iter().any(|it| after.starts_with(it)))
            {
                gaps.push(start + at + word.len());
            }
            if elements.len() > 1 {
                return Vec::new();
            }
        }
    }
    let [element] = elements[..] else { return Vec::new() };
    let fill = |at| Replacement::new(at..at, format!("<{element}>"), Repair::ElementType);
    gaps.into_iter().map(fill).collect()
}
