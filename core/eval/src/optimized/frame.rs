//! One call of a compiled function.

use std::rc::Rc;

use ulpwise_ir::OpId;
use ulpwise_op::{RegionCaller, Running, Value};

use super::code::{CompiledFunction, Pc};
use super::storage::Storage;
use crate::report::Position;

/// A coroutine that waits for a region or a call.
pub struct Suspended {
    pub coroutine: Running,
    pub caller: RegionCaller,
    /// Its `Run` instruction.
    pub pc: Pc,
}

pub struct Frame {
    /// The op that defines the function.
    pub callee: OpId,
    pub function: Rc<CompiledFunction>,
    pub pc: Pc,
    /// 0, or in a thread that runs a region, that region's first instruction.
    pub start: Pc,
    pub storage: Storage,
    /// The innermost comes last.
    pub coroutines: Vec<Suspended>,
    /// The height of the stack of `alloca`s when the call began.
    pub stack: u64,
}

impl Frame {
    pub fn new(callee: OpId, function: Rc<CompiledFunction>) -> Self {
        let (cells, objects) = (function.cells.clone(), function.objects.clone());
        let storage = Storage { cells, shadow_values: Vec::new(), objects };
        Self { callee, function, pc: 0, start: 0, storage, coroutines: Vec::new(), stack: 0 }
    }

    /// A copy of its values, for a thread that runs the region at `start`.
    pub fn fork(&self, start: Pc) -> Self {
        let (function, storage) = (self.function.clone(), self.storage.clone());
        Self { function, pc: start, start, storage, coroutines: Vec::new(), ..*self }
    }

    /// Makes it ready for another call. Registers need nothing, as each is written before it is read.
    pub fn reset(&mut self) {
        self.pc = 0;
        for (object, first) in self.storage.objects.iter_mut().zip(&self.function.objects) {
            if matches!(first, Value::Token) && !matches!(object, Value::Token) {
                *object = Value::Token;
            }
        }
    }

    /// The op that is running, and then each inlined call around it, from the inside out.
    pub fn running_ops(&self) -> Vec<OpId> {
        let inlined = self.function.inlined.iter().filter(|around| around.body.contains(&self.pc));
        std::iter::once(self.function.origins[self.pc as usize])
            .chain(inlined.map(|around| around.call))
            .collect()
    }

    /// The [running ops](Self::running_ops), with the loop counters. Those all belong to the
    /// outermost op, because an inlined callee has no counted loops.
    pub fn positions(&self) -> Vec<Position> {
        let position = |op| Position { op, loop_indices: Vec::new() };
        let mut positions = Vec::from_iter(self.running_ops().into_iter().map(position));
        if let Some(outermost) = positions.last_mut() {
            outermost.loop_indices = self.iteration();
        }
        positions
    }

    /// The counters of the loops around the current instruction, the outermost first.
    fn iteration(&self) -> Vec<String> {
        let loops = self.function.loops.iter().filter(|around| around.body.contains(&self.pc));
        let loops = loops.filter(|around| around.body.start >= self.start);
        let counted = loops.map(|around| {
            (
                around.body.end - 1,
                vec![around.elem.show(self.storage.cells[around.counter as usize].bits.into())],
            )
        });
        let suspended = self.coroutines.iter().map(|coroutine| {
            (
                coroutine.pc,
                coroutine.caller.index().iter().map(|&at| (at as i64).to_string()).collect(),
            )
        });
        // An outer loop's last instruction comes after those of the loops inside it, and the same
        // holds for a coroutine's `Run`. So sorting by that position puts the outermost first.
        let mut counters: Vec<_> = counted.chain(suspended).collect();
        counters.sort_by_key(|&(end, _)| std::cmp::Reverse(end));
        counters.into_iter().flat_map(|(_, counters)| counters).collect()
    }
}
