//! The steps that every tool shares: from text and `mlir-opt`'s flags to a verified module, and
//! from there to printed IR or to an evaluation.
//!
//! ```text
//! Options::parse(["--cse"])          reads the flags
//! Program::load(parts, entry, ..)    parses, verifies, runs the passes and finds the function
//! program.inputs(specs, seed, ..)    builds its arguments
//! program.start(arguments, ..)       returns an Evaluation, which `resume` runs a slice at a time
//! ```
//!
//! A tool that runs one program on many inputs uses a [`Runner`], which reuses the compiled code.

mod compile;
mod define;
mod entry;
mod expect;
mod fit;
mod flags;
mod grid;
mod guess;
pub(crate) mod iree;
pub mod like;
mod missing;
mod opt;
mod options;
mod outline;
mod program;
mod regex;
mod run;
mod run_flags;
mod runner;
mod sliced;
mod source;
mod target;
mod vscale;
mod watch;

pub use compile::{Compiled, Function, check, rules};
pub(crate) use define::supplies;
pub(crate) use entry::references;
pub use expect::{Expectations, Strictness};
pub use fit::TRIAL_STEPS;
pub(crate) use flags::Flags;
pub use guess::{guess_flags, passes_named_by, spell};
pub use opt::{opt, opt_part};
pub use options::Options;
pub(crate) use options::{passes_in, sounds_like_a_pass};
pub use program::Program;
pub(crate) use regex::{from_posix, regex};
pub use run::{Evaluation, Settings};
pub use run_flags::RunFlags;
pub use runner::{RunOutcome, Runner};
pub use sliced::{Pace, Sliced};
pub use source::Source;
pub use target::targets;
pub use watch::{Recording, owner};
