//! Runs self-checking `.mlir` files, as LLVM's `lit` does but without starting any process. If
//! the user names a compiler, the caller runs it: see [`Host`].
//!
//! A file can check itself in three ways:
//!
//! ```text
//! // RUN: mlir-opt %s --cse | FileCheck %s    RUN lines: see `script` and `pipeline`
//! check.expect_eq_const %x, dense<1> : ...    check ops: see `checks`
//! // expected-error @+1 {{message}}           expectations alone, for which the flags are guessed
//! ```

mod checks;
pub mod filecheck;
mod host;
mod parts;
mod pipeline;
mod run;
mod script;

use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, Kind, Span, counted, exit_status};

use crate::job::{self, Expectations, Options};
use crate::paste::{Excerpt, Found, Part, Source, SourceMap};
use crate::summary::{Conclusion, Summary};
use crate::tool;
pub use host::Host;
use pipeline::{Shell, Tool};
use script::RunLine;

/// The outcome of one part, function or RUN line of a self-checking file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub name: String,
    pub span: Span,
    pub passed: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub substitutes: Substitutes,
}

/// What a test asked for and got something else in place of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Substitutes {
    /// The passes that were Ulpwise's own, and not LLVM's.
    pub passes: Vec<String>,
    /// The source was evaluated in place of what `mlir-runner` would get after the passes.
    pub source: bool,
}

impl Verdict {
    pub fn new(name: String, span: Span, diagnostics: Vec<Diagnostic>) -> Self {
        Self {
            name,
            span,
            passed: exit_status(&diagnostics) == 0,
            diagnostics,
            substitutes: Substitutes::default(),
        }
    }

    /// The verdict on a part, named after its first symbol. `diagnostics` point into the part's
    /// text.
    fn of_part(part: &Part, number: usize, diagnostics: Vec<Diagnostic>) -> Self {
        let mut code = part.text.lines().map(|line| line.split("//").next().unwrap_or(line));
        let symbol = code.find_map(|line| line.split_once(" @")?.1.split(['(', ' ']).next());
        let name = symbol.map_or_else(|| format!("part {}", number + 1), |name| format!("@{name}"));
        Self::new(name, part.first_code().unwrap_or_default(), part.origin.locate_all(diagnostics))
    }

    fn locate(self, origin: &SourceMap) -> Self {
        Self {
            span: origin.place(self.span),
            diagnostics: origin.locate_all(self.diagnostics),
            ..self
        }
    }
}

/// Summarizes the verdicts. A test that fails only on something unsupported, or at a limit, makes
/// the summary incomplete and not failed.
pub fn summary(verdicts: &[Verdict]) -> Summary {
    let failed = || verdicts.iter().filter(|verdict| !verdict.passed);
    let is_fault = |it: &Diagnostic| matches!(it.kind, Kind::Invalid | Kind::Usage);
    let unrun = failed().filter(|verdict| !verdict.diagnostics.iter().any(is_fault)).count();
    let (failed, mut caveats) = (failed().count(), Vec::new());
    if unrun > 0 {
        caveats.push(format!(
            "{} failed only for something unsupported, or at a limit",
            counted(unrun, "test")
        ));
    }
    if let count @ 1.. = verdicts.iter().filter(|it| it.substitutes.source).count() {
        caveats.push(format!(
            "the source was evaluated in place of mlir-runner's input for {}, so the passes before \
             mlir-runner are not cleared",
            counted(count, "test")
        ));
    }
    let stand_ins = Vec::from_iter(verdicts.iter().flat_map(|it| it.substitutes.passes.clone()));
    caveats.extend(tool::stand_in_caveat(&stand_ins));
    let conclusion = if failed > unrun {
        Conclusion::Failed
    } else if unrun > 0 || verdicts.is_empty() {
        Conclusion::Incomplete
    } else {
        Conclusion::Passed
    };
    let headline = format!("{} passed, {failed} failed", verdicts.len() - failed);
    Summary { conclusion, headline, caveats }
}

/// Runs every test in a text. `notes` tells of any defaults that were chosen.
pub fn test(found: &Found, host: &Host, notes: &mut Vec<Diagnostic>) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    let mut guessed = false;
    for snippet in &found.snippets {
        let Part { text, origin } = snippet.excerpt.as_part();
        let lines = script::run_lines(text);
        // Other projects' RUN lines call their own interpreters to run the check ops.
        let is_ours = lines.iter().any(|line| line.text.split(' ').any(|word| word == "runner"));
        let own = if !is_ours && checks::any_in(text) {
            if host.has_tool() {
                let message = "the check ops are run as they are written, and --tool is not used";
                notes.push(Diagnostic::new(Kind::Warning, None, message));
            }
            checks::run(text, host)
        } else if !lines.is_empty() {
            let mut shell = Shell::new(text, host);
            lines.iter().flat_map(|line| follow(line, text, &mut shell, lines.len() > 1)).collect()
        } else {
            guessed |= snippet.source != Source::Plain;
            if host.has_tool() {
                let message = "there is no RUN line, so there are no passes for --tool";
                notes.push(Diagnostic::usage(message));
            }
            without_run_lines(text, &snippet.source)
        };
        verdicts.extend(own.into_iter().map(|verdict| verdict.locate(&origin)));
    }
    if guessed {
        let message = "there is no RUN line, so each part is verified and held to its `expected-` and \
            `CHECK` comments, with the passes that its file's name or those comments call for";
        notes.push(Diagnostic::new(Kind::Note, None, message));
    }
    verdicts
}

