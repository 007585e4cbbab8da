//! Error recovery: parsing continues after an error, so that one broken function does not hide
//! errors in the others.

use ulpwise_diag::{Diagnostic, Kind, Result};

use super::{OpParser, unknown_op};
use crate::lexer::Lexer;

/// Parsing stops after this many errors.
const MAX_ERRORS: usize = 100;

/// A silent error, for abandoning a function that fails only because of an error that has already
/// been reported.
pub(super) fn already_reported() -> Diagnostic {
    Diagnostic::new(Kind::Invalid, None, "")
}

impl Lexer<'_> {
    fn at_definition(&self) -> bool {
        let mut name = self.mark();
        name.eat("\"");
        matches!(name.peek_word().rsplit('.').next(), Some("func" | "global"))
    }

    /// The next token's distance from the start of its line, if it is the first there.
    pub(super) fn indent(&self) -> Option<usize> {
        self.text.as_bytes()[self.end..self.at].iter().rev().position(|&byte| byte == b'\n')
    }

    /// Moves from the start of a broken op to the next thing that can be read without it.
    fn skip_broken(&mut self, in_module: bool) {
        let indent = self.indent().unwrap_or(0);
        let mut braces = 0usize;
        while !self.at_end() {
            match self.peek() {
                b'{' => braces += 1,
                b'}' => braces = braces.saturating_sub(1),
                _ => {}
            }
            let string = (self.peek() == b'"').then(|| self.string_end(self.at).ok()).flatten();
            self.seek(string.unwrap_or_else(|| self.text.ceil_char_boundary(self.at + 1)));
            let Some(next_indent) = self.indent() else { continue };
            // Indentation is the better guide where the braces do not match.
            let outside = braces == 0 || next_indent <= indent;
            let resumes = match self.peek() {
                b'}' => in_module && (next_indent < indent || braces == 0 && indent == 0),
                b'#' | b'!' => {
                    let mut after = self.mark();
                    after.seek(self.name_end(self.at));
                    outside && !in_module && after.at("=")
                }
                _ => {
                    outside
                        && (self.at_definition()
                            || self.at("module")
                            || self.rest().starts_with(b"{-#"))
                }
            };
            if resumes {
                return;
            }
        }
    }
}

impl<'a> OpParser<'a> {
    pub(super) fn report(&mut self, error: Diagnostic) {
        if !error.message.is_empty() {
            self.errors += usize::from(error.kind.is_error());
            self.parsed.diagnostics.push(error);
        }
    }

    pub(super) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Reads one item of a module. After an error, it reports that and skips the item.
    pub(super) fn recovering(&mut self, read: fn(&mut Self) -> Result<()>) {
        let start = self.mark();
        if self.unknown_declaration().is_some_and(|error| self.skip(start, error)) {
            return;
        }
        self.first_unknown = None;
        let (outcome, unknown) = (read(self), self.first_unknown.take());
        let Err(mut error) = outcome else { return };
        if let Some((name, span)) = unknown.filter(|_| error.kind != Kind::Limit) {
            error = unknown_op(name, span, self.table);
        }
        let may_skip = self.options.tolerate_unknown && error.kind == Kind::Unsupported;
        if !(may_skip && self.skip(start, error.clone())) {
            self.recover(start, error);
        }
    }

    /// The error for the next op, if it has no results and is unknown but tolerated.
    fn unknown_declaration(&self) -> Option<Diagnostic> {
        if !self.options.tolerate_unknown {
            return None;
        }
        let mut ahead = self.mark();
        let is_generic = ahead.peek() == b'"';
        let name = if is_generic { ahead.raw_string() } else { ahead.word() }.ok()?;
        let is_kept = is_generic && self.options.allow_unregistered;
        (name.contains('.') && !is_kept && self.table.find(name).is_none())
            .then(|| unknown_op(name, ahead.span_since(self.mark()), self.table))
    }

    /// Skips the item at `start`, if it is a declaration, and says whether it was.
    fn skip(&mut self, mut start: Lexer<'a>, error: Diagnostic) -> bool {
        let Some(skipped) = start.skip_declaration(error) else { return false };
        self.parsed.skipped.push(skipped);
        self.reset(start);
        true
    }

    #[cold]
    fn recover(&mut self, start: Lexer<'a>, error: Diagnostic) {
        let fatal = error.kind == Kind::Limit;
        // Do not report a closing brace that is left over from a broken function.
        if !(self.has_errors() && start.at("}")) {
            self.report(error);
        }
        let mut head = start;
        while head.word().is_ok() {}
        if head.eat("@") {
            self.parsed
                .broken_symbols
                .extend(head.word().map(Into::into).or_else(|_| head.string().map(Into::into)));
        }
        let (stopped, in_module) = (self.at, self.frames.len() > 1);
        self.reset(start);
        self.skip_broken(in_module);
        // Reading the same text again could take quadratic time.
        while self.at < stopped {
            self.skip_broken(in_module);
        }
        let crowded = self.errors >= MAX_ERRORS && !self.at_end();
        if crowded {
            let message = format!("stopped reading after {MAX_ERRORS} errors");
            self.report(Diagnostic::new(Kind::Note, self.span(), message));
        }
        if fatal || crowded {
            let end = self.text.len();
            self.seek(end);
        }
    }
}
