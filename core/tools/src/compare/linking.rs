//! Builds a module from one function and the symbols that it needs, so that the cost of comparing
//! a function does not depend on how many others stand beside it.

use rustc_hash::FxHashSet;
use ulpwise_diag::Span;
use ulpwise_dialects::registry;
use ulpwise_ir::{Module, OpId};

pub(crate) use crate::job::references;

/// The symbols directly under the module's root, with their names.
pub fn symbols(module: &Module) -> impl Iterator<Item = (&str, OpId)> {
    let ops = module.root.into_iter().flat_map(|root| module.children(root));
    ops.filter_map(|op| Some((module[op].symbol_name()?, op)))
}

/// The initializers directly under the module's root.
pub fn initializers(module: &Module) -> impl Iterator<Item = OpId> {
    let ops = module.root.into_iter().flat_map(|root| module.children(root));
    ops.filter(|&op| module[op].is_initializer())
}

/// `roots`, and each symbol that they use, even indirectly, and that `find` knows.
pub fn needed(module: &Module, roots: Vec<OpId>, find: impl Fn(&str) -> Option<OpId>) -> Vec<OpId> {
    let mut seen = FxHashSet::from_iter(roots.iter().copied());
    let (mut needed, mut next) = (roots, 0);
    while let Some(&op) = needed.get(next) {
        let used = references(module, op).into_iter().filter_map(|name| find(name));
        needed.extend(used.filter(|&op| seen.insert(op)));
        next += 1;
    }
    needed
}

/// A new module that holds a copy of each op, and those copies in the same order. The
/// ops must come from modules of one profile, which the new module has too.
pub fn assemble<'a>(ops: impl IntoIterator<Item = (&'a Module, OpId)>) -> (Module, Vec<OpId>) {
    let mut module = Module::default();
    let region = module.add_region();
    let block = module.add_block(region);
    for (source, op) in ops {
        let copy = module.import_op(source, op);
        module.append_op(block, copy);
        module.profile = source.profile;
    }
    let mut root = registry().new_op("builtin.module", Span::default());
    root.regions.push(region);
    module.root = Some(module.add_op(root, []));
    let copies = module[block].ops.clone();
    (module, copies)
}
