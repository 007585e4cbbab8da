//! The line on a terminal that says what a long command is doing:
//!
//! ```text
//! model.mlir: evaluating, 1.2 billion steps (3 s)
//! ```
//!
//! A thread of its own draws the line, so it also appears during one long call of the engine, such
//! as parsing. Commands do nothing to get it: a [`Session`](crate::session::Session) reports each
//! request, and [`terminal`](crate::terminal) erases the line before it writes anything else.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use ulpwise_core::api::{Answer, Request, counted};
use unicode_width::UnicodeWidthChar;

use crate::terminal::harmless;

/// A command that ends sooner than this shows nothing.
const DELAY: Duration = Duration::from_secs(1);
const REDRAW_INTERVAL: Duration = Duration::from_millis(200);

/// It is set only if standard error is a terminal.
static LINE: OnceLock<Mutex<Line>> = OnceLock::new();

#[derive(Default)]
struct Line {
    /// The file that is being worked on, if any.
    subject: String,
    activity: &'static str,
    /// How far the activity has got, if it can tell.
    detail: String,
    /// How many columns the line takes on the screen now.
    drawn_width: usize,
    /// The cursor is after other text, which drawing would overwrite.
    is_row_taken: bool,
}

fn lock() -> Option<MutexGuard<'static, Line>> {
    LINE.get().map(|line| line.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Shows progress for as long as it lives, if standard error is a terminal.
pub struct Progress(());

impl Progress {
    pub fn start() -> Self {
        if io::stderr().is_terminal() {
            LINE.get_or_init(|| Mutex::new(Line { activity: "working", ..Line::default() }));
            let started = Instant::now();
            // If the system has no thread to spare, the command runs without the line.
            let _ = std::thread::Builder::new().spawn(move || {
                std::thread::sleep(DELAY);
                loop {
                    if let Some(mut line) = lock() {
                        line.draw(started.elapsed());
                    }
                    std::thread::sleep(REDRAW_INTERVAL);
                }
            });
        }
        Self(())
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(mut line) = lock() {
            line.erase();
            // The shell's prompt comes next.
            line.is_row_taken = true;
        }
    }
}

/// Says what the command is doing from now on, and to which file.
pub fn begin(subject: &str, activity: &'static str) {
    if let Some(mut line) = lock() {
        subject.clone_into(&mut line.subject);
        line.activity = activity;
        line.detail.clear();
    }
}

/// Says what the engine is about to do with the file `subject`.
pub fn report_request(subject: &str, request: &Request) {
    let activity = match request {
        Request::Resume | Request::Verdict(_) | Request::Called(_) => return,
        Request::Load(load) if load.flags.is_empty() => "parsing and preparing inputs",
        Request::Opt { flags, .. } if flags.is_empty() => "parsing and printing",
        Request::Load(_) | Request::Opt { .. } => "parsing and running passes",
        Request::Extract { .. } => "looking for the IR",
        Request::Target { .. } => "looking for the smallest target",
        Request::Evaluate => "evaluating",
        Request::Results { .. } => "preparing the results",
        Request::Test { .. } | Request::TestWith { .. } => "testing",
        Request::Explain { .. } => "explaining",
        Request::Compare(_) => "comparing",
        Request::Triage(_) => "triaging",
        Request::Bisect(_) => "bisecting",
        Request::Reduce(_) => "reducing",
        _ => "working",
    };
    begin(subject, activity);
}

/// Shows how far the engine has got, if its answer says so.
pub fn report_answer(answer: &Answer) {
    let Some(mut line) = lock() else { return };
    match answer {
        Answer::Running { steps, .. } => line.detail = describe_steps(*steps),
        Answer::Reducing(progress) => {
            if let Some(best) = &progress.best {
                line.detail =
                    format!("{} left of {}", counted(best.sizes[1], &best.unit), best.sizes[0]);
            }
        }
        _ => {}
    }
}

fn describe_steps(steps: u64) -> String {
    match steps {
        ..1_000_000 => counted(steps, "step"),
        1_000_000..1_000_000_000 => format!("{} million steps", steps / 1_000_000),
        _ => format!("{:.1} billion steps", steps as f64 / 1e9),
    }
}

/// Hides the progress line while `use_screen` runs. `ends_row` says whether its output ends in a
/// newline. If not, the line stays hidden until some later output does.
pub fn suspend<T>(ends_row: bool, use_screen: impl FnOnce() -> T) -> T {
    let Some(mut line) = lock() else { return use_screen() };
    line.erase();
    line.is_row_taken = !ends_row;
    use_screen()
}

/// Whether the line is, or may come to be, on the screen.
pub fn is_enabled() -> bool {
    LINE.get().is_some()
}

impl Line {
    fn draw(&mut self, elapsed: Duration) {
        if self.is_row_taken {
            return;
        }
        let mut text = harmless(&self.subject).replace(['\n', '\t'], " ");
        if !text.is_empty() {
            text += ": ";
        }
        text += self.activity;
        if !self.detail.is_empty() {
            text += &format!(", {}", self.detail);
        }
        text += &format!(" ({} s)", elapsed.as_secs());
        // A line that wrapped could not be erased.
        let (text, width) = last_columns(&text, terminal_width() - 1);
        let padding = self.drawn_width.saturating_sub(width);
        write(&format!("\r{text}{:padding$}", ""));
        self.drawn_width = width;
    }

    fn erase(&mut self) {
        let width = std::mem::take(&mut self.drawn_width);
        if width > 0 {
            write(&format!("\r{:width$}\r", ""));
        }
    }
}

fn write(text: &str) {
    // Progress that cannot be shown is no reason to stop the work.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// The longest end of `text` that fits in `columns`, and its width.
fn last_columns(text: &str, columns: usize) -> (&str, usize) {
    let (mut start, mut width) = (text.len(), 0);
    for (at, c) in text.char_indices().rev() {
        let wider = width + c.width().unwrap_or(0);
        if wider > columns {
            break;
        }
        (start, width) = (at, wider);
    }
    (&text[start..], width)
}

fn terminal_width() -> usize {
    #[cfg(unix)]
    if let Ok(size) = rustix::termios::tcgetwinsize(io::stderr())
        && size.ws_col > 0
    {
        return size.ws_col.into();
    }
    80
}
