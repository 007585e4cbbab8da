//! The layers in program order: a bar for each one's share, and a line for the error after it.

use ulpwise_core::api::explain::{Layer, percent};
use yew::prelude::*;

use super::share;

const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 120.0;
/// Room for the labels.
const LEFT: f64 = 56.0;
const TOP: f64 = 8.0;
const FLOOR: f64 = HEIGHT - 8.0;

/// The line's scale is logarithmic, between whole powers of ten. An error of zero lies on the floor,
/// and an infinite one is a mark at the top. `None` if no layer has an error.
pub fn chart(layers: &[Layer], chosen: &str, pick: &Callback<String>) -> Option<Html> {
    let errors = || layers.iter().filter_map(|layer| layer.relative_error);
    errors().find(|&error| error > 0.0)?;
    let exponents = || errors().filter(|&error| error > 0.0 && error < f64::MAX).map(f64::log10);
    let least = exponents().reduce(f64::min).map_or(-1.0, f64::floor);
    let most = exponents().fold(least + 1.0, f64::max).ceil();
    let y = |exponent: f64| {
        FLOOR - (FLOOR - TOP) * ((exponent - least) / (most - least)).clamp(0.0, 1.0)
    };
    let step = (WIDTH - LEFT) / layers.len() as f64;
    let left = |index: usize| LEFT + step * index as f64;
    let point = |(index, layer): (usize, &Layer)| {
        Some((left(index) + step / 2.0, y(layer.relative_error?.log10())))
    };

    let column = |(index, layer): (usize, &Layer)| {
        let height = (FLOOR - TOP) * layer.share.unwrap_or(0.0).clamp(0.0, 1.0);
        let is_infinite = layer.relative_error == Some(f64::MAX);
        let dot = point((index, layer)).map(|(x, y)| {
            let [cx, cy, r] = [x, y, (step / 3.0).min(3.0)].map(|it| it.to_string());
            html! { <circle class={if is_infinite { "special" } else { "shadow" }} {cx} {cy} {r} /> }
        });
        let name = layer.name.clone();
        html! {
            <g class={classes!((name == chosen).then_some("chosen"))} onclick={pick.reform(move |_| name.clone())}>
                <title>{ describe(layer) }</title>
                { rectangle("column", [left(index), 0.0, step, HEIGHT]) }
                { rectangle("bar", [left(index) + step * 0.15, FLOOR - height, step * 0.7, height]) }
                { dot }
            </g>
        }
    };
    let label = |exponent: f64| {
        let [x, y] = [LEFT - 6.0, y(exponent) + 4.0].map(|it| it.to_string());
        html! { <text {x} {y} text-anchor="end">{ percent(10_f64.powf(exponent)) }</text> }
    };
    let points = layers.iter().enumerate().filter_map(point);
    let points: String = points.map(|(x, y)| format!("{x},{y} ")).collect();
    Some(html! {
        <figure class="plot">
            <svg viewBox={format!("0 0 {WIDTH} {HEIGHT}")} role="img" aria-label="The error after each layer, in program order">
                <polyline class="axis" points={format!("{LEFT},{TOP} {LEFT},{FLOOR} {WIDTH},{FLOOR}")} />
                { for layers.iter().enumerate().map(column) }
                <polyline class="growth" {points} />
                { for [least, most].map(label) }
            </svg>
            <figcaption class="hint">
                <span class="key growth">{ "Error after the layer, on a log scale" }</span>
                if layers.iter().any(|layer| layer.share.is_some()) {
                    <span class="key bar">{ "Its share" }</span>
                }
                if errors().any(|error| error == f64::MAX) {
                    <span class="key special">{ "Infinity or NaN" }</span>
                }
            </figcaption>
        </figure>
    })
}

fn rectangle(class: &'static str, bounds: [f64; 4]) -> Html {
    let [x, y, width, height] = bounds.map(|it| it.to_string());
    html! { <rect {class} {x} {y} {width} {height} /> }
}

fn describe(layer: &Layer) -> String {
    let share = layer.share.map(|it| format!(", {} of the error", share(it)));
    let after = layer.relative_error.map(|it| format!(", {} after it", percent(it)));
    [layer.name.clone()].into_iter().chain(share).chain(after).collect()
}
