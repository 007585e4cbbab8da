//! Gives an unknown op, or a callee without a body, the meaning of a function of its name.
//!
//! ```text
//! func.func @"acme.relu"(%x: tensor<?xf32>) -> tensor<?xf32> { … }     the definition
//! %y = "acme.relu"(%x) : (tensor<3xf32>) -> tensor<3xf32>              becomes a call, between casts
//! ```
//!
//! The function comes from the program itself or from `--define`. An op may have several, named as
//! in `@"acme.relu#2"`. One serves a use if the types agree and the use has all its attributes.
//! See `outline` for an op with regions.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_diag::{Diagnostic, Kind, Result, gravest_error, render};
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, Module, Name, Op, OpId, Type, ValueId};

use super::entry::references;
use super::{Compiled, Function, Options, outline};

/// The attributes that any function has, which say nothing of the uses that a definition serves.
const OWN_ATTRIBUTES: [&str; 6] =
    ["sym_name", "function_type", "sym_visibility", "arg_attrs", "res_attrs", "no_inline"];

/// Reads the text of one `--define`.
pub(super) fn parse(text: &str) -> Result<Arc<Module>> {
    let options = Options::default();
    let Compiled { module, diagnostics, .. } =
        Compiled::parse_to_run(text, &options).transform(&options);
    match gravest_error(&diagnostics) {
        None => Ok(Arc::new(module)),
        Some(error) => Err(Diagnostic::usage("a file of definitions cannot be used")
            .with_note(None, render(std::slice::from_ref(error), text, "its line ").trim_end())),
    }
}

/// The name of the function that could give `op` its meaning.
pub(super) fn wanted_name(op: &Op) -> Option<&str> {
    match &*op.name {
        name if op.kind.is_none() => op.symbol_name().is_none().then_some(name),
        "func.call" => op.attrs.get("callee")?.as_symbol(),
        "stablehlo.custom_call" => op.attrs.get("call_target_name")?.as_str(),
        _ => None,
    }
}

/// Whether `other` defines an op or a callee that `user` lacks, and is no other version of `user`.
pub(crate) fn supplies(other: &Module, user: &Module) -> bool {
    let names =
        |module| FxHashSet::from_iter(Function::all_in(module).map(|it| without_number(it.name)));
    let (offered, own) = (names(other), names(user));
    offered.is_disjoint(&own)
        && user.all_ops().filter_map(|op| wanted_name(&user[op])).any(|name| offered.contains(name))
}

/// `acme.relu` for `acme.relu#2`.
fn without_number(name: &str) -> &str {
    name.split('#').next().unwrap_or(name)
}

/// The attributes that may choose among the definitions of an op, with its properties.
pub(super) fn attributes(op: &Op) -> Vec<(&Name, &Attr)> {
    let mut all = Vec::new();
    for (name, attr) in op.attrs.iter() {
        match attr {
            Attr::Dict(properties) if &**name == Op::PROPERTIES => all.extend(properties.iter()),
            _ if ["callee", "call_target_name"].contains(&&**name) => {}
            _ if OWN_ATTRIBUTES.contains(&&**name) => {}
            _ => all.push((name, attr)),
        }
    }
    all
}

/// A function, and the file of definitions that it is in. That is `None` for the program's own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Definition {
    file: Option<usize>,
    op: OpId,
}

struct Linker<'a> {
    module: &'a mut Module,
    files: &'a [Arc<Module>],
    /// The definitions under each name, without its `#2`.
    definitions: FxHashMap<String, Vec<Definition>>,
    /// The symbols of each module of the program.
    symbols: FxHashMap<(OpId, String), OpId>,
    /// The definitions that each module of the program has been given.
    imported: FxHashSet<(OpId, Definition)>,
    first_uses: FxHashMap<Definition, Option<OpId>>,
    pending: Vec<OpId>,
    /// The call and the casts that will take the place of each use, and their results.
    calls: FxHashMap<OpId, Vec<OpId>>,
    replaced: FxHashMap<ValueId, ValueId>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

/// Turns each use that has a definition into a call of it.
pub(super) fn link(module: &mut Module, files: &[Arc<Module>], diagnostics: &mut Vec<Diagnostic>) {
    let pending = Vec::from_iter(module.all_ops().filter(|&op| wanted_name(&module[op]).is_some()));
    if pending.is_empty() {
        return;
    }
    drop_defined_declarations(module);
    let mut definitions = FxHashMap::<_, Vec<_>>::default();
    let others = files.iter().enumerate().map(|(file, it)| (Some(file), &**it));
    for (file, source) in [(None, &*module)].into_iter().chain(others) {
        for Function { op, name, .. } in Function::all_in(source) {
            definitions
                .entry(without_number(name).to_owned())
                .or_default()
                .push(Definition { file, op });
        }
    }
    let symbol = |op| Some(((module.parent_op(op)?, module[op].symbol_name()?.to_owned()), op));
    let symbols = module.all_ops().filter_map(symbol).collect();
    let (imported, first_uses, calls, replaced) = Default::default();
    let pending = pending.into_iter().rev().collect();
    let mut linker = Linker {
        module,
        files,
        definitions,
        symbols,
        imported,
        first_uses,
        pending,
        calls,
        replaced,
        diagnostics,
    };
    while let Some(op) = linker.pending.pop() {
        linker.bind(op);
    }
    linker.place_calls();
}

