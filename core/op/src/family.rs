//! A family is the op definitions in one file of a dialect. Each comes with a one-sentence summary,
//! which the editor shows on hover.

use super::OpDef;

/// A list of op definitions. Adding one requires a summary, so no op can lack one.
#[derive(Default)]
pub struct Family(Vec<OpDef>);

/// Builds a [`Family`] from op definitions. The one-line doc comment above each becomes its
/// summary.
#[macro_export]
macro_rules! family {
    ($(#[doc = $summary:literal] $def:expr),* $(,)?) => {
        $crate::Family::of(concat!($($summary, "\n"),*), vec![$($def),*])
    };
}

impl Family {
    /// What [`family!`] expands to. `summaries` has one line for each definition.
    pub fn of(summaries: &'static str, mut defs: Vec<OpDef>) -> Self {
        debug_assert_eq!(summaries.lines().count(), defs.len());
        for (def, summary) in defs.iter_mut().zip(summaries.lines()) {
            def.summary = summary.trim_start();
        }
        Self(defs)
    }

    /// Adds one definition. This is for families that are generated from a table.
    pub fn push(&mut self, summary: &'static str, def: OpDef) {
        self.0.push(OpDef { summary, ..def });
    }

    /// The definition of the op `name`.
    pub fn get(&self, name: &str) -> Option<&OpDef> {
        self.0.iter().find(|def| def.syntax.name == name)
    }

    /// Concatenates several families, and applies `change` to each definition.
    pub fn join(families: &[fn() -> Self], change: fn(OpDef) -> OpDef) -> Self {
        Self(families.iter().flat_map(|family| family().0).map(change).collect())
    }

    pub(super) fn into_defs(self) -> Vec<OpDef> {
        self.0
    }
}
