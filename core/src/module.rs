//! A verified module: its functions, passes on it, and its text.

use std::fmt;
use std::sync::Arc;

use ulpwise_diag::{Diagnostic, counted};
use ulpwise_ir as ir;
use ulpwise_syntax::{Era, ParseOptions};
use ulpwise_tools::job::{self, Compiled, Program};
use ulpwise_tools::paste::SourceMap;

use crate::{Error, Function, Passes, Profile, Result, SourceText, Syntax};

/// A module that has been parsed and verified. It never changes, and cloning it is cheap.
///
/// ```
/// use ulpwise_core::Module;
///
/// let module = Module::parse(
///     "func.func @zero(%x: i8) -> i8 {
///        %0 = arith.xori %x, %x : i8
///        return %0 : i8
///      }",
/// )?;
/// assert_eq!(module.function_names(), ["zero"]);
/// let folded = module.transform(&"canonicalize".parse()?)?;
/// assert!(folded.to_string().contains("arith.constant 0 : i8"));
/// # Ok::<(), ulpwise_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Module {
    pub(crate) ir: Arc<ir::Module>,
    /// The spelling that its text used.
    pub(crate) era: Era,
    /// Leads from the spans in `ir` to `source`.
    pub(crate) origin: SourceMap,
    pub(crate) source: SourceText,
    pub(crate) parse_options: ParseOptions,
    /// The flags under which `source` loads as this module. There are none if it is not the first
    /// there, since an earlier module may have functions of the same names.
    pub(crate) flags: Option<Arc<[String]>>,
    pub(crate) notes: Arc<[Diagnostic]>,
}

impl Module {
    /// Parses and verifies the one module in `text`, which is plain MLIR or a whole bug report.
    ///
    /// Ops outside any function become a function `@main`, whose arguments are the names that they
    /// do not define. For text with several modules, see [`SourceText`].
    pub fn parse(text: impl Into<String>) -> Result<Self> {
        Self::parse_with(text, &Passes::default())
    }

    /// Like [`parse`](Self::parse), and then runs `passes`. Their flags may also say how to parse,
    /// as `--allow-unregistered-dialect` does.
    pub fn parse_with(text: impl Into<String>, passes: &Passes) -> Result<Self> {
        Self::only_in(&SourceText::new(text), passes)
    }

    /// Like [`parse`](Self::parse), for the bytes of a file in any of the forms that
    /// [`SourceText::from_bytes`] reads.
    pub fn from_bytes(file: impl Into<Vec<u8>>) -> Result<Self> {
        Self::only_in(&SourceText::from_bytes(file)?, &Passes::default())
    }

    fn only_in(source: &SourceText, passes: &Passes) -> Result<Self> {
        let mut modules = source.modules(passes)?;
        if modules.len() == 1 {
            return modules.remove(0);
        }
        let error = Diagnostic::usage(format!(
            "expected one module, but the text has {}",
            counted(modules.len(), "module")
        ));
        let advice = "`SourceText::modules` gives each of them, and `SourceText::function` finds a \
            function in any";
        Err(source.error(if modules.is_empty() { error } else { error.with_note(None, advice) }))
    }

    /// Verifies `compiled` and runs `passes` on it. `notes` are about the text that it came from.
    pub(crate) fn compile(
        compiled: Compiled,
        passes: &Passes,
        source: &SourceText,
        origin: &SourceMap,
        mut notes: Vec<Diagnostic>,
    ) -> Result<Self> {
        let compiled = compiled.transform(&passes.options).honour_target(&passes.options);
        let is_sound = compiled.is_sound();
        notes.extend(origin.locate_all(compiled.diagnostics));
        if !is_sound {
            return Err(Error::new(notes, &source.text));
        }
        Ok(Self {
            ir: Arc::new(compiled.module),
            era: compiled.era,
            origin: origin.clone(),
            source: source.clone(),
            parse_options: passes.options.parse,
            flags: Some(passes.flags().into()),
            notes: notes.into(),
        })
    }

    /// The module after `passes`. Locations in it still refer to the original text.
    pub fn transform(&self, passes: &Passes) -> Result<Self> {
        let compiled = Compiled::new((*self.ir).clone(), self.era, &passes.options);
        let module = Self::compile(compiled, passes, &self.source, &self.origin, Vec::new())?;
        let notes = [&*self.notes, &*module.notes].concat().into();
        let flags = self.flags.as_deref().map(|before| [before, passes.flags()].concat().into());
        Ok(Self { parse_options: self.parse_options, flags, notes, ..module })
    }

    /// The warnings and notes from parsing and from the passes, such as what was repaired in a paste.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    /// The arithmetic that it is evaluated with. [`Passes::like`] chooses it.
    pub fn profile(&self) -> Profile {
        self.ir.profile
    }

    /// The text that it was parsed from.
    pub fn source(&self) -> &SourceText {
        &self.source
    }

    /// The names of the functions that have a body, without the `@`.
    pub fn function_names(&self) -> Vec<&str> {
        job::Function::all_in(&self.ir).map(|function| function.name).collect()
    }

    /// The function of this name, with or without the `@`.
    pub fn function(&self, name: &str) -> Result<Function> {
        self.find(Some(name))
    }

    /// The function that `runner` would run: `@main`, or else the root of the call graph.
    pub fn entry(&self) -> Result<Function> {
        self.find(None)
    }

    fn find(&self, name: Option<&str>) -> Result<Function> {
        let names: Vec<String> = self.function_names().into_iter().map(Into::into).collect();
        match job::Function::find(&self.ir, name) {
            Ok(found) => {
                let program =
                    Program { era: self.era, ..Program::new(&self.ir, found, &self.origin) };
                Ok(Function::new(self.clone(), program, names))
            }
            Err(error) => Err(self.source.error(error).with_functions(names)),
        }
    }

    /// The module as text. It fails if the release that `syntax` names lacks one of the ops.
    pub fn print(&self, syntax: Syntax) -> Result<String> {
        let options = syntax.options();
        let lacking = self.origin.locate_all(options.lacking(&self.ir));
        self.source.diagnosed(options.print(&self.ir, self.era), lacking).into_result()
    }
}

/// Prints the module in [`Syntax::AsWritten`].
impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Syntax::AsWritten.options().print(&self.ir, self.era))
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Module").field("functions", &self.function_names()).finish_non_exhaustive()
    }
}
