//! A plane as a picture, of its values or of their errors.

use std::ops::Range;

use ulpwise_core::api::inspect::{self, Window};
use ulpwise_core::api::{Query, Reply};
use web_sys::Element;
use yew::prelude::*;

use super::grid::arrows;
use super::{PlaneProps, ViewedValue, use_reply, use_width};
use crate::bridge;
use crate::views::{brief, ulps};

/// The canvas is never drawn smaller than its pixels, or some would be lost. This is below its
/// `max-height` in `viewer.css`.
const MAX_HEIGHT: u64 = 256;
/// Zooming leaves at least this many rows and columns.
const MIN_SHOWN: u64 = 16;

/// The rows or the columns in sight: of `count`, the tile that holds `chosen`. Each level of zoom
/// halves it.
fn tile(count: u64, chosen: u64, zoom: u32) -> Range<u64> {
    let size = count.div_ceil(1 << zoom).max(MIN_SHOWN).min(count);
    let start = (chosen - chosen % size).min(count - size);
    start..start + size
}

#[component]
pub(super) fn HeatMap(props: &PlaneProps) -> Html {
    let &PlaneProps { ref source, plane, cell, ref on_pick, of_errors } = props;
    // A list is folded into a picture that is wider than it is high.
    let folded = || (2 * plane.count.isqrt()).next_power_of_two().max(32).min(plane.count);
    let stride = plane.columns.unwrap_or_else(folded);
    let (height, zoom) = (plane.count.div_ceil(stride), use_state(|| 0));
    let max_zoom = height.max(stride).div_ceil(MIN_SHOWN).next_power_of_two().ilog2();
    let level = max_zoom.min(*zoom);
    let (rows, columns) = (tile(height, cell / stride, level), tile(stride, cell % stride, level));
    let window = Window {
        start: plane.start + rows.start * stride + columns.start,
        stride,
        rows: rows.end - rows.start,
        columns: columns.end - columns.start,
    };

    let canvas = use_node_ref();
    let size = [MAX_HEIGHT, use_width(&canvas)];
    let reply = use_reply(source, Query::HeatMap { value: source.value, window, of_errors, size });
    use_effect_with((reply.clone(), canvas.clone()), |(reply, canvas)| {
        if let (Some((_, Reply::HeatMap(map))), Some(canvas)) = (reply.as_deref(), canvas.cast()) {
            bridge::paint(&canvas, map.width, &map.levels);
        }
    });

    // A click chooses the element whose value or error the pixel shows.
    let (painted, clicked) = (reply.clone(), source.clone());
    let pick = on_pick.reform(move |position: u64| position.saturating_sub(plane.start));
    let pick_worst = pick.clone();
    let onclick = move |event: MouseEvent| {
        let Some((Query::HeatMap { window, .. }, Reply::HeatMap(map))) = painted.as_deref() else {
            return;
        };
        let canvas = event.target_unchecked_into::<Element>();
        let index = |offset: i32, size: i32, count: u64| {
            (((f64::from(offset) + 0.5) / f64::from(size) * count as f64) as u64).min(count - 1)
        };
        let y = index(event.offset_y(), canvas.client_height(), map.height());
        let x = index(event.offset_x(), canvas.client_width(), map.width.into());
        clicked.find_extreme(window.under_pixel(map, [y, x]), of_errors, pick.clone());
    };
    let zoom_button = |title: &'static str, to: Option<u32>| {
        let zoom = zoom.setter();
        let onclick = move |_| to.into_iter().for_each(|to| zoom.set(to));
        html! { <button class="chip" disabled={to.is_none()} {onclick}>{ title }</button> }
    };
    let [cx, cy] = place(window, plane.start + cell);
    html! {
        <figure class="heat-map">
            <div
                role="group"
                aria-label="Heat map. The arrow keys choose an element."
                tabindex="0"
                onkeydown={arrows(cell, stride, plane.count, on_pick.clone())}
            >
                <canvas ref={canvas} {onclick} />
                <svg aria-hidden="true">
                    if of_errors {
                        <WorstMark source={source.clone()} {window} on_pick={pick_worst} />
                    }
                    <circle r="5" {cx} {cy} />
                </svg>
            </div>
            <figcaption class="hint">
                if let Some((_, Reply::HeatMap(map))) = reply.as_deref() {
                    { legend(map, of_errors) }
                }
            </figcaption>
            if max_zoom > 0 {
                <p class="actions hint">
                    { zoom_button("Zoom in", (level < max_zoom).then_some(level + 1)) }
                    { zoom_button("Zoom out", level.checked_sub(1)) }
                    <span>
                        { format!("Rows {} to {}, columns {} to {}", rows.start, rows.end - 1, columns.start, columns.end - 1) }
                    </span>
                </p>
            }
        </figure>
    }
}

/// Where the middle of an element is in a map of `window`, from the left and from the top.
fn place(window: Window, position: u64) -> [String; 2] {
    let offset = position - window.start;
    let shares = [(offset % window.stride, window.columns), (offset / window.stride, window.rows)];
    shares.map(|(index, count)| format!("{}%", brief((index as f64 + 0.5) * 100.0 / count as f64)))
}

#[derive(Properties, PartialEq)]
struct MarkProps {
    source: ViewedValue,
    window: Window,
    on_pick: Callback<u64>,
}

/// A ring around the worst element in sight, since one pixel is easily missed. A click anywhere in
/// the ring chooses that element.
#[component]
fn WorstMark(&MarkProps { ref source, window, ref on_pick }: &MarkProps) -> Html {
    let reply = use_reply(source, Query::Extreme { value: source.value, window, of_errors: true });
    let worst = match reply.as_deref() {
        Some((Query::Extreme { window, .. }, Reply::Extreme(Some(at)))) => {
            Some((*at, place(*window, *at)))
        }
        _ => None,
    };
    html! {
        <g class="worst">
            if let Some((at, [cx, cy])) = worst {
                <circle r="9" {cx} {cy} onclick={on_pick.reform(move |_| at)} />
            }
        </g>
    }
}

fn legend(map: &inspect::HeatMap, of_errors: bool) -> Html {
    let [least, most] = map.range.map(if of_errors { ulps } else { brief });
    html! {
        <>
            { least }<span class="ramp" />{ most }
            if of_errors {
                <span>{ "(logarithmic; the red ring is the worst)" }</span>
            }
            if map.levels.contains(&inspect::HeatMap::SPECIAL) {
                <span class="key special">{ "NaN, infinite or undefined" }</span>
            }
            if map.is_sampled {
                <span>{ "This is a sample. Zoom in to see every element." }</span>
            }
        </>
    }
}
