//! Finds where a printed value starts and ends in a line. `ulpwise_values::printed` reads it.
//!
//! ```text
//! Unranked Memref base@ = 0x5 rank = 1 … data = [1,  2]      mlir-runner
//! ( 1, 2 )       -3                                          vector.print
//! 2x2xf32=[1 2][3 4]                                         IREE
//! array([1, 2])  tensor([1., 2.])  Array(0., dtype=float16)  numpy, PyTorch and JAX
//! dense<[1, 2]> : tensor<2xi32>                              MLIR
//! ```

use ulpwise_diag::Span;
use ulpwise_values::printed;

use super::passage::{self, Kind, Line};
use crate::paste::Excerpt;

/// A value, and where it ends: in which of the lines, and at which byte of that line.
pub(super) struct Found {
    pub text: String,
    pub span: Span,
    /// Its first byte in the first line.
    pub start: usize,
    pub last_line: usize,
    pub end: usize,
    pub is_bare_number: bool,
    /// Whether it has a form that only `mlir-runner` or IREE prints.
    pub is_tools_own: bool,
}

const ARRAY_STARTS: [&str; 5] = ["array(", "Array(", "DeviceArray(", "tensor(", "asarray("];

/// Whether a line is what a tool prints between its values.
pub(super) fn is_noise(line: &str) -> bool {
    let line = line.trim();
    let is_numbered = |rest: &str| {
        let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || "]: ".contains(c));
        rest.is_empty() || rest.starts_with("hal.buffer_view") && !rest.contains('=')
    };
    line.starts_with("EXEC @")
        || line.strip_prefix("result[").is_some_and(is_numbered)
        || line.starts_with("tensor<") && line.ends_with("> {")
        || line == "}"
}

/// Every number in what a program printed, without those in the headers of memrefs.
pub(crate) fn printed_numbers(text: &str) -> Vec<String> {
    let printed = Excerpt::whole(text);
    let lines = passage::lines(&printed.as_part(), &[]);
    let (mut numbers, mut at, mut from) = (Vec::new(), 0, 0);
    while at < lines.len() {
        let Some(found) = find(&lines[at..], from) else {
            (at, from) = (at + 1, 0);
            continue;
        };
        numbers.extend(printed::numbers(&found.text).into_iter().flatten().map(str::to_owned));
        (at, from) = (at + found.last_line, found.end);
    }
    numbers
}

/// Finds the first value in the first of `lines`, from byte `from` on.
pub(super) fn find(lines: &[Line], from: usize) -> Option<Found> {
    let line = lines[0].text;
    let mut previous = line[..from].chars().next_back();
    let mut skipped_to = 0;
    for (offset, c) in line[from..].char_indices() {
        let start = from + offset;
        let is_in_word = previous.is_some_and(|it| it.is_alphanumeric() || "_%@#/<-+".contains(it));
        let follows_dot = previous.replace(c) == Some('.');
        let rest = &line[start..];
        // The numbers in `result[1]` or `f(2)` are no outputs.
        if is_in_word && start >= skipped_to && (c == '[' || c == '(') {
            skipped_to = start + rest.find([']', ')']).unwrap_or(rest.len());
        }
        if is_in_word || start < skipped_to {
            continue;
        }
        let found = if rest.starts_with("Unranked Memref base@") || rest.starts_with("Memref base@")
        {
            return memref(lines, start);
        } else if ARRAY_STARTS.iter().any(|name| rest.starts_with(name)) {
            bracketed(lines, start, true)
        } else if c == '[' || c == '(' {
            bracketed(lines, start, false)
        } else if follows_dot {
            continue;
        } else {
            match literal(lines, start)
                .or_else(|| typed(lines, start))
                .or_else(|| number(lines, start))
            {
                Some(found) => Ok(found),
                None => continue,
            }
        };
        match found {
            Ok(found) => return Some(found),
            Err(stop) => skipped_to = stop,
        }
    }
    None
}

fn found(lines: &[Line], start: usize, last_line: usize, end: usize) -> Found {
    let pieces = lines[..=last_line].iter().enumerate().map(|(at, line)| {
        &line.text
            [if at == 0 { start } else { 0 }..if at == last_line { end } else { line.text.len() }]
    });
    Found {
        text: Vec::from_iter(pieces).join(" "),
        span: Span::new(lines[0].start + start, lines[last_line].start + end),
        start,
        last_line,
        end,
        is_bare_number: false,
        is_tools_own: false,
    }
}

/// The elements after the header of a memref, on its line or the next.
fn memref(lines: &[Line], start: usize) -> Option<Found> {
    let data = start + lines[0].text[start..].find("data =")? + "data =".len();
    let (skipped, from) = match lines[0].text[data..].find('[') {
        Some(at) => (0, data + at),
        None => (1, lines.get(1)?.text.starts_with('[').then_some(0)?),
    };
    let elements = bracketed(&lines[skipped..], from, false).ok()?;
    let span = Span { start: (lines[0].start + start) as u32, ..elements.span };
    Some(Found {
        span,
        start,
        last_line: elements.last_line + skipped,
        is_tools_own: true,
        ..elements
    })
}

