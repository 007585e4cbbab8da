//! Asks the engine what the open view shows, and reports progress if that takes a while.

use std::cell::RefCell;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use futures_util::future::{AbortHandle, abortable, select};
use ulpwise_core::api::{
    Answer, Diagnostic, Input, Limits, Load, Request, Results, Settings, Signature, Verdict,
};
use yew::Callback;
use yew::platform::time::sleep;

use crate::document::{CANONICALIZE, Document, View};
use crate::engine::{Crash, Engine};
use crate::flags;

/// A job that ends sooner than this goes from the old answer to the new one with no flicker.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
/// An evaluation pauses here, so that a link that loops for ever does not drain a battery.
const STEP_BUDGET: u64 = 100_000_000;
/// Each time that the user continues, the budget grows by this factor.
const BUDGET_GROWTH: u64 = 10;
const MEMORY_LIMIT: u64 = 2 << 30;
const MOST_PRINTED_BYTES: usize = 100_000;

#[derive(Clone, Default, PartialEq)]
pub enum Status {
    #[default]
    Working,
    /// The step budget is used up, and the engine still holds the evaluation.
    Paused,
    Stopped,
    Crashed(Crash),
    Done,
}

/// What is known about a document so far.
#[derive(Clone, Default, PartialEq)]
pub struct Outcome {
    pub document: Document,
    pub status: Status,
    pub diagnostics: Vec<Diagnostic>,
    pub signature: Option<Signature>,
    pub steps: u64,
    pub printed: String,
    /// Whether the program printed more than `printed` keeps.
    pub printed_more: bool,
    pub results: Option<Results>,
    /// The IR after the passes.
    pub ir: Option<Rc<str>>,
    pub verdicts: Vec<Verdict>,
}

impl Outcome {
    pub fn failed(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.kind.is_error())
    }

    pub fn all_diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().chain(self.verdicts.iter().flat_map(|part| &part.diagnostics))
    }

    fn take_in(&mut self, answer: Answer) {
        match answer {
            Answer::None | Answer::Shared(_) => {}
            Answer::Text(ir) => self.ir = Some(ir.into()),
            Answer::Loaded(signature) => self.signature = Some(signature),
            Answer::Running { steps, printed } | Answer::Done { steps, printed } => {
                let room =
                    if self.printed_more { 0 } else { MOST_PRINTED_BYTES - self.printed.len() };
                self.steps = steps;
                self.printed += &printed[..printed.floor_char_boundary(room)];
                self.printed_more |= printed.len() > room;
            }
            Answer::Results(results) => self.results = Some(results),
            Answer::Tested(verdicts) => self.verdicts = verdicts,
        }
    }
}

/// Work in progress. Once it is dropped, nothing more is heard from it.
pub struct Job {
    engine: Engine,
    handle: AbortHandle,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.handle.abort();
        self.engine.abandon();
    }
}

impl Job {
    /// Starts on a new outcome, or goes on with a paused one.
    pub fn start(engine: &Engine, mut outcome: Outcome, publish: Callback<Outcome>) -> Self {
        let paused = std::mem::take(&mut outcome.status) == Status::Paused;
        let work = Work { engine: engine.clone(), outcome: RefCell::new(outcome) };
        let (task, handle) = abortable(async move {
            let finish = async {
                let status =
                    if paused { work.evaluate(Request::Resume).await } else { work.begin().await };
                work.outcome.borrow_mut().status = status.unwrap_or_else(Status::Crashed);
            };
            let report = async {
                loop {
                    sleep(PROGRESS_INTERVAL).await;
                    publish.emit(work.outcome.borrow().clone());
                }
            };
            select(pin!(finish), pin!(report)).await;
            publish.emit(work.outcome.take());
        });
        yew::platform::spawn_local(async { task.await.unwrap_or_default() });
        Self { engine: engine.clone(), handle }
    }
}

struct Work {
    engine: Engine,
    outcome: RefCell<Outcome>,
}

impl Work {
    async fn begin(&self) -> Result<Status, Crash> {
        let document = self.outcome.borrow().document.clone();
        let text = document.text.to_string();
        let limits = Limits { memory: MEMORY_LIMIT, ..Limits::default() };
        let settings = Settings { limits, ..Settings::default() };
        match (document.view, flags::split(&document.flags)) {
            _ if text.trim().is_empty() => {}
            (View::Test, _) => _ = self.ask(Request::Test { text, settings }).await?,
            (_, Err(error)) => self.outcome.borrow_mut().diagnostics.push(error),
            (View::Run, Ok(flags)) => {
                let Document { entry, inputs, seed, .. } = document;
                return self.run(Load { text, entry, inputs, seed, flags, settings }).await;
            }
            (view, Ok(mut flags)) => {
                flags.push("--split-input-file".into());
                flags.extend((view == View::Canonicalize).then(|| CANONICALIZE.into()));
                self.ask(Request::Opt { text, flags }).await?;
            }
        }
        Ok(Status::Done)
    }

    async fn run(&self, mut load: Load) -> Result<Status, Crash> {
        if load.entry.is_some() || !load.inputs.is_empty() {
            self.fit(&mut load).await?;
        }
        self.ask(Request::Load(Box::new(load))).await?;
        if self.outcome.borrow().failed() {
            return Ok(Status::Done);
        }
        self.evaluate(Request::Evaluate).await
    }

    /// Fits the entry and the inputs to the text, which may have changed since they were chosen.
    /// The signature is kept, so that a bad input does not take its own field away.
    async fn fit(&self, load: &mut Load) -> Result<(), Crash> {
        let signature = loop {
            let bare = Load { inputs: Vec::new(), ..load.clone() };
            match self.engine.ask(Request::Load(Box::new(bare))).await?.answer {
                Answer::Loaded(signature) => break signature,
                _ if load.entry.take().is_some() => load.inputs.clear(),
                _ => return Ok(()),
            }
        };
        if !load.inputs.is_empty() {
            load.inputs.resize(signature.arguments.len(), Input::default());
        }
        let mut outcome = self.outcome.borrow_mut();
        outcome.document.entry.clone_from(&load.entry);
        outcome.document.inputs.clone_from(&load.inputs);
        outcome.signature = Some(signature);
        Ok(())
    }

    async fn evaluate(&self, mut request: Request) -> Result<Status, Crash> {
        let budget = STEP_BUDGET.max(self.outcome.borrow().steps.saturating_mul(BUDGET_GROWTH));
        while self.ask(request).await? {
            if self.outcome.borrow().steps >= budget {
                return Ok(Status::Paused);
            }
            request = Request::Resume;
        }
        if !self.outcome.borrow().failed() {
            self.ask(Request::Results { forms: Vec::new(), expected: Vec::new() }).await?;
        }
        Ok(Status::Done)
    }

    /// Adds the response to the outcome, and says whether an evaluation is still running.
    async fn ask(&self, request: Request) -> Result<bool, Crash> {
        let response = self.engine.ask(request).await?;
        let running = matches!(response.answer, Answer::Running { .. });
        let mut outcome = self.outcome.borrow_mut();
        outcome.diagnostics.extend(response.diagnostics);
        outcome.take_in(response.answer);
        Ok(running)
    }
}
