//! The Share dialog. Both texts are made as it opens, since a browser may refuse to copy one that
//! arrives after the click.

use std::rc::Rc;

use ulpwise_core::api::{Input, Request, Shared, byte_size, check_files};
use web_sys::{HtmlDialogElement, HtmlInputElement};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::controls::{functions, profile_title};
use super::messages::prose;
use super::{counted, explain};
use crate::app::App;
use crate::document::{Document, Field};
use crate::engine::Engine;
use crate::outcome::{Outcome, Status};
use crate::view::View;
use crate::{address, bridge, side_jobs, task};

/// Some trackers and chat programs cut a link that is longer than this.
const LONG_LINK: usize = 8000;

#[derive(Properties, PartialEq, Clone)]
pub struct ShareProps {
    /// What [`in_sight`] gives.
    pub document: Document,
    pub outcome: Rc<Outcome>,
    pub evaluator: Engine,
    pub query_engine: Engine,
    pub on_close: Callback<()>,
}

#[derive(Clone, Default)]
struct Texts {
    link: String,
    report: String,
    contents: Vec<(String, String)>,
}

/// The document without the values that have no field on the page: those of arguments and outputs
/// that the program no longer has, and an entry that is gone. [`Document::to_shared`] then leaves
/// out the fields of other views.
pub fn in_sight(app: &App, outcome: &Outcome) -> Document {
    let mut document = outcome.document.clone();
    // Triage has a field for every value that was given.
    if document.view == View::Triage {
        return document;
    }
    document.inputs.truncate(app.argument_count());
    let outputs = outcome.output_count();
    document.observed.drain(..document.observed.len().saturating_sub(outputs));
    if outcome.explanation.as_ref().is_none_or(|it| it.outputs.is_empty()) {
        document.budget.clear();
    }
    let text = &document.text;
    document.entry.take_if(|entry| !functions(app).contains(entry) && !text.contains(&**entry));
    document
}

/// All that a link holds, as terms and their descriptions.
fn contents(shared: &Shared, document: &Document) -> Vec<(String, String)> {
    // Every field is named, so that a new one cannot go into links without being listed.
    let Shared {
        text,
        entry,
        inputs,
        weights,
        seed,
        flags,
        other,
        observed,
        expected,
        budget,
        ulps,
        rtol,
        goal,
        view,
        version,
        digest,
    } = shared;
    let lines = |text: &String| {
        format!("{}, comments included", counted(text.lines().count() as u64, "line"))
    };
    let mut list = vec![("Program".to_owned(), Some(lines(text)))];
    let mut add = |term: &str, description| list.push((term.to_owned(), description));
    add("Program B", other.as_ref().map(lines));
    add("Entry", entry.as_ref().map(|entry| format!("@{entry}")));
    for (index, input) in inputs.iter().enumerate() {
        add(&format!("Argument {index}"), describe(input));
    }
    for file in weights {
        add("Weights", describe(file));
    }
    add("Seed", (*seed != 0).then(|| seed.to_string()));
    add("Passes", (!flags.is_empty()).then(|| crate::flags::join(flags)));
    add(
        "Arithmetic",
        document.profile().filter(|_| document.shows(Field::Call)).map(profile_title),
    );
    for value in observed {
        add("Observed output", describe(value));
    }
    for value in expected {
        add("Expected output", describe(value));
    }
    add("Error budget", budget.clone());
    add("Tolerance", ulps.as_ref().map(|ulps| format!("{ulps} ULPs")));
    add("Tolerance", rtol.as_ref().map(|rtol| format!("{rtol} relative")));
    add("Keep", goal.clone());
    add("View", view.as_deref().and_then(View::named).map(|view| view.title().into()));
    add("Digest of the results", digest.clone());
    add("Ulpwise version", Some(version.clone()));
    list.into_iter().filter_map(|(term, description)| Some((term, description?))).collect()
}

fn describe(Input { spec, file }: &Input) -> Option<String> {
    const MAX_QUOTED: usize = 80;
    let size = |bytes: usize| byte_size(bytes as u64);
    let start = &spec[..spec.floor_char_boundary(MAX_QUOTED)];
    match file {
        Some(file) => {
            let bytes = file.bytes.len() + file.scales.as_ref().map_or(0, |scales| scales.len());
            Some(format!("{start}, with the file's {}", size(bytes)))
        }
        None if spec.trim().is_empty() => None,
        None if start.len() < spec.len() => {
            Some(format!("{start}… ({} of text)", size(spec.len())))
        }
        None => Some(spec.clone()),
    }
}

