//! The pattern of one directive: text, `{{regexes}}` and `[[variables]]`.

use std::ops::Range;

use regex_lite::escape;
use rustc_hash::FxHashMap;

use super::Options;
use crate::job::{from_posix, regex};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Text(String),
    Number(i128, Radix),
}

pub(super) type Variables = FxHashMap<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Radix {
    Unsigned,
    Signed,
    LowerHex,
    UpperHex,
}

impl Radix {
    fn regex(self) -> &'static str {
        match self {
            Self::Unsigned => "[0-9]+",
            Self::Signed => "-?[0-9]+",
            Self::LowerHex => "[0-9a-f]+",
            Self::UpperHex => "[0-9A-F]+",
        }
    }

    fn print(self, number: i128) -> String {
        match self {
            Self::Unsigned | Self::Signed => number.to_string(),
            Self::LowerHex => format!("{number:x}"),
            Self::UpperHex => format!("{number:X}"),
        }
    }

    fn read(self, digits: &str) -> Option<i128> {
        let is_hex = matches!(self, Self::LowerHex | Self::UpperHex);
        i128::from_str_radix(digits, if is_hex { 16 } else { 10 }).ok()
    }
}

#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    Regex(String),
    Use(String),
    Define {
        name: String,
        regex: String,
    },
    /// `[[#%x,NAME:sum]]`, where everything may be absent.
    Number {
        radix: Option<Radix>,
        name: Option<String>,
        sum: String,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Pattern {
    pieces: Vec<Piece>,
    /// The value of `@LINE`.
    line: usize,
    ignore_case: bool,
}

impl Pattern {
    pub fn parse(
        text: &str,
        literal: bool,
        line: usize,
        options: &Options,
    ) -> Result<Self, String> {
        let mut pieces = Vec::new();
        let (mut rest, mut at) = (text, 0);
        while !literal && at < rest.len() {
            let here = &rest.as_bytes()[at..];
            let (piece, len) = if here.starts_with(b"{{") {
                let body = &rest[at + 2..];
                let end = body.find("}}").ok_or("found `{{` with no `}}` to end the regex")?;
                (Piece::Regex(from_posix(&body[..end])), end)
            } else if here.starts_with(b"[[") && !here.starts_with(b"[[[") {
                let body = &rest[at + 2..];
                let end =
                    variable_end(body).ok_or("found `[[` with no `]]` to end the variable")?;
                (variable(&body[..end])?, end)
            } else {
                at += 1;
                continue;
            };
            pieces.extend([Piece::Text(rest[..at].to_owned()), piece]);
            (rest, at) = (&rest[at + len + 4..], 0);
        }
        pieces.push(Piece::Text(rest.to_owned()));
        Ok(Self { pieces, line, ignore_case: options.ignore_case })
    }

    /// Makes the pattern match whole lines only.
    pub fn anchor(&mut self, strict_whitespace: bool) {
        let [start, end] = if strict_whitespace { ["^", "$"] } else { ["^ *", " *$"] };
        self.pieces.insert(0, Piece::Regex(start.to_owned()));
        self.pieces.push(Piece::Regex(end.to_owned()));
    }

    pub fn has_variables(&self) -> bool {
        self.pieces.iter().any(|piece| !matches!(piece, Piece::Text(_) | Piece::Regex(_)))
    }

    /// The names of the text variables that it uses.
    pub fn uses(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Use(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// The fixed text in it, by which a near miss is sought.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let texts = self.pieces.iter().map(|piece| match piece {
            Piece::Text(text) => text,
            _ => "",
        });
        texts
            .flat_map(|text| text.split(|c: char| !c.is_alphanumeric()))
            .filter(|word| !word.is_empty())
    }

    /// The first match in `input`. It binds the variables that the pattern defines.
    pub fn find(
        &self,
        input: &str,
        variables: &mut Variables,
    ) -> Result<Option<Range<usize>>, String> {
        if let ([Piece::Text(text)], false) = (&self.pieces[..], self.ignore_case) {
            return Ok(input.find(text).map(|at| at..at + text.len()));
        }
        let (source, refers_back) = self.source(variables, None)?;
        let loose = regex(&source, self.ignore_case)?;
        let mut from = 0;
        while let Some(mut found) = loose.captures_at(input, from) {
            let start = found.get(0).map_or(from, |all| all.start());
            if refers_back {
                // The regex library has no back references, so each candidate is tried again with
                // the text that it captured.
                let captured: Vec<_> =
                    found.iter().flatten().skip(1).map(|group| group.as_str()).collect();
                let exact = regex(&self.source(variables, Some(&captured))?.0, self.ignore_case)?;
                let end = found.get(0).map_or(start, |all| all.end());
                let line_end = input[end..].find('\n').map_or(input.len(), |at| end + at);
                match exact.captures_at(&input[..line_end], start) {
                    Some(again) => found = again,
                    None if start == input.len() => break,
                    None => {
                        from = input.ceil_char_boundary(start + 1);
                        continue;
                    }
                }
            }
            let mut groups = found.iter().flatten();
            let all = groups.next().map(|all| all.range());
            self.bind(groups.map(|group| group.as_str()), variables)?;
            return Ok(all);
        }
        Ok(None)
    }

    fn bind<'t>(
        &self,
        mut captured: impl Iterator<Item = &'t str>,
        variables: &mut Variables,
    ) -> Result<(), String> {
        for piece in &self.pieces {
            let (name, value) = match piece {
                Piece::Define { name, .. } => {
                    (name, Value::Text(captured.next().unwrap_or_default().to_owned()))
                }
                Piece::Number { radix, name: Some(name), sum } => {
                    let radix = self.number(*radix, sum, variables)?.1;
                    let digits = captured.next().unwrap_or_default();
                    let number =
                        radix.read(digits).ok_or_else(|| format!("{digits} is too large"))?;
                    (name, Value::Number(number, radix))
                }
                _ => continue,
            };
            variables.insert(name.clone(), value);
        }
        Ok(())
    }

    /// A text that two patterns share only if they now match at the same places.
    pub fn identity(&self, variables: &Variables) -> Option<String> {
        let (source, refers_back) = self.source(variables, None).ok()?;
        (!refers_back).then_some(source)
    }

    /// A regex with one group for each definition, and whether the pattern uses one of its own.
    /// Unless the text of each definition is `captured`, such a use matches what the definition could.
    fn source(
        &self,
        variables: &Variables,
        captured: Option<&[&str]>,
    ) -> Result<(String, bool), String> {
        let mut source = String::new();
        let mut own: FxHashMap<&str, String> = FxHashMap::default();
        let mut captured = captured.into_iter().flatten();
        let mut refers_back = false;
        for piece in &self.pieces {
            source += &match piece {
                Piece::Text(text) => escape(text),
                Piece::Regex(regex) => format!("(?:{regex})"),
                Piece::Use(name) => match (own.get(name.as_str()), variables.get(name)) {
                    (Some(regex), _) => {
                        refers_back = true;
                        format!("(?:{regex})")
                    }
                    (None, Some(Value::Text(text))) => escape(text),
                    _ => return Err(format!("the variable `{name}` is not defined")),
                },
                Piece::Define { name, regex } => {
                    let regex = captured.next().map_or_else(|| regex.clone(), |text| escape(text));
                    let group = format!("({regex})");
                    own.insert(name, regex);
                    group
                }
                Piece::Number { radix, name, sum } => {
                    let (number, radix) = self.number(*radix, sum, variables)?;
                    let regex = number.map_or_else(|| radix.regex().to_owned(), |n| radix.print(n));
                    if name.is_some() {
                        captured.next();
                        format!("({regex})")
                    } else {
                        regex
                    }
                }
            };
        }
        Ok((source, refers_back))
    }

    /// The value of a sum such as `N+1`, if it is not empty, and the radix in which it is written.
    fn number(
        &self,
        mut radix: Option<Radix>,
        sum: &str,
        variables: &Variables,
    ) -> Result<(Option<i128>, Radix), String> {
        let mut total = None::<i128>;
        for term in sum.replace('-', "+-").split('+').filter(|term| !term.is_empty()) {
            let operand = term.trim_start_matches('-');
            let value = match (operand, variables.get(operand)) {
                ("@LINE", _) => Some(self.line as i128),
                (_, Some(&Value::Number(number, own))) => {
                    radix.get_or_insert(own);
                    Some(number)
                }
                _ => operand
                    .strip_prefix("0x")
                    .map_or_else(|| operand.parse().ok(), |hex| Radix::LowerHex.read(hex)),
            };
            let value = value
                .ok_or_else(|| format!("`{operand}` is neither a number nor a numeric variable"))?;
            let value = if operand.len() < term.len() { value.saturating_neg() } else { value };
            total = Some(total.unwrap_or(0).saturating_add(value));
        }
        Ok((total, radix.unwrap_or(Radix::Unsigned)))
    }
}

