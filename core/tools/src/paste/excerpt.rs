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
    /// The range of the user's text that it came from. The bytes correspond one to one, unless the
    /// segment is a repair.
    source: Span,
    repair: Option<Repair>,
}

/// Maps offsets in a [`Part`] back to offsets in the user's text.
#[derive(Clone, Debug)]
pub struct SourceMap {
    segments: Arc<[Segment]>,
    /// Where the part starts in its excerpt.
    start: u32,
}

impl SourceMap {
    pub fn place(&self, span: Span) -> Span {
        let [start, end] = [span.start, span.end].map(|at| at.saturating_add(self.start));
        let last_where = |wanted: &dyn Fn(&Segment) -> bool| {
            self.segments[..self.segments.partition_point(wanted)].last()
        };
        let within = |segment: &Segment, at: u32| {
            segment.source.start.saturating_add(at - segment.start).min(segment.source.end)
        };
        let first =
            last_where(&|segment| segment.start <= start).map_or(0, |segment| {
                match segment.repair {
                    Some(_) => segment.source.start,
                    None => within(segment, start),
                }
            });
        let last =
            last_where(&|segment| segment.start < end).map_or(0, |segment| match segment.repair {
                Some(_) => segment.source.end,
                None => within(segment, end),
            });
        Span { start: first, end: last.max(first) }
    }

    /// Maps every span of a diagnostic to the user's text.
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
            origin: SourceMap { segments: self.origin.segments.clone(), start },
        }
    }
}

/// Some of the user's text, perhaps repaired.
#[derive(Clone, Debug)]
pub struct Excerpt<'a> {
    text: Cow<'a, str>,
    segments: Arc<[Segment]>,
}

impl<'a> Excerpt<'a> {
    /// All of the user's text, as it is.
    pub fn whole(text: &'a str) -> Self {
        let segment = Segment { start: 0, source: Span::new(0, text.len()), repair: None };
        Self { text: text.into(), segments: [segment].into() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn as_part(&self) -> Part<'_> {
        Part { text: &self.text, origin: SourceMap { segments: self.segments.clone(), start: 0 } }
    }

    pub(super) fn repairs(&self) -> impl Iterator<Item = Repair> {
        self.segments.iter().filter_map(|segment| segment.repair)
    }
}

/// Builds a new excerpt by copying and replacing ranges of a parent excerpt.
pub(super) struct Builder<'p> {
    parent: Part<'p>,
    text: String,
    segments: Vec<Segment>,
}

impl<'p> Builder<'p> {
    pub fn new(parent: &'p Excerpt) -> Self {
        Self { parent: parent.as_part(), text: String::new(), segments: Vec::new() }
    }

    pub fn copy(&mut self, range: Range<usize>) {
        let Span { start, end } = Span::new(range.start, range.end);
        let segments = &self.parent.origin.segments;
        // A deletion is an empty segment, so several segments may start at the same offset.
        let mut first = segments.partition_point(|segment| segment.start < start);
        if segments.get(first).is_none_or(|segment| segment.start > start) {
            first = first.saturating_sub(1);
        }
        for (index, segment) in segments.iter().enumerate().skip(first) {
            if segment.start >= end {
                break;
            }
            let from = segment.start.max(start);
            let to = segments.get(index + 1).map_or(end, |next| next.start.min(end));
            let source = match segment.repair {
                Some(_) => segment.source,
                None => Span {
                    start: segment.source.start + (from - segment.start),
                    end: segment.source.start + (to - segment.start),
                },
            };
            match self.segments.last_mut() {
                Some(last)
                    if last.repair.or(segment.repair).is_none()
                        && last.source.end == source.start =>
                {
                    last.source.end = source.end;
                }
                _ => {
                    let start = self.text.len() as u32 + (from - start);
                    self.segments.push(Segment { start, source, repair: segment.repair });
                }
            }
        }
        self.text.push_str(&self.parent.text[range]);
    }

    /// Puts `text` in the place of a range of the parent.
    pub fn replace(&mut self, range: Range<usize>, text: &str, repair: Repair) {
        let source = self.parent.origin.place(Span::new(range.start, range.end));
        self.segments.push(Segment { start: self.text.len() as u32, source, repair: Some(repair) });
        self.text.push_str(text);
    }

    pub fn finish(self) -> Excerpt<'static> {
        Excerpt { text: self.text.into(), segments: self.segments.into() }
    }
}
