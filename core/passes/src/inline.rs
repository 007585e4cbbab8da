//! Replaces calls by the bodies of their callees.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, BlockId, Location, LocationKind, Module, Name, Op, OpId, ValueId};
use ulpwise_op::{Action, Control, Env, Purpose, Symbols};
use ulpwise_syntax::MAX_NESTING;

use super::canonicalize::canonicalize;
use super::{Log, draws};

/// Inlining stops when it has made this many ops, since a chain of calls can double at each link.
const MAX_NEW_OPS: usize = 1 << 20;

/// A `loc` stops growing at this size, so that a long chain of calls does not nest it too deeply.
const MAX_LOCATION_NODES: usize = MAX_NESTING / 2;

/// Canonicalizing can leave a function with one block, which the next round then inlines.
const MAX_ROUNDS: usize = 8;

/// Inlines every call of a function that has one block and is not recursive, and canonicalizes. Then
/// drops the private functions that nothing refers to.
pub fn inline(module: &mut Module, log: &mut Log) {
    let limit = module.op_count() + MAX_NEW_OPS;
    canonicalize(module, log);
    for _ in 0..MAX_ROUNDS {
        if !inline_calls(module, log, limit) {
            break;
        }
        canonicalize(module, log);
    }
    drop_unused(module);
}

/// Inlines calls without simplifying anything, so that even an op whose result is unused still
/// runs.
pub fn expand_calls(module: &mut Module) {
    draws::pin(module);
    inline_calls(module, &mut Log::default(), module.op_count() + MAX_NEW_OPS);
    drop_unused(module);
}

/// Returns whether any call was inlined.
fn inline_calls(module: &mut Module, log: &mut Log, limit: usize) -> bool {
    let symbols = Symbols::new(module);
    let env = Env { module, registry: registry(), symbols: &symbols, purpose: Purpose::Check };
    let callee = |op| match env.view(op)?.semantics().ok()?.action {
        Action::Control(Control::Call(callee)) => Some((op, callee)),
        _ => None,
    };
    let callees: FxHashMap<OpId, OpId> = module.all_ops().filter_map(callee).collect();
    let (ready, affine) = Default::default();
    let mut inliner = Inliner { module, log, callees, ready, affine, limit, changed: false };
    inliner.move_single_use_callees();
    for function in inliner.callees_first() {
        let depth = inliner.expand(function, &mut FxHashMap::default(), 0);
        let module = &*inliner.module;
        let is_affine =
            |op: OpId| registry().def_of(&module[op]).is_some_and(|def| def.traits.affine);
        inliner.affine.extend(module.walk(function).any(is_affine).then_some(function));
        if is_simple(module, function)
            && !module.walk(function).any(|op| inliner.callees.get(&op) == Some(&function))
        {
            inliner.ready.insert(function, depth);
        }
    }
    inliner.changed
}

/// Adds the call to the `loc` of an op that was inlined there.
fn locate_at_call(module: &mut Module, call: OpId, inlined: OpId) {
    let Some(caller) = module[call].location.clone() else { return };
    let location: Location = match module[inlined].location.clone() {
        Some(callee) => LocationKind::CallSite { callee, caller }.into(),
        None => caller,
    };
    if location.is_within(MAX_LOCATION_NODES) {
        module[inlined].location = Some(location);
    }
}

fn is_function(module: &Module, op: OpId) -> bool {
    module[op].attrs.get("function_type").is_some() && module.children(op).next().is_some()
}

fn allows_inlining(op: &Op) -> bool {
    op.attrs.get("no_inline").is_none()
}

/// Whether a function's body can stand in the place of a call, if it is not recursive.
fn is_simple(module: &Module, function: OpId) -> bool {
    let [block] = module[module[function].regions[0]].blocks[..] else { return false };
    // Inlining drops the terminator, which would lose the fault of a `ub.unreachable`.
    let returns =
        module[block].ops.last().is_some_and(|&last| module[last].name.ends_with(".return"));
    returns && allows_inlining(&module[function])
}

