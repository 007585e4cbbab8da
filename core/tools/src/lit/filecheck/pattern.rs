//! The pattern of one directive: text, `{{regexes}}` and `[[variables]]`.

use std::ops::Range;

use regex_lite::escape;
use rustc_hash::FxHashMap;

use super::numeric::NumericBlock;
use super::variables::{Declarations, Value, Variables, is_name};
use super::{Options, posix};
use crate::job::{from_posix, regex};

/// LLVM has back references only to the first nine groups, so a pattern can reuse a variable that
/// it defines only if that is one of them.
const MAX_BACK_REFERENCE: usize = 9;

#[derive(Clone, Debug)]
enum PatternPart {
    Text(String),
    Regex(String),
    Use(String),
    Define { name: String, regex: String },
    Number(NumericBlock),
}

#[derive(Clone, Debug)]
pub(super) struct Pattern {
    parts: Vec<PatternPart>,
    ignore_case: bool,
}

impl Pattern {
    pub fn literal(text: &str, options: &Options) -> Self {
        Self { parts: vec![PatternPart::Text(text.into())], ignore_case: options.ignore_case }
    }

    /// `line` is the value of `@LINE`.
    pub fn parse(
        text: &str,
        line: usize,
        options: &Options,
        declarations: &mut Declarations,
    ) -> Result<Self, String> {
        let mut parser =
            PatternParser { line, declarations, groups: 0, own_groups: FxHashMap::default() };
        let last_bar = text.rfind('|');
        let mut parts = Vec::new();
        let (mut rest, mut at) = (text, 0);
        while at < rest.len() {
            let here = &rest.as_bytes()[at..];
            let (part, len) = if here.starts_with(b"{{") {
                let body = &rest[at + 2..];
                let end = body.find("}}").ok_or("found `{{` with no `}}` to end the regex")?;
                // LLVM makes a group of each regex that has a `|` anywhere after its start.
                parser.groups += usize::from(last_bar > Some(text.len() - here.len()));
                (PatternPart::Regex(parser.regex(&body[..end])?), end)
            } else if here.starts_with(b"[[") && !here.starts_with(b"[[[") {
                let body = &rest[at + 2..];
                let end =
                    variable_end(body).ok_or("found `[[` with no `]]` to end the variable")?;
                (parser.variable(&body[..end])?, end)
            } else {
                at += 1;
                continue;
            };
            parts.extend([PatternPart::Text(rest[..at].to_owned()), part]);
            (rest, at) = (&rest[at + len + 4..], 0);
        }
        parts.push(PatternPart::Text(rest.to_owned()));
        Ok(Self { parts, ignore_case: options.ignore_case })
    }

    /// Makes the pattern match whole lines only.
    pub fn anchor(&mut self, strict_whitespace: bool) {
        let [start, end] = if strict_whitespace { ["^", "$"] } else { ["^ *", " *$"] };
        self.parts.insert(0, PatternPart::Regex(start.to_owned()));
        self.parts.push(PatternPart::Regex(end.to_owned()));
    }

    pub fn has_variables(&self) -> bool {
        self.parts.iter().any(|part| match part {
            PatternPart::Text(_) | PatternPart::Regex(_) => false,
            PatternPart::Use(_) | PatternPart::Define { .. } => true,
            PatternPart::Number(block) => block.has_expression(),
        })
    }

