//! What the engine has said about a document so far.

use std::rc::Rc;

use ulpwise_core::api::bisect::Bisection;
use ulpwise_core::api::compare::{Comparison, Difference};
use ulpwise_core::api::reduce::Reduction;
use ulpwise_core::api::{
    Answer, DUMP_MARK, Diagnostic, Explanation, Fired, Kind, Listed, Results, Signature, Verdict,
};

use crate::document::Document;
use crate::engine::Crash;
use crate::view::View;

/// What the two programs of a comparison are called.
pub const SIDES: [&str; 2] = ["A", "B"];
const MOST_PRINTED_BYTES: usize = 100_000;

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

/// How it stands with what follows the main answer.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Extras {
    #[default]
    Complete,
    Coming,
    GivenUp,
}

/// The values that the engine holds. Two runs never have the same shelf, whatever their lists.
#[derive(Clone, Default)]
pub struct Shelf(pub Rc<[Listed]>);

impl PartialEq for Shelf {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Outcome {
    pub document: Document,
    pub status: Status,
    pub extras: Extras,
    pub diagnostics: Vec<Diagnostic>,
    /// Those that could be the entry. They are known even if the present one is at fault.
    pub functions: Vec<String>,
    pub signature: Option<Signature>,
    pub has_run: bool,
    pub steps: u64,
    pub printed: String,
    /// Whether the program printed more than `printed` keeps.
    pub printed_more: bool,
    pub results: Option<Results>,
    pub shelf: Shelf,
    pub explanation: Option<Rc<Explanation>>,
    /// Why there is no explanation, or none of the observed output.
    pub unexplained: Vec<Diagnostic>,
    /// The IR after the passes, and before the last of them.
    pub ir: Option<Rc<str>>,
    pub before: Option<Rc<str>>,
    pub fired: Vec<Fired>,
    /// That of the two editors, or else one for each of the first `functions`.
    pub comparisons: Vec<Comparison>,
    pub bisection: Option<Bisection>,
    pub reduction: Option<Reduction>,
    pub verdicts: Vec<Verdict>,
}

impl Outcome {
    pub fn failed(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.kind.is_error())
    }

    /// Whether the view has nothing to work on, which is no fault of the program's.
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
        let compared = self.comparisons.iter().filter(|_| self.document.view == View::Compare);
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
                    if self.printed_more { 0 } else { MOST_PRINTED_BYTES - self.printed.len() };
                self.steps = steps;
                self.printed += &printed[..printed.floor_char_boundary(room)];
                self.printed_more |= printed.len() > room;
            }
            Answer::Results(results) => self.results = Some(results),
            Answer::Shelved(values) => self.shelf = Shelf(values.into()),
            Answer::Explained(explanation) => self.explanation = Some(explanation.into()),
            Answer::Rules(fired) => self.fired = fired,
            Answer::Compared(comparison) => self.comparisons.push(*comparison),
            Answer::Bisected(bisection) => self.bisection = Some(*bisection),
            Answer::Reducing(progress) => self.reduction = progress.best.or(self.reduction.take()),
            Answer::Reduced(reduction) => self.reduction = Some(*reduction),
            Answer::Tested(verdicts) => self.verdicts = verdicts,
            // No view asks for the other answers.
            _ => {}
        }
    }

    /// What the tools found, as the lines of a bug report.
    pub fn findings(&self) -> Vec<String> {
        let summary = self.explanation.as_ref().map(|it| it.summary(&self.document.text));
        let mut found = summary.unwrap_or_default();
        for comparison in &self.comparisons {
            let errors = comparison.messages.iter().flatten().filter(|it| it.kind.is_error());
            found.extend(errors.map(|error| format!("error: {}", error.message)));
            found.extend(match &comparison.difference {
                Some(difference) => describe(difference),
                None => comparison.tally.iter().flat_map(|tally| tally.sentences()).collect(),
            });
        }
        match self.bisection.as_ref().map(|bisection| &bisection.culprit) {
            Some(Some(culprit)) => {
                let pass = culprit.pass.as_deref().unwrap_or("an unnamed pass");
                found.push(format!("{pass} changes the answer from A to B"));
                found.extend(describe(&culprit.difference));
            }
            Some(None) => found.push("no pass changes the answer".into()),
            None => {}
        }
        if let Some(reduction) = &self.reduction {
            found.push(format!("// This smaller program still {}.", reduction.kept));
            found.extend(reduction.text.lines().map(str::to_owned));
        }
        if self.document.view.is_tool() {
            let errors = self.diagnostics.iter().filter(|it| it.kind.is_error());
            found.extend(errors.map(|error| format!("error: {}", error.message)));
        }
        found
    }
}

fn describe(difference: &Difference) -> Vec<String> {
    let (heading, values) = difference.mismatch.describe(SIDES);
    let values = SIDES.iter().zip(values.into_iter().flatten());
    let inputs = difference.inputs.iter().map(|input| format!("  input: {}", input.spec));
    let values = values.map(|(name, value)| format!("  {name}: {value}"));
    std::iter::once(heading).chain(values).chain(inputs).collect()
}
