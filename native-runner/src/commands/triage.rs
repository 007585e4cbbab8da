//! `runner triage`.

use std::fmt::Write;
use std::path::PathBuf;

use serde_json::{Value, json};
use ulpwise_core::api::compare::{Class, Search};
use ulpwise_core::api::reduce::{Goal, Reduce};
use ulpwise_core::api::triage::{
    self, Evidence, JudgedOutput, Role, Ruling, ToolLog, Triaged, Understood,
};
use ulpwise_core::api::{
    Answer, Diagnostic, Input, Kind, Request, RunFlags, Span, spell_flags, tool,
};

use super::reduce::{Oracle, drive};
use crate::args::Options;
use crate::program::{Program, read_inputs};
use crate::render::Renderer;
use crate::session::Session;
use crate::source::Source;
use crate::tool::{Tool, ToolOptions};
use crate::{Result, signals, terminal};

/// The most bytes of a value or a list of flags that one line shows.
const MAX_SHOWN: usize = 160;

/// Read a whole bug report, and say whether it shows a miscompile
#[derive(clap::Args)]
#[command(after_help = "\
The entry, the inputs, the passes and the outputs are taken from the report, and each option below
overrides one of them. The verdict is miscompile (exit status 1), unknown (3), or one of rounding,
correct, undefined, invalid and answer (0).

Examples:
  runner triage report.md
  runner triage report.md --tool=mlir-opt
  runner triage report.md --input=@activations.npy --observed='2xf32=0.46 0.25'")]
pub struct Triage {
    /// A path, `-` or a share link
    #[arg(default_value = "-")]
    report: PathBuf,
    /// What the compiler gave: one for each of the last outputs, spelled like an input
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    observed: Vec<String>,
    /// What was expected, in the same way
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    #[arg(aliases = ["expected_output", "expected-output"])]
    expected: Vec<String>,
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    tool_options: ToolOptions,
}

impl Triage {
    pub fn run(&self, options: &Options) -> Result<u8> {
        let source = self.program.read(&self.report, options.limits())?;
        let shared = &source.shared;
        let (asked, mut passes) = RunFlags::split(&shared.flags)?;
        passes.extend(asked.grid_flag());
        let given = |specs: &[String], of_link: &[Input]| match specs {
            [] => Ok(of_link.to_vec()),
            specs => read_inputs(specs, options.limits()),
        };
        let request = triage::Triage {
            text: source.text(),
            entry: shared.entry.clone(),
            inputs: shared.inputs.clone(),
            observed: given(&self.observed, &shared.observed)?,
            expected: given(&self.expected, &shared.expected)?,
            passes,
            log: None,
            like: asked.like,
            seed: shared.seed,
            settings: options.settings(options.engine()),
        };
        let mut session = Session::start(&source, options, options.engine())?;
        let triaged = match (ask(&mut session, &request), self.tool_options.tool()) {
            (Some(first), Some(tool)) if !first.understood.ir.is_empty() => {
                self.with_each_pipeline(&tool, &first, &request, &mut session, options)?
            }
            (triaged, _) => triaged,
        };
        let Some(triaged) = triaged else { return session.finish(|| json!({})) };
        session.diagnostics.extend(triaged.notes.iter().cloned());
        session.show_diagnostics();
        let renderer = source.renderer();
        if options.prints_text() {
            terminal::print(&story(&triaged, &renderer))?;
        }
        session.finish(|| report(&triaged, &renderer))?;
        Ok(triaged.verdict.exit_status())
    }

