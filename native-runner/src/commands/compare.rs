//! `runner compare`.

use std::path::PathBuf;

use serde_json::{Value, json};
use ulpwise_core::api::compare::{self, Compared, Comparison, Likeness, SIDES, Subject};
use ulpwise_core::api::{Answer, Diagnostic, Input, Request, Task, split_like};

use crate::args::Options;
use crate::program::Program;
use crate::render::Renderer;
use crate::search::{SearchOptions, Shown};
use crate::session::Session;
use crate::source::Source;
use crate::{Result, terminal};

/// Look for an input on which two programs differ
#[derive(clap::Args)]
#[command(after_help = "\
A is the reference: an input on which it is undefined is set aside. Passes are run on B only.
Every public function is compared, unless --function or --input chooses one.
Without --input, many inputs are tried: special values, extremes, ties, and every value of a type
of at most 16 bits. The exit status is 1 if the programs differ, and else 3 if a function could not
be compared.

Examples:
  runner compare before.mlir after.mlir
  runner compare model.mlir --canonicalize
  mlir-opt a.mlir --math-expand-ops | runner compare a.mlir - --ulps=2")]
pub struct Compare {
    /// The reference: a path, `-` or a share link
    a: PathBuf,
    /// The program to hold against it [default: A after the passes, or with none a link's B]
    b: Option<PathBuf>,
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    search_options: SearchOptions,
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
        let has_passes = !split_like(&a.shared.flags)?.1.is_empty();
        let other = other.or_else(|| {
            let is_pair =
                self.b.is_none() && !has_passes && a.shared.task() == Task::Tool("compare");
            let text = a.shared.other.clone().filter(|_| is_pair)?;
            Some(Source::new("<link's B>", text))
        });
        let b = other.as_ref().unwrap_or(&a);
        if self.b.is_none() && other.is_none() && !has_passes {
            let message =
                "expected a second program, or passes to run on the first, as in --canonicalize";
            return Err(Diagnostic::usage(message).into());
        }
        let sides = [
            Subject { text: a.text(), flags: own_flags, skips_passes: false },
            Subject { text: b.text(), flags: b.shared.flags.clone(), skips_passes: false },
        ];
        let request = compare::Compare {
            sides,
            search: self.search_options.search(&a, &self.program, options)?,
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
        // Saved inputs are named by their position, so only the first difference can save its own.
        let first = comparison.functions.iter().position(|it| it.likeness.difference().is_some());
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
                "function": chief["function"],
                "inputs": chief["inputs"],
                "difference": chief["difference"],
                "functions": functions,
                "conclusion": summary.conclusion,
                "summary": summary.lines(),
                "diagnostics": diagnostics,
            }))
        } else if comparison.functions.is_empty() {
            Ok(())
        } else {
            terminal::print_line(&summary.lines().join("\n"))
        }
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
