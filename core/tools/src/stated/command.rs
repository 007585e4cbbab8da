//! Reads the commands of `mlir-opt`, `mlir-runner`, `iree-compile`, `iree-run-module` and their kin.
//!
//! A command is data. Its words give the entry, the inputs and the pass flags, and nothing else.

use serde::{Deserialize, Serialize};
use ulpwise_diag::Span;

use super::passage::{Kind, Line};
use crate::job::{RunFlags, passes_in, sounds_like_a_pass};

/// A shell pipeline, or several commands of which each reads what the one before wrote.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Command {
    pub span: Span,
    pub stages: Vec<Stage>,
    /// Set if it runs the program.
    pub call: Option<Call>,
    /// Whether it runs the program with `mlir-runner`, which shows all that the program prints.
    pub shows_prints: bool,
    /// Whether what it prints is a count or a checksum of the program's output.
    pub(super) is_digested: bool,
    /// Whether the words before it say that the program was changed first.
    pub(super) follows_an_edit: bool,
    /// The name of the reporter's file that it compiles. No command of the report wrote that file.
    pub file: Option<String>,
    reads: Option<String>,
    writes: Option<String>,
}

/// One run of a tool that takes passes.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// Its name without a path, such as `mlir-opt`. It is for messages, and is never run.
    pub tool: String,
    pub flags: Vec<String>,
}

impl Stage {
    /// Passes that a report names in its sentences, and which no command is known to have run.
    pub fn mentioned(flags: &[String]) -> Self {
        Self { tool: String::new(), flags: flags.into() }
    }

    pub fn is_mentioned(&self) -> bool {
        self.tool.is_empty()
    }

    /// Whether its flags name passes. Those of `iree-compile` configure a fixed pipeline.
    pub fn names_passes(&self) -> bool {
        self.tool != "iree-compile"
    }
}

/// The function that a command runs, and its inputs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub entry: Option<String>,
    /// As after `--input=`. One that names a file is only a name: the file is never read.
    pub inputs: Vec<String>,
    /// The `--grid` and `--like` of a command of `runner`, each as one word.
    pub flags: Vec<String>,
}

/// How many commands before one are searched for the writer of its file.
const MAX_WRITERS: usize = 32;

fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path).trim_end_matches(['.', ',', ':', ';', '`'])
}

impl Command {
    /// Whether `next` goes on with what this command made.
    pub(super) fn feeds(&self, next: &Self) -> bool {
        let reads_output = self.writes.is_some() && self.writes == next.reads;
        self.call.is_none() && (reads_output || next.stages.is_empty())
    }

    /// The name of the file that it compiles, unless one of the `earlier` commands wrote that.
    pub(super) fn source(&self, earlier: &[Self]) -> Option<&str> {
        let name = base_name(self.reads.as_deref()?);
        let mut written =
            earlier.iter().rev().take(MAX_WRITERS).filter_map(|it| it.writes.as_deref());
        written.all(|path| base_name(path) != name).then_some(name)
    }

    /// Whether it reads or writes the file of this name.
    pub(super) fn touches(&self, name: &str) -> bool {
        [&self.reads, &self.writes].into_iter().flatten().any(|path| base_name(path) == name)
    }

    /// Whether it writes to a file, and so prints nothing below itself.
    pub(super) fn is_redirected(&self) -> bool {
        self.writes.is_some()
    }

