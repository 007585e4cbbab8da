//! Tries inputs on two programs until B is wrong on one, or until the budget is spent.
//!
//! A legal difference does not end the search, since a wrong one may come later.

use std::ops::Range;

use ulpwise_diag::{Kind, Result};
use ulpwise_tensor::Tensor;
use ulpwise_values as values;

use super::edge_pairs::edge_pairs;
use super::exhaustive::{self, Exhaustive};
use super::inputs::Inputs;
use super::{Class, Failure, Pair, Search, Tally, Trial, Witness};
use crate::job::Pace;

/// By default, at least `MIN_RUNS` inputs of each kind are tried even if they exceed the budget,
/// and at most `MAX_RUNS` stress inputs.
const MIN_RUNS: u64 = 3;
const MAX_RUNS: u64 = 2000;

/// The same minimum for the edge inputs and the stress inputs of one of IREE's dispatches, since a log
/// has hundreds of versions of those.
const MIN_DISPATCH_RUNS: [u64; 2] = [0, 1];

/// Enough for every pair of edge values among four float scalars.
const MAX_EDGE_RUNS: u64 = 3000;

/// The step limit for the later runs of a search, given that the first took `steps`. A generated
/// input or an edit can make a loop nearly endless, and one such run must not stall the search.
pub(crate) fn later_step_limit(steps: u64) -> u64 {
    steps.saturating_mul(32).max(1 << 20)
}

pub(super) fn inputs_for(pair: &Pair, search: &Search) -> Inputs {
    let modules = pair.sides.each_ref().map(|side| &*side.program.module);
    Inputs::new(&pair.arguments, modules, search.seed, search.settings)
}

/// A search under way.
struct Searcher<'a> {
    pair: &'a mut Pair,
    search: &'a Search,
    pace: &'a Pace,
    tally: Tally,
    /// The error of the first input that could not be compared.
    first_stop: Option<Failure>,
    /// The first of the gravest differences that the judge could decide, and the first of the others.
    witness: Option<Witness>,
    doubtful: Option<Witness>,
    /// How many inputs gave a difference that the judge could decide.
    decided: u64,
    /// The given or the ordinary input gave a difference that it could not.
    doubts_first: bool,
    /// No input has been tried yet.
    is_first: bool,
}

/// Gives the gravest difference that it finds. It fails if not one input could be compared.
pub(crate) async fn find(
    pair: &mut Pair,
    search: &Search,
    budget: u64,
    pace: &Pace,
) -> Result<(Tally, Option<Witness>), Failure> {
    let is_given = !search.inputs.is_empty();
    if !is_given {
        pair.sides[0].program.refuse_generated_inputs().map_err(|error| (0, error))?;
    }
    let exhaustive = (search.exhaustive && !is_given && !pair.arguments.is_empty())
        .then(|| Exhaustive::new(pair, search).map_err(|error| (0, error)))
        .transpose()?;
    let mut searcher = Searcher {
        pair,
        search,
        pace,
        tally: Tally::default(),
        first_stop: None,
        witness: None,
        doubtful: None,
        decided: 0,
        doubts_first: false,
        is_first: true,
    };
    if is_given {
        let context = &mut search.settings.context();
        let inputs =
            values::arguments(&search.inputs, &searcher.pair.arguments, search.seed, context);
        searcher.attempt(inputs).await?;
    } else {
        searcher.try_generated(budget).await?;
    }
    if let Some(exhaustive) = exhaustive.filter(|_| !searcher.tally.complete) {
        searcher.try_all(exhaustive).await?;
    }
    match searcher.first_stop.take() {
        Some((side, error)) if searcher.tally.compared == 0 => {
            let advice = match searcher.tally.tried() {
                1 => "no run ended well, so there is nothing to compare".to_owned(),
                all => format!(
                    "all {all} inputs that were tried end in an error: give a good one with --input"
                ),
            };
            Err((side, error.with_note(None, advice)))
        }
        _ => Ok(searcher.conclude()),
    }
}