async fn make_texts(props: ShareProps) -> Result<Texts, String> {
    let outcome = &props.outcome;
    let digest = outcome.results.as_ref().map(|results| results.digest.clone());
    let shared = Box::new(props.document.to_shared(digest).map_err(|error| explain(&[error]))?);
    check_files(&shared).map_err(|error| explain(&[error]))?;
    let contents = contents(&shared, &props.document);
    let fragment = props.query_engine.text(Request::EncodeLink(shared.clone())).await?;
    let link = format!("{}#{fragment}", address::site());
    // A report gives the answer, so there is none until the job has ended.
    let mut report = String::new();
    if outcome.status == Status::Done && !shared.text.trim().is_empty() {
        let (link, findings) = (link.clone(), outcome.findings());
        report = props.evaluator.text(Request::Report { shared, link, findings }).await?;
    }
    Ok(Texts { link, report, contents })
}

#[component]
pub fn Share(props: &ShareProps) -> Html {
    let dialog = use_node_ref();
    let texts = use_state(|| Ok(Texts::default()));
    let copied = use_state(String::new);
    use_effect_with(dialog.clone(), |dialog| {
        dialog.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
    });
    let (set_texts, latest) = (texts.setter(), props.clone());
    use_effect_with(
        (props.document.clone(), props.outcome.status.clone(), props.outcome.extras),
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
                copied.set(if writing.await.is_ok() { done } else { refused }.into());
            });
        };
        html! { <button {class} {disabled} {onclick}>{ title }</button> }
    };
    let save_button = |title: &'static str, name: &'static str, text: &str| {
        let text = text.to_owned();
        html! { <button onclick={move |_| bridge::download(name, text.as_bytes())}>{ title }</button> }
    };
    let page_button = |link: &str| {
        let (disabled, link, said) = (link.is_empty(), link.to_owned(), copied.setter());
        let onclick = move |_| {
            let (link, said) = (link.clone(), said.clone());
            spawn_local(async move {
                let done = "Saved the page. It opens in a browser, with no server.";
                said.set(side_jobs::save_page(&link).await.err().unwrap_or(done.into()));
            });
        };
        html! { <button {disabled} {onclick}>{ "Save as HTML file" }</button> }
    };
    let hidden = props.document.hidden_fields();
    let body = match &*texts {
        Ok(Texts { link, report, contents }) => html! {
            <>
                <p>{ "Nothing is uploaded. The link itself holds:" }</p>
                <dl class="contents" tabindex="0">
                    { for contents.iter().map(|(term, it)| html! { <><dt>{ term }</dt><dd>{ it }</dd></> }) }
                </dl>
                if !hidden.is_empty() {
                    <p class="hint">{ "Left out, as this view does not show them: " }{ hidden.join(", ") }{ "." }</p>
                }
                <input
                    aria-label="Link"
                    readonly=true
                    placeholder="Making the link…"
                    value={link.clone()}
                    onfocus={|event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select()}
                />
                if address::is_local() {
                    <p class="hint">
                        { "This link starts with an address on your own computer. For someone without Ulpwise, save the HTML file and attach that." }
                    </p>
                }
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
                    { page_button(link) }
                    { save_button("Download .mlir", "program.mlir", &props.outcome.document.text) }
                    <p class="hint" role="status">{ &*copied }</p>
                </div>
            </>
        },
        Err(reason) => {
            html! { <p class="notice problem" role="alert"><span>{ prose(reason) }</span></p> }
        }
    };
    // The browser sends `close` only with its next frame. An edit before that takes the dialog
    // away unheard, and it would open again with the next answer. So the app is told at once.
    let node = dialog.clone();
    let close = props.on_close.reform(move |()| {
        node.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close);
    });
    html! {
        <dialog ref={dialog} aria-label="Share" oncancel={close.reform(|_| ())} onclose={close.reform(|_| ())}>
            <h2>{ "Share" }</h2>
            { body }
            <button class="quiet close" aria-label="Close" onclick={close.reform(|_| ())}>{ "×" }</button>
        </dialog>
    }
}
