//! The message above the editor: what a paste needed, or what went wrong.

use yew::prelude::*;

use super::fields::button;
use super::messages::prose;
use super::{Dispatch, explain};
use crate::app::{Action, Notice};

pub fn notice(notice: &Notice, dispatch: &Dispatch) -> Html {
    let (class, role, body) = match notice {
        Notice::Changed { repairs, .. } if repairs.is_empty() => {
            ("notice", "status", html! { <p><strong>{ "Changed the program." }</strong></p> })
        }
        Notice::Changed { repairs, .. } => (
            "notice",
            "status",
            html! {
                <>
                    <p><strong>{ "Found the IR in your text." }</strong></p>
                    <ul>{ for repairs.chunks(1).map(|it| html! { <li>{ prose(&explain(it)) }</li> }) }</ul>
                </>
            },
        ),
        Notice::Done(message) => ("notice", "status", html! { <p>{ message }</p> }),
        Notice::Problem { title, detail } => (
            "notice problem",
            "alert",
            html! { <p><strong>{ *title }</strong>{ " " }{ prose(detail) }</p> },
        ),
    };
    html! {
        <div {class} {role}>
            <div>{ body }</div>
            if let Notice::Changed { original: Some(_), .. } = notice {
                { button("Undo", "quiet", dispatch, || Action::RestoreOriginal) }
            }
            <button class="quiet" aria-label="Dismiss" onclick={dispatch.reform(|_| Action::Notify(None))}>
                { "×" }
            </button>
        </div>
    }
}
