//! The progress line, as a pseudoterminal shows it.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::pty::{self, OpenptFlags};

use super::{ADD, Folder};

const ENDLESS: &str = "\
func.func @main(%x: f32) -> f32 {
  cf.br ^again
^again:
  cf.br ^again
}
";

/// A running command whose standard output and standard error are a terminal.
struct OnTerminal {
    child: Child,
    screen: File,
    received: Vec<u8>,
}

impl OnTerminal {
    fn start(folder: &Folder, line: &str) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let screen = pty::openpt(flags).unwrap();
        pty::unlockpt(&screen).unwrap();
        let terminal = pty::ioctl_tiocgptpeer(&screen, flags).unwrap();
        let mut command = folder.command(line);
        command.stdin(Stdio::piped()).stdout(terminal.try_clone().unwrap()).stderr(terminal);
        Self { child: command.spawn().unwrap(), screen: screen.into(), received: Vec::new() }
    }

    /// Returns false once the command has closed the terminal.
    fn receive(&mut self) -> bool {
        let mut bytes = [0; 4096];
        let count = self.screen.read(&mut bytes).unwrap_or(0);
        self.received.extend(&bytes[..count]);
        count > 0
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.received).into_owned()
    }

    #[track_caller]
    fn wait_for(&mut self, words: &str) {
        while !self.text().contains(words) {
            let is_waiting = self.receive() && !self.text().contains("(60 s)");
            assert!(is_waiting, "no {words:?} in {:?}", self.text());
        }
    }

    /// Gives `input` to the command, and returns the rows that are on the screen when it has ended.
    fn finish(&mut self, input: &str) -> Vec<String> {
        self.child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        while self.receive() {}
        let overwrite = |old: String, new: &str| {
            new.chars().chain(old.chars().skip(new.chars().count())).collect::<String>()
        };
        let row = |row: &str| row.split('\r').fold(String::new(), overwrite).trim_end().to_owned();
        self.text().split('\n').map(row).collect()
    }
}

impl Drop for OnTerminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn every_command_shows_progress_after_a_second() {
    let folder = Folder::new();
    let commands =
        "opt,run,explain,test,extract,target,compare add.mlir,bisect,reduce,diff,bench,share";
    // Each waits for its standard input, so none can end too soon.
    let running = commands.split(',').map(|name| OnTerminal::start(&folder, &format!("{name} -")));
    for mut command in running.collect::<Vec<_>>() {
        command.wait_for("<stdin>: reading (");
        assert!(!command.text().contains("(0 s)"));
    }
}

#[test]
fn a_long_evaluation_counts_its_steps() {
    let folder = Folder::new();
    folder.write("endless.mlir", ENDLESS);
    for (name, activity) in [("run", "evaluating"), ("explain", "explaining")] {
        let line = format!("{name} endless.mlir --input=1 --max-steps=1000000000000000");
        let mut command = OnTerminal::start(&folder, &line);
        command.wait_for(&format!("endless.mlir: {activity}, "));
        command.wait_for(" steps (");
    }
}

#[test]
fn the_line_leaves_nothing_on_the_screen() {
    let folder = Folder::new();
    let mut command = OnTerminal::start(&folder, "run - --input=1 --input=2");
    command.wait_for("reading");
    assert_eq!(command.finish(ADD), ["dense<[3.0, 3.0]> : tensor<2xf16>", ""]);
}

#[test]
fn without_a_terminal_there_is_no_progress() {
    let folder = Folder::new();
    let mut command = folder.command("run - --input=1 --input=2");
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    std::thread::sleep(Duration::from_millis(1500));
    child.stdin.take().unwrap().write_all(ADD.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
