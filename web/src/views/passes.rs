//! The Verify and Canonicalize views: the IR after the passes, and what they did to it.

use std::rc::Rc;

use ulpwise_core::api::compare::SIDES;
use ulpwise_core::api::{Fired, Input};
use yew::prelude::*;

use super::compare::functions;
use super::counterexample::Side;
use super::editor::Editor;
use super::fields::button;
use super::messages::{Messages, prose, sentence};
use super::{Dispatch, counted, rest};
use crate::app::Action;
use crate::outcome::Outcome;

const MAX_RULES: usize = 200;

pub fn passes(outcome: &Outcome, messages: &Messages, dispatch: &Dispatch) -> Html {
    // Of a file in many parts, only the dividers are left if every part failed.
    let ir = outcome.ir.as_deref().filter(|ir| ir.contains(char::is_alphanumeric));
    let title = match &outcome.before {
        _ if outcome.failed() => "The parts that passed",
        Some(_) if outcome.before == outcome.ir => "Nothing changed",
        Some(_) => "Changes",
        None => "Output",
    };
    html! {
        if let Some(ir) = ir {
            { held(outcome, messages, dispatch).unwrap_or_default() }
            { output(title, ir, outcome.before.as_deref(), (!outcome.failed()).then(|| outcome.document.inputs.clone()), dispatch) }
            { rules(&outcome.fired, messages) }
        }
    }
}

/// IR that a view has made. It is shown as a diff if there is a text `before` it, and
/// can take the program's place if there are `inputs` to go with it.
pub fn output(
    title: &str,
    ir: &str,
    before: Option<&str>,
    inputs: Option<Vec<Input>>,
    dispatch: &Dispatch,
) -> Html {
    let (whole, text) = (Rc::<str>::from(ir), Rc::<str>::from(ir.trim_end()));
    html! {
        <section>
            <div class="heading">
                <h2>{ title }</h2>
                if let Some(inputs) = inputs {
                    { button("Use as the program", "chip", dispatch, move || Action::Rewrite(whole.clone(), inputs.clone())) }
                }
            </div>
            <Editor label="Output IR" {text} before={before.map(|it| Rc::from(it.trim_end()))} />
        </section>
    }
}

/// Whether each function gives the same answer as before the passes.
fn held(outcome: &Outcome, messages: &Messages, dispatch: &Dispatch) -> Option<Html> {
    let comparison = outcome.comparison.as_deref()?;
    let sides = [
        Side { name: SIDES[0], messages, program: Some(outcome.before.clone()?) },
        Side { name: SIDES[1], messages, program: Some(outcome.ir.clone()?) },
    ];
    let error = comparison.messages.iter().flatten().find(|it| it.kind.is_error());
    Some(html! {
        <>
            { functions("Whether the answer held", comparison, &sides, dispatch) }
            { error.map(|it| html! { <p class="hint">{ prose(&sentence(&it.message)) }</p> }) }
        </>
    })
}

fn rules(fired: &[Fired], messages: &Messages) -> Html {
    let item = |Fired { rule, op, span }: &Fired| {
        html! { <li><span>{ rule }</span><code>{ op }</code>{ messages.place(Some(*span)) }</li> }
    };
    html! {
        if !fired.is_empty() {
            <section aria-label="Rules">
                <h2>{ counted(fired.len() as u64, "rule") }{ " fired" }</h2>
                <ul class="rows">{ for fired.iter().take(MAX_RULES).map(item) }</ul>
                { rest(fired.len(), MAX_RULES, "rule") }
            </section>
        }
    }
}
