//! Keeps what is not supported from stopping a run that does not need it, and says what is missing
//! when one does.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_diag::{Diagnostic, Kind, Span, counted};
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, Module, Name, Op, OpId, Type};
use ulpwise_op::Env;
use ulpwise_syntax::{Skipped, unknown_op};
use ulpwise_verify::verify;

use super::entry::references;
use super::{Compiled, Function, Options, define, outline};

/// The most ops that one message names.
const MAX_LISTED: usize = 50;

/// `starts`, and every name that `edges` lead to from there, each with the start that it came from.
fn closure<'a>(
    starts: impl IntoIterator<Item = &'a str>,
    edges: &FxHashMap<&'a str, Vec<&'a str>>,
) -> FxHashMap<&'a str, &'a str> {
    let mut pending = Vec::from_iter(starts.into_iter().map(|name| (name, name)));
    let mut seen = FxHashMap::from_iter(pending.iter().copied());
    while let Some((name, start)) = pending.pop() {
        for &next in edges.get(name).into_iter().flatten() {
            seen.entry(next).or_insert_with(|| {
                pending.push((next, start));
                start
            });
        }
    }
    seen
}

/// The functions and the skipped symbols that a run of `entry` may reach.
fn reachable<'a>(module: &'a Module, skipped: &'a [Skipped], entry: &'a str) -> FxHashSet<&'a str> {
    let mut edges = FxHashMap::<_, Vec<_>>::default();
    for Function { op, name, .. } in Function::all_in(module) {
        edges.entry(name).or_default().extend(references(module, op).into_iter().map(|it| &**it));
    }
    for Skipped { symbol, references, .. } in skipped {
        let name = symbol.as_deref().unwrap_or_default();
        edges.entry(name).or_default().extend(references.iter().map(|it| &**it));
    }
    let initializers = module.all_ops().filter(|&op| module[op].is_initializer());
    let called_first = initializers.flat_map(|op| references(module, op)).map(|it| &**it);
    closure(called_first.chain([entry]), &edges).into_keys().collect()
}

fn unknown(op: &Op) -> Diagnostic {
    unknown_op(&op.name, op.span, registry())
}

impl Compiled {
    /// Parses a program that is to be run. Unknown ops get their definitions, and those without one
    /// stay, to stop the run that reaches them. Any other item that is not supported is left out,
    /// which is an error only if it is a function: see [`Self::narrow_to`].
    pub fn parse_to_run(text: &str, options: &Options) -> Self {
        let mut compiled = Self::parse(text, options, true);
        let lacks_ops = compiled.diagnostics.iter().any(|it| it.kind == Kind::Unsupported);
        if lacks_ops {
            let mut tolerant = options.clone();
            tolerant.parse.tolerate_unknown = true;
            compiled = Self::parse(text, &tolerant, true);
        }
        define::link(&mut compiled.module, &options.definitions, &mut compiled.diagnostics);
        if lacks_ops {
            compiled.skip_dependents();
            compiled.report_skipped();
        }
        compiled
    }

