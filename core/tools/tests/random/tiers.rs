//! Holds the optimized tier to the reference tier: in values, faults and blame, in the shadow
//! values of a shadow run, and under every kind of what-if.

use std::sync::Arc;

use fastrand::Rng;
use ulpwise_diag::Diagnostic;
use ulpwise_eval::Machine;
use ulpwise_ir::Module;
use ulpwise_kernel::{Context, Tier};
use ulpwise_num::Elem;
use ulpwise_shadow::{Observer, Order, Policy, shadow_of};
use ulpwise_tensor::Tensor;
use ulpwise_tools::explain::Choices;

use crate::builder::{Builder, special};
use crate::pass_case::{inputs, load, main_of};
use crate::{loops, program_count};

/// The bits of each result and of its shadow value, or the error with its notes.
type TierResult = Result<Vec<[Vec<u128>; 2]>, Diagnostic>;

/// No shadow, the shadow of `explain`, and one of the what-ifs.
fn policies(module: &Module, seed: u64) -> [Option<Policy>; 3] {
    let named = |name: &str| Some(name.to_owned());
    let what_ifs = [
        Choices { accumulator: named("f32"), ..Choices::default() },
        Choices { element_type: named("bf16"), ..Choices::default() },
        Choices { order: Order::Pairwise, ..Choices::default() },
        Choices { element_type: named("f32"), ..Choices::default() },
        Choices { order: Order::Lanes(4), accumulator: named("f32"), ..Choices::default() },
    ];
    [
        None,
        Some(Policy::default()),
        what_ifs[seed as usize % what_ifs.len()].policy(module).unwrap(),
    ]
}

/// The outcome, and whether a loop ran as kernels or a stretch of ops was fused.
fn run(
    module: &Arc<Module>,
    inputs: &[Tensor],
    tier: Tier,
    policy: Option<Policy>,
) -> (TierResult, bool) {
    let mut cx = Context::default();
    cx.tier = tier;
    // What a what-if leaves in its shadow values is never shown.
    let shows_shadow_values = policy.as_ref().is_some_and(|policy| !policy.commits);
    if let Some(policy) = policy {
        Observer::new(policy, false).attach(&mut cx);
    }
    let mut machine =
        Machine::new(module.clone(), main_of(module).op, inputs.into(), cx, 0).unwrap();
    let results = std::iter::repeat_with(|| machine.resume()).find_map(Result::transpose).unwrap();
    let bits = |result: &Tensor| {
        let shadow_value =
            shows_shadow_values.then(|| shadow_of(&mut Context::default(), result).unwrap());
        let shadow_value = shadow_value.iter().flat_map(|shadow_value| {
            shadow_value.bits().map(|bits| canonical(shadow_value.elem(), bits))
        });
        [result.bits().collect(), shadow_value.collect()]
    };
    let is_quick = |text: &str| text.ends_with("ran as kernels") || text.contains("= fused (");
    let ran_as_kernels = machine.describe_code().iter().any(|note| is_quick(&note.message));
    (results.map(|results| results.iter().map(bits).collect()), ran_as_kernels)
}

/// A shadow value that is NaN may be any NaN.
fn canonical(elem: Elem, bits: u128) -> u128 {
    if elem == Elem::F64 && f64::from_bits(bits as u64).is_nan() { u128::MAX } else { bits }
}

#[derive(Default)]
struct Tally {
    runs: u64,
    errors: u64,
    as_kernels: u64,
}

impl Tally {
    fn compare(&mut self, seed: u64, text: &str, element: fn(&mut Rng, Elem) -> u64) {
        self.compare_under(usize::MAX, seed, text, element);
    }

    /// Compares under the first `count` of the [`policies`].
    fn compare_under(
        &mut self,
        count: usize,
        seed: u64,
        text: &str,
        element: fn(&mut Rng, Elem) -> u64,
    ) {
        let module = Arc::new(load(text).unwrap());
        let inputs = inputs(&module, seed, element);
        for policy in policies(&module, seed).into_iter().take(count) {
            let (expected, _) = run(&module, &inputs, Tier::Reference, policy.clone());
            let (found, ran_as_kernels) = run(&module, &inputs, Tier::Optimized, policy.clone());
            if let (Ok(found), Ok(expected)) = (&found, &expected) {
                let [found, expected] = [found, expected].map(|all| all.iter().flatten().flatten());
                let difference = found.zip(expected).enumerate().find(|(_, (a, b))| a != b);
                assert_eq!(difference, None, "program {seed} under {policy:?}:\n{text}");
            }
            assert_eq!(found, expected, "program {seed} under {policy:?}:\n{text}");
            self.runs += 1;
            self.errors += u64::from(expected.is_err());
            self.as_kernels += u64::from(ran_as_kernels);
        }
    }
}

#[test]
fn the_tiers_agree_on_tensor_programs() {
    let mut tally = Tally::default();
    (0..program_count(200)).for_each(|seed| tally.compare(seed, &Builder::program(seed), special));
    assert!(tally.errors > 0 && tally.errors < tally.runs / 2, "{} errors", tally.errors);
}

/// Only tensors of thousands of elements are fused, and only when there is no shadow.
#[test]
fn the_tiers_agree_on_large_tensors() {
    let seldom_special = |rng: &mut Rng, elem: Elem| match elem {
        _ if rng.u16(..2000) == 0 => special(rng, elem),
        Elem::Float(format) => format.from_f64(rng.f64() * 4.0 - 2.0),
        _ => elem.wrap(rng.i64(1..7)),
    };
    let mut tally = Tally::default();
    for seed in 0..program_count(200) / 20 {
        tally.compare_under(1, seed, &Builder::scaled_program(seed, 67), seldom_special);
    }
    assert!(tally.as_kernels > 0, "none of {} programs was fused", tally.runs);
}

#[test]
fn the_tiers_agree_on_loop_nests() {
    let ordinary = |rng: &mut Rng, elem: Elem| match elem {
        Elem::Float(format) => format.from_f64(rng.f64() * 40.0 - 10.0),
        _ => elem.wrap(rng.i64(1..30)),
    };
    let mut tally = Tally::default();
    (0..program_count(80)).for_each(|seed| tally.compare(seed, &loops::program(seed), ordinary));
    let Tally { runs, errors, as_kernels } = tally;
    assert!(errors > runs / 20 && errors < runs * 2 / 3, "{errors} of {runs} runs were errors");
    assert!(as_kernels > runs / 10, "only {as_kernels} of {runs} runs took the kernels");
}
