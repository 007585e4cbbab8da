//! Ops that have many right results, of which our run shows only one.

use ulpwise_ir::{Attr, Module};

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
    let mut targets = module
        .all_ops()
        .filter_map(|op| module[op].attrs.get("call_target_name").and_then(Attr::as_str));
    targets
        .any(|target| SIGNLESS.iter().any(|routine| target.contains(routine)))
        .then_some("it may depend on an eigenvector or a singular vector, whose sign is open")
}
