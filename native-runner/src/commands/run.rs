//! `runner run`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use ulpwise_core::api::{Answer, Diagnostic, Form, Input, Kind, Output, Request};

use crate::args::Options;
use crate::program::{Program, read_inputs};
use crate::search::ToleranceOptions;
use crate::session::{Session, keep_in};
use crate::{Result, embed, files, stated, terminal};

/// Evaluate a program, and print what it prints and returns
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  runner run report.txt
  runner run min.mlir --input='2x2xf16=1 2 3 nan' --input=f16=2.5
  runner run model.mlir --input=@image.npy --output=@scores.npy
  runner run sum.mlir --input=ones --expected_output=1xf16=2048
  runner run model.mlir --canonicalize --input=edge --seed=7
  runner run model.mlir --like=xla
  runner run sum.mlir --accumulator=f32 --sum-order=8-lanes --element-type=bf16")]
pub struct RunCommand {
    /// A path, `-` or a share link
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    program: Program,
    /// One for each result: @a.npy, @a.bin, `-` to print it, or nothing to drop it
    #[arg(long, value_name = "@FILE", value_parser = Destination::parse)]
    output: Vec<Destination>,
    /// Save what the buffer of argument N, counted from 0, holds at the end: N=@a.npy or N=@a.bin
    #[arg(long, value_name = "N=@FILE", value_parser = SavedArgument::parse)]
    save_argument: Vec<SavedArgument>,
    /// One for each result, spelled like an input. Any NaN matches any NaN
    #[arg(long = "expected_output", alias = "expected-output", value_name = "VALUE")]
    #[arg(allow_hyphen_values = true)]
    expected: Vec<String>,
    #[command(flatten)]
    tolerance: ToleranceOptions,
    #[command(flatten)]
    _ignored: Ignored,
}

/// Flags of `mlir-runner` that are accepted and ignored.
#[derive(clap::Args)]
struct Ignored {
    #[arg(short = 'O', hide = true, value_parser = clap::value_parser!(u8).range(..=3))]
    level: Vec<u8>,
    #[arg(long, hide = true)]
    shared_libs: Vec<PathBuf>,
    #[arg(long, hide = true)]
    entry_point_result: Option<String>,
}

#[derive(Clone)]
enum Destination {
    Print,
    Drop,
    /// The host that embeds the command takes it as an array.
    Host,
    File(PathBuf, Form),
}

impl Destination {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let path = Path::new(text.strip_prefix('@').unwrap_or(text));
        match (text, path.extension().and_then(|extension| extension.to_str())) {
            ("-", _) => Ok(Self::Print),
            ("", _) => Ok(Self::Drop),
            (_, Some("npy")) => Ok(Self::File(path.into(), Form::Npy)),
            (_, Some("bin")) => Ok(Self::File(path.into(), Form::Bin)),
            _ => Err("expected a file that ends in .npy or .bin, as in @a.npy"),
        }
    }

    fn form(&self) -> Form {
        match self {
            Self::Print => Form::Literal,
            Self::Drop => Form::Preview,
            Self::Host => Form::Bin,
            Self::File(_, form) => *form,
        }
    }
}

#[derive(Clone)]
struct SavedArgument {
    position: usize,
    path: PathBuf,
    form: Form,
}

impl SavedArgument {
    fn parse(text: &str) -> Result<Self, &'static str> {
        const EXPECTED: &str = "expected an argument's number and a file, as in 0=@a.npy";
        let (position, file) = text.split_once('=').ok_or(EXPECTED)?;
        let Destination::File(path, form) = Destination::parse(file)? else { return Err(EXPECTED) };
        Ok(Self { position: position.parse().map_err(|_| EXPECTED)?, path, form })
    }
}

/// Shows each value that was computed before the run met something that is not supported.
fn show_values_so_far(session: &mut Session, options: &Options, report: &mut Value) -> Result<()> {
    let Answer::Values(list) = session.complete(Request::Watch) else { return Ok(()) };
    let Answer::Texts(texts) = session.ask(Request::ValueTexts) else { return Ok(()) };
    let (source, mut values) = (session.source, Vec::new());
    let renderer = source.renderer();
    for (listed, text) in list.iter().zip(texts) {
        let name = source.shared.text.get(listed.span.range()).filter(|it| it.starts_with('%'));
        let Some(name) = name else { continue };
        if !options.json {
            terminal::print_line(&format!("{name} = {text}"))?;
        }
        values.push(json!({ "name": name, "line": renderer.line(listed.span), "value": text }));
    }
    report["values"] = values.into();
    Ok(())
}

