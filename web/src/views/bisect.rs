//! The Bisect view: the verdict on each dump of a log, and the input that shows the guilty pass.

use ulpwise_core::api::bisect::{SIDES, Status, Step};
use yew::prelude::*;

use super::counterexample::{Side, counterexample};
use super::messages::{Messages, capitalized, prose};
use super::status::tone;
use super::{Dispatch, rest};
use crate::outcome::Outcome;

const MAX_STEPS: usize = 500;

pub fn bisect(outcome: &Outcome, messages: &Messages, dispatch: &Dispatch) -> Html {
    let Some(bisection) = outcome.bisection.as_deref() else {
        return html! {
            if outcome.has_no_subject() {
                <p>{ "Paste or drop the log that this writes, and the first pass that changes the answer is marked." }</p>
                <pre>{ "mlir-opt in.mlir PASSES --mlir-print-ir-before-all --mlir-print-ir-after-all 2> dump.txt" }</pre>
            }
        };
    };
    let row = |step: &Step| {
        let guilty = (step.status == Status::Differs).then_some("guilty");
        html! {
            <li class={classes!(step.conclusion().map_or("note", tone), guilty)}>
                <code>{ step.title() }</code>
                <span class="toned">{ prose(&capitalized(&step.sentence())) }</span>
                { messages.place(Some(step.span)) }
            </li>
        }
    };
    let found = bisection.culprit.as_ref().map(|culprit| {
        let sides = [0, 1].map(|side| Side {
            name: SIDES[side],
            messages,
            program: Some(culprit.programs[side].as_str().into()),
        });
        counterexample(&culprit.difference, &culprit.entry, &sides, dispatch)
    });
    // Of a long log, the end is shown, and only the dumps that changed something.
    let is_long = bisection.steps.len() > MAX_STEPS;
    let steps = bisection.steps.iter().filter(|step| !is_long || step.conclusion().is_some());
    let shown: Vec<_> = steps.rev().take(MAX_STEPS).collect();
    html! {
        <>
            { found }
            { rest(bisection.steps.len(), shown.len(), "row") }
            <ol class="rows" aria-label="Passes in the dump">{ for shown.into_iter().rev().map(row) }</ol>
            { messages.list(bisection.notes.iter()) }
        </>
    }
}
