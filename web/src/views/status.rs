//! One line that says how the job stands, with the button that stops or continues it. A tool's
//! verdict is worded by the core, and its caveats follow the line.

use ulpwise_core::api::{Conclusion, Kind};
use yew::prelude::*;

use super::messages::{capitalized, prose, sentence};
use super::{Dispatch, counted};
use crate::app::Action;
use crate::engine::Crash;
use crate::outcome::{Extras, Outcome, Status};
use crate::view::View;

type Button = (&'static str, fn() -> Action);

/// The class that gives a verdict its colour.
pub fn tone(conclusion: Conclusion) -> &'static str {
    match conclusion {
        Conclusion::Passed => "passed",
        Conclusion::Failed => "failed",
        Conclusion::Incomplete => "halted",
    }
}

pub fn status(outcome: &Outcome, dispatch: &Dispatch) -> Html {
    let steps = counted(outcome.steps, "step");
    let after = if outcome.steps > 0 { format!(" after {steps}") } else { String::new() };
    let stop: Button = ("Stop", || Action::Stop);
    let again: Button = ("Run again", || Action::Run);
    let ((class, text), button): (_, Option<Button>) = match &outcome.status {
        Status::Working => {
            let text = match &outcome.reduction {
                Some(best) => format!("Reducing: {} left", counted(best.sizes[1], &best.unit)),
                None if outcome.steps > 0 => format!("Running: {steps}"),
                None => "Working".into(),
            };
            (("working", text), Some(stop))
        }
        Status::Paused => (
            ("halted", format!("Paused{after}. The program may never end.")),
            Some(("Continue", || Action::Continue)),
        ),
        Status::Stopped => (("halted", format!("Stopped{after}")), Some(again)),
        Status::Crashed(Crash(reason)) => {
            (("failed", format!("The engine failed and will be restarted: {reason}")), Some(again))
        }
        Status::Done => {
            let (class, verdict) = verdict(outcome, &steps);
            let (doing, again) = match outcome.document.view {
                View::Run if outcome.is_explained => ("Listing the values", "List the values"),
                View::Run => ("Explaining", "Explain"),
                _ => ("Checking the answer", "Check the answer"),
            };
            match outcome.extras {
                Extras::Complete => ((class, verdict), None),
                Extras::Coming => {
                    let progress = match outcome.extra_steps {
                        0 => "…".into(),
                        steps => format!(": {}", counted(steps, "step")),
                    };
                    (("working", format!("{verdict}. {doing}{progress}")), Some(stop))
                }
                Extras::GivenUp => ((class, verdict), Some((again, || Action::Continue))),
            }
        }
    };
    let button = button.map(|(title, action)| {
        html! { <button onclick={dispatch.reform(move |_| action())}>{ title }</button> }
    });
    // A screen reader waits for the end, and does not read out every count of steps.
    let busy = (class == "working").to_string();
    let summary = outcome.summary().filter(|_| outcome.status == Status::Done);
    let caveats = summary.map(|it| it.caveats).unwrap_or_default();
    html! {
        <>
            <div class={classes!("status", class)}>
                <p role="status" aria-busy={busy}>{ prose(&text) }</p>
                { button }
            </div>
            if !caveats.is_empty() {
                <ul class="caveats" aria-label="Caveats">
                    { for caveats.iter().map(|it| html! { <li>{ prose(&sentence(it)) }</li> }) }
                </ul>
            }
        </>
    }
}

fn verdict(outcome: &Outcome, steps: &str) -> (&'static str, String) {
    let compared = outcome.comparison.iter().filter(|_| outcome.document.view == View::Compare);
    let all =
        outcome.diagnostics.iter().chain(compared.flat_map(|it| it.messages.iter().flatten()));
    let faults = all.filter(|it| matches!(it.kind, Kind::Invalid | Kind::Usage)).count();
    let is_at_limit = outcome.diagnostics.iter().any(|it| it.kind == Kind::Limit);
    match (outcome.document.view, outcome.summary()) {
        (View::Bisect, _) if outcome.has_no_subject() => {
            ("note", "No IR dumps in this text".into())
        }
        _ if outcome.has_no_subject() => ("note", "Nothing to reduce".into()),
        _ if faults > 0 => ("failed", counted(faults as u64, "error")),
        _ if is_at_limit => ("halted", "Past a limit".into()),
        _ if outcome.failed() => ("halted", "Not supported".into()),
        (_, Some(summary)) => (tone(summary.conclusion), capitalized(&summary.headline)),
        (View::Run, None) => ("passed", format!("Finished in {steps}")),
        (View::Verify, None) => ("passed", "Valid".into()),
        // Whether the answer held is not known yet.
        (View::Canonicalize, None) => ("note", "Canonicalized".into()),
        (_, None) => ("halted", "No answer".into()),
    }
}
