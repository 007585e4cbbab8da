//! Reads the new side of a diff hunk, and makes whole programs of it.
//!
//! A hunk starts and ends wherever its context does. What is cut off and unchanged is dropped. A
//! changed function that lacks only its closing braces gets them. Of any other changed fragment,
//! the ops that are complete are kept, as ops outside a function.

use super::line::{Line, Look, brackets, depth_after, is_divider, look};

#[derive(Clone, Copy)]
struct Row<'a> {
    line: Line<'a>,
    added: bool,
}

/// Some lines of a hunk that can be parsed by themselves.
pub(super) struct Mended<'a> {
    pub lines: Vec<Line<'a>>,
    pub missing_braces: usize,
    /// Whether the function around these ops was cut off.
    pub loose: bool,
}

pub(super) struct Hunk<'a> {
    rows: Vec<Row<'a>>,
    /// How many lines of the text it takes.
    pub len: usize,
}

impl<'a> Hunk<'a> {
    /// Reads the hunk that `lines` start with, whether or not it has its `@@` header.
    pub fn read(lines: &[Line<'a>], is_mlir: bool) -> Self {
        let has_header = lines[0].look() == Look::Hunk;
        let mut left = new_side_count(lines[0].text).filter(|_| has_header).unwrap_or(usize::MAX);
        let mut hunk = Self { rows: Vec::new(), len: has_header.into() };
        for &line in &lines[hunk.len..] {
            let look = line.look();
            let marker = line.text.bytes().next().filter(|byte| b"+- ".contains(byte));
            // An archive may have dropped the space before each line of context.
            let ends = match (look, marker) {
                (Look::Change, _) => false,
                (Look::Hunk | Look::DiffFile, _) | (Look::Fence, None) => true,
                _ if left == 0 || line.text.starts_with("----") => true,
                (_, None) => {
                    is_mlir && (look.is_foreign() || (look == Look::Unknown && hunk.after_blank()))
                }
                _ => false,
            };
            if ends && hunk.len > 0 {
                break;
            }
            hunk.len += 1;
            let line = if look == Look::Change && !has_header {
                line.skip(line.text.len() - line.text.trim_ascii_start().len())
            } else {
                line
            };
            match line.text.bytes().next() {
                Some(b'-') if !line.text.starts_with("-> ") => continue,
                Some(b'\\') => continue,
                Some(marker @ (b'+' | b' ')) => {
                    hunk.rows.push(Row { line: line.skip(1), added: marker == b'+' });
                }
                _ => hunk.rows.push(Row { line, added: false }),
            }
            left = left.saturating_sub(1);
        }
        hunk
    }

    /// Puts lines that came before the first change in front, as context.
    pub fn prepend(&mut self, context: &[Line<'a>]) {
        self.rows.splice(..0, context.iter().map(|&line| Row { line, added: false }));
    }

    fn after_blank(&self) -> bool {
        self.rows.last().is_some_and(|row| row.line.look() == Look::Blank)
    }

    pub fn mend(&self) -> Vec<Mended<'a>> {
        let mut mended = Vec::new();
        for part in self.rows.split(|row| is_divider(row.line.text)) {
            let (tail, rest) = part.split_at(tail_len(part));
            let (whole, head) = rest.split_at(whole_len(rest));
            let defines = |rows: &[Row]| rows.iter().any(|row| row.line.look() == Look::Definition);
            if !defines(rest)
                && rest
                    .iter()
                    .any(|row| row.line.look() != Look::Alias && row.line.look().is_code())
            {
                mended.extend(complete_ops(part));
                continue;
            }
            mended.extend(complete_ops(tail));
            let last = head
                .iter()
                .rfind(|row| row.line.look().is_code() && row.line.text.trim_ascii() != "}");
            let closable = is_changed(head) && last.is_some_and(|row| is_return(row.line.text));
            let kept = if closable { rest } else { whole };
            mended.push(Mended {
                lines: kept.iter().map(|row| row.line).collect(),
                missing_braces: kept.iter().fold(0, |depth, row| depth_after(depth, row.line.text)),
                loose: false,
            });
            if !closable {
                mended.extend(complete_ops(head));
            }
        }
        mended
    }
}

/// The 19 of `@@ -2027,3 +2027,19 @@`.
fn new_side_count(header: &str) -> Option<usize> {
    let range = header.split_ascii_whitespace().nth(2)?.strip_prefix('+')?;
    range.split_once(',').map_or(Some(1), |(_, count)| count.parse().ok())
}

fn is_changed(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.added && row.line.look() != Look::Blank)
}

fn first_word(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '"']).split([' ', '"']).next().unwrap_or(line)
}

fn is_return(line: &str) -> bool {
    first_word(line).rsplit('.').next() == Some("return")
}

/// For each row, whether it has a closing and whether it has an opening bracket with no partner.
fn unmatched(rows: &[Row]) -> Vec<(bool, bool)> {
    let mut marks = vec![(false, false); rows.len()];
    let mut open = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        for (_, opens) in brackets(row.line.text) {
            if opens {
                open.push(index);
            } else if open.pop().is_none() {
                marks[index].0 = true;
            }
        }
    }
    open.into_iter().for_each(|index| marks[index].1 = true);
    marks
}

/// How many rows end something whose start is not in the hunk.
fn tail_len(rows: &[Row]) -> usize {
    unmatched(rows).iter().rposition(|marks| marks.0).map_or(0, |last| last + 1)
}

/// How many rows come before the definition that is left open, with its comments.
fn whole_len(rows: &[Row]) -> usize {
    let Some(open) = unmatched(rows).iter().position(|marks| marks.1) else { return rows.len() };
    let start = rows[..=open].iter().rposition(|row| row.line.look().starts_ir()).unwrap_or(0);
    rows[..start].iter().rposition(|row| row.line.look() != Look::Comment).map_or(0, |at| at + 1)
}

/// The ops of a changed fragment that lie wholly within it, but for terminators.
fn complete_ops<'a>(rows: &[Row<'a>]) -> Option<Mended<'a>> {
    let mut lines = Vec::new();
    // `start` is where the current op's lines begin, and is `None` while they are being dropped.
    let (mut depth, mut start) = (0, None);
    for (row, (closes, opens)) in rows.iter().zip(unmatched(rows)) {
        let text = row.line.text;
        let look = look(text);
        if depth == 0 {
            let word = first_word(text);
            if closes || is_return(text) || word.ends_with("yield") || word.starts_with('^') {
                start = None;
            } else if matches!(look, Look::Op | Look::Alias)
                || text.trim_ascii_start().starts_with('%') && text.contains(" = ")
            {
                start = Some(lines.len());
            } else if look == Look::Definition {
                start = None;
            }
        }
        if opens {
            lines.truncate(start.take().unwrap_or(lines.len()));
            depth = 0;
        } else {
            depth = depth_after(depth, text);
            if start.is_some() || look == Look::Comment {
                lines.push(row.line);
            }
        }
    }
    is_changed(rows).then_some(Mended { lines, missing_braces: 0, loose: true })
}
