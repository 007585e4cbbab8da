//! The dominator tree of a region's blocks, by Lengauer and Tarjan's algorithm with path compression.
//!
//! It takes O(edges × log blocks) on any graph. The simpler iteration of Cooper, Harvey and Kennedy
//! is quadratic on a long chain of blocks that all branch to one exit.

use rustc_hash::FxHashMap;
use ulpwise_ir::{BlockId, Module, RegionId};

/// The blocks in a preorder of the dominator tree, each with its depth in it. Blocks that cannot be
/// reached come last, with no depth.
pub fn preorder(module: &Module, region: RegionId) -> Vec<(BlockId, Option<usize>)> {
    let blocks = &module[region].blocks;
    if blocks.len() < 2 {
        return blocks.iter().map(|&block| (block, Some(0))).collect();
    }
    let search = DepthFirstSearch::from(blocks[0], |block| {
        module[block].ops.last().map_or(&[], |&op| &module[op].successors)
    });
    let dominators = search.immediate_dominators(&mut Forest::new(search.nodes.len()));
    // The stack below reverses them, so siblings are visited in reverse postorder.
    let mut children = vec![Vec::new(); search.nodes.len()];
    for &node in search.postorder.iter().filter(|&&node| node != 0) {
        children[dominators[node]].push(node);
    }
    let (mut visits, mut stack) = (Vec::new(), vec![(0, 0)]);
    while let Some((node, depth)) = stack.pop() {
        visits.push((search.nodes[node], Some(depth)));
        stack.extend(children[node].iter().map(|&child| (child, depth + 1)));
    }
    let unreached = blocks.iter().filter(|block| !search.numbers.contains_key(block));
    visits.extend(unreached.map(|&block| (block, None)));
    visits
}

/// A depth-first search. It numbers the nodes as it reaches them, from 0 for the entry, and its
/// tables are indexed by those numbers.
struct DepthFirstSearch<N> {
    nodes: Vec<N>,
    numbers: FxHashMap<N, usize>,
    /// The node from which each was first reached.
    parents: Vec<usize>,
    predecessors: Vec<Vec<usize>>,
    postorder: Vec<usize>,
}

impl<N: Copy + Eq + std::hash::Hash> DepthFirstSearch<N> {
    fn from<'a>(entry: N, successors: impl Fn(N) -> &'a [N]) -> Self
    where
        N: 'a,
    {
        let mut search = Self {
            nodes: vec![entry],
            numbers: FxHashMap::from_iter([(entry, 0)]),
            parents: vec![0],
            predecessors: vec![Vec::new()],
            postorder: Vec::new(),
        };
        let mut stack = vec![(0, successors(entry).iter())];
        while let Some((from, rest)) = stack.last_mut() {
            let from = *from;
            let Some(&next) = rest.next() else {
                search.postorder.push(from);
                stack.pop();
                continue;
            };
            let number = *search.numbers.entry(next).or_insert(search.nodes.len());
            if number == search.nodes.len() {
                search.nodes.push(next);
                search.parents.push(from);
                search.predecessors.push(Vec::new());
                stack.push((number, successors(next).iter()));
            }
            search.predecessors[number].push(from);
        }
        search
    }

    fn immediate_dominators(&self, forest: &mut Forest) -> Vec<usize> {
        let count = self.nodes.len();
        let mut dominators = vec![0; count];
        // For each node, those whose semidominator it is and that are not settled yet.
        let mut waiting = vec![Vec::new(); count];
        for node in (1..count).rev() {
            for &predecessor in &self.predecessors[node] {
                let best = forest.best_on_path(predecessor);
                forest.semidominators[node] =
                    forest.semidominators[node].min(forest.semidominators[best]);
            }
            waiting[forest.semidominators[node]].push(node);
            let parent = self.parents[node];
            forest.ancestors[node] = Some(parent);
            for waiter in std::mem::take(&mut waiting[parent]) {
                let best = forest.best_on_path(waiter);
                // If `best` has an earlier semidominator, the two share their dominator.
                dominators[waiter] =
                    if forest.semidominators[best] < parent { best } else { parent };
            }
        }
        for node in 1..count {
            if dominators[node] != forest.semidominators[node] {
                dominators[node] = dominators[dominators[node]];
            }
        }
        dominators
    }
}

