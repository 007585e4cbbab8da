//! Changes to a module that span several ops.

use rustc_hash::FxHashMap;

use super::{Module, Op, OpId, ValueId};

impl Module {
    /// Makes every op inside `scope` use each value's replacement, or that one's, and so on.
    pub fn replace_uses(&mut self, scope: OpId, replaced: &FxHashMap<ValueId, ValueId>) {
        if replaced.is_empty() {
            return;
        }
        for op in self.walk(scope).collect::<Vec<_>>() {
            self[op].replace_operands(replaced);
        }
    }

    /// A copy of `op` and its regions that is in no block yet. It uses the copies that `copies`
    /// lists, and adds those that it makes.
    pub fn copy_op(&mut self, op: OpId, copies: &mut FxHashMap<ValueId, ValueId>) -> OpId {
        let copy = self.copy_tree(op, copies);
        // Only now are all the copies known, since a block may use what a later one defines.
        for op in self.walk(copy).collect::<Vec<_>>() {
            for operand in &mut self[op].operands {
                *operand = copies.get(operand).copied().unwrap_or(*operand);
            }
        }
        copy
    }

    fn copy_tree(&mut self, id: OpId, copies: &mut FxHashMap<ValueId, ValueId>) -> OpId {
        let mut op = Op { parent: None, ..self[id].clone() };
        for region in &mut op.regions {
            let blocks = self[*region].blocks.clone();
            *region = self.add_region();
            let twins: FxHashMap<_, _> =
                blocks.iter().map(|&block| (block, self.add_block(*region))).collect();
            for block in blocks {
                for arg in self[block].args.clone() {
                    copies.insert(
                        arg,
                        self.add_block_arg(
                            twins[&block],
                            self.ty(arg).clone(),
                            self.value_span(arg),
                        ),
                    );
                }
                for child in self[block].ops.clone() {
                    let child = self.copy_tree(child, copies);
                    self[child]
                        .successors
                        .iter_mut()
                        .for_each(|successor| *successor = twins[successor]);
                    self.append_op(twins[&block], child);
                }
            }
        }
        let types: Vec<_> = op.results.iter().map(|&result| self.ty(result).clone()).collect();
        let copy = self.add_op(op, types);
        copies.extend(self[id].results.iter().copied().zip(self[copy].results.iter().copied()));
        copy
    }
}

impl Op {
    /// Makes the op use each value's replacement, or that one's, and so on.
    pub fn replace_operands(&mut self, replaced: &FxHashMap<ValueId, ValueId>) {
        for operand in &mut self.operands {
            while let Some(&new) = replaced.get(operand) {
                *operand = new;
            }
        }
    }
}
