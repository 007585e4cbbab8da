//! `runner explain`.

use std::fmt::Write;
use std::path::PathBuf;

use serde_json::{Value, json};
use ulpwise_core::api::Explanation;
use ulpwise_core::api::explain::{
    Accuracy, Agreement, Finding, Fix, Layer, Source, WhatIf, percent,
};
use ulpwise_core::api::{Answer, Diagnostic, Kind, Request, Span};

use crate::args::Options;
use crate::program::{Program, read_inputs};
use crate::render::Renderer;
use crate::session::Session;
use crate::{Result, stated, terminal};

/// Say which op lost the accuracy, and what would restore it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  runner explain report.txt
  runner explain softmax.mlir --input='4xf16=1 12.5 3 10' --ops
  runner explain report.txt --observed=1xf16=5120
  runner explain report.txt --fix > fixed.mlir
  runner explain model.mlir --input=@all.npz --budget=1e-3")]
pub struct Explain {
    /// A path, `-` or a share link
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    program: Program,
    /// What your own compiler gave, spelled like an input. One for each of the last float outputs,
    /// or for each output if integers are among them, and an empty one for each that you have no
    /// value for
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    observed: Vec<String>,
    /// Also list every op's error and events
    #[arg(long)]
    ops: bool,
    /// Print the program with the blamed ops in a wider type. The explanation goes to standard error
    #[arg(long)]
    fix: bool,
    /// Find the scopes or source lines to keep wide for this relative error, such as 1e-3
    #[arg(long, value_name = "ERROR", allow_hyphen_values = true)]
    budget: Option<f64>,
}

/// How many outputs and decisions are listed. `--json` has them all.
const LISTED: usize = 8;

impl Explain {
    pub fn run(&self, options: &Options) -> Result<u8> {
        let source = stated::follow(self.program.read(&self.file, options.limits())?);
        let observed = read_inputs(&self.observed, options.limits())?;
        let budget = self.budget.map(Ok).or(source.shared.budget.as_deref().map(read_budget));
        let budget = budget.transpose()?;
        let mut session = Session::start(&source, options, options.engine())?;
        let answer = session
            .load()
            .map(|_| session.complete(Request::Explain { observed, fix: self.fix, budget }));
        let Some(Answer::Explained(explanation)) = answer else {
            return session.finish(|| json!({}));
        };
        session.show_diagnostics();
        let renderer = source.renderer();
        let story = self.story(&explanation, &renderer);
        let no_fix = explanation.no_fix.as_deref().unwrap_or_default();
        match &explanation.fix {
            _ if !options.prints_text() => {}
            _ if !self.fix => terminal::print(&story)?,
            Some(Fix { ir, message }) => {
                terminal::complain(&format!("{story}fixed: {message}\n"));
                terminal::print(ir)?;
            }
            None if explanation.findings.is_empty() => {
                terminal::complain(&format!("{story}no edit is made: {no_fix}\n"));
            }
            None => {
                terminal::complain(&story);
                let message = format!("no edit was found: {no_fix}");
                session.diagnostics.push(Diagnostic::new(Kind::Unsupported, None, message));
            }
        }
        let status = session.finish(|| report(&explanation, &renderer))?;
        let is_unexplained =
            explanation.observed.is_some_and(|it| it.kind == Agreement::Unexplained);
        Ok(if is_unexplained { 1 } else { status })
    }

    fn story(&self, explanation: &Explanation, renderer: &Renderer) -> String {
        let mut out = String::new();
        out.extend(
            explanation.caveat.iter().chain(&explanation.headline).map(|it| format!("{it}\n")),
        );
        let mut outputs: Vec<_> = explanation.outputs.iter().collect();
        if outputs.len() > LISTED {
            outputs.sort_by(|a, b| b.ulps.total_cmp(&a.ulps));
            let inaccurate = outputs.iter().filter(|output| output.is_inaccurate()).count();
            outputs.truncate(inaccurate.clamp(1, LISTED));
        }
        for output in &outputs {
            let _ = writeln!(out, "{}", output.message);
        }
        if let rest @ 1.. = explanation.outputs.len() - outputs.len() {
            let _ = writeln!(out, "and {rest} more, none of them further off");
        }
        for finding in explanation.findings.iter().chain(explanation.decisions.iter().take(LISTED))
        {
            let Finding { op, span, kind, message, confirmation, .. } = finding;
            let kind = format!("{kind:?}").to_lowercase();
            let _ = writeln!(out, "line {}: {op}, {kind}: {message}", renderer.line(*span));
            let remarks = [
                ("source", finding.subject.clone()),
                ("share", finding.subject.as_ref().and(finding.share).map(show_share)),
                ("confirmed", confirmation.clone()),
                ("rewrite", finding.advice.clone()),
            ];
            for (title, remark) in remarks {
                out.extend(remark.map(|remark| format!("  {title}: {remark}\n")));
            }
        }
        out += &layers(explanation, renderer);
        // A row needs no name if it is about the only output that is off.
        let off: Vec<_> =
            (0..).zip(&explanation.outputs).filter(|(_, it)| it.is_inaccurate()).collect();
        let outcome = |WhatIf { label, value, output, .. }: &WhatIf| {
            if explanation.outputs.len() == 1 || matches!(off[..], [(only, _)] if only == *output) {
                format!("{label}: {value}")
            } else {
                format!("{label}: {value} for {}", explanation.outputs[*output].label)
            }
        };
        let width = explanation.what_ifs.iter().map(|it| outcome(it).len()).max().unwrap_or(0);
        for what_if in &explanation.what_ifs {
            let (outcome, flags) = (outcome(what_if), what_if.choices.flags().join(" "));
            let mark = mark(what_if.accuracy, "still off");
            let _ = writeln!(out, "{outcome:<0$}{mark:<11}{flags}", width + 3);
        }
        out += &gpus(explanation);
        for plan in explanation.plan.iter().chain(&explanation.line_plan) {
            let _ = writeln!(out, "plan: {}", plan.message);
        }
        if let Some(observed) = &explanation.observed {
            let _ = writeln!(out, "{}", observed.message);
        }
        if self.ops {
            out += &table(explanation, renderer);
        }
        out + &explanation.verdict + "\n"
    }
}

