//! The fields above the answer: the passes, the syntax, the entry, each argument, the arithmetic,
//! the seed, the goal and the tolerance.

use std::cmp::Ordering;

use ulpwise_core::api::Profile;
use ulpwise_core::api::inspect::{has_many_arrays, names_weights};
use yew::prelude::*;

use super::fields::{Choice, Select, field, value_field};
use super::{Dispatch, counted, rest};
use crate::app::{Action, App};
use crate::document::{Document, Edit, Field, Seed, Slot};
use crate::flags;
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
const MAX_ARGUMENTS: usize = 256;

pub fn controls(app: &App, dispatch: &Dispatch) -> Html {
    let (document, edit) = (&app.document, dispatch.reform(Action::Edit));
    let shows = |field| document.shows(field);
    let passes = || field("Passes", &document.flags, "such as --cse", edit.reform(Edit::Flags));
    let rows = [
        shows(Field::Passes).then(|| row("Passes", passes())),
        shows(Field::Passes).then(|| super::target::target(app, dispatch)).flatten(),
        (document.view == View::Verify).then(|| syntax(document, &edit)),
        shows(Field::Call).then(|| entry(app, &edit)).flatten(),
        (shows(Field::Call) && app.argument_count() > 0).then(|| arguments(app, dispatch)),
        shows(Field::Call).then(|| grid(document, &edit)).flatten(),
        shows(Field::Weights).then(|| weights(document, dispatch)).flatten(),
        matches!(document.view, View::Compare | View::Bisect).then(|| scope(app)).flatten(),
        match (shows(Field::Call), shows(Field::Seed).then(|| seed(app, &edit)).flatten()) {
            (true, seed) => Some(profile(document, &edit, seed)),
            (false, seed) => seed,
        },
        shows(Field::Goal).then(|| goal(document, &edit)),
        shows(Field::Tolerance).then(|| tolerance(document, &edit)),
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

/// Says what the entry and the arguments do in a view that searches every function.
fn scope(app: &App) -> Option<Html> {
    let hint = "Every public function is searched. Arguments that you enter are tried first.";
    (functions(app).len() > 1 || app.argument_count() > 0)
        .then(|| row("", html! { <p class="hint">{ hint }</p> }))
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

/// Chooses `--like`. It shows the profile that is in force, also if that is the program's default.
/// The seed shares its row, to leave more room for the answer.
pub fn profile(document: &Document, edit: &Callback<Edit>, seed: Option<Html>) -> Html {
    let selected = document.profile().and_then(|it| Profile::ALL.iter().position(|&own| own == it));
    let on_pick =
        edit.reform(|index: usize| Edit::Replace(&["like"], vec![Profile::ALL[index].flag()]));
    let choices = Profile::ALL.map(|it| Choice::new("", profile_title(it))).to_vec();
    let control = html! {
        <div class="beside">
            <Select label="Arithmetic" prompt="Other" {choices} {selected} {on_pick} />
            { seed }
        </div>
    };
    row("Arithmetic", control)
}

/// Sets `--grid`, if the text has a Triton kernel.
fn grid(document: &Document, edit: &Callback<Edit>) -> Option<Html> {
    let sizes = flags::value(&document.flags, "grid");
    let on_input = edit.reform(|sizes: String| {
        let flag = (!sizes.trim().is_empty()).then(|| format!("--grid={sizes}"));
        Edit::Replace(&["grid"], Vec::from_iter(flag))
    });
    (sizes.is_some() || document.text.contains("tt.func")).then(|| {
        let placeholder = "only program 0 runs: try 4 or 4,2";
        row("Grid", field("Grid", &sizes.unwrap_or_default(), placeholder, on_input))
    })
}

pub fn profile_title(profile: Profile) -> String {
    match profile {
        Profile::Reference => "The reference's".into(),
        Profile::Ada => "Ada's".into(),
        other => format!("{}'s", other.name().to_uppercase()),
    }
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

/// The functions that could be the entry. The last known list is kept while the text has errors.
pub fn functions(app: &App) -> &[String] {
    match (&app.outcome, &app.signature) {
        (Some(outcome), _) if !outcome.functions.is_empty() => &outcome.functions,
        (_, Some(signature)) => &signature.functions,
        _ => &[],
    }
}

fn entry(app: &App, edit: &Callback<Edit>) -> Option<Html> {
    let functions = functions(app).to_vec();
    let choices: Vec<_> =
        functions.iter().map(|name| Choice::new("", format!("@{name}"))).collect();
    // The chosen function, or if the text has no such one, the one that runs in its place.
    let candidates = [
        app.document.entry.as_ref(),
        app.outcome.as_ref().and_then(|outcome| outcome.document.entry.as_ref()),
        app.signature.as_ref().map(|signature| &signature.entry),
    ];
    let position = |entry: &String| functions.iter().position(|name| name == entry);
    let selected = candidates.into_iter().flatten().find_map(position);
    let on_pick = edit.reform(move |index: usize| Edit::Entry {
        from: selected.map(|shown| functions[shown].clone()),
        to: Some(functions[index].clone()),
    });
    (choices.len() > 1).then(|| {
        let prompt = "Choose a function";
        row("Entry", html! { <Select label="Entry" {prompt} {choices} {selected} {on_pick} /> })
    })
}

/// A field for each file of weights, and one more, if the program names weights or has been given some.
fn weights(document: &Document, dispatch: &Dispatch) -> Option<Html> {
    let field = |index: usize| {
        let (label, placeholder) = (format!("Weights {index}"), "a .safetensors or .npz file");
        value_field(&label, placeholder, Slot::Weights(index), document, dispatch)
    };
    (!document.weights.is_empty() || names_weights(&document.text)).then(|| {
        // Keys keep each field, and its focus, as the list grows.
        let fields =
            (0..=document.weights.len()).map(|at| html! { <div key={at}>{ field(at) }</div> });
        row("Weights", html! { <div class="stack">{ for fields }</div> })
    })
}

fn arguments(app: &App, dispatch: &Dispatch) -> Html {
    // From a `.npz` file on, a field's position is no longer that of its argument.
    let archive = app.document.inputs.iter().position(has_many_arrays).unwrap_or(usize::MAX);
    let argument = |index: usize| {
        let (label, placeholder) = match index.cmp(&archive) {
            Ordering::Less => (format!("Argument {index}"), "generated, or try ones or edge"),
            Ordering::Equal => (format!("From argument {index}"), ""),
            Ordering::Greater => ("Then".into(), "any arguments that are left"),
        };
        let types = app.signature.as_ref().filter(|_| index < archive).map(|it| &it.arguments);
        let ty = types.and_then(|types| types.get(index));
        html! {
            <key={index}>
                <span class="label">{ &label }</span>
                <div>
                    { value_field(&label, placeholder, Slot::Argument(index), &app.document, dispatch) }
                    { ty.map(|ty| html! { <code>{ ty }</code> }) }
                </div>
            </>
        }
    };
    let count = app.argument_count();
    let fields: Html = (0..count.min(MAX_ARGUMENTS)).map(argument).collect();
    match count {
        ..=FEW_ARGUMENTS => fields,
        _ => html! {
            <details class="arguments">
                <summary>{ counted(count as u64, "argument") }</summary>
                <div class="controls">{ fields }</div>
                { rest(count, MAX_ARGUMENTS, "argument") }
            </details>
        },
    }
}

/// The seed has a field if it was changed, or if the program draws arguments or `rng` ops from it.
pub fn seed(app: &App, edit: &Callback<Edit>) -> Option<Html> {
    let Document { seed, text, .. } = &app.document;
    let matters = *seed != Seed::default() || app.argument_count() > 0 || text.contains(".rng");
    let control =
        html! { <div class="seed">{ field("Seed", &seed.0, "", edit.reform(Edit::Seed)) }</div> };
    matters.then(|| row("Seed", control))
}
