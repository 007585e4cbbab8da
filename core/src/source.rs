//! A user's text, and what can be asked of it as a whole.

use std::fmt;
use std::string::FromUtf8Error;
use std::sync::Arc;

use ulpwise_diag::{Diagnostic, Span};
use ulpwise_dialects::validate::Smallest;
use ulpwise_passes::Fired;
use ulpwise_tools::job::{self, Compiled, Options, Program, Settings};
use ulpwise_tools::lit::{self, Host, Verdict};
use ulpwise_tools::paste::{self, Found};

use crate::tool::{ToolCall, Transcript};
use crate::{Diagnosed, Error, Function, Location, Module, Passes, Result};

/// Text as a user gave it: plain MLIR, a test file, a pasted bug report or a log of IR dumps.
///
/// It may hold several modules, and an error in one does not affect the others. Each method finds
/// the IR in the text, and fails if there is none. Every span that it gives counts in the whole text.
///
/// ```
/// use ulpwise_core::{Passes, SourceText};
///
/// let report = SourceText::new(
///     "This used to work:\n\
///      > func.func @answer() -> i32 {\n\
///      >   %0 = arith.constant 42 : i32\n\
///      >   return %0 : i32\n\
///      > }\n",
/// );
/// let output = report.function(None, &Passes::default())?.run(&[])?;
/// assert_eq!(output.results[0].to_string(), "42 : i32");
/// # Ok::<(), ulpwise_core::Error>(())
/// ```
#[derive(Clone)]
pub struct SourceText {
    pub(crate) text: Arc<String>,
}

/// What [`SourceText::fired_rules`] gives.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FiredRules {
    /// The text as [`SourceText::opt`] prints it, but with no pass run, for a diff against it.
    pub before: String,
    /// In the order in which they fired.
    pub fired: Vec<Fired>,
}

/// What [`SourceText::tosa_targets`] gives.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TosaTargets {
    /// One for each module that has TOSA ops and that some target accepts.
    pub modules: Vec<Smallest>,
    /// The flags of the smallest target that accepts all those modules.
    pub flags: Vec<String>,
}

