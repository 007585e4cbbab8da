//! Vector code: a list of loops over a tile of elements, and the registers that they share.

use std::borrow::Cow;
use std::ops::Range;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use smallvec::SmallVec;
use ulpwise_tensor::{Layout, Tensor};

use super::walk::Data;
use crate::Isa;
use crate::simd::{dispatch_wide, map1, map2, map3};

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

/// The bytes that a loop of [`in_blocks`] takes at a time.
pub const BLOCK: usize = 256;

/// Makes a loop from `run`, which accepts only whole blocks, by padding the last one. The results
/// must be as wide as the operands.
pub fn in_blocks(isa: Isa, run: impl Fn(Isa, &mut [u8], &[u8], &[u8]) + Sync + 'static) -> Kernel {
    type BlockLoop<'a> = &'a dyn Fn(Isa, &mut [u8], &[u8], &[u8]);
    #[inline(never)]
    fn ragged(isa: Isa, run: BlockLoop, out: &mut [u8], a: &[u8], b: &[u8]) {
        let (blocks, rest) = out.split_at_mut(out.len() / BLOCK * BLOCK);
        run(isa, blocks, a, b);
        let mut spare = [[0u64; BLOCK / 8]; 3];
        let [last, last_a, last_b] = spare.each_mut().map(|block| cast_slice_mut(block));
        for (last, operand) in [(&mut *last_a, a), (&mut *last_b, b)] {
            let tail = operand.get(blocks.len()..).unwrap_or_default();
            last[..tail.len()].copy_from_slice(tail);
        }
        run(isa, last, last_a, last_b);
        rest.copy_from_slice(&last[..rest.len()]);
    }
    Box::new(move |out, [a, b, _]| match out.len() % BLOCK {
        0 => run(isa, out, a, b),
        _ => ragged(isa, &run, out, a, b),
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
    /// A check, which has no value. If any lane of its argument is nonzero, the tile is abandoned
    /// and left to the interpreter.
    Guard(Id),
}

pub struct Node {
    pub source: NodeSource,
    /// The bytes in a lane.
    pub width: usize,
}

impl Node {
    fn args(&self) -> &[Id] {
        match &self.source {
            NodeSource::Kernel(_, args) => args,
            NodeSource::Guard(arg) => std::slice::from_ref(arg),
            NodeSource::Feed(_) | NodeSource::Constant(_) => &[],
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Nowhere,
    Feed(usize),
    Output(usize),
    Register(usize),
}

/// A place, and the bytes in each of its lanes.
type Slot = (Place, usize);

struct Op {
    /// Without a kernel, this is a guard.
    kernel: Option<Kernel>,
    result: Slot,
    args: [Slot; 3],
}

#[derive(Default)]
pub struct Code {
    pub isa: Isa,
    pub feeds: SmallVec<[Feed; 4]>,
    /// Fills the registers that are the same for every tile.
    prologue: Vec<Op>,
    body: Vec<Op>,
    registers: usize,
    widest: usize,
    /// The bytes in one lane of all the registers that the body uses.
    busy_bytes: usize,
    /// Whether all that the code does is copy its one feed to its one output.
    pub is_copy: bool,
}

/// How many bytes of registers should fit in the first-level cache beside the streams of data.
const REGISTER_BYTES: usize = 32 << 10;

impl Code {
    /// Drops the nodes that no output or guard needs, and allocates registers for the others. Nodes
    /// that are the same for every tile go into the prologue.
    pub fn new(isa: Isa, mut nodes: Vec<Node>, outputs: &[Id]) -> Self {
        let mut code = Self { isa, ..Self::default() };
        let mut varies = Vec::with_capacity(nodes.len() + outputs.len());
        for node in &nodes {
            let is_root = matches!(node.source, NodeSource::Feed(_) | NodeSource::Guard(_));
            varies.push(is_root || node.args().iter().any(|&arg| varies[arg]));
        }
        let mut places = vec![Slot::default(); nodes.len()];
        for (number, &id) in outputs.iter().enumerate() {
            let width = nodes[id].width;
            let computed = varies[id] && matches!(nodes[id].source, NodeSource::Kernel(..));
            if computed && places[id].0 == Place::Nowhere {
                places[id] = (Place::Output(number), width);
            } else {
                let copy: Kernel = Box::new(|out, [source, ..]| out.copy_from_slice(source));
                nodes.push(Node { source: NodeSource::Kernel(copy, [id][..].into()), width });
                places.push((Place::Output(number), width));
                varies.push(true);
            }
        }
        let mut last_use = vec![None; nodes.len()];
        for (id, node) in nodes.iter().enumerate().rev() {
            if matches!(node.source, NodeSource::Guard(_)) || places[id].0 != Place::Nowhere {
                last_use[id].get_or_insert(id);
            }
            if last_use[id].is_some() {
                node.args().iter().for_each(|&arg| _ = last_use[arg].get_or_insert(id));
            }
        }
        let only_output_is_feed =
            matches!(outputs, &[id] if matches!(nodes[id].source, NodeSource::Feed(_)));

        let mut free = Vec::new();
        for (id, node) in nodes.into_iter().enumerate().filter(|(id, _)| last_use[*id].is_some()) {
            let ids: SmallVec<[Id; 3]> = node.args().into();
            let kernel = match node.source {
                NodeSource::Feed(feed) => {
                    places[id] = (Place::Feed(code.feeds.len()), node.width);
                    code.feeds.push(feed);
                    continue;
                }
                NodeSource::Constant(bits) => Some(fill(bits, node.width)),
                NodeSource::Kernel(kernel, _) => Some(kernel),
                NodeSource::Guard(_) => None,
            };
            if kernel.is_some() && places[id].0 == Place::Nowhere {
                let reused = if varies[id] { free.pop() } else { None };
                places[id] = (Place::Register(reused.unwrap_or(code.registers)), node.width);
                code.registers += usize::from(reused.is_none());
                code.widest = code.widest.max(node.width);
                if reused.is_none() && last_use[id].is_some_and(|user| varies[user]) {
                    code.busy_bytes += node.width.max(4);
                }
            }
            let mut args = [Slot::default(); 3];
            for (at, &arg) in ids.iter().enumerate() {
                args[at] = places[arg];
                if let Place::Register(register) = places[arg].0
                    && varies[arg]
                    && last_use[arg] == Some(id)
                    && !ids[..at].contains(&arg)
                {
                    free.push(register);
                }
            }
            let op = Op { kernel, result: places[id], args };
            if varies[id] { &mut code.body } else { &mut code.prologue }.push(op);
        }
        code.is_copy = only_output_is_feed && code.body.len() == 1;
        code
    }

    pub fn has_guards(&self) -> bool {
        self.body.iter().any(|op| op.kernel.is_none())
    }

    /// The number of lanes in a tile at which this code runs best.
    pub fn tile(&self) -> usize {
        let lanes = REGISTER_BYTES / self.busy_bytes.max(1);
        lanes.clamp(256, 3072) / 256 * 256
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
    const LINE: usize = 64;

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

/// Code with registers of its own.
pub struct Machine<'a> {
    code: &'a Code,
    registers: Registers,
}

impl<'a> Machine<'a> {
    /// A machine for tiles of up to `lanes` elements.
    pub fn new(code: &'a Code, lanes: usize) -> Self {
        Self { code, registers: Registers::new(code, lanes) }
    }

    /// Runs the code on `lanes` elements. Returns false if a guard failed, because of a fault or a
    /// newly undefined element. The caller must then use the interpreter.
    #[must_use]
    pub fn run(&mut self, lanes: usize, feeds: &[&[u8]], outputs: &mut [&mut [u8]]) -> bool {
        self.registers.run(self.code, lanes, feeds, outputs)
    }
}

/// The state of a [`Machine`], for an owner that keeps the code beside it.
pub struct Registers {
    bytes: Scratch,
    /// The bytes from one register to the next.
    pitch: usize,
    tile: usize,
}

impl Registers {
    pub fn new(code: &Code, lanes: usize) -> Self {
        let pitch = (lanes * code.widest).next_multiple_of(Scratch::LINE);
        let tile = if code.registers == 0 { usize::MAX } else { lanes };
        let mut registers = Self { bytes: Scratch::new(pitch * code.registers), pitch, tile };
        registers.run_ops(code.isa, &code.prologue, 0..lanes, &[], &mut []);
        registers
    }

    #[must_use]
    pub fn run(
        &mut self,
        code: &Code,
        lanes: usize,
        feeds: &[&[u8]],
        outputs: &mut [&mut [u8]],
    ) -> bool {
        let mut done = 0;
        while done < lanes {
            let tile = done..done + (lanes - done).min(self.tile);
            done = tile.end;
            if !self.run_ops(code.isa, &code.body, tile, feeds, outputs) {
                return false;
            }
        }
        true
    }

    fn run_ops(
        &mut self,
        isa: Isa,
        ops: &[Op],
        tile: Range<usize>,
        feeds: &[&[u8]],
        outputs: &mut [&mut [u8]],
    ) -> bool {
        let (registers, pitch) = (self.bytes.bytes_mut(), self.pitch);
        let (first, lanes) = (tile.start, tile.end - tile.start);
        for op in ops {
            // Split the registers around the result's, to borrow it mutably while the others are
            // read.
            let mut taken: &mut [u8] = &mut [];
            let (below, result, above): (&[u8], &mut [u8], &[u8]) = match op.result.0 {
                Place::Register(register) => {
                    let (below, rest) = registers.split_at_mut(register * pitch);
                    let (result, above) = rest.split_at_mut(pitch);
                    (below, result, above)
                }
                place => {
                    if let Place::Output(number) = place {
                        taken = std::mem::take(&mut outputs[number]);
                    }
                    (registers, &mut taken[first * op.result.1..], &[])
                }
            };
            let mut args: [&[u8]; 3] = [&[]; 3];
            for (arg, &(place, width)) in args.iter_mut().zip(&op.args) {
                let bytes = match place {
                    Place::Nowhere => break,
                    Place::Feed(number) => &feeds[number][first * width..],
                    Place::Output(number) => &outputs[number][first * width..],
                    Place::Register(register) => {
                        match (register * pitch).checked_sub(below.len()) {
                            Some(past) => &above[past - pitch..],
                            None => &below[register * pitch..],
                        }
                    }
                };
                *arg = &bytes[..lanes * width];
            }
            match &op.kernel {
                Some(kernel) => kernel(&mut result[..lanes * op.result.1], args),
                None if any_set(isa, args[0]) => return false,
                None => {}
            }
            if let Place::Output(number) = op.result.0 {
                outputs[number] = taken;
            }
        }
        true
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
