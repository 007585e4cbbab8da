//! Carries out the commands of RUN lines, in this process and on files in memory.
//!
//! A line such as `mlir-opt %s --convert-scf-to-cf … | mlir-runner` lowers a program only to run it.
//! If the passes cannot be run, or their output cannot, the source is evaluated in its place.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use ulpwise_diag::{Diagnostic, Kind, Result, exit_status, render};

use super::filecheck;
use super::script::{Command, RunLine};
use super::{Host, Substitutes, checks, run};
use crate::job::{self, Options};
use crate::paste::Found;
use crate::tool::{self, ToolOutput};

/// What a command reads.
#[derive(Clone, Default)]
struct Text {
    contents: Rc<str>,
    /// Whether it is the test file, so that a span in it means something to the user.
    is_test: bool,
    /// What it was before any passes, if it is their output.
    source: Option<Rc<Self>>,
    /// The passes could not be run, for this reason, so there are no contents.
    missing: Option<Diagnostic>,
}

impl Text {
    fn new(contents: String) -> Self {
        Self { contents: contents.into(), ..Self::default() }
    }

    fn require_contents(&self) -> Result<()> {
        self.missing.clone().map_or(Ok(()), Err)
    }
}

/// What a command did.
#[derive(Default)]
struct Called {
    output: Text,
    diagnostics: Vec<Diagnostic>,
    /// The text that the diagnostics' spans point into.
    subject: Text,
    /// What the user's compiler wrote to standard error.
    errors: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tool {
    Opt,
    Run,
    Test,
    FileCheck,
    Diff,
}

impl Command {
    /// The tool, its flags and the files that it is given.
    pub(super) fn read(&self) -> Result<(Tool, Vec<String>, Vec<&str>)> {
        let name = self.words[0].rsplit('/').next().unwrap_or_default();
        let (tool, skipped) = match (name, self.words.get(1).map(String::as_str)) {
            ("runner", Some("opt")) => (Tool::Opt, 2),
            ("runner", Some("run")) => (Tool::Run, 2),
            ("runner", Some("test")) => (Tool::Test, 2),
            ("mlir-runner" | "mlir-cpu-runner", _) => (Tool::Run, 1),
            ("FileCheck", _) => (Tool::FileCheck, 1),
            ("diff", _) => (Tool::Diff, 1),
            _ if name.ends_with("-opt") => (Tool::Opt, 1),
            _ => {
                let message = format!(
                    "a RUN line cannot use `{}`: it has `mlir-opt`, `mlir-runner`, `runner opt`, \
                     `runner run`, `FileCheck`, `diff` and `not`",
                    self.words[..self.words.len().min(1 + usize::from(name == "runner"))].join(" ")
                );
                return Err(Diagnostic::new(Kind::Unsupported, None, message));
            }
        };
        let is_file = |word: &&String| *word == "-" || *word == "%s" || word.starts_with("%t");
        let (files, flags): (Vec<_>, Vec<_>) = self.words[skipped..].iter().partition(is_file);
        Ok((
            tool,
            flags.into_iter().cloned().collect(),
            files.into_iter().map(String::as_str).collect(),
        ))
    }
}

impl Command {
    /// Whether it calls `mlir-opt`, or a tool like it.
    pub(super) fn is_llvm_opt(&self) -> bool {
        self.words[0].ends_with("-opt")
    }

    /// The passes that it asks of one of LLVM's tools, and that Ulpwise has its own versions of.
    pub(super) fn stand_ins(&self) -> Vec<String> {
        let flags = self.read().ok().filter(|_| self.is_llvm_opt());
        flags.map(|(_, flags, _)| tool::stand_ins(&flags)).unwrap_or_default()
    }
}

/// Adds a note to failed checks that were written for LLVM's version of a pass, since ours may give
/// different IR that is also correct.
pub(super) fn written_for_llvm(faults: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let note = "this test was written for LLVM's own pass, and Ulpwise ran its own in that one's \
                place, which may give other IR that is just as right";
    faults.into_iter().map(|fault| fault.with_note(None, note)).collect()
}

/// The files of one test, which last from one RUN line to the next.
pub(super) struct Shell<'a> {
    files: FxHashMap<String, Text>,
    pub host: &'a Host<'a>,
    /// Whether parts of the test are left out, and with them perhaps all the checks of a prefix.
    is_partial: bool,
    /// Whether some line calls `mlir-runner`, for which a source can stand in for its lowering.
    has_runner: bool,
    /// What the last line did otherwise than it says.
    pub substitutes: Substitutes,
}

