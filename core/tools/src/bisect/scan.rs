//! Goes through the rounds of a log, and compares what each changed with what stood before it.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_diag::{Diagnostic, Kind};
use ulpwise_dialects::registry;
use ulpwise_ir::Name;
use ulpwise_syntax::{self as syntax, PrintOptions};

use super::history::{History, SymbolVersion, are_same};
use super::{Bisection, Culprit, Status, Step, UNNAMED_PASS};
use crate::compare::{
    self, Class, Difference, Failure, Mismatch, Pair, Search, Tally, Tolerance, Trial, Witness,
};
use crate::job::{Pace, Program};

/// The steps that one check may spend. It is less than for `compare`, since a log needs many
/// checks.
const BUDGET: u64 = compare::BUDGET / 2;

/// The same for one of IREE's dispatches. A small model has dozens, each with dozens of versions.
const DISPATCH_BUDGET: u64 = BUDGET / 128;

/// What finding, copying and verifying one op costs, in steps.
const STEPS_PER_OP: u64 = 256;

struct Scan<'a> {
    history: &'a History,
    search: &'a Search,
    pace: &'a Pace,
    /// The entry that exercises the functions it calls: the user's choice, or else `@main`.
    main: Option<Name>,
    /// Only `main` is run, because the user has chosen it or given its inputs.
    is_narrow: bool,
    /// The entries of the last dump of a module that could be read.
    entries: Vec<Name>,
    stuck: FxHashMap<Name, Stuck>,
    origins: FxHashMap<Name, Origin>,
    /// The earliest version that could be launched, if the history is that of a dispatch.
    source: Option<Program>,
    /// The steps of the current round, each with its dump.
    round: Vec<(usize, Step)>,
    bisection: Bisection,
}

/// An entry that cannot be run now.
struct Stuck {
    /// The last dump at which it could be.
    since: usize,
    /// The passes that have changed it since then.
    passes: Vec<String>,
}

/// The earliest version of an entry that could be compared.
struct Origin {
    program: Program,
    /// The passes that may have changed its answer since, each legally or within the tolerance.
    passes: Vec<String>,
}

enum Finding {
    Same(Tally),
    Legal(Class, Tally),
    /// The programs differ, and this is why it cannot be told whether that is legal.
    Unknown(String),
    Differs(Box<Evidence>),
}

/// Two programs that differ.
struct Evidence {
    programs: [Program; 2],
    difference: Difference,
    made_up: bool,
    drifted_through: Vec<String>,
}

pub async fn scan(history: &History, search: &Search, pace: &Pace) -> Bisection {
    let chosen = search.entry_name().or(history.has("main").then_some("main")).map(Name::from);
    let dispatch = history.dispatch.as_ref().map(|dispatch| dispatch.name.clone());
    let is_chosen = chosen.is_some() && (search.entry.is_some() || !search.inputs.is_empty());
    let bisection = Bisection {
        without_input: history.without_input.clone(),
        only: chosen.as_deref().filter(|_| is_chosen).map(str::to_owned),
        tolerance: search.tolerance,
        ..Bisection::default()
    };
    let (is_narrow, main) = (is_chosen || dispatch.is_some(), dispatch.or(chosen));
    let mut scan = Scan {
        history,
        search,
        pace,
        main,
        is_narrow,
        entries: Vec::new(),
        stuck: FxHashMap::default(),
        origins: FxHashMap::default(),
        source: None,
        round: Vec::new(),
        bisection,
    };
    let mut was_unchecked = false;
    for round in &history.rounds {
        match history.dumps[round.start].function {
            Some(_) => scan.functions(round).await,
            None => scan.module(round).await,
        }
        scan.round.sort_by_key(|(at, step)| (step.status == Status::Differs, *at));
        let mut is_unchecked = false;
        for (at, step) in scan.round.drain(..) {
            is_unchecked |= matches!(step.status, Status::Unchecked(_));
            // A dump before a pass mostly repeats the one after the last pass.
            let is_repeat = match step.status {
                Status::Unchanged => true,
                Status::Unchecked(_) => was_unchecked,
                _ => false,
            };
            if at == 0 || step.pass.is_some() || !is_repeat {
                scan.bisection.steps.push(step);
            }
        }
        was_unchecked = is_unchecked;
        if scan.bisection.culprit.is_some() {
            break;
        }
    }
    scan.bisection
}

