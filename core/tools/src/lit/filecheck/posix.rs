//! Refuses the regexes that LLVM refuses. Our regex library would take many of them, such as `.*?`
//! or `a|`, and a test would then pass here that cannot pass under FileCheck.

use std::iter::Peekable;
use std::str::Chars;

/// The largest count in `a{1,255}`.
const MAX_REPETITIONS: u32 = 255;

const CLASSES: [&str; 12] = [
    "alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space",
    "upper", "xdigit",
];

type Cursor<'a> = Peekable<Chars<'a>>;

/// What came last in the regex, which decides what may follow.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    /// The start of the regex, or `|`.
    Nothing,
    OpenParenthesis,
    Atom,
    /// `^`, or an atom that is repeated already.
    Unrepeatable,
}

/// Checks a POSIX extended regex, and counts its groups.
pub(super) fn check(regex: &str) -> Result<usize, String> {
    count_groups(&mut regex.chars().peekable()).map_err(|why| format!("the regex `{regex}` {why}"))
}

fn count_groups(chars: &mut Cursor) -> Result<usize, &'static str> {
    const EMPTY: &str = "is empty, or has an empty alternative";
    let (mut last, mut groups, mut depth) = (Last::Nothing, 0, 0usize);
    while let Some(c) = chars.next() {
        let is_count = c == '{' && chars.peek().is_some_and(char::is_ascii_digit);
        last = match c {
            _ if is_count || "*+?".contains(c) => {
                if last != Last::Atom {
                    return Err(
                        "has a repetition with nothing to repeat: POSIX has no `*?` or `(?:`",
                    );
                }
                if is_count {
                    repetition_count(chars)?;
                }
                Last::Unrepeatable
            }
            '(' => {
                (groups, depth) = (groups + 1, depth + 1);
                Last::OpenParenthesis
            }
            ')' | '|' if last == Last::Nothing => return Err(EMPTY),
            '|' if last == Last::OpenParenthesis => return Err(EMPTY),
            '|' => Last::Nothing,
            ')' => {
                depth = depth.checked_sub(1).ok_or("has a `)` with no `(`")?;
                Last::Atom
            }
            '^' => Last::Unrepeatable,
            '[' => bracket_expression(chars).map(|()| Last::Atom)?,
            '\\' => match chars.next() {
                None => return Err("ends in a backslash"),
                Some('1'..='9') => return Err("has a back reference: use a variable instead"),
                Some(_) => Last::Atom,
            },
            _ => Last::Atom,
        };
    }
    match (depth, last) {
        (1.., _) => Err("has a `(` with no `)`"),
        (_, Last::Nothing) => Err(EMPTY),
        _ => Ok(groups),
    }
}

/// Reads what follows the `{` of `{2}`, `{2,}` or `{2,5}`.
fn repetition_count(chars: &mut Cursor) -> Result<(), &'static str> {
    let number = |chars: &mut Cursor| {
        let digits: String = std::iter::from_fn(|| chars.next_if(char::is_ascii_digit)).collect();
        if digits.is_empty() { MAX_REPETITIONS } else { digits.parse().unwrap_or(u32::MAX) }
    };
    let least = number(chars);
    let most = if chars.next_if_eq(&',').is_some() { number(chars) } else { least };
    if chars.next() != Some('}') || least > most || most > MAX_REPETITIONS {
        return Err("has a count that is not like `{2}` or `{2,5}`, with at most 255");
    }
    Ok(())
}

/// Reads what follows the `[` of `[^a-z[:digit:]]`.
fn bracket_expression(chars: &mut Cursor) -> Result<(), &'static str> {
    const UNCLOSED: &str = "has a `[` with no `]`";
    const BAD_RANGE: &str = "has a `-` that makes no range: put a plain one first or last";
    chars.next_if_eq(&'^');
    chars.next_if(|c| "]-".contains(*c));
    // The character that a `-` would start a range from.
    let mut range_start = None;
    loop {
        range_start = match (chars.next().ok_or(UNCLOSED)?, *chars.peek().unwrap_or(&']')) {
            (']', _) => return Ok(()),
            ('[', ':') => {
                let class: String = chars.by_ref().take_while(|&c| c != ']').collect();
                if !class[1..].strip_suffix(':').is_some_and(|name| CLASSES.contains(&name)) {
                    return Err("has an unknown class: expected one such as `[:digit:]`");
                }
                None
            }
            ('[', '.' | '=') => return Err("has a collating element, which is not supported"),
            ('-', ']') => None,
            ('-', end) => {
                if range_start.is_none_or(|start| start > end) {
                    return Err(BAD_RANGE);
                }
                chars.next();
                None
            }
            (c, _) => Some(c),
        };
    }
}
