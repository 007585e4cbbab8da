//! Undoes what editors, browsers, terminals and mailing lists do to characters.
//!
//! A valid file may contain any of these characters in a string or a comment. So a kind of damage
//! is repaired only if it appears at least once where MLIR does not allow it. It is then repaired
//! throughout the text.

use ulpwise_diag::counted;

use std::ops::Range;

use memchr::{memchr, memchr3, memmem};

use super::excerpt::{Builder, Excerpt};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Repair {
    ByteOrderMark,
    LineEnding,
    Space,
    Invisible,
    Colour,
    Escape,
    Tag,
    Quote,
    AtSign,
    Mention,
    ElementType,
    Prefix,
    StringEscape,
    DoubledBrace,
    Field,
    ClosingBrace,
    /// A line break, divider or comment mark that sets the IR out as a file.
    Layout,
}

impl Repair {
    /// Says that this repair was made `count` times, if that is worth saying.
    pub fn describe(self, count: usize) -> Option<String> {
        let (verb, thing, rest) = match self {
            Self::ByteOrderMark => ("removed", "byte order mark", ""),
            Self::LineEnding => ("removed", "carriage return", ""),
            Self::Space => ("replaced", "non-breaking space", ""),
            Self::Invisible => ("removed", "zero-width character", ""),
            Self::Colour => ("removed", "terminal colour code", ""),
            Self::Escape => ("undid", "HTML escape", ""),
            Self::Tag => ("removed", "HTML tag", ""),
            Self::Quote => ("straightened", "curly quote", ""),
            Self::AtSign => ("restored", "`@` sign", " that a mailing list had turned into ` at `"),
            Self::Mention => ("restored", "symbol", " that GitHub had turned into a link"),
            Self::ElementType => {
                ("gave", "bare `tensor`", " rank 0 and the only element type that the IR has")
            }
            Self::Prefix => ("removed the prefix or number of", "line", ""),
            Self::StringEscape => ("undid", "escape", " of a string literal"),
            Self::DoubledBrace => ("undid", "doubled brace", " of a Python string"),
            Self::Field => {
                ("filled in", "field", " of a Python string, from the script's constants")
            }
            Self::ClosingBrace => ("added", "closing brace", " where a diff hunk was cut"),
            Self::Layout => return None,
        };
        Some(format!("{verb} {}{rest}", counted(count, thing)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Code,
    String,
    Comment,
}

pub(super) struct Replacement {
    range: Range<usize>,
    with: String,
    repair: Repair,
}

impl Replacement {
    pub fn new(range: Range<usize>, with: impl Into<String>, repair: Repair) -> Self {
        Self { range, with: with.into(), repair }
    }
}

pub(super) fn repair(excerpt: Excerpt) -> Excerpt {
    let text = excerpt.text();
    let mut edits = if may_be_damaged(text) { damaged_characters(text) } else { Vec::new() };
    // A tag's line break is not wanted next to a real one.
    for edit in edits.iter_mut().filter(|edit| edit.repair == Repair::Tag) {
        let (before, after) = (&text[..edit.range.start], &text[edit.range.end..]);
        if before.ends_with('\n') || after.starts_with(['\r', '\n']) {
            edit.with.clear();
        }
    }
    restore_at_signs(apply(excerpt, edits))
}

/// Makes the edits, which are in order and do not overlap.
pub(super) fn apply(parent: Excerpt, edits: Vec<Replacement>) -> Excerpt {
    if edits.is_empty() {
        return parent;
    }
    let mut builder = Builder::new(&parent);
    let mut done = 0;
    for Replacement { range, with, repair } in edits {
        builder.copy(done..range.start);
        done = range.end;
        builder.replace(range, &with, repair);
    }
    builder.copy(done..parent.text().len());
    builder.finish()
}

fn may_be_damaged(text: &str) -> bool {
    let bytes = text.as_bytes();
    !text.is_ascii()
        || memchr3(b'&', b'\r', 0x1b, bytes).is_some()
        || ["</", "<br", "<!--"].iter().any(|tag| memmem::find(bytes, tag.as_bytes()).is_some())
}

fn damaged_characters(text: &str) -> Vec<Replacement> {
    let bytes = text.as_bytes();
    let mut edits = Vec::new();
    let mut proven = [false; Repair::Layout as usize];
    let (mut at, mut place) = (0, Place::Code);
    let matters = |&byte: &u8| byte >= 0x80 || b"\n\r\x1b\"\\/&<".contains(&byte);
    while let Some(skipped) = bytes[at..].iter().position(matters) {
        at += skipped;
        let rest = &text[at..];
        match damage(rest) {
            Some((_, _, Repair::Quote)) if place == Place::String => {}
            Some((len, with, repair)) => {
                // `<p>` could be the body of an attribute, but `</p>` could not.
                let telling = repair != Repair::Tag
                    || ["</", "<br>", "<br/", "<br /", "<!"]
                        .iter()
                        .any(|tag| rest.starts_with(tag));
                proven[repair as usize] |=
                    repair == Repair::LineEnding || (telling && place == Place::Code);
                edits.push(Replacement::new(at..at + len, String::from_iter(with), repair));
                if with == Some('\n') {
                    place = Place::Code;
                }
                at += len;
                continue;
            }
            None => {}
        }
        match (bytes[at], place) {
            (b'\n', _) | (b'"', Place::String) => place = Place::Code,
            (b'"', Place::Code) => place = Place::String,
            (b'/', Place::Code) if rest.starts_with("//") => place = Place::Comment,
            (b'\\', Place::String) if rest[1..].starts_with(['"', '\\']) => at += 1,
            _ => {}
        }
        at = text.ceil_char_boundary(at + 1);
    }
    edits.retain(|edit| proven[edit.repair as usize]);
    edits
}

/// The length of the damage that `rest` starts with, and the character that it stands for.
fn damage(rest: &str) -> Option<(usize, Option<char>, Repair)> {
    let first = rest.chars().next()?;
    let (len, with, repair) = match first {
        '\r' => (1, (!rest[1..].starts_with(['\n', '\r'])).then_some('\n'), Repair::LineEnding),
        '\x1b' => {
            let codes = rest.strip_prefix("\x1b[")?;
            let end = codes.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
            end.starts_with(['m', 'K']).then_some((
                rest.len() - end.len() + 1,
                None,
                Repair::Colour,
            ))?
        }
        '&' => {
            let (len, meant) = html_escape(rest)?;
            (len, lookalike(meant).map_or(Some(meant), |(with, _)| with), Repair::Escape)
        }
        '<' => html_tag(rest).map(|(len, breaks)| (len, breaks.then_some('\n'), Repair::Tag))?,
        _ => lookalike(first).map(|(with, repair)| (first.len_utf8(), with, repair))?,
    };
    Some((len, with, repair))
}

fn lookalike(found: char) -> Option<(Option<char>, Repair)> {
    Some(match found {
        '\u{feff}' => (None, Repair::ByteOrderMark),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => {
            (Some(' '), Repair::Space)
        }
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => (None, Repair::Invisible),
        '“' | '”' | '„' => (Some('"'), Repair::Quote),
        '‘' | '’' => (Some('\''), Repair::Quote),
        _ => return None,
    })
}

fn html_escape(rest: &str) -> Option<(usize, char)> {
    // Text that was escaped twice has `&amp;lt;`.
    let body = rest[1..].trim_start_matches("amp;");
    let skipped = rest.len() - body.len();
    let named = body.bytes().take(9).position(|byte| byte == b';').and_then(|end| {
        let meant = match &body[..end] {
            "lt" => '<',
            "gt" => '>',
            "quot" => '"',
            "apos" => '\'',
            "nbsp" => ' ',
            name => {
                let number = name.strip_prefix('#')?;
                let (digits, radix) =
                    number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
                char::from_u32(u32::from_str_radix(digits, radix).ok()?)?
            }
        };
        Some((skipped + end + 1, meant))
    });
    named.or((skipped > 1).then_some((skipped, '&')))
}

/// The length of the tag that `rest` starts with, and whether it breaks the line.
fn html_tag(rest: &str) -> Option<(usize, bool)> {
    const EMPTY_COMMENT: &str = "<!-- -->";
    const BLOCKS: [&str; 10] =
        ["pre", "p", "div", "br", "td", "tr", "li", "blockquote", "details", "summary"];
    const INLINE: [&str; 8] = ["code", "span", "tt", "a", "b", "i", "em", "strong"];
    const MAX_LEN: usize = 400;
    if rest.starts_with(EMPTY_COMMENT) {
        return Some((EMPTY_COMMENT.len(), false));
    }
    let inner = rest[1..].strip_prefix('/').unwrap_or(&rest[1..]);
    let (name, after) = inner.split_at(inner.bytes().take_while(u8::is_ascii_lowercase).count());
    let breaks = BLOCKS.contains(&name);
    if !(breaks || INLINE.contains(&name)) || !after.starts_with(['>', '/', ' ', '\u{a0}']) {
        return None;
    }
    let end = memchr(b'>', &rest.as_bytes()[..rest.len().min(MAX_LEN)])?;
    (!rest[..end].contains('\n')).then_some((end + 1, breaks))
}

/// Mailing lists take `expected-error@+1` for an address, and hide it as `expected-error at +1`.
fn restore_at_signs(excerpt: Excerpt) -> Excerpt {
    const HIDDEN: &str = " at ";
    let text = excerpt.text();
    let is_hidden = |&at: &usize| {
        let before = text[..at].strip_suffix("-re").unwrap_or(&text[..at]);
        let severity = ["error", "warning", "note", "remark"].map(|word| before.strip_suffix(word));
        severity.into_iter().flatten().any(|start| start.ends_with("expected-"))
            && ["+", "-", "above", "below", "unknown"]
                .iter()
                .any(|place| text[at + HIDDEN.len()..].starts_with(place))
    };
    let edits: Vec<_> = memmem::find_iter(text.as_bytes(), HIDDEN)
        .filter(is_hidden)
        .map(|at| Replacement::new(at..at + HIDDEN.len(), '@', Repair::AtSign))
        .collect();
    apply(excerpt, edits)
}
