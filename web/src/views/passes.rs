//! The Verify and Canonicalize views: the IR after the passes, and what they did to it.

use std::rc::Rc;

use ulpwise_core::api::compare::Comparison;
use ulpwise_core::api::{Fired, Input};
use yew::prelude::*;

use super::compare::difference;
use super::editor::Editor;
use super::fields::button;
use super::messages::{Messages, sentence};
use super::{Dispatch, counted, explain, rest};
use crate::app::Action;
use crate::outcome::Outcome;

const MOST_RULES: usize = 200;

pub fn passes(outcome: &Outcome, messages: &Messages, dispatch: &Dispatch) -> Html {
    // Of a file in many parts, only the dividers are left if every part failed.
    let ir = outcome.ir.as_deref().filter(|ir| ir.contains(char::is_alphanumeric));
    let title = match &outcome.before {
        _ if outcome.failed() => "The parts that passed",
        Some(_) if outcome.before == outcome.ir => "Nothing changed",
        Some(_) => "Changes",
        None => "Output",
    };
    let held = outcome.functions.iter().zip(&outcome.comparisons);
    html! {
        if let Some(ir) = ir {
            if !outcome.comparisons.is_empty() {
                <ul class="verdicts" aria-label="Whether the answer held">
                    { for held.map(|(name, comparison)| verdict(name, comparison, messages, dispatch)) }
                </ul>
            }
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

fn verdict(name: &str, comparison: &Comparison, messages: &Messages, dispatch: &Dispatch) -> Html {
    let (class, title, detail) = match (&comparison.difference, &comparison.tally) {
        (Some(found), _) => ("failed", "Changed", difference(found, [messages; 2], Some(dispatch))),
        (None, Some(tally)) => {
            let sentences: Vec<_> = tally.sentences().iter().map(|it| sentence(it)).collect();
            ("passed", "Held", html! { <span class="hint">{ sentences.join(" ") }</span> })
        }
        (None, None) => {
            let errors = comparison.messages.iter().flatten().filter(|it| it.kind.is_error());
            let first = Vec::from_iter(errors.take(1).cloned());
            ("halted", "Not run", html! { <span class="hint">{ explain(&first) }</span> })
        }
    };
    html! { <li {class}><div><strong>{ title }</strong>{ " " }<code>{ "@" }{ name }</code>{ " " }{ detail }</div></li> }
}

fn rules(fired: &[Fired], messages: &Messages) -> Html {
    let item = |Fired { rule, op, span }: &Fired| {
        html! { <li><span>{ rule }</span><code>{ op }</code>{ messages.place(Some(*span)) }</li> }
    };
    html! {
        if !fired.is_empty() {
            <section aria-label="Rules">
                <h2>{ counted(fired.len() as u64, "rule") }{ " fired" }</h2>
                <ul class="rows">{ for fired.iter().take(MOST_RULES).map(item) }</ul>
                { rest(fired.len(), MOST_RULES, "rule") }
            </section>
        }
    }
}
