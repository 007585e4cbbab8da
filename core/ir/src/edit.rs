//! Changes to a module that span several ops.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Block, Module, Op, OpId, ValueId};

impl Module {
    /// Replaces the operands of every op inside `scope`. Chains are followed, so with `a -> b` and
    /// `b -> c` in `replaced`, a use of `a` becomes one of `c`.
    pub fn replace_uses(&mut self, scope: OpId, replaced: &FxHashMap<ValueId, ValueId>) {
        if replaced.is_empty() {
            return;
        }
        // Each chain of replacements is followed once, however many uses lead into it.
        let mut ends = FxHashMap::default();
        let mut chain = Vec::new();
        for op in self.walk(scope).collect::<Vec<_>>() {
            for operand in &mut self[op].operands {
                while let Some(&next) = ends.get(operand).or_else(|| replaced.get(operand)) {
                    chain.push(std::mem::replace(operand, next));
                }
                ends.extend(chain.drain(..).map(|value| (value, *operand)));
            }
        }
    }

    /// Takes the ops out of their blocks, going through each block once.
    pub fn detach(&mut self, ops: &FxHashSet<OpId>) {
        let blocks: FxHashSet<_> = ops.iter().filter_map(|&op| self[op].parent).collect();
        for block in blocks {
            self[block].ops.retain(|op| !ops.contains(op));
        }
    }

    /// Copies `op` and its regions, without adding the copy to a block. `copies` maps original
    /// values to their copies: operands are looked up in it, and the new values are added to it.
    pub fn copy_op(&mut self, op: OpId, copies: &mut FxHashMap<ValueId, ValueId>) -> OpId {
        self.copy_from(None, op, copies)
    }

    /// A copy of another module's `op`, which uses no value from outside itself.
    pub fn import_op(&mut self, source: &Self, op: OpId) -> OpId {
        self.copy_from(Some(source), op, &mut FxHashMap::default())
    }

    fn copy_from(
        &mut self,
        source: Option<&Self>,
        op: OpId,
        copies: &mut FxHashMap<ValueId, ValueId>,
    ) -> OpId {
        let copy = self.copy_tree(source, op, copies);
        // Only now are all the copies known, since a block may use what a later one defines.
        for op in self.walk(copy).collect::<Vec<_>>() {
            for operand in &mut self[op].operands {
                *operand = copies.get(operand).copied().unwrap_or(*operand);
            }
        }
        copy
    }

    fn copy_tree(
        &mut self,
        source: Option<&Self>,
        id: OpId,
        copies: &mut FxHashMap<ValueId, ValueId>,
    ) -> OpId {
        let mut op = Op { parent: None, ..source.unwrap_or(self)[id].clone() };
        for region in &mut op.regions {
            let blocks = source.unwrap_or(self)[*region].blocks.clone();
            *region = self.add_region();
            let block_copies: FxHashMap<_, _> =
                blocks.iter().map(|&block| (block, self.add_block(*region))).collect();
            for block in blocks {
                let Block { args, ops, .. } = source.unwrap_or(self)[block].clone();
                for arg in args {
                    let from = source.unwrap_or(self);
                    let (ty, span) = (from.ty(arg).clone(), from.value_span(arg));
                    copies.insert(arg, self.add_block_arg(block_copies[&block], ty, span));
                }
                for child in ops {
                    let child = self.copy_tree(source, child, copies);
                    self[child]
                        .successors
                        .iter_mut()
                        .for_each(|successor| *successor = block_copies[successor]);
                    self.append_op(block_copies[&block], child);
                }
            }
        }
        let results = op.results.clone();
        let types: Vec<_> =
            results.iter().map(|&result| source.unwrap_or(self).ty(result).clone()).collect();
        let copy = self.add_op(op, types);
        copies.extend(results.into_iter().zip(self[copy].results.iter().copied()));
        copy
    }
}

impl Op {
    /// Replaces the op's operands, following chains as [`Module::replace_uses`] does.
    pub fn replace_operands(&mut self, replaced: &FxHashMap<ValueId, ValueId>) {
        for operand in &mut self.operands {
            while let Some(&new) = replaced.get(operand) {
                *operand = new;
            }
        }
    }
}
