//! Ops that have many right results, of which our run shows only one.

use rustc_hash::FxHashSet;
use ulpwise_ir::{Attr, Module, Op, OpId};

/// The starts of the names of the ops that draw from their host's generator.
const RANDOM: [&str; 7] = [
    "onnx.Bernoulli",
    "onnx.Multinomial",
    "onnx.Random",
    "torch.aten.bernoulli",
    "torch.aten.normal",
    "torch.aten.rand",
    "torch.aten.uniform",
];

/// The LAPACK routines whose vectors may each have either sign.
const SIGNLESS: [&str; 3] = ["syevd", "gesdd", "gesvd"];

pub fn draws_random_numbers(module: &Module) -> bool {
    let is_random =
        |name: &str| name.ends_with(".rng") || RANDOM.iter().any(|start| name.starts_with(start));
    module.all_ops().any(|op| is_random(&module[op].name))
}

/// Why another implementation may give values far from ours and still be right, if it may.
pub fn reason(module: &Module) -> Option<&'static str> {
    if draws_random_numbers(module) {
        return Some("the program draws random numbers, and another generator gives others");
    }
    if let Some(reason) = of_kernel(module) {
        return Some(reason);
    }
    let gives_indices = |op: &Op| &*op.name == "iree_linalg_ext.topk_v2" && op.results.len() > 1;
    if module.all_ops().any(|op| gives_indices(&module[op])) {
        return Some("it may depend on the order of equal elements in `topk_v2`, which is open");
    }
    let mut targets = module
        .all_ops()
        .filter_map(|op| module[op].attrs.get("call_target_name").and_then(Attr::as_str));
    targets
        .any(|target| SIGNLESS.iter().any(|routine| target.contains(routine)))
        .then_some("it may depend on an eigenvector or a singular vector, whose sign is open")
}

/// What a Triton kernel leaves to the order of its programs, or to its layouts.
fn of_kernel(module: &Module) -> Option<&'static str> {
    /// The case `exch` of `atomic_rmw_op`.
    const EXCHANGE: i64 = 10;
    let ops = || module.all_ops().map(|op| &module[op]);
    if !ops().any(Op::is_kernel) {
        return None;
    } else if module.lacks_grid() {
        return Some("the kernel's grid is not given");
    }
    if module.all_ops().any(|op| leaves_ties_open(module, op)) {
        return Some("the kernel lets a GPU pick any of several equal lanes");
    }
    let takes_any_order = |op: &Op| {
        &*op.name == "tt.reduce"
            && matches!(op.operands[..], [all] if module.ty(all).rank() == Some(1))
    };
    let reads = ops().filter(|op| !takes_any_order(op)).flat_map(|op| &op.operands);
    let reads = FxHashSet::from_iter(reads);
    ops().find_map(|op| {
        let is_read = op.results.iter().any(|result| reads.contains(result));
        let exchanges = op.attrs.get("atomic_rmw_op").and_then(Attr::as_int) == Some(EXCHANGE);
        match &*op.name {
            "tt.atomic_rmw" if !is_read && !exchanges => None,
            "tt.atomic_rmw" | "tt.atomic_cas" => {
                Some("it may depend on the order in which programs reach an atomic")
            }
            "tt.reshape" if op.attrs.get("allow_reorder").is_none() => None,
            "tt.reshape" | "tt.cat" => {
                is_read.then_some("the kernel lets a GPU reorder some lanes")
            }
            _ => None,
        }
    })
}

/// Whether `op` is like an argmax, with one comparison of its lanes and none to break a tie.
fn leaves_ties_open(module: &Module, op: OpId) -> bool {
    if &*module[op].name != "tt.reduce" || module[op].operands.len() < 2 {
        return false;
    }
    let compares_lanes = |inner: &&Op| {
        inner.name.starts_with("arith.cmp")
            && inner.operands.iter().all(|&lane| module.defining_op(lane).is_none())
    };
    module.children(op).map(|inner| &module[inner]).filter(compares_lanes).count() == 1
}
