//! The tab's one undo history. It holds every change of the document, whichever editor, field or
//! button made it, and every paste or file that put another document in its place.

use std::mem::replace;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::app::Origin;
use crate::document::{Document, Typed};
use crate::drafts::DraftId;

const MAX_STEPS: usize = 1000;
/// After a pause of this many milliseconds, typing starts a new step.
const TYPING_PAUSE: f64 = 500.0;

/// What a tab shows.
#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub origin: Origin,
    pub document: Document,
}

/// One undo or redo step, stored as the change that performs it.
#[derive(Clone, Serialize, Deserialize)]
enum Transition {
    /// Replaces a range of the program with `text`. Storing the whole text for every step would use
    /// too much memory on a large model.
    Splice { range: Range<usize>, text: String },
    /// Restores a whole state. This is cheap too, since copies of a document share texts and files.
    Restore(Box<State>),
}

impl Transition {
    /// The step from `now` back to `before`.
    fn back(now: &State, before: State) -> Self {
        let with_old_text = Document { text: before.document.text.clone(), ..now.document.clone() };
        if now.origin != before.origin || with_old_text != before.document {
            return Self::Restore(Box::new(before));
        }
        let (now, before) = (&*now.document.text, &*before.document.text);
        let (start, end) = common_ends(now, before);
        Self::Splice {
            range: start..now.len() - end,
            text: before[start..before.len() - end].into(),
        }
    }

    /// Changes the state, and gives the step that leads back.
    fn take(self, state: &mut State) -> Self {
        match self {
            Self::Splice { range, text } => {
                let old = state.document.text.clone();
                state.document.text =
                    [&old[..range.start], &text, &old[range.end..]].concat().into();
                Self::Splice {
                    range: range.start..range.start + text.len(),
                    text: old[range].into(),
                }
            }
            Self::Restore(other) => Self::Restore(Box::new(replace(state, *other))),
        }
    }

    /// About how many bytes it takes as JSON.
    fn weight(&self) -> usize {
        match self {
            Self::Splice { text, .. } => 60 + text.len(),
            Self::Restore(state) => 300 + state.document.weight(),
        }
    }
}

/// How many bytes two texts share at their start, and how many of the rest at their end.
pub fn common_ends(a: &str, b: &str) -> (usize, usize) {
    let start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let start = a.floor_char_boundary(start);
    let ends = a[start..].bytes().rev().zip(b[start..].bytes().rev());
    let end = ends.take_while(|(a, b)| a == b).count();
    (start, a.len() - a.ceil_char_boundary(a.len() - end))
}

#[derive(Clone, Copy)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct History {
    /// In both lists, the last step is the next one to take.
    past: Vec<Transition>,
    future: Vec<Transition>,
    /// Where and when the user last typed, while more typing there would join the last step.
    #[serde(skip)]
    typing: Option<(Typed, f64)>,
}

impl History {
    /// Notes that the state has changed from `before` to `now`.
    pub fn record(&mut self, mut before: State, now: &State, typed: Option<Typed>) {
        let time = js_sys::Date::now();
        let last = replace(&mut self.typing, typed.map(|typed| (typed, time)));
        if last.is_some_and(|(field, then)| Some(field) == typed && time - then < TYPING_PAUSE)
            && let Some(step) = self.past.pop()
        {
            step.take(&mut before);
        }
        self.future.clear();
        if before.origin == now.origin && before.document == now.document {
            self.end_step();
            return;
        }
        self.past.push(Transition::back(now, before));
        if self.past.len() > MAX_STEPS {
            self.past.remove(0);
        }
    }

    /// Keeps the next change from joining the last one.
    pub fn end_step(&mut self) {
        self.typing = None;
    }

    /// Changes the state by one step, and says whether there was one.
    pub fn go(&mut self, direction: Direction, state: &mut State) -> bool {
        self.end_step();
        let (from, to) = match direction {
            Direction::Undo => (&mut self.past, &mut self.future),
            Direction::Redo => (&mut self.future, &mut self.past),
        };
        let Some(step) = from.pop() else { return false };
        to.push(step.take(state));
        true
    }

    /// Whether the last change removed exactly this text from the program.
    pub fn last_removed(&self, removed: &str) -> bool {
        matches!(self.past.last(), Some(Transition::Splice { text, .. }) if text == removed)
    }

    /// Follows a draft that goes on under another id.
    pub fn rename_draft(&mut self, old: DraftId, new: DraftId) {
        for step in self.past.iter_mut().chain(&mut self.future) {
            if let Transition::Restore(state) = step
                && state.origin == Origin::Draft(old)
            {
                state.origin = Origin::Draft(new);
            }
        }
    }

    /// The nearest steps, as far as they fit in about `room` bytes of JSON.
    pub fn nearest(&self, mut room: usize) -> Self {
        let mut nearest = |steps: &[Transition]| {
            let mut first = steps.len();
            while first > 0 && steps[first - 1].weight() <= room {
                first -= 1;
                room -= steps[first].weight();
            }
            steps[first..].to_vec()
        };
        Self { past: nearest(&self.past), future: nearest(&self.future), typing: None }
    }
}
