//! What the engine has said about a document so far.

use std::rc::Rc;

use ulpwise_core::api::bisect::Bisection;
use ulpwise_core::api::compare::Comparison;
use ulpwise_core::api::reduce::Reduction;
use ulpwise_core::api::triage::Triaged;
use ulpwise_core::api::{
    Answer, DUMP_MARK, Diagnostic, Explanation, Fired, Kind, Output, Results, Signature, Summary,
    Verdict, test_summary,
};

use crate::document::Document;
use crate::engine::Crash;
use crate::value_list::ValueList;
use crate::view::View;

const MAX_PRINTED_BYTES: usize = 100_000;

#[derive(Clone, Default, PartialEq)]
pub enum Status {
    #[default]
    Working,
    /// The step budget is used up, and the engine still holds the evaluation.
    Paused,
    Stopped,
    Crashed(Crash),
    Done,
}

/// The progress of the extras that follow the main answer, such as the explanation.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Extras {
    #[default]
    Complete,
    Coming,
    GivenUp,
}

#[derive(Clone, Default, PartialEq)]
pub struct Outcome {
    /// The document as the user has it.
    pub asked: Document,
    /// The same, with its entry and its inputs fitted to its text.
    pub document: Document,
    pub status: Status,
    pub extras: Extras,
    pub diagnostics: Vec<Diagnostic>,
    /// The functions that could be the entry. They are known even if the chosen one has errors.
    pub functions: Vec<String>,
    pub signature: Option<Signature>,
    pub has_run: bool,
    pub steps: u64,
    /// How many steps the extra that is being worked out has taken.
    pub extra_steps: u64,
    pub printed: String,
    /// Whether the program printed more than `printed` keeps.
    pub printed_more: bool,
    pub results: Option<Results>,
    /// What a run that neither returns nor prints wrote to its arguments, each with its position.
    pub buffers: Vec<(usize, Output)>,
    pub value_list: ValueList,
    pub explanation: Option<Rc<Explanation>>,
    /// Whether `explanation` is the engine's answer for this document, and not kept from the last.
    pub is_explained: bool,
    /// Whether the outcome before this one had a field for an observed output. That field stays
    /// while this one is worked out, since the user may be typing in it.
    pub had_observed_field: bool,
    /// Why there is no explanation, or none of the observed output.
    pub unexplained: Vec<Diagnostic>,
    /// The IR after the passes, and before them.
    pub ir: Option<Rc<str>>,
    pub before: Option<Rc<str>>,
    pub fired: Vec<Fired>,
    /// The comparison of the two editors, or of the program before and after the passes.
    pub comparison: Option<Rc<Comparison>>,
    pub bisection: Option<Rc<Bisection>>,
    pub reduction: Option<Reduction>,
    pub verdicts: Vec<Verdict>,
    pub triaged: Option<Rc<Triaged>>,
    /// The last triage of this document or of one before it. It gives the fields for corrections,
    /// which must stay while the user types in them.
    pub last_triaged: Option<Rc<Triaged>>,
}

impl Outcome {
    /// What is shown of `document` until the engine has answered. If it differs from the `previous`
    /// one only in its observed outputs or its error budget, the run will be the same, so its results
    /// and its explanation stay.
    pub fn pending(document: Document, previous: Option<&Self>) -> Self {
        let mut outcome = Self { document: document.clone(), asked: document, ..Self::default() };
        outcome.last_triaged = previous.and_then(|old| old.last_triaged.clone());
        outcome.had_observed_field = previous.is_some_and(Self::has_observed_field);
        if let Some(old) = previous.filter(|old| old.asked.runs_like(&outcome.asked)) {
            let unjudged = |it: &Explanation| {
                let mut explanation = it.clone();
                (explanation.observed, explanation.plan, explanation.line_plan) =
                    (None, None, None);
                Rc::new(explanation)
            };
            outcome.buffers.clone_from(&old.buffers);
            outcome.explanation = old.explanation.as_deref().map(unjudged);
            (outcome.results, outcome.value_list) = (old.results.clone(), old.value_list.clone());
        }
        outcome
    }

    /// How many outputs an observed value can be given for.
    pub fn output_count(&self) -> usize {
        self.explanation.as_ref().map_or(0, |it| it.outputs.len() + it.integer_outputs.len())
    }

    pub fn has_observed_field(&self) -> bool {
        let is_busy = self.status == Status::Working || self.extras == Extras::Coming;
        self.output_count() > 0 || self.had_observed_field && is_busy && self.explanation.is_none()
    }