struct Inliner<'a> {
    module: &'a mut Module,
    log: &'a mut Log,
    callees: FxHashMap<OpId, OpId>,
    /// The functions that may be inlined, with how deep their regions nest.
    ready: FxHashMap<OpId, usize>,
    /// The functions that contain affine ops, which may be inlined only at the top level of a
    /// function.
    affine: FxHashSet<OpId>,
    limit: usize,
    changed: bool,
}

impl Inliner<'_> {
    /// The calls at the top level of a function that are the only references to a private callee.
    fn only_calls(&self) -> FxHashMap<OpId, OpId> {
        let module = &*self.module;
        let mut references: FxHashMap<&str, usize> = FxHashMap::default();
        for name in module.all_ops().flat_map(|op| symbol_paths(&module[op])).flatten() {
            *references.entry(name).or_default() += 1;
        }
        let is_only_call = |&(&call, &callee): &(&OpId, &OpId)| {
            module[callee].visibility() == "private"
                && module[callee].symbol_name().and_then(|name| references.get(name)) == Some(&1)
                && is_function(module, callee)
                && is_simple(module, callee)
                && allows_inlining(&module[call])
                && module.parent_op(call).is_some_and(|parent| is_function(module, parent))
        };
        self.callees.iter().filter(is_only_call).map(|(&call, &callee)| (call, callee)).collect()
    }

    /// Moves the body of each function that has only one call to that call, from the outermost
    /// caller inwards. Copying from the innermost callee outwards is quadratic on a chain of calls.
    fn move_single_use_callees(&mut self) {
        let calls = self.only_calls();
        let movable: FxHashSet<OpId> = calls.values().copied().collect();
        let module = &mut *self.module;
        let stays = |&op: &OpId| is_function(module, op) && !movable.contains(&op);
        let mut moved = FxHashSet::default();
        for function in Vec::from_iter(module.all_ops().filter(stays)) {
            let mut renamed = FxHashMap::default();
            for block in module[module[function].regions[0]].blocks.clone() {
                let mut pending = std::mem::take(&mut module[block].ops);
                pending.reverse();
                while let Some(op) = pending.pop() {
                    let Some(&callee) = calls.get(&op) else {
                        module.append_op(block, op);
                        continue;
                    };
                    self.log.record("inline", &module[op]);
                    let body = &module[module[module[callee].regions[0]].blocks[0]];
                    let mut ops = body.ops.iter().rev();
                    let returned = ops.next().into_iter().flat_map(|&last| &module[last].operands);
                    let arguments = body.args.iter().zip(&module[op].operands);
                    let results = module[op].results.iter().zip(returned);
                    renamed.extend(arguments.chain(results).map(|(&old, &new)| (old, new)));
                    pending.extend(ops);
                    moved.insert(callee);
                    for inner in Vec::from_iter(module.walk(callee).skip(1)) {
                        draws::note_inlined(module, op, inner, inner);
                        locate_at_call(module, op, inner);
                    }
                }
            }
            module.replace_uses(function, &renamed);
        }
        self.changed |= !moved.is_empty();
        module.detach(&moved);
    }

    /// Every function with a body, after those that it calls, but for cycles.
    fn callees_first(&self) -> Vec<OpId> {
        let module = &*self.module;
        let mut stack: Vec<(OpId, bool)> =
            module.all_ops().filter(|&op| is_function(module, op)).map(|op| (op, false)).collect();
        let (mut order, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some((function, is_finished)) = stack.pop() {
            if is_finished {
                order.push(function);
            } else if seen.insert(function) {
                stack.push((function, true));
                stack.extend(
                    module.walk(function).filter_map(|op| Some((*self.callees.get(&op)?, false))),
                );
            }
        }
        order
    }

    /// Inlines the calls inside `parent`, which lies `depth` regions deep. Gives the depth reached.
    fn expand(
        &mut self,
        parent: OpId,
        renamed: &mut FxHashMap<ValueId, ValueId>,
        depth: usize,
    ) -> usize {
        let mut deepest = depth;
        for region in self.module[parent].regions.clone() {
            for block in self.module[region].blocks.clone() {
                for op in std::mem::take(&mut self.module[block].ops) {
                    let callee = self
                        .callees
                        .get(&op)
                        .copied()
                        .filter(|_| allows_inlining(&self.module[op]));
                    let fits = |&(callee, inner): &(OpId, usize)| {
                        (depth == 0 || !self.affine.contains(&callee))
                            && depth + inner < MAX_NESTING / 2
                            && self.module.op_count() < self.limit
                    };
                    match callee
                        .and_then(|callee| Some((callee, *self.ready.get(&callee)?)))
                        .filter(fits)
                    {
                        Some((callee, inner)) => {
                            self.log.record("inline", &self.module[op]);
                            self.changed = true;
                            self.splice(op, callee, block, renamed);
                            deepest = deepest.max(depth + inner);
                        }
                        None => {
                            self.module[block].ops.push(op);
                            deepest = deepest.max(self.expand(op, renamed, depth + 1));
                        }
                    }
                }
            }
        }
        if depth == 0 {
            self.module.replace_uses(parent, renamed);
        }
        deepest
    }

    fn splice(
        &mut self,
        call: OpId,
        callee: OpId,
        block: BlockId,
        renamed: &mut FxHashMap<ValueId, ValueId>,
    ) {
        let module = &mut *self.module;
        let body = module[module[module[callee].regions[0]].blocks[0]].clone();
        let Some((&terminator, ops)) = body.ops.split_last() else { return };
        let mut copies: FxHashMap<_, _> =
            body.args.iter().copied().zip(module[call].operands.iter().copied()).collect();
        for &op in ops {
            let copy = module.copy_op(op, &mut copies);
            module.append_op(block, copy);
            // A copied call may close a cycle.
            for (op, copy) in Vec::from_iter(module.walk(op).zip(module.walk(copy))) {
                self.callees.extend(self.callees.get(&op).map(|&callee| (copy, callee)));
                draws::note_inlined(module, call, op, copy);
                locate_at_call(module, call, copy);
            }
        }
        let returned = module[terminator].operands.iter().map(|value| copies[value]);
        renamed.extend(module[call].results.iter().copied().zip(returned));
    }
}

