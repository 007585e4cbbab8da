//! Chooses the function to run when none is named.

use rustc_hash::FxHashSet;
use ulpwise_ir::{Attr, Module, Name, OpId};

use super::{Compiled, Function};

/// Every name by which `op`, or an op inside it, may refer to a symbol.
pub(crate) fn references(module: &Module, op: OpId) -> Vec<&Name> {
    let mut names = Vec::new();
    let mut attrs: Vec<_> = module.walk(op).flat_map(|op| module[op].attrs.iter()).collect();
    while let Some((key, attr)) = attrs.pop() {
        match attr {
            Attr::Array(items) => attrs.extend(items.iter().map(|item| (key, item))),
            Attr::Symbol(path) => names.extend(path.iter()),
            // TOSA names its variables by strings.
            Attr::Str(name) if &**key == "name" => names.push(name),
            _ => {}
        }
    }
    names
}

/// A function that could be the entry. Parts may be versions of one program, so a name may come
/// several times.
pub(super) struct Candidate<'a> {
    name: &'a str,
    is_public: bool,
    references: Vec<&'a Name>,
}

impl<'a> Candidate<'a> {
    pub fn all_in(module: &'a Module) -> impl Iterator<Item = Self> {
        Function::all_in(module).map(|Function { op, name, is_public, .. }| {
            let unknown = module.walk(op).map(|op| &module[op]).filter(|op| op.kind.is_none());
            let mut references = references(module, op);
            references.extend(unknown.map(|op| &op.name));
            Self { name, is_public, references }
        })
    }

    /// Includes the functions that could not be read, so that no other runs in the place of one.
    pub fn all_of(compiled: &'a Compiled) -> impl Iterator<Item = Self> {
        let skipped = compiled.skipped.iter().filter(|it| it.is_function).filter_map(|it| {
            let is_public = !it.is_private && !it.op_name.starts_with("llvm.");
            let references = it.references.iter().collect();
            Some(Self { name: it.symbol.as_ref()?, is_public, references })
        });
        let known: FxHashSet<_> = compiled.skipped.iter().flat_map(|it| &it.symbol).collect();
        let broken = compiled.broken_symbols.iter().filter(move |name| !known.contains(name));
        let broken = broken.map(|name| Self { name, is_public: true, references: Vec::new() });
        Self::all_in(&compiled.module).chain(skipped).chain(broken)
    }
}

fn sole<'a>(candidates: &[&Candidate<'a>], test: fn(&Candidate) -> bool) -> Option<&'a str> {
    let mut names = candidates.iter().filter(|it| test(it)).map(|it| it.name);
    names.next().filter(|&first| names.all(|name| name == first))
}

/// `main`, or else the root of the call graph. Of several roots it is the only public one, or if all
/// are private, the only one that calls anything.
pub(super) fn root<'a>(candidates: &[Candidate<'a>]) -> Option<&'a str> {
    if candidates.iter().any(|it| it.name == "main") {
        return Some("main");
    }
    let mut called = FxHashSet::default();
    for Candidate { name, references, .. } in candidates {
        called.extend(references.iter().map(|it| &***it).filter(|callee| callee != name));
    }
    let roots = Vec::from_iter(candidates.iter().filter(|it| !called.contains(it.name)));
    match roots[..] {
        [] => by_visibility(candidates),
        _ if roots.iter().any(|it| it.is_public) => sole(&roots, |it| it.is_public),
        _ => sole(&roots, |_| true).or_else(|| sole(&roots, |it| !it.references.is_empty())),
    }
}

/// `main`, or else the only function, or the only public one. Links from 0.2.0 rely on this rule.
pub(super) fn by_visibility<'a>(candidates: &[Candidate<'a>]) -> Option<&'a str> {
    let all = Vec::from_iter(candidates);
    sole(&all, |it| it.name == "main")
        .or_else(|| sole(&all, |_| true))
        .or_else(|| sole(&all, |it| it.is_public))
}
