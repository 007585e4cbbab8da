//! The bar at the top: the name, the list of examples and drafts, and the buttons.

use yew::prelude::*;

use super::Dispatch;
use super::fields::{Choice, Select};
use crate::app::{Action, App, Origin};
use crate::examples::{self, Example};
use crate::{bridge, drafts};

pub fn header(app: &App, dispatch: &Dispatch) -> Html {
    html! {
        <header>
            <h1>{ "Ulpwise" }</h1>
            { picker(app, dispatch) }
            <p class="hint">{ "Pick an example, or paste a bug report, a log of passes or a model." }</p>
            <button class="quiet" onclick={dispatch.reform(|_| Action::New)}>{ "New" }</button>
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

/// What an item of the list does.
#[derive(Clone, PartialEq)]
enum Item {
    Open(Origin),
    Delete(drafts::DraftId),
    Export,
    Import,
}

fn picker(app: &App, dispatch: &Dispatch) -> Html {
    let mut list = Vec::new();
    for (heading, examples) in examples::GALLERY {
        let item = |it| (Item::Open(Origin::Example(it)), Choice::new(heading, Example::title(it)));
        list.extend(examples.iter().map(item));
    }
    let drafts = app.drafts.all();
    for (draft, title) in drafts.iter().zip(drafts::titles(drafts)) {
        list.push((Item::Open(Origin::Draft(draft.id)), Choice::new("Your drafts", title)));
    }
    let open = app.origin.clone().map(Item::Open);
    let selected = list.iter().position(|(item, _)| Some(item) == open.as_ref());
    if let Some(id) = app.open_draft().filter(|_| selected.is_some()) {
        list.push((Item::Delete(id), Choice::new("", "Delete this draft…")));
    }
    if !drafts.is_empty() {
        list.push((Item::Export, Choice::new("", "Export all drafts")));
    }
    list.push((Item::Import, Choice::new("", "Import drafts…")));

    let prompt = match app.origin {
        Some(Origin::Draft(_)) if app.document.is_empty() => "New draft",
        Some(Origin::Draft(_)) => "Deleted in another tab. An edit saves it again",
        _ => "Shared link",
    };
    let (items, choices): (Vec<_>, Vec<_>) = list.into_iter().unzip();
    let on_pick = dispatch.reform(move |index: usize| match items[index].clone() {
        Item::Open(origin) => Action::Open(origin),
        Item::Delete(id) => Action::DeleteDraft(id),
        Item::Export => Action::ExportDrafts,
        Item::Import => Action::PickDrafts,
    });
    html! { <Select label="Examples and drafts" {prompt} {choices} {selected} {on_pick} /> }
}
