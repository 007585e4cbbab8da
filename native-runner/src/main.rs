//! `runner`, the command line. It reads and writes files, and asks an engine for everything else.

mod args;
mod command_test;
mod commands;
mod engine;
mod files;
mod program;
mod render;
mod search;
mod session;
mod source;
mod terminal;

use std::process::ExitCode;

use serde_json::json;
use ulpwise_core::api::Diagnostic;

/// It asks the system for huge pages, with which a fresh tensor is filled several times sooner.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Why a command ends early.
#[derive(Debug)]
pub enum Stop {
    /// An error that belongs to no place in a program.
    Error(Diagnostic),
    /// Nobody reads standard output any more.
    ClosedPipe,
}

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Self {
        Self::Error(error)
    }
}

pub type Result<T, E = Stop> = std::result::Result<T, E>;

/// What a shell reports of a program that a closed pipe has ended.
const CLOSED_PIPE: u8 = 141;

fn main() -> ExitCode {
    let args::Cli { command, options } = args::parse();
    ExitCode::from(match command.run(&options) {
        Ok(status) => status,
        Err(Stop::ClosedPipe) => CLOSED_PIPE,
        Err(Stop::Error(error)) => {
            render::announce(&error);
            if options.json {
                let diagnostic = render::Renderer::new("runner", "").json(&error);
                // The error may be that nothing can be written.
                let _ = terminal::print_json(&json!({ "diagnostics": [diagnostic] }));
            }
            error.kind.exit_status()
        }
    })
}
