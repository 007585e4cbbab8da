//! Searches for an input on which two programs differ, simplifies it, and finds the first ops whose
//! values differ. Program A is the reference, and B is checked against it.
//!
//! For example, if A returns `x + 0.0` and B returns `x`:
//!
//! - `functions` pairs the two functions, and `pair` lines up their arguments and outputs;
//! - `search` runs both on what `inputs` generates, until an input contains `-0.0`;
//! - `ruling` asks the [judge](crate::judge), who finds that no flag allows the other zero;
//! - `shrink` simplifies that input, here to a splat of `-0.0`;
//! - `parting` walks back from the result to the first ops that disagree, if there is such a pair;
//! - `wording` reports that result 0 differs in the sign of zero.

#[cfg(test)]
mod class_tests;
mod edge_pairs;
mod elided;
mod exhaustive;
mod functions;
mod inputs;
pub(crate) mod linking;
pub(crate) mod lowered;
mod matching;
mod nearer;
mod pair;
mod parting;
mod report;
mod ruling;
mod search;
mod shrink;
#[cfg(test)]
mod tests;
mod wording;

pub(crate) use matching::words;
pub(crate) use pair::{Pair, Trial};
pub use report::*;
pub(crate) use ruling::Finding;
pub(crate) use search::{find, later_step_limit};
pub(crate) use shrink::Witness;
pub use wording::SIDES;
pub(crate) use wording::{MADE_UP, manner};

use std::sync::Arc;

use rustc_hash::FxHashSet;
use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_values::{self as values, Weights};

use self::elided::Elided;
use self::functions::{Indexed, Pairing, Side};
use self::search::inputs_for;
use crate::job::{Pace, Program, RunFlags, like};
use crate::tool;

/// The default budget of a search, in evaluator steps. It takes about a second.
pub(crate) const BUDGET: u64 = 1 << 27;

/// Compares the function that the search is confined to, or else every one that the programs share.
pub async fn compare(request: &Compare, pace: &Pace) -> Comparison {
    let Compare { sides, search } = request;
    let mut comparison = Comparison { tolerance: search.tolerance, ..Comparison::default() };
    let run = sides.iter().filter(|side| !side.skips_passes);
    comparison.stand_ins = run.flat_map(|side| tool::stand_ins(&side.flags)).collect();
    let (entry, messages) = (search.entry_name(), &mut comparison.messages);
    let mut notes = Vec::new();
    let sides = &with_one_profile(sides, search, &mut notes);
    let shared = sides[0].subject.which.map(|_| functions::both_in(&sides[0].subject.text));
    let pairings = match shared.transpose().map(Option::flatten) {
        Err(error) => {
            messages[0].push(error);
            Vec::new()
        }
        Ok(Some(_)) if entry.is_some() => {
            let message = "the text has two functions, which are compared with each other, so \
                           --function has nothing to choose";
            messages[0].push(Diagnostic::usage(message));
            Vec::new()
        }
        Ok(Some([a, b])) => {
            notes.push(Diagnostic::new(Kind::Note, None, format!("A is @{a}, and B is @{b}")));
            Vec::from_iter(functions::one(sides, [Some(&a), Some(&b)], messages))
        }
        Ok(None) if search.is_narrow() => {
            Vec::from_iter(functions::one(sides, [entry; 2], messages))
        }
        Ok(None) => functions::all(sides, entry, messages),
    };
    messages[0].splice(..0, notes);

    let mut weights = match Weights::open(&search.weights) {
        Ok(weights) => weights,
        Err(error) => {
            messages[0].push(error);
            return comparison;
        }
    };

    let (count, generated) = (pairings.len(), search.generated_only());
    // The functions that a compared one calls.
    let mut called = FxHashSet::default();
    for (number, Pairing { name, sides }) in pairings.into_iter().enumerate() {
        let (search, budget) =
            if number == 0 { (search, BUDGET) } else { (&generated, share(BUDGET, count)) };
        let likeness = match sides.and_then(|sides| isolate(sides, &mut weights, search)) {
            Ok(programs) => {
                let likeness = examine_all(&programs, search, budget, messages, pace).await;
                if likeness.tally().is_some() {
                    let symbols =
                        programs.iter().flat_map(|it| linking::symbols(&it.module).skip(1));
                    called.extend(
                        symbols.map(|(callee, _)| callee.to_owned()).filter(|it| *it != name),
                    );
                }
                likeness
            }
            Err((side, error)) => Likeness::Unchecked { side, error },
        };
        match likeness {
            Likeness::Unchecked { side, error } if count == 1 => messages[side].push(error),
            likeness => comparison.functions.push(Compared { function: name, likeness }),
        }
    }
    if !comparison.functions.is_empty() {
        messages[0].extend(weights.require_use().err());
    }
    // A helper often accepts only the arguments that its callers pass, so comparing the callers
    // counts as comparing it. That does not apply to the first function, which the user asked
    // about.
    for Compared { function, likeness } in comparison.functions.iter_mut().skip(1) {
        if matches!(likeness, Likeness::Unchecked { .. }) && called.contains(function) {
            *likeness = Likeness::ThroughCallers;
        }
    }
    comparison
}

/// Each side by itself, with the weights that the user's files or the programs so far have for it.
fn isolate(
    sides: [Indexed; 2],
    weights: &mut Weights,
    search: &Search,
) -> Result<[Program; 2], Failure> {
    let mut programs = sides.map(|side| side.isolated());
    for (side, program) in programs.iter_mut().enumerate() {
        let lent = weights.lend(Arc::make_mut(&mut program.module), &mut search.settings.context());
        lent.map_err(|error| (side, program.origin.locate(error)))?;
    }
    lowered::with_one_signature(&programs)
}

