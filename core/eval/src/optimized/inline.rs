//! Inlines a call inside a loop, if the callee is short and has no counted loop.
//!
//! Frameworks that export MLIR often wrap each step of a loop in such a function, and its frame
//! would cost more than its ops. A loop that is left with no call can also be compiled.

use ulpwise_ir::{BlockId, OpId};
use ulpwise_op::{Action, Control};

use super::code::{Inlined, Instr};
use super::compile::Compiler;
use super::plan::{self, Node};
use super::storage::{Read, Slot};

/// The most ops in a callee, with those in its regions.
const MAX_OPS: usize = 256;
/// How deep calls may be inlined into one another, and how deep regions may nest in each.
const MAX_DEPTH: usize = 4;

/// How many ops may be considered for inlining, over all of a machine's functions. A limit is
/// needed because compiling is charged no steps, and inlining a tree of calls grows exponentially
/// with its depth.
pub const MAX_INLINED_OPS: usize = 1 << 16;

impl Compiler<'_> {
    /// The callee's first block, if it can be inlined here.
    fn inlinable_body(&mut self, callee: OpId) -> Option<BlockId> {
        let module = self.env.module;
        let is_open = self.callers.len() > MAX_DEPTH || self.callers.contains(&callee);
        if self.open_loops == 0 || is_open || *self.inlining_budget == 0 {
            return None;
        }
        let (body, count) =
            (module[callee].regions[0], module.walk(callee).take(MAX_OPS + 1).count());
        *self.inlining_budget = self.inlining_budget.saturating_sub(count);
        module.entry_block(body).filter(|_| count <= MAX_OPS && self.needs_no_frame(callee, 0))
    }

    /// Whether the op's regions allocate nothing on the stack, have no op that is resolved at run
    /// time, and hold no tensor that only the end of the call would free.
    fn needs_no_frame(&self, parent: OpId, depth: usize) -> bool {
        let module = self.env.module;
        let has_branches = module[parent].regions.iter().any(|&it| module[it].blocks.len() > 1);
        let mut values = module.walk(parent).flat_map(|op| module.defined_by(op));
        if depth == MAX_DEPTH || has_branches && values.any(|value| module.ty(value).is_tensor()) {
            return false;
        }
        module.children(parent).all(|op| match plan::node(self.env, op) {
            Node { action: Ok(Action::Control(control)), .. } => match control {
                Control::Yield | Control::Call(_) | Control::Branch(..) => true,
                Control::While { .. } | Control::Choose(_) => self.needs_no_frame(op, depth + 1),
                Control::For { .. } | Control::Reduce { .. } => false,
            },
            Node { action: Ok(Action::Effect(_)), slice_access, .. } => slice_access.is_some(),
            Node { action, .. } => {
                !matches!(action, Ok(Action::Pending | Action::Coroutine(_)) | Err(_))
            }
        })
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
        let Some(block) = self.inlinable_body(callee) else { return false };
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
        let (body, mut returns) = (module[block].parent, Vec::new());
        self.region(body, &[], &mut |compiler, values| {
            compiler.hand_over(values, results);
            if module[body].blocks.len() > 1 {
                returns.push(compiler.emit(Instr::Jump(0)));
            }
        });
        returns.into_iter().for_each(|jump| self.patch(jump, self.here()));
        self.callers.pop();
        for (value, slot) in values.iter().zip(before) {
            self.slots[value.index()] = slot;
            self.lasting.remove(value);
        }
        self.out.inlined.push(Inlined { body: start..self.here(), call: call.op });
        true
    }
}