/// Where the `]]` that ends a variable is. Its regex may hold brackets of its own.
fn variable_end(body: &str) -> Option<usize> {
    let (bytes, mut at, mut depth) = (body.as_bytes(), 0, 0usize);
    loop {
        match bytes.get(at..)? {
            [b']', b']', ..] if depth == 0 => return Some(at),
            [b'\\', ..] => at += 1,
            [b'[', ..] => depth += 1,
            [b']', ..] => depth = depth.checked_sub(1)?,
            _ => {}
        }
        at += 1;
    }
}

fn variable(body: &str) -> Result<Piece, String> {
    let checked = |name: &str| {
        let plain = name.strip_prefix('$').unwrap_or(name);
        let valid = plain.starts_with(|c: char| !c.is_ascii_digit())
            && plain.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        valid.then(|| name.to_owned()).ok_or_else(|| {
            format!("`[[{body}]]` is not a variable: to match `[[` itself, add {{LITERAL}} to the directive")
        })
    };
    if !body.starts_with('#') && !body.starts_with("@LINE") {
        return Ok(match body.split_once(':') {
            Some((name, regex)) => Piece::Define { name: checked(name)?, regex: from_posix(regex) },
            None => Piece::Use(checked(body)?),
        });
    }
    let body = body.trim_start_matches('#').replace(' ', "");
    let (format, rest) = body.split_once(',').unwrap_or(("", &body));
    let radix = match format {
        "" => None,
        "%u" => Some(Radix::Unsigned),
        "%d" => Some(Radix::Signed),
        "%x" => Some(Radix::LowerHex),
        "%X" => Some(Radix::UpperHex),
        _ => return Err(format!("expected the format %u, %d, %x or %X, found `{format}`")),
    };
    let (name, sum) = match rest.split_once(':') {
        Some((name, sum)) => (Some(checked(name)?), sum),
        None => (None, rest),
    };
    Ok(Piece::Number { radix, name, sum: sum.trim_start_matches("==").to_owned() })
}
