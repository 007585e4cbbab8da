//! What becomes of a text that arrives whole, by a paste or as a file.

use ulpwise_core::api::{Answer, Input, Request, Response, counted, is_link, is_report};
use yew::prelude::*;

use super::open::read_link;
use super::{Action, App, Notice, Origin, Pasted};
use crate::document::{Document, Edit, editor_text};
use crate::drafts::archive;
use crate::engine::Crash;
use crate::history::State;
use crate::side_jobs;
use crate::tab::MAX_SNAPSHOT;
use crate::view::View;

impl App {
    pub(super) fn import(&mut self, context: &Context<Self>, text: String) {
        if archive::format_of(&text).is_some() {
            self.import_drafts(&text);
        } else if is_link(&text) || is_report(&text) {
            let request = Request::DecodeLink(text.clone());
            self.ask_query_engine(context, request, |response| {
                Action::DecodedImport(text, response)
            });
        } else {
            self.import_program(context, &text);
        }
    }

    /// Records the pasted text and the extracted IR as two steps, so one Undo restores the
    /// original.
    fn import_program(&mut self, context: &Context<Self>, text: &str) {
        let text = editor_text(text);
        let is_blank = self.document.text.trim().is_empty();
        // The user has cut or copied the whole program, and pastes it back.
        if text == self.document.text || is_blank && self.history.last_removed(&text) {
            return self.change(context, None, |document| document.text = text);
        }
        if is_blank && self.open_draft().is_some() {
            // The user emptied the editor but not the fields, so keep those for the new program.
            self.record(Document { text, ..self.document.clone() }, None);
            self.notice = None;
            self.update_editors();
        } else {
            let document = Document { text, ..Document::default() };
            self.open_over(Origin::Draft(self.drafts.unused_id()), document);
        }
        if self.document.view != View::Compare {
            self.document.view = View::suiting(&self.document.text);
        }
        // Save the text now, since the engine that extracts the IR may still be loading.
        self.save();
        if self.document.view == View::Compare {
            return self.extract(context);
        }
        let (engine, text) = (self.query_engine.clone(), self.document.text.clone());
        context.link().send_future(side_jobs::recognize(engine, text));
    }

    /// A bug report stays whole, for Triage to read. Of any other text, the IR is kept.
    pub(super) fn open_recognized(&mut self, context: &Context<Self>, pasted: Pasted) {
        match pasted {
            Pasted::BugReport => {
                self.change_view(context, View::Triage);
                self.editors[0].reveal(&self.document.text, 0);
            }
            Pasted::Program(call) => {
                if let Some(call) = call {
                    self.document.adopt(call);
                    self.save();
                }
                self.extract(context);
            }
        }
    }

    pub(super) fn import_model(
        &mut self,
        context: &Context<Self>,
        text: Option<String>,
        files: Vec<Input>,
    ) {
        let Some(text) = text else {
            let call =
                side_jobs::stated_call(self.query_engine.clone(), self.document.text.clone());
            return context.link().send_future(async { Action::Attach(call.await, files) });
        };
        let mut document = Document::new(&text);
        document.apply(Edit::Attach(files));
        self.open_over(Origin::Draft(self.drafts.unused_id()), document);
        self.save();
        self.extract(context);
    }

    /// Opens a pasted link, or the one in a pasted report of ours.
    pub(super) fn import_link(
        &mut self,
        context: &Context<Self>,
        text: &str,
        response: Result<Response, Crash>,
    ) {
        match read_link(response) {
            Ok(State { origin, document }) => {
                // This document is too large for the tab's snapshot, and is not in the address bar.
                // Save it as a draft, or a reload would lose it.
                if document.weight() > MAX_SNAPSHOT {
                    self.drafts.save(self.drafts.unused_id(), document.clone());
                }
                self.open_over(origin, document);
                self.extract(context);
            }
            Err(reason) if is_link(text) => self.notice = Some(Notice::not_opened(reason)),
            Err(reason) => {
                self.import_program(context, text);
                let title = "Only the report's program is used, without its inputs and passes.";
                self.notice = Some(Notice::Problem { title, detail: reason });
            }
        }
    }

    pub(super) fn import_drafts(&mut self, text: &str) {
        self.notice = Some(match archive::read(text) {
            Ok(drafts) => {
                let all = drafts.len();
                let added = self.drafts.import(drafts);
                let mut message = format!("Imported {}.", counted(added, "draft"));
                if added < all {
                    message += &format!(" The list already had {}.", all - added);
                }
                Notice::Done(message)
            }
            Err(detail) => Notice::Problem { title: "Not imported.", detail },
        });
    }

    /// Puts a text in place of one program of the comparison.
    pub(super) fn place(&mut self, context: &Context<Self>, side: usize, text: &str) {
        let edit = [Edit::Text, Edit::Other][side](editor_text(text).to_string());
        self.change(context, None, |document| {
            document.show(View::Compare);
            document.apply(edit);
        });
    }

    /// Asks for the IR in the text, and then runs it. Triage runs at once, on the whole text.
    pub(super) fn extract(&mut self, context: &Context<Self>) {
        if self.document.view == View::Triage {
            return self.run(context);
        }
        let original = self.document.text.clone();
        let request = Request::Extract { text: original.to_string() };
        self.ask_query_engine(context, request, |response| Action::Extracted(original, response));
    }

    /// Replaces the text with the extracted IR. A document from a link keeps its view, and does not
    /// become a draft.
    pub(super) fn use_extracted(&mut self, response: Result<Response, Crash>) {
        let is_draft = self.open_draft().is_some();
        if let Ok(Response { answer: Answer::Text(ir), diagnostics: repairs }) = response
            && !repairs.is_empty()
        {
            let problem = self.notice.take().filter(|it| matches!(it, Notice::Problem { .. }));
            let notice = self.notice_of_change(repairs);
            self.notice = problem.or(Some(notice));
            self.record(Document { text: editor_text(&ir), ..self.document.clone() }, None);
            if is_draft && self.document.view != View::Compare {
                self.document.view = View::suiting(&self.document.text);
            }
            self.update_editors();
            self.save();
        }
        if is_draft {
            self.editors[0].reveal(&self.document.text, 0);
        }
    }
}