    /// The names of the text variables that it uses.
    pub fn uses(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            PatternPart::Use(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// The words of the pattern's literal text, which are used to find the nearest miss.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let texts = self.parts.iter().map(|part| match part {
            PatternPart::Text(text) => text,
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
        if let ([PatternPart::Text(text)], false) = (&self.parts[..], self.ignore_case) {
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
        for part in &self.parts {
            let (name, value) = match part {
                PatternPart::Define { name, .. } => {
                    (name, Value::Text(captured.next().unwrap_or_default().to_owned()))
                }
                PatternPart::Number(NumericBlock { format, name: Some(name), .. }) => {
                    (name, Value::Number(format.read(captured.next().unwrap_or_default())?))
                }
                _ => continue,
            };
            variables.insert(name.clone(), value);
        }
        Ok(())
    }

    /// A key that two patterns share only if they match at the same places, given the current
    /// variables. It is `None` for a pattern with a back reference or an undefined variable.
    pub fn identity(&self, variables: &Variables) -> Option<String> {
        let (source, refers_back) = self.source(variables, None).ok()?;
        (!refers_back).then_some(source)
    }

    /// Builds the regex, with one group for each variable that the pattern defines. Also returns
    /// whether the pattern has a back reference, as in `[[X:.*]] [[X]]`.
    ///
    /// Without `captured`, a back reference matches anything that the definition could match. With
    /// it, both match exactly the captured text.
    fn source(
        &self,
        variables: &Variables,
        captured: Option<&[&str]>,
    ) -> Result<(String, bool), String> {
        let mut source = String::new();
        let mut own: FxHashMap<&str, String> = FxHashMap::default();
        let mut captured = captured.into_iter().flatten();
        let mut refers_back = false;
        for part in &self.parts {
            source += &match part {
                PatternPart::Text(text) => escape(text),
                PatternPart::Regex(regex) => format!("(?:{regex})"),
                PatternPart::Use(name) => match (own.get(name.as_str()), variables.get(name)) {
                    (Some(regex), _) => {
                        refers_back = true;
                        format!("(?:{regex})")
                    }
                    (None, Some(Value::Text(text))) => escape(text),
                    _ => return Err(format!("the variable `{name}` is not defined")),
                },
                PatternPart::Define { name, regex } => {
                    let regex = captured.next().map_or_else(|| regex.clone(), |text| escape(text));
                    let group = format!("({regex})");
                    own.insert(name, regex);
                    group
                }
                PatternPart::Number(block) => {
                    let regex = block.regex(variables)?;
                    if block.name.is_some() {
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

/// Reads the regexes and the variables of one pattern.
struct PatternParser<'a> {
    line: usize,
    declarations: &'a mut Declarations,
    /// How many groups LLVM's regex for the pattern has so far.
    groups: usize,
    /// The number of the group of each string variable that the pattern defines.
    own_groups: FxHashMap<&'a str, usize>,
}

impl<'a> PatternParser<'a> {
    fn regex(&mut self, regex: &str) -> Result<String, String> {
        self.groups += posix::check(regex)?;
        Ok(from_posix(regex))
    }

    /// `body` is what stands between `[[` and `]]`.
    fn variable(&mut self, body: &'a str) -> Result<PatternPart, String> {
        if let Some(body) = body.strip_prefix('#') {
            let block = NumericBlock::parse(body, self.line, self.declarations)?;
            self.groups += usize::from(block.name.is_some());
            return Ok(PatternPart::Number(block));
        }
        if body.starts_with('@') {
            return NumericBlock::parse_line(body, self.line).map(PatternPart::Number);
        }
        let (name, regex) =
            body.split_once(':').map_or((body, None), |(name, regex)| (name, Some(regex)));
        if !is_name(name) {
            return Err(format!(
                "`[[{body}]]` is not a variable: to match `[[` itself, add {{LITERAL}} to the directive"
            ));
        }
        let Some(regex) = regex else {
            if self.own_groups.get(name).is_some_and(|&group| group > MAX_BACK_REFERENCE) {
                return Err(format!(
                    "`{name}` is defined after {MAX_BACK_REFERENCE} other groups, so FileCheck can \
                     use it only in a later directive"
                ));
            }
            return Ok(PatternPart::Use(name.into()));
        };
        self.declarations.define_text(name)?;
        self.groups += 1;
        self.own_groups.insert(name, self.groups);
        let regex = if regex.is_empty() { String::new() } else { self.regex(regex)? };
        Ok(PatternPart::Define { name: name.into(), regex })
    }
}
