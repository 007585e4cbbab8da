//! The Run view: what the program printed, its results with their explanation, and whether a link's bits hold.

use ulpwise_core::api::{Output, Results};
use yew::prelude::*;

use super::explanation::{explanation, what_if_banner, worst};
use super::messages::Messages;
use super::viewer::Viewer;
use super::{Dispatch, rest};
use crate::app::{App, Origin};
use crate::outcome::{Outcome, Status};

/// The viewer has them all.
const MAX_RESULTS: usize = 16;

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
            { outcome.results.as_ref().map(|it| results(it, outcome.printed.is_empty() && outcome.buffers.is_empty())).unwrap_or_default() }
            { buffers(&outcome.buffers) }
            { explanation(outcome, &app.document, messages, dispatch) }
            <Viewer
                engine={app.evaluator.clone()}
                value_list={outcome.value_list.clone()}
                text={outcome.document.text.clone()}
                viewed={app.viewed.clone()}
                suggested={suggestion(outcome)}
                dispatch={dispatch.clone()}
            />
            if let Some(results) = &outcome.results {
                <p class="hint" title="A hash of the printed output and of every result's type and bits">
                    { "Digest " }<code data-testid="digest">{ &results.digest }</code>
                </p>
            }
        </>
    }
}

/// The value and the element that the user most likely wants to see: the last value before an
/// error, or the result's element that is furthest off.
fn suggestion(outcome: &Outcome) -> Option<(usize, u64)> {
    let value_list = &outcome.value_list.0;
    if let Some(error) = outcome.diagnostics.iter().find(|it| it.kind.is_error()) {
        let start = error.span?.start;
        return Some((value_list.iter().rposition(|value| value.span.start < start)?, 0));
    }
    let explanation = outcome.explanation.as_ref()?;
    let worst = Some(&explanation.outputs[worst(explanation)?]).filter(|it| it.is_inaccurate())?;
    let value =
        worst.label.strip_prefix("result")?.trim_start_matches([' ', '#']).parse().unwrap_or(0);
    let axes = worst.element.iter().zip(&value_list.get(value)?.shape);
    Some((value, axes.fold(0, |position, (index, size)| position * size + index)))
}

fn results(results: &Results, printed_nothing: bool) -> Html {
    let values = results.values.iter().take(MAX_RESULTS).map(|value| match value {
        Output::Text(literal) => html! { <pre class="result" tabindex="0">{ literal }</pre> },
        Output::File(_) => Html::default(),
    });
    let has_bits = |value: &Output| matches!(value, Output::Text(it) if it.split([' ', '[', '<', '(']).any(|word| word.starts_with("0x7") || word.starts_with("0xF")));
    html! {
        <>
            if !results.values.is_empty() {
                <section aria-label="Results">
                    <h2>{ if results.values.len() == 1 { "Result" } else { "Results" } }</h2>
                    { for values }
                    { rest(results.values.len(), MAX_RESULTS, "result") }
                    if results.values.iter().any(has_bits) {
                        <p class="hint">{ "MLIR writes a NaN or an infinity as its bits, in hex." }</p>
                    }
                </section>
            } else if printed_nothing {
                <p class="hint">{ "The program printed nothing and returned nothing." }</p>
            }
        </>
    }
}

fn buffers(buffers: &[(usize, Output)]) -> Html {
    // A buffer comes whole, and a browser would lay out all of it.
    const MAX_BYTES: usize = 4000;
    let buffer = |(position, value): &(usize, Output)| {
        let Output::Text(literal) = value else { return Html::default() };
        let end = literal.floor_char_boundary(MAX_BYTES);
        html! {
            <section>
                <h2>{ format!("Argument {position}, after the run") }</h2>
                <pre class="result" tabindex="0">{ &literal[..end] }{ if end < literal.len() { " …" } else { "" } }</pre>
            </section>
        }
    };
    html! { <>{ for buffers.iter().take(MAX_RESULTS).map(buffer) }{ rest(buffers.len(), MAX_RESULTS, "buffer") }</> }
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
