//! The running value of a sum, against its shadow.

use yew::prelude::*;

use super::brief;

const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 132.0;
/// Room for the labels.
const LEFT: f64 = 56.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = 20.0;

/// `trace` has the step, the real value and the shadow. `marked` is the step that a finding cites.
pub fn plot(trace: &[(u64, f64, f64)], format: &str, marked: u64) -> Option<Html> {
    let last = trace.last().map(|point| point.0).filter(|&last| last > 0)?;
    let values = trace.iter().flat_map(|point| [point.1, point.2]).filter(|it| it.is_finite());
    let (least, most) = values.fold((0.0, 0.0), |(least, most), it| (it.min(least), it.max(most)));
    let x = |step: u64| LEFT + (WIDTH - LEFT - 2.0) * step as f64 / last as f64;
    let range = (most - least).max(f64::MIN_POSITIVE);
    let y = |value: f64| TOP + (HEIGHT - TOP - BOTTOM) * (most - value) / range;
    let line = |class: &'static str, points: Vec<(u64, f64)>| {
        let finite = points.into_iter().filter(|point| y(point.1).is_finite());
        let points: String =
            finite.map(|(step, value)| format!("{},{} ", x(step), y(value))).collect();
        html! { <polyline {class} {points} /> }
    };
    let label = |x: f64, y: f64, anchor: &'static str, text: String| {
        let [x, y] = [x, y].map(|at| (at as i32).to_string());
        html! { <text {x} {y} text-anchor={anchor}>{ text }</text> }
    };
    let is_marked = (last / 8..last - last / 8).contains(&marked) && marked > 0;
    Some(html! {
        <figure class="plot">
            <svg viewBox="0 0 520 132" role="img" aria-label="The running value against its shadow">
                { line("axis", vec![(0, most), (0, least), (last, least)]) }
                if is_marked {
                    { line("axis", vec![(marked, most), (marked, least)]) }
                    { label(x(marked), HEIGHT - 4.0, "middle", marked.to_string()) }
                }
                { line("shadow", trace.iter().map(|point| (point.0, point.2)).collect()) }
                { line("real", trace.iter().map(|point| (point.0, point.1)).collect()) }
                { for [least, most].map(|it| label(LEFT - 6.0, y(it) + 4.0, "end", brief(it))) }
                { label(LEFT, HEIGHT - 4.0, "start", "step 0".into()) }
                { label(x(last), HEIGHT - 4.0, "end", last.to_string()) }
            </svg>
            <figcaption class="hint">
                <span class="key real">{ "Running value in " }{ format }</span>
                <span class="key shadow">{ "In high precision" }</span>
            </figcaption>
        </figure>
    })
}
