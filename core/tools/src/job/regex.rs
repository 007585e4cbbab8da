//! The regexes of `CHECK` lines and of `expected-error-re`.

use regex_lite::{Regex, RegexBuilder, escape};

pub fn regex(source: &str, ignore_case: bool) -> Result<Regex, String> {
    let built = RegexBuilder::new(source).multi_line(true).case_insensitive(ignore_case).build();
    built.map_err(|error| format!("the regex is not valid: {error}"))
}

/// Translates a POSIX regex, as LLVM reads it, for our regex library. Groups do not capture, a
/// backslash only quotes the next character, and a negated class does not match a line break.
pub fn from_posix(posix: &str) -> String {
    let quoted = |c: char| escape(c.encode_utf8(&mut [0; 4]));
    let mut out = String::new();
    let mut chars = posix.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => out += &chars.next().map_or("\\".to_owned(), quoted),
            '(' => out += "(?:",
            '{' if !chars.as_str().starts_with(|c: char| c.is_ascii_digit()) => out += "\\{",
            '[' => {
                let negated = chars.as_str().starts_with('^') && chars.next().is_some();
                out += if negated { "[^\\n" } else { "[" };
                let mut first = true;
                while let Some(c) = chars.next() {
                    let rest = chars.as_str();
                    match c {
                        ']' if !first => {
                            out.push(']');
                            break;
                        }
                        '[' if rest.starts_with(':') => {
                            let len = rest.find(']').map_or(rest.len(), |end| end + 1);
                            out.push('[');
                            out += &rest[..len];
                            chars = rest[len..].chars();
                        }
                        '-' if !first && !rest.starts_with(']') => out.push('-'),
                        _ => out += &quoted(c),
                    }
                    first = false;
                }
            }
            _ => out.push(c),
        }
    }
    out
}