    /// Tries the pipeline under suspicion, and then the report's others until one shows the fault.
    fn with_each_pipeline(
        &self,
        tool: &Tool,
        first: &Triaged,
        request: &triage::Triage,
        session: &mut Session,
        options: &Options,
    ) -> Result<Option<Triaged>> {
        let understood = &first.understood;
        if understood.passes.is_empty() {
            let message = format!("the report names no passes, so {} was not run", tool.name());
            session.diagnostics.push(Diagnostic::new(Kind::Warning, None, message));
            return Ok(Some(first.clone()));
        }
        let mut attempt =
            |passes| self.with_tool(tool, understood, passes, request.clone(), session, options);
        let Some(mut best) = attempt(&understood.passes)? else { return Ok(None) };
        for passes in &understood.other_passes {
            let is_open = matches!(best.verdict, Ruling::Unknown | Ruling::Answer);
            if !is_open && (best.verdict != Ruling::Miscompile || best.reproducer.is_some()) {
                break;
            }
            let Some(mut other) = attempt(passes)? else { return Ok(None) };
            if other.verdict == Ruling::Miscompile && (is_open || other.reproducer.is_some()) {
                other.understood.passes.clone_from(passes);
                best = other;
            }
        }
        Ok(Some(best))
    }

    /// Runs `passes` in the user's compiler, asks again with its dumps, and shrinks the program if
    /// one of the passes is guilty.
    fn with_tool(
        &self,
        tool: &Tool,
        understood: &Understood,
        passes: &[Vec<String>],
        mut request: triage::Triage,
        session: &mut Session,
        options: &Options,
    ) -> Result<Option<Triaged>> {
        let typed = RunFlags::split(self.program.flags())?.1;
        let (stages, log) = run_stages(tool, &understood.ir, passes, &typed)?;
        request.log = Some(log);
        let Some(mut triaged) = ask(session, &request) else { return Ok(None) };
        let guilty = triaged.pass.as_ref().and_then(|pass| {
            stages.into_iter().find(|stage| stage.flags.iter().any(|flag| flag.contains(pass)))
        });
        if let Some(Stage { input, flags }) = guilty {
            let stated =
                understood.inputs.iter().map(|spec| Input { spec: spec.clone(), file: None });
            let inputs = if request.inputs.is_empty() { stated.collect() } else { request.inputs };
            let entry = understood.entry.clone().filter(|_| !inputs.is_empty());
            let (seed, like, settings) = (request.seed, request.like, request.settings);
            let grid = RunFlags::split(&request.passes)?.0.grid;
            let search = Search { entry, inputs, seed, like, grid, settings, ..Search::default() };
            // The verdict stands even if nothing can be shrunk, so this session's errors are dropped.
            let program = Source::new(&session.source.name, input.clone());
            let mut session = Session::start(&program, options, options.engine())?;
            let request =
                Reduce { text: input, goal: Goal::Tool(flags), search, ..Reduce::default() };
            signals::hold_interrupts();
            let best = drive(&mut session, request, Oracle::Tool(tool), None)?;
            let best = best.filter(|it| it.class == Some(Class::Wrong) && it.pass == triaged.pass);
            triaged.reproducer = best.map(|best| best.lines().join("\n") + "\n");
        }
        Ok(Some(triaged))
    }
}

fn ask(session: &mut Session, request: &triage::Triage) -> Option<Triaged> {
    let answer = session.complete(Request::Triage(Box::new(request.clone())));
    if let Answer::Triaged(triaged) = answer { Some(*triaged) } else { None }
}

/// One run of the tool.
struct Stage {
    input: String,
    flags: Vec<String>,
}

/// Runs each list of passes on what the one before made. It stops at the first pass that fails, or
/// that is pasted and may not be handed on. `typed` holds the flags that need no vetting.
fn run_stages(
    tool: &Tool,
    ir: &str,
    lists: &[Vec<String>],
    typed: &[String],
) -> Result<(Vec<Stage>, ToolLog)> {
    // A tool that cannot be started is an error of the call, and no verdict on the report.
    tool.help()?;
    let (mut stages, mut log) = (Vec::new(), ToolLog::default());
    let mut input = tool::programs(ir, None)?.concat();
    let mut run = || -> Result<(), Diagnostic> {
        for (number, list) in lists.iter().enumerate() {
            let (mut flags, mut refusal) = (Vec::new(), None);
            for flag in list.chunks(1) {
                match if typed.contains(&flag[0]) {
                    Ok(flag.into())
                } else {
                    tool.vet(flag, &input)
                } {
                    Ok(vetted) if refusal.is_none() => flags.extend(vetted),
                    vetted => refusal = refusal.or(vetted.err()),
                }
            }
            if !flags.is_empty() {
                let dumps = tool.log(&input, &flags)?;
                let divider = if log.text.is_empty() { "" } else { "\n// -----\n" };
                log.text.extend([divider, &dumps.text]);
                stages.push(Stage { input: input.clone(), flags: flags.clone() });
                refusal = dumps.failure.or(refusal);
            }
            refusal.map_or(Ok(()), Err)?;
            if number + 1 < lists.len() {
                input = tool.transform(&input, &flags)?;
            }
        }
        Ok(())
    };
    let cut_short = run().err().map(|error| error.message);
    Ok((stages, ToolLog { cut_short, ..log }))
}

