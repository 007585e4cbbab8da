//! The user's own documents, kept in the browser's storage.
//!
//! Changing an example or a link starts a new draft, so nothing that is opened overwrites one.
//! Each draft has a key of its own, so a keystroke writes only one, and tabs leave each other's be.
//! `localStorage` holds about 5 MB in all, so of a large draft it has only a stub for the list, and
//! IndexedDB has the rest.

use std::cmp::Reverse;
use std::time::Duration;

use futures_util::future::{AbortHandle, abortable};
use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize};
use ulpwise_core::api::Bytes;
use wasm_bindgen::JsCast;
use web_sys::Storage;
use yew::Callback;
use yew::platform::spawn_local;
use yew::platform::time::sleep;

use crate::bridge::{self, window};
use crate::document::Document;

/// A change of format takes a new prefix, so an older page never misreads a newer draft.
const WHOLE: &str = "ulpwise.v1.draft.";
const STUB: &str = "ulpwise.v1.large-draft.";
const MOST_KEPT: usize = 20;
/// With at most so many bytes of JSON each, all the drafts fit in `localStorage`.
const LARGE: usize = 100_000;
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

/// The one that was saved last comes first.
pub struct Drafts(pub Vec<Draft>);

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

    async fn write_large(mut self) -> Option<()> {
        sleep(PAUSE).await;
        let body = Array::new();
        for file in files(&mut self.document) {
            body.push(&Uint8Array::from(&*std::mem::take(file)));
        }
        body.unshift(&serde_json::to_string(&self).ok()?.into());
        bridge::put_large(key(STUB, self.id), body).await.ok()?;
        Self { document: Document::new(self.document.opening()), ..self }.write(STUB)
    }
}

impl Drafts {
    pub fn load() -> Self {
        let read = |storage: &Storage, index| {
            let key = storage.key(index).ok()??;
            let is_stub = key.starts_with(STUB);
            let json = (is_stub || key.starts_with(WHOLE)).then(|| storage.get_item(&key))?;
            Some(Draft { is_stub, ..serde_json::from_str(&json.ok()??).ok()? })
        };
        let mut drafts: Vec<Draft> = Vec::new();
        if let Some(storage) = storage() {
            let count = storage.length().unwrap_or_default();
            drafts.extend((0..count).filter_map(|index| read(&storage, index)));
        }
        drafts.sort_by_key(|draft| Reverse(draft.saved));
        Self(drafts)
    }

    pub fn find(&self, id: DraftId) -> Option<&Draft> {
        self.0.iter().find(|draft| draft.id == id)
    }

    /// An empty draft is deleted. `on_failure` hears if storage is full or refused, and the draft
    /// then lasts until the page closes.
    pub fn save(&mut self, id: DraftId, document: Document, on_failure: Callback<()>) {
        self.find(id).and_then(|old| old.writing.as_ref()).inspect(|old| old.abort());
        self.0.retain(|draft| draft.id != id);
        if document.is_empty() {
            return delete(id);
        }
        self.0.drain((MOST_KEPT - 1).min(self.0.len())..).for_each(|old| delete(old.id));
        let mut draft = Draft { id, saved: now(), document, is_stub: false, writing: None };
        if draft.document.weight() > LARGE {
            let (task, handle) = abortable(draft.clone().write_large());
            draft.writing = Some(handle);
            spawn_local(async move {
                if task.await == Ok(None) {
                    on_failure.emit(());
                }
            });
        } else if draft.write(WHOLE).is_none() {
            on_failure.emit(());
        }
        self.0.insert(0, draft);
    }
}

fn delete(id: DraftId) {
    erase(WHOLE, id);
    erase(STUB, id);
}
