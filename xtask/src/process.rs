//! Runs other programs, and prints each command line first.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Builds a command by splitting `line` at spaces. Add paths, which may contain spaces, with
/// [`Command::arg`].
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let name = words.next().unwrap_or_default();
    // On Windows npm is a script, which `Command` does not find by its bare name.
    let mut command = Command::new(which::which(name).unwrap_or_else(|_| name.into()));
    command.args(words);
    command
}

pub trait RunCommand {
    /// Shows the command, runs it, and fails if it does.
    fn run(&mut self) -> Result<()>;
    /// What the command prints, if it succeeds.
    fn read(&mut self) -> Option<String>;
}

impl RunCommand for Command {
    fn run(&mut self) -> Result<()> {
        let name = Path::new(self.get_program()).file_stem().unwrap_or_default();
        let words: Vec<&OsStr> = [name].into_iter().chain(self.get_args()).collect();
        let line = words.join(OsStr::new(" ")).display().to_string();
        eprintln!("$ {line}");
        let status = self.status().with_context(|| format!("cannot start `{line}`"))?;
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }

    fn read(&mut self) -> Option<String> {
        let output = self.output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

/// A path inside Cargo's target directory, which is two levels above this program.
pub fn target(path: &str) -> Result<PathBuf> {
    let program = std::env::current_exe()?;
    Ok(program.ancestors().nth(2).context("xtask is not in a target directory")?.join(path))
}
