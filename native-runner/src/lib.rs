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
pub mod embed;
mod engine;
mod files;
mod process;
mod program;
mod progress;
mod render;
mod search;
mod session;
mod signals;
mod source;
mod stated;
mod terminal;
mod tool;

use std::ffi::OsString;

use serde_json::json;
use ulpwise_core::api::Diagnostic;

/// Why a command ends early.
#[derive(Debug)]
enum Stop {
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

type Result<T, E = Stop> = std::result::Result<T, E>;

/// What a shell reports of a program that a closed pipe has ended.
const CLOSED_PIPE: u8 = 141;

/// A stack size that fits the deepest nesting that the parser accepts. The main thread's stack may
/// be much smaller.
const STACK: usize = 8 << 20;

/// Runs the command line `words` as the whole process, and gives its exit status.
pub fn main(words: Vec<OsString>) -> u8 {
    let run = move || {
        let cli = args::try_parse(words).unwrap_or_else(|error| error.exit());
        let _progress = progress::Progress::start();
        finish(cli)
    };
    signals::catch_limits();
    #[cfg(unix)]
    if (rustix::process::getrlimit(rustix::process::Resource::Stack).current)
        .is_none_or(|bytes| bytes >= STACK as u64 / 2)
    {
        return run();
    }
    match std::thread::Builder::new().stack_size(STACK).spawn(run.clone()) {
        Ok(worker) => worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        // If no thread can be started, try on this one, whose stack may be enough for a small job.
        Err(_) => run(),
    }
}

/// Runs a command to its end, and gives its exit status.
fn finish(args::Cli { command, options }: args::Cli) -> u8 {
    match command.run(&options) {
        Ok(status) => status,
        Err(Stop::ClosedPipe) => CLOSED_PIPE,
        Err(Stop::Error(error)) => {
            report_error(&error, options.json);
            error.kind.exit_status()
        }
    }
}

fn report_error(error: &Diagnostic, as_json: bool) {
    render::announce(error);
    if as_json {
        let diagnostic = render::Renderer::new("runner", "").json(error);
        // The error may be that nothing can be written.
        let _ = terminal::print_json(&json!({ "diagnostics": [diagnostic] }));
    }
}
