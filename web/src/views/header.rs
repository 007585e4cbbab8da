//! The bar at the top: the name, the list of examples and drafts, the theme and Share.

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
    let drafts = (app.drafts.0.iter())
        .map(|draft| (Origin::Draft(draft.id), Choice::new("Your drafts", title(draft))));
    let (origins, choices): (Vec<_>, Vec<_>) = examples.chain(drafts).unzip();
    let selected = origins.iter().position(|origin| Some(origin) == app.origin.as_ref());
    let prompt = match app.origin {
        Some(Origin::Draft(_)) => "New draft",
        _ => "Shared link",
    };
    let on_pick = dispatch.reform(move |index: usize| Action::Open(origins[index].clone()));
    html! { <Select label="Examples and drafts" {prompt} {choices} {selected} {on_pick} /> }
}

/// When a draft was begun, and how it starts.
fn title(draft: &Draft) -> String {
    let format = r#"{"month": "short", "day": "numeric", "hour": "numeric", "minute": "2-digit"}"#;
    let format = js_sys::JSON::parse(format).unwrap_or_default();
    let begun = js_sys::Date::new(&JsValue::from(draft.id as f64)).to_locale_string("en", &format);
    let start = draft.document.text.trim_start_matches(['/', ' ', '\n']).lines().next();
    format!("Draft of {begun}: {:.48}", start.unwrap_or("(empty)"))
}
