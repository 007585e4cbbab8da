//! What a module remembers about its random draws, so that its passes cannot change their values.

use rustc_hash::FxHashMap;

use crate::OpId;

/// The calls that lead from the entry function to an op, and then that op.
pub type CallPath = Vec<OpId>;

/// The number of the random stream of each draw that an entry function depends on.
pub type DrawNumbers = FxHashMap<CallPath, u64>;

#[derive(Clone, Debug, Default)]
pub struct Draws {
    /// For each possible entry function, the numbers of its draws as they were before the first
    /// pass. Empty if no pass has run, or if the module has no draws.
    pub numbers: FxHashMap<OpId, DrawNumbers>,
    /// For each op that the inliner has copied or moved, the path that it stands for.
    inlined: FxHashMap<OpId, CallPath>,
}

impl Draws {
    /// Notes that `inlined` stands for `original` as it ran under `call`.
    pub fn note_inlined(&mut self, call: OpId, original: OpId, inlined: OpId) {
        self.inlined.insert(inlined, self.original_path([call, original]));
    }

    /// The path as it was before any call was inlined.
    pub fn original_path(&self, path: impl IntoIterator<Item = OpId>) -> CallPath {
        let mut original = CallPath::new();
        for op in path {
            match self.inlined.get(&op) {
                Some(inlined) => original.extend(inlined),
                None => original.push(op),
            }
        }
        original
    }
}
