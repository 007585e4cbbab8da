//! Removes the ops that have no effect and whose results are not used.

use crate::dialect::registry;
use crate::ir::{Module, OpId};
use crate::op::Effects;

pub fn remove(module: &mut Module) {
    let Some(root) = module.root else { return };
    let mut uses = vec![0u32; module.value_count()];
    for op in module.all_ops() {
        module[op].operands.iter().for_each(|value| uses[value.index()] += 1);
    }
    while sweep(module, root, &mut uses).again {}
}

#[derive(Default)]
struct Swept {
    /// An op that is left has an effect.
    writes: bool,
    /// An op went from a region of several blocks, where a use may come before its definition.
    again: bool,
}

/// Sweeps the inside of `parent` from the bottom up, so that a chain of dead ops goes at once.
fn sweep(module: &mut Module, parent: OpId, uses: &mut [u32]) -> Swept {
    let mut swept = Swept::default();
    for region in module[parent].regions.clone() {
        let blocks = module[region].blocks.clone();
        for &block in blocks.iter().rev() {
            let mut kept = Vec::with_capacity(module[block].ops.len());
            for id in std::mem::take(&mut module[block].ops).into_iter().rev() {
                let inside = sweep(module, id, uses);
                let (op, def) = (&module[id], module[id].kind.map(|kind| registry().def(kind)));
                let writes = inside.writes
                    || def.is_none_or(|def| def.effects(module, op) == Effects::Write);
                let is_needed = writes
                    || def.is_some_and(|def| def.traits.terminator)
                    || op.results.iter().any(|value| uses[value.index()] > 0);
                swept.writes |= writes;
                swept.again |= inside.again || !is_needed && blocks.len() > 1;
                if is_needed {
                    kept.push(id);
                } else {
                    let operands = module.walk(id).flat_map(|op| &module[op].operands);
                    operands.for_each(|value| uses[value.index()] -= 1);
                }
            }
            kept.reverse();
            module[block].ops = kept;
        }
    }
    swept
}