/// Shows the buffers that the run wrote, for a function that gives no other answer.
fn show_buffers(session: &mut Session, options: &Options, report: &mut Value) -> Result<()> {
    let Answer::Buffers(buffers) = session.ask(Request::WrittenBuffers) else { return Ok(()) };
    let mut entries = Vec::new();
    for (position, output) in buffers {
        let Output::Text(text) = output else { continue };
        if !options.json {
            let message = format!("argument {position} ends as follows");
            session.diagnostics.push(Diagnostic::new(Kind::Note, None, message));
            session.show_diagnostics();
            terminal::print_line(&text)?;
        }
        entries.push(json!({ "argument": position, "value": text }));
    }
    if !entries.is_empty() {
        report["buffers"] = entries.into();
    }
    Ok(())
}

impl RunCommand {
    pub fn run(&self, options: &Options) -> Result<u8> {
        let mut source = stated::follow(self.program.read(&self.file, options.limits())?);
        let inputs = std::mem::take(&mut source.shared.inputs);
        let mut session = Session::start(&source, options, options.engine())?;
        let mut report = json!({});
        self.evaluate(&mut session, inputs, options, &mut report)?;
        session.finish(|| report)
    }

    /// Goes as far as it can, and fills in `report` on the way.
    fn evaluate(
        &self,
        session: &mut Session,
        inputs: Vec<Input>,
        options: &Options,
        report: &mut Value,
    ) -> Result<()> {
        let expected = read_inputs(&self.expected, options.limits())?;
        if expected.is_empty() {
            self.tolerance.refuse("--expected_output")?;
        }
        session.ask(Request::Tolerate(self.tolerance.tolerance()));
        let Some(signature) = session.load_with(inputs) else { return Ok(()) };
        let (wanted, found) = (self.output.len(), signature.results.len());
        if wanted > found {
            let message = format!("there are more outputs ({wanted}) than results ({found})");
            return Err(Diagnostic::usage(message).into());
        }
        // A note on the inputs belongs before what the program prints.
        session.show_diagnostics();
        let (mut printed, mut has_printed) = (String::new(), false);
        let steps = match options.json {
            true => session.evaluate(keep_in(&mut printed)),
            false => session.evaluate(|text| {
                has_printed |= !text.is_empty();
                terminal::print(text)
            }),
        }?;
        *report = json!({ "entry": signature.entry, "printed": printed, "steps": steps });
        if steps.is_none() && session.status() == Kind::Unsupported.exit_status() {
            return show_values_so_far(session, options, report);
        }
        let mut destinations = self.output.clone();
        destinations
            .resize(found, if embed::is_active() { Destination::Host } else { Destination::Print });
        let forms = destinations.iter().map(Destination::form).collect();
        let Some(results) = steps.and_then(|_| session.results(forms, expected)) else {
            return Ok(());
        };
        let mut entries = Vec::new();
        for ((value, destination), ty) in
            results.values.iter().zip(destinations).zip(signature.results)
        {
            let mut entry = json!({ "type": ty });
            match (value, destination) {
                (Output::File(data), Destination::File(path, _)) => {
                    files::write_tensor(&path, data)?;
                    entry["file"] = path.to_string_lossy().into();
                }
                (Output::Text(text), Destination::Print) if options.json => {
                    entry["value"] = text.as_str().into();
                }
                (Output::Text(text), Destination::Print) => terminal::print_line(text)?,
                _ => {}
            }
            entries.push(entry);
        }
        report["results"] = entries.into();
        report["digest"] = results.digest.into();
        for &SavedArgument { position, ref path, form } in &self.save_argument {
            if let Answer::Buffers(buffers) = session.ask(Request::Buffer { position, form })
                && let [(_, Output::File(data))] = &buffers[..]
            {
                files::write_tensor(path, data)?;
            }
        }
        if found == 0 && !has_printed && printed.is_empty() && self.save_argument.is_empty() {
            show_buffers(session, options, report)?;
        }
        Ok(())
    }
}
