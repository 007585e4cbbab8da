//! The small controls that several views share.

use ulpwise_core::api::byte_size;
use web_sys::{HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::Dispatch;
use crate::app::Action;
use crate::bridge;
use crate::document::{Document, Edit, Slot};

pub fn button(
    title: &str,
    class: &'static str,
    dispatch: &Dispatch,
    action: impl Fn() -> Action + 'static,
) -> Html {
    html! { <button {class} onclick={dispatch.reform(move |_| action())}>{ title }</button> }
}

#[derive(Properties, PartialEq)]
pub struct CopyProps {
    pub title: &'static str,
    pub class: &'static str,
    pub text: String,
}

/// A button that puts a text on the clipboard, and then says whether it could.
#[component]
pub fn Copy(CopyProps { title, class, text }: &CopyProps) -> Html {
    // The message is about one text, and goes away with it.
    let said = use_state(|| None::<(String, &str)>);
    let message = said.as_ref().filter(|(copied, _)| copied == text).map(|(_, message)| *message);
    let (text, said) = (text.clone(), said.setter());
    let onclick = move |_| {
        let (writing, text, said) = (bridge::copy(text.clone()), text.clone(), said.clone());
        spawn_local(async move {
            let refused = "The browser refused to copy. Select the text and copy it by hand.";
            said.set(Some((text, if writing.await.is_ok() { "Copied." } else { refused })));
        });
    };
    html! {
        <>
            <button class={*class} {onclick}>{ *title }</button>
            <span class="hint" aria-live="polite">{ message }</span>
        </>
    }
}

/// A field for a whole number from 0 to `most`.
pub fn number(label: String, value: u64, most: u64, on_input: Callback<u64>) -> Html {
    let oninput = move |event: InputEvent| {
        if let Ok(typed) = event.target_unchecked_into::<HtmlInputElement>().value().parse() {
            on_input.emit(most.min(typed));
        }
    };
    let (value, max) = (value.to_string(), most.to_string());
    html! { <input type="number" min="0" {max} aria-label={label} {value} {oninput} /> }
}

pub fn field(label: &str, value: &str, placeholder: &str, on_input: Callback<String>) -> Html {
    /// A browser lays out all of a field's text, and more than this would stall the page.
    const MAX_SHOWN: usize = 100_000;
    let (value, placeholder) = match value.len() {
        ..=MAX_SHOWN => (value, placeholder.to_owned()),
        size => ("", format!("{} of text, which typing here replaces", byte_size(size as u64))),
    };
    html! {
        <textarea
            rows="1"
            aria-label={label.to_owned()}
            value={value.to_owned()}
            {placeholder}
            spellcheck="false"
            autocapitalize="off"
            autocomplete="off"
            oninput={on_input.reform(|event: InputEvent| {
                event.target_unchecked_into::<HtmlTextAreaElement>().value()
            })}
        />
    }
}

/// A field for an argument or an observed output, with the button that chooses a file for it.
pub fn value_field(
    label: &str,
    placeholder: &str,
    slot: Slot,
    document: &Document,
    dispatch: &Dispatch,
) -> Html {
    let spec = document.value(slot).map_or("", |value| &value.spec);
    let on_input = dispatch.reform(move |spec| Action::Edit(Edit::Value(slot, spec)));
    let title = match slot {
        Slot::Argument(_) => ".npy file",
        Slot::Weights(_) => "Choose a file",
        _ => "From a file",
    };
    html! {
        <div class="value-field">
            { field(label, spec, placeholder, on_input) }
            { button(title, "", dispatch, move || Action::PickFile(slot)) }
        </div>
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
