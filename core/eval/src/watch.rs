//! Records chosen values while a program runs.
//!
//! A *watch* is an internal op, with a name that MLIR text cannot contain, that is inserted after
//! the value's definition. It prevents the ops around it from being fused or run as kernels. Since
//! it is added to a copy of the module, other runs are not slowed.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_ir::{BlockId, Module, Op, ValueId};
use ulpwise_kernel::Tracking;
use ulpwise_op::{Action, Semantics, Value};

const WATCH: &str = "<watch>";
const WATCH_MEMORY: &str = "<watch memory>";

/// How many executions of a watched value are recorded, if it is in a loop or a callee.
pub const MAX_SIGHTINGS: usize = 4096;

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
                append(&mut module, block, WATCH, value);
            }
        }
    }
    module
}

/// Makes `module` also record what each of `memrefs` holds after its block's last use of it, or of
/// any view of the same memory.
pub fn watch_memory(module: &mut Module, memrefs: &[ValueId]) {
    let wanted: FxHashSet<_> = memrefs.iter().copied().collect();
    let blocks: FxHashSet<_> =
        memrefs.iter().filter_map(|&value| module.defining_block(value)).collect();
    for block in blocks {
        let ops = std::mem::take(&mut module[block].ops);
        // `roots` pairs each memref with the one that it is a view of. `ends` holds, for each root,
        // the number of ops up to and including its last use.
        let mut roots: Vec<_> = module[block].args.iter().map(|&arg| (arg, arg)).collect();
        let (mut root_of, mut ends) = (FxHashMap::default(), FxHashMap::default());
        for (at, &op) in ops.iter().enumerate() {
            let Op { name, results, .. } = &module[op];
            if results.is_empty() && (at + 1 == ops.len() || &**name == "memref.dealloc") {
                continue;
            }
            let mut source = None;
            for &used in module.walk(op).flat_map(|op| &module[op].operands) {
                if module.ty(used).is_memref() {
                    let root = root_of.get(&used).copied().unwrap_or(used);
                    source.get_or_insert(root);
                    ends.insert(root, at + 1);
                }
            }
            for &made in results.iter().filter(|&&made| module.ty(made).is_memref()) {
                let root = source.unwrap_or(made);
                root_of.insert(made, root);
                roots.push((made, root));
                ends.insert(root, at + 1);
            }
        }
        let mut due = vec![Vec::new(); ops.len() + 1];
        for (value, root) in roots.into_iter().filter(|(value, _)| wanted.contains(value)) {
            due[ends.get(&root).copied().unwrap_or(0)].push(value);
        }
        for (at, values) in due.into_iter().enumerate() {
            values.into_iter().for_each(|value| append(module, block, WATCH_MEMORY, value));
            module[block].ops.extend(ops.get(at));
        }
    }
}

fn append(module: &mut Module, block: BlockId, name: &str, value: ValueId) {
    let mut watch = Op::new(name.into(), None, module.value_span(value));
    watch.operands.push(value);
    let watch = module.add_op(watch, []);
    module.append_op(block, watch);
}

/// What `op` does, if it is a watch.
pub(super) fn action(op: &Op) -> Option<Action> {
    let is_memory = &*op.name == WATCH_MEMORY;
    if !is_memory && &*op.name != WATCH {
        return None;
    }
    let &value = op.operands.first()?;
    let record = Semantics::effect(move |host, mut inputs| {
        let sightings = host.watched.entry(value).or_default();
        if sightings.len() < MAX_SIGHTINGS {
            let first = sightings.first().filter(|first| first.rank() > 0).cloned();
            sightings.extend(host.cx.with_tracking(Tracking::Off, |cx| match inputs.pop()? {
                // A copy for each execution could fill the memory, so later ones repeat the first
                // and serve only to count.
                Value::MemRef(seen) if is_memory => first.or_else(|| seen.snapshot(cx).ok()),
                seen => seen.into_tensor(cx).ok(),
            }));
        }
        Ok(Vec::new())
    });
    Some(record.action)
}
