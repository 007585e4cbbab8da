//! Runs the user's own test command on the candidates of a reduction. No shell is involved.

use std::fs::{self, File};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use ulpwise_core::api::Diagnostic;

use crate::files;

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
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut run = || {
            let output = File::create(&log)?;
            let mut child = command.stderr(output.try_clone()?).stdout(output).spawn()?;
            let start = Instant::now();
            loop {
                let status = child.try_wait()?;
                if status.is_some() {
                    return Ok(status);
                } else if start.elapsed() > self.timeout || crate::signals::is_interrupted() {
                    return end(&mut child).map(|()| None);
                }
                std::thread::sleep(
                    (start.elapsed() / 8)
                        .clamp(Duration::from_micros(500), Duration::from_millis(20)),
                );
            }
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

/// Ends the command and, where it has a group of its own, all that it started.
fn end(child: &mut Child) -> std::io::Result<()> {
    #[cfg(unix)]
    rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    )?;
    #[cfg(not(unix))]
    child.kill()?;
    child.wait().map(drop)
}