/// The part of the search tree that has been processed so far. Paths in it are compressed as they
/// are queried.
struct Forest {
    /// For each node `n`, its semidominator: the lowest-numbered node that has a path to `n` whose
    /// intermediate nodes are all numbered higher than `n`.
    semidominators: Vec<usize>,
    ancestors: Vec<Option<usize>>,
    /// For each node, the node with the lowest semidominator on the path up to its ancestor,
    /// excluding that ancestor.
    best: Vec<usize>,
    /// How many links have been followed, by which tests measure the work.
    #[cfg(test)]
    links_followed: usize,
}

impl Forest {
    fn new(count: usize) -> Self {
        Self {
            semidominators: (0..count).collect(),
            ancestors: vec![None; count],
            best: (0..count).collect(),
            #[cfg(test)]
            links_followed: 0,
        }
    }

    /// The node with the lowest semidominator on the path from `node` up to the root of its tree,
    /// excluding the root.
    fn best_on_path(&mut self, node: usize) -> usize {
        let (mut path, mut at) = (Vec::new(), node);
        while let Some(ancestor) = self.ancestors[at].filter(|&up| self.ancestors[up].is_some()) {
            path.push((at, ancestor));
            at = ancestor;
        }
        #[cfg(test)]
        {
            self.links_followed += 1 + path.len();
        }
        for (at, ancestor) in path.into_iter().rev() {
            if self.semidominators[self.best[ancestor]] < self.semidominators[self.best[at]] {
                self.best[at] = self.best[ancestor];
            }
            self.ancestors[at] = self.ancestors[ancestor];
        }
        self.best[node]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The nodes that can be reached from node 0 without passing `removed`.
    fn reached(graph: &[Vec<usize>], removed: usize) -> Vec<bool> {
        let (mut seen, mut stack) = (vec![false; graph.len()], vec![0]);
        while let Some(node) = stack.pop() {
            if node != removed && !std::mem::replace(&mut seen[node], true) {
                stack.extend(&graph[node]);
            }
        }
        seen
    }

    #[test]
    fn a_node_dominates_those_that_cannot_be_reached_without_it() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let count = random.usize(2..14);
            let edges = |_| (0..random.usize(1..4)).map(|_| random.usize(..count)).collect();
            let graph: Vec<Vec<usize>> = (0..count).map(edges).collect();
            let search = DepthFirstSearch::from(0, |node| &graph[node]);
            let dominators = search.immediate_dominators(&mut Forest::new(search.nodes.len()));
            for (removed, &node) in search.nodes.iter().enumerate() {
                let reached = reached(&graph, node);
                for (start, &other) in search.nodes.iter().enumerate() {
                    let mut above =
                        std::iter::successors(Some(start), |&at| (at > 0).then(|| dominators[at]));
                    assert_eq!(above.any(|at| at == removed), !reached[other], "{graph:?}");
                }
            }
        }
    }

    #[test]
    fn a_chain_whose_blocks_share_a_successor_takes_linear_work() {
        const LENGTH: usize = 10_000;
        // Each block also branches to the exit or back to the start, before or after the next block.
        for (shared, is_first) in [(LENGTH, false), (LENGTH, true), (1, false), (1, true)] {
            let edges =
                |node| if is_first { vec![shared, node + 1] } else { vec![node + 1, shared] };
            let graph: Vec<_> = (0..LENGTH).map(edges).chain([Vec::new()]).collect();
            let mut forest = Forest::new(graph.len());
            DepthFirstSearch::from(0, |node| &graph[node]).immediate_dominators(&mut forest);
            assert!(forest.links_followed < 10 * LENGTH, "{}", forest.links_followed);
        }
    }
}