/// The passes of the first RUN line that starts with `mlir-opt`, or a tool like it.
pub fn run_line_passes(text: &str) -> Vec<String> {
    let is_pass = |flag: &String| {
        let name = flag.trim_start_matches('-');
        !name.starts_with("split-input-file") && !name.starts_with("verify-diagnostics")
    };
    let lines = script::run_lines(text).into_iter();
    let mut pipelines = lines.flat_map(|line| line.pipelines().unwrap_or_default());
    let passes = pipelines.find_map(|commands| {
        let opts = commands.iter().take_while(|command| command.is_llvm_opt());
        let flags = opts.filter_map(|command| command.read().ok()).flat_map(|(_, flags, _)| flags);
        Some(Vec::from_iter(flags.filter(is_pass))).filter(|passes| !passes.is_empty())
    });
    passes.unwrap_or_default()
}

fn tests_in<'a>(whole: &'a Excerpt) -> Vec<Part<'a>> {
    let mut parts = whole.as_part().split();
    parts.retain(|part| part.has_code() || Expectations::any_in(part.text));
    parts
}

fn each_part(text: &str, judge: impl Fn(&Part, usize) -> Verdict) -> Vec<Verdict> {
    let whole = Excerpt::whole(text);
    tests_in(&whole).iter().enumerate().map(|(number, part)| judge(part, number)).collect()
}

/// Runs one RUN line. If it splits the file and its failures can be attributed to parts, each part
/// gets a verdict. Otherwise there is one verdict for the whole line.
fn follow(line: &RunLine, text: &str, shell: &mut Shell, is_one_of_many: bool) -> Vec<Verdict> {
    let pipelines = line.pipelines().unwrap_or_default();
    let pipeline = if let [only] = &pipelines[..] { &only[..] } else { &[] };
    let is_own = !shell.host.has_tool();
    if let [command] = pipeline
        && is_own
        && !command.negated
        && command.output.is_none()
        && let Ok((Tool::Opt, flags, files)) = command.read()
        && files == ["%s"]
        && let Ok(options @ Options { split: true, .. }) = Options::parse(&flags)
    {
        return each_part(text, |part, number| {
            let faults = job::opt_part(part.text, &options, false).1;
            let substitutes = Substitutes { passes: command.stand_ins(), source: false };
            Verdict { substitutes, ..Verdict::of_part(part, number, faults) }
        });
    }
    let (faults, whole) = (shell.run(line), Excerpt::whole(text));
    let verdict = |name, span, faults| Verdict {
        substitutes: shell.substitutes.clone(),
        ..Verdict::new(name, span, faults)
    };
    let tests = if is_own && parts::checks_parts(pipeline) { tests_in(&whole) } else { Vec::new() };
    if tests.len() > 1
        && let Some(blamed) = parts::blame(line, text, &tests, faults.clone(), shell.host)
        && let Ok((_, flags, _)) = pipeline[0].read()
    {
        let which =
            if is_one_of_many { format!(" with {}", job::spell(&flags)) } else { String::new() };
        let judge = |(number, faults)| {
            let Verdict { name, span, .. } = Verdict::of_part(&tests[number], number, Vec::new());
            verdict(name + &which, span, faults)
        };
        return blamed.into_iter().enumerate().map(judge).collect();
    }
    vec![verdict(format!("RUN: {}", line.text), line.span, faults)]
}

fn without_run_lines(text: &str, source: &Source) -> Vec<Verdict> {
    let is_plain = *source == Source::Plain;
    if is_plain && !Expectations::any_in(text) {
        let message = "this file checks nothing: expected a `// RUN:` line, a `check` op or an `expected-error`";
        let span = Span::default();
        return vec![Verdict::new(
            "the file".to_owned(),
            span,
            vec![Diagnostic::invalid(span, message)],
        )];
    }
    let file = if let Source::Hunk { file } = source { file.as_deref() } else { None };
    let matching = filecheck::Options::default();
    each_part(text, |part, number| {
        let attempt = |passes: Vec<String>| {
            let flags = [&passes[..], &["--verify-diagnostics".to_owned()]].concat();
            let (printed, mut found) = match Options::parse(&flags) {
                Ok(options) => job::opt_part(part.text, &options, !is_plain),
                Err(error) => (None, vec![error]),
            };
            if let Some(printed) = printed
                && matching.applies_to(part.text)
            {
                let faults = filecheck::check(part.text, &printed, &matching);
                let is_rewritten = !tool::stand_ins(&passes).is_empty();
                found.extend(if is_rewritten {
                    pipeline::written_for_llvm(faults)
                } else {
                    faults
                });
            }
            let mut verdict = Verdict::of_part(part, number, found);
            verdict.substitutes.passes = tool::stand_ins(&passes);
            if !passes.is_empty() {
                verdict.name += &format!(" with {}", job::spell(&passes));
            }
            verdict
        };
        if Expectations::any_in(part.text) {
            return attempt(job::guess_flags(part.text, file, !is_plain));
        }
        let named = job::passes_named_by(file);
        let may_be_folding = named.is_empty() && matching.applies_to(part.text);
        let first = attempt(named);
        let second =
            (!first.passed && may_be_folding).then(|| attempt(vec!["--canonicalize".to_owned()]));
        second.filter(|verdict| verdict.passed).unwrap_or(first)
    })
}
