//! One draft in the browser's storage.
//!
//! Each draft has a key of its own, so a keystroke writes only one. `localStorage` holds about 5 MB
//! in all, so of a large draft it has only a stub for the list, and IndexedDB has the rest.

use std::mem::take;

use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize};
use ulpwise_core::api::Bytes;
use wasm_bindgen::prelude::*;
use web_sys::Storage;

use crate::bridge::{self, window};
use crate::document::Document;
use crate::view::View;

/// The key prefixes. A format that an older page would misread needs a new prefix, because a page
/// skips keys and drafts that it cannot read.
const WHOLE: &str = "ulpwise.v1.draft.";
const STUB: &str = "ulpwise.v1.large-draft.";
/// About how many bytes `localStorage` holds.
pub const ROOM: usize = 5_000_000;

/// The [`Draft::revision`] that this release writes.
pub const REVISION: u32 = 1;

/// When a draft was begun, in milliseconds since 1970.
pub type DraftId = u64;

#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    pub id: DraftId,
    /// When it was last changed, which also tells its versions apart.
    pub saved: u64,
    pub document: Document,
    /// The drafts of releases up to 0.2.0 lack it. They had other defaults, and get flags for those
    /// when they are opened.
    #[serde(default)]
    pub revision: u32,
    /// If set, `document` has only its [`Document::opening`] and view. [`Self::whole`] loads the
    /// rest.
    #[serde(skip)]
    pub is_stub: bool,
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

fn key(prefix: &str, id: DraftId) -> String {
    format!("{prefix}{id}")
}

fn read_key(key: &str) -> Option<Draft> {
    let is_stub = key.starts_with(STUB);
    if !is_stub && !key.starts_with(WHOLE) {
        return None;
    }
    let json = storage()?.get_item(key).ok()??;
    Some(Draft { is_stub, ..serde_json::from_str(&json).ok()? })
}

pub fn read(id: DraftId) -> Option<Draft> {
    let forms = [WHOLE, STUB].into_iter().filter_map(|prefix| read_key(&key(prefix, id)));
    forms.max_by_key(|draft| draft.saved)
}

/// `None` if storage is turned off.
pub fn read_all() -> Option<Vec<Draft>> {
    let storage = storage()?;
    let keys = (0..storage.length().ok()?).filter_map(|index| storage.key(index).ok()?);
    Some(keys.filter_map(|key| read_key(&key)).collect())
}

pub fn erase(id: DraftId) {
    erase_form(WHOLE, id);
    erase_form(STUB, id);
}

fn erase_form(prefix: &str, id: DraftId) -> Option<()> {
    let (storage, key) = (storage()?, key(prefix, id));
    if prefix == STUB && storage.get_item(&key).ok()?.is_some() {
        bridge::delete_large(&key);
    }
    storage.remove_item(&key).ok()
}

/// Notes the view that a draft opens in. This makes no new version, so other tabs take no notice.
pub fn set_view(id: DraftId, view: View) {
    if let Some(mut draft) = read(id) {
        draft.document.view = view;
        draft.write();
    }
}

impl Draft {
    /// Takes the contents of the files out. As JSON, a large one would take seconds to write.
    pub fn take_files(&mut self) -> Vec<Bytes> {
        self.document.files_mut().map(take).collect()
    }

    /// Puts back what [`Self::take_files`] took. `None` if some are missing.
    pub fn with_files(mut self, mut files: impl Iterator<Item = Vec<u8>>) -> Option<Self> {
        for file in self.document.files_mut() {
            *file = files.next()?.into();
        }
        Some(self)
    }

    /// The draft with all of its document, unless IndexedDB does not give that back.
    pub async fn whole(self) -> Option<Self> {
        if !self.is_stub {
            return Some(self);
        }
        let body: Array = bridge::get_large(key(STUB, self.id)).await.ok()?.dyn_into().ok()?;
        let mut draft: Self = serde_json::from_str(&body.shift().as_string()?).ok()?;
        // The stubs of releases up to 0.2.0 have no view of their own.
        if self.document.view != View::default() {
            draft.document.view = self.document.view;
        }
        draft.with_files(body.iter().map(|file| Uint8Array::from(file).to_vec()))
    }

    /// Writes the draft to `localStorage`. If it was stored as a stub and is now whole, or the
    /// reverse, the old entry is erased only after the write has succeeded.
    pub fn write(&self) -> Option<()> {
        let (own, other) = if self.is_stub { (STUB, WHOLE) } else { (WHOLE, STUB) };
        storage()?.set_item(&key(own, self.id), &serde_json::to_string(self).ok()?).ok()?;
        erase_form(other, self.id)
    }

    /// Writes the draft to IndexedDB, and its stub to `localStorage`. If IndexedDB is disabled, it
    /// tries `localStorage` for the whole draft.
    pub async fn write_large(self) -> Option<()> {
        let mut bare = self.clone();
        let body: Array = bare.take_files().iter().map(|file| Uint8Array::from(&**file)).collect();
        // The stub holds the view, which can then change without a write of all this.
        bare.document.view = View::default();
        body.unshift(&serde_json::to_string(&bare).ok()?.into());
        if bridge::put_large(key(STUB, self.id), body).await.is_err() {
            return if self.document.weight() < ROOM { self.write() } else { None };
        }
        let document =
            Document { view: self.document.view, ..Document::new(self.document.opening()) };
        Self { document, is_stub: true, ..self }.write()
    }
}
