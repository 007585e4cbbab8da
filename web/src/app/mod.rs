//! The page's state, and what each action does to it.

mod action;
mod events;
mod open;

use std::rc::Rc;

pub use action::{Action, Notice, Origin};
use ulpwise_core::api::inspect::Vocabulary;
use ulpwise_core::api::{Input, Request, Signature, is_link};
use yew::prelude::*;

use crate::address::{self, forget_link};
use crate::bridge::window;
use crate::document::{Document, Edit};
use crate::drafts::Drafts;
use crate::engine::Engine;
use crate::errands::{self, Errand};
use crate::job::Job;
use crate::outcome::{Extras, Outcome, Status};
use crate::view::View;
use crate::views::{self, EditorHandle};

pub struct App {
    pub document: Document,
    /// `None` until the first document opens.
    pub origin: Option<Origin>,
    /// Counts the documents opened, so that each gets an editor with an undo history of its own.
    pub opened: u32,
    pub drafts: Drafts,
    pub notice: Option<Notice>,
    pub outcome: Option<Rc<Outcome>>,
    /// The last signature that was known. It outlasts a half-typed line.
    pub signature: Option<Signature>,
    pub sharing: bool,
    /// The position on the shelf of the value that the user chose to view.
    pub viewed: Option<usize>,
    pub vocabulary: Vocabulary,
    pub editors: [EditorHandle; 2],
    /// Runs the jobs, and is replaced when one is stuck.
    pub evaluator: Engine,
    /// Handles links and pastes, which so never wait for a job or end with one.
    pub clerk: Engine,
    job: Option<Job>,
    /// It is made once, so that a component whose other properties are unchanged is not redrawn.
    dispatch: Callback<Action>,
}

impl Component for App {
    type Message = Action;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let dispatch = context.link().callback(|action| action);
        events::listen(&dispatch);
        dispatch.emit(Action::Navigate);
        let clerk = Engine::new();
        send_on(context, "", errands::load_vocabulary(clerk.clone()));
        Self {
            document: Document::default(),
            origin: None,
            opened: 0,
            drafts: Drafts::load(),
            notice: None,
            outcome: None,
            signature: None,
            sharing: false,
            viewed: None,
            vocabulary: Vocabulary::default(),
            editors: Default::default(),
            evaluator: Engine::new(),
            clerk,
            job: None,
            dispatch,
        }
    }

    fn update(&mut self, context: &Context<Self>, action: Action) -> bool {
        match action {
            Action::Edit(edit) => {
                match (&edit, &mut self.notice) {
                    (Edit::Text(_), Some(Notice::Changed { repairs, .. }))
                        if repairs.is_empty() =>
                    {
                        self.notice = None;
                    }
                    (Edit::Text(_), Some(Notice::Changed { original, .. })) => *original = None,
                    _ => {}
                }
                self.document.apply(edit);
                self.save();
                self.run(context);
            }
            Action::Show(view) => {
                self.document.show(view);
                // A change of view is not worth a second draft.
                if self.open_draft().is_some_and(|id| !self.drafts.is_stale(id)) {
                    self.save();
                }
                self.run(context);
            }
            Action::Open(origin) => {
                forget_link();
                self.open_stored(context, origin);
            }
            Action::Navigate => match address::link() {
                None => self.open_latest(context),
                Some(link) => self.ask_clerk(context, Request::DecodeLink(link), Action::Decoded),
            },
            Action::Decoded(response) => self.open_link(context, response),
            Action::Fetched(from, id, document) if from == self.origin => {
                self.open_fetched(context, id, document);
            }
            Action::Place(side, text) => {
                let text = Document::new(&text).text;
                self.editors[side].set_text(&text);
                self.document.show(View::Compare);
                let edit = [Edit::Text, Edit::Other][side](text.to_string());
                return Component::update(self, context, Action::Edit(edit));
            }
            Action::Import(text) if is_link(&text) => {
                forget_link();
                self.ask_clerk(context, Request::DecodeLink(text), Action::Decoded);
            }
            Action::Import(text) => self.import(context, &text),
            Action::Extracted(original, response) if original == self.document.text => {
                self.use_extracted(response);
                self.run(context);
            }
            Action::Extracted(..) | Action::Fetched(..) => return false,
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
            Action::Rewrite(text, inputs) => {
                let original = Some((self.document.text.clone(), self.document.inputs.clone()));
                self.notice = Some(Notice::Changed { repairs: Vec::new(), original });
                self.rewrite(context, text, inputs);
            }
            Action::Undo => {
                if let Some(Notice::Changed { original: Some((text, inputs)), .. }) =
                    self.notice.take()
                {
                    self.rewrite(context, text, inputs);
                }
            }
            Action::RunOn(inputs) => {
                (self.document.inputs, self.document.view) = (inputs, View::Run);
                self.save();
                self.run(context);
            }
            Action::View(value) => {
                self.viewed = Some(value);
                views::bring_into_sight("viewer");
            }
            Action::SaveValue(value) => {
                send_on(context, "Not saved.", errands::save_value(self.evaluator.clone(), value));
            }
            Action::PickFile(index) => send_on(context, "Not opened.", errands::pick_input(index)),
            Action::FindTarget => {
                let errand = errands::find_target(self.clerk.clone(), self.document.clone());
                send_on(context, "There is no smallest target.", errand);
            }
            Action::Learned(vocabulary) => self.vocabulary = vocabulary,
            Action::Share(sharing) => self.sharing = sharing,
            Action::Notify(notice) => self.notice = notice,
            Action::ListDrafts => self.drafts.refresh(self.open_draft()),
            Action::DeleteDraft(id) => {
                if window().confirm_with_message("Delete this draft for good?") == Ok(true) {
                    self.drafts.delete(id);
                    self.open_latest(context);
                }
            }
            Action::Unsaved => {
                let title = "This draft will not survive a reload.";
                let detail = "This browser's storage is full or turned off. Share keeps it in a link, and deleting other drafts makes room.";
                self.notice = Some(Notice::Problem { title, detail: detail.into() });
            }
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        views::page(self, &self.dispatch)
    }
}

impl App {
    fn run(&mut self, context: &Context<Self>) {
        // The engine is about to lose its evaluation, so that can no longer be continued.
        self.change_progress(Status::Paused, Status::Working, Extras::Complete);
        self.start(context, Outcome { document: self.document.clone(), ..Outcome::default() });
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

    /// The editor gets the focus at the first change, so that the keys for undoing work at once.
    fn rewrite(&mut self, context: &Context<Self>, text: Rc<str>, inputs: Vec<Input>) {
        self.editors[0].set_text(&text);
        let same = text.bytes().zip(self.document.text.bytes()).take_while(|(a, b)| a == b).count();
        self.editors[0].reveal(&text, same as u32);
        (self.document.text, self.document.inputs) = (text, inputs);
        self.save();
        self.run(context);
    }
}

/// Does what an errand gives, or else shows under `title` why it failed.
fn send_on(
    context: &Context<App>,
    title: &'static str,
    errand: impl Future<Output = Errand> + 'static,
) {
    let refuse = move |detail| Some(Action::Notify(Some(Notice::Problem { title, detail })));
    context.link().send_future_batch(async move { errand.await.unwrap_or_else(refuse) });
}
