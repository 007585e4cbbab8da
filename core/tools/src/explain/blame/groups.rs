//! Blames lines of source code, each of which a model may run in many layers, by their shares.

use rustc_hash::FxHashMap;
use ulpwise_diag::Result;
use ulpwise_ir::OpId;
use ulpwise_shadow::{Cause, Precision, Record};

use super::{Blamed, MAX_BLAMED, Proof, own_cause};
use crate::explain::measure::Scale;
use crate::explain::study::{Study, relative_error};

/// Groups are blamed if they make this share of the squared error together, and this share each.
/// Without three quarters of its square, an error is halved.
const ENOUGH: f64 = 0.75;
const LEAST: f64 = 0.05;

/// The rerun confirms the groups if it leaves at most this much of the error. It is more than a half
/// because every later op rounds anew.
const MAX_LEFT: f64 = 0.65;

/// How an op makes its share. A few elements of any large tensor underflow, and add little to it.
fn usual_cause(record: &Record) -> Option<Cause> {
    let is_rare = |cause| record.event(cause).is_none_or(|it| it.count < record.results / 16.0);
    own_cause(record).map(|cause| match cause {
        Cause::Underflow if is_rare(cause) && !is_rare(Cause::Rounding) => Cause::Rounding,
        _ => cause,
    })
}

/// Finds the few groups of ops that make most of the error, and confirms them with one run.
pub async fn blame(study: &Study<'_>) -> Result<Vec<Blamed>> {
    let Some(shares) = &study.shares else { return Ok(Vec::new()) };
    let mut by_kin = FxHashMap::<_, Vec<(OpId, Cause)>>::default();
    for (op, record) in study.ops() {
        if let Some(cause) =
            study.quantizes(op).then_some(Cause::Quantization).or(usual_cause(record))
        {
            by_kin.entry(study.kin(op)).or_default().push((op, cause));
        }
    }
    let group = |mut members: Vec<(OpId, Cause)>| {
        members.sort_by(|a, b| shares.of(b.0).total_cmp(&shares.of(a.0)));
        let ops = Vec::from_iter(members.iter().map(|member| member.0));
        let blamed = Blamed::new(ops[0], members[0].1, Scale::Whole, Proof::Unrounded);
        (shares.sum(&ops), Blamed { repeats: ops[1..].into(), ..blamed })
    };
    let mut groups = Vec::from_iter(by_kin.into_values().map(group));
    groups.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.op.cmp(&b.1.op)));
    let (mut blamed, mut covered) = (Vec::new(), 0.0);
    for (share, group) in groups.into_iter().take(MAX_BLAMED) {
        if covered < ENOUGH && share >= LEAST {
            covered += share;
            blamed.push(group);
        }
    }
    if covered < ENOUGH {
        return Ok(Vec::new());
    }
    // The run that found the exact answer has already confirmed what rounding to integers loses.
    if blamed.iter().any(|blamed| study.quantizes(blamed.op)) {
        blamed.retain(|blamed| study.quantizes(blamed.op));
        return Ok(blamed);
    }
    let ops = Vec::from_iter(blamed.iter().flat_map(Blamed::ops));
    let before = relative_error(study.judged);
    let after = study.relative_error_with(&ops, Precision::Exact).await;
    let proof = Proof::Reduced { ops: ops.len(), before, after };
    let confirmed = blamed.into_iter().filter(|_| after <= before * MAX_LEFT);
    Ok(confirmed.map(|blamed| Blamed { proof, ..blamed }).collect())
}

/// Blames the rounding to integers without shares. The op named is the first to round so.
pub fn quantization(study: &Study) -> Option<Blamed> {
    let mut ops = study.ops().into_iter().map(|(op, _)| op).filter(|&op| study.quantizes(op));
    let op = ops.next()?;
    let repeats = ops.filter(|&other| study.kin(other) == study.kin(op)).collect();
    Some(Blamed { repeats, ..Blamed::new(op, Cause::Quantization, Scale::Whole, Proof::Unrounded) })
}
