//! The tensor viewer, for any result or intermediate value. The engine keeps the tensor, and sends
//! only the visible part.
//!
//! For a `tensor<4x1000x1000xf32>`, the index fields choose one of the four 1000x1000 planes, and
//! the grid asks for just the eight rows and few columns that fit on the screen.

mod bits;
mod grid;
mod heat_map;

use std::rc::Rc;

use ulpwise_core::api::inspect::{Role, Window};
use ulpwise_core::api::{Lines, Listed, Query, Reply, Span};
use web_sys::Element;
use yew::prelude::*;

use super::Dispatch;
use super::fields::{Choice, Select, button, number};
use super::messages::prose;
use crate::app::Action;
use crate::engine::Engine;
use crate::task;
use crate::value_list::{ValueList, ValueName};

/// One value that the engine holds.
#[derive(Clone, PartialEq)]
struct ViewedValue {
    engine: Engine,
    value_list: ValueList,
    value: usize,
}

impl ViewedValue {
    /// Gives `found` the position of the element in `window` with the greatest magnitude or error.
    fn find_extreme(&self, window: Window, of_errors: bool, found: Callback<u64>) {
        let (engine, value) = (self.engine.clone(), self.value);
        yew::platform::spawn_local(async move {
            let reply = engine.inspect(Query::Extreme { value, window, of_errors }).await;
            if let Ok(Reply::Extreme(Some(position))) = reply {
                found.emit(position);
            }
        });
    }
}

/// The last two axes of a value, or all of a value that has fewer.
#[derive(Clone, Copy, PartialEq)]
struct Plane {
    start: u64,
    count: u64,
    /// `None` for a list, which may be folded at any width.
    columns: Option<u64>,
}

#[derive(Properties, PartialEq)]
struct PlaneProps {
    source: ViewedValue,
    plane: Plane,
    /// The chosen element, counted from the plane's start.
    cell: u64,
    on_pick: Callback<u64>,
    #[prop_or_default]
    of_errors: bool,
}

/// The latest reply, with the query that it answers. The old one stays until the new one is there.
#[hook]
fn use_reply(source: &ViewedValue, query: Query) -> Option<Rc<(Query, Reply)>> {
    let latest = use_state(|| None);
    let set = latest.setter();
    use_effect_with((source.clone(), query), |(source, query)| {
        let (engine, query) = (source.engine.clone(), query.clone());
        let handle = task::spawn(async move {
            if let Ok(reply) = engine.inspect(query.clone()).await {
                set.set(Some(Rc::new((query, reply))));
            }
        });
        move || handle.abort()
    });
    (*latest).clone()
}

/// The width of an element in pixels, as of the last time that it was drawn.
#[hook]
fn use_width(node: &NodeRef) -> u64 {
    let width = use_state_eq(|| 256);
    let (node, set_width) = (node.clone(), width.setter());
    use_effect(move || {
        node.cast::<Element>().inspect(|it| set_width.set(it.client_width().max(1) as u64));
    });
    *width
}

#[derive(Properties, PartialEq)]
pub struct ViewerProps {
    pub engine: Engine,
    pub value_list: ValueList,
    pub text: Rc<str>,
    /// The value that the user chose.
    pub viewed: Option<ValueName>,
    /// The value and the element that are shown until the user chooses others.
    pub suggested: Option<(usize, u64)>,
    pub dispatch: Dispatch,
}

const MODES: [&str; 3] = ["Grid", "Heat map", "Error map"];

