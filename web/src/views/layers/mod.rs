//! A model's error by layer and by source line. Choosing one leads to its ops and their values.

mod chart;
mod ops;

use std::rc::Rc;

use ulpwise_core::api::Explanation;
use ulpwise_core::api::explain::{Layer, Source, percent};
use yew::prelude::*;

use super::messages::Messages;
use super::{Dispatch, rest};
use crate::value_list::ValueList;

const MAX_ROWS: usize = 1000;

/// One of the explanation's lists of layers.
#[derive(Clone, Copy, PartialEq)]
enum Listing {
    InOrder,
    ByShare,
    ByLine,
}

impl Listing {
    const ALL: [Self; 3] = [Self::InOrder, Self::ByShare, Self::ByLine];

    fn title(self) -> &'static str {
        match self {
            Self::InOrder => "In order",
            Self::ByShare => "By share",
            Self::ByLine => "By source line",
        }
    }

    fn of(self, explanation: &Explanation) -> &[Layer] {
        match self {
            Self::InOrder => &explanation.layers,
            Self::ByShare => &explanation.scopes,
            Self::ByLine => &explanation.lines,
        }
    }

    /// Whether it tells one layer from another.
    fn tells(self, explanation: &Explanation) -> bool {
        let layers = self.of(explanation);
        let has_shares = layers.iter().any(|it| it.share.is_some());
        let has_errors = layers.iter().any(|it| it.relative_error.is_some());
        layers.len() > 1 && (has_shares || has_errors && self == Self::InOrder)
    }

    /// A source line is named without its file's folders.
    fn name(self, layer: &Layer) -> String {
        let line = layer.source.as_ref().and_then(Source::short_line);
        line.filter(|_| self == Self::ByLine).unwrap_or_else(|| layer.name.clone())
    }
}

pub fn has_layers(explanation: &Explanation) -> bool {
    Listing::ALL.iter().any(|listing| listing.tells(explanation))
}

#[derive(Properties, PartialEq)]
pub struct LayersProps {
    pub explanation: Option<Rc<Explanation>>,
    pub value_list: ValueList,
    /// The text that the explanation's spans point into.
    pub text: Rc<str>,
    pub dispatch: Dispatch,
}

/// It stays mounted while there is no explanation, so that it keeps its place through an edit.
#[component]
pub fn Layers(props: &LayersProps) -> Html {
    let (asked, picked) = (use_state(|| None), use_state(|| None::<String>));
    let hidden = html! { <section hidden=true /> };
    let Some(explanation) = props.explanation.as_deref() else { return hidden };
    let listings: Vec<_> = Listing::ALL.into_iter().filter(|it| it.tells(explanation)).collect();
    let asked_for = asked.filter(|it| listings.contains(it));
    let Some(listing) = asked_for.or(listings.first().copied()) else { return hidden };
    let layers = listing.of(explanation);
    let chosen = layers.iter().find(|it| Some(&it.name) == picked.as_ref());
    let chosen = chosen.unwrap_or_else(|| likeliest(layers));
    let pick = Callback::from(move |name: String| picked.set(Some(name)));

    let switch = |&other: &Listing| {
        let asked = asked.setter();
        html! {
            <button class="chip" aria-pressed={(other == listing).to_string()} onclick={move |_| asked.set(Some(other))}>
                { other.title() }
            </button>
        }
    };
    let messages = Messages::new(&props.text, 0, &props.dispatch);
    html! {
        <section class="layers" aria-label="Layers">
            <div class="heading">
                <h2>{ "Where the error enters" }</h2>
                <span class="actions">{ for listings.iter().map(switch) }</span>
            </div>
            { chart::chart(&explanation.layers, &chosen.name, &pick).filter(|_| listing != Listing::ByLine) }
            { table(explanation, listing, chosen, &pick) }
            { rest(layers.len(), MAX_ROWS, "row") }
            { ops::ops(explanation, listing, chosen, &props.value_list, &messages, &props.dispatch) }
        </section>
    }
}

/// The first layer with the greatest share. Without shares, as after an overflow, it is the first
/// that ends with the greatest error.
fn likeliest(layers: &[Layer]) -> &Layer {
    let weight = |layer: &Layer| layer.share.or(layer.relative_error).unwrap_or(0.0);
    layers.iter().fold(&layers[0], |best, it| if weight(it) > weight(best) { it } else { best })
}

fn table(
    explanation: &Explanation,
    listing: Listing,
    chosen: &Layer,
    pick: &Callback<String>,
) -> Html {
    let layers = listing.of(explanation);
    let has_shares = layers.iter().any(|it| it.share.is_some());
    let has_errors = layers.iter().any(|it| it.relative_error.is_some());
    let row = |layer: &Layer| {
        let mut plans = explanation.plan.iter().chain(&explanation.line_plan);
        let plan = plans.find(|plan| plan.widen.contains(&layer.name));
        let (name, is_chosen) = (layer.name.clone(), layer.name == chosen.name);
        html! {
            <tr class={classes!(is_chosen.then_some("chosen"))} onclick={pick.reform(move |_| name.clone())}>
                <th scope="row">
                    <button aria-pressed={is_chosen.to_string()} title={layer.name.clone()}>{ listing.name(layer) }</button>
                    { plan.map(|plan| html! { <span class="kind passed">{ "keep in " }{ &plan.element_type }</span> }) }
                </th>
                if has_shares {
                    <td>{ layer.share.map(bar) }</td>
                }
                if has_errors {
                    <td>{ layer.relative_error.map(percent) }</td>
                }
            </tr>
        }
    };
    html! {
        <div class="listing">
            <table>
                <thead>
                    <tr>
                        <th>{ if listing == Listing::ByLine { "Source line" } else { "Layer" } }</th>
                        if has_shares {
                            <th title="The part of the outputs' error that its own roundings cause">{ "Share of the error" }</th>
                        }
                        if has_errors {
                            <th title="The relative error of its last tensor, whatever caused it">{ "Error after it" }</th>
                        }
                    </tr>
                </thead>
                <tbody>{ for layers.iter().take(MAX_ROWS).map(row) }</tbody>
            </table>
        </div>
    }
}

fn bar(fraction: f64) -> Html {
    let width = format!("{}%", (100.0 * fraction.clamp(0.0, 1.0)).round());
    html! { <span class="share"><svg aria-hidden="true"><rect {width} height="100%" /></svg>{ share(fraction) }</span> }
}

/// A share in whole percent. It is negative if its error cancels that of others.
pub fn share(fraction: f64) -> String {
    format!("{}%", (100.0 * fraction).round() as i64)
}
