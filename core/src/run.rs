//! One run of a function, which the caller resumes a slice at a time.

use std::fmt;
use std::ops::ControlFlow;

use ulpwise_diag::{Diagnostic, ErrorCode};
use ulpwise_shadow::Observer;
use ulpwise_tensor::Tensor as Array;
use ulpwise_tools::explain::unheeded;
use ulpwise_tools::inspect;
use ulpwise_tools::job::{Evaluation, TRIAL_STEPS};
use ulpwise_values::{self as values, Digest, Form, Input, Output};

use crate::compare::Tolerance;
use crate::{Call, Error, Result, Tensor, ValueStore};

/// How many bytes of what a program prints are kept for a bug report.
const MAX_REPORTED_BYTES: usize = 1 << 16;

/// A run in progress. Each [`resume`](Self::resume) takes some tens of milliseconds, unless a single
/// op takes longer. In between, the caller can show what was printed, or stop by dropping the run.
///
/// A run stays on the thread that started it. Its [`Call`] and its [`RunOutput`] can be sent.
///
/// ```
/// use ulpwise_core::{Module, RunOptions};
///
/// let module = Module::parse(
///     "%0 = arith.constant 7 : i32
///      vector.print %0 : i32",
/// )?;
/// let mut run = module.entry()?.call(&[], &RunOptions::default())?.start();
/// let mut printed = String::new();
/// while !run.is_done() {
///     run.resume()?;
///     printed += &run.take_printed();
/// }
/// assert_eq!(printed, "7\n");
/// # Ok::<(), ulpwise_core::Error>(())
/// ```
pub struct Run {
    call: Call,
    state: State,
    /// It is kept after the run has ended, for the code that it has compiled.
    evaluation: Option<Box<Evaluation>>,
    steps: u64,
    /// What has been printed and not yet taken.
    printed: String,
    notes: Vec<Diagnostic>,
    /// The start of all that was printed.
    pub(crate) reported: String,
    digest: Digest,
}

enum State {
    Running,
    Done { results: Vec<Array>, buffers: Vec<Option<Array>> },
    Failed(Error),
}

/// What a run that ended well gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOutput {
    /// What the function returned. A tuple counts as its members.
    pub results: Vec<Tensor>,
    /// For each argument that is a memref, what it holds at the end. It is `None` for any other
    /// argument, and for a memref that was freed or has an undefined element.
    pub buffers: Vec<Option<Tensor>>,
    /// What the program printed.
    pub printed: String,
    /// The run's warnings and notes, such as that an elided constant was filled.
    pub notes: Vec<Diagnostic>,
    /// How many steps it took.
    pub steps: u64,
}

impl Run {
    pub(crate) fn new(call: &Call) -> Self {
        Self::start(call, None)
    }

    /// A new run of the same call, which shares only the compiled code with this one.
    pub(crate) fn again(self) -> Self {
        drop(self.state);
        Self::start(&self.call, self.evaluation)
    }

    fn start(call: &Call, mut evaluation: Option<Box<Evaluation>>) -> Self {
        let mut context = call.options.settings.context();
        if let Some(policy) = &call.policy {
            Observer::new(policy.clone(), false).attach(&mut context);
        }
        let (program, arguments) = (&call.function.program, call.arrays.clone());
        let started = match &mut evaluation {
            Some(last) => {
                last.machine.restart(arguments, context).map_err(|it| program.origin.locate(it))
            }
            None => (program.start_in(context, arguments, call.options.seed))
                .map(|first| evaluation = Some(Box::new(first))),
        };
        Self {
            call: call.clone(),
            state: match started {
                Ok(()) => State::Running,
                Err(error) => State::Failed(call.function.error(error)),
            },
            evaluation,
            steps: 0,
            printed: String::new(),
            notes: Vec::new(),
            reported: String::new(),
            digest: Digest::default(),
        }
    }

