//! The field for an error budget, and the precision plan that meets it.

use ulpwise_core::api::explain::Plan;
use yew::prelude::*;

use super::Dispatch;
use super::fields::{Copy, field};
use super::messages::{prose, sentence};
use crate::app::Action;
use crate::document::{Document, Edit};
use crate::outcome::{Extras, Outcome, Status};

/// `None` if there is no error to budget, and no budget was given.
pub fn plan(outcome: &Outcome, document: &Document, dispatch: &Dispatch) -> Option<Html> {
    let explanation = outcome.explanation.as_deref().filter(|it| !it.outputs.is_empty())?;
    let has_error = explanation.outputs.iter().any(|output| output.relative_error > 0.0);
    if !has_error && document.budget.is_empty() {
        return None;
    }
    let is_current = outcome.asked.budget == document.budget;
    let is_busy = outcome.status == Status::Working || outcome.extras == Extras::Coming;
    let said = match (document.error_budget(), &explanation.plan) {
        (Ok(None), _) => Html::default(),
        (Err(reason), _) => html! { <p class="verdict failed">{ reason }</p> },
        (_, Some(plan)) if is_current => {
            [plan].into_iter().chain(&explanation.line_plan).map(statement).collect()
        }
        _ if is_busy || !is_current => html! { <p class="hint">{ "Looking for a plan…" }</p> },
        _ => {
            html! { <p class="hint">{ "There is no plan, as the explanation did not finish." }</p> }
        }
    };
    let on_input = dispatch.reform(|typed| Action::Edit(Edit::Budget(typed)));
    let placeholder = "such as 1e-3, to find what to keep wide";
    Some(html! {
        <section class="plan" aria-label="Precision plan">
            <label class="hint">
                { "Error budget" }{ field("Error budget", &document.budget, placeholder, on_input) }
            </label>
            <div aria-live="polite">{ said }</div>
        </section>
    })
}

fn statement(plan: &Plan) -> Html {
    html! {
        <div class={classes!("verdict", if plan.is_met { "passed" } else { "failed" })}>
            <p>{ prose(&sentence(&plan.message)) }</p>
            if !plan.widen.is_empty() {
                <p class="actions"><Copy title="Copy the names" class="chip" text={plan.widen.join("\n")} /></p>
            }
        </div>
    }
}
