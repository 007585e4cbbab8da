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

const MODULES: [&str; 4] = ["np", "numpy", "jnp", "torch"];

/// The most calls on one line that are looked at.
const MAX_CALLS: usize = 16;

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The name that a line gives to an array, and its elements.
pub fn assignment(line: &str) -> Option<(&str, String)> {
    let (name, value) = line.trim_start_matches(['>', ' ']).split_once('=')?;
    let is_output = ["expect", "golden", "ref", "out", "res"].iter().any(|it| name.contains(it));
    let name = Some(name.trim()).filter(|name| name.chars().all(is_in_name) && !is_output)?;
    Some((name, elements(value)?))
}

/// Each call on a line: the dotted name of the function, and the text of its arguments.
fn calls(line: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    line.match_indices('(').take(MAX_CALLS).filter_map(|(open, _)| {
        let before = line[..open].trim_end_matches(|c| is_in_name(c) || c == '.');
        Some((&line[before.len()..open], arguments(&line[open + 1..])?.0))
    })
}

/// The name of each file that a line saves with numpy, and the text of what it saves.
pub fn saved(line: &str) -> impl Iterator<Item = (String, &str)> {
    calls(line).filter_map(|(function, arguments)| {
        let ("np.save" | "numpy.save", &[file, value]) = (function, &arguments[..]) else {
            return None;
        };
        Some((format!("{}.npy", file.trim_matches(['\'', '"']).trim_end_matches(".npy")), value))
    })
}

/// The arrays in a call such as `module.main(np.ones(2), np.zeros(2))`, which has no other arguments.
pub fn passed(line: &str) -> Vec<String> {
    let is_of_the_program = |function: &str| {
        let module = function.split('.').next().unwrap_or(function);
        !MODULES.contains(&module) && !["print", "assert"].iter().any(|it| function.contains(it))
    };
    let mut calls = calls(line).filter(|(function, _)| is_of_the_program(function));
    calls.find_map(|(_, all)| all.into_iter().map(elements).collect()).unwrap_or_default()
}

/// The two values that a line gives to a function such as numpy's `assert_allclose`.
pub fn asserted(line: &str) -> Option<[&str; 2]> {
    let (_, arguments) = calls(line).find(|(function, _)| function.contains("assert_"))?;
    arguments.first_chunk().copied()
}

/// The elements of the array that an expression builds, spelled like an input.
pub fn elements(value: &str) -> Option<String> {
    let (module, call) = value.trim().split_once('.')?;
    let (function, rest) = call.split_once('(').filter(|_| MODULES.contains(&module))?;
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
        let before = line[..open].trim_end_matches(is_in_name);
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
