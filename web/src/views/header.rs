//! The bar at the top: the name, the list of examples and drafts, and the buttons.

use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::Dispatch;
use super::fields::{Choice, Select};
use crate::app::{Action, App, Origin};
use crate::drafts::{self, Draft};
use crate::{bridge, examples};

pub fn header(app: &App, dispatch: &Dispatch) -> Html {
    html! {
        <header>
            <h1>{ "Ulpwise" }</h1>
            { picker(app, dispatch) }
            <p class="hint">{ "Paste an MLIR bug report or drop a file, and it runs." }</p>
            <button
                class="quiet"
                onclick={dispatch.reform(|_| Action::Open(Origin::Draft(drafts::new_id())))}
            >
                { "New" }
            </button>
            <button class="quiet" title="Open a file, or two to compare" onclick={|_| bridge::open_files()}>
                { "Open" }
            </button>
            { super::help::help() }
            <button
                class="quiet theme"
                aria-label="Switch between light and dark"
                title="Switch between light and dark"
                onclick={|_| bridge::toggle_theme()}
            />
            <button class="primary" onclick={dispatch.reform(|_| Action::Share(true))}>
                { "Share" }
            </button>
        </header>
    }
}

fn picker(app: &App, dispatch: &Dispatch) -> Html {
    let examples = (examples::ALL.iter())
        .map(|example| (Origin::Example(example), Choice::new("Examples", example.title())));
    let drafts = (app.drafts.all().iter())
        .map(|draft| (Origin::Draft(draft.id), Choice::new("Your drafts", title(draft))));
    let (origins, mut choices): (Vec<_>, Vec<_>) = examples.chain(drafts).unzip();
    let selected = origins.iter().position(|origin| Some(origin) == app.origin.as_ref());
    let prompt = match app.origin {
        Some(Origin::Draft(_)) => "New draft",
        _ => "Shared link",
    };
    let draft = app.open_draft().filter(|_| selected.is_some());
    choices.extend(draft.map(|_| Choice::new("", "Delete this draft…")));
    let on_pick = dispatch.reform(move |index: usize| match origins.get(index) {
        Some(origin) => Action::Open(origin.clone()),
        None => Action::DeleteDraft(draft.unwrap_or_default()),
    });
    html! { <Select label="Examples and drafts" {prompt} {choices} {selected} {on_pick} /> }
}

/// The comment that a draft starts with, or else its first symbol, and when it was begun.
fn title(draft: &Draft) -> String {
    let format = r#"{"month": "short", "day": "numeric", "hour": "numeric", "minute": "2-digit"}"#;
    let format = js_sys::JSON::parse(format).unwrap_or_default();
    let begun = js_sys::Date::new(&JsValue::from(draft.id as f64)).to_locale_string("en", &format);
    let text = draft.document.opening().trim_start();
    let first = text.lines().next().unwrap_or_default();
    let is_prose = |comment: &&str| {
        !comment.is_empty()
            && !["RUN:", "CHECK", "-", "expected-"].iter().any(|it| comment.starts_with(it))
    };
    let symbol = text.find(" @").and_then(|at| text[at + 1..].split(['(', ' ', '\n']).next());
    let name = first.strip_prefix("//").map(str::trim).filter(is_prose).or(symbol);
    format!("Draft: {:.48} · {begun}", name.unwrap_or(first).trim_end_matches('.'))
}
