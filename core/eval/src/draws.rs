//! Gives each random draw its key, which depends only on the seed, on the draw's stream, and on how
//! often that draw has run before.

use rustc_hash::FxHashMap;
use ulpwise_ir::DrawNumbers;
use ulpwise_num::Random;

use super::Machine;

#[derive(Default)]
pub struct Streams {
    /// The number of each draw's stream, unless the module has them from before its passes.
    numbers: Option<DrawNumbers>,
    /// How often each stream has been drawn from in this run.
    runs: FxHashMap<u64, u64>,
}

impl Streams {
    pub fn restart(&mut self) {
        self.runs.clear();
    }
}

impl Machine {
    /// Sets the context's key for the draw that is about to run.
    pub(super) fn choose_random_key(&mut self) {
        let module = &self.code.module;
        let running = self.frames.iter().flat_map(|frame| frame.places().into_iter().rev());
        let path = module.draws.original_path(running.map(|(op, _)| op));
        let numbers = module.draws.numbers.get(&self.entry).unwrap_or_else(|| {
            self.draws.numbers.get_or_insert_with(|| self.code.env().number_draws(self.entry))
        });
        // A draw that is dead or in a recursive call has no number, so its path stands in for one.
        let unnumbered = || path.iter().map(|op| op.index() as u64).fold(0, mix) | 1 << 63;
        let stream = numbers.get(&path).copied().unwrap_or_else(unnumbered);
        let runs = self.draws.runs.entry(stream).or_default();
        *runs += 1;
        let host = &mut *self.host.borrow_mut();
        host.cx.random_key = mix(mix(host.seed, stream), *runs);
    }
}

/// Takes one more word into a hash.
fn mix(hash: u64, word: u64) -> u64 {
    Random::new(hash, 0).below(1 << 64) ^ word
}
