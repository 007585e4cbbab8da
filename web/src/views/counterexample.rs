//! An input on which two programs differ, with buttons that save it and run either program on it.

use std::rc::Rc;

use ulpwise_core::api::compare::{Difference, Mismatch};
use ulpwise_core::api::{Input, file_name};
use yew::prelude::*;

use super::fields::button;
use super::messages::{Messages, capitalized, prose, sentence};
use super::status::tone;
use super::{Dispatch, term};
use crate::app::Action;
use crate::side_jobs;

/// One of the two programs.
pub struct Side<'a> {
    pub name: &'static str,
    /// Renders locations in the text that this side's spans point into.
    pub messages: &'a Messages<'a>,
    /// `None` if it is the document's own program.
    pub program: Option<Rc<str>>,
}

pub fn counterexample(
    found: &Difference,
    entry: &str,
    sides: &[Side; 2],
    dispatch: &Dispatch,
) -> Html {
    let names = sides.each_ref().map(|side| side.name);
    let (heading, values) = found.mismatch.describe(names);
    let values = names.iter().zip(values.iter().flatten());
    let parting = found.parting.iter().flat_map(|parting| {
        (0..2).map(|side| {
            html! {
                <li>
                    <span>{ capitalized(names[side]) }{ ": " }<code>{ &parting.ops[side] }</code></span>
                    <code>{ &parting.values[side] }</code>
                    { sides[side].messages.place(Some(parting.spans[side])) }
                </li>
            }
        })
    });
    let run = |side: &Side| {
        let (program, entry, inputs) =
            (side.program.clone(), entry.to_owned(), found.inputs.clone());
        let which =
            if side.name.len() == 1 { side.name.into() } else { format!("the IR {}", side.name) };
        let title = format!("Run {which}{}", if inputs.is_empty() { "" } else { " on this input" });
        button(&title, "", dispatch, move || Action::RunOn {
            program: program.clone(),
            entry: entry.clone(),
            inputs: inputs.clone(),
        })
    };
    html! {
        <section class={classes!("card", tone(found.conclusion()))} aria-label="Counterexample">
            <p>
                <strong class="kind">{ format!("{:?}", found.class) }</strong>
                { " " }<strong>{ prose(&sentence(&heading)) }</strong>
            </p>
            <p>{ prose(&sentence(&found.ruling())) }</p>
            <dl>
                { term("Function", &format!("@{entry}")) }
                { arguments(&found.inputs) }
                { for values.map(|(name, value)| term(&capitalized(&format!("{name} gives")), value)) }
            </dl>
            if let Mismatch::Undefined(error) = &found.mismatch {
                { sides[1].messages.list(std::iter::once(error)) }
            }
            if found.parting.is_some() {
                <h2>{ "Where they part ways" }</h2>
                <ul class="rows">{ for parting }</ul>
            }
            { found.nearer.as_ref().map(|it| html! { <p class="hint">{ sentence(&it.sentence(names)) }</p> }) }
            <p class="actions">{ for sides.iter().map(run) }</p>
        </section>
    }
}

/// The rows of a description list. An input that is too long to show is a file, which can be saved.
pub fn arguments(inputs: &[Input]) -> Html {
    let row = |(index, input): (usize, &Input)| {
        let label = format!("Argument {index}");
        let Some((name, data)) = file_name(&input.spec).zip(input.file.clone()) else {
            return term(&label, &input.spec);
        };
        let (title, name) = (format!("Save {name}"), name.to_owned());
        let onclick = move |_| side_jobs::download_data(&name, &data);
        html! {
            <>
                <dt>{ label }</dt>
                <dd class="actions"><code>{ &input.spec }</code><button class="chip" {onclick}>{ title }</button></dd>
            </>
        }
    };
    inputs.iter().enumerate().map(row).collect()
}
