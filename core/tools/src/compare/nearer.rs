//! Says which of two differing floats is closer to the result of running A in high precision.

use ulpwise_num::Elem;
use ulpwise_shadow::Policy;

use super::pair::Outlet;
use super::{Mismatch, Nearer, Pair, Witness};
use crate::explain::Runs;
use crate::job::Pace;

pub async fn nearer(pair: &Pair, witness: &Witness, pace: &Pace) -> Option<Nearer> {
    let Mismatch::Element { element, .. } = &witness.finding.mismatch else { return None };
    let (Outlet::Result(number), Some([a, b])) =
        (pair.outlets[witness.finding.outlet?].1[0], element.numbers)
    else {
        return None;
    };
    // The values differ only in the sign of zero, so neither is closer.
    if a == b {
        return None;
    }
    let runner = &pair.sides[0];
    let (program, arguments) = (runner.program.clone(), runner.fitted(&witness.inputs));
    let runs = Runs::new(program, arguments, runner.seed, runner.settings, pace.clone());
    let shadow = runs.shadow(Policy::default(), false).await.ok()?;
    let result = &shadow.outputs.get(shadow.outputs.len() - shadow.results + number)?.value;
    let is_rerun = result.shape().len() == element.index.len()
        && element.index.iter().zip(result.shape()).all(|(index, size)| index < size)
        && result.elem().to_f64(result.get(&element.index) as u64).total_cmp(&a).is_eq();
    // Give up if this run did not reproduce A's value, which happens when elided constants get
    // other placeholder data. For an f64 result there is no higher precision to compare with.
    if !is_rerun || result.elem() == Elem::F64 {
        return None;
    }
    let exact = result.shadow_value().map_or(a, |shadow_value| {
        shadow_value.elem().to_f64(shadow_value.get(&element.index) as u64)
    });
    let [ours, theirs] = [a, b].map(|value| match (value - exact).abs() {
        _ if value == exact || value.is_nan() && exact.is_nan() => 0.0,
        distance if distance.is_nan() => f64::INFINITY,
        distance => distance,
    });
    let side = (ours != theirs).then_some(usize::from(theirs < ours));
    Some(Nearer { reference: format!("{exact:?}"), side })
}
