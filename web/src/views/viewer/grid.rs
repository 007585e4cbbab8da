//! A plane as a table of numbers. Only the cells in sight exist, and a spacer gives the scroll bars
//! their range.

use ulpwise_core::api::inspect::Window;
use ulpwise_core::api::{Query, Reply};
use web_sys::Element;
use yew::prelude::*;

use super::{PlaneProps, use_reply, use_width};

const ROWS: u64 = 8;
/// In pixels, as in `viewer.css`.
const ROW_HEIGHT: f64 = 24.0;
const LABEL_WIDTH: u64 = 60;
/// Browsers cannot scroll much further than this.
const MAX_PIXELS: f64 = 4e6;

/// The rows or the columns.
#[derive(Clone, Copy)]
struct Axis {
    count: u64,
    visible: u64,
    /// How many pixels of scrolling bring the next one into sight.
    pitch: f64,
}

impl Axis {
    fn new(count: u64, room: u64, pixels: f64) -> Self {
        Self { count, visible: room.min(count), pitch: pixels.min(MAX_PIXELS / count as f64) }
    }

    fn hidden(self) -> u64 {
        self.count - self.visible
    }

    fn first(self, scrolled: i32) -> u64 {
        ((f64::from(scrolled) / self.pitch).round() as u64).min(self.hidden())
    }

    fn scroll(self, first: u64) -> i32 {
        (first as f64 * self.pitch).round() as i32
    }

    /// With a little to spare, for the room that a scroll bar may or may not take.
    fn spacer(self) -> String {
        (self.scroll(self.hidden()) + if self.hidden() > 0 { 16 } else { 0 }).to_string()
    }

    /// The scroll position nearest to `scrolled` at which `index` is in sight.
    fn revealing(self, index: u64, scrolled: i32) -> i32 {
        self.scroll(self.first(scrolled).clamp((index + 1).saturating_sub(self.visible), index))
    }
}

#[component]
pub(super) fn Grid(props: &PlaneProps) -> Html {
    let PlaneProps { source, plane, cell, on_pick, .. } = props;
    let (node, scrolled) = (use_node_ref(), use_state_eq(|| (0, 0)));
    let width = use_width(&node);
    let cell_width = match source.value_list.0[source.value].bits {
        0..=8 => 72,
        9..=16 => 92,
        17..=32 => 116,
        _ => 184,
    };
    let room = (width.saturating_sub(LABEL_WIDTH) / cell_width).max(1);
    let stride = plane.columns.unwrap_or((1 << room.ilog2()).min(plane.count));
    let rows = Axis::new(plane.count.div_ceil(stride), ROWS, ROW_HEIGHT);
    let columns = Axis::new(stride, room, cell_width as f64);

    let start = plane.start + rows.first(scrolled.0) * stride + columns.first(scrolled.1);
    let window = Window { start, stride, rows: rows.visible, columns: columns.visible };
    let reply = use_reply(source, Query::Cells { value: source.value, window });
    // The range of the scroll bars is right only once the table is there and its width is known.
    let (scroller, layout) = (node.clone(), (reply.is_some(), rows.count, columns.visible));
    use_effect_with((*cell, stride, layout), move |&(cell, stride, _)| {
        if let Some(it) = scroller.cast::<Element>() {
            it.set_scroll_top(rows.revealing(cell / stride, it.scroll_top()));
            it.set_scroll_left(columns.revealing(cell % stride, it.scroll_left()));
        }
    });
    let table = match reply.as_deref() {
        Some((Query::Cells { window, .. }, Reply::Cells(cells))) => table(props, *window, cells),
        _ => Html::default(),
    };

    let onscroll = move |event: Event| {
        let it = event.target_unchecked_into::<Element>();
        scrolled.set((it.scroll_top(), it.scroll_left()));
    };
    html! {
        <div
            class="grid"
            ref={node}
            role="group"
            aria-label="Elements. The arrow keys choose one."
            tabindex="0"
            {onscroll}
            onkeydown={arrows(*cell, stride, plane.count, on_pick.clone())}
        >
            <div>{ table }<svg aria-hidden="true" width={columns.spacer()} height={rows.spacer()} /></div>
        </div>
    }
}

/// Moves the chosen cell by the keyboard.
pub(super) fn arrows(
    cell: u64,
    stride: u64,
    count: u64,
    on_pick: Callback<u64>,
) -> impl Fn(KeyboardEvent) {
    move |event| {
        let to = match event.key().as_str() {
            "ArrowLeft" => cell.checked_sub(1),
            "ArrowRight" => cell.checked_add(1),
            "ArrowUp" => cell.checked_sub(stride),
            "ArrowDown" => cell.checked_add(stride),
            "PageUp" => cell.checked_sub(stride.saturating_mul(ROWS)),
            "PageDown" => cell.checked_add(stride.saturating_mul(ROWS)),
            "Home" => Some(0),
            "End" => Some(count - 1),
            _ => return,
        };
        event.prevent_default();
        to.into_iter().filter(|&to| to < count).for_each(|to| on_pick.emit(to));
    }
}

fn table(props: &PlaneProps, window: Window, cells: &[Vec<String>]) -> Html {
    let (first, is_list) = (window.start % props.plane.count, props.plane.columns.is_none());
    let heading = |column: u64| {
        let sign = if is_list && window.rows > 1 { "+" } else { "" };
        html! { <th scope="col">{ sign }{ first % window.stride + column }</th> }
    };
    let row = |(row, texts): (u64, &Vec<String>)| {
        let start = first + row * window.stride;
        let cell = |(cell, text): (u64, &String)| {
            let class = (cell == props.cell).then_some("chosen");
            html! { <td {class} onclick={props.on_pick.reform(move |_| cell)}>{ text }</td> }
        };
        let label = if is_list { start } else { start / window.stride };
        html! { <tr><th scope="row">{ label }</th>{ for (start..).zip(texts).map(cell) }</tr> }
    };
    // Spare columns keep a narrow table's numbers near their labels.
    html! {
        <table>
            <thead><tr><td />{ for (0..window.columns).map(heading) }{ for (window.stride..3).map(|_| html! { <td /> }) }</tr></thead>
            <tbody>{ for (0..).zip(cells).map(row) }</tbody>
        </table>
    }
}
