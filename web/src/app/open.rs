//! How a document comes to be open: from a draft, an example or a link, or as it was before a reload.

use ulpwise_core::api::triage::{StatedCall, Understood};
use ulpwise_core::api::{Answer, Request, Response, Shared};
use yew::prelude::*;

use super::{Action, App, Notice, Origin};
use crate::document::Document;
use crate::drafts::Draft;
use crate::engine::Crash;
use crate::history::{History, State};
use crate::tab::{MAX_SNAPSHOT, Snapshot, Tab};
use crate::view::View;
use crate::{address, bridge, examples, side_jobs, views};

impl App {
    pub(super) fn ask_query_engine(
        &self,
        context: &Context<Self>,
        request: Request,
        then: impl FnOnce(Result<Response, Crash>) -> Action + 'static,
    ) {
        let query_engine = self.query_engine.clone();
        context.link().send_future(async move { then(query_engine.ask(request).await) });
    }

    /// Shows another document, and forgets all that was said about the last one.
    pub(super) fn show(&mut self, State { origin, document }: State) {
        (self.origin, self.document, self.viewed) = (Some(origin), document, None);
        (self.job, self.outcome, self.signature, self.notice) = (None, None, None, None);
        self.remember(None);
    }

    /// Shows a document in new editors, with a history that starts here.
    fn open(&mut self, origin: Origin, mut document: Document) {
        document.show(document.view);
        self.show(State { origin, document });
        self.history = History::default();
        self.opened += 1;
    }

    /// Shows a document that was pasted or dropped. Undo leads back to the one before it.
    pub(super) fn open_over(&mut self, origin: Origin, document: Document) {
        address::forget_link();
        let now = State { origin, document };
        if let Some(before) = self.state() {
            self.history.record(before, &now, None);
        }
        self.show(now);
        self.update_editors();
    }

    /// Notes what this tab shows, for a reload.
    pub(super) fn remember(&self, snapshot: Option<Snapshot>) {
        let Some(origin) = self.origin.clone() else { return };
        let address = address::link_hash().filter(|_| matches!(origin, Origin::Link { .. }));
        Tab { origin, view: self.document.view, address, snapshot }.write();
    }

    /// The tab is hidden or left, and may not get to run again.
    pub(super) fn take_snapshot(&self) {
        if let Some(room) = MAX_SNAPSHOT.checked_sub(self.document.weight())
            && Tab::is_written()
        {
            self.remember(Some(Snapshot {
                document: self.document.clone(),
                history: self.history.nearest(room),
                versions: self.drafts.versions.clone(),
                is_unsaved: self.open_draft().is_some_and(|id| self.drafts.is_unsaved(id)),
            }));
        }
    }

    /// Opens what the tab showed before it was reloaded, unless it has been given another address.
    pub(super) fn restore_tab(&mut self, context: &Context<Self>) {
        match Tab::read().filter(|tab| tab.address == address::link_hash()) {
            Some(Tab { origin, snapshot: Some(snapshot), .. }) => {
                self.open(origin, snapshot.document);
                (self.history, self.drafts.versions) = (snapshot.history, snapshot.versions);
                if snapshot.is_unsaved {
                    self.save();
                }
                self.run(context);
            }
            Some(Tab { origin: Origin::Example(example), view, .. }) => {
                self.open(Origin::Example(example), Document { view, ..example.document() });
                self.run(context);
            }
            Some(Tab { origin: Origin::Draft(id), .. }) if self.drafts.find(id).is_some() => {
                self.open_stored(context, Origin::Draft(id));
            }
            _ => self.navigate(context),
        }
    }

    /// Opens the link in the address bar or in a saved page, or else the latest draft.
    pub(super) fn navigate(&mut self, context: &Context<Self>) {
        match address::link().or_else(address::saved_link) {
            Some(link) => {
                self.ask_query_engine(context, Request::DecodeLink(link), Action::Decoded)
            }
            None => self.open_latest(context),
        }
    }

    pub(super) fn open_stored(&mut self, context: &Context<Self>, origin: Origin) {
        self.drafts.refresh();
        let document = match origin {
            Origin::Example(example) => example.document(),
            Origin::Draft(id) => match self.drafts.find(id).cloned() {
                Some(stub) if stub.is_stub => {
                    let from = self.origin.clone();
                    self.notice = None;
                    return context.link().send_future(async move {
                        Action::Fetched(from, stub.whole().await.map(Box::new))
                    });
                }
                Some(draft) => {
                    return self.open_whole(context, draft);
                }
                None => Document::default(),
            },
            Origin::Link { .. } => Document::default(),
        };
        self.open(origin, document);
        self.run(context);
    }

