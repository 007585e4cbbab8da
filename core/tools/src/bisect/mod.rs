//! Names the first pass in a log of IR dumps whose output gives another answer than its input.
//!
//! Each dump is compared with the last one that could be run. The scan is in order and not by
//! halves, since a later pass can hide what an earlier one broke.

mod history;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, Result, Span, counted};
use ulpwise_dialects::registry;
use ulpwise_ir::Name;
use ulpwise_syntax::{self as syntax, PrintOptions};

use self::history::History;
use crate::compare::{self, Difference, Search, Tally};
use crate::job::{Pace, Program};
use crate::paste;

/// A log has many steps, and each gets this share of a comparison's budget.
const BUDGET: u64 = compare::BUDGET / 2;

/// A log of IR dumps to search.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bisect {
    /// What `--mlir-print-ir-after-all` or `-before-all` wrote, perhaps after the original program.
    pub text: String,
    pub search: Search,
}

/// The verdict on each dump, and the pass at fault if there is one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bisection {
    /// In order, up to the one that differs.
    pub steps: Vec<Step>,
    pub culprit: Option<Culprit>,
    /// They hold an error if no two dumps could be compared.
    pub notes: Vec<Diagnostic>,
}

/// One dump, as seen from one entry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// The pass whose output this is, if the log tells.
    pub pass: Option<String>,
    /// The dump's header.
    pub span: Span,
    /// The function that was dumped, if it was not the module.
    pub function: Option<String>,
    pub entry: String,
    pub status: Status,
}

/// How one dump compared with those before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Status {
    /// There is no earlier version that can be run.
    First,
    /// The entry and all that it uses are as they were.
    Unchanged,
    Same(Tally),
    Differs,
    /// It cannot be run, or not on the same inputs as the version before.
    Unchecked(Diagnostic),
}

/// Where the answer first changed, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Culprit {
    /// The pass of the last step.
    pub pass: Option<String>,
    /// The passes just before it whose output could not be run, which may be the guilty ones.
    pub suspects: Vec<String>,
    /// A is the program before the pass, and B the one after. All spans count in the log.
    pub difference: Difference,
}

pub async fn bisect(request: &Bisect, pace: &Pace) -> Result<Bisection> {
    let mut found = paste::find(&request.text)?;
    let notes = std::mem::take(&mut found.notes);
    let history = History::read(&request.text, &found);
    if history.dumps.len() < 2 {
        let count = history.dumps.len();
        return Err(Diagnostic::usage(format!("expected at least two IR dumps, but found {count}")).with_note(
            None,
            "write them with `mlir-opt … --mlir-print-ir-before-all --mlir-print-ir-after-all 2> dump.txt`",
        ));
    }
    let wanted = request.search.entry.as_deref().map(|name| name.trim_start_matches('@'));
    if let Some(name) = wanted.filter(|name| !history.has(name)) {
        return Err(Diagnostic::usage(format!("no dump has a function @{name}")));
    }
    let main = wanted.or(history.has("main").then_some("main")).map(Name::from);
    let mut scan = Scan {
        history: &history,
        search: &request.search,
        pace,
        notes,
        stuck: FxHashMap::default(),
    };
    let mut bisection = Bisection::default();
    // For each function, and for the module, the pass that has started on it and not ended.
    let mut running = FxHashMap::default();
    let mut entries = Vec::new();
    for (at, dump) in history.dumps.iter().enumerate() {
        let earlier = match &dump.function {
            Some(_) => running.get(&dump.function).or(running.get(&None)).copied().flatten(),
            None => at
                .checked_sub(1)
                .and_then(|at| running.get(&history.dumps[at].function).copied()?),
        };
        if dump.function.is_none() {
            running.clear();
        }
        running.insert(dump.function.clone(), dump.pass.as_ref().filter(|_| dump.is_before));
        let pass = if dump.is_before { earlier } else { dump.pass.as_ref() }.cloned();
        entries = match (&main, &dump.function) {
            (Some(main), Some(function)) if wanted.is_none() && !scan.links(main, at) => {
                vec![function.clone()]
            }
            (Some(main), _) => vec![main.clone()],
            (None, Some(function)) => vec![function.clone()],
            (None, None) => {
                Some(history.entries(at)).filter(|found| !found.is_empty()).unwrap_or(entries)
            }
        };
        for entry in &entries {
            let (status, culprit) = scan.step(entry, at, pass.as_ref()).await?;
            // A dump before a pass mostly repeats the one after the last.
            if !dump.is_before
                || at == 0
                || pass.is_some()
                || !matches!(status, Status::Unchanged | Status::Unchecked(_))
            {
                let function = dump.function.as_deref().map(str::to_owned);
                bisection.steps.push(Step {
                    pass: pass.clone(),
                    span: dump.span,
                    function,
                    entry: entry.to_string(),
                    status,
                });
            }
            if culprit.is_some() {
                return Ok(Bisection { culprit, notes: scan.notes, ..bisection });
            }
        }
    }
    let is_checked = |step: &Step| matches!(step.status, Status::Same(_));
    if !bisection.steps.iter().any(is_checked) {
        scan.notes.extend(bisection.steps.iter().find_map(|step| match &step.status {
            Status::Unchecked(error) => {
                Some(error.clone().with_note(None, "no two dumps could be compared"))
            }
            _ => None,
        }));
    }
    Ok(Bisection { notes: scan.notes, ..bisection })
}

