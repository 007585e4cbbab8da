//! The Test view: each part of a self-checking file, as passed or failed.

use ulpwise_core::api::Verdict;
use yew::prelude::*;

use super::messages::Messages;
use crate::outcome::Outcome;

pub fn test(outcome: &Outcome, messages: &Messages) -> Html {
    let item = |verdict: &Verdict| {
        let class = if verdict.passed { "passed" } else { "failed" };
        html! {
            <li {class}>
                <p>
                    <strong>{ if verdict.passed { "Passed" } else { "Failed" } }</strong>
                    <code>{ &verdict.name }</code>
                    { messages.place(Some(verdict.span)) }
                </p>
                { messages.list(verdict.diagnostics.iter()) }
            </li>
        }
    };
    html! {
        <>
            if !outcome.verdicts.is_empty() {
                <ul class="verdicts" aria-label="Parts">{ for outcome.verdicts.iter().map(item) }</ul>
            }
            <p class="hint">
                { "A file checks itself by its RUN, CHECK and expected-error lines, or by check ops." }
            </p>
        </>
    }
}
