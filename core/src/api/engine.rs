//! Answers each request with a call of the library, and keeps what later requests refer to.

use std::sync::Arc;

use ulpwise_diag::Diagnostic;

use super::{Answer, Form, Input, Load, Request, Response, Results, Signature};
use crate::compare::Tolerance;
use crate::explain::Choices;
use crate::{
    Call, Diagnosed, Error, ExplainOptions, Job, Passes, ReduceJob, Result, Run, RunOptions,
    SourceText, Tensor, ValueStore, link,
};

/// Answers requests. It keeps the loaded program and any unfinished work between them.
#[derive(Default)]
pub struct Engine {
    call: Option<Call>,
    /// The messages of the last `Load`, for a report on a program that could not be loaded.
    load_messages: Vec<Diagnostic>,
    /// The last run of `call`.
    run: Option<Run>,
    /// What `Resume` goes on with, if that is not `run`.
    tool: Option<Tool>,
    /// The values that `Inspect` is about.
    values: ValueStore,
    tolerance: Tolerance,
}

/// A tool's unfinished work.
enum Tool {
    Watch(Job<ValueStore>),
    Reduce(ReduceJob),
    Other(Job<Answer>),
}

impl Engine {
    /// Does what is asked, or the first slice of it. Errors come as the diagnostics of the response.
    pub fn answer(&mut self, request: Request) -> Response {
        self.dispatch(request).unwrap_or_else(|error| failure(Answer::None, error))
    }

    fn dispatch(&mut self, request: Request) -> Result<Response> {
        let passes = Passes::from_flags;
        Ok(match request {
            Request::Extract { text } => respond(SourceText::new(text).extract()?, Answer::Text),
            Request::Unpack(file) => {
                Answer::Text(Arc::unwrap_or_clone(SourceText::from_bytes(&file[..])?.text)).into()
            }
            Request::Check { text } => respond(SourceText::new(text).check()?, |()| Answer::None),
            Request::Opt { text, flags } => {
                respond(SourceText::new(text).opt(&passes(flags)?)?, Answer::Text)
            }
            Request::Target { text, flags } => {
                let targets = SourceText::new(text).tosa_targets(&passes(flags)?)?;
                respond(targets, |it| Answer::Targets { parts: it.modules, flags: it.flags })
            }
            Request::Rules { text, flags } => {
                let rules = SourceText::new(text).fired_rules(&passes(flags)?)?;
                respond(rules, |it| Answer::Rules { before: it.before, fired: it.fired })
            }
            Request::Test { text, settings } => {
                respond(SourceText::new(text).test(settings)?, Answer::Tested)
            }

            Request::TestWith { text, settings, definitions, transcript } => {
                let tested =
                    SourceText::new(text).test_with(settings, &definitions, transcript.as_ref())?;
                match tested.value {
                    (_, calls) if !calls.is_empty() => Answer::Calls(calls).into(),
                    (verdicts, _) => Response {
                        answer: Answer::Tested(verdicts),
                        diagnostics: tested.diagnostics,
                    },
                }
            }

            Request::Load(load) => {
                (self.call, self.run, self.values) = Default::default();
                let response = self.load(*load).unwrap_or_else(|error| match error.functions() {
                    [] => failure(Answer::None, error),
                    names => failure(Answer::Functions(names.into()), error),
                });
                self.load_messages.clone_from(&response.diagnostics);
                response
            }
            Request::Evaluate => {
                // The last results are freed before the next are made.
                self.tool = None;
                self.run = Some(match self.run.take() {
                    Some(last) => last.again(),
                    None => self.call()?.start(),
                });
                self.resume_run()?
            }
            Request::Resume => match self.tool.take() {
                Some(tool) => self.resume_tool(tool)?,
                None if self.run.as_ref().is_some_and(has_ended) => return Err(not_running()),
                None => self.resume_run()?,
            },
            Request::Results { forms, expected, digest } => {
                self.results(&forms, &expected, digest)?
            }

            Request::Tolerate(tolerance) => {
                self.tolerance = tolerance;
                Answer::None.into()
            }

            Request::Buffer { position, form } => {
                Answer::Buffers(vec![(position, self.run()?.buffer_output(position, form)?)]).into()
            }
            Request::WrittenBuffers => Answer::Buffers(self.run()?.written_buffers()?).into(),
            Request::ValueTexts => Answer::Texts(self.values.texts()).into(),

            Request::KeepResults => {
                self.call()?;
                self.values = self.run.as_ref().map(Run::values).unwrap_or_default();
                Answer::Values(self.values.list()).into()
            }
            Request::Watch => self.resume_tool(Tool::Watch(self.call()?.start_watch()))?,
            Request::Inspect(query) => Answer::Inspected(self.values.query(query)?).into(),

            Request::Explain { observed, fix, budget } => {
                let job = self.call()?.start_explain(&ExplainOptions { observed, fix, budget });
                self.resume_tool(Tool::Other(job.map(Box::new).map(Answer::Explained)))?
            }
            Request::Compare(request) => {
                let job = Job::compare(*request).map(Box::new).map(Answer::Compared);
                self.resume_tool(Tool::Other(job))?
            }
            Request::Bisect(request) => {
                let job = Job::bisect(*request).map(Box::new).map(Answer::Bisected);
                self.resume_tool(Tool::Other(job))?
            }
            Request::Triage(request) => {
                let job = Job::triage(*request).map(Box::new).map(Answer::Triaged);
                self.resume_tool(Tool::Other(job))?
            }
            Request::StatedCall { text } => {
                Answer::StatedCall(SourceText::new(text).stated_call()).into()
            }
            Request::Reduce(request) => self.resume_tool(Tool::Reduce(ReduceJob::new(*request)))?,
            Request::Verdict(verdict) => {
                let Some(Tool::Reduce(job)) = &mut self.tool else {
                    return Err(out_of_order("no candidate waits for a verdict"));
                };
                job.give_verdict(verdict)?;
                self.dispatch(Request::Resume)?
            }

            Request::Called(output) => {
                let Some(Tool::Reduce(job)) = &mut self.tool else {
                    return Err(out_of_order("no call waits for its output"));
                };
                job.give_output(output)?;
                self.dispatch(Request::Resume)?
            }

            Request::EncodeLink(shared) => Answer::Text(link::encode(&shared)?).into(),
            Request::DecodeLink(text) => Answer::Shared(Box::new(link::decode(&text)?)).into(),
            Request::Report { shared, link, findings } => {
                let run = self.run.as_ref().ok_or(&self.load_messages[..]);
                Answer::Text(link::report(&shared, &link, run, &findings)).into()
            }
        })
    }

