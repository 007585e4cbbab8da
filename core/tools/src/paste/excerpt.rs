//! Text that remembers where each of its bytes came from.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use ulpwise_diag::{Diagnostic, Span};

use super::repair::Repair;

/// A stretch of an excerpt, which lasts until the next one starts.
#[derive(Clone, Copy, Debug)]
struct Segment {
    start: u32,
    /// What it stands for in the user's text: byte for byte, unless it is a repair.
    source: Span,
    repair: Option<Repair>,
}

/// Leads from the bytes of a [`Part`] back to the user's text.
#[derive(Clone, Debug)]
pub struct SourceMap {
    pieces: Arc<[Segment]>,
    /// Where the part starts in its excerpt.
    start: u32,
}

impl SourceMap {
    pub fn place(&self, span: Span) -> Span {
        let [start, end] = [span.start, span.end].map(|at| at.saturating_add(self.start));
        let last_where = |wanted: &dyn Fn(&Segment) -> bool| {
            self.pieces[..self.pieces.partition_point(wanted)].last()
        };
        let within = |piece: &Segment, at: u32| {
            piece.source.start.saturating_add(at - piece.start).min(piece.source.end)
        };
        let first =
            last_where(&|piece| piece.start <= start).map_or(0, |piece| match piece.repair {
                Some(_) => piece.source.start,
                None => within(piece, start),
            });
        let last = last_where(&|piece| piece.start < end).map_or(0, |piece| match piece.repair {
            Some(_) => piece.source.end,
            None => within(piece, end),
        });
        Span { start: first, end: last.max(first) }
    }

    /// Makes every span of a message count in the user's text.
    pub fn locate(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let notes = diagnostic.notes.iter_mut().map(|note| &mut note.span);
        for span in notes.chain([&mut diagnostic.span]).flatten() {
            *span = self.place(*span);
        }
        diagnostic
    }

    pub fn locate_all(&self, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        diagnostics.into_iter().map(|diagnostic| self.locate(diagnostic)).collect()
    }
}

/// A range of an excerpt.
#[derive(Clone, Debug)]
pub struct Part<'a> {
    pub text: &'a str,
    pub origin: SourceMap,
}

impl Part<'_> {
    /// Where it is in its excerpt.
    pub fn range(&self) -> Range<usize> {
        self.origin.start as usize..self.origin.start as usize + self.text.len()
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        let start = self.origin.start + range.start as u32;
        Self {
            text: &self.text[range],
            origin: SourceMap { pieces: self.origin.pieces.clone(), start },
        }
    }
}

/// Some of the user's text, perhaps repaired.
#[derive(Clone, Debug)]
pub struct Excerpt<'a> {
    text: Cow<'a, str>,
    pieces: Arc<[Segment]>,
}

impl<'a> Excerpt<'a> {
    /// All of the user's text, as it is.
    pub fn whole(text: &'a str) -> Self {
        let piece = Segment { start: 0, source: Span::new(0, text.len()), repair: None };
        Self { text: text.into(), pieces: [piece].into() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn as_part(&self) -> Part<'_> {
        Part { text: &self.text, origin: SourceMap { pieces: self.pieces.clone(), start: 0 } }
    }

    pub(super) fn repairs(&self) -> impl Iterator<Item = Repair> {
        self.pieces.iter().filter_map(|piece| piece.repair)
    }
}

/// Makes an excerpt of an excerpt.
pub(super) struct Builder<'p> {
    parent: Part<'p>,
    text: String,
    pieces: Vec<Segment>,
}

impl<'p> Builder<'p> {
    pub fn new(parent: &'p Excerpt) -> Self {
        Self { parent: parent.as_part(), text: String::new(), pieces: Vec::new() }
    }

    pub fn copy(&mut self, range: Range<usize>) {
        let Span { start, end } = Span::new(range.start, range.end);
        let pieces = &self.parent.origin.pieces;
        // A deletion is a piece of no length, so several pieces may start at one place.
        let mut first = pieces.partition_point(|piece| piece.start < start);
        if pieces.get(first).is_none_or(|piece| piece.start > start) {
            first = first.saturating_sub(1);
        }
        for (index, piece) in pieces.iter().enumerate().skip(first) {
            if piece.start >= end {
                break;
            }
            let from = piece.start.max(start);
            let to = pieces.get(index + 1).map_or(end, |next| next.start.min(end));
            let source = match piece.repair {
                Some(_) => piece.source,
                None => Span {
                    start: piece.source.start + (from - piece.start),
                    end: piece.source.start + (to - piece.start),
                },
            };
            match self.pieces.last_mut() {
                Some(last)
                    if last.repair.or(piece.repair).is_none()
                        && last.source.end == source.start =>
                {
                    last.source.end = source.end;
                }
                _ => {
                    let start = self.text.len() as u32 + (from - start);
                    self.pieces.push(Segment { start, source, repair: piece.repair });
                }
            }
        }
        self.text.push_str(&self.parent.text[range]);
    }

    /// Puts `text` in the place of a range of the parent.
    pub fn replace(&mut self, range: Range<usize>, text: &str, repair: Repair) {
        let source = self.parent.origin.place(Span::new(range.start, range.end));
        self.pieces.push(Segment { start: self.text.len() as u32, source, repair: Some(repair) });
        self.text.push_str(text);
    }

    pub fn finish(self) -> Excerpt<'static> {
        Excerpt { text: self.text.into(), pieces: self.pieces.into() }
    }
}
