//! Carries out the commands of RUN lines, in this process and on files in memory.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use ulpwise_diag::{Diagnostic, Kind, Result, exit_status, render};
use ulpwise_passes::Pass;

use super::filecheck;
use super::script::{Command, RunLine};
use super::{checks, run};
use crate::job::{self, Options, Settings};
use crate::paste::Found;

/// What a command reads.
#[derive(Clone, Default)]
struct Text {
    contents: Rc<str>,
    /// Whether it is the test file, so that a span in it means something to the user.
    is_test: bool,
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
    /// Whether it asks one of LLVM's tools for passes that rewrite the IR.
    fn rewrites_in_llvm(&self) -> bool {
        self.words[0].ends_with("-opt") && self.read().is_ok_and(|(_, flags, _)| rewrites(&flags))
    }
}

/// Whether these flags name a pass that rewrites the IR, and does not only validate it.
pub(super) fn rewrites(flags: &[String]) -> bool {
    let is_rewrite = |pass: &Pass| !matches!(pass, Pass::AttachTarget(_) | Pass::Validate(_));
    Options::parse(flags).is_ok_and(|options| options.passes.iter().any(is_rewrite))
}

/// Adds a note to failed checks that were written for LLVM's version of a pass, since ours may give
/// different IR that is also correct.
pub(super) fn written_for_llvm(faults: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let note = "this test was written for LLVM's own pass, and Ulpwise ran its own in that one's \
                place, which may give other IR that is just as right";
    faults.into_iter().map(|fault| fault.with_note(None, note)).collect()
}

/// The files of one test, which last from one RUN line to the next.
pub(super) struct Shell {
    files: FxHashMap<String, Text>,
    pub settings: Settings,
    /// Whether parts of the test are left out, and with them perhaps all the checks of a prefix.
    is_partial: bool,
}

impl Shell {
    pub fn new(test: &str, settings: Settings) -> Self {
        let test = Text { contents: test.into(), is_test: true };
        Self { files: FxHashMap::from_iter([("%s".to_owned(), test)]), settings, is_partial: false }
    }

    pub fn of_some_parts(test: &str, settings: Settings) -> Self {
        Self { is_partial: true, ..Self::new(test, settings) }
    }

    /// Why a line failed, if it did.
    pub fn run(&mut self, line: &RunLine) -> Vec<Diagnostic> {
        let outcome = line.pipelines().map_err(|error| vec![error]).and_then(|pipelines| {
            let for_llvm = pipelines.iter().flatten().any(Command::rewrites_in_llvm);
            let mut run = |piped, command: &Command| {
                let is_check = matches!(command.read(), Ok((Tool::FileCheck, ..)));
                let explain = if for_llvm && is_check { written_for_llvm } else { |faults| faults };
                self.command(command, piped).map_err(explain)
            };
            pipelines.iter().try_for_each(|commands| {
                commands.iter().try_fold(Text::default(), &mut run).map(drop)
            })
        });
        let mut faults = outcome.err().unwrap_or_default();
        faults.iter_mut().for_each(|fault| _ = fault.span.get_or_insert(line.span));
        faults
    }

    /// Gives what the command writes to its pipe.
    fn command(&mut self, command: &Command, piped: Text) -> Result<Text, Vec<Diagnostic>> {
        let (mut output, diagnostics, subject) =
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
        let errors = render(&diagnostics, &subject.contents, "test.mlir:");
        let text = |contents: String| Text { contents: contents.into(), is_test: false };
        if let Some(name) = &command.output {
            self.files.insert(name.clone(), text(std::mem::take(&mut output)));
        }
        if command.merges_errors {
            output += &errors;
        } else if let Some(name) = &command.errors {
            self.files.insert(name.clone(), text(errors));
        }
        Ok(text(output))
    }

    fn open(&self, name: &str, piped: &Text) -> Result<Text> {
        let file = if name == "-" { Some(piped) } else { self.files.get(name) };
        file.cloned().ok_or_else(|| {
            Diagnostic::usage(format!(
                "a RUN line reads only `%s` and what an earlier one wrote, not `{name}`"
            ))
        })
    }

    /// Returns the command's output, its diagnostics, and the text that their spans point into.
    fn call(&self, command: &Command, piped: Text) -> Result<(String, Vec<Diagnostic>, Text)> {
        let (tool, mut flags, files) = command.read()?;
        let mut piped = self.open(command.input.as_deref().unwrap_or("-"), &piped)?;
        let subject = self.open(files.first().unwrap_or(&"-"), &piped)?;
        let text = &*subject.contents;
        let mut diagnostics = Vec::new();
        let output = match tool {
            Tool::Opt => Options::parse(&flags)
                .map(|options| job::opt(&Found::plain(text), &options, &mut diagnostics)),
            Tool::Run => run::run(text, &flags, self.settings, &mut diagnostics),
            Tool::Test => {
                diagnostics.extend(
                    checks::run(text, self.settings)
                        .into_iter()
                        .flat_map(|verdict| verdict.diagnostics),
                );
                Ok(String::new())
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
                flags.extend(self.is_partial.then(|| "--allow-unused-prefixes".to_owned()));
                let options = filecheck::Options::parse(&flags)?;
                if !self.is_partial || options.applies_to(text) {
                    diagnostics = filecheck::check(text, &piped.contents, &options);
                }
                Ok(String::new())
            }
            Tool::Diff => {
                let other = self.open(files.get(1).unwrap_or(&"-"), &piped)?;
                diagnostics.extend(difference(text, &other.contents));
                Ok(String::new())
            }
        };
        let output = output.unwrap_or_else(|error| {
            diagnostics.push(error);
            String::new()
        });
        Ok((output, diagnostics, subject))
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
