//! Checks the promises that a gather or a scatter makes about its indices.

use ulpwise_tensor::{Layout, element_count, unravel};

use super::{MISSING, Windows};
use crate::{Context, Fault};

/// What an op's attributes promise about its indices. An index that is out of bounds is checked
/// after clamping, or ignored if its window is skipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IndexPromises {
    /// Within each batch, the windows start in row-major order of the operand.
    pub sorted: bool,
    /// No two windows have an element in common.
    pub unique: bool,
}

impl Windows<'_> {
    /// Whether windows that start at different elements may still overlap.
    pub(super) fn may_interleave(&self) -> bool {
        element_count(self.batch()) > 1
            && self.indexing.indexed_axes.iter().any(|&axis| self.sizes[axis] > 1)
    }

    /// Checks the promises against the windows' start positions. If the windows [may
    /// interleave](Self::may_interleave), the caller must also check `unique` element by element.
    pub(super) fn check_promises(&self, cx: &mut Context, operand: &[u64]) -> Result<(), Fault> {
        let IndexPromises { sorted, unique } = self.indexing.promises;
        if !(sorted || unique) || element_count(self.batch()) < 2 || self.shape.contains(&0) {
            return Ok(());
        }
        let layout = Layout::dense(operand);
        let mut buffer = self.starts(cx, &layout)?;
        let starts = buffer.as_mut_slice::<i64>();
        if starts.is_sorted_by(|a, b| a < b || a == b && !unique) {
            return Ok(());
        }
        let element = |start: i64| unravel(start as u64, operand);
        if sorted {
            let origins = self.origins(&layout);
            let placed = starts.iter().zip(origins.positions()).filter(|it| *it.0 != MISSING);
            let mut previous = None;
            for (&start, batch) in placed {
                if let Some((before, batch_before)) = previous.replace((start, batch))
                    && batch == batch_before
                    && start < before
                {
                    return Err(Fault::Invalid(format!(
                        "promises sorted indices, but {:?} comes after {:?}",
                        element(start),
                        element(before)
                    )));
                }
            }
        }
        if unique {
            starts.sort_unstable();
            if let Some(pair) = starts.windows(2).find(|it| it[0] == it[1] && it[0] != MISSING) {
                return Err(Fault::Invalid(format!(
                    "promises unique indices, but has the duplicate index {:?}",
                    element(pair[0])
                )));
            }
        }
        Ok(())
    }
}
