//! Reads past ops that the table lacks, for a caller that may not need them.
//!
//! ```text
//! spirv.func @f(i32) -> i32 "None"              skipped, and listed in `Parsed::skipped`
//! %y = acme.sum %x, dim = 1 : (A) -> B          "acme.sum"(%x) {syntax = "dim = 1"} : (A) -> B
//! ```
//!
//! The syntax of such an op is only guessed, so no error is ever blamed on the text after one. If a
//! function then fails to parse, it is skipped as unsupported.

use ulpwise_diag::{Diagnostic, Result};
use ulpwise_ir::{Attr, Name, Type};

use super::OpParser;
use crate::groups::Group;
use crate::lexer::Lexer;

/// An item of a module that was left out because it is not supported.
#[derive(Clone, Debug)]
pub struct Skipped {
    pub op_name: Name,
    pub symbol: Option<Name>,
    /// Whether it is a function with a body, in any dialect.
    pub is_function: bool,
    pub is_private: bool,
    /// The symbols that it mentions.
    pub references: Vec<Name>,
    /// What to report if it turns out to be needed.
    pub error: Diagnostic,
}

impl<'a> Lexer<'a> {
    /// Reads any one token.
    fn token(&mut self) -> Result<&'a str> {
        let start = self.mark();
        match self.peek() {
            b'"' => _ = self.raw_string()?,
            b'%' | b'^' | b'#' | b'!' => self.seek(self.name_end(self.at)),
            b'0'..=b'9' => _ = self.number()?,
            _ if self.peek_word().is_empty() => _ = self.punctuation(),
            _ => _ = self.word()?,
        }
        Ok(self.text_since(start))
    }

    fn name_or_string(&mut self) -> Result<Name> {
        self.word().map(Into::into).or_else(|_| self.string().map(Into::into))
    }

    /// Whether an op has ended, if none of its brackets is open and its last token was `last`.
    fn is_after_op(&self, last: &str) -> bool {
        let word = self.peek_word();
        let starts_op = b"%^#!\"".contains(&self.peek())
            || self.rest().starts_with(b"{-#")
            || word.contains('.')
            || ["module", "func", "return", "call"].contains(&word);
        let is_unfinished = [",", ":", "=", "->"].contains(&last);
        self.at_end()
            || self.at("}")
            || word == "func.func"
            || (starts_op && !is_unfinished && self.indent().is_some())
    }

    /// Moves past an op that nothing else can depend on but through its symbol: one that has no
    /// results and no operands. It is `None` for any other op, and if the brackets do not match.
    pub(super) fn skip_declaration(&mut self, error: Diagnostic) -> Option<Skipped> {
        let op_name = self.name_or_string().ok()?;
        let (mut symbol, mut references, mut returns) = (None, Vec::new(), false);
        let (mut open, mut last, mut is_head, mut is_private) = (Vec::new(), "", true, false);
        while !(open.is_empty() && self.is_after_op(last)) {
            if self.at_end() {
                return None;
            }
            last = self.token().ok()?;
            match last {
                "(" | "[" | "{" => {
                    is_head = false;
                    open.push(last);
                }
                ")" | "]" | "}" => _ = open.pop()?,
                "private" if is_head => is_private = true,
                "@" if is_head && symbol.is_none() => symbol = Some(self.name_or_string().ok()?),
                "@" => references.push(self.name_or_string().ok()?),
                "sym_name" if open.len() == 1 && self.eat("=") => {
                    symbol = Some(self.name_or_string().ok()?);
                }
                _ if last.starts_with('%') && !open.contains(&"{") => {
                    let is_parameter = symbol.is_some() && !open.is_empty() && self.at(":");
                    if !is_parameter {
                        return None;
                    }
                }
                _ => returns |= last.trim_end_matches('"').ends_with("return"),
            }
        }
        let is_function = returns && op_name.ends_with("func") && symbol.is_some();
        Some(Skipped { op_name, symbol, is_function, is_private, references, error })
    }
}

impl OpParser<'_> {
    /// Reads the custom form of an unknown op, if it has the usual shape: operands and attributes,
    /// and then types. Whatever is not an operand is kept as the attribute `syntax`.
    pub(super) fn guessed_form(&mut self, results: usize) -> Result<()> {
        let (mut operands, mut words) = (Vec::new(), Vec::new());
        let (mut open, mut last) = (Vec::new(), "");
        while !(open.is_empty() && (self.at(":") || self.at("->") || self.is_after_op(last))) {
            let is_region = self.peek() == b'^' || (self.at_operand() && open.contains(&"{"));
            if is_region || self.at_end() {
                return Err(self.expected("an op without regions"));
            }
            if self.at_operand() {
                operands.push(self.operand()?);
                last = "%";
                continue;
            }
            last = self.token()?;
            match last {
                "(" | "[" | "{" => open.push(last),
                ")" | "]" | "}" => _ = open.pop(),
                _ => {}
            }
            if !["(", ")", ","].contains(&last) {
                words.push(last);
            }
        }
        let result_types = self.guessed_results(results)?;
        let operand_types: Vec<_> =
            operands.iter().map(|&operand| self.type_of(operand)).collect::<Result<_>>()?;
        if !words.is_empty() {
            self.set_attr("syntax", Attr::string(&words.join(" ").replace("@ ", "@")));
        }
        let state = self.state();
        let [inputs, outputs] = [Group::Operands, Group::Results].map(|group| state.place(group));
        state.operands[inputs] = operands;
        (state.types[inputs], state.types[outputs]) = (operand_types, result_types);
        Ok(())
    }

    /// The last `count` types of `: (A) -> B`, `: A -> B`, `: A to B`, `-> B` or `: B`.
    fn guessed_results(&mut self, count: usize) -> Result<Vec<Type>> {
        let mut types = Vec::new();
        while [":", "->", "to", "into"].iter().any(|before| self.eat(before)) {
            types =
                if self.at("(") { self.list("(", ")", Self::ty)? } else { self.commas(Self::ty)? };
        }
        let first = types.len().checked_sub(count).ok_or_else(|| self.expected("a type"))?;
        Ok(types.split_off(first))
    }
}
