//! The address bar, which holds a link for as long as the page shows that link.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use wasm_bindgen::JsValue;

use crate::bridge::window;

/// The link in it, with its `#`.
pub fn link() -> Option<String> {
    window().location().hash().ok().filter(|hash| !hash.is_empty())
}

/// A hash of the link in the address bar, which is cheaper to store and compare than the link.
pub fn link_hash() -> Option<u64> {
    link().map(|link| BuildHasherDefault::<DefaultHasher>::new().hash_one(link))
}

/// The site's address, with no link in it.
pub fn site() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['?', '#']).next().unwrap_or_default().to_owned()
}

/// Takes a link out of the address bar once it no longer says what the page shows. The Back
/// button still leads to it.
pub fn forget_link() {
    if let Ok(history) = window().history()
        && link().is_some()
    {
        history.push_state_with_url(&JsValue::NULL, "", Some(&site())).ok();
    }
}
