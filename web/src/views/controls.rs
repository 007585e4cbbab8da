//! The fields above the answer: the passes, the syntax, the entry, each argument, the seed,
//! the goal and the tolerance.

use ulpwise_core::api::Signature;
use yew::prelude::*;

use super::fields::{Choice, Select, button, field, number};
use super::{Dispatch, counted, rest};
use crate::app::{Action, App};
use crate::document::{Document, Edit};
use crate::flags;
use crate::outcome::Outcome;
use crate::view::View;

/// Each value of `--print-syntax`, and its title.
const SYNTAXES: [(&str, &str); 4] =
    [("", "As written"), ("llvm22", "LLVM 22"), ("llvm24", "LLVM 24"), ("generic", "Generic form")];

/// Each goal of a reduction, its title, and what the text after it is, if it takes one.
const GOALS: [(&str, &str, &str); 4] = [
    ("", "Its error, or else its NaN", ""),
    ("error", "An error", "text that the message must have"),
    ("nan", "A NaN", ""),
    ("differ", "A difference that the passes make", "passes of the reference, if it has any"),
];

/// More arguments than this would push the answer out of sight, so they are folded.
const FEW_ARGUMENTS: usize = 4;
const MOST_ARGUMENTS: usize = 256;

pub fn controls(app: &App, dispatch: &Dispatch) -> Html {
    let (document, edit) = (&app.document, dispatch.reform(Action::Edit));
    let view = document.view;
    let runs = matches!(view, View::Run | View::Reduce);
    let signature = app.signature.as_ref().filter(|_| runs);
    let outcome = app.outcome.as_ref().filter(|_| runs || view == View::Compare);
    let takes_passes = runs || matches!(view, View::Verify | View::Canonicalize);
    let rows = [
        takes_passes.then(|| {
            row(
                "Passes",
                field("Passes", &document.flags, "such as --cse", edit.reform(Edit::Flags)),
            )
        }),
        takes_passes.then(|| super::target::target(app, dispatch)).flatten(),
        (view == View::Verify).then(|| syntax(document, &edit)),
        outcome.and_then(|outcome| entry(outcome, &edit)),
        signature.map(|signature| inputs(document, signature, dispatch)),
        (view == View::Reduce).then(|| goal(document, &edit)),
        document.takes_tolerance().then(|| tolerance(document, &edit)),
    ];
    html! {
        if rows.iter().any(Option::is_some) {
            <div class="controls">{ for rows.map(Option::unwrap_or_default) }</div>
        }
    }
}

pub fn row(label: &str, control: Html) -> Html {
    html! { <><span class="label">{ label }</span>{ control }</> }
}

fn syntax(document: &Document, edit: &Callback<Edit>) -> Html {
    let chosen = flags::value(&document.flags, "print-syntax").unwrap_or_default();
    let selected = SYNTAXES.iter().position(|(name, _)| *name == chosen);
    let on_pick = edit.reform(|index: usize| {
        let flag = (index > 0).then(|| format!("--print-syntax={}", SYNTAXES[index].0));
        Edit::Replace(&["print-syntax"], Vec::from_iter(flag))
    });
    let choices = SYNTAXES.map(|(_, title)| Choice::new("", title)).to_vec();
    row("Syntax", html! { <Select label="Syntax" prompt="Other" {choices} {selected} {on_pick} /> })
}

fn goal(document: &Document, edit: &Callback<Edit>) -> Html {
    let (name, text) = document.goal.split_once('=').unwrap_or((&document.goal, ""));
    let selected = GOALS.iter().position(|goal| goal.0 == name).unwrap_or(0);
    let (name, _, placeholder) = GOALS[selected];
    let on_pick = edit.reform(|index: usize| Edit::Goal(GOALS[index].0.into()));
    let on_input = edit.reform(move |text: String| {
        Edit::Goal(if text.is_empty() { name.into() } else { format!("{name}={text}") })
    });
    let choices = GOALS.map(|(_, title, _)| Choice::new("", title)).to_vec();
    let control = html! {
        <div class="stack">
            <Select label="Keep" prompt="" {choices} selected={Some(selected)} {on_pick} />
            if !placeholder.is_empty() {
                { field("Detail of the fault", text, placeholder, on_input) }
            }
        </div>
    };
    row("Keep", control)
}

fn tolerance(document: &Document, edit: &Callback<Edit>) -> Html {
    let control = html! {
        <div class="tolerance hint">
            { field("Tolerance in ULPs", &document.ulps, "0", edit.reform(Edit::Ulps)) }
            { "ULPs, or" }
            { field("Relative tolerance", &document.rtol, "0", edit.reform(Edit::Rtol)) }
            { "relative" }
        </div>
    };
    row("Tolerance", control)
}

fn entry(outcome: &Outcome, edit: &Callback<Edit>) -> Option<Html> {
    let functions = outcome.functions.clone();
    let choices: Vec<_> =
        functions.iter().map(|name| Choice::new("", format!("@{name}"))).collect();
    let loaded = outcome.signature.as_ref().map(|signature| &signature.entry);
    let entry = loaded.or(outcome.document.entry.as_ref());
    let selected = functions.iter().position(|name| Some(name) == entry);
    let on_pick = edit.reform(move |index: usize| Edit::Entry(functions[index].clone()));
    (choices.len() > 1).then(|| {
        let prompt = "Choose a function";
        row("Entry", html! { <Select label="Entry" {prompt} {choices} {selected} {on_pick} /> })
    })
}

fn inputs(document: &Document, signature: &Signature, dispatch: &Dispatch) -> Html {
    let edit = dispatch.reform(Action::Edit);
    let spec = |index: usize| document.inputs.get(index).map_or("", |input| input.spec.as_str());
    let argument = |(index, ty): (usize, &String)| {
        let (label, on_input) =
            (format!("Argument {index}"), edit.reform(move |spec| Edit::Input(index, spec)));
        let control = html! {
            <div class="argument">
                { field(&label, spec(index), "generated, or try ones or edge", on_input) }
                { button(".npy file", "", dispatch, move || Action::PickFile(index)) }
                <code>{ ty }</code>
            </div>
        };
        row(&label, control)
    };
    let count = signature.arguments.len();
    let fields: Html =
        signature.arguments.iter().enumerate().take(MOST_ARGUMENTS).map(argument).collect();
    let fields = match count {
        ..=FEW_ARGUMENTS => fields,
        _ => html! {
            <details class="arguments">
                <summary>{ counted(count as u64, "argument") }</summary>
                <div class="controls">{ fields }</div>
                { rest(count, MOST_ARGUMENTS, "argument") }
            </details>
        },
    };
    html! {
        <>
            { fields }
            if !signature.arguments.is_empty() {
                { row("Seed", number("Seed".into(), document.seed, u64::MAX, edit.reform(Edit::Seed))) }
            }
        </>
    }
}
