//! What happens to the window as a whole: files, pastes, keys, changes of address and of storage.

use ulpwise_core::api::is_link;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use super::{Action, Notice};
use crate::bridge::{self, OnImport, OnText, window};
use crate::history::Direction;

pub fn listen(dispatch: &Callback<Action>) {
    let import = dispatch.reform(|(text, side): (String, _)| match side {
        Some(side) if !is_link(&text) => Action::Place(side, text),
        _ => Action::Import(text),
    });
    let refuse = dispatch.reform(|detail| Action::Notify(Some(Notice::not_opened(detail))));
    bridge::watch_imports(
        OnImport::new(move |text, side| import.emit((text, side))).into_js_value(),
        OnText::new(move |reason| refuse.emit(reason)).into_js_value(),
    );
    let listener = |action: fn() -> Action| {
        let dispatch = dispatch.clone();
        Closure::<dyn Fn()>::new(move || dispatch.emit(action())).into_js_value()
    };
    let on = |event: &str, action| {
        let listener = listener(action);
        window().add_event_listener_with_callback(event, listener.unchecked_ref()).unwrap_throw();
    };
    on("hashchange", || Action::Navigate);
    on("focus", || Action::ListDrafts);
    on("pagehide", || Action::Leaving);
    on("visibilitychange", || Action::Leaving);
    bridge::watch_keys(
        listener(|| Action::Run),
        listener(|| Action::Share(true)),
        listener(|| Action::Go(Direction::Undo)),
        listener(|| Action::Go(Direction::Redo)),
    );
}
