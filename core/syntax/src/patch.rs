//! Applies a module's changes to its source text, and leaves the rest as its author wrote it.
//!
//! Each op is printed before and after the change, and the words that differ are replaced in the
//! text. For example, changing the type of `%y = math.exp %x : f16 // hot` replaces only `f16`. The
//! text may spell an op differently from the printer, so the caller must parse the result to check
//! it.

use std::ops::Range;

use rustc_hash::FxHashSet;
use ulpwise_diag::Span;
use ulpwise_ir::{BlockId, Module, Name, OpId, ValueId, Writer};

use super::lexer::{Lexer, is_word_byte};
use super::{Era, OpPrinter, Table};

/// An op with more different words to replace than this is printed anew.
const MAX_WORDS: usize = 64;

/// How much is rewritten for one change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    Word,
    Op,
    Module,
}

/// A text, the module that it was parsed to, and a changed copy of that module.
pub struct Patch<'a> {
    text: &'a str,
    extents: &'a [Span],
    before: OpPrinter<'a>,
    after: OpPrinter<'a>,
    grain: Grain,
    edits: Vec<(Range<usize>, String)>,
}

impl<'a> Patch<'a> {
    /// `extents` are the [`Parsed::extents`](super::Parsed::extents) of `before`.
    pub fn new(
        text: &'a str,
        extents: &'a [Span],
        [before, after]: [&'a Module; 2],
        table: &'a dyn Table,
        era: Era,
    ) -> Option<Self> {
        let names = names(text, before, after);
        let [before, after] = [before, after].map(|it| OpPrinter::named(it, table, era, &names));
        let (before, after) = (before?, after?);
        Some(Self { text, extents, before, after, grain: Grain::Word, edits: Vec::new() })
    }

    /// The changed text. The comments of whatever is printed anew move to just above it.
    pub fn apply(&mut self, grain: Grain) -> Option<String> {
        let root = self.after.module.root?;
        if grain == Grain::Module {
            let module = self.after.alone(root, false, true);
            let out = format!("{}{module}\n", comments(self.text));
            let mut writer = Writer { out, ..Writer::default() };
            writer.resources(&self.after.module.resources);
            return Some(writer.out);
        }
        self.grain = grain;
        self.op(root);
        let mut edits = std::mem::take(&mut self.edits);
        edits.sort_by_key(|(range, _)| range.start);
        let (mut out, mut done) = (String::new(), 0);
        for (range, new) in edits {
            out.extend([self.text.get(done..range.start)?, &new]);
            done = range.end;
        }
        Some(out + &self.text[done..])
    }

    /// The op's range in the text. `None` for an implicit op or a new one.
    fn extent(&self, op: OpId) -> Option<Range<usize>> {
        self.extents.get(op.index()).map(|span| span.range()).filter(|range| !range.is_empty())
    }

    /// Edits an op that has stayed in its place. Says whether it was printed anew.
    fn op(&mut self, op: OpId) -> bool {
        if let Some(extent) = self.extent(op)
            && self.reword(op, extent.clone()).is_none()
        {
            let new = comments(&self.text[extent.clone()]) + &self.after.alone(op, false, true);
            self.edits.push((extent.clone(), new.replace('\n', &self.gap(extent.start, "\n"))));
            return true;
        }
        let after = self.after.module;
        for &block in after[op].regions.iter().flat_map(|&region| &after[region].blocks) {
            if block.index() < self.before.module.block_count() {
                self.block(block);
            }
        }
        false
    }

    /// Replaces the words of the op itself that have changed. `None` if they cannot all be located
    /// unambiguously in the text.
    fn reword(&mut self, op: OpId, extent: Range<usize>) -> Option<()> {
        let is_generic = self.text[self.before.module[op].span.range()].starts_with('"');
        let [old, new] =
            [&mut self.before, &mut self.after].map(|it| it.alone(op, is_generic, false));
        if old == new {
            return Some(());
        }
        let [old, new] = [&old, &new]
            .map(|text| words(text, 0..text.len()).map(|word| &text[word]).collect::<Vec<_>>());
        if self.grain == Grain::Op || old.len() != new.len() {
            return None;
        }
        let (mut written, mut start) = (Vec::new(), extent.start);
        let inner = self.before.module.children(op).filter_map(|child| self.extent(child));
        for child in inner.chain(std::iter::once(extent.end..extent.end)) {
            written.extend(words(self.text, start..child.start));
            start = child.end;
        }
        let (mut edits, mut done) = (Vec::new(), Vec::new());
        for (&word, _) in old.iter().zip(&new).filter(|(old, new)| old != new) {
            if done.contains(&word) {
                continue;
            }
            done.push(word);
            let pairs = old.iter().zip(&new).filter(|(old, _)| **old == word);
            let wanted: Vec<&str> = pairs.map(|(_, &new)| new).collect();
            let places = written.iter().filter(|&place| self.text[place.clone()] == *word);
            let (count, is_uniform) =
                (places.clone().count(), wanted.iter().all(|&it| it == wanted[0]));
            if done.len() > MAX_WORDS || count != wanted.len() && (count == 0 || !is_uniform) {
                return None;
            }
            edits.extend(places.cloned().zip(wanted.iter().cycle().map(|&new| new.to_owned())));
        }
        self.edits.append(&mut edits);
        Some(())
    }

    fn block(&mut self, block: BlockId) {
        let (before, after) = (self.before.module, self.after.module);
        let mut written = before[block].ops.iter().copied();
        let is_new = |op: OpId| op.index() >= before.op_count() || before[op].parent != Some(block);
        // `waiting` holds the ops that are not written in the text, each with whether it is
        // implicit there.
        let (mut waiting, mut last) = (Vec::new(), None::<Range<usize>>);
        for &op in &after[block].ops {
            let done = last.as_ref().map_or(0, |last| last.end);
            match self.extent(op) {
                None if !is_new(op) => {
                    self.op(op);
                    waiting.push((op, true));
                }
                Some(extent) if !is_new(op) && extent.start >= done => {
                    written.by_ref().take_while(|&old| old != op).for_each(|old| self.remove(old));
                    let (at, gap) = (self.edits.len(), self.gap(extent.start, " "));
                    self.edits.push((extent.start..extent.start, String::new()));
                    // If the op is printed anew, the operands that its old spelling only implied
                    // must be written out too.
                    let is_printed = self.op(op);
                    for (op, _) in waiting.drain(..).filter(|it| is_printed || !it.1) {
                        let new = self.after.alone(op, false, true) + "\n";
                        self.edits[at].1 += &new.replace('\n', &gap);
                    }
                    last = Some(extent);
                }
                _ => waiting.push((op, false)),
            }
        }
        written.for_each(|old| self.remove(old));
        let Some(last) = last else { return };
        let (end, gap) =
            (self.end_of_line(last.end).unwrap_or(last.end), self.gap(last.start, "\n"));
        for (op, _) in waiting.into_iter().filter(|it| !it.1) {
            let new = format!("\n{}", self.after.alone(op, false, true));
            self.edits.push((end..end, new.replace('\n', &gap)));
        }
    }

    /// Takes out an op, with its line if nothing else is on that.
    fn remove(&mut self, op: OpId) {
        let Some(Range { start, end }) = self.extent(op) else { return };
        let kept = comments(&self.text[start..end]).replace('\n', &self.gap(start, "\n"));
        let rest = self.text[end..].trim_start_matches([' ', '\t']);
        let range = match (self.indent(start), rest.strip_prefix('\n')) {
            (Some(indent), Some(next)) if kept.is_empty() => {
                start - indent.len()..self.text.len() - next.len()
            }
            _ => start..self.text.len() - rest.len(),
        };
        self.edits.push((range, kept));
    }

    /// The blanks before `at`, if nothing else is before it on its line.
    fn indent(&self, at: usize) -> Option<&'a str> {
        let before = self.text[..at].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n')).then(|| &self.text[before.len()..at])
    }

