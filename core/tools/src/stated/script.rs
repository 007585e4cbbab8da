//! Finds the inputs that a script builds, or that a sentence passes to one of the report's functions.
//!
//! ```text
//! x = np.array([1, 2], np.float32)        [1, 2]
//! y = jnp.full((2, 3), 0.5)               0.5, which fills the argument
//! z = torch.arange(6).reshape(2, 3)       0 1 2 3 4 5
//! `@f(-7, 2)` returns 3                   -7, and 2
//! ```
//!
//! No Python is run, so an array that is computed further is left out.

use std::ops::Range;

use ulpwise_values::printed;

/// The most elements of an `arange` that is written out.
const MAX_RANGE: i64 = 1 << 16;

/// The elements of the array that an assignment builds, spelled like an input.
pub fn array(line: &str) -> Option<String> {
    let (name, value) = line.trim_start_matches(['>', ' ']).split_once('=')?;
    let (module, call) = value.trim().split_once('.')?;
    let (function, rest) = call.split_once('(')?;
    let is_name = name.trim().chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_output = ["expect", "golden", "ref", "out", "res"].iter().any(|it| name.contains(it));
    if !is_name || is_output || !["np", "numpy", "jnp", "torch"].contains(&module) {
        return None;
    }
    let (arguments, rest) = arguments(rest)?;
    let mut rest = rest.split('#').next()?.trim();
    while let Some(inner) =
        [".reshape(", ".astype(", ".to("].iter().find_map(|it| rest.strip_prefix(it))
    {
        rest = self::arguments(inner)?.1;
    }
    let number = |text: &&str| printed::is_number(text);
    let elements = match (function, &arguments[..]) {
        _ if !rest.is_empty() => return None,
        ("zeros", _) => "0",
        ("ones", _) => "1",
        ("full", [_, value, ..]) => Some(*value).filter(number)?,
        ("array" | "asarray" | "tensor", [list, ..]) => Some(*list)
            .filter(|list| printed::numbers(list).is_some_and(|it| it.iter().all(number)))?,
        ("arange", _) => {
            let bounds = arguments.iter().take_while(|it| number(it)).map(|it| it.parse().ok());
            let (start, end): (i64, i64) = match bounds.collect::<Option<Vec<_>>>()?[..] {
                [end] => (0, end),
                [start, end] => (start, end),
                _ => return None,
            };
            let is_short = end.checked_sub(start).is_some_and(|len| (1..=MAX_RANGE).contains(&len));
            return is_short
                .then(|| Vec::from_iter((start..end).map(|it| it.to_string())).join(" "));
        }
        (_, [value]) if function.contains("int") || function.contains("float") => {
            Some(*value).filter(number)?
        }
        _ => return None,
    };
    Some(elements.into())
}

/// The first call in `line` of one of `functions` on plain numbers: its place, and those numbers.
pub fn call<'a>(line: &'a str, functions: &[&str]) -> Option<(Range<usize>, Vec<&'a str>)> {
    line.match_indices('(').find_map(|(open, _)| {
        let before = line[..open].trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        functions.contains(&&line[before.len()..open]).then_some(())?;
        let (arguments, rest) = arguments(&line[open + 1..])?;
        let place = before.trim_end_matches('@').len()..line.len() - rest.len();
        arguments.iter().all(|it| printed::is_number(it)).then_some((place, arguments))
    })
}

/// Splits what follows a `(` into the arguments, and what follows the `)`.
fn arguments(text: &str) -> Option<(Vec<&str>, &str)> {
    let (mut arguments, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (at, c) in text.char_indices() {
        if depth == 0 && (c == ',' || c == ')') {
            arguments.push(text[start..at].trim());
            start = at + 1;
        }
        match c {
            ')' if depth == 0 => return Some((arguments, &text[start..])),
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    None
}
