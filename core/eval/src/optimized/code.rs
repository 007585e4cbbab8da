//! The instructions that a function is compiled to.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;
use ulpwise_diag::Diagnostic;
use ulpwise_ir::{OpId, Type, ValueId};
use ulpwise_kernel::Graph;
use ulpwise_num::{Compare, Elem, Resolved, Scalar};
use ulpwise_op::{Action, SliceAccess, Value};
use ulpwise_tensor::Shape;

use super::fusion::Stretch;
use super::hot::{Followed, HotLoops};
use super::nest::{Decline, Nest};
use super::repeated::Repeated;
use super::storage::{Cell, Place, Read, Slot, TaskIo};

/// The position of an instruction in its function.
pub type Pc = u32;

/// A scalar operation on registers.
pub struct Operation {
    pub op: Resolved,
    pub to: Place,
    pub args: [Place; 3],
}

pub enum Instr {
    Apply(Operation),
    /// The commonest operations have their own instructions, which avoid an indirect call. Those on
    /// integers carry the mask of their type's width.
    Add(Operation, u64),
    Sub(Operation, u64),
    Mul(Operation, u64),
    /// The `u64` is XORed into both operands, so that signed integers can be compared as unsigned.
    Compare(Operation, Compare, u64),
    /// AND, OR or XOR. Each `i8` is 0 or -1: the first says whether a bit that is set in both
    /// operands is set in the result, and the second whether a bit that is set in just one is.
    Bitwise(Operation, i8, i8),
    AddF32(Operation),
    MulF32(Operation),
    AddF64(Operation),
    MulF64(Operation),
    Select {
        to: Place,
        args: [Place; 3],
    },
    PoisonIf {
        to: Place,
        value: Place,
        condition: Place,
    },
    FaultIf {
        condition: Place,
        check: Box<Check>,
    },
    Copy {
        to: Place,
        from: Place,
    },
    Load {
        to: Slot,
        source: Place,
        indices: Box<[Place]>,
    },
    Store {
        value: Slot,
        target: Place,
        indices: Box<[Place]>,
    },
    /// Requires an element of a memref to lie at a multiple of `bytes`.
    CheckAligned {
        memref: Place,
        indices: Box<[Place]>,
        bytes: u64,
    },
    /// Starts an iteration of the innermost parallel loop.
    BeginIteration,
    Jump(Pc),
    JumpIf {
        selector: Place,
        bits: u64,
        target: Pc,
    },
    /// Starts a counted loop: sets its counter, and jumps to `exit` if it has no iteration.
    Enter {
        counter: Counter,
        lower: Place,
        upper: Place,
        elem: Elem,
        exit: Pc,
    },
    /// Advances the counter, and jumps to `body` if an iteration is left.
    Repeat {
        counter: Counter,
        mask: u64,
        body: Pc,
    },
    Other(Box<Other>),
}

/// Matches an instruction that is an [`Operation`], and binds that.
macro_rules! operation {
    ($operation:pat) => {
        Instr::Apply($operation)
            | Instr::Add($operation, _)
            | Instr::Sub($operation, _)
            | Instr::Mul($operation, _)
            | Instr::Compare($operation, ..)
            | Instr::Bitwise($operation, ..)
            | Instr::AddF32($operation)
            | Instr::MulF32($operation)
            | Instr::AddF64($operation)
            | Instr::MulF64($operation)
    };
}
pub(super) use operation;

impl From<Operation> for Instr {
    fn from(operation: Operation) -> Self {
        let (op, input, _) = operation.op.operation();
        let mask = input.wrap(-1);
        match (op, input) {
            (Scalar::Add, Elem::F32) => Self::AddF32(operation),
            (Scalar::Mul, Elem::F32) => Self::MulF32(operation),
            (Scalar::Add, Elem::F64) => Self::AddF64(operation),
            (Scalar::Mul, Elem::F64) => Self::MulF64(operation),
            _ if !input.is_int() => Self::Apply(operation),
            (Scalar::Add, _) => Self::Add(operation, mask),
            (Scalar::Sub, _) => Self::Sub(operation, mask),
            (Scalar::Mul, _) => Self::Mul(operation, mask),
            (Scalar::And, _) => Self::Bitwise(operation, -1, 0),
            (Scalar::Or, _) => Self::Bitwise(operation, -1, -1),
            (Scalar::Xor, _) => Self::Bitwise(operation, 0, -1),
            (Scalar::Compare(test), Elem::Int(_)) => {
                Self::Compare(operation, test, mask ^ mask >> 1)
            }
            (Scalar::Compare(test), _) => Self::Compare(operation, test, 0),
            _ => Self::Apply(operation),
        }
    }
}

/// The instructions that may touch more than the current frame's registers.
pub enum Other {
    Move(Read, Slot),
    Drop(Place),
    LoopIndex {
        to: Place,
        axis: usize,
    },
    Run(Box<Task>),
    /// Tries to run the loop that follows as kernels, and skips it if that works.
    Nest(Box<Nest>),
    /// Tries to run the ops that follow as one graph, and skips them if that works.
    Stretch(Box<Stretch>),
    Parallel(Parallel),
    Call {
        callee: OpId,
        args: Vec<Read>,
        results: Vec<Slot>,
    },
    Return(Vec<Read>),
    /// Hands a region's values back to the coroutine that asked for it.
    Reply(Vec<Read>),
    Fail(Diagnostic),
}

