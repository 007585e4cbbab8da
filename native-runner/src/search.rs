//! What `compare`, `bisect` and `reduce` share: their options, and how they show a difference.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use ulpwise_core::api::compare::{Difference, Mismatch, Scope, Search, Tolerance};
use ulpwise_core::api::{Diagnostic, Input, Kind, RunFlags, Shared, Task, file_name};

use crate::args::Options;
use crate::program::Program;
use crate::render::Renderer;
use crate::source::Source;
use crate::{Result, files, terminal};

#[derive(Args)]
pub struct ToleranceOptions {
    /// Let floats be so many units in the last place apart [default: equal bits]
    #[arg(long, value_name = "N")]
    ulps: Option<u64>,
    /// Let floats differ by this share of the reference value, as in 1e-3
    #[arg(long, value_name = "SHARE", value_parser = share, allow_hyphen_values = true)]
    rtol: Option<f64>,
    /// Let floats differ by this much, on top of what --rtol allows
    #[arg(long, value_name = "AMOUNT", value_parser = share, allow_hyphen_values = true)]
    atol: Option<f64>,
}

impl ToleranceOptions {
    pub fn tolerance(&self) -> Tolerance {
        Tolerance { ulps: self.ulps, rtol: self.rtol, atol: self.atol }
    }

    /// Refuses a tolerance, for a command that has no floats to compare unless it is given `needed`.
    pub fn refuse(&self, needed: &str) -> Result<(), Diagnostic> {
        if self.tolerance() == Tolerance::default() {
            return Ok(());
        }
        Err(Diagnostic::usage(format!("--ulps, --rtol and --atol need {needed}")))
    }
}

#[derive(Args)]
pub struct SearchOptions {
    #[command(flatten)]
    tolerance: ToleranceOptions,
    /// How many inputs to try at most [default: about a second's worth]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// Try every input, as all 2^32 of an f32. The programs must be elementwise, with arguments of at
    /// most 32 bits in total
    #[arg(long, conflicts_with_all = ["runs", "input"])]
    exhaustive: bool,
    /// Write the inputs that are too long to show into this folder, as .npy files
    #[arg(long, value_name = "FOLDER")]
    save_inputs: Option<PathBuf>,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share: &f64| share.is_finite() && *share >= 0.0)
        .ok_or("expected a number that is 0 or more")
}

impl SearchOptions {
    /// Refuses the options that only a search for a difference can honour, which takes `needed`.
    pub fn refuse(&self, needed: &str) -> Result<(), Diagnostic> {
        if self.runs.is_some() || self.exhaustive {
            return Err(Diagnostic::usage(format!("--runs and --exhaustive need {needed}")));
        }
        self.tolerance.refuse(needed)
    }

    /// Builds the search. These options override the tolerance of a link.
    pub fn search(&self, source: &Source, program: &Program, options: &Options) -> Result<Search> {
        // A link to one of these views searches as the page does.
        let is_view = matches!(source.shared.task(), Task::Tool("compare" | "bisect"));
        let scope =
            if is_view && !program.chooses_call() { Scope::Everything } else { Scope::Given };
        let Shared { ulps, rtol, .. } = &source.shared;
        let typed = self.tolerance.tolerance();
        let ulps = typed.ulps.or_else(|| ulps.as_ref()?.parse().ok());
        let rtol = typed.rtol.or_else(|| share(rtol.as_ref()?).ok());
        let (RunFlags { like, grid }, _) = RunFlags::split(&source.shared.flags)?;
        Ok(Search {
            entry: source.shared.entry.clone(),
            inputs: source.shared.inputs.clone(),
            weights: source.shared.weights.clone(),
            scope,
            seed: source.shared.seed,
            tolerance: Tolerance { ulps, rtol, ..typed },
            runs: self.runs,
            exact: false,
            exhaustive: self.exhaustive,
            like,
            grid,
            settings: options.settings(options.engine()),
        })
    }

