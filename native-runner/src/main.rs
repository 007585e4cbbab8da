//! `runner`, the command line. It reads and writes files, and asks an engine for everything else.
//!
//! For example, `runner run a.mlir --input=@x.npy` reads both files, and then sends:
//!
//! ```text
//! Request::Load       the text, the flags and the bytes of x.npy
//! Request::Evaluate   followed by Request::Resume until the run is done
//! Request::Results    for the results as literals
//! ```

mod args;
mod command_test;
mod commands;
mod engine;
mod files;
mod program;
mod progress;
mod render;
mod search;
mod session;
mod signals;
mod source;
mod terminal;

use std::process::ExitCode;

use serde_json::json;
use ulpwise_core::api::Diagnostic;

/// mimalloc asks the system for huge pages, which makes filling a new tensor several times faster.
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

/// A stack size that fits the deepest nesting that the parser accepts. The main thread's stack may
/// be much smaller.
const STACK: usize = 8 << 20;

fn main() -> ExitCode {
    signals::catch_limits();
    #[cfg(unix)]
    if (rustix::process::getrlimit(rustix::process::Resource::Stack).current)
        .is_none_or(|bytes| bytes >= STACK as u64 / 2)
    {
        return run();
    }
    match std::thread::Builder::new().stack_size(STACK).spawn(run) {
        Ok(worker) => worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        // If no thread can be started, try on this one, whose stack may be enough for a small job.
        Err(_) => run(),
    }
}

fn run() -> ExitCode {
    let args::Cli { command, options } = args::parse();
    let _progress = progress::Progress::start();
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