    /// Runs the next slice, if the function has not returned yet. After a failure, it gives the same
    /// error each time.
    pub fn resume(&mut self) -> Result<()> {
        if let ControlFlow::Break(state) = self.run_slice() {
            self.state = state;
        }
        self.error().cloned().map_or(Ok(()), Err)
    }

    fn run_slice(&mut self) -> ControlFlow<State> {
        let (State::Running, Some(evaluation)) = (&self.state, &mut self.evaluation) else {
            return ControlFlow::Continue(());
        };
        let start = self.printed.len();
        let outcome = evaluation.resume(&mut self.printed, &mut self.notes);
        self.steps = evaluation.machine.steps();
        let printed = &self.printed[start..];
        self.digest.print(printed);
        let room = MAX_REPORTED_BYTES - self.reported.len();
        self.reported += &printed[..printed.floor_char_boundary(room)];
        if self.call.options.settings.prints_code && !matches!(outcome, Ok(None)) {
            self.notes.extend(evaluation.describe_code());
        }
        match outcome {
            Ok(None) => ControlFlow::Continue(()),
            Ok(Some(results)) => {
                let buffers = evaluation.machine.buffers();
                if let (_, Some(observer)) = evaluation.machine.take_observations() {
                    self.notes.extend(unheeded(&self.call.function.program, &observer));
                }
                ControlFlow::Break(State::Done { results, buffers })
            }
            Err(mut error) => {
                let program = &self.call.function.program;
                // Fitting the inputs did not get this far, so they may be at fault.
                if self.call.is_fitted
                    && self.steps > TRIAL_STEPS
                    && program.may_blame_inputs(&error)
                {
                    error = program.ask_for_inputs(&error);
                }
                ControlFlow::Break(State::Failed(self.call.function.error(error)))
            }
        }
    }

    /// Whether the function has returned.
    pub fn is_done(&self) -> bool {
        matches!(self.state, State::Done { .. })
    }

    /// The error that ended the run, if one did.
    pub fn error(&self) -> Option<&Error> {
        match &self.state {
            State::Failed(error) => Some(error),
            State::Running | State::Done { .. } => None,
        }
    }

    /// How many steps it has taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// What the program has printed since this was last called.
    pub fn take_printed(&mut self) -> String {
        std::mem::take(&mut self.printed)
    }

