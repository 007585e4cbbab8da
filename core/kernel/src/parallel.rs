//! Shares a large kernel among threads.
//!
//! Work is split only across independent outputs, so no bit depends on the number of threads.

use super::Context;

/// The element operations below which a part is not worth waking a thread for.
const MIN_PART: u64 = 1 << 18;

impl Context {
    /// Into how many parts to split a kernel of so many element operations.
    pub(crate) fn parts(&self, operations: u64) -> usize {
        let threads = if cfg!(feature = "threads") { self.threads } else { 1 };
        (operations / MIN_PART).min(threads as u64).max(1) as usize
    }
}

/// Runs `work` on every job, each on a thread of its own. A single job starts no thread.
pub(crate) fn for_each<J: Send>(jobs: &mut [J], work: &(dyn Fn(&mut J) + Sync)) {
    #[cfg(feature = "threads")]
    if let [first, others @ ..] = jobs
        && !others.is_empty()
    {
        return rayon::in_place_scope(|scope| {
            others.iter_mut().for_each(|job| scope.spawn(move |_| work(job)));
            work(first);
        });
    }
    jobs.iter_mut().for_each(work);
}

/// Cuts `out` into at most `parts` runs of whole `unit`s, and calls `work` on each with the number
/// of its first unit. Only the last run may end in a part of a unit.
pub(crate) fn split<T: Send>(
    parts: usize,
    out: &mut [T],
    unit: usize,
    work: &(dyn Fn(usize, &mut [T]) + Sync),
) {
    if out.is_empty() {
        return;
    }
    if parts <= 1 {
        return work(0, out);
    }
    let units = out.len().div_ceil(unit).div_ceil(parts);
    let mut jobs: Vec<_> = out.chunks_mut(units * unit).enumerate().collect();
    for_each(&mut jobs, &|(part, run)| work(*part * units, run));
}
