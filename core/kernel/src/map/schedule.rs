//! Puts the nodes of vector code in an order that makes few, long chains.

use std::cmp::Reverse;

use super::code::{Id, Node};

/// The nodes that `roots` need, each after its arguments: first those that do not vary, and then
/// the others. Links that follow one another in this order can be one chain.
///
/// Each node runs as late as it can. Within a chain the order is depth first, so that most values
/// are used while they are in the accumulator.
pub fn order(nodes: &[Node], roots: &[Id], varies: &[bool]) -> Vec<Id> {
    let mut heights: Vec<u32> = Vec::with_capacity(nodes.len());
    for node in nodes {
        heights.push(node.args().iter().map(|&arg| heights[arg] + 1).max().unwrap_or(0));
    }
    let (mut order, mut is_seen) = (Vec::with_capacity(nodes.len()), vec![false; nodes.len()]);
    let mut stack = Vec::from_iter(roots.iter().rev().copied());
    while let Some(&id) = stack.last() {
        let waiting = nodes[id].args().iter().filter(|&&arg| !is_seen[arg]);
        match waiting.max_by_key(|&&arg| heights[arg]) {
            Some(&arg) => stack.push(arg),
            None => {
                if !std::mem::replace(&mut is_seen[id], true) {
                    order.push(id);
                }
                stack.pop();
            }
        }
    }
    // Counted from the end, the phases go round the two kinds of link and the other nodes.
    let mut phases = vec![0u32; nodes.len()];
    for &id in order.iter().rev() {
        let kind = nodes[id].chain_lane().map_or(2, |lane| u32::from(lane == 2));
        phases[id] += (kind + 3 - phases[id] % 3) % 3;
        for &arg in nodes[id].args() {
            phases[arg] = phases[arg].max(phases[id]);
        }
    }
    let is_root = |id: Id| nodes[id].args().is_empty();
    order.sort_by_key(|&id| (varies[id], !is_root(id), Reverse(phases[id])));
    order
}
