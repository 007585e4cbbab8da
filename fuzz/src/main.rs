//! The coverage-guided fuzzer. It takes libFuzzer's flags.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use ulpwise_fuzz::guided::{change, check, prepare};

fuzz_target!(init: prepare(), |input: &[u8]| check(input));

fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    change(buffer, size, max_size, seed).unwrap_or_else(|| fuzzer_mutate(buffer, size, max_size))
});