    /// A newline and the indentation of the op at `at`, or `inline` if that op does not start its
    /// line.
    fn gap(&self, at: usize, inline: &str) -> String {
        self.indent(at).map_or_else(|| inline.to_owned(), |indent| format!("\n{indent}"))
    }

    /// The end of the line, if no more than a comment follows `at` on it.
    fn end_of_line(&self, at: usize) -> Option<usize> {
        let rest = self.text[at..].lines().next()?;
        (rest.trim_ascii().is_empty() || rest.trim_ascii().starts_with("//"))
            .then(|| at + rest.len())
    }
}

/// The names, strings, numbers and marks in a range of a text, without its comments.
fn words(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut lexer = Lexer::new(text);
    lexer.seek(range.start);
    std::iter::from_fn(move || {
        let start = Some(lexer.at).filter(|&at| at < range.end)?;
        let end = match lexer.peek() {
            b'"' => lexer.string_end(start).unwrap_or(start),
            b'%' => lexer.run(lexer.name_end(start), |byte| byte == b'#' || byte.is_ascii_digit()),
            _ => lexer.run(start, is_word_byte),
        };
        lexer.seek(text.ceil_char_boundary(end.max(start + 1)));
        Some(start..lexer.end)
    })
}

/// The comments of a text, each as a whole line.
pub fn comments(text: &str) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for word in words(text, 0..text.len()).chain(std::iter::once(text.len()..text.len())) {
        let lines = text[done..word.start].lines().map(str::trim_ascii);
        out.extend(lines.filter(|line| line.starts_with("//")).flat_map(|line| [line, "\n"]));
        done = word.end;
    }
    out
}

