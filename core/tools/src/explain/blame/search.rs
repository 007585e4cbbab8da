//! Searches, by reruns, for the fewest ops that make the outputs accurate when they are widened.

use ulpwise_diag::Result;
use ulpwise_ir::OpId;
use ulpwise_shadow::{Cause, Precision, Record};

use super::{Blamed, MAX_BLAMED, Proof, own_cause, suspicion};
use crate::explain::measure::{Error, Scale};
use crate::explain::study::{self, Study, only};

/// How many cancellations are followed to see whether they reach an output.
const MAX_FOLLOWED: usize = 3;

pub async fn blame(study: &Study<'_>, scale: Scale) -> Result<Vec<Blamed>> {
    Search { study, scale, error: study::error(study.measures, scale) }.errors().await
}

struct Search<'a> {
    study: &'a Study<'a>,
    scale: Scale,
    /// The error of the real run.
    error: Error,
}

impl Search<'_> {
    async fn errors(&self) -> Result<Vec<Blamed>> {
        let suspect = |(op, record): (OpId, &Record)| {
            let cause =
                own_cause(record).filter(|cause| self.scale == Scale::Whole || cause.is_range())?;
            Some((op, cause, suspicion(record, cause)))
        };
        let mut suspects: Vec<_> = self.study.ops().into_iter().filter_map(suspect).collect();
        if self.error.is_tolerable() || suspects.is_empty() {
            return Ok(Vec::new());
        }
        suspects.sort_by(|a, b| b.2.total_cmp(&a.2));
        let ops: Vec<OpId> = suspects.iter().map(|suspect| suspect.0).collect();
        let (mut found, mut value) = self.fewest(&ops).await?.unwrap_or_default();
        let mut needed = Vec::new();
        for &at in &found {
            if suspects[at].1 != Cause::Rounding || self.is_magnified(ops[at]).await? {
                needed.push(at);
            }
        }
        if needed.len() < found.len() {
            let error;
            (error, value) = self.widen(&Vec::from_iter(needed.iter().map(|&at| ops[at]))).await?;
            found = if error.restores(self.error) { needed } else { Vec::new() };
        }
        let proof = Proof::Widened { ops: found.len(), value };
        let blame = |&at: &usize| Blamed::new(ops[at], suspects[at].1, self.scale, proof);
        let mut blamed: Vec<Blamed> = found.iter().rev().map(blame).collect();
        // List overflows and underflows first, in execution order, since the earliest leads to the
        // others.
        let rank = |blamed: &Blamed| {
            self.study.shadow.records.get(&blamed.op.origin()).map(|record| record.rank)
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

    /// Whether an op's rounding does more to the outputs than any one rounding does. If not, widening
    /// it helps only by chance, since all later ops then round anew.
    async fn is_magnified(&self, op: OpId) -> Result<bool> {
        let alone = only(&[op], self.study.as_run().default);
        let (error, _) = self.study.error_under(alone, self.scale).await?;
        Ok(error.ulps > 1.0 || error.worst >= self.error.worst / 4.0)
    }

    /// The worst element's value with these ops widened, if that takes away most of the error.
    async fn restores(&self, widened: &[OpId]) -> Result<Option<f64>> {
        let (error, value) = self.widen(widened).await?;
        // Widening any op rounds all later ones anew, which may bring an error that was only just too
        // large within the tolerance.
        let is_chance = error.is_tolerable() && error.worst > self.error.worst / 2.0;
        Ok((error.restores(self.error) && !is_chance).then_some(value))
    }

    /// The error, and the worst element's value, with these ops widened.
    async fn widen(&self, widened: &[OpId]) -> Result<(Error, f64)> {
        let leaves_range =
            |record: &Record| record.events.iter().any(|event| event.cause.is_range());
        // If widening saves a value from overflow or underflow, the later ops must keep only their
        // type's precision and not its range, or they would lose the value again.
        let is_saved =
            |op: &OpId| self.study.shadow.records.get(&op.origin()).is_some_and(leaves_range);
        let mut policy = self.study.as_run();
        let written = policy.default;
        if widened.iter().any(is_saved) {
            policy.default = self.study.unbounded();
        }
        let ranged = self.study.shadow.records.iter().filter(|(_, record)| leaves_range(record));
        policy.overrides.extend(ranged.map(|(&origin, _)| (origin, written)));
        policy.overrides.extend(widened.iter().map(|op| (op.origin(), Precision::Exact)));
        self.study.error_under(policy, self.scale).await
    }

    /// Looks for a subtraction whose cancellation magnifies earlier rounding errors enough to
    /// explain the error of the outputs.
    async fn cancellation(&self, blamed: &[Blamed]) -> Result<Option<Blamed>> {
        let is_typical = |record: &Record| {
            record
                .event(Cause::Cancellation)
                .is_some_and(|event| event.count >= record.results / 4.0)
        };
        let mut ops = self.study.ops();
        ops.retain(|&(op, record)| {
            is_typical(record) && blamed.iter().all(|blamed| blamed.op != op)
        });
        ops.sort_by(|a, b| b.1.error.total_cmp(&a.1.error));
        for (op, _) in ops.into_iter().take(MAX_FOLLOWED) {
            let (error, _) =
                self.study.error_under(only(&[op], Precision::Real), self.scale).await?;
            if error.total >= self.error.total / 2.0 && !error.is_tolerable() {
                return Ok(Some(Blamed::new(op, Cause::Cancellation, self.scale, Proof::Flows)));
            }
        }
        Ok(None)
    }
}
