//! How the open document changes. Each change is recorded in the history, saved and run.

use std::rc::Rc;

use ulpwise_core::api::{Diagnostic, Input};
use yew::prelude::*;

use super::{App, Notice, Origin, Original};
use crate::address::forget_link;
use crate::bridge::window;
use crate::document::{Document, Edit, Typed};
use crate::drafts::DraftId;
use crate::history::{Direction, State, common_ends};
use crate::view::View;

impl App {
    /// Makes a change that the user asked for, as one undo step. `typed` names the editor or field
    /// that it was typed in, which already shows it. Changing an example or a link creates a draft.
    pub(super) fn change(
        &mut self,
        context: &Context<Self>,
        typed: Option<Typed>,
        change: impl FnOnce(&mut Document),
    ) {
        let mut document = self.document.clone();
        change(&mut document);
        if document == self.document {
            return;
        }
        if self.open_draft().is_none() {
            forget_link();
            self.origin = Some(Origin::Draft(self.drafts.unused_id()));
        }
        self.narrow_notice(&document);
        self.record(document, typed);
        if typed.is_none() || self.editors_were_set {
            self.update_editors();
        }
        self.save();
        self.run(context);
    }

    /// Puts the document in place of the open one, as a step of the history.
    pub(super) fn record(&mut self, document: Document, typed: Option<Typed>) {
        let before = self.state();
        (self.document, self.job) = (document, None);
        if let (Some(before), Some(now)) = (before, self.state()) {
            self.history.record(before, &now, typed);
        }
    }

    pub(super) fn state(&self) -> Option<State> {
        Some(State { origin: self.origin.clone()?, document: self.document.clone() })
    }

    /// The notice's Undo button must not take back what the user has changed since.
    fn narrow_notice(&mut self, changed: &Document) {
        let Some(Notice::Changed { repairs, original }) = &mut self.notice else { return };
        if changed.text != self.document.text {
            *original = None;
            if repairs.is_empty() {
                self.notice = None;
            }
        } else if let Some(original) = original
            && (changed.inputs != self.document.inputs || changed.entry != self.document.entry)
        {
            original.inputs = None;
        }
    }

    /// Puts a text that a view has made in place of the program, and says so.
    pub(super) fn rewrite(&mut self, context: &Context<Self>, text: Rc<str>, inputs: Vec<Input>) {
        // Ignore the second click of a double click, which would change nothing.
        if text == self.document.text && inputs == self.document.inputs {
            return;
        }
        let notice = self.notice_of_change(Vec::new());
        self.replace_program(context, text, inputs);
        self.notice.get_or_insert(notice);
    }

    /// Opens the Run view on a counterexample. Another program than the document's own opens as a
    /// new draft, so that the comparison or the log stays as it is.
    pub(super) fn run_on(
        &mut self,
        context: &Context<Self>,
        program: Option<Rc<str>>,
        entry: String,
        inputs: Vec<Input>,
    ) {
        let Some(text) = program else {
            let from = self.signature.as_ref().map(|signature| signature.entry.clone());
            return self.change(context, None, |document| {
                if from.as_ref() != Some(&entry) {
                    document.apply(Edit::Entry { from, to: Some(entry) });
                }
                document.inputs = inputs;
                document.show(View::Run);
            });
        };
        let seed = self.document.seed.clone();
        let document = Document { text, entry: Some(entry), inputs, seed, ..Document::default() };
        self.open_over(Origin::Draft(self.drafts.unused_id()), document);
        let message = "That program has opened as a new draft. Undo in the editor goes back.";
        self.notice = Some(Notice::Done(message.into()));
        self.save();
        self.run(context);
    }

    /// The notice for a change that the page is about to make to the program.
    pub(super) fn notice_of_change(&mut self, repairs: Vec<Diagnostic>) -> Notice {
        self.notice = None;
        let (text, inputs) = (self.document.text.clone(), Some(self.document.inputs.clone()));
        Notice::Changed { repairs, original: Some(Original { text, inputs }) }
    }

    pub(super) fn restore_original(&mut self, context: &Context<Self>) {
        if let Some(Notice::Changed { original: Some(original), .. }) = self.notice.take() {
            let inputs = original.inputs.unwrap_or_else(|| self.document.inputs.clone());
            self.replace_program(context, original.text, inputs);
        }
    }

    fn replace_program(&mut self, context: &Context<Self>, text: Rc<str>, inputs: Vec<Input>) {
        let (first_change, _) = common_ends(&text, &self.document.text);
        self.change(context, None, |document| (document.text, document.inputs) = (text, inputs));
        self.editors[0].reveal(&self.document.text, first_change as u32);
    }

    /// Undoes or redoes one step.
    pub(super) fn go(&mut self, context: &Context<Self>, direction: Direction) {
        let Some(mut state) = self.state() else { return };
        if !self.history.go(direction, &mut state) {
            return;
        }
        if self.origin.as_ref() == Some(&state.origin) {
            (self.document, self.notice) = (state.document, None);
            self.save();
        } else {
            // The other document is as this tab left it, so there is nothing to save.
            forget_link();
            self.show(state);
        }
        self.update_editors();
        self.run(context);
    }

    /// Gives the editors a text that was not typed in them.
    pub(super) fn update_editors(&mut self) {
        self.editors_were_set = true;
        for (side, editor) in self.editors.iter().enumerate() {
            if let Some(text) = self.document.side(side) {
                editor.set_text(text);
            }
        }
    }

    /// Stores the open document if it is a draft, and notes that this tab shows it.
    pub(super) fn save(&mut self) {
        if let Some(id) = self.open_draft() {
            let saved_as = self.drafts.save(id, self.document.clone());
            if saved_as != id {
                self.origin = Some(Origin::Draft(saved_as));
                self.history.rename_draft(id, saved_as);
                self.notice = Some(Notice::changed_elsewhere(
                    "Your changes here are now a draft of their own, and the list has both.",
                ));
            }
        }
        self.remember(None);
    }

    /// Deletes a draft, unless another tab has saved a version that the user has not seen here.
    pub(super) fn delete_draft(&mut self, context: &Context<Self>, id: DraftId) {
        if window().confirm_with_message("Delete this draft for good?") != Ok(true) {
            return;
        }
        if self.drafts.is_stale(id) {
            self.open_stored(context, Origin::Draft(id));
            self.notice = Some(Notice::changed_elsewhere(
                "It was not deleted, and its newer version is shown now.",
            ));
        } else {
            self.drafts.delete(id);
            self.open_latest(context);
        }
    }

    pub fn open_draft(&self) -> Option<DraftId> {
        if let Some(Origin::Draft(id)) = self.origin { Some(id) } else { None }
    }
}
