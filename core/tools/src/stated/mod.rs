//! Reads what a bug report states around its IR: the commands, the outputs, and what each piece of
//! IR is.
//!
//! ```text
//! func.func @neg(%x: tensor<2xi32>) …                        Version::Source
//! $ iree-run-module --function=neg --input="2xi32=1 2"       a Command, with its Call
//! 2xi32=-1 2                                                 an Output: observed, of that command
//! I expected [-1, -2].                                       an Output: expected
//! ```
//!
//! `passage` sorts the lines into IR, code and prose. `command` reads the commands, `array` finds
//! printed values, and `script` finds inputs. `cue` tells from the words before a value whose it is,
//! and `version` does the same for a piece of IR. Nothing here runs a
//! program, and a value whose owner is in doubt is marked so, not guessed.

mod array;
mod command;
mod cue;
mod passage;
mod script;
#[cfg(test)]
mod tests;
mod version;

pub(crate) use array::printed_numbers;
pub use command::{Call, Command, Stage, pass_names};
use serde::{Deserialize, Serialize};
use ulpwise_diag::Span;
use ulpwise_values::printed::Digits;
pub use version::Version;

use crate::paste::{self, Part};
use cue::Cue;
use passage::{Kind, Line};

/// Whose an output is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// A compiler gave it for the program.
    Observed,
    /// The reporter wanted it, or took it from a reference such as numpy.
    Expected,
    /// The report does not say.
    Unclear,
}

/// The values of one run, as the report shows them.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    pub role: Role,
    /// Whether the report plainly says that these are the program's outputs. "The load returns 5"
    /// may be about some other value.
    pub is_certain: bool,
    /// Whether the reporter shows it as the good run, such as the one without the pass.
    pub is_baseline: bool,
    /// Whether its one number stands for every element, as in "the output is all zeros".
    pub is_uniform: bool,
    pub span: Span,
    /// The text of each printed value or result.
    pub values: Vec<String>,
    pub digits: Digits,
    /// The position in [`Stated::commands`] of the command that printed it.
    pub command: Option<usize>,
}

/// All that a report states, each list in the order of the text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stated {
    /// One for each part of IR, with its place.
    pub parts: Vec<(Span, Version)>,
    pub commands: Vec<Command>,
    pub outputs: Vec<Output>,
    /// Values that are labelled as inputs, or that a script builds.
    pub arrays: Vec<(Span, String)>,
    /// The flags of the passes that its sentences name.
    pub mentioned: Vec<String>,
    /// Where it says that the compiled program ended in SIGFPE.
    pub trap: Option<Span>,
    /// Whether it tells of a crash, or of runs that disagree.
    pub tells_of_another_run: bool,
}

impl Stated {
    /// Reads `text`, in which [`paste::find`] found these `parts`.
    pub fn read(text: &str, parts: &[Part]) -> Self {
        let places = parts.iter().map(|part| part.origin.place(Span::new(0, part.text.len())));
        let places = Vec::from_iter(places);
        let cleaned = paste::clean(text);
        let report = cleaned.as_part();
        let lines = passage::lines(&report, &places);
        let mut reader = Reader {
            places: &places,
            captions: captions(parts),
            functions: functions(parts),
            ..Reader::default()
        };
        let mut at = 0;
        while at < lines.len() {
            at += reader.step(&lines[at..]);
        }
        let mut stated = reader.stated;
        let commands = stated.commands.iter_mut().map(|command| &mut command.span);
        let outputs = stated.outputs.iter_mut().map(|output| &mut output.span);
        // With a stack dump, it is a tool that crashed.
        stated.trap.take_if(|_| text.contains("Stack dump") || text.contains("PLEASE submit"));
        let arrays = stated.arrays.iter_mut().map(|(span, _)| span);
        for span in commands.chain(outputs).chain(arrays).chain(&mut stated.trap) {
            *span = report.origin.place(*span);
        }
        let unseen = places[stated.parts.len()..].iter();
        stated.parts.extend(unseen.map(|&place| (place, Version::Source)));
        // A tool's output stands in for the program only if the report has none.
        if stated.parts.iter().all(|it| it.1 != Version::Source)
            && let Some(first) = stated.parts.first_mut()
        {
            first.1 = Version::Source;
        }
        stated
    }

