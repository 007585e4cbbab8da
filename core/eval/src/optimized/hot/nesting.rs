//! Finds the loops among jumps, because wasm has only structured control flow.
//!
//! A loop is a strongly connected component. Without the edges to its header it falls into smaller
//! components, which in topological order are its body: single instructions and inner loops.

use rustc_hash::FxHashSet;

use super::Obstacle;
use super::flow::Flow;
use crate::optimized::code::Pc;

const MAX_DEPTH: usize = 16;

pub enum Item {
    Instr(Pc),
    Loop(Nesting),
}

pub struct Nesting {
    pub header: Pc,
    /// The positions, in the list of all headers, of its own and then of those inside it.
    pub numbers: std::ops::Range<usize>,
    /// The header comes first. Apart from jumps to that, control passes only to later items.
    pub body: Vec<Item>,
}

impl Item {
    pub fn first(&self) -> Pc {
        match self {
            Self::Instr(pc) => *pc,
            Self::Loop(nesting) => nesting.header,
        }
    }
}

impl Nesting {
    /// The structure of the loop `pcs`. Its headers are added to `headers`, the outermost first.
    pub fn new(
        flow: &Flow,
        pcs: &[Pc],
        headers: &mut Vec<Pc>,
        depth: usize,
    ) -> Result<Self, Obstacle> {
        let inside = FxHashSet::from_iter(pcs.iter().copied());
        let is_entered =
            |pc: Pc| flow.predecessors[pc as usize].iter().any(|it| !inside.contains(it));
        let header = pcs.iter().copied().min_by_key(|&pc| (!is_entered(pc), pc)).unwrap_or(0);
        if depth == MAX_DEPTH {
            return Err(Obstacle(headers[0]));
        }
        let (first, mut body) = (headers.len(), Vec::new());
        headers.push(header);
        for part in components(flow, pcs, Some(header)) {
            body.push(match part[0] != header && is_cycle(flow, &part) {
                true => Item::Loop(Self::new(flow, &part, headers, depth + 1)?),
                false => Item::Instr(part[0]),
            });
        }
        Ok(Self { header, numbers: first..headers.len(), body })
    }
}

/// The largest sets of instructions among `pcs` that can all reach one another.
pub fn loops(flow: &Flow, pcs: &[Pc]) -> Vec<Vec<Pc>> {
    components(flow, pcs, None).into_iter().filter(|pcs| is_cycle(flow, pcs)).collect()
}

fn is_cycle(flow: &Flow, component: &[Pc]) -> bool {
    component.len() > 1 || flow.successors[component[0] as usize].contains(&component[0])
}

/// The strongly connected components of `pcs` in topological order, by Kosaraju's algorithm. Edges
/// to `header` are left out.
fn components(flow: &Flow, pcs: &[Pc], header: Option<Pc>) -> Vec<Vec<Pc>> {
    let mut unvisited = FxHashSet::from_iter(pcs.iter().copied());
    let mut postorder = Vec::with_capacity(pcs.len());
    for root in header.into_iter().chain(pcs.iter().copied()) {
        let mut path = Vec::from_iter(unvisited.take(&root).map(|root| (root, 0)));
        while let Some((pc, edge)) = path.pop() {
            let Some(&next) = flow.successors[pc as usize].get(edge) else {
                postorder.push(pc);
                continue;
            };
            path.push((pc, edge + 1));
            path.extend(unvisited.take(&next).map(|next| (next, 0)));
        }
    }
    unvisited.extend(pcs);
    let mut components = Vec::new();
    for root in postorder.into_iter().rev() {
        let (mut component, mut done) = (Vec::from_iter(unvisited.take(&root)), 0);
        while let Some(&pc) = component.get(done).filter(|&&pc| Some(pc) != header) {
            let sources = flow.predecessors[pc as usize].iter();
            component.extend(sources.filter_map(|source| unvisited.take(source)));
            done += 1;
        }
        if !component.is_empty() {
            components.push(component);
        }
    }
    components
}
