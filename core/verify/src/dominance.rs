//! The dominator tree of a region's blocks, by Cooper, Harvey and Kennedy's iteration.

use rustc_hash::FxHashMap;
use ulpwise_ir::{BlockId, Module, RegionId};

/// The blocks in a preorder of the dominator tree, each with its depth in it. Blocks that cannot be
/// reached come last, with no depth.
pub fn preorder(module: &Module, region: RegionId) -> Vec<(BlockId, Option<usize>)> {
    let blocks = &module[region].blocks;
    if blocks.len() < 2 {
        return blocks.iter().map(|&block| (block, Some(0))).collect();
    }
    let order = reverse_postorder(module, blocks[0]);
    let number: FxHashMap<BlockId, usize> = order.iter().copied().zip(0..).collect();
    let mut predecessors = vec![Vec::new(); order.len()];
    for (from, &block) in order.iter().enumerate() {
        successors(module, block).iter().for_each(|to| predecessors[number[to]].push(from));
    }
    // Each block's first predecessor comes before it, so this starts as a spanning tree.
    let mut parent: Vec<usize> =
        (0..order.len()).map(|at| if at == 0 { 0 } else { predecessors[at][0] }).collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for block in 1..order.len() {
            let meet = predecessors[block].iter().rev().fold(parent[block], |mut a, &(mut b)| {
                while a != b {
                    (a, b) = (parent[a.max(b)], a.min(b));
                }
                a
            });
            changed |= std::mem::replace(&mut parent[block], meet) != meet;
        }
    }
    let mut children = vec![Vec::new(); order.len()];
    (1..order.len()).rev().for_each(|block| children[parent[block]].push(block));
    let (mut visits, mut stack) = (Vec::new(), vec![(0, 0)]);
    while let Some((block, depth)) = stack.pop() {
        visits.push((order[block], Some(depth)));
        stack.extend(children[block].iter().map(|&child| (child, depth + 1)));
    }
    visits.extend(
        blocks.iter().filter(|block| !number.contains_key(block)).map(|&block| (block, None)),
    );
    visits
}

fn successors(module: &Module, block: BlockId) -> &[BlockId] {
    module[block].ops.last().map_or(&[], |&op| &module[op].successors)
}

fn reverse_postorder(module: &Module, entry: BlockId) -> Vec<BlockId> {
    let mut seen = rustc_hash::FxHashSet::from_iter([entry]);
    let (mut order, mut stack) = (Vec::new(), vec![(entry, successors(module, entry).iter())]);
    while let Some((block, rest)) = stack.last_mut() {
        match rest.find(|&&next| seen.insert(next)) {
            Some(&next) => stack.push((next, successors(module, next).iter())),
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}