    pub fn shows_nothing(&self) -> bool {
        self.printed.is_empty() && self.results.as_ref().is_some_and(|it| it.values.is_empty())
    }

    pub fn failed(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.kind.is_error())
    }

    /// Whether the view does not apply to this text: Bisect found no dumps, or Reduce no fault.
    pub fn has_no_subject(&self) -> bool {
        let is_misuse = |it: &Diagnostic| it.kind == Kind::Usage && it.span.is_none();
        match self.document.view {
            View::Bisect => self.failed() && !self.document.text.contains(DUMP_MARK),
            View::Reduce => self.diagnostics.iter().any(is_misuse),
            _ => false,
        }
    }

    /// Those about the program, or with `side` 1 about the one that it is compared with.
    pub fn diagnostics_of(&self, side: usize) -> impl Iterator<Item = &Diagnostic> {
        let own =
            self.diagnostics.iter().chain(self.verdicts.iter().flat_map(|it| &it.diagnostics));
        let compared = self.comparison.iter().filter(|_| self.document.view == View::Compare);
        own.filter(move |_| side == 0).chain(compared.flat_map(move |it| &it.messages[side]))
    }

    pub fn take_in(&mut self, answer: Answer) {
        match answer {
            Answer::Text(ir) => self.ir = Some(ir.into()),
            Answer::Loaded(signature) => {
                self.functions.clone_from(&signature.functions);
                self.signature = Some(signature);
            }
            Answer::Functions(functions) => self.functions = functions,
            Answer::Running { steps, printed } | Answer::Done { steps, printed } => {
                let room =
                    if self.printed_more { 0 } else { MAX_PRINTED_BYTES - self.printed.len() };
                self.steps = steps;
                self.printed += &printed[..printed.floor_char_boundary(room)];
                self.printed_more |= printed.len() > room;
            }
            Answer::Results(results) => self.results = Some(results),
            Answer::Buffers(buffers) => self.buffers = buffers,
            Answer::Values(values) => self.value_list = ValueList(values.into()),
            Answer::Explained(explanation) => {
                (self.explanation, self.is_explained) = (Some(explanation.into()), true)
            }
            Answer::Rules { before, fired } => {
                (self.before, self.fired) = (Some(before.into()), fired)
            }
            Answer::Compared(comparison) => self.comparison = Some(comparison.into()),
            Answer::Bisected(bisection) => self.bisection = Some(bisection.into()),
            Answer::Reducing(progress) => self.reduction = progress.best.or(self.reduction.take()),
            Answer::Reduced(reduction) => self.reduction = Some(*reduction),
            Answer::Triaged(triaged) => {
                self.triaged = Some(triaged.into());
                self.last_triaged.clone_from(&self.triaged);
            }
            Answer::Tested(verdicts) => self.verdicts = verdicts,
            // No view asks for the other answers.
            _ => {}
        }
    }

    /// The verdict of the view's tool, once it has one.
    pub fn summary(&self) -> Option<Summary> {
        match self.document.view {
            View::Triage => self.triaged.as_deref().map(Triaged::summary),
            View::Run | View::Verify => None,
            View::Canonicalize | View::Compare => {
                self.comparison.as_deref().map(Comparison::summary)
            }
            View::Bisect => self.bisection.as_deref().map(Bisection::summary),
            View::Reduce => self.reduction.as_ref().map(Reduction::summary),
            View::Test => Some(test_summary(&self.verdicts)),
        }
    }

    /// What the tools found, as the lines of a bug report.
    pub fn findings(&self) -> Vec<String> {
        let text = &self.document.text;
        let mut found = match self.document.view {
            View::Triage => self.triaged.as_deref().map(Triaged::lines),
            View::Run | View::Verify => self.explanation.as_ref().map(|it| it.summary(text)),
            View::Canonicalize | View::Compare => self.comparison.as_deref().map(Comparison::lines),
            View::Bisect => self.bisection.as_deref().map(Bisection::lines),
            View::Reduce => self.reduction.as_ref().map(Reduction::lines),
            View::Test => self.summary().as_ref().map(Summary::lines),
        }
        .unwrap_or_default();
        if self.document.view.is_tool() {
            let errors = self.diagnostics.iter().filter(|it| it.kind.is_error());
            found.extend(errors.map(|error| format!("error: {}", error.message)));
        }
        found
    }
}
