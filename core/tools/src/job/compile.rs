//! Parses one part of a text, verifies it, and runs the passes on it.

use rustc_hash::FxHashSet;
use ulpwise_diag::{Diagnostic, ErrorCode, Kind, Span, exit_status};
use ulpwise_dialects::{hoist_variables, registry};
use ulpwise_ir::{Attr, Module, Name, Op, OpId, Type, ValueId};
use ulpwise_passes::{self as passes, Fired, Log, Pass};
use ulpwise_syntax::{self as syntax, Era, ParseOptions, Parsed, Skipped};
use ulpwise_verify::verify;

use super::Options;
use super::options::VALIDATE;
use crate::paste::Found;

/// One part's module, with the diagnostics so far. Once there is an error, no more passes run.
pub struct Compiled {
    pub module: Module,
    pub era: Era,
    /// Their spans are offsets into the part's text.
    pub diagnostics: Vec<Diagnostic>,
    /// The symbols that syntax errors kept out of the module.
    pub broken_symbols: Vec<Name>,
    /// What [`Self::parse_to_run`] left out as unsupported.
    pub skipped: Vec<Skipped>,
    /// See [`Parsed::extents`].
    pub extents: Vec<Span>,
    pub log: Log,
}

/// A function that has a body.
#[derive(Clone, Copy, Debug)]
pub struct Function<'a> {
    pub op: OpId,
    pub name: &'a str,
    pub is_public: bool,
    pub arguments: &'a [Type],
    pub results: &'a [Type],
}

impl<'a> Function<'a> {
    pub fn all_in(module: &'a Module) -> impl Iterator<Item = Self> {
        module.all_ops().filter_map(|op| {
            module.entry_block(*module[op].regions.first()?)?;
            let (arguments, results) = module[op].signature()?;
            // A kernel is for its host to launch.
            let is_device_code = |op: OpId| {
                matches!(&*module[op].name, "gpu.module" | "flow.executable" | "hal.executable")
            };
            let is_public =
                module[op].visibility() == "public" && !module.enclosing(op).any(is_device_code);
            Some(Self { op, name: module[op].symbol_name()?, is_public, arguments, results })
        })
    }
}

impl Compiled {
    /// Parses `text`. With `wrap`, any ops outside a function are moved into a new one, whose
    /// arguments are the values that they use but do not define.
    pub fn parse(text: &str, options: &Options, wrap: bool) -> Self {
        let how = ParseOptions { free_names: wrap, ..options.parse };
        let parsed = syntax::parse(text, registry(), &how);
        let Parsed { mut module, diagnostics, era, free_values, broken_symbols, skipped, extents } =
            parsed;
        // After a syntax error the parser may return undefined values even without `wrap`.
        if wrap || !free_values.is_empty() {
            wrap_loose_ops(&mut module, &free_values);
        }
        hoist_variables(&mut module);
        let diagnostics = classified(diagnostics, ErrorCode::Syntax).collect();
        Self { diagnostics, broken_symbols, skipped, extents, ..Self::new(module, era, options) }
    }

    /// Starts from a module that has been parsed before.
    pub fn new(mut module: Module, era: Era, options: &Options) -> Self {
        module.profile = options.like.unwrap_or(module.profile);
        options.grid.inspect(|&grid| module.set_grid(grid));
        Self {
            module,
            era,
            diagnostics: Vec::new(),
            broken_symbols: Vec::new(),
            skipped: Vec::new(),
            extents: Vec::new(),
            log: Log { fired: options.list_rules.then(Vec::new) },
        }
    }

    pub fn is_sound(&self) -> bool {
        exit_status(&self.diagnostics) == 0
    }

    /// Verifies, and runs the passes.
    pub fn transform(mut self, options: &Options) -> Self {
        // What could be parsed is verified, so that one broken function does not hide the next.
        let excused = self.uses_of_broken_symbols();
        let errors = classified(verify(&self.module), ErrorCode::Verification);
        self.diagnostics
            .extend(errors.filter(|error| !error.span.is_some_and(|span| excused.contains(&span))));
        self.diagnostics.sort_by_key(|found| found.span.map(|span| span.start));
        for pass in &options.passes {
            if self.is_sound() {
                self.dump(options.dump_before, "Before", pass, options);
                self.run(std::slice::from_ref(pass));
                self.dump(options.dump_after, "After", pass, options);
            }
        }
        for Fired { rule, op, span } in self.log.fired.iter().flatten() {
            self.diagnostics.push(Diagnostic::new(
                Kind::Note,
                *span,
                format!("{rule} fired on '{op}'"),
            ));
        }
        self
    }

    pub fn print(&self, options: &Options) -> String {
        options.print(&self.module, self.era)
    }

    fn dump(&mut self, is_wanted: bool, when: &str, pass: &Pass, options: &Options) {
        if is_wanted && self.is_sound() {
            let (title, module) = (pass.title(), self.print(options));
            let dump = format!("// -----// IR Dump {when} {title} //----- //\n{module}");
            self.diagnostics.push(Diagnostic::new(Kind::Dump, None, dump));
        }
    }

    fn uses_of_broken_symbols(&self) -> FxHashSet<Span> {
        if self.broken_symbols.is_empty() {
            return FxHashSet::default();
        }
        let broken: FxHashSet<_> = self.broken_symbols.iter().collect();
        let is_broken = |attr: &Attr| matches!(attr, Attr::Symbol(path) if path.iter().any(|name| broken.contains(name)));
        let ops = self.module.all_ops().map(|op| &self.module[op]);
        ops.filter(|op| op.attrs.iter().any(|(_, attr)| is_broken(attr)))
            .map(|op| op.span)
            .collect()
    }

