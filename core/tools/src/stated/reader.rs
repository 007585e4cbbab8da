//! Walks the lines of a report, and keeps what earlier lines say about the next one.

use ulpwise_diag::Span;
use ulpwise_values::printed::Digits;

use super::binding::{self, Binding};
use super::cue::{self, Cue};
use super::passage::{Kind, Line};
use super::{Command, Output, Role, Stated, Version, array, command, script, table, version};
use crate::paste::Part;

/// Reads `lines`, among which the IR of `parts` stands at `places`.
pub fn read(lines: &[Line], parts: &[Part], places: &[Span]) -> Stated {
    let (captions, functions) = (captions(parts), functions(parts));
    let mut reader = Reader { places, captions, functions, ..Reader::default() };
    let mut at = 0;
    while at < lines.len() {
        at += reader.step(&lines[at..]);
    }
    reader.stated
}

/// The most bytes of prose that are kept as the label of what follows.
const MAX_LABEL: usize = 400;

/// The most passes that are taken from sentences, and captions and functions from the IR.
const MAX_MENTIONED: usize = 8;
const MAX_CAPTIONS: usize = 256;

/// The most arrays that are taken from scripts, where a short line may stand for a long array.
const MAX_ARRAYS: usize = 128;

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
    /// Whether the last part counts as a pass's work only because it stands below a command.
    is_after_by_place: bool,
    /// The names under which a failed check shows its two sides, and whose each side is.
    sides: Vec<(&'static str, Cue)>,
    /// The cue of the last value on the current line, and whether that was a bare number.
    last_on_line: Option<(Cue, bool)>,
    /// How many more commands have run a program than outputs have come.
    owed: usize,
    /// The arrays that a script has given a name.
    variables: Vec<(String, String)>,
    /// The numbers that the last line of prose gave to names, if no IR has come since.
    bindings: Vec<Binding>,
}

