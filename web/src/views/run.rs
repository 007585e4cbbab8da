//! The Run view: what the program printed, its results with their explanation, and whether a link's bits hold.

use ulpwise_core::api::{Output, Results};
use yew::prelude::*;

use super::Dispatch;
use super::explanation::{explanation, what_if_banner};
use super::messages::Messages;
use super::viewer::Viewer;
use crate::app::{App, Origin};
use crate::outcome::{Outcome, Status};

pub fn run(app: &App, outcome: &Outcome, messages: &Messages, dispatch: &Dispatch) -> Html {
    html! {
        <>
            { what_if_banner(&outcome.document, dispatch).unwrap_or_default() }
            { against_link(outcome, app.origin.as_ref()).unwrap_or_default() }
            if !outcome.printed.is_empty() {
                <section aria-label="Printed output">
                    <h2>{ "Printed" }</h2>
                    <pre tabindex="0">{ &outcome.printed }</pre>
                    if outcome.printed_more {
                        <p class="hint">{ "The rest is not shown. The runner command prints it all." }</p>
                    }
                </section>
            }
            { outcome.results.as_ref().map(|it| results(it, outcome.printed.is_empty())).unwrap_or_default() }
            { explanation(outcome, &app.document, messages, dispatch) }
            // Yew misplaces what is added before a component that renders nothing.
            if !outcome.shelf.0.is_empty() {
                <Viewer
                    engine={app.evaluator.clone()}
                    shelf={outcome.shelf.clone()}
                    text={outcome.document.text.clone()}
                    viewed={app.viewed}
                    dispatch={dispatch.clone()}
                />
            }
            if let Some(results) = &outcome.results {
                <p class="hint" title="A hash of the printed output and of every result's type and bits">
                    { "Digest " }<code data-testid="digest">{ &results.digest }</code>
                </p>
            }
        </>
    }
}

fn results(results: &Results, printed_nothing: bool) -> Html {
    let values = results.values.iter().map(|value| match value {
        Output::Text(literal) => html! { <pre class="result" tabindex="0">{ literal }</pre> },
        Output::File(_) => Html::default(),
    });
    html! {
        <>
            if !results.values.is_empty() {
                <section aria-label="Results">
                    <h2>{ if results.values.len() == 1 { "Result" } else { "Results" } }</h2>
                    { for values }
                </section>
            } else if printed_nothing {
                <p class="hint">{ "The program printed nothing and returned nothing." }</p>
            }
        </>
    }
}

fn against_link(outcome: &Outcome, origin: Option<&Origin>) -> Option<Html> {
    let Origin::Link { version, digest: Some(recorded) } = origin? else { return None };
    (outcome.status == Status::Done).then(|| match &outcome.results {
        Some(results) if results.digest == *recorded => {
            html! { <p class="hint">{ "These are the same bits that the link recorded." }</p> }
        }
        _ => html! {
            <p class="notice problem" role="alert">
                <span>
                    <strong>{ "This answer differs from the one that the link recorded." }</strong>
                    { format!(
                        " Ulpwise {version} recorded the digest {recorded}, and this is Ulpwise {}.",
                        env!("CARGO_PKG_VERSION"),
                    ) }
                </span>
            </p>
        },
    })
}
