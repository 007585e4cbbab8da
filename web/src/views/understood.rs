//! What Triage has read in a report, piece by piece, with a way to correct each piece.
//!
//! **Change** copies what was read into the document's own field for it, which then overrides the
//! report. **Use the report's** empties that field again.

use std::rc::Rc;

use ulpwise_core::api::triage::{JudgedOutput, Role, Triaged, Understood};
use ulpwise_core::api::{Input, RunFlags};
use yew::prelude::*;

use super::controls::row;
use super::fields::{field, value_field};
use super::messages::{Messages, prose};
use super::{Dispatch, rest};
use crate::app::Action;
use crate::document::{Document, Edit, Slot, values_of};
use crate::flags;

/// The most values that one piece lists, and the most bytes that are shown of each.
const MAX_VALUES: usize = 16;
const MAX_BYTES: usize = 120;

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Entry,
    Inputs,
    Passes,
    Observed,
    Expected,
}

impl Piece {
    const ALL: [Self; 5] =
        [Self::Entry, Self::Inputs, Self::Passes, Self::Observed, Self::Expected];

    fn title(self) -> &'static str {
        match self {
            Self::Entry => "Entry",
            Self::Inputs => "Inputs",
            Self::Passes => "Passes",
            Self::Observed => "Observed",
            Self::Expected => "Expected",
        }
    }

    /// The outputs that it lists. One whose owner is unclear is listed with the observed ones.
    fn outputs(self, understood: &Understood) -> impl Iterator<Item = &JudgedOutput> {
        let is_own =
            move |it: &&JudgedOutput| (it.role == Role::Expected) == (self == Self::Expected);
        understood.outputs.iter().filter(is_own)
    }

    fn is_corrected(self, document: &Document) -> bool {
        match self {
            Self::Entry => document.entry.is_some(),
            Self::Inputs => !document.inputs.is_empty(),
            Self::Passes => document.flags.trim() != like_alone(document),
            Self::Observed => !document.observed.is_empty(),
            Self::Expected => !document.expected.is_empty(),
        }
    }

    /// The edit that makes the document's own field say what `understood` does.
    fn set_to(self, understood: &Understood, document: &Document) -> Edit {
        let output = self.outputs(understood).next().map(|it| values_of(&it.values));
        match self {
            Self::Entry => Edit::EntryName(understood.entry.clone().unwrap_or_default()),
            Self::Inputs => Edit::Inputs(values_of(&understood.inputs)),
            Self::Passes => {
                let passes = flags::join(&understood.passes.concat());
                Edit::Flags(format!("{passes} {}", like_alone(document)).trim().into())
            }
            Self::Observed => Edit::Observed(output.unwrap_or_default()),
            Self::Expected => Edit::Expected(output.unwrap_or_default()),
        }
    }
}

/// The document's flags without its passes, since `--like` and `--grid` have controls of their own.
fn like_alone(document: &Document) -> String {
    let words = flags::split(&document.flags).unwrap_or_default();
    flags::join(&RunFlags::or_default(&words).to_flags())
}

#[derive(Properties, PartialEq)]
pub struct UnderstandingProps {
    pub triaged: Rc<Triaged>,
    /// The text that the spans of `triaged` point into.
    pub text: Rc<str>,
    pub document: Document,
    pub dispatch: Dispatch,
    /// More rows of controls.
    pub children: Html,
}

#[component]
pub fn Understanding(props: &UnderstandingProps) -> Html {
    let UnderstandingProps { triaged, text, document, dispatch, children } = props;
    // The pieces whose fields the user has opened. They stay open while they are blank.
    let opened = use_state(Vec::<Piece>::new);
    let (understood, messages) = (&triaged.understood, Messages::new(text, 0, dispatch));
    let piece = |piece: Piece| {
        let is_open = opened.contains(&piece) || piece.is_corrected(document);
        let (title, onclick) = {
            let (opened, dispatch) = (opened.clone(), dispatch.clone());
            let (triaged, document) = (triaged.clone(), document.clone());
            let onclick = move |_| {
                let others = opened.iter().copied().filter(|&it| it != piece);
                opened.set(others.chain((!is_open).then_some(piece)).collect());
                let read = if is_open { &Understood::default() } else { &triaged.understood };
                dispatch.emit(Action::Edit(piece.set_to(read, &document)));
            };
            (if is_open { "Use the report's" } else { "Change" }, onclick)
        };
        let body = match is_open {
            true => fields(piece, triaged, document, dispatch),
            false => reading(piece, understood, &messages),
        };
        let control = html! {
            <div class="piece" role="group" aria-label={format!("{} in the report", piece.title())}>
                <div class="stack">{ body }</div>
                <button class="chip" {onclick}>{ title }</button>
            </div>
        };
        row(piece.title(), control)
    };
    let program = html! {
        <p class="piece">
            <span>
                { messages.place(understood.program).unwrap_or_else(|| absent("none found")) }
                if let Some(&after) = understood.after.first() {
                    <span class="hint">{ ", and its IR after the passes at " }</span>
                    { messages.place(Some(after)) }
                }
            </span>
        </p>
    };
    html! {
        <section class="card" aria-label="What was understood">
            <h2>{ "What was understood" }</h2>
            <div class="controls understood">
                { row("Program", program) }
                { for Piece::ALL.map(piece) }
                { children.clone() }
            </div>
        </section>
    }
}

