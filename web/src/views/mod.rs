//! What the page looks like. A view reads the state and sends actions, and decides nothing else.

mod controls;
mod editor;
mod header;
mod messages;
mod notice;
mod passes;
mod run;
mod share;
mod status;
mod test;

pub use editor::EditorHandle;
pub use messages::explain;
use ulpwise_core::link::is_link;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::app::{Action, App, Origin};
use crate::document::{Edit, View};
use crate::job::Outcome;

pub type Dispatch = Callback<Action>;

pub fn page(app: &App, dispatch: &Dispatch) -> Html {
    let send = dispatch.clone();
    let onkeydown = move |event: KeyboardEvent| {
        let action = match (event.ctrl_key() || event.meta_key(), event.key().as_str()) {
            (true, "Enter") => Action::Run,
            (true, "s") => Action::Share(true),
            _ => return,
        };
        event.prevent_default();
        send.emit(action);
    };
    let view = app.document.view;
    let outcome = app.outcome.as_deref().filter(|outcome| outcome.document.view == view);
    html! {
        <div class="page" {onkeydown}>
            { header::header(app, dispatch) }
            <main>
                <section class="source" aria-label="Program">
                    <div>{ for app.notice.iter().map(|it| notice::notice(it, dispatch)) }</div>
                    if app.origin.is_some() {
                        { source(app, dispatch) }
                    }
                </section>
                <section class="answer" aria-label="Answer">
                    { tabs(view, dispatch) }
                    <div id="panel" role="tabpanel" aria-labelledby={view.name()}>
                        { controls::controls(app, dispatch) }
                        { for outcome.map(|outcome| answer(app, outcome, dispatch)) }
                    </div>
                </section>
            </main>
            if let Some(outcome) = app.outcome.clone().filter(|_| app.sharing) {
                <share::Share
                    {outcome}
                    evaluator={app.evaluator.clone()}
                    clerk={app.clerk.clone()}
                    on_close={dispatch.reform(|()| Action::Share(false))}
                />
            }
        </div>
    }
}

fn source(app: &App, dispatch: &Dispatch) -> Html {
    // A program pasted into an untouched example is meant to take its place.
    let is_example = matches!(app.origin, Some(Origin::Example(_)));
    let import = dispatch.reform(Action::Import);
    let on_paste = Callback::from(move |(text, replaces_all): (String, bool)| {
        let whole = (replaces_all || is_example) && (text.trim().contains('\n') || is_link(&text));
        whole.then(|| import.emit(text)).is_some()
    });
    let editing = editor::Editing {
        handle: app.editor.clone(),
        on_edit: dispatch.reform(|text| Action::Edit(Edit::Text(text))),
        on_paste,
    };
    html! {
        <>
            <editor::Editor
                key={app.opened}
                label="MLIR program"
                text={app.document.text.clone()}
                outcome={app.outcome.clone()}
                {editing}
            />
        </>
    }
}

fn tabs(open: View, dispatch: &Dispatch) -> Html {
    let tab = |(index, view): (usize, View)| {
        let show = dispatch.reform(Action::Show);
        let onkeydown = move |event: KeyboardEvent| {
            let count = View::ALL.len();
            let next = match event.key().as_str() {
                "ArrowRight" => (index + 1) % count,
                "ArrowLeft" => (index + count - 1) % count,
                _ => return,
            };
            focus(View::ALL[next].name());
            show.emit(View::ALL[next]);
        };
        html! {
            <button
                id={view.name()}
                role="tab"
                aria-controls="panel"
                aria-selected={(view == open).to_string()}
                tabindex={if view == open { "0" } else { "-1" }}
                onclick={dispatch.reform(move |_| Action::Show(view))}
                {onkeydown}
            >
                { view.title() }
            </button>
        }
    };
    html! { <div role="tablist">{ for View::ALL.into_iter().enumerate().map(tab) }</div> }
}

fn focus(id: &str) -> Option<()> {
    let element = crate::bridge::window().document()?.get_element_by_id(id)?;
    element.dyn_into::<HtmlElement>().ok()?.focus().ok()
}

fn answer(app: &App, outcome: &Outcome, dispatch: &Dispatch) -> Html {
    let text = &outcome.document.text;
    if text.trim().is_empty() {
        return html! { <p class="hint">{ "Paste MLIR or a whole bug report, and it runs." }</p> };
    }
    let messages = messages::Messages::new(text, dispatch);
    let body = match outcome.document.view {
        View::Run => run::run(outcome, app.origin.as_ref()),
        View::Verify | View::Canonicalize => passes::passes(outcome),
        View::Test => test::test(outcome, &messages),
    };
    html! {
        <div class="outcome">
            { status::status(outcome, dispatch) }
            { messages.list(outcome.diagnostics.iter().filter(|it| it.kind.is_error())) }
            { body }
            { messages.list(outcome.diagnostics.iter().filter(|it| !it.kind.is_error())) }
        </div>
    }
}

/// A count with its noun, as in "1 error" and "1,200 steps".
fn counted(count: u64, noun: &str) -> String {
    let number = js_sys::Number::from(count as f64).to_locale_string("en-US");
    format!("{number} {noun}{}", if count == 1 { "" } else { "s" })
}
