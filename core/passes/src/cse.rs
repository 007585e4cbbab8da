//! Replaces a pure op by an equal one that dominates it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use ulpwise_dialects::registry;
use ulpwise_ir::{Attrs, Module, OpId, OpKind, RegionId, Type, ValueId};
use ulpwise_op::Effects;
use ulpwise_verify::dominator_preorder;

use super::{Log, dead_code};

/// Two pure ops without regions are interchangeable if their keys are equal. A key is the enclosing
/// isolated op, and then the op's kind, operands, attributes and result types.
type Key = (OpId, OpKind, SmallVec<[ValueId; 4]>, Attrs, Vec<Type>);

pub fn cse(module: &mut Module, log: &mut Log) {
    let Some(root) = module.root else { return };
    let mut driver = Cse {
        module,
        known: FxHashMap::default(),
        log,
        history: Vec::new(),
        replaced: FxHashMap::default(),
    };
    driver.regions(root, root);
    dead_code::remove(module, log);
}

struct Cse<'a> {
    module: &'a mut Module,
    known: FxHashMap<Key, OpId>,
    /// The keys in `known`, oldest first, so that those of a finished block can be forgotten.
    history: Vec<Key>,
    log: &'a mut Log,
    replaced: FxHashMap<ValueId, ValueId>,
}

impl Cse<'_> {
    fn regions(&mut self, op: OpId, scope: OpId) {
        let def = registry().def_of(&self.module[op]);
        let scope = if def.is_none_or(|def| def.syntax.isolated || def.traits.keeps_constants) {
            op
        } else {
            scope
        };
        for region in self.module[op].regions.clone() {
            self.region(region, scope);
        }
    }

    fn region(&mut self, region: RegionId, scope: OpId) {
        let mut marks = vec![self.history.len()];
        for (block, depth) in dominator_preorder(self.module, region) {
            marks.truncate(depth.unwrap_or(0) + 1);
            self.forget(marks[marks.len() - 1]);
            for op in self.module[block].ops.clone() {
                self.op(op, scope);
            }
            marks.push(self.history.len());
        }
        self.forget(marks[0]);
    }

    fn forget(&mut self, mark: usize) {
        for key in self.history.drain(mark..) {
            self.known.remove(&key);
        }
    }

    fn op(&mut self, id: OpId, scope: OpId) {
        self.module[id].replace_operands(&self.replaced);
        self.regions(id, scope);
        let (module, op) = (&*self.module, &self.module[id]);
        let is_pure = |&kind: &OpKind| registry().def(kind).effects(module, op) == Effects::None;
        if !op.regions.is_empty() || op.results.is_empty() {
            return;
        }
        let Some(kind) = op.kind.filter(is_pure) else { return };
        let types = module.types(&op.results);
        let key = (scope, kind, op.operands.clone(), op.attrs.clone(), types);
        match self.known.get(&key) {
            Some(&duplicate) => {
                self.log.record("common-subexpression", op);
                self.replaced.extend(
                    op.results.iter().copied().zip(module[duplicate].results.iter().copied()),
                );
            }
            None => {
                self.known.insert(key.clone(), id);
                self.history.push(key);
            }
        }
    }
}