impl Reader<'_> {
    /// Takes the first of `lines`, or several that belong together, and says how many.
    fn step(&mut self, lines: &[Line]) -> usize {
        let line = &lines[0];
        self.enter_parts(line);
        self.comment.clear();
        (self.is_under_command, self.last_on_line) = (false, None);
        self.take_remarks(line);
        if line.kind == Kind::Fence {
            self.continues = false;
        }
        if matches!(line.kind, Kind::Fence | Kind::Ir) || array::is_noise(line.text) {
            return 1;
        }
        if let Some((entries, len)) = table::read(lines) {
            lines[..len].iter().for_each(|line| self.take_mentions(line.text));
            entries.into_iter().for_each(|entry| self.add_entry(entry));
            self.continues = false;
            return len;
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
            if self.take_statement(line.text, whole) {
                return 1;
            }
            from = line
                .text
                .find("dense<")
                .filter(|_| line.text.starts_with("check.expect_"))
                .unwrap_or(0);
        }
        let head = &line.text[..line.text.floor_char_boundary(MAX_LABEL)];
        let call = script::call(head, &self.functions).filter(|_| from == 0);
        if let Some((_, arguments)) = call.as_ref().filter(|it| it.1 != self.last_call) {
            self.last_call = arguments.iter().map(|&it| it.into()).collect();
            self.stated.arrays.extend(self.last_call.iter().map(|it| (whole, it.clone())));
        }
        // A number that is ignored stays among the words before the next value.
        let mut words_from = from;
        let follows_a_command = line.kind == Kind::Prose && from > 0;
        while let Some(found) = array::find(&lines[taken..], from) {
            let mut before = &lines[taken].text[words_from..found.start];
            // In "expected: f(2) = 4", the words that count are those before the call.
            if let Some((place, _)) =
                call.as_ref().filter(|it| taken == 0 && words_from <= it.0.start)
                && line.text.get(place.end..found.start).is_some_and(|it| it.trim() == "=")
            {
                before = Some(&line.text[words_from..place.start])
                    .filter(|words| has_words(words))
                    .unwrap_or("result:");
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
        let (rest, kind) = (&lines[taken].text[words_from..], lines[taken].kind);
        if kind == Kind::Prose && !self.stated.outputs.is_empty() {
            self.stated.tells_of_another_run |= cue::faults_another_run(last_words(rest));
        }
        let has_a_sentence = kind == Kind::Prose && follows_a_command && rest.contains(". ");
        self.add_words(rest, words_from == 0 || has_a_sentence, kind);
        taken + 1
    }

    /// Takes the arrays that a line of a script builds or saves, and says whether it has any.
    fn take_statement(&mut self, line: &str, span: Span) -> bool {
        if self.stated.arrays.len() + self.stated.files.len() >= MAX_ARRAYS {
            return false;
        }
        if let Some((name, array)) = script::assignment(line) {
            self.variables.push((name.into(), array.clone()));
            self.stated.arrays.push((span, array));
            return true;
        }
        let mut has_saved = false;
        for (file, value) in script::saved(line) {
            let named = || self.variables.iter().rfind(|it| it.0 == value).map(|it| it.1.clone());
            let array = script::elements(value).or_else(named);
            self.stated.files.extend(array.map(|array| (file.clone(), array)));
            has_saved = true;
        }
        let passed = if has_saved { Vec::new() } else { script::passed(line) };
        let has_arrays = has_saved || !passed.is_empty();
        self.stated.arrays.extend(passed.into_iter().map(|array| (span, array)));
        has_arrays
    }

    /// Takes what a line says about a run, apart from its values.
    fn take_remarks(&mut self, line: &Line) {
        let text = &line.text[..line.text.floor_char_boundary(4 * MAX_LABEL)];
        self.stated.is_abridged |=
            matches!(line.kind, Kind::Prose | Kind::Comment) && cue::tells_of_an_omission(text);
        match line.kind {
            Kind::Prose if has_words(text) => self.bindings = binding::find(text),
            Kind::Ir => self.bindings.clear(),
            _ => {}
        }
        if !matches!(line.kind, Kind::Prose | Kind::Code) {
            return;
        }
        self.stated.tells_of_another_run |= cue::tells_of_another_run(text);
        if text.contains("equality of these values") {
            self.sides = vec![("lhs:", Cue::Observed), ("rhs:", Cue::Expected)];
        } else if let Some([first, second]) = script::asserted(text).and_then(cue::of_sides) {
            self.sides =
                vec![("x:", first), ("ACTUAL:", first), ("y:", second), ("DESIRED:", second)];
        }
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
            let file = version::file_name(label);
            let is_written = |name| self.stated.commands.last().is_some_and(|it| it.touches(name));
            let has_transformed = self.has_transformed && file.is_none_or(is_written);
            let version = match self.stated.parts.is_empty() {
                true if self.is_under_command => Version::After,
                true => Version::Source,
                false if self.is_being_rewritten && version::only_joins(label) => Version::After,
                false => version::of_label(label, has_transformed),
            };
            self.is_after_by_place = version == Version::After
                && has_transformed
                && version::of_label(label, false) != Version::After;
            self.stated.file_names.extend(file.map(|it| (self.stated.parts.len(), it.into())));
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

    fn add_command(&mut self, mut command: Command, expected: Vec<String>) {
        command.file = command.source(&self.stated.commands).map(Into::into);
        command.follows_an_edit = cue::tells_of_an_edit(&self.label);
        // IR between two commands is the second one's program, if that compiles a file of its own.
        if std::mem::take(&mut self.is_after_by_place)
            && let (Some(file), Some(last)) = (&command.file, self.stated.commands.last())
            && last.file.as_ref().is_some_and(|it| it != file)
            && command.call.is_none()
            && let [_, .., part] = &mut self.stated.parts[..]
        {
            part.1 = Version::Source;
        }
        let span = command.span;
        let (is_run, is_digested) = (command.call.is_some(), command.is_digested);
        self.has_transformed = !is_run;
        match self.stated.commands.last_mut() {
            Some(last) if last.feeds(&command) => last.append(command),
            _ => self.stated.commands.push(command),
        }
        if is_run && !is_digested {
            self.waiting.push(self.stated.commands.len() - 1);
            self.owed += 1;
        }
        if !expected.is_empty() {
            let command = Some(self.stated.commands.len() - 1);
            let output = Output::certain(Role::Expected, span, expected);
            self.stated.outputs.push(Output { command, ..output });
        }
        self.label.clear();
        self.heading.clear();
        self.continues = false;
    }

    fn add_entry(&mut self, entry: table::Entry) {
        let table::Entry { cue, label, span, values, is_uniform } = entry;
        let (role, is_certain) = match cue {
            Cue::Input => return self.stated.arrays.push((span, values.join(" "))),
            Cue::Expected | Cue::Reference => (Role::Expected, true),
            cue => (Role::Observed, cue == Cue::Observed),
        };
        self.stated.outputs.push(Output {
            is_certain,
            is_baseline: cue == Cue::Baseline,
            is_set_apart: cue::names_a_setting(&label),
            is_uniform,
            digits: Digits::Quoted,
            ..Output::certain(role, span, values)
        });
    }

    /// Adds a value to the list that the last one began, if only a comma or "and" is between them.
    fn extend_list(&mut self, found: &array::Found, before: &str, after: &str) -> bool {
        let is_alike = |&(_, is_bare): &(Cue, bool)| is_bare == found.is_bare_number;
        let Some((cue, _)) = self.last_on_line.filter(is_alike) else { return false };
        if cue == Cue::Input && cue::goes_on_with_inputs(before, after) {
            self.stated.arrays.push((found.span, found.text.clone()));
            return true;
        }
        cue != Cue::Input && cue::goes_on_with_a_list(before, after) && self.extend_output(found)
    }

    fn extend_output(&mut self, found: &array::Found) -> bool {
        let Some(last) = self.stated.outputs.last_mut() else { return false };
        last.values.push(found.text.clone());
        last.span.end = found.span.end;
        true
    }

    fn cue_of(&self, found: &array::Found, before: &str, after: &str, is_inline: bool) -> Cue {
        let has_words = has_words(before);
        let label = if has_words { before } else { &self.label };
        if let Some(&(_, cue)) = self.sides.iter().find(|side| cue::is_side(label, side.0)) {
            return cue;
        }
        let cue = match self.last_on_line.and_then(|it| cue::in_answer_to(it.0, before, after)) {
            Some(cue) => cue,
            None if has_words => cue::in_line(before, after, found.is_bare_number, is_inline),
            None => cue::above(&self.label, after, is_inline),
        };
        match cue::under(&self.heading, label, cue) {
            Cue::Observed | Cue::Hinted if is_inline && cue::is_qualified(after) => Cue::Variant,
            cue => cue,
        }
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
        let caption = self.captions.iter().find(|it| before.trim_end().ends_with(**it)).copied();
        let before = caption.and_then(|it| before.trim_end().strip_suffix(it)).unwrap_or(before);
        let has_words = has_words(before);
        if self.extend_list(found, before, after)
            || !has_words && self.continues && self.extend_output(found)
        {
            return true;
        }
        let cue = self.cue_of(found, before, after, is_inline);
        self.continues = false;
        self.last_on_line = (cue != Cue::Ignored).then_some((cue, found.is_bare_number));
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
        let is_owed = stands_alone && self.owed > 0;
        let is_edited = |&at: &usize| self.stated.commands[at].follows_an_edit;
        let is_of_an_edit = is_of_a_run && self.waiting.last().is_some_and(is_edited);
        let (role, is_certain) = match cue {
            Cue::Expected => (Role::Expected, true),
            Cue::Contrast => match self.stated.outputs.last() {
                Some(last) if last.role == Role::Expected => (Role::Observed, false),
                Some(last) if last.role == Role::Observed => (Role::Expected, true),
                _ => (Role::Unclear, false),
            },
            Cue::Variant => (Role::Unclear, false),
            _ if is_of_an_edit => (Role::Unclear, false),
            Cue::Reference if !is_of_a_run => (Role::Expected, true),
            Cue::Observed => (Role::Observed, true),
            _ if is_of_a_run && (!has_words || found.is_tools_own) => (Role::Observed, true),
            Cue::Hinted if is_owed && !has_words => (Role::Observed, true),
            Cue::Baseline | Cue::Hinted | Cue::Reference => (Role::Observed, found.is_tools_own),
            _ if found.is_tools_own => (Role::Observed, false),
            _ => (Role::Unclear, false),
        };
        // After several commands in a row, the outputs may come in any order.
        let mut command = None;
        if role == Role::Observed && stands_alone || role == Role::Unclear && is_of_an_edit {
            command = self.waiting.first().copied().filter(|_| self.waiting.len() == 1);
            self.waiting.clear();
            self.owed = self.owed.saturating_sub(1);
        }
        let label = if has_words { before } else { &self.label };
        self.stated.outputs.push(Output {
            role,
            is_certain,
            is_baseline: matches!(cue, Cue::Baseline | Cue::Reference),
            is_set_apart: is_owed || [label, &self.heading].into_iter().any(cue::names_a_setting),
            is_of_the_program: is_certain || cue::speaks_of_the_program(label),
            operation: cue::operation(label),
            is_uniform: found.is_bare_number && cue::is_of_every_element(before),
            span: found.span,
            values: vec![found.text.clone()],
            digits: if is_inline && has_words { Digits::Quoted } else { Digits::Printer },
            command,
            caption: caption.map(Into::into),
            bindings: self.bindings.clone(),
        });
        self.label.clear();
        self.continues = !(is_inline && has_words);
        true
    }
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !array::is_noise(text)
}
