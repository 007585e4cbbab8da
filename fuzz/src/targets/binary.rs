//! MLIR bytecode and StableHLO artifacts, and the flatbuffers of TOSA and `jax.export`.

use std::fs;

use fastrand::Rng;
use ulpwise_core::SourceText;

use crate::mutate::mutate_bytes;
use crate::seeds::files_in;

/// One of the files that other tools wrote for the tests, changed.
fn sample(extensions: &[&str], rng: &mut Rng) -> Vec<u8> {
    let mut paths = files_in(&["tests/binary/written"]);
    paths.retain(|path| extensions.iter().any(|wanted| path.extension().unwrap() == *wanted));
    let file = fs::read(rng.choice(paths).unwrap()).unwrap();
    (0..rng.usize(1..4)).fold(file, |file, _| mutate_bytes(&file, rng))
}

pub fn bytecode(rng: &mut Rng) -> Vec<u8> {
    sample(&["mlirbc"], rng)
}

pub fn flatbuffer(rng: &mut Rng) -> Vec<u8> {
    sample(&["tosa", "jax"], rng)
}

/// A file is decoded, which also parses, verifies and prints it, or is refused in a short message.
pub fn read(file: &[u8]) -> bool {
    let Err(error) = SourceText::from_bytes(file) else { return true };
    let message = &error.diagnostics()[0].message;
    assert!(message.starts_with("this ") && message.len() < 1000, "a poor refusal: {message}");
    false
}
