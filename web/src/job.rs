//! Asks the engine what the open view shows, and reports progress if that takes a while.

use std::cell::RefCell;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use futures_util::future::{AbortHandle, abortable, select};
use ulpwise_core::api::{
    Answer, Diagnostic, Input, Kind, Limits, Load, Request, Response, Results, Settings, Shared,
    Signature, Task, Verdict,
};
use yew::Callback;
use yew::platform::time::sleep;

use crate::document::Document;
use crate::engine::{Crash, Engine};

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
    /// Those that could be the entry. They are known even if the present one is at fault.
    pub functions: Vec<String>,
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
            Answer::Text(ir) => self.ir = Some(ir.into()),
            Answer::Loaded(signature) => {
                self.functions.clone_from(&signature.functions);
                self.signature = Some(signature);
            }
            Answer::Functions(functions) => self.functions = functions,
            Answer::Running { steps, printed } | Answer::Done { steps, printed } => {
                let room =
                    if self.printed_more { 0 } else { MOST_PRINTED_BYTES - self.printed.len() };
                self.steps = steps;
                self.printed += &printed[..printed.floor_char_boundary(room)];
                self.printed_more |= printed.len() > room;
            }
            Answer::Results(results) => self.results = Some(results),
            Answer::Tested(verdicts) => self.verdicts = verdicts,
            // No view asks for the other answers.
            _ => {}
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
        let shared = self.outcome.borrow().document.to_shared(None);
        let shared = match shared {
            Ok(shared) => shared,
            Err(error) => {
                self.take_in(error.into());
                return Ok(Status::Done);
            }
        };
        let limits = Limits { memory: MEMORY_LIMIT, ..Limits::default() };
        let settings = Settings { limits, ..Settings::default() };
        let (task, Shared { text, entry, inputs, seed, flags, .. }) = (shared.task(), shared);
        let request = match task {
            _ if text.trim().is_empty() => return Ok(Status::Done),
            Task::Run => {
                return self.run(Load { text, entry, inputs, seed, flags, settings }).await;
            }
            Task::Opt(flags) => Request::Opt { text, flags },
            Task::Test => Request::Test { text, settings },
        };
        self.ask(request).await?;
        Ok(Status::Done)
    }

    async fn run(&self, mut load: Load) -> Result<Status, Crash> {
        let mut tried_first = false;
        // The text may have changed since the entry and the inputs were chosen, so they are fitted
        // to it. Where no function stands out as the entry, the first one runs.
        let response = loop {
            let response = self.engine.ask(Request::Load(Box::new(load.clone()))).await?;
            let lacks_entry = response.diagnostics.iter().any(|error| error.kind == Kind::Usage);
            match &response.answer {
                Answer::Functions(names) if lacks_entry && !tried_first => {
                    tried_first = load.entry.take().is_none();
                    load.entry = names.first().filter(|_| tried_first).cloned();
                }
                Answer::Loaded(Signature { arguments, .. })
                    if ![0, arguments.len()].contains(&load.inputs.len()) =>
                {
                    load.inputs.resize(arguments.len(), Input::default());
                }
                _ => break response,
            }
        };
        self.outcome.borrow_mut().document.entry = load.entry;
        self.outcome.borrow_mut().document.inputs = load.inputs;
        self.take_in(response);
        if self.outcome.borrow().failed() {
            return Ok(Status::Done);
        }
        self.evaluate(Request::Evaluate).await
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
            self.ask(Request::Results { forms: Vec::new(), expected: Vec::new(), digest: true })
                .await?;
        }
        Ok(Status::Done)
    }

    /// Adds the response to the outcome, and says whether an evaluation is still running.
    async fn ask(&self, request: Request) -> Result<bool, Crash> {
        let response = self.engine.ask(request).await?;
        let running = matches!(response.answer, Answer::Running { .. });
        self.take_in(response);
        Ok(running)
    }

    fn take_in(&self, response: Response) {
        let mut outcome = self.outcome.borrow_mut();
        outcome.diagnostics.extend(response.diagnostics);
        outcome.take_in(response.answer);
    }
}
