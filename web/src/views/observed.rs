//! The fields for what the user's own compiler gave, under the explanation.
//!
//! [`Document::observed`] is aligned with the last float outputs, and counts the integer outputs too
//! only if it is longer than the list of floats. For the results `(f32, i32)`, `["1.5"]` is for the
//! `f32`, and `["", "7"]` is for the `i32`.

use ulpwise_core::api::explain::Agreement;
use ulpwise_core::api::{Explanation, Input};
use yew::prelude::*;

use super::Dispatch;
use super::fields::{Choice, Select, button, value_field};
use super::messages::{capitalized, prose};
use crate::app::Action;
use crate::document::{Document, Edit, Slot};

/// An output that a value can be given for.
#[derive(Clone, PartialEq)]
pub struct Output {
    title: String,
    /// Its position in [`Explanation::outputs`], or `None` if it holds integers.
    float: Option<usize>,
}

/// All outputs in order, given the titles of those that hold floats.
pub fn outputs(explanation: &Explanation, titles: &[String]) -> Vec<Output> {
    let float = |(at, title): (usize, &String)| Output { title: title.clone(), float: Some(at) };
    let mut outputs: Vec<_> = titles.iter().enumerate().map(float).collect();
    for integer in &explanation.integer_outputs {
        let output = Output { title: capitalized(&integer.label), float: None };
        outputs.insert(integer.position.min(outputs.len()), output);
    }
    outputs
}

/// The slot of each output in a list of `length` observed values. Integers may have none.
fn slots(outputs: &[Output], length: usize) -> Vec<Option<Slot>> {
    let floats = outputs.iter().filter(|output| output.float.is_some()).count();
    let slot = |(at, output): (usize, &Output)| match length > floats {
        true => Some(Slot::Observed { from_end: outputs.len() - 1 - at, length: outputs.len() }),
        false => Some(Slot::Observed { from_end: floats - output.float? - 1, length: 0 }),
    };
    outputs.iter().enumerate().map(slot).collect()
}

#[derive(Properties, PartialEq)]
pub struct ObservedProps {
    /// It is empty while the outputs of the program in the editor are not known yet.
    pub outputs: Vec<Output>,
    /// The position in [`Explanation::outputs`] of the output that is being explained.
    pub explained: Option<usize>,
    pub verdict: String,
    pub agreement: Option<Agreement>,
    pub document: Document,
    pub dispatch: Dispatch,
}

/// A field for each observed output, with a list that says which output it is for. At first there
/// is one, for the output that is being explained.
#[component]
pub fn Observed(props: &ObservedProps) -> Html {
    let ObservedProps { outputs, document, dispatch, .. } = props;
    // The outputs that the user asked to have a field for. They keep it while it is blank.
    let asked = use_state(Vec::<Output>::new);
    let value = |slot: &Option<Slot>| document.value((*slot)?).cloned();
    let values: Vec<Input> = (slots(outputs, document.observed.len()).iter())
        .map(|slot| value(slot).unwrap_or_default())
        .collect();
    let has_field = |&at: &usize| !values[at].spec.is_empty() || asked.contains(&outputs[at]);
    let mut shown: Vec<_> = (0..outputs.len()).filter(has_field).collect();
    if shown.is_empty() && !outputs.is_empty() {
        shown.push(outputs.iter().position(|it| it.float == props.explained).unwrap_or(0));
    }

    // Gives fields to the outputs `wanted`, and with `moved` takes a value from one to another.
    let rearrange = {
        let (outputs, asked, dispatch) = (outputs.clone(), asked.setter(), dispatch.clone());
        Callback::from(move |(wanted, moved): (Vec<usize>, Option<(usize, usize)>)| {
            let mut values = values.clone();
            if let Some((from, to)) = moved {
                values.swap(from, to);
            }
            asked.set(wanted.iter().map(|&at| outputs[at].clone()).collect());
            dispatch.emit(Action::Edit(Edit::Observed(values)));
        })
    };
    let has_integers = shown.iter().any(|&at| outputs[at].float.is_none());
    let slots = slots(outputs, if has_integers { usize::MAX } else { document.observed.len() });
    let list = |at: usize| {
        let shown = shown.clone();
        let on_pick = rearrange.reform(move |to: usize| {
            let swapped = |&it: &usize| if it == at && !shown.contains(&to) { to } else { it };
            (shown.iter().map(swapped).collect(), Some((at, to)))
        });
        let choices: Vec<_> = outputs.iter().map(|it| Choice::new("", &it.title)).collect();
        html! { <Select label="Checked against" prompt="" {choices} selected={Some(at)} {on_pick} /> }
    };
    let row = |at: Option<usize>, slot: Slot| {
        let placeholder = "Observed: paste what your compiler gave";
        html! {
            <div>
                <div>{ for at.filter(|_| outputs.len() > 1).map(list) }</div>
                { value_field("Observed output", placeholder, slot, document, dispatch) }
            </div>
        }
    };
    let rows: Vec<_> = match outputs.is_empty() {
        true => unplaced_slots(document).into_iter().map(|slot| row(None, slot)).collect(),
        false => shown.iter().filter_map(|&at| Some(row(Some(at), slots[at]?))).collect(),
    };
    let is_filled = |&at: &usize| value(&slots[at]).is_some_and(|it| !it.spec.is_empty());
    let next = (0..outputs.len()).find(|at| !shown.contains(at));
    let add = next.filter(|_| shown.iter().all(is_filled)).map(|next| {
        let wanted = [&shown[..], &[next]].concat();
        let onclick = rearrange.reform(move |_| (wanted.clone(), None));
        html! { <button class="chip" {onclick}>{ "Give another output" }</button> }
    });
    let tone = props.agreement.map(|agreement| match agreement {
        Agreement::Unexplained => "failed",
        Agreement::Unknown => "halted",
        _ => "passed",
    });
    html! {
        <div class="observed">
            <div>{ for rows }</div>
            <p class={classes!("verdict", tone)} aria-live="polite">{ prose(&props.verdict) }</p>
            <p class="actions">
                { add }
                if !outputs.is_empty() && document.observed.len() > outputs.len() {
                    { button("Clear the observed outputs", "chip", dispatch, || Action::Edit(Edit::Observed(Vec::new()))) }
                }
            </p>
        </div>
    }
}

/// The fields of a program whose outputs are not known yet: one for each value that was given, or
/// else one for the last output, which every program has.
fn unplaced_slots(document: &Document) -> Vec<Slot> {
    let given = document.observed.iter().rev().enumerate().filter(|(_, it)| !it.spec.is_empty());
    let mut places: Vec<_> = given.map(|(from_end, _)| from_end).rev().collect();
    if places.is_empty() {
        places.push(0);
    }
    places.into_iter().map(|from_end| Slot::Observed { from_end, length: 0 }).collect()
}
