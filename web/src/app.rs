//! The page's state, and what each action does to it.

use std::rc::Rc;

use ulpwise_core::api::inspect::Vocabulary;
use ulpwise_core::api::{Answer, Diagnostic, Input, Request, Response, Signature, is_link};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use crate::bridge::{self, OnImport, OnText, window};
use crate::document::{Document, Edit, View};
use crate::drafts::{self, DraftId, Drafts};
use crate::engine::{Crash, Engine};
use crate::errands::{self, Errand};
use crate::examples::{self, Example};
use crate::job::Job;
use crate::outcome::{Extras, Outcome, Status};
use crate::views::{self, EditorHandle};

/// Where the open document came from. Any edit makes it a draft.
#[derive(Clone, PartialEq)]
pub enum Origin {
    Draft(DraftId),
    Example(&'static Example),
    /// The digest is that of the results which the link's maker saw.
    Link {
        version: String,
        digest: Option<String>,
    },
}

/// A message above the editor, which stays until it is dismissed or another document opens.
#[derive(Clone, PartialEq)]
pub enum Notice {
    /// The page has changed the text: by these repairs, or else at a button. Until the next edit,
    /// `original` holds the text and the inputs from before.
    Changed {
        repairs: Vec<Diagnostic>,
        original: Option<(Rc<str>, Vec<Input>)>,
    },
    Problem {
        title: &'static str,
        detail: String,
    },
}

pub enum Action {
    Edit(Edit),
    Show(View),
    Open(Origin),
    /// Opens the link in the address bar, or else the latest draft.
    Navigate,
    Decoded(Result<Response, Crash>),
    /// A large draft has been read, which was asked for while the first origin was open.
    Fetched(Option<Origin>, DraftId, Option<Box<Document>>),
    /// Puts a text in place of one program of the comparison.
    Place(usize, String),
    /// Starts a draft from a whole pasted text or a dropped file.
    Import(String),
    Extracted(Rc<str>, Result<Response, Crash>),
    Progress(Box<Outcome>),
    Run,
    Continue,
    Stop,
    /// The text that the job is at has no errors.
    Sound,
    /// Puts the cursor at a byte offset, in the program or in the one that it is compared with.
    Reveal(usize, u32),
    /// Puts a text that a view has made in place of the program, with the inputs for it.
    Rewrite(Rc<str>, Vec<Input>),
    /// Takes back the change that the notice tells of.
    Undo,
    RunOn(Vec<Input>),
    /// Opens a value of the shelf in the viewer.
    View(usize),
    SaveValue(usize),
    PickFile(usize),
    FindTarget,
    Learned(Vocabulary),
    Share(bool),
    Notify(Option<Notice>),
    Unsaved,
}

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
        let link = context.link();
        let import = link.callback(|(text, side): (String, _)| match side {
            Some(side) if !is_link(&text) => Action::Place(side, text),
            _ => Action::Import(text),
        });
        let refuse = link.callback(|detail| {
            Action::Notify(Some(Notice::Problem { title: "Not opened.", detail }))
        });
        bridge::watch_imports(
            OnImport::new(move |text, side| import.emit((text, side))).into_js_value(),
            OnText::new(move |reason| refuse.emit(reason)).into_js_value(),
        );
        watch_keys(link.callback(|action| action));
        let navigate = link.callback(|()| Action::Navigate);
        navigate.emit(());
        let navigate = Closure::<dyn Fn()>::new(move || navigate.emit(())).into_js_value();
        window().set_onhashchange(Some(navigate.unchecked_ref()));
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
            dispatch: link.callback(|action| action),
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
                if matches!(self.origin, Some(Origin::Draft(_))) {
                    self.save();
                }
                self.run(context);
            }
            Action::Open(origin) => {
                forget_link();
                self.open_stored(context, origin);
            }
            Action::Navigate => match window().location().hash().unwrap_or_default() {
                hash if hash.is_empty() => self.open_latest(context),
                hash => self.ask_clerk(context, Request::DecodeLink(hash), Action::Decoded),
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
            Action::Unsaved => {
                let title = "This draft will not survive a reload.";
                let detail =
                    "This browser's storage is full or turned off. Share keeps it in a link.";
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

    /// The editor gets the focus, so that the keys for undoing work at once.
    fn rewrite(&mut self, context: &Context<Self>, text: Rc<str>, inputs: Vec<Input>) {
        self.editors[0].set_text(&text);
        self.editors[0].reveal(&text, 0);
        (self.document.text, self.document.inputs) = (text, inputs);
        self.save();
        self.run(context);
    }

    fn ask_clerk(
        &self,
        context: &Context<Self>,
        request: Request,
        then: impl FnOnce(Result<Response, Crash>) -> Action + 'static,
    ) {
        let clerk = self.clerk.clone();
        context.link().send_future(async move { then(clerk.ask(request).await) });
    }

    fn replace(&mut self, origin: Origin, document: Document) {
        (self.origin, self.document, self.viewed) = (Some(origin), document, None);
        (self.job, self.outcome, self.signature, self.notice) = (None, None, None, None);
    }

    fn open(&mut self, origin: Origin, document: Document) {
        self.replace(origin, document);
        self.opened += 1;
    }

    fn open_stored(&mut self, context: &Context<Self>, origin: Origin) {
        let document = match origin {
            Origin::Example(example) => Some(example.document()),
            Origin::Draft(id) => match self.drafts.find(id) {
                Some(draft) if draft.is_stub => {
                    let from = self.origin.clone();
                    self.notice = None;
                    return context.link().send_future(async move {
                        Action::Fetched(from, id, drafts::fetch(id).await.map(Box::new))
                    });
                }
                draft => draft.map(|draft| draft.document.clone()),
            },
            Origin::Link { .. } => None,
        };
        self.open(origin, document.unwrap_or_default());
        self.run(context);
    }

    fn open_fetched(
        &mut self,
        context: &Context<Self>,
        id: DraftId,
        document: Option<Box<Document>>,
    ) {
        // It may say why this draft is shown in place of a link.
        let mut notice = self.notice.take();
        if let Some(document) = document {
            self.open(Origin::Draft(id), *document);
            self.run(context);
        } else {
            self.open_stored(context, Origin::Draft(drafts::new_id()));
            let detail = "This browser's storage did not give back that draft.".into();
            notice = Some(Notice::Problem { title: "Not opened.", detail });
        }
        self.notice = notice;
    }

    fn open_latest(&mut self, context: &Context<Self>) {
        let draft = self.drafts.0.first().map(|draft| Origin::Draft(draft.id));
        let origin = draft.or(examples::find(examples::WELCOME).map(Origin::Example));
        self.open_stored(context, origin.unwrap_or(Origin::Draft(drafts::new_id())));
    }

    fn open_link(&mut self, context: &Context<Self>, response: Result<Response, Crash>) {
        let detail = match response {
            Ok(Response { answer: Answer::Shared(shared), .. }) => {
                let (version, digest) = (shared.version.clone(), shared.digest.clone());
                self.open(Origin::Link { version, digest }, (*shared).into());
                return self.extract(context);
            }
            Ok(response) => views::explain(&response.diagnostics),
            Err(Crash(reason)) => format!("The engine failed: {reason}"),
        };
        self.open_latest(context);
        let shown = if self.drafts.0.is_empty() { "An example" } else { "Your latest draft" };
        let detail = format!("{detail} {shown} is shown instead.");
        self.notice = Some(Notice::Problem { title: "Not opened.", detail });
    }

    /// The editor gets the text as it came and then the IR, so the original is one undo away.
    fn import(&mut self, context: &Context<Self>, text: &str) {
        forget_link();
        self.replace(Origin::Draft(drafts::new_id()), Document::new(text));
        self.editors[0].set_text(&self.document.text);
        self.extract(context);
    }

    fn extract(&self, context: &Context<Self>) {
        let original = self.document.text.clone();
        let request = Request::Extract { text: original.to_string() };
        self.ask_clerk(context, request, |response| Action::Extracted(original, response));
    }

    fn use_extracted(&mut self, response: Result<Response, Crash>) {
        if let Ok(Response { answer: Answer::Text(ir), diagnostics: repairs }) = response
            && !repairs.is_empty()
        {
            let original = Some((self.document.text.clone(), self.document.inputs.clone()));
            self.notice = Some(Notice::Changed { repairs, original });
            self.document.text = Document::new(&ir).text;
            self.editors[0].set_text(&self.document.text);
        }
        // A link says for itself how it opens, and is not the user's until it is edited.
        if matches!(self.origin, Some(Origin::Draft(_))) {
            self.editors[0].reveal(&self.document.text, 0);
            if self.document.other.is_none() {
                self.document.view = View::suiting(&self.document.text);
            }
            self.save();
        }
    }

    fn save(&mut self) {
        let id = match self.origin {
            Some(Origin::Draft(id)) => id,
            _ => {
                forget_link();
                drafts::new_id()
            }
        };
        self.origin = Some(Origin::Draft(id));
        self.drafts.save(id, self.document.clone(), self.dispatch.reform(|()| Action::Unsaved));
    }
}

/// The shortcuts work wherever the focus is, and also while nothing has it.
fn watch_keys(dispatch: Callback<Action>) {
    let listener = Closure::<dyn Fn(_)>::new(move |event: KeyboardEvent| {
        let action = match (event.ctrl_key() || event.meta_key(), event.key().as_str()) {
            (true, "Enter") => Action::Run,
            (true, "s") => Action::Share(true),
            _ => return,
        };
        event.prevent_default();
        dispatch.emit(action);
    });
    window().set_onkeydown(Some(listener.into_js_value().unchecked_ref()));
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

/// The site's address, with no link in it.
pub fn site_address() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['?', '#']).next().unwrap_or_default().to_owned()
}

/// Takes a link out of the address bar once it no longer says what the page shows. The Back
/// button still leads to it.
fn forget_link() {
    if let Ok(history) = window().history()
        && window().location().hash().is_ok_and(|hash| !hash.is_empty())
    {
        history.push_state_with_url(&JsValue::NULL, "", Some(&site_address())).ok();
    }
}
