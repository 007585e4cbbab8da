//! The Triage view: the verdict on a whole bug report, a reply to post, and the evidence.

use ulpwise_core::api::triage::{Evidence, Triaged};
use yew::prelude::*;

use super::fields::{Copy, button};
use super::messages::{Messages, prose, sentence};
use super::status::tone;
use super::understood::Understanding;
use super::{Dispatch, controls, rest};
use crate::app::{Action, App};
use crate::outcome::Outcome;

const MAX_ANSWERS: usize = 16;

pub fn triage(app: &App, outcome: &Outcome, messages: &Messages, dispatch: &Dispatch) -> Html {
    let triaged = outcome.triaged.as_deref();
    let edit = dispatch.reform(Action::Edit);
    html! {
        <>
            { triaged.map(|it| verdict(it, messages, dispatch)).unwrap_or_default() }
            <Understanding
                triaged={outcome.last_triaged.clone().unwrap_or_default()}
                text={outcome.document.text.clone()}
                document={app.document.clone()}
                dispatch={dispatch.clone()}
            >
                { controls::profile(&app.document, &edit, controls::seed(app, &edit)) }
            </Understanding>
            { messages.list(triaged.iter().flat_map(|it| &it.notes)) }
        </>
    }
}

fn verdict(triaged: &Triaged, messages: &Messages, dispatch: &Dispatch) -> Html {
    let fact = |Evidence { message, span }: &Evidence| {
        html! { <li>{ prose(&sentence(message)) }{ " " }{ messages.place(*span) }</li> }
    };
    let answers = triaged.answer.iter().take(MAX_ANSWERS);
    html! {
        <>
            <section class={classes!("card", tone(triaged.summary().conclusion))} aria-label="Reply">
                <p class="verdict reply">{ prose(&triaged.reply) }</p>
                <p class="actions">
                    <Copy title="Copy the reply" class="primary" text={triaged.reply.clone()} />
                </p>
            </section>
            if !triaged.answer.is_empty() {
                <section aria-label="The right answer">
                    <h2>{ "The right answer" }</h2>
                    { for answers.map(|it| html! { <pre class="result" tabindex="0">{ it }</pre> }) }
                    { rest(triaged.answer.len(), MAX_ANSWERS, "value") }
                </section>
            }
            if !triaged.evidence.is_empty() || triaged.pass.is_some() {
                <section aria-label="Evidence">
                    <h2>{ "Evidence" }</h2>
                    <ul class="evidence">
                        if let Some(pass) = &triaged.pass {
                            <li>{ "The pass at fault: " }<code>{ pass }</code></li>
                        }
                        { for triaged.evidence.iter().map(fact) }
                    </ul>
                </section>
            }
            if let Some(reproducer) = &triaged.reproducer {
                <section aria-label="Reproducer">
                    <h2>{ "A smaller program with the same fault" }</h2>
                    <pre tabindex="0">{ reproducer }</pre>
                    <p class="actions"><Copy title="Copy the program" class="" text={reproducer.clone()} /></p>
                </section>
            }
            { next_step(triaged) }
            if triaged.understood.program.is_some() {
                <p class="actions">
                    { button("Explore the run", "", dispatch, || Action::Show(crate::view::View::Run)) }
                    { button("Keep only the IR", "", dispatch, || Action::KeepIr) }
                </p>
            }
        </>
    }
}

/// The page cannot run the user's compiler, so it gives the command that does.
fn next_step(triaged: &Triaged) -> Option<Html> {
    let (command, ir) = (triaged.command.clone()?, triaged.understood.ir.clone());
    let save = move |_| crate::bridge::download("program.mlir", ir.as_bytes());
    Some(html! {
        <section aria-label="To find the pass">
            <h2>{ "To find the pass" }</h2>
            <p>{ "Save the program, run this command beside it, and paste all that it prints at the end of the report." }</p>
            <pre tabindex="0">{ &command }</pre>
            <p class="actions">
                <button onclick={save}>{ "Save program.mlir" }</button>
                <Copy title="Copy the command" class="" text={command.clone()} />
            </p>
        </section>
    })
}
