//! Sends a command's requests about one source to one engine, and collects the diagnostics.

use serde_json::Value;
use ulpwise_core::api::{
    Answer, Diagnostic, Form, Input, Load, Request, Results, Signature, exit_status,
};

use crate::args::Options;
use crate::engine::{EngineKind, RunningEngine};
use crate::source::Source;
use crate::{Result, embed, progress, terminal};

/// A method that gives `None` has failed, and the reason is in `diagnostics`.
pub struct Session<'a> {
    pub source: &'a Source,
    pub diagnostics: Vec<Diagnostic>,
    /// How many of the diagnostics have been shown.
    shown: usize,
    options: &'a Options,
    kind: EngineKind,
    engine: RunningEngine,
}

impl<'a> Session<'a> {
    pub fn start(source: &'a Source, options: &'a Options, kind: EngineKind) -> Result<Self> {
        Ok(Self {
            source,
            diagnostics: Vec::from_iter(source.warning.clone()),
            shown: 0,
            options,
            kind,
            engine: RunningEngine::start(kind)?,
        })
    }

    pub fn ask(&mut self, request: Request) -> Answer {
        if !self.source.shared.weights.is_empty() && !can_use_weights(&request) {
            let message = "--weights does not work with `reduce` or `triage`";
            self.diagnostics.push(Diagnostic::usage(message));
            return Answer::None;
        }
        if embed::is_stopped() {
            self.diagnostics.push(Diagnostic::usage("the command was interrupted"));
            return Answer::None;
        }
        progress::report_request(&self.source.name, &request);
        embed::record_request(self.source, &request);
        let response = self.engine.answer(request);
        progress::report_answer(&response.answer);
        embed::record_answer(&response.answer);
        self.diagnostics.extend(response.diagnostics);
        response.answer
    }

    /// Resumes a request until it is done.
    pub fn complete(&mut self, request: Request) -> Answer {
        let mut answer = self.ask(request);
        while let Answer::Running { .. } = answer {
            answer = self.ask(Request::Resume);
        }
        answer
    }

    pub fn text(&mut self, request: Request) -> Option<String> {
        let Answer::Text(text) = self.ask(request) else { return None };
        Some(text)
    }

    pub fn load(&mut self) -> Option<Signature> {
        self.load_with(self.source.shared.inputs.clone())
    }

    /// For a command that loads only once, and so need not copy the input files.
    pub fn load_with(&mut self, inputs: Vec<Input>) -> Option<Signature> {
        let shared = &self.source.shared;
        let load = Load {
            text: shared.text.clone(),
            entry: shared.entry.clone(),
            inputs,
            weights: shared.weights.clone(),
            seed: shared.seed,
            flags: shared.flags.clone(),
            settings: self.options.settings(self.kind),
        };
        let Answer::Loaded(signature) = self.ask(Request::Load(Box::new(load))) else {
            return None;
        };
        (self.status() == 0).then_some(signature)
    }

    /// Runs the loaded program to its end, and gives the steps that it took. `print` gets what the
    /// program prints, slice by slice.
    pub fn evaluate(&mut self, mut print: impl FnMut(&str) -> Result<()>) -> Result<Option<u64>> {
        let mut answer = self.ask(Request::Evaluate);
        while let Answer::Running { printed, .. } = answer {
            print(&printed)?;
            answer = self.ask(Request::Resume);
        }
        let Answer::Done { steps, printed } = answer else { return Ok(None) };
        print(&printed)?;
        Ok((self.status() == 0).then_some(steps))
    }

    /// Fetches the results in these `forms`. Hashing takes time, so the digest is computed only if
    /// no values are asked for, or for `--json`.
    pub fn results(&mut self, forms: Vec<Form>, expected: Vec<Input>) -> Option<Results> {
        let digest = forms.is_empty() || !self.options.prints_text();
        let Answer::Results(results) = self.ask(Request::Results { forms, expected, digest })
        else {
            return None;
        };
        Some(results)
    }

    /// Loads and evaluates the program, and gives the digest of all that it printed and returned.
    pub fn digest(&mut self, print: impl FnMut(&str) -> Result<()>) -> Result<Option<String>> {
        let done = self.load().is_some() && self.evaluate(print)?.is_some();
        let results = done.then(|| self.results(Vec::new(), Vec::new())).flatten();
        Ok(results.map(|results| results.digest))
    }

    pub fn status(&self) -> u8 {
        exit_status(&self.diagnostics)
    }

    /// Shows the diagnostics that have not been shown yet.
    pub fn show_diagnostics(&mut self) {
        if self.shown < self.diagnostics.len() {
            self.source.renderer().show(&self.diagnostics[self.shown..]);
            self.shown = self.diagnostics.len();
        }
    }

    /// Shows the diagnostics and, with `--json`, prints them within `report`. Gives the exit status.
    pub fn finish(&mut self, report: impl FnOnce() -> Value) -> Result<u8> {
        self.show_diagnostics();
        if self.options.json {
            let (mut report, renderer) = (report(), self.source.renderer());
            report["file"] = self.source.name.as_str().into();
            report["diagnostics"] = self.diagnostics.iter().map(|one| renderer.json(one)).collect();
            terminal::print_json(&report)?;
        }
        Ok(self.status())
    }
}

fn can_use_weights(request: &Request) -> bool {
    !matches!(request, Request::Reduce(_) | Request::Triage(_))
}

/// Collects what a program prints.
pub fn keep_in(printed: &mut String) -> impl FnMut(&str) -> Result<()> {
    |text| {
        printed.push_str(text);
        Ok(())
    }
}
