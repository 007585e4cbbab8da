//! The rows of one file of a dialect, each under the sentence that an editor shows for it.

use super::OpDef;

/// A row gets in only with its summary, so no op lacks one.
#[derive(Default)]
pub struct Family(Vec<OpDef>);

/// Lists rows, each under a one-line doc comment, which is its summary.
#[macro_export]
macro_rules! family {
    ($(#[doc = $summary:literal] $row:expr),* $(,)?) => {
        $crate::Family::of(concat!($($summary, "\n"),*), vec![$($row),*])
    };
}

impl Family {
    /// What [`family!`] expands to: a line of `summaries` for each row.
    pub fn of(summaries: &'static str, mut rows: Vec<OpDef>) -> Self {
        debug_assert_eq!(summaries.lines().count(), rows.len());
        for (row, summary) in rows.iter_mut().zip(summaries.lines()) {
            row.summary = summary.trim_start();
        }
        Self(rows)
    }

    /// Adds a row that is made from a table.
    pub fn push(&mut self, summary: &'static str, row: OpDef) {
        self.0.push(OpDef { summary, ..row });
    }

    /// The rows of several families, each after a change that they all need.
    pub fn join(families: &[fn() -> Self], change: fn(OpDef) -> OpDef) -> Self {
        Self(families.iter().flat_map(|family| family().0).map(change).collect())
    }

    pub(super) fn into_rows(self) -> Vec<OpDef> {
        self.0
    }
}