    fn open_whole(&mut self, context: &Context<Self>, draft: Draft) {
        self.drafts.note_version(&draft);
        self.open(Origin::Draft(draft.id), draft.document);
        if draft.revision > 0 {
            return self.run(context);
        }
        let flags = side_jobs::released_flags(self.query_engine.clone(), self.document.clone());
        context.link().send_future(async move { Action::Upgraded(draft.id, flags.await) });
    }

    pub(super) fn open_new(&mut self, context: &Context<Self>) {
        self.open_stored(context, Origin::Draft(self.drafts.unused_id()));
    }

    pub(super) fn open_fetched(&mut self, context: &Context<Self>, draft: Option<Box<Draft>>) {
        // Keep the current notice, which may explain why this draft is being shown.
        let mut notice = self.notice.take();
        if let Some(draft) = draft {
            self.open_whole(context, *draft);
        } else {
            self.open_new(context);
            let detail = "This browser's storage did not give back that draft.".into();
            notice = Some(Notice::not_opened(detail));
        }
        self.notice = notice;
    }

    pub(super) fn open_latest(&mut self, context: &Context<Self>) {
        self.drafts.refresh();
        if let Some(draft) = self.drafts.latest() {
            return self.open_stored(context, Origin::Draft(draft.id));
        }
        match examples::find(examples::WELCOME) {
            Some(example) => self.open_stored(context, Origin::Example(example)),
            None => self.open_new(context),
        }
        // The user has chosen nothing yet, so a reload may show a draft that has been made since.
        Tab::erase();
    }

    /// Opens the link that was in the address bar.
    pub(super) fn open_link(&mut self, context: &Context<Self>, response: Result<Response, Crash>) {
        match read_link(response) {
            Ok(State { origin, document }) => {
                self.open(origin, document);
                self.extract(context);
            }
            Err(reason) if self.origin.is_some() => {
                address::forget_link();
                self.notice = Some(Notice::not_opened(reason));
            }
            Err(reason) => {
                self.open_latest(context);
                let has_drafts = !self.drafts.all().is_empty();
                let shown = if has_drafts { "Your latest draft" } else { "An example" };
                let detail = format!("{reason} {shown} is shown instead.");
                self.notice = Some(Notice::not_opened(detail));
            }
        }
    }

    pub(super) fn change_view(&mut self, context: &Context<Self>, view: View) {
        // The other views do not read a report's commands, so they get its call in their fields.
        let current = self.outcome.as_ref().filter(|it| it.asked == self.document);
        if let Some(triaged) = current.and_then(|it| it.triaged.clone())
            && view != View::Triage
        {
            let Understood { entry, inputs, flags, .. } = &triaged.understood;
            let entry = entry.clone().filter(|entry| entry != "main" || !inputs.is_empty());
            let call = StatedCall { entry, inputs: inputs.clone(), flags: flags.clone() };
            self.change(context, None, |document| document.adopt(call));
        }
        self.document.show(view);
        self.history.end_step();
        if let Some(id) = self.open_draft() {
            self.drafts.set_view(id, view);
        }
        self.remember(None);
        self.run(context);
    }
}

/// What a decoded link holds, or else why it is not opened.
pub(super) fn read_link(response: Result<Response, Crash>) -> Result<State, String> {
    let response = response.map_err(|crash| crash.to_string())?;
    let Answer::Shared(shared) = response.answer else {
        return Err(views::explain(&response.diagnostics));
    };
    if let Some(reason) = refusal(&shared) {
        return Err(reason);
    }
    let origin = Origin::Link { version: shared.version.clone(), digest: shared.digest.clone() };
    Ok(State { origin, document: (*shared).into() })
}

/// Returns a reason not to open a link with too many lines. The user is asked first and may open it
/// anyway, since it may be their only copy.
fn refusal(shared: &Shared) -> Option<String> {
    let mut texts = [&shared.text].into_iter().chain(&shared.other);
    let reason = texts.find_map(|text| bridge::too_many_lines("This link", text))?;
    let question = format!("{reason} Open it here anyway? The tab may stand still for a while.");
    (bridge::window().confirm_with_message(&question) != Ok(true)).then_some(reason)
}