fn mark(accuracy: Accuracy, inaccurate: &'static str) -> &'static str {
    match accuracy {
        Accuracy::Accurate => "accurate",
        Accuracy::Unknown => "unknown",
        Accuracy::Inaccurate => inaccurate,
    }
}

/// What each GPU would give.
fn gpus(explanation: &Explanation) -> String {
    let Some(first) = explanation.gpus.first() else { return String::new() };
    let at =
        if first.element.is_empty() { String::new() } else { format!(" at {:?}", first.element) };
    let mut out =
        format!("with tensor cores, {}{at} is\n", explanation.outputs[first.output].label);
    let answers =
        Vec::from_iter(explanation.gpus.iter().map(|it| format!("{} {}", it.value, it.label)));
    let width = answers.iter().map(String::len).max().unwrap_or(0) + 3;
    for (answer, row) in answers.iter().zip(&explanation.gpus) {
        let _ = writeln!(out, "  {answer:<width$}{:<11}{}", mark(row.accuracy, "off"), row.flag);
    }
    out
}

/// Reads the budget that a link holds.
fn read_budget(text: &str) -> Result<f64, Diagnostic> {
    let message = || format!("the link's error budget is '{text}', and not a number such as 1e-3");
    text.parse().map_err(|_| Diagnostic::usage(message()))
}

fn show_share(share: f64) -> String {
    // Adding zero turns a negative zero into a positive one.
    format!("{}%", (100.0 * share).round() + 0.0)
}

/// The scopes and the source lines that cause the most error. If the error could not be divided, the
/// scopes are listed in program order, which still shows where it enters.
fn layers(explanation: &Explanation, renderer: &Renderer) -> String {
    let mut out = String::new();
    for (title, all) in [("scope", &explanation.scopes), ("source line", &explanation.lines)] {
        let is_known = |it: &&Layer| it.share.or(it.relative_error).is_some();
        let listed = Vec::from_iter(all.iter().filter(is_known).take(LISTED));
        if listed.is_empty() || all.len() < 2 {
            continue;
        }
        let is_scope = title == "scope";
        let name = |layer: &Layer| match layer.source.as_ref().and_then(Source::short_line) {
            Some(line) if !is_scope => line,
            _ => layer.name.clone(),
        };
        let width = listed.iter().map(|it| name(it).chars().count()).fold(title.len(), usize::max);
        let after = if is_scope { "error after it" } else { "" };
        let _ = writeln!(out, "\n{title:<width$}  share  {after:<14}  mostly from");
        for layer in &listed {
            let share = layer.share.map(show_share).unwrap_or_default();
            let error = layer.relative_error.map(percent).unwrap_or_default();
            let source = layer.source.as_ref().and_then(|source| match is_scope {
                true => source.short_line(),
                false => source.scope.clone(),
            });
            let source = source.map(|source| format!(", {source}")).unwrap_or_default();
            let (name, op, line) = (name(layer), &layer.op, renderer.line(layer.span));
            let _ =
                writeln!(out, "{name:<width$}  {share:>5}  {error:<14}  line {line}: {op}{source}");
        }
        if all.len() > listed.len() {
            let _ = writeln!(out, "and {} more", all.len() - listed.len());
        }
    }
    if out.is_empty() { out } else { out + "\n" }
}

fn table(explanation: &Explanation, renderer: &Renderer) -> String {
    let mut out = format!(
        "\n{:>5}  {:<28}{:<10}{:>12}{:>12}  events\n",
        "line", "op", "type", "ULPs off", "own ULPs"
    );
    let ulps = |error: f64| match error {
        f64::MAX => "inf".into(),
        1e6.. => format!("{error:.1e}"),
        _ => format!("{error:.2}"),
    };
    for op in &explanation.ops {
        let events: Vec<_> = op
            .events
            .iter()
            .map(|(kind, count)| format!("{count} {kind:?}").to_lowercase())
            .collect();
        let (line, format) = (renderer.line(op.span), op.format.as_deref().unwrap_or(""));
        let row = format!(
            "{line:>5}  {:<28}{format:<10}{:>12}{:>12}  {}",
            op.op,
            ulps(op.error),
            ulps(op.own_error),
            events.join(", ")
        );
        let source = op.source.as_ref().map(|source| format!("  ({source})")).unwrap_or_default();
        let _ = writeln!(out, "{}{source}", row.trim_end());
    }
    out + "\n"
}

/// The explanation, with a line in place of each span.
fn report(explanation: &Explanation, renderer: &Renderer) -> Value {
    let mut report = json!(explanation);
    for list in ["outputs", "findings", "decisions", "ops", "scopes", "layers", "lines"] {
        for entry in
            report[list].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut)
        {
            let span =
                entry.remove("span").and_then(|span| serde_json::from_value::<Span>(span).ok());
            // The map is for drawing.
            entry.remove("map");
            entry.insert("line".into(), json!(span.map(|span| renderer.line(span))));
        }
    }
    report
}
