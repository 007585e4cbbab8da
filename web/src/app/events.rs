//! What happens to the window as a whole: files, pastes, keys and changes of address.

use ulpwise_core::api::is_link;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use super::{Action, Notice};
use crate::bridge::{self, OnImport, OnText, window};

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
    window().set_onhashchange(Some(listener(|| Action::Navigate).unchecked_ref()));
    window().set_onfocus(Some(listener(|| Action::ListDrafts).unchecked_ref()));
    watch_keys(dispatch.clone());
}

/// The shortcuts work wherever the focus is, and also while nothing has it.
fn watch_keys(dispatch: Callback<Action>) {
    let listener = Closure::<dyn Fn(_)>::new(move |event: KeyboardEvent| {
        let action = match (event.ctrl_key() || event.meta_key(), event.key().as_str()) {
            (true, "Enter") => Action::Run,
            (true, "s") => Action::Share(true),
            _ => return,
        };
        event.prevent_default();
        dispatch.emit(action);
    });
    window().set_onkeydown(Some(listener.into_js_value().unchecked_ref()));
}
