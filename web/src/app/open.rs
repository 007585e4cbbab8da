//! How a document comes to be open, from a draft, an example, a link or a paste, and how it is kept.

use ulpwise_core::api::{Answer, Request, Response, Shared};
use yew::prelude::*;

use super::{Action, App, Notice, Origin};
use crate::address::forget_link;
use crate::document::Document;
use crate::drafts::{self, DraftId};
use crate::engine::Crash;
use crate::view::View;
use crate::{bridge, examples, views};

impl App {
    pub(super) fn ask_clerk(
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

    pub(super) fn open_stored(&mut self, context: &Context<Self>, origin: Origin) {
        self.drafts.refresh(None);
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

    pub(super) fn open_fetched(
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
            notice = Some(Notice::not_opened(detail));
        }
        self.notice = notice;
    }

    pub(super) fn open_latest(&mut self, context: &Context<Self>) {
        self.drafts.refresh(None);
        let draft = self.drafts.all().first().map(|draft| Origin::Draft(draft.id));
        let origin = draft.or(examples::find(examples::WELCOME).map(Origin::Example));
        self.open_stored(context, origin.unwrap_or(Origin::Draft(drafts::new_id())));
    }

    pub(super) fn open_link(&mut self, context: &Context<Self>, response: Result<Response, Crash>) {
        let detail = match response {
            Ok(Response { answer: Answer::Shared(shared), .. }) => match refusal(&shared) {
                Some(reason) => reason,
                None => {
                    let (version, digest) = (shared.version.clone(), shared.digest.clone());
                    self.open(Origin::Link { version, digest }, (*shared).into());
                    return self.extract(context);
                }
            },
            Ok(response) => views::explain(&response.diagnostics),
            Err(crash) => crash.to_string(),
        };
        self.open_latest(context);
        let shown = if self.drafts.all().is_empty() { "An example" } else { "Your latest draft" };
        let detail = format!("{detail} {shown} is shown instead.");
        self.notice = Some(Notice::not_opened(detail));
    }

    /// The editor gets the text as it came and then the IR, so the original is one undo away.
    pub(super) fn import(&mut self, context: &Context<Self>, text: &str) {
        forget_link();
        self.replace(Origin::Draft(drafts::new_id()), Document::new(text));
        self.editors[0].set_text(&self.document.text);
        // The engine may still be loading, and the text must not wait for it to be safe.
        self.save();
        self.extract(context);
    }

    fn extract(&self, context: &Context<Self>) {
        let original = self.document.text.clone();
        let request = Request::Extract { text: original.to_string() };
        self.ask_clerk(context, request, |response| Action::Extracted(original, response));
    }

    pub(super) fn use_extracted(&mut self, response: Result<Response, Crash>) {
        if let Ok(Response { answer: Answer::Text(ir), diagnostics: repairs }) = response
            && !repairs.is_empty()
        {
            let original = Some((self.document.text.clone(), self.document.inputs.clone()));
            self.notice = Some(Notice::Changed { repairs, original });
            self.document.text = Document::new(&ir).text;
            self.editors[0].set_text(&self.document.text);
        }
        // A link says for itself how it opens, and is not the user's until it is edited.
        if self.open_draft().is_some() {
            self.editors[0].reveal(&self.document.text, 0);
            if self.document.other.is_none() {
                self.document.view = View::suiting(&self.document.text);
            }
            self.save();
        }
    }

    pub(super) fn save(&mut self) {
        let id = self.open_draft().unwrap_or_else(|| {
            forget_link();
            drafts::new_id()
        });
        let on_failure = self.dispatch.reform(|()| Action::Unsaved);
        let saved_as = self.drafts.save(id, self.document.clone(), on_failure);
        self.origin = Some(Origin::Draft(saved_as));
        if saved_as != id {
            let detail =
                "Your changes here are now a draft of their own, and the list has both.".into();
            self.notice =
                Some(Notice::Problem { title: "Another tab has changed this draft.", detail });
        }
    }

    pub fn open_draft(&self) -> Option<DraftId> {
        if let Some(Origin::Draft(id)) = self.origin { Some(id) } else { None }
    }
}

/// Why a sound link is not opened, if it is not. The user may insist, as it may be their only copy.
fn refusal(shared: &Shared) -> Option<String> {
    let mut texts = [&shared.text].into_iter().chain(&shared.other);
    let reason = texts.find_map(|text| bridge::too_many_lines("This link", text))?;
    let question = format!("{reason} Open it here anyway? The tab may stand still for a while.");
    (bridge::window().confirm_with_message(&question) != Ok(true)).then_some(reason)
}
