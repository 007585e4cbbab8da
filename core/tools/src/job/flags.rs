//! Reads flags as LLVM's tools do: one dash or two, and a value after `=` or as the next word.

use ulpwise_diag::{Diagnostic, Result};

#[derive(Clone, Copy, Debug)]
pub struct Flag<'a> {
    pub word: &'a str,
    pub name: &'a str,
    pub value: Option<&'a str>,
}

impl Flag<'_> {
    /// Whether a flag that needs no value is on.
    pub fn switch(self) -> Result<bool> {
        match self.value {
            None | Some("true" | "True" | "TRUE" | "1") => Ok(true),
            Some("false" | "False" | "FALSE" | "0") => Ok(false),
            Some(_) => Err(self.expected("no value, `true` or `false`")),
        }
    }

    pub fn expected(self, wanted: &str) -> Diagnostic {
        Diagnostic::usage(format!("`{}`: expected {wanted}", self.word))
    }

    pub fn unknown(self, tool: &str) -> Diagnostic {
        Diagnostic::usage(format!("`{tool}` has no flag `{}`", self.word))
    }
}

pub struct Flags<'a>(std::slice::Iter<'a, String>);

impl<'a> Flags<'a> {
    pub fn new(words: &'a [String]) -> Self {
        Self(words.iter())
    }

    pub fn next(&mut self) -> Result<Option<Flag<'a>>> {
        let Some(word) = self.0.next() else { return Ok(None) };
        let Some(body) = word.strip_prefix("--").or_else(|| word.strip_prefix('-')) else {
            return Err(Diagnostic::usage(format!("expected a flag, found `{word}`")));
        };
        let (name, value) =
            body.split_once('=').map_or((body, None), |(name, value)| (name, Some(value)));
        Ok(Some(Flag { word, name, value }))
    }

    /// The value of a flag that must have one.
    pub fn value(&mut self, flag: Flag<'a>) -> Result<&'a str> {
        flag.value
            .or_else(|| self.0.next().map(String::as_str))
            .ok_or_else(|| flag.expected("a value"))
    }

    pub fn number(&mut self, flag: Flag<'a>) -> Result<u64> {
        self.value(flag)?.parse().map_err(|_| flag.expected("a whole number"))
    }
}
