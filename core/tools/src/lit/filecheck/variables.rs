//! FileCheck's variables: what kind each name is, and what it holds during a match.

use rustc_hash::FxHashMap;

use super::numeric::Format;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Text(String),
    Number(i128),
}

pub(super) type Variables = FxHashMap<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Sort {
    Text,
    /// `line` is that of the first definition, or 0 if no directive has one.
    Number {
        format: Format,
        line: usize,
    },
}

/// The names that the flags and the directives so far have defined. A name keeps its kind and its
/// format for the whole file.
#[derive(Clone, Debug, Default)]
pub(super) struct Declarations(FxHashMap<String, Sort>);

impl Declarations {
    pub fn define_text(&mut self, name: &str) -> Result<(), String> {
        match self.0.entry(name.into()).or_insert(Sort::Text) {
            Sort::Text => Ok(()),
            Sort::Number { .. } => Err(format!("`{name}` is a numeric variable already")),
        }
    }

    pub fn define_number(&mut self, name: &str, format: Format, line: usize) -> Result<(), String> {
        match *self.0.entry(name.into()).or_insert(Sort::Number { format, line }) {
            Sort::Text => Err(format!("`{name}` is a string variable already")),
            Sort::Number { format: first, .. } if first != format => {
                Err(format!("`{name}` was first defined in another format"))
            }
            Sort::Number { .. } => Ok(()),
        }
    }

    /// The format of a numeric variable that is used on `line`.
    pub fn use_number(&self, name: &str, line: usize) -> Result<Format, String> {
        match self.0.get(name) {
            Some(&Sort::Number { line: first, .. }) if first == line && line > 0 => Err(format!(
                "the numeric variable `{name}` cannot be used in the directive that defines it"
            )),
            Some(&Sort::Number { format, .. }) => Ok(format),
            _ => Err(format!("`{name}` is not defined as a numeric variable")),
        }
    }
}

/// The variable's name at the start of `text`, and the rest. The name is empty if there is none.
pub(super) fn split_name(text: &str) -> (&str, &str) {
    let plain = text.strip_prefix('$').unwrap_or(text);
    if !plain.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
        return ("", text);
    }
    let rest = plain.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    text.split_at(text.len() - rest.len())
}

pub(super) fn is_name(text: &str) -> bool {
    !text.is_empty() && split_name(text).1.is_empty()
}
