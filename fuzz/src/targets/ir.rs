//! MLIR text: the parser, the verifier, the passes and the printer, and then both tiers.

use fastrand::Rng;
use ulpwise_core::api::{Form, Load, Request};

use super::{choices, text};
use crate::agreement;
use crate::engine::{follow, is_valid, load, opt, settings};
use crate::seeds::{changed, program, single_op};

pub fn case(rng: &mut Rng) -> Vec<u8> {
    if rng.u8(..3) == 0 { changed(&program(rng), rng) } else { single_op(rng) }.into()
}

pub fn valid_case(rng: &mut Rng) -> Vec<u8> {
    // If the verifier itself fails, the check shows it.
    let passes = |it: &Vec<u8>| std::panic::catch_unwind(|| is_valid(&text(it))).unwrap_or(true);
    std::iter::repeat_with(|| case(rng)).find(passes).unwrap()
}

/// Whatever is accepted can be transformed, printed and read back.
pub fn transform(input: &[u8]) -> bool {
    const FLAGS: [&str; 7] = [
        "--inline",
        "--tosa-infer-shapes",
        "--tosa-validate=strict-op-spec-alignment",
        "--print-syntax=llvm22",
        "--print-syntax=llvm24",
        "--mlir-print-op-generic",
        "--mlir-print-debuginfo",
    ];
    let text = &*text(input);
    if !is_valid(text) {
        return false;
    }
    for flags in [&["--canonicalize", "--cse"][..], &[choices(input).choice(FLAGS).unwrap()]] {
        if let Ok(Err(error)) = opt(text, flags).map(|printed| opt(&printed, &[])) {
            panic!("printed IR is refused: {error}, after {flags:?}");
        }
    }
    true
}

/// A valid program gives the same bits however it is run, and can be explained and watched.
pub fn evaluate(input: &[u8]) -> bool {
    let (text, mut rng) = (&*text(input), choices(input));
    if !is_valid(text) {
        return false;
    }
    let seed = rng.u64(..);
    let ends_well = agreement::check(text, seed, settings());
    let (flags, request): (&[&str], _) = match rng.u8(..8) {
        0 => (&[], Request::Explain { observed: Vec::new(), fix: true, budget: Some(1e-3) }),
        1 => (&[], Request::Watch),
        2 => (&["--sum-order=pairwise"], Request::Evaluate),
        3 => (&[], Request::Evaluate),
        _ => return ends_well,
    };
    follow(Load { seed, ..load(text, flags) }, &request, Form::Literal);
    ends_well
}
