//! The Reduce view: the smallest program found so far that still has the fault.

use yew::prelude::*;

use super::Dispatch;
use super::counterexample::arguments;
use super::messages::{prose, sentence};
use super::passes::output;
use crate::outcome::Outcome;

pub fn reduce(outcome: &Outcome, dispatch: &Dispatch) -> Html {
    let Some(reduction) = &outcome.reduction else {
        // The notes tell of the runner's flags, and this view has fields in their place.
        let errors = outcome.diagnostics.iter().filter(|it| it.kind.is_error());
        return html! {
            if outcome.has_no_subject() {
                { for errors.map(|error| html! { <p>{ prose(&sentence(&error.message)) }</p> }) }
                <p class="hint">{ "This view shrinks a program for as long as it keeps a fault. Choose the fault under Keep, and give the arguments that show it." }</p>
            }
        };
    };
    html! {
        <>
            if !reduction.inputs.is_empty() {
                <dl>{ arguments(&reduction.inputs) }</dl>
            }
            { output("The smallest found", &reduction.text, None, Some(reduction.inputs.clone()), dispatch) }
        </>
    }
}