    /// Validates the module against the TOSA target that it declares, unless a pass already did. It
    /// uses strict validation, because only that checks profiles and extensions. It also gives
    /// scalable vectors the length that `--vscale` asks for.
    pub fn honour_target(mut self, options: &Options) -> Self {
        if let Some(vscale) = options.vscale.filter(|_| self.is_sound()) {
            self.diagnostics.extend(super::vscale::fix(&mut self.module, vscale).err());
        }
        let declares =
            self.module.all_ops().any(|op| self.module[op].attrs.get("tosa.target_env").is_some());
        if declares && !options.validates {
            match Pass::parse(
                VALIDATE,
                "strict-op-spec-alignment validate-function-signature=false",
            ) {
                Ok(validate) => self.run(&[validate]),
                Err(error) => self.diagnostics.push(error),
            }
        }
        self
    }

    fn run(&mut self, passes: &[Pass]) {
        if self.is_sound() && !passes.is_empty() {
            let found = passes::run(&mut self.module, passes, &mut self.log);
            self.diagnostics.extend(classified(found, ErrorCode::Pass));
        }
    }
}

fn classified(found: Vec<Diagnostic>, code: ErrorCode) -> impl Iterator<Item = Diagnostic> {
    found.into_iter().map(move |diagnostic| diagnostic.classify(code))
}

/// What is wrong with each part.
pub fn check(found: &Found) -> Vec<Diagnostic> {
    let options = Options::default();
    let mut diagnostics = Vec::new();
    for part in found.parts() {
        let mut compiled = Compiled::parse_to_run(part.text, &options);
        compiled.diagnostics.extend(compiled.undefined_ops());
        let compiled = compiled.transform(&options).honour_target(&options);
        diagnostics.extend(part.origin.locate_all(compiled.diagnostics));
    }
    diagnostics
}

/// The rules that the passes in `options` fire in each part, in the order in which they do.
pub fn rules(found: &Found, options: &Options, diagnostics: &mut Vec<Diagnostic>) -> Vec<Fired> {
    let mut all = Vec::new();
    for part in found.parts().filter(|part| part.has_code()) {
        let mut compiled = Compiled::parse(part.text, options, true).transform(&Options::default());
        compiled.log.fired = Some(Vec::new());
        compiled.run(&options.passes);
        let fired = compiled.log.fired.into_iter().flatten();
        all.extend(fired.map(|fired| Fired { span: part.origin.place(fired.span), ..fired }));
        diagnostics.extend(part.origin.locate_all(compiled.diagnostics));
    }
    all
}

/// Moves the ops that are outside any function into a new `@main`. It takes the `free` values as
/// arguments and, unless the ops end in a `return`, returns the results that are unused.
fn wrap_loose_ops(module: &mut Module, free: &[ValueId]) -> Option<()> {
    let top = module.entry_block(*module[module.root?].regions.first()?)?;
    let is_loose = |&op: &OpId| {
        module[op].symbol_name().is_none()
            && !matches!(&*module[op].name, "builtin.module" | Op::INITIALIZER | "onnx.EntryPoint")
    };
    let (loose, kept): (Vec<_>, Vec<_>) = module[top].ops.iter().copied().partition(is_loose);
    let span = module[*loose.first()?].span;
    let taken: FxHashSet<_> = kept.iter().filter_map(|&op| module[op].symbol_name()).collect();
    let name = std::iter::once("main".to_owned())
        .chain((1..).map(|n| format!("main_{n}")))
        .find(|name| !taken.contains(&**name))?;

    let region = module.add_region();
    let body = module.add_block(region);
    let mut arguments = vec![None; module.value_count()];
    for &value in free {
        let (ty, span) = (module.ty(value).clone(), module.value_span(value));
        arguments[value.index()] = Some(module.add_block_arg(body, ty, span));
    }
    let mut used = vec![false; arguments.len()];
    let nested: Vec<_> = loose.iter().flat_map(|&op| module.walk(op)).collect();
    for op in nested {
        for operand in &mut module[op].operands {
            used[operand.index()] = true;
            *operand = arguments[operand.index()].unwrap_or(*operand);
        }
    }
    loose.iter().for_each(|&op| module.append_op(body, op));

    let new_op = |name: &str| registry().new_op(name, span);
    let written = loose.last().copied().filter(|&op| &*module[op].name == "func.return");
    let terminator = written.unwrap_or_else(|| {
        let results = loose.iter().flat_map(|&op| module[op].results.iter().copied());
        let operands = results.filter(|value| !used[value.index()]).collect();
        let terminator = module.add_op(Op { operands, ..new_op("func.return") }, []);
        module.append_op(body, terminator);
        terminator
    });
    let signature = Type::function(module.types(free), module.types(&module[terminator].operands));
    let mut function = new_op("func.func");
    function.regions.push(region);
    function.attrs.set("sym_name", Attr::string(&name));
    function.attrs.set("function_type", Attr::Type(signature));
    let function = module.add_op(function, []);
    module[top].ops = kept;
    module[top].args.retain(|value| arguments[value.index()].is_none());
    module.append_op(top, function);
    Some(())
}
