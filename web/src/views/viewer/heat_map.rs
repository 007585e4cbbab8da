//! A plane as a picture, of its values or of their errors.

use ulpwise_core::api::inspect::{self, Window};
use ulpwise_core::api::{Query, Reply};
use web_sys::Element;
use yew::prelude::*;

use super::grid::arrows;
use super::{PlaneProps, use_reply};
use crate::bridge;
use crate::views::{brief, ulps};

#[component]
pub(super) fn HeatMap(props: &PlaneProps) -> Html {
    let &PlaneProps { ref source, plane, cell, ref on_pick, of_errors } = props;
    // A list is folded into a picture that is wider than it is high.
    let folded = || (2 * plane.count.isqrt()).next_power_of_two().max(32).min(plane.count);
    let columns = plane.columns.unwrap_or_else(folded);
    let rows = plane.count.div_ceil(columns);
    let window = Window { start: plane.start, stride: columns, rows, columns };
    let reply = use_reply(source, Query::HeatMap { value: source.value, window, of_errors });
    let canvas = use_node_ref();
    use_effect_with((reply.clone(), canvas.clone()), |(reply, canvas)| {
        if let (Some((_, Reply::HeatMap(map))), Some(canvas)) = (reply.as_deref(), canvas.cast()) {
            bridge::paint(&canvas, map.width, &map.levels);
        }
    });
    let onclick = on_pick.reform(move |event: MouseEvent| {
        let canvas = event.target_unchecked_into::<Element>();
        let index = |offset: i32, size: i32, count: u64| {
            (((f64::from(offset) + 0.5) / f64::from(size) * count as f64) as u64).min(count - 1)
        };
        let row = index(event.offset_y(), canvas.client_height(), rows);
        (row * columns + index(event.offset_x(), canvas.client_width(), columns))
            .min(plane.count - 1)
    });
    let legend = match reply.as_deref() {
        Some((_, Reply::HeatMap(map))) => {
            let [least, most] = map.range.map(if of_errors { ulps } else { brief });
            html! {
                <>
                    { least }<span class="ramp" />{ most }
                    if map.levels.contains(&inspect::HeatMap::SPECIAL) {
                        <span class="key special">{ "NaN, infinite or undefined" }</span>
                    }
                </>
            }
        }
        _ => Html::default(),
    };
    let share =
        |index: u64, count: u64| format!("{}%", brief((index as f64 + 0.5) * 100.0 / count as f64));
    html! {
        <figure class="heat-map">
            <div
                role="group"
                aria-label="Heat map. The arrow keys choose an element."
                tabindex="0"
                onkeydown={arrows(cell, columns, plane.count, on_pick.clone())}
            >
                <canvas ref={canvas} {onclick} />
                <svg aria-hidden="true">
                    <circle r="5" cx={share(cell % columns, columns)} cy={share(cell / columns, rows)} />
                </svg>
            </div>
            <figcaption class="hint">{ legend }</figcaption>
        </figure>
    }
}
