//! Runs a command inside another program, such as Python, with memory in place of files and streams.
//!
//! The host so gets every flag, sentence and JSON field of `runner`, and they cannot drift apart:
//!
//! ```text
//! words    run <program> --input=2xfloat32=@x.raw
//! files    <program> and x.raw, whose bytes the host lends
//! outcome  the text, the messages, the JSON, and each result as an array
//! ```
//!
//! A command has a thread to itself. On that thread [`files`](crate::files),
//! [`terminal`](crate::terminal), [`signals`](crate::signals) and
//! [`Session`](crate::session::Session) turn to this module instead of the process.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use ulpwise_core::api::compare::{Search, Tolerance};
use ulpwise_core::api::{Answer, Bytes, Diagnostic, Output, Request, Shared};

use crate::source::Source;
use crate::{STACK, args, finish, report_error};

/// What a command gave.
#[derive(Default)]
pub struct Outcome {
    /// What it would write to standard output for people.
    pub text: String,
    /// What it would write to standard error, without colours.
    pub messages: String,
    /// What it would print with `--json`.
    pub json: String,
    /// How many results the function has, if one was loaded.
    pub result_count: Option<usize>,
    /// What `run` returned.
    pub results: Vec<Array>,
    /// What a link to the same question holds, if there can be one.
    pub shared: Option<Shared>,
}

/// Elements in row-major order, as numpy holds them.
pub struct Array {
    pub shape: Vec<u64>,
    /// `None` if numpy and `ml_dtypes` have no such type.
    pub dtype: Option<String>,
    pub bytes: Bytes,
}

/// A command that is under way.
pub struct Running {
    thread: JoinHandle<Outcome>,
    /// Nothing is ever sent. It disconnects when the thread ends.
    ended: Receiver<()>,
    stop: Arc<AtomicBool>,
}

impl Running {
    /// Starts the command `words`, which lack the program's name. A file that it reads is looked
    /// for in `files` first.
    pub fn start(words: Vec<OsString>, files: HashMap<PathBuf, Bytes>) -> io::Result<Self> {
        let ((alive, ended), stop) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let host = Host { files, stop: stop.clone(), outcome: Outcome::default() };
        let thread = thread::Builder::new().stack_size(STACK).spawn(move || {
            let _alive = alive;
            HOST.set(Some(host));
            run(words);
            HOST.take().expect("it was set above").outcome
        })?;
        Ok(Self { thread, ended, stop })
    }

    /// Waits for at most `time`, and says whether the command has ended.
    pub fn wait(&mut self, time: Duration) -> bool {
        self.ended.recv_timeout(time) == Err(RecvTimeoutError::Disconnected)
    }

    /// Makes the command end after its present slice of work.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Waits for the end. After it, only the outcome refers to the files.
    pub fn finish(self) -> thread::Result<Outcome> {
        self.thread.join()
    }
}

fn run(words: Vec<OsString>) {
    match args::try_parse(["runner".into(), "--json".into()].into_iter().chain(words)) {
        Ok(cli) => _ = finish(cli),
        Err(error) => {
            // What follows the first paragraph is about the syntax of a command line.
            let text = error.to_string();
            let message = text.split("\n\nUsage:").next().unwrap_or_default();
            let message = message.split("\n\nFor more").next().unwrap_or_default();
            report_error(&Diagnostic::usage(message.trim_start_matches("error: ")), true);
        }
    }
}

struct Host {
    files: HashMap<PathBuf, Bytes>,
    stop: Arc<AtomicBool>,
    outcome: Outcome,
}

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

/// Whether this thread runs a command for a host.
pub(crate) fn is_active() -> bool {
    HOST.with_borrow(Option::is_some)
}

pub(crate) fn is_stopped() -> bool {
    HOST.with_borrow(|host| host.as_ref().is_some_and(|host| host.stop.load(Relaxed)))
}

/// The host's file of this name.
pub(crate) fn file(path: &Path) -> Option<Bytes> {
    HOST.with_borrow(|host| host.as_ref()?.files.get(path).cloned())
}

/// Lets `change` add to the outcome. Returns `false` if there is no host.
pub(crate) fn record(change: impl FnOnce(&mut Outcome)) -> bool {
    HOST.with_borrow_mut(|host| host.as_mut().map(|host| change(&mut host.outcome)).is_some())
}

/// Keeps what a link to `request` would hold.
pub(crate) fn record_request(source: &Source, request: &Request) {
    let searching = |view: &str, search: &Search| {
        let Tolerance { ulps, rtol, .. } = search.tolerance;
        let (ulps, rtol) = (ulps.map(|it| it.to_string()), rtol.map(|it| it.to_string()));
        Shared { view: Some(view.into()), ulps, rtol, ..source.shared.clone() }
    };
    record(|outcome| {
        let shared = match request {
            Request::Explain { observed, budget, .. } => {
                let budget = budget.map(|budget| budget.to_string());
                Shared { observed: observed.clone(), budget, ..source.shared.clone() }
            }
            Request::Compare(compare) => {
                let [a, b] = &compare.sides;
                let other = (a.text != b.text).then(|| b.text.clone());
                Shared { other, ..searching("compare", &compare.search) }
            }
            Request::Bisect(bisect) => searching("bisect", &bisect.search),
            Request::Triage(triage) => Shared {
                view: Some("triage".into()),
                observed: triage.observed.clone(),
                expected: triage.expected.clone(),
                ..source.shared.clone()
            },
            _ => return,
        };
        outcome.shared = Some(shared);
    });
}

/// Keeps what the host needs of `answer`, and JSON does not carry.
pub(crate) fn record_answer(answer: &Answer) {
    record(|outcome| match answer {
        Answer::Loaded(signature) => outcome.result_count = Some(signature.results.len()),
        Answer::Results(results) => {
            for (value, (shape, dtype)) in results.values.iter().zip(results.arrays.clone()) {
                if let Output::File(data) = value {
                    outcome.results.push(Array { shape, dtype, bytes: data.bytes.clone() });
                }
            }
        }
        _ => {}
    });
}
