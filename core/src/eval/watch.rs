//! Records chosen values while a program runs.
//!
//! A watch is an op that no text can spell, placed after the value's definition. The ops around it
//! are then neither fused nor run as kernels, so only a watched run pays for it.

use rustc_hash::FxHashSet;

use super::Machine;
use crate::ir::{Module, Op, ValueId};
use crate::op::{Action, Meaning, Watched};

const WATCH: &str = "<watch>";

/// A value in a loop or in a callee is recorded the first so many times that it is made.
pub const MOST_SIGHTINGS: usize = 4096;

/// A copy of `module`, with the same ids, that records `values`. A memref is read as it is defined.
pub fn watching(module: &Module, values: &[ValueId]) -> Module {
    let mut module = module.clone();
    let wanted: FxHashSet<_> = values.iter().copied().collect();
    let blocks: FxHashSet<_> =
        values.iter().filter_map(|&value| module.defining_block(value)).collect();
    for block in blocks {
        let ops = std::mem::take(&mut module[block].ops);
        for op in std::iter::once(None).chain(ops.into_iter().map(Some)) {
            let defined = op.map_or(&module[block].args[..], |op| &module[op].results).to_vec();
            module[block].ops.extend(op);
            for value in defined.into_iter().filter(|value| wanted.contains(value)) {
                let mut watch = Op::new(WATCH.into(), None, module.value_span(value));
                watch.operands.push(value);
                let watch = module.add_op(watch, []);
                module.append_op(block, watch);
            }
        }
    }
    module
}

/// What `op` does, if it is a watch.
pub(super) fn action(op: &Op) -> Option<Action> {
    let &value = op.operands.first().filter(|_| &*op.name == WATCH)?;
    let record = Meaning::effect(move |host, mut inputs| {
        let sightings = host.watched.entry(value).or_default();
        if sightings.len() < MOST_SIGHTINGS {
            sightings.extend(inputs.pop().and_then(|seen| seen.into_tensor(&mut host.cx).ok()));
        }
        Ok(Vec::new())
    });
    Some(record.action)
}

impl Machine {
    /// What the watches have recorded, even if the run has failed since.
    pub fn take_watched(&mut self) -> Watched {
        std::mem::take(&mut self.host.borrow_mut().watched)
    }
}