fn absent(words: &'static str) -> Html {
    html! { <span class="hint">{ words }</span> }
}

fn codes(texts: &[String]) -> Html {
    let code = |text: &String| {
        let end = text.floor_char_boundary(MAX_BYTES);
        html! { <code>{ &text[..end] }{ if end < text.len() { "…" } else { "" } }</code> }
    };
    html! { <>{ for texts.iter().take(MAX_VALUES).map(code) }{ rest(texts.len(), MAX_VALUES, "value") }</> }
}

/// A piece as the report has it.
fn reading(piece: Piece, understood: &Understood, messages: &Messages) -> Html {
    let texts = match piece {
        Piece::Entry => Vec::from_iter(understood.entry.iter().map(|entry| format!("@{entry}"))),
        Piece::Inputs if understood.inputs.is_empty() && !understood.arguments.is_empty() => {
            return absent("not in the report, so they are generated");
        }
        Piece::Inputs => understood.inputs.clone(),
        Piece::Passes => understood.passes.iter().map(|passes| flags::join(passes)).collect(),
        Piece::Observed | Piece::Expected => Vec::new(),
    };
    let output = |it: &JudgedOutput| {
        html! {
            <div>
                { codes(&it.values) }
                <p class="hint">{ prose(&it.finding) }{ " " }{ messages.place(it.span) }</p>
            </div>
        }
    };
    let is_output = matches!(piece, Piece::Observed | Piece::Expected);
    let outputs: Vec<_> = piece.outputs(understood).filter(|_| is_output).map(output).collect();
    html! {
        if texts.is_empty() && outputs.is_empty() {
            { absent("none") }
        } else {
            { codes(&texts) }{ for outputs }
        }
    }
}

/// The document's own fields for a piece.
fn fields(piece: Piece, triaged: &Triaged, document: &Document, dispatch: &Dispatch) -> Html {
    let edit = dispatch.reform(Action::Edit);
    let outputs = |given: &[Input], slot: fn(usize) -> Slot| {
        let count = given.len().max(triaged.answer.len().clamp(1, MAX_VALUES));
        let field = |at: usize| {
            let label = format!("{} output {at}", piece.title());
            value_field(&label, "as it was printed", slot(count - 1 - at), document, dispatch)
        };
        let finding = piece.outputs(&triaged.understood).find(|it| it.span.is_none());
        html! {
            <>
                <div class="stack">{ for (0..count).map(field) }</div>
                <p class="hint">{ for finding.map(|it| prose(&it.finding)) }</p>
            </>
        }
    };
    match piece {
        Piece::Entry => {
            let name = document.entry.as_deref().unwrap_or_default();
            field("Entry", name, "a function's name", edit.reform(Edit::EntryName))
        }
        Piece::Inputs => {
            let types = &triaged.understood.arguments;
            let field = |at: usize| {
                let placeholder = types.get(at).map_or("", String::as_str);
                value_field(
                    &format!("Argument {at}"),
                    placeholder,
                    Slot::Argument(at),
                    document,
                    dispatch,
                )
            };
            (0..types.len().max(document.inputs.len())).map(field).collect()
        }
        Piece::Passes => {
            field("Passes", &document.flags, "such as --cse", edit.reform(Edit::Flags))
        }
        Piece::Observed => {
            outputs(&document.observed, |from_end| Slot::Observed { from_end, length: 0 })
        }
        Piece::Expected => outputs(&document.expected, Slot::Expected),
    }
}
