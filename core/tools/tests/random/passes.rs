//! On random programs, the passes keep every bit, reach a fixed point and print valid IR.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_ir::{Attr, Module};
use ulpwise_passes::Log;

use crate::pass_case::{Case, RUNS};
use crate::program_count;

#[test]
fn the_passes_keep_every_bit() {
    let count = program_count(240);
    let (mut defined, mut rules) = (0, FxHashSet::default());
    for seed in 0..count {
        let mut log = Log { fired: Some(Vec::new()) };
        match Case::new(seed).and_then(|case| case.check_passes(&mut log).map(|()| case)) {
            Ok(case) => defined += case.runs.len() as u64,
            Err(failure) => panic!("program {seed}: {failure}"),
        }
        rules.extend(log.fired.into_iter().flatten().map(|fired| fired.rule));
    }
    assert!(defined > count * RUNS / 2, "only {defined} runs were defined");
    assert!(rules.len() >= 30, "only these rules fired: {rules:?}");
}

/// Replaces each float op of this name whose second operand is this constant by its first.
fn drop_neutral(module: &mut Module, name: &str, neutral: f64) {
    let is_neutral = |value| {
        let attrs = &module[module.defining_op(value)?].attrs;
        let constant = attrs.get("value").and_then(Attr::to_tensor)?;
        let elem = Some(constant.elem()).filter(|elem| !elem.is_int())?;
        (constant.splat_bits()? == elem.from_f64(neutral).into()).then_some(())
    };
    let ops = module.all_ops().map(|op| &module[op]);
    let dropped = ops.filter(|op| *op.name == *name && is_neutral(op.operands[1]).is_some());
    let replaced: FxHashMap<_, _> = dropped.map(|op| (op.results[0], op.operands[0])).collect();
    module.replace_uses(module.root.unwrap(), &replaced);
}

/// The first is wrong only for -0 and NaN payloads, and the second only for NaN payloads.
#[test]
fn unsound_rules_are_caught() {
    for (name, neutral) in [("stablehlo.add", 0.0), ("stablehlo.multiply", 1.0)] {
        let failure = (1..30_000).step_by(3).find_map(|seed| {
            Case::new(seed).unwrap().check(|module| drop_neutral(module, name, neutral)).err()
        });
        assert!(failure.is_some_and(|failure| failure.starts_with("result #")), "{name}");
    }
}
