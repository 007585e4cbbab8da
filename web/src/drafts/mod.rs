//! The user's drafts, which are kept in the browser's storage and shared by all tabs.
//!
//! A tab remembers which version of a draft it last read or wrote, and never overwrites or deletes
//! a later one. For example, if two tabs show one draft and the first edits it, an edit in the
//! second is saved as a new draft.

pub mod archive;
mod storage;
mod title;

use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;
use std::time::Duration;

pub use storage::{Draft, DraftId};
pub use title::titles;
use wasm_bindgen::prelude::*;
use web_sys::Event;
use yew::Callback;
use yew::platform::time::sleep;

use crate::bridge::{self, window};
use crate::document::{Document, OPENING};
use crate::task::{self, AbortHandle};
use crate::view::View;

/// A draft with more bytes of JSON than this is large.
const LARGE: usize = 100_000;
/// Once the drafts in `localStorage` take this many bytes, every draft that is bigger than its stub
/// counts as large, and goes to IndexedDB.
const CROWDED: usize = storage::ROOM / 5;
/// A large draft is written once the typing has paused for this long.
const PAUSE: Duration = Duration::from_millis(300);

/// Each draft that this tab has read or written, with its [`Draft::saved`]. The latest comes last.
pub type Versions = Vec<(DraftId, u64)>;

pub struct Drafts {
    /// The one that was saved last comes first.
    list: Vec<Draft>,
    pub versions: Versions,
    /// The drafts whose latest changes are not in storage, because the write is pending or failed.
    unsaved: Rc<RefCell<Vec<DraftId>>>,
    /// The latest write of each large draft, which may be still to come.
    writes: Vec<(DraftId, AbortHandle)>,
    /// Called if storage is full or disabled. The draft then lasts only until the tab closes.
    on_failure: Callback<()>,
}

fn now() -> u64 {
    js_sys::Date::now() as u64
}

impl Drafts {
    /// From then on, the browser asks before it leaves a page that has unsaved changes.
    pub fn load(on_failure: Callback<()>) -> Self {
        let unsaved = Rc::<RefCell<Vec<_>>>::default();
        let watched = unsaved.clone();
        let guard = Closure::<dyn Fn(_)>::new(move |event: Event| {
            if !watched.borrow().is_empty() {
                event.prevent_default();
            }
        });
        window().set_onbeforeunload(Some(guard.into_js_value().unchecked_ref()));
        let mut drafts = Self {
            list: Vec::new(),
            versions: Vec::new(),
            unsaved,
            writes: Vec::new(),
            on_failure,
        };
        drafts.refresh();
        drafts
    }

    /// Takes in what other tabs have stored and deleted.
    pub fn refresh(&mut self) {
        let Some(stored) = storage::read_all() else { return };
        let unsaved = self.unsaved.borrow();
        self.list.retain(|draft| unsaved.contains(&draft.id));
        self.list.extend(stored.into_iter().filter(|draft| !unsaved.contains(&draft.id)));
        self.list.sort_by_key(|draft| Reverse(draft.saved));
    }

    pub fn all(&self) -> &[Draft] {
        &self.list
    }

    pub fn find(&self, id: DraftId) -> Option<&Draft> {
        self.list.iter().find(|draft| draft.id == id)
    }

    /// The draft that this tab used last, or else the one that any tab saved last.
    pub fn latest(&self) -> Option<&Draft> {
        self.versions.iter().rev().find_map(|&(id, _)| self.find(id)).or(self.list.first())
    }

    pub fn unused_id(&self) -> DraftId {
        let mut id = now();
        while self.find(id).is_some() || self.version(id).is_some() {
            id += 1;
        }
        id
    }

    pub fn is_unsaved(&self, id: DraftId) -> bool {
        self.unsaved.borrow().contains(&id)
    }

    fn version(&self, id: DraftId) -> Option<u64> {
        self.versions.iter().find(|version| version.0 == id).map(|version| version.1)
    }

    /// Notes that this tab now shows this version of the draft.
    pub fn note_version(&mut self, draft: &Draft) {
        self.versions.retain(|version| version.0 != draft.id);
        self.versions.push((draft.id, draft.saved));
    }

    /// Whether another tab has stored the draft since this one read or wrote it.
    pub fn is_stale(&self, id: DraftId) -> bool {
        storage::read(id).is_some_and(|stored| Some(stored.saved) > self.version(id))
    }

    /// Gives the id that it is saved under, which is a new one if the draft is stale. An empty draft
    /// is deleted.
    pub fn save(&mut self, mut id: DraftId, document: Document) -> DraftId {
        if self.is_stale(id) {
            self.forget(id);
            self.refresh();
            id = self.unused_id();
        }
        if document.is_empty() {
            self.delete(id);
            return id;
        }
        // The times of a draft must rise even if the clock is set back.
        let saved = now().max(self.version(id).map_or(0, |old| old + 1));
        let draft = Draft { id, saved, document, revision: storage::REVISION, is_stub: false };
        self.note_version(&draft);
        self.store(draft);
        id
    }

    /// Adds the drafts that are not here yet, and says how many those are. Another version of a
    /// draft that is here is added beside it.
    pub fn import(&mut self, drafts: Vec<Draft>) -> usize {
        self.refresh();
        let before = self.list.len();
        for mut draft in drafts {
            while self.find(draft.id).is_some_and(|own| own.saved != draft.saved) {
                draft.id += 1;
            }
            if self.find(draft.id).is_none() {
                self.store(draft);
            }
        }
        let added = self.list.len() - before;
        self.refresh();
        added
    }

    fn store(&mut self, draft: Draft) {
        bridge::request_persistence();
        let id = draft.id;
        self.forget(id);
        self.unsaved.borrow_mut().push(id);
        let (unsaved, on_failure) = (self.unsaved.clone(), self.on_failure.clone());
        let settle = move |written: Option<()>| match written {
            Some(()) => unsaved.borrow_mut().retain(|&other| other != id),
            None => on_failure.emit(()),
        };
        if self.is_large(&draft.document) {
            let draft = draft.clone();
            let write = task::spawn(async move {
                sleep(PAUSE).await;
                settle(draft.write_large().await);
            });
            self.writes.push((id, write));
        } else {
            settle(draft.write());
        }
        self.list.insert(0, draft);
    }

    fn is_large(&self, document: &Document) -> bool {
        let is_whole = |it: &&Draft| !it.is_stub && self.writes.iter().all(|(id, _)| *id != it.id);
        let weights = self.list.iter().filter(is_whole).map(|draft| draft.document.weight());
        document.weight() > if weights.sum::<usize>() > CROWDED { OPENING } else { LARGE }
    }

    /// Has the draft open in this view the next time.
    pub fn set_view(&mut self, id: DraftId, view: View) {
        let unsaved = self.find(id).filter(|_| self.is_unsaved(id) && !self.is_stale(id));
        match unsaved.cloned() {
            Some(mut draft) => {
                draft.document.view = view;
                self.store(draft);
            }
            None => storage::set_view(id, view),
        }
    }

    pub fn delete(&mut self, id: DraftId) {
        self.forget(id);
        storage::erase(id);
    }

    /// Drops what this tab has of a draft, and any write that is to come.
    fn forget(&mut self, id: DraftId) {
        for (_, write) in self.writes.extract_if(.., |write| write.0 == id) {
            write.abort();
        }
        self.list.retain(|draft| draft.id != id);
        self.unsaved.borrow_mut().retain(|&other| other != id);
    }
}
