//! The library's error type, and values that come with messages.

use std::fmt;
use std::sync::Arc;

use ulpwise_diag::{Diagnostic, ErrorCode, Lines, Span, gravest_error, render};

/// The result of a library call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed.
///
/// It displays as a compiler's messages do, one to a line. [`code`](Self::code),
/// [`message`](Self::message) and [`location`](Self::location) describe the gravest of them.
///
/// ```
/// use ulpwise_core::{ErrorCode, Module};
///
/// let error = Module::parse("func.func @f(%a: i32) -> f32 {\n  return %a : i32\n}").unwrap_err();
/// assert_eq!(error.code(), ErrorCode::Verification);
/// assert_eq!(error.location().map(|place| (place.line, place.column)), Some((2, 3)));
/// assert!(error.to_string().starts_with("2:3: error: "));
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone, Default)]
struct Details {
    /// At least one of them is an error.
    diagnostics: Vec<Diagnostic>,
    /// The text that the spans count in.
    text: Arc<String>,
    printed: String,
    functions: Vec<String>,
}

/// A place in the text as the caller gave it, with any prose that was around the IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The bytes that the message is about.
    pub span: Span,
}

impl Location {
    pub(crate) fn new(text: &str, span: Span) -> Self {
        let lines = Lines::new(text);
        Self { line: lines.line(span.start), column: lines.column(span.start), span }
    }
}

impl Error {
    /// `diagnostics` holds at least one error, and its spans count in `text`.
    pub(crate) fn new(diagnostics: Vec<Diagnostic>, text: &Arc<String>) -> Self {
        debug_assert!(gravest_error(&diagnostics).is_some());
        Self(Box::new(Details { diagnostics, text: text.clone(), ..Details::default() }))
    }

    /// An error that points at no text.
    pub(crate) fn unlocated(error: Diagnostic) -> Self {
        Self::new(vec![Diagnostic { span: None, ..error }], &Arc::default())
    }

    /// An error about a value that the caller gave.
    pub(crate) fn input(message: String) -> Self {
        Self::unlocated(Diagnostic::usage(message).classify(ErrorCode::Input))
    }

    /// Puts first the notes that were made before the error.
    pub(crate) fn after(mut self, notes: Vec<Diagnostic>) -> Self {
        self.0.diagnostics.splice(..0, notes);
        self
    }

    pub(crate) fn with_printed(mut self, printed: String) -> Self {
        self.0.printed = printed;
        self
    }

    pub(crate) fn with_functions(mut self, functions: Vec<String>) -> Self {
        self.0.functions = functions;
        self
    }

    fn gravest(&self) -> &Diagnostic {
        gravest_error(&self.0.diagnostics).expect("an Error holds at least one error")
    }

    /// Which error this is. [`ErrorCode::kind`] gives the coarser class.
    pub fn code(&self) -> ErrorCode {
        self.gravest().code.unwrap_or(ErrorCode::Invalid)
    }

    /// The message alone, without its location and its notes.
    pub fn message(&self) -> &str {
        &self.gravest().message
    }

    /// Where the error is, unless it is about the call as a whole.
    pub fn location(&self) -> Option<Location> {
        Some(Location::new(&self.0.text, self.gravest().span?))
    }

    /// Every error, warning and note of the call that failed, in order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    /// Like [`diagnostics`](Self::diagnostics), without a copy.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.0.diagnostics
    }

    /// What the program printed before it failed, unless the caller has taken that already.
    pub fn printed(&self) -> &str {
        &self.0.printed
    }

    /// If a function could not be loaded, the names of all the functions in the text.
    pub fn functions(&self) -> &[String] {
        &self.0.functions
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(render(&self.0.diagnostics, &self.0.text, "").trim_end())
    }
}

/// This is what `unwrap` shows, and a `main` that returns the error, so it is written for people.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} [{}]", self.code())
    }
}

impl std::error::Error for Error {}

/// What a call made of a text with several modules, of which some may have errors.
#[derive(Clone, Debug)]
#[must_use = "the diagnostics may hold errors"]
pub struct Diagnosed<T> {
    /// What was made of the modules that have no errors.
    pub value: T,
    /// The errors, warnings and notes on all modules.
    pub diagnostics: Vec<Diagnostic>,
    text: Arc<String>,
}

impl<T> Diagnosed<T> {
    pub(crate) fn new(value: T, diagnostics: Vec<Diagnostic>, text: &Arc<String>) -> Self {
        Self { value, diagnostics, text: text.clone() }
    }

    /// The value, if no diagnostic is an error. Warnings and notes are then dropped.
    pub fn into_result(self) -> Result<T> {
        match gravest_error(&self.diagnostics) {
            None => Ok(self.value),
            Some(_) => Err(Error::new(self.diagnostics, &self.text)),
        }
    }
}
