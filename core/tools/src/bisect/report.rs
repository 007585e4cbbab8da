//! The request and the report of a bisection, and the report's wording.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, Span, counted};

use crate::compare::{Class, Difference, MADE_UP, Search, Tally, Tolerance, manner};
use crate::summary::{Conclusion, Summary, listed};

/// What the program before the guilty pass and the one after it are called.
pub const SIDES: [&str; 2] = ["before", "after"];

pub(super) const UNNAMED_PASS: &str = "a pass that the log does not name";

/// A log of IR dumps to search.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bisect {
    /// What `--mlir-print-ir-after-all` or `-before-all` wrote, perhaps after the original program.
    pub text: String,
    pub search: Search,
}

/// The verdict on each dump, and the pass at fault if there is one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bisection {
    /// Pass by pass, up to the guilty one.
    pub steps: Vec<Step>,
    pub culprit: Option<Culprit>,
    /// The passes whose input the log does not show, and those whose output it does not show.
    pub without_input: Vec<String>,
    pub without_output: Vec<String>,
    /// Some dump names a weight whose data neither the log nor the user's files hold.
    #[serde(default)]
    pub lacks_weights: bool,
    /// Why the compiler that wrote the log stopped before its last pass. Whoever ran it sets this.
    pub cut_short: Option<String>,
    /// The only function that was run, if the search was narrowed to one.
    pub only: Option<String>,
    /// Set if the user's input showed no difference and generated inputs were tried next. It is the
    /// number of dumps that could not be checked on the user's input.
    pub unchecked_on_given: Option<u64>,
    pub tolerance: Tolerance,
    pub notes: Vec<Diagnostic>,
}

/// The result of checking one dump by running one entry function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// The pass whose output this is, if the log tells.
    pub pass: Option<String>,
    /// The dump's header.
    pub span: Span,
    /// The function that was dumped, if it was not the module.
    pub function: Option<String>,
    /// The function that was run, if the step is about one.
    pub entry: Option<String>,
    pub status: Status,
}

/// How one dump compared with those before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Status {
    /// There is no earlier version.
    First,
    /// The entries and all that they use are as they were.
    Unchanged,
    Same(Tally),
    /// It changes the answer, but only in rounding or as a flag allows.
    Legal(Class, Tally),
    /// It is the culprit's.
    Differs,
    /// It cannot be run, or cannot be compared with the previous version, or differs from that in
    /// a way that cannot be judged.
    Unchecked(Diagnostic),
}

/// Where the answer first became wrong, and how. In an exact search, it is where it first changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Culprit {
    /// The pass of the last step.
    pub pass: Option<String>,
    /// The passes just before it whose output could not be run, which may be the guilty ones.
    pub suspects: Vec<String>,
    /// If each change was legal by itself, the earlier passes whose changes add up to the wrong
    /// one. The first of `programs` is then the earliest version.
    pub drifted_through: Vec<String>,
    /// The function whose answer changes.
    pub entry: String,
    /// It is one of IREE's dispatches, which was run by itself.
    #[serde(default)]
    pub is_dispatch: bool,
    /// That function and all that it uses, before the pass and after it.
    pub programs: [String; 2],
    /// A is the program before the pass, and B the one after. All spans point into the log.
    pub difference: Difference,
    /// The programs have elided constants, which got placeholder data and are assumed to be equal.
    pub made_up: bool,
}

impl Step {
    fn pass_name(&self) -> String {
        self.pass.as_deref().unwrap_or(UNNAMED_PASS).into()
    }

    /// What was tried, if the dump was cleared by running it.
    fn tally(&self) -> Option<&Tally> {
        match &self.status {
            Status::Same(tally) | Status::Legal(_, tally) => Some(tally),
            _ => None,
        }
    }

    /// The dump's name, as in "cse on @f".
    pub fn title(&self) -> String {
        let pass = self.pass.as_deref().unwrap_or("(input)");
        match &self.function {
            Some(function) => format!("{pass} on @{function}"),
            None => pass.into(),
        }
    }