    fn call(&self) -> Result<&Call> {
        self.call.as_ref().ok_or_else(|| out_of_order("no program is loaded"))
    }

    fn run(&self) -> Result<&Run> {
        self.run.as_ref().ok_or_else(|| out_of_order("no program has been run"))
    }

    fn load(&mut self, load: Load) -> Result<Response> {
        let Load { text, entry, inputs, weights, seed, mut flags, settings } = load;
        let what_if = Choices::take(&mut flags).map_err(Error::unlocated)?;
        let passes = Passes::from_flags(flags)?;
        let function = SourceText::new(text).function(entry.as_deref(), &passes)?;
        let options = RunOptions { seed, settings, what_if };
        let function = function.with_weights(&weights, &options)?;
        let mut diagnostics = function.module().notes().to_vec();
        match function.call_with_inputs(&inputs, &options) {
            Ok(call) => diagnostics.extend_from_slice(self.call.insert(call).notes()),
            // The signature is given all the same, so that a page can ask for other inputs.
            Err(error) => diagnostics.extend(error.into_diagnostics()),
        }
        let signature = Signature {
            entry: function.name().into(),
            functions: function.alternatives().into(),
            arguments: function.argument_types(),
            results: function.result_types(),
            isa: settings.isa.name().into(),
        };
        Ok(Response { answer: Answer::Loaded(signature), diagnostics })
    }

    fn resume_run(&mut self) -> Result<Response> {
        let run = self.run.as_mut().ok_or_else(not_running)?;
        let errors = run.resume().err().map(Error::into_diagnostics).unwrap_or_default();
        let (steps, printed) = (run.steps(), run.take_printed());
        let answer = match has_ended(run) {
            true => Answer::Done { steps, printed },
            false => Answer::Running { steps, printed },
        };
        Ok(Response { answer, diagnostics: [run.take_notes(), errors].concat() })
    }

    fn results(&self, forms: &[Form], expected: &[Input], digest: bool) -> Result<Response> {
        let run = self.run()?;
        let array = |it: &Tensor| (it.shape().to_vec(), it.element_type().dtype());
        let results = Results {
            arrays: run.results()?.iter().map(array).collect(),
            values: run.outputs(forms)?,
            digest: if digest { run.digest()? } else { String::new() },
            bytes: run.bytes_moved()?,
        };
        Ok(match run.check_within(expected, self.tolerance) {
            Ok(()) => Answer::Results(results).into(),
            Err(error) => failure(Answer::Results(results), error),
        })
    }

    /// Does a slice of `tool`, and keeps it if there is more to do. Any other tool is dropped.
    fn resume_tool(&mut self, mut tool: Tool) -> Result<Response> {
        self.tool = None;
        let running = |steps| Answer::Running { steps, printed: String::new() };
        let progress = match &mut tool {
            Tool::Watch(job) => match job.resume()? {
                Some(watched) => {
                    self.values.update(watched);
                    return Ok(Answer::Values(self.values.list()).into());
                }
                None => running(job.steps()),
            },
            Tool::Reduce(job) => match job.resume()? {
                Some(reduction) => return Ok(Answer::Reduced(Box::new(reduction)).into()),
                None => Answer::Reducing(Box::new(job.take_progress())),
            },
            Tool::Other(job) => match job.resume()? {
                Some(answer) => return Ok(answer.into()),
                None => running(job.steps()),
            },
        };
        self.tool = Some(tool);
        Ok(progress.into())
    }
}

fn respond<T>(outcome: Diagnosed<T>, answer: impl FnOnce(T) -> Answer) -> Response {
    Response { answer: answer(outcome.value), diagnostics: outcome.diagnostics }
}

fn failure(answer: Answer, error: Error) -> Response {
    Response { answer, diagnostics: error.into_diagnostics() }
}

fn has_ended(run: &Run) -> bool {
    run.is_done() || run.error().is_some()
}

fn not_running() -> Error {
    out_of_order("no evaluation is running")
}

/// The error for a request that needs another to come first.
fn out_of_order(message: &str) -> Error {
    Error::unlocated(Diagnostic::usage(message))
}
