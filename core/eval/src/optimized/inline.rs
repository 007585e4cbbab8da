//! Inlines a call inside a loop, if the callee is short and has no control flow.
//!
//! Frameworks that export MLIR often wrap each step of a loop in such a function, and its frame
//! would cost more than its ops.

use ulpwise_ir::{BlockId, OpId};
use ulpwise_op::{Action, Control};

use super::code::Inlined;
use super::compile::Compiler;
use super::plan::{self, Node};
use super::storage::{Read, Slot};

const MAX_OPS: usize = 64;
const MAX_DEPTH: usize = 4;

/// How many ops may be considered for inlining, over all of a machine's functions. A limit is
/// needed because compiling is charged no steps, and inlining a tree of calls grows exponentially
/// with its depth.
pub const MAX_INLINED_OPS: usize = 1 << 16;

impl Compiler<'_> {
    /// The callee's body, if it can be inlined here. It must need no frame of its own: it allocates
    /// nothing on the stack, and has no op that is resolved at run time.
    fn straight_body(&mut self, callee: OpId) -> Option<BlockId> {
        let module = self.env.module;
        let is_open = self.callers.len() > MAX_DEPTH || self.callers.contains(&callee);
        let &[block] = &module[module[callee].regions[0]].blocks[..] else { return None };
        let ops = &module[block].ops;
        if self.open_loops == 0 || is_open || ops.len() > MAX_OPS || *self.inlining_budget == 0 {
            return None;
        }
        *self.inlining_budget = self.inlining_budget.saturating_sub(module.walk(callee).count());
        let is_straight = |&op: &OpId| match plan::node(self.env, op) {
            Node { action: Ok(Action::Control(control)), .. } => {
                matches!(control, Control::Yield | Control::Call(_))
            }
            Node { action: Ok(Action::Effect(_)), slice_access, .. } => slice_access.is_some(),
            Node { action, .. } => {
                !matches!(action, Ok(Action::Pending | Action::Coroutine(_)) | Err(_))
            }
        };
        ops.iter().all(is_straight).then_some(block)
    }

    /// Tries to inline the call, and returns whether it did.
    pub fn inline_call(
        &mut self,
        call: &Node,
        callee: OpId,
        args: &[Read],
        results: &[Slot],
    ) -> bool {
        let (module, start) = (self.env.module, self.here());
        let Some(block) = self.straight_body(callee) else { return false };
        // Each inlined copy needs its own slots, so set aside those that the callee's values
        // already have.
        let values = Vec::from_iter(module.walk(callee).flat_map(|op| module.defined_by(op)));
        let before = Vec::from_iter(values.iter().map(|value| self.slots[value.index()].take()));
        for ((&param, input), arg) in module[block].args.iter().zip(&call.inputs).zip(args) {
            self.slots[param.index()] = Some(arg.slot);
            if !arg.moved || call.inputs.iter().filter(|other| *other == input).count() > 1 {
                self.lasting.insert(param, self.lasting.get(input).cloned().flatten());
            }
        }
        self.callers.push(callee);
        self.region(module[block].parent, &[], &mut |compiler, values| {
            compiler.hand_over(values, results);
        });
        self.callers.pop();
        for (value, slot) in values.iter().zip(before) {
            self.slots[value.index()] = slot;
            self.lasting.remove(value);
        }
        self.out.inlined.push(Inlined { body: start..self.here(), call: call.op });
        true
    }
}
