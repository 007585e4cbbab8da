//! The ops that cause the chosen layer's error, each with its place, its source and its values.

use ulpwise_core::api::explain::{Layer, Source};
use ulpwise_core::api::{Explanation, Span};
use yew::prelude::*;

use super::{Listing, share};
use crate::app::Action;
use crate::value_list::ValueList;
use crate::views::Dispatch;
use crate::views::fields::button;
use crate::views::messages::{Messages, prose};

const MAX_OPS: usize = 4;
/// An op with less of the error than this is not listed, unless it is the layer's first.
const MIN_SHARE: f64 = 0.005;

/// One op of the text, with the share of all its calls from the layer.
struct Culprit<'a> {
    op: &'a str,
    span: Span,
    source: Option<&'a Source>,
    share: Option<f64>,
}

pub fn ops(
    explanation: &Explanation,
    listing: Listing,
    layer: &Layer,
    value_list: &ValueList,
    messages: &Messages,
    dispatch: &Dispatch,
) -> Html {
    let view =
        |title: &str, value: usize| button(title, "chip", dispatch, move || Action::View(value));
    let item = |culprit: Culprit| {
        // The viewer has only the first call of a function, which may be another layer's.
        let values = value_list.result_of(culprit.span).map(|value| {
            view(
                if value_list.0[value].is_first_of_many {
                    "Values of its first run"
                } else {
                    "Values"
                },
                value,
            )
        });
        html! {
            <li>
                <p class="actions">
                    <code>{ culprit.op }</code>
                    { messages.place(Some(culprit.span)) }
                    { culprit.share.map(|it| html! { <span class="hint">{ share(it) }{ " of the error" }</span> }) }
                    { values }
                </p>
                { culprit.source.map(|it| html! { <p class="hint">{ prose(&it.to_string()) }</p> }) }
            </li>
        }
    };
    let output = value_list.output_of(&layer.name).filter(|_| listing != Listing::ByLine);
    html! {
        <section class="culprits" aria-label="The chosen layer">
            <p class="heading">
                <strong>{ listing.name(layer) }</strong>
                { output.map(|value| view("Its output", value)) }
            </p>
            <ul>{ for culprits(explanation, listing, layer).into_iter().map(item) }</ul>
        </section>
    }
}

/// The op that the explanation names for the layer, and then its other ops by their shares.
fn culprits<'a>(
    explanation: &'a Explanation,
    listing: Listing,
    layer: &'a Layer,
) -> Vec<Culprit<'a>> {
    let key = |source: &'a Option<Source>| match (source, listing) {
        (None, _) => (None, None),
        (Some(source), Listing::ByLine) => (source.file.as_ref(), source.line),
        (Some(source), _) => (source.scope.as_ref(), None),
    };
    let (op, source) = (&layer.op, layer.source.as_ref());
    let mut culprits = vec![Culprit { op, span: layer.span, source, share: None }];
    for report in explanation.ops.iter().filter(|it| key(&it.source) == key(&layer.source)) {
        let (op, span, source) = (&report.op, report.span, report.source.as_ref());
        match (culprits.iter_mut().find(|it| it.span == span && it.op == op), report.share) {
            (_, None) => {}
            (Some(known), Some(share)) => *known.share.get_or_insert(0.0) += share,
            (None, share) => culprits.push(Culprit { op, span, source, share }),
        }
    }
    let share = |culprit: &Culprit| culprit.share.unwrap_or(0.0);
    culprits[1..].sort_by(|a, b| share(b).total_cmp(&share(a)));
    let others = culprits[1..].iter().take_while(|it| share(it) >= MIN_SHARE).count();
    culprits.truncate(MAX_OPS.min(1 + others));
    culprits
}
