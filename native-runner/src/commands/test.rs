//! `runner test`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use ulpwise_core::api::tool::Transcript;
use ulpwise_core::api::{Answer, Diagnostic, Request, Span, Verdict, test_summary};
use walkdir::WalkDir;

use crate::args::Options;
use crate::session::Session;
use crate::source::Source;
use crate::terminal::{self, harmless};
use crate::tool::{Tool, ToolOptions};
use crate::{Result, files};

/// Run self-checking files: those with `check` ops, and those with `// RUN:` lines
///
/// RUN lines are followed inside this process. Nothing in a file ever reaches a shell. With --tool,
/// that program runs the passes of each `mlir-opt`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  runner test tests/mlir examples
  runner test lowering.mlir --tool=build/bin/mlir-opt
  runner test reduce.mlir --engine=wasm --verbose")]
pub struct Test {
    /// Files, `-`, share links, or folders to search for .mlir files
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// List the tests that pass too
    #[arg(long, short)]
    verbose: bool,
    /// A file of functions that define unknown ops and callees
    // By now the flag is `--definitions=TEXT`: see `args::read_definitions`.
    #[arg(long = "define", alias = "definitions", value_name = "FILE", require_equals = true)]
    definitions: Vec<String>,
    #[command(flatten)]
    tool_options: ToolOptions,
}

impl Test {
    pub fn run(&self, options: &Options) -> Result<u8> {
        let files = self.paths.iter().map(|path| files_in(path)).collect::<Result<Vec<_>, _>>()?;
        let (mut all, mut reports) = (Vec::new(), Vec::new());
        let tool = self.tool_options.tool();
        for file in files.concat() {
            let source = Source::read(&file)?;
            let renderer = source.renderer();
            for verdict in verdicts(&source, &self.definitions, tool.as_ref(), options)? {
                if options.json {
                    let diagnostics = verdict.diagnostics.iter().map(|one| renderer.json(one));
                    reports.push(json!({
                        "file": source.name,
                        "line": renderer.line(verdict.span),
                        "name": verdict.name,
                        "passed": verdict.passed,
                        "stand_ins": verdict.substitutes.passes,
                        "evaluated_source": verdict.substitutes.source,
                        "diagnostics": diagnostics.collect::<Value>(),
                    }));
                } else if self.verbose || !verdict.passed {
                    let word = if verdict.passed { "PASS" } else { "FAIL" };
                    let (place, name) =
                        (renderer.place(Some(verdict.span)), harmless(&verdict.name));
                    terminal::print_line(&format!("{word} {place}: {name}"))?;
                }
                if !verdict.passed {
                    renderer.show(&verdict.diagnostics);
                }
                all.push(verdict);
            }
        }
        let failed = all.iter().filter(|verdict| !verdict.passed).count();
        let passed = all.len() - failed;
        match options.json {
            true => terminal::print_json(
                &json!({"passed": passed, "failed": failed, "summary": test_summary(&all).lines(), "tests": reports}),
            ),
            false => terminal::print_line(&test_summary(&all).lines().join("\n")),
        }?;
        Ok(u8::from(failed > 0))
    }
}

/// A file that cannot be tested at all counts as one failure.
fn verdicts(
    source: &Source,
    definitions: &[String],
    tool: Option<&Tool>,
    options: &Options,
) -> Result<Vec<Verdict>> {
    let mut session = Session::start(source, options, options.engine())?;
    let settings = options.settings(options.engine());
    let help = tool.map(Tool::help).transpose()?;
    let mut so_far = help.map(|help| Transcript { help: help.into(), runs: Vec::new() });
    let answer = loop {
        let (text, definitions, transcript) = (source.text(), definitions.to_vec(), so_far.clone());
        let answer = session.ask(Request::TestWith { text, settings, definitions, transcript });
        let (Answer::Calls(calls), Some(tool), Some(so_far)) = (&answer, tool, &mut so_far) else {
            break answer;
        };
        for call in calls {
            so_far.runs.push((call.clone(), tool.call(call)?));
        }
    };
    let mut verdicts = match answer {
        Answer::Tested(verdicts) => verdicts,
        _ => Vec::new(),
    };
    if session.status() != 0 && verdicts.iter().all(|verdict| verdict.passed) {
        verdicts.push(Verdict::new("the file".into(), Span::default(), session.diagnostics));
    } else {
        session.show_diagnostics();
    }
    Ok(verdicts)
}

fn files_in(path: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut found = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let file = entry.map_err(|error| files::failed("search", path, &error.into()))?.into_path();
        if file.extension().is_some_and(|extension| extension == "mlir") && file.is_file() {
            found.push(file);
        }
    }
    match found.is_empty() {
        true => Err(Diagnostic::usage(format!("there is no .mlir file in `{}`", path.display()))),
        false => Ok(found),
    }
}
