//! Keeps the passes from changing the values that a module draws at random.

use ulpwise_dialects::registry;
use ulpwise_ir::{Module, OpId};
use ulpwise_op::Env;

/// Numbers the random draws before the first pass runs. Numbering them afterwards would usually
/// give the same streams, but not if a fold has removed a draw, for example by choosing one side of
/// a branch on a constant.
pub fn pin(module: &mut Module) {
    if !module.draws.numbers.is_empty() {
        return;
    }
    module.draws.numbers = Env::checking(module, registry(), |env| {
        let module = env.module;
        if !module.all_ops().any(|op| env.is_draw(op)) {
            return Default::default();
        }
        let called = module.named_symbols();
        let entries = module.all_ops().filter(|&op| {
            let op = &module[op];
            let is_called = op.symbol_name().is_some_and(|name| called.contains(name));
            op.signature().is_some() && (op.visibility() != "private" || !is_called)
        });
        entries.map(|entry| (entry, env.number_draws(entry))).collect()
    });
}

/// Records that inlining `call` has copied or moved the callee's op `original` to `inlined`.
pub fn note_inlined(module: &mut Module, call: OpId, original: OpId, inlined: OpId) {
    if module.draws.numbers.is_empty() {
        return;
    }
    let op = &module[original];
    let may_call = op.attrs.iter().any(|(_, attr)| attr.as_symbol().is_some());
    if may_call || registry().def_of(op).is_some_and(|def| def.traits.draws) {
        module.draws.note_inlined(call, original, inlined);
    }
}
