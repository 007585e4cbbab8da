//! The steps that every tool shares: from text and `mlir-opt`'s flags to a checked module, and from
//! there to printed IR or to an evaluation.

mod compile;
mod expect;
mod flags;
mod guess;
mod opt;
mod options;
mod program;
mod regex;
mod run;
mod runner;
mod sliced;
mod source;
mod target;
mod watch;

pub use compile::{Compiled, Function, check, rules};
pub use expect::{Expectations, Strictness};
pub(crate) use flags::Flags;
pub use guess::{guess_flags, passes_named_by, spell};
pub use opt::{opt, opt_part};
pub use options::Options;
pub use program::Program;
pub(crate) use regex::{from_posix, regex};
pub use run::{Evaluation, Settings};
pub use runner::{Outcome, Runner};
pub use sliced::{Pace, Sliced};
pub use source::Source;
pub use target::targets;
pub use watch::{Recording, owner};