impl Scan<'_> {
    fn record(&mut self, at: usize, entry: Option<&str>, status: Status) {
        let dump = &self.history.dumps[at];
        let function = dump.function.as_deref().map(str::to_owned);
        let (pass, entry) = (dump.pass.clone(), entry.map(str::to_owned));
        self.round.push((at, Step { pass, span: dump.span, function, entry, status }));
    }

    /// Checks a round that is the dump of a whole module.
    async fn module(&mut self, round: &Range<usize>) {
        let (at, history) = (round.start, self.history);
        let entries = self.entries_at(at);
        let budget = compare::share(BUDGET, entries.len());
        let mut is_first = true;
        for entry in &entries {
            match self.check(entry, round, budget).await {
                Status::First => {}
                Status::Unchanged => is_first = false,
                Status::Differs => return,
                status => self.record(at, Some(entry), status),
            }
        }
        if self.round.is_empty() {
            let dump = &history.dumps[at];
            let empty =
                || Diagnostic::new(Kind::Unsupported, dump.span, "it has no function to run");
            let status = match &dump.error {
                Some(error) if !self.is_narrow => Status::Unchecked(error.clone()),
                _ if entries.is_empty() => Status::Unchecked(empty()),
                _ if is_first => Status::First,
                _ => Status::Unchanged,
            };
            self.record(at, self.main.clone().as_deref(), status);
        }
    }

    /// What to run in the dump of a module: `main`, and the public functions that it does not call.
    fn entries_at(&mut self, at: usize) -> Vec<Name> {
        let history = self.history;
        let mut entries = Vec::from_iter(self.main.clone());
        if self.is_narrow {
            return entries;
        }
        let own = history.entries(at);
        // A dump that is cut short has lost some of its functions.
        if history.dumps[at].error.is_some() || own.is_empty() {
            self.entries.extend(own);
        } else {
            self.entries = own;
        }
        let called = self.main.as_ref().and_then(|main| history.symbols_at(main, at).ok());
        let mut covered: FxHashSet<_> = called.iter().flatten().map(|it| it.name).collect();
        covered.extend(self.main.as_deref());
        entries.extend(self.entries.iter().filter(|&name| covered.insert(name)).cloned());
        entries
    }

    /// Checks a round of dumps of single functions.
    async fn functions(&mut self, round: &Range<usize>) {
        let history = self.history;
        let mut changed = Vec::new();
        for at in round.clone() {
            let Some(name) = &history.dumps[at].function else { continue };
            let main = self.main.clone();
            let entry = Some(main.as_deref().unwrap_or(name));
            match history.symbol_at(name, at) {
                Ok(_) if !history.is_known_before(name, at) => {
                    self.record(at, entry, Status::First)
                }
                Ok(symbol) if symbol.since < at => self.record(at, entry, Status::Unchanged),
                _ => changed.push((at, name)),
            }
        }

        if !changed.is_empty()
            && let Some(main) = self.main.clone()
        {
            let symbols = history.symbols_at(&main, round.end - 1).ok();
            let called: Option<FxHashSet<_>> =
                symbols.map(|all| all.iter().map(|it| it.name).collect());
            let is_called = |name: &str| called.as_ref().is_none_or(|called| called.contains(name));
            let status = match self.check(&main, round, BUDGET).await {
                Status::Differs => return,
                status => status,
            };
            // If `main` cannot be run, the other functions are run by themselves.
            let covers_callees = matches!(status, Status::Same(_) | Status::Legal(..));
            for (at, name) in std::mem::take(&mut changed) {
                if self.is_narrow && !is_called(name) {
                    self.record(at, Some(&main), Status::Unchanged);
                } else if self.is_narrow || *name == main || covers_callees && is_called(name) {
                    self.record(at, Some(&main), status.clone());
                } else {
                    changed.push((at, name));
                }
            }
        }

        let budget = compare::share(BUDGET, changed.len());
        for (at, name) in changed {
            match self.check(name, round, budget).await {
                Status::Differs => return,
                status => self.record(at, Some(name), status),
            }
        }
    }

    /// Compares an entry after a round with its last version that could be run. If it is wrong, it
    /// records the culprit and its step.
    async fn check(&mut self, entry: &Name, round: &Range<usize>, budget: u64) -> Status {
        let budget = if self.history.dispatch.is_some() { DISPATCH_BUDGET } else { budget };
        let status = self.judge(entry, round, budget).await;
        self.pace.spend(self.history.take_work() * STEPS_PER_OP).await;
        status
    }

    async fn judge(&mut self, entry: &Name, round: &Range<usize>, budget: u64) -> Status {
        let history = self.history;
        let after = history.symbols_at(entry, round.end - 1);
        let previous = round.start.checked_sub(1);
        let earlier = previous.and_then(|at| history.symbols_at(entry, at).ok());
        if earlier.as_ref().zip(after.as_ref().ok()).is_some_and(|(a, b)| are_same(a, b)) {
            return Status::Unchanged;
        }
        let stuck = self.stuck.remove(entry);
        let stuck = stuck.or(previous.map(|since| Stuck { since, passes: Vec::new() }));
        let link = |at: usize| history.link(&history.symbols_at(entry, at)?);
        let before = stuck.and_then(|stuck| Some((link(stuck.since).ok()?, stuck)));
        let program = after.clone().and_then(|symbols| history.link(&symbols));
        let Some((before, mut stuck)) = before else {
            return match program {
                Err(error) => Status::Unchecked(error),
                Ok(_) if !history.is_known_before(entry, round.start) => Status::First,
                Ok(_) => {
                    let message = "the IR before this pass cannot be run";
                    Status::Unchecked(Diagnostic::new(Kind::Unsupported, None, message))
                }
            };
        };
        let changes = changes(after.as_deref().ok(), round);
        let error = match program {
            Ok(program) => match self.step(entry, [before, program], &changes, budget).await {
                Ok(Finding::Differs(evidence)) => {
                    self.blame(entry, *evidence, &changes, stuck.passes, budget).await;
                    return Status::Differs;
                }
                Ok(Finding::Same(tally)) => return Status::Same(tally),
                Ok(Finding::Legal(class, tally)) => return Status::Legal(class, tally),
                Ok(Finding::Unknown(reason)) => {
                    let message = format!("it differs, and that could not be judged: {reason}");
                    return Status::Unchecked(Diagnostic::new(Kind::Unsupported, None, message));
                }
                // It is the earlier version that cannot be run, so the new one becomes the
                // reference.
                Err((0, error)) => return Status::Unchecked(error),
                Err((_, error)) => error,
            },
            Err(error) => error,
        };
        stuck.passes.extend(changes.iter().filter_map(|&at| history.dumps[at].pass.clone()));
        stuck.passes.dedup();
        self.stuck.insert(entry.clone(), stuck);
        Status::Unchecked(error)
    }

    /// Compares two versions of an entry. If the change is legal and not the first such, it also
    /// checks that the changes have not drifted too far from the earliest version.
    async fn step(
        &mut self,
        entry: &Name,
        programs: [Program; 2],
        changes: &[usize],
        budget: u64,
    ) -> Result<Finding, Failure> {
        if self.history.dispatch.is_some() {
            self.source.get_or_insert_with(|| programs[0].clone());
        }
        let finding = self.examine(programs.clone(), budget).await?;
        let [before, after] = programs;
        let earliest = Origin { program: before, passes: Vec::new() };
        let Origin { program, passes } = self.origins.entry(entry.clone()).or_insert(earliest);
        match finding {
            Finding::Legal(..) => {}
            // A tolerance hides small changes, which can add up too.
            Finding::Same(_) if self.search.tolerance != Tolerance::default() => {}
            // Any later distance from the earliest version might come from this pass alone.
            Finding::Unknown(_) => {
                self.origins.remove(entry);
                return Ok(finding);
            }
            _ => return Ok(finding),
        }
        let (earliest, drifted_through) = (program.clone(), passes.clone());
        passes.push(self.history.dumps[changes[0]].pass.clone().unwrap_or(UNNAMED_PASS.into()));
        if !drifted_through.is_empty()
            && let Ok(Finding::Differs(evidence)) = self.examine([earliest, after], budget).await
        {
            return Ok(Finding::Differs(Box::new(Evidence { drifted_through, ..*evidence })));
        }
        Ok(finding)
    }

    async fn examine(
        &mut self,
        mut programs: [Program; 2],
        budget: u64,
    ) -> Result<Finding, Failure> {
        let mut notes = [Vec::new(), Vec::new()];
        let (mut tally, mut found) =
            compare::examine(&programs, self.search, budget, &mut notes, self.pace).await?;
        if let Some(witness) = found.as_ref().map(|it| &it.witness)
            && let Mismatch::Undefined(error) = &witness.finding.mismatch
            && !self.fault_lasts(witness, error, &programs[0]).await
        {
            let note = "the last version does not show this, so the pass is not blamed";
            return Err((1, error.clone().with_note(None, note)));
        }
        if let Some(witness) = found.as_ref().map(|it| &it.witness)
            && let Some(source) = self.overruling(witness, &programs).await
        {
            programs[0] = source;
            (tally, found) =
                compare::examine(&programs, self.search, budget, &mut notes, self.pace).await?;
        }
        let Some(found) = found else { return Ok(Finding::Same(tally)) };
        match found.witness.finding.class {
            _ if self.search.exact => {}
            Class::Wrong => {}
            Class::Unknown => return Ok(Finding::Unknown(found.witness.finding.reason)),
            class => return Ok(Finding::Legal(class, tally)),
        }
        let difference = found.describe(self.search, budget, self.pace).await?;
        self.bisection.notes = std::mem::take(&mut notes[1]);
        let (made_up, drifted_through) = (tally.made_up, Vec::new());
        Ok(Finding::Differs(Box::new(Evidence { programs, difference, made_up, drifted_through })))
    }

    /// Whether `error`, which `before` did not have, counts as a fault. Some compilers pass through IR
    /// that is right only as they will lower it, so there the last version decides.
    ///
    /// - A dispatch may have a `vector.store` that runs on into the next row. It is a fault if the last
    ///   version has undefined behaviour on the same input.
    /// - torch-mlir gives its ops operands that PyTorch refuses. It is a fault unless the last version
    ///   gives a right answer.
    async fn fault_lasts(&self, witness: &Witness, error: &Diagnostic, before: &Program) -> bool {
        let history = self.history;
        let dispatch = history.dispatch.as_ref().map(|dispatch| &*dispatch.name);
        if self.search.exact || dispatch.is_none() && !error.message.starts_with("'torch.aten.") {
            return true;
        }
        let entry = dispatch.unwrap_or(&before.name);
        let link = |at| history.link(&history.symbols_at(entry, at).ok()?).ok();
        let last = (0..history.dumps.len()).rev().find_map(link);
        let pair = last.and_then(|last| Pair::new([before.clone(), last], self.search).ok());
        let Some(mut pair) = pair else { return dispatch.is_none() };
        match (pair.run(&witness.inputs, self.pace).await, dispatch) {
            (Trial::Differs(it), Some(_)) => matches!(it.mismatch, Mismatch::Undefined(_)),
            (Trial::Differs(it), None) => it.class >= Class::Unknown,
            (Trial::Stopped(..), None) => true,
            _ => false,
        }
    }

    /// The source of a dispatch, if the later of `programs` must be judged against that. Lowering
    /// hides what the judge goes by, as when it keeps bf16 in integers. So a version that seems wrong
    /// beside the one before it is wrong only if it also is beside the source.
    async fn overruling(&self, witness: &Witness, programs: &[Program; 2]) -> Option<Program> {
        let source =
            self.source.as_ref().filter(|it| !Arc::ptr_eq(&it.module, &programs[0].module))?;
        if self.search.exact || witness.finding.class < Class::Unknown {
            return None;
        }
        let mut pair = Pair::new([source.clone(), programs[1].clone()], self.search).ok()?;
        let trial = pair.run(&witness.inputs, self.pace).await;
        let is_wrong = matches!(trial, Trial::Differs(it) if it.class == Class::Wrong);
        (!is_wrong).then(|| source.clone())
    }

    /// Bisects the `changes` of one round to find the dump that makes the difference, and records
    /// it as the culprit.
    async fn blame(
        &mut self,
        entry: &str,
        mut evidence: Evidence,
        mut changes: &[usize],
        suspects: Vec<String>,
        budget: u64,
    ) {
        let history = self.history;
        while changes.len() > 1 {
            let (earlier, later) = changes.split_at(changes.len() / 2);
            let symbols = history.symbols_at(entry, earlier[earlier.len() - 1]);
            changes = later;
            if let Ok(program) = symbols.and_then(|symbols| history.link(&symbols))
                && let Ok(Finding::Differs(found)) =
                    self.examine([evidence.programs[0].clone(), program], budget).await
            {
                evidence = Evidence { drifted_through: evidence.drifted_through, ..*found };
                changes = earlier;
            }
        }
        let Evidence { programs, difference, made_up, drifted_through } = evidence;
        let print = |it: Program| syntax::print(&it.module, registry(), &PrintOptions::default());
        self.record(changes[0], Some(entry), Status::Differs);
        self.bisection.culprit = Some(Culprit {
            pass: history.dumps[changes[0]].pass.clone(),
            suspects,
            drifted_through,
            entry: entry.into(),
            is_dispatch: history.dispatch.is_some(),
            programs: programs.map(print),
            difference,
            made_up,
        });
    }
}

/// The dumps of a round that changed any of `symbols`, in order. If none is known to have, the
/// round's first dump is returned.
fn changes(symbols: Option<&[SymbolVersion]>, round: &Range<usize>) -> Vec<usize> {
    let dumps = symbols.into_iter().flatten().map(|symbol| symbol.since);
    let mut changes: Vec<_> = dumps.filter(|at| round.contains(at)).collect();
    changes.sort();
    changes.dedup();
    if changes.is_empty() {
        changes.push(round.start);
    }
    changes
}
