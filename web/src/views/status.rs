//! One line that says how the job stands, with the button that stops or continues it.

use ulpwise_core::api::Kind;
use ulpwise_core::api::compare::Tolerance;
use yew::prelude::*;

use super::{Dispatch, counted};
use crate::app::Action;
use crate::engine::Crash;
use crate::outcome::{Extras, Outcome, Status};
use crate::view::View;

type Button = (&'static str, fn() -> Action);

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
                View::Run => ("Explaining", "Explain"),
                _ => ("Checking the answer", "Check the answer"),
            };
            match outcome.extras {
                Extras::Complete => ((class, verdict), None),
                Extras::Coming => (("working", format!("{verdict}. {doing}…")), Some(stop)),
                Extras::GivenUp => ((class, verdict), Some((again, || Action::Continue))),
            }
        }
    };
    let button = button.map(|(title, action)| {
        html! { <button onclick={dispatch.reform(move |_| action())}>{ title }</button> }
    });
    // A screen reader waits for the end, and does not read out every count of steps.
    let busy = (class == "working").to_string();
    html! {
        <div class={classes!("status", class)}>
            <p role="status" aria-busy={busy}>{ text }</p>
            { button }
        </div>
    }
}

fn verdict(outcome: &Outcome, steps: &str) -> (&'static str, String) {
    let is_fault = |kind| matches!(kind, Kind::Invalid | Kind::Usage);
    let compared = outcome.comparisons.first().filter(|_| outcome.document.view == View::Compare);
    let all = outcome
        .diagnostics
        .iter()
        .chain(compared.iter().flat_map(|it| it.messages.iter().flatten()));
    let faults = all.filter(|it| is_fault(it.kind)).count();
    let failed = outcome.verdicts.iter().filter(|verdict| !verdict.passed).count();
    let passed = outcome.verdicts.len() - failed;
    let has = |kind| outcome.diagnostics.iter().any(|it| it.kind == kind);
    let is_exact = outcome.document.tolerance().is_ok_and(|it| it == Tolerance::default());
    let within = if is_exact { "" } else { " beyond the tolerance" };
    match outcome.document.view {
        View::Bisect if outcome.has_no_subject() => ("note", "No IR dumps in this text".into()),
        _ if outcome.has_no_subject() => ("note", "Nothing to reduce".into()),
        _ if faults > 0 => ("failed", counted(faults as u64, "error")),
        _ if has(Kind::Limit) => ("halted", "Past a limit".into()),
        _ if outcome.failed() => ("halted", "Not supported".into()),
        View::Run => ("passed", format!("Finished in {steps}")),
        View::Verify => ("passed", "Valid".into()),
        View::Canonicalize => ("passed", "Canonicalized".into()),
        View::Compare => match compared {
            Some(it) if it.difference.is_some() => ("failed", "The programs differ".into()),
            Some(it) if it.tally.is_some() => ("passed", format!("No difference found{within}")),
            _ => ("halted", "No answer".into()),
        },
        View::Bisect => match outcome.bisection.as_ref().and_then(|it| it.culprit.as_ref()) {
            Some(culprit) => (
                "failed",
                format!("{} changes the answer", culprit.pass.as_deref().unwrap_or("A pass")),
            ),
            None => ("passed", format!("No pass that could be checked changes the answer{within}")),
        },
        View::Reduce => match &outcome.reduction {
            Some(it) => (
                "passed",
                format!("Reduced from {} to {}", counted(it.sizes[0], &it.unit), it.sizes[1]),
            ),
            None => ("halted", "Nothing to reduce".into()),
        },
        View::Test => {
            let class = if failed == 0 { "passed" } else { "failed" };
            (class, format!("{passed} passed, {failed} failed"))
        }
    }
}
