//! One line that says how the job stands, with the button that stops or continues it.

use ulpwise_core::api::Kind;
use yew::prelude::*;

use super::{Dispatch, counted};
use crate::app::Action;
use crate::document::View;
use crate::engine::Crash;
use crate::job::{Outcome, Status};

type Button = (&'static str, fn() -> Action);

pub fn status(outcome: &Outcome, dispatch: &Dispatch) -> Html {
    let steps = counted(outcome.steps, "step");
    let after = if outcome.steps > 0 { format!(" after {steps}") } else { String::new() };
    let again: Button = ("Run again", || Action::Run);
    let ((class, text), button): (_, Option<Button>) = match &outcome.status {
        Status::Working => {
            let text =
                if outcome.steps > 0 { format!("Running: {steps}") } else { "Working".into() };
            (("working", text), Some(("Stop", || Action::Stop)))
        }
        Status::Paused => (
            ("halted", format!("Paused{after}. The program may never end.")),
            Some(("Continue", || Action::Continue)),
        ),
        Status::Stopped => (("halted", format!("Stopped{after}")), Some(again)),
        Status::Crashed(Crash(reason)) => {
            (("failed", format!("The engine failed and will be restarted: {reason}")), Some(again))
        }
        Status::Done => (verdict(outcome, &steps), None),
    };
    let button = button.map(|(title, action)| {
        html! { <button onclick={dispatch.reform(move |_| action())}>{ title }</button> }
    });
    // A screen reader waits for the end, and does not read out every count of steps.
    let busy = (outcome.status == Status::Working).to_string();
    html! {
        <div class={classes!("status", class)}>
            <p role="status" aria-busy={busy}>{ text }</p>
            { button }
        </div>
    }
}

fn verdict(outcome: &Outcome, steps: &str) -> (&'static str, String) {
    let is_fault = |kind| matches!(kind, Kind::Invalid | Kind::Usage);
    let faults = outcome.diagnostics.iter().filter(|it| is_fault(it.kind)).count();
    let failed = outcome.verdicts.iter().filter(|verdict| !verdict.passed).count();
    let passed = outcome.verdicts.len() - failed;
    match outcome.document.view {
        _ if faults > 0 => ("failed", counted(faults as u64, "error")),
        _ if outcome.failed() => ("halted", "No answer".into()),
        View::Run => ("passed", format!("Finished in {steps}")),
        View::Verify => ("passed", "Valid".into()),
        View::Canonicalize => ("passed", "Canonicalized".into()),
        View::Test => {
            let class = if failed == 0 { "passed" } else { "failed" };
            (class, format!("{passed} passed, {failed} failed"))
        }
    }
}
