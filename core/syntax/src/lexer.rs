//! A cursor over the text, which reads the token that its caller asks for.
//!
//! There is no token stream: `0x4xf32` is a shape in one place and a number in another. The cursor
//! always rests on the first byte of a token, so looking ahead is a comparison, and going back is
//! an assignment.

use memchr::{memchr, memchr2};
use ulpwise_diag::{Diagnostic, Result, Span};

/// A place in the text, which [`Lexer::reset`] returns to.
#[derive(Clone, Copy, Debug)]
pub struct Lexer<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
    /// The end of the last token.
    pub(super) end: usize,
}

/// A numeric literal.
#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    pub negative: bool,
    /// Without the sign.
    pub digits: &'a str,
    /// The whole literal, including the sign and any space after it.
    pub text: &'a str,
    pub is_float: bool,
    pub span: Span,
}

impl Number<'_> {
    pub fn is_hex(&self) -> bool {
        self.digits.starts_with("0x")
    }

    /// The value of an integer literal, if its magnitude fits in a `u64`.
    pub fn int(&self) -> Option<i128> {
        let magnitude = match self.digits.strip_prefix("0x") {
            Some(hex) => u64::from_str_radix(hex, 16).ok()?,
            None => self.digits.parse().ok()?,
        };
        Some(if self.negative { -i128::from(magnitude) } else { magnitude.into() })
    }
}

pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.')
}

