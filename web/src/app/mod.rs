//! The page's state, and what each action does to it.
//!
//! ```text
//! a keystroke -> Action::Edit -> App::change    records an undo step, and saves the draft
//!                             -> App::run       drops the old Job, and starts a new one
//! the Job     -> Action::Progress(outcome)      the views are redrawn from it
//! ```

mod action;
mod change;
mod events;
mod import;
mod open;

use std::rc::Rc;

pub use action::{Action, Notice, Origin, Original, Pasted};
use ulpwise_core::api::Signature;
use ulpwise_core::api::inspect::Vocabulary;
use yew::prelude::*;

use crate::address::forget_link;
use crate::document::{Document, Edit};
use crate::drafts::Drafts;
use crate::engine::Engine;
use crate::history::History;
use crate::job::Job;
use crate::outcome::{Extras, Outcome, Status};
use crate::side_jobs::{self, TaskResult};
use crate::value_list::ValueName;
use crate::view::View;
use crate::views::{self, EditorHandle};

pub struct App {
    pub document: Document,
    /// `None` until the first document opens.
    pub origin: Option<Origin>,
    /// Counts the documents opened, so that each starts at the top of a new editor.
    pub opened: u32,
    history: History,
    pub drafts: Drafts,
    pub notice: Option<Notice>,
    pub outcome: Option<Rc<Outcome>>,
    /// The last known signature. It is kept while the text has errors, so that the argument fields
    /// do not disappear as the user types.
    pub signature: Option<Signature>,
    pub sharing: bool,
    /// The value that the user chose to view.
    pub viewed: Option<ValueName>,
    pub vocabulary: Vocabulary,
    pub editors: [EditorHandle; 2],
    /// Whether the app has set the editors' text since the last render. If so, an edit that was
    /// already queued no longer matches its editor, and the editors must be updated again.
    editors_were_set: bool,
    /// Runs the jobs, and is replaced when one is stuck.
    pub evaluator: Engine,
    /// A second worker for links, pastes and lookups, so that they neither wait for a job nor are
    /// cancelled with one.
    pub query_engine: Engine,
    job: Option<Job>,
    /// It is made once, so that a component whose other properties are unchanged is not redrawn.
    dispatch: Callback<Action>,
}

