//! What this tab shows, kept in `sessionStorage` so that a reload restores it.
//!
//! Each change writes only which draft or example is open, which costs nothing and is enough after a
//! crash. When the tab is hidden or left, it also writes its own copy of the document with the
//! history, since another tab may change or delete the draft in the meantime.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use web_sys::Storage;

use crate::address;
use crate::app::Origin;
use crate::bridge::window;
use crate::document::Document;
use crate::drafts::Versions;
use crate::history::History;
use crate::view::View;

/// Files on a disk share their storage, so each saved page has a key of its own.
static KEY: LazyLock<String> = LazyLock::new(|| match address::saved_link() {
    Some(link) => format!("ulpwise.v1.tab.{}", address::hash(link)),
    None => "ulpwise.v1.tab".into(),
});

/// About how many bytes of JSON a [`Snapshot`] may have. Browsers allow 5 MB, at two for a character.
pub const MAX_SNAPSHOT: usize = 2_000_000;

#[derive(Serialize, Deserialize)]
pub struct Tab {
    pub origin: Origin,
    pub view: View,
    /// The [`crate::address::link_hash`] under which the tab showed this.
    pub address: Option<u64>,
    pub snapshot: Option<Snapshot>,
}

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub document: Document,
    pub history: History,
    pub versions: Versions,
    /// Whether the stored draft lacks the latest changes.
    pub is_unsaved: bool,
}

fn storage() -> Option<Storage> {
    window().session_storage().ok()?
}

fn stored() -> Option<String> {
    storage()?.get_item(&KEY).ok()?
}

impl Tab {
    pub fn read() -> Option<Self> {
        serde_json::from_str(&stored()?).ok()
    }

    /// If storage refuses it, what was written before stays.
    pub fn write(&self) {
        if let (Some(storage), Ok(json)) = (storage(), serde_json::to_string(self)) {
            storage.set_item(&KEY, &json).ok();
        }
    }

    pub fn is_written() -> bool {
        stored().is_some()
    }

    pub fn erase() {
        if let Some(storage) = storage() {
            storage.remove_item(&KEY).ok();
        }
    }
}
