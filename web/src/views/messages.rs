//! Lists of diagnostics, each with a button that leads to its place in the text.

use std::rc::Rc;

use ulpwise_core::api::{Diagnostic, ErrorCode, Kind, Lines, Span};
use yew::prelude::*;

use super::fields::button;
use super::{Dispatch, counted};
use crate::app::Action;

const MAX_LISTED: usize = 100;

/// Makes lists of the diagnostics about one text.
pub struct Messages<'a> {
    lines: Lines<'a>,
    /// Which editor holds the text.
    side: usize,
    dispatch: &'a Dispatch,
}

impl<'a> Messages<'a> {
    pub fn new(text: &'a str, side: usize, dispatch: &'a Dispatch) -> Self {
        Self { lines: Lines::new(text), side, dispatch }
    }

    pub fn list<'d>(&self, mut diagnostics: impl Iterator<Item = &'d Diagnostic>) -> Html {
        let items: Vec<_> = diagnostics.by_ref().take(MAX_LISTED).map(|it| self.item(it)).collect();
        let more = diagnostics.count() as u64;
        html! {
            if !items.is_empty() {
                <ul class="messages">
                    { for items }
                    if more > 0 {
                        <li class="hint">{ counted(more, "more message") }</li>
                    }
                </ul>
            }
        }
    }

    fn item(&self, diagnostic: &Diagnostic) -> Html {
        let (class, kind) = match diagnostic.kind {
            Kind::Note | Kind::Dump => ("note", "Note"),
            Kind::Warning => ("warning", "Warning"),
            Kind::Invalid | Kind::Usage => ("error", "Error"),
            Kind::Unsupported => ("warning", "Unsupported"),
            Kind::Limit => ("warning", "Limit"),
        };
        let notes = diagnostic.notes.iter().map(|note| {
            // The lines after a note's first are a listing.
            let (message, listing) = note.message.split_once('\n').unwrap_or((&note.message, ""));
            html! {
                <>
                    <p class="hint">{ "Note: " }{ prose(message) }{ " " }{ self.place(note.span) }</p>
                    if !listing.is_empty() {
                        <pre tabindex="0">{ listing }</pre>
                        { self.define_button(diagnostic, listing) }
                    }
                </>
            }
        });
        html! {
            <li {class}>
                <p><strong>{ kind }</strong>{ " " }{ self.place(diagnostic.span) }{ " " }</p>
                <p>{ prose(&diagnostic.message) }</p>
                { for notes }
                if matches!(diagnostic.code, Some(ErrorCode::StepLimit | ErrorCode::MemoryLimit)) {
                    <p class="hint">{ "That flag raises the limit in the runner command, which opens this page's links." }</p>
                }
                if diagnostic.code == Some(ErrorCode::OlderRelease) {
                    <p class="hint">{ "Here, that flag goes in the Passes field." }</p>
                }
            </li>
        }
    }

    /// The listing of an unsupported op is a function that would give it a meaning, with no body yet.
    fn define_button(&self, diagnostic: &Diagnostic, listing: &str) -> Option<Html> {
        let (at, definition) = (diagnostic.span?.start, Rc::<str>::from(listing));
        let action = move || Action::Define(at, definition.clone());
        (diagnostic.kind == Kind::Unsupported && self.side == 0 && listing.starts_with("func.func"))
            .then(|| html! { <p class="actions">{ button("Add it to the program", "", self.dispatch, action) }</p> })
    }

    pub fn place(&self, span: Option<Span>) -> Option<Html> {
        let (side, start) = (self.side, span?.start);
        Some(html! {
            <button class="place" onclick={self.dispatch.reform(move |_| Action::Reveal(side, start))}>
                { format!("line {}", self.lines.line(start)) }
            </button>
        })
    }
}

/// A message with what it quotes in `backticks` set as code.
pub fn prose(message: &str) -> Html {
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => html! { { piece } },
        _ => html! { <code>{ piece }</code> },
    };
    split_at_quotes(message).into_iter().enumerate().map(piece).collect()
}

/// A message's plain and quoted pieces in turn. A backtick that has no partner, or stands next to
/// another, is from the user's own text and stays.
pub fn split_at_quotes(message: &str) -> Vec<&str> {
    let is_alone =
        |&at: &usize| !message[..at].ends_with('`') && !message[at + 1..].starts_with('`');
    let mut marks: Vec<_> = message.match_indices('`').map(|(at, _)| at).filter(is_alone).collect();
    marks.truncate(marks.len() / 2 * 2);
    let (mut pieces, mut start) = (Vec::new(), 0);
    for end in marks.into_iter().chain([message.len()]) {
        pieces.push(&message[start..end]);
        start = end + 1;
    }
    pieces
}

/// The messages and their notes as plain sentences, for where there is no text to point into.
pub fn explain(diagnostics: &[Diagnostic]) -> String {
    let messages = diagnostics.iter().flat_map(|diagnostic| {
        [&diagnostic.message].into_iter().chain(diagnostic.notes.iter().map(|note| &note.message))
    });
    messages.map(|message| sentence(message)).collect::<Vec<_>>().join(" ")
}

/// A message with a capital and a full stop.
pub fn sentence(message: &str) -> String {
    format!("{}.", capitalized(message).trim_end_matches('.'))
}

pub fn capitalized(message: &str) -> String {
    let (first, rest) = message.split_at(message.ceil_char_boundary(1));
    // A name such as f16 or tosa.add keeps its case.
    let is_word = message
        .split([' ', ',', ':'])
        .next()
        .is_some_and(|word| word.bytes().all(|c| c.is_ascii_alphabetic()));
    let first = if is_word { first.to_ascii_uppercase() } else { first.into() };
    format!("{first}{rest}")
}
