//! What a module uses that an older release lacks, however it is spelled.

use rustc_hash::FxHashSet;
use ulpwise_diag::{Diagnostic, Kind};
use ulpwise_ir::{Module, Op, TypeKind};
use ulpwise_num::Float;

use super::{Era, Table};

/// A warning at the first use of each op, attribute and type that `era` does not have.
pub fn lacking(module: &Module, table: &dyn Table, era: Era) -> Vec<Diagnostic> {
    let root = module.root.filter(|_| era < Era::Llvm24);
    let mut seen = FxHashSet::default();
    let warn = |op| {
        let (what, name) = novelty(module, table, &module[op]).filter(|&new| seen.insert(new))?;
        let message = format!("is printed, but LLVM 22 does not have the {what} '{name}'");
        Some(module.error(op, Kind::Warning, message))
    };
    root.into_iter().flat_map(|root| module.walk(root)).filter_map(warn).collect()
}

/// The kind and the name of something in `op` that came with LLVM 24.
fn novelty(module: &Module, table: &dyn Table, op: &Op) -> Option<(&'static str, &'static str)> {
    let syntax = table.syntax(op.kind?);
    let is_set = |name| {
        let default = syntax.attr(name).and_then(|slot| slot.default.as_ref());
        op.attrs.get(name).is_some_and(|value| Some(value) != default)
    };
    let mut elements = op.operands.iter().chain(&op.results).map(|&x| module.ty(x).element());
    if syntax.since == Era::Llvm24 {
        Some(("op", syntax.name))
    } else if let Some(name) = syntax.new_attrs.iter().find(|name| is_set(name)) {
        Some(("attribute", name))
    } else {
        elements.find_map(|ty| match ty.kind() {
            TypeKind::BlockScaled { .. } => Some(("type", "!tosa.block_scaled")),
            TypeKind::Float(format @ Float::F8E5M3FNU) => Some(("type", format.name())),
            TypeKind::Token => Some(("type", "token")),
            _ => None,
        })
    }
}