impl<'a> Shell<'a> {
    pub fn new(test: &str, host: &'a Host<'a>) -> Self {
        let has_runner = ["mlir-runner", "mlir-cpu-runner"].iter().any(|name| test.contains(name));
        let test = Text { is_test: true, ..Text::new(test.into()) };
        let files = FxHashMap::from_iter([("%s".to_owned(), test)]);
        Self { files, host, is_partial: false, has_runner, substitutes: Substitutes::default() }
    }

    pub fn of_some_parts(test: &str, host: &'a Host<'a>) -> Self {
        Self { is_partial: true, ..Self::new(test, host) }
    }

    /// Why a line failed, if it did.
    pub fn run(&mut self, line: &RunLine) -> Vec<Diagnostic> {
        self.substitutes = Substitutes::default();
        let outcome = line.pipelines().map_err(|error| vec![error]).and_then(|pipelines| {
            let mut run = |piped, command: &Command| {
                let is_check = matches!(command.read(), Ok((Tool::FileCheck, ..)));
                let for_llvm = is_check && !self.substitutes.passes.is_empty();
                let explain = if for_llvm { written_for_llvm } else { |faults| faults };
                self.command(command, piped).map_err(explain)
            };
            pipelines.iter().try_for_each(|commands| {
                let last = commands.iter().try_fold(Text::default(), &mut run)?;
                last.require_contents().map_err(|error| vec![error])
            })
        });
        let mut faults = outcome.err().unwrap_or_default();
        faults.iter_mut().for_each(|fault| _ = fault.span.get_or_insert(line.span));
        faults
    }

    /// Gives what the command writes to its pipe.
    fn command(&mut self, command: &Command, piped: Text) -> Result<Text, Vec<Diagnostic>> {
        let Called { mut output, diagnostics, subject, errors } =
            self.call(command, piped).map_err(|error| vec![error])?;
        let failed = exit_status(&diagnostics) != 0;
        if failed != command.negated
            || diagnostics.iter().any(|found| found.kind == Kind::Unsupported)
        {
            if !failed {
                let message = format!(
                    "`{}` succeeded, but `not` expects it to fail",
                    command.words.join(" ")
                );
                return Err(vec![Diagnostic::new(Kind::Invalid, None, message)]);
            }
            let faults = diagnostics
                .into_iter()
                .filter(|found| !matches!(found.kind, Kind::Note | Kind::Dump));
            return Err(faults
                .map(|fault| if subject.is_test { fault } else { quoted(fault, &subject.contents) })
                .collect());
        }
        let errors =
            errors.unwrap_or_else(|| render(&diagnostics, &subject.contents, "test.mlir:"));
        if let Some(name) = &command.output {
            self.files.insert(name.clone(), std::mem::take(&mut output));
        }
        if command.merges_errors {
            output.contents = [&*output.contents, &errors].concat().into();
        } else if let Some(name) = &command.errors {
            self.files.insert(name.clone(), Text::new(errors));
        }
        Ok(output)
    }

    fn open(&self, name: &str, piped: &Text) -> Result<Text> {
        let file = if name == "-" { Some(piped) } else { self.files.get(name) };
        file.cloned().ok_or_else(|| {
            Diagnostic::usage(format!(
                "a RUN line reads only `%s` and what an earlier one wrote, not `{name}`"
            ))
        })
    }

    /// Runs passes: the user's own compiler's if there is one and the line asks for LLVM's.
    fn opt(&mut self, command: &Command, flags: &[String], subject: Text) -> Result<Called> {
        let source = subject.source.clone().or_else(|| Some(Rc::new(subject.clone())));
        let mut called = Called { subject, ..Called::default() };
        let Called { subject, diagnostics, .. } = &mut called;
        let printed = if subject.missing.is_some() {
            subject.require_contents().map(|()| String::new())
        } else if let Some(output) =
            command.is_llvm_opt().then(|| self.host.call(flags, &subject.contents)).flatten()
        {
            let output = output?;
            let failure = output.complaint().map(|it| format!("the tool failed: {it}"));
            diagnostics.extend(failure.map(|it| Diagnostic::new(Kind::Invalid, None, it)));
            let ToolOutput { stdout, stderr, .. } = output;
            called.errors = Some(stderr.clone());
            Ok(stdout.clone())
        } else {
            self.substitutes.passes.extend(command.stand_ins());
            let found = Found::plain(&subject.contents);
            Options::parse(flags).map(|options| job::opt(&found, &options, diagnostics))
        };
        match printed {
            Ok(printed) => called.output = Text { source, ..Text::new(printed) },
            Err(error) if self.has_runner && command.is_llvm_opt() && !command.negated => {
                called.output = Text { source, missing: Some(error), ..Text::default() };
            }
            Err(error) => called.diagnostics.push(error),
        }
        Ok(called)
    }

