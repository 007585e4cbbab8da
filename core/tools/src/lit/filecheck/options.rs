//! FileCheck's flags.

use ulpwise_diag::{Diagnostic, Result};

use super::directive::is_word_part;
use super::numeric::NumericBlock;
use super::variables::{Declarations, Value, Variables, is_name};
use crate::job::Flags;

#[derive(Clone, Debug, Default)]
pub struct Options {
    prefixes: Vec<String>,
    comment_prefixes: Vec<String>,
    pub(super) implicit_nots: Vec<String>,
    /// The names and the values of the variables that `-D` defines.
    pub(super) declarations: Declarations,
    pub(super) defined: Variables,
    pub(super) strict_whitespace: bool,
    pub(super) full_lines: bool,
    pub(super) ignore_case: bool,
    pub(super) allow_empty: bool,
    pub(super) allow_unused_prefixes: bool,
    /// Each label ends the life of the variables whose names do not start with `$`.
    pub(super) scoped_variables: bool,
}

impl Options {
    pub fn parse(words: &[String]) -> Result<Self> {
        let mut options = Self::default();
        let mut flags = Flags::new(words);
        while let Some(flag) = flags.next()? {
            match flag.name {
                "check-prefix" | "check-prefixes" => {
                    options.prefixes.extend(flags.value(flag)?.split(',').map(str::to_owned));
                }
                "comment-prefixes" => {
                    options
                        .comment_prefixes
                        .extend(flags.value(flag)?.split(',').map(str::to_owned));
                }
                "implicit-check-not" => options.implicit_nots.push(flags.value(flag)?.to_owned()),
                "strict-whitespace" => options.strict_whitespace = flag.switch()?,
                "match-full-lines" => options.full_lines = flag.switch()?,
                "ignore-case" => options.ignore_case = flag.switch()?,
                "allow-empty" => options.allow_empty = flag.switch()?,
                "allow-unused-prefixes" => options.allow_unused_prefixes = flag.switch()?,
                "enable-var-scope" => options.scoped_variables = flag.switch()?,
                // These change only what FileCheck prints.
                "dump-input" | "dump-input-filter" => {
                    let choices = match flag.name {
                        "dump-input" => ["always", "fail", "never", "help"],
                        _ => ["all", "annotation-full", "annotation", "error"],
                    };
                    if !choices.contains(&flags.value(flag)?) {
                        return Err(flag.expected(&format!("one of {}", choices.join(", "))));
                    }
                }
                "dump-input-context" => _ = flags.number(flag)?,
                "v" | "vv" | "color" => _ = flag.switch()?,
                name if name.starts_with('D') && flag.value.is_some() => {
                    let definition = flag.word.split_once('D').unwrap_or_default().1;
                    let defined = options.define(definition);
                    defined.map_err(|why| Diagnostic::usage(format!("`{}`: {why}", flag.word)))?;
                }
                _ => return Err(flag.unknown("FileCheck")),
            }
        }
        options.check_prefixes()?;
        Ok(options)
    }

    /// Takes `NAME=text` or `#NAME=expression`.
    fn define(&mut self, definition: &str) -> Result<(), String> {
        let (name, text) = definition.split_once('=').unwrap_or_default();
        if let Some(name) = name.strip_prefix('#') {
            let block = NumericBlock::parse(&format!("{name}:{text}"), 0, &mut self.declarations)?;
            let value = block.value(&self.defined)?.ok_or("expected a number after `=`")?;
            self.defined.insert(block.name.unwrap_or_default(), Value::Number(value));
            return Ok(());
        }
        if !is_name(name) {
            return Err("expected a variable's name between `-D` and `=`".into());
        }
        self.declarations.define_text(name)?;
        // Of two definitions, LLVM keeps the first.
        self.defined.entry(name.into()).or_insert_with(|| Value::Text(text.into()));
        Ok(())
    }

    fn check_prefixes(&self) -> Result<()> {
        let mut seen = rustc_hash::FxHashSet::default();
        for prefix in self.prefixes().chain(self.comment_prefixes()) {
            let fault = if prefix.is_empty() || !prefix.chars().all(is_word_part) {
                "must be a word of letters, digits, `-` and `_`"
            } else if !seen.insert(prefix) {
                "is given twice among the check and comment prefixes"
            } else {
                continue;
            };
            return Err(Diagnostic::usage(format!("FileCheck's prefix `{prefix}` {fault}")));
        }
        Ok(())
    }

    pub(super) fn prefixes(&self) -> impl Iterator<Item = &str> {
        or_default(&self.prefixes, &["CHECK"])
    }

    pub(super) fn comment_prefixes(&self) -> impl Iterator<Item = &str> {
        or_default(&self.comment_prefixes, &["COM", "RUN"])
    }

    /// Whether the flags alone make a test, with no directive in the file.
    pub(super) fn needs_no_directive(&self) -> bool {
        self.prefixes.is_empty() && !self.implicit_nots.is_empty()
    }

    /// Whether `checks` has a directive with one of the prefixes, even a misspelled one.
    pub fn applies_to(&self, checks: &str) -> bool {
        super::directive::has_directive(checks, self)
    }
}

fn or_default<'a>(given: &'a [String], default: &'a [&'a str]) -> impl Iterator<Item = &'a str> {
    let default = if given.is_empty() { default } else { &[] };
    given.iter().map(String::as_str).chain(default.iter().copied())
}
