//! Answers requests, and keeps the program and the evaluation that they refer to.

use std::cell::RefCell;
use std::rc::Rc;

use ulpwise_diag::{Diagnostic, Result};
use ulpwise_shadow::{Observer, Policy};
use ulpwise_tensor::Tensor;
use ulpwise_tools::explain::{self, Choices, Runs};
use ulpwise_tools::inspect::{self, Held, Role};
use ulpwise_tools::job::{self, Evaluation, Options, Pace, Program, Sliced, Source};
use ulpwise_tools::link::Task;
use ulpwise_tools::reduce::{self, Desk};
use ulpwise_values::{self as values, Digest};

use super::{
    Answer, Form, Input, Load, Output, Request, Response, Results, Settings, Shared, Signature,
};
use ulpwise_tools::{bisect, compare, link, lit, paste};

/// Answers requests. It keeps the loaded program and any unfinished work between them.
#[derive(Default)]
pub struct Engine {
    loaded: Option<Loaded>,
    /// The messages of the last `Load`, for a report on a program that could not be loaded.
    refusal: Vec<Diagnostic>,
    /// The tool that `Resume` goes on with, if it is not an evaluation.
    tool: Option<Sliced<Result<Answer>>>,
    /// The line to the tool, if that is a reduction.
    desk: Option<Desk>,
    /// The values that `Inspect` is about.
    shelf: Rc<RefCell<Vec<Held>>>,
}

struct Loaded {
    program: Program,
    source: Source,
    arguments: Vec<Tensor>,
    seed: u64,
    settings: Settings,
    /// How the run departs from the program as it is written, if it does.
    what_if: Option<Policy>,
    state: State,
    digest: Digest,
    /// The start of what the evaluation printed, for a report.
    printed: String,
}

enum State {
    Ready,
    Running(Box<Evaluation>),
    Done(Vec<Tensor>),
    Failed(Diagnostic),
}

/// How many bytes of what a program prints are kept for a report.
const REPORTED: usize = 1 << 16;

impl Engine {
    /// Does what is asked, or the first slice of it. Errors come as the diagnostics of the response.
    pub fn answer(&mut self, request: Request) -> Response {
        let mut diagnostics = Vec::new();
        let answer = self.dispatch(request, &mut diagnostics).unwrap_or_else(|error| {
            diagnostics.push(error);
            Answer::None
        });
        Response { answer, diagnostics }
    }

