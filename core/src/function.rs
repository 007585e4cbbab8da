//! A function of a module, and a call of it with arguments that fit.

use std::fmt;
use std::sync::Arc;

use ulpwise_diag::Diagnostic;
use ulpwise_shadow::Policy;
use ulpwise_tensor::Tensor as Array;
use ulpwise_tools::explain::{self, Explanation, Question, Runs};
use ulpwise_tools::inspect;
use ulpwise_tools::job::{Pace, Program, Source};
use ulpwise_values::{Input, bind_weights, untyped};

use crate::{Error, Job, Module, Result, Run, RunOptions, RunOutput, Tensor, ValueStore};

/// A function with a body, ready to be called from any number of threads at once.
///
/// ```
/// use ulpwise_core::{Module, Tensor};
///
/// let module = Module::parse(
///     "func.func @twice(%x: tensor<?xi32>) -> tensor<?xi32> {
///        %0 = arith.addi %x, %x : tensor<?xi32>
///        return %0 : tensor<?xi32>
///      }",
/// )?;
/// let output = module.function("twice")?.run(&[Tensor::from_slice(&[1, 2, 3], [3])?])?;
/// assert_eq!(output.results[0].to_vec::<i32>()?, [2, 4, 6]);
/// # Ok::<(), ulpwise_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Function {
    module: Module,
    pub(crate) program: Program,
    alternatives: Arc<[String]>,
}

impl Function {
    pub(crate) fn new(module: Module, program: Program, alternatives: Vec<String>) -> Self {
        Self { module, program, alternatives: alternatives.into() }
    }

    /// Its name, without the `@`.
    pub fn name(&self) -> &str {
        &self.program.name
    }

    /// The module that it is in.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// The names of all the functions among which it was found, its own included.
    pub fn alternatives(&self) -> &[String] {
        &self.alternatives
    }

    /// The type of each argument, as MLIR spells it. A tuple counts as its members.
    pub fn argument_types(&self) -> Vec<String> {
        self.program.arguments.iter().map(ToString::to_string).collect()
    }

    /// The type of each result, in the same way.
    pub fn result_types(&self) -> Vec<String> {
        self.program.results.iter().map(ToString::to_string).collect()
    }

    /// The same function, with each parameter and resource that its module names taken from
    /// `files`. These are `.safetensors` or `.npz` files, written as after `runner`'s `--weights=`.
    pub fn with_weights(mut self, files: &[Input], options: &RunOptions) -> Result<Self> {
        if files.is_empty() {
            return Ok(self);
        }
        let mut ir = (*self.program.module).clone();
        bind_weights(&mut ir, files, &mut options.settings.context())
            .map_err(|error| self.error(self.program.origin.locate(error)))?;
        self.program.module = Arc::new(ir);
        // No flags lead from the text to this module, so a link has to print it.
        (self.module.ir, self.module.flags) = (self.program.module.clone(), None);
        Ok(self)
    }

    /// Runs it to the end, with the default options.
    pub fn run(&self, arguments: &[Tensor]) -> Result<RunOutput> {
        self.call(arguments, &RunOptions::default())?.run()
    }

    /// Says how accurate its float outputs are, which ops lost the accuracy, and what would restore it.
    pub fn explain(&self, arguments: &[Tensor]) -> Result<Explanation> {
        self.call(arguments, &RunOptions::default())?.explain(&ExplainOptions::default())
    }

    /// Checks the arguments and the options, and runs nothing yet.
    ///
    /// Each argument must have its type's shape and element type. No number is converted, but a
    /// signless `i8` also takes the bits of a `ui8`. A memref starts out with the tensor's elements.
    pub fn call(&self, arguments: &[Tensor], options: &RunOptions) -> Result<Call> {
        let arrays = arguments.iter().map(|argument| argument.array().clone()).collect();
        let arrays = untyped::fit(arrays, &self.program.arguments).map_err(Error::unlocated)?;
        self.bind(arrays, options, Vec::new())
    }

    /// Like [`call`](Self::call), with the arguments written as after `runner`'s `--input=`. The
    /// signature gives the types, so `ones` or `1 2 3` is enough. With no inputs at all, the
    /// arguments are generated from the seed.
    pub fn call_with_inputs(&self, inputs: &[Input], options: &RunOptions) -> Result<Call> {
        let mut notes = Vec::new();
        let arrays = self.program.inputs(inputs, options.seed, options.settings, &mut notes);
        let call = self.bind(arrays.map_err(|error| self.error(error))?, options, notes)?;
        Ok(Call { is_fitted: self.program.fits(inputs), ..call })
    }