    pub(super) fn append(&mut self, next: Self) {
        self.span.end = next.span.end;
        self.stages.extend(next.stages);
        (self.call, self.shows_prints, self.writes) = (next.call, next.shows_prints, next.writes);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Opt,
    MlirRunner,
    /// `iree-run-module`, and any other tool that takes `--function` and `--input`.
    ModuleRunner,
    /// `stablehlo-translate`, which runs the program if it is given `--interpret`.
    Interpreter,
    /// A tool such as `mlir-translate`, which only passes the program on.
    Other,
}

/// The tool that a word names, by a path or a variable such as `${MLIR_OPT}`, and its usual name.
fn tool(word: &str) -> Option<(Tool, String)> {
    let name = word.trim_end_matches([')', '}', '"', '\'']).trim_end_matches(".exe");
    let name = name.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_').next()?;
    let name = name.to_ascii_lowercase().replace('_', "-");
    // Debian adds the release, as in `mlir-opt-19`.
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('-');
    let tool = match name {
        _ if name.starts_with('-') || word.starts_with('-') => return None,
        "iree-compile" => Tool::Opt,
        "mlir-runner" | "mlir-cpu-runner" | "lli" => Tool::MlirRunner,
        "iree-run-module" | "iree-run-mlir" | "iree-benchmark-module" | "runner" => {
            Tool::ModuleRunner
        }
        "stablehlo-translate" => Tool::Interpreter,
        _ if name.ends_with("-opt") => Tool::Opt,
        _ if name.ends_with("-translate") => Tool::Other,
        _ => return None,
    };
    Some((tool, name.to_owned()))
}

/// A command, and where it ends: in which of the lines, and at which byte of that line.
pub(super) struct Found {
    pub command: Command,
    /// The values of its `--expected_output` flags.
    pub expected: Vec<String>,
    pub last_line: usize,
    pub end: usize,
}

/// Reads the first command in the first of `lines`, from byte `from` on.
pub(super) fn read(lines: &[Line], from: usize) -> Option<Found> {
    let first = &lines[0];
    let is_break = |c: char| c.is_whitespace() || c == '`';
    let mut start = from;
    let mut words = first.text[from..].split_inclusive(is_break).peekable();
    while let Some(word) = words.next() {
        // A tool that is only mentioned has no words after it within its backticks.
        let has_arguments = !word.ends_with('`') && words.peek().is_some_and(|it| is_argument(it));
        if has_arguments && tool(word.trim_end_matches(is_break)).is_some() {
            let (text, last_line, end) = extent(lines, start);
            let span = Span::new(first.start + start, lines[last_line].start + end);
            let mut command = Command { span, ..Command::default() };
            let mut expected = Vec::new();
            for words in stages(&text) {
                take_stage(&words, &mut command, &mut expected);
            }
            return Some(Found { command, expected, last_line, end });
        }
        start += word.len();
    }
    None
}

/// Whether a word is a flag, a file or a variable, and not the next word of a sentence.
fn is_argument(word: &str) -> bool {
    let word = word.trim_end_matches(|c: char| c.is_whitespace() || "`.,:;)".contains(c));
    word.is_empty()
        || word == "run"
        || word.starts_with(['-', '$', '%', '<', '\\'])
        || word.contains(['.', '/'])
}

/// The text of the command that starts at byte `start` of the first line, and where it ends.
fn extent(lines: &[Line], start: usize) -> (String, usize, usize) {
    let (mut text, mut last, mut from) = (String::new(), 0, start);
    let mut is_quoted = false;
    loop {
        let line = lines[last].text;
        let end = line[from..].find('`').map_or(line.len(), |at| from + at);
        let piece = line[from..end].trim_end();
        let piece = if from == 0 { piece.trim_start().trim_start_matches("RUN:") } else { piece };
        text.extend(piece.trim_end_matches('\\').chars().map(plain_char));
        text.push(' ');
        is_quoted ^= piece.matches('"').count() % 2 == 1;
        let next = lines.get(last + 1).filter(|next| !matches!(next.kind, Kind::Fence | Kind::Ir));
        let goes_on = next.is_some_and(|next| {
            let is_flag = next.kind == Kind::Code && next.text.starts_with("--");
            is_quoted || is_flag || piece.ends_with(['\\', '|']) || next.text.starts_with("| ")
        });
        if end < line.len() || !goes_on {
            return (text, last, end);
        }
        (last, from) = (last + 1, 0);
    }
}

/// Undoes what mail and word processors do to spaces and quotes.
fn plain_char(c: char) -> char {
    match c {
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// The words of each command of a pipeline or a list.
fn stages(text: &str) -> Vec<Vec<String>> {
    let mut quote = None;
    let is_separator = |c: char| {
        match quote {
            None if c == '"' || c == '\'' => quote = Some(c),
            Some(open) if c == open => quote = None,
            _ => {}
        }
        quote.is_none() && "|;&".contains(c)
    };
    let mut stages = Vec::new();
    let mut start = 0;
    let ends = text.match_indices(is_separator).map(|(at, _)| at);
    for end in ends.chain([text.len()]) {
        stages.push(shlex::Shlex::new(&text[start..end]).collect());
        start = end + 1;
    }
    stages
}

fn take_stage(words: &[String], command: &mut Command, expected: &mut Vec<String>) {
    let is_wrapper = |word: &&String| {
        ["timeout", "time", "env", "sudo"].contains(&word.as_str())
            || word.starts_with(|c: char| c.is_ascii_digit())
            || word.starts_with(|c: char| c.is_ascii_uppercase()) && word.contains('=')
    };
    let words = &words[words.iter().take_while(is_wrapper).count()..];
    command.is_digested |= words.first().is_some_and(|it| it == "wc" || it.ends_with("sum"));
    let Some((tool, name)) = words.first().and_then(|word| tool(word)) else { return };
    let is_run = match tool {
        Tool::Interpreter => words.iter().any(|word| word.trim_start_matches('-') == "interpret"),
        _ => matches!(tool, Tool::MlirRunner | Tool::ModuleRunner),
    };
    let (mut flags, mut call) = (Vec::new(), Call::default());
    let mut words = words[1..].iter().peekable();
    while let Some(word) = words.next() {
        if word == ">" || word == "-o" {
            command.writes = words.next().cloned();
            continue;
        }
        let Some(flag) = word.strip_prefix('-').map(|flag| flag.trim_start_matches('-')) else {
            if word.contains(".mlir") && command.stages.is_empty() {
                command.reads = Some(word.clone());
            }
            continue;
        };
        let (key, joined) = flag.split_once('=').map_or((flag, None), |(k, v)| (k, Some(v)));
        let mut value = || joined.or_else(|| words.next().map(String::as_str)).map(str::to_owned);
        match (tool, &*key.replace('_', "-")) {
            (_, "") => {}
            (_, "o") => command.writes = value(),
            (Tool::Opt, "pass-pipeline" | "p") => {
                flags.extend(value().map(|pipeline| format!("--pass-pipeline={pipeline}")));
            }
            (Tool::Opt, _) if is_about_passes(key) => flags.push(format!("--{flag}")),
            (Tool::Interpreter, "args") => call.inputs = literals(&value().unwrap_or_default()),
            (Tool::Opt | Tool::Interpreter | Tool::Other, _) => {}
            (_, "e" | "function" | "entry-function") => {
                // IREE may name the module too, as in `module.main`.
                call.entry = value().map(|it| it.trim_start_matches("module.").replace('@', ""));
            }
            (_, "input" | "function-input" | "input-value") => call.inputs.extend(value()),
            (_, key @ ("grid" | "like")) => {
                let flag = value().map(|value| format!("--{key}={value}"));
                call.flags
                    .extend(flag.filter(|it| RunFlags::split(std::slice::from_ref(it)).is_ok()));
            }
            (_, "expected-output") => expected.extend(value().filter(|it| !it.contains('@'))),
            _ => {}
        }
    }
    if !flags.is_empty() {
        command.stages.push(Stage { tool: name, flags });
    }
    if is_run {
        (command.call, command.shows_prints) = (Some(call), tool == Tool::MlirRunner);
    }
}

/// The items of a list such as `[dense<1> : tensor<i8>, dense<2> : tensor<i8>]`.
fn literals(list: &str) -> Vec<String> {
    let items = list.split("dense<").skip(1);
    items.map(|item| format!("dense<{}", item.trim_end_matches([']', ',', ' ']))).collect()
}

/// Whether a flag of `mlir-opt` chooses passes, and not how files are read or what is printed.
fn is_about_passes(name: &str) -> bool {
    const OTHERS: [&str; 8] = [
        "mlir-",
        "verify-",
        "debug",
        "split-input",
        "allow-unregistered",
        "version",
        "help",
        "dump-",
    ];
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && !OTHERS.iter().any(|start| name.starts_with(start))
}

/// The flag of each pass that a sentence names, as in "without `-sccp`" or "the canonicalizer".
pub(super) fn mentioned_passes(sentence: &str) -> impl Iterator<Item = String> {
    sentence.split([' ', '`', '(']).filter_map(|word| {
        let word = word.trim_end_matches(['.', ',', ':', ')', '*']).replace(['"', '\''], "");
        let Some(flag) = word.strip_prefix('-').map(|flag| flag.trim_start_matches('-')) else {
            return word.to_lowercase().starts_with("canonicaliz").then(|| "--canonicalize".into());
        };
        let name = flag.split('=').next().unwrap_or(flag);
        // Most of IREE's flags configure its compiler, and are no passes.
        let is_pass = is_about_passes(name)
            && !["iree-", "pass-pipeline", "function"].iter().any(|it| name.starts_with(it))
            && (name == "cse" || sounds_like_a_pass(name));
        is_pass.then(|| format!("--{flag}"))
    })
}

/// Each pass that `flags` run, with its options: `cse`, or `affine-loop-tile=tile-size=4`.
pub fn pass_names(flags: &[String]) -> Vec<String> {
    let names = |flag: &str| match flag.strip_prefix("pass-pipeline=") {
        Some(pipeline) => {
            let passes = passes_in(pipeline).unwrap_or_default().into_iter();
            let spell = |(name, options): (&str, &str)| match options {
                "" => String::from(name),
                _ => format!("{name}={options}"),
            };
            passes.map(spell).collect()
        }
        None => vec![flag.to_owned()],
    };
    flags.iter().flat_map(|flag| names(flag.trim_start_matches('-'))).collect()
}
