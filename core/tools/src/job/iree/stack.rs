//! Each workgroup has a stack of its own. IREE relies on that when it hoists a `memref.alloca` out of
//! the `scf.forall` that will become the workgroups, where it would be shared and raced for.

use rustc_hash::FxHashSet;
use ulpwise_ir::{Module, OpId, ValueId};

/// Moves each such allocation back into the loop, with the ops before the loop that use it. If
/// anything after the loop uses one, all stay where they are.
pub fn privatize(module: &mut Module, function: OpId) -> Option<()> {
    let block = module.entry_block(*module[function].regions.first()?)?;
    let ops = module[block].ops.clone();
    let is_distributed =
        |&op: &OpId| &*module[op].name == "scf.forall" && module[op].attrs.get("mapping").is_some();
    let at = ops.iter().position(is_distributed)?;
    let (mut moved, mut values) = (Vec::new(), FxHashSet::<ValueId>::default());
    let uses =
        |op: OpId, values: &FxHashSet<_>| module[op].operands.iter().any(|it| values.contains(it));
    for &op in &ops[..at] {
        if &*module[op].name == "memref.alloca" || module.walk(op).any(|it| uses(it, &values)) {
            moved.push(op);
            values.extend(&module[op].results);
        }
    }
    let inside =
        FxHashSet::from_iter(moved.iter().chain([&ops[at]]).flat_map(|&op| module.walk(op)));
    let mut outside = module.walk(function).filter(|op| *op == ops[at] || !inside.contains(op));
    if outside.any(|op| uses(op, &values)) {
        return None;
    }
    drop(outside);
    let body = module.entry_block(*module[ops[at]].regions.first()?)?;
    module.detach(&moved.iter().copied().collect());
    moved.iter().for_each(|&op| module[op].parent = Some(body));
    module[body].ops.splice(..0, moved);
    Some(())
}
