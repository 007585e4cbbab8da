//! What can happen on the page.

use std::rc::Rc;

use ulpwise_core::api::inspect::Vocabulary;
use ulpwise_core::api::{Diagnostic, Input, Response};

use crate::document::{Document, Edit};
use crate::drafts::DraftId;
use crate::engine::Crash;
use crate::examples::Example;
use crate::outcome::Outcome;
use crate::view::View;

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
    /// Another tab may have changed the drafts.
    ListDrafts,
    DeleteDraft(DraftId),
}

impl Notice {
    pub fn not_opened(detail: String) -> Self {
        Self::Problem { title: "Not opened.", detail }
    }
}