    /// Skips each function that needs a skipped symbol, and each that has an unknown op and fails to
    /// verify, since its fault may be in our reading of that op.
    fn skip_dependents(&mut self) {
        let module = &self.module;
        let functions = Vec::from_iter(Function::all_in(module));
        let present = FxHashSet::from_iter(functions.iter().map(|it| it.name));
        self.skipped.retain(|it| it.symbol.as_ref().is_none_or(|name| !present.contains(&**name)));
        let mut errors = FxHashMap::from_iter(
            self.skipped.iter().filter_map(|it| Some((&**it.symbol.as_ref()?, it.error.clone()))),
        );
        let faults = FxHashSet::from_iter(verify(module).into_iter().filter_map(|it| it.span));
        let mut users = FxHashMap::<_, Vec<_>>::default();
        for &Function { op, name, .. } in &functions {
            let ops = || module.walk(op).map(|op| &module[op]);
            if let Some(first) = ops().find(|op| op.kind.is_none())
                && ops().any(|op| faults.contains(&op.span))
            {
                errors.insert(name, unknown(first));
            }
            // An unknown op may name a skipped symbol, since nothing checks that it exists.
            let attrs = ops().filter(|op| op.kind.is_some()).flat_map(|op| op.attrs.iter());
            for used in attrs.filter_map(|(_, attr)| attr.as_symbol()) {
                users.entry(used).or_default().push(name);
            }
        }
        // The initializers stand or fall together, as one symbol that every global needs.
        let initializers =
            Vec::from_iter(module.all_ops().filter(|&op| module[op].is_initializer()));
        let unread = self.skipped.iter().find(|it| *it.op_name == *Op::INITIALIZER);
        let inside = || initializers.iter().flat_map(|&op| module.walk(op)).map(|op| &module[op]);
        let lack = inside().find(|op| op.kind.is_none()).map(unknown);
        errors.extend(unread.map(|it| it.error.clone()).or(lack).map(|it| (Op::INITIALIZER, it)));
        for used in initializers.iter().flat_map(|&op| references(module, op)) {
            users.entry(used).or_default().push(Op::INITIALIZER);
        }
        let globals =
            module.all_ops().map(|op| &module[op]).filter(|op| &*op.name == "util.global");
        users.insert(Op::INITIALIZER, globals.filter_map(Op::symbol_name).collect());
        let causes = closure(errors.keys().copied(), &users);
        let (mut ops, mut skipped) = (FxHashSet::default(), Vec::new());
        for Function { op, name, is_public, .. } in functions {
            let Some(cause) = causes.get(name) else { continue };
            ops.insert(op);
            skipped.push(Skipped {
                op_name: module[op].name.clone(),
                symbol: Some(name.into()),
                is_function: true,
                is_private: !is_public,
                references: references(module, op).into_iter().cloned().collect(),
                error: errors[cause].clone(),
            });
        }
        if let Some(cause) = causes.get(Op::INITIALIZER) {
            ops.extend(&initializers);
            skipped.extend(initializers.iter().map(|&op| Skipped {
                op_name: module[op].name.clone(),
                symbol: None,
                is_function: false,
                is_private: true,
                references: Vec::new(),
                error: errors[cause].clone(),
            }));
        }
        self.skipped.extend(skipped);
        self.module.detach(&ops);
    }

    fn report_skipped(&mut self) {
        let is_empty = Function::all_in(&self.module).next().is_none();
        let (needed, unneeded): (Vec<_>, Vec<_>) =
            self.skipped.iter().partition(|it| it.is_function || is_empty);
        let mut seen = FxHashSet::default();
        for Skipped { symbol, error, .. } in needed {
            self.broken_symbols.extend(symbol.clone());
            self.diagnostics.extend(seen.insert(error.span).then(|| error.clone()));
        }
        self.diagnostics.extend(note_on(&unneeded));
    }

    /// Forgives the skipped functions that `entry` cannot reach.
    pub fn narrow_to(&mut self, entry: &str) {
        if self.skipped.is_empty() {
            return;
        }
        let reached = reachable(&self.module, &self.skipped, entry);
        let functions = self.skipped.iter().filter(|it| it.is_function);
        let (needed, unneeded): (Vec<_>, Vec<_>) = functions
            .partition(|it| it.symbol.as_deref().is_some_and(|name| reached.contains(name)));
        let exists =
            !needed.is_empty() || Function::all_in(&self.module).any(|it| it.name == entry);
        let mut forgiven = FxHashSet::from_iter(unneeded.iter().map(|it| it.error.span));
        needed.iter().for_each(|it| _ = forgiven.remove(&it.error.span));
        if exists {
            self.diagnostics
                .retain(|it| it.kind != Kind::Unsupported || !forgiven.contains(&it.span));
            self.diagnostics.extend(note_on(&unneeded));
        }
    }

    /// An error for each unknown op that has no definition, once for each name.
    pub(super) fn undefined_ops(&self) -> Vec<Diagnostic> {
        let mut seen = FxHashSet::default();
        let ops = self.module.all_ops().map(|op| &self.module[op]);
        ops.filter(|op| op.kind.is_none() && seen.insert(&op.name))
            .take(MAX_LISTED)
            .map(unknown)
            .collect()
    }
}

/// The definition of an op gives a meaning to the terminators of its regions too.
fn ends_an_unknown_region(module: &Module, op: OpId) -> bool {
    module.parent_op(op).is_some_and(|parent| module[parent].kind.is_none()) && module.is_last(op)
}

fn note_on(skipped: &[&Skipped]) -> Option<Diagnostic> {
    const NAMED: usize = 3;
    let name = |it: &&Skipped| match &it.symbol {
        Some(symbol) => format!("{} @{symbol}", it.op_name),
        None => it.op_name.to_string(),
    };
    let more = (skipped.len() > NAMED).then(|| "…".to_owned());
    let names = Vec::from_iter(skipped.iter().take(NAMED).map(name).chain(more)).join(", ");
    let message = format!("left out {}: {names}", counted(skipped.len(), "unsupported definition"));
    (!skipped.is_empty()).then(|| Diagnostic::new(Kind::Note, None, message))
}

