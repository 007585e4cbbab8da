//! Sends the engine the requests for the open view, and reports progress if they take a while.
//!
//! A view's main answer comes first. Its *extras*, such as the explanation of a result, follow
//! automatically, and are given up if they take too long.

use std::cell::RefCell;
use std::pin::pin;
use std::time::Duration;

use futures_util::future::select;
use ulpwise_core::api::bisect::Bisect;
use ulpwise_core::api::compare::{Compare, Scope, Search, Subject, Tolerance};
use ulpwise_core::api::inspect::has_many_arrays;
use ulpwise_core::api::reduce::{Goal, Reduce};
use ulpwise_core::api::triage::Triage;
use ulpwise_core::api::{
    Answer, Diagnostic, ErrorCode, Input, Kind, Limits, Load, Request, Response, RunFlags,
    Settings, Shared, Signature, Task,
};
use yew::Callback;
use yew::platform::time::sleep;

use crate::engine::{Crash, Engine};
use crate::outcome::{Extras, Outcome, Status};
use crate::task::{self, AbortHandle};
use crate::view::View;

/// How often progress is shown. A faster job replaces the old answer without flicker.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
/// An evaluation pauses here, so that a link that loops for ever does not drain a battery.
const STEP_BUDGET: u64 = 100_000_000;
/// Each time that the user continues, the budget grows by this factor.
const BUDGET_GROWTH: u64 = 10;
/// The step budget of a tool such as Compare, which makes many runs.
const TOOL_BUDGET: u64 = STEP_BUDGET * BUDGET_GROWTH;
/// However long a run was, its explanation may take this many times its steps without asking.
const EXPLAINED_RUNS: u64 = 40;
/// Each job copies the document's files to the engine. For a document of more than this weight, it
/// first waits for the typing to pause.
const HEAVY: usize = 64 << 20;
const TYPING_PAUSE: Duration = Duration::from_millis(600);
const MEMORY_LIMIT: u64 = 2 << 30;

