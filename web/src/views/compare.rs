//! The Compare view, and the list of compared functions that Canonicalize shows too.

use ulpwise_core::api::Conclusion;
use ulpwise_core::api::compare::{Compared, Comparison, Likeness, SIDES};
use yew::prelude::*;

use super::counterexample::{Side, counterexample};
use super::messages::{Messages, prose, sentence};
use super::status::tone;
use super::{Dispatch, rest};
use crate::outcome::Outcome;

const MAX_FUNCTIONS: usize = 200;

pub fn compare(outcome: &Outcome, messages: &Messages, dispatch: &Dispatch) -> Option<Html> {
    let comparison = outcome.comparison.as_deref()?;
    let (text, other) = (&outcome.document.text, outcome.document.other.as_ref()?);
    let other_messages = Messages::new(other, 1, dispatch);
    let sides = [
        Side { name: SIDES[0], messages, program: None },
        Side { name: SIDES[1], messages: &other_messages, program: Some(other.clone()) },
    ];
    let lists = sides.iter().zip(&comparison.messages).filter(|(_, list)| !list.is_empty());
    let lists = lists.map(|(side, list)| {
        html! { <section><h2>{ "Program " }{ side.name }</h2>{ side.messages.list(list.iter()) }</section> }
    });
    let found = match &comparison.functions[..] {
        // The status line has said all that there is to say of one function.
        [only] => details(only, &sides, dispatch).unwrap_or_default(),
        _ => functions("Functions", comparison, &sides, dispatch),
    };
    Some(html! {
        <>
            { found }
            if text == other {
                <p class="hint">{ "B is a copy of A. Edit it, paste over it or drop a file on it, and the search for an input that tells them apart starts again." }</p>
            }
            { for lists }
        </>
    })
}

/// Each function with its verdict, those that need a look first.
pub fn functions(
    label: &'static str,
    comparison: &Comparison,
    sides: &[Side; 2],
    dispatch: &Dispatch,
) -> Html {
    let item = |compared: &Compared| {
        html! {
            <li class={tone(compared.conclusion())}>
                <div>
                    <strong><code>{ "@" }{ &compared.function }</code></strong>
                    { " " }{ prose(&sentence(&compared.sentence())) }
                    if let Likeness::Unchecked { side, error } = &compared.likeness {
                        { " " }{ sides[*side].messages.place(error.span) }
                    }
                </div>
                { details(compared, sides, dispatch) }
            </li>
        }
    };
    let having =
        |conclusion| comparison.functions.iter().filter(move |it| it.conclusion() == conclusion);
    let order = [Conclusion::Failed, Conclusion::Incomplete, Conclusion::Passed];
    let items = order.into_iter().flat_map(having).take(MAX_FUNCTIONS).map(item);
    html! {
        if !comparison.functions.is_empty() {
            <ul class="verdicts" aria-label={label}>{ for items }</ul>
            { rest(comparison.functions.len(), MAX_FUNCTIONS, "function") }
        }
    }
}

fn details(compared: &Compared, sides: &[Side; 2], dispatch: &Dispatch) -> Option<Html> {
    Some(counterexample(compared.likeness.difference()?, &compared.function, sides, dispatch))
}
