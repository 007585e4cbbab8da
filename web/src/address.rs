//! The address bar, which holds a link for as long as the page shows that link, and the address that
//! new links start with.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use wasm_bindgen::JsValue;
use web_sys::Url;

use crate::bridge::window;

/// The link in it, with its `#`.
pub fn link() -> Option<String> {
    window().location().hash().ok().filter(|hash| !hash.is_empty())
}

/// A hash of the link in the address bar, which is cheaper to store and compare than the link.
pub fn link_hash() -> Option<u64> {
    link().map(hash)
}

pub fn hash(link: String) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(link)
}

/// The link that this page holds, if it is an HTML file that Share saved.
pub fn saved_link() -> Option<String> {
    meta("ulpwise-link")
}

fn meta(name: &str) -> Option<String> {
    let selector = format!("meta[name={name}]");
    window().document()?.query_selector(&selector).ok()??.get_attribute("content")
}

/// The address that links start with. A saved page gives that of the site which it came from, so
/// that its own path on the disk stays out of links. A site may be built with a public address.
pub fn site() -> String {
    let named = saved_link().or_else(|| meta("ulpwise-base-url"));
    named.map_or_else(own, |address| address.split('#').next().unwrap_or_default().to_owned())
}

/// Whether links start with an address that only this computer can reach.
pub fn is_local() -> bool {
    let host = Url::new(&site()).map(|url| url.hostname()).unwrap_or_default();
    ["", "localhost", "127.0.0.1", "[::1]"].contains(&host.as_str())
}

/// This page's address, with no link in it.
fn own() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['?', '#']).next().unwrap_or_default().to_owned()
}

/// Takes a link out of the address bar once it no longer says what the page shows. The Back
/// button still leads to it.
pub fn forget_link() {
    if let Ok(history) = window().history()
        && link().is_some()
    {
        history.push_state_with_url(&JsValue::NULL, "", Some(&own())).ok();
    }
}