    /// The entry and the inputs of the first command in `text` that runs a program.
    pub fn call_in(text: &str) -> Option<Call> {
        // Most texts are IR alone, and may be large.
        if !["runner", "RUNNER", "-run-m", "-benchmark-m"].iter().any(|tool| text.contains(tool)) {
            return None;
        }
        let found = paste::find(text).ok()?;
        let stated = Self::read(text, &Vec::from_iter(found.parts()));
        let mut calls = stated.commands.into_iter().filter_map(|command| command.call);
        let is_here = |entry: &String| text.contains(&format!("@{entry}("));
        calls.find(|call| call.entry.as_ref().map_or(!call.inputs.is_empty(), is_here))
    }
}

/// The most bytes of prose that are kept as the label of what follows.
const MAX_LABEL: usize = 400;

/// The most passes that are taken from sentences, and captions and functions from the IR.
const MAX_MENTIONED: usize = 8;
const MAX_CAPTIONS: usize = 256;

/// What the IR prints before its values, as with `vector.print str "sum="`. The longest come first.
fn captions<'a>(parts: &[Part<'a>]) -> Vec<&'a str> {
    let strings = parts.iter().flat_map(|part| part.text.split("vector.print str \"").skip(1));
    let captions = strings.filter_map(|rest| rest.split(['"', '\\']).next()).map(str::trim);
    let is_words = |caption: &&str| caption.contains(|c: char| c.is_alphabetic() || c == '%');
    let mut captions = Vec::from_iter(captions.filter(is_words).take(MAX_CAPTIONS));
    captions.sort_by_key(|caption| std::cmp::Reverse(caption.len()));
    captions
}

fn functions<'a>(parts: &[Part<'a>]) -> Vec<&'a str> {
    let symbols = parts.iter().flat_map(|part| part.text.split('@').skip(1));
    symbols.filter_map(|rest| Some(rest.split_once("(%")?.0)).take(MAX_CAPTIONS).collect()
}

fn last_words(text: &str) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(MAX_LABEL))..]
}

#[derive(Default)]
struct Reader<'a> {
    places: &'a [Span],
    captions: Vec<&'a str>,
    functions: Vec<&'a str>,
    /// The arguments of the last call that a sentence made.
    last_call: Vec<String>,
    stated: Stated,
    /// The last words before the current line, if no value or command has come since.
    label: String,
    /// The heading of the current section, such as "Expected behavior", until a command comes.
    heading: String,
    /// The commands that run a program, and whose output has not come yet.
    waiting: Vec<usize>,
    /// Whether a command that only transforms IR has come since the last part.
    has_transformed: bool,
    /// Whether a value on the next line belongs to the last output.
    continues: bool,
    /// Whether the line above is a command that prints IR, with no fence or prompt between.
    is_under_command: bool,
    /// The line above, if it is a comment in the IR. It labels a part that starts right below it.
    comment: String,
    /// Whether the words before the last part said that a pass rewrites it.
    is_being_rewritten: bool,
    /// Whether a check of IREE's has failed, which shows the value as `lhs` and its goal as `rhs`.
    is_in_failed_check: bool,
}

