//! The tools that are built on the evaluator: they find the IR in a bug report, run it, and
//! explain, compare, bisect, reduce and test it.
//!
//! Most start the same way. For `runner run report.md -- --canonicalize`:
//!
//! ```text
//! paste::find            finds the MLIR in the report, and divides it into parts
//! job::Options::parse    reads the flags
//! job::Program::load     parses and verifies a part, runs the passes, and picks the entry
//! job::Program::start    begins the evaluation
//! ```
//!
//! The tools that search are `async` only so that they can pause: they yield through a `job::Pace`
//! after a number of steps, which lets the caller show progress or stop them.

pub mod bisect;
pub mod compare;
pub mod explain;
pub mod inspect;
pub mod job;
pub mod judge;
pub mod link;
pub mod lit;
pub mod paste;
pub mod reduce;
pub mod stated;
pub mod summary;
pub mod tool;
pub mod triage;
