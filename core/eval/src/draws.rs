//! Gives each execution of a random op, or *draw*, the key for its generator. The key depends only
//! on the seed, on the draw's stream, and on how often that draw has run before.

use rustc_hash::FxHashMap;
use ulpwise_ir::{DrawNumbers, OpId};
use ulpwise_num::Random;
use ulpwise_op::Env;

#[derive(Default)]
pub struct Streams {
    /// The number of each draw's stream. It is computed on first use, unless the module recorded
    /// the numbers before its passes ran.
    numbers: Option<DrawNumbers>,
    /// How often each stream has been drawn from in this run.
    runs: FxHashMap<u64, u64>,
}

impl Streams {
    pub fn restart(&mut self) {
        self.runs.clear();
    }

    /// The key for the draw that is about to run. `path` lists the calls that lead to it, and then
    /// the draw itself.
    pub fn next_key(
        &mut self,
        env: Env,
        entry: OpId,
        seed: u64,
        path: impl Iterator<Item = OpId>,
    ) -> u64 {
        let path = env.module.draws.original_path(path);
        let numbers = env.module.draws.numbers.get(&entry);
        let numbers =
            numbers.unwrap_or_else(|| self.numbers.get_or_insert_with(|| env.number_draws(entry)));
        // A draw that is dead or in a recursive call has no number, so its path stands in for one.
        let unnumbered = || path.iter().map(|op| op.index() as u64).fold(0, mix) | 1 << 63;
        let stream = numbers.get(&path).copied().unwrap_or_else(unnumbered);
        let runs = self.runs.entry(stream).or_default();
        *runs += 1;
        mix(mix(seed, stream), *runs)
    }
}

/// Takes one more word into a hash.
fn mix(hash: u64, word: u64) -> u64 {
    Random::new(hash, 0).below(1 << 64) ^ word
}