    fn dispatch(&mut self, request: Request, diagnostics: &mut Vec<Diagnostic>) -> Result<Answer> {
        Ok(match request {
            Request::Extract { text } => Answer::Text(find(&text, diagnostics)?.joined()),
            Request::Check { text } => {
                let found = find(&text, diagnostics)?;
                diagnostics.extend(job::check(&found));
                Answer::None
            }
            Request::Opt { text, flags } => {
                let options = Options::parse(&flags)?;
                Answer::Text(job::opt(&find(&text, diagnostics)?, &options, diagnostics))
            }
            Request::Target { text, flags } => {
                let options = Options::parse(&flags)?;
                let (parts, flags) =
                    job::targets(&find(&text, diagnostics)?, &options, diagnostics);
                Answer::Targets { parts, flags }
            }
            Request::Rules { text, flags } => {
                let options = Options::parse(&flags)?;
                let found = find(&text, diagnostics)?;
                let fired = job::rules(&found, &options, diagnostics);
                let without_passes = Options { passes: Vec::new(), ..options };
                Answer::Rules { before: job::opt(&found, &without_passes, &mut Vec::new()), fired }
            }
            Request::Load(load) => {
                self.loaded = None;
                self.shelf.take();
                let answer = self.load(*load, diagnostics).unwrap_or_else(|error| {
                    diagnostics.push(error);
                    Answer::None
                });
                self.refusal.clone_from(diagnostics);
                answer
            }
            Request::Evaluate => {
                self.tool = None;
                self.loaded()?.evaluate(diagnostics)?
            }
            Request::Explain { observed, fix } => {
                let Loaded { program, source, arguments, seed, settings, what_if, .. } =
                    self.loaded()?;
                let (source, is_what_if) = (fix.then(|| source.clone()), what_if.is_some());
                let (program, arguments, seed, settings) =
                    (program.clone(), arguments.clone(), *seed, *settings);
                self.start_tool(async move |pace| {
                    let runs = Runs { program, arguments, seed, settings, pace };
                    let found = explain::explain(&runs, &observed, source.as_ref()).await?;
                    Ok(Answer::Explained(Box::new(if is_what_if {
                        found.beside_what_if()
                    } else {
                        found
                    })))
                })?
            }
            Request::Compare(request) => self.start_tool(async move |pace| {
                Ok(Answer::Compared(Box::new(compare::compare(&request, &pace).await)))
            })?,
            Request::Bisect(request) => self.start_tool(async move |pace| {
                Ok(Answer::Bisected(Box::new(bisect::bisect(&request, &pace).await?)))
            })?,
            Request::Reduce(request) => {
                let desk = self.desk.insert(Desk::default()).clone();
                self.tool = Some(Sliced::new(async move |pace| {
                    Ok(Answer::Reduced(Box::new(reduce::reduce(&request, &desk, &pace).await?)))
                }));
                self.resume_tool()?
            }
            Request::Verdict(verdict) => {
                self.desk.clone().unwrap_or_default().give_verdict(verdict)?;
                self.resume_tool()?
            }
            Request::Resume if self.tool.is_some() => self.resume_tool()?,
            Request::Resume => self.loaded()?.resume(diagnostics)?,
            Request::Results { forms, expected, digest } => {
                Answer::Results(self.loaded()?.results(&forms, &expected, digest, diagnostics)?)
            }
            Request::Shelve => {
                let Loaded { program, state, .. } = self.loaded()?;
                let results = if let State::Done(values) = state { &values[..] } else { &[] };
                let results = inspect::results(program, results);
                shelve(&self.shelf, results)
            }
            Request::Watch => self.watch()?,
            Request::Inspect(query) => Answer::Inspected(query.reply(&self.shelf.borrow())?),
            Request::Test { text, settings } => {
                Answer::Tested(lit::test(&find(&text, diagnostics)?, settings, diagnostics))
            }
            Request::EncodeLink(shared) => Answer::Text(link::encode(&shared)?),
            Request::DecodeLink(text) if link::is_report(&text) => {
                Answer::Shared(Box::new(link::decode_report(&text, shown_ir)?))
            }
            Request::DecodeLink(text) => Answer::Shared(Box::new(link::decode(&text)?)),
            Request::Report { shared, link, findings } => {
                Answer::Text(self.report(&shared, &link, &findings)?)
            }
        })
    }

    fn watch(&mut self) -> Result<Answer> {
        let shelf = self.shelf.clone();
        let Loaded { program, arguments, seed, settings, what_if, .. } = self.loaded()?;
        let (program, arguments, what_if) = (program.clone(), arguments.clone(), what_if.clone());
        let (seed, settings) = (*seed, *settings);
        self.start_tool(async move |pace| {
            let runs = Runs { program, arguments, seed, settings, pace };
            let mut values = inspect::watch(&runs, what_if).await;
            // A watched run needs more memory, and may reach a limit that the plain one did not.
            let is_result = |held: &Held| held.listed.role == Role::Result;
            if !values.iter().any(is_result) {
                values.splice(..0, shelf.take().into_iter().filter(is_result));
            }
            Ok(shelve(&shelf, values))
        })
    }

    fn start_tool(
        &mut self,
        work: impl AsyncFnOnce(Pace) -> Result<Answer> + 'static,
    ) -> Result<Answer> {
        (self.tool, self.desk) = (Some(Sliced::new(work)), None);
        self.resume_tool()
    }

