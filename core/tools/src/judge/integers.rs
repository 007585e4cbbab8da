//! Rules on a claim about integers. They have no room, but may come of a decision between floats.

use ulpwise_shadow::Freedoms;
use ulpwise_tensor::Tensor;

use super::floats::{ANYTHING, PADDING};
use super::grants::{allowance, flag_name};
use super::trials::{Trial, Trials};
use super::{Claim, Class, Element, Ruling};

/// The positions at which `output` is defined and is not what is claimed.
pub fn differing(claim: &Claim, output: &Tensor) -> Vec<usize> {
    let (theirs, ours) = (claim.values.elem(), output.elem());
    let is_same = |(claimed, own): (u128, u128)| match theirs.bits() == ours.bits() {
        // Signedness is only a reading of the bits.
        true if theirs.is_any_int() => claimed == own,
        _ if theirs.is_int() => theirs.to_i64(claimed as u64) == ours.to_i64(own as u64),
        _ => theirs.to_f64(claimed as u64) == ours.to_f64(own as u64),
    };
    let same = Vec::from_iter(claim.values.bits().zip(output.bits()).map(is_same));
    super::defined_positions(output).into_iter().filter(|&at| !same[at]).collect()
}

pub async fn rule(trials: &mut Trials, claim: &Claim, output: &Tensor) -> Ruling {
    let positions = differing(claim, output);
    if positions.is_empty() {
        return Ruling::equal(claim);
    }
    let freedoms = if trials.decides() { super::freedoms(trials, claim).await } else { None };
    let unknown = if trials.decides() { Freedoms::LOOSE } else { Freedoms::empty() };
    let freedoms_at = |at: usize| freedoms.as_ref().map_or(unknown, |freedoms| freedoms[at]);

    // Whether a legal run gives each element as it is claimed, and whether any run changes it.
    let count = output.count() as usize;
    let (mut is_given, mut wavers) = (vec![false; count], vec![false; count]);
    let is_open =
        |&at: &usize| !freedoms_at(at).is_empty() && !freedoms_at(at).intersects(ANYTHING);
    if positions.iter().any(is_open) {
        let samples = (trials.samples() / 2).min(8);
        let chosen = trials.legal().into_iter();
        let noisy = (0..samples).map(Trial::Deciding).chain((0..samples).map(Trial::Shaken));
        for trial in chosen.chain(noisy) {
            let Some(other) = trials.output(trial, claim).await else {
                // A wide run that cannot be afforded says nothing about the program.
                if trial != Trial::Wide {
                    wavers.fill(true);
                }
                continue;
            };
            let elements = other.bits().zip(output.bits().zip(claim.values.bits()));
            for (at, (other, (own, claimed))) in elements.enumerate() {
                wavers[at] |= other != own;
                is_given[at] |= other == claimed && !matches!(trial, Trial::Shaken(_));
            }
        }
    }
    let classify = |at: usize| match freedoms_at(at) {
        freedoms if freedoms.intersects(ANYTHING) => (Class::Allowed, ""),
        freedoms if is_given[at] && !freedoms.is_empty() => {
            (Class::Rounding, "a close decision between floats may go that way")
        }
        freedoms if freedoms.intersects(Freedoms::ERRATIC | Freedoms::OVERFLOW) => {
            (Class::Unknown, "it depends on a float that is near the end of its range")
        }
        _ if trials.hazards.pads_infinity => (Class::Unknown, PADDING),
        freedoms if wavers[at] && !freedoms.is_empty() => {
            (Class::Unknown, "it depends on a close decision between floats")
        }
        _ => (Class::Wrong, "an integer has no room for rounding"),
    };
    let at = positions.iter().copied().rev().max_by_key(|&at| classify(at).0).unwrap_or(0);
    let (class, reason) = classify(at);
    let [claimed, own] = [&claim.values, output]
        .map(|values| values.elem().to_f64(values.bits().nth(at).unwrap_or(0) as u64));
    let flags = freedoms_at(at) & ANYTHING;
    Ruling {
        gpu: None,
        outlet: claim.outlet,
        class,
        flag: flag_name(flags).filter(|_| class == Class::Allowed),
        worst: Some(Element { index: claim.index(at), claimed, own, exact: own, room: 0.0 }),
        reason: if class == Class::Allowed { allowance(flags) } else { reason.into() },
    }
}
