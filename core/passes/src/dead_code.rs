//! Dead code removal: deletes the ops that no side effect depends on, and the unused results of
//! branches and loops.
//!
//! Liveness is propagated backwards from the side effects, so a loop-carried value that only feeds
//! itself is dead too.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use ulpwise_dialects::registry;
use ulpwise_ir::{Module, OpId, ValueId};
use ulpwise_op::{Effects, OpDef};

use super::Log;

/// Removes dead code. Returns whether that changed a region that a canonicalization pattern may
/// inspect, in which case another round of canonicalization may find more.
pub fn remove(module: &mut Module, log: &mut Log) -> bool {
    // A large module does not fit the CPU cache, so one walk collects both lists.
    let (mut writers, mut holders) = (Vec::new(), Vec::new());
    for id in module.all_ops() {
        let op = &module[id];
        if def(module, id).is_none_or(|def| def.effects(module, op) == Effects::Write) {
            writers.push(id);
        }
        if !op.regions.is_empty() {
            holders.push(id);
        }
    }
    let Liveness { ops: is_live, values, .. } = Liveness::of(module, writers, &holders);
    let mut changed = false;
    for &id in holders.iter().filter(|op| is_live[op.index()]) {
        if is_prunable(module, id) {
            let kept = Vec::from_iter(module[id].results.iter().map(|value| values[value.index()]));
            if kept.contains(&false) {
                log.record("unused-result", &module[id]);
                prune(module, id, &kept);
                changed = true;
            }
        }
        for region in module[id].regions.clone() {
            let blocks = module[region].blocks.clone();
            let has_rules = def(module, id).is_some_and(|def| !def.rewrites.is_empty());
            for &block in &blocks {
                let mut ops = std::mem::take(&mut module[block].ops);
                for dead in ops.extract_if(.., |op| !is_live[op.index()]) {
                    let is_computed = |def: &OpDef| def.traits.constant.is_none();
                    if log.fired.is_some() && def(module, dead).is_some_and(is_computed) {
                        log.record("dead-code", &module[dead]);
                    }
                    changed |= has_rules || blocks.len() > 1;
                }
                module[block].ops = ops;
            }
        }
    }
    changed
}

/// Removes the results of a prunable op that are not `kept`, along with the matching yielded values
/// and, in a loop, block arguments and initial values.
pub fn prune(module: &mut Module, op: OpId, kept: &[bool]) {
    let retain_last = |values: &[ValueId]| {
        let (fixed, carried) = values.split_at(values.len() - kept.len());
        let carried = carried.iter().zip(kept).filter(|(_, kept)| **kept).map(|(value, _)| value);
        fixed.iter().chain(carried).copied().collect::<SmallVec<[ValueId; 4]>>()
    };
    for last in terminators(module, op) {
        module[last].operands = retain_last(&module[last].operands);
    }
    if let Some(body) = module.entry_block(module[op].regions[0])
        && is_loop(module, op)
    {
        module[body].args = retain_last(&module[body].args).to_vec();
        module[op].operands = retain_last(&module[op].operands);
    }
    module[op].results = retain_last(&module[op].results);
}

/// The block arguments that stand for the results of a prunable loop. Empty for a branch.
pub fn carried_args(module: &Module, op: OpId) -> &[ValueId] {
    let args = entry_args(module, op);
    &args[args.len().saturating_sub(module[op].results.len())..]
}

fn entry_args(module: &Module, op: OpId) -> &[ValueId] {
    module.entry_block(module[op].regions[0]).map_or(&[], |block| &module[block].args)
}

fn is_loop(module: &Module, op: OpId) -> bool {
    !entry_args(module, op).is_empty()
}

fn def(module: &Module, op: OpId) -> Option<&'static OpDef> {
    registry().def_of(&module[op])
}

fn is_prunable(module: &Module, op: OpId) -> bool {
    def(module, op).is_some_and(|def| def.traits.prunable)
}

fn terminators(module: &Module, op: OpId) -> Vec<OpId> {
    let blocks = module[op].regions.iter().flat_map(|&region| &module[region].blocks);
    let last_ops = blocks.filter_map(|&block| module[block].ops.last().copied());
    last_ops.filter(|&last| def(module, last).is_some_and(|def| def.traits.terminator)).collect()
}

struct Liveness {
    ops: Vec<bool>,
    values: Vec<bool>,
    /// The values that become live with each key. A result of a prunable op keeps its yielded and
    /// initial values alive, and a loop-carried block argument keeps its result alive.
    carriers: FxHashMap<ValueId, Vec<ValueId>>,
}

impl Liveness {
    /// Propagates liveness from `ops`, which have side effects. `holders` are all ops with regions.
    fn of(module: &Module, mut ops: Vec<OpId>, holders: &[OpId]) -> Self {
        let mut live = Self {
            ops: vec![false; module.op_count()],
            values: vec![false; module.value_count()],
            carriers: FxHashMap::default(),
        };
        holders.iter().filter(|&&op| is_prunable(module, op)).for_each(|&op| live.link(module, op));
        let mut values = Vec::new();
        while let Some(op) = ops.pop() {
            if std::mem::replace(&mut live.ops[op.index()], true) {
                continue;
            }
            let parent = module.parent_op(op);
            ops.extend(parent);
            if !module[op].regions.is_empty() {
                ops.extend(terminators(module, op));
            }
            let operands = &module[op].operands;
            let is_terminator = def(module, op).is_some_and(|def| def.traits.terminator);
            let carried =
                if is_terminator && parent.is_some_and(|parent| is_prunable(module, parent)) {
                    operands.len()
                } else if is_prunable(module, op) {
                    carried_args(module, op).len()
                } else {
                    0
                };
            values.extend(&operands[..operands.len() - carried]);
            while let Some(value) = values.pop() {
                if !std::mem::replace(&mut live.values[ValueId::index(value)], true) {
                    ops.extend(module.defining_op(value));
                    values.extend(live.carriers.get(&value).into_iter().flatten());
                }
            }
        }
        live
    }

    fn link(&mut self, module: &Module, op: OpId) {
        let (results, args) = (&module[op].results, carried_args(module, op));
        let initial = &module[op].operands[module[op].operands.len() - args.len()..];
        let yields = terminators(module, op).into_iter().map(|last| &module[last].operands[..]);
        for values in yields.chain([initial]) {
            for (&result, &value) in results.iter().zip(values) {
                self.carriers.entry(result).or_default().push(value);
            }
        }
        self.carriers.extend(args.iter().zip(results).map(|(&arg, &result)| (arg, vec![result])));
    }
}
