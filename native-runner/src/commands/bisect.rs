//! `runner bisect`.

use std::path::PathBuf;

use serde_json::{Value, json};
use ulpwise_core::api::bisect::{self, Bisection, Status, Step};
use ulpwise_core::api::compare::Search;
use ulpwise_core::api::{Answer, Diagnostic, Kind, Request, RunFlags, Shared, tool};

use crate::args::Options;
use crate::engine::EngineKind;
use crate::program::Program;
use crate::render::Renderer;
use crate::search::{SearchOptions, Shown};
use crate::session::Session;
use crate::source::Source;
use crate::tool::{Tool, ToolOptions};
use crate::{Result, terminal};

/// Name the first pass in a log of IR dumps that makes the answer wrong
#[derive(clap::Args)]
#[command(after_help = "\
Each dump is compared with the one before it, as by `compare`. A pass that changes only rounding,
or what a fast-math flag allows, is listed and passed over. The exit status is 1 if a pass is found,
and else 3 if any dump could not be checked.

Examples:
  runner bisect bug.mlir --tool=mlir-opt --canonicalize --arith-expand
  mlir-opt a.mlir PASSES --mlir-print-ir-before-all --mlir-print-ir-after-all 2> dump.txt
  runner bisect dump.txt
  cat a.mlir after-all.txt | runner bisect --rtol=1e-3 --function=forward")]
pub struct Bisect {
    /// What --mlir-print-ir-after-all or -before-all wrote, or with --tool the program: a path, `-`
    /// or a share link
    #[arg(default_value = "-")]
    dump: PathBuf,
    /// Stop at the first changed bit, even if the change is legal
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    search_options: SearchOptions,
    #[command(flatten)]
    tool_options: ToolOptions,
}

impl Bisect {
    pub fn run(&self, options: &Options) -> Result<u8> {
        let source = self.program.read(&self.dump, options.limits())?;
        if let Some(tool) = self.tool_options.tool() {
            return self.run_tool(&source, &tool, options);
        }
        if let Some(flag) = RunFlags::split(&source.shared.flags)?.1.first() {
            let message = format!("`bisect` runs no passes of its own, and has no flag `{flag}`");
            let advice = "name the compiler that has them, as in --tool=mlir-opt";
            return Err(Diagnostic::usage(message).with_note(None, advice).into());
        }
        let (bisection, diagnostics) = self.search(&source, options)?;
        self.show(&source, bisection, diagnostics, options)
    }

    /// Bisects the passes on each part of the source, and shows the first with the gravest outcome.
    fn run_tool(&self, source: &Source, tool: &Tool, options: &Options) -> Result<u8> {
        let passes = tool.passes(source, &self.program)?;
        let programs = tool::programs(&source.shared.text, source.shared.entry.as_deref())?;
        let mut outcomes = Vec::new();
        for program in &programs {
            let log = tool.log(program, &passes.for_tool)?;
            let mut dumps = Source::new(&format!("<log of {}>", tool.name()), String::new());
            dumps.shared =
                Shared { text: log.text, flags: passes.own.clone(), ..source.shared.clone() };
            let (mut bisection, mut diagnostics) = self.search(&dumps, options)?;
            let is_guilty = bisection.as_ref().is_some_and(|it| it.culprit.is_some());
            if let Some((failure, bisection)) = log.failure.zip(bisection.as_mut()) {
                bisection.cut_short = Some(failure.message);
            }
            if programs.len() > 1 {
                let message = format!(
                    "the text has {} parts, and this is part {}",
                    programs.len(),
                    outcomes.len() + 1
                );
                diagnostics.push(Diagnostic::new(Kind::Note, None, message));
            }
            outcomes.push((dumps, bisection, diagnostics));
            if is_guilty {
                break;
            }
        }
        let gravity = |bisection: &Option<Bisection>| match bisection {
            Some(it) => (it.culprit.is_some(), it.exit_status() != 0, it.passed_over().len()),
            None => (false, true, 0),
        };
        let gravest = outcomes.into_iter().rev().max_by_key(|(_, bisection, _)| gravity(bisection));
        let (dumps, bisection, diagnostics) = gravest.expect("a text has at least one program");
        self.show(&dumps, bisection, diagnostics, options)
    }

    fn search(
        &self,
        log: &Source,
        options: &Options,
    ) -> Result<(Option<Bisection>, Vec<Diagnostic>)> {
        let search = self.search_options.search(log, &self.program, options)?;
        let request =
            bisect::Bisect { text: log.text(), search: Search { exact: self.exact, ..search } };
        let mut session = Session::start(log, options, options.engine())?;
        let bisection = match session.complete(Request::Bisect(Box::new(request))) {
            Answer::Bisected(bisection) => Some(*bisection),
            _ => None,
        };
        Ok((bisection, session.diagnostics))
    }