fn story(triaged: &Triaged, renderer: &Renderer) -> String {
    let mut out = format!("{}\n\n{}\n\n", triaged.summary().headline, triaged.reply);
    for Evidence { message, span } in &triaged.evidence {
        out += &renderer.plain(&Diagnostic::new(Kind::Note, *span, message));
    }
    let mut row = |name: &str, text: &str| {
        let line = Vec::from_iter(text.split_whitespace()).join(" ");
        let end = line.floor_char_boundary(MAX_SHOWN);
        let dots = if end < line.len() { "…" } else { "" };
        let _ = writeln!(out, "{name:<10}{}{dots}", &line[..end]);
    };
    let understood = &triaged.understood;
    let line = |span: Span| format!("line {}", renderer.line(span));
    if let Some(program) = understood.program {
        let entry = understood.entry.as_ref().map(|entry| format!("@{entry}, "));
        row("program", &(entry.unwrap_or_default() + &line(program)));
    }
    understood.inputs.iter().for_each(|input| row("input", input));
    understood.passes.iter().for_each(|flags| row("passes", &spell_flags(flags)));
    understood.after.first().iter().for_each(|&&after| row("IR after", &line(after)));
    for JudgedOutput { role, span, values, finding } in &understood.outputs {
        let name = match role {
            Role::Observed => "observed",
            Role::Expected => "expected",
            Role::Unclear => "shown",
        };
        let place = span.map_or("given".into(), line);
        row(name, &format!("{place}, {finding}: {}", values.join(", ")));
    }
    triaged.answer.iter().for_each(|value| row("answer", value));
    triaged.pass.iter().for_each(|pass| row("pass", pass));
    if let Some(command) = &triaged.command {
        let _ = writeln!(
            out,
            "\nTo find the pass, add --tool=mlir-opt. Or save the IR as program.mlir, and paste what \
             this prints below the report:\n  {command}"
        );
    }
    if let Some(reproducer) = &triaged.reproducer {
        let _ = writeln!(out, "\n{}", reproducer.trim_end());
    }
    terminal::harmless(&out).into_owned()
}

/// The verdict, with a line in place of each span.
fn report(triaged: &Triaged, renderer: &Renderer) -> Value {
    let line = |span: &Option<Span>| span.map(|span| renderer.line(span));
    let understood = &triaged.understood;
    let evidence =
        triaged.evidence.iter().map(|it| json!({ "message": it.message, "line": line(&it.span) }));
    let outputs = understood.outputs.iter().map(|it| {
        json!({ "role": it.role, "line": line(&it.span), "values": it.values, "finding": it.finding })
    });
    json!({
        "verdict": triaged.verdict,
        "headline": triaged.headline,
        "reply": triaged.reply,
        "answer": triaged.answer,
        "evidence": Value::from_iter(evidence),
        "pass": triaged.pass,
        "reproducer": triaged.reproducer,
        "command": triaged.command,
        "understood": {
            "program": line(&understood.program),
            "after": Value::from_iter(understood.after.iter().map(|&span| renderer.line(span))),
            "entry": understood.entry,
            "inputs": understood.inputs,
            "passes": understood.passes,
            "outputs": Value::from_iter(outputs),
        },
    })
}
