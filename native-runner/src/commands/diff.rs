//! `runner diff`.

use std::path::PathBuf;

use serde_json::{Map, Value, json};
use ulpwise_core::api::{Diagnostic, Form, Input, Kind, Output};

use super::first_failure;
use crate::args::Options;
use crate::engine::EngineKind;
use crate::program::Program;
use crate::session::{Session, keep_in};
use crate::source::Source;
use crate::{Result, terminal};

/// Run on every engine and compare the bits; for a link, also with the result that it records
///
/// With --engine, only that engine is compared with the native one, or native with portable.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  runner diff sum.mlir min.mlir
  runner diff model.mlir --input=edge --seed=3
  runner diff link.txt")]
pub struct Diff {
    /// Paths, `-` or share links
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    program: Program,
}

impl Diff {
    pub fn run(&self, options: &Options) -> Result<u8> {
        let engines = match options.engine {
            None => EngineKind::available(),
            Some(EngineKind::Wasm) => &[EngineKind::Native, EngineKind::Wasm],
            Some(EngineKind::Avx2) => &[EngineKind::Native, EngineKind::Avx2],
            Some(_) => &[EngineKind::Native, EngineKind::Portable],
        };
        first_failure(
            self.files
                .iter()
                .map(|file| diff(&self.program.read(file, options.limits())?, engines, options)),
        )
    }
}

/// An evaluation that has ended.
struct EngineRun<'a> {
    session: Session<'a>,
    printed: String,
    /// `None` if it failed.
    digest: Option<String>,
    errors: Vec<Diagnostic>,
}

impl<'a> EngineRun<'a> {
    fn of(source: &'a Source, options: &'a Options, engine: EngineKind) -> Result<Self> {
        let mut session = Session::start(source, options, engine)?;
        let mut printed = String::new();
        let digest = session.digest(keep_in(&mut printed))?;
        let errors =
            session.diagnostics.iter().filter(|one| one.kind.is_error()).cloned().collect();
        Ok(Self { session, printed, digest, errors })
    }

    /// The first way in which this differs from `expected`, as the end of a sentence.
    fn difference(&mut self, expected: &mut Self) -> Option<String> {
        if self.errors != expected.errors {
            return Some(match self.errors.first() {
                Some(error) => format!("it fails: {}", error.message),
                None => "it does not fail".into(),
            });
        }
        if self.printed != expected.printed {
            let pairs = self.printed.split('\n').zip(expected.printed.split('\n'));
            let line = 1 + pairs.take_while(|(ours, theirs)| ours == theirs).count();
            return Some(format!("line {line} of what it prints is not the same"));
        }
        (self.digest != expected.digest)
            .then(|| self.first_element(expected).unwrap_or("a result is not the same".into()))
    }

    /// Describes the first element that differs. The engine finds it, when it is given the other
    /// run's results as expected outputs.
    fn first_element(&mut self, expected: &mut Self) -> Option<String> {
        let count = expected.session.results(Vec::new(), Vec::new())?.values.len();
        let theirs = expected.session.results(vec![Form::Npy; count], Vec::new())?.values;
        let as_input = |output: &Output| match output {
            Output::File(data) => Some(Input { spec: "@a.npy".into(), file: Some(data.clone()) }),
            Output::Text(_) => None,
        };
        let inputs = theirs.iter().map(as_input).collect::<Option<_>>()?;
        let ours = self.session.results(vec![Form::Npy; count], inputs)?.values;
        let error = self.session.diagnostics.iter().find(|one| one.kind.is_error());
        error.map(|error| error.message.clone()).or_else(|| {
            let index = ours.iter().zip(&theirs).position(|(ours, theirs)| ours != theirs)?;
            Some(format!("result {index} has the same values, but a NaN or a scale has other bits"))
        })
    }
}

fn diff(source: &Source, engines: &[EngineKind], options: &Options) -> Result<u8> {
    let mut first = EngineRun::of(source, options, engines[0])?;
    let mut digests = Map::from_iter([(engines[0].name().into(), json!(first.digest))]);
    let mut differences = Vec::new();
    for &engine in &engines[1..] {
        let mut other = EngineRun::of(source, options, engine)?;
        digests.insert(engine.name().into(), json!(other.digest));
        if let Some(how) = other.difference(&mut first) {
            differences.push(format!(
                "{} differs from {}: {how}",
                engine.name(),
                engines[0].name()
            ));
        }
    }
    let mut names: Vec<&str> = engines.iter().map(|engine| engine.name()).collect();
    if let Some(recorded) = &source.shared.digest {
        digests.insert("link".into(), json!(recorded));
        names.push("the link");
        if first.digest.as_ref() != Some(recorded) {
            let (version, found) = (&source.shared.version, first.digest.as_deref());
            differences.push(format!(
                "the link, made by Ulpwise {version}, records the digest {recorded}, but {} gives {}",
                names[0],
                found.unwrap_or("an error"),
            ));
        }
    }
    let agree = differences.is_empty();
    if !options.json {
        let (name, last) = (&source.name, names.pop().unwrap_or_default());
        let verdict = match &first.digest {
            _ if !agree => "differ".into(),
            Some(digest) => format!("give the same bits ({digest})"),
            None => "fail alike".into(),
        };
        terminal::print_line(&format!("{name}: {} and {last} {verdict}", names.join(", ")))?;
    }
    let errors = differences.into_iter().map(|text| Diagnostic::new(Kind::Invalid, None, text));
    first.session.diagnostics.extend(errors);
    first.session.finish(|| json!({ "agree": agree, "digests": Value::Object(digests) }))
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::args::Cli;

    /// Sound engines never differ, so two programs stand in for them.
    fn difference(ours: &str, theirs: &str) -> Option<String> {
        let options = Cli::parse_from(["runner", "diff", "-"]).options;
        let sources = [ours, theirs].map(|elements| {
            let ty = "tensor<3xf16>";
            let body = format!("%0 = arith.constant dense<{elements}> : {ty}\n return %0 : {ty}");
            Source::new("a", format!("func.func @main() -> {ty} {{\n {body}\n}}"))
        });
        let [mut ours, mut theirs] = (sources.each_ref())
            .map(|source| EngineRun::of(source, &options, EngineKind::Native).unwrap());
        ours.difference(&mut theirs)
    }

    #[test]
    fn the_first_differing_element_is_named() {
        assert_eq!(difference("[1.0, 2.0, 3.0]", "[1.0, 2.0, 3.0]"), None);
        let found = difference("[1.0, 2050.0, 3.0]", "[1.0, 2048.0, 4.0]").unwrap();
        assert!(
            found.ends_with("[1]: it is 2050.0, but 2048.0 was expected (1 ULP away)"),
            "{found}"
        );
        assert!(difference("0x7E00", "0x7E01").unwrap().contains("NaN"));
        assert!(difference("[1.0]", "1.0").unwrap().starts_with("it fails"));
    }
}
