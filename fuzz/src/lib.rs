//! Fuzz targets: each takes any bytes, hands them to the engine, and panics if the answer is wrong.
//!
//! Two drivers share them. `tests/seeded.rs` tries a few hundred seeded cases of each, as an ordinary
//! test, and [`guided`] lets libFuzzer search for inputs that reach new code. See `docs/fuzzing.md`.

mod agreement;
mod engine;
pub mod guided;
mod mutate;
mod seeds;
mod targets;

use fastrand::Rng;
pub use targets::TARGETS;

pub struct Target {
    pub name: &'static str,
    /// Makes an input from the project's own files. Most are a little damaged.
    pub case: fn(&mut Rng) -> Vec<u8>,
    /// Changes an input in a way that is likely to get past the reader's first checks.
    pub change: fn(&[u8], &mut Rng) -> Vec<u8>,
    /// Panics on a fault, and tells whether the input was accepted.
    pub check: fn(&[u8]) -> bool,
}

impl Target {
    pub fn named(name: &str) -> Option<&'static Self> {
        TARGETS.iter().find(|target| target.name == name)
    }
}

/// The kind of a failure: the start of its message, without numbers or quoted text.
pub fn kind_of(panic: &(dyn std::any::Any + Send)) -> String {
    let message = panic.downcast_ref::<String>().map(String::as_str);
    let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
    message
        .split('`')
        .step_by(2)
        .flat_map(str::chars)
        .filter(|c| !c.is_numeric())
        .take(80)
        .collect()
}
