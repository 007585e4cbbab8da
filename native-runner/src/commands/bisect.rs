//! `runner bisect`.

use std::path::PathBuf;

use serde_json::{Value, json};
use ulpwise_core::api::bisect::{self, Bisection, Status, Step};
use ulpwise_core::api::{Answer, Diagnostic, Request, split_like};

use crate::args::Options;
use crate::program::Program;
use crate::render::Renderer;
use crate::search::{SearchOptions, Shown};
use crate::session::Session;
use crate::{Result, terminal};

/// Name the first pass in a log of IR dumps that changes the answer
#[derive(clap::Args)]
#[command(after_help = "\
Each dump is compared with the one before it, as by `compare`. Dumps of single functions are put
back among the other functions. The exit status is 1 if a pass is found, and else 3 if any dump
could not be checked.

Examples:
  mlir-opt a.mlir PASSES --mlir-print-ir-before-all --mlir-print-ir-after-all 2> dump.txt
  runner bisect dump.txt
  cat a.mlir after-all.txt | runner bisect --rtol=1e-3 --function=forward")]
pub struct Bisect {
    /// What --mlir-print-ir-after-all or -before-all wrote: a path, `-` or a share link
    #[arg(default_value = "-")]
    dump: PathBuf,
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    search_options: SearchOptions,
}

impl Bisect {
    pub fn run(&self, options: &Options) -> Result<u8> {
        let source = self.program.read(&self.dump, options.limits())?;
        if let Some(flag) = split_like(&source.shared.flags)?.1.first() {
            return Err(Diagnostic::usage(format!(
                "`bisect` runs no passes, and has no flag `{flag}`"
            ))
            .into());
        }
        let request = bisect::Bisect {
            text: source.text(),
            search: self.search_options.search(&source, &self.program, options)?,
        };
        let mut session = Session::start(&source, options, options.engine())?;
        let Answer::Bisected(bisection) = session.complete(Request::Bisect(Box::new(request)))
        else {
            return session.finish(|| json!({}));
        };
        let Bisection { steps, culprit, notes, .. } = &*bisection;
        session.diagnostics.extend(notes.iter().cloned());
        session.show_diagnostics();
        let renderers = [&source; 2].map(|source| source.renderer());
        let shown = match culprit.as_ref().map(|culprit| &culprit.difference) {
            Some(difference) => {
                let inputs =
                    self.search_options.spell(&difference.inputs, &source.shared.inputs)?;
                Some(Shown { difference, inputs, names: bisect::SIDES, renderers: &renderers })
            }
            None => None,
        };
        let (renderer, summary) = (&renderers[0], bisection.summary());
        if !options.json {
            terminal::print(&table(steps, renderer))?;
            summary.lines().iter().try_for_each(|line| terminal::print_line(line))?;
            shown.iter().try_for_each(Shown::print)?;
        }
        let status = session.finish(|| {
            json!({
                "pass": culprit.as_ref().and_then(|culprit| culprit.pass.as_ref()),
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

/// A line for the first dump, and for each that changed something.
fn table(steps: &[Step], renderer: &Renderer) -> String {
    let row = |step: &Step| {
        let mut outcome = step.sentence();
        if let Status::Unchecked(Diagnostic { span: Some(span), .. }) = step.status {
            outcome += &format!(" (line {})", renderer.line(span));
        }
        (renderer.line(step.span), step.title(), outcome)
    };
    let later = steps.iter().skip(1).filter(|step| step.conclusion().is_some());
    let rows: Vec<_> = steps.first().into_iter().chain(later).map(row).collect();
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
        Status::Differs => json!({ "status": "differs" }),
        Status::Unchecked(error) => json!({ "status": "unchecked", "error": renderer.json(error) }),
    };
    value["after"] = json!(step.pass);
    value["line"] = renderer.line(step.span).into();
    value["function"] = json!(step.function);
    value["entry"] = json!(step.entry);
    value
}
