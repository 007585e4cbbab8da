//! Looks for an input on which two programs differ, makes it small, and says where they part ways.

mod inputs;
mod matching;
mod nearer;
mod pair;
mod parting;
mod report;
mod shrink;
#[cfg(test)]
mod tests;

pub(crate) use matching::words;
pub(crate) use pair::{Pair, Trial};
pub use report::*;
pub(crate) use shrink::Witness;

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_tensor::Tensor;
use ulpwise_values as values;

use self::inputs::Inputs;
use crate::job::{Options, Pace, Program};
use crate::paste;

/// The steps that a search may spend unless it is told how many inputs to try: about a second.
pub(crate) const BUDGET: u64 = 1 << 27;

/// How many inputs that seek trouble are tried whatever they cost, and at most by default.
const FEWEST_RUNS: u64 = 4;
const MOST_RUNS: u64 = 2000;

/// An input or an edit may decide how long a loop runs. So after a run that took `steps`, the others
/// of a search may take only this many.
pub(crate) fn patience(steps: u64) -> u64 {
    steps.saturating_mul(32).max(1 << 20)
}

pub async fn compare(request: &Compare, pace: &Pace) -> Comparison {
    let mut comparison = Comparison::default();
    let entry = request.search.entry.as_deref();
    let [a, b] = [0, 1].map(|side| {
        let messages = &mut comparison.messages[side];
        load(&request.sides[side], entry, messages).map_err(|error| messages.push(error)).ok()?
    });
    let Some((a, b)) = a.zip(b) else { return comparison };
    let found = examine([a, b], &request.search, BUDGET, pace).await;
    for (all, more) in comparison.messages.iter_mut().zip(found.messages) {
        all.extend(more);
    }
    Comparison { messages: comparison.messages, ..found }
}

fn load(
    subject: &Subject,
    entry: Option<&str>,
    messages: &mut Vec<Diagnostic>,
) -> Result<Option<Program>> {
    let options = Options::parse(&subject.flags)?;
    let mut found = paste::find(&subject.text)?;
    messages.append(&mut found.notes);
    let parts: Vec<_> = found.parts().collect();
    Ok(Program::load(&parts, entry, &options, &mut Vec::new(), messages))
}

/// Compares two loaded programs, spending about `budget` steps on the search.
pub(crate) async fn examine(
    programs: [Program; 2],
    search: &Search,
    budget: u64,
    pace: &Pace,
) -> Comparison {
    let mut comparison = Comparison::default();
    let examined = async {
        let mut pair = Pair::new(programs, search).map_err(|error| (0, error))?;
        let (tally, witness) = find(&mut pair, search, budget, pace).await?;
        comparison.messages = pair.sides.each_ref().map(|side| side.notes.clone());
        if let Some(witness) = witness {
            let described = describe(&mut pair, witness, search, budget, pace).await;
            comparison.difference = Some(described.map_err(|error| (0, error))?);
        }
        Ok(tally)
    };
    match examined.await {
        Ok(tally) => comparison.tally = Some(tally),
        Err::<_, Failure>((side, error)) => comparison.messages[side].push(error),
    }
    comparison
}

/// An error, and the side whose text it is about.
type Failure = (usize, Diagnostic);

fn inputs_for(pair: &Pair, search: &Search) -> Inputs {
    let modules = pair.sides.each_ref().map(|side| &*side.program.module);
    Inputs::new(&pair.arguments, modules, search.seed, search.settings)
}

/// A search under way.
struct Hunt<'a> {
    pair: &'a mut Pair,
    pace: &'a Pace,
    tally: Tally,
    /// Why the first input that was set aside was.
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
    let mut hunt = Hunt { pair, pace, tally: Tally::default(), first_stop: None, witness: None };
    let is_given = !search.inputs.is_empty();
    if is_given {
        let context = &mut search.settings.context();
        let inputs = values::arguments(&search.inputs, &hunt.pair.arguments, search.seed, context);
        hunt.attempt(inputs).await?;
    } else {
        hunt.roam(search, budget).await?;
    }
    match hunt.first_stop {
        Some((side, error)) if hunt.tally.compared == 0 => {
            let advice = match hunt.tally.tried() {
                1 => "no run ended well, so there is nothing to compare".to_owned(),
                all => format!(
                    "all {all} inputs that were tried end in an error: give a good one with --input"
                ),
            };
            Err((side, error.with_note(None, advice)))
        }
        _ => Ok((hunt.tally, hunt.witness)),
    }
}

impl Tally {
    fn tried(&self) -> u64 {
        self.compared + self.undefined + self.too_long
    }
}

impl Hunt<'_> {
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

    /// A calm input, then those that seek trouble, then the sweeps.
    async fn roam(&mut self, search: &Search, budget: u64) -> Result<(), Failure> {
        let inputs = inputs_for(self.pair, search);
        self.attempt(inputs.calm()).await?;
        self.tally.complete = self.pair.arguments.is_empty();
        // A run that reached the user's limit would only reach it again.
        if self.tally.complete || self.tally.too_long > 0 {
            return Ok(());
        }
        let patience = patience(self.pair.spent());
        for side in &mut self.pair.sides {
            side.settings.limits.steps = side.settings.limits.steps.min(patience);
        }
        let goes_on = |hunt: &Self, budget: u64| {
            let tried = hunt.tally.tried();
            let is_affordable = tried <= FEWEST_RUNS || hunt.pair.spent() < budget;
            hunt.witness.is_none() && search.runs.map_or(is_affordable, |runs| tried < runs)
        };
        let mut sweeps = inputs.sweeps();
        let is_complete = sweeps.first().is_some_and(|sweep| sweep.is_complete);
        let swept_runs: u64 = sweeps.iter().map(|sweep| sweep.runs()).sum();
        let troubled = match search.runs {
            _ if is_complete && search.runs.is_none_or(|runs| runs > swept_runs) => 0,
            Some(runs) => runs.saturating_sub(swept_runs + 1).max(runs.min(MOST_RUNS)),
            None => MOST_RUNS,
        };
        let share = if sweeps.is_empty() { budget } else { budget / 4 };
        for number in 0..troubled {
            if !goes_on(self, share) {
                break;
            }
            self.attempt(inputs.troubled(number)).await?;
        }
        if troubled == 0 && self.witness.is_none() {
            // The sweep has the calm input too, and it must not count twice.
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
            // An input that is set aside takes the other cases in its lanes with it.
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

async fn describe(
    pair: &mut Pair,
    mut witness: Witness,
    search: &Search,
    budget: u64,
    pace: &Pace,
) -> Result<Difference> {
    // An input that the user gave is the one that they ask about.
    if search.inputs.is_empty() {
        shrink::shrink(pair, &mut witness, budget / 2, pace).await;
    }
    pair.sides.iter_mut().for_each(|side| side.settings = search.settings);
    let calm = inputs_for(pair, search).calm().unwrap_or_else(|_| witness.inputs.clone());
    let parting = parting::parting(pair, &witness, &calm, pace).await;
    let nearer = nearer::nearer(pair, &witness, pace).await;
    let inputs = match &search.inputs[..] {
        [] => values::spell(&witness.inputs, &mut search.settings.context())?,
        given => given.into(),
    };
    Ok(Difference { inputs, mismatch: witness.mismatch, parting, nearer })
}
