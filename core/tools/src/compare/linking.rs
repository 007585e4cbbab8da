//! Builds a module from one function and the symbols that it needs, so that the cost of comparing
//! a function does not depend on how many others stand beside it.

use ulpwise_diag::Span;
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, Module, Name, OpId};

/// The symbols directly under the module's root, with their names.
pub fn symbols(module: &Module) -> impl Iterator<Item = (&str, OpId)> {
    let ops = module.root.into_iter().flat_map(|root| module.children(root));
    ops.filter_map(|op| Some((module[op].symbol_name()?, op)))
}

/// Every name by which `op`, or an op inside it, may refer to a top-level symbol.
pub fn references(module: &Module, op: OpId) -> Vec<&Name> {
    let mut names = Vec::new();
    let mut attrs: Vec<_> = module.walk(op).flat_map(|op| module[op].attrs.iter()).collect();
    while let Some((key, attr)) = attrs.pop() {
        match attr {
            Attr::Array(items) => attrs.extend(items.iter().map(|item| (key, item))),
            Attr::Symbol(path) => names.extend(path.first()),
            // TOSA names its variables by strings.
            Attr::Str(name) if &**key == "name" => names.push(name),
            _ => {}
        }
    }
    names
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