    /// Evaluates a program, or its source if it is a lowering that cannot be had or cannot be run.
    fn evaluate(&mut self, flags: &[String], subject: Text) -> Called {
        let mut diagnostics = Vec::new();
        let words = [flags, self.host.definitions].concat();
        let printed = run::run(&subject.contents, &words, self.host.settings, &mut diagnostics);
        let is_unsupported = diagnostics.iter().any(|found| found.kind == Kind::Unsupported);
        if let Some(source) = &subject.source
            && (subject.missing.is_some() || is_unsupported)
        {
            self.substitutes = Substitutes { source: true, passes: Vec::new() };
            return self.evaluate(flags, Text::clone(source));
        }
        let printed = printed.map_err(|error| diagnostics.push(error)).unwrap_or_default();
        Called { output: Text::new(printed), diagnostics, subject, errors: None }
    }

    fn call(&mut self, command: &Command, piped: Text) -> Result<Called> {
        let (tool, mut flags, files) = command.read()?;
        let mut piped = self.open(command.input.as_deref().unwrap_or("-"), &piped)?;
        let subject = self.open(files.first().unwrap_or(&"-"), &piped)?;
        let text = &*subject.contents;
        let mut diagnostics = Vec::new();
        if !matches!(tool, Tool::Opt | Tool::Run) {
            subject.require_contents()?;
        }
        match tool {
            Tool::Opt => return self.opt(command, &flags, subject),
            Tool::Run => return Ok(self.evaluate(&flags, subject)),
            Tool::Test => {
                diagnostics.extend(
                    checks::run(text, self.host)
                        .into_iter()
                        .flat_map(|verdict| verdict.diagnostics),
                );
            }
            Tool::FileCheck => {
                if files.len() != 1 {
                    return Err(Diagnostic::usage(
                        "FileCheck takes one file of checks, such as `%s`",
                    ));
                }
                if let Some(at) = flags.iter().position(|flag| flag.contains("-input-file=")) {
                    piped =
                        self.open(flags.remove(at).split_once('=').unwrap_or_default().1, &piped)?;
                }
                piped.require_contents()?;
                flags.extend(self.is_partial.then(|| "--allow-unused-prefixes".to_owned()));
                let options = filecheck::Options::parse(&flags)?;
                if !self.is_partial || options.applies_to(text) {
                    diagnostics = filecheck::check(text, &piped.contents, &options);
                }
            }
            Tool::Diff => {
                let other = self.open(files.get(1).unwrap_or(&"-"), &piped)?;
                other.require_contents()?;
                diagnostics.extend(difference(text, &other.contents));
            }
        }
        Ok(Called { diagnostics, subject, ..Called::default() })
    }
}

fn difference(ours: &str, theirs: &str) -> Option<Diagnostic> {
    (ours != theirs).then(|| {
        let same = ours.lines().zip(theirs.lines()).take_while(|(a, b)| a == b).count();
        let [ours, theirs] = [ours, theirs].map(|text| text.lines().nth(same).unwrap_or_default());
        Diagnostic::new(Kind::Invalid, None, format!("diff: the texts differ at line {}", same + 1))
            .with_note(None, format!("< {ours}"))
            .with_note(None, format!("> {theirs}"))
    })
}

/// Replaces a diagnostic's span with a quotation of the line. It is for errors in an earlier
/// command's output, which the user cannot see.
fn quoted(mut fault: Diagnostic, text: &str) -> Diagnostic {
    fault.notes.iter_mut().for_each(|note| note.span = None);
    let Some(span) = fault.span.take() else { return fault };
    let (before, after) = text.split_at(text.floor_char_boundary(span.start as usize));
    let line =
        [before.rsplit('\n').next(), after.lines().next()].map(Option::unwrap_or_default).concat();
    fault.with_note(
        None,
        format!("in this line of an earlier command's output: {}", line.trim_ascii()),
    )
}