    /// The warnings and notes since this was last called.
    pub fn take_notes(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.notes)
    }

    /// Runs to the end. The output, or else the error, has the printed text and the notes that have
    /// not been taken.
    pub fn finish(mut self) -> Result<RunOutput> {
        while !self.is_done() {
            if let Err(error) = self.resume() {
                return Err(error.after(self.notes).with_printed(self.printed));
            }
        }
        let (results, buffers) = (self.results()?, self.buffers()?);
        Ok(RunOutput {
            results,
            buffers,
            printed: self.printed,
            notes: self.notes,
            steps: self.steps,
        })
    }

    /// What the function returned. Like the methods below, this fails unless it has.
    pub fn results(&self) -> Result<Vec<Tensor>> {
        let typed = self.call.function.program.results.iter().zip(self.ended()?.0);
        Ok(typed.map(|(ty, array)| Tensor::typed(ty, array.clone())).collect())
    }

    /// See [`RunOutput::buffers`].
    pub fn buffers(&self) -> Result<Vec<Option<Tensor>>> {
        let typed = self.call.function.program.arguments.iter().zip(self.ended()?.1);
        let defined = |(ty, buffer): (_, &Option<Array>)| match buffer {
            Some(array) if array.first_undefined().is_none() => {
                Some(Tensor::typed(ty, array.clone()))
            }
            _ => None,
        };
        Ok(typed.map(defined).collect())
    }

    /// The positions of the arguments whose buffers the run has changed.
    fn changed_buffers(&self) -> Result<Vec<usize>> {
        let pairs = self.call.arrays.iter().zip(self.ended()?.1).enumerate();
        let has_changed = |old: &Array, new: &Array| !old.bits().eq(new.bits());
        Ok(pairs
            .filter_map(|(at, (old, new))| has_changed(old, new.as_ref()?).then_some(at))
            .collect())
    }

    /// What the buffer of the argument at `position` holds at the end, in this form.
    pub fn buffer_output(&self, position: usize, form: Form) -> Result<Output> {
        let Some(buffer) = self.buffers()?.into_iter().nth(position).flatten() else {
            return Err(Error::unlocated(Diagnostic::usage(format!(
                "argument {position} (counted from 0) is not a buffer whose elements are all defined at the end"
            ))));
        };
        buffer.output_within(form, &mut self.call.options.settings.context())
    }

    /// The buffers that stand for the answer of a function that returns nothing, as literals with
    /// their positions. They are those that changed or, since a store may change nothing, else all.
    pub fn written_buffers(&self) -> Result<Vec<(usize, Output)>> {
        let written = self.written()?.into_iter();
        written.map(|(at, _)| Ok((at, self.buffer_output(at, Form::Literal)?))).collect()
    }

    pub(crate) fn written(&self) -> Result<Vec<(usize, Tensor)>> {
        let changed = self.changed_buffers()?;
        let buffers = self.buffers()?.into_iter().enumerate();
        let shown = buffers.filter(|(at, _)| changed.is_empty() || changed.contains(at));
        Ok(shown.filter_map(|(at, buffer)| Some((at, buffer?))).collect())
    }

    /// Each result in its form, within the run's memory limit. Those past the end of `forms` come as
    /// previews.
    pub fn outputs(&self, forms: &[Form]) -> Result<Vec<Output>> {
        let forms = forms.iter().copied().chain(std::iter::repeat(Form::Preview));
        let output = |(result, form): (Tensor, Form)| {
            result.output_within(form, &mut self.call.options.settings.context())
        };
        self.results()?.into_iter().zip(forms).map(output).collect()
    }

    /// Holds the results to `expected`, which is written as after `runner`'s `--expected_output=`.
    /// Any NaN matches any NaN. The error has a message for each result that differs.
    pub fn check(&self, expected: &[Input]) -> Result<()> {
        self.check_within(expected, Tolerance::default())
    }

    /// Like [`Self::check`], but a float may be within `tolerance` of the expected one.
    pub fn check_within(&self, expected: &[Input], tolerance: Tolerance) -> Result<()> {
        let Call { function, options, .. } = &self.call;
        let (types, context) = (&function.program.results, &mut options.settings.context());
        let errors = values::check_expected(
            expected,
            types,
            self.ended()?.0,
            &tolerance.bounds(),
            options.seed,
            context,
        );
        let errors = errors.into_iter().map(|error| error.classify(ErrorCode::UnexpectedResult));
        function.module().source.diagnosed((), errors.collect()).into_result()
    }

    /// A hash of all that was printed and of every result's type and bits, as links store it.
    pub fn digest(&self) -> Result<String> {
        let context = &mut self.call.options.settings.context();
        self.digest.finish(self.ended()?.0, context).map_err(Error::unlocated)
    }

    /// How many bytes the elements of the arguments and the results take, for rates.
    pub fn bytes_moved(&self) -> Result<u64> {
        let size = |array: &Array| array.count().saturating_mul(array.elem().width() as u64);
        Ok(self.call.arrays.iter().chain(self.ended()?.0).map(size).fold(0, u64::saturating_add))
    }

    /// The results for a viewer. The store is empty unless the function has returned.
    pub fn values(&self) -> ValueStore {
        let results = self.ended().map_or(&[][..], |(results, _)| results);
        ValueStore::new(inspect::results(&self.call.function.program, results))
    }

    fn ended(&self) -> Result<(&[Array], &[Option<Array>])> {
        match &self.state {
            State::Done { results, buffers } => Ok((results, buffers)),
            State::Running | State::Failed(_) => Err(Error::unlocated(Diagnostic::usage(
                "there are no results, since the function has not returned",
            ))),
        }
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("call", &self.call)
            .field("steps", &self.steps)
            .finish_non_exhaustive()
    }
}
