//! The fields above the answer: the passes, the syntax, the entry, each argument and the seed.

use ulpwise_core::api::Signature;
use yew::prelude::*;

use super::Dispatch;
use super::fields::{Choice, Select, button, field, number};
use crate::app::{Action, App};
use crate::document::{Document, Edit, View};
use crate::flags;
use crate::outcome::Outcome;

/// Each value of `--print-syntax`, and its title.
const SYNTAXES: [(&str, &str); 4] =
    [("", "As written"), ("llvm22", "LLVM 22"), ("llvm24", "LLVM 24"), ("generic", "Generic form")];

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
    html! {
        <>
            { for signature.arguments.iter().enumerate().map(argument) }
            if !signature.arguments.is_empty() {
                { row("Seed", number("Seed".into(), document.seed, u64::MAX, edit.reform(Edit::Seed))) }
            }
        </>
    }
}
