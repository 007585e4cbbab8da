//! The Compare and Bisect views: an input on which two programs differ, and the pass to blame.

use ulpwise_core::api::bisect::{Status, Step};
use ulpwise_core::api::compare::{Difference, Mismatch};
use yew::prelude::*;

use super::fields::button;
use super::messages::{Messages, sentence};
use super::{Dispatch, counted, term};
use crate::app::Action;
use crate::outcome::{Outcome, SIDES};

pub fn compare(outcome: &Outcome, messages: &Messages, dispatch: &Dispatch) -> Option<Html> {
    let comparison = outcome.comparisons.first()?;
    let other = Messages::new(outcome.document.other.as_deref()?, 1, dispatch);
    let sides = [("A", messages), ("B", &other)].into_iter().zip(&comparison.messages);
    let lists = sides.filter(|(_, list)| !list.is_empty()).map(|((name, messages), list)| {
        html! { <section><h2>{ "Program " }{ name }</h2>{ messages.list(list.iter()) }</section> }
    });
    let sentences = comparison.tally.iter().flat_map(|tally| tally.sentences());
    Some(html! {
        <>
            if let Some(found) = &comparison.difference {
                { difference(found, [messages, &other], Some(dispatch)) }
            } else {
                { for sentences.map(|it| html! { <p>{ sentence(&it) }</p> }) }
                if outcome.document.other.as_ref() == Some(&outcome.document.text) {
                    <p class="hint">{ "B is a copy of A. Edit it, paste over it or drop a file on it, and the search for an input that tells them apart starts again." }</p>
                }
            }
            { for lists }
        </>
    })
}

/// With `dispatch`, it offers to run the program on the input.
pub fn difference(
    found: &Difference,
    messages: [&Messages; 2],
    dispatch: Option<&Dispatch>,
) -> Html {
    let (heading, values) = found.mismatch.describe(SIDES);
    let inputs = found.inputs.iter().enumerate();
    let values = SIDES.iter().zip(values.iter().flatten());
    let parting = found.parting.iter().flat_map(|parting| {
        (0..2).map(|side| {
            html! {
                <li>
                    <span><code>{ &parting.ops[side] }</code>{ " in " }{ SIDES[side] }</span>
                    <code>{ &parting.values[side] }</code>
                    { messages[side].place(Some(parting.spans[side])) }
                </li>
            }
        })
    });
    let given = found.inputs.clone();
    html! {
        <section class="card failed" aria-label="Counterexample">
            <p><strong>{ sentence(&heading) }</strong></p>
            <dl>
                { for inputs.map(|(index, input)| term(&format!("Argument {index}"), &input.spec)) }
                { for values.map(|(name, value)| term(&format!("{name} gives"), value)) }
            </dl>
            if let Mismatch::Undefined(error) = &found.mismatch {
                { messages[1].list(std::iter::once(error)) }
            }
            if found.parting.is_some() {
                <h2>{ "Where they part ways" }</h2>
                <ul class="rows">{ for parting }</ul>
            }
            { found.nearer.as_ref().map(|it| html! { <p class="hint">{ sentence(&it.sentence(SIDES)) }</p> }) }
            if let Some(dispatch) = dispatch.filter(|_| !given.is_empty()) {
                <p>{ button("Run on this input", "", dispatch, move || Action::RunOn(given.clone())) }</p>
            }
        </section>
    }
}

pub fn bisect(outcome: &Outcome, messages: &Messages) -> Html {
    let Some(bisection) = &outcome.bisection else {
        return html! {
            if outcome.has_no_subject() {
                <p>{ "Paste or drop the log that this writes, and the first pass that changes the answer is marked." }</p>
                <pre>{ "mlir-opt in.mlir PASSES --mlir-print-ir-before-all --mlir-print-ir-after-all 2> dump.txt" }</pre>
            }
        };
    };
    let step = |step: &Step| {
        let (class, verdict) = match &step.status {
            Status::First => ("note", "The starting point".into()),
            Status::Unchanged => ("note", "Unchanged".into()),
            Status::Same(tally) => {
                ("passed", format!("Same on {}", counted(tally.compared, "input")))
            }
            Status::Differs => ("failed guilty", "Changes the answer".into()),
            Status::Unchecked(reason) => ("halted", format!("Not checked: {}", reason.message)),
        };
        html! {
            <li {class}>
                <code>
                    { step.pass.as_deref().unwrap_or("(input)") }
                    { step.function.as_ref().map(|name| format!(" on @{name}")) }
                </code>
                <span class="toned">{ verdict }</span>
                { messages.place(Some(step.span)) }
            </li>
        }
    };
    html! {
        <>
            <ol class="rows" aria-label="Passes in the dump">{ for bisection.steps.iter().map(step) }</ol>
            if let Some(culprit) = &bisection.culprit {
                if !culprit.suspects.is_empty() {
                    <p>{ "The fault may also lie in a pass before it that could not be checked: " }{ culprit.suspects.join(", ") }</p>
                }
                { difference(&culprit.difference, [messages; 2], None) }
                <p class="hint">{ "A is the program before the pass, and B the one after." }</p>
            }
        </>
    }
}