impl Component for App {
    type Message = Action;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let dispatch = context.link().callback(|action| action);
        let query_engine = Engine::new();
        events::listen(&dispatch, query_engine.clone());
        events::watch_leaving(context.link());
        dispatch.emit(Action::Start);
        send_on(context, "", side_jobs::load_vocabulary(query_engine.clone()));
        Self {
            document: Document::default(),
            origin: None,
            opened: 0,
            history: History::default(),
            drafts: Drafts::load(dispatch.reform(|()| Action::Unsaved)),
            notice: None,
            outcome: None,
            signature: None,
            sharing: false,
            viewed: None,
            vocabulary: Vocabulary::default(),
            editors: Default::default(),
            editors_were_set: false,
            evaluator: Engine::new(),
            query_engine,
            job: None,
            dispatch,
        }
    }

    fn update(&mut self, context: &Context<Self>, action: Action) -> bool {
        match action {
            Action::Edit(edit) => self.change(context, edit.typed(), |it| it.apply(edit)),
            Action::EndStep => {
                self.history.end_step();
                return false;
            }
            // Ignore undo and redo while the Share dialog covers the document.
            Action::Go(_) if self.sharing => return false,
            Action::Go(direction) => self.go(context, direction),
            Action::Show(view) => self.change_view(context, view),
            Action::Open(origin) => {
                forget_link();
                self.open_stored(context, origin);
            }
            Action::New => {
                forget_link();
                self.open_new(context);
            }
            Action::Start => self.restore_tab(context),
            Action::Navigate => self.navigate(context),
            Action::Decoded(response) => self.open_link(context, response),
            Action::Fetched(from, draft) if from == self.origin => {
                self.open_fetched(context, draft)
            }
            Action::Upgraded(id, added) if self.open_draft() == Some(id) => {
                if !added.is_empty() {
                    self.document.apply(Edit::Replace(&[], added));
                }
                self.run(context);
            }
            Action::Upgraded(..) => return false,
            Action::Place(side, text) => self.place(context, side, &text),
            Action::Import(text) => self.import(context, text),
            Action::ImportModel { text, files, is_detached } => {
                self.import_model(context, text, files);
                if is_detached {
                    let message = "The model's weights were moved out of its text, into the Weights field. Only the Run view uses them.";
                    self.notice = Some(Notice::Done(message.into()));
                }
            }
            Action::Attach(call, files) => self.change(context, None, |document| {
                if let Some(call) = call {
                    document.adopt(call);
                }
                document.apply(Edit::Attach(files));
            }),
            Action::DecodedImport(text, response) => self.import_link(context, &text, response),
            Action::Extracted(original, response) if original == self.document.text => {
                self.use_extracted(response);
                self.run(context);
            }
            Action::Recognized(text, pasted) if text == self.document.text => {
                self.open_recognized(context, pasted)
            }
            Action::Extracted(..) | Action::Recognized(..) | Action::Fetched(..) => return false,
            Action::KeepIr => {
                self.change_view(context, View::Run);
                self.extract(context);
            }
            Action::Define(at, definition) => {
                let task = side_jobs::define(
                    self.query_engine.clone(),
                    self.document.clone(),
                    at,
                    definition,
                );
                send_on(context, "The definition was not added.", task);
            }
            Action::Progress(outcome) => {
                self.signature = outcome.signature.clone().or(self.signature.take());
                self.outcome = Some(outcome.into());
            }
            Action::Run => self.run(context),
            Action::Continue => {
                if let Some(outcome) = self.outcome.as_deref().cloned() {
                    self.start(context, outcome);
                    self.change_progress(Status::Paused, Status::Working, Extras::Coming);
                }
            }
            Action::Stop => {
                self.job = None;
                self.change_progress(Status::Working, Status::Stopped, Extras::GivenUp);
            }
            Action::Sound => {
                let text = &self.document.text;
                if self
                    .outcome
                    .as_ref()
                    .is_some_and(|old| old.failed() && old.document.text != *text)
                {
                    self.editors[0].clear_marks(text);
                }
                return false;
            }
            Action::Reveal(side, offset) => {
                self.document.side(side).inspect(|text| self.editors[side].reveal(text, offset));
            }
            Action::Rewrite(text, inputs) => self.rewrite(context, text, inputs),
            Action::RestoreOriginal => self.restore_original(context),
            Action::RunOn { program, entry, inputs } => {
                self.run_on(context, program, entry, inputs)
            }
            Action::View(value) => {
                let outcome = self.outcome.as_ref();
                self.viewed =
                    outcome.and_then(|it| it.value_list.name_of(&it.document.text, value));
                views::bring_into_sight("viewer");
            }
            Action::SaveValue(value) => {
                send_on(
                    context,
                    "Not saved.",
                    side_jobs::save_value(self.evaluator.clone(), value),
                );
            }
            Action::PickFile(slot) => send_on(context, "Not opened.", side_jobs::pick_input(slot)),
            Action::FindTarget => {
                let task = side_jobs::find_target(self.query_engine.clone(), self.document.clone());
                send_on(context, "There is no smallest target.", task);
            }
            Action::Learned(vocabulary) => self.vocabulary = vocabulary,
            Action::Share(sharing) => self.sharing = sharing,
            Action::Notify(notice) => self.notice = notice,
            Action::ListDrafts => self.drafts.refresh(),
            Action::DeleteDraft(id) => self.delete_draft(context, id),
            Action::ExportDrafts => {
                self.drafts.refresh();
                let task = side_jobs::export_drafts(self.drafts.all().to_vec());
                send_on(context, "Some drafts are not in the file.", task);
            }
            Action::PickDrafts => send_on(context, "Not imported.", side_jobs::pick_drafts()),
            Action::ImportDrafts(text) => self.import_drafts(&text),
            Action::Unsaved => {
                let title = "This draft will not survive a reload.";
                let detail = "This browser's storage is full or turned off. “Export all drafts” keeps it in a file, and deleting other drafts makes room.";
                self.notice = Some(Notice::Problem { title, detail: detail.into() });
            }
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        views::page(self, &self.dispatch)
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.editors_were_set = false;
    }
}

impl App {
    /// How many fields there are for arguments. While the entry is not known, those that are filled
    /// in have one. A `.npz` file fills several arguments, and one blank field follows the last file.
    pub fn argument_count(&self) -> usize {
        let given = self.document.inputs.len();
        if self.document.view == View::Triage {
            let triaged = self.outcome.as_ref().and_then(|it| it.last_triaged.as_ref());
            return given.max(triaged.map_or(0, |it| it.understood.arguments.len()));
        }
        match &self.signature {
            _ if self.document.has_archive() => given + 1,
            Some(signature) => signature.arguments.len(),
            None => given,
        }
    }

    fn run(&mut self, context: &Context<Self>) {
        // The engine is about to lose its evaluation, so that can no longer be continued.
        self.change_progress(Status::Paused, Status::Working, Extras::Complete);
        self.start(context, Outcome::pending(self.document.clone(), self.outcome.as_deref()));
    }

    fn start(&mut self, context: &Context<Self>, outcome: Outcome) {
        let publish = context.link().callback(|outcome| Action::Progress(Box::new(outcome)));
        // The old job must give up its requests before the new one makes any.
        self.job = None;
        let on_sound = context.link().callback(|()| Action::Sound);
        self.job = Some(Job::start(&self.evaluator, outcome, publish, on_sound));
    }

    /// Changes the status that is shown, or if the main answer is done, that of its extras.
    fn change_progress(&mut self, from: Status, to: Status, extras: Extras) {
        match self.outcome.as_mut().map(Rc::make_mut) {
            Some(outcome) if outcome.status == from => outcome.status = to,
            Some(outcome) if outcome.status == Status::Done => outcome.extras = extras,
            _ => {}
        }
    }
}

/// Runs a task and dispatches its action. If it fails, shows the reason in a notice under `title`.
fn send_on(
    context: &Context<App>,
    title: &'static str,
    task: impl Future<Output = TaskResult> + 'static,
) {
    let refuse = move |detail| Some(Action::Notify(Some(Notice::Problem { title, detail })));
    context.link().send_future_batch(async move { task.await.unwrap_or_else(refuse) });
}
