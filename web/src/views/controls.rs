//! The fields above the answer: the passes, the entry, each argument and the seed.

use ulpwise_core::api::Signature;
use web_sys::{HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::Dispatch;
use crate::app::{Action, App};
use crate::document::{Document, Edit, View};
use crate::job::Outcome;

const VALIDATE: &str = "--tosa-validate=strict-op-spec-alignment";

/// Each target's name and the options of `--tosa-attach-target`.
const TOSA_TARGETS: [(&str, &str); 4] = [
    ("TOSA 1.0, integer profile", "specification_version=1.0 profiles=pro_int"),
    ("TOSA 1.0, both profiles", "specification_version=1.0 profiles=pro_int,pro_fp"),
    (
        "TOSA 1.0, bf16 and fp8",
        "specification_version=1.0 profiles=pro_int,pro_fp extensions=bf16,fp8e4m3,fp8e5m2",
    ),
    (
        "TOSA 1.1 draft, MX types",
        "specification_version=1.1.draft profiles=pro_int,pro_fp extensions=bf16,fp8e4m3,fp8e5m2,\
         mx_common,mx_fp4e2m1,mx_fp6e2m3,mx_fp6e3m2,mx_fp8e4m3,mx_fp8e5m2,mx_int8",
    ),
];

pub fn controls(app: &App, dispatch: &Dispatch) -> Html {
    let (document, edit) = (&app.document, dispatch.reform(Action::Edit));
    let signature = app.signature.as_ref().filter(|_| document.view == View::Run);
    html! {
        if document.view != View::Test {
            <div class="controls">
                { passes(document, &edit) }
                { app.outcome.as_ref().map(|outcome| entry(outcome, &edit)) }
                { for signature.map(|signature| inputs(document, signature, &edit)) }
            </div>
        }
    }
}

fn field(label: &str, value: &str, placeholder: &str, on_input: Callback<String>) -> Html {
    html! {
        <textarea
            rows="1"
            aria-label={label.to_owned()}
            value={value.to_owned()}
            placeholder={placeholder.to_owned()}
            spellcheck="false"
            autocapitalize="off"
            autocomplete="off"
            oninput={on_input.reform(|event: InputEvent| {
                event.target_unchecked_into::<HtmlTextAreaElement>().value()
            })}
        />
    }
}

fn passes(document: &Document, edit: &Callback<Edit>) -> Html {
    let others = crate::flags::split(&document.flags).unwrap_or_default();
    let on_pick = edit.reform(move |index: usize| {
        let is_target = |flag: &&String| {
            ["tosa-attach-target", "tosa-validate"]
                .iter()
                .any(|pass| flag.trim_start_matches('-').starts_with(pass))
        };
        let mut flags: Vec<_> = others.iter().filter(|flag| !is_target(flag)).cloned().collect();
        flags.extend([format!("--tosa-attach-target={}", TOSA_TARGETS[index].1), VALIDATE.into()]);
        Edit::Flags(crate::flags::join(&flags))
    });
    let choices = TOSA_TARGETS.map(|(name, _)| Choice::new("Validate for", name)).to_vec();
    html! {
        <>
            <span class="label">{ "Passes" }</span>
            <div class="row">
                { field("Passes", &document.flags, "such as --cse", edit.reform(Edit::Flags)) }
                <Select label="TOSA target" prompt="TOSA target" {choices} {on_pick} />
            </div>
        </>
    }
}

fn entry(outcome: &Outcome, edit: &Callback<Edit>) -> Html {
    let functions = outcome.functions.clone();
    let choices: Vec<_> =
        functions.iter().map(|name| Choice::new("", format!("@{name}"))).collect();
    let loaded = outcome.signature.as_ref().map(|signature| &signature.entry);
    let entry = loaded.or(outcome.document.entry.as_ref());
    let selected = functions.iter().position(|name| Some(name) == entry);
    let on_pick = edit.reform(move |index: usize| Edit::Entry(functions[index].clone()));
    html! {
        if choices.len() > 1 {
            <span class="label">{ "Entry" }</span>
            <Select label="Entry" prompt="Choose a function" {choices} {selected} {on_pick} />
        }
    }
}

fn inputs(document: &Document, signature: &Signature, edit: &Callback<Edit>) -> Html {
    let spec = |index: usize| document.inputs.get(index).map_or("", |input| input.spec.as_str());
    let argument = |(index, ty): (usize, &String)| {
        let (label, on_input) =
            (format!("Argument {index}"), edit.reform(move |spec| Edit::Input(index, spec)));
        let placeholder = "generated, or try ones or edge";
        html! {
            <>
                <span class="label">{ &label }</span>
                <div>
                    { field(&label, spec(index), placeholder, on_input) }
                    <code>{ ty }</code>
                </div>
            </>
        }
    };
    let reseed = edit.reform(Edit::Seed);
    let on_seed = move |event: InputEvent| {
        if let Ok(seed) = event.target_unchecked_into::<HtmlInputElement>().value().parse() {
            reseed.emit(seed);
        }
    };
    html! {
        <>
            { for signature.arguments.iter().enumerate().map(argument) }
            if !signature.arguments.is_empty() {
                <span class="label">{ "Seed" }</span>
                <input
                    type="number"
                    min="0"
                    aria-label="Seed"
                    value={document.seed.to_string()}
                    oninput={on_seed}
                />
            }
        </>
    }
}

#[derive(Clone, PartialEq)]
pub struct Choice {
    /// The heading that it stands under, if not empty.
    group: &'static str,
    title: String,
}

impl Choice {
    pub fn new(group: &'static str, title: impl Into<String>) -> Self {
        Self { group, title: title.into() }
    }
}

#[derive(Properties, PartialEq)]
pub struct SelectProps {
    pub label: &'static str,
    /// Shown while nothing is selected.
    pub prompt: &'static str,
    pub choices: Vec<Choice>,
    #[prop_or_default]
    pub selected: Option<usize>,
    pub on_pick: Callback<usize>,
}

/// A drop-down list that always shows `selected`, whatever the user last picked.
#[component]
pub fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    let shown = props.selected.map(|index| index.to_string()).unwrap_or_default();
    let (select, value) = (node.clone(), shown.clone());
    use_effect_with((props.choices.clone(), shown.clone()), move |_| {
        select.cast::<HtmlSelectElement>().inspect(|select| select.set_value(&value));
    });
    let on_pick = props.on_pick.clone();
    let onchange = move |event: Event| {
        let select = event.target_unchecked_into::<HtmlSelectElement>();
        let picked = select.value().parse();
        select.set_value(&shown);
        picked.into_iter().for_each(|index| on_pick.emit(index));
    };
    let choices: Vec<_> = props.choices.iter().enumerate().collect();
    let groups = choices.chunk_by(|(_, a), (_, b)| a.group == b.group).map(|group| {
        let options = group.iter().map(|(index, choice)| {
            html! { <option value={index.to_string()}>{ &choice.title }</option> }
        });
        match group[0].1.group {
            "" => options.collect(),
            label => html! { <optgroup {label}>{ for options }</optgroup> },
        }
    });
    html! {
        <select ref={node} aria-label={props.label} {onchange}>
            <option value="" hidden=true disabled=true>{ props.prompt }</option>
            { for groups }
        </select>
    }
}
