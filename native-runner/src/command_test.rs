//! Runs the user's own test command on the candidates of a reduction. No shell is involved.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;
use ulpwise_core::api::Diagnostic;

use crate::{files, process};

/// How much of what the command writes is searched.
const MAX_OUTPUT: u64 = 1 << 26;

pub struct CommandTest {
    words: Vec<String>,
    /// If set, a candidate shows the fault when the command prints this text, whatever its exit
    /// status.
    wanted_output: Option<String>,
    timeout: Duration,
    folder: TempDir,
    /// How the last run ended, for a message.
    pub last: String,
}

impl CommandTest {
    pub fn new(
        line: &str,
        wanted_output: Option<String>,
        timeout: Duration,
    ) -> Result<Self, Diagnostic> {
        let words = shlex::split(line).filter(|words| !words.is_empty());
        let mut words = words.ok_or_else(|| {
            Diagnostic::usage("--test: expected a command, with its quotes closed")
        })?;
        if let Some(word) = words
            .iter()
            .find(|word| ["|", "||", "&&", ";", ">", "<", "2>&1"].contains(&word.as_str()))
        {
            return Err(Diagnostic::usage(format!(
                "--test has `{word}`, but no shell runs it: put it in a script, or write sh -c '…' with {{}} for the file"
            )));
        }
        if !words.iter().any(|word| word.contains("{}")) {
            words.push("{}".into());
        }
        Self::of_words(words, wanted_output, timeout)
    }

    /// A command in which each `{}` stands for the candidate's path.
    pub fn of_words(
        words: Vec<String>,
        wanted_output: Option<String>,
        timeout: Duration,
    ) -> Result<Self, Diagnostic> {
        let folder = TempDir::new()
            .map_err(|error| files::failed("create a folder in", &std::env::temp_dir(), &error))?;
        Ok(Self { words, wanted_output, timeout, folder, last: String::new() })
    }

    /// Whether the candidate still shows the fault. One that runs out of time does not.
    pub fn accepts(&mut self, candidate: &str) -> Result<bool, Diagnostic> {
        let [path, log] = ["candidate.mlir", "output"].map(|name| self.folder.path().join(name));
        fs::write(&path, candidate).map_err(|error| files::failed("write", &path, &error))?;
        let mut words = self.words.iter().map(|word| word.replace("{}", &path.to_string_lossy()));
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).stdin(Stdio::null());
        let mut run = || {
            let output = File::create(&log)?;
            process::run(command.stderr(output.try_clone()?).stdout(output), self.timeout)
        };
        let Some(status) =
            run().map_err(|error| files::failed("run", self.words[0].as_ref(), &error))?
        else {
            self.last =
                format!("it was stopped after {} s (--timeout)", self.timeout.as_secs_f64());
            return Ok(false);
        };
        let Some(wanted) = &self.wanted_output else {
            self.last = format!(
                "it ended ({status}), but must exit with 0 on a fault, or write the TEXT of --error=TEXT"
            );
            return Ok(status.success());
        };
        self.last = format!("it ended ({status}) without writing `{wanted}`");
        Ok(files::read(&log, MAX_OUTPUT)
            .is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(wanted)))
    }
}
