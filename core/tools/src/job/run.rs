//! One evaluation of a program, a slice at a time.

use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, ErrorCode, Kind, Result};
use ulpwise_eval::Machine;
use ulpwise_kernel::{Context, Isa, Limits, Tier};
use ulpwise_tensor::Tensor;
use ulpwise_values::{self as values, Input};

use super::{Program, missing};

/// How a program is run. None of it changes a bit of the results.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub tier: Tier,
    pub isa: Isa,
    pub threads: usize,
    pub limits: Limits,
    /// Whether a run ends with notes that show its compiled code, and how each of its loops ran.
    pub prints_code: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            tier: Tier::Optimized,
            isa: Isa::Best,
            threads: 1,
            limits: Limits::default(),
            prints_code: false,
        }
    }
}

impl Settings {
    pub fn context(self) -> Context {
        let mut context = Context::new(self.limits);
        (context.tier, context.isa, context.threads) = (self.tier, self.isa, self.threads.max(1));
        context
    }
}

impl Program {
    /// A value for each argument. With no `inputs` they are generated, and a note says so.
    pub fn inputs(
        &self,
        inputs: &[Input],
        seed: u64,
        settings: Settings,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Tensor>> {
        if inputs.iter().all(|input| input.spec.trim().is_empty()) {
            self.refuse_generated_inputs()?;
        }
        let arguments = values::arguments(inputs, &self.arguments, seed, &mut settings.context());
        let arguments = arguments.map_err(|error| self.locate(error))?;
        if inputs.is_empty() && !arguments.is_empty() {
            let message = format!(
                "no inputs were given, so those of @{} are generated from seed {seed}",
                self.name
            );
            notes.push(Diagnostic::new(Kind::Note, None, message));
        }
        match self.fits(inputs) {
            true => self.fit(inputs, arguments, seed, settings, notes),
            false => Ok(arguments),
        }
    }

    /// Points an error of a run into the user's text. One for something that is not supported also
    /// comes to name all else that is missing.
    fn locate(&self, error: Diagnostic) -> Diagnostic {
        self.origin.locate(missing::complete(error, &self.module, &self.name))
    }

    pub fn start(
        &self,
        arguments: Vec<Tensor>,
        seed: u64,
        settings: Settings,
    ) -> Result<Evaluation> {
        self.start_in(settings.context(), arguments, seed)
    }

    pub fn start_in(
        &self,
        context: Context,
        arguments: Vec<Tensor>,
        seed: u64,
    ) -> Result<Evaluation> {
        let machine = Machine::new(self.module.clone(), self.entry, arguments, context, seed);
        let machine = machine.map_err(|error| self.locate(error))?;
        Ok(Evaluation { machine, program: self.clone() })
    }
}

/// An evaluation in progress. Its diagnostics point into the user's text.
pub struct Evaluation {
    pub machine: Machine,
    program: Program,
}

impl Evaluation {
    /// Runs one slice, and gives the results if it was the last.
    pub fn resume(
        &mut self,
        printed: &mut String,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Option<Vec<Tensor>>> {
        let outcome = self.machine.resume();
        *printed += &self.machine.take_printed();
        notes.extend(self.program.origin.locate_all(self.machine.take_notes()));
        outcome.map_err(|error| self.program.locate(error).classify(ErrorCode::Runtime))
    }

    /// Notes that show the code that has been compiled so far, and how each of its loops ran.
    pub fn describe_code(&self) -> Vec<Diagnostic> {
        self.program.origin.locate_all(self.machine.describe_code())
    }

    pub fn finish(
        &mut self,
        printed: &mut String,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Tensor>> {
        loop {
            if let Some(results) = self.resume(printed, notes)? {
                return Ok(results);
            }
        }
    }
}
