//! Parses `// RUN:` lines. They use shell syntax, but are never passed to a shell.

use ulpwise_diag::{Diagnostic, Kind, Lines, Result, Span};

/// One RUN line, with its continuations.
pub(super) struct RunLine {
    pub text: String,
    pub span: Span,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Command {
    /// It follows `not`, and so must fail.
    pub negated: bool,
    pub words: Vec<String>,
    /// The files after `<`, `>` or `-o`, and `2>`.
    pub input: Option<String>,
    pub output: Option<String>,
    pub errors: Option<String>,
    /// `2>&1`.
    pub merges_errors: bool,
}

/// A line stops being expanded at this many bytes, since substitutions can double it each time.
const MAX_EXPANDED: usize = 1 << 16;

/// The RUN lines, with what `// DEFINE: %{name} = …` and `// REDEFINE:` lines give for each name.
pub(super) fn run_lines(text: &str) -> Vec<RunLine> {
    let (mut found, mut definitions) = (Vec::new(), Vec::<(String, String)>::new());
    for (keyword, mut line) in directives(text) {
        if keyword == "RUN:" {
            // As in lit, a definition may use those that came before it.
            for (name, value) in definitions.iter().rev() {
                let growth = line.text.matches(name).count().saturating_mul(value.len());
                if line.text.len().saturating_add(growth) <= MAX_EXPANDED {
                    line.text = line.text.replace(name, value);
                }
            }
            found.push(line);
        } else if let Some((name, value)) = line.text.split_once('=')
            && name.starts_with("%{")
        {
            let (name, value) = (name.trim_ascii().to_owned(), value.trim_ascii().to_owned());
            match definitions.iter_mut().find(|(known, _)| *known == name) {
                Some((_, old)) => *old = value,
                None => definitions.push((name, value)),
            }
        }
    }
    found
}

/// Each RUN, DEFINE or REDEFINE line with its keyword, joined with its continuations.
fn directives(text: &str) -> Vec<(&'static str, RunLine)> {
    let lines = Lines::new(text);
    let mut found: Vec<(_, RunLine)> = Vec::new();
    let mut continues = false;
    for span in (1..).map_while(|line| lines.span(line)) {
        let comment = text[span.range()].trim_ascii_start().strip_prefix("//");
        let after = |keyword| Some((keyword, comment?.trim_ascii().strip_prefix(keyword)?));
        let Some((keyword, rest)) = ["RUN:", "DEFINE:", "REDEFINE:"].into_iter().find_map(after)
        else {
            continue;
        };
        let part = rest.strip_suffix('\\').unwrap_or(rest);
        match found.last_mut() {
            Some((_, line)) if continues => {
                line.text += part;
                line.span.end = span.end;
            }
            _ => found.push((keyword, RunLine { text: part.trim_ascii_start().to_owned(), span })),
        }
        continues = part.len() < rest.len();
    }
    found
}

/// Divides a line at each `separator` that is not in quotes.
fn split_unquoted<'a>(line: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut segments, mut start) = (Vec::new(), 0);
    let (mut quote, mut escaped) = (None, false);
    for (at, c) in line.char_indices() {
        match (c, quote) {
            _ if std::mem::take(&mut escaped) || at < start => {}
            ('\\', None | Some('"')) => escaped = true,
            ('"' | '\'', None) => quote = Some(c),
            (_, Some(open)) => quote = (c != open).then_some(open),
            _ if line[at..].starts_with(separator) => {
                segments.push(&line[start..at]);
                start = at + separator.len();
            }
            _ => {}
        }
    }
    segments.push(&line[start..]);
    segments
}

impl RunLine {
    /// The pipelines that `&&` joins.
    pub fn pipelines(&self) -> Result<Vec<Vec<Command>>> {
        let commands =
            |pipeline| split_unquoted(pipeline, "|").into_iter().map(Command::parse).collect();
        split_unquoted(&self.text, "&&").into_iter().map(commands).collect()
    }
}

impl Command {
    fn parse(text: &str) -> Result<Self> {
        let words = shlex::split(text)
            .ok_or_else(|| Diagnostic::usage("a quote in the RUN line is not closed"))?;
        let mut words = words.into_iter();
        let mut command = Self::default();
        while let Some(word) = words.next() {
            let redirection = [
                ("2>", &mut command.errors),
                (">", &mut command.output),
                ("<", &mut command.input),
            ]
            .into_iter()
            .find_map(|(mark, file)| Some((word.strip_prefix(mark)?, file)));
            match (word.as_str(), redirection) {
                ("2>&1", _) => command.merges_errors = true,
                ("not", _) if command.words.is_empty() => command.negated = !command.negated,
                ("-o", _) => command.output = words.next().filter(|name| name != "-"),
                (_, Some(("", file))) => *file = words.next(),
                (_, Some((name, file))) => *file = Some(name.to_owned()),
                _ => command.words.push(word),
            }
        }
        if command.words.is_empty() {
            let message = "expected commands that are joined by `|` or `&&`";
            return Err(Diagnostic::new(Kind::Unsupported, None, message));
        }
        Ok(command)
    }
}