impl Tally {
    fn tried(&self) -> u64 {
        self.compared + self.undefined + self.too_long
    }
}

impl Searcher<'_> {
    fn class(&self) -> Class {
        self.witness.as_ref().map_or(Class::Equal, |witness| witness.finding.class)
    }

    fn is_done(&self) -> bool {
        let differs = self.witness.is_some() || self.doubtful.is_some();
        self.class() == Class::Wrong || self.search.exact && differs
    }

    /// Whether to try another input of a kind, whose share of the budget ends at `until`. One that
    /// `is_owed` is tried whatever it costs.
    fn goes_on(&self, is_owed: bool, until: u64) -> bool {
        let is_affordable = is_owed || self.pair.spent() < until;
        !self.is_done() && self.search.runs.map_or(is_affordable, |runs| self.tally.tried() < runs)
    }

    /// Among hundreds of extreme inputs there are often a few that the judge cannot decide. Those
    /// are set aside and counted. They make the whole verdict unknown only if they are the majority
    /// of the differences, or if the first input is among them.
    fn conclude(self) -> (Tally, Option<Witness>) {
        let is_in_doubt = self.doubts_first || self.tally.undecided > self.decided;
        if is_in_doubt && self.class() != Class::Wrong && self.doubtful.is_some() {
            return (Tally { undecided: 0, ..self.tally }, self.doubtful);
        }
        (self.tally, self.witness)
    }

    async fn attempt(&mut self, inputs: Result<Vec<Tensor>>) -> Result<(), Failure> {
        let inputs = inputs.map_err(|error| (0, error))?;
        match self.pair.run(&inputs, self.pace).await {
            Trial::Same => self.tally.compared += 1,
            Trial::Differs(finding) if finding.class == Class::Unknown => {
                self.doubts_first |= self.is_first;
                self.tally.compared += 1;
                self.tally.undecided += 1;
                self.doubtful.get_or_insert(Witness { inputs, finding: *finding });
            }
            Trial::Differs(finding) => {
                self.tally.compared += 1;
                self.decided += 1;
                if finding.class > self.class() {
                    self.witness = Some(Witness { inputs, finding: *finding });
                }
            }
            Trial::Stopped(side, error) => {
                match error.kind {
                    Kind::Invalid => self.tally.undefined += 1,
                    Kind::Limit => self.tally.too_long += 1,
                    _ => return Err((side, error)),
                }
                self.first_stop.get_or_insert((side, error));
            }
        }
        self.is_first = false;
        Ok(())
    }

    /// Tries generated inputs: an ordinary one, pairs of edge values, stress inputs, and then the
    /// sweeps over narrow types.
    async fn try_generated(&mut self, budget: u64) -> Result<(), Failure> {
        let search = self.search;
        let inputs = inputs_for(self.pair, search);
        let ordinary = inputs.ordinary().map_err(|error| (0, error))?;
        self.attempt(Ok(ordinary.clone())).await?;
        self.tally.complete = self.pair.arguments.is_empty();
        // Stop if there is no other input. Also stop if the ordinary input reached the user's
        // limit, since the others would only reach it again.
        if self.tally.complete || self.tally.too_long > 0 {
            return Ok(());
        }
        let step_limit = later_step_limit(self.pair.spent());
        for side in &mut self.pair.sides {
            side.settings.limits.steps = side.settings.limits.steps.min(step_limit);
        }
        let is_dispatch = self.pair.sides[0].program.launched.is_some();
        let [min_edge, min_stress] = if is_dispatch { MIN_DISPATCH_RUNS } else { [MIN_RUNS; 2] };
        let mut sweeps = inputs.sweeps();
        let swept_runs: u64 = sweeps.iter().map(|sweep| sweep.runs()).sum();
        let is_complete = sweeps.first().is_some_and(|sweep| sweep.is_complete)
            && search.runs.is_none_or(|runs| runs > swept_runs);
        // A complete sweep has the edge values among its cases, but may not get to them in time.
        let edge_runs = search.runs.map_or(MAX_EDGE_RUNS, |runs| runs / 2).min(MAX_EDGE_RUNS);
        for (count, edges) in (0..edge_runs).zip(edge_pairs(&ordinary)) {
            if is_complete && search.runs.is_some() || !self.goes_on(count < min_edge, budget / 2) {
                break;
            }
            self.attempt(Ok(edges)).await?;
        }
        let stress = match search.runs {
            _ if is_complete => 0,
            Some(runs) => {
                let left = runs.saturating_sub(self.tally.tried());
                left.saturating_sub(swept_runs).max(left.min(MAX_RUNS))
            }
            None => MAX_RUNS,
        };
        let share = self.pair.spent().saturating_add(budget / 4);
        let until = if sweeps.is_empty() { budget } else { share };
        for number in 0..stress {
            if !self.goes_on(number < min_stress, until) {
                break;
            }
            self.attempt(inputs.stress(number)).await?;
        }
        if is_complete && !self.is_done() {
            // The sweep includes the inputs so far, which must not be counted twice.
            (self.tally, self.decided) = Default::default();
        }
        sweeps.sort_by_key(|sweep| sweep.runs());
        for sweep in sweeps {
            let before = self.tally.clone();
            for run in 0..sweep.runs() {
                if !self.goes_on(run < min_edge, budget) {
                    return Ok(());
                }
                self.attempt(Ok(sweep.inputs(run))).await?;
            }
            // A run that is set aside loses the cases in all its lanes, and then the sweep cannot
            // claim to have tried every value.
            if self.tally.too_long == before.too_long
                && (sweep.lanes == 1 || self.tally.undefined == before.undefined)
            {
                self.tally.swept.extend(&sweep.arguments);
                self.tally.swept.sort();
                self.tally.complete = sweep.is_complete;
            }
        }
        Ok(())
    }

    /// Tries every input. A difference that is graver than those so far is then tried on the
    /// programs as the user wrote them, so that the report is about those.
    async fn try_all(&mut self, mut all: Exhaustive) -> Result<(), Failure> {
        let (types, pace) = (all.pair.arguments.clone(), self.pace);
        let runs = all.runs();
        let mut run =
            async |cases: &Range<u64>| all.pair.run(&exhaustive::inputs(&types, cases), pace).await;
        let (mut tally, mut decided, mut gravest) = (Tally::default(), 0, self.class());
        for mut cases in runs {
            if self.is_done() {
                return Ok(());
            }
            let count = cases.end - cases.start;
            let class = match run(&cases).await {
                Trial::Same => Class::Equal,
                Trial::Differs(finding) => finding.class,
                Trial::Stopped(_, error) if error.kind == Kind::Invalid => {
                    tally.skipped += count;
                    continue;
                }
                Trial::Stopped(side, error) => return Err((side, error)),
            };
            tally.compared += count;
            match class {
                Class::Equal => {}
                Class::Unknown => tally.undecided += count,
                _ => decided += count,
            }
            if class <= gravest {
                continue;
            }
            while cases.end - cases.start > 1 {
                let middle = cases.start.midpoint(cases.end);
                let first_half = run(&(cases.start..middle)).await;
                let shows = matches!(first_half, Trial::Differs(it) if it.class >= class);
                cases = if shows { cases.start..middle } else { middle..cases.end };
            }
            self.attempt(Ok(exhaustive::inputs(&self.pair.arguments, &cases))).await?;
            gravest = class.min(Class::Unknown);
            // A bias shows only across many elements, so no single input bears it out.
            if class == Class::Wrong && !self.is_done() {
                (tally.undecided, decided) = (tally.undecided + count, decided - count);
            }
        }
        if tally.skipped == 0 {
            (tally.complete, tally.swept) = (true, (0..types.len()).collect());
        }
        (self.tally, self.decided) = (tally, decided);
        Ok(())
    }
}
