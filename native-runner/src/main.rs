//! The `runner` program. All that it does is in the library beside it, which the Python package
//! also calls.

use std::process::ExitCode;

/// mimalloc asks the system for huge pages, which makes filling a new tensor several times faster.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    ulpwise_runner::main(std::env::args_os().collect()).into()
}