/// Gives both sides the same profile. Otherwise B would be blamed for no longer looking like JAX's.
fn with_one_profile<'a>(
    sides: &'a [Subject; 2],
    search: &Search,
    notes: &mut Vec<Diagnostic>,
) -> [Side<'a>; 2] {
    let [a, b] = sides.each_ref().map(|side| RunFlags::or_default(&side.flags));
    let profile = like::choose(search.like.or(a.like), &sides[0].text, notes);
    let grid = search.grid.or(a.grid).or(b.grid);
    sides.each_ref().map(|subject| Side { subject, profile, grid })
}

/// The steps for each of `count` functions: all of `budget` for a few, and less for many.
pub(crate) fn share(budget: u64, count: usize) -> u64 {
    (8 * budget / count.max(1) as u64).clamp(budget / 64, budget)
}

/// Like [`examine`], but goes on from the given input to generated ones if the search asks for that.
async fn examine_all(
    programs: &[Program; 2],
    search: &Search,
    budget: u64,
    notes: &mut [Vec<Diagnostic>; 2],
    pace: &Pace,
) -> Likeness {
    let mut examine = async |search: Search| {
        let examined = async {
            let (tally, found) = examine(programs, &search, budget, notes, pace).await?;
            Ok(match found {
                Some(found) => {
                    Likeness::Differs(Box::new(found.describe(&search, budget, pace).await?), tally)
                }
                None => Likeness::Same(tally),
            })
        };
        examined.await.unwrap_or_else(|(side, error)| Likeness::Unchecked { side, error })
    };
    let class = |likeness: &Likeness| likeness.difference().map_or(Class::Equal, |it| it.class);
    let first = examine(search.clone()).await;
    let is_settled = class(&first) == Class::Wrong || search.exact && class(&first) > Class::Equal;
    let is_narrow = search.is_narrow() || programs[0].refuse_generated_inputs().is_err();
    if is_narrow || search.inputs.is_empty() || is_settled || first.tally().is_none() {
        return first;
    }
    match examine(search.generated_only()).await {
        // The user's own input is the one to show, unless another shows something graver.
        other if class(&first) > Class::Equal && class(&first) >= class(&other) => first,
        Likeness::Same(tally) => Likeness::Same(Tally { after_given: true, ..tally }),
        // The programs accept no generated input, so the given one is all that there is.
        Likeness::Unchecked { error, .. } if error.kind == Kind::Invalid => first,
        other => other,
    }
}

/// Compares two loaded programs, spending about `budget` steps on the search. The notes from each
/// side's runs are appended to `notes`.
pub(crate) async fn examine(
    programs: &[Program; 2],
    search: &Search,
    budget: u64,
    notes: &mut [Vec<Diagnostic>; 2],
    pace: &Pace,
) -> Result<(Tally, Option<Disagreement>), Failure> {
    let [a, b] = programs.each_ref().map(|program| Elided::of(&program.module));
    let mut pair = Pair::new(programs.clone(), search).map_err(|error| (0, error))?;
    let (mut tally, witness) = find(&mut pair, search, budget, pace).await?;
    tally.made_up = a.has_unnamed || b.has_unnamed;
    for (notes, side) in notes.iter_mut().zip(&pair.sides) {
        if !notes.ends_with(&side.notes) {
            notes.extend_from_slice(&side.notes);
        }
    }
    let is_wrong = witness.as_ref().is_some_and(|it| it.finding.class == Class::Wrong);
    if let Some(doubt) = a.doubt_nans().filter(|_| !pair.has_given_numbers && !is_wrong) {
        return Err((0, doubt));
    }
    let Some(witness) = witness else { return Ok((tally, None)) };
    if let Some(doubt) = a.doubt(&b, &witness.finding.mismatch) {
        return Err((0, doubt));
    }
    Ok((tally, Some(Disagreement { pair, witness })))
}

/// An error, with the side that it is about: 0 for A and 1 for B.
pub(crate) type Failure = (usize, Diagnostic);

/// Two programs, and the input that shows their gravest difference.
pub(crate) struct Disagreement {
    pair: Pair,
    pub witness: Witness,
}

impl Disagreement {
    /// Simplifies the input, and finds where the programs part.
    pub async fn describe(
        self,
        search: &Search,
        budget: u64,
        pace: &Pace,
    ) -> Result<Difference, Failure> {
        let Self { mut pair, mut witness } = self;
        // Only generated inputs are shrunk. The user's own input is reported as it was given.
        if search.inputs.is_empty() {
            shrink::shrink(&mut pair, &mut witness, budget / 2, pace).await;
        }
        pair.sides.iter_mut().for_each(|side| side.settings = search.settings);
        let ordinary = inputs_for(&pair, search).ordinary();
        let ordinary = ordinary.unwrap_or_else(|_| witness.inputs.clone());
        let parting = parting::parting(&pair, &witness, &ordinary, pace).await;
        let nearer = nearer::nearer(&pair, &witness, pace).await;
        let inputs = match &search.inputs[..] {
            [] => values::spell(&witness.inputs, &mut search.settings.context()),
            given => Ok(given.into()),
        };
        let inputs = inputs.map_err(|error| (0, error))?;
        let Finding { mismatch, class, reason, .. } = witness.finding;
        Ok(Difference { inputs, mismatch, class, reason, parting, nearer })
    }
}
