//! The instructions that a function is compiled to.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;
use ulpwise_diag::Diagnostic;
use ulpwise_ir::{OpId, ValueId};
use ulpwise_num::{Compare, Elem, Resolved, Scalar};
use ulpwise_op::{Action, Value};
use ulpwise_tensor::Shape;

use super::nest::{Decline, Nest};
use super::shortcut::Shortcut;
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
    /// The commonest operations need no call. One on integers comes with the mask of its width.
    Add(Operation, u64),
    Sub(Operation, u64),
    Mul(Operation, u64),
    /// With the bits to flip, so that the integers compare as unsigned ones.
    Compare(Operation, Compare, u64),
    /// With a mask for the bits that are set in both operands, and one for those set in just one.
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
    /// Counts the loop's iterations into `left`, and jumps to `exit` if there are none.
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
    /// With the lower bound, the upper bound and the step of each counter, and their kind.
    Open(Vec<([Place; 3], Elem)>),
    Join,
    Close,
}

#[derive(Clone, Copy, Debug)]
pub struct Counter {
    pub value: Place,
    pub step: Place,
    pub left: Place,
}

pub struct Check {
    pub message: &'static str,
    pub quoted: Vec<(Place, Elem)>,
}

/// An op, or a fused chain of maps, that runs on boxed values.
pub struct Task {
    pub op: OpId,
    /// `Pending` if the rule is to be asked again with the real operands.
    pub action: Action,
    /// The last answer, if it depends on nothing but the operands' shapes.
    pub answer: RefCell<Option<Rc<Answer>>>,
    pub shortcut: Option<Shortcut>,
    pub io: TaskIo,
    pub last_uses: LastUses,
    /// The objects to free once the task has run.
    pub dead: Vec<Place>,
    /// The first instruction and the arguments of each region that a coroutine may ask for.
    pub regions: Vec<(Pc, Vec<Slot>)>,
}

/// What a pending task comes to, for operands of these shapes.
pub struct Answer {
    pub operand_shapes: Vec<Option<Shape>>,
    pub action: Action,
    pub sources: Vec<Read>,
    pub shape: Option<Shape>,
}

/// The values that nothing needs after an op.
#[derive(Clone, Debug, Default)]
pub struct LastUses {
    /// Those that only the op itself reads.
    pub direct: SmallVec<[ValueId; 4]>,
    /// Those that its regions read too, and its own results that are never used.
    pub lingering: Vec<ValueId>,
}

impl LastUses {
    pub fn all(&self) -> impl Iterator<Item = ValueId> + '_ {
        self.direct.iter().chain(&self.lingering).copied()
    }

    /// Whether each of `values` may be moved when all of them are read in order.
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

/// The copy of a callee that stands for a call.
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
    /// A new frame's objects: the constants, and a token in each other place.
    pub objects: Vec<Value>,
    pub params: Vec<Slot>,
    /// Each comes after the loops inside it.
    pub loops: Vec<Loop>,
    /// Each comes after the copies inside it.
    pub inlined: Vec<Inlined>,
    /// The loops that are not even tried as kernels, each with the reason.
    pub scalar_loops: Vec<(OpId, Decline)>,
}

impl CompiledFunction {
    pub fn other(&self, pc: Pc) -> Option<&Other> {
        match &self.instrs[pc as usize] {
            Instr::Other(other) => Some(other),
            _ => None,
        }
    }
}