/// Lets a callee's definition be added to a program beside its declaration.
#[expect(clippy::mutable_key_type, reason = "the hash of a type never changes")]
fn drop_defined_declarations(module: &mut Module) {
    let key = |op: OpId| (module[op].parent, module[op].symbol_name(), module[op].signature());
    let defined = FxHashSet::from_iter(Function::all_in(module).map(|it| key(it.op)));
    let is_declaration =
        |op: OpId| &*module[op].name == "func.func" && module.children(op).next().is_none();
    let dropped =
        module.all_ops().filter(|&op| is_declaration(op) && defined.contains(&key(op))).collect();
    module.detach(&dropped);
}

fn agree(a: &[Type], b: &[Type], may_cast: bool) -> bool {
    let can_cast = |a: &Type, b: &Type| {
        may_cast
            && a.is_tensor()
            && b.is_tensor()
            && a.element() == b.element()
            && a.shape_agrees(b)
    };
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b || can_cast(a, b))
}

impl Linker<'_> {
    fn source(&self, definition: Definition) -> &Module {
        definition.file.map_or(self.module, |file| &self.files[file])
    }

    fn function(&self, definition: Definition) -> &Op {
        &self.source(definition)[definition.op]
    }

    fn has_body(&self, function: OpId) -> bool {
        self.module.children(function).next().is_some()
    }

    fn bind(&mut self, id: OpId) -> Option<()> {
        let module = &*self.module;
        let (op, name) = (&module[id], wanted_name(&module[id])?);
        let table =
            module.enclosing(id).skip(1).find(|&it| module[it].name.ends_with(".module"))?;
        let is_call = &*op.name == "func.call";
        let callee = self.symbols.get(&(table, name.to_owned()));
        if is_call && callee.is_some_and(|&it| self.has_body(it)) {
            return None;
        }
        // A call of a function in another module is invalid, unless this one declares it.
        let named = self.definitions.get(name)?.iter().copied();
        let named: Vec<_> =
            named.filter(|it| it.file.is_some() || callee.is_some() || !is_call).collect();
        let (inputs, outputs, given) =
            (module.types(&op.operands), module.types(&op.results), attributes(op));
        let fit = |&definition: &Definition| {
            let function = self.function(definition);
            let ((takes, gives), required) = (function.signature()?, attributes(function));
            let agrees =
                |may_cast| agree(&inputs, takes, may_cast) && agree(&outputs, gives, may_cast);
            let serves =
                agrees(!is_call) && (is_call || required.iter().all(|it| given.contains(it)));
            serves.then(|| ((required.len(), agrees(false)), definition))
        };
        let Some((_, definition)) = named.iter().rev().filter_map(fit).max_by_key(|it| it.0) else {
            let (takes, gives) = self.function(*named.first()?).signature()?;
            let [defined, used] =
                [Type::function(takes.into(), gives.into()), Type::function(inputs, outputs)];
            let message = match defined == used {
                true => format!("the definition of '{name}' has attributes that this use lacks"),
                false => {
                    format!("'{name}' is defined for '{defined}', but is used here as '{used}'")
                }
            };
            self.diagnostics.push(Diagnostic::new(Kind::Warning, op.span, message));
            return None;
        };
        let first = self.first_uses.entry(definition).or_insert(Some(id));
        if first.take_if(|first| !is_call && attributes(&module[*first]) != given).is_some() {
            let message = format!(
                "the uses of '{name}' differ in their attributes, but share one definition: if those \
                 matter, write one for each, as in `@\"{name}#2\"(…) -> … attributes {{…}}`"
            );
            self.diagnostics.push(Diagnostic::new(Kind::Warning, op.span, message));
        }
        self.import(definition, table, id);
        let mut function = self.function(definition).clone();
        if !self.module[id].regions.is_empty() {
            let imported = *self.symbols.get(&(table, function.symbol_name()?.to_owned()))?;
            match outline::specialize(self.module, id, imported) {
                Ok(copy) => {
                    let ops = Vec::from_iter(self.module.walk(copy));
                    self.pending.extend(ops.into_iter().rev());
                    function = self.module[copy].clone();
                }
                Err(warning) => {
                    self.diagnostics.push(warning);
                    return None;
                }
            }
        }
        if !is_call {
            self.call(id, &function);
        }
        Some(())
    }

    /// Copies a definition, and the symbols that it needs, into the module `table`.
    fn import(&mut self, definition: Definition, table: OpId, user: OpId) -> Option<()> {
        let (span, block) =
            (self.module[user].span, self.module.entry_block(self.module[table].regions[0])?);
        let mut needed = vec![definition];
        while let Some(next) = needed.pop() {
            let source = self.source(next);
            let owner = source.parent_op(next.op)?;
            let is_there = next.file.is_none() && owner == table;
            let (name, wanted) =
                (source[next.op].symbol_name()?.to_owned(), references(source, next.op));
            if is_there || self.imported.contains(&(table, next)) {
                continue;
            }
            if &*source[next.op].name == "util.global"
                && source.initializers_beside(next.op).next().is_some()
            {
                let message = format!(
                    "the definitions use the global @{name} of a module whose initializers are not \
                     run: move them into the program's module"
                );
                self.diagnostics.push(Diagnostic::new(Kind::Unsupported, span, message));
                return None;
            }
            let is_wanted =
                |&op: &OpId| wanted.iter().any(|name| source[op].symbol_name() == Some(name));
            needed.extend(
                source.children(owner).filter(is_wanted).map(|op| Definition { op, ..next }),
            );
            let is_declaration =
                source[next.op].signature().is_some() && source.children(next.op).next().is_none();
            let signature = source[next.op].attrs.get("function_type").cloned();
            self.imported.insert((table, next));
            if let Some(&old) = self.symbols.get(&(table, name.clone())) {
                let is_alike = signature.is_some()
                    && self.module[old].attrs.get("function_type") == signature.as_ref();
                if is_alike && is_declaration {
                    continue;
                }
                if !is_alike || self.has_body(old) {
                    let message =
                        format!("the definitions have another @{name}: rename one of the two");
                    self.diagnostics.push(Diagnostic::new(
                        Kind::Usage,
                        self.module[old].span,
                        message,
                    ));
                    continue;
                }
                self.module.detach(&FxHashSet::from_iter([old]));
            }
            let copy = match next.file {
                Some(file) => self.module.import_op(&self.files[file], next.op),
                None => self.module.copy_op(next.op, &mut FxHashMap::default()),
            };
            self.module[copy].attrs.set("sym_visibility", Attr::string("private"));
            self.module.append_op(block, copy);
            self.symbols.insert((table, name), copy);
            // An op is bound before those in its regions.
            for op in Vec::from_iter(self.module.walk(copy)).into_iter().rev() {
                self.pending.push(op);
                // Another file has no place in the user's text, so its ops take that of the use.
                if next.file.is_some() {
                    self.module[op].span = span;
                    for value in Vec::from_iter(self.module.defined_by(op)) {
                        self.module.set_value_span(value, span);
                    }
                }
            }
        }
        Some(())
    }

    /// Builds the call that stands for `id`.
    fn call(&mut self, id: OpId, function: &Op) -> Option<()> {
        let ((takes, gives), span) = (function.signature()?, self.module[id].span);
        let module = &mut *self.module;
        let cast = |module: &mut Module, value: ValueId, ty: Type| {
            let operands = [value].into_iter().collect();
            module.add_op(Op { operands, ..registry().new_op("tensor.cast", span) }, [ty])
        };
        let (mut before, mut after) = (Vec::new(), Vec::new());
        let mut call = registry().new_op("func.call", span);
        call.attrs.set("callee", Attr::Symbol([function.symbol_name()?.into()].into()));
        call.location = module[id].location.clone();
        for (mut operand, ty) in module[id].operands.clone().into_iter().zip(takes) {
            if module.ty(operand) != ty {
                let op = cast(module, operand, ty.clone());
                operand = module[op].results[0];
                before.push(op);
            }
            call.operands.push(operand);
        }
        let call = module.add_op(call, gives.iter().cloned());
        before.push(call);
        for (old, mut new) in
            module[id].results.clone().into_iter().zip(module[call].results.clone())
        {
            if module.ty(old) != module.ty(new) {
                let ty = module.ty(old).clone();
                let op = cast(module, new, ty);
                new = module[op].results[0];
                after.push(op);
            }
            module.set_value_span(new, module.value_span(old));
            self.replaced.insert(old, new);
        }
        self.calls.insert(id, [before, after].concat());
        Some(())
    }

    /// Puts each call, with its casts, in the place of the op that it stands for.
    fn place_calls(mut self) {
        let module = self.module;
        let blocks: FxHashSet<_> = self.calls.keys().filter_map(|&op| module[op].parent).collect();
        for block in blocks {
            for old in std::mem::take(&mut module[block].ops) {
                let new = self.calls.remove(&old).unwrap_or_else(|| vec![old]);
                new.into_iter().for_each(|op| module.append_op(block, op));
            }
        }
        if let Some(root) = module.root {
            module.replace_uses(root, &self.replaced);
        }
    }
}
