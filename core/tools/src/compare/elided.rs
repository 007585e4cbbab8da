//! What a comparison is worth when constants have no data, and both runs use made-up numbers.
//!
//! A constant that names its resource gets the same numbers wherever that name appears. One that is
//! `__elided__` is known only by its type, so a pass may have changed its data without a trace.

use rustc_hash::FxHashMap;
use ulpwise_diag::{Diagnostic, Kind};
use ulpwise_ir::{Attr, Module, ValueId};

/// The constants of one program that have no data.
pub struct Elided {
    /// Each as its resource and its type. One with no name also has the ops that use it.
    descriptions: Vec<String>,
    pub has_unnamed: bool,
    /// How many constants there are, with or without data.
    constants: usize,
}

impl Elided {
    pub fn of(module: &Module) -> Self {
        let mut elided = Self { descriptions: Vec::new(), has_unnamed: false, constants: 0 };
        let mut users = FxHashMap::<ValueId, usize>::default();
        for op in module.all_ops().map(|op| &module[op]) {
            elided.constants += usize::from(op.operands.is_empty() && op.results.len() == 1);
            for &description in op.operands.iter().filter_map(|operand| users.get(operand)) {
                elided.descriptions[description] += &format!(" {}", op.name);
            }
            for (_, attr) in op.attrs.iter() {
                let Attr::Dense(dense) = attr else { continue };
                if dense.elements.is_some() {
                    continue;
                }
                let name = dense.spelling.as_deref().filter(|it| !it.contains("<__elided__>"));
                if name.is_none() {
                    elided.has_unnamed = true;
                    users.extend(op.results.iter().map(|&it| (it, elided.descriptions.len())));
                }
                // The container does not matter, since bufferization changes it.
                let (shape, elem) = (dense.ty.shape(), dense.ty.element());
                elided.descriptions.push(format!("{name:?} {shape:?} {elem}"));
            }
        }
        elided.descriptions.sort();
        if !elided.has_unnamed {
            elided.descriptions.dedup();
        }
        elided
    }

    /// Why a difference between the two programs proves nothing, if it does not: one of them may
    /// hold data that was computed from the other's, as after folding a transpose of a weight.
    pub fn doubt(&self, after: &Self) -> Option<Diagnostic> {
        let may_be_folded = self.has_unnamed && after.constants < self.constants;
        if self.descriptions == after.descriptions && !may_be_folded {
            return None;
        }
        let message = "the answers differ, but only on made-up data: constants are elided, and the \
                       two programs may not hold the same ones";
        let advice = "print the IR with its constants: leave out --mlir-elide-elementsattrs-if-larger \
                      and --mlir-elide-resource-strings-if-larger";
        Some(Diagnostic::new(Kind::Unsupported, None, message).with_note(None, advice))
    }
}
