//! The user's own documents, kept in the browser's storage.
//!
//! Changing an example or a link starts a new draft, so nothing that is opened overwrites one.
//! Each draft has a key of its own, so a keystroke writes only one, and tabs leave each other's be.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use web_sys::Storage;

use crate::bridge::window;
use crate::document::Document;

/// A change of format takes a new prefix, so an older page never misreads a newer draft.
const PREFIX: &str = "ulpwise.v1.draft.";
const MOST_KEPT: usize = 20;

/// When a draft was begun, in milliseconds since 1970.
pub type DraftId = u64;

#[derive(Serialize, Deserialize)]
pub struct Draft {
    pub id: DraftId,
    saved: u64,
    pub document: Document,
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

impl Drafts {
    pub fn load() -> Self {
        let read = |storage: &Storage, index| {
            let key = storage.key(index).ok()?.filter(|key| key.starts_with(PREFIX))?;
            serde_json::from_str(&storage.get_item(&key).ok()??).ok()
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

    /// Gives `None` if storage is full or refused. The draft then lasts until the page closes.
    pub fn save(&mut self, id: DraftId, document: Document) -> Option<()> {
        self.0.retain(|draft| draft.id != id);
        self.0.insert(0, Draft { id, saved: now(), document });
        let storage = storage()?;
        for old in self.0.drain(MOST_KEPT.min(self.0.len())..) {
            storage.remove_item(&format!("{PREFIX}{}", old.id)).ok()?;
        }
        storage.set_item(&format!("{PREFIX}{id}"), &serde_json::to_string(&self.0[0]).ok()?).ok()
    }
}
