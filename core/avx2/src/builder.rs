//! The operations of a loop, as a graph in which nothing is computed twice.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Loop, encode, unroll};

/// A lane for each element of the loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(pub(crate) usize);

/// How often a value changes. It is computed no more often than that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Changes {
    Never,
    EachRow,
    EachLane,
}

/// A comparison of f32. All are false for NaN but `Unordered`. The numbers are those of `vcmpps`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Predicate {
    Equal = 0,
    Less = 0x11,
    AtMost = 0x12,
    Unordered = 3,
}

/// The numbers are those of `vroundps`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    NearestEven = 8,
    Down,
    Up,
    TowardZero,
}

/// `F` stands for lanes of f32, and a number for integers of so many bits, which are signed unless
/// it has a `U`. A comparison gives all ones or all zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    AddF,
    SubF,
    MulF,
    DivF,
    /// These two give the second operand for two zeros, or if either is NaN.
    MinF,
    MaxF,
    CompareF(Predicate),
    And,
    /// The complement of the first operand, and the second.
    AndNot,
    Or,
    Xor,
    Add32,
    Sub32,
    Mul32,
    Min32,
    Max32,
    MinU32,
    MaxU32,
    Greater32,
    Equal32,
    Add16,
    SaturatingSubU16,
    Min16,
    Max16,
    Greater16,
    /// In each 32 bits, the lower half of the first operand and the upper half of the second.
    LowAndHigh16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    SqrtF,
    RoundF(Rounding),
    /// Between f32 and the bits of the nearest f16, which are extended with zeros.
    ToF16,
    FromF16,
    /// From i32 to f32.
    ToFloat,
    /// From f32 to i32, toward zero. NaN and what is out of range give `i32::MIN`.
    ToInt,
    ShiftLeft32(u8),
    ShiftRightU32(u8),
    ShiftRight32(u8),
    ShiftRightU16(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Constant(u32),
    /// Streams are numbered in the order in which they were first used.
    Load(usize),
    Store(usize),
    Guard,
    /// These three each do in one step what [`Unary::ToF16`] or [`Unary::FromF16`] and its neighbour do.
    LoadF16(usize),
    StoreF16(usize),
    RoundToF16,
    Unary(Unary),
    Binary(Binary),
    /// The lanes of the second argument where the third has its top bit set, and else the first's.
    Blend32,
    Blend8,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub op: Op,
    pub args: SmallVec<[Value; 3]>,
    pub changes: Changes,
}

/// One of the buffers of a run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stream {
    /// Its place among the run's results, or among its sources.
    pub number: usize,
    pub is_result: bool,
    /// The bytes in an element.
    pub width: usize,
    pub changes: Changes,
}

pub struct Builder {
    lane: usize,
    nodes: Vec<Node>,
    known: FxHashMap<Node, Value>,
    streams: Vec<Stream>,
}

impl Builder {
    /// Starts a loop whose lanes have this many bytes, 2 or 4.
    pub fn new(lane: usize) -> Self {
        assert!(matches!(lane, 2 | 4));
        Self { lane, nodes: Vec::new(), known: FxHashMap::default(), streams: Vec::new() }
    }

    /// These bits in every 32 of a vector.
    pub fn constant(&mut self, bits: u32) -> Value {
        self.push(Op::Constant(bits), &[], Changes::Never)
    }

    /// The elements of a source, which have `width` bytes. They are extended with zeros.
    pub fn load(&mut self, source: usize, width: usize, changes: Changes) -> Value {
        let stream = self.stream(Stream { number: source, is_result: false, width, changes });
        self.push(Op::Load(stream), &[], changes)
    }

    /// Writes a result whose elements have `width` bytes. The lanes must fit in those, unsigned.
    pub fn store(&mut self, result: usize, width: usize, value: Value) {
        let changes = Changes::EachLane;
        let stream = self.stream(Stream { number: result, is_result: true, width, changes });
        match self.nodes[value.0] {
            Node { op: Op::Unary(Unary::ToF16), ref args, .. } if width == 2 => {
                self.push(Op::StoreF16(stream), &[args[0]], changes)
            }
            _ => self.push(Op::Store(stream), &[value], changes),
        };
    }

    /// Ends the run with a failure if any bit of `value` is set.
    pub fn guard(&mut self, value: Value) {
        self.push(Op::Guard, &[value], Changes::Never);
    }

    pub fn unary(&mut self, op: Unary, a: Value) -> Value {
        let Node { op: earlier, ref args, changes } = self.nodes[a.0];
        match (earlier, op) {
            (_, Unary::ShiftLeft32(0) | Unary::ShiftRightU32(0)) => a,
            (Op::Unary(Unary::ToF16), Unary::FromF16) => {
                self.push(Op::RoundToF16, &[args[0]], changes)
            }
            (Op::Load(stream), Unary::FromF16)
                if changes == Changes::EachLane && self.streams[stream].width == 2 =>
            {
                self.push(Op::LoadF16(stream), &[], changes)
            }
            _ => self.push(Op::Unary(op), &[a], changes),
        }
    }

    pub fn binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        self.push(Op::Binary(op), &[a, b], Changes::Never)
    }

    /// `op` on `a` and a [constant](Self::constant).
    pub fn with(&mut self, op: Binary, a: Value, bits: u32) -> Value {
        let constant = self.constant(bits);
        self.binary(op, a, constant)
    }

    /// Takes each 32 bits from `a` if the top one of those in `test` is set, and else from `b`.
    pub fn select32(&mut self, test: Value, a: Value, b: Value) -> Value {
        self.push(Op::Blend32, &[b, a, test], Changes::Never)
    }

    /// Like [`Self::select32`], for each byte.
    pub fn select8(&mut self, test: Value, a: Value, b: Value) -> Value {
        self.push(Op::Blend8, &[b, a, test], Changes::Never)
    }

    /// The machine code. `None` if the processor lacks AVX2 or F16C, if the system will not let
    /// memory be executed, or if the loop has too many buffers or values.
    pub fn finish(self) -> Option<Loop> {
        let sections = unroll::sections(&self.nodes, &self.streams, self.lane);
        Loop::new(encode::function(&sections, &self.streams, self.lane)?, self.streams, self.lane)
    }

    fn stream(&mut self, stream: Stream) -> usize {
        assert!(stream.width == self.lane || self.lane == 4 && matches!(stream.width, 1 | 2));
        self.streams.iter().position(|&known| known == stream).unwrap_or_else(|| {
            self.streams.push(stream);
            self.streams.len() - 1
        })
    }

    /// The node changes at least as often as `changes`, and as its arguments.
    fn push(&mut self, op: Op, args: &[Value], changes: Changes) -> Value {
        let changes = args.iter().map(|arg| self.nodes[arg.0].changes).fold(changes, Ord::max);
        *self.known.entry(Node { op, args: args.into(), changes }).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            Value(self.nodes.len() - 1)
        })
    }
}