/// Numbers in balanced brackets. With `is_call`, a name comes first, and keywords may follow them.
/// If the block ends before the brackets do, the value was cut short, and gets a `...`.
///
/// The error is the byte of the first line up to which no such value starts.
fn bracketed(lines: &[Line], start: usize, is_call: bool) -> Result<Found, usize> {
    let mut depth = 0usize;
    let mut has_keywords = false;
    for (at, line) in lines.iter().enumerate() {
        let from = if at == 0 { start } else { 0 };
        let is_more = line.text.starts_with(|c: char| !c.is_alphabetic())
            || words(line.text).next().is_some_and(|it| is_element(it) || it.contains('='));
        if at > 0 && (!is_more || matches!(line.kind, Kind::Fence | Kind::Ir)) {
            return cut_short(lines, start, at - 1);
        }
        let mut end = from;
        for piece in line.text[from..].split_inclusive(is_delimiter) {
            let word = piece.trim_end_matches(is_delimiter);
            has_keywords |= is_call && word.contains('=');
            let is_name = is_call && at == 0 && end == start;
            if !(word.is_empty() || is_name || has_keywords || is_element(word)) {
                return Err(if at == 0 { end } else { lines[0].text.len() });
            }
            end += piece.len();
            depth += usize::from(piece.ends_with(['[', '(']));
            depth -= usize::from(piece.ends_with([']', ')']));
            // IREE leaves out the outermost brackets, as in `[1 2][3 4]`.
            if depth == 0 && !line.text[end..].starts_with('[') {
                let value = found(lines, start, at, end);
                let has_numbers = words(&value.text).any(printed::is_number);
                return if has_numbers { Ok(value) } else { Err(start) };
            }
        }
    }
    cut_short(lines, start, lines.len() - 1)
}

fn cut_short(lines: &[Line], start: usize, last_line: usize) -> Result<Found, usize> {
    let mut value = found(lines, start, last_line, lines[last_line].text.len());
    if !words(&value.text).any(printed::is_number) {
        return Err(lines[0].text.len());
    }
    value.text += " ...";
    Ok(value)
}

fn is_delimiter(c: char) -> bool {
    c.is_whitespace() || "[](),".contains(c)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_delimiter).filter(|word| !word.is_empty())
}

fn is_element(word: &str) -> bool {
    let word = word.trim_end_matches('…');
    let word = word.split_once("...").map_or(word, |(number, _)| number);
    word.is_empty() || printed::is_number(word)
}

/// `dense<[1, 2]>`, with its type if it has one.
fn literal(lines: &[Line], start: usize) -> Option<Found> {
    let rest = lines[0].text[start..].strip_prefix("dense<")?;
    let (elements, after) = rest.split_at(rest.find(['>', '<'])?);
    let typed = after.strip_prefix("> : ").and_then(|ty| ty.split_inclusive('>').next());
    let len = "dense<".len() + elements.len() + typed.map_or(1, |ty| "> : ".len() + ty.len());
    words(elements).all(is_element).then(|| found(lines, start, 0, start + len))
}

/// IREE's `2xf32=1 2`.
fn typed(lines: &[Line], start: usize) -> Option<Found> {
    let line = lines[0].text;
    let rest = line[start..].trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let ty = &line[start..line.len() - rest.len()];
    let values = rest.trim_start().strip_prefix('=').filter(|_| printed::is_type(ty))?.trim_start();
    let from = line.len() - values.len();
    let elements = if values.starts_with('[') {
        bracketed(lines, from, false).ok()?
    } else {
        let values = values.split_inclusive([' ', '`', '"', '\'']);
        let mut end = from;
        for piece in values {
            let word = piece.trim_end_matches([' ', '`', '"', '\'', ',']);
            if !is_element(word) {
                break;
            }
            end += if piece.ends_with(' ') { piece.len() } else { word.len() };
            if !piece.ends_with(' ') {
                break;
            }
        }
        (end > from).then(|| found(lines, from, 0, end))?
    };
    let span = Span { start: (lines[0].start + start) as u32, ..elements.span };
    let text = format!("{ty}={}", elements.text.trim_end());
    Some(Found { text, span, start, is_tools_own: true, ..elements })
}

/// One number. An MLIR type may follow it, as in `5 : i32`.
fn number(lines: &[Line], start: usize) -> Option<Found> {
    let rest = &lines[0].text[start..];
    let is_end = |c: char| !c.is_alphanumeric() && !".+-_/%".contains(c);
    let word = &rest[..rest.find(is_end).unwrap_or(rest.len())];
    // A full stop ends the sentence, and one that follows the first number of a line makes a list.
    let word = word.strip_suffix('.').unwrap_or(word);
    let after = &rest[word.len()..];
    let plural = [("zeros", "0"), ("zeroes", "0"), ("NaNs", "nan"), ("nans", "nan")];
    if let Some((_, number)) = plural.iter().find(|it| it.0 == word)
        && lines[0].text[..start].ends_with("all ")
    {
        let place = found(lines, start, 0, start + word.len());
        return Some(Found { text: (*number).into(), is_bare_number: true, ..place });
    }
    if !printed::is_number(word) || start == 0 && after.starts_with(". ") {
        return None;
    }
    let ty =
        after.strip_prefix(" : ").and_then(|ty| ty.split(|c: char| !c.is_alphanumeric()).next());
    let ty = ty.filter(|ty| printed::is_type(ty) || *ty == "index");
    let end = start + word.len() + ty.map_or(0, |ty| " : ".len() + ty.len());
    Some(Found { text: word.into(), is_bare_number: true, ..found(lines, start, 0, end) })
}