impl Reader<'_> {
    /// Takes the first of `lines`, or several that belong together, and says how many.
    fn step(&mut self, lines: &[Line]) -> usize {
        let line = &lines[0];
        self.enter_parts(line);
        self.comment.clear();
        self.is_under_command = false;
        self.take_remarks(line);
        if line.kind == Kind::Fence {
            self.continues = false;
        }
        if matches!(line.kind, Kind::Fence | Kind::Ir) || array::is_noise(line.text) {
            return 1;
        }
        let mut from = 0;
        let mut taken = 0;
        while let Some(found) = command::read(&lines[taken..], from) {
            (taken, from) = (taken + found.last_line, found.end);
            let is_fed_here = lines[taken].text.contains("<<") || found.command.is_redirected();
            self.add_command(found.command, found.expected);
            self.is_under_command = self.has_transformed && line.kind == Kind::Code && !is_fed_here;
        }
        if line.kind == Kind::Prose && from == 0 {
            self.take_mentions(line.text);
        }
        // The other comments in IR are about single ops.
        if line.kind == Kind::Comment {
            if from == 0 {
                last_words(line.text).clone_into(&mut self.comment);
            }
            return taken + 1;
        }
        let whole = Span::new(line.start, line.start + line.text.len());
        if line.kind == Kind::Code && from == 0 {
            if let Some(array) = script::array(line.text) {
                self.stated.arrays.push((whole, array));
                return 1;
            }
            from = self.caption_len(line.text);
        }
        let head = &line.text[..line.text.floor_char_boundary(MAX_LABEL)];
        let call = script::call(head, &self.functions).filter(|_| from == 0);
        if let Some((_, arguments)) = call.as_ref().filter(|it| it.1 != self.last_call) {
            self.last_call = arguments.iter().map(|&it| it.into()).collect();
            self.stated.arrays.extend(self.last_call.iter().map(|it| (whole, it.clone())));
        }
        // A number that is ignored stays among the words before the next value.
        let mut words_from = from;
        while let Some(found) = array::find(&lines[taken..], from) {
            let mut before = &lines[taken].text[words_from..found.start];
            // In "expected: f(2) = 4", the words that count are those before the call.
            if let Some((place, _)) =
                call.as_ref().filter(|it| taken == 0 && words_from < it.0.start)
                && line.text.get(place.end..found.start).is_some_and(|it| it.trim() == "=")
            {
                before = &line.text[words_from..place.start];
            }
            let before = last_words(before);
            let is_inline = lines[taken].kind == Kind::Prose;
            (taken, from) = (taken + found.last_line, found.end);
            let after = &lines[taken].text[from..];
            let after = &after[..after.floor_char_boundary(MAX_LABEL)];
            if self.add_value(&found, before, after, is_inline) || found.last_line > 0 {
                words_from = from;
            }
            if !is_inline && self.continues && cue::is_annotation(after) {
                return taken + 1;
            }
        }
        self.add_words(&lines[taken].text[words_from..], words_from == 0, lines[taken].kind);
        taken + 1
    }

    /// The length of what stands before a value in a program's output, or in a quoted check op.
    fn caption_len(&self, line: &str) -> usize {
        let of_check = || line.find("dense<").filter(|_| line.starts_with("check.expect_"));
        let caption = self.captions.iter().find(|caption| line.starts_with(**caption));
        caption.map(|caption| caption.len()).or_else(of_check).unwrap_or(0)
    }

    /// Takes what a line says about a run, apart from its values.
    fn take_remarks(&mut self, line: &Line) {
        if !matches!(line.kind, Kind::Prose | Kind::Code) {
            return;
        }
        let text = &line.text[..line.text.floor_char_boundary(4 * MAX_LABEL)];
        self.stated.tells_of_another_run |= cue::tells_of_another_run(text);
        self.is_in_failed_check |= text.contains("equality of these values");
        if let Some(at) = cue::trap(text, !self.waiting.is_empty()) {
            self.stated.trap.get_or_insert(Span::new(line.start + at, line.start + at + 1));
        }
        if let (Some(entry), &[command]) = (text.strip_prefix("EXEC @"), &self.waiting[..])
            && let Some(call) = &mut self.stated.commands[command].call
        {
            call.entry.get_or_insert_with(|| entry.into());
        }
    }

    fn take_mentions(&mut self, sentence: &str) {
        for flag in command::mentioned_passes(sentence) {
            let known = &mut self.stated.mentioned;
            if known.len() < MAX_MENTIONED && !known.contains(&flag) {
                known.push(flag);
            }
        }
    }

    fn enter_parts(&mut self, line: &Line) {
        while let Some(&place) = self.places.get(self.stated.parts.len())
            && place.start < line.pasted_end
        {
            let label = if self.comment.is_empty() { &self.label } else { &self.comment };
            let version = match self.stated.parts.is_empty() {
                true if self.is_under_command => Version::After,
                true => Version::Source,
                false if self.is_being_rewritten && version::only_joins(label) => Version::After,
                false => version::of_label(label, self.has_transformed),
            };
            self.is_being_rewritten = version::announces_a_rewrite(label);
            self.stated.parts.push((place, version));
            (self.has_transformed, self.continues) = (false, false);
            self.label.clear();
            self.heading.clear();
        }
    }

    /// Keeps the rest of a line as the label of what follows.
    fn add_words(&mut self, words: &str, is_whole_line: bool, kind: Kind) {
        let words = if version::is_arrow(words) { "becomes" } else { words };
        let is_label = words.trim_end_matches(['*', '`', ' ']).ends_with(':');
        if !words.contains(char::is_alphabetic) || !(is_whole_line || is_label) {
            return;
        }
        last_words(words).trim().clone_into(&mut self.label);
        if kind == Kind::Prose && words.starts_with(['#', '*']) {
            self.heading.clone_from(&self.label);
        }
        self.continues = false;
    }

    fn add_command(&mut self, command: Command, expected: Vec<String>) {
        let span = command.span;
        let is_run = command.call.is_some();
        self.has_transformed = !is_run;
        match self.stated.commands.last_mut() {
            Some(last) if last.feeds(&command) => last.append(command),
            _ => self.stated.commands.push(command),
        }
        if is_run {
            self.waiting.push(self.stated.commands.len() - 1);
        }
        if !expected.is_empty() {
            self.stated.outputs.push(Output {
                role: Role::Expected,
                is_certain: true,
                is_baseline: false,
                is_uniform: false,
                span,
                values: expected,
                digits: Digits::Printer,
                command: Some(self.stated.commands.len() - 1),
            });
        }
        self.label.clear();
        self.heading.clear();
        self.continues = false;
    }

    /// `before` and `after` are the words around the value, on its own lines. Says whether the
    /// value was taken.
    fn add_value(
        &mut self,
        found: &array::Found,
        before: &str,
        after: &str,
        is_inline: bool,
    ) -> bool {
        let has_words = before.contains(char::is_alphabetic) && !array::is_noise(before);
        if !has_words
            && self.continues
            && let Some(last) = self.stated.outputs.last_mut()
        {
            last.values.push(found.text.clone());
            last.span.end = found.span.end;
            return true;
        }
        let cue = match has_words {
            true => cue::in_line(before, after, found.is_bare_number, is_inline),
            false => cue::above(&self.label, after, is_inline),
        };
        let label = if has_words { before } else { &self.label };
        let cue = match label.trim() {
            "lhs:" if self.is_in_failed_check => Cue::Observed,
            "rhs:" if self.is_in_failed_check => Cue::Expected,
            _ => cue::under(&self.heading, label, cue),
        };
        self.continues = false;
        if cue == Cue::Ignored {
            return false;
        }
        if cue == Cue::Input {
            self.stated.arrays.push((found.span, found.text.clone()));
            return true;
        }
        // An output that stands by itself after a command is that command's.
        let stands_alone = !has_words || !is_inline;
        let is_of_a_run = stands_alone && !self.waiting.is_empty();
        let (role, is_certain) = match cue {
            Cue::Expected => (Role::Expected, true),
            Cue::Contrast => match self.stated.outputs.last() {
                Some(last) if last.role == Role::Expected => (Role::Observed, false),
                Some(last) if last.role == Role::Observed => (Role::Expected, true),
                _ => (Role::Unclear, false),
            },
            Cue::Variant => (Role::Unclear, false),
            Cue::Reference if !is_of_a_run => (Role::Expected, true),
            Cue::Observed => (Role::Observed, true),
            _ if is_of_a_run && (!has_words || found.is_tools_own) => (Role::Observed, true),
            Cue::Baseline | Cue::Hinted | Cue::Reference => (Role::Observed, found.is_tools_own),
            _ if found.is_tools_own => (Role::Observed, false),
            _ => (Role::Unclear, false),
        };
        // After several commands in a row, the outputs may come in any order.
        let mut command = None;
        if role == Role::Observed && stands_alone {
            command = self.waiting.first().copied().filter(|_| self.waiting.len() == 1);
            self.waiting.clear();
        }
        self.stated.outputs.push(Output {
            role,
            is_certain,
            is_baseline: matches!(cue, Cue::Baseline | Cue::Reference),
            is_uniform: found.is_bare_number && cue::is_of_every_element(before),
            span: found.span,
            values: vec![found.text.clone()],
            digits: if is_inline && has_words { Digits::Quoted } else { Digits::Printer },
            command,
        });
        self.label.clear();
        self.continues = !(is_inline && has_words);
        true
    }
}