/// Completes the error of a run that met something unsupported. It then names all else that `entry`
/// lacks, and ends with the definitions to fill in. Other errors are unchanged.
pub(super) fn complete(mut error: Diagnostic, module: &Module, entry: &str) -> Diagnostic {
    if error.kind != Kind::Unsupported {
        return error;
    }
    let reached = reachable(module, &[], entry);
    let functions = Function::all_in(module).filter(|it| reached.contains(it.name));
    let mut templates = Templates::of(module);
    let mut listed = FxHashSet::default();
    let stop: Option<Span> = error.span;
    Env::checking(module, registry(), |env| {
        // An op whose name starts with `<` is the evaluator's own.
        let ops = functions.flat_map(|it| module.walk(it.op));
        let ops = ops.filter(|&op| !ends_an_unknown_region(module, op));
        for id in ops.filter(|&op| !module[op].name.starts_with('<')) {
            let op = &module[id];
            let lack = match env.view(id) {
                None if listed.len() < MAX_LISTED || stop == Some(op.span) => Some(unknown(op)),
                None => None,
                Some(view) => view.semantics().err().filter(|it| it.kind == Kind::Unsupported),
            };
            let Some(Diagnostic { message, .. }) = lack else { continue };
            templates.add(module, op);
            if stop == Some(op.span) && op.kind.is_none() {
                error.message.clone_from(&message);
            }
            if listed.len() < MAX_LISTED && listed.insert(message.clone()) && stop != Some(op.span)
            {
                error = error.clone().with_note(op.span, format!("also missing: {message}"));
            }
        }
    });
    if templates.text.is_empty() {
        return error;
    }
    let advice = "to run this, fill in what follows, and add it to the program or name its file with \
        --define=FILE";
    error.with_note(None, format!("{advice}:{}", templates.text))
}

/// Definitions without their bodies, one for each way in which an op is used.
struct Templates {
    text: String,
    taken: FxHashSet<String>,
    written: FxHashSet<(Name, String)>,
}

impl Templates {
    fn of(module: &Module) -> Self {
        let taken = Function::all_in(module).map(|it| it.name.to_owned()).collect();
        Self { text: String::new(), taken, written: FxHashSet::default() }
    }

    fn add(&mut self, module: &Module, op: &Op) -> Option<()> {
        let name = define::wanted_name(op)?;
        let regions = op.regions.iter().map(|&region| outline::signature(module, region));
        for (number, (takes, gives)) in regions.collect::<Option<Vec<_>>>()?.into_iter().enumerate()
        {
            let (callee, ty) = (outline::region_name(name, number), Type::function(takes, gives));
            if self.written.len() < MAX_LISTED && self.taken.insert(callee.clone()) {
                self.text += &format!("\n// Call this to run region {number}.");
                self.text += &format!("\nfunc.func private @{}{ty}", Attr::string(&callee));
            }
        }
        let list = |items: &mut dyn Iterator<Item = String>| Vec::from_iter(items).join(", ");
        let [inputs, outputs] = [&op.operands, &op.results].map(|values| module.types(values));
        let arguments =
            list(&mut inputs.iter().enumerate().map(|(at, ty)| format!("%arg{at}: {ty}")));
        let types = list(&mut outputs.iter().map(Type::to_string));
        let names = list(&mut (0..outputs.len()).map(|at| format!("%result{at}")));
        let attrs =
            define::attributes(op).into_iter().map(|(name, attr)| format!("{name} = {attr}"));
        let attrs = list(&mut attrs.filter(|attr| attr.len() <= 200));
        let attrs = if attrs.is_empty() { attrs } else { format!(" attributes {{{attrs}}}") };
        let (results, body) = match outputs.len() {
            0 => (String::new(), "...\n  return".to_owned()),
            count => (
                if count == 1 { format!(" -> {types}") } else { format!(" -> ({types})") },
                format!("{names} = ...\n  return {names} : {types}"),
            ),
        };
        let rest = format!("({arguments}){results}{attrs} {{\n  {body}\n}}");
        if self.written.len() < MAX_LISTED && self.written.insert((name.into(), rest.clone())) {
            let mut names =
                [name.to_owned()].into_iter().chain((2..).map(|n| format!("{name}#{n}")));
            let name = names.find(|name| self.taken.insert(name.clone()))?;
            self.text += &format!("\nfunc.func private @{}{rest}", Attr::string(&name));
        }
        Some(())
    }
}