    fn bind(
        &self,
        arrays: Vec<Array>,
        options: &RunOptions,
        notes: Vec<Diagnostic>,
    ) -> Result<Call> {
        let policy = options.what_if.policy(&self.program.module).map_err(Error::unlocated)?;
        Ok(Call {
            function: self.clone(),
            arrays,
            options: options.clone(),
            policy,
            notes,
            is_fitted: false,
        })
    }

    pub(crate) fn error(&self, error: Diagnostic) -> Error {
        self.module.source.error(error)
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [arguments, results] =
            [self.argument_types(), self.result_types()].map(|types| types.join(", "));
        write!(f, "@{}({arguments}) -> ({results})", self.name())
    }
}

/// A function with its arguments and options. It can be run, explained and watched, any number of
/// times and with the same outcome each time.
#[derive(Clone)]
pub struct Call {
    pub(crate) function: Function,
    pub(crate) arrays: Vec<Array>,
    pub(crate) options: RunOptions,
    /// The what-if choices as the evaluator takes them, unless there are none.
    pub(crate) policy: Option<Policy>,
    notes: Vec<Diagnostic>,
    /// Whether some arguments were generated, and tried on the start of a run.
    pub(crate) is_fitted: bool,
}

/// What [`Call::explain`] does besides finding the ops at fault.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// What another compiler gave for the last outputs, to be judged: see [`Tensor::to_input`].
    pub observed: Vec<Input>,
    /// Whether to edit the program so that the blamed ops use a wider type. It takes one more run.
    pub fix: bool,
    /// A relative error, for which the scopes or source lines to keep wide are to be found.
    pub budget: Option<f64>,
}

impl ExplainOptions {
    /// Sets what another compiler gave for the last outputs.
    pub fn observed(mut self, observed: Vec<Input>) -> Self {
        self.observed = observed;
        self
    }

    /// Sets whether the edited program is wanted.
    pub fn fix(mut self, fix: bool) -> Self {
        self.fix = fix;
        self
    }

    /// Sets the relative error that a plan is to meet.
    pub fn budget(mut self, budget: f64) -> Self {
        self.budget = Some(budget);
        self
    }
}

impl Call {
    /// The function that is called.
    pub fn function(&self) -> &Function {
        &self.function
    }

    /// The arguments, including any that were generated.
    pub fn arguments(&self) -> Vec<Tensor> {
        let typed = self.function.program.arguments.iter().zip(&self.arrays);
        typed.map(|(ty, array)| Tensor::typed(ty, array.clone())).collect()
    }

    /// Notes on the arguments, such as that they were generated.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    /// Runs the function to the end.
    pub fn run(&self) -> Result<RunOutput> {
        self.start().finish()
    }

    /// Prepares a run that the caller resumes, a slice at a time.
    pub fn start(&self) -> Run {
        Run::new(self)
    }

    /// Like [`Function::explain`]. If the call has what-if choices, it explains the run under those.
    pub fn explain(&self, options: &ExplainOptions) -> Result<Explanation> {
        self.start_explain(options).finish()
    }

    /// Like [`explain`](Self::explain), a slice at a time.
    pub fn start_explain(&self, options: &ExplainOptions) -> Job<Explanation> {
        let (call, options) = (self.clone(), options.clone());
        Job::new(async move |pace| {
            let Module { source, parse_options, .. } = &call.function.module;
            let source = Source { text: source.text.clone(), parse: *parse_options };
            let question = Question {
                text: &source.text,
                choices: call.options.what_if.clone(),
                observed: &options.observed,
                to_fix: options.fix.then_some(&source),
                budget: options.budget,
            };
            let explained = explain::explain(&call.runs(pace), &question).await;
            explained.map_err(|error| call.function.error(error))
        })
    }

    /// Runs the function and keeps the value of every line. If the run fails, the store has the
    /// values that it got to.
    pub fn start_watch(&self) -> Job<ValueStore> {
        let call = self.clone();
        Job::new(async move |pace| {
            Ok(ValueStore::new(inspect::watch(&call.runs(pace), call.policy.clone()).await))
        })
    }

    fn runs(&self, pace: Pace) -> Runs {
        let RunOptions { seed, settings, .. } = self.options;
        let (program, arguments) = (self.function.program.clone(), self.arrays.clone());
        Runs::new(program, arguments, seed, settings, pace)
    }
}

impl fmt::Debug for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call")
            .field("function", &self.function)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