/// The viewer stays mounted while there are no values, and identifies values by name. So it keeps
/// its selection while the program is edited.
#[component]
pub fn Viewer(props: &ViewerProps) -> Html {
    let ViewerProps { value_list, text, dispatch, .. } = props;
    let (mode, picked) = (use_state(|| 0), use_state(|| None));
    let choices =
        use_memo((value_list.clone(), text.clone()), |(value_list, text)| titles(value_list, text));
    // Remember the last suggestion. After a fix there is none, but the user wants to see how that
    // same element changed.
    let suggested = use_mut_ref(|| None);
    if let Some((value, at)) = props.suggested {
        suggested.replace(value_list.name_of(text, value).map(|name| (name, at)));
    }
    let suggested: Option<(ValueName, u64)> = suggested.borrow().clone();
    let mut wanted = props.viewed.iter().chain(suggested.iter().map(|(name, _)| name));
    let value = wanted.find_map(|name| value_list.find(text, name)).unwrap_or(0);
    let Some((listed, name)) = value_list.0.get(value).zip(value_list.name_of(text, value)) else {
        return html! { <section hidden=true /> };
    };
    let source =
        ViewedValue { engine: props.engine.clone(), value_list: value_list.clone(), value };

    let count = element_count(&listed.shape);
    let mut places = picked.iter().chain(&suggested);
    let at = places.find(|(of, at)| *of == name && *at < count).map_or(0, |(_, at)| *at);
    let go = picked.setter();
    let go = Callback::from(move |at| go.set(Some((name.clone(), at))));
    let last = &listed.shape[listed.shape.len().saturating_sub(2)..];
    let size = element_count(last).max(1);
    let plane = Plane { start: at - at % size, count: size, columns: last.get(1).copied() };
    let (cell, on_pick) = (at % size, go.reform(move |cell| plane.start + cell));

    let modes = if count < 2 { 0 } else { MODES.len() - usize::from(!listed.has_shadow) };
    let shown = if *mode < modes { *mode } else { 0 };
    let switch = |index: usize| {
        let mode = mode.setter();
        html! {
            <button class="chip" aria-pressed={(index == shown).to_string()} onclick={move |_| mode.set(index)}>
                { MODES[index] }
            </button>
        }
    };
    let whole = Window { start: 0, stride: count, rows: 1, columns: count };
    let (searched, found) = (source.clone(), go.clone());
    // The explanation judges each element against its own room, so its worst one counts if it has one.
    let blamed = props.suggested.filter(|&(of, _)| of == value).map(|(_, at)| at);
    let blamed = blamed.filter(|_| listed.role == Role::Result);
    let go_to_worst = move |_| match blamed {
        Some(at) => found.emit(at),
        None => searched.find_extreme(whole, true, found.clone()),
    };
    html! {
        <section id="viewer" class="card viewer" aria-label="Viewer" tabindex="-1">
            <div class="actions">
                <Select
                    label="Value"
                    prompt=""
                    choices={(*choices).clone()}
                    selected={Some(value)}
                    on_pick={dispatch.reform(Action::View)}
                />
                // The span keeps the `Select`'s number of siblings fixed. Otherwise Yew would
                // recreate it, and it would lose the focus.
                <span class="actions">{ for (0..modes).map(switch) }</span>
                { button("Save .npy", "chip", dispatch, move || Action::SaveValue(value)) }
            </div>
            <p class="hint origin">{ prose(&origin(listed)) }</p>
            if count == 0 {
                <p class="hint">{ "It has no elements." }</p>
            } else {
                if count > 1 {
                    <p class="actions index hint">
                        <span class="actions">{ index_fields(&listed.shape, at, &go) }</span>
                        if listed.has_shadow {
                            <button class="chip" onclick={go_to_worst}>{ "Worst element" }</button>
                        }
                    </p>
                }
                if shown > 0 {
                    <heat_map::HeatMap source={source.clone()} {plane} {cell} {on_pick} of_errors={shown == 2} />
                } else if count > 1 {
                    <grid::Grid source={source.clone()} {plane} {cell} {on_pick} />
                }
                <bits::Inspector {source} position={at} />
            }
        </section>
    }
}

/// Says where a value came from, and which one is shown if its line ran more than once.
fn origin(listed: &Listed) -> String {
    let source = listed.source.as_ref().map(|source| format!("From {source}."));
    let repeats = "Its line ran more than once, and these values are from the first time.";
    let repeats = listed.is_first_of_many.then(|| repeats.to_owned());
    Vec::from_iter(source.into_iter().chain(repeats)).join(" ")
}

fn element_count(shape: &[u64]) -> u64 {
    shape.iter().fold(1, |all: u64, &size| all.saturating_mul(size))
}

/// The index of the chosen element, with a field for each axis.
fn index_fields(shape: &[u64], at: u64, go: &Callback<u64>) -> Html {
    let axis = |(axis, &size): (usize, &u64)| {
        let stride = element_count(&shape[axis + 1..]);
        let index = at / stride % size;
        let on_input = go
            .reform(move |to: u64| (at - index * stride).saturating_add(to.saturating_mul(stride)));
        number(format!("Index on axis {axis}"), index, size - 1, on_input)
    };
    html! { <>{ "Index" }{ for shape.iter().enumerate().map(axis) }</> }
}

fn titles(value_list: &ValueList, text: &str) -> Vec<Choice> {
    let lines = Lines::new(text);
    let line = |span: Span| lines.line(span.start);
    let title = |(index, Listed { role, span, ty, .. }): (usize, &Listed)| match role {
        Role::Result => Choice::new("Results", format!("Result #{index} : {ty}")),
        Role::Printed => Choice::new("Printed", format!("Printed at line {} : {ty}", line(*span))),
        Role::Argument | Role::Intermediate => {
            let name = crate::marks::name(text, *span);
            // The results of `%r:2` share their name.
            let is_sibling = |other: &&Listed| other.span == *span && other.role == *role;
            let number = value_list.0[..index].iter().rev().take_while(is_sibling).count();
            let is_alone = number == 0 && value_list.0.get(index + 1).filter(is_sibling).is_none();
            let number = if is_alone { String::new() } else { format!("#{number}") };
            let name = name.unwrap_or("Value");
            Choice::new("Lines", format!("{name}{number} at line {} : {ty}", line(*span)))
        }
    };
    value_list.0.iter().enumerate().map(title).collect()
}