impl Bisection {
    /// The verdict, and what it leaves open.
    pub fn sentences(&self) -> Vec<String> {
        let name = |pass: &Option<String>| {
            pass.clone().unwrap_or("a pass that the log does not name".into())
        };
        if let Some(Culprit { pass, suspects, .. }) = &self.culprit {
            return vec![match &suspects[..] {
                [] => format!("the first pass that changes the answer is {}", name(pass)),
                _ => format!(
                    "the answer has changed after {}, or earlier in {}, whose output cannot be run",
                    name(pass),
                    suspects.join(", ")
                ),
            }];
        }
        let count = self.steps.iter().filter(|step| matches!(step.status, Status::Same(_))).count();
        let mut sentences = vec![match count {
            0 => "no change to the IR could be checked".into(),
            _ => format!(
                "no difference across the {} to the IR that could be checked",
                counted(count, "change")
            ),
        }];
        let is_unchecked = |step: &&Step| matches!(step.status, Status::Unchecked(_));
        if let Some(step) = self.steps.iter().rev().take_while(is_unchecked).last() {
            sentences.push(match &step.pass {
                Some(pass) => format!("from {pass} on the IR cannot be run here, so that pass and the later ones are not cleared"),
                None => "the last dump cannot be run".into(),
            });
        }
        if let Some(Step { pass: Some(pass), status: Status::First, .. }) = self.steps.first() {
            sentences.push(format!(
                "the log does not show the input of {pass}: add --mlir-print-ir-before-all, or put the original program before it"
            ));
        }
        sentences
    }
}

struct Scan<'a> {
    history: &'a History,
    search: &'a Search,
    pace: &'a Pace,
    notes: Vec<Diagnostic>,
    /// For each entry that cannot be run now: the last dump at which it could, and the passes since.
    stuck: FxHashMap<Name, (usize, Vec<String>)>,
}

fn spelling(program: &Program) -> String {
    syntax::print(&program.module, registry(), &PrintOptions::default())
}

impl Scan<'_> {
    fn program(&self, entry: &str, at: usize) -> Result<Program> {
        self.history.link(&self.history.pieces(entry, at)?)
    }

    fn links(&self, entry: &str, at: usize) -> bool {
        self.program(entry, at).is_ok()
    }

    async fn step(
        &mut self,
        entry: &Name,
        at: usize,
        pass: Option<&String>,
    ) -> Result<(Status, Option<Culprit>)> {
        let (since, mut suspects) =
            self.stuck.remove(entry).unwrap_or((at.saturating_sub(1), Vec::new()));
        let before = self.program(entry, since).ok().filter(|_| at > 0);
        self.pace.spend(BUDGET >> 10).await;
        let error = match (before, self.program(entry, at)) {
            (None, Ok(_)) => return Ok((Status::First, None)),
            (None, Err(error)) => return Ok((Status::Unchecked(error), None)),
            (Some(_), Err(error)) => error,
            (Some(before), Ok(after)) if spelling(&before) == spelling(&after) => {
                let function = self.history.dumps[at].function.as_ref();
                let is_new = function.is_some_and(|function| self.history.is_first(function, at));
                return Ok((if is_new { Status::First } else { Status::Unchanged }, None));
            }
            (Some(before), Ok(after)) => {
                let found = compare::examine([before, after], self.search, BUDGET, self.pace).await;
                let [mut ours, mut theirs] = found.messages;
                match (found.tally, found.difference) {
                    (_, Some(difference)) => {
                        self.notes.append(&mut theirs);
                        return Ok((
                            Status::Differs,
                            Some(Culprit { pass: pass.cloned(), suspects, difference }),
                        ));
                    }
                    (Some(tally), None) => return Ok((Status::Same(tally), None)),
                    (None, None) => match theirs.pop() {
                        Some(error) => error,
                        // The earlier version is no reference, so this one takes its place.
                        None => {
                            return Ok((ours.pop().map_or(Status::First, Status::Unchecked), None));
                        }
                    },
                }
            }
        };
        suspects.extend(pass.filter(|&pass| suspects.last() != Some(pass)).cloned());
        self.stuck.insert(entry.clone(), (since, suspects));
        Ok((Status::Unchecked(error), None))
    }
}