    fn resume_tool(&mut self) -> Result<Answer> {
        let Some(mut tool) = self.tool.take() else { return Ok(Answer::None) };
        tool.resume().unwrap_or_else(|| {
            let steps = self.tool.insert(tool).steps();
            Ok(match &self.desk {
                Some(desk) => Answer::Reducing(Box::new(desk.progress())),
                None => Answer::Running { steps, printed: String::new() },
            })
        })
    }

    fn loaded(&mut self) -> Result<&mut Loaded> {
        self.loaded.as_mut().ok_or_else(|| Diagnostic::usage("no program is loaded"))
    }

    fn load(&mut self, load: Load, diagnostics: &mut Vec<Diagnostic>) -> Result<Answer> {
        let Load { seed, settings, .. } = load;
        let mut flags = load.flags.clone();
        let (choices, options) = (Choices::take(&mut flags)?, Options::parse(&flags)?);
        let found = find(&load.text, diagnostics)?;
        let parts: Vec<_> = found.parts().collect();
        let mut functions = Vec::new();
        let Some(program) =
            Program::load(&parts, load.entry.as_deref(), &options, &mut functions, diagnostics)
        else {
            return Ok(if functions.is_empty() {
                Answer::None
            } else {
                Answer::Functions(functions)
            });
        };
        let signature = Signature {
            entry: program.name.clone(),
            functions,
            arguments: program.arguments.iter().map(ToString::to_string).collect(),
            results: program.results.iter().map(ToString::to_string).collect(),
            isa: settings.isa.name().to_owned(),
        };
        // The signature is given even if the inputs do not fit it, so that a page can ask for others.
        match program.inputs(&load.inputs, seed, settings, diagnostics) {
            Ok(arguments) => {
                let what_if = choices.policy(&program.module)?;
                let (state, digest, printed) = (State::Ready, Digest::default(), String::new());
                self.loaded = Some(Loaded {
                    program,
                    source: Source { text: load.text.into(), parse: options.parse },
                    arguments,
                    seed,
                    settings,
                    what_if,
                    state,
                    digest,
                    printed,
                });
            }
            Err(error) => diagnostics.push(error),
        }
        Ok(Answer::Loaded(signature))
    }

    fn report(&self, shared: &Shared, link: &str, findings: &[String]) -> Result<String> {
        let ir = shown_ir(&shared.text);
        if let Task::Tool(_) = shared.task() {
            let outcome = link::Outcome { ir: &ir, results: findings, ..link::Outcome::default() };
            return Ok(link::report(shared, link, &outcome));
        }
        if shared.task() != Task::Run {
            let mut diagnostics = Vec::new();
            let printed = perform(shared, &mut diagnostics).unwrap_or_else(|error| {
                diagnostics.push(error);
                String::new()
            });
            let (printed, diagnostics) = (&*printed, &*diagnostics);
            let outcome = link::Outcome { ir: &ir, printed, diagnostics, results: &[], findings };
            return Ok(link::report(shared, link, &outcome));
        }
        let mut outcome =
            link::Outcome { ir: &ir, diagnostics: &self.refusal, ..link::Outcome::default() };
        let mut results = Vec::new();
        if let Some(loaded) = &self.loaded {
            outcome.printed = &loaded.printed;
            match &loaded.state {
                State::Done(values) => {
                    for output in loaded.outputs(values, &[])? {
                        if let Output::Text(literal) = output {
                            results.push(literal);
                        }
                    }
                }
                State::Failed(error) => outcome.diagnostics = std::slice::from_ref(error),
                State::Ready | State::Running(_) => {}
            }
        }
        Ok(link::report(shared, link, &link::Outcome { results: &results, findings, ..outcome }))
    }
}

/// What a report shows of a text: the IR in it, or else all of it.
fn shown_ir(text: &str) -> String {
    paste::find(text).map_or_else(|_| text.into(), |found| found.joined())
}

fn shelve(shelf: &RefCell<Vec<Held>>, values: Vec<Held>) -> Answer {
    let list = values.iter().map(|held| held.listed.clone()).collect();
    shelf.replace(values);
    Answer::Shelved(list)
}

