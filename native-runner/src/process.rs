//! Runs a program that the user named, with a limit on its time. No shell is involved.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use crate::signals;

/// Runs `command` to its end. It gives `None` if the time ran out or the user interrupted it, and
/// then the command and all that it started have been ended.
pub fn run(command: &mut Command, timeout: Duration) -> io::Result<Option<ExitStatus>> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let mut child = command.spawn()?;
    let start = Instant::now();
    loop {
        let status = child.try_wait()?;
        if status.is_some() {
            return Ok(status);
        } else if start.elapsed() > timeout || signals::is_interrupted() {
            return end(&mut child).map(|()| None);
        }
        std::thread::sleep(
            (start.elapsed() / 8).clamp(Duration::from_micros(500), Duration::from_millis(20)),
        );
    }
}

/// Ends the command and, where it has a group of its own, all that it started.
fn end(child: &mut Child) -> io::Result<()> {
    #[cfg(unix)]
    rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    )?;
    #[cfg(not(unix))]
    child.kill()?;
    child.wait().map(drop)
}
