//! What happens to the window as a whole: files, pastes, keys, changes of address, and leaving.

use js_sys::Promise;
use ulpwise_core::api::{Request, is_link};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use yew::html::Scope;
use yew::prelude::*;

use super::{Action, App, Notice};
use crate::bridge::{self, OnImport, OnModel, OnText, window};
use crate::engine::Engine;
use crate::history::Direction;
use crate::side_jobs;

pub fn listen(dispatch: &Callback<Action>, query_engine: Engine) {
    let unpack = Closure::<dyn Fn(Vec<u8>) -> Promise>::new(move |bytes: Vec<u8>| {
        let (engine, request) = (query_engine.clone(), Request::Unpack(bytes.into()));
        future_to_promise(async move { Ok(engine.text(request).await?.into()) })
    });
    let detach = Closure::<dyn Fn(Vec<u8>) -> Promise>::new(|bytes| {
        future_to_promise(side_jobs::detach_weights(bytes))
    });
    let import = dispatch.reform(|(text, side): (String, _)| match side {
        Some(side) if !is_link(&text) => Action::Place(side, text),
        _ => Action::Import(text),
    });
    let import_model = dispatch.reform(|(text, files, is_detached)| Action::ImportModel {
        text,
        files: side_jobs::inputs_of(&files),
        is_detached,
    });
    let refuse = dispatch.reform(|detail| Action::Notify(Some(Notice::not_opened(detail))));
    bridge::watch_imports(
        OnImport::new(move |text, side| import.emit((text, side))).into_js_value(),
        OnModel::new(move |text, files, is_detached| import_model.emit((text, files, is_detached)))
            .into_js_value(),
        unpack.into_js_value(),
        detach.into_js_value(),
        OnText::new(move |reason| refuse.emit(reason)).into_js_value(),
    );
    let listener = |action: fn() -> Action| {
        let dispatch = dispatch.clone();
        Closure::<dyn Fn()>::new(move || dispatch.emit(action())).into_js_value()
    };
    window().set_onhashchange(Some(listener(|| Action::Navigate).unchecked_ref()));
    window().set_onfocus(Some(listener(|| Action::ListDrafts).unchecked_ref()));
    bridge::watch_keys(
        listener(|| Action::Run),
        listener(|| Action::Share(true)),
        listener(|| Action::Go(Direction::Undo)),
        listener(|| Action::Go(Direction::Redo)),
    );
}

/// Saves a snapshot when the tab is hidden or closed. It calls the app directly, because Yew may
/// defer an action to a later task, which a closing tab never runs.
pub fn watch_leaving(app: &Scope<App>) {
    let app = app.clone();
    let listener = Closure::<dyn Fn()>::new(move || {
        if let Some(app) = app.get_component() {
            app.take_snapshot();
        }
    });
    let listener = listener.into_js_value();
    for event in ["pagehide", "visibilitychange"] {
        window().add_event_listener_with_callback(event, listener.unchecked_ref()).unwrap_throw();
    }
}
