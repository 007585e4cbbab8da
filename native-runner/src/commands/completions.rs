//! `runner completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::Cli;
use crate::{Result, terminal};

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  runner completions bash > ~/.local/share/bash-completion/completions/runner
  runner completions fish > ~/.config/fish/completions/runner.fish")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(&self) -> Result<u8> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "runner", &mut script);
        terminal::print_bytes(&script).map(|()| 0)
    }
}