fn starts_word(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut lexer = Self { text, at: 0, end: 0 };
        lexer.seek(if text.starts_with('\u{FEFF}') { 3 } else { 0 });
        lexer
    }

    pub(super) fn byte_at(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    /// The first byte of the next token, or 0 at the end.
    pub fn peek(&self) -> u8 {
        self.byte_at(self.at)
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    pub(super) fn at_end(&self) -> bool {
        self.at == self.text.len()
    }

    /// Ends a token at `end`, and skips the spaces and comments after it.
    pub(super) fn seek(&mut self, end: usize) {
        let bytes = self.text.as_bytes();
        let mut at = end;
        loop {
            match self.byte_at(at) {
                b' ' | b'\t' | b'\n' | b'\r' => at += 1,
                0 if at < bytes.len() => at += 1,
                b'/' if self.byte_at(at + 1) == b'/' => {
                    at = memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
                }
                _ => break,
            }
        }
        (self.at, self.end) = (at, end);
    }

    /// The end of the run of bytes from `from` that pass `test`.
    pub(super) fn run(&self, from: usize, test: impl Fn(u8) -> bool) -> usize {
        let rest = self.text.as_bytes().get(from..).unwrap_or_default();
        from + rest.iter().position(|&byte| !test(byte)).unwrap_or(rest.len())
    }

    fn take(&mut self, end: usize) -> &'a str {
        let token = &self.text[self.at..end];
        self.seek(end);
        token
    }

    /// A copy of the cursor, to look ahead with or to go back to.
    pub fn mark(&self) -> Self {
        *self
    }

    /// Goes back. Operands, attributes and regions that were added since then stay.
    pub fn reset(&mut self, mark: Self) {
        *self = mark;
    }

    /// The text that was read since `mark`.
    pub fn span_since(&self, mark: Self) -> Span {
        Span::new(mark.at, self.end.max(mark.at))
    }

    pub(super) fn text_since(&self, mark: Self) -> &'a str {
        &self.text[self.span_since(mark).range()]
    }

    /// Whether the next token is this keyword or punctuation.
    #[inline]
    pub fn at(&self, token: &str) -> bool {
        self.rest().starts_with(token.as_bytes()) && {
            let next = self.byte_at(self.at + token.len());
            match token.as_bytes() {
                b"-" => next != b'>',
                b"{" => !self.rest().starts_with(b"{-#"),
                [first, ..] => !starts_word(*first) || !is_word_byte(next),
                [] => true,
            }
        }
    }

    /// Reads this keyword or punctuation if it is next.
    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.at(token);
        if found {
            self.seek(self.at + token.len());
        }
        found
    }

    #[inline]
    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("'{token}'"))) }
    }

    /// The next token if it is a bare word, else `""`.
    pub fn peek_word(&self) -> &'a str {
        if starts_word(self.peek()) {
            &self.text[self.at..self.run(self.at, is_word_byte)]
        } else {
            ""
        }
    }

    pub fn word(&mut self) -> Result<&'a str> {
        match self.peek_word().len() {
            0 => Err(self.expected("a keyword")),
            length => Ok(self.take(self.at + length)),
        }
    }

    /// The `->` or the single character that is next.
    pub(super) fn punctuation(&mut self) -> &'a str {
        let length = if self.at("->") { 2 } else { 1 };
        self.take(self.text.ceil_char_boundary(self.at + length))
    }

    /// One of `words`, by position.
    pub fn one_of(&mut self, words: &[&str]) -> Result<usize> {
        (words.iter().position(|word| self.eat(word)))
            .ok_or_else(|| self.expected(&format!("one of {}", words.join(", "))))
    }

    /// The end of a name such as `%0`, `^bb1` or `#map`, whose sigil is at `sigil`.
    pub(super) fn name_end(&self, sigil: usize) -> usize {
        if self.byte_at(sigil + 1).is_ascii_digit() {
            return self.run(sigil + 1, |byte| byte.is_ascii_digit());
        }
        self.run(sigil + 1, |byte| is_word_byte(byte) || byte == b'-')
    }

    /// A name with its sigil.
    pub(super) fn sigil_name(&mut self, sigil: u8, what: &str) -> Result<&'a str> {
        let end = self.name_end(self.at);
        if self.peek() == sigil && end > self.at + 1 {
            Ok(self.take(end))
        } else {
            Err(self.expected(what))
        }
    }

    pub fn at_number(&self) -> bool {
        self.peek().is_ascii_digit() || self.at("-")
    }

    pub(super) fn number(&mut self) -> Result<Number<'a>> {
        let start = self.mark();
        let negative = self.eat("-");
        let digits_from = |from| self.run(from, |byte| byte.is_ascii_digit());
        let mut end = digits_from(self.at);
        let is_float = self.byte_at(end) == b'.';
        if end == self.at {
            return Err(self.expected("a number"));
        } else if is_float {
            end = digits_from(end + 1);
            let exponent = end + 1 + usize::from(matches!(self.byte_at(end + 1), b'+' | b'-'));
            if matches!(self.byte_at(end), b'e' | b'E') && self.byte_at(exponent).is_ascii_digit() {
                end = digits_from(exponent);
            }
        } else if self.rest().starts_with(b"0x") && self.byte_at(end + 1).is_ascii_hexdigit() {
            end = self.run(end + 1, |byte| byte.is_ascii_hexdigit());
        }
        let (digits, text) = (self.take(end), &self.text[start.at..end]);
        Ok(Number { negative, digits, text, is_float, span: self.span_since(start) })
    }

    pub fn int(&mut self) -> Result<i64> {
        let start = self.mark();
        let value = self.number().ok().and_then(|number| number.int()?.try_into().ok());
        value.ok_or_else(|| start.expected("an integer of at most 64 bits"))
    }

    /// The end of the string whose opening quote is at `quote`.
    pub(super) fn string_end(&self, quote: usize) -> Result<usize> {
        let bytes = self.text.as_bytes();
        let mut at = quote + 1;
        while let Some(length) = bytes.get(at..).and_then(|rest| memchr2(b'"', b'\\', rest)) {
            if memchr(b'\n', &bytes[at..at + length]).is_some() {
                break;
            } else if bytes[at + length] == b'"' {
                return Ok(at + length + 1);
            }
            at += length + 2;
        }
        Err(Diagnostic::invalid(
            Span::new(quote, quote + 1),
            "this string has no closing '\"' on its line",
        ))
    }

    /// What stands between the quotes of a string, escapes and all.
    pub(super) fn raw_string(&mut self) -> Result<&'a str> {
        if self.peek() != b'"' {
            return Err(self.expected("a quoted string"));
        }
        let quoted = self.take(self.string_end(self.at)?);
        Ok(&quoted[1..quoted.len() - 1])
    }

    pub(super) fn string_bytes(&mut self) -> Result<Vec<u8>> {
        let start = self.mark();
        let mut rest = self.raw_string()?.as_bytes();
        let mut bytes = Vec::with_capacity(rest.len());
        while let Some(escape) = memchr(b'\\', rest) {
            bytes.extend_from_slice(&rest[..escape]);
            let digit = |at: usize| char::from(*rest.get(escape + at)?).to_digit(16);
            let (byte, length) = match (rest[escape + 1], digit(1).zip(digit(2))) {
                (byte @ (b'"' | b'\\'), _) => (byte, 2),
                (b'n', _) => (b'\n', 2),
                (b't', _) => (b'\t', 2),
                (_, Some((high, low))) => ((high * 16 + low) as u8, 3),
                _ => {
                    let message =
                        r#"unknown escape in a string; use \", \\, \n, \t or two hex digits"#;
                    return Err(self.error_since(start, message));
                }
            };
            bytes.push(byte);
            rest = &rest[escape + length..];
        }
        bytes.extend_from_slice(rest);
        Ok(bytes)
    }

    pub fn string(&mut self) -> Result<String> {
        let start = self.mark();
        String::from_utf8(self.string_bytes()?).map_err(|_| start.expected("a string in UTF-8"))
    }

    /// Reads from the opening bracket that is next to its matching one, and returns the text
    /// between them.
    pub(super) fn enclosed(&mut self) -> Result<&'a str> {
        if !matches!(self.peek(), b'<' | b'(' | b'[' | b'{') {
            return Err(self.expected("an opening bracket"));
        }
        let mut open = Vec::new();
        let mut at = self.at;
        loop {
            match (self.byte_at(at), self.byte_at(at + 1)) {
                (b'"', _) => at = self.string_end(at)? - 1,
                (b'/', b'/') => at = self.run(at, |byte| byte != b'\n') - 1,
                (b'-', b'>') => at += 1,
                (b'<', b'=') if !open.is_empty() => {}
                (b'<', _) => open.push(b'>'),
                (b'(', _) => open.push(b')'),
                (b'[', _) => open.push(b']'),
                (b'{', _) => open.push(b'}'),
                (byte, _) if at < self.text.len() && open.last() == Some(&byte) => _ = open.pop(),
                (byte, _) if at >= self.text.len() || matches!(byte, b')' | b']' | b'}') => {
                    return Err(
                        self.error(format!("this '{}' is never closed", self.peek() as char))
                    );
                }
                _ => {}
            }
            at += 1;
            if open.is_empty() {
                let whole = self.take(at);
                return Ok(&whole[1..whole.len() - 1]);
            }
        }
    }

    /// The approximate span of the next token, for error messages.
    pub fn span(&self) -> Span {
        /// A longer token is cut short in messages.
        const MAX_LEN: usize = 60;
        let end = match self.peek() {
            b'"' => self.string_end(self.at).unwrap_or(self.at + 1),
            b'%' | b'^' | b'#' | b'!' | b'@' => self.name_end(self.at),
            b'-' if !self.at("-") => self.at + 2,
            _ => self.run(self.at + usize::from(self.at("-")), is_word_byte).max(self.at + 1),
        };
        Span::new(self.at, self.text.ceil_char_boundary(end.min(self.at + MAX_LEN)))
    }

    /// An error at the next token.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::invalid(self.span(), message)
    }

    /// An error at what was read since `mark`.
    pub fn error_since(&self, mark: Self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::invalid(self.span_since(mark), message)
    }

    /// "expected `what`, found …". If the line ended too soon, the error is at its end.
    #[cold]
    pub fn expected(&self, what: &str) -> Diagnostic {
        let token = &self.text[self.span().range()];
        let found = match token.chars().next() {
            None => "the end of the text".into(),
            Some(c) if !c.is_ascii_graphic() => format!("the character U+{:04X}", u32::from(c)),
            Some(_) => format!("'{token}'"),
        };
        let cut_short = self.at_end() || self.text[self.end..self.at].contains('\n');
        let span = if cut_short { Span::new(self.end, self.end) } else { self.span() };
        Diagnostic::invalid(span, format!("expected {what}, found {found}"))
    }
}

/// The bytes that a quoted string stands for, which need not be UTF-8.
pub fn string_bytes(quoted: &str) -> Option<Vec<u8>> {
    Lexer::new(quoted).string_bytes().ok()
}
