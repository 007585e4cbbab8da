//! The loss of a classifier.

use ulpwise_num::Elem;

use crate::{Array, Result};

impl Array {
    /// For log-probabilities whose classes lie along `axis`: the weighted, negated one of each
    /// target class, and its weight. Both are 0 for a target that is `ignored`.
    pub fn class_losses(
        &self,
        axis: usize,
        targets: &Self,
        weights: Option<Self>,
        ignored: Option<i64>,
    ) -> Result<[Self; 2]> {
        let targets = targets.cast(Elem::I64);
        let counts = ignored.map_or_else(|| targets.equal(&targets), |class| !targets.equal(class));
        let classes = targets.or_else(&counts, 0);
        let weights = match weights {
            Some(weights) => weights.ravel()?.take(0, &classes)?.or_else(&counts, 0),
            None => counts.cast(self.elem()),
        };
        let chosen =
            self.take_along(axis, &classes.unsqueeze(&[axis as i64])?)?.squeeze(&[axis])?;
        Ok([(-chosen * &weights).or_else(&counts, 0), weights])
    }
}
