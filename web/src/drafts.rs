//! The user's own documents, kept in the browser's storage.
//!
//! Changing an example or a link starts a new draft, so nothing that is opened overwrites one.

use serde::{Deserialize, Serialize};

use crate::bridge::window;
use crate::document::Document;

/// A change of format takes a new key, so an older page never misreads a newer draft.
const KEY: &str = "ulpwise.v1.drafts";
const MOST_KEPT: usize = 20;

/// When a draft was begun, in milliseconds since 1970.
pub type DraftId = u64;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub id: DraftId,
    pub document: Document,
}

pub fn new_id() -> DraftId {
    js_sys::Date::now() as DraftId
}

/// The latest comes first.
pub fn load() -> Vec<Draft> {
    let json = || window().local_storage().ok()??.get_item(KEY).ok()?;
    json().and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

/// Gives all the drafts, or `None` if storage is full or refused. They are read afresh because
/// another tab may have saved one.
pub fn save(draft: Draft) -> Option<Vec<Draft>> {
    let mut drafts = load();
    drafts.retain(|other| other.id != draft.id);
    drafts.insert(0, draft);
    drafts.truncate(MOST_KEPT);
    let json = serde_json::to_string(&drafts).ok()?;
    window().local_storage().ok()??.set_item(KEY, &json).ok()?;
    Some(drafts)
}
