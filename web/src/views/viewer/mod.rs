//! The viewer of any result or intermediate. The engine keeps the tensor, and sends only the part
//! that is in sight.

mod bits;
mod grid;
mod heat_map;

use std::rc::Rc;

use ulpwise_core::api::inspect::Role;
use ulpwise_core::api::{Lines, Listed, Query, Reply, Span};
use yew::prelude::*;

use super::Dispatch;
use super::fields::{Choice, Select, button, number};
use crate::app::Action;
use crate::engine::Engine;
use crate::outcome::Shelf;
use crate::task;

/// One value that the engine holds.
#[derive(Clone, PartialEq)]
struct Source {
    engine: Engine,
    shelf: Shelf,
    value: usize,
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
    source: Source,
    plane: Plane,
    /// The chosen element, counted from the plane's start.
    cell: u64,
    on_pick: Callback<u64>,
    #[prop_or_default]
    of_errors: bool,
}

/// The latest reply, with the query that it answers. The old one stays until the new one is there.
#[hook]
fn use_reply(source: &Source, query: Query) -> Option<Rc<(Query, Reply)>> {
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

#[derive(Properties, PartialEq)]
pub struct Props {
    pub engine: Engine,
    /// It is never empty.
    pub shelf: Shelf,
    pub text: Rc<str>,
    pub viewed: Option<usize>,
    /// The value and the element that are shown until the user chooses others.
    pub suggested: (usize, u64),
    pub dispatch: Dispatch,
}

const MODES: [&str; 3] = ["Grid", "Heat map", "Error map"];

#[component]
pub fn Viewer(props: &Props) -> Html {
    let (mode, position) = (use_state(|| 0), use_state(|| None));
    let choices =
        use_memo((props.shelf.clone(), props.text.clone()), |(shelf, text)| titles(shelf, text));
    let chosen = props.viewed.filter(|&value| value < props.shelf.0.len());
    let value = chosen.unwrap_or(props.suggested.0);
    let listed = &props.shelf.0[value];
    let source = Source { engine: props.engine.clone(), shelf: props.shelf.clone(), value };

    let count = listed.shape.iter().fold(1, |all: u64, &size| all.saturating_mul(size));
    let mut places = position.iter().chain([&props.suggested]);
    let at = places.find(|&&(of, at)| of == value && at < count).map_or(0, |it| it.1);
    let go = position.setter();
    let go = Callback::from(move |at| go.set(Some((value, at))));
    let (leading, last) = listed.shape.split_at(listed.shape.len().saturating_sub(2));
    let size = last.iter().fold(1, |all: u64, &size| all.saturating_mul(size)).max(1);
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
    html! {
        <section id="viewer" class="card viewer" aria-label="Viewer" tabindex="-1">
            <div class="actions">
                <Select
                    label="Value"
                    prompt=""
                    choices={(*choices).clone()}
                    selected={Some(value)}
                    on_pick={props.dispatch.reform(Action::View)}
                />
                { for (0..modes).map(switch) }
                { button("Save .npy", "chip", &props.dispatch, move || Action::SaveValue(value)) }
            </div>
            if count == 0 {
                <p class="hint">{ "It has no elements." }</p>
            } else {
                { slices(leading, size, at, &go) }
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

/// A field for each axis before the last two.
fn slices(leading: &[u64], plane: u64, at: u64, go: &Callback<u64>) -> Html {
    let axis = |(axis, &size): (usize, &u64)| {
        let stride = leading[axis + 1..].iter().fold(plane, |all, &size| all.saturating_mul(size));
        let index = at / stride % size;
        let on_input = go
            .reform(move |to: u64| (at - index * stride).saturating_add(to.saturating_mul(stride)));
        html! { <>{ number(format!("Index on axis {axis}"), index, size - 1, on_input) }{ "," }</> }
    };
    html! {
        if !leading.is_empty() {
            <p class="actions slices hint">
                { "Slice [" }{ for leading.iter().enumerate().map(axis) }{ " :, : ]" }
            </p>
        }
    }
}

fn titles(shelf: &Shelf, text: &str) -> Vec<Choice> {
    let lines = Lines::new(text);
    let line = |span: Span| lines.line(span.start);
    let title = |(index, Listed { role, span, ty, .. }): (usize, &Listed)| match role {
        Role::Result => Choice::new("Results", format!("Result #{index} : {ty}")),
        Role::Printed => Choice::new("Printed", format!("Printed at line {} : {ty}", line(*span))),
        Role::Argument | Role::Intermediate => {
            let name = crate::marks::name(text, *span);
            // The results of `%r:2` share their name.
            let is_sibling = |other: &&Listed| other.span == *span && other.role == *role;
            let number = shelf.0[..index].iter().rev().take_while(is_sibling).count();
            let is_alone = number == 0 && shelf.0.get(index + 1).filter(is_sibling).is_none();
            let number = if is_alone { String::new() } else { format!("#{number}") };
            let name = name.unwrap_or("Value");
            Choice::new("Lines", format!("{name}{number} at line {} : {ty}", line(*span)))
        }
    };
    shelf.0.iter().enumerate().map(title).collect()
}
