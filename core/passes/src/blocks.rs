//! Simplifies the branches between the blocks of one region.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_dialects::registry;
use ulpwise_ir::{BlockId, Module, Op, OpId, RegionId, ValueId};
use ulpwise_op::{Action, Control, Env, Purpose, Symbols};
use ulpwise_verify::dominator_preorder;

/// The unconditional branch.
pub const JUMP: &str = "cf.br";

/// Simplifies a region's control flow graph: skips blocks that contain only a branch, removes
/// unreachable blocks, and merges a block into its only predecessor if that jumps to it
/// unconditionally. Returns whether anything changed.
pub fn tidy(
    module: &mut Module,
    region: RegionId,
    replaced: &mut FxHashMap<ValueId, ValueId>,
) -> bool {
    let (count, bypassed) = (module[region].blocks.len(), bypass(module, region));
    let reached =
        dominator_preorder(module, region).into_iter().filter(|(_, depth)| depth.is_some());
    let order: Vec<BlockId> = reached.map(|(block, _)| block).collect();
    // Count each block's predecessors. The entry block has an extra one, outside the region.
    let mut ways_in = FxHashMap::from_iter([(order[0], 1)]);
    for last in order.iter().filter_map(|&block| module[block].ops.last()) {
        module[*last].successors.iter().for_each(|&next| *ways_in.entry(next).or_default() += 1);
    }
    for &block in &order {
        while let Some(jump) = jump(module, block).filter(|jump| ways_in[&jump.successors[0]] == 1)
        {
            let next = jump.successors[0];
            // Resolve the operands first, so that a value passed through many blocks is still
            // replaced in one lookup.
            let mut jump = jump.clone();
            jump.replace_operands(replaced);
            replaced.extend(module[next].args.iter().copied().zip(jump.operands));
            ways_in.remove(&next);
            let ops = std::mem::take(&mut module[next].ops);
            module[block].ops.pop();
            ops.into_iter().for_each(|op| module.append_op(block, op));
        }
    }
    module[region].blocks.retain(|block| ways_in.contains_key(block));
    bypassed || module[region].blocks.len() < count
}

/// Makes each branch always go to the successor of the given number, whatever its condition, and
/// tidies the regions. This changes what the program does, as a reducer may.
pub fn force_branches(module: &mut Module, choices: &[(OpId, usize)]) {
    let symbols = Symbols::new(module);
    let env = Env { module, registry: registry(), symbols: &symbols, purpose: Purpose::Check };
    let to_jump = |&(branch, successor): &(OpId, usize)| {
        let Action::Control(Control::Branch(_, args)) = env.view(branch)?.semantics().ok()?.action
        else {
            return None;
        };
        let mut jump = registry().new_op(JUMP, module[branch].span);
        jump.operands.extend_from_slice(args.get(successor)?);
        jump.successors.push(module[branch].successors[successor]);
        Some((module[branch].parent?, jump))
    };
    let jumps: Vec<(BlockId, Op)> = choices.iter().filter_map(to_jump).collect();
    let mut regions = FxHashSet::default();
    for (block, jump) in jumps {
        let jump = module.add_op(jump, []);
        module[block].ops.pop();
        module.append_op(block, jump);
        regions.insert(module[block].parent);
    }
    let mut replaced = FxHashMap::default();
    for region in regions {
        tidy(module, region, &mut replaced);
    }
    if let Some(root) = module.root {
        module.replace_uses(root, &replaced);
    }
}

fn jump(module: &Module, block: BlockId) -> Option<&Op> {
    Some(&module[*module[block].ops.last()?]).filter(|last| *last.name == *JUMP)
}

fn bypass(module: &mut Module, region: RegionId) -> bool {
    let mut changed = false;
    for block in module[region].blocks.clone() {
        let Some(&last) = module[block].ops.last() else { continue };
        for number in 0..module[last].successors.len() {
            let next = module[last].successors[number];
            let is_bare = module[next].args.is_empty() && module[next].ops.len() == 1;
            let onward = jump(module, next).filter(|jump| is_bare && jump.operands.is_empty());
            if let Some(target) =
                onward.map(|jump| jump.successors[0]).filter(|&target| target != next)
            {
                module[last].successors[number] = target;
                changed = true;
            }
        }
    }
    changed
}
