//! The Test view: each part of a self-checking file, as passed or failed.

use ulpwise_core::api::Verdict;
use yew::prelude::*;

use super::messages::Messages;
use super::rest;
use crate::outcome::Outcome;

const MAX_LISTED: usize = 500;

pub fn test(outcome: &Outcome, messages: &Messages) -> Html {
    let item = |verdict: &Verdict| {
        let class = if verdict.passed { "passed" } else { "failed" };
        let (name, passes) = verdict.name.split_once(" with -").unwrap_or((&verdict.name, ""));
        html! {
            <li {class}>
                <p>
                    <strong>{ if verdict.passed { "Passed" } else { "Failed" } }</strong>
                    <code>{ name }</code>
                    { messages.place(Some(verdict.span)) }
                </p>
                if !passes.is_empty() {
                    <details class="passes"><summary>{ "With passes" }</summary><code>{ "-" }{ passes }</code></details>
                }
                { messages.list(verdict.diagnostics.iter()) }
            </li>
        }
    };
    let having = |passed| outcome.verdicts.iter().filter(move |it| it.passed == passed);
    let failures_first = having(false).chain(having(true)).take(MAX_LISTED);
    html! {
        <>
            if !outcome.verdicts.is_empty() {
                <ul class="verdicts" aria-label="Parts">{ for failures_first.map(item) }</ul>
            }
            { rest(outcome.verdicts.len(), MAX_LISTED, "part") }
            <p class="hint">
                { "A file checks itself by its RUN, CHECK and expected-error lines, or by check ops." }
            </p>
        </>
    }
}
