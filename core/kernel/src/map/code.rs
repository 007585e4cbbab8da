//! Vector code: a list of loops over a tile of elements, and the registers that they share.

use std::borrow::Cow;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use smallvec::SmallVec;
use ulpwise_tensor::{Layout, Tensor};

use super::chain::Chain;
use super::link::Link;
use super::schedule;
use super::walk::Data;
use crate::Isa;
use crate::movement::copy_run;
use crate::simd::{dispatch_wide, lanes, map1, map2, map3};

/// One vector loop, which computes a tile of results from up to three tiles of operands.
///
/// A boxed closure is compiled three times, as `Fn`, `FnMut` and `FnOnce`. Keep a long loop in a
/// function that is not inlined, so that it is not copied into each.
pub type Kernel = Box<dyn Fn(&mut [u8], [&[u8]; 3]) + Sync>;

/// Makes a loop that applies `f` to each lane. The types of `f` determine the widths of the lanes.
pub fn unary<A: Pod, O: Pod>(isa: Isa, f: impl Fn(A) -> O + Copy + Sync + 'static) -> Kernel {
    #[inline(never)]
    fn run<A: Pod, O: Pod>(isa: Isa, out: &mut [u8], a: &[u8], f: impl Fn(A) -> O) {
        dispatch_wide!(isa, _ => map1(out, a, f));
    }
    Box::new(move |out, [a, ..]| run(isa, out, a, f))
}

pub fn ternary<A: Pod, B: Pod, C: Pod, O: Pod>(
    isa: Isa,
    f: impl Fn(A, B, C) -> O + Copy + Sync + 'static,
) -> Kernel {
    #[inline(never)]
    fn run<A: Pod, B: Pod, C: Pod, O: Pod>(
        isa: Isa,
        out: &mut [u8],
        args: [&[u8]; 3],
        f: impl Fn(A, B, C) -> O,
    ) {
        dispatch_wide!(isa, _ => map3(out, args, f));
    }
    Box::new(move |out, args| run(isa, out, args, f))
}

pub fn binary<A: Pod, B: Pod, O: Pod>(
    isa: Isa,
    f: impl Fn(A, B) -> O + Copy + Sync + 'static,
) -> Kernel {
    #[inline(never)]
    fn run<A: Pod, B: Pod, O: Pod>(
        isa: Isa,
        out: &mut [u8],
        a: &[u8],
        b: &[u8],
        f: impl Fn(A, B) -> O,
    ) {
        dispatch_wide!(isa, _ => map2(out, a, b, f));
    }
    Box::new(move |out, [a, b, _]| run(isa, out, a, b, f))
}

/// A loop of [`in_blocks`] takes four vectors at a time, which have at most this many bytes.
const BLOCK: usize = 256;

/// Makes a loop from `run`, which accepts only whole blocks, by padding the last one. The results
/// must be as wide as the operands.
pub fn in_blocks(isa: Isa, run: impl Fn(Isa, &mut [u8], &[u8]) + Sync + 'static) -> Kernel {
    type BlockLoop<'a> = &'a dyn Fn(Isa, &mut [u8], &[u8]);
    #[inline(never)]
    fn ragged(isa: Isa, run: BlockLoop, block: usize, out: &mut [u8], a: &[u8]) {
        let (blocks, rest) = out.split_at_mut(out.len() & !(block - 1));
        if !blocks.is_empty() {
            run(isa, blocks, a);
        }
        let mut spare = [[0u64; BLOCK / 8]; 2];
        let [last, last_a] = spare.each_mut().map(|words| &mut cast_slice_mut(words)[..block]);
        copy_run(&a[blocks.len()..], &mut last_a[..rest.len()]);
        run(isa, last, last_a);
        copy_run(&last[..rest.len()], rest);
    }
    let block = 4 * dispatch_wide!(isa, simd => lanes::<_, u8>(simd));
    Box::new(move |out, [a, ..]| match out.len() & (block - 1) {
        0 => run(isa, out, a),
        _ => ragged(isa, &run, block, out, a),
    })
}

/// A source of data for the code: one of the program's inputs, or the index along an axis.
#[derive(Clone, Copy, PartialEq)]
pub enum Feed {
    Input(usize),
    Index(usize),
}

impl Feed {
    /// The feed as a view within `shape`. The program's input `first` is `inputs[0]`.
    pub fn view<'a>(
        self,
        inputs: &'a [Tensor],
        first: usize,
        shape: &[u64],
    ) -> (Data<'a>, Cow<'a, Layout>) {
        match self {
            Self::Input(number) => {
                let input = &inputs[number - first];
                (Data::of(input), Cow::Borrowed(input.layout()))
            }
            Self::Index(axis) => {
                let mut layout = Layout::splat(shape);
                layout.strides[axis] = 1;
                (Data::Positions, Cow::Owned(layout))
            }
        }
    }
}

