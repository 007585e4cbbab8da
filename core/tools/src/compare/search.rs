//! Tries inputs on two programs until they differ, or until the budget is spent.

use ulpwise_diag::{Kind, Result};
use ulpwise_tensor::Tensor;
use ulpwise_values as values;

use super::edge_pairs::edge_pairs;
use super::inputs::Inputs;
use super::{Failure, Pair, Search, Tally, Trial, Witness};
use crate::job::Pace;

/// By default, at least `MIN_RUNS` stress inputs are tried even if they exceed the budget, and at
/// most `MAX_RUNS`.
const MIN_RUNS: u64 = 4;
const MAX_RUNS: u64 = 2000;

/// Enough for every pair of edge values among four float scalars.
const MAX_EDGE_RUNS: usize = 3000;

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
    pace: &'a Pace,
    tally: Tally,
    /// The error of the first input that could not be compared.
    first_stop: Option<Failure>,
    witness: Option<Witness>,
}

/// Tries inputs until the programs differ. It fails if not one could be compared.
pub(crate) async fn find(
    pair: &mut Pair,
    search: &Search,
    budget: u64,
    pace: &Pace,
) -> Result<(Tally, Option<Witness>), Failure> {
    let mut searcher =
        Searcher { pair, pace, tally: Tally::default(), first_stop: None, witness: None };
    let is_given = !search.inputs.is_empty();
    if is_given {
        let context = &mut search.settings.context();
        let inputs =
            values::arguments(&search.inputs, &searcher.pair.arguments, search.seed, context);
        searcher.attempt(inputs).await?;
    } else {
        searcher.try_generated(search, budget).await?;
    }
    match searcher.first_stop {
        Some((side, error)) if searcher.tally.compared == 0 => {
            let advice = match searcher.tally.tried() {
                1 => "no run ended well, so there is nothing to compare".to_owned(),
                all => format!(
                    "all {all} inputs that were tried end in an error: give a good one with --input"
                ),
            };
            Err((side, error.with_note(None, advice)))
        }
        _ => Ok((searcher.tally, searcher.witness)),
    }
}

impl Tally {
    fn tried(&self) -> u64 {
        self.compared + self.undefined + self.too_long
    }
}

impl Searcher<'_> {
    async fn attempt(&mut self, inputs: Result<Vec<Tensor>>) -> Result<(), Failure> {
        let inputs = inputs.map_err(|error| (0, error))?;
        match self.pair.run(&inputs, self.pace).await {
            Trial::Same => self.tally.compared += 1,
            Trial::Differs(mismatch, outlet) => {
                self.tally.compared += 1;
                self.witness = Some(Witness { inputs, mismatch, outlet });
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
        Ok(())
    }

    /// Tries generated inputs: an ordinary one, stress inputs, pairs of edge values, and then the
    /// exhaustive sweeps.
    async fn try_generated(&mut self, search: &Search, budget: u64) -> Result<(), Failure> {
        let inputs = inputs_for(self.pair, search);
        self.attempt(inputs.ordinary()).await?;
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
        let goes_on = |searcher: &Self, budget: u64| {
            let tried = searcher.tally.tried();
            let is_affordable = tried <= MIN_RUNS || searcher.pair.spent() < budget;
            searcher.witness.is_none() && search.runs.map_or(is_affordable, |runs| tried < runs)
        };
        let mut sweeps = inputs.sweeps();
        let is_complete = sweeps.first().is_some_and(|sweep| sweep.is_complete);
        let swept_runs: u64 = sweeps.iter().map(|sweep| sweep.runs()).sum();
        let stress = match search.runs {
            _ if is_complete && search.runs.is_none_or(|runs| runs > swept_runs) => 0,
            Some(runs) => runs.saturating_sub(swept_runs + 1).max(runs.min(MAX_RUNS)),
            None => MAX_RUNS,
        };
        let share = if sweeps.is_empty() { budget } else { budget / 4 };
        for number in 0..stress {
            if !goes_on(self, share) {
                break;
            }
            self.attempt(inputs.stress(number)).await?;
        }
        // A complete sweep has these among its cases. An exact number of runs leaves no room for them.
        if stress > 0 && search.runs.is_none() {
            let ordinary = inputs.ordinary().map_err(|error| (0, error))?;
            let share = self.pair.spent().saturating_add(budget / 4);
            for edges in edge_pairs(&ordinary).take(MAX_EDGE_RUNS) {
                if !goes_on(self, share) {
                    break;
                }
                self.attempt(Ok(edges)).await?;
            }
        }
        if stress == 0 && self.witness.is_none() {
            // The complete sweep includes the ordinary input, which must not be counted twice.
            self.tally = Tally::default();
        }
        sweeps.sort_by_key(|sweep| sweep.runs());
        for sweep in sweeps {
            let before = self.tally.clone();
            for run in 0..sweep.runs() {
                if !goes_on(self, budget) {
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
}
