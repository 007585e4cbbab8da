//! The page's components. A view only renders the state and sends actions.
//!
//! For example, the Stop button in `status` sends `Action::Stop`. The app cancels the job and marks
//! the outcome as stopped, and `status` then renders "Run again".

mod bisect;
mod compare;
mod controls;
mod counterexample;
mod editor;
mod explanation;
mod fields;
mod header;
mod help;
mod histogram;
mod layers;
mod messages;
mod notice;
mod observed;
mod passes;
mod plan;
mod plot;
mod reduce;
mod run;
mod share;
mod status;
mod target;
mod test;
mod triage;
mod understood;
mod viewer;

pub use editor::EditorHandle;
pub use messages::{explain, split_at_quotes};
pub use target::PASSES as TARGET_PASSES;
use ulpwise_core::api::is_link;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::app::{Action, App, Origin};
use crate::document::Edit;
use crate::outcome::Outcome;
use crate::view::View;

pub type Dispatch = Callback<Action>;

pub fn page(app: &App, dispatch: &Dispatch) -> Html {
    let view = app.document.view;
    let outcome = app.outcome.as_deref().filter(|outcome| outcome.document.view == view);
    html! {
        <div class="page">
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
                        // Triage has its fields below the verdict, beside what they correct.
                        if view != View::Triage {
                            { controls::controls(app, dispatch) }
                        }
                        { for outcome.map(|outcome| answer(app, outcome, dispatch)) }
                    </div>
                </section>
                <div class="splitter" role="separator" aria-label="Resize the panes" aria-valuenow="55" tabindex="0" />
            </main>
            // Wait for the outcome of the current document, or the link could contain deleted text.
            if let Some(outcome) = app.outcome.clone().filter(|it| app.sharing && it.asked == app.document) {
                <share::Share
                    document={share::in_sight(app, &outcome)}
                    {outcome}
                    evaluator={app.evaluator.clone()}
                    query_engine={app.query_engine.clone()}
                    on_close={dispatch.reform(|()| Action::Share(false))}
                />
            }
        </div>
    }
}

fn source(app: &App, dispatch: &Dispatch) -> Html {
    // A program pasted into an untouched example is meant to take its place.
    let is_example = matches!(app.origin, Some(Origin::Example(_)));
    // A paste into one side of a comparison must leave the other side be.
    let compares = app.document.view == View::Compare;
    let import = dispatch.reform(Action::Import);
    let on_paste = Callback::from(move |(text, replaces_all): (String, bool)| {
        let whole = !compares
            && (replaces_all || is_example)
            && (text.trim().contains('\n') || is_link(&text));
        whole.then(|| import.emit(text)).is_some()
    });
    let editor = |side: usize, label, edit: fn(String) -> Edit, on_paste| {
        let edit_dispatch = dispatch.clone();
        let on_edit = Callback::from(move |(text, joins): (String, bool)| {
            if !joins {
                edit_dispatch.emit(Action::EndStep);
            }
            edit_dispatch.emit(Action::Edit(edit(text)));
        });
        let editing = editor::Editing {
            side,
            handle: app.editors[side].clone(),
            query_engine: app.query_engine.clone(),
            on_edit,
            on_paste,
            on_pick: dispatch.reform(Action::View),
        };
        let (text, outcome) =
            (app.document.side(side).cloned().unwrap_or_default(), app.outcome.clone());
        html! { <editor::Editor {label} {text} {outcome} {editing} is_compared={compares} /> }
    };
    let first = app.document.text.clone();
    html! {
        <>
            <div key={app.opened} class="editors">
                <div class="side" hidden={!compares}><h2>{ "Program A" }</h2></div>
                { editor(0, "MLIR program", Edit::Text, on_paste) }
                if compares {
                    <div class="side">
                        <h2>{ "Program B" }</h2>
                        { fields::button("Copy A here", "chip", dispatch, move || Action::Place(1, first.to_string())) }
                    </div>
                    { editor(1, "Program B", Edit::Other, Callback::from(|_| false)) }
                }
            </div>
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
                title={view.purpose()}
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

fn element(id: &str) -> Option<HtmlElement> {
    crate::bridge::window().document()?.get_element_by_id(id)?.dyn_into().ok()
}

fn focus(id: &str) -> Option<()> {
    element(id)?.focus().ok()
}

/// Scrolls to an element, unless the user is already at work in it.
pub fn bring_into_sight(id: &str) -> Option<()> {
    let element = element(id)?;
    (!element.matches(":focus-within").ok()?).then(|| element.scroll_into_view())
}

fn answer(app: &App, outcome: &Outcome, dispatch: &Dispatch) -> Html {
    let text = &outcome.document.text;
    if text.trim().is_empty() {
        return html! { <p class="hint">{ "Paste MLIR or a whole bug report, and it runs." }</p> };
    }
    let messages = messages::Messages::new(text, 0, dispatch);
    let body = match outcome.document.view {
        View::Triage => triage::triage(app, outcome, &messages, dispatch),
        View::Run => run::run(app, outcome, &messages, dispatch),
        View::Verify | View::Canonicalize => passes::passes(outcome, &messages, dispatch),
        View::Compare => compare::compare(outcome, &messages, dispatch).unwrap_or_default(),
        View::Bisect => bisect::bisect(outcome, &messages, dispatch),
        View::Reduce => reduce::reduce(outcome, dispatch),
        View::Test => test::test(outcome, &messages),
    };
    html! {
        <div class="outcome">
            { status::status(outcome, dispatch) }
            if !outcome.has_no_subject() {
                { messages.list(outcome.diagnostics.iter().filter(|it| it.kind.is_error())) }
            }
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

/// A number to about four digits, for an axis or an error.
fn brief(value: f64) -> String {
    let number = js_sys::Number::from(value);
    let is_modest = value == 0.0 || (1e-3..1e6).contains(&value.abs());
    let text = if is_modest { number.to_precision(4) } else { number.to_exponential(1) };
    let text = text.map(String::from).unwrap_or_default();
    if is_modest { js_sys::parse_float(&text).to_string() } else { text.replace('+', "") }
}

pub fn ulps(error: f64) -> String {
    match error {
        f64::MAX.. => "∞ ULPs".into(),
        1.0 => "1 ULP".into(),
        _ => format!("{} ULPs", brief(error)),
    }
}

/// Says how many of a list's `count` items are past the `most` that are shown, if any are.
fn rest(count: usize, most: usize, noun: &str) -> Html {
    html! {
        if count > most {
            <p class="hint">{ "Not shown: " }{ counted((count - most) as u64, &format!("more {noun}")) }</p>
        }
    }
}

/// One row of a description list.
fn term(name: &str, value: &str) -> Html {
    html! { <><dt>{ name }</dt><dd><code>{ value }</code></dd></> }
}
