//! Finds the ops that, if computed in high precision, take away most of the outputs' error.
//!
//! ```text
//! failures   the first overflow and the first NaN that reach an output, in any program
//! search     the fewest single ops, by many reruns, in a small program
//! groups     the source lines with the greatest shares, by one rerun, in a large one
//! ```

mod failures;
mod groups;
mod search;

pub use failures::{first_overflow, ops_with};
use ulpwise_diag::Result;
use ulpwise_ir::OpId;
use ulpwise_num::Scalar;
use ulpwise_shadow::{Cause, Record};

use super::measure::Scale;
use super::study::{self, Study};

/// If more ops or groups than this must be widened, the error is spread out and none is blamed.
const MAX_BLAMED: usize = 4;

/// A program with more ops that round than this is searched only if nothing else finds a cause.
const MAX_SEARCHED: usize = 64;

pub struct Blamed {
    pub op: OpId,
    /// The other calls of the same source line that are blamed with it.
    pub repeats: Vec<OpId>,
    pub cause: Cause,
    pub scale: Scale,
    pub proof: Proof,
}

impl Blamed {
    fn new(op: OpId, cause: Cause, scale: Scale, proof: Proof) -> Self {
        Self { op, repeats: Vec::new(), cause, scale, proof }
    }

    pub fn ops(&self) -> Vec<OpId> {
        [&[self.op], &self.repeats[..]].concat()
    }

    /// Whether a wider float type for this op would help.
    pub fn is_remediable(&self) -> bool {
        self.cause != Cause::Invalid
            && !matches!(self.proof, Proof::Defused | Proof::Alone | Proof::Unrounded)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Proof {
    /// With this many ops widened, the output's worst element becomes `value`.
    Widened { ops: usize, value: f64 },
    /// With this many ops widened, the relative error falls from `before` to `after`.
    Reduced { ops: usize, before: f64, after: f64 },
    /// With every other op exact, the error in this op's result is still enough to spoil the
    /// output.
    Flows,
    /// Without this op's NaNs and infinities, the outputs have fewer NaNs.
    Defused,
    /// Without the NaNs of every other op, this one's still reach the outputs.
    Alone,
    /// The outputs are far from those of the run in which quantization does not round.
    Unrounded,
}

/// Whether an op sums in a wider type than its result's, which it then rounds to only once.
pub fn sums_wide(record: &Record) -> bool {
    let rounding = record.event(Cause::Rounding);
    record.is_sum() && rounding.is_some_and(|event| matches!(event.op, Scalar::Convert(_)))
}

/// The most serious way in which an op adds error of its own, as opposed to passing error on.
pub fn own_cause(record: &Record) -> Option<Cause> {
    let counts = |cause: Cause| match (cause, record.event(cause)) {
        (_, None) => false,
        // Any long sum loses a few tiny addends and underflows in a few products, so these count
        // only if they affect at least one operation in 16.
        (Cause::Absorption, Some(event)) => event.count >= record.additions / 16.0,
        (Cause::Underflow, Some(event)) => !record.is_sum() || event.count >= record.results / 16.0,
        _ => true,
    };
    let causes = [
        Cause::Overflow,
        Cause::Saturation,
        Cause::Quantization,
        Cause::Underflow,
        Cause::Absorption,
        Cause::Rounding,
    ];
    causes
        .into_iter()
        .find(|&cause| counts(cause))
        .or(record.event(Cause::Absorption).map(|event| event.cause))
}

/// A rough estimate of how much error an op adds. It decides only the order in which ops are tried.
pub fn suspicion(record: &Record, cause: Cause) -> f64 {
    let epsilon = record.format.map_or(0.0, |format| format.ulp(1.0));
    let ordinary = epsilon * (record.longest_sum.max(1) as f64).sqrt();
    match cause {
        Cause::Overflow | Cause::Saturation | Cause::Quantization => 8.0,
        Cause::Underflow => record
            .event(cause)
            .map_or(0.0, |event| 4.0 * event.count / record.results.max(1.0))
            .max(ordinary),
        Cause::Absorption => ordinary * 8.0,
        _ => ordinary,
    }
}

/// Joins the calls of one expression in the source that are blamed for the same cause.
fn by_expression(study: &Study, blamed: Vec<Blamed>) -> Vec<Blamed> {
    let mut joined = Vec::<Blamed>::new();
    for new in blamed {
        let kin = study.kin(new.op);
        let is_same = |known: &&mut Blamed| known.cause == new.cause && study.kin(known.op) == kin;
        match joined.iter_mut().find(is_same).filter(|_| kin.1.is_some()) {
            Some(known) => known.repeats.push(new.op),
            None => joined.push(new),
        }
    }
    joined
}

/// `overflow` is what [`first_overflow`] found.
pub async fn blame(study: &Study<'_>, overflow: Option<Blamed>) -> Result<Vec<Blamed>> {
    let is_off = |measures| !study::error(measures, Scale::Whole).is_tolerable();
    let suspects = study.shadow.records.values().filter(|record| own_cause(record).is_some());
    let is_searched =
        suspects.count() <= MAX_SEARCHED || overflow.is_none() && study.shares.is_none();
    let mut blamed = Vec::new();
    if is_searched {
        blamed = by_expression(study, search::blame(study, Scale::Whole).await?);
    }
    if let Some(overflow) =
        overflow.filter(|it| blamed.iter().all(|known| !known.ops().contains(&it.op)))
    {
        blamed.retain(|known| !overflow.repeats.contains(&known.op));
        blamed.insert(0, overflow);
    }
    if blamed.is_empty() && is_off(study.judged) {
        blamed = groups::blame(study).await?;
    }
    if is_off(study.judged) && blamed.iter().all(|blamed| blamed.proof != Proof::Unrounded) {
        // With shares, rounding to integers is known to make too little of the error.
        blamed
            .extend(groups::quantization(study).filter(|_| is_searched || study.shares.is_none()));
    }
    // A large program that is off as a whole has small elements that are off for the same reason.
    if blamed.is_empty() && (is_searched || !is_off(study.judged)) {
        blamed = search::blame(study, Scale::Element).await?;
    }
    if blamed.iter().all(|blamed| blamed.cause != Cause::Overflow) {
        blamed.extend(failures::first_nan_from_rounding(study).await?);
    }
    let nan = failures::first_nan(study).await?;
    let is_new = |nan: &Blamed| blamed.iter().all(|it| (it.op, it.cause) != (nan.op, nan.cause));
    let nan = nan.filter(is_new);
    blamed.extend(nan);
    Ok(blamed)
}
