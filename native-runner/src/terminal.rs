//! Standard output and standard error.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};

use ulpwise_core::api::Diagnostic;

use crate::{Result, Stop, embed, progress};

/// Writes to standard output at once. A terminal never gets a control character from a program.
pub fn print(text: &str) -> Result<()> {
    let text = if io::stdout().is_terminal() { harmless(text) } else { text.into() };
    print_bytes(text.as_bytes())
}

pub fn print_line(text: &str) -> Result<()> {
    print(&format!("{text}\n"))
}

pub fn print_json(value: &serde_json::Value) -> Result<()> {
    if embed::record(|outcome| outcome.json = value.to_string()) {
        return Ok(());
    }
    print_line(&value.to_string())
}

pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    if embed::record(|outcome| outcome.text += &harmless(&String::from_utf8_lossy(bytes))) {
        return Ok(());
    }
    let write = || {
        let mut stdout = io::stdout().lock();
        stdout.write_all(bytes).and_then(|()| stdout.flush())
    };
    let written = if !bytes.is_empty() && progress::is_enabled() && stdout_may_reach_screen() {
        progress::suspend(bytes.ends_with(b"\n"), write)
    } else {
        write()
    };
    written.map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Stop::ClosedPipe,
        _ => Diagnostic::usage(format!("cannot write to standard output: {error}")).into(),
    })
}

/// Whether standard output is a terminal, or a pipe to a program that may pass the text on to one.
fn stdout_may_reach_screen() -> bool {
    #[cfg(unix)]
    if rustix::fs::fstat(io::stdout())
        .is_ok_and(|status| rustix::fs::FileType::from_raw_mode(status.st_mode).is_fifo())
    {
        return true;
    }
    io::stdout().is_terminal()
}

/// Writes whole lines to standard error, with colours only if it shows them.
pub fn complain(text: &str) {
    if embed::record(|outcome| outcome.messages.extend(anstream::adapter::strip_str(text))) {
        return;
    }
    // The plain stream would make a system call for each run of text between two colours.
    let _ = progress::suspend(true, || match anstream::AutoStream::choice(&io::stderr()) {
        anstream::ColorChoice::Never => {
            io::stderr().write_all(&anstream::adapter::strip_bytes(text.as_bytes()).into_vec())
        }
        _ => anstream::stderr().write_all(text.as_bytes()),
    });
}

/// Replaces control characters and bidirectional overrides, with which a program's text could send
/// commands to a terminal or disguise what it shows.
pub fn harmless(text: &str) -> Cow<'_, str> {
    let harmful = |c: char| match c {
        '\n' | '\t' => false,
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => true,
        _ => c.is_control(),
    };
    match text.contains(harmful) {
        true => text.replace("\r\n", "\n").replace(harmful, "\u{FFFD}").into(),
        false => text.into(),
    }
}