    /// What was found. It names the function that was run, unless the title does.
    pub fn sentence(&self) -> String {
        let other = self.entry.as_ref().filter(|_| self.entry != self.function);
        let subject = other.map(|entry| format!("@{entry}: ")).unwrap_or_default();
        match &self.status {
            Status::First => "the first dump".into(),
            Status::Unchanged => "unchanged".into(),
            Status::Same(tally) => format!("{subject}{}", tally.sentence()),
            Status::Legal(class, _) => format!("{subject}passed over: differs {}", manner(*class)),
            Status::Differs => format!("@{} differs", self.entry.as_deref().unwrap_or_default()),
            Status::Unchecked(error) => format!("{subject}not checked: {}", error.message),
        }
    }

    /// `None` if there was nothing to check.
    pub fn conclusion(&self) -> Option<Conclusion> {
        match &self.status {
            Status::First | Status::Unchanged => None,
            Status::Same(it) | Status::Legal(_, it) if !it.made_up => Some(Conclusion::Passed),
            Status::Same(_) | Status::Legal(..) | Status::Unchecked(_) => {
                Some(Conclusion::Incomplete)
            }
            Status::Differs => Some(Conclusion::Failed),
        }
    }
}

fn count_dumps<'a>(steps: impl Iterator<Item = &'a Step>) -> u64 {
    steps.map(|step| step.span).collect::<FxHashSet<_>>().len() as u64
}

impl Bisection {
    /// Adds what was found for one dispatch, and puts the steps in the order of the log.
    pub(super) fn merge(&mut self, dispatch: Self) {
        let guilty = dispatch.culprit.as_ref().and(dispatch.steps.last()).map(|it| it.span.start);
        self.steps.extend(dispatch.steps);
        self.steps.retain(|step| guilty.is_none_or(|guilty| step.span.start <= guilty));
        self.steps.sort_by_key(|step| (step.status == Status::Differs, step.span.start));
        self.without_input.extend(dispatch.without_input);
        self.notes.extend(dispatch.notes);
        self.culprit = dispatch.culprit;
    }

    /// The steps that could not be judged. The log's first dump has nothing to be judged against.
    fn unchecked_steps(&self) -> impl Iterator<Item = &Step> {
        let first = self.steps.first().map(|step| step.span);
        let later = self.steps.iter().filter(move |step| Some(step.span) != first);
        later.filter(|step| matches!(step.status, Status::Unchecked(_)))
    }

    /// How many dumps could not be judged.
    pub fn unchecked(&self) -> u64 {
        count_dumps(self.unchecked_steps())
    }

    /// The passes that changed only rounding, or what a flag allows, each once and in order.
    pub fn passed_over(&self) -> Vec<String> {
        let mut seen = FxHashSet::default();
        let legal = self.steps.iter().filter(|step| matches!(step.status, Status::Legal(..)));
        legal.map(Step::pass_name).filter(|pass| seen.insert(pass.clone())).collect()
    }

    /// 1 if a pass is found, or else 3 if any dump could not be judged.
    pub fn exit_status(&self) -> u8 {
        match self.culprit {
            Some(_) => 1,
            None if self.unchecked() > 0 || self.cut_short.is_some() => 3,
            None => 0,
        }
    }