    fn show(
        &self,
        source: &Source,
        bisection: Option<Bisection>,
        diagnostics: Vec<Diagnostic>,
        options: &Options,
    ) -> Result<u8> {
        // This session only reports, so it needs no engine but the one that starts at once.
        let mut session = Session::start(source, options, EngineKind::Native)?;
        session.diagnostics = diagnostics;
        let Some(bisection) = bisection else { return session.finish(|| json!({})) };
        let Bisection { steps, culprit, notes, .. } = &bisection;
        session.diagnostics.extend(notes.iter().cloned());
        session.show_diagnostics();
        let renderers = [source; 2].map(|source| source.renderer());
        let shown = match culprit.as_ref().map(|culprit| &culprit.difference) {
            Some(difference) => {
                let inputs =
                    self.search_options.spell(&difference.inputs, &source.shared.inputs)?;
                Some(Shown { difference, inputs, names: bisect::SIDES, renderers: &renderers })
            }
            None => None,
        };
        let (renderer, summary) = (&renderers[0], bisection.summary());
        if options.prints_text() {
            terminal::print(&table(steps, renderer))?;
            summary.lines().iter().try_for_each(|line| terminal::print_line(line))?;
            shown.iter().try_for_each(Shown::print)?;
        }
        let status = session.finish(|| {
            json!({
                "pass": culprit.as_ref().and_then(|culprit| culprit.pass.as_ref()),
                "dispatch": culprit.as_ref().filter(|it| it.is_dispatch).map(|it| &it.entry),
                "passed_over": bisection.passed_over(),
                "suspects": culprit.as_ref().map(|culprit| &culprit.suspects),
                "difference": shown.as_ref().map(Shown::json),
                "unchecked": bisection.unchecked(),
                "conclusion": summary.conclusion,
                "summary": summary.lines(),
                "steps": steps.iter().map(|step| step_json(step, renderer)).collect::<Value>(),
            })
        })?;
        Ok(status.max(bisection.exit_status()))
    }
}

/// A longer run of dumps that were not checked is shown by its first. The JSON has them all.
const MAX_UNCHECKED_ROWS: usize = 12;

/// A line for the first dump, and for each that changed something.
fn table(steps: &[Step], renderer: &Renderer) -> String {
    let row = |step: &Step| {
        let mut outcome = step.sentence();
        if let Status::Unchecked(Diagnostic { span: Some(span), .. }) = step.status {
            outcome += &format!(" (line {})", renderer.line(span));
        }
        (renderer.line(step.span), step.title(), outcome)
    };
    let later = Vec::from_iter(steps.iter().skip(1).filter(|step| step.conclusion().is_some()));
    let is_unchecked = |step: &Step| matches!(step.status, Status::Unchecked(_));
    let mut rows = Vec::from_iter(steps.first().map(row));
    for run in later.chunk_by(|a, b| is_unchecked(a) && is_unchecked(b)) {
        let (shown, rest) =
            run.split_at(if run.len() > MAX_UNCHECKED_ROWS { 1 } else { run.len() });
        rows.extend(shown.iter().copied().map(row));
        if let [next, .., last] = rest {
            let (line, end) = (renderer.line(next.span), renderer.line(last.span));
            rows.push((line, "…".into(), format!("not checked, up to the dump at line {end}")));
        }
    }
    let width = rows.iter().map(|(_, what, _)| what.len()).max().unwrap_or(0);
    let digits = rows.iter().map(|(line, ..)| line.to_string().len()).max().unwrap_or(0);
    rows.iter()
        .map(|(line, what, outcome)| format!("line {line:>digits$}  {what:width$}  {outcome}\n"))
        .collect::<String>()
        + "\n"
}

fn step_json(step: &Step, renderer: &Renderer) -> Value {
    let mut value = match &step.status {
        Status::First => json!({ "status": "first" }),
        Status::Unchanged => json!({ "status": "unchanged" }),
        Status::Same(tally) => json!({ "status": "same", "inputs": tally }),
        Status::Legal(class, tally) => {
            json!({ "status": "passed_over", "class": class, "inputs": tally })
        }
        Status::Differs => json!({ "status": "differs" }),
        Status::Unchecked(error) => json!({ "status": "unchecked", "error": renderer.json(error) }),
    };
    value["after"] = json!(step.pass);
    value["line"] = renderer.line(step.span).into();
    value["function"] = json!(step.function);
    value["entry"] = json!(step.entry);
    value
}
