//! Finds the smallest set of ops that, if computed in high precision, make the outputs accurate.

use ulpwise_diag::Result;
use ulpwise_ir::OpId;
use ulpwise_shadow::{Cause, Policy, Precision, Record};

use super::measure::{self, Error, Measure, Scale, floats, high_precision};
use super::{Runs, Shadow};

/// If more ops than this must be widened, the error is spread out and none is blamed.
const MAX_BLAMED: usize = 4;

/// How many cancellations and first NaNs are followed to see whether they reach an output.
const MAX_FOLLOWED: usize = 3;

pub struct Blamed {
    pub op: OpId,
    pub cause: Cause,
    pub scale: Scale,
    pub proof: Proof,
}

impl Blamed {
    /// Whether a wider type would help. It does not if the op also fails in f64.
    pub fn is_remediable(&self) -> bool {
        !matches!(self.proof, Proof::Defused)
    }
}

pub enum Proof {
    /// With this many ops widened, the output's worst element becomes `value`.
    Widened { ops: usize, value: f64 },
    /// With every other op exact, the error in this op's result is still enough to spoil the
    /// output.
    Flows,
    /// Without this op's NaNs and infinities, the outputs have fewer NaNs.
    Defused,
}

/// The most serious way in which an op adds error of its own, as opposed to passing error on.
fn own_cause(record: &Record) -> Option<Cause> {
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
fn suspicion(record: &Record, cause: Cause) -> f64 {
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

struct Search<'a> {
    runs: &'a Runs,
    shadow: &'a Shadow,
    measures: &'a [Measure],
    scale: Scale,
    /// The error of the real run.
    error: Error,
}

pub async fn blame(runs: &Runs, shadow: &Shadow, measures: &[Measure]) -> Result<Vec<Blamed>> {
    let search = |scale| {
        let error =
            measures.iter().map(|measure| measure.of(scale)).fold(Error::default(), Error::merged);
        Search { runs, shadow, measures, scale, error }
    };
    let mut blamed = search(Scale::Whole).errors().await?;
    if blamed.is_empty() {
        blamed = search(Scale::Element).errors().await?;
    }
    blamed.extend(search(Scale::Whole).first_nan().await?);
    Ok(blamed)
}

impl Search<'_> {
    async fn errors(&self) -> Result<Vec<Blamed>> {
        let suspect = |(op, record): (OpId, &Record)| {
            let cause =
                own_cause(record).filter(|cause| self.scale == Scale::Whole || cause.is_range())?;
            Some((op, cause, suspicion(record, cause)))
        };
        let mut suspects: Vec<_> =
            self.shadow.ops(self.runs).into_iter().filter_map(suspect).collect();
        if self.error.is_tolerable() || suspects.is_empty() {
            return Ok(Vec::new());
        }
        suspects.sort_by(|a, b| b.2.total_cmp(&a.2));
        let ops: Vec<OpId> = suspects.iter().map(|suspect| suspect.0).collect();
        let (found, value) = self.fewest(&ops).await?.unwrap_or_default();
        let blame = |&at: &usize| Blamed {
            op: ops[at],
            cause: suspects[at].1,
            scale: self.scale,
            proof: Proof::Widened { ops: found.len(), value },
        };
        let mut blamed: Vec<Blamed> = found.iter().rev().map(blame).collect();
        if blamed.is_empty() && self.scale == Scale::Whole {
            blamed.extend(self.first_overflow().await?);
        }
        // List overflows and underflows first, in execution order, since the earliest leads to the
        // others.
        let rank = |blamed: &Blamed| {
            self.shadow.records.get(&blamed.op.origin()).map(|record| record.rank)
        };
        blamed.sort_by_key(|blamed| {
            (!blamed.cause.is_range(), rank(blamed).filter(|_| blamed.cause.is_range()))
        });
        if self.scale == Scale::Whole && blamed.iter().all(|blamed| blamed.cause == Cause::Rounding)
        {
            let exposed = self.cancellation(&blamed).await?;
            blamed.splice(..0, exposed);
        }
        Ok(blamed)
    }

    /// Finds the first overflow that spoils the outputs although every later op is exact.
    async fn first_overflow(&self) -> Result<Option<Blamed>> {
        let mut ops = self.shadow.ops(self.runs);
        ops.retain(|(_, record)| record.event(Cause::Overflow).is_some());
        // Searches for the shortest prefix of `ops` that is enough, starting with all of them.
        let (mut low, mut high, mut found) = (0, ops.len(), None);
        while low < high {
            let last = if found.is_none() { high - 1 } else { (low + high) / 2 };
            let written = ops[..=last].iter().map(|(op, _)| (op.origin(), Precision::Written));
            let policy = Policy { overrides: written.collect(), ..Policy::default() };
            // The same ops with only their rounding, which must not be taken for the overflow.
            let overrides = policy.overrides.keys().map(|&op| (op, Precision::Digits)).collect();
            let (error, _) = self.error_under(policy).await?;
            let is_spoiled = !error.is_tolerable()
                && self
                    .error_under(Policy { overrides, ..Policy::default() })
                    .await?
                    .0
                    .restores(error);
            match found {
                _ if is_spoiled => (high, found) = (last, Some(ops[last].0)),
                Some(_) => low = last + 1,
                None => break,
            }
        }
        let (cause, scale) = (Cause::Overflow, self.scale);
        Ok(found.map(|op| Blamed { op, cause, scale, proof: Proof::Flows }))
    }

    /// Finds a small set of `suspects` that restores the outputs when widened. Returns their
    /// positions, last first, and the worst element's value with them widened.
    ///
    /// Each round searches for the shortest prefix of `suspects` that restores the outputs together
    /// with the ops found so far. The last op of that prefix is needed, and the next round looks
    /// only at the ops before it.
    async fn fewest(&self, suspects: &[OpId]) -> Result<Option<(Vec<usize>, f64)>> {
        let (mut found, mut limit, mut value) = (Vec::<usize>::new(), suspects.len(), None);
        while found.len() <= MAX_BLAMED {
            let widened = |length: usize| {
                Vec::from_iter(
                    found.iter().map(|&at| suspects[at]).chain(suspects[..length].iter().copied()),
                )
            };
            // `low..=high` brackets the prefix length. In the first round, a length of 0 is known
            // to fail and no upper bound is known. In later rounds, `limit` is known to work.
            let (mut low, mut high) = (usize::from(found.is_empty()), value.map(|_| limit));
            while high.is_none_or(|high| low < high) {
                let length = match high {
                    None => (2 * low - 1).min(limit),
                    Some(_) if low == 0 => 0,
                    Some(high) => (low + high) / 2,
                };
                match self.restores(&widened(length)).await? {
                    Some(restored) => (high, value) = (Some(length), Some(restored)),
                    None if length == limit => return Ok(None),
                    None => low = length + 1,
                }
            }
            found.extend(low.checked_sub(1));
            if low <= 1 {
                return Ok(value
                    .map(|value| (found, value))
                    .filter(|(found, _)| found.len() <= MAX_BLAMED));
            }
            limit = low - 1;
        }
        Ok(None)
    }

    /// The worst element's value with these ops widened, if that takes away most of the error.
    async fn restores(&self, widened: &[OpId]) -> Result<Option<f64>> {
        let leaves_range =
            |record: &Record| record.events.iter().any(|event| event.cause.is_range());
        // If widening saves a value from overflow or underflow, the later ops must keep only their
        // type's precision and not its range, or they would lose the value again.
        let is_saved = |op: &OpId| self.shadow.records.get(&op.origin()).is_some_and(leaves_range);
        let default =
            if widened.iter().any(is_saved) { Precision::Digits } else { Precision::Written };
        let mut policy = Policy { default, ..Policy::default() };
        let ranged = self.shadow.records.iter().filter(|(_, record)| leaves_range(record));
        policy.overrides.extend(ranged.map(|(&origin, _)| (origin, Precision::Written)));
        policy.overrides.extend(widened.iter().map(|op| (op.origin(), Precision::Exact)));
        let (error, value) = self.error_under(policy).await?;
        Ok(error.restores(self.error).then_some(value))
    }

    /// Reruns under `policy`. Returns the error of the shadow values, and the shadow value at the
    /// element that is worst in the real run.
    async fn error_under(&self, policy: Policy) -> Result<(Error, f64)> {
        let (other, cx) = (self.runs.shadow(policy, false).await?, &mut self.runs.context());
        let worst = measure::worst(self.measures, self.scale).map(|measure| measure.output);
        let (mut error, mut value) = (Error::default(), f64::NAN);
        for measure in self.measures {
            let Some(output) = measure.counterpart(self.shadow, &other) else { continue };
            let shadow_value = high_precision(cx, output)?;
            error = error.merged(measure.error(floats(&shadow_value), self.scale, |_| {}));
            if worst == Some(measure.output) {
                value = floats(&shadow_value)[measure.of(self.scale).position];
            }
        }
        Ok((error, value))
    }

    /// Looks for a subtraction whose cancellation magnifies earlier rounding errors enough to
    /// explain the error of the outputs.
    async fn cancellation(&self, blamed: &[Blamed]) -> Result<Option<Blamed>> {
        let is_typical = |record: &Record| {
            record
                .event(Cause::Cancellation)
                .is_some_and(|event| event.count >= record.results / 4.0)
        };
        let mut ops = self.shadow.ops(self.runs);
        ops.retain(|&(op, record)| {
            is_typical(record) && blamed.iter().all(|blamed| blamed.op != op)
        });
        ops.sort_by(|a, b| b.1.error.total_cmp(&a.1.error));
        for (op, _) in ops.into_iter().take(MAX_FOLLOWED) {
            let (error, _) = self.error_under(only(op, Precision::Real)).await?;
            if error.total >= self.error.total / 2.0 && !error.is_tolerable() {
                return Ok(Some(Blamed {
                    op,
                    cause: Cause::Cancellation,
                    scale: self.scale,
                    proof: Proof::Flows,
                }));
            }
        }
        Ok(None)
    }

    /// If an output has a NaN even in high precision, finds the first op that produces it, or that
    /// overflows so that a later op does.
    async fn first_nan(&self) -> Result<Option<Blamed>> {
        let nans = |values: &[f64]| values.iter().filter(|value| value.is_nan()).count();
        let count: usize = self.measures.iter().map(|measure| nans(floats(&measure.truth))).sum();
        let ops = self.shadow.ops(self.runs);
        let first_with = |cause| {
            let fails = move |record: &Record| {
                count > 0
                    && record.event(cause).is_some_and(|event| !event.shadow_value.is_finite())
            };
            let ops = ops.iter().filter(move |(_, record)| fails(record));
            ops.take(MAX_FOLLOWED).map(move |&(op, _)| (op, cause))
        };
        for (op, cause) in first_with(Cause::Overflow).chain(first_with(Cause::Invalid)) {
            let (other, mut left) =
                (self.runs.shadow(only(op, Precision::Defused), false).await?, 0);
            for output in
                self.measures.iter().filter_map(|measure| measure.counterpart(self.shadow, &other))
            {
                left += nans(floats(&high_precision(&mut self.runs.context(), output)?));
            }
            if left < count {
                return Ok(Some(Blamed { op, cause, scale: self.scale, proof: Proof::Defused }));
            }
        }
        Ok(None)
    }
}

/// A policy under which `op` has `precision` and every other op is exact.
fn only(op: OpId, precision: Precision) -> Policy {
    Policy { overrides: [(op.origin(), precision)].into_iter().collect(), ..Policy::default() }
}