    /// How to spell each input that was found after `--input=`, or `None` if it is a file that was not saved.
    pub fn spell(&self, inputs: &[Input], given: &[Input]) -> Result<Vec<Option<String>>> {
        let spell = |input: &Input| {
            let Some((name, data)) =
                file_name(&input.spec).zip(input.file.as_ref()).filter(|_| inputs != given)
            else {
                return Ok(Some(input.spec.clone()));
            };
            let Some(folder) = &self.save_inputs else { return Ok(None) };
            std::fs::create_dir_all(folder)
                .map_err(|error| files::failed("create", folder, &error))?;
            files::write_tensor(&folder.join(name), data)?;
            Ok(Some(format!("@{}", folder.join(name).display())))
        };
        inputs.iter().map(spell).collect()
    }
}

/// The inputs as flags, one to a line, that a shell takes as they are.
pub fn input_flags(inputs: &[Option<String>]) -> String {
    let flag = |input: &Option<String>| match input {
        Some(spec) => format!("  --input={}\n", shlex::try_quote(spec).unwrap_or_default()),
        None => "  (too long to show: --save-inputs=FOLDER writes it out)\n".into(),
    };
    inputs.iter().map(flag).collect()
}

/// A difference between two sides, each with its name and its text.
pub struct Shown<'a> {
    pub difference: &'a Difference,
    pub inputs: Vec<Option<String>>,
    pub names: [&'a str; 2],
    pub renderers: &'a [Renderer<'a>; 2],
}

impl Shown<'_> {
    pub fn print(&self) -> Result<()> {
        let (Difference { mismatch, parting, nearer, .. }, names) = (self.difference, self.names);
        let (heading, values) = mismatch.describe(names);
        let mut text = heading + "\n";
        let width = names[0].len().max(names[1].len()) + 1;
        for (name, value) in names.iter().zip(values.iter().flatten()) {
            text += &format!("  {:width$} {value}\n", format!("{name}:"));
        }
        if let Mismatch::Undefined(error) = mismatch {
            text += &self.renderers[1].plain(error);
        }
        if !self.inputs.is_empty() {
            text += &format!("with\n{}", input_flags(&self.inputs));
        }
        text += &(self.difference.ruling() + "\n");
        if let Some(nearer) = nearer {
            text += &(nearer.sentence(names) + "\n");
        }
        if let Some(parting) = parting {
            text += "they first part ways here:\n";
            for (side, name) in names.iter().enumerate() {
                let message =
                    format!("{name}: '{}' gives {}", parting.ops[side], parting.values[side]);
                text += &self.renderers[side].plain(&Diagnostic::new(
                    Kind::Note,
                    parting.spans[side],
                    message,
                ));
            }
        }
        terminal::print(&text)
    }

    pub fn json(&self) -> Value {
        let Difference { mismatch, parting, nearer, .. } = self.difference;
        let (message, values) = mismatch.describe(self.names);
        let mut value = match mismatch {
            Mismatch::Element { place, element } => json!({
                "kind": "element", "place": place, "index": element.index, "ulps": element.ulps,
                "differing": element.differing, "total": element.total,
            }),
            Mismatch::Shape { place, .. } => json!({ "kind": "shape", "place": place }),
            Mismatch::Printed { line, .. } => json!({ "kind": "printed", "line": line }),
            Mismatch::Undefined(error) => {
                json!({ "kind": "undefined", "error": self.renderers[1].json(error) })
            }
        };
        value["message"] = message.into();
        value["class"] = json!(self.difference.class);
        value["reason"] = self.difference.reason.as_str().into();
        value["values"] = json!(values);
        value["inputs"] = json!(self.inputs);
        value["parting"] = json!(parting.as_ref().map(|parting| [0, 1].map(|side| json!({
            "op": parting.ops[side],
            "line": self.renderers[side].line(parting.spans[side]),
            "value": parting.values[side],
        }))));
        value["high_precision"] = json!(nearer.as_ref().map(|nearer| json!({
            "value": nearer.reference,
            "nearer": nearer.side.map(|side| self.names[side]),
        })));
        value
    }
}
