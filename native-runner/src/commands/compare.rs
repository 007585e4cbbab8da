//! `runner compare`.

use std::path::PathBuf;

use serde_json::{Value, json};
use ulpwise_core::api::compare::{self, Comparison, Subject};
use ulpwise_core::api::{Answer, Diagnostic, Request, Task, exit_status};

use crate::args::Options;
use crate::program::Program;
use crate::search::{Seeking, Shown};
use crate::session::Session;
use crate::source::Source;
use crate::{Result, terminal};

/// Look for an input on which two programs differ
#[derive(clap::Args)]
#[command(after_help = "\
A is the reference: an input on which it is undefined is set aside. Passes are run on B only.
Without --input, many inputs are tried: special values, extremes, ties, and every value of a type
of at most 16 bits. The exit status is 1 if the programs differ.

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
    seeking: Seeking,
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
        let other = other.or_else(|| {
            let is_pair = self.b.is_none()
                && a.shared.flags.is_empty()
                && a.shared.task() == Task::Tool("compare");
            let text = a.shared.other.clone().filter(|_| is_pair)?;
            Some(Source::new("<link's B>", text))
        });
        let b = other.as_ref().unwrap_or(&a);
        if self.b.is_none() && other.is_none() && b.shared.flags.is_empty() {
            let message =
                "expected a second program, or passes to run on the first, as in --canonicalize";
            return Err(Diagnostic::usage(message).into());
        }
        let sides = [
            Subject { text: a.text(), flags: own_flags },
            Subject { text: b.text(), flags: b.shared.flags.clone() },
        ];
        let request = compare::Compare { sides, search: self.seeking.search(&a, options) };
        let mut session = Session::start(&a, options, options.engine())?;
        let Answer::Compared(comparison) = session.complete(Request::Compare(Box::new(request)))
        else {
            return session.finish(|| json!({}));
        };
        let Comparison { tally, difference, messages: [ours, mut theirs] } = *comparison;
        theirs.retain(|message| other.is_some() || !ours.contains(message));
        let renderers = [&a, b].map(Source::renderer);
        let mut diagnostics = Vec::new();
        for ((source, renderer), messages) in [&a, b].iter().zip(&renderers).zip([&ours, &theirs]) {
            renderer.show(messages);
            diagnostics.extend(messages.iter().map(|message| {
                let mut value = renderer.json(message);
                value["file"] = source.name.as_str().into();
                value
            }));
        }
        let inputs = difference.as_ref().map_or(&[][..], |difference| &difference.inputs);
        let inputs = self.seeking.spell(inputs, &a.shared.inputs)?;
        let shown = difference.as_ref().map(|difference| Shown {
            difference,
            inputs,
            names: ["A", "B"],
            renderers,
        });
        if options.json {
            terminal::print_json(&json!({
                "differ": tally.as_ref().map(|_| shown.is_some()),
                "inputs": tally,
                "difference": shown.as_ref().map(Shown::json),
                "diagnostics": Value::Array(diagnostics),
            }))?;
        } else if let Some(tally) = &tally {
            let lines = match &shown {
                Some(shown) => shown.print().map(|()| tally.set_aside("A").collect())?,
                None => tally.sentences(),
            };
            lines.iter().try_for_each(|line| terminal::print_line(line))?;
        }
        Ok(exit_status(&[ours, theirs].concat()).max(shown.is_some().into()))
    }
}
