//! Finds the op that a symbol names.

use rustc_hash::FxHashMap;
use ulpwise_ir::{Attr, Module, Name, OpId};

/// The symbols of each module, nested ones included.
#[derive(Debug, Default)]
pub struct Symbols(FxHashMap<OpId, FxHashMap<Name, OpId>>);

impl Symbols {
    pub fn new(module: &Module) -> Self {
        let mut tables = FxHashMap::default();
        let mut pending = Vec::from_iter(module.root);
        while let Some(owner) = pending.pop() {
            let table: &mut FxHashMap<_, _> = tables.entry(owner).or_default();
            for op in module.children(owner) {
                if let Some(Attr::Str(name)) = module[op].attrs.get("sym_name") {
                    table.entry(name.clone()).or_insert(op);
                }
                if [".module", ".executable", ".variant"]
                    .iter()
                    .any(|kind| module[op].name.ends_with(kind))
                {
                    pending.push(op);
                }
            }
        }
        Self(tables)
    }

    /// The first op of this name in the nearest module around `from`.
    pub fn find(&self, module: &Module, from: OpId, name: &str) -> Option<OpId> {
        let mut around = module.enclosing(from).skip(1);
        around.find_map(|op| self.0.get(&op))?.get(name).copied()
    }

    /// The op of this name directly in the module `owner`.
    pub fn find_in(&self, owner: OpId, name: &str) -> Option<OpId> {
        self.0.get(&owner)?.get(name).copied()
    }
}