/// A value in the graph from which code is made, by its position there.
pub type Id = usize;

pub enum NodeSource {
    Feed(Feed),
    Constant(u128),
    Kernel(Kernel, SmallVec<[Id; 3]>),
    Link(Link, SmallVec<[Id; 3]>),
}

pub struct Node {
    pub source: NodeSource,
    /// The bytes in a lane.
    pub width: usize,
}

impl Node {
    pub fn args(&self) -> &[Id] {
        match &self.source {
            NodeSource::Kernel(_, args) | NodeSource::Link(_, args) => args,
            NodeSource::Feed(_) | NodeSource::Constant(_) => &[],
        }
    }

    /// For a link, the bytes in a lane of its chain.
    pub fn chain_lane(&self) -> Option<usize> {
        match self.source {
            NodeSource::Link(link, _) => Some(link.lane()),
            _ => None,
        }
    }

    fn is_guard(&self) -> bool {
        matches!(self.source, NodeSource::Link(Link::Guard, _))
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Place {
    #[default]
    Nowhere,
    Feed(usize),
    Output(usize),
    Register(usize),
}

/// A place, and the bytes in each of its lanes.
pub(super) type Slot = (Place, usize);

pub(super) enum Work {
    Kernel(Kernel),
    Chain(Box<Chain>),
}

pub(super) struct Op {
    pub work: Work,
    pub results: SmallVec<[Slot; 1]>,
    pub args: SmallVec<[Slot; 3]>,
}

impl Op {
    pub fn reads(&self, feed: usize) -> bool {
        self.args.iter().any(|&(place, _)| place == Place::Feed(feed))
    }
}

#[derive(Default)]
pub struct Code {
    pub isa: Isa,
    /// How many elements it will run on.
    pub(super) count: u64,
    pub feeds: SmallVec<[Feed; 4]>,
    /// Fills the registers that are the same for every tile.
    pub(super) prologue: Vec<Op>,
    pub(super) body: Vec<Op>,
    pub(super) registers: usize,
    pub(super) widest: usize,
    /// The bytes in one lane of all the registers that the body goes through.
    pub(super) busy_bytes: usize,
    /// The most scratch memory that a chain needs.
    pub(super) chain_bytes: usize,
    /// Whether all that the code does is copy its one feed to its one output.
    pub is_copy: bool,
}

/// How many bytes of registers should fit in the first-level cache beside the streams of data.
const REGISTER_BYTES: usize = 16 << 10;

impl Code {
    /// Drops the nodes that no output or guard needs, joins links into chains, and allocates
    /// registers. Nodes that are the same for every tile go into the prologue.
    pub fn new(isa: Isa, count: u64, mut nodes: Vec<Node>, outputs: &[Id]) -> Self {
        let mut code = Self { isa, count, ..Self::default() };
        let mut varies = Vec::with_capacity(nodes.len() + outputs.len());
        for node in &nodes {
            let is_root = matches!(node.source, NodeSource::Feed(_)) || node.is_guard();
            varies.push(is_root || node.args().iter().any(|&arg| varies[arg]));
        }
        let mut places = vec![Slot::default(); nodes.len()];
        for (number, &id) in outputs.iter().enumerate() {
            let width = nodes[id].width;
            if varies[id] && !nodes[id].args().is_empty() && places[id].0 == Place::Nowhere {
                places[id] = (Place::Output(number), width);
            } else {
                let copy: Kernel = Box::new(|out, [source, ..]| out.copy_from_slice(source));
                nodes.push(Node { source: NodeSource::Kernel(copy, [id][..].into()), width });
                places.push((Place::Output(number), width));
                varies.push(true);
            }
        }
        let is_root = |&id: &Id| nodes[id].is_guard() || places[id].0 != Place::Nowhere;
        let roots: SmallVec<[Id; 4]> = (0..nodes.len()).filter(is_root).collect();
        let order = schedule::order(&nodes, &roots, &varies);
        let joins = |&a: &Id, &b: &Id| {
            let lane = nodes[a].chain_lane();
            lane.is_some() && lane == nodes[b].chain_lane() && varies[a] == varies[b]
        };
        // Each group becomes one op.
        let groups = Vec::from_iter(order.chunk_by(joins));
        let mut last_use = vec![0; nodes.len()];
        for (number, group) in groups.iter().enumerate() {
            group.iter().flat_map(|&id| nodes[id].args()).for_each(|&arg| last_use[arg] = number);
        }
        let only_output_is_feed =
            matches!(outputs, &[id] if matches!(nodes[id].source, NodeSource::Feed(_)));

        let mut free = Vec::new();
        for (number, group) in groups.into_iter().enumerate() {
            let id = group[0];
            let (work, results, args): (_, SmallVec<[Id; 2]>, SmallVec<[Id; 8]>) =
                match &mut nodes[id].source {
                    &mut NodeSource::Feed(feed) => {
                        places[id] = (Place::Feed(code.feeds.len()), nodes[id].width);
                        code.feeds.push(feed);
                        continue;
                    }
                    &mut NodeSource::Constant(bits) => {
                        (Work::Kernel(fill(bits, nodes[id].width)), group.into(), SmallVec::new())
                    }
                    NodeSource::Kernel(kernel, args) => {
                        let kernel = std::mem::replace(kernel, Box::new(|_, _| {}));
                        (Work::Kernel(kernel), group.into(), args[..].into())
                    }
                    NodeSource::Link(..) => {
                        let escapes =
                            |id: Id| last_use[id] > number || places[id].0 != Place::Nowhere;
                        let chain = Chain::new(&nodes, group, &varies, escapes);
                        code.chain_bytes = code.chain_bytes.max(chain.scratch_bytes());
                        let (results, sources) = (chain.results.clone(), chain.sources.clone());
                        (Work::Chain(Box::new(chain)), results, sources)
                    }
                };
            for &result in &results {
                if places[result].0 == Place::Nowhere {
                    let (width, reused) =
                        (nodes[result].width, if varies[id] { free.pop() } else { None });
                    places[result] = (Place::Register(reused.unwrap_or(code.registers)), width);
                    code.registers += usize::from(reused.is_none());
                    code.widest = code.widest.max(width);
                    code.busy_bytes +=
                        if varies[id] && reused.is_none() { width.max(4) } else { 0 };
                }
            }
            for (at, &arg) in args.iter().enumerate() {
                let Place::Register(register) = places[arg].0 else { continue };
                if varies[arg] && last_use[arg] == number && !args[..at].contains(&arg) {
                    free.push(register);
                }
                // A chain reads only the first block of a value that does not vary.
                if varies[id] && !varies[arg] && matches!(work, Work::Kernel(_)) {
                    code.busy_bytes += nodes[arg].width;
                }
            }
            let results = results.iter().map(|&id| places[id]).collect();
            let op = Op { work, results, args: args.iter().map(|&id| places[id]).collect() };
            if varies[id] { &mut code.body } else { &mut code.prologue }.push(op);
        }
        code.is_copy = only_output_is_feed && code.body.len() == 1;
        code
    }

    pub fn has_guards(&self) -> bool {
        self.body.iter().any(|op| matches!(&op.work, Work::Chain(chain) if chain.has_guards()))
    }

    /// Whether only chains read a feed.
    pub fn only_chains_read(&self, feed: usize) -> bool {
        self.body.iter().all(|op| matches!(op.work, Work::Chain(_)) || !op.reads(feed))
    }

    /// The number of lanes in a tile at which this code runs best.
    pub fn tile(&self) -> usize {
        let lanes = REGISTER_BYTES / self.busy_bytes.max(1);
        // Each register is set up for a whole tile, which a small job would not repay.
        (lanes / 256 * 256).clamp(512, if self.count < 1 << 16 { 1024 } else { 4096 })
    }
}

fn fill(bits: u128, width: usize) -> Kernel {
    Box::new(move |out, _| repeat(&bits.to_le_bytes()[..width], out))
}

/// Fills `out` with copies of `element`.
pub fn repeat(element: &[u8], out: &mut [u8]) {
    let mut done = element.len();
    out[..done].copy_from_slice(element);
    while done < out.len() {
        let len = done.min(out.len() - done);
        out.copy_within(..len, done);
        done += len;
    }
}

/// Scratch bytes that start on a cache line.
pub struct Scratch {
    words: Vec<u64>,
    start: usize,
}

impl Scratch {
    pub(super) const LINE: usize = 64;

    pub fn new(bytes: usize) -> Self {
        let words = vec![0; (bytes + Self::LINE).div_ceil(8)];
        Self { start: words.as_ptr().addr().wrapping_neg() % Self::LINE, words }
    }

    pub fn bytes(&self) -> &[u8] {
        &cast_slice(&self.words)[self.start..]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut cast_slice_mut(&mut self.words)[self.start..]
    }
}

pub fn any_set(isa: Isa, bytes: &[u8]) -> bool {
    dispatch_wide!(isa, _ => {
        let mut set = 0;
        for byte in bytes {
            set |= byte;
        }
        set != 0
    })
}