/// The name of each value, without its `%`. A new value is named after the value at its span, or
/// else after its op's first operand, plus its element type: a cast of `%sum` is `%sum_f32`.
fn names(text: &str, before: &Module, after: &Module) -> Vec<Name> {
    let mut names = vec![Name::from(""); after.value_count()];
    for value in before.all_ops().flat_map(|op| before.defined_by(op)) {
        names[value.index()] = written(text, before, value).unwrap_or_default().into();
    }
    let (mut taken, mut clashes) = (names.iter().cloned().collect::<FxHashSet<Name>>(), 0);
    for op in after.all_ops() {
        for value in after.defined_by(op) {
            if !names[value.index()].is_empty() {
                continue;
            }
            let stem = stem(text, after, &names, value);
            let mut name = Name::from(&*stem);
            while !taken.insert(name.clone()) {
                clashes += 1;
                name = format!("{stem}_{clashes}").into();
            }
            names[value.index()] = name;
        }
    }
    names
}

fn written<'a>(text: &'a str, module: &Module, value: ValueId) -> Option<&'a str> {
    text.get(module.value_span(value).range())?.strip_prefix('%')
}

fn stem(text: &str, module: &Module, names: &[Name], value: ValueId) -> String {
    /// Without a bound, names would grow along a chain of new ops.
    const MAX_LEN: usize = 32;
    let op = module.defining_op(value).map(|op| &module[op]);
    let source =
        written(text, module, value).or_else(|| Some(&*names[op?.operands.first()?.index()]));
    let source = source.filter(|name| (1..=MAX_LEN).contains(&name.len()));
    let source = source.or_else(|| op?.name.rsplit('.').next()).unwrap_or("arg");
    let lead = if source.starts_with(|c: char| c.is_ascii_digit()) { "v" } else { "" };
    let mut stem = format!("{lead}{source}_{}", module.ty(value).element());
    stem.retain(|c| c.is_ascii_alphanumeric() || c == '_');
    stem
}
