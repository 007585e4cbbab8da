//! The user's own documents, kept in the browser's storage.
//!
//! Only the user deletes one. Changing an example or a link starts a new draft, and so does changing
//! one that another tab has changed. Each has a key of its own, so a keystroke writes only one.
//! `localStorage` holds about 5 MB in all, so of a large draft it has only a stub for the list, and
//! IndexedDB has the rest.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;
use std::time::Duration;

use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize};
use ulpwise_core::api::Bytes;
use wasm_bindgen::prelude::*;
use web_sys::{Event, Storage};
use yew::Callback;
use yew::platform::time::sleep;

use crate::bridge::{self, window};
use crate::document::{Document, OPENING};
use crate::task::{self, AbortHandle};

/// A change of format takes a new prefix, so an older page never misreads a newer draft.
const WHOLE: &str = "ulpwise.v1.draft.";
const STUB: &str = "ulpwise.v1.large-draft.";
/// About how many bytes `localStorage` holds.
const ROOM: usize = 5_000_000;
/// A draft with more bytes of JSON than this is large.
const LARGE: usize = 100_000;
/// Once the drafts in `localStorage` have this many bytes, any that outweighs its stub is large.
const CROWDED: usize = ROOM / 5;
/// A large draft is written once the typing has paused for this long.
const PAUSE: Duration = Duration::from_millis(300);

/// When a draft was begun, in milliseconds since 1970.
pub type DraftId = u64;

#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    pub id: DraftId,
    saved: u64,
    pub document: Document,
    /// The document is only its [`Document::opening`], and [`fetch`] gives the whole.
    #[serde(skip)]
    pub is_stub: bool,
    #[serde(skip)]
    writing: Option<AbortHandle>,
}

pub struct Drafts {
    /// The one that was saved last comes first.
    list: Vec<Draft>,
    /// Those whose latest changes storage does not have: not yet, or because it refused them.
    unsaved: Rc<RefCell<Vec<DraftId>>>,
}

pub fn new_id() -> DraftId {
    now()
}

