//! `runner compare`.

use std::path::PathBuf;

use serde_json::{Value, json};
use ulpwise_core::api::compare::{self, Compared, Comparison, Likeness, SIDES, Subject};
use ulpwise_core::api::{Answer, DIVIDER, Input, Request, RunFlags, Task, tool};

use crate::args::Options;
use crate::program::Program;
use crate::render::Renderer;
use crate::search::{SearchOptions, Shown};
use crate::session::Session;
use crate::source::Source;
use crate::tool::{Tool, ToolOptions};
use crate::{Result, terminal};

/// Look for an input on which two programs differ, and say whether that is rounding or wrong
#[derive(clap::Args)]
#[command(after_help = "\
A is the reference: an input on which it is undefined is set aside. Passes are run on B only.
Every public function is compared, unless --function or --input chooses one.
Without --input, many inputs are tried: special values, extremes, ties, and every value of a type
of at most 16 bits. The search goes on past a legal difference, and reports the gravest. The exit
status is 1 if any bit differs, and else 3 if a function could not be compared.

Examples:
  runner compare before.mlir after.mlir
  runner compare both.mlir
  runner compare model.mlir --tool=mlir-opt --canonicalize
  mlir-opt a.mlir --math-expand-ops | runner compare a.mlir - --ulps=2")]
pub struct Compare {
    /// The reference: a path, `-` or a share link
    a: PathBuf,
    /// The program to hold against it [default: A after the passes, or with none the second program
    /// that A holds]
    b: Option<PathBuf>,
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    search_options: SearchOptions,
    #[command(flatten)]
    tool_options: ToolOptions,
}

impl Compare {
    pub fn run(&self, options: &Options) -> Result<u8> {
        let first = Source::read(&self.a)?;
        let own_flags = if self.b.is_some() { first.shared.flags.clone() } else { Vec::new() };
        let a = self.program.apply(first, options.limits())?;
        let other = self
            .b
            .as_ref()
            .filter(|&b| *b != self.a)
            .map(|b| self.program.read(b, options.limits()))
            .transpose()?;
        let has_passes = !RunFlags::split(&a.shared.flags)?.1.is_empty();
        let other = other.or_else(|| {
            let is_pair =
                self.b.is_none() && !has_passes && a.shared.task() == Task::Tool("compare");
            let text = a.shared.other.clone().filter(|_| is_pair)?;
            Some(Source::new("<link's B>", text))
        });
        let other = match self.tool_options.tool() {
            Some(tool) => Some(self.transformed(other.as_ref().unwrap_or(&a), &tool)?),
            None => other,
        };
        let b = other.as_ref().unwrap_or(&a);
        let search = self.search_options.search(&a, &self.program, options)?;
        let request = if self.b.is_none() && other.is_none() {
            compare::Compare::within(&a.shared.text, &a.shared.flags, search)
        } else {
            let subject = |text, flags| Subject { text, flags, ..Subject::default() };
            let sides = [subject(a.text(), own_flags), subject(b.text(), b.shared.flags.clone())];
            compare::Compare { sides, search }
        };
        let mut session = Session::start(&a, options, options.engine())?;
        let Answer::Compared(comparison) = session.complete(Request::Compare(Box::new(request)))
        else {
            return session.finish(|| json!({}));
        };
        let mut comparison = *comparison;
        let [ours, theirs] = &mut comparison.messages;
        theirs.retain(|message| other.is_some() || !ours.contains(message));
        self.show(&comparison, [&a, b], options)?;
        Ok(comparison.exit_status())
    }

    /// What the user's own compiler makes of a source.
    fn transformed(&self, source: &Source, tool: &Tool) -> Result<Source> {
        let passes = tool.passes(source, &self.program)?;
        let programs = tool::programs(&source.shared.text, source.shared.entry.as_deref())?;
        let outputs = programs.iter().map(|program| tool.transform(program, &passes.for_tool));
        let text = outputs.collect::<Result<Vec<_>, _>>()?.join(&format!("{DIVIDER}\n"));
        let mut output = Source::new(&format!("<output of {}>", tool.name()), text);
        output.shared.flags = passes.own;
        Ok(output)
    }

    fn show(
        &self,
        comparison: &Comparison,
        sources: [&Source; 2],
        options: &Options,
    ) -> Result<()> {
        let renderers = sources.map(Source::renderer);
        let mut diagnostics = Vec::new();
        for (side, messages) in comparison.messages.iter().enumerate() {
            renderers[side].show(messages);
            diagnostics.extend(messages.iter().map(|message| {
                let mut value = renderers[side].json(message);
                value["file"] = sources[side].name.as_str().into();
                value
            }));
        }
        // Saved inputs are named by their position, so only the gravest difference can save its own.
        let class = comparison.class();
        let is_gravest =
            |it: &Compared| it.likeness.difference().is_some_and(|it| Some(it.class) == class);
        let first = comparison.functions.iter().position(is_gravest);
        let mut functions = Vec::new();
        for (number, compared) in comparison.functions.iter().enumerate() {
            let mut shown = None;
            if let Some(difference) = compared.likeness.difference() {
                let inputs = if first == Some(number) {
                    self.search_options.spell(&difference.inputs, &sources[0].shared.inputs)?
                } else {
                    let literal = |it: &Input| it.file.is_none().then(|| it.spec.clone());
                    difference.inputs.iter().map(literal).collect()
                };
                shown = Some(Shown { difference, inputs, names: SIDES, renderers: &renderers });
            }
            if options.json {
                functions.push(function_json(compared, shown.as_ref(), &renderers));
            }
            if !options.prints_text() {
                continue;
            }
            if comparison.functions.len() > 1 {
                let line = format!("@{}: {}", compared.function, compared.sentence());
                terminal::print_line(&line)?;
            }
            shown.iter().try_for_each(Shown::print)?;
        }

        let summary = comparison.summary();
        if options.json {
            let chief = functions.get(first.unwrap_or(0)).unwrap_or(&Value::Null);
            terminal::print_json(&json!({
                "differ": comparison.differ(),
                "class": class,
                "function": chief["function"],
                "inputs": chief["inputs"],
                "difference": chief["difference"],
                "functions": functions,
                "conclusion": summary.conclusion,
                "summary": summary.lines(),
                "diagnostics": diagnostics,
            }))?;
        }
        if options.prints_text() && !comparison.functions.is_empty() {
            terminal::print_line(&summary.lines().join("\n"))?;
        }
        Ok(())
    }
}

fn function_json(compared: &Compared, shown: Option<&Shown>, renderers: &[Renderer; 2]) -> Value {
    let error = match &compared.likeness {
        Likeness::Unchecked { side, error } => Some(renderers[*side].json(error)),
        _ => None,
    };
    json!({
        "function": compared.function,
        "conclusion": compared.conclusion(),
        "message": compared.sentence(),
        "inputs": compared.likeness.tally(),
        "difference": shown.map(Shown::json),
        "error": error,
    })
}
