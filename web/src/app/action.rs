//! What can happen on the page.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use ulpwise_core::api::inspect::Vocabulary;
use ulpwise_core::api::triage::StatedCall;
use ulpwise_core::api::{Diagnostic, Input, Response};

use crate::document::{Edit, Slot};
use crate::drafts::{Draft, DraftId};
use crate::engine::Crash;
use crate::examples::Example;
use crate::history::Direction;
use crate::outcome::Outcome;
use crate::view::View;

/// Where the open document came from. Any edit makes it a draft.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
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
    /// The page has changed the text, either by these repairs to a paste or because of a button.
    /// `original` is kept for the notice's Undo button, until the text is edited.
    Changed {
        repairs: Vec<Diagnostic>,
        original: Option<Original>,
    },
    Done(String),
    Problem {
        title: &'static str,
        detail: String,
    },
}

/// The program before the page changed it.
#[derive(Clone, PartialEq)]
pub struct Original {
    pub text: Rc<str>,
    /// `None` once the user has entered other inputs, which Undo then leaves alone.
    pub inputs: Option<Vec<Input>>,
}

pub enum Pasted {
    BugReport,
    /// IR, with the call that a command in its comments makes.
    Program(Option<StatedCall>),
}

pub enum Action {
    Edit(Edit),
    /// Ends the current undo step, so that the next edit is undone separately.
    EndStep,
    Go(Direction),
    Show(View),
    Open(Origin),
    New,
    /// The page has loaded.
    Start,
    /// Opens the link in the address bar, or else the latest draft.
    Navigate,
    Decoded(Result<Response, Crash>),
    /// A large draft has been read from IndexedDB. The origin is what was open when it was
    /// requested, and the draft is ignored if another document has opened since.
    Fetched(Option<Origin>, Option<Box<Draft>>),
    /// The flags that this draft, which an earlier release saved, needs to run as it did.
    Upgraded(DraftId, Vec<String>),
    /// Puts a text in place of one program of the comparison.
    Place(usize, String),
    /// Opens a whole pasted text or a dropped file.
    Import(String),
    /// Opens a model's files of values, with its program or else for the open one.
    ImportModel {
        text: Option<String>,
        files: Vec<Input>,
        /// Whether one of the files holds weights that were in the program's text.
        is_detached: bool,
    },
    /// Gives the open program files of values. A command in its text may say where each belongs.
    Attach(Option<StatedCall>, Vec<Input>),
    /// The link that this text is or holds has been read.
    DecodedImport(String, Result<Response, Crash>),
    /// The engine has said what kind of text this is, which has just been pasted.
    Recognized(Rc<str>, Pasted),
    /// Takes the IR out of the bug report in the editor, and runs it as the report does.
    KeepIr,
    /// Adds the definition of an unknown op to the part of the program that holds this byte.
    Define(u32, Rc<str>),
    Extracted(Rc<str>, Result<Response, Crash>),
    Progress(Box<Outcome>),
    Run,
    Continue,
    Stop,
    /// The current job has found that the text has no errors, so old error marks can be cleared.
    Sound,
    /// Puts the cursor at a byte offset, in the program or in the one that it is compared with.
    Reveal(usize, u32),
    /// Puts a text that a view has made in place of the program, with the inputs for it.
    Rewrite(Rc<str>, Vec<Input>),
    /// Takes back the change that the notice tells of.
    RestoreOriginal,
    /// Runs a function on a counterexample: one of this `program`, or else of the document's own.
    RunOn {
        program: Option<Rc<str>>,
        entry: String,
        inputs: Vec<Input>,
    },
    /// Opens the value at this position of the value list in the viewer.
    View(usize),
    SaveValue(usize),
    PickFile(Slot),
    FindTarget,
    Learned(Vocabulary),
    Share(bool),
    Notify(Option<Notice>),
    Unsaved,
    /// Another tab may have changed the drafts.
    ListDrafts,
    DeleteDraft(DraftId),
    ExportDrafts,
    PickDrafts,
    /// Takes the text of a file of exported drafts.
    ImportDrafts(String),
}

impl Notice {
    pub fn not_opened(detail: String) -> Self {
        Self::Problem { title: "Not opened.", detail }
    }

    pub fn changed_elsewhere(detail: &str) -> Self {
        Self::Problem { title: "Another tab has changed this draft.", detail: detail.into() }
    }
}