    pub fn summary(&self) -> Summary {
        let mut caveats = self.gaps();
        let is_whole = self.steps.iter().all(|it| it.conclusion() != Some(Conclusion::Incomplete));
        let conclusion = match self.culprit {
            Some(_) => Conclusion::Failed,
            None if caveats.is_empty() && is_whole => Conclusion::Passed,
            None => Conclusion::Incomplete,
        };
        for class in [Class::Rounding, Class::Allowed] {
            let has_class =
                |step: &&Step| matches!(step.status, Status::Legal(it, _) if it == class);
            let passes = listed(self.steps.iter().filter(has_class).map(Step::pass_name));
            if !passes.is_empty() {
                caveats
                    .push(format!("passed over {passes}, whose output differs {}", manner(class)));
            }
        }
        let Tally { undecided, skipped, .. } =
            Tally::total(self.steps.iter().filter_map(Step::tally));
        caveats.extend(Tally { undecided, skipped, ..Tally::default() }.set_aside());
        if self.lacks_weights {
            caveats.push(
                "the log names weights that it does not hold, so they were made up: `runner` takes \
                 the real ones with --weights=@FILE, from the original program or a file of weights"
                    .into(),
            );
        }
        if self.unchecked_on_given == Some(0) {
            caveats.push("the given input was tried first, and shows nothing wrong".into());
        }
        caveats.extend(self.only.iter().map(|name| format!("only @{name} was run")));
        caveats.extend(self.tolerance.sentence());
        Summary { conclusion, headline: self.headline(is_whole), caveats }
    }

    fn headline(&self, is_whole: bool) -> String {
        if let Some(Culprit { pass, suspects, drifted_through, entry, is_dispatch, .. }) =
            &self.culprit
        {
            let mut pass = pass.as_deref().unwrap_or(UNNAMED_PASS).to_owned();
            if *is_dispatch {
                pass += &format!(" on the dispatch @{entry}");
            }
            if !drifted_through.is_empty() {
                return format!(
                    "the answer is wrong after {pass}: its change and those of {} are each small \
                     enough, but add up to more than the first program allows",
                    listed(drifted_through.iter().cloned())
                );
            }
            if suspects.is_empty() && !self.passed_over().is_empty() {
                return format!("the first pass that makes the answer wrong is {pass}");
            }
            if suspects.is_empty() {
                return format!("the first pass that changes the answer is {pass}");
            }
            return format!(
                "the answer has changed after {pass}, or earlier in {}, whose output cannot be run",
                listed(suspects.iter().cloned())
            );
        }
        match count_dumps(self.steps.iter().filter(|it| it.tally().is_some())) {
            0 if is_whole => "the dumps show no change to the IR".into(),
            0 => "no change to the IR could be checked".into(),
            count => format!(
                "{} across the {} to the IR that could be checked",
                if self.passed_over().is_empty() { "no difference" } else { "nothing wrong" },
                counted(count, "change")
            ),
        }
    }

    /// What was not checked.
    fn gaps(&self) -> Vec<String> {
        let mut gaps = Vec::new();
        if let count @ 1.. = self.unchecked() {
            let (dumps, passes) =
                (counted(count, "dump"), listed(self.unchecked_steps().map(Step::pass_name)));
            gaps.push(format!("{dumps} could not be checked, which leaves {passes} not cleared"));
        }
        gaps.extend(
            self.cut_short.iter().map(|why| format!("the later passes were not run: {why}")),
        );
        if !self.without_input.is_empty() {
            gaps.push(format!(
                "the log does not show the input of {}: add --mlir-print-ir-before-all, or put the \
                 original program before it",
                listed(self.without_input.iter().cloned())
            ));
        }
        if !self.without_output.is_empty() && self.culprit.is_none() {
            gaps.push(format!(
                "the log does not show the output of {}: add --mlir-print-ir-after-all",
                listed(self.without_output.iter().cloned())
            ));
        }
        if let Some(count @ 1..) = self.unchecked_on_given {
            gaps.push(format!("the given input could not be tried on {}", counted(count, "dump")));
        }
        let is_made_up = |step: &Step| step.tally().is_some_and(|tally| tally.made_up);
        if self.steps.iter().any(is_made_up) || self.culprit.as_ref().is_some_and(|it| it.made_up) {
            gaps.push(MADE_UP.into());
        }
        gaps
    }

    /// The whole report as lines of text, for a bug report.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = self.summary().lines();
        if let Some(culprit) = &self.culprit {
            lines.push(format!("@{} differs", culprit.entry));
            lines.extend(culprit.difference.lines(SIDES));
        }
        let unchecked = self.unchecked_steps();
        lines.extend(unchecked.map(|step| format!("{}: {}", step.title(), step.sentence())));
        lines
    }
}
