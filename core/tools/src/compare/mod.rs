//! Looks for an input on which two programs differ, makes it small, and says where they part ways.

mod elided;
mod functions;
mod inputs;
pub(crate) mod linking;
mod matching;
mod nearer;
mod pair;
mod parting;
mod report;
mod search;
mod shrink;
#[cfg(test)]
mod tests;
mod wording;

pub(crate) use matching::words;
pub(crate) use pair::{Pair, Trial};
pub use report::*;
pub(crate) use search::{find, patience};
pub(crate) use shrink::Witness;
pub(crate) use wording::MADE_UP;
pub use wording::SIDES;

use rustc_hash::FxHashSet;
use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_values as values;

use self::elided::Elided;
use self::functions::Pairing;
use self::search::inputs_for;
use crate::job::{Pace, Program};

/// The steps that a search may spend unless it is told how many inputs to try: about a second.
pub(crate) const BUDGET: u64 = 1 << 27;

/// Compares the function that the search is confined to, or else every one that the programs share.
pub async fn compare(request: &Compare, pace: &Pace) -> Comparison {
    let Compare { sides, search } = request;
    let mut comparison = Comparison { tolerance: search.tolerance, ..Comparison::default() };
    let (entry, messages) = (search.entry_name(), &mut comparison.messages);
    let pairings = if search.is_narrow() {
        Vec::from_iter(functions::one(sides, entry, messages))
    } else {
        functions::all(sides, entry, messages)
    };

    let (count, generated) = (pairings.len(), search.generated_only());
    // The functions that a compared one calls.
    let mut called = FxHashSet::default();
    for (number, Pairing { name, sides }) in pairings.into_iter().enumerate() {
        let (search, budget) =
            if number == 0 { (search, BUDGET) } else { (&generated, share(BUDGET, count)) };
        let likeness = match sides {
            Ok(sides) => {
                let programs = sides.map(|side| side.isolated());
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
    // A helper often accepts only what its callers pass it, and then they are its test. The first
    // function is the one that the user asks about, so nothing stands in for it.
    for Compared { function, likeness } in comparison.functions.iter_mut().skip(1) {
        if matches!(likeness, Likeness::Unchecked { .. }) && called.contains(function) {
            *likeness = Likeness::ThroughCallers;
        }
    }
    comparison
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
    let mut examine =
        async |search: Search| match examine(programs, &search, budget, notes, pace).await {
            Ok((tally, None)) => Likeness::Same(tally),
            Ok((tally, Some(difference))) => Likeness::Differs(Box::new(difference), tally),
            Err((side, error)) => Likeness::Unchecked { side, error },
        };
    let first = examine(search.clone()).await;
    if search.is_narrow() || search.inputs.is_empty() || !matches!(first, Likeness::Same(_)) {
        return first;
    }
    match examine(search.generated_only()).await {
        Likeness::Same(tally) => Likeness::Same(Tally { after_given: true, ..tally }),
        // The programs accept no generated input, so the given one is all that there is.
        Likeness::Unchecked { error, .. } if error.kind == Kind::Invalid => first,
        other => other,
    }
}

/// Compares two loaded programs, spending about `budget` steps on the search. `notes` gets those of
/// the runs on each side.
pub(crate) async fn examine(
    programs: &[Program; 2],
    search: &Search,
    budget: u64,
    notes: &mut [Vec<Diagnostic>; 2],
    pace: &Pace,
) -> Result<(Tally, Option<Difference>), Failure> {
    let [a, b] = programs.each_ref().map(|program| Elided::of(&program.module));
    let mut pair = Pair::new(programs.clone(), search).map_err(|error| (0, error))?;
    let (mut tally, witness) = find(&mut pair, search, budget, pace).await?;
    tally.made_up = a.has_unnamed || b.has_unnamed;
    for (notes, side) in notes.iter_mut().zip(&pair.sides) {
        if !notes.ends_with(&side.notes) {
            notes.extend_from_slice(&side.notes);
        }
    }
    let Some(witness) = witness else { return Ok((tally, None)) };
    if let Some(doubt) = a.doubt(&b) {
        return Err((0, doubt));
    }
    let described = describe(&mut pair, witness, search, budget, pace).await;
    Ok((tally, Some(described.map_err(|error| (0, error))?)))
}

/// An error, and the side whose text it is about.
pub(crate) type Failure = (usize, Diagnostic);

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
