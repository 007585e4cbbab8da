//! The field for what the user's own compiler gave, under the explanation.

use yew::prelude::*;

use super::Dispatch;
use super::fields::{Choice, Select, button, value_field};
use super::messages::prose;
use crate::app::Action;
use crate::document::{Document, Edit, Slot};

#[derive(Properties, PartialEq)]
pub struct ObservedProps {
    /// The title of each output.
    pub outputs: Vec<String>,
    /// The position of the output that is being explained.
    pub explained: usize,
    pub verdict: String,
    pub document: Document,
    pub dispatch: Dispatch,
}

/// A field for what the user's own compiler gave, and a list that says for which output. At first
/// that is the output that is being explained.
#[component]
pub fn Observed(props: &ObservedProps) -> Html {
    let ObservedProps { outputs, document, dispatch, .. } = props;
    let chosen = use_state(|| None::<usize>);
    let slot = |output: usize| Slot::Observed(outputs.len() - 1 - output);
    let is_given =
        |&output: &usize| document.value(slot(output)).is_some_and(|it| !it.spec.is_empty());
    let mut shown: Vec<_> = (0..outputs.len()).filter(is_given).collect();
    if shown.is_empty() {
        shown.push(chosen.filter(|&output| output < outputs.len()).unwrap_or(props.explained));
    }
    let row = |output: usize| {
        let (chosen, dispatch_move, count) = (chosen.setter(), dispatch.clone(), outputs.len());
        let on_pick = move |to: usize| {
            chosen.set(Some(to));
            let (from, to) = (count - 1 - output, count - 1 - to);
            dispatch_move.emit(Action::Edit(Edit::MoveObserved { from, to }));
        };
        let choices: Vec<_> = outputs.iter().map(|title| Choice::new("", title)).collect();
        let placeholder = "Observed: paste what your compiler gave";
        html! {
            <div>
                if outputs.len() > 1 {
                    <Select label="Checked against" prompt="" {choices} selected={Some(output)} {on_pick} />
                }
                { value_field("Observed output", placeholder, slot(output), document, dispatch) }
            </div>
        }
    };
    html! {
        <div class="observed">
            <div>{ for shown.into_iter().map(row) }</div>
            if document.observed.len() > outputs.len() {
                { button("Clear the observed outputs", "", dispatch, || Action::Edit(Edit::ClearObserved)) }
            }
            <p aria-live="polite">{ prose(&props.verdict) }</p>
        </div>
    }
}