fn now() -> u64 {
    js_sys::Date::now() as u64
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

fn key(prefix: &str, id: DraftId) -> String {
    format!("{prefix}{id}")
}

fn read(key: &str) -> Option<Draft> {
    let is_stub = key.starts_with(STUB);
    let json = (is_stub || key.starts_with(WHOLE)).then_some(storage()?)?.get_item(key);
    Some(Draft { is_stub, ..serde_json::from_str(&json.ok()??).ok()? })
}

fn erase(prefix: &str, id: DraftId) -> Option<()> {
    let (storage, key) = (storage()?, key(prefix, id));
    if prefix == STUB && storage.get_item(&key).ok()?.is_some() {
        bridge::delete_large(&key);
    }
    storage.remove_item(&key).ok()
}

pub async fn fetch(id: DraftId) -> Option<Document> {
    let body: Array = bridge::get_large(key(STUB, id)).await.ok()?.dyn_into().ok()?;
    let mut document = serde_json::from_str::<Draft>(&body.shift().as_string()?).ok()?.document;
    for file in files(&mut document) {
        *file = body.shift().dyn_into::<Uint8Array>().ok()?.to_vec().into();
    }
    Some(document)
}

/// As JSON, the bytes of a large file would take seconds to write, so they are stored beside it.
fn files(document: &mut Document) -> impl Iterator<Item = &mut Bytes> {
    let files = document.inputs.iter_mut().filter_map(|input| input.file.as_mut());
    files.flat_map(|file| [&mut file.bytes].into_iter().chain(&mut file.scales))
}

impl Draft {
    /// Its other form is erased only once this one is safe.
    fn write(&self, prefix: &str) -> Option<()> {
        storage()?.set_item(&key(prefix, self.id), &serde_json::to_string(self).ok()?).ok()?;
        erase(if prefix == STUB { WHOLE } else { STUB }, self.id)
    }

    /// Where IndexedDB is turned off, `localStorage` may still have room.
    async fn write_large(self) -> Option<()> {
        sleep(PAUSE).await;
        let (body, mut bare) = (Array::new(), self.clone());
        for file in files(&mut bare.document) {
            body.push(&Uint8Array::from(&*std::mem::take(file)));
        }
        body.unshift(&serde_json::to_string(&bare).ok()?.into());
        if bridge::put_large(key(STUB, self.id), body).await.is_err() {
            return (self.document.weight() < ROOM).then(|| self.write(WHOLE))?;
        }
        Self { document: Document::new(self.document.opening()), ..self }.write(STUB)
    }
}

impl Drafts {
    /// From then on, the browser asks before it leaves a page that has unsaved changes.
    pub fn load() -> Self {
        let mut drafts = Self { list: Vec::new(), unsaved: Rc::default() };
        let unsaved = drafts.unsaved.clone();
        let guard = Closure::<dyn Fn(_)>::new(move |event: Event| {
            if !unsaved.borrow().is_empty() {
                event.prevent_default();
            }
        });
        window().set_onbeforeunload(Some(guard.into_js_value().unchecked_ref()));
        drafts.refresh(None);
        drafts
    }

    /// Takes in what other tabs have stored. The `open` draft stays as this tab knows it.
    pub fn refresh(&mut self, open: Option<DraftId>) {
        let Some(storage) = storage() else { return };
        self.list
            .retain(|draft| Some(draft.id) == open || self.unsaved.borrow().contains(&draft.id));
        let own: Vec<_> = self.list.iter().map(|draft| draft.id).collect();
        let keys =
            (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        self.list.extend(keys.filter_map(|key| read(&key)).filter(|it| !own.contains(&it.id)));
        self.list.sort_by_key(|draft| Reverse(draft.saved));
    }

    pub fn all(&self) -> &[Draft] {
        &self.list
    }

    pub fn find(&self, id: DraftId) -> Option<&Draft> {
        self.list.iter().find(|draft| draft.id == id)
    }

    /// Whether another tab has stored the draft since this one read or wrote it.
    pub fn is_stale(&self, id: DraftId) -> bool {
        let known = self.find(id).map(|draft| draft.saved);
        [WHOLE, STUB].iter().filter_map(|it| read(&key(it, id))).any(|it| Some(it.saved) > known)
    }

    /// Gives the id that it is saved under, which is a new one if the draft is stale. An empty draft
    /// is deleted. `on_failure` hears if storage is full or refused, and the draft then lasts until
    /// the page closes.
    pub fn save(&mut self, id: DraftId, document: Document, on_failure: Callback<()>) -> DraftId {
        if self.is_stale(id) {
            self.forget(id);
            self.refresh(None);
            let unused = self.list.iter().map(|draft| draft.id + 1).fold(new_id(), u64::max);
            return self.save(unused, document, on_failure);
        }
        if document.is_empty() {
            self.delete(id);
            return id;
        }
        // The times of a draft must rise even if the clock is set back.
        let saved = now().max(self.find(id).map_or(0, |old| old.saved + 1));
        self.forget(id);
        let mut draft = Draft { id, saved, document, is_stub: false, writing: None };
        self.unsaved.borrow_mut().push(id);
        let unsaved = self.unsaved.clone();
        let settle = move |written: Option<()>| match written {
            Some(()) => unsaved.borrow_mut().retain(|&other| other != id),
            None => on_failure.emit(()),
        };
        if self.is_large(&draft.document) {
            let write = draft.clone().write_large();
            draft.writing = Some(task::spawn(async move { settle(write.await) }));
        } else {
            settle(draft.write(WHOLE));
        }
        self.list.insert(0, draft);
        id
    }

    fn is_large(&self, document: &Document) -> bool {
        let whole = self.list.iter().filter(|draft| !draft.is_stub && draft.writing.is_none());
        let is_crowded = whole.map(|draft| draft.document.weight()).sum::<usize>() > CROWDED;
        document.weight() > if is_crowded { OPENING } else { LARGE }
    }

    pub fn delete(&mut self, id: DraftId) {
        self.forget(id);
        erase(WHOLE, id);
        erase(STUB, id);
    }

    /// Drops what this tab has of a draft, and any write that is to come.
    fn forget(&mut self, id: DraftId) {
        self.find(id).and_then(|old| old.writing.as_ref()).inspect(|old| old.abort());
        self.list.retain(|draft| draft.id != id);
        self.unsaved.borrow_mut().retain(|&other| other != id);
    }
}
