//! The Share dialog. Both texts are made as it opens, since a browser may refuse to copy one that
//! arrives after the click.

use std::rc::Rc;

use ulpwise_core::api::{Answer, Request};
use web_sys::{HtmlDialogElement, HtmlInputElement};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::{counted, explain};
use crate::engine::Engine;
use crate::outcome::{Outcome, Status};
use crate::{address, bridge, task};

/// Some trackers and chat programs cut a link that is longer than this.
const LONG_LINK: usize = 8000;

#[derive(Properties, PartialEq, Clone)]
pub struct Props {
    pub outcome: Rc<Outcome>,
    pub evaluator: Engine,
    pub clerk: Engine,
    pub on_close: Callback<()>,
}

#[derive(Clone, Default)]
struct Texts {
    link: String,
    report: String,
    records_digest: bool,
}

async fn make_texts(props: Props) -> Result<Texts, String> {
    let outcome = &props.outcome;
    let digest = outcome.results.as_ref().map(|results| results.digest.clone());
    let records_digest = digest.is_some();
    let shared = Box::new(outcome.document.to_shared(digest).map_err(|error| explain(&[error]))?);
    let fragment = ask_text(&props.clerk, Request::EncodeLink(shared.clone())).await?;
    let link = format!("{}#{fragment}", address::site());
    // A report gives the answer, so there is none until the job has ended.
    let mut report = String::new();
    if outcome.status == Status::Done && !shared.text.trim().is_empty() {
        let (link, findings) = (link.clone(), outcome.findings());
        report = ask_text(&props.evaluator, Request::Report { shared, link, findings }).await?;
    }
    Ok(Texts { link, report, records_digest })
}

async fn ask_text(engine: &Engine, request: Request) -> Result<String, String> {
    engine
        .get(request, |answer| if let Answer::Text(text) = answer { Some(text) } else { None })
        .await
}

#[component]
pub fn Share(props: &Props) -> Html {
    let dialog = use_node_ref();
    let texts = use_state(|| Ok(Texts::default()));
    let copied = use_state(|| "");
    use_effect_with(dialog.clone(), |dialog| {
        dialog.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
    });
    let (set_texts, latest) = (texts.setter(), props.clone());
    use_effect_with(
        (props.outcome.document.clone(), props.outcome.status.clone(), props.outcome.extras),
        |_| {
            let handle = task::spawn(async move { set_texts.set(make_texts(latest).await) });
            move || handle.abort()
        },
    );

    let copy_button = |title: &'static str, class: &'static str, text: &str, done: &'static str| {
        let (disabled, text, copied) = (text.is_empty(), text.to_owned(), copied.setter());
        let onclick = move |_| {
            let (writing, copied) = (bridge::copy(text.clone()), copied.clone());
            spawn_local(async move {
                let refused = "The browser refused to copy. Select the link and copy it by hand.";
                copied.set(if writing.await.is_ok() { done } else { refused });
            });
        };
        html! { <button {class} {disabled} {onclick}>{ title }</button> }
    };
    let save_button = |title: &'static str, name: &'static str, text: &str| {
        let text = text.to_owned();
        html! { <button onclick={move |_| bridge::download(name, text.as_bytes())}>{ title }</button> }
    };
    let body = match &*texts {
        Ok(Texts { link, report, records_digest }) => html! {
            <>
                <p>
                    { "The link holds the program, its inputs and its passes" }
                    { if *records_digest { ", and the digest of these results." } else { "." } }
                    { " Nothing is uploaded." }
                </p>
                <input
                    aria-label="Link"
                    readonly=true
                    placeholder="Making the link…"
                    value={link.clone()}
                    onfocus={|event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select()}
                />
                if link.len() > LONG_LINK {
                    <p class="notice">
                        <span>
                            { format!("At {}, some sites will cut it short.", counted(link.len() as u64, "character")) }
                            { " Attach it as a file, which this page and the runner command both open." }
                        </span>
                        { save_button("Download link file", "ulpwise-link.txt", link) }
                    </p>
                }
                <div class="copy">
                    { copy_button("Copy link", "primary", link, "Copied the link.") }
                    { copy_button("Copy as Markdown report", "", report, "Copied the report.") }
                    { save_button("Download .mlir", "program.mlir", &props.outcome.document.text) }
                    <p class="hint" role="status">{ *copied }</p>
                </div>
            </>
        },
        Err(reason) => html! { <p class="notice problem" role="alert">{ reason }</p> },
    };
    let node = dialog.clone();
    let close = move |_| node.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close);
    html! {
        <dialog ref={dialog} aria-label="Share" onclose={props.on_close.reform(|_| ())}>
            <h2>{ "Share" }</h2>
            { body }
            <button class="quiet close" aria-label="Close" onclick={close}>{ "×" }</button>
        </dialog>
    }
}
