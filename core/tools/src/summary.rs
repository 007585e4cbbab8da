//! A tool's verdict in words. `runner`, the page and the Markdown report all show these sentences,
//! so none of them can claim more than was checked.

use serde::{Deserialize, Serialize};

/// How many names a sentence lists before it counts the rest.
const MAX_LISTED: usize = 8;

/// The overall outcome of a tool's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Conclusion {
    /// Everything was checked, and nothing is wrong.
    Passed,
    /// A difference or a failure was found.
    Failed,
    /// Nothing wrong was found, but not everything could be checked.
    Incomplete,
}

/// A verdict, and what it leaves open. Like messages, the sentences have no capital or full stop.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub conclusion: Conclusion,
    pub headline: String,
    /// What was not checked, or was assumed.
    pub caveats: Vec<String>,
}

impl Summary {
    /// The headline, and then the caveats.
    pub fn lines(&self) -> Vec<String> {
        std::iter::once(&self.headline).chain(&self.caveats).cloned().collect()
    }
}

/// Names for a sentence, without repeats: "cse, inline", or "a, b, … and 3 more".
pub(crate) fn listed(names: impl IntoIterator<Item = String>) -> String {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut names = names.into_iter().filter(|name| seen.insert(name.clone()));
    let first = names.by_ref().take(MAX_LISTED).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => first,
        rest => format!("{first} and {rest} more"),
    }
}