/// Work in progress. Dropping it cancels the work, and no more of its callbacks are called.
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
    /// Starts work on a new outcome, or continues one that is paused or lacks its extras.
    /// `on_sound` is called as soon as the text is known to have no errors.
    pub fn start(
        engine: &Engine,
        outcome: Outcome,
        publish: Callback<Outcome>,
        on_sound: Callback<()>,
    ) -> Self {
        let work = Work { engine: engine.clone(), outcome: RefCell::new(outcome), on_sound };
        let handle = task::spawn(async move {
            let finish = async {
                if let Err(crash) = work.perform().await {
                    work.outcome.borrow_mut().status = Status::Crashed(crash);
                }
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
        Self { engine: engine.clone(), handle }
    }
}

struct Work {
    engine: Engine,
    outcome: RefCell<Outcome>,
    on_sound: Callback<()>,
}

fn settings() -> Settings {
    Settings { limits: Limits { memory: MEMORY_LIMIT, ..Limits::default() }, ..Settings::default() }
}

/// The entry and the inputs are tried first. They never narrow a search, since the fields that
/// hold them are shared with the Run view.
fn search(load: Load, tolerance: Tolerance) -> Search {
    let Load { entry, inputs, seed, settings, flags, .. } = load;
    let RunFlags { like, grid } = RunFlags::or_default(&flags);
    Search {
        entry,
        inputs,
        scope: Scope::Everything,
        seed,
        tolerance,
        like,
        grid,
        settings,
        ..Search::default()
    }
}

fn load(shared: &Shared) -> Load {
    let Shared { text, entry, inputs, weights, seed, flags, .. } = shared.clone();
    Load { text, entry, inputs, weights, seed, flags, settings: settings() }
}

impl Work {
    async fn perform(&self) -> Result<(), Crash> {
        if self.outcome.borrow().document.weight() > HEAVY {
            sleep(TYPING_PAUSE).await;
        }
        let shared = self.outcome.borrow().document.to_shared(None);
        let before = std::mem::take(&mut self.outcome.borrow_mut().status);
        let status = match (&shared, &before) {
            (Err(error), _) => self.refuse(error.clone()),
            (Ok(shared), _) if shared.text.trim().is_empty() => Status::Done,
            (Ok(shared), _) if shared.task() == Task::Test => self.test(shared).await?,
            (_, Status::Paused) => self.go_on(Request::Resume).await?,
            (Ok(shared), Status::Done) => {
                // Stopping may have replaced the worker, so load the program again for the extras.
                self.choose_entry(load(shared)).await?;
                Status::Done
            }
            (Ok(shared), _) => self.begin(shared).await?,
        };
        self.outcome.borrow_mut().status = status.clone();
        if let (Ok(shared), Status::Done) = (shared, status) {
            self.outcome.borrow_mut().extras = Extras::Coming;
            let usual = TOOL_BUDGET.max(self.outcome.borrow().steps.saturating_mul(EXPLAINED_RUNS));
            let budget = if before == Status::Done { u64::MAX } else { usual };
            let is_complete = self.add_extras(&shared, budget).await?;
            self.outcome.borrow_mut().extras =
                if is_complete { Extras::Complete } else { Extras::GivenUp };
        }
        Ok(())
    }

    fn view(&self) -> View {
        self.outcome.borrow().document.view
    }

    async fn begin(&self, shared: &Shared) -> Result<Status, Crash> {
        let text = shared.text.clone();
        match shared.task() {
            Task::Run => return self.run(load(shared)).await,
            Task::Opt(flags) => return self.go_on(Request::Opt { text, flags }).await,
            Task::Tool("triage") => return self.triage(shared).await,
            Task::Test | Task::Tool(_) => {}
        }
        let (load, response) = self.choose_entry(load(shared)).await?;
        let tolerance = self.outcome.borrow().document.tolerance();
        let search = match tolerance {
            Ok(tolerance) => search(load, tolerance),
            Err(error) => return Ok(self.refuse(error)),
        };
        // The tools report what is wrong with the program, but an input that does not fit its
        // argument is a mistake in a field.
        let is_misfit = |it: &&Diagnostic| it.kind == Kind::Usage && !search.inputs.is_empty();
        if let (Answer::Loaded(_), Some(error)) =
            (&response.answer, response.diagnostics.iter().find(is_misfit))
        {
            return Ok(self.refuse(error.clone()));
        }
        let request = match self.view() {
            View::Compare => {
                let texts = [text, shared.other.clone().unwrap_or_default()];
                let sides = texts.map(|text| Subject { text, ..Subject::default() });
                Request::Compare(Box::new(Compare { sides, search }))
            }
            View::Reduce => {
                let mut search = search;
                // A reduction does not count its steps, so each of its runs is held to the budget.
                search.settings.limits.steps = STEP_BUDGET;
                let flags = shared.flags.clone();
                match Goal::of_link(shared) {
                    Ok(goal) => Request::Reduce(Box::new(Reduce { text, flags, goal, search })),
                    Err(error) => return Ok(self.refuse(error)),
                }
            }
            _ => Request::Bisect(Box::new(Bisect { text, search })),
        };
        self.go_on(request).await
    }

    async fn triage(&self, shared: &Shared) -> Result<Status, Crash> {
        let Shared { text, entry, mut inputs, observed, expected, seed, flags, .. } =
            shared.clone();
        let (like, passes) = match RunFlags::split(&flags) {
            Ok((asked, passes)) => {
                (asked.like, passes.into_iter().chain(asked.grid_flag()).collect())
            }
            Err(error) => return Ok(self.refuse(error)),
        };
        // The document drops the blank fields at the end of the list, and those inputs are generated.
        let last = self.outcome.borrow().last_triaged.clone();
        if let Some(last) =
            last.filter(|_| !inputs.is_empty() && !inputs.iter().any(has_many_arrays))
        {
            inputs.resize(inputs.len().max(last.understood.arguments.len()), Input::default());
            self.outcome.borrow_mut().document.inputs.clone_from(&inputs);
        }
        let settings = settings();
        let triage = Triage {
            text,
            entry,
            inputs,
            observed,
            expected,
            passes,
            like,
            seed,
            settings,
            ..Triage::default()
        };
        self.go_on(Request::Triage(Box::new(triage))).await
    }

    fn refuse(&self, error: Diagnostic) -> Status {
        self.take_in(error.into());
        Status::Done
    }

    /// Tests cannot be resumed, so Continue runs them again with a larger budget.
    async fn test(&self, shared: &Shared) -> Result<Status, Crash> {
        let mut settings = settings();
        let (budget, most) = (self.budget(STEP_BUDGET), settings.limits.steps);
        settings.limits.steps = budget.min(most);
        self.outcome.borrow_mut().diagnostics.clear();
        self.ask(Request::Test { text: shared.text.clone(), settings }).await?;
        let mut outcome = self.outcome.borrow_mut();
        let is_spent = |it: &Diagnostic| it.code == Some(ErrorCode::StepLimit);
        let is_paused = budget < most && outcome.diagnostics_of(0).any(is_spent);
        outcome.steps = budget;
        Ok(if is_paused { Status::Paused } else { Status::Done })
    }

    fn budget(&self, least: u64) -> u64 {
        least.max(self.outcome.borrow().steps.saturating_mul(BUDGET_GROWTH))
    }

    /// The text may have changed since the entry and the inputs were chosen, so they are fitted to
    /// it. Where no function stands out as the entry, the first one is taken.
    async fn choose_entry(&self, mut load: Load) -> Result<(Load, Response), Crash> {
        let mut tried_first = false;
        loop {
            let response = self.engine.ask(Request::Load(Box::new(load.clone()))).await?;
            let lacks_entry =
                response.diagnostics.iter().any(|error| error.code == Some(ErrorCode::NoEntry));
            match &response.answer {
                Answer::Functions(names) if lacks_entry && !tried_first => {
                    tried_first = load.entry.take().is_none();
                    load.entry = names.first().filter(|_| tried_first).cloned();
                }
                Answer::Loaded(Signature { arguments, .. })
                    if ![0, arguments.len()].contains(&load.inputs.len())
                        && !load.inputs.iter().any(has_many_arrays) =>
                {
                    load.inputs.resize(arguments.len(), Input::default());
                }
                answer => {
                    let mut outcome = self.outcome.borrow_mut();
                    outcome.take_in(answer.clone());
                    outcome.document.entry.clone_from(&load.entry);
                    return Ok((load, response));
                }
            }
        }
    }

    async fn run(&self, load: Load) -> Result<Status, Crash> {
        let (load, response) = self.choose_entry(load).await?;
        self.outcome.borrow_mut().document.inputs = load.inputs;
        self.take_in(response);
        if self.outcome.borrow().failed() {
            return Ok(Status::Done);
        }
        self.on_sound.emit(());
        self.outcome.borrow_mut().has_run = true;
        self.go_on(Request::Evaluate).await
    }

    async fn go_on(&self, mut request: Request) -> Result<Status, Crash> {
        let budget = self.budget(if self.view() == View::Run { STEP_BUDGET } else { TOOL_BUDGET });
        while self.ask(request).await? {
            if self.outcome.borrow().steps >= budget {
                return Ok(Status::Paused);
            }
            request = Request::Resume;
        }
        if self.view() == View::Run && !self.outcome.borrow().failed() {
            self.ask(Request::Results { forms: Vec::new(), expected: Vec::new(), digest: true })
                .await?;
            if self.outcome.borrow().shows_nothing() {
                self.ask(Request::WrittenBuffers).await?;
            }
            self.ask(Request::KeepResults).await?;
        }
        Ok(Status::Done)
    }

    /// Computes the extras, and returns whether all of them finished within the budget.
    async fn add_extras(&self, shared: &Shared, budget: u64) -> Result<bool, Crash> {
        let (has_run, failed) = (self.outcome.borrow().has_run, self.outcome.borrow().failed());
        let mut requests = Vec::new();
        if has_run {
            // The budget's field says what is wrong with one that cannot be read.
            let budget = self.outcome.borrow().document.error_budget().unwrap_or_default();
            requests.extend((!failed && !self.outcome.borrow().is_explained).then(|| {
                Request::Explain { observed: shared.observed.clone(), fix: true, budget }
            }));
            let is_at_limit =
                self.outcome.borrow().diagnostics.iter().any(|it| it.kind == Kind::Limit);
            requests.extend((!is_at_limit).then_some(Request::Watch));
        } else if self.view() == View::Canonicalize && self.outcome.borrow().ir.is_some() {
            requests.extend(self.describe_canonical_form(shared).await?);
        }
        while let Some(request) = requests.first().cloned() {
            self.outcome.borrow_mut().extra_steps = 0;
            let is_explanation = matches!(request, Request::Explain { .. });
            let Some(response) = self.finish(request, budget).await? else { return Ok(false) };
            let mut outcome = self.outcome.borrow_mut();
            outcome.take_in(response.answer);
            if is_explanation && !response.diagnostics.is_empty() {
                outcome.unexplained = response.diagnostics;
                // Retry without the observed outputs, so that a half-typed one does not hide the
                // whole explanation.
                if let Request::Explain { observed, .. } = &mut requests[0]
                    && !std::mem::take(observed).is_empty()
                {
                    continue;
                }
            }
            requests.remove(0);
        }
        Ok(true)
    }

    /// Fetches the fired rules and the IR before the passes. Returns the request that checks
    /// whether the passes changed any result.
    async fn describe_canonical_form(&self, shared: &Shared) -> Result<Option<Request>, Crash> {
        let Task::Opt(flags) = shared.task() else { return Ok(None) };
        let text = || shared.text.clone();
        let rules = self.engine.ask(Request::Rules { text: text(), flags: flags.clone() }).await?;
        self.outcome.borrow_mut().take_in(rules.answer);
        // The signature tells whether the seed needs a field.
        self.choose_entry(load(shared)).await?;
        let sides = [true, false].map(|skips_passes| Subject {
            text: text(),
            flags: flags.clone(),
            skips_passes,
            which: None,
        });
        let search = search(load(shared), Tolerance::default());
        Ok(Some(Request::Compare(Box::new(Compare { sides, search }))))
    }

    /// A tool's last response, unless it would take more steps than `budget`.
    async fn finish(&self, mut request: Request, budget: u64) -> Result<Option<Response>, Crash> {
        loop {
            match self.engine.ask(request).await? {
                Response { answer: Answer::Running { steps, .. }, .. } if steps > budget => {
                    return Ok(None);
                }
                Response { answer: Answer::Running { steps, .. }, .. } => {
                    self.outcome.borrow_mut().extra_steps = steps;
                    request = Request::Resume;
                }
                response => return Ok(Some(response)),
            }
        }
    }

    /// Adds the response to the outcome, and says whether the engine is still at work.
    async fn ask(&self, request: Request) -> Result<bool, Crash> {
        let response = self.engine.ask(request).await?;
        let running = matches!(response.answer, Answer::Running { .. } | Answer::Reducing(_));
        self.take_in(response);
        Ok(running)
    }

    fn take_in(&self, response: Response) {
        let mut outcome = self.outcome.borrow_mut();
        outcome.diagnostics.extend(response.diagnostics);
        outcome.take_in(response.answer);
    }
}