/// The symbols that an op's attributes name, each as a path such as `@module::@function`.
fn symbol_paths(op: &Op) -> Vec<&[Name]> {
    let mut paths = Vec::new();
    let mut attrs: Vec<&Attr> = op.attrs.iter().map(|(_, attr)| attr).collect();
    while let Some(attr) = attrs.pop() {
        match attr {
            Attr::Array(items) => attrs.extend(items.iter()),
            Attr::Dict(entries) => attrs.extend(entries.iter().map(|(_, attr)| attr)),
            Attr::Symbol(path) => paths.push(&path[..]),
            _ => {}
        }
    }
    paths
}

fn drop_unused(module: &mut Module) {
    let symbols = Symbols::new(module);
    let is_private =
        |op: &Op| op.visibility() == "private" && op.attrs.get("function_type").is_some();
    let private: FxHashSet<OpId> = module.all_ops().filter(|&op| is_private(&module[op])).collect();
    let (mut used, mut pending) = (FxHashSet::default(), Vec::from_iter(module.root));
    while let Some(op) = pending.pop() {
        pending.extend(module.children(op).filter(|child| !private.contains(child)));
        for path in symbol_paths(&module[op]) {
            let named = symbols.find(module, op, &path[0]).filter(|named| private.contains(named));
            pending.extend(named.filter(|&named| used.insert(named)));
        }
    }
    module.detach(&private.difference(&used).copied().collect());
}