/// Tells the race check about a parallel loop. See [`ParallelLoops`](ulpwise_kernel::ParallelLoops).
pub enum Parallel {
    /// Starts the loop. Holds each counter's lower bound, upper bound and step, and their type.
    Open(Vec<([Place; 3], Elem)>),
    Join,
    Close,
}

#[derive(Clone, Copy, Debug)]
pub struct Counter {
    pub value: Place,
    pub step: Place,
    /// The value that the counter reaches by the step after the last iteration.
    pub end: Place,
}

pub struct Check {
    pub message: &'static str,
    pub quoted: Vec<(Place, Elem)>,
}

/// An op, or a fused chain of maps, that runs on boxed values.
pub struct Task {
    pub op: OpId,
    /// `Pending` if the op must be resolved again at run time, with its actual operands.
    pub action: Action,
    /// It draws random values, so the evaluator must choose a key before each run.
    pub draws: bool,
    /// The cached result of resolving it at run time, if that depends only on the operands' shapes.
    pub answer: RefCell<Option<Rc<Answer>>>,
    pub repeated: Option<Repeated>,
    /// The op's graph, if its input types are enough to build it.
    pub graph: Option<Rc<Graph>>,
    pub slice_access: Option<Rc<SliceAccess>>,
    pub followed: std::cell::Cell<Option<Followed>>,
    pub io: TaskIo,
    /// The other values that a pending op may turn out to read.
    pub captures: Vec<Slot>,
    pub last_uses: LastUses,
    /// The objects to free once the task has run.
    pub dead: Vec<Place>,
    /// The first instruction and the arguments of each region that a coroutine may ask for.
    pub regions: Vec<(Pc, Vec<Slot>)>,
}

/// A pending task as it was resolved for operands of these shapes.
pub struct Answer {
    pub operand_shapes: Vec<Option<Shape>>,
    pub action: Action,
    pub sources: Vec<Read>,
    pub shape: Option<Shape>,
}

/// The values that are dead after an op.
#[derive(Clone, Debug, Default)]
pub struct LastUses {
    /// Those that only the op itself reads, so that they can be moved into it.
    pub direct: SmallVec<[ValueId; 4]>,
    /// Those that must be freed after it: values that its regions read, and its own unused results.
    pub lingering: Vec<ValueId>,
}

impl LastUses {
    pub fn all(&self) -> impl Iterator<Item = ValueId> + '_ {
        self.direct.iter().chain(&self.lingering).copied()
    }

    /// For each of `values`, whether it may be moved. If a value appears twice, only the last is.
    pub fn all_moves(&self, values: &[ValueId]) -> SmallVec<[bool; 8]> {
        let mut is_taken = SmallVec::<[bool; 8]>::from_elem(false, self.direct.len());
        let take = |value| {
            self.direct
                .binary_search(value)
                .is_ok_and(|at| !std::mem::replace(&mut is_taken[at], true))
        };
        let mut moves: SmallVec<_> = values.iter().rev().map(take).collect();
        moves.reverse();
        moves
    }
}

/// A counted loop, for saying in which iteration a fault arose.
pub struct Loop {
    pub body: Range<Pc>,
    pub counter: Place,
    pub elem: Elem,
}

/// The instructions that an inlined call was compiled to.
pub struct Inlined {
    pub body: Range<Pc>,
    pub call: OpId,
}

#[derive(Default)]
pub struct CompiledFunction {
    pub instrs: Vec<Instr>,
    /// The op that each instruction came from.
    pub origins: Vec<OpId>,
    /// A new frame's registers, with the constants in place.
    pub cells: Vec<Cell>,
    /// A new frame's objects: the constants, with `Value::Token` as the placeholder for the others.
    pub objects: Vec<Value>,
    /// A type that is wide enough for whatever each register holds.
    pub register_types: Vec<Elem>,
    pub object_types: Vec<Type>,
    pub params: Vec<Slot>,
    /// Inner loops come before the loops that contain them.
    pub loops: Vec<Loop>,
    /// Inner calls come before the calls that contain them.
    pub inlined: Vec<Inlined>,
    /// The loops that are not even tried as kernels, each with the reason.
    pub scalar_loops: Vec<(OpId, Decline)>,
    pub hot: HotLoops,
}

/// An instruction on boxed values counts as this many scalar ones.
pub const BOXED_STEPS: u64 = 8;

impl CompiledFunction {
    /// What an instruction is charged, apart from the work of its kernels.
    pub fn steps(&self, pc: Pc) -> u64 {
        if self.other(pc).is_some() { BOXED_STEPS } else { 1 }
    }

    pub fn other(&self, pc: Pc) -> Option<&Other> {
        match &self.instrs[pc as usize] {
            Instr::Other(other) => Some(other),
            _ => None,
        }
    }
}

impl Task {
    /// Whether its results depend on nothing but its operands.
    pub fn is_pure(&self) -> bool {
        !self.draws && matches!(self.action, Action::Map(_) | Action::Graph(_))
    }
}
