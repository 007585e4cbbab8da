//! The subcommands, one to a file. Each returns its exit status.
//!
//! Most follow the pattern of `extract`, which is a short one:
//!
//! ```text
//! Source::read(file)      reads the path, standard input or link
//! Session::start(..)      starts an engine
//! session.text(request)   sends a request, and collects the diagnostics
//! session.finish(json)    shows the diagnostics, and returns the exit status
//! ```

mod bench;
mod bisect;
mod compare;
mod completions;
mod diff;
mod engine;
mod explain;
mod extract;
mod opt;
mod reduce;
mod run;
mod share;
mod target;
mod test;
mod triage;

use clap::Subcommand;

use crate::Result;
use crate::args::Options;

#[derive(Subcommand)]
pub enum Command {
    Triage(triage::Triage),
    Opt(opt::Opt),
    Run(run::RunCommand),
    Explain(explain::Explain),
    Compare(compare::Compare),
    Bisect(bisect::Bisect),
    Reduce(reduce::Reduce),
    Test(test::Test),
    Extract(extract::Extract),
    Target(target::TargetCommand),
    Diff(diff::Diff),
    Bench(bench::Bench),
    Share(share::Share),
    Engine(engine::EngineCommand),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(&self, options: &Options) -> Result<u8> {
        match self {
            Self::Triage(command) => command.run(options),
            Self::Opt(command) => command.run(options),
            Self::Run(command) => command.run(options),
            Self::Explain(command) => command.run(options),
            Self::Compare(command) => command.run(options),
            Self::Bisect(command) => command.run(options),
            Self::Reduce(command) => command.run(options),
            Self::Test(command) => command.run(options),
            Self::Extract(command) => command.run(options),
            Self::Target(command) => command.run(options),
            Self::Diff(command) => command.run(options),
            Self::Bench(command) => command.run(options),
            Self::Share(command) => command.run(options),
            Self::Engine(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}

/// The status of a command over several files is that of the first that fails.
fn first_failure(statuses: impl IntoIterator<Item = Result<u8>>) -> Result<u8> {
    statuses
        .into_iter()
        .try_fold(0, |first, next| next.map(|next| if first == 0 { next } else { first }))
}
