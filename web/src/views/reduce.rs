//! The Reduce view: the smallest program found so far that still has the error or the NaN.

use yew::prelude::*;

use super::passes::output;
use super::{Dispatch, term};
use crate::outcome::Outcome;

pub fn reduce(outcome: &Outcome, dispatch: &Dispatch) -> Html {
    let Some(reduction) = &outcome.reduction else {
        return html! {
            <p class="hint">{ "This view shrinks a program for as long as it keeps its error, or else its NaN." }</p>
        };
    };
    let inputs = reduction.inputs.iter().enumerate();
    html! {
        <>
            <p>{ format!("It still {}.", reduction.kept) }</p>
            if !reduction.inputs.is_empty() {
                <dl>{ for inputs.map(|(index, input)| term(&format!("Argument {index}"), &input.spec)) }</dl>
            }
            { output("The smallest found", &reduction.text, None, Some(reduction.inputs.clone()), dispatch) }
        </>
    }
}