/// What the passes or the tests of a link print.
fn perform(shared: &Shared, diagnostics: &mut Vec<Diagnostic>) -> Result<String> {
    let found = find(&shared.text, diagnostics)?;
    if let Task::Opt(flags) = shared.task() {
        return Ok(job::opt(&found, &Options::parse(&flags)?, diagnostics));
    }
    let verdicts = lit::test(&found, Settings::default(), diagnostics);
    let lines = verdicts.into_iter().map(|verdict| {
        diagnostics.extend(verdict.diagnostics);
        format!("{}: {}\n", if verdict.passed { "passed" } else { "failed" }, verdict.name)
    });
    Ok(lines.collect())
}

fn find<'a>(text: &'a str, notes: &mut Vec<Diagnostic>) -> Result<paste::Found<'a>> {
    let mut found = paste::find(text)?;
    notes.append(&mut found.notes);
    Ok(found)
}

impl Loaded {
    fn evaluate(&mut self, diagnostics: &mut Vec<Diagnostic>) -> Result<Answer> {
        // The last results are freed before the next are made.
        (self.state, self.digest) = (State::Ready, Digest::default());
        self.printed.clear();
        let mut context = self.settings.context();
        if let Some(policy) = &self.what_if {
            Observer::new(policy.clone(), false).attach(&mut context);
        }
        match self.program.start_in(context, self.arguments.clone(), self.seed) {
            Ok(evaluation) => {
                self.state = State::Running(Box::new(evaluation));
                self.resume(diagnostics)
            }
            Err(error) => {
                self.fail(error, diagnostics);
                Ok(Answer::Done { steps: 0, printed: String::new() })
            }
        }
    }

    fn fail(&mut self, error: Diagnostic, diagnostics: &mut Vec<Diagnostic>) {
        diagnostics.push(error.clone());
        self.state = State::Failed(error);
    }

    fn resume(&mut self, diagnostics: &mut Vec<Diagnostic>) -> Result<Answer> {
        let State::Running(evaluation) = &mut self.state else {
            return Err(Diagnostic::usage("no evaluation is running"));
        };
        let mut printed = String::new();
        let outcome = evaluation.resume(&mut printed, diagnostics);
        let steps = evaluation.machine.steps();
        self.digest.print(&printed);
        self.printed += &printed[..printed.floor_char_boundary(REPORTED - self.printed.len())];
        match outcome {
            Ok(None) => return Ok(Answer::Running { steps, printed }),
            Ok(Some(results)) => {
                if let (_, Some(observer)) = evaluation.machine.take_observations() {
                    diagnostics.extend(explain::unheeded(&self.program, &observer));
                }
                self.state = State::Done(results);
            }
            Err(error) => self.fail(error, diagnostics),
        }
        Ok(Answer::Done { steps, printed })
    }

    fn outputs(&self, values: &[Tensor], forms: &[Form]) -> Result<Vec<Output>> {
        let forms = forms.iter().copied().chain(std::iter::repeat(Form::Preview));
        let typed = self.program.results.iter().zip(values).zip(forms);
        typed
            .map(|((ty, value), form)| {
                values::output(form, ty, value, &mut self.settings.context())
            })
            .collect()
    }

    fn results(
        &self,
        forms: &[Form],
        expected: &[Input],
        digest: bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Results> {
        let State::Done(values) = &self.state else {
            return Err(Diagnostic::usage(
                "there are no results, since no evaluation has ended well",
            ));
        };
        let context = &mut self.settings.context();
        diagnostics.extend(values::check_expected(
            expected,
            &self.program.results,
            values,
            self.seed,
            context,
        ));
        let size = |tensor: &Tensor| tensor.count().saturating_mul(tensor.elem().width() as u64);
        let bytes = self.arguments.iter().chain(values).map(size).fold(0, u64::saturating_add);
        Ok(Results {
            values: self.outputs(values, forms)?,
            digest: if digest { self.digest.finish(values, context)? } else { String::new() },
            bytes,
        })
    }
}