impl SourceText {
    /// Keeps the text. Nothing is parsed yet.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: Arc::new(text.into()) }
    }

    /// The text in the bytes of a file. MLIR bytecode, a StableHLO portable artifact, a serialized
    /// `jax.export` and a TOSA flatbuffer are decoded, and a `.gz` or a `.zip` is unpacked.
    pub fn from_bytes(file: impl Into<Vec<u8>>) -> Result<Self> {
        let bytes = paste::unpack(file.into()).map_err(Error::unlocated)?;
        let lossy = |error: FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into_owned();
        Ok(Self::new(String::from_utf8(bytes).unwrap_or_else(lossy)))
    }

    /// The text, as it was given.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The line and the column of a span from a report on this text. For many, use [`Lines`](crate::Lines).
    pub fn locate(&self, span: Span) -> Location {
        Location::new(&self.text, span)
    }

    /// The IR alone, as one file.
    pub fn extract(&self) -> Result<Diagnosed<String>> {
        self.on_ir(|found, _| found.joined())
    }

    /// Parses and verifies every module, and gives all that there is to say about them.
    pub fn check(&self) -> Result<Diagnosed<()>> {
        self.on_ir(|found, diagnostics| diagnostics.extend(job::check(found)))
    }

    /// What `mlir-opt` would print, given the flags of `passes`.
    pub fn opt(&self, passes: &Passes) -> Result<Diagnosed<String>> {
        self.on_ir(|found, diagnostics| {
            job::opt(found, &self.folding_options(passes, diagnostics), diagnostics)
        })
    }

    /// Each rule that `passes` fire, and on which op.
    pub fn fired_rules(&self, passes: &Passes) -> Result<Diagnosed<FiredRules>> {
        self.on_ir(|found, diagnostics| {
            let fired = job::rules(found, &self.folding_options(passes, diagnostics), diagnostics);
            let without_passes = Options { passes: Vec::new(), ..passes.options.clone() };
            FiredRules { before: job::opt(found, &without_passes, &mut Vec::new()), fired }
        })
    }

    /// The smallest TOSA targets that accept the modules after `passes`.
    pub fn tosa_targets(&self, passes: &Passes) -> Result<Diagnosed<TosaTargets>> {
        self.on_ir(|found, diagnostics| {
            let (modules, flags) = job::targets(found, &passes.options, diagnostics);
            TosaTargets { modules, flags }
        })
    }

    /// Runs a self-checking file, by its RUN lines, its `check` ops or its `expected-error` comments.
    /// A test that fails is no error: see [`Verdict::passed`].
    pub fn test(&self, settings: Settings) -> Result<Diagnosed<Vec<Verdict>>> {
        self.on_ir(|found, diagnostics| lit::test(found, &Host::new(settings, None), diagnostics))
    }

    /// Like [`Self::test`], with `definitions`: texts that define unknown ops and callees.
    ///
    /// With a `transcript`, the RUN lines' passes are those of your own compiler. The verdicts then
    /// hold only once no calls come with them: make those, add them to `transcript`, and ask again.
    pub fn test_with(
        &self,
        settings: Settings,
        definitions: &[String],
        transcript: Option<&Transcript>,
    ) -> Result<Diagnosed<(Vec<Verdict>, Vec<ToolCall>)>> {
        let flags = Vec::from_iter(definitions.iter().map(|text| format!("--definitions={text}")));
        let host = Host::new(settings, transcript).defining(&flags);
        self.on_ir(|found, diagnostics| (lit::test(found, &host, diagnostics), host.unanswered()))
    }

    /// Each module in the text after `passes`, or what is wrong with it.
    pub fn modules(&self, passes: &Passes) -> Result<Vec<Result<Module>>> {
        let modules = self.on_ir(|found, notes| {
            let options = passes.options.for_text(&self.text, notes);
            let compile = |(index, part): (usize, paste::Part)| {
                let parsed = Compiled::parse_to_run(part.text, &options);
                // The notes on the whole text go to the first module.
                let module =
                    Module::compile(parsed, passes, self, &part.origin, std::mem::take(notes))?;
                Ok(if index == 0 { module } else { Module { flags: None, ..module } })
            };
            found.parts().enumerate().map(compile).collect()
        });
        Ok(modules?.value)
    }

    /// The function of this name in the first module that has it, after `passes`. With no name, it is
    /// the one that [`Module::entry`] would choose. Only that module has to be valid.
    pub fn function(&self, name: Option<&str>, passes: &Passes) -> Result<Function> {
        let mut names = Vec::new();
        let Diagnosed { value: program, diagnostics, .. } = self.on_ir(|found, diagnostics| {
            let parts: Vec<_> = found.parts().collect();
            let options = passes.options.for_text(&self.text, diagnostics);
            Program::load(&parts, name, &options, &mut names, diagnostics)
        })?;
        let Some(program) = program else {
            return Err(Error::new(diagnostics, &self.text).with_functions(names));
        };
        let module = Module {
            ir: program.module.clone(),
            era: program.era,
            origin: program.origin.clone(),
            source: self.clone(),
            parse_options: passes.options.parse,
            flags: Some(passes.flags().into()),
            notes: diagnostics.into(),
        };
        Ok(Function::new(module, program, names))
    }

    /// Finds the IR and does `work` on it, which adds its messages to the notes from finding it.
    fn on_ir<T>(
        &self,
        work: impl FnOnce(&Found, &mut Vec<Diagnostic>) -> T,
    ) -> Result<Diagnosed<T>> {
        let mut found = paste::find(&self.text).map_err(|error| self.error(error))?;
        let mut diagnostics = std::mem::take(&mut found.notes);
        let value = work(&found, &mut diagnostics);
        Ok(self.diagnosed(value, diagnostics))
    }

    /// A fold must give what a run would, so passes get the text's profile too. With no passes,
    /// nothing is evaluated and there is no note about it.
    fn folding_options(&self, passes: &Passes, notes: &mut Vec<Diagnostic>) -> Options {
        if passes.options.passes.is_empty() {
            return passes.options.clone();
        }
        passes.options.for_text(&self.text, notes)
    }

    pub(crate) fn diagnosed<T>(&self, value: T, diagnostics: Vec<Diagnostic>) -> Diagnosed<T> {
        Diagnosed::new(value, diagnostics, &self.text)
    }

    pub(crate) fn error(&self, error: Diagnostic) -> Error {
        Error::new(vec![error], &self.text)
    }
}

impl fmt::Debug for SourceText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SourceText").field("bytes", &self.text.len()).finish_non_exhaustive()
    }
}
