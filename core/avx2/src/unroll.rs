//! Puts the graph in order, as instructions on single vectors.
//!
//! Each value that changes from lane to lane has [`COPIES`] vectors. Their instructions alternate, as
//! far as the registers allow, so that each has other work to hide its latency.

use smallvec::SmallVec;

use crate::builder::{Changes, Node, Op, Stream, Value};
use crate::{COPIES, VECTOR};

/// One vector of a value.
pub type Temp = usize;

#[derive(Clone, Copy)]
pub enum Action {
    /// For a load or a store, with the offset in bytes from the iteration's first element.
    Plain(Op, usize),
    /// Narrows two vectors into one, from lanes of this many bytes to lanes of half as many.
    Pack(usize),
    /// Rounds a vector of f32 to half a vector of f16.
    Halve,
    /// Puts two half vectors together.
    Join,
}

pub struct Inst {
    pub action: Action,
    pub args: SmallVec<[Temp; 3]>,
    pub result: Temp,
}

pub struct Sections {
    /// The instructions to run once, for each row, and for each block of a row.
    pub insts: [Vec<Inst>; 3],
    pub temps: usize,
}

pub fn sections(nodes: &[Node], streams: &[Stream], lane: usize) -> Sections {
    let last_uses = last_uses(nodes);
    let live = |changes: Changes| {
        let all = nodes.iter().enumerate().zip(&last_uses);
        all.filter(move |((_, node), last)| node.changes == changes && last.is_some())
            .map(|(numbered, _)| numbered)
    };
    let mut unroller = Unroller { nodes, streams, lane, temps: COPIES * nodes.len() };
    let mut insts = [Vec::new(), Vec::new(), Vec::new()];
    for changes in [Changes::Never, Changes::EachRow] {
        live(changes).for_each(|(at, _)| unroller.push(&mut insts[changes as usize], at, 0));
    }
    // Some spills cost less than waiting for each result does.
    let pressure = most_alive(nodes, &last_uses);
    let together = [4, 2].into_iter().find(|copies| copies * pressure <= 32).unwrap_or(1);
    for first in (0..COPIES).step_by(together) {
        for (at, _) in live(Changes::EachLane) {
            (first..first + together).for_each(|copy| unroller.push(&mut insts[2], at, copy));
        }
    }
    Sections { insts, temps: unroller.temps }
}

/// For each node that is needed, the last one that reads it, or itself for a store or a guard.
fn last_uses(nodes: &[Node]) -> Vec<Option<usize>> {
    let mut last_uses = vec![None; nodes.len()];
    for (at, node) in nodes.iter().enumerate().rev() {
        if matches!(node.op, Op::Store(_) | Op::StoreF16(_) | Op::Guard) {
            last_uses[at] = Some(at);
        }
        if last_uses[at].is_some() {
            node.args.iter().for_each(|arg| _ = last_uses[arg.0].get_or_insert(at));
        }
    }
    last_uses
}

/// The most computed values that the body holds at once.
fn most_alive(nodes: &[Node], last_uses: &[Option<usize>]) -> usize {
    let (mut ending, mut alive, mut most) = (vec![0; nodes.len()], 0, 0);
    for (at, (node, last)) in nodes.iter().zip(last_uses).enumerate() {
        alive -= ending[at];
        let is_computed = node.changes == Changes::EachLane && !node.args.is_empty();
        if let Some(last) = last.filter(|&last| is_computed && last > at) {
            ending[last] += 1;
            alive += 1;
        }
        most = most.max(alive);
    }
    most
}

struct Unroller<'a> {
    nodes: &'a [Node],
    streams: &'a [Stream],
    lane: usize,
    temps: usize,
}

impl Unroller<'_> {
    fn temp(&self, value: Value, copy: usize) -> Temp {
        let varies = self.nodes[value.0].changes == Changes::EachLane;
        COPIES * value.0 + if varies { copy } else { 0 }
    }

    /// Appends the instructions for one vector of the node `at`.
    fn push(&mut self, insts: &mut Vec<Inst>, at: usize, copy: usize) {
        let Node { op, ref args, .. } = self.nodes[at];
        let mut temps: SmallVec<[Temp; 3]> = args.iter().map(|&arg| self.temp(arg, copy)).collect();
        let offset = match op {
            Op::Load(stream) | Op::LoadF16(stream) => {
                copy * VECTOR * self.streams[stream].width / self.lane
            }
            // Narrow elements wait until they fill a vector.
            Op::Store(stream) => {
                let group = self.lane / self.streams[stream].width;
                if !(copy + 1).is_multiple_of(group) {
                    return;
                }
                let vectors = (copy + 1 - group..=copy).map(|copy| self.temp(args[0], copy));
                temps[0] = self.pack(insts, vectors.collect());
                copy / group * VECTOR
            }
            Op::StoreF16(_) if copy.is_multiple_of(2) => return,
            Op::StoreF16(_) => {
                let halves = [copy - 1, copy]
                    .map(|copy| self.define(insts, Action::Halve, &[self.temp(args[0], copy)]));
                temps[0] = self.define(insts, Action::Join, &halves);
                copy / 2 * VECTOR
            }
            _ => 0,
        };
        let result = self.temp(Value(at), copy);
        insts.push(Inst { action: Action::Plain(op, offset), args: temps, result });
    }

    /// Appends an instruction that no node stands for.
    fn define(&mut self, insts: &mut Vec<Inst>, action: Action, args: &[Temp]) -> Temp {
        insts.push(Inst { action, args: args.into(), result: self.temps });
        self.temps += 1;
        self.temps - 1
    }

    /// Narrows one, two or four vectors into one.
    fn pack(&mut self, insts: &mut Vec<Inst>, mut vectors: Vec<Temp>) -> Temp {
        let mut lane = self.lane;
        while vectors.len() > 1 {
            let pack = |pair: &[Temp]| self.define(insts, Action::Pack(lane), pair);
            vectors = vectors.chunks(2).map(pack).collect();
            lane /= 2;
        }
        vectors[0]
    }
}
